"""Long NumPy arrays and pandas Series keep every promise that lists do."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

import checks
import regmetrics as rm
from regmetrics._speed.arrays import ARRAY_BLOCK
from samples import any_float, columns, float_weight, measurements

pytestmark = pytest.mark.filterwarnings("error")
N = 600


@pytest.fixture(autouse=True, scope="module")
def numpy_raises():
    with np.errstate(all="raise"):
        yield


def check(y, y_pred, weights=None, *, nearest=False):
    truth = [None if array is None else array.tolist() for array in (y, y_pred, weights)]
    checks.promise(y, y_pred, weights, nearest=nearest, truth=truth)


def frozen(data):
    arrays = [None if values is None else np.array(values) for values in data]
    for array in arrays:
        if array is not None:
            array.flags.writeable = False
    return arrays


def ordinary(n=N):
    rng = np.random.default_rng(n)
    y = rng.normal(50, 10, n)
    return y, y + rng.normal(0, 3, n), rng.uniform(0, 2, n).round(1)


@settings(max_examples=settings().max_examples * 2)
@given(measurements(st.sampled_from([129, 264, 301])))
def test_measurements(data):
    check(*frozen(data))


@given(columns(any_float, any_float) | columns(any_float, any_float, float_weight))
def test_any_floats(data):
    if len(data) == 3 and not any(data[2]):
        reject()
    check(*frozen([series * 136 for series in data]))


@pytest.mark.parametrize("count", [2, 3])
def test_more_than_one_block(count):
    check(*ordinary(ARRAY_BLOCK + 5)[:count])


def test_a_sum_that_plain_addition_gets_wrong():
    y = np.array([1.0] * 64 + [0.9 * 2**-53] * (2**14 - 64))
    check(y, np.zeros(len(y)))


@pytest.mark.parametrize(
    "convert",
    [
        *(lambda a, dtype=dtype: a.astype(dtype) for dtype in ("f4", "f2", ">f8", ">f4")),
        lambda a: a[::-3],
        pd.Series,
        lambda a: pd.Series(a, dtype="Float64"),
    ],
)
def test_other_layouts(convert):
    check(*map(convert, ordinary()))


@pytest.mark.parametrize("dtype", ["u1", "i2", "i8", "?"])
def test_small_ints_beside_floats(dtype):
    y, y_pred, weights = ordinary()
    check(y.astype(dtype), y_pred, weights.astype(dtype))


def test_ints_stay_exact():
    y, y_pred, _ = ordinary()
    check(y.astype("u1"), y_pred.astype("u1"), nearest=True)
    assert rm.mse(np.full(N, 2**53 + 1), np.full(N, 2.0**53)) == 1
    assert rm.mse(np.full(N, -(2**53) - 1), np.full(N, -(2.0**53))) == 1


def test_wide_floats_stay_exact():
    step = np.finfo(np.longdouble).eps
    assert rm.max_error(np.full(N, 1 + step), np.ones(N)) == float(step)


@pytest.mark.parametrize("n", [200, 1001, 70_000])
def test_the_mean_line_and_a_perfect_prediction(n):
    y, _, _ = ordinary(n)
    for mean_line in (np.full(n, rm.mean(y)), [rm.mean(y)] * n):
        assert rm.coefficient_of_determination(y, mean_line) == 0
    assert (rm.mse(y, y.copy()), rm.coefficient_of_determination(y, y.copy())) == (0, 1)


def outcome(function, *arguments, **options):
    try:
        return function(*arguments, **options)
    except ValueError as error:
        return type(error), str(error)


@pytest.mark.parametrize("function", checks.PAIRED)
@pytest.mark.parametrize("value", [np.nan, np.inf, -np.inf])
@pytest.mark.parametrize("which", [0, 1])
@pytest.mark.parametrize("weight", [None, 0, 1])
def test_a_bad_value_gets_the_error_that_it_does_in_a_list(function, value, which, weight):
    *data, weights = ordinary()
    data[which][417], weights[417] = value, weight or 0
    unweighted = weight is None or function in (
        rm.residuals,
        rm.max_error,
        rm.median_absolute_error,
    )
    options = {} if unweighted else {"weights": weights}
    error, text = outcome(function, *data, **options)
    assert (error, text) == outcome(function, *(a.tolist() for a in data), **options)
    assert "[417]" in text


@pytest.mark.parametrize("function", [rm.mse, rm.mean_error, rm.evaluate])
@pytest.mark.parametrize("value", [np.nan, np.inf, -1.0])
def test_a_bad_weight(function, value):
    y, _, weights = ordinary()
    weights[417] = value
    with pytest.raises(ValueError, match=r"^weights\[417\]"):
        function(y, y, weights=weights)


def test_other_refusals():
    y, y_pred, _ = ordinary()
    with pytest.raises(ValueError, match=r"y_true\[417\] is None"):
        rm.mse(np.ma.array(y, mask=np.arange(N) == 417), y_pred)
    with pytest.raises(rm.UndefinedError, match=r"y_true\[417\] is 0"):
        rm.mape(y * (np.arange(N) != 417), y_pred)
    with pytest.raises(rm.UndefinedError, match="all zero"):
        rm.mse(y, y_pred, weights=np.zeros(N))
    with pytest.raises(rm.UndefinedError, match="n is only 2"):
        rm.mse(y, y_pred, weights=np.arange(N) < 2, ddof=2)
    with pytest.raises(ValueError, match="same length"):
        rm.mse(y, y_pred[1:])
    with pytest.raises(TypeError, match="dates"):
        rm.mse(y, np.arange(N).astype("m8[ns]"))


def test_narrow_predictions_of_huge_values():
    y, y_pred, _ = ordinary()
    check(y * 1e60, y_pred.astype("f4"))
