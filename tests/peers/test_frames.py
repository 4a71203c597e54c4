"""The labels of frames and series, and columns that depend on each other in any container."""

import json
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import xarray as xr

import checks
import regmetrics as rm

X, Y = {"a": [0, 1, 0, 1, 2], "b": [0, 0, 1, 1, 3]}, [1, 3, 11, 13, 35]  # 1 + 2a + 10b
labelled = pytest.mark.parametrize(
    "table",
    [
        pd.DataFrame,
        pl.DataFrame,
        pa.table,
        pa.record_batch,
        lambda columns: pd.DataFrame(columns).to_records(index=False),
        lambda columns: np.asarray(pd.DataFrame(columns).to_records(index=False)),
        lambda columns: list(pd.DataFrame(columns).to_records(index=False)),
        lambda columns: pd.DataFrame(columns).to_dict("records"),
        lambda columns: list(xr.DataArray(pd.DataFrame(columns))),
        lambda columns: xr.DataArray(pd.DataFrame(columns)),
        lambda columns: [row for _, row in pd.DataFrame(columns).iterrows()],
        lambda columns: list(pd.DataFrame(columns).itertuples(index=False)),
        lambda columns: rm.drop_missing(pd.DataFrame(columns))[0],
    ],
)


@labelled
def test_a_fit_knows_its_columns(table):
    for fit in (rm.fit_multiple(table(X), Y), rm.fit_multiple(*rm.drop_missing(table(X), Y))):
        assert fit.names == ("a", "b")
        assert fit.predict(table({"a": [5], "b": [1]})) == fit.predict([[5, 1]]) == [21]
        assert fit.predict(table({"b": [1], "a": [5]})) == [21]
        with pytest.raises(ValueError, match=r"\['a', 'b'\] and \['b', 'c'\]; give both the same"):
            fit.predict(table({"b": [1], "c": [5]}))


@labelled
def test_too_many_columns(table):
    x = table({"c": [9], "a": [5], "b": [1]})
    assert "do not match" in checks.message(rm.fit_multiple(X, Y).predict, x)
    with pytest.raises(ValueError, match="rows of 2 values; pass just the fitted columns"):
        rm.fit_multiple(list(zip(*X.values())), Y).predict(x)


@labelled
@pytest.mark.parametrize("times", [1, 200])
def test_the_metrics_pair_columns_by_name(table, times):
    a, b = [1, 2] * times, [3, 5] * times
    y_true = pd.DataFrame({"a": a, "b": b})
    assert rm.mse(y_true, table({"b": b, "a": a})) == 0
    assert rm.mse(y_true, table({"b_pred": b, "a_pred": a})) == 6.5  # (4 + 9 + 4 + 9) / 4
    assert "do not match" in checks.message(rm.mse, y_true, table({"b": b, "c": a}))


@labelled
def test_a_line_on_one_named_column(table):
    line = rm.fit_line(table({"a": [0, 1]}), [1, 3])
    assert (line.names, line.predict(table({"a": [2, 3]}))) == (("a",), [5, 7])


def test_plain_labels_count_only_against_a_shuffle_of_themselves():
    x = pd.DataFrame(list(zip(*X.values())))
    fit = rm.load_fit(rm.fit_multiple(x, Y).as_dict())
    assert fit.names == ()
    assert fit.predict(pd.DataFrame(X)) == rm.fit_multiple(X, Y).predict(x) == Y
    assert "do not match" in checks.message(fit.predict, x[[1, 0]])
    assert "do not match" in checks.message(rm.mse, x[[1, 0]], x)


@pytest.mark.parametrize(
    ("labels", "others"),
    [
        (["age", 2], ["height", "age"]),
        ([2020, 2021], [2021, 2022]),
        (
            pd.MultiIndex.from_product([["a"], [*"xy"]]),
            pd.MultiIndex.from_product([["b"], [*"xy"]]),
        ),
    ],
)
def test_any_other_labels_are_names(labels, others):
    x = pd.DataFrame(X).set_axis(labels, axis=1)
    fit = rm.load_fit(rm.fit_multiple(x, Y).as_dict())
    assert fit.predict(x) == fit.predict(x.iloc[:, ::-1]) == Y
    assert "do not match" in checks.message(fit.predict, x.set_axis(others, axis=1))


def test_one_labelled_row():
    x, fit = pd.Series({"b": 1, "a": 5}), rm.fit_multiple(X, Y)
    assert checks.message(fit.predict, x).endswith("pass one row as [x]")
    assert fit.predict([x]) == [21]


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
    by_label, by_position = checks.both_pairings(text, y_true=y_true, y_pred=y_pred)
    assert (rm.rmse(*rm.drop_missing(y_true, by_label)), rm.rmse(y_true, by_position)) == (1, 0)


@pytest.mark.parametrize(("one", "other"), [([5, 5, 6], [5, 6, 6]), ([5, 5, 6], [5, 7, 6])])
def test_a_repeated_label_in_other_places(one, other):
    a, b = pd.Series([1, 2, 3], one), pd.Series([1, 2, 3], other)
    for pair in ((a, b), (b, a)):
        assert "make them unique" in checks.message(rm.mse, *pair)


def test_a_fit_through_pandas_json():
    fit = rm.fit_line([1, 2, 3, 4], [1e-12, 3e-12, 2e-12, 5e-12])
    assert rm.load_fit(json.loads(pd.Series(fit.as_dict()).to_json())) == fit


@pytest.mark.parametrize(
    "function", [rm.mse, rm.evaluate, rm.fit_line, rm.drop_missing, partial(rm.per_column, rm.mse)]
)
@pytest.mark.parametrize("index", [[0, 1, 2], ["a", 1, None], [5, 5, 6]])
def test_a_shuffled_index_is_ambiguous(function, index):
    s = pd.Series([1.0, 2.0, 4.0], index)
    with pytest.raises(ValueError, match=r"different order.*by label.*\.to_numpy\(\)"):
        function(s, s.iloc[::-1])


@pytest.mark.parametrize("hold", [pd.Series, xr.DataArray])
@pytest.mark.parametrize("n", [2, 1000])
def test_the_advice_for_a_shuffled_index_works_as_typed(hold, n):
    s = pd.Series([1.0, 3.0] * (n // 2))
    y_true, y_pred = hold(s), hold(s[::-1])
    text = checks.message(rm.mse, y_true, y_pred)
    by_label, by_position = checks.both_pairings(text, y_true=y_true, y_pred=y_pred)
    assert (rm.mse(y_true, by_label), rm.mse(y_true, by_position)) == (0, 4)
    assert checks.message(rm.mean, y_true, weights=y_pred).startswith("values")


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
        (pd.MultiIndex.from_product([["a"], [*"xyz"]]), pd.date_range("2020", periods=3, tz="UTC")),
    ],
)
def test_other_labels_pair_by_position(one, other):
    a, b = pd.Series([1, 2, 4], one), pd.Series([2, 4, 6], other)
    assert rm.mse(a, b) == rm.mse(b, a) == 3  # (1 + 4 + 4) / 3


@pytest.mark.parametrize("dtype", ["float64", "float32"])
@pytest.mark.parametrize("n", [6, 5000])
@pytest.mark.parametrize("weighted", [False, True])
def test_celsius_beside_fahrenheit(dtype, n, weighted):
    celsius, wind, y, w = np.random.default_rng(n).uniform(-20, 40, (4, n)).astype(dtype)
    named = {"celsius": celsius, "wind": wind, "fahrenheit": celsius * 9 / 5 + 32}
    frame = pd.DataFrame(named)
    tables = [named, frame, pl.DataFrame(named), frame.astype(f"{dtype}[pyarrow]")]
    tables += [rm.drop_missing(frame)[0], frame.values, list(frame.values), frame.values.tolist()]
    for x in tables:
        with pytest.raises(rm.UndefinedError, match=r"column 2 .* up to rounding"):
            rm.fit_multiple(x, y, weights=abs(w) if weighted else None)


def test_whole_numbers_in_a_narrow_dtype():
    assert rm.fit_multiple(np.arange(1990, 2025, dtype="f2"), range(35)).coefficients == (1,)
