"""Rows pair by position if their labels are equal, or if one index is a fresh 0, 1, 2, …."""

import io
import re
from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import xarray as xr

import checks
import regmetrics as rm

pytestmark = pytest.mark.filterwarnings("error")
X, Y = {"a": [0, 1, 0, 1, 2], "b": [0, 0, 1, 1, 3]}, [1, 3, 11, 13, 35]
DAYS = pd.date_range("2020", periods=3)
DATE_FORMS = [
    lambda days: days.as_unit("s"),
    lambda days: days.to_period("D"),
    lambda days: days.astype(str),
    lambda days: pd.Index(days.date),
    pd.CategoricalIndex,
]
JULIAN = pd.Index([2459000.123456789, 2459000.223456789, 2459000.323456789])
PANEL = pd.Series([1.0, 2, 3, 4], pd.MultiIndex.from_product([["a", "b"], [2020, 2021]]))


def dictionary(labels):
    return pd.Index(pd.arrays.ArrowExtensionArray(pa.array(labels).dictionary_encode()))


def under_another_name(series):
    grid = xr.DataArray(series.to_numpy(), {"station": ("x", series.index)}, "x")
    return grid.set_xindex("station")


def refusal(one, other):
    """Return the message for two indexes, which must be refused whichever comes first."""
    a, b = (pd.Series(np.arange(len(other)), index) for index in (one, other))
    assert "index labels that differ" in checks.message(rm.mse, b, a)
    return checks.message(rm.mse, a, b)


def as_advised(text, y_true, y_pred):
    """Type in each remedy that a message spells out, and return the MSEs."""
    remedies = re.findall(r"pass (y_pred.*?\))(?:;| instead|$)", text)
    return [rm.mse(y_true, eval(code, {"y_true": y_true, "y_pred": y_pred})) for code in remedies]


@pytest.mark.parametrize("size", [2, 30])
@pytest.mark.parametrize("dims", [("lat", "lon"), None])
def test_a_grid_with_its_dimensions_in_another_order(size, dims):
    grid = xr.DataArray(np.arange(size**2.0).reshape(size, size), dims=dims)
    assert "dimensions in a different order" in checks.message(rm.mse, grid, grid.T)
    assert "dimensions" in checks.message(rm.mse, grid, grid, weights=grid[0])
    assert "dimensions" in checks.message(rm.drop_missing, grid[0], grid)
    renamed = grid.T.rename({grid.dims[1]: "other"})
    assert "dimensions" in checks.message(rm.mse, grid, renamed)
    assert "dimensions" in checks.message(rm.mse, renamed, grid)
    assert rm.mse(grid, grid.T.T, weights=grid[:, 0]) == 0


@pytest.mark.parametrize(
    ("a", "b"), [([1, None, 3, 4], [1, 2, None, 4]), ([1, 2, 4, 8, None], [None, 2, 4, 8, 16])]
)
def test_gaps_dropped_from_each_series_alone(a, b):
    y_true, y_pred = pd.Series(a).dropna(), pd.Series(b).dropna()
    text = checks.message(rm.mse, y_true, y_pred)
    assert text.endswith("if not, put both in one frame and use drop_missing")
    frame = pd.DataFrame({"a": y_true, "b": y_pred})
    assert rm.mse(*rm.drop_missing(frame.a, frame.b)) == 0


@pytest.mark.parametrize("n", [11, 1000])
@pytest.mark.parametrize("first", [0, 1990, "2020"])
def test_a_deliberate_lag(n, first):
    index = pd.date_range(first, periods=n) if first == "2020" else range(first, first + n)
    s = pd.Series(np.arange(n), index)
    text = checks.message(rm.mse, s.iloc[1:], s.iloc[:-1])
    assert "as with fresh predictions or a deliberate lag" in text
    assert "reindex" not in text  # which would end in a perfect score
    assert as_advised(text, s.iloc[1:], s.iloc[:-1]) == [1]


@pytest.mark.parametrize("form", [pd.Series.to_period, lambda s: s.tz_localize("UTC")])
def test_shifted_months_in_another_form(form):
    m = pd.Series([1, 2, 4, 8, 16], pd.date_range("2020", periods=5, freq="MS"))
    assert "row 0: Timestamp('2020-01-01 00" in checks.message(rm.mse, m[:-1], form(m)[1:])


@pytest.mark.parametrize(
    ("one", "other"), [([5, 5, 6], [5, 6, 6]), ([5, 5, 6], [5, 7, 6]), ([5, 7, 6], [5, 5, 6])]
)
def test_reindex_is_no_way_out_for_repeated_labels(one, other):
    assert "reindex" not in refusal(one, other)


@pytest.mark.parametrize("row", [0, 1, 624, 625, 2500, 4999])
@pytest.mark.parametrize("dtype", [int, float, str])
def test_the_message_shows_the_first_labels_that_differ(row, dtype):
    labels = np.arange(10, 5010)
    other = labels + (labels >= 10 + row)
    shown = f"first in row {row}: {10 + row} and {dtype(11 + row)!r};"
    assert shown in refusal(labels, other.astype(dtype))


def test_the_message_shows_every_level_and_stays_short():
    other = pd.MultiIndex.from_arrays([[*"aabc"], [2020, 2021, 2022, 2021]])
    assert "row 2: ('b', 2020) and ('b', 2022);" in refusal(PANEL.index, other)
    text = refusal(["é" * 999], ["b" * 999])
    assert text.isascii()
    assert len(text) < 500


@pytest.mark.parametrize(
    "function", [rm.mse, rm.evaluate, rm.fit_line, rm.drop_missing, partial(rm.per_column, rm.mse)]
)
@pytest.mark.parametrize("index", [[0, 1, 2], ["a", 1, None], [5, 5, 6]])
def test_a_shuffled_index_is_ambiguous(function, index):
    s = pd.Series([1.0, 2.0, 4.0], index)
    with pytest.raises(ValueError, match="index labels that differ, first in row 0"):
        function(s, s.iloc[::-1])


@pytest.mark.parametrize("hold", [pd.Series, xr.DataArray, under_another_name])
@pytest.mark.parametrize("n", [2, 1000])
def test_the_advice_for_a_shuffled_index_works_as_typed(hold, n):
    s = pd.Series([1.0, 3.0] * (n // 2))
    for y_true, y_pred in ((hold(s), hold(s[::-1])), (s[::-1], hold(s))):
        text = checks.message(rm.mse, y_true, y_pred)
        assert "was made fresh or reset" in text
        assert as_advised(text, y_true, y_pred) == [0, 4]  # by label, and by position
    assert checks.message(rm.mean, hold(s), weights=s[::-1]).startswith("values")
    s.index += 5
    y_true, y_pred = hold(s), hold(s[::-1])
    assert as_advised(checks.message(rm.mse, y_true, y_pred), y_true, y_pred) == [0]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        *((pd.Index([5, 6, 7]), pd.Index([5, 6, 7], dtype=t)) for t in ("f8", "O", "category")),
        (DAYS, DAYS.astype(object)),
        (DAYS.tz_localize("UTC"), DAYS.tz_localize("UTC").tz_convert("Asia/Tokyo")),
        (PANEL.index[:3], PANEL.index[:3]),
    ],
)
def test_reindex_is_advised_across_dtypes(one, other):
    y_true, y_pred = pd.Series([1, 2, 4], one), pd.Series([1, 2, 4], other).iloc[::-1]
    assert as_advised(checks.message(rm.mse, y_true, y_pred), y_true, y_pred) == [0]


def test_xarray_has_row_labels_only_with_an_index():
    shuffled = pd.Series([1, 2, 4], [2, 0, 1])
    noted = xr.DataArray([1, 2, 4], {"station": ("x", [5, 6, 7])}, "x")
    assert rm.mse(shuffled, noted) == rm.mse(noted, shuffled) == 0
    assert rm.mse(shuffled, noted.expand_dims(column=[7], axis=1)) == 0
    stacked = xr.DataArray(PANEL.unstack()).stack(row=[...])
    assert rm.mse(stacked, PANEL) == 0
    assert "('a', 2020) and ('b', 2021)" in checks.message(rm.mse, stacked, PANEL[::-1])


def test_an_index_over_two_dimensions_labels_no_rows():
    pytest.importorskip("xarray", minversion="2025.7.1")  # for NDPointIndex
    dims, cells = ("y", "x"), np.array([[1.0, 2], [3, 4]])
    grid = xr.DataArray(cells, {"lat": (dims, cells), "lon": (dims, cells)}, dims)
    grid = grid.set_xindex(["lat", "lon"], xr.indexes.NDPointIndex)
    assert rm.mse(grid, pd.DataFrame(cells, [1, 0])) == 0


def test_an_index_of_points():
    pytest.importorskip("xarray", minversion="2025.7.1")  # for NDPointIndex

    def stations(values, lat):
        grid = xr.DataArray(values, {"lat": ("x", lat), "lon": ("x", lat)}, "x")
        return grid.set_xindex(["lat", "lon"], xr.indexes.NDPointIndex)

    a, b = stations([1, 2, 4], [5.0, 6, 7]), stations([4, 2, 1], [7.0, 6, 5])
    assert rm.mse(a, a + 1) == 1
    assert "first in row 0: 5.0 and 7.0" in checks.message(rm.mse, a, b)
    assert rm.mse(a.expand_dims("row"), b.expand_dims("row")) == 0  # columns pair by name


def test_an_index_on_a_scalar_coordinate():
    class Projection(xr.Index):
        @classmethod
        def from_variables(cls, variables, *, options):
            return cls()

    grid = xr.DataArray([1, 2, 4], {"x": [5, 6, 7], "crs": 0}, "x").set_xindex("crs", Projection)
    assert rm.mse(grid, pd.Series([2, 3, 5], [5, 6, 7])) == 1
    assert "index labels" in checks.message(rm.mse, grid, pd.Series([4, 2, 1], [7, 6, 5]))


@pytest.mark.parametrize("hold", [pd.DataFrame, xr.DataArray])
@pytest.mark.parametrize(("rows", "scores"), [([1, 2, 3], [0]), ([2, 1, 0], [8 / 3, 0])])
def test_the_advice_for_the_rows_of_a_table_keeps_its_names(hold, rows, scores):
    # Paired by label, rows 2, 1, 0 are off by 2, 0 and 2.
    frame = pd.DataFrame({"a": [1, 2, 3], "b": [11, 12, 13]})
    y_true, y_pred = hold(frame.set_axis(rows)), hold(frame[["b", "a"]])
    assert as_advised(checks.message(rm.mse, y_true, y_pred), y_true, y_pred) == scores


def test_the_advice_for_swapped_levels_works_as_typed():
    index = pd.MultiIndex.from_product([[1, 2], [1, 2]], names=["from", "to"])
    frame = pd.DataFrame({"a": [1, 2, 3, 4], "b": [11, 12, 13, 14]}, index)
    for y_true, y_pred, advice in (
        (frame, frame[["b", "a"]].swaplevel(), "set_axis(y_true.index)"),
        (frame.a, frame.a.swaplevel(), "to_numpy()"),
        (frame.T, frame.swaplevel().T, "to_numpy()"),  # here the levels are the columns'
    ):
        text = checks.message(rm.mse, y_true, y_pred)
        assert text.endswith(f"pass y_pred.{advice}")
        assert as_advised(text, y_true, y_pred) == [0]


def test_a_series_beside_a_table_is_advised_to_drop_its_index():
    x, y = pd.DataFrame(X), pd.Series(Y, range(1, 6))
    assert "pass y.to_numpy();" in checks.message(rm.fit_multiple, x, y)


def test_all_three_series_of_a_comparison():
    s = pd.Series([1, 2, 4])
    assert checks.message(rm.compare, [0] * 3, s, s[::-1]).startswith("y_pred and baseline")
    assert checks.message(rm.compare, s, [0] * 3, s[::-1]).startswith("y_true and baseline")
    assert rm.compare(s, s.to_frame(), s + 1).difference == -1


def test_a_shuffled_index_in_a_dict_of_columns():
    a, b = pd.Series(X["a"]), pd.Series(X["b"])
    message = partial(checks.message, rm.fit_multiple, y=Y)
    assert message({"a": a, "b": b[::-1]}).startswith("x['a'] and x['b'] have")


def test_no_rows():
    empty = pd.Series([], pd.Index([], dtype=int), float)
    assert rm.evaluate(empty, empty.set_axis(DAYS[:0])).n == 0
    with pytest.raises(rm.UndefinedError, match="no data"):
        rm.compare(empty, empty, empty, horizon=2)


@pytest.mark.parametrize(
    "other",
    [
        *([7, 0, 1], [1, 7, 0], [2, -1, 1]),  # shuffled test sets
        *([3, 4, 5], [-3, -2, -1]),  # a later and an earlier stretch
        *([2, 0, 0], [1, 1, 2]),  # bootstrap samples
        *([np.nan, 0, 1], [0, np.nan, 2], [2, 0.5, 0], [0.5, 1.5, 2.5], [0.0, 1.0, 2.0]),
        *(
            [1, "a", 0],
            [1, DAYS[0], 0],
            pd.Index([1, 10**400, 0], dtype=object),
            ["c", "a", "b"],
            DAYS[::-1],
        ),
        pd.MultiIndex.from_arrays([[1, 0, 1], range(3)]),  # its rows, but they have not moved
    ],
)
def test_the_default_index_goes_with_what_cannot_be_its_rows(other):
    a, b = pd.Series([1, 2, 4]), pd.Series([2, 4, 6], other)
    assert rm.mse(a, b) == rm.mse(b, a) == 3  # (1 + 4 + 4) / 3


@pytest.mark.parametrize("labels", [[2, 0, 1], [0, 1, 3], [2, 3, 4], [-2, -1, 0], [-1, 1, 2]])
@pytest.mark.parametrize(
    "form",
    [
        *(partial(pd.Index, dtype=t) for t in ("i8", "f8", "O", "Int64", "int64[pyarrow]")),
        *(pd.CategoricalIndex, dictionary),
        lambda labels: pd.MultiIndex.from_arrays([[*"aab"], labels]),
        lambda labels: pd.MultiIndex.from_arrays([labels, range(3)]),
    ],
)
def test_the_default_index_against_its_own_rows(labels, form):
    assert "labels that differ" in refusal(None, form(labels))


@pytest.mark.parametrize("labels", [[1, 2, 3, 4], [-1, 1, 2, 3], [0, 1, 2, 4], [0, 1, 1, 3]])
def test_only_0_1_2_is_the_default(labels):
    assert "labels that differ" in refusal(labels, [*"abcd"])
    assert "labels that differ" in refusal([0, 2, 1, 3], [*"abcd"])
    assert "labels that differ" in refusal([0, 0.5, 2, 3], [*"abcd"])


@pytest.mark.parametrize(
    ("one", "other"),
    [
        *((DAYS, form(DAYS)) for form in DATE_FORMS),
        (DAYS.tz_localize("UTC"), DAYS.tz_localize("UTC").tz_convert("Asia/Tokyo")),
        (pd.Index([0.1, 0.2, 0.3]), pd.Index([0.1, 0.2, 0.3], dtype="f4")),
        *((pd.Index([5, 6, 7]), pd.Index([5, 6, 7], dtype=t)) for t in ("f8", "O", "Int32")),
        *((pd.RangeIndex(3), pd.Index(range(3), dtype=t)) for t in ("f8", "category")),
        (JULIAN, JULIAN.astype("Float64")),
        (dictionary([*"abc"]), pd.Index([*"abc"])),
        (dictionary([*"abc"]), dictionary([*"abc"])),
        (pd.Index([0.1, 0.2, 0.3], dtype="f4"), pd.Index([0.1, 0.2, 0.3], dtype="f4").astype(str)),
    ],
)
def test_the_same_labels_in_another_dtype(one, other):
    a, b = pd.Series([1, 2, 4], one), pd.Series([1, 2, 4], other)
    assert rm.mse(a, b) == rm.mse(a.iloc[::-1], b.iloc[::-1]) == 0
    assert "index labels" in checks.message(rm.mse, a, b.iloc[::-1])


@pytest.mark.parametrize("form", DATE_FORMS)
def test_shifted_dates_in_another_dtype(form):
    a, b = pd.Series([1, 2], DAYS[1:]), pd.Series([1, 2], form(DAYS[:-1]))
    assert "index labels" in checks.message(rm.mse, a, b)


@pytest.mark.parametrize("form", DATE_FORMS)
def test_a_level_in_another_dtype(form):
    a, b = (pd.Series([1, 2, 4], [[7, 7, 8], days]) for days in (DAYS, form(DAYS)))
    assert rm.mse(a, b) == rm.mse(b, a) == 0
    assert "index labels" in checks.message(rm.mse, a, b.iloc[[1, 0, 2]])


@pytest.mark.parametrize(
    "index",
    [
        *(pd.date_range("2020", periods=2001, freq=step) for step in ("D", "h", "500ms")),
        pd.date_range("2020", periods=2001, freq="h", tz="Asia/Tokyo"),
        *(pd.date_range("2020", periods=4, freq="500ms", tz=z) for z in ("Asia/Tokyo", "UTC")),
        pd.date_range("2020-01-01 00:00:00.5", periods=4, freq="1us", tz="America/St_Johns"),
        pd.date_range("2020", periods=2000).append(pd.DatetimeIndex(["2030-01-01 12:00"])),
        pd.DatetimeIndex(["2020-01-10", None, "2020-01-12"]),
        pd.period_range("2020", periods=3, freq="Q"),
        pd.timedelta_range("-1D", periods=3, freq="h"),
        pd.Index([0.1, 0.2, 0.3], dtype="f4"),
        pd.MultiIndex.from_product([["a", "b"], DAYS]),
    ],
)
def test_a_csv_round_trip(index):
    s = pd.Series(np.arange(len(index)), index)
    back = pd.read_csv(io.StringIO(s.to_csv()), index_col=list(range(index.nlevels)))
    assert rm.mse(s, back) == rm.mse(back, s) == 0
    assert "index labels" in checks.message(rm.mse, s.iloc[1:], back.iloc[:-1])


@pytest.mark.parametrize("dtype", ["Int64", "O"])
def test_gaps_among_labels_of_two_dtypes(dtype):
    a, b = (pd.Series([1, 2, 4], pd.Index([7, None, 5], dtype=t)) for t in ("f8", dtype))
    assert rm.mse(a, b) == 0
    assert "index labels" in checks.message(rm.mse, a, b.iloc[[1, 0, 2]])


def test_reversed_float32_coordinates():
    a, b = (xr.DataArray([1, 2, 4], [("lat", np.array([0.1, 0.2, 0.3], t))]) for t in ("f8", "f4"))
    assert rm.mse(a, b) == 0
    assert "index labels" in checks.message(rm.mse, a, b[::-1])


def test_rows_that_a_groupby_has_reordered():
    df = pd.DataFrame({"g": [0, 1, 0, 1], "y": [1.0, 2, 3, 4]})
    text = checks.message(rm.mse, df.y, df.groupby("g").y.rolling(1).mean())
    assert "reindex" not in text  # it could not match these
    in_order = df.sort_values("g", ignore_index=True)
    assert rm.mse(in_order.y, in_order.groupby("g").y.rolling(1).mean()) == 0


def test_levels_in_another_order():
    assert "index labels" in checks.message(rm.mse, PANEL, PANEL.swaplevel().sort_index())
    # Here the labels are equal, and only the levels' names show that the rows have moved.
    trips = PANEL.set_axis(pd.MultiIndex.from_product([[1, 2], [1, 2]], names=["from", "to"]))
    swapped = trips.swaplevel().sort_index()
    for a, b in ((trips, swapped), (trips.to_frame().T, swapped.to_frame().T)):
        assert "levels in a different order" in checks.message(rm.mse, a, b)
    assert rm.mse(trips, trips.rename_axis([None, "other"])) == 0
    assert rm.mse(trips.rename_axis(["from", None]), trips.rename_axis([None, "to"])) == 0


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ([7, 5, 6], [10, 11, 12]),
        ([5, 6, 7], [5, 8, 9]),
        ([*"abc"], [5, 6, 7]),
        (JULIAN, JULIAN + 1e-9),
        (DAYS, DAYS.shift(365)),
        (DAYS, DAYS.tz_localize("UTC")),
        (DAYS, DAYS.strftime("%m/%d/%Y")),  # which pandas' own equals() would parse
        (["1.0", "2.0", "3.0"], [1, 2, 3]),
        [xr.date_range("2000", periods=3, calendar=name) for name in ("noleap", "360_day")],
        (pd.MultiIndex.from_product([[*"xyz"], ["a"]]), [*"xyz"]),
        (pd.MultiIndex.from_product([["a"], [*"xyz"]]), DAYS.tz_localize("UTC")),
    ],
)
def test_other_labels_are_refused(one, other):
    y_true, y_pred = pd.Series([1, 2, 4], one), pd.Series([2, 4, 6], other)
    assert as_advised(checks.message(rm.mse, y_true, y_pred), y_true, y_pred) == [3]  # 9 / 3
