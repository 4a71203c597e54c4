# SPDX-License-Identifier: MIT
"""Sums of squares around a mean.

Around any centre c, Σ(y - c)² = Σ(y - ȳ)² + n·(c - ȳ)². The excess is the square of the miss, so
a rough mean is nearly always centre enough. When the spread is tiny beside the mean, as for a
constant series, the excess is worked out exactly and taken off.
"""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from math import isfinite, nan

from ._columns import BLOCK, Block, Column, Weights, aligned
from ._dot import dot
from ._exact import TINY, Number, divide, root_of_ratio
from ._residuals import add_up, errors
from ._squares import block_squares, exact_squares, sum_of_squared_errors
from ._totals import (
    constant_value,
    exact_total,
    exact_total_error,
    exact_weight,
    sum_of_errors,
    sum_of_values,
    total_weight,
)

# A centre that misses the mean by this many standard deviations adds 0.2u to the squares.
_NEAR = 4.7e-9


def sum_of_squared_deviations(y: Column, weights: Weights | None) -> Number:
    """Return Σ w·(y - ȳ)², which is zero only if y is constant."""
    if y.kind is int and weights is None and not y.odd:
        return Fraction(y.size * dot(y.values, y.values) - sum(y.values) ** 2, y.size)
    if y.kind is float and isfinite(centre := _rough_mean(y, weights)):
        total = _squares_around(y, centre, weights)
        if _is_near_mean(centre, total, y, weights):
            return total
    total, weight = exact_total(y, weights), exact_weight(y, weights)
    return sum_of_squares(y, weights, total, weight) - total * total / weight


def squared_errors_of_model_and_mean(
    y: Column, y_hat: Column, weights: Weights | None
) -> tuple[Number, Number]:
    """Return Σ w·(y - ŷ)² and Σ w·(y - ȳ)², fetching a long series from memory only once."""
    of_model, of_mean = _both_sums(y, y_hat, weights)
    if y_hat.values[0] == y_hat.values[-1] and _is_mean_line(y, y_hat, weights, of_model):
        return of_model, of_model  # one rounding for both, so that R² is 0 and not 2e-16
    return of_model, of_mean


def _both_sums(y: Column, y_hat: Column, weights: Weights | None) -> tuple[Number, Number]:
    if weights or y.is_one_block or y.rough_sum is None or not isfinite(y.rough_sum):
        return sum_of_squared_errors(y, y_hat, weights), sum_of_squared_deviations(y, weights)
    centres = (_rough_mean(y, None),) * BLOCK
    parts = [
        (block_squares(p, q, None), block_squares(p, Block(centres[: len(p.values)], float), None))
        for (p, q), _ in aligned([y, y_hat], None)
    ]
    of_model, of_mean = map(add_up, zip(*parts))
    if _is_near_mean(centres[0], of_mean, y, None):
        return of_model, of_mean
    return of_model, sum_of_squared_deviations(y, None)


def sum_of_squares(
    y: Column, weights: Weights | None, total: Fraction, weight: Fraction
) -> Fraction:
    """Return Σ w·y², given Σ w·y and Σw, with an error that is small even beside Σ w·(y - ȳ)²."""
    centre = float(total / weight) if y.kind is float else round(total / weight)
    around = Fraction(_squares_around(y, centre, weights))
    return around + Fraction(centre) * (2 * total - Fraction(centre) * weight)


def sum_of_squared_error_deviations(
    y: Column, y_hat: Column, weights: Weights | None, beside: Number
) -> Number:
    """Return Σ w·(e - ē)² for e = y - ŷ, accurate beside the larger of itself and `beside`."""
    if float in (y.kind, y_hat.kind) and Fraction not in (y.kind, y_hat.kind):
        with suppress(OverflowError):
            total = _rounded_error_deviations(y, y_hat, weights, Fraction(beside))
            if total is not None:
                return total
    parts = (exact_squares(p, q, w) for (p, q), w in aligned([y, y_hat], weights))
    bias = exact_total_error(y, y_hat, weights) ** 2 / exact_weight(y, weights)
    return sum(parts, -bias)


def _is_mean_line(y: Column, y_hat: Column, weights: Weights | None, squares: Number) -> bool:
    """Tell whether every prediction is one float, so near ȳ that its squares are those around ȳ."""
    guess = constant_value(y_hat, weights) if y_hat.kind is float else None
    if guess is None:
        return False
    weight = total_weight(y, weights)
    miss = abs(guess - Fraction(sum_of_values(y, weights)) / weight) + abs(guess) / 10**15
    return weight * (miss / Fraction(_NEAR)) ** 2 <= squares


def _rounded_error_deviations(
    y: Column, y_hat: Column, weights: Weights | None, beside: Fraction
) -> Fraction | None:
    weight = total_weight(y, weights)
    allowed = _NEAR * root_of_ratio(beside, weight)
    true, predicted = _rough_mean(y, weights), _rough_mean(y_hat, weights)
    if TINY + _rough_mean_error(abs(true) + abs(predicted), y.size) <= allowed:
        centre = true - predicted
    else:
        centre = divide(sum_of_errors(y, y_hat, weights), weight)
    blocks = ((errors(p, q), w) for (p, q), w in aligned([y, y_hat], weights))
    total = Fraction(_around(blocks, centre))
    # Each error was rounded, which moves the total by up to 2u·√(total · Σ w·e²).
    squares = total + weight * Fraction(centre) ** 2
    room = max(total * Fraction(5, 4), 8 * beside - 7 * total)
    safe = allowed > TINY and total * squares <= room * room and squares <= beside * 10**12
    return total if safe else None


def _rough_mean(y: Column, weights: Weights | None) -> float:
    """Return the mean from plain float sums, or nan if they cannot give one."""
    if weights is None and y.rough_sum is not None:
        return y.rough_sum / y.size
    if weights and weights.kind is Fraction:
        return nan
    try:
        total = add_up(
            sum(p.operands()) if w is None else dot(w.values, p.operands())
            for (p,), w in aligned([y], weights)
        )
        return nan if weights and -TINY < total < TINY else divide(total, total_weight(y, weights))
    except (OverflowError, ValueError):  # a sum reached inf or nan
        return nan


def _is_near_mean(centre: float, squares: Number, y: Column, weights: Weights | None) -> bool:
    """Tell whether the squares around a rough mean will do for those around the true one."""
    weight = total_weight(y, weights)
    allowed = _NEAR * root_of_ratio(squares, weight)
    if allowed < TINY:
        return False
    if _rough_mean_error(centre, y.size) <= allowed:
        return True
    mean = divide(sum_of_values(y, weights), weight)  # the bound is pessimistic, so measure
    return abs(centre - mean) + 1e-15 * abs(mean) <= allowed


def _rough_mean_error(mean: float, size: int) -> float:
    """Bound the error of _rough_mean: one rounding for each addition that a value goes through."""
    return abs(mean) * 2**-53 * (min(size, BLOCK) + size // BLOCK + 2)


def _squares_around(y: Column, centre: float, weights: Weights | None) -> Number:
    if weights is None and y.is_one_block:
        return block_squares(y, Block((centre,) * y.size, type(centre)), None)
    return _around(((p, w) for (p,), w in aligned([y], weights)), centre)


def _around(blocks: Iterable[tuple[Block, Block | None]], centre: float) -> Number:
    return add_up(
        block_squares(p, Block((centre,) * len(p.values), type(centre)), w) for p, w in blocks
    )
