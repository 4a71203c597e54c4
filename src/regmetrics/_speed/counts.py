# SPDX-License-Identifier: MIT
"""Ints: their quotients need no Fraction for each row, if those with one denominator add first."""

from collections.abc import Callable
from functools import wraps
from operator import mul, sub

from .._base import Number
from .._sums.integers import add_quotients
from .._sums.sample import Sample
from . import lists


def by_denominator(plain: Callable[[Sample], Number]) -> Callable[[Sample], Number]:
    """Give a function that returns Σ|(y - ŷ) / y| its shortcut, which is as exact as it is."""

    @wraps(plain)
    def quicker(data: Sample) -> Number:
        if data.n <= lists.SHORT or data.of_floats() or type(data.columns().y[0]) is not int:
            return plain(data)
        y, y_hat, weights = data.columns().y, data.columns().y_hat, data.columns().weights
        errors = map(abs, map(sub, y, y_hat))
        return add_quotients(zip(map(mul, weights, errors) if weights else errors, map(abs, y)))

    return quicker
