# SPDX-License-Identifier: MIT
"""Lists: math.dist takes a whole sum of squares in one C call, and converts each value itself."""

from collections.abc import Callable, Iterable, Sequence
from math import dist, fsum, hypot, isfinite, nan, prod, sqrt
from operator import countOf
from typing import Any

from .._base import Columns, Number
from .._reading.arguments import pooled, read_pair
from .._sums.integers import BLOCK
from .._sums.sample import Sample, is_safe
from .unchecked import is_near_mean, quiet

SHORT = 20  # up to this many points, the shortcut declines


def of_arguments(y: Any, y_hat: Any, weights: Any) -> Sample | None:
    """Return a sample of the caller's own lists, if they seem to hold floats."""
    are_lists = type(y) in (list, tuple) and type(y_hat) in (list, tuple)
    if are_lists and weights is None and len(y) == len(y_hat) > SHORT:
        first = type(y[0]), type(y_hat[0])
        if first in ((float, float), (int, float), (float, int)):
            return _Lists(y, y_hat, lambda: pooled(read_pair(y, y_hat, None)), len(y))
    return None


def of_columns(columns: Columns) -> Sample | None:
    """Return a sample of floats that came in any other container."""
    y = columns.y
    if len(y) <= SHORT or columns.weights or type(y[0]) is not float:
        return None
    data = _Lists(y, columns.y_hat, lambda: columns, len(y) // columns.width)
    data.to_probe = []
    return data


def squares_by_distance(data: Sample) -> float | None:
    """Return Σ(y - ŷ)²."""
    return data.squared_distance() if type(data) is _Lists else None


class _Lists(Sample):
    def __init__(self, y: Any, y_hat: Any, check: Callable[[], Columns], n: int) -> None:
        super().__init__(check, n, len(y))
        self.y, self.y_hat = y, y_hat
        self.to_probe = [y_hat, y]

    def squared_distance(self) -> float | None:
        with quiet():
            for values in self.to_probe:
                # A product is quicker than a sum. From nan, a duration becomes NaT, and stays so.
                if _probe(values, prod, nan) is None:
                    return None
        total = fsum(map(_squares, _blocks(self.y), _blocks(self.y_hat)))
        return total if isfinite(total) else None

    def variation(self) -> Number:
        """Take the squares around a rough mean c, which a NumPy scalar may have spoilt.

        So its miss is measured: around c + s, the squares are larger by n·s·(s + 2·(c - ȳ)).
        """
        with quiet():
            n, total = self.n, _probe(self.y, sum, 0.0)
        if total is None or (centre := total / n) == (other := float(self.y[0])):
            return super().variation()
        del self.to_probe[1:]  # the sum was the probe of y
        centres, others = (centre,) * min(n, BLOCK), (other,) * min(n, BLOCK)
        near, far = [], []
        for block in map(tuple, _blocks(self.y)):
            near.append(_squares(block, centres[: len(block)]))
            far.append(_squares(block, others[: len(block)]))
        around, beside, step = fsum(near), fsum(far), other - centre
        miss = abs((beside - around) / n / step - step) / 2
        miss += 1e-15 * (around + beside) / n / abs(step)  # for the errors of the two sums
        return around if is_near_mean(miss, around / n) else super().variation()


def _probe(values: Sequence[Any], combine: Callable[..., Any], start: float) -> float | None:
    """Return the values combined into one float if dist may read them, and otherwise None.

    dist would take a date or a complex NumPy scalar for a real number. Arithmetic on one raises or
    gives no float, which shows it in a third of the time that looking at each type takes.
    """
    try:
        if type(values[0]) is int:  # with no float among them, they must count exactly
            are_ints = countOf(map(type, values), int) == len(values)
            if not (are_ints and all(hypot(*block) < 2**52 for block in _blocks(values))):
                return None
        result = combine(values, start=start)
    except Exception:  # whatever a stray value raised, the check will name it
        return None
    return result if type(result) is float else None


def _blocks(values: Sequence[Any]) -> Iterable[Sequence[Any]]:
    if len(values) <= BLOCK:
        return (values,)
    return (values[i : i + BLOCK] for i in range(0, len(values), BLOCK))


def _squares(a: Sequence[float], b: Sequence[float]) -> float:
    """Return Σ(a - b)², or nan if it is out of range.

    The differences and the root are each rounded, and squaring doubles both: 4u. The square is off
    by 2u more, and adding up the blocks by 1u, which leaves 2u for the formula.
    """
    distance = dist(a, b)
    square = distance * distance
    if distance and not is_safe(square):
        return nan
    # Squaring can spoil the last two bits. If the square without them has the same root, it is as
    # good, and it is exact for round numbers: 2.0, not 2.0000000000000004.
    spread = square * 5.0
    short = spread - (spread - square)
    return short if sqrt(short) == distance else square
