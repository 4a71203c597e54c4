"""NIST's certified results."""

from decimal import Decimal

import pytest

import nist
import regmetrics as rm

both_ways = pytest.mark.usefixtures("both_ways")
needs_files = pytest.mark.skipif(
    not nist.FOLDER.is_dir(),
    reason="set NIST_STRD to the folder of NIST's files: see tests/README.md",
)


@pytest.mark.parametrize(("number", "least"), [(Decimal, 15), (float, 13)])
@pytest.mark.parametrize("base", [Decimal(1), Decimal("0.1")], ids=["Wampler1", "Wampler2"])
def test_sets_that_a_formula_defines(base, number, least):
    # y = 1 + bx + (bx)² + … + (bx)⁵ at x = 0..20, with no noise (Wampler, 1970).
    truths = [base**k for k in range(6)]
    y = [number(sum(b * x**k for k, b in enumerate(truths))) for x in range(21)]
    fit = rm.fit_polynomial(map(number, range(21)), y, 5)
    ours = [fit.intercept, *fit.coefficients, fit.r_squared, fit.residual_stderr]
    ours += [fit.intercept_stderr, *fit.coefficient_stderrs]
    assert min(map(nist.digits, ours, [*truths, 1, *[0] * 7])) >= least


@both_ways
@needs_files
@pytest.mark.parametrize("number", [Decimal, float])
@pytest.mark.parametrize("name", nist.UNIVARIATE)
def test_means(name, number):
    header, rows = nist.read(f"univariate/{name}.dat", number)
    assert nist.digits(rm.mean(row[0] for row in rows), nist.certified(header, "ybar:")) >= 14


@both_ways
@needs_files
@pytest.mark.parametrize("number", [Decimal, float])
def test_norris_line(number):
    problem = nist.Problem.named("Norris", number)
    line = rm.fit_line(problem.x, problem.y)
    scored = rm.coefficient_of_determination(problem.y, line.predict(problem.x))
    truths = [*problem.estimates, *[nist.certified(problem.header, "R-Squared")] * 2]
    assert min(map(nist.digits, [line.intercept, line.slope, line.r_squared, scored], truths)) >= 14


@needs_files
@pytest.mark.parametrize(("number", "least"), [(Decimal, 14), (float, 13)])
@pytest.mark.parametrize("name", nist.LINEAR)
def test_regressions(name, number, least):
    problem = nist.Problem.named(name, number)
    fit, estimates, stderrs = problem.fit()
    r_squared = fit.r_squared
    if problem.through_origin:  # NIST measures the variation of y around 0, not around ȳ
        around_zero = rm.squared_error(problem.y, [0] * len(problem.y))
        r_squared = 1 - (1 - r_squared) * rm.total_sum_of_squares(problem.y) / around_zero
    ours = [*estimates, *stderrs, fit.residual_stderr, r_squared]
    truths = problem.estimates + problem.stderrs
    truths += [
        nist.certified(problem.header, s) for s in (r"Residual\s+Standard Deviation", "R-Squared")
    ]
    for value, truth in zip(ours, truths, strict=True):
        assert nist.digits(value, truth) >= least
