# SPDX-License-Identifier: MIT
"""The F distribution, for some terms on test and df degrees of freedom in the noise.

It serves Student's t too, since t² is an F of one term, and the normal, which is t with endless df.
The chance of a value beyond F is the incomplete beta function I(x; df/2, terms/2), at
x = df / (df + terms·F). It is worked out in Decimals: floats lose a digit whenever df grows
tenfold, and cannot hold the F of a tiny tail.
"""

from contextlib import AbstractContextManager
from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_EVEN, Context, Decimal, localcontext
from fractions import Fraction
from functools import lru_cache
from itertools import count

ENDLESS = 10**30  # with so many degrees of freedom, no float can tell t from the normal
_CLOSE = Decimal("1e-28")  # far more than a float shows, since a line's inverse interval can cancel


def p_value(f: Fraction, df: int, terms: int = 1) -> float:
    """Return the chance of a value beyond F. For one term, that is the chance beyond ±t = ±√F."""
    with _digits():
        _, beyond, _ = _chances(_decimal(f * terms / df), Decimal(df) / 2, Decimal(terms) / 2)
    return float(beyond)


@lru_cache
def critical_value(level: Fraction, df: int) -> Fraction:
    """Return the t for which the chance of a value within ±t is `level`.

    The logarithm of either chance is concave in ln t², so Newton's method converges from anywhere.
    """
    with _digits() as context:
        t_squared = 1 - 2 * _decimal(1 - level).ln()  # about right for the normal
        while True:
            within, beyond, slope = _chances(t_squared / df, Decimal(df) / 2, Decimal(1) / 2)
            if level < 0.5:  # work with the smaller chance, which has all its digits
                step = (_decimal(level) / within).ln() * within / slope
            else:
                step = (beyond / _decimal(1 - level)).ln() * beyond / slope
            t_squared *= step.exp()
            if step * step < _CLOSE:  # each step doubles the digits
                context.prec = 28
                return Fraction(t_squared.sqrt())


def _chances(odds: Decimal, a: Decimal, b: Decimal) -> tuple[Decimal, Decimal, Decimal]:
    """Return the chances within and beyond F = odds·df/terms, and the first one's slope in ln F."""
    x, rest = 1 / (1 + odds), odds / (1 + odds)
    turn, beta = _turning_point(a, b)
    slope = _powers(x, rest, a, b) / beta
    if x < turn:
        beyond = slope * _continued_fraction(x, a, b)
        return 1 - beyond, beyond, slope
    within = slope * _continued_fraction(rest, b, a)
    return within, 1 - within, slope


@lru_cache
def _turning_point(a: Decimal, b: Decimal) -> tuple[Decimal, Decimal]:
    """Return an x where both fractions are quick, and B(a, b), which makes the chances add to 1."""
    x = (a + 10) / (a + b + 20)
    both = _continued_fraction(x, a, b) + _continued_fraction(1 - x, b, a)
    return x, _powers(x, 1 - x, a, b) * both


def _powers(x: Decimal, rest: Decimal, a: Decimal, b: Decimal) -> Decimal:
    return x.sqrt() ** (2 * a) * rest.sqrt() ** (2 * b)  # whole powers are quicker than halves


def _continued_fraction(x: Decimal, a: Decimal, b: Decimal) -> Decimal:
    """Return (1/a) / (1 + d₁ / (1 + d₂ / (1 + …))) for the incomplete beta function."""
    top, bottom = Decimal(1), Decimal(1)  # of the fraction so far, and of the one before it
    last_top, last_bottom = Decimal(0), Decimal(1)
    for m in count():
        before = top / bottom
        odd = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))
        even = (m + 1) * (b - m - 1) * x / ((a + 2 * m + 1) * (a + 2 * m + 2))
        for d in (odd, even):
            top, last_top = top + d * last_top, top
            bottom, last_bottom = bottom + d * last_bottom, bottom
        if abs(top / bottom - before) <= _CLOSE * abs(before):
            break
    return top / bottom / a


def _decimal(value: Fraction) -> Decimal:
    return Decimal(value.numerator) / value.denominator


def _digits() -> AbstractContextManager[Context]:
    """Work to 76 digits, whatever the caller has set."""
    return localcontext(Context(76, ROUND_HALF_EVEN, MIN_EMIN, MAX_EMAX, traps=[]))
