# SPDX-License-Identifier: MIT
"""Influence in floats, for the points at which nothing can cancel, overflow or underflow.

As floats, e, ŷ and w are off by 1u. A standard error is off by 4u, so h is off by 11u. The formulas
have three differences, and each is kept from cancelling:

    1 - h                    h < 1/2, so it is off by 12u, the saving by 18u, h·e / (1 - h) by 26u
    ŷ - h·e / (1 - h)        it is above 1e-5·|ŷ|, so it is off by 1e5·(1u + 26u)
    squared error - saving   w·e² is below a quarter, so the saving is below half: 21u

So a held-out prediction is off by about 3e-10 at most, where 1e-9 is promised, and the others by
1e-14. With w, h, |e| and w·e² above 1e-100, and the squared error below 1e100, every step stays
among the floats that have 53 bits. A ŷ with fewer is nothing beside h·e.
"""

from collections.abc import Callable
from fractions import Fraction

from .._base import Columns

FEW = 100  # up to this many rows, the shortcut declines


def points_in_floats(
    columns: Columns, squared_error: Fraction, rounded_points: Callable[[], list[list[float]]]
) -> dict[int, tuple[float, ...]]:
    """Return e, ŷ, h, w and the squared error for each safe row, by its number.

    rounded_points gives e, ŷ, and the standard errors whose squares are the leverages at weight 1.
    """
    if len(columns.y) <= FEW or not 1e-100 < squared_error < 1e100:
        return {}
    weights, total = columns.weights or [1] * len(columns.y), float(squared_error)
    points: dict[int, tuple[float, ...]] = {}
    try:
        for i, (e, y_hat, stderr, w) in enumerate(zip(*rounded_points(), map(float, weights))):
            h = w * stderr * stderr
            is_ordinary = min(w, h, abs(e), w * e * e) > 1e-100
            is_small = h < 1 / 2 and w * e * e < total / 4
            is_safe = is_ordinary and is_small and abs(y_hat - h * e / (1 - h)) > 1e-5 * abs(y_hat)
            if is_safe or weights[i] == 0:  # which needs only ŷ
                points[i] = e, y_hat, h, w, total
    except OverflowError:
        return {}
    return points
