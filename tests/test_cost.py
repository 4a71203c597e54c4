"""What makes the library quick and small, checked without a clock."""

import random
import sys
import tracemalloc
from decimal import Decimal
from functools import partial

import numpy as np
import pytest

import regmetrics as rm
from regmetrics import _exact
from regmetrics._columns import BLOCK

N = 5 * BLOCK
WEIGHTED = [rm.mse, rm.coefficient_of_determination, rm.mae, rm.mape, rm.explained_variance]
WEIGHTED.append(partial(rm.adjusted_r_squared, predictors=1))
CANCELLING = [rm.mean_error, rm.explained_sum_of_squares]
METRICS = [*WEIGHTED, *CANCELLING, rm.evaluate, rm.max_error, rm.median_absolute_error]


def ordinary(n=N, offset=50):
    rng = random.Random(0)
    y = [rng.gauss(offset, 1000) for _ in range(n)]
    return y, [value + rng.gauss(0, 300) for value in y], [rng.random() for _ in y]


def exact_blocks(function, *arguments, **options):
    """Count the blocks that a call turns into integers."""
    calls = []
    before = sys.getprofile()
    sys.setprofile(lambda frame, event, _: event == "call" and calls.append(frame.f_code))
    try:
        function(*arguments, **options)
    finally:
        sys.setprofile(before)
    return calls.count(_exact.integers.__code__)


@pytest.mark.parametrize("metric", [*METRICS, rm.residuals])
@pytest.mark.parametrize("offset", [0, 50, 1.7e9])
def test_ordinary_floats_stay_floats(metric, offset):
    y, y_pred, _ = ordinary(offset=offset)
    assert exact_blocks(metric, y, y_pred) == 0
    assert exact_blocks(metric, y, y) == 0


@pytest.mark.parametrize("metric", WEIGHTED + CANCELLING * (sys.version_info >= (3, 12)))
def test_ordinary_weighted_floats_stay_floats(metric):
    y, y_pred, weights = ordinary()
    assert exact_blocks(metric, y, y_pred, weights=weights) == 0


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("odd", [1e150, 1e-300, 2**70, Decimal("1.5"), np.float32(2)])
def test_an_odd_value_costs_at_most_its_own_block(metric, odd):
    y, y_pred, _ = ordinary()
    y[N // 2] = odd
    assert exact_blocks(metric, y, y_pred) <= 4


def test_one_large_int_costs_its_own_block():
    y = [i % 100 for i in range(N)]
    y[N // 2] = 2**70
    assert exact_blocks(rm.mse, y, [0.5] * N) == 2  # one of each series


@pytest.mark.parametrize("function", [rm.coefficient_of_determination, rm.evaluate, rm.fit_line])
@pytest.mark.parametrize("cls", [float, np.float64, lambda value: int(value * 1e18)])
def test_memory_does_not_grow_with_the_data(function, cls):
    def peak(n):
        y, y_pred, _ = (list(map(cls, series)) for series in ordinary(n))
        tracemalloc.start()
        function(y, y_pred)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    # Even one more list of references would add 8 bytes a point.
    assert peak(12 * BLOCK) < peak(4 * BLOCK) + 2 * 8 * BLOCK < 3e6
