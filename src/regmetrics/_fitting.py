# SPDX-License-Identifier: MIT
"""From checked columns to a Solution: which sums to take, and when to refuse.

Exact arithmetic brings two dangers of its own. Its integers grow with the number of parameters,
so the cost is estimated first. And it would faithfully fit the rounding noise that separates
Celsius from Fahrenheit, so float columns must differ by more than their own rounding.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from math import frexp, lcm
from typing import Any

from ._columns import Column, Weights, aligned
from ._dot import IS_WIDE
from ._exact import integers
from ._exceptions import UndefinedError
from ._products import close_products, exact_products, power_products, products
from ._solve import DependentError, Solution, TooCoarseError, solve
from ._totals import count
from ._values import FLOAT_BITS

MAX_DEGREE = 20
MAX_PREDICTORS = 50
_MAX_WORK = 5 * 10**13  # parameters³ × (bits of the determinant)², which is some seconds

_USE_NUMPY = "for a larger model, use numpy.linalg.lstsq"


def solve_polynomial(
    x: Column, y: Column, degree: int, weights: Weights | None, through_origin: bool
) -> Solution:
    """Fit y to the powers of x."""
    if degree > MAX_DEGREE:
        raise ValueError(f"degree is {degree}, but the limit is {MAX_DEGREE}; {_USE_NUMPY}")
    if degree == 0 and through_origin:
        raise UndefinedError("degree 0 through the origin has nothing to fit; raise the degree")
    n = count(y, weights)
    try:
        if degree == 1:
            return _solve_linear([x], y, weights, through_origin)
        if degree > 2:
            _check_cost([x], range(1, degree + 1), y, weights)
        return solve(products(partial(power_products, degree), [x, y], weights), n, through_origin)
    except DependentError as error:
        raise UndefinedError(_why_no_power(error.index + 1, degree, through_origin)) from None


def solve_multiple(
    xs: Sequence[Column],
    y: Column,
    weights: Weights | None,
    through_origin: bool,
    dtypes: Sequence[object],
    labels: Sequence[Any],
) -> Solution:
    """Fit y to several columns. Their dtypes tell how finely they were rounded."""
    if len(xs) > MAX_PREDICTORS:
        raise ValueError(
            f"x has {len(xs)} columns, but the limit is {MAX_PREDICTORS}; {_USE_NUMPY}"
        )
    if len(xs) > 2:
        _check_cost(xs, [1], y, weights)
    precisions = [_precision(x, dtype) for x, dtype in zip(xs, dtypes)]
    try:
        try:
            return _solve_linear(xs, y, weights, through_origin, precisions)
        except DependentError as error:
            if error.exactly:
                raise
        # One huge or heavy row can drown the others in its rounding. A true dependence shows
        # under any weights, so look again with weights that even the rows out.
        even = _even_weights(xs, weights)
        precisions = [None if _is_whole(x, bits) else bits for x, bits in zip(xs, precisions)]
        _check_cost(xs, [1], y, even)
        _solve_linear(xs, y, even, through_origin, precisions)
        return _solve_linear(xs, y, weights, through_origin)
    except DependentError as error:
        raise UndefinedError(
            _why_no_column(error, labels, count(y, weights), len(xs), through_origin)
        ) from None


def _solve_linear(
    xs: Sequence[Column],
    y: Column,
    weights: Weights | None,
    through_origin: bool,
    precisions: Sequence[int | None] = (),
) -> Solution:
    n, columns = count(y, weights), [*xs, y]
    if IS_WIDE and weights is None and n > 50:  # below that, integers are as quick
        with suppress(TooCoarseError):
            return solve(products(close_products, columns, None), n, through_origin, precisions)
    return solve(products(exact_products, columns, weights), n, through_origin, precisions)


def _why_no_power(power: int, degree: int, through_origin: bool) -> str:
    term = "slope" if degree == 1 else "coefficient of x" + f"^{power}" * (power > 1)
    which = "distinct nonzero" if through_origin else "distinct"
    found = f"has only {power - through_origin} {which} value(s)"
    if power == 1:
        found = "is all zero" if through_origin else "is constant"
    needed = degree + (not through_origin)
    return f"the {term} is undefined because x {found}; the fit needs {needed} {which} x value(s)"


def _why_no_column(
    error: DependentError, labels: Sequence[Any], n: int, p: int, through_origin: bool
) -> str:
    column = f"column {error.index}" + (f" ({labels[error.index]!r})" if labels else "")
    parameters = p + (not through_origin)
    if n < parameters:
        cause = f"{parameters} parameters need at least {parameters} points, and there are {n}"
    else:
        cause = "it is zero" if through_origin else "it is constant"
        cause += " or a combination of the columns before it" * (error.index > 0)
        cause += ", up to rounding" * (not error.exactly) + "; leave it out"
    return f"the coefficient of {column} of x is undefined because {cause}"


def _precision(x: Column, dtype: object) -> int | None:
    if x.kind is not float:
        return None
    return next((bits for name, bits in FLOAT_BITS.items() if name in str(dtype).lower()), 53)


def _is_whole(x: Column, bits: int | None) -> bool:
    """Tell whether a column holds whole numbers with a bit to spare, which were never rounded."""
    return not bits or all(
        v.is_integer() and abs(v) < 2 ** (bits - 1) for v in map(float, x.values)
    )


def _even_weights(xs: Sequence[Column], weights: Weights | None) -> Weights:
    """Weight each row down by the square of how far it outgrows a typical row, in powers of 2."""
    excess = [0] * xs[0].size
    for x in xs:
        if x.kind is float:
            sizes = [frexp(value)[1] if value else None for value in x.values]
            known = sorted(size for size in sizes if size is not None)
            typical = known[(len(known) - 1) // 2] if known else 0
            excess = [e if s is None else max(e, s - typical) for e, s in zip(excess, sizes)]
    most = max(excess)
    even = [
        4 ** (most - e) if not weights or weights.values[i] else 0 for i, e in enumerate(excess)
    ]
    return Weights(even, "", "")


def _check_cost(
    xs: Sequence[Column], powers: Sequence[int], y: Column, weights: Weights | None
) -> None:
    """Refuse a fit whose integers would be too long to solve for in some seconds."""
    columns = [*xs, y, weights] if weights else [*xs, y]
    parameters = len(xs) * len(powers) + 1
    repeats = [2 * sum(powers)] * len(xs) + [2, parameters]  # how often each enters a determinant
    scales, sizes = [1] * len(columns), [-(10**9)] * len(columns)
    for blocks, w in aligned([*xs, y], weights):
        for j, block in enumerate([*blocks, w] if w else blocks):
            values, scale = integers(block)
            scales[j] = lcm(scales[j], scale)
            sizes[j] = max(sizes[j], max(map(abs, values)).bit_length() - scale.bit_length())
        bits = sum(
            k * (size + scale.bit_length()) for k, size, scale in zip(repeats, sizes, scales)
        )
        if parameters**3 * bits**2 > _MAX_WORK:
            raise ValueError(
                f"the data span too many digits for an exact fit of {parameters} parameters; "
                "round the tiniest values to 0, rescale huge ones, or use numpy.linalg.lstsq"
            )
