# SPDX-License-Identifier: MIT
"""A fit's equation as text, for people to paste into a script or a spreadsheet, and so for floats.

Six digits are too few if terms cancel, or if y is large beside its spread, so it takes as many as
it needs. If the powers of x cancel past what a float holds, it takes those of x - c instead.
"""

from collections.abc import Sequence
from decimal import Context, Decimal
from fractions import Fraction
from itertools import count
from math import comb
from operator import mul

from .._sums.moments import Moments, X, Y
from .unrounded import UnroundedFit

SAFE_DIGITS = 13  # of a float's 16, which leaves three for the roundings on the way
TIMESTAMP_DIGITS = 20  # a centre this long is written in full: as an int, it subtracts exactly


def printed_equation(fit: UnroundedFit, variables: list[str]) -> tuple[list[str], int]:
    """Return the parts of a text like "y = 4 + 0.5*x - 2*x^2", and how many digits it needs."""
    moments, terms, allowed = fit.equations.moments, fit.equations.fitted, _allowed_error(fit)
    centre, centre_digits = Decimal(0), 0
    if len(variables) == 1 and _powers_cancel(fit, allowed):
        centre, centre_digits = _round_centre(moments)
    if centre:
        size = _like_a_float(centre.copy_abs(), max(centre_digits, TIMESTAMP_DIGITS))
        variables = [f"({variables[0]} {'-' if centre > 0 else '+'} {size})"]
        terms = range(terms.stop)  # through the origin too, it now has a constant

    exact = list(map(_quotient, _shifted(fit.estimates, Fraction(centre))))
    for digits in count(6):
        printed = [_to_digits(b, digits) for b in exact]
        in_powers_of_x = _shifted(list(map(Fraction, printed)), -Fraction(centre))
        # A rounded constant can move a fit off the origin, and so make its error smaller.
        if abs(_error_of(in_powers_of_x, moments) - fit.squared_error) <= allowed:
            break

    factors = ["", *(f"*{name}" for name in fit.equations.term_names(variables))]
    first, *others = (_like_a_float(printed[j], digits) + factors[j] for j in terms)
    signed = [f"- {part[1:]}" if part.startswith("-") else f"+ {part}" for part in others]
    return [f"y = {first}", *signed], max(digits, centre_digits)


def _allowed_error(fit: UnroundedFit) -> Fraction:
    """Return how much the equation's squared error may differ from the fit's.

    Moving the predictions by d adds Σd² to it. As a root mean square, d may be 1 in 50,000 of their
    size, and 1 in 1,000 of y's spread, which costs at most 1e-6 of R².
    """
    moments = fit.equations.moments
    allowed = (moments.total(Y, Y) - fit.squared_error) / 50_000**2  # Σŷ² is Σy² - Σe²
    if variation := moments.around_means(Y, Y):
        allowed = min(allowed, variation / 1000**2)
    return allowed


def _powers_cancel(fit: UnroundedFit, allowed: Fraction) -> bool:
    """Tell whether a term b·xʲ is so large that a float's rounding of it would show in the sum."""
    moments, b = fit.equations.moments, fit.estimates
    squares = (b[j] ** 2 * moments.total(j, j) for j in range(1, len(b)))
    return fit.parameters > 1 and max(squares) > allowed * 10 ** (2 * SAFE_DIGITS)


def _round_centre(moments: Moments) -> tuple[Decimal, int]:
    """Return x̄, rounded at the leading digit of x's spread, and how many digits that leaves."""
    x_mean, variance = moments.mean(X), moments.around_means(X, X) / moments.weight
    last_place = _leading_place(variance) // 2  # that of its square root
    digits = _leading_place(x_mean) - last_place + 1
    if x_mean == 0 or digits < 1:  # x lies about 0 already
        return Decimal(0), 0
    return _to_digits(_quotient(x_mean), digits), digits


def _leading_place(value: Fraction) -> int:
    """Return the power of ten of a number's first digit, at any size."""
    return _to_digits(_quotient(value), 6).adjusted()


def _shifted(b: list[Fraction], c: Fraction) -> list[Fraction]:
    """Return a polynomial's coefficients in powers of x - c, by expanding each (c + (x - c))ᵏ."""
    if c == 0:
        return b
    return [
        sum((comb(k, j) * c ** (k - j) * b[k] for k in range(j, len(b))), Fraction())
        for j in range(len(b))
    ]


def _error_of(coefficients: Sequence[Fraction], moments: Moments) -> Fraction:
    """Return Σ w·(ŷ - y)² for a model with any coefficients."""
    b = [*coefficients, Fraction(-1)]
    rows = (b[i] * (2 * sum(map(mul, b[:i], row)) + b[i] * row[i]) for i, row in enumerate(moments))
    return sum(rows, Fraction())


def _quotient(value: Fraction) -> tuple[Decimal, Decimal]:
    """Long ints are slow to convert, so do it once for all the numbers of digits that are tried."""
    return Decimal(value.numerator), Decimal(value.denominator)


def _to_digits(quotient: tuple[Decimal, Decimal], digits: int) -> Decimal:
    context = Context(prec=digits, traps=[])
    return context.divide(*quotient).normalize(context)


def _like_a_float(value: Decimal, digits: int) -> str:
    if -4 <= value.adjusted() < digits:
        return f"{value:f}"
    mantissa, exponent = f"{value:e}".split("e")
    return f"{mantissa}e{int(exponent):+03}"
