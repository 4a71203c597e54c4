# SPDX-License-Identifier: MIT
"""Is one model better than another, or only luckier on these rows?

Two models that are scored on the same rows tend to miss on the same hard ones. So their scores
are not independent, and the test must look at the difference between them, row by row.
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from ._base import Interval, UndefinedError
from ._distributions import critical_value, p_value
from ._inputs import Data, three_series
from ._reading.values import confidence_level, whole_number
from ._sums.integers import on_one_scale
from ._sums.rounding import plus_root, rounded
from .core import mse
from .metrics import mae


class Comparison(NamedTuple):
    """The result of compare."""

    difference: float
    """The metric of y_pred less that of baseline: negative when y_pred is better."""
    interval: Interval
    """(low, high) for the true difference."""
    pvalue: float
    """The chance of a difference this far from 0, either way, if the true one were 0."""


def compare(
    y_true: Data,
    y_pred: Data,
    baseline: Data,
    *,
    metric: Callable[..., float] = mse,
    horizon: int = 1,
    level: float = 0.95,
) -> Comparison:
    """Return how much y_pred's mse or mae differs from baseline's, and whether chance explains it.

    With d for y_pred's squared or absolute error in a row, less baseline's, and h for the horizon:

        Sₖ     = Σ(dᵢ - d̄)(dᵢ₊ₖ - d̄)
        C      = the larger of ΣSₖ and Σ(1 - k/h)·Sₖ, for k from 1 to h - 1
        Var(d̄) = (S₀ + 2·C) / ((n - h)(n - h + 1))
        t      = d̄ / √Var(d̄), which follows Student's t with n - 1 degrees of freedom

    At h = 1, C is 0, and this is the paired t test.

    >>> result = compare([0] * 6, [3, 1, 3, 1, 3, 2], baseline=[1] * 6)  # d is 8, 0, 8, 0, 8, 3
    >>> result.difference, round(result.pvalue, 2)
    (4.5, 0.04)

    For forecasts made h steps ahead from consecutive origins, keep the rows in time order and pass
    horizon=h. Such forecasts share their surprises, and this is then the Diebold-Mariano test,
    with its correction for small samples. R's dm.test takes one of the two sums in C, by default
    the first. If that gives a positive variance, this p-value is the larger of R's two; otherwise
    it is R's second. An index must be in time order, as for mase.

    It assumes rows that neither model was fitted to, independent apart from the horizon, and enough
    of them for d̄ to be about normal: a few dozen, or more with a long horizon or rare huge errors.
    It tests these two fitted models, not the methods that made them, which could rank otherwise on
    other training data. Models that score alike in every row raise UndefinedError.
    """
    if metric is not mse and metric is not mae:
        raise ValueError(
            "metric must be the function mse or mae; rmse and R^2 rank two models as mse does, "
            "and wape and mase as mae does"
        )
    power, h = 2 if metric is mse else 1, whole_number(horizon, "horizon", least=1)
    exact_level = confidence_level(level)
    # The d's cancel, so take them exactly: as whole numbers of a unit that is small enough.
    columns, scale = on_one_scale(three_series(y_true, y_pred, baseline, in_time_order=h > 1))
    d = [abs(y - y_hat) ** power - abs(y - other) ** power for y, y_hat, other in zip(*columns)]
    n, unit = len(d), Fraction(1, scale**power)
    if n <= h:
        raise UndefinedError(
            f"the comparison is undefined because n is {n}; horizon={h} needs at least {h + 1} rows"
        )
    if not any(d):
        raise UndefinedError(
            "the comparison is undefined because the two models score alike in every row"
        )

    d_mean = Fraction(sum(d), n) * unit
    variance = _variance_of_mean(d, h) * unit**2
    t = critical_value(exact_level, n - 1)
    interval = plus_root(d_mean, -t, variance), plus_root(d_mean, t, variance)  # d̄ ± t·√Var(d̄)
    pvalue = p_value(d_mean**2 / variance, n - 1) if variance else 0.0
    return Comparison(rounded(d_mean), interval, pvalue)


def _variance_of_mean(d: list[int], h: int) -> Fraction:
    """Return Var(d̄), where rows that are fewer than h apart may be correlated.

    Each Sₖ would take a pass over the rows. So add up the deviations in every window of h rows,
    with zeros beyond both ends, and let Wₕ be the sum of the squares of those totals. Two rows
    that are k apart share h - k windows, so Wₕ = h·S₀ + 2·Σ(h - k)·Sₖ.
    """
    n, total = len(d), sum(d)
    running = list(accumulate(n * value - total for value in d))  # of n·(d - d̄), which is whole

    def w(width: int) -> Fraction:
        zeros = [0] * width  # before the first row and, as deviations add up to 0, after the last
        totals = (end - start for start, end in zip(zeros + running, running + zeros))
        return Fraction(sum(value * value for value in totals), n**2)

    w_h = w(h)
    plain = w_h - w(h - 1) if h > 1 else w_h  # S₀ + 2·ΣSₖ
    tapered = w_h / h  # S₀ + 2·Σ(1 - k/h)·Sₖ
    # The plain sum can make the variance negative. The tapered one cannot, but is too small when
    # forecasts really overlap. Either alone raises too many false alarms.
    return max(plain, tapered) / ((n - h) * (n - h + 1))
