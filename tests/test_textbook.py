"""textbook.py as a file of its own. test_core.py and test_extremes.py check its arithmetic."""

import inspect
import sys
from decimal import Decimal
from fractions import Fraction
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

import oracle
import regmetrics as rm
from regmetrics import textbook
from samples import SHORT, any_exact, any_float, columns, measurements

PAIRED = ["squared_error", "mse", "rmse", "coefficient_of_determination", "fit_line"]
USE_FLOAT = "; use float() on text or a tensor's element"
X, Y = [1, 2, 3, 4, 5, 6], [5, 4, 6, 5, 6, 7]


def test_the_line_by_hand():
    # test_fit.py shows the arithmetic: the slope is (15/2) / (35/2), and 11/2 - 3/7 · 7/2 = 4.
    line = textbook.fit_line(X, Y)
    assert tuple(line) == (line.slope, line.intercept) == (3 / 7, 4)
    assert textbook.fit_line([17 * 10**17 + 100 * i for i in range(5)], range(5)).slope == 0.01
    assert textbook.fit_line([1, 2, 4], [0.1] * 3) == (0, 0.1)
    points = dict(zip(X, Y))
    for lib in (textbook, rm):
        assert tuple(lib.fit_line(points.keys(), points.values())) == (3 / 7, 4)


def test_a_student_in_a_debugger_meets_the_textbook_values():
    seen = {}

    def trace(frame, event, _):
        if event == "return" and frame.f_code is textbook.fit_line.__code__:
            seen.update(frame.f_locals)
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        textbook.fit_line(X, Y)
    finally:
        sys.settrace(before)
    assert [str(seen[name]) for name in ("y_mean", "s_xy", "s_xx")] == ["11/2", "15/2", "35/2"]


@pytest.mark.parametrize("name", ["mean", *PAIRED])
def test_the_package_takes_the_same_arguments(name):
    ours, theirs = (inspect.signature(getattr(lib, name)).parameters for lib in (textbook, rm))
    for key, parameter in ours.items():
        assert (parameter.kind, parameter.default) == (theirs[key].kind, theirs[key].default)


def outcome(function, *arguments, **options):
    try:
        return function(*arguments, **options)
    except ValueError:
        return ValueError
    except OverflowError:
        return OverflowError


@given(columns(any_exact, any_exact), st.integers(0, 2))
def test_the_package_gives_the_same_floats_for_exact_numbers(data, ddof):
    for name in PAIRED[:-1]:
        options = {"ddof": ddof} if name.endswith("mse") else {}
        ours, theirs = (outcome(getattr(lib, name), *data, **options) for lib in (textbook, rm))
        assert ours == theirs


@given(columns(any_exact, any_exact) | columns(any_float, any_float) | measurements(SHORT))
def test_the_package_gives_the_same_mean_and_line(data):
    x, y, *_ = data
    assert rm.mean(y) == textbook.mean(y)
    assert outcome(lambda: tuple(rm.fit_line(x, y))) == outcome(textbook.fit_line, x, y)


@given(columns(any_float, any_float) | measurements(SHORT))
def test_the_metrics_of_floats(data):
    y, y_pred, *_ = data
    expected = oracle.scores(y, y_pred)
    for name in PAIRED[:-1]:
        ours, theirs = (outcome(getattr(lib, name), y, y_pred) for lib in (textbook, rm))
        if ours is ValueError:
            assert (expected[name], theirs) == (None, ValueError)
            continue
        oracle.check(partial(getattr(textbook, name), y, y_pred), expected[name], nearest=True)
        if ours is not OverflowError:
            like_r_squared = name == "coefficient_of_determination"
            score = partial(getattr(rm, name), y, y_pred)
            oracle.check(score, Fraction(ours), like_r_squared=like_r_squared)


@pytest.mark.parametrize("name", PAIRED)
@pytest.mark.parametrize(
    ("bad", "error", "cause"),
    [
        ([1, 2, 3], ValueError, "differ in length"),
        ([], ValueError, "is empty"),
        *(([1, v], ValueError, r"\[1\] .* finite") for v in (float("nan"), Decimal("inf"))),
        *(([1, v], TypeError, r"\[1\] .* not a real number") for v in ("2", None, 2j)),
        ([[1], [3]], TypeError, r"\[0\] .* not a real number"),
        ("12", TypeError, "not a real number"),
        *((data, TypeError, "one series") for data in ({1: 1, 2: 2}, {1, 2}, b"12", 12)),
        (bytearray(b"12"), TypeError, "one series"),
    ],
)
def test_bad_series(name, bad, error, cause):
    for data in ([bad, [1, 2]], [[1, 2], bad]):
        with pytest.raises(error, match=cause) as caught:
            getattr(textbook, name)(*data)
        assert len(str(caught.value)) < 80


def test_a_long_value_is_cut_short():
    with pytest.raises(TypeError, match=r"^y_true\[0\] .* not a real number") as caught:
        textbook.mse([[1, 2] * 99, [3, 4] * 99], [1, 2])
    assert len(str(caught.value).removesuffix(USE_FLOAT)) < 80


class Element:
    def __float__(self):
        return 1.5


@pytest.mark.parametrize("value", ["1.5", Element()])
def test_text_and_a_tensors_element_get_a_way_out(value):
    with pytest.raises(TypeError) as caught:
        textbook.mean([value])
    assert str(caught.value).endswith(USE_FLOAT)
    assert textbook.mean([float(value)]) == 1.5


@pytest.mark.parametrize("function", [textbook.mse, textbook.rmse])
@pytest.mark.parametrize("ddof", [-1, 0.5, 2, "1", None, float("nan")])
def test_bad_ddof(function, ddof):
    with pytest.raises(ValueError, match="ddof must be a whole number from 0 to n - 1 = 1"):
        function([1, 2], [1, 3], ddof=ddof)


def test_a_constant_x():
    with pytest.raises(ValueError, match="x is constant"):
        textbook.fit_line([0.1] * 3, [1, 2, 4])
