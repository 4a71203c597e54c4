# SPDX-License-Identifier: MIT
"""Predictions from the unrounded fit, each rounded once.

slope * x + intercept loses most of its digits when x is a timestamp, since both terms are huge and
their sum is not. In integers, nothing is lost when they cancel.
"""

from collections.abc import Iterable, Sequence
from itertools import repeat
from math import lcm
from operator import add, mul, truediv
from typing import Any

from ._columns import Column, aligned
from ._exact import TOO_LARGE, integers
from ._inputs import check_series, checked, read_together
from ._solve import Solution
from ._tables import are_shuffled, column_labels
from ._values import is_series


def predict_polynomial(solution: Solution, x: Any) -> list[float] | float:
    """Return a float for a number, and a list for a series."""
    if not is_series(x):
        return _polynomial(solution, Column([x], "x", "x"))[0]
    grids = read_together({"x": x})
    check_series(grids, "x", "pass one column at a time")
    return _polynomial(solution, *checked(grids, "x"))


def _polynomial(solution: Solution, x: Column) -> list[float]:
    predictions: list[float] = []
    for (block,), _ in aligned([x], None) if x.size else ():
        values, scale = integers(block)
        *lower, highest = solution.numerators
        tops: Iterable[int] = repeat(highest, len(values))
        for k, numerator in enumerate(reversed(lower), 1):  # Horner's rule
            tops = map(add, map(mul, tops, values), repeat(numerator * scale**k))
        _extend(predictions, tops, solution.denominator * scale ** len(lower))
    return predictions


def predict_multiple(solution: Solution, x: Any, labels: Sequence[Any]) -> list[float]:
    """Return one prediction for each row."""
    intercept, *numerators = solution.numerators
    if are_shuffled(column_labels(x), labels):
        raise ValueError(
            "x has the fitted columns in a different order; to match them by label, pass "
            f"x[{list(labels)!r}], or by position, pass x.to_numpy()"
        )
    grids = read_together({"x": x})
    if grids["x"].shape == (0,):
        return []
    if len(grids["x"].columns) != len(numerators):
        raise ValueError(
            f"x has shape {grids['x'].shape}, but the fit needs rows of {len(numerators)} values; "
            "pass a single row as [row]"
        )
    predictions: list[float] = []
    for blocks, _ in aligned(checked(grids, "x"), None) if grids["x"].shape[0] else ():
        columns, scales = zip(*map(integers, blocks))
        common = lcm(*scales)
        tops: Iterable[int] = repeat(intercept * common)
        for numerator, values, scale in zip(numerators, columns, scales):
            tops = map(add, tops, map(mul, values, repeat(numerator * (common // scale))))
        _extend(predictions, tops, solution.denominator * common)
    return predictions


def _extend(predictions: list[float], tops: Iterable[int], bottom: int) -> None:
    try:
        predictions.extend(map(truediv, tops, repeat(bottom)))
    except OverflowError:
        raise OverflowError(TOO_LARGE) from None
