# SPDX-License-Identifier: MIT
"""Sums and order statistics of the errors, taken one by one.

Subtracting two floats rounds once, which never changes the order of the errors, and a sum of
their sizes cannot cancel. So floats will do, except in a block where they overflow.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain
from math import fsum, inf, isfinite, isqrt
from operator import sub, truediv
from typing import Any

from ._columns import BLOCK, Block, Cells, Column, Weights, aligned, suit_floats
from ._dot import dot_operands, float_dot
from ._exact import HUGE, TINY, Number, divide, integer_errors, on_one_scale, rounded, weighted_sum
from ._exceptions import UndefinedError
from ._totals import total_weight


def add_up(parts: Iterable[Number]) -> Number:
    """Add the results of the blocks, with at most one rounding."""
    floats: list[float] = []
    exact: int | Fraction = 0
    for part in parts:
        if isinstance(part, float):
            floats.append(part)
        else:
            exact += part
    return fsum(floats) if floats and not exact else exact + Fraction(fsum(floats))


def differences(p: Block, q: Block) -> Iterator[Any]:
    """Return p - q in the blocks' own arithmetic, for ints or blocks that suit floats."""
    return map(sub, p.operands(), q.operands())


def errors(p: Block, q: Block) -> Block:
    """Return p - q, each either exact or rounded once."""
    if p.kind is int is q.kind:
        return Block(list(differences(p, q)), int)
    if suit_floats(p, q):
        values = list(differences(p, q))
        with suppress(OverflowError):
            if isfinite(sum(values, 0.0)):
                return Block(values, float)
    numerators, scale = integer_errors(p, q)
    return Block([Fraction(numerator, scale) for numerator in numerators], Fraction)


def list_of_errors(y: Column, y_hat: Column) -> list[Any]:
    """Return y - ŷ as floats, in rows if y is a table."""
    result: list[float] = []
    for (p, q), _ in aligned([y, y_hat], None):
        block = errors(p, q)
        result.extend(map(float if block.kind is float else rounded, block.values))
    n = y.size // y.width
    return result if y.width == 1 else [result[row::n] for row in range(n)]


def sum_of_absolute_errors(y: Column, y_hat: Column, weights: Weights | None) -> Number:
    """Return Σ w·|y - ŷ|."""
    return add_up(_absolute(p, q, w) for (p, q), w in aligned([y, y_hat], weights))


def sum_and_largest_of_absolute_errors(
    y: Column, y_hat: Column, weights: Weights | None
) -> tuple[Number, Number]:
    """Return Σ w·|y - ŷ| and max |y - ŷ|, from one subtraction where floats will do."""
    totals, largest = [], []
    for (p, q), w in aligned([y, y_hat], weights):
        sizes = list(map(abs, differences(p, q))) if suit_floats(p, q, w) else []
        total = _float_sum(sizes, p, q, w) if sizes else None
        totals.append(_absolute(p, q, w) if total is None else total)
        largest.append(_largest(p, q) if total is None else max(sizes))
    return add_up(totals), max(largest)


def _absolute(p: Block, q: Block, w: Block | None) -> Number:
    if w is None and p.kind is int is q.kind:
        return int(sum(map(abs, differences(p, q))))
    if suit_floats(p, q, w):
        total = _float_sum(map(abs, differences(p, q)), p, q, w)
        if total is not None:
            return total
    numerators, scale = integer_errors(p, q)
    return weighted_sum(list(map(abs, numerators)), scale, w)


def _float_sum(sizes: Iterable[float], p: Block, q: Block, w: Block | None) -> float | None:
    """Return Σ w·size, or None if overflow or underflow may have spoiled it."""
    with suppress(OverflowError):
        total = fsum(sizes) if w is None else float_dot(dot_operands(w), sizes)
        if TINY < total < HUGE or (total == 0 and (w is None or not any(differences(p, q)))):
            return total
    return None


def sum_of_relative_errors(y: Column, y_hat: Column, weights: Weights | None) -> Number:
    """Return Σ w·|(y - ŷ) / y|."""

    def total(exact: bool) -> Number:
        return add_up(_relative(p, q, w, exact) for (p, q), w in aligned([y, y_hat], weights))

    try:
        low = total(exact=False)
    except ZeroDivisionError:
        raise UndefinedError(
            f"mape is undefined because {_first_zero(y, weights)} is 0; use mae instead"
        ) from None
    if isinstance(low, float):
        return low
    # The shortfall matters only if the mean lies halfway between two floats, or all but.
    weight, high = total_weight(y, weights), low * (1 + Fraction(1, 2**100))
    return low if divide(low, weight) == divide(high, weight) else total(exact=True)


def _relative(p: Block, q: Block, w: Block | None, exact: bool) -> Number:
    if suit_floats(p, q, w):
        total = _float_sum(map(abs, map(truediv, differences(p, q), p.operands())), p, q, w)
        if total is not None:
            return total
    a, b, _ = on_one_scale(p, q)
    if exact:
        shares: list[Any] = [abs(Fraction(true - other, true)) for true, other in zip(a, b)]
        return weighted_sum(shares, 1, w)
    # Each term has a denominator of its own, and their product would grow without end. Keeping
    # 100 bits of every term keeps the time linear.
    bits = 101 + max(max(a), -min(a)).bit_length()
    shares = [(abs(true - other) << bits) // abs(true) for true, other in zip(a, b)]
    return weighted_sum(shares, 1 << bits, w)


def _first_zero(y: Column, weights: Weights | None) -> str:
    columns = y.columns if isinstance(y, Cells) else [y]
    return next(
        f"y_true[{i}]" + (f"[{j}]" if y.width > 1 else "")
        for j, column in enumerate(columns)
        for i, value in enumerate(chain.from_iterable(b.values for b in column.blocks()))
        if (float(value) if column.kind is float else value) == 0
        and (weights is None or weights.values[i])
    )


def largest_absolute_error(y: Column, y_hat: Column) -> Number:
    """Return max |y - ŷ|."""
    return max(_largest(p, q) for (p, q), _ in aligned([y, y_hat], None))


def _largest(p: Block, q: Block) -> Number:
    if p.kind is int is q.kind or suit_floats(p, q):
        largest: Number = max(map(abs, differences(p, q)))
        if largest < inf:
            return largest
    numerators, scale = integer_errors(p, q)
    return Fraction(max(map(abs, numerators)), scale)


def middle_absolute_errors(y: Column, y_hat: Column) -> tuple[Fraction, Fraction]:
    """Return the two middle values of |y - ŷ|, which are one and the same if n is odd."""

    def sizes(step: int = 1) -> Iterator[Iterator[Any]]:
        for blocks, _ in aligned([y, y_hat], None):
            p, q = (Block(b.values[::step], b.kind) if step > 1 else b for b in blocks)
            yield map(abs, errors(p, q).values)

    lower, upper = (y.size - 1) // 2, y.size // 2
    kept: Sequence[Any] = ()
    skipped = 0
    if y.size > BLOCK:
        # Sorting is the slow part. A sample brackets the middle, and only that much is sorted.
        sample = sorted(chain.from_iterable(sizes(step=37)))
        middle, margin = len(sample) // 2, 2 * isqrt(len(sample))
        low, high = sample[middle - margin], sample[middle + margin]
        kept, skipped = [], y.size
        for block in sizes():
            rest = [size for size in block if size >= low]
            skipped -= len(rest)
            kept += [size for size in rest if size <= high]
    if not skipped <= lower <= upper < skipped + len(kept):  # no sample, or a misleading one
        kept, skipped = list(chain.from_iterable(sizes())), 0
    kept = sorted(kept)
    return Fraction(kept[lower - skipped]), Fraction(kept[upper - skipped])
