"""The F test, by hand."""

import math
from fractions import Fraction
from functools import partial

import pytest

from regmetrics import UndefinedError, fit_line, fit_multiple, fit_orthogonal, fit_polynomial

X, Y = range(5), [1, 1, 4, 8, 17]
LINE, QUADRATIC = fit_line(X, Y), fit_polynomial(X, Y, 2)
near = partial(pytest.approx, rel=1e-14, abs=0)

# Σy² = 371 and Syy = 894/5. The line explains 39²/10 of that. (2, -1, -2, -1, 2) is x² less its
# line, and explains 19²/14 more, which leaves 32/35 for 2 degrees of freedom.


def test_the_quadratic_against_the_line():
    statistic, pvalue = test = QUADRATIC.f_test(LINE)
    assert statistic == test.statistic == 1805 / 32  # 361/14 / (16/35)
    assert pvalue == test.pvalue == near(1 - math.sqrt(1805 / 1869))  # 1 - √(F / (2 + F))
    assert pvalue == QUADRATIC.coefficient_pvalues[1] == near(0.0172705919976776)


def test_all_the_coefficients():
    f = (Fraction(894, 5) - Fraction(32, 35)) / 2 / Fraction(16, 35)
    assert QUADRATIC.f_test() == near((float(f), float(1 / (1 + f))))  # for 2 and 2 degrees
    assert QUADRATIC.f_test() == QUADRATIC.f_test(fit_polynomial(X, Y, 0))
    assert LINE.f_test().pvalue == LINE.slope_pvalue
    assert fit_line([-1, 0, 1], [1, 0, 1]).f_test() == (0, 1)


def test_through_the_origin():
    origin = fit_line(X, Y, through_origin=True)  # it explains 101²/30 of Σy², and leaves 929/30
    assert origin.f_test().statistic == 4 * 101**2 / 929
    assert LINE.f_test(origin).pvalue == LINE.intercept_pvalue
    with_ones = fit_multiple([[x, 1, x * x] for x in X], Y, through_origin=True)
    assert with_ones.f_test(LINE) == QUADRATIC.f_test(LINE)


def test_weights_and_timestamps():
    options = {"weights": [0.5] * 5 + [0]}
    x, y = [17 * 10**17 + i for i in range(6)], [*Y, 99]
    assert fit_polynomial(x, y, 2, **options).f_test(fit_line(x, y, **options))[0] == 1805 / 32


def test_terms_in_any_order():
    cubic = fit_multiple([[x**3, x, x**2] for x in X], Y)
    smaller = fit_multiple([[x**2, x] for x in X[::-1]], Y[::-1])
    # (-1, 2, 0, -2, 1) explains 2²/10 more, which leaves 18/35.
    assert cubic.f_test(smaller).statistic == cubic.f_test(QUADRATIC).statistic == 7 / 9


def test_columns_that_look_alike():
    # Each column has the same Σx, Σx² and Σxy.
    a, b, c = [1, 1, 0, 0, 0, 0, 0], [0, 1, 1, 0, 0, 0, 0], [0, 0, 0, 1, 1, 0, 0]
    y = [1, 2, 1, 0, 3, 5, 7]
    full = fit_multiple(zip(c, a, b), y)
    assert full.f_test(fit_multiple(zip(a, b), y)).pvalue == full.coefficient_pvalues[0]
    # Each term needs a look-alike of its own. y itself, nearly, keeps the squared error small.
    nearly_y = [*y[:6], 8]
    with pytest.raises(ValueError, match="pass nested=True"):
        fit_multiple(zip(c, nearly_y, range(7)), y).f_test(fit_multiple(zip(a, b), y))
    with pytest.raises(ValueError, match="pass nested=True"):
        fit_multiple({"a": a, "y": nearly_y}, y).f_test(fit_multiple({"c": c}, y))


def test_named_terms():
    x = [{"t": t} for t in X]
    line, quadratic = fit_line(x, Y), fit_polynomial(x, Y, 2)
    columns = {"ones": [1] * 5, "square": [t * t for t in X], "t": X}
    for larger in (QUADRATIC, quadratic, fit_multiple(columns, Y, through_origin=True)):
        assert larger.f_test(line).statistic == larger.f_test(LINE).statistic == 1805 / 32
    assert fit_polynomial(x, Y, 3).f_test(quadratic).statistic == 7 / 9  # as above


def test_lack_of_fit():
    # Around the means 2, 7/2 and 6, the squared error is 2 + 9/2 + 8 = 29/2, with 3 degrees of
    # freedom. The line misses those means by 1/6, 1/3 and 1/6, twice each, which adds 1/3.
    x, y = [1, 1, 2, 2, 3, 3], [1, 3, 2, 5, 4, 8]
    means, line = fit_multiple([[v == 2, v == 3] for v in x], y), fit_line(x, y)
    assert means.f_test(line, nested=True).statistic == 2 / 29  # (1/3) / (29/6)
    with pytest.raises(ValueError, match="pass nested=True"):
        means.f_test(line)


def test_nested_in_another_coding():
    centred = fit_polynomial([x - 2 for x in X], Y, 2)
    assert centred.f_test(LINE, nested=True).statistic == 1805 / 32
    # A slope for each group: 1 and 3, against 2 for both, which adds 1² + 1² for each of them.
    # Each group's own errors are (1, -2, 1), so the noise is 12 / 3.
    x, y = [-1, 0, 1] * 2, [0, -2, 2, -2, -2, 4]
    slopes = fit_multiple([[v * (i < 3), v * (i >= 3)] for i, v in enumerate(x)], y)
    assert slopes.f_test(fit_line(x, y), nested=True).statistic == 1


@pytest.mark.parametrize("nested", [False, True])
@pytest.mark.parametrize(
    ("fit", "smaller", "cause"),
    [
        (LINE, QUADRATIC, "swapped"),
        (QUADRATIC, fit_line(X, [1, 1, 4, 8, 18]), "different data"),
        (QUADRATIC, fit_line(X, [-y for y in Y]), "different data"),
        (QUADRATIC, fit_line(X, Y, weights=[1, 2, 1, 1, 1]), "different data"),
        (QUADRATIC, fit_line(Y, Y), "smaller squared error"),
    ],
)
def test_what_cannot_be_nested(fit, smaller, cause, nested):
    with pytest.raises(ValueError, match=cause) as caught:
        fit.f_test(smaller, nested=nested)
    assert type(caught.value) is ValueError
    assert "nested=True" not in str(caught.value)


def test_look_alikes_cannot_make_f_negative():
    # The three columns look alike. With a and b, which do not overlap, the fit is closer.
    a, b, c = [1, 1, 0, 0, 0, 0, 0], [0, 0, 1, 1, 0, 0, 0], [0, 1, 1, 0, 0, 0, 0]
    y, useless = [9, 9, 9, 9, 0, 1, 2], [0, 0, 0, 0, 1, -2, 1]
    with pytest.raises(ValueError, match="smaller squared error"):
        fit_multiple(zip(a, c, useless), y).f_test(fit_multiple(zip(a, b), y))


def test_many_columns_that_look_alike():
    groups, y = [[int(i // 2 == j) for j in range(30)] for i in range(62)], [0, 1] * 30 + [4, 9]
    larger = fit_multiple([[*row[:20], i**2, i**3] for i, row in enumerate(groups)], y)
    with pytest.raises(ValueError, match="a term that this fit lacks"):
        larger.f_test(fit_multiple([row[:21] for row in groups], y))


@pytest.mark.parametrize(
    ("fit", "smaller", "error", "cause"),
    [
        (QUADRATIC, fit_line([0, 1, 2, 4, 3], Y), ValueError, "a term that this fit lacks"),
        (fit_polynomial(X, Y, 3, through_origin=True), LINE, ValueError, "this fit lacks"),
        (QUADRATIC, fit_orthogonal(X, Y), TypeError, "least-squares fit"),
        (LINE, fit_polynomial(X, Y, 1), UndefinedError, "no extra term"),
        (fit_polynomial(X, Y, 0), None, UndefinedError, "no extra term"),
        (fit_line(X, X), None, UndefinedError, "perfect fit"),
        (fit_polynomial(X, Y, 4), LINE, UndefinedError, "as many parameters as points"),
        (fit_line([-1, 0, 1], [-1, 1e-200, 1]), None, OverflowError, "too large"),
    ],
)
def test_refusals(fit, smaller, error, cause):
    with pytest.raises(error, match=cause) as caught:
        fit.f_test(smaller)
    assert type(caught.value) is error
