# SPDX-License-Identifier: MIT
"""Columns that depend on the others up to rounding.

Exact arithmetic would faithfully fit the rounding noise that separates Celsius from Fahrenheit. So
what the other columns leave of a column of floats must be more than its rounding. Only the values
decide, since a conversion may have lost their dtype.
"""

from array import array
from fractions import Fraction
from math import frexp, gcd

from .._reading.arguments import Columns
from .._reading.values import Column
from .._sums.sample import Sample
from .solve import DependentError, Equations

# For floats of so many bits, 16 roundings as a share of a column's size.
_OF_SIZE = {24: Fraction(1, 2**20), 53: Fraction(1, 2**49)}
# The share of its spread that rounding can leave, even if an offset was later taken away.
_OF_SPREAD = {24: Fraction(1, 10**5), 53: Fraction(1, 10**12)}


def check_rounding(data: Sample, equations: Equations) -> None:
    """Raise DependentError for the last column of which the others leave only noise."""
    if data.weighted:  # a heavy row must not drown the others in its rounding
        values = data.columns().values
        if not any(type(column[0]) is float for column in values[:-1]):
            return
        equations = equations._replace(moments=Sample(Columns(values)).moments())
    for j in range(data.predictors, 0, -1):
        suspects = [bits for bits in _OF_SIZE if _is_noise(equations, j, bits)]
        if suspects and _rounded_to(data.columns().values[j - 1]) in suspects:
            way_out = "leave it out or, if the values of x are exact, pass them as Fractions"
            raise DependentError(j - 1, f"up to rounding; {way_out}")


def _is_noise(equations: Equations, j: int, bits: int) -> bool:
    """Tell whether rounding to so many bits explains what the other columns leave of column j."""
    left = 1 / equations.solution.inverse_diagonal[j]  # all three are sums of squares
    spread = equations.moments.around_means(j, j)
    last_bits = _OF_SIZE[bits] ** 2 * equations.moments.total(j, j)
    if bits == 24 and spread > last_bits:  # real data differ in those bits too, as t and t² do
        last_bits = Fraction(0)
    return left <= max(last_bits, _OF_SPREAD[bits] ** 2 * spread)


def _rounded_to(column: Column) -> int | None:
    """Return the fewest bits that a column may have been rounded to, or None if it never was."""
    if type(column[0]) is not float:
        return None
    largest = max(map(abs, column))
    is_float32 = largest < 2**127 and array("f", column).tolist() == column
    if is_float32 and all((frexp(value)[0] * 2**20).is_integer() for value in column):
        is_float32 = False  # rounding to 24 bits would have used more than 20
    if is_float32 and all((256 * value).is_integer() for value in column):
        # Round steps, such as quarters or whole days, fit a float32 without being rounded to one.
        step = gcd(*(int(256 * value) - int(256 * column[0]) for value in column))
        is_float32 = 256 * largest >= 2**23 * step
    bits = 24 if is_float32 else 53
    is_whole = largest < 2**bits and all(map(float.is_integer, column))
    return None if is_whole else bits
