"""P-values and intervals, by hand and against the oracle."""

import math
from fractions import Fraction
from functools import partial

import pytest

import oracle
from regmetrics import UndefinedError, fit_line, fit_multiple, fit_polynomial
from samples import random_table

LINE = fit_line([1, 2, 3, 4, 5, 6], [5, 4, 6, 5, 6, 7])
near = partial(pytest.approx, rel=1e-12, abs=0)

# With an even number of degrees of freedom, the chance of a value within ±t is a finite sum.
# For 2, it is t / √(2 + t²); for 4, it is s·(3 - s²) / 2 at s = t / √(4 + t²).
T2 = 0.95 * math.sqrt(2 / (1 - 0.95**2))
S4 = 2 * math.sin(math.asin(0.95) / 3)  # solves s·(3 - s²) / 2 = 0.95
T4 = 2 * S4 / math.sqrt(1 - S4**2)


def around(centre, reach):
    return near((centre - reach, centre + reach))


def test_the_six_points():
    assert (LINE.n, LINE.degrees_of_freedom) == (6, 4)
    assert LINE.adjusted_r_squared == 37 / 77  # 1 - 32/77 · 5/4
    s = math.sqrt(45 / 77)  # t² = (3/7)² / (8/245) = 45/8
    assert LINE.coefficient_pvalues == (LINE.slope_pvalue,) == near((1 - s * (3 - s * s) / 2,))
    s = math.sqrt(105 / 118)  # t² = 4² / (52/105)
    assert LINE.intercept_pvalue == near(1 - s * (3 - s * s) / 2)
    assert LINE.slope_interval() == around(3 / 7, T4 * math.sqrt(8 / 245))
    assert LINE.coefficient_intervals() == (LINE.slope_interval(),)
    assert LINE.intercept_interval() == around(4, T4 * math.sqrt(52 / 105))
    # At x = 7, the variance of ŷ is 4/7 · (1/6 + 3.5² / 17.5) = 52/105, and the noise adds 4/7.
    assert LINE.confidence_interval(7) == around(7, T4 * math.sqrt(52 / 105))
    assert LINE.prediction_interval(7) == around(7, T4 * math.sqrt(112 / 105))
    assert LINE.prediction_interval([7, 7.0]) == [LINE.prediction_interval(7)] * 2
    assert LINE.confidence_interval([]) == LINE.prediction_interval([]) == []


def test_a_tiny_p_value():
    # Sxx = 42, Sxy = 42e9 + 4, and the squared error is 8 - 16/42 = 160/21. With 6 degrees of
    # freedom, a far tail is 5/16 · u³, at u = 1 - R².
    line = fit_line(range(1, 9), [10**9 * x + (-1) ** x for x in range(1, 9)])
    u = Fraction(160, 21) / (42 * 10**18 + 8 * 10**9 + 8)
    assert line.slope_pvalue == near(float(5 * u**3 / 16)) == near(1.86553849052555e-57)


@pytest.mark.parametrize(("power", "p"), [(300, 2 * 3**-0.5 / math.pi * 1e-300), (400, 0)])
def test_a_t_whose_square_no_float_can_hold(power, p):
    # t = 10**power · √3, and with one degree of freedom a far tail is 2 / (π·t).
    line = fit_line([-1, 0, 1], [-1, Fraction(1, 10**power), 1])
    assert line.slope_pvalue == near(p)


@pytest.mark.parametrize("scale", [1, 1e-200, Fraction(7, 3)])
def test_a_weighted_prediction(scale):
    # Σw = 6, x̄ = 8/3, Sxx = 22/3, Sxy = 25/3 and Syy = 77/6, so the squared error is 37/11.
    # At x = 5, ŷ = 19/6 + 25/22 · 7/3 = 64/11, with a variance of σ² · (1/6 + 49/66) = σ² · 10/11.
    line = fit_line([1, 2, 3, 4], [1, 3, 2, 5], weights=[scale * w for w in (1, 2, 1, 2)])
    light, heavy = (around(64 / 11, T2 * math.sqrt(37 / 22 * (10 / 11 + 1 / w))) for w in (1, 4))
    assert line.prediction_interval(5, weights=scale) == light
    assert line.prediction_interval(5, weights=[scale]) == light
    assert line.prediction_interval([5], weights=scale) == [light]
    assert line.prediction_interval([5, 5], weights=[scale, 4 * scale]) == [light, heavy]
    with pytest.raises(ValueError, match="weights="):
        line.prediction_interval(5)


@pytest.mark.parametrize("weights", [0, -1, [1, 0], [1], [1, float("nan")]])
def test_bad_weights_for_new_points(weights):
    with pytest.raises(ValueError, match="weights"):
        LINE.prediction_interval([1, 2], weights=weights)


@pytest.mark.parametrize("through_origin", [False, True])
@pytest.mark.parametrize(("offset", "unit"), [(0, 1), (1.7e9, 60), (0, 1e-40), (1e45, 1e35)])
def test_intervals_against_the_oracle(offset, unit, through_origin):
    a, b, y, w = zip(*random_table(6 - through_origin, 4))  # two points to spare, for a cubic
    x, w = [offset + unit * value for value in a], list(map(abs, w))
    new = [x[0], offset, offset + 30 * unit]

    def cubic(values):
        return [[Fraction(value) ** k for k in (1, 2, 3)] for value in values]

    def mixed(values):
        return [[Fraction(v), Fraction(v) ** 2, other] for v, other in zip(values, b)]

    options = {"weights": w, "through_origin": through_origin}
    for fit, rows, new_rows, points in [
        (fit_polynomial(x, y, 3, **options), cubic(x), cubic(new), new),
        (fit_multiple(mixed(x), y, **options), mixed(x), mixed(new), mixed(new)),
    ]:
        at = oracle.least_squares(rows, y, w, through_origin)["at"]
        expected = [around(float(y_hat), T2 * float(stderr)) for y_hat, stderr in map(at, new_rows)]
        assert fit.confidence_interval(points) == expected


def test_a_perfect_fit():
    line = fit_line([1, 2, 3], [2, 4, 6])
    assert (line.slope_pvalue, line.slope_interval()) == (0, (2, 2))
    assert line.confidence_interval(5) == line.prediction_interval(5) == (10, 10)
    with pytest.raises(UndefinedError, match="perfect fit"):
        _ = line.intercept_pvalue


def test_an_estimate_of_zero():
    assert fit_line([-1, 0, 1], [1, 0, 1]).slope_pvalue == 1


def test_the_intercept_through_the_origin():
    line = fit_line([1, 2, 3], [1, 2, 2], through_origin=True)
    assert (line.degrees_of_freedom, line.intercept_interval()) == (2, (0, 0))
    with pytest.raises(UndefinedError, match="held at 0"):
        _ = line.intercept_pvalue


@pytest.mark.parametrize(
    "figure",
    [
        *("adjusted_r_squared", "intercept_pvalue", "coefficient_pvalues", "slope_pvalue"),
        *("intercept_interval()", "coefficient_intervals()", "slope_interval()"),
        *("confidence_interval(1)", "prediction_interval(1)"),
    ],
)
def test_no_point_to_spare(figure):
    with pytest.raises(UndefinedError, match="as many parameters as points"):
        eval(f"line.{figure}", {"line": fit_line([0, 1], [1, 3])})


@pytest.mark.parametrize("level", [95, 1, 0, -0.5, float("nan")])
def test_a_bad_level(level):
    with pytest.raises(ValueError, match=r"level must be between 0 and 1, such as 0\.95"):
        LINE.slope_interval(level=level)


def test_an_interval_too_large_for_a_float():
    with pytest.raises(OverflowError, match="too large for a float"):
        fit_line([-1, 0, 1], [1e308, 0, 1e308]).confidence_interval(0)
