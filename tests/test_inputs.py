"""What counts as a series or a table, and what is said about everything else."""

import array
import collections
import copy
import datetime
import inspect
import re
import sys
import types
from decimal import Decimal
from fractions import Fraction
from functools import partial

import pytest

import checks
import regmetrics as rm
from checks import FITS, PAIRED

NAN, INF = float("nan"), float("inf")
ERRORS, ZEROS = [[1, 7], [1, 7]], [[0, 0], [0, 0]]


@pytest.mark.parametrize(
    "hold",
    [
        *(list, tuple, iter, collections.deque),
        *(partial(array.array, code) for code in "Bdf"),
        *(partial(map, cls) for cls in (float, Decimal, Fraction)),
        lambda values: dict(enumerate(values)).values(),
        lambda values: dict.fromkeys(values).keys(),
        lambda values: range(values[0], values[-1] + 1, values[1] - values[0]),
        lambda values: [values[0], float(values[1]), Decimal(values[2])],
    ],
)
def test_any_ordered_iterable_of_real_numbers(hold):
    checks.reads_as_a_series(hold)


@pytest.mark.parametrize("table", [list, lambda rows: (iter(row) for row in rows)])
def test_any_iterable_of_rows(table):
    checks.reads_as_a_table(table)


@pytest.mark.parametrize(
    ("value", "error", "way_out"),
    [
        *((v, ValueError, "drop_missing") for v in (NAN, None, Decimal("NaN"), Decimal("sNaN"))),
        *((v, ValueError, "finite") for v in (INF, -INF, Decimal("Infinity"))),
        *((Decimal(text), ValueError, "range") for text in ("1E+999999999", "1E-999999999")),
        *((v, TypeError, "text") for v in ("1.5", b"1", "1½")),
        (1j, TypeError, "complex"),
        *((v, TypeError, "dates") for v in (datetime.date(2020, 1, 1), datetime.timedelta(1))),
        (object(), TypeError, "not a real number"),
    ],
)
@pytest.mark.parametrize("cls", [float, int, Decimal])
def test_a_bad_value_is_named_with_its_position(value, error, way_out, cls):
    checks.bad_value_is_named(value, error, way_out, cls)


@pytest.mark.parametrize("gap", [NAN, None, Decimal("sNaN")])
def test_gaps(gap):
    checks.gap_is_named_and_dropped([1, gap, 3])


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("mean(values)", 2),
        ("mean(values, weights=weights)", 2.5),  # (1 + 9) / 4
        ("mse(y_true, y_pred)", 5),  # (1 + 9) / 2
        ("mse(y_true, y_pred, weights=weights)", 7),  # (1 + 27) / 4
        ("fit_line(x, y).slope", 0),
        ("fit_line([0, 1], [0, 2]).predict(x)", [2, 6]),
    ],
)
def test_the_advice_for_a_gap_works_as_typed(call, expected):
    names = dict.fromkeys(["values", "y_true", "x"], (1, NAN, 3)) | vars(rm)
    names |= {"y_pred": [0] * 3, "y": [0] * 3, "weights": [1, 2, 3]}
    verb, code = re.search("(pass|first run) (.*)$", checks.message(eval, call, names)).groups()
    if verb == "pass":
        call = call.replace(code.removeprefix("*drop_missing"), f"({code})")
    else:
        exec(code, names)
    assert eval(call, names) == expected


@pytest.mark.parametrize("data", [{1: 1, 2: 2}, {1, 2}, "12", b"12", 12, 1.5, None, [{1, 2}] * 2])
def test_what_is_not_a_series_of_numbers(data):
    with pytest.raises(TypeError, match=r"^y_pred"):
        rm.mse([1, 2], data)


def test_a_query_is_known_by_its_module():
    def column(module):
        methods = {"__iter__": lambda _: iter([1, 3]), "compute": None, "execute": None}
        return type("Column", (), {"__module__": module, **methods})()

    with pytest.raises(TypeError, match=r"^values is lazy.* execute\(\), once, on the whole frame"):
        rm.mean(column("ibis.expr.types.numeric"))
    assert rm.mean(column("agate.columns")) == rm.mean(column("ibis_counts")) == 2


def test_the_advice_for_two_dicts_works_as_typed():
    names = {"y_true": {"a": 1, "b": 5}, "y_pred": {"b": 5, "a": 1}}
    with pytest.raises(TypeError, match="use the same list of keys for both") as caught:
        rm.mse(**names)
    setup, code = re.search("take (.*), and pass (.*);", str(caught.value)).groups()
    exec(setup, names)
    assert rm.mse(eval(code, names), eval(code.replace("y_true", "y_pred"), names)) == 0


@pytest.mark.parametrize("name", ["y_pred", "baseline"])
def test_the_advice_for_a_bare_number_works_as_typed(name):
    names = {"y_true": [1, 3], "y_pred": [2, 2], "baseline": [1, 1]}
    names[name] = names[name][0]
    with pytest.raises(TypeError, match=r"\] \* len\(y_true\)$") as caught:
        rm.compare(**names)
    names[name] = eval(str(caught.value).split("pass ")[-1], dict(names))
    assert rm.compare(**names).difference == -1  # (1 + 1) / 2 - (0 + 4) / 2


@pytest.mark.parametrize("data", [(1, [1]), ([1], None), ([1], "1")])
def test_that_advice_is_only_for_a_predicted_number(data):
    with pytest.raises(TypeError, match=r"such as a list, not \w+$"):
        rm.mse(*data)


def test_the_advice_for_a_table_of_one_row_works_as_typed():
    names = {"y_true": [[2, 4, 6]], "y_pred": [[3, 4, 5]]}
    text = checks.message(rm.r_squared, **names)
    assert "per_column" not in text
    assert rm.r_squared(*eval(re.search("pass (.*);", text)[1], names)) == 1 - 2 / 8


@pytest.mark.parametrize(
    "function", [*FITS, rm.compare, rm.mean, rm.fit_line([0, 1], [0, 2]).predict]
)
def test_a_spreadsheets_row_gets_that_advice_everywhere(function):
    x, y, z = [1, 2, 3], [2, 3, 7], [0, 0, 0]
    data = [x, y] if function in FITS else [x, y, z] if function is rm.compare else [x]
    names = dict(zip(inspect.signature(function).parameters, ([row] for row in data)))
    code = re.search("pass (.*);", checks.message(function, **names))[1]
    assert function(*eval(f"[{code}]", names)) == function(*data)


def test_one_row_that_is_no_series():
    assert "fit_multiple" in checks.message(rm.fit_line, [[1, 2, 3]], [7])
    assert "its own history" in checks.message(rm.mase, [[1, 2]], [[1, 3]], history=[1, 2])


@pytest.mark.parametrize(
    ("value", "error"),
    [("False", TypeError), (None, TypeError), ([], TypeError), (5, ValueError), (0.5, ValueError)],
)
def test_a_flag_is_true_or_false(value, error):
    x, y = [1, 2, 3, 4], [1, 3, 2, 5]
    for name in ("through_origin", "known_errors"):
        for fit in (rm.fit_line, rm.fit_multiple, partial(rm.fit_polynomial, degree=0)):
            with pytest.raises(error, match=f"^{name} must be True or False"):
                fit(x, y, weights=x, **{name: value})
    for smaller in (None, rm.fit_line(x, y)):
        with pytest.raises(error, match=r"^nested must be True or False"):
            rm.fit_polynomial(x, y, 2).f_test(smaller, nested=value)
    saved = rm.fit_line(x, y).as_dict()
    saved["exact"]["through_origin"] = value
    with pytest.raises(ValueError, match="damaged: through_origin must be True or False"):
        rm.load_fit(saved)


def test_what_equals_a_flag():
    assert rm.fit_line([1, 2], [3, 3], through_origin=1).slope == 9 / 5  # Σxy / Σx²
    assert rm.fit_line([1, 2], [3, 3], through_origin=0.0).slope == 0


def test_the_parts_of_a_dict(lib):
    points = {3: 7, 1: 3, 2: 5}
    assert lib.squared_error(points.keys(), points.values()) == 29  # 4² + 2² + 3²
    with pytest.raises(TypeError, match=r"^y_true"):
        lib.mse(points.items(), points.items())


@pytest.mark.parametrize("hold", [list, iter])
def test_while_another_thread_is_importing_numpy(hold, monkeypatch):
    monkeypatch.setitem(sys.modules, "numpy", types.ModuleType("numpy"))
    y, y_pred = [2.0, 4.0, 6.0] * 99, [3.0, 4.0, 5.0] * 99
    assert rm.squared_error(hold(y), hold(y_pred)) == 2 * 99
    assert rm.r_squared(hold(y), hold(y_pred)) == 1 - 2 / 8


def test_an_error_in_the_callers_generator_is_left_as_it_is():
    with pytest.raises(KeyError, match="price"):
        rm.mean(row["price"] for row in [{}])


@pytest.mark.parametrize("function", PAIRED + FITS)
def test_unequal_lengths(function):
    with pytest.raises(ValueError, match=r"shape \(3,\), but .* shape \(2,\).* the same length$"):
        function([1.0, 2.0, 3.0], [1.0, 2.0])


def test_an_iterator_that_is_read_twice(lib):
    y = map(float, ["4", "5", "7"])
    for function, data in ((lib.mse, [y, y]), (lib.mse, [y, [4, 5, 7]]), (lib.mean, [y])):
        assert "an iterator can be read only once" in checks.message(function, *data)


def test_an_iterator_for_two_columns_or_for_the_weights():
    x, w = iter([1, 2, 4]), iter([1, 2, 4])
    assert "read only once" in checks.message(rm.fit_multiple, {"a": x, "b": x}, [4, 5, 7])
    assert "read only once" in checks.message(rm.mean, w, weights=w)


@pytest.mark.parametrize("hold", [list, tuple, iter])
def test_the_advice_for_a_list_of_columns_works_as_typed(hold):
    x, y = [[0, 1, 0, 1, 2, 2], [0, 0, 1, 1, 3, 0]], [1, 3, 11, 13, 35, 5]  # 1 + 2a + 10b
    _, code = checks.message(rm.fit_multiple, hold(x), y).split("a list of columns goes in as ")
    assert code == "zip(*x)"
    assert rm.fit_multiple(eval(code, {"x": hold(x)}), y).coefficients == (2, 10)
    assert checks.message(rm.mse, y, hold(x)).endswith("zip(*y_pred)")


@pytest.mark.parametrize(
    ("x", "y", "weights"),
    [
        ([[1, 2, 3], [4, 5, 7]], [1, 2, 3, 4], None),
        ([1, 2, 3], [1], None),
        ({"a": [1, 2, 3], "b": [4, 5, 7]}, [1, 2], None),
        ([[1, 4], [2, 5], [3, 7]], [1, 2, 4], [1, 2]),
    ],
)
def test_lengths_that_merely_differ_get_no_guess(x, y, weights):
    assert checks.message(rm.fit_multiple, x, y, weights=weights).endswith("the same length")


@pytest.mark.parametrize("function", [f for f in PAIRED + FITS if f is not rm.evaluate])
def test_no_data(function):
    with pytest.raises(rm.UndefinedError, match="no data"):
        function([], [])


def test_no_data_in_other_forms():
    for call in (partial(rm.mean, iter(())), partial(rm.mse, [[], []], [[], []])):
        with pytest.raises(rm.UndefinedError, match="no data"):
            call()


@pytest.mark.parametrize("function", [rm.mse, rm.rmse])
@pytest.mark.parametrize(
    ("ddof", "error"),
    [
        (-1, ValueError),
        (0.5, ValueError),
        (NAN, ValueError),
        ("1", TypeError),
        (None, TypeError),
        (2, rm.UndefinedError),
    ],
)
def test_bad_ddof(function, ddof, error):
    with pytest.raises(error, match="ddof") as caught:
        function([1, 2], [1, 3], ddof=ddof)
    assert type(caught.value) is error


@pytest.mark.parametrize("function", [rm.mse, rm.mape, rm.fit_line])
@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ([1, -0.5], r"weights\[1\] is -0.5"),
        ([Decimal(-1), 2], r"weights\[0\] is -1"),
        ([0, 0.0], "weights are all zero.*make one positive"),
        ([1], r"weights has shape \(1,\)"),
        ([[1, 1], [1, 1]], "one weight for each row"),
    ],
)
def test_bad_weights(function, weights, message):
    with pytest.raises(ValueError, match=message):
        function([1, 2], [1, 3], weights=weights)


@pytest.mark.parametrize("function", [*PAIRED, *FITS, rm.drop_missing])
@pytest.mark.parametrize("n", [5, 5000])
def test_the_callers_lists_are_left_alone(function, n):
    data = [[1 + (i * k) % 11 / 7 for i in range(n)] for k in (3, 5)]
    before = copy.deepcopy(data)
    function(*data)
    assert data == before


@pytest.mark.parametrize(
    "metric",
    [
        *(rm.coefficient_of_determination, rm.explained_variance, rm.explained_sum_of_squares),
        *(rm.evaluate, partial(rm.adjusted_r_squared, predictors=1)),
    ],
)
def test_r_squared_and_its_kin_refuse_a_table(metric):
    with pytest.raises(ValueError, match=r"y_true is a table of shape \(2, 2\).*per_column"):
        metric(ERRORS, ZEROS)


def test_a_table_where_one_series_belongs():
    for call in (rm.mean, rm.total_sum_of_squares, rm.fit_line([0, 1], [0, 1]).predict):
        with pytest.raises(ValueError, match="one column at a time"):
            call(ERRORS)
    with pytest.raises(ValueError, match="fit_multiple"):
        rm.fit_line(ERRORS, [1, 2])


def test_per_column_names_the_column_at_fault():
    with pytest.raises(rm.UndefinedError, match=r"in column 1: R\^2"):
        rm.per_column(rm.coefficient_of_determination, [[1, 5], [2, 5]], ZEROS)


@pytest.mark.parametrize(
    ("y", "y_pred", "message"),
    [
        (ERRORS, [1, 2], r"\(2, 2\).*\(2,\)"),
        ([[1, 2, 3]], [1, 2, 3], r"\(1, 3\).*\(3,\)"),
        ([[1, 2], [3]], ZEROS, r"ragged.*\(2,\).*y_true\[1\].*\(1,\)"),
        ([[1, 2], 3], ZEROS, r"ragged.*y_true\[1\]"),
        ([1, [2, 3]], [1, 2], r"y_true\[1\].*ragged"),
        (ZEROS, [[1, 2], [NAN, 4]], r"y_pred\[1\]\[0\] is nan"),
    ],
)
def test_nothing_is_broadcast(y, y_pred, message):
    with pytest.raises(ValueError, match=message):
        rm.mse(y, y_pred)


def test_drop_missing_does_not_cut_short():
    with pytest.raises(ValueError, match="same length"):
        rm.drop_missing([1, 2], [1])


@pytest.mark.parametrize("function", [rm.mse, rm.r_squared, rm.evaluate, rm.fit_line])
def test_lists_of_floats_need_no_more_memory_as_they_grow(function):
    def peak(n):
        y, y_pred = ([1 + (i * k) % 11 / 7 for i in range(n)] for k in (3, 5))
        return checks.peak_memory(function, y, y_pred)

    assert peak(60_000) - peak(20_000) < 2 * 40_000  # even a list of references has 8 bytes a point


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        (" 1.5", "convert text with float"),
        ("red", "0s and 1s"),
        ("", "None for a gap"),
        ("2020-01-31", "for dates"),
    ],
)
def test_the_advice_on_text_suits_the_text(text, advice):
    with pytest.raises(TypeError, match=advice) as caught:
        rm.fit_multiple({"size": [1, 2, 3], "colour": [text] * 3}, [1, 2, 4])
    assert ("float()" in str(caught.value)) == (text == " 1.5")
