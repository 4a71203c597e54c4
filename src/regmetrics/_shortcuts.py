# SPDX-License-Identifier: MIT
"""Every trick whose only purpose is speed. Skip this file on a first reading.

A shortcut returns a sum, or declines, and the library is complete when all of them decline. In the
error bounds, u = 2**-53 is one rounding; the promise of 1e-15 allows 9u.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import repeat
from math import dist, fsum, hypot, isfinite, nan, prod, sqrt
from operator import countOf, mul
from typing import Any, TypeAlias

from ._exact import Number, integers
from ._labels import check_indexes
from ._sample import BLOCK, Sample, Term, factors_of, is_safe

SHORT = 20  # up to this many points, every shortcut declines
SHORT_ARRAY = 128  # up to this many, an array is quicker as a list
ARRAY_BLOCK = 65_536

_NEAR = 5e-9  # a centre that misses the mean by this many standard deviations adds 0.3u
_Rough: TypeAlias = tuple[float, float, float]  # a centre c, Σ w·(y - c)², and a bound on |c - ȳ|


def put_off_check(y: Any, y_hat: Any, weights: Any, check: Callable[[], Sample]) -> Sample | None:
    """Return a sample that calls `check` only when it must, since that costs more than an MSE."""
    if type(y) in (list, tuple):
        if weights is None and type(y_hat) in (list, tuple) and len(y) == len(y_hat) > SHORT:
            first = type(y[0]), type(y_hat[0])
            if first in ((float, float), (int, float), (float, int)):
                return _Lists(y, y_hat, check)
        return None
    given = [y, y_hat] if weights is None else [y, y_hat, weights]
    if arrays := _plain_arrays(given):
        data = _Arrays(check, *arrays)
        return data if is_safe(data.total_weight) else None
    return None


def squared_distance(data: Sample) -> float | None:
    """Return Σ(y - ŷ)² of lists of floats."""
    if type(data) is _Lists and (data.y_is_probed or _passes(data.y)) and _passes(data.y_hat):
        y, y_hat = data.y, data.y_hat
    elif type(data) is not _Arrays and data.n > SHORT and data.kind is float and not data.weights:
        y, y_hat = data.columns.values()
    else:
        return None
    total = fsum(map(_squares, _blocks(y), _blocks(y_hat)))
    return total if isfinite(total) else None


def variation(data: Sample, squared_errors: Callable[[Sample], Number]) -> Number | None:
    """Return Σ w·(y - ȳ)² of floats, as the squares around a rough mean c.

    Those are too large by Σw·(c - ȳ)², so it takes only a bound on the miss, |c - ȳ|.
    """
    if type(data) is _Lists:
        centre, around, miss = data.around_rough_mean()
        guess = data.y_hat[0]
    elif type(data) is _Arrays:
        centre, around, miss = data.around_rough_mean(squared_errors)
        guess = data.y_hat.item(0)
    else:
        return None
    near = _NEAR * sqrt(around / data.total_weight)
    # The mean line scores exactly 0 only around the true mean, so leave it to the ordinary way.
    may_be_mean_line = centre - 3 * near <= guess <= centre + 3 * near
    return around if miss < near and not may_be_mean_line else None


class _Unchecked(Sample):
    """The caller's own series. Whatever else a sample has comes from the check."""

    _check: Callable[[], Sample]

    @cached_property
    def _checked(self) -> Sample:
        return self._check()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._checked, name)


# Lists: math.dist takes a whole sum of squares in one C call, and converts each value itself.


class _Lists(_Unchecked):
    def __init__(self, y: Any, y_hat: Any, check: Callable[[], Sample]) -> None:
        self.y, self.y_hat, self._check, self.weights = y, y_hat, check, None
        self.n = self.total_weight = len(y)
        self.y_is_probed = False

    def around_rough_mean(self) -> _Rough:
        """A NumPy scalar may have spoilt the probe's sum, so the miss is measured.

        Around a second centre c + s, the squares are larger by n·s·(s + 2·(c - ȳ)).
        """
        total = _probe(self.y, sum, 0.0)
        self.y_is_probed = total is not None
        if total is None or (centre := total / self.n) == (other := float(self.y[0])):
            return nan, nan, nan
        size = min(self.n, BLOCK)
        centres, others = (centre,) * size, (other,) * size
        near, far = [], []
        for block in map(tuple, _blocks(self.y)):
            near.append(_squares(block, centres[: len(block)]))
            far.append(_squares(block, others[: len(block)]))
        around, beside, step = fsum(near), fsum(far), other - centre
        miss = abs((beside - around) / self.n / step - step) / 2
        return centre, around, miss + 1e-15 * (around + beside) / self.n / abs(step)


def _passes(values: Sequence[Any]) -> bool:
    # A product is quicker than a sum. From nan, a duration becomes NaT, which nothing turns back.
    return _probe(values, prod, nan) is not None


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


def _blocks(values: Sequence[Any]) -> Iterator[Sequence[Any]]:
    if len(values) <= BLOCK:
        return iter((values,))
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


# Arrays: a term made of operators works on a whole block, with the array's own arithmetic.


def _plain_arrays(given: list[Any]) -> list[Any] | None:
    """Return the series as long NumPy arrays, if some hold floats and floats can hold the rest."""
    numpy, pandas = sys.modules.get("numpy"), sys.modules.get("pandas")  # if the caller uses them
    arrays = [s.values if pandas and type(s) is pandas.Series else s for s in given]
    for array in arrays:
        is_plain = numpy and type(array) is numpy.ndarray and array.ndim == 1
        if not (is_plain and len(array) == len(arrays[0]) > SHORT_ARRAY and _fits_floats(array)):
            return None
    try:
        check_indexes({str(i): series for i, series in enumerate(given)})
    except ValueError:  # the check will say it again, with the arguments' names
        return None
    return arrays if any(array.dtype.kind == "f" for array in arrays) else None


def _fits_floats(array: Any) -> bool:
    if array.dtype.kind in "iub":
        return int(array.min()) > -(2**53) and int(array.max()) < 2**53
    return array.dtype.char in "efd"  # float16, float32 or float64


class _Arrays(_Unchecked):
    """A nan or an inf spreads to every sum, which then declines, so that the check can name it."""

    kind = float

    def __init__(self, check: Callable[[], Sample], y: Any, y_hat: Any, w: Any = None) -> None:
        self.y, self.y_hat, self.w, self._check = y, y_hat, w, check
        self.n = self.total_weight = len(y)
        if w is not None:
            with _quiet():
                least = w.min()
                self.n = self.n if least > 0 else int((w > 0).sum())
                self.total_weight = _add(_cut(w), folds=1) if least >= 0 else nan

    def against(self, guess: float) -> Sample:
        other = _Arrays(lambda: self._checked.against(guess), self.y, float(guess))
        other.w, other.n, other.total_weight = self.w, self.n, self.total_weight
        return other

    def sum(self, term: Term) -> Number:
        """A term costs up to 3u and adding them 4u; with weights, 4u and 2u, and 2u for Σw."""
        # A term that is not made of operators raises one of these.
        with suppress(TypeError, ValueError, OverflowError), _quiet():
            terms = self._weighted(map(term, _cut(self.y), _cut(self.y_hat)))
            total = _add(terms, folds=3 if self.w is None else 1)
            if is_safe(total, self.total_weight) or (total == 0 and self._is_perfect()):
                return total
        return self._checked.sum(term)

    def largest(self, term: Term) -> Number:
        with _quiet():
            terms = map(term, _cut(self.y), _cut(self.y_hat))
            if self.w is not None:
                terms = map(mul, terms, (w > 0 for w in _cut(self.w)))
            tops = [float(block.max()) for block in terms]
        return max(tops) if all(map(isfinite, tops)) else self._checked.largest(term)

    def totals(self, *products: str) -> list[Fraction]:
        wanted = [factors_of(product, "1" if self.w is None else "w") for product in products]
        if max(map(len, wanted)) <= 2:
            with suppress(ArithmeticError), _quiet(under="raise"):
                arrays = [[getattr(self, name) for name in factors] for factors in wanted]
                return [_total(factors) if factors else Fraction(self.n) for factors in arrays]
        return self._checked.totals(*products)

    def around_rough_mean(self, squared_errors: Callable[[Sample], Number]) -> _Rough:
        """Plain sums of a block miss the mean by at most ARRAY_BLOCK·u of the mean of |y|."""
        with _quiet():
            sums = [float(block.sum()) for block in self._weighted(_cut(self.y))]
        centre = sum(sums) / float(self.total_weight)
        around = squared_errors(self.against(centre)) if isfinite(centre) else None
        if type(around) is not float:
            return nan, nan, nan
        typical = abs(centre) + sqrt(around / self.total_weight)
        return centre, around, (ARRAY_BLOCK + len(sums) + 3) * 2**-53 * typical

    def _weighted(self, blocks: Iterator[Any]) -> Iterator[Any]:
        return blocks if self.w is None else map(mul, blocks, _cut(self.w))

    def _is_perfect(self) -> bool:
        return all((y == y_hat).all() for y, y_hat in zip(_cut(self.y), _cut(self.y_hat)))


def _quiet(under: str = "ignore") -> Any:
    return sys.modules["numpy"].errstate(all="ignore", under=under)


def _cut(array: Any) -> Iterator[Any]:
    """Yield blocks of float64, which may be the caller's own memory, or repeat a constant."""
    if type(array) is float:
        return repeat(array)
    starts = range(0, len(array), ARRAY_BLOCK)
    return (array[i : i + ARRAY_BLOCK].astype(float, copy=False) for i in starts)


def _split(block: Any, largest: float) -> tuple[float, Any]:
    """Return the exact sum of the leading bits of each value, and the array of what is left.

    Adding a large number and taking it away leaves multiples of one unit, which add exactly. What
    is left is below that unit, which is 2**-34 of the largest value or less.
    """
    large = 4.0 * len(block) * largest
    leading = block + large
    leading -= large
    return float(leading.sum()), block - leading


def _add(blocks: Iterator[Any], folds: int) -> float:
    """Return the sum of terms that are never negative, within (folds + 1)·u, or nan.

    A fold adds one half of a block to the other, which halves the work that is left.
    """
    parts = []
    for block in blocks:
        for _ in range(folds):
            half, odd = divmod(len(block), 2)
            block = block if odd else block[:half] + block[half:]
        if not (largest := float(block.max())) < 1e280:
            return nan
        leading, left = _split(block, largest)
        parts += [leading, float(left.sum())]
    return fsum(parts)


def _total(factors: list[Any]) -> Fraction:
    """Return the exact total of one array, or of the product of two, or raise ArithmeticError."""
    parts = [0.0]
    for a, *b in zip(*map(_cut, factors)):
        for block in [p * q for p in _halves(a) for q in _halves(*b)] if b else [a]:
            while largest := max(float(block.max()), -float(block.min())):
                if not largest < 1e280:
                    raise OverflowError
                leading, block = _split(block, largest)
                parts.append(leading)
    whole, scale = integers(parts)
    return Fraction(sum(whole), scale)


def _halves(block: Any) -> tuple[Any, Any]:
    """Return each value as a sum of two with 26 bits each, whose products are exact (Veltkamp)."""
    spread = block * (2.0**27 + 1)
    upper = spread - (spread - block)
    return upper, block - upper
