# SPDX-License-Identifier: MIT
"""Scores for forecasts. They use the notation and the weights of regmetrics.core."""

from __future__ import annotations

from fractions import Fraction
from math import log, log1p
from typing import Any

from ._base import UndefinedError
from ._inputs import Data, Series, paired, paired_series, past_values
from ._reading.values import option, whole_number
from ._sums.rounding import ratio, root, rounded
from .metrics import absolute_error


def wape(y_true: Data, y_pred: Data, *, weights: Series | None = None) -> float:
    """Return the weighted absolute percentage error as a fraction. Unlike mape, it allows zeros.

        WAPE = Σ|y - ŷ| / Σ|y|

    >>> wape([0, 2, -4], [0, 3, -2])  # (0 + 1 + 2) / (0 + 2 + 4)
    0.5
    """
    data = paired(y_true, y_pred, weights)
    error, size = data.sum(absolute_error), data.sum_against(0, absolute_error)
    if size == 0:
        raise UndefinedError("wape is undefined because y_true is all zero; use mae instead")
    return rounded(ratio(error, size))


def mase(
    y_true: Data, y_pred: Data, *, history: Data, season: int = 1, weights: Series | None = None
) -> float:
    """Return the mean absolute scaled error. Below 1, it beats a naive forecast's error on history.

        MASE = MAE of the forecast / MAE of repeating the value one season back in history

    history is the one series before the forecast, in time order. So its index, if it has one, must
    have one level and no repeats, and ascend or descend. With a season above 1, no date or period
    may be missing: no step may be over 1.5 times the shortest, unless the dates carry a freq, as
    business days do. The weights are the forecast's.

    >>> mase([10, 20], [7, 21], history=[1, 4, 9])  # ((3 + 1) / 2) / ((3 + 5) / 2)
    0.5

    Filling a gap in history would change the score, and dropping it would shift the seasons. Skip
    only the incomplete pairs instead:

    >>> from regmetrics import drop_missing, mae
    >>> history, season = [1, 4, None, 9, 14], 1
    >>> past = list(history)  # without any index, since the two parts are shifted on purpose
    >>> naive_mae = mae(*drop_missing(past[season:], past[:-season]))  # (3 + 5) / 2
    >>> mae([10, 20], [7, 21]) / naive_mae
    0.5
    """
    way_out = "call mase for each column, with its own history"
    data = paired_series(y_true, y_pred, weights, way_out=way_out)
    mae = Fraction(data.sum(absolute_error)) / Fraction(data.total_weight)
    season = whole_number(season, "season", least=1)
    past = past_values(history, season)
    if len(past) <= season:
        raise UndefinedError(
            f"mase is undefined because history has length {len(past)}; "
            f"season={season} needs at least {season + 1}"
        )
    naive = paired(past[season:], past[:-season])
    naive_mae = Fraction(naive.sum(absolute_error)) / naive.n
    if naive_mae == 0:
        raise UndefinedError(
            "mase is undefined because history is constant from season to season; use mae instead"
        )
    return rounded(mae / naive_mae)


def pinball_loss(
    y_true: Data, y_pred: Data, *, quantile: float, weights: Series | None = None
) -> float:
    """Return the loss of a forecast of the quantile q, from 0 to 1. At 0.5, it is half the MAE.

        the mean of max(q·e, (q - 1)·e), for e = y - ŷ

    >>> pinball_loss([10, 20], [7, 21], quantile=0.75)  # (0.75·3 + 0.25·1) / 2
    1.25
    """
    # With q as top / bottom, the loss is exact for exact data, and the division can wait.
    q = option(quantile, "quantile", "from 0 to 1", lambda q: 0 <= q <= 1)
    top, bottom = q.as_integer_ratio()

    def loss(y: Any, y_hat: Any) -> Any:
        e = y - y_hat
        too_low, too_high = (e > 0) * e, (e < 0) * -e  # unlike max(e, 0), these work on arrays
        return top * too_low + (bottom - top) * too_high

    data = paired(y_true, y_pred, weights)
    return rounded(ratio(data.sum(loss), bottom * Fraction(data.total_weight)))


def rmsle(y_true: Data, y_pred: Data, *, weights: Series | None = None) -> float:
    """Return the root mean squared logarithmic error, which scores ratios. Values must exceed -1.

        RMSLE = √(Σ(ln(1 + y) - ln(1 + ŷ))² / n)

    It is right to 2e-15, relatively, for any input.

    >>> round(rmsle([1, 3], [3, 1]), 6)  # ln(4 / 2)
    0.693147
    """
    data = paired(y_true, y_pred, weights)
    columns = data.columns()
    for column in (columns.y, columns.y_hat):
        if (least := min(column)) <= -1:
            place = columns.place(column, column.index(least))
            raise UndefinedError(f"rmsle is undefined because {place} is -1 or less; use rmse")
    return root(data.sum(_squared_log_error), data.total_weight)


def _squared_log_error(y: Any, y_hat: Any) -> Any:
    # Two close logarithms would cancel, so take one: of the larger 1 + value over the smaller.
    excess = abs(y - y_hat) / (1 + (y if y < y_hat else y_hat))
    if excess < 1e-20:  # then it is its own logarithm, and as a Fraction it cannot underflow
        return excess**2
    return (log1p(excess) if excess < 1e20 else log(int(excess))) ** 2  # an int has no upper limit
