# SPDX-License-Identifier: MIT
"""The error and the types that every folder uses."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

# A formula reads the same for all three. A sum is a float where that is accurate enough.
Number: TypeAlias = float | int | Fraction
Column: TypeAlias = list[Any]  # once checked: all finite floats, all ints, or all Fractions
Labels: TypeAlias = tuple[Any, ...]  # of the columns: names, as text; or 0, 1, 2, …; or none
Sources: TypeAlias = Sequence[tuple[str, Any]]  # what may have an index, each with its name
Interval: TypeAlias = tuple[float, float]


class UndefinedError(ValueError):
    """The question has no answer: the mean of no data, say, or the slope over a constant x."""


class Columns:
    """Checked columns of equal length: y, a metric's ŷ or a fit's x, and any weights.

    A table is pooled: `width` of its columns, one after another, make one column here.
    `place(column, i)` is how the user would write a column's value i, such as "y_true[3]".
    """

    def __init__(
        self,
        y: Column,
        *,
        y_hat: Column | None = None,
        x: Sequence[Column] = (),
        weights: Column | None = None,
        width: int = 1,
        place: Callable[[Column, int], str] = lambda _, i: f"[{i}]",
    ) -> None:
        self.y, self.y_hat, self.x, self.weights = y, y_hat or [], x, weights
        self.width, self.place = width, place
        self.values = [*x, y] if y_hat is None else [y_hat, y]  # in the order of the moments
