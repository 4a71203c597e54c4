# SPDX-License-Identifier: MIT
"""Columns that depend on the others up to rounding.

Exact arithmetic would faithfully fit the rounding noise that separates Celsius from Fahrenheit. So
what the other columns leave of a column of floats must be more than its rounding. Only the values
decide, since a conversion may have lost their dtype.
"""

from array import array
from fractions import Fraction
from math import gcd

from .._reading.arguments import Columns
from .._reading.values import Column
from .._sums.sample import Sample
from .solve import DependentError, Equations

# For floats of so many bits, noise is anything up to these shares of a column's size and of its
# spread. The first is 16 roundings. The second finds noise whose offset was later taken away.
_NOISE = {
    24: (Fraction(1, 2**20), Fraction(1, 10**4)),
    53: (Fraction(1, 2**49), Fraction(1, 10**12)),
}


def check_rounding(data: Sample, equations: Equations) -> None:
    """Raise DependentError for the last column of which the others leave only noise."""
    columns = data.columns()
    bits = list(map(_rounded_to, columns.values[:-1]))
    if columns.weights and any(bits):  # a heavy row must not drown the others in its rounding
        equations = equations._replace(moments=Sample(Columns(columns.values)).moments())
    for j in range(data.predictors, 0, -1):
        if precision := bits[j - 1]:
            size, spread = equations.moments.total(j, j), equations.moments.around_means(j, j)
            left = 1 / equations.solution.inverse_diagonal[j]
            of_size, of_spread = _NOISE[precision]
            if left <= max(of_size**2 * size, of_spread**2 * spread):
                raise DependentError(j - 1, "up to rounding")


def _rounded_to(column: Column) -> int | None:
    """Return the fewest bits that a column may have been rounded to, or None if it never was."""
    if type(column[0]) is not float:
        return None
    largest = max(map(abs, column))
    is_float32 = largest < 2**127 and array("f", column).tolist() == column
    if is_float32 and all((256 * value).is_integer() for value in column):
        # Round steps, such as quarters or whole days, fit a float32 without being rounded to one.
        step = gcd(*(int(256 * value) - int(256 * column[0]) for value in column))
        is_float32 = 256 * largest >= 2**23 * step
    bits = 24 if is_float32 else 53
    is_whole = largest < 2**bits and all(map(float.is_integer, column))
    return None if is_whole else bits
