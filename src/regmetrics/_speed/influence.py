# SPDX-License-Identifier: MIT
"""Influence in floats, for the points at which nothing can cancel, overflow or underflow.

As floats, y, ŷ and w are off by 1u. A standard error is off by 4u, so h is off by 11u. The formulas
have four differences, and each is kept from cancelling:

    1 - h                    h < 1/2, so it is off by 12u
    e = y - ŷ                |e| > 1e-5·|ŷ|, so it is off by 2e5·u, and the saving by 4e5·u
    ŷ - h·y                  it is above 1e-5·|ŷ| too, so it is off by 14e5·u
    squared error - saving   w·e² is below a quarter, so the saving is below half: 4e5·u

No figure is then off by more than 2e-10, where 1e-9 is promised. With w, h, |ŷ| and w·e² above
1e-100, and the squared error below 1e100, every step stays among the floats that have 53 bits.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import TypeAlias

from .._base import Column, Columns

AtEachRow: TypeAlias = Callable[[list[Column]], list[float]]

FEW = 100  # up to this many rows, the shortcut declines


def points_in_floats(
    columns: Columns, squared_error: Fraction, predict: AtEachRow, standard_errors: AtEachRow
) -> dict[int, tuple[float, ...]]:
    """Return y, ŷ, h, w and the squared error for each safe row, by its number.

    The standard errors of ŷ are those at σ² = 1, whose squares are the leverages at weight 1.
    """
    if len(columns.y) <= FEW or not 1e-100 < squared_error < 1e100:
        return {}
    x, weights = list(columns.x), columns.weights or [1] * len(columns.y)
    total = float(squared_error)
    points: dict[int, tuple[float, ...]] = {}
    try:
        rows = zip(map(float, columns.y), predict(x), standard_errors(x), map(float, weights))
        for i, (y, y_hat, stderr, w) in enumerate(rows):
            h, e, size = w * stderr * stderr, y - y_hat, abs(y_hat)
            is_ordinary = min(w, h, size, w * e * e) > 1e-100
            is_small = h < 1 / 2 and w * e * e < total / 4
            is_apart = abs(e) > 1e-5 * size and abs(y_hat - h * y) > 1e-5 * size
            if (is_ordinary and is_small and is_apart) or weights[i] == 0:  # which needs only ŷ
                points[i] = y, y_hat, h, w, total
    except OverflowError:
        return {}
    return points
