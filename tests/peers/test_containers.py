"""Other libraries' series, tables and numbers."""

from decimal import Decimal
from fractions import Fraction
from functools import partial

import astropy.table
import dask.array
import dask.dataframe
import ml_dtypes
import numpy as np
import pandas as pd
import pint
import polars as pl
import pyarrow as pa
import pytest
import scipy.sparse
import unyt
import xarray as xr
from astropy.utils.masked import Masked
from hypothesis import given
from hypothesis import strategies as st

import checks
import regmetrics as rm
from regmetrics import textbook
from samples import columns

NAN, INF = float("nan"), float("inf")
DTYPES = ["i1", "u1", "i2", "i4", "i8", "u8", "f2", "f4", "f8", "longdouble", "O"]
DAYS = np.array([1, 2], "datetime64[ns]")
MASKED = np.ma.masked_equal([1.0, -9999, 3], -9999)
METRES = pint.UnitRegistry().metre


def chunked(values):
    return xr.DataArray(dask.array.from_array(values))


@pytest.mark.parametrize(
    "hold",
    [
        *(pd.Series, pl.Series, pd.Index, np.ma.array, xr.DataArray, pa.array, chunked),
        partial(xr.Variable, "x"),
        *(partial(np.array, dtype=dtype) for dtype in DTYPES),
        *(partial(pd.Series, dtype=t) for t in ("Int64", "Float32", "category", "float[pyarrow]")),
        *(partial(map, cls) for cls in (np.uint8, np.float32, np.float64, np.longdouble)),
        *(partial(map, cls) for cls in (np.array, xr.DataArray)),  # of no dimensions
        partial(np.array, dtype=ml_dtypes.bfloat16),
        partial(map, ml_dtypes.bfloat16),
        lambda values: pl.Series([Decimal(value) for value in values]),
        lambda values: pa.chunked_array([values[:1], values[1:]]),
    ],
)
def test_series(hold):
    checks.reads_as_a_series(hold)


@pytest.mark.parametrize(
    "table",
    [
        *(np.array, pd.DataFrame, xr.DataArray, chunked, partial(pl.DataFrame, orient="row")),
        lambda rows: memoryview(np.array(rows, float)),
        lambda rows: list(np.array(rows)),
    ],
)
def test_tables(table):
    checks.reads_as_a_table(table)


@pytest.mark.parametrize("cls", [np.int64, np.float32, np.array, xr.DataArray])
def test_single_numbers(cls):
    assert rm.fit_line([0, 1], [1, 3]).predict(cls(7)) == 15
    assert rm.mse([1, 2], [0, 0], ddof=cls(1)) == 5


@pytest.mark.parametrize(
    ("value", "error", "way_out"),
    [
        *((v, ValueError, "drop_missing") for v in (pd.NA, pd.NaT, np.ma.masked, np.float32(NAN))),
        (np.longdouble(INF), ValueError, "finite"),
        (np.str_("1"), TypeError, "text"),
        *((v, TypeError, "complex") for v in (np.complex128(1), np.complex64(1j))),
        *((v, TypeError, "dates") for v in (DAYS[0], DAYS[1] - DAYS[0], np.array(DAYS[0]))),
        (3.0 * METRES, TypeError, "not a real number"),
    ],
)
@pytest.mark.parametrize("cls", [float, int, Decimal, lambda i: Fraction(i) if i > 1 else 1.0])
def test_a_bad_value_is_named_with_its_position(value, error, way_out, cls):
    checks.bad_value_is_named(value, error, way_out, cls)


@pytest.mark.parametrize(
    "gappy",
    [
        *([1, gap, 3] for gap in (pd.NA, pd.NaT, np.ma.masked, np.float32(NAN), np.array(NAN))),
        np.ma.array([1, 2, 3], mask=[0, 1, 0]),
        pd.Series([1, None, 3], dtype="Int64"),
        pl.Series([1, None, 3]),
        pa.chunked_array([[1, None], [3]]),
        xr.DataArray([1, NAN, 3]),
        *(hold(dask.array.from_array(MASKED)) for hold in (list, xr.DataArray)),
        *(hold(Masked(MASKED)) for hold in (Masked, list, pd.Series, xr.DataArray)),
    ],
)
def test_gaps(gappy):
    checks.gap_is_named_and_dropped(gappy)


@pytest.mark.parametrize("hide", [Masked, chunked])
@pytest.mark.parametrize(
    "hold", [lambda table: table, list, xr.DataArray, lambda t: {"a": t[:, 0]}]
)
def test_a_hidden_gap_in_a_table(hide, hold):
    x = hold(hide(MASKED[:, None]))
    assert checks.message(rm.fit_multiple, x, [1, 2, 4]).startswith("x[1][0]")
    assert rm.drop_missing(x) == ([[1], [3]],)


@pytest.mark.parametrize(
    ("call", "name"),
    [
        ("mae(m.y, m.p)", "y_true"),
        ("mae([1, 2, 3], m.index)", "y_pred"),
        ("mae([1, 2, 3], [1, 2, 3], weights=m.p)", "weights"),
        ("mae([m.y, m.p], [[1, 2, 3]] * 2)", "y_true[0]"),
        ("mase([1], [2], history=m.y)", "history"),
        ("compare([1, 2, 3], [1, 2, 4], m.p)", "baseline"),
        ("per_column(mae, m, m)", "y_true"),
        ("drop_missing(m)", "series[0]"),
        ("fit_multiple(m, [1, 2, 3])", "x"),
        ("fit_multiple({'p': m.p}, [1, 2, 3])", "x['p']"),
        ("fit_line([0, 1], [0, 1]).predict(m.p)", "x"),
        ("textbook.mse(m.y, m.p)", "y_true"),
        ("mae(m.y.values, m.p.values)", "y_true"),
        ("mae([m.y.values], [[1, 2, 3]])", "y_true[0]"),
        ("mae(m.values, m.values)", "y_true"),
        ("mae(dask.array.ones((2, 2, 2)), [1, 2])", "y_true"),
        ("mae(m.y.to_bag(), m.p.to_bag())", "y_true"),
        ("fit_multiple({'p': m.p.values}, [1, 2, 3])", "x['p']"),
        ("fit_line([0, 1], [0, 1]).inverse(m.p.to_bag())", "y"),
        ("textbook.mse(m.y.values, m.p.values)", "y_true"),
        ("textbook.mean(m.y.to_bag())", "values"),
    ],
)
def test_whatever_has_rows_in_dask_is_refused(call, name):
    frame = pd.DataFrame({"y": [1, 2, 3], "p": [2, 3, 4]})
    m = dask.dataframe.from_pandas(frame, npartitions=2)
    with pytest.raises(TypeError, match=r"compute\(\).* the whole frame") as caught:
        eval(call, vars(rm) | {"m": m, "dask": dask})
    assert str(caught.value).startswith(f"{name} is lazy")


def test_a_merged_dask_frame_that_is_computed_once():
    frame = pd.DataFrame({"id": range(200), "y": range(200), "p": range(1, 201)})
    lazy = dask.dataframe.from_pandas(frame, npartitions=4)
    merged = lazy[["id", "y"]].merge(lazy[["id", "p"]], on="id").compute()
    assert rm.mae(merged.y, merged.p) == 1
    assert rm.fit_line([0, 1], [0, 2]).predict(lazy.y.max()) == 398  # one number has no rows
    assert rm.fit_line([0, 1], [0, 2]).predict(lazy.y.values.max()) == 398


def test_numpys_flags():
    assert rm.fit_line([1, 2], [3, 3], through_origin=np.True_).slope == 9 / 5  # Σxy / Σx²
    assert rm.fit_line([1, 2], [3, 3], through_origin=np.False_).slope == 0
    for value in (pd.NA, np.array([True, False])):
        with pytest.raises(TypeError, match=r"^through_origin must be True or False"):
            rm.fit_line([1, 2], [3, 3], through_origin=value)


def test_a_masked_series_keeps_its_labels():
    a = pd.Series(Masked([1.0, 3.0]), ["a", "b"])
    assert "index labels" in checks.message(rm.mse, a, a[::-1])


def test_gaps_among_dates():
    dates = np.array(["2020-01-01", "NaT"], "datetime64[ns]")
    for series in (dates, pd.Series(dates)):
        assert rm.drop_missing(series, [1, 2]) == ([dates[0]], [1])


@pytest.mark.parametrize(
    "data",
    [
        *(np.float64(1), np.array(1.0), np.array([1j, 2]), np.array(["1", "2"])),
        *(DAYS, DAYS - DAYS, DAYS.reshape(2, 1), np.array(list(zip(DAYS)), [("day", DAYS.dtype)])),
        *(hold(DAYS) for hold in (pd.Series, pl.Series, xr.DataArray, pa.array)),
        *(cls(np.ones((2, 1))) for cls in (scipy.sparse.csr_matrix, scipy.sparse.coo_array)),
        *(np.ones(2) * METRES, np.ones((2, 1)) * METRES),
        pl.LazyFrame({"a": [1, 2]}),
        astropy.table.Table({"a": [1, 2]}),
        dask.array.ones(2).vindex,
    ],
    ids=lambda data: type(data).__name__,
)
def test_what_cannot_be_read(data):
    with pytest.raises(TypeError, match=r"^y_pred"):
        rm.mse([1, 2], data)
    with pytest.raises(TypeError, match=r"^x"):
        rm.fit_multiple(data, [1, 2])


@pytest.mark.parametrize("n", [2, 200])
@pytest.mark.parametrize(
    "hold",
    [
        partial(unyt.unyt_array, units="km"),
        lambda values: unyt.unyt_array(values[:, None], "km"),
        lambda values: list(unyt.unyt_array(values, "km")),
        lambda values: [1.0, *unyt.unyt_array(values[1:], "km")],
        partial(astropy.table.Column, unit="km"),
        partial(astropy.table.MaskedColumn, unit="km"),
        partial(astropy.units.Quantity, unit="km"),
        lambda values: Masked(values * astropy.units.km),
        lambda values: chunked(values * astropy.units.km),
        lambda values: pd.Series(values * astropy.units.km),
        lambda values: pd.Series(unyt.unyt_array(values, "km")),
        lambda values: xr.DataArray(values * astropy.units.km),
        lambda values: xr.DataArray(unyt.unyt_array(values, "km")),
        lambda values: xr.DataArray(values * METRES),
        lambda values: xr.DataArray(values[:, None] * METRES),
        lambda values: list(xr.DataArray(values * METRES)),
        lambda values: list(xr.DataArray(values[:, None] * METRES)),
    ],
)
@pytest.mark.filterwarnings("error")
def test_units_are_never_dropped(hold, n):
    for function in (rm.mse, rm.fit_line):
        with pytest.raises(TypeError, match=r"^y.*without units"):
            function([1.0] * n, hold(np.ones(n)))


@pytest.mark.parametrize(
    "data",
    [
        astropy.table.Column([1, 3]),
        xr.DataArray([1, 3], attrs={"units": "km"}),
        pd.Series([1, 3], ["unit", "units"], dtype=object),
        pd.DataFrame({"units": [1, 3]}),
        pd.DataFrame({"units": [1, 3]}).to_records(index=False),
    ],
    ids=lambda data: type(data).__name__,
)
def test_what_only_mentions_units(data):
    assert rm.mean(data) == 2


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_a_date_column_is_named(frame):
    with pytest.raises(TypeError, match=r"^x\[0\]\[1\] \(column 'day'\) is .*dates"):
        rm.fit_multiple(frame({"size": [1, 2], "day": DAYS}), [1, 2])


def test_arrays_are_not_broadcast():
    with pytest.raises(ValueError, match=r"\(2, 3\).*\(3, 2\)"):
        rm.mse(np.ones((2, 3)), np.ones((3, 2)))


@pytest.mark.parametrize("hold", [np.array, xr.DataArray])
def test_the_advice_for_an_image_works_as_typed(hold):
    image = hold(np.full((2, 2, 3), 200, np.uint8))
    text = checks.message(rm.mse, image, image)
    assert text.startswith("y_true has shape (2, 2, 3)")
    assert rm.mse(eval(text.split("pass ")[-1], {"y_true": image, "numpy": np}), [0] * 12) == 40_000


@pytest.mark.parametrize("setting", ["warn", "raise"])
def test_no_other_librarys_warning_escapes(setting, recwarn):
    # They are recorded, since a warning that was raised as an error could be caught on the way.
    y = [1.0, np.float16(1)] + [1e5] * 28
    with np.errstate(all=setting):
        assert rm.squared_error(y, [0.0] * 30) == 2 + 28e10
        assert rm.r_squared(y, y) == 1
    with pytest.raises(TypeError, match="dates"):
        rm.mean(pd.Series(pd.date_range("2020", periods=200, tz="Europe/Paris")))
    assert recwarn.list == []


def test_bools_and_wide_floats():
    assert rm.mse(np.array([True, False]), list(np.array([False, False]))) == 0.5
    step = np.finfo(np.longdouble).eps
    assert rm.max_error(np.array([1 + step]), [1]) == float(step)


def test_a_long_table():
    y = np.arange(15_000.0).reshape(-1, 3)
    assert rm.mse(y, y + np.array([1, 2, 2]), weights=np.arange(5000)) == 3  # (1 + 4 + 4) / 3
    assert rm.median_absolute_error(y, 0 * y) == 7499.5


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_an_int_column_stays_exact_beside_a_float_column(frame):
    y = frame({"time": [2**60 + 1], "size": [0.5]})
    assert rm.squared_error(y, frame({"time": [2**60], "size": [0.5]})) == 1


@pytest.mark.parametrize("times", [1, 5000])
def test_small_numpy_integers_do_not_wrap(times):
    y, y_pred = np.array([0, 40] * times, np.uint8), np.array([32, 8] * times, np.uint8)
    assert rm.mse(y, y_pred) == rm.mse(list(y), list(y_pred)) == 1024  # 32²
    assert rm.mse([Fraction(v) for v in y], [Fraction(v) for v in y_pred]) == 1024


def test_numpy_integers_among_exact_numbers():
    assert rm.mae([1, np.uint8(0), 2**70], [1, np.uint8(1), 2**70]) == 1 / 3
    y_pred = [Decimal("1.5"), 2, np.int64(3)]
    assert rm.coefficient_of_determination([1, 2, 3], y_pred) == 7 / 8  # 1 - (1/4) / 2


def check_as_floats(y, y_pred):
    checks.promise(y, y_pred, truth=[list(map(float, y)), list(map(float, y_pred)), None])


TYPES = [float, int, bool, Fraction, np.float16, np.float32, np.float64, np.uint8, np.bool_]
mixed = st.builds(lambda cls, v: cls(v), st.sampled_from(TYPES), st.floats(0, 200))


@given(columns(mixed, mixed), st.sampled_from([1, 21]))
def test_mixed_types_are_read_as_floats(data, repeats):
    check_as_floats(*([0.1, *series] * repeats for series in data))


def test_numpy_scalars_hidden_behind_a_fraction():
    y = [1.0, np.float16(1), *[1.0] * 4094, Fraction(1)]  # in float16, 2048 + 1 is 2048
    assert rm.total_sum_of_squares(y) == 0
    check_as_floats([3.0, *y], [1.5, *y])


@pytest.mark.parametrize("stray", [np.timedelta64(5, "ns"), DAYS[0], np.complex64(1), np.ma.masked])
@pytest.mark.parametrize("function", [rm.mse, rm.r_squared])
@pytest.mark.parametrize("padding", [0, 100])
def test_a_bad_value_hidden_behind_a_fraction(stray, function, padding):
    bad, good = [1.0, stray, Fraction(1), 2.0] + [3.0] * padding, [0.0] * (padding + 3) + [1.0]
    for data in ([bad, good], [good, bad]):
        with pytest.raises(ValueError if stray is np.ma.masked else TypeError, match=r"\[1\] is"):
            function(*data)


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("hold", [np.array, pd.Series])
def test_the_textbook_reads_arrays(hold, dtype):
    assert textbook.mse(hold([0, 40], dtype=dtype), hold([32, 8], dtype=dtype)) == 1024  # 32²
    assert textbook.mean(hold([0, 40], dtype=dtype) > 0) == 0.5
    assert textbook.mean([Fraction(np.uint8(200))] * 2) == 200


@pytest.mark.parametrize(
    "data",
    [
        *(table(np.ones((2, 2))) for table in (np.array, pd.DataFrame, pl.DataFrame)),
        *(DAYS, DAYS - DAYS, np.ma.array([1, 2], mask=[0, 1]), pd.Series([1, None], dtype="Int64")),
    ],
    ids=lambda data: type(data).__name__,
)
def test_what_the_textbook_refuses(data):
    with pytest.raises(TypeError, match=r"^values"):
        textbook.mean(data)
