# SPDX-License-Identifier: MIT
"""A checked series of numbers, read a block at a time.

Looking at the type of each value takes longer than computing a whole MSE. So a series is first
multiplied by zero, in one C call: only finite floats give 0.0, and only ints give 0. The values
are inspected only when something else comes out.

Blocks stay in the processor's cache, keep memory flat, and confine an odd value to its
neighbours. The caller's list is never changed, nor copied whole.
"""

import itertools
import sys
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from gc import get_referents
from math import hypot, isfinite, prod
from typing import Any

from ._values import as_fraction, complaint, kind_of

BLOCK = 4096
_FRACTION_BLOCK = 64  # short, because the common denominator can grow with every value

# For each kind: the types that the sums can take as they are, and how to convert any other.
_NATIVE: dict[type, set[type]] = {
    float: {float, int, bool},
    int: {int, bool},
    Fraction: {int, bool, Decimal},
}
_CONVERT: dict[type, Any] = {float: float, int: int, Fraction: as_fraction}


class Block:
    """Some finite numbers, all to be read as one kind: float, int or Fraction."""

    def __init__(self, values: Sequence[Any], kind: type) -> None:
        self.values = values
        self.kind = kind

    def operands(self) -> Sequence[Any]:
        """Return the values with no NumPy scalar among them, so that + - * are safe."""
        if self.kind is float and _may_hide_numpy(self.values):
            return list(map(float, self.values))
        return self.values


class Column(Block):
    """A whole series. One that holds any float is read as floats throughout.

    `place` is how a message names a position, such as "y_true[{}]", and `arguments` is what the
    user would pass to drop_missing. With `summed`, floats are checked by adding them up instead,
    which is slower but leaves `rough_sum` for those who need a mean.
    """

    width = 1
    rough_sum: float | None = None
    odd: Collection[int] = ()  # the blocks that must be converted before they are read

    def __init__(
        self, values: Sequence[Any], place: str, arguments: str, summed: bool = False
    ) -> None:
        self.values = values
        self.size = len(values)
        self.kind = kind = type(values[0]) if values else int
        self.is_one_block = self.size <= BLOCK
        try:
            if (kind is float and not summed) or kind is int:
                zero = prod(values, start=0)
                if type(zero) is kind and not zero:
                    return
            elif self.is_one_block and (total := _sum_of_plain_floats(values)) is not None:
                self.rough_sum = total
                return
        except Exception:  # whatever a stray value raised, the inspection will name it
            pass
        self._inspect(place, arguments)
        self.is_one_block &= not self.odd and self.kind is not Fraction

    def _inspect(self, place: str, arguments: str) -> None:
        kinds: set[type | None] = set()
        sums, types, fits_floats = [], {}, True
        for index, block in enumerate(_cut(self.values, BLOCK)):
            if (total := _sum_of_plain_floats(block)) is not None:
                sums.append(total)
                kinds.add(float)
                continue
            types[index] = found = set(map(type, block))
            kinds.update(map(kind_of, found))
            finite = None not in kinds and _are_finite_floats(block)
            fits_floats &= finite
            if not finite or any(issubclass(cls, Decimal) for cls in found):
                for position, value in enumerate(block, index * BLOCK):
                    if error := complaint(value, arguments):
                        raise type(error)(f"{place.format(position)} {error}")

        self.kind = int if kinds == {int} else float if float in kinds and fits_floats else Fraction
        if types:
            self.odd = {key for key, found in types.items() if not found <= _NATIVE[self.kind]}
        else:
            self.rough_sum = sum(sums)

    def blocks(self, step: int = BLOCK) -> Iterator[Block]:
        for index, values in enumerate(_cut(self.values, step)):
            if index * step // BLOCK in self.odd:
                values = tuple(map(_CONVERT[self.kind], values))
            yield Block(values, self.kind)


class Cells(Column):
    """All the cells of a table, one column after another. Each column keeps its own kind."""

    is_one_block = False

    def __init__(self, columns: Sequence[Column]) -> None:
        self.columns = columns
        self.width = len(columns)
        self.size = self.width * columns[0].size
        self.kind = max((column.kind for column in columns), key=[int, float, Fraction].index)

    def blocks(self, step: int = BLOCK) -> Iterator[Block]:
        return itertools.chain.from_iterable(column.blocks(step) for column in self.columns)


class Weights(Column):
    """A column with no negative value. `count` is the number of positive ones."""

    total: Fraction | None = None  # kept here once it has been asked for

    def __init__(self, values: Sequence[Any], place: str, arguments: str) -> None:
        super().__init__(values, place, arguments, summed=True)
        self.count = self.size
        for index, block in enumerate(self.blocks()):
            least = min(block.values)
            if least < 0:
                position = index * BLOCK + block.values.index(least)
                raise ValueError(f"{place.format(position)} is {least}; no weight may be negative")
            if least == 0:
                self.count -= block.values.count(least)


def aligned(
    columns: Sequence[Column], weights: Weights | None
) -> Iterator[tuple[Sequence[Block], Block | None]]:
    """Yield matching blocks of the columns with their weights, less the points of weight zero."""
    if weights is None and all(column.is_one_block for column in columns):
        yield columns, None
        return
    kinds = [column.kind for column in (*columns, weights) if column]
    step = _FRACTION_BLOCK if Fraction in kinds else BLOCK
    streams = [column.blocks(step) for column in columns]
    if weights is None:
        for together in zip(*streams):
            yield together, None
        return
    for w, *blocks in zip(Cells([weights] * columns[0].width).blocks(step), *streams):
        if weights.count < weights.size:
            w, *blocks = [
                Block(list(itertools.compress(b.values, w.values)), b.kind) for b in (w, *blocks)
            ]
        if w.values:
            yield blocks, w


def suit_floats(*blocks: Block | None) -> bool:
    """Tell whether float arithmetic will do: some value is a float, and none would be changed."""
    has_floats = False
    for block in blocks:
        if block is not None:
            if block.kind is float:
                has_floats = True
            elif block.kind is not int or not are_small(block.values):
                return False
    return has_floats


def are_small(integers: Sequence[int]) -> bool:
    """Tell whether floats can surely hold these ints. hypot is the quickest bound on their size."""
    try:
        return hypot(*integers) < 2.0**52
    except OverflowError:
        return False


def _cut(values: Sequence[Any], step: int) -> Iterator[tuple[Any, ...]]:
    if sys.version_info >= (3, 12) and len(values) > step:
        return itertools.batched(values, step)  # one copy instead of two
    return (tuple(values[start : start + step]) for start in range(0, len(values), step))


def _may_hide_numpy(values: Sequence[Any]) -> bool:
    # A NumPy scalar shows in the type of a sum or a product, unless a later Fraction turns that
    # back into a float. Unlike floats and ints, Fractions refer to other objects, and asking for
    # those is several times quicker than asking for types.
    return bool(get_referents(*values))


def _sum_of_plain_floats(block: Sequence[Any]) -> float | None:
    if type(block[0]) is not float or _may_hide_numpy(block):
        return None
    try:
        total = sum(block)
    except Exception:  # as above
        return None
    return total if type(total) is float and isfinite(total) else None


def _are_finite_floats(block: Sequence[Any]) -> bool:
    with suppress(OverflowError, ValueError):  # a huge int; a signalling nan
        return all(map(isfinite, block))
    return False
