# SPDX-License-Identifier: MIT
"""Fits with no single answer: too few points, or columns that depend on the others.

Exact arithmetic would faithfully fit the rounding noise that separates Celsius from Fahrenheit. So
what the other columns leave of a column of floats must be more than its rounding. Only the values
decide, since a conversion may have lost their dtype.
"""

from array import array
from math import frexp, gcd

from .._base import Column, Columns, UndefinedError
from .._reading.labels import are_names
from .._sums.sample import Sample, sample_of
from .solve import DependentError, Equations


def check_powers(data: Sample, equations: Equations, degree: int) -> None:
    """Refuse a polynomial that has more parameters than x has values."""
    try:
        _ = equations.solution
    except DependentError:
        distinct, values = set(data.columns().x[0]), "values"
        if equations.through_origin:
            distinct, values = distinct - {0}, "nonzero values"
        raise UndefinedError(
            f"the coefficients are undefined because degree {degree} needs {len(equations.fitted)} "
            f"distinct {values} of x, and there are only {len(distinct)}; lower the degree"
        ) from None


def check_columns(data: Sample, equations: Equations) -> None:
    """Refuse several predictors unless each has a coefficient of its own."""
    if data.n < len(equations.fitted):
        raise UndefinedError(
            f"the coefficients are undefined because {len(equations.fitted)} parameters need at "
            f"least as many points, and there are {data.n}; leave out some columns"
        )
    try:
        _ = equations.solution
        _check_rounding(data, equations)
    except DependentError as error:
        j, labels = error.column, equations.labels
        column = f"column {j} ({labels[j]!r})" if are_names(labels) else f"column {j}"
        cause = "zero" if equations.through_origin else "constant"
        if data.predictors > 1:
            cause += " or a combination of the other columns"
        raise UndefinedError(
            f"the coefficient of {column} of x is undefined because it is {cause}, {error}"
        ) from None


def _check_rounding(data: Sample, equations: Equations) -> None:
    """Raise DependentError for the last column of which the others leave only noise."""
    if data.weighted:  # a heavy row must not drown the others in its rounding
        x, y = data.columns().x, data.columns().y
        if not any(type(column[0]) is float for column in x):
            return
        equations = equations._replace(moments=sample_of(Columns(y, x=x)).moments())
    for j in range(data.predictors, 0, -1):
        widths = _roundings_to_blame(equations, j)
        if widths and _rounded_to(data.columns().x[j - 1]) in widths:
            way_out = "leave it out or, if the values of x are exact, pass them as Fractions"
            raise DependentError(j - 1, f"up to rounding; {way_out}")


def _roundings_to_blame(equations: Equations, j: int) -> list[int]:
    """Return the widths of float whose rounding could explain what the others leave of column j."""
    left = 1 / equations.solution.inverse_diagonal[j]  # all three are sums of squares
    size, spread = equations.moments.total(j, j), equations.moments.around_means(j, j)
    widths = []
    # Noise is a share of the spread, even if an offset was later taken away, or 16 roundings.
    if left * 10**24 <= spread or left * 2**98 <= size:  # 1e-12, or 2**-49
        widths.append(53)
    # Real data differ in the last bits of a float32 too, so those count only in a constant column.
    if left * 10**10 <= spread or max(left, spread) * 2**40 <= size:  # 1e-5, or 2**-20
        widths.append(24)
    return widths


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
