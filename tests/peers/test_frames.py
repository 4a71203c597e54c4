"""The labels of frames and series, and columns that depend on each other in any container."""

import re
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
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
        with pytest.raises(ValueError, match=r"\['a', 'b'\] and \['b', 'c'\].* rename"):
            fit.predict(table({"b": [1], "c": [5]}))
        x = table({"b": [1], "a": [5]})
        by_label, by_position = checks.both_pairings(checks.message(fit.predict, x), x=x)
        assert (fit.predict(by_label), fit.predict(by_position)) == ([21], [53])


@labelled
def test_too_many_columns(table):
    x, fit = table({"c": [9], "a": [5], "b": [1]}), rm.fit_multiple(X, Y)
    advice = re.search("pass (.*), or .* 2 columns without names$", checks.message(fit.predict, x))
    assert fit.predict(eval(advice[1], {"x": x})) == [21]
    with pytest.raises(ValueError, match="rows of 2 values; pass just the fitted columns"):
        rm.fit_multiple(list(zip(*X.values())), Y).predict(x)


@labelled
def test_the_metrics_refuse_shuffled_columns(table):
    y_true, y_pred = pd.DataFrame({"a": [1, 2], "b": [3, 5]}), table({"b": [3, 5], "a": [1, 2]})
    text = checks.message(rm.mse, y_true, y_pred)
    by_label, by_position = checks.both_pairings(text, y_pred=y_pred)
    assert (rm.mse(y_true, by_label), rm.mse(y_true, by_position)) == (0, 6.5)  # (8 + 18) / 4
    assert rm.mse(y_true, table({"a_pred": [1, 2], "b_pred": [3, 5]})) == 0


def test_labels_that_are_not_names():
    x = pd.DataFrame(list(zip(*X.values())))
    fit = rm.load_fit(rm.fit_multiple(x, Y).as_dict())
    assert fit.names == ()
    assert fit.predict(pd.DataFrame(X)) == rm.fit_multiple(X, Y).predict(x) == Y
    x = x[[1, 0]]
    assert fit.predict(checks.both_pairings(checks.message(fit.predict, x), x=x)[0]) == Y


def test_one_labelled_row():
    x, fit = pd.Series({"b": 1, "a": 5}), rm.fit_multiple(X, Y)
    assert checks.message(fit.predict, x).endswith("pass one row as [x]")
    assert "different order" in checks.message(fit.predict, [x])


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


@pytest.mark.parametrize("index", [None, [0, 0, 1, 1]])
def test_other_labels_pair_by_position(index):
    s = pd.Series([1, 2, 4, 6], index)
    assert rm.mse(s[1:], s[:-1]) == 3  # (1 + 4 + 4) / 3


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
