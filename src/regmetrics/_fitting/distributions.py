# SPDX-License-Identifier: MIT
"""Student's t distribution, with df degrees of freedom.

The chance of a value beyond ±t is the incomplete beta function I(x; df/2, 1/2), at
x = df / (df + t²). It is worked out in Decimals: floats lose a digit whenever df grows tenfold, and
cannot hold the t² of a tiny tail.
"""

from contextlib import AbstractContextManager
from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_EVEN, Context, Decimal, localcontext
from fractions import Fraction
from functools import lru_cache
from itertools import count
from math import exp, gamma, pi, sqrt

_HALF = Decimal("0.5")


def p_value(t_squared: Fraction, df: int) -> float:
    """Return the chance of a value beyond ±t."""
    with _digits():
        _, beyond = _chances(Decimal(t_squared.numerator) / t_squared.denominator, df)
    return float(beyond)


@lru_cache
def critical_value(level: Fraction, df: int) -> float:
    """Return the t for which the chance of a value within ±t is `level`, by bisection."""
    with _digits():
        odds = Decimal(level.numerator) / (level.denominator - level.numerator)
        low, high = odds / (odds + 1), odds + 1  # t is between level and 1 / (1 - level)
        while high - low > low / 10**15:
            t = (low * high).sqrt()
            within, beyond = _chances(t * t, df)
            low, high = (t, high) if within < odds * beyond else (low, t)
        return float((low + high) / 2)


def _chances(t_squared: Decimal, df: int) -> tuple[Decimal, Decimal]:
    """Return the chances of a value within ±t and beyond, each from where its fraction is quick."""
    a, x, rest = df * _HALF, df / (df + t_squared), t_squared / (df + t_squared)
    front = x.sqrt() ** df * rest.sqrt() * Decimal.from_float(_gamma_ratio(df / 2) / sqrt(pi))
    if x < (a + 1) / (a + _HALF + 2):
        beyond = front / a * _continued_fraction(x, a, _HALF)
        return 1 - beyond, beyond
    within = front / _HALF * _continued_fraction(rest, _HALF, a)
    return within, 1 - within


def _gamma_ratio(a: float) -> float:
    """Return Γ(a + 1/2) / Γ(a). Where Γ overflows, Stirling's series is as good."""
    if a < 150:
        return gamma(a + 0.5) / gamma(a)
    return sqrt(a) * exp(-1 / (8 * a) + 1 / (192 * a**3) - 1 / (640 * a**5))


def _continued_fraction(x: Decimal, a: Decimal, b: Decimal) -> Decimal:
    """Return 1 / (1 + d₁ / (1 + d₂ / (1 + …))) for the incomplete beta function."""
    top, bottom = Decimal(1), Decimal(1)  # of the fraction so far, and of the one before it
    last_top, last_bottom = Decimal(0), Decimal(1)
    for m in count():
        before = top / bottom
        odd = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))
        even = (m + 1) * (b - m - 1) * x / ((a + 2 * m + 1) * (a + 2 * m + 2))
        for d in (odd, even):
            top, last_top = top + d * last_top, top
            bottom, last_bottom = bottom + d * last_bottom, bottom
        if abs(top / bottom - before) * 10**18 <= abs(before):
            break
    return top / bottom


def _digits() -> AbstractContextManager[Context]:
    """Work to 38 digits, whatever the caller has set."""
    return localcontext(Context(38, ROUND_HALF_EVEN, MIN_EMIN, MAX_EMAX, traps=[]))
