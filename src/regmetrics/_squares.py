# SPDX-License-Identifier: MIT
"""Sums of squares, the heart of most formulas here.

math.dist(a, b) ** 2 is Σ(a - b)² in one C call. The terms cannot cancel, so it is off by at most
6u, where u = 2**-53 is the error of one rounding. Adding up the blocks and dividing by n cost 1u
each, and the promise of 1e-15 allows 9u. A block that floats cannot handle is summed exactly.
"""

from contextlib import suppress
from fractions import Fraction
from itertools import chain, islice
from math import dist, inf, isclose, sqrt
from operator import mul, sub

from ._columns import Block, Column, Weights, aligned, are_small, suit_floats
from ._dot import dot, dot_operands, float_dot
from ._exact import HUGE, TINY, Number, integer_errors, weighted_sum
from ._residuals import add_up, differences

_ROUND = 2.0**51  # below this, a total that is a whole number comes out exact


def sum_of_squared_errors(y: Column, y_hat: Column, weights: Weights | None) -> Number:
    """Return Σ w·(y - ŷ)²."""
    if weights is None and y.is_one_block and y_hat.is_one_block:
        return block_squares(y, y_hat, None)
    return add_up(block_squares(p, q, w) for (p, q), w in aligned([y, y_hat], weights))


def block_squares(p: Block, q: Block, w: Block | None) -> Number:
    """Return Σ w·(p - q)² for one block."""
    if w is not None:
        return _weighted_squares(p, q, w)
    if p.kind is float is q.kind or suit_floats(p, q):
        root = dist(p.values, q.values)
        total = root * root
        if TINY < total < _ROUND or (TINY < total < HUGE and not _look_round(p, q)):
            # Squaring can spoil the last two bits. If the total without them has the same root,
            # it is as good, and it is exact for round numbers: 2.0, not 2.0000000000000004.
            spread = total * 5.0
            short = spread - (spread - total)
            return short if sqrt(short) == root else total
        if root == 0:
            return 0.0
        if TINY < root < inf and not _look_round(p, q):
            return Fraction(root) ** 2
    elif p.kind is int is q.kind and (p.values[-1] - q.values[-1]) ** 2 * len(p.values) < 2**48:
        # The errors seem small. If they all are, dist is off by less than a half.
        with suppress(OverflowError):
            if are_small(p.values) and (root := dist(p.values, q.values)) < 2**24:
                return round(root * root)
    return exact_squares(p, q, None)


def _weighted_squares(p: Block, q: Block, w: Block) -> Number:
    if suit_floats(p, q, w):
        e = list(differences(p, q))
        with suppress(OverflowError):
            total = float_dot(map(mul, dot_operands(w), e), e)
            if not any(e) or (TINY < total < HUGE and (total < _ROUND or not _look_round(p, q))):
                return total
    return exact_squares(p, q, w)


def exact_squares(p: Block, q: Block, w: Block | None) -> int | Fraction:
    e, scale = integer_errors(p, q)
    if w is None and scale == 1:
        return int(dot(e, e))
    return weighted_sum(list(map(mul, e, e)), scale * scale, w)


def _look_round(p: Block, q: Block) -> bool:
    """Spot data like 3e12, whose squares need more than 51 bits but should still come out round."""
    errors = map(sub, map(float, p.values), map(float, q.values))
    first = chain(islice(filter(None, errors), 8), map(float, p.values[:8]))
    return all(isclose(float(f"{value:.4g}"), value, rel_tol=1e-14) for value in first)
