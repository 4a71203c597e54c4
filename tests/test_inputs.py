"""What counts as a series, and what is said about everything else."""

import array
import collections
import copy
import datetime
from decimal import Decimal
from fractions import Fraction
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pytest

import regmetrics as rm

NAN, INF = float("nan"), float("inf")
PAIRED = [
    *(rm.squared_error, rm.mse, rm.rmse, rm.coefficient_of_determination, rm.residuals),
    *(rm.mean_error, rm.mae, rm.median_absolute_error, rm.max_error, rm.mape, rm.evaluate),
    *(rm.explained_variance, rm.explained_sum_of_squares),
    partial(rm.adjusted_r_squared, predictors=1),
]
FITS = [rm.fit_line, rm.fit_multiple, partial(rm.fit_polynomial, degree=2)]
DTYPES = ["i1", "u1", "i2", "i4", "i8", "u8", "f2", "f4", "f8", "longdouble", "O"]
HOLDERS = [
    *(list, tuple, iter, collections.deque, pd.Series, pl.Series, pd.Index, np.ma.array),
    *(partial(np.array, dtype=dtype) for dtype in DTYPES),
    *(partial(pd.Series, dtype=dtype) for dtype in ("Int64", "Float32", "category")),
    *(partial(array.array, code) for code in "Bdf"),
    *(partial(map, cls) for cls in (float, Decimal, Fraction, np.uint8, np.float32, np.longdouble)),
    lambda values: dict(enumerate(values)).values(),
    lambda values: range(values[0], values[-1] + 1, values[1] - values[0]),
    lambda values: pl.Series([Decimal(value) for value in values]),
    lambda values: [values[0], float(values[1]), Decimal(values[2])],
]


@pytest.mark.parametrize("hold", HOLDERS)
def test_any_ordered_iterable_of_real_numbers(hold):
    y, y_pred, weights = [20, 40, 60], [30, 40, 50], [1, 2, 3]
    results = [
        (rm.mean(hold(y)), 40),
        (rm.mse(hold(y), hold(y_pred)), 200 / 3),
        (rm.mse(hold(y), hold(y_pred), weights=hold(weights)), 400 / 6),
        (rm.coefficient_of_determination(hold(y), hold(y_pred)), 0.75),  # 1 - 200/800
        (rm.evaluate(hold(y), hold(y_pred)).mae, 20 / 3),
        (rm.fit_line(hold(y), hold(y_pred)).predict(hold(y))[2], 50),
    ]
    for result, expected in results:
        assert type(result) is float
        assert result == expected


def test_bools_and_wide_floats():
    assert rm.mse(np.array([True, False]), list(np.array([False, False]))) == 0.5
    step = np.finfo(np.longdouble).eps
    assert rm.max_error(np.array([1 + step]), [1]) == float(step)


BAD_VALUES = [
    *((v, ValueError, "drop_missing") for v in (NAN, None, pd.NA, np.ma.masked, np.float32(NAN))),
    *((Decimal(text), ValueError, "drop_missing") for text in ("NaN", "sNaN")),
    *((v, ValueError, "finite") for v in (INF, -INF, Decimal("Infinity"), np.longdouble(INF))),
    *((Decimal(text), ValueError, "range") for text in ("1E+999999999", "1E-999999999")),
    *((v, TypeError, "text") for v in ("1.5", b"1", np.str_("1"))),
    *((v, TypeError, "complex") for v in (1j, np.complex128(1), np.complex64(1j))),
    *((v, TypeError, "dates") for v in (datetime.date(2020, 1, 1), datetime.timedelta(1))),
    *((v, TypeError, "dates") for v in (np.datetime64(5, "ns"), np.timedelta64(5, "ns"))),
    (object(), TypeError, "not a real number"),
]


@pytest.mark.filterwarnings("ignore:invalid value encountered:RuntimeWarning")
@pytest.mark.parametrize(("value", "error", "way_out"), BAD_VALUES)
@pytest.mark.parametrize("cls", [float, int, Decimal])
@pytest.mark.parametrize(("n", "position"), [(4, 0), (4, 2), (4200, 4150)])
def test_a_bad_value_is_named_with_its_position(value, error, way_out, cls, n, position):
    good = [cls(i + 1) for i in range(n)]
    bad = [*good[:position], value, *good[position + 1 :]]
    calls = [("values", rm.mean, [bad]), ("weights", partial(rm.mse, weights=bad), [good, good])]
    calls.append(("x", rm.fit_line([0, 1], [0, 1]).predict, [bad]))
    for functions, first, second in ((PAIRED, "y_true", "y_pred"), (FITS, "x", "y")):
        for function in functions if n < 10 else functions[:1]:
            calls += [(first, function, [bad, good]), (second, function, [good, bad])]
    for name, function, arguments in calls:
        with pytest.raises(error, match=rf"^{name}\[{position}\] is .*{way_out}") as caught:
            function(*arguments)
        assert type(caught.value) is error


def test_the_message_for_a_gap():
    with pytest.raises(ValueError, match=r"y_pred\[2\] is nan; .* drop_missing\(y_true, y_pred\)$"):
        rm.mse([1, 2, 3], [1, 2, NAN])


@pytest.mark.parametrize(
    "gappy",
    [np.ma.array([1, 2], mask=[0, 1]), pd.Series([1, None], dtype="Int64"), pl.Series([1, None])],
)
def test_gaps_in_arrays(gappy):
    with pytest.raises(ValueError, match=r"y_true\[1\].*drop_missing"):
        rm.mse(gappy, [1, 2])


DAYS = np.array([1, 2], "datetime64[ns]")


@pytest.mark.parametrize(
    "data",
    [
        *({1: 1, 2: 2}, {1, 2}, "12", b"12", 12, 1.5, None, np.float64(1), np.array(1.0)),
        *(DAYS, DAYS - DAYS, pd.Series(DAYS), pl.Series(DAYS), DAYS.reshape(2, 1)),
        *(np.array([1j, 2]), np.array(["1", "2"]), [{1: 1}, {2: 2}]),
    ],
)
def test_what_is_not_a_series_of_numbers(data):
    with pytest.raises(TypeError, match=r"^y_pred"):
        rm.mse([1, 2], data)


@pytest.mark.parametrize("function", PAIRED + FITS)
def test_unequal_lengths(function):
    with pytest.raises(ValueError, match=r"shape \(3,\), but .* shape \(2,\)"):
        function([1.0, 2.0, 3.0], [1.0, 2.0])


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
        ([0, 0.0], "weights are all zero"),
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
