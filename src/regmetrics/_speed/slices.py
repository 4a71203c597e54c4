# SPDX-License-Identifier: MIT
"""Exact totals of arrays, and of their products.

Each column of a block is cut into slices of a few bits, as a number is into digits. 2**13 whole
numbers of 40 bits add up within 53, in any order, so no sum here rounds. Values that need too many
slices, a nan, an inf, or a scaling that underflows raise ArithmeticError.
"""

import sys
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

ROWS = 2**13
_MOST_BITS = 160  # from a block's largest value down to the last bit of its least
_POINT = 1074 + _MOST_BITS  # totals are integers with so many bits after the point


def totals(blocks: Iterable[Any]) -> list[Fraction]:
    """Return Σa for each column. A block holds up to ROWS values of each."""
    total: Any = 0
    for block in blocks:
        slices, shifts = _sliced(block, bits=40)
        total += _joined(slices.sum(axis=1), len(block), bits=40) << shifts
    return [Fraction(value, 1 << _POINT) for value in total]


def products(blocks: Iterable[Any]) -> tuple[list[Fraction], list[list[Fraction]]]:
    """Return Σa for each column, and a row of Σ a·b for each column b up to it."""
    total: Any = 0
    product: Any = 0
    for block in blocks:
        slices, shifts = _sliced(block, bits=20)
        total += _joined(slices.sum(axis=1), len(block), bits=20) << shifts
        by_rows = _joined(slices @ slices.T, len(block), bits=20)
        product += _joined(by_rows.T, len(block), bits=20) << shifts + shifts[:, None]
    triangle = [
        [Fraction(v, 1 << 2 * _POINT) for v in row[: a + 1]] for a, row in enumerate(product)
    ]
    return [Fraction(value, 1 << _POINT) for value in total], triangle


def _sliced(block: Any, bits: int) -> tuple[Any, Any]:
    """Return every column's first slice, then its second, …; and the place of its last bit."""
    numpy = sys.modules["numpy"]
    rest = numpy.array(block)
    largest = abs(rest).max(axis=1)
    if not numpy.isfinite(largest).all():
        raise ArithmeticError
    _, exponents = numpy.frexp(largest)
    slices = numpy.empty((_MOST_BITS // bits, *rest.shape))
    with numpy.errstate(all="raise"):
        rest *= numpy.ldexp(1.0, bits - exponents)[:, None]
        for count, whole in enumerate(slices, 1):
            rest -= numpy.rint(rest, out=whole)
            if not rest.any():
                shifts = exponents - count * bits + _POINT
                return slices[:count].reshape(-1, rest.shape[1]), shifts.astype(object)
            rest *= 2.0**bits
    raise ArithmeticError


def _joined(sums: Any, width: int, bits: int) -> Any:
    """Return the sums of whole columns, as Python's own ints, from those of their slices."""
    digits = sums if sums.dtype == object else sums.astype("int64").astype(object)
    total = digits[:width]
    for k in range(width, len(digits), width):
        total = (total << bits) + digits[k : k + width]
    return total
