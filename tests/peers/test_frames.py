"""The names of columns, and columns that depend on each other in any container."""

import json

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
        with pytest.raises(ValueError, match=r"\['a', 'b'\] and \['b', 'c'\]; .* both the same"):
            fit.predict(table({"b": [1], "c": [5]}))


@labelled
def test_too_many_columns(table):
    x = table({"c": [9], "a": [5], "b": [1]})
    assert "just the fitted columns" in checks.message(rm.fit_multiple(X, Y).predict, x)
    with pytest.raises(ValueError, match="rows of 2 values; pass just the fitted columns"):
        rm.fit_multiple(list(zip(*X.values())), Y).predict(x)


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_the_advice_for_extra_columns_works_as_typed(frame):
    x = frame({"c": [9], "b": [1], "a": [5]})
    for fit, y_hat in (
        (rm.fit_multiple(X, Y), 21),
        (rm.fit_line([{"a": 0}, {"a": 1}], [1, 3]), 11),
    ):
        code = checks.message(fit.predict, x).split()[-1]
        assert code == "x[list(fit.names)]"
        assert fit.predict(eval(code, {"x": x, "fit": fit})) == [y_hat]


@labelled
def test_an_id_is_not_scored(table):
    y_true, y_pred = table({"id": [1, 2], "y": [3, 5]}), table({"id": [1, 2], "pred": [4, 7]})
    assert "leave out any that do not belong, such as an id" in checks.message(
        rm.mse, y_true, y_pred
    )


def test_the_advice_for_one_row_works_as_typed():
    y_true, y_pred = pd.DataFrame([[2, 4, 6]]), pd.DataFrame([[3, 4, 5]])
    assert checks.message(rm.r_squared, y_true, y_pred).endswith("of a frame, take iloc[0]")
    assert rm.r_squared(y_true.iloc[0], y_pred.iloc[0]) == 1 - 2 / 8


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


def test_a_year_is_one_name_as_an_int_and_as_a_float():
    ints, floats = (
        pd.DataFrame(X).set_axis([cls(2020), cls(2021)], axis=1) for cls in (int, float)
    )
    assert rm.fit_multiple(floats, Y) == rm.fit_multiple(ints, Y)
    assert rm.fit_multiple(floats, Y).names == ("2020", "2021")
    assert rm.fit_multiple(ints, Y).predict(floats.iloc[:, ::-1]) == Y
    assert rm.mse(ints, floats.iloc[:, ::-1]) == 0


@pytest.mark.parametrize(
    ("labels", "same"),
    [
        (np.array([0.5, 179]), np.array([0.5, 179], "f4")),
        (pd.date_range("2020", periods=2), ["2020-01-01", "2020-01-02"]),
    ],
)
def test_the_same_columns_in_another_dtype(labels, same):
    one, other = (xr.DataArray([[1, 2]], {"lon": each}, ["lat", "lon"]) for each in (labels, same))
    assert rm.mse(one, other[:, ::-1]) == 0


def test_columns_that_differ_only_past_the_seventh_digit():
    one = pd.DataFrame([[1, 2]], columns=[2459000.123456789, 2459000.223456789])
    assert "do not match" in checks.message(rm.mse, one, one.set_axis(one.columns + 0.1, axis=1))


def test_xarray_columns_with_an_index_under_another_name():
    grid = xr.DataArray([[1, 2]], {"station": ("x", ["a", "b"])}, ["t", "x"]).set_xindex("station")
    assert rm.mse(grid, grid[:, ::-1]) == rm.mse(list(grid), list(grid[:, ::-1])) == 0


@pytest.mark.parametrize("dims", [[0, 1], [1, 0], ["row", 7]])
@pytest.mark.parametrize("hold", [lambda grid: grid, list])
def test_xarray_dimensions_that_are_named_by_ints(dims, hold):
    a, b = (xr.DataArray(rows, dims=dims) for rows in ([[1, 5], [2, 3]], [[1, 5], [3, 2]]))
    assert rm.mse(hold(a), hold(b)) == 0.5  # (1 + 1) / 4


def test_a_coordinate_that_is_no_index_names_no_columns():
    grid = xr.DataArray([[1, 3]], {"x": ["a", "b"]}, ["t", "x"]).drop_indexes("x")
    assert rm.mse(grid, grid[:, ::-1]) == 4  # (2² + 2²) / 2


def test_names_with_levels_must_match():
    obs = pd.DataFrame({"a": [1, 2], "b": [11, 12]})
    both = pd.concat({"obs": obs, "pred": obs[["b", "a"]]}, axis=1)
    assert "do not match" in checks.message(rm.mae, both[["obs"]], both[["pred"]])
    assert "do not match" in checks.message(rm.mae, obs, both[["pred"]])
    assert rm.mae(both["obs"], both["pred"]) == rm.mae(both, both.iloc[:, ::-1]) == 0
    assert rm.mae(both[[("obs", "a")]], both[[("pred", "a")]]) == 0  # one column each


def test_an_xarray_dataset_is_a_dict_of_columns():
    x = pd.DataFrame(X).to_xarray()
    rows = [x.isel(index=i) for i in range(5)]
    assert rm.fit_multiple(x, Y) == rm.fit_multiple(rows, Y) == rm.fit_multiple(X, Y)
    with pytest.raises(TypeError, match=r"^values is a Dataset"):
        rm.mean(x)


def test_one_labelled_row():
    x, fit = pd.Series({"b": 1, "a": 5}), rm.fit_multiple(X, Y)
    assert checks.message(fit.predict, x).endswith("pass one row as [x]")
    assert fit.predict([x]) == [21]


def test_a_fit_through_pandas_json():
    fit = rm.fit_line([1, 2, 3, 4], [1e-12, 3e-12, 2e-12, 5e-12])
    assert rm.load_fit(json.loads(pd.Series(fit.as_dict()).to_json())) == fit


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
