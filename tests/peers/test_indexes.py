"""Rows pair by position where their labels make that safe, and are refused everywhere else."""

import re
from functools import partial

import numpy as np
import pandas as pd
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
PANEL = pd.Series([1.0, 2, 3, 4], pd.MultiIndex.from_product([["a", "b"], [2020, 2021]]))


def both_pairings(text, **variables):
    """Type in the two remedies of a message about labels: by label, and by position."""
    by_position, by_label = re.findall(r"pass (\S+);", text)
    return [eval(remedy, variables) for remedy in (by_label, by_position)]


@pytest.mark.parametrize("size", [2, 30])
@pytest.mark.parametrize("dims", [("lat", "lon"), None])
def test_a_grid_with_its_dimensions_in_another_order(size, dims):
    grid = xr.DataArray(np.arange(size**2.0).reshape(size, size), dims=dims)
    assert "dimensions in a different order" in checks.message(rm.mse, grid, grid.T)
    assert "dimensions" in checks.message(rm.mse, grid, grid, weights=grid[0])
    assert rm.mse(grid, grid.T.T, weights=grid[:, 0]) == 0


def test_gaps_dropped_from_each_series_alone():
    x, y = pd.Series([1, np.nan, 3, 4, 5]), pd.Series([2, 4, 6, np.nan, 10])
    assert "drop_missing" in checks.message(rm.fit_line, x.dropna(), y.dropna())
    assert rm.fit_line(*rm.drop_missing(x, y)).slope == 2


@pytest.mark.parametrize("n", [11, 1000])
@pytest.mark.parametrize("dates", [False, True])
def test_a_shifted_index(n, dates):
    index = pd.date_range("2020", periods=n + 1) if dates else range(1990, 1991 + n)
    s = pd.Series(np.arange(n + 1.0), index)
    y_true, y_pred = s.iloc[:-1], s.shift(1).iloc[1:]
    text = checks.message(rm.rmse, y_true, y_pred)
    by_label, by_position = both_pairings(text, y_true=y_true, y_pred=y_pred)
    assert (rm.rmse(*rm.drop_missing(y_true, by_label)), rm.rmse(y_true, by_position)) == (1, 0)


@pytest.mark.parametrize(("one", "other"), [([5, 5, 6], [5, 6, 6]), ([5, 5, 6], [5, 7, 6])])
def test_a_repeated_label_in_other_places(one, other):
    a, b = pd.Series([1, 2, 3], one), pd.Series([1, 2, 3], other)
    for pair in ((a, b), (b, a)):
        assert "give both the same index" in checks.message(rm.mse, *pair)


@pytest.mark.parametrize(
    "function", [rm.mse, rm.evaluate, rm.fit_line, rm.drop_missing, partial(rm.per_column, rm.mse)]
)
@pytest.mark.parametrize("index", [[0, 1, 2], ["a", 1, None], [5, 5, 6]])
def test_a_shuffled_index_is_ambiguous(function, index):
    s = pd.Series([1.0, 2.0, 4.0], index)
    with pytest.raises(ValueError, match=r"different order.*\.to_numpy\(\).*belong together"):
        function(s, s.iloc[::-1])


@pytest.mark.parametrize("hold", [pd.Series, xr.DataArray])
@pytest.mark.parametrize("n", [2, 1000])
def test_the_advice_for_a_shuffled_index_works_as_typed(hold, n):
    s = pd.Series([1.0, 3.0] * (n // 2))
    y_true, y_pred = hold(s), hold(s[::-1])
    text = checks.message(rm.mse, y_true, y_pred)
    by_label, by_position = both_pairings(text, y_true=y_true, y_pred=y_pred)
    assert (rm.mse(y_true, by_label), rm.mse(y_true, by_position)) == (0, 4)
    assert checks.message(rm.mean, y_true, weights=y_pred).startswith("values")


def test_all_three_series_of_a_comparison():
    s = pd.Series([1, 2, 4])
    assert checks.message(rm.compare, [0] * 3, s, s[::-1]).startswith("y_pred and baseline")
    assert checks.message(rm.compare, s, [0] * 3, s[::-1]).startswith("y_true and baseline")
    assert rm.compare(s, s.to_frame(), s + 1).difference == -1


def test_a_shuffled_index_in_a_dict_of_columns():
    a, b = pd.Series(X["a"]), pd.Series(X["b"])
    assert checks.message(rm.fit_multiple, {"a": a, "b": b[::-1]}, Y).startswith(
        "x['a'] and x['b']"
    )


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (None, [7, 0, 1]),  # a shuffled test set beside new predictions
        (None, [1, 2, 3]),
        (None, [2, 0, 0]),  # a bootstrap sample
        (None, [np.nan, 0, 1]),
        ([5, 6, 7], [5, 8, 9]),
        (list("abc"), [5, 6, 7]),
        (None, pd.MultiIndex.from_arrays([[1, 0, 1], range(3)])),
        (None, [0.0, 1.0, 2.0]),
        (None, [0.5, 0, 1]),
        (None, DAYS[::-1]),
        *((DAYS, form(DAYS)) for form in DATE_FORMS),
        (DAYS, DAYS.shift(365)),
    ],
)
def test_other_labels_pair_by_position(one, other):
    a, b = pd.Series([1, 2, 4], one), pd.Series([2, 4, 6], other)
    assert rm.mse(a, b) == rm.mse(b, a) == 3  # (1 + 4 + 4) / 3


@pytest.mark.parametrize(
    ("one", "other"),
    [
        *((DAYS, form(DAYS)) for form in DATE_FORMS),
        (DAYS.tz_localize("UTC"), DAYS.tz_localize("UTC").tz_convert("Asia/Tokyo")),
        (pd.Index([0.1, 0.2, 0.3]), pd.Index([0.1, 0.2, 0.3], dtype="f4")),
        *((pd.Index([5, 6, 7]), pd.Index([5, 6, 7], dtype=t)) for t in ("f8", "O", "Int32")),
        *((pd.RangeIndex(3), pd.Index(range(3), dtype=t)) for t in ("f8", "category")),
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


def test_gaps_among_labels_of_two_dtypes():
    a, b = (pd.Series([1, 2, 4], pd.Index([7, None, 5], dtype=t)) for t in ("f8", "Int64"))
    assert rm.mse(a, b) == 0
    assert "index labels" in checks.message(rm.mse, a, b.iloc[[1, 0, 2]])


def test_reversed_float32_coordinates():
    a, b = (xr.DataArray([1, 2, 4], [("lat", np.array([0.1, 0.2, 0.3], t))]) for t in ("f8", "f4"))
    assert rm.mse(a, b) == 0
    assert "index labels" in checks.message(rm.mse, a, b[::-1])


def test_rows_that_a_groupby_has_reordered():
    df = pd.DataFrame({"g": [0, 1, 0, 1], "y": [1.0, 2, 3, 4]})
    text = checks.message(rm.mse, df.y, df.groupby("g").y.rolling(1).mean())
    assert "give both the same index" in text  # reindex could not match these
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


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ([7, 5, 6], [10, 11, 12]),
        (DAYS[::-1], DAYS[::-1].shift(365)),
        (pd.MultiIndex.from_product([["a"], [*"xyz"]]), DAYS.tz_localize("UTC")),
    ],
)
def test_labels_that_are_not_known_to_be_safe(one, other):
    y_true, y_pred = pd.Series([1, 2, 4], one), pd.Series([2, 4, 6], other)
    assert "pass y_pred.to_numpy();" in checks.message(rm.mse, y_true, y_pred)
    assert rm.mse(y_true, y_pred.to_numpy()) == 3  # (1 + 4 + 4) / 3


def test_the_first_advice_suits_fresh_predictions():
    y_true = pd.Series(np.arange(10_000.0)).sample(frac=1, random_state=0)
    y_pred = pd.Series(y_true.to_numpy())
    text = checks.message(rm.mse, y_true, y_pred)
    assert "as fresh predictions are, pass y_pred.to_numpy();" in text
    assert len(text) < 400
    assert rm.mse(y_true, both_pairings(text, y_true=y_true, y_pred=y_pred)[1]) == 0


@pytest.mark.parametrize("form", [pd.Index, *DATE_FORMS])
@pytest.mark.parametrize("hold", [pd.Series, pd.DataFrame, lambda *a: xr.DataArray(pd.Series(*a))])
def test_a_history_must_be_in_time_order(form, hold):
    def score(*days):
        return rm.mase([3], [0], history=hold([1, 2, 4], form(DAYS[list(days)])))

    assert score(0, 1, 2) == score(2, 1, 0) == 2  # 3 / ((1 + 2) / 2)
    for days in ((0, 2, 1), (0, 0, 1)):
        assert "dates that repeat or are out of order" in checks.message(score, *days)


def test_two_shops_in_one_history():
    history = pd.Series([1, 2, 101, 102], PANEL.index)
    assert "several levels" in checks.message(rm.mase, [3], [4], history=history)
    assert rm.mase([3], [4], history=history["a"]) == rm.mase([3], [4], history=history["b"]) == 1


@pytest.mark.parametrize("index", [[7, 5, 6], ["Jan", "Feb", "Mar"]])
def test_a_history_whose_labels_are_not_dates(index):
    assert rm.mase([3], [0], history=pd.Series([1, 2, 4], index)) == 2  # 3 / ((1 + 2) / 2)
