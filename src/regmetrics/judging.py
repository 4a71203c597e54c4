# SPDX-License-Identifier: MIT
"""Judging a fit: which points are odd, and which terms are worth having.

Fit.influence and Fit.f_test come here for their formulas. Neither needs to fit anything again.
"""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from ._fitting.distributions import p_value
from ._fitting.points import Point
from ._reading.values import UndefinedError
from ._sums.rounding import quotient, root, rounded

Entry: TypeAlias = float | Any  # or None; typed loosely, so that the lists can go into any metric


class Influence(NamedTuple):
    """One entry for each row, or None where there is no answer.

    At a leverage of 1, the fit needs the point, so the last three are None. So is the studentized
    residual if the other points fit perfectly, and the distance if all of them do. A point of
    weight 0 has leverage 0, distance 0, no studentized residual, and the fit's own prediction.

    >>> from regmetrics import fit_line
    >>> x, y = [0, 0, 0, 1], [1, 2, 3, 9]
    >>> fit_line(x, y).influence(x, y).held_out_prediction
    [2.5, 2.0, 1.5, None]
    """

    leverage: list[float]
    """How far the point's own y pulls its prediction, from 0 to 1."""
    studentized_residual: list[Entry]
    """Its error, in standard errors of the fit made without it. Beyond ±3 or so, it is odd."""
    cooks_distance: list[Entry]
    """How much the fit moves without it. Near 1 or above, the point sways the fit."""
    held_out_prediction: list[Entry]
    """What the fit made without it predicts for it."""


def influence_of(points: Iterable[Point], parameters: int, df: int) -> Influence:
    """Return what leaving out each point would do, for a fit with df degrees of freedom.

    With h for a point's leverage, and d for its share of the squared error:

        held-out prediction   = (ŷ - h·y) / (1 - h)
        studentized residual² = (df - 1) · d / (1 - h - d)
        Cook's distance       = df / parameters · d·h / (1 - h)²
    """
    result = Influence([], [], [], [])
    for one, y, y_hat, h, d, weight in points:  # integers, among which `one` stands for 1
        studentized = distance = held_out = None
        if h < one:
            held_out = quotient(y_hat * one - h * y, one * (one - h))
            if weight == 0:
                distance = 0.0
            elif d is not None:
                distance = quotient(df * d * h, parameters * (one - h) ** 2)
                if h + d < one:
                    size = root((df - 1) * d, one - h - d)
                    studentized = -size if y < y_hat else size
        result.leverage.append(h / one)
        result.studentized_residual.append(studentized)
        result.cooks_distance.append(distance)
        result.held_out_prediction.append(held_out)
    return result


class FTest(NamedTuple):
    """The result of Fit.f_test."""

    statistic: float
    """What each extra term takes off the squared error, over what chance alone would: about 1."""
    pvalue: float
    """The chance of a statistic this large if the extra terms were of no use."""


def f_test_of(error_without: Fraction, error_with: Fraction, terms: int, df: int) -> FTest:
    """Return the F test of some terms, from the squared errors without them and with them."""
    if terms == 0:
        raise UndefinedError("F is undefined because the fit has no extra term to test; add one")
    if error_with == 0:
        raise UndefinedError("F is undefined because a perfect fit leaves no noise to compare with")
    gain_per_term = (error_without - error_with) / terms
    noise = error_with / df
    f = gain_per_term / noise
    return FTest(rounded(f), p_value(f, df, terms))
