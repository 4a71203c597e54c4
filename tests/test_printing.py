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
HOURS, WAVY = [1_700_000_000 + 3600 * i for i in range(24)], [i * 7 % 11 + i for i in range(24)]


def equation_of(fit):
    """Return the printed equation on one line."""
    return " ".join(str(fit).split("estimate")[0].split())


def in_python(fit):
    return equation_of(fit).removeprefix("y = ").replace("^", "**")


def pasted(fit, name="x"):
    """Return the printed equation as a user's script has it, in floats."""
    return eval(f"lambda {name}: {in_python(fit)}")


def printed_model(fit):
    """Return the printed equation as a function of x, in exact arithmetic."""
    exact = re.sub(r"(?<![\[\d])\d[\d.]*(e[-+]\d+)?", r"Fraction('\g<0>')", in_python(fit))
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
    for model in (printed_model(fit), pasted(fit)):
        assert [float(model(value)) for value in x] == pytest.approx(fit.predict(x), rel=5e-5)


@pytest.mark.parametrize(
    ("first", "step"),
    [
        *((0, 1), (2000, 1), (45_000, 7), (2_459_000.5, 1 / 24), (-273.15, 0.01), (5e-7, 1e-11)),
        *((1_700_000_000, 3600), (1.7e9, 0.1), (17 * 10**17, 10**9)),
    ],
)
@pytest.mark.parametrize("degree", [1, 2, 3, 4, 6, 10])
@pytest.mark.parametrize("through_origin", [False, True])
@pytest.mark.parametrize("weights", [None, [1, 5, 2] * 8])
def test_the_pasted_equation_scores_its_r_squared(first, step, degree, through_origin, weights):
    x = [first + step * i for i in range(24)]
    fit = rm.fit_polynomial(x, WAVY, degree, through_origin=through_origin, weights=weights)
    for values in (x, map(float, x)):
        scores = oracle.scores(WAVY, map(pasted(fit), values), weights)
        assert abs(scores["coefficient_of_determination"] - Fraction(fit.r_squared)) <= 2e-6


def test_only_the_equation_is_about_a_centre():
    # x̄ is 1,700,041,400 and x's spread is 24,920, so the centre is rounded to 10,000s.
    fit = rm.fit_polynomial(HOURS, WAVY, 4)
    first, second, _, *rows, _, _ = str(fit).splitlines()
    assert first == "y = 15.8012 + 0.000245779*(x - 1700040000) + 2.70273e-09*(x - 1700040000)^2"
    assert second == "  + 3.24458e-14*(x - 1700040000)^3 - 2.19864e-18*(x - 1700040000)^4"
    exact = oracle.least_squares([[x, x**2, x**3, x**4] for x in HOURS], WAVY)["estimates"]
    assert [fit.intercept, *fit.coefficients] == list(map(float, exact))
    names = ["intercept", "x", "x^2", "x^3", "x^4"]
    assert [row.split()[:2] for row in rows] == [
        [n, f"{float(b):.6g}"] for n, b in zip(names, exact)
    ]


@pytest.mark.parametrize(
    ("centre", "u"), [(10**9, "(x - 1000000000)"), (-(10**9), "(x + 1000000000)")]
)
def test_round_coefficients_that_cancel(centre, u):
    fit = rm.fit_polynomial(range(centre - 2, centre + 3), [4, 1, 0, 1, 4], 2)
    assert equation_of(fit) == f"y = 0 + 0*{u} + 1*{u}^2"


@pytest.mark.parametrize("model", [rm.fit_line, rm.fit_multiple])
def test_a_line_about_a_centre(model):
    line = model([{"t": 1_700_000_000_000 + i} for i in (-2, 0, 2)], [4, 5, 6])
    assert equation_of(line) == "y = 5 + 0.5*(t - 1700000000000)"


def test_through_the_origin_the_centred_form_has_a_constant():
    # For c = 10¹² and u = x - c, x·(x - c - 1) is -c + (c - 1)·u + u², and u is -2, 0 or 2.
    x = [10**12 + u for u in (-2, 0, 2)]
    fit = rm.fit_polynomial(x, [v * (v - 10**12 - 1) for v in x], 2, through_origin=True)
    assert equation_of(fit) == "y = -1e+12 + 1e+12*(x - 1000000000000) + 1*(x - 1000000000000)^2"


def test_rounding_that_constant_does_not_flatter_a_poor_fit():
    x, y = range(1, 25), [10**6 + value for value in WAVY]
    fit = rm.fit_polynomial(x, y, 12, through_origin=True)
    scores = oracle.scores(y, map(printed_model(fit), x))
    assert abs(scores["coefficient_of_determination"] - Fraction(fit.r_squared)) <= 1e-6


@pytest.mark.parametrize("miss", [0, Fraction(1, 1000)])
def test_an_x_about_zero_gets_no_centre_in_any_unit(miss):
    x = [(-1) ** i * (1000 + i // 2) + miss for i in range(24)]  # x̄ is the miss
    fits = [rm.fit_polynomial([v * Fraction(10) ** k for v in x], WAVY, 10) for k in (0, -28)]
    assert "(" not in str(fits[0]) + str(fits[1])
    assert len({str(fit).splitlines()[-1] for fit in fits}) == 1  # and needs the same digits


@pytest.mark.parametrize(
    "fit",
    [
        rm.fit_line(HOURS, WAVY),
        rm.fit_line([10**12, 10**12 + 1], [10**12, 10**12 + 1], through_origin=True),  # one term
        rm.fit_polynomial(range(2000, 2025), [*WAVY, 30], 2),
        rm.fit_polynomial(HOURS, WAVY, 0),
    ],
)
def test_the_plain_form_stays_where_it_serves(fit):
    assert "(" not in str(fit)
    assert "predict" not in str(fit)


@pytest.mark.parametrize(
    "fit",
    [
        rm.fit_polynomial([i % 2 * 1000 + i / 24 for i in range(24)], WAVY, 10),  # two clumps
        rm.fit_multiple([[x, x**2, x**3] for x in HOURS], WAVY),
        rm.fit_line([10**30 - 1, 10**30, 10**30 + 1], [1, 2, 3]),  # the centre needs them
        rm.fit_line([3, 3], [10**15, 10**15 + 1], through_origin=True),  # x has no spread
        rm.fit_line([0, 1], [10**15 + 1, 10**15 + 2], weights=[1, 1], known_errors=True),
    ],
)
def test_an_equation_that_no_centre_helps_says_to_use_predict(fit):
    last = str(fit).splitlines()[-1]
    assert re.fullmatch(
        r"the equation needs \d+ digits, and floats may lose them; use predict", last
    )


def test_that_advice_starts_at_14_digits():
    thirteen, fourteen = (rm.fit_line([0, 1], [10**k + 1, 10**k + 2]) for k in (12, 13))
    assert equation_of(thirteen) == "y = 1000000000001 + 1*x"
    assert "predict" not in str(thirteen)
    assert equation_of(fourteen) == "y = 10000000000001 + 1*x"
    assert "needs 14 digits" in str(fourteen)


@pytest.mark.parametrize("operator", "+-*/^")
def test_a_name_with_an_operator_is_in_brackets(operator):
    name = f"T{operator}20"
    fit = rm.fit_polynomial([{name: x} for x in range(4)], [1, 6, 17, 34], 2)
    equation, _, _, first, second, *_ = str(fit).splitlines()
    assert equation == f"y = 1 + 2*({name}) + 3*({name})^2"
    assert (first.split()[0], second.split()[0]) == (f"({name})", f"({name})^2")
    assert fit.names == (name,)


def test_such_a_name_about_a_centre():
    fit = rm.fit_polynomial([{"T-20": x} for x in HOURS], WAVY, 4)
    y_hat = [pasted(fit, "T")(x + 20) for x in HOURS]
    assert y_hat == pytest.approx(fit.predict(HOURS), rel=5e-5)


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
