"""Long arrays, Series and frames keep every promise that lists do."""

import itertools
from decimal import Decimal
from fractions import Fraction
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

import checks
import oracle
import regmetrics as rm
from regmetrics._speed.arrays import ARRAY_BLOCK
from samples import any_float, columns, float_weight, measurements, whole_numbers

pytestmark = [pytest.mark.filterwarnings("error"), pytest.mark.usefixtures("numpy_raises")]
N = 600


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


@given(measurements(st.just(130)))
def test_an_array_beside_a_list(data):
    y, y_pred, weights = data
    checks.promise(np.array(y), y_pred, weights, truth=data)


@pytest.mark.parametrize("odd", [2**53 + 1, Fraction(1, 3), np.float32(0.1), True])
def test_an_array_beside_a_list_that_is_not_of_floats(odd):
    exact = Fraction(odd.item() if hasattr(odd, "item") else odd)
    assert rm.max_error(np.full(N, float(odd)), [odd] * N) == float(
        abs(exact - Fraction(float(odd)))
    )


@pytest.mark.parametrize("bad", [np.nan, None, "1", np.timedelta64(1, "ns")])
@pytest.mark.parametrize("function", [rm.mse, rm.median_absolute_error, rm.fit_line])
def test_a_bad_value_in_a_list_beside_an_array(function, bad):
    with pytest.raises((ValueError, TypeError), match=r"^y(_pred)?\[600\] is"):
        function(np.arange(N + 1.0), [1.0] * N + [bad])


@pytest.mark.parametrize("n", [N, N + 1, ARRAY_BLOCK + 2])
def test_the_median(n):
    errors = np.random.default_rng(n).permutation(n) * (-1.0) ** np.arange(n)
    assert rm.median_absolute_error(errors, np.zeros(n)) == (n - 1) / 2
    assert rm.median_absolute_error(np.c_[errors, errors], np.zeros((n, 2))) == (n - 1) / 2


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
    except (ValueError, OverflowError) as error:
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


@pytest.mark.parametrize(
    "hold", [lambda a: a[:, None], pd.DataFrame, pl.Series, pl.DataFrame, np.asfortranarray]
)
def test_one_column_is_a_series(hold):
    y, y_pred, weights = ordinary()
    truth = [y.tolist(), y_pred.tolist(), weights.tolist()]
    checks.promise(y, hold(y_pred), truth=[*truth[:2], None])
    checks.promise(hold(y), hold(y_pred), hold(weights), truth=truth)


@given(whole_numbers(st.just(130)), st.sampled_from([None, 3, 2**40]))
def test_any_ints_give_the_nearest_float(data, top_weight):
    weights = top_weight and np.arange(130) % 4 * top_weight
    check(*frozen([*data, weights]), nearest=True)


@pytest.mark.parametrize("dtype", ["u1", "i1", "?", "u8"])
def test_small_ints_in_many_blocks(dtype):
    y, y_pred = np.tile([[0, 40, 1], [32, 8, 1]], ARRAY_BLOCK).astype(dtype)
    assert rm.mse(y, y_pred) == (1 / 3 if dtype == "?" else 2048 / 3)


def test_quotients_of_ints_that_weights_make_whole():
    y = np.full(N, 3)
    for weight in range(2**52 - 20, 2**52):  # 5/3 of it is rounded to a whole number
        assert rm.mape(y, y - 5, weights=np.array([weight] + [0] * (N - 1))) == 5 / 3


TABLES = [np.array, np.asfortranarray, pd.DataFrame, partial(pl.DataFrame, orient="row")]


@pytest.mark.parametrize("shape", [(200, 3), (9000, 2), (3, 50), (2, ARRAY_BLOCK + 3)])
@pytest.mark.parametrize("dtype", ["f8", "u1"])
def test_the_cells_of_tables(shape, dtype):
    rng = np.random.default_rng(0)
    (y, y_pred), w = rng.uniform(1, 250, (2, *shape)).astype(dtype), np.arange(shape[0]) % 3
    errors = [
        [Fraction(a) - Fraction(b) for a, b in zip(*rows)]
        for rows in zip(y.tolist(), y_pred.tolist())
    ]
    holders = TABLES if shape[1] < 99 else TABLES[:2]
    for weights in (None, w):
        each = [1] * shape[0] if weights is None else w.tolist()
        for metric, term in ((rm.mse, lambda e: e * e), (rm.mean_error, lambda e: e)):
            total = sum(k * sum(map(term, row)) for k, row in zip(each, errors))
            for one, other in itertools.product(holders, repeat=2):
                score = partial(metric, one(y), other(y_pred), weights=weights)
                oracle.check(score, total / sum(each) / shape[1], nearest=dtype == "u1")


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("value", [np.nan, np.inf])
def test_a_bad_cell_is_named(table, value):
    x = np.random.default_rng(0).normal(size=(N, 3))
    good, x[417, 1] = x.copy(), value
    for function in (rm.mse, rm.mean_error, rm.max_error):
        with pytest.raises(ValueError, match=r"^y_pred\[417\]\[1\]"):
            function(good, table(x))
    with pytest.raises(ValueError, match=r"^x\[417\]\[1\]"):
        rm.fit_multiple(table(x), good[:, 0])
    with pytest.raises(ValueError, match=r"^in column 1: y_true\[417\]"):
        rm.per_column(rm.r_squared, table(x), good)


def test_per_column_gives_lists_to_any_other_metric():
    y, y_pred = np.tile(np.array([[[0, 40]], [[32, 8]]], np.uint8), (1, N, 1))
    assert rm.per_column(lambda a, b: a[0] - b[0], y, y_pred) == [-32, 32]
    assert rm.per_column(rm.mean_error, y, y_pred, weights=pd.Series(range(N))) == [-32, 32]


@pytest.mark.parametrize(
    "series",
    [
        pl.Series([2**70 + 1] * N, dtype=pl.Int128),
        pl.Series([Decimal(2**70 + 1)] * N),
        np.full(N, 2**63 + 1, np.uint64),
        pd.Series([2**60 + 1] * N, dtype="Int64"),
    ],
    ids=lambda series: str(series.dtype),
)
def test_numbers_that_no_float_holds(series):
    assert rm.mean_error(series, np.full(N, float(series[0]))) == 1


@pytest.mark.parametrize("hold", [pl.Series, partial(pd.Series, dtype="Int64")])
def test_a_null_among_ints(hold):
    with pytest.raises(ValueError, match=r"^y_true\[600\].*drop_missing"):
        rm.mse(hold([1] * N + [None]), np.ones(N + 1, int))


def fits_alike(x, y):
    for function in (*checks.FITS, partial(rm.fit_line, through_origin=True)):
        assert outcome(function, x, y) == outcome(function, x.tolist(), y.tolist())


@given(measurements(st.sampled_from([129, 301])) | whole_numbers(st.just(130)))
def test_fits_equal_those_from_lists(data):
    fits_alike(*frozen(data[:2]))


@given(columns(any_float, any_float))
def test_fits_of_any_floats_equal_those_from_lists(data):
    fits_alike(*frozen([series * 136 for series in data]))


@pytest.mark.parametrize("tiny", [1e-20, 1e-300, 5e-324])
@pytest.mark.parametrize("large", [1.0, 2.0**30, 1e300])
def test_a_tiny_value_is_never_lost(tiny, large):
    y = np.array([large, -large] * N + [tiny] * N)
    assert (
        rm.mean_error(y, np.zeros(3 * N), weights=np.ones(3 * N))
        == rm.mean(y)
        == float(Fraction(tiny) / 3)
    )
    fits_alike(np.arange(3.0 * N), y)


def test_sums_of_slices_at_their_largest():
    # Every slice is as wide as it can be, so a sum that passed 2**53 would be rounded.
    rng = np.random.default_rng(0)
    for bits in (20, 21, 38, 39):
        x, y = 2.0**bits - 1 - rng.integers(99, size=(2, 2**18 + 1))
        assert rm.mean_error(x, x[::-1].copy()) == 0
        assert rm.mean_error(x, y) == sum(map(int, x - y)) / len(x)
        assert rm.fit_line(x, y) == rm.fit_line(x.tolist(), y.tolist())


@pytest.mark.parametrize("table", [*TABLES, lambda x: dict(enumerate(x.T))])
def test_several_predictors_equal_those_from_lists(table):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(20_000, 4)) * [1, 1e-9, 1e9, 0] + [0, 0, 1e12, 1]
    x[:9000, 3], y = 0, rng.normal(size=20_000).astype("f4")
    ours, plain = rm.fit_multiple(table(x), y), rm.fit_multiple(x.tolist(), y.tolist())
    assert ours.as_dict()["exact"]["sums"] == plain.as_dict()["exact"]["sums"]
    assert ours.coefficient_stderrs == plain.coefficient_stderrs


def test_arrays_past_the_limits():
    x = np.random.default_rng(0).normal(size=(N, 51))
    for table in (x, x[:, 1:] * 1e60, np.vstack([x[1:, 1:], [1e-300] * 50])):
        refusal = outcome(rm.fit_multiple, table, x[:, 0])
        assert refusal == outcome(rm.fit_multiple, table.tolist(), x[:, 0].tolist())
        assert "numpy.linalg.lstsq" in refusal[1]


@pytest.mark.parametrize(
    "call",
    [
        lambda x, frame: rm.mse(x, frame),
        lambda x, frame: rm.mse(x, x[::-1], weights=np.broadcast_to(0.5, len(x))),
        lambda x, frame: rm.evaluate(x[:, :1], frame[1]),
        lambda x, frame: rm.fit_multiple(frame, x[::-1, 0]),
    ],
)
def test_memory_stays_flat(call):
    def peak(n):
        x = np.random.default_rng(n).normal(size=(n, 3))
        return checks.peak_memory(call, x, pd.DataFrame(x + 1))

    assert peak(800_000) - peak(200_000) < 2 * 600_000  # a copy of one column has 8 bytes a row
