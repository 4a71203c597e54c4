# SPDX-License-Identifier: MIT
"""Exact totals of arrays, and of their products.

Each column of a block is cut into slices of a few bits, as a number is into digits. Whole numbers
add exactly, in any order, while their total stays within 2**53, so no sum here rounds. Values that
need too many slices, a nan, an inf, or a scaling that underflows raise ArithmeticError.
"""

import sys
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations_with_replacement
from typing import Any

from .._sums.integers import Product
from .cells import cut

_MOST_BITS = 160  # from a block's largest value down to the last bit of its least
_POINT = 1074 + _MOST_BITS  # totals are integers with so many bits after the point


def totals(tables: list[Any]) -> dict[Product, Fraction]:
    """Return Σa for the cells of each table. 2**15 slices of 38 bits add up within 53."""
    total: Any = 0
    for slices, shifts in _sliced(tables, rows=2**15, bits=38):
        total += _joined(slices.sum(axis=1), len(tables), bits=38) << shifts
    return {(a,): Fraction(value, 1 << _POINT) for a, value in enumerate(total)}


def products(tables: list[Any]) -> dict[Product, Fraction]:
    """Return each Σa, and Σ a·b for each a up to b. 2**13 products of 40 bits add up within 53."""
    total: Any = 0
    product: Any = 0
    for slices, shifts in _sliced(tables, rows=2**13, bits=20):
        total += _joined(slices.sum(axis=1), len(tables), bits=20) << shifts
        by_rows = _joined(slices @ slices.T, len(tables), bits=20)
        product += _joined(by_rows.T, len(tables), bits=20) << (shifts + shifts[:, None])
    found: dict[Product, Fraction] = {(a,): Fraction(v, 1 << _POINT) for a, v in enumerate(total)}
    for pair in combinations_with_replacement(range(len(tables)), 2):
        found[pair] = Fraction(product[pair], 1 << 2 * _POINT)
    return found


def _sliced(tables: list[Any], rows: int, bits: int) -> Iterator[tuple[Any, Any]]:
    """Yield for each block every table's first slice, then its second, …; and their units."""
    numpy, room = sys.modules["numpy"], None
    for block in zip(*(cut(table, rows) for table in tables)):
        if room is None:  # fresh memory for every block would cost more than the arithmetic
            room = numpy.empty((1 + _MOST_BITS // bits, len(block), len(block[0])))
        rest, slices = room[0, :, : len(block[0])], room[1:, :, : len(block[0])]
        largest = [max(column.max(), -column.min()) for column in block]
        if not numpy.isfinite(largest).all():
            raise ArithmeticError
        _, exponents = numpy.frexp(largest)
        with numpy.errstate(all="raise"):
            for column, scale, scaled in zip(block, numpy.ldexp(1.0, bits - exponents), rest):
                numpy.multiply(column, scale, out=scaled)
        for count, whole in enumerate(slices, 1):
            if (numpy.rint(rest, out=whole) == rest).all():
                shifts = (exponents - count * bits + _POINT).astype(object)
                yield slices[:count].reshape(count * len(block), -1), shifts
                break
            rest -= whole
            rest *= 2.0**bits
        else:
            raise ArithmeticError


def _joined(sums: Any, width: int, bits: int) -> Any:
    """Return the sums of whole columns, as Python's own ints, from those of their slices."""
    digits = sums if sums.dtype == object else sums.astype("int64").astype(object)
    total = digits[:width]
    for k in range(width, len(digits), width):
        total = (total << bits) + digits[k : k + width]
    return total
