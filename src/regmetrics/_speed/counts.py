# SPDX-License-Identifier: MIT
"""Ints: their quotients need no Fraction for each row, if those with one denominator add first."""

from fractions import Fraction
from operator import mul, sub

from .._sums.integers import add_quotients
from .._sums.sample import Sample
from . import lists


def by_denominator(data: Sample) -> Fraction | None:
    """Return Σ|(y - ŷ) / y|, as exactly as the plain sum would."""
    if data.n <= lists.SHORT or data.of_floats() or type(data.columns().y[0]) is not int:
        return None
    y, y_hat, weights = data.columns().y, data.columns().y_hat, data.columns().weights
    errors = map(abs, map(sub, y, y_hat))
    return add_quotients(zip(map(mul, weights, errors) if weights else errors, map(abs, y)))
