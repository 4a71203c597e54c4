"""Tables, labels and gaps."""

from decimal import Decimal
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pytest

import regmetrics as rm

NAN, INF = float("nan"), float("inf")
tables = pytest.mark.parametrize(
    "table",
    [
        list,
        np.array,
        lambda rows: memoryview(np.array(rows, float)),
        pd.DataFrame,
        partial(pl.DataFrame, orient="row"),
        lambda rows: list(np.array(rows)),
        lambda rows: (iter(row) for row in rows),
    ],
)
ERRORS, ZEROS = [[1, 7], [1, 7]], [[0, 0], [0, 0]]


@tables
def test_error_metrics_pool_the_cells(table):
    def score(metric, **options):
        return metric(table(ERRORS), table(ZEROS), **options)

    assert score(rm.squared_error) == 100  # 2 · (1 + 49)
    assert score(rm.rmse) == 5  # √(100 / 4)
    assert score(rm.mse, ddof=1) == 50  # 100 / (2 columns · (2 - 1))
    assert score(rm.mae) == score(rm.mean_error) == score(rm.median_absolute_error) == 4
    assert score(rm.max_error) == 7
    assert score(rm.mape) == 1
    assert score(rm.residuals) == ERRORS
    with pytest.raises(rm.UndefinedError):
        score(rm.mse, ddof=2)


@tables
def test_weights_go_with_rows(table):
    y, zeros = [[1, 2], [3, 4], [9, 9]], [[0, 0]] * 3
    assert rm.mse(table(y), table(zeros), weights=[3, 1, 0]) == 5  # (3·5 + 25) / (4 · 2)
    assert rm.mse(table(y), table(zeros), weights=[3, 1, 0], ddof=1) == 10  # 5 · 2/1
    scores = rm.per_column(rm.mse, table(y), table(zeros), weights=iter([3, 1, 0]))
    assert scores == [3, 7]  # (3 + 9) / 4 and (12 + 16) / 4


def test_a_long_table():
    y = np.arange(15_000.0).reshape(-1, 3)
    assert rm.mse(y, y + np.array([1, 2, 2]), weights=np.arange(5000)) == 3  # (1 + 4 + 4) / 3
    assert rm.median_absolute_error(y, 0 * y) == 7499.5


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_an_int_column_stays_exact_beside_a_float_column(frame):
    y = frame({"time": [2**60 + 1], "size": [0.5]})
    assert rm.squared_error(y, frame({"time": [2**60], "size": [0.5]})) == 1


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
    with pytest.raises(rm.UndefinedError, match="in column 1: R²"):
        rm.per_column(rm.coefficient_of_determination, [[1, 5], [2, 5]], ZEROS)


@tables
def test_one_column_is_a_series(table):
    assert rm.mse(table([[1], [2], [3]]), [1, 2, 3]) == 0
    assert rm.coefficient_of_determination([1, 2, 3], table([[1], [2], [3]])) == 1
    assert rm.mean(table([[1], [2], [3]])) == 2


@pytest.mark.parametrize(
    ("y", "y_pred", "message"),
    [
        (ERRORS, [1, 2], r"\(2, 2\).*\(2,\)"),
        ([[1, 2, 3]], [1, 2, 3], r"\(1, 3\).*\(3,\)"),
        (np.ones((2, 3)), np.ones((3, 2)), r"\(2, 3\).*\(3, 2\)"),
        ([[1, 2], [3]], ZEROS, r"ragged.*\(2,\).*y_true\[1\].*\(1,\)"),
        ([[1, 2], 3], ZEROS, r"ragged.*y_true\[1\]"),
        ([1, [2, 3]], [1, 2], r"y_true\[1\].*ragged"),
        (np.ones((2, 2, 2)), ZEROS, r"\(2, 2, 2\)"),
        (ZEROS, [[1, 2], [NAN, 4]], r"y_pred\[1\]\[0\] is nan"),
    ],
)
def test_nothing_is_broadcast(y, y_pred, message):
    with pytest.raises(ValueError, match=message):
        rm.mse(y, y_pred)


@pytest.mark.parametrize(
    "function", [rm.mse, rm.evaluate, rm.fit_line, rm.drop_missing, partial(rm.per_column, rm.mse)]
)
@pytest.mark.parametrize("index", [[0, 1, 2], ["a", 1, None], [5, 5, 6]])
def test_shuffled_labels_are_ambiguous(function, index):
    s = pd.Series([1.0, 2.0, 4.0], index)
    with pytest.raises(ValueError, match=r"different order.*\.loc\[.*\.to_numpy\(\)"):
        function(s, s.iloc[::-1])


def test_shuffled_weights_and_columns_are_ambiguous():
    s = pd.Series([1.0, 2.0])
    with pytest.raises(ValueError, match="y_pred and weights"):
        rm.mse([1, 2], s, weights=s[::-1])
    for frame in (pd.DataFrame, pl.DataFrame):
        y = frame({"a": [1, 2], "b": [3, 5]})
        shuffled = y[["b", "a"]]
        with pytest.raises(ValueError, match="same columns in a different order"):
            rm.mse(y, shuffled)
        assert rm.mse(y, shuffled[list(y.columns)]) == 0
        assert rm.mse(y, shuffled.to_numpy()) == 6.5  # (2·2² + 2·3²) / 4


@pytest.mark.parametrize("index", [None, [0, 0, 1, 1]])
def test_other_labels_pair_by_position(index):
    s = pd.Series([1, 2, 4, 6], index)
    assert rm.mse(s[1:], s[:-1]) == 3  # (1 + 4 + 4) / 3


@pytest.mark.parametrize(
    "gappy",
    [
        *(
            [1, gap, 3]
            for gap in (NAN, None, pd.NA, np.ma.masked, Decimal("sNaN"), np.float32(NAN))
        ),
        np.ma.array([1, 2, 3], mask=[0, 1, 0]),
        pd.Series([1, None, 3], dtype="Int64"),
        pl.Series([1, None, 3]),
    ],
)
def test_drop_missing(gappy):
    assert rm.drop_missing(gappy, (2, 2, 5)) == ([1, 3], [2, 5])
    assert rm.mse(*rm.drop_missing([2, 2, 5], gappy)) == 2.5  # (1 + 4) / 2


@tables
def test_drop_missing_drops_whole_rows_and_keeps_infinity(table):
    rows = table([[1.0, NAN], [2.0, INF], [3.0, 4.0]])
    assert rm.drop_missing(rows, [7, 8, None]) == ([[2, INF]], [8])


def test_drop_missing_does_not_cut_short():
    with pytest.raises(ValueError, match="same length"):
        rm.drop_missing([1, 2], [1])
