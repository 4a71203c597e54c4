"""Known errors, and reading x from y."""

import json
import math
from decimal import Context
from fractions import Fraction
from functools import partial
from statistics import NormalDist

import pytest

import oracle
from regmetrics import UndefinedError, fit_line, fit_multiple, fit_polynomial, load_fit

near = partial(pytest.approx, rel=1e-12, abs=0)
Z = NormalDist().inv_cdf(0.975)
X, W = [0, 1, 2], [4, 4, 1]  # Σw = 9, x̄ = 2/3 and Sxx = 8 - 4 = 4


@pytest.mark.parametrize("fit", [fit_line, fit_multiple, partial(fit_polynomial, degree=1)])
@pytest.mark.parametrize("y", [[0, 1, 2], [5, -70, 2], [0, 0, 0]])
def test_standard_errors_come_from_the_weights_alone(fit, y):
    known = fit(X, y, weights=W, known_errors=True)
    assert known.coefficient_stderrs == (1 / 2,)  # √(1 / Sxx)
    assert known.intercept_stderr == near(math.sqrt(2 / 9))  # 1/9 + x̄²/Sxx
    with pytest.raises(ValueError, match="known_errors=True needs weights="):
        fit(X, y, known_errors=True)


def test_known_errors_by_hand():
    # ȳ = 1, Sxy = 14 - 6 = 8 and Syy = 29 - 9 = 20, so the line is 2x - 1/3, and Σ w·e² = 20 - 16.
    line = fit_line(X, [0, 1, 5], weights=W, known_errors=True)
    assert line.chi_squared == 4
    assert line.slope_pvalue == near(math.erfc(4 / math.sqrt(2)))
    assert line.slope_interval() == near((2 - Z / 2, 2 + Z / 2))
    assert line.confidence_interval(2)[1] == near(11 / 3 + Z * math.sqrt(5 / 9))  # 1/9 + (4/3)²/4
    assert line.prediction_interval(2, weights=9)[1] == near(11 / 3 + Z * math.sqrt(6 / 9))
    assert str(line).endswith("known errors, chi^2 = 4")
    assert str(line).splitlines()[1].split()[-2] == "z"


def test_what_still_comes_from_the_residuals():
    x, y, w = [0, 1, 2, 4], [1, 3, 2, 6], [1, 2, 1, 4]
    known, relative = (fit_line(x, y, weights=w, known_errors=k) for k in (True, False))
    for name in ("residual_stderr", "r_squared", "adjusted_r_squared"):
        assert getattr(known, name) == getattr(relative, name)
    assert load_fit(json.loads(json.dumps(known.as_dict()))) == known != relative
    assert (known.as_dict()["chi_squared"], relative.as_dict()["chi_squared"]) == (261 / 80, None)
    with pytest.raises(UndefinedError, match="known_errors=True"):
        _ = relative.chi_squared


def test_known_errors_in_the_f_test_and_in_influence():
    # The slope is 1, and Sxx = 4·10. The third point has e = 4 - 12/5 and h = 1/5.
    x, y, w = range(5), [0, 1, 4, 3, 4], [4] * 5
    line = fit_line(x, y, weights=w, known_errors=True)
    assert line.f_test() == (40, line.slope_pvalue) == near((40, math.erfc(math.sqrt(20))))
    assert f"F = 40, p-value of F = {math.erfc(math.sqrt(20)):.6g}" in str(line)
    odd = line.influence(x, y, weights=w)
    assert odd.studentized_residual[2] == near(8 / math.sqrt(5))  # 8/5 · √4 / √(4/5)
    assert odd.cooks_distance[2] == 8 / 5  # 64/5 / 2 · (1/5) / (4/5)


def test_known_errors_give_a_perfect_fit_answers():
    x, y, w = [-1, 0, 1], [0, 0, 3], [1] * 3  # Syy = 6, and the line explains 9/2 of it
    line, exact = (fit_polynomial(x, y, d, weights=w, known_errors=True) for d in (1, 2))
    assert exact.f_test() == near((3, math.exp(-3)))  # 2F is a chi-squared of two degrees
    assert exact.f_test(line) == near((3 / 2, math.erfc(math.sqrt(3 / 4))))
    assert exact.influence(x, y, weights=w) == ([1] * 3, *[[None] * 3] * 3)
    # The middle point has e = -1 and h = 1/3, although the other two have no point to spare.
    assert line.influence(x, y, weights=w).studentized_residual[1] == near(-math.sqrt(3 / 2))
    perfect = fit_line(x, x, weights=w, known_errors=True).influence(x, x, weights=w)
    assert perfect.studentized_residual == perfect.cooks_distance == [0] * 3


def test_known_errors_need_no_point_to_spare():
    line = fit_line(X, [0, 3, 99], weights=[2, 2, 0], known_errors=True)  # Sxx = 1
    assert (line.slope_stderr, line.chi_squared) == (1, 0)
    assert line.slope_pvalue == near(math.erfc(3 / math.sqrt(2)))
    assert line.slope_interval() == near((3 - Z, 3 + Z))
    assert (
        fit_line([2], [1], weights=[4], through_origin=True, known_errors=True).slope_stderr
        == 1 / 4
    )


def test_inverse_by_hand():
    line = fit_line(range(4), [1, 3, 2, 5])  # 11/10 + 11x/10
    assert line.inverse(20) == 189 / 11
    assert line.inverse([0, 11.0]) == [-1, 9]
    assert line.inverse([]) == []
    with pytest.raises(UndefinedError, match="not significant"):
        line.inverse_interval(20)


def test_the_interval_by_hand():
    # With 2 degrees of freedom, t² = 2·level² / (1 - level²), which is 2/3 at 1/2. σ² = 27/20, so
    # at y = ȳ the edge is where (11u/10)² = 9/10 · (1/w + 1/4 + u²/5), which is
    # u² = 90/103 · (1/w + 1/4).
    line = fit_line(range(4), [1, 3, 2, 5])
    one, four = (math.sqrt(90 / 103 * (1 / w + 1 / 4)) for w in (1, 4))
    assert line.inverse_interval(2.75, level=0.5) == near((1.5 - one, 1.5 + one))
    both = line.inverse_interval([2.75] * 2, level=0.5, weights=[1, 4])
    assert both == [near((1.5 - u, 1.5 + u)) for u in (one, four)]


def test_a_slope_that_is_only_just_significant():
    # The slope's t² is 121/27, so the edge is at level² = 121/175.
    line, level = fit_line(range(4), [1, 3, 2, 5]), Fraction(Context(prec=40).sqrt(121 * 175)) / 175
    level -= Fraction(1, 10**15)
    k = 2 * level**2 / (1 - level**2) * Fraction(27, 20)
    u = math.sqrt(k * Fraction(5, 4) / (Fraction(121, 100) - k / 5))
    assert line.inverse_interval(2.75, level=level) == pytest.approx((1.5 - u, 1.5 + u), rel=1e-10)


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("through_origin", [False, True])
@pytest.mark.parametrize("known_errors", [False, True])
def test_the_ends_are_where_the_prediction_interval_meets_y(sign, through_origin, known_errors):
    y, options = [sign * v for v in (2.1, 3.9, 6.2, 7.8, 10.1)], {"weights": [9, 4, 4, 1, 2]}
    options |= {"through_origin": through_origin, "known_errors": known_errors}
    line = fit_line(range(1, 6), y, **options)
    low, high = line.inverse_interval(sign * 9, weights=3)
    assert low < line.inverse(sign * 9) < high
    at_low, at_high = (ends[::sign] for ends in line.prediction_interval([low, high], weights=3))
    assert (at_low[1], at_high[0]) == near((sign * 9, sign * 9))
    with pytest.raises(ValueError, match=r"weights=.* m readings .* has weight m\*w"):
        line.inverse_interval(9)


@pytest.mark.parametrize(("x_unit", "y_unit"), [(1, 1), (1e-300, 1), (1, 1e290), (1e290, 1e-300)])
@pytest.mark.parametrize("offset", [0, 10**14])
def test_the_interval_against_the_quadratic_formula(x_unit, y_unit, offset):
    # As in the test by hand, but in other units: the edge is where
    # (d - 11u/10)² = 9/10 · (1/w + 1/4 + u²/5), which is 103u² - 220·d·u + c = 0.
    x_unit, y_unit = Fraction(x_unit), Fraction(y_unit)
    x, y = [x_unit * v for v in range(4)], [y_unit * (offset + v) for v in (1, 3, 2, 5)]
    for d, w in ((Fraction(-7, 3), 1), (Fraction(1, 10**9), 10**12), (10**6, Fraction(1, 8))):
        c = 100 * d**2 - 90 * (1 / Fraction(w) + Fraction(1, 4))
        centre = Fraction(3, 2) + Fraction(110, 103) * d
        half = oracle.root((110 * d) ** 2 - 103 * c) / 103
        reading = y_unit * (offset + Fraction(11, 4) + d)
        ends = fit_line(x, y).inverse_interval(reading, level=0.5, weights=w)
        assert ends == near((float(x_unit * (centre - half)), float(x_unit * (centre + half))))


def test_an_interval_past_the_largest_float():
    line = fit_line([0, 1e307, 2e307, 3e307], [1, 3, 2, 5])
    assert line.inverse_interval([], level=0.5) == []
    for reading in (15, 1e300):
        with pytest.raises(OverflowError, match="too large"):
            line.inverse_interval(reading, level=0.5)


def test_timestamps():
    y, start = [2.1, 3.9, 6.2, 7.8, 10.1], 17 * 10**8
    plain, timed = fit_line(range(5), y), fit_line(range(start, start + 5), y)
    assert timed.inverse(9) == start + plain.inverse(9)
    assert timed.inverse_interval(9) == tuple(start + end for end in plain.inverse_interval(9))


def test_a_perfect_line_and_a_flat_one():
    assert fit_line([0, 1, 2], [1, 3, 5]).inverse_interval(9) == (4, 4)
    flat = fit_line([-1, 0, 1], [1, 0, 1])
    for method in (flat.inverse, flat.inverse_interval):
        with pytest.raises(UndefinedError, match="flat"):
            method(1)


def test_a_reading_is_y_whatever_x_was_called():
    line = fit_line([{"dose": x} for x in range(3)], [1, 3, 5])
    assert line.inverse([{"signal": 9}]) == [4]
    with pytest.raises(ValueError, match=r"^y\[1\] is None"):
        line.inverse([1, None])


def test_a_huge_weight_gives_where_the_line_itself_reaches_y():
    # Standard addition. ŷ = 2 + 2x, and with σ = 1, its variance is 1/3 + (x - 1)²/2. The ends are
    # where ŷ is Z standard errors from 0: below it at the low end, and above it at the high one.
    line = fit_line([0, 1, 2], [2, 4, 6], weights=[1, 1, 1], known_errors=True)
    for x, sign in zip(line.inverse_interval(0, weights=1e300), (-1, 1)):
        assert 2 + 2 * x == near(sign * Z * math.sqrt(1 / 3 + (x - 1) ** 2 / 2))
    with pytest.raises(ValueError, match=r"^weights must be positive and finite, not inf$"):
        line.inverse_interval(0, weights=math.inf)
