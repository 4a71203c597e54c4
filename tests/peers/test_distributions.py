"""The t, F and normal distributions, against mpmath."""

import decimal
from fractions import Fraction

import mpmath
import pytest

from regmetrics._distributions import ENDLESS, critical_value, p_value

every_df = pytest.mark.parametrize("df", [1, 2, 3, 7, 30, 299, 300, 10**4, 10**7, 10**10])


@mpmath.workdps(60)
def beyond(t, df):
    """Integrate the density from t on, in units of the distance over which it falls."""
    t, df = mpmath.mpf(t), mpmath.mpf(df)
    peak = mpmath.gamma((df + 1) / 2) / mpmath.gamma(df / 2) / mpmath.sqrt(df * mpmath.pi)
    unit, power = (df + t * t) / ((df + 1) * (1 + t)), -(df + 1) / 2
    area = mpmath.quad(
        lambda v: ((df + (t + unit * v) ** 2) / (df + t * t)) ** power, [0, 1, 10, 100, mpmath.inf]
    )
    return 2 * peak * (1 + t * t / df) ** power * unit * area


@every_df
@pytest.mark.parametrize("t", [1e-9, 0.5, 1, 1.7, 1.75, 2, 5, 37, 1e9, 1e99, 1e299])
def test_p_value(t, df):
    expected = pytest.approx(float(beyond(t, df)), rel=1e-13, abs=5e-324)
    assert p_value(Fraction(t) ** 2, df) == expected


@every_df
@pytest.mark.parametrize("level", [1e-20, 0.01, 0.5, 0.92, 0.95, 1 - 2**-53])
def test_critical_value(level, df):
    t = float(critical_value(Fraction(level), df))
    with mpmath.workdps(60):
        assert 1 - beyond(t * (1 - 1e-13), df) < level < 1 - beyond(t * (1 + 1e-13), df)


@pytest.mark.parametrize("df", [1, 2, 7, 30, 999, 10**4, 10**9])
@pytest.mark.parametrize("terms", [2, 3, 10, 51])
@pytest.mark.parametrize("f", [1e-9, 0.3, 1, 1.4, 3, 11, 25])
@mpmath.workdps(400)
def test_f(f, terms, df):
    odds = mpmath.mpf(f) * terms / df
    within = mpmath.betainc(terms / 2, df / 2, 0, odds / (1 + odds), regularized=True)
    assert p_value(Fraction(f), df, terms) == pytest.approx(float(1 - within), rel=1e-15, abs=0)


@pytest.mark.parametrize("z", [1e-20, 0.5, 2, 4.5, 4.7, 8, 37])
@mpmath.workdps(400)
def test_the_normal(z):
    tail = mpmath.erfc(z / mpmath.sqrt(2))
    assert p_value(Fraction(z) ** 2, ENDLESS) == float(tail)
    assert float(critical_value(1 - Fraction(str(tail)), ENDLESS)) == z


@pytest.mark.parametrize("terms", [2, 3, 10, 51])
@pytest.mark.parametrize("f", [0, 1e-9, 0.3, 1, 1.4, 3, 11, 25, 1e40])
@mpmath.workdps(60)
def test_f_with_known_errors_is_a_chi_squared(f, terms):
    tail = mpmath.gammainc(terms / 2, mpmath.mpf(f) * terms / 2, mpmath.inf, regularized=True)
    assert p_value(Fraction(f), ENDLESS, terms) == pytest.approx(float(tail), rel=1e-15, abs=0)


def test_the_callers_decimal_context_does_not_matter():
    with decimal.localcontext(
        decimal.Context(prec=3, traps=[decimal.Inexact, decimal.FloatOperation])
    ):
        assert p_value(Fraction(1), 1) == pytest.approx(0.5, rel=1e-15)  # 1 - 2·atan(1) / π
