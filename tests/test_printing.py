"""What is printed is true, and ASCII."""

import ast
import re
from fractions import Fraction
from functools import partial
from pathlib import Path

import pytest

import oracle
import regmetrics as rm
from samples import random_table

MINUTES, YEARS = [1_700_000_000 + 60 * i for i in range(9)], range(1990, 2025)


def printed_model(fit):
    """Return the printed equation as a function of x, in exact arithmetic."""
    equation, _ = str(fit).split("estimate")
    equation = " ".join(equation.split()[2:]).replace("^", "**")
    exact = re.sub(r"(?<![\[\d])\d[\d.]*(e[-+]\d+)?", r"Fraction('\g<0>')", equation)
    return eval(f"lambda x: {exact}", {"Fraction": Fraction})


def test_a_summary():
    # y is 1 - 2a + 3b plus (1, -1, -1, 1). With one point to spare, p = 1 - 2·atan(|t|) / π.
    # R² = 13/17, and adjusted, 5/17. F = 13/2 / 4, whose p-value here is √(1 - R²).
    assert str(rm.fit_multiple({"a": [0, 1, 0, 1], "b": [0, 0, 1, 1]}, [2, -2, 3, 3])) == (
        "y = 1 - 2*a + 3*b\n"
        "           estimate  std. error        t   p-value\n"
        "intercept         1     1.73205  0.57735  0.666667\n"
        "a                -2           2       -1       0.5\n"
        "b                 3           2      1.5  0.374334\n"
        "R^2 = 0.764706, adjusted R^2 = 0.294118, residual std. error = 2\n"
        "n = 4, degrees of freedom = 1, F = 1.625, p-value of F = 0.485071"
    )
    assert repr(rm.fit_line([0, 1], [1, 3])) == "Line(slope=2.0, intercept=1.0)"


@pytest.mark.parametrize(
    ("fit", "equation"),
    [
        (rm.fit_polynomial([1, 2], [-2, -6], 2, through_origin=True), "y = -1*x - 1*x^2"),
        (rm.fit_polynomial([1, 2], [0, 0], 0), "y = 0"),
        (rm.fit_line([0, 3], [Fraction(1, 3)] * 2), "y = 0.333333 + 0*x"),
        (rm.fit_line([0, 3], [1000, 1001]), "y = 1000 + 0.333333*x"),
        (rm.fit_line([0, 3 * 10**7], [10**7, 10**7 + 1]), "y = 1e+07 + 3.33333e-08*x"),
        (rm.fit_multiple([[0, 0], [1, 0], [0, 1]], [1, 3, 4]), "y = 1 + 2*x[0] + 3*x[1]"),
        (rm.fit_multiple({"Größe {}": [0, 1]}, [1, 3]), "y = 1 + 2*Größe {}"),
    ],
)
def test_ordinary_equations_are_short(fit, equation):
    assert str(fit).splitlines()[0] == equation


@pytest.mark.parametrize("x", [MINUTES, YEARS])
@pytest.mark.parametrize("degree", [1, 2, 3, 6])
def test_the_equation_gives_the_predictions(x, degree):
    fit = rm.fit_polynomial(x, [20 + i * i % 5 for i in range(len(x))], degree)
    assert max(map(len, str(fit).splitlines())) <= 80
    printed = list(map(float, map(printed_model(fit), x)))
    assert printed == pytest.approx(fit.predict(x), rel=5e-5)


def test_a_y_that_is_large_beside_its_spread():
    # Sxy = 125 and Sxx = 250, so the slope is 1/2, and the intercept 10,000,036 - 30/2.
    line = rm.fit_line([20, 25, 30, 35, 40], [10**7 + v for v in (31, 34, 35, 39, 41)])
    equation, _, intercept, *_ = str(line).splitlines()
    assert equation == "y = 10000021 + 0.5*x"
    assert intercept.split()[1] == "1e+07"


@pytest.mark.parametrize(
    "model", [rm.fit_line, partial(rm.fit_polynomial, degree=3), rm.fit_multiple]
)
@pytest.mark.parametrize("offset", [0, 51.5, 1e4, -1e7, 1e13])
@pytest.mark.parametrize("through_origin", [False, True])
@pytest.mark.parametrize("errors", ["equal", "relative", "known"])
def test_the_equation_scores_the_r_squared_under_it(model, offset, through_origin, errors):
    x, z, noise, w = map(oracle.exact, zip(*random_table(12, 4, seed=offset)))
    y = [Fraction(offset) + (a + b + e) / 7 for a, b, e in zip(x, z, noise)]
    x = [a + Fraction(offset) / 3 for a in x] if through_origin else x
    x = list(zip(x, z)) if model is rm.fit_multiple else x
    weights = None if errors == "equal" else list(map(abs, w))
    options = {"through_origin": through_origin, "known_errors": errors == "known"}
    fit = model(x, y, weights=weights, **options)
    scores = oracle.scores(y, map(printed_model(fit), x), weights)
    assert abs(scores["coefficient_of_determination"] - Fraction(fit.r_squared)) <= 1e-6


@pytest.mark.parametrize(("miss", "text"), [(0, "1"), (1e-30, "1"), (0.1, "0.999077")])
def test_r_squared_is_printed_to_six_digits(miss, text):
    # With a miss of 0.1, Syy = 271/150 and the squared error is 1/600: R² = 1 - 1/1084.
    assert f"R^2 = {text}," in str(rm.fit_line([0, 1, 2], [miss, 1, 2]))


@pytest.mark.parametrize(
    "path", sorted(Path(rm.__file__).parent.rglob("*.py")), ids=lambda path: path.name
)
def test_every_text_but_the_docstrings_is_ascii(path):
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
    docstrings = [node.value for node in nodes if isinstance(node, ast.Expr)]
    texts = [n.value for n in nodes if isinstance(n, ast.Constant) and n not in docstrings]
    assert [text for text in texts if not str(text).isascii()] == []


def test_an_r_squared_that_rounds_to_one():
    assert "R^2 = 1," in str(rm.fit_line([0, 1, 2, 3], [0.1, 0.2, 0.3, 0.4]))
    report = rm.evaluate([0, 1, 2], [1e-30, 1, 2])
    assert repr(report).endswith("r_squared=1)")
    assert str(report).split()[-1] == "1"


def test_a_line_through_the_origin_has_no_row_for_the_intercept():
    assert "intercept" not in str(rm.fit_line([1, 2, 3], [1, 2, 2], through_origin=True))


def test_long_figures_stay_within_80_columns():
    x, y = zip(*[(row[1:], row[0] * 1e-120) for row in random_table(30, 9)])
    fit = rm.fit_multiple(x, y, weights=[1e240] * 30, through_origin=True, known_errors=True)
    assert max(map(len, str(fit).splitlines())) <= 80


def test_an_f_with_no_answer_has_no_p_value():
    assert str(rm.fit_line([-1, 0, 1], [-1, 0, 1])).endswith("F = undefined")
    assert str(rm.fit_line([-1, 0, 1], [-1, 1e-200, 1])).endswith("F = too large")
