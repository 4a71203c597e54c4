"""The other metrics, against values worked out by hand."""

import pytest

import regmetrics as rm

# The errors are 1, -2, 0, 5. The mean of y is 5, and its deviations are -3, -1, -1, 5.
Y, Y_PRED = [2, 4, 4, 10], [1, 6, 4, 5]
# With these, Σw = 8, ȳ = (8 + 8 + 4 + 10) / 8 = 15/4, and the mean error is (4 - 4 + 5) / 8.
W = [4, 2, 1, 1]


@pytest.mark.parametrize(
    ("metric", "plain", "weighted"),
    [
        (rm.mean_error, 4 / 4, 5 / 8),
        (rm.mae, 8 / 4, 13 / 8),  # 4 + 4 + 0 + 5
        (rm.mape, 1.5 / 4, 3.5 / 8),  # the shares are 1/2, 1/2, 0, 1/2
        # Plain: 1 - (30 - 4²/4) / 36. Weighted: 1 - (37 - 5²/8) / (164 - 30²/8).
        (rm.explained_variance, 10 / 36, 141 / 412),
        # Plain: 4² + 1² + 1² + 0². Weighted: (4·11² + 2·9² + 1² + 5²) / 16.
        (rm.explained_sum_of_squares, 18, 42),
    ],
)
def test_by_hand(metric, plain, weighted):
    assert metric(Y, Y_PRED) == plain
    assert metric(Y, Y_PRED, weights=W) == weighted


def test_residuals_and_their_order_statistics():
    assert rm.residuals(Y, Y_PRED) == [1, -2, 0, 5]
    assert {type(e) for e in rm.residuals([0.5, 2], [0.5, 1])} == {float}
    assert rm.median_absolute_error(Y, Y_PRED) == 1.5  # of 0, 1, 2, 5
    assert rm.max_error(Y, Y_PRED) == 5


def test_total_sum_of_squares():
    assert rm.total_sum_of_squares(Y) == 36  # 9 + 1 + 1 + 25
    assert rm.total_sum_of_squares(Y, weights=W) == 51.5  # 164 - 30²/8
    assert rm.total_sum_of_squares([0.1] * 3) == 0


def test_adjusted_r_squared():
    assert rm.adjusted_r_squared(Y, Y_PRED, predictors=0) == 1 / 6  # 1 - 30/36
    assert rm.adjusted_r_squared(Y, Y_PRED, predictors=1) == -1 / 4  # 1 - (30/2) / (36/3)
    assert rm.adjusted_r_squared(Y, Y_PRED, predictors=1, weights=W) == -8 / 103  # 1 - 55.5/51.5
    with pytest.raises(rm.UndefinedError, match="n is 4; predictors=3 needs at least 5"):
        rm.adjusted_r_squared(Y, Y_PRED, predictors=3)


@pytest.mark.parametrize("zero", [0, 0.0])
def test_mape_names_the_zero_that_counts(zero):
    y = [1] * 9000
    y[3] = y[8000] = zero
    with pytest.raises(rm.UndefinedError, match=r"y_true\[3\] is 0"):
        rm.mape(y, y)
    with pytest.raises(rm.UndefinedError, match=r"y_true\[8000\] is 0"):
        rm.mape(y, y, weights=[i != 3 for i in range(9000)])
    with pytest.raises(rm.UndefinedError, match=r"y_true\[1\]\[0\] is 0"):
        rm.mape([[1, 2], [zero, 2]], [[1, 1], [1, 1]])
    assert rm.mape([zero, 4], [1, 5], weights=[0, 1]) == 0.25


def test_errors_near_the_largest_float():
    assert rm.median_absolute_error([1.5e308], [0.0]) == 1.5e308
    assert rm.median_absolute_error([1e308, 0.0], [-1e308, 0.0]) == 1e308  # (2e308 + 0) / 2
    for metric in (rm.residuals, rm.max_error):
        with pytest.raises(OverflowError, match="too large for a float"):
            metric([1.5e308], [-1.5e308])


def test_r_squared_is_a_second_name():
    assert rm.r_squared(Y, Y_PRED) == 1 / 6  # 1 - 30/36
