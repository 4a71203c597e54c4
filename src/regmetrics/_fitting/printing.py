# SPDX-License-Identifier: MIT
"""The printed form of a fit, in ASCII."""

from collections.abc import Callable, Mapping, Sequence
from decimal import Context, Decimal
from fractions import Fraction
from itertools import count
from operator import mul

from .._figures import aligned, as_text, or_none
from .._sums.moments import Moments, Y
from .._sums.rounding import rounded
from .f_test import of_all_terms
from .unrounded import UnroundedFit


def summary(
    fit: UnroundedFit, columns: Sequence[str], scores: Mapping[str, Callable[[], float]]
) -> str:
    """Return the equation, a row for each estimate, the scores, and the F test."""
    equations = fit.equations
    names = ["intercept", *equations.term_names(list(map(_variable, columns)))]
    rows = [["", "estimate", "std. error", "z" if equations.known_errors else "t", "p-value"]]
    for j in equations.fitted:
        figures = (as_text(read, j) for read in (fit.stderr, fit.t_value, fit.pvalue))
        rows.append([names[j], as_text(rounded, fit.estimates[j]), *figures])
    scored = [f"{name} = {as_text(read)}" for name, read in scores.items()]
    tests = [f"n = {equations.n}", f"degrees of freedom = {fit.degrees_of_freedom}"]
    tests.append(f"F = {as_text(lambda: of_all_terms(fit).statistic)}")
    if (pvalue := or_none(lambda: of_all_terms(fit).pvalue)) is not None:
        tests.append(f"p-value of F = {pvalue:.6g}")
    equation = _wrapped(_equation(fit, names), "")
    lines = [equation, aligned(rows), _wrapped(scored, ","), _wrapped(tests, ",")]
    if equations.known_errors:
        lines.append(f"known errors, chi^2 = {as_text(rounded, fit.squared_error)}")
    return "\n".join(lines)


def _wrapped(parts: list[str], comma: str) -> str:
    """Join parts in lines of at most 80 columns. No part is split."""
    lines = parts[:1]
    for part in parts[1:]:
        lines[-1] += comma
        if len(f"{lines[-1]} {part}{comma}") > 80:
            lines.append(" ")
        lines[-1] += f" {part}"
    return "\n".join(lines)


def _variable(label: str) -> str:
    """Return a column's label in a form that an equation cannot show as a number."""
    return f"x[{label}]" if label.lstrip("+-.")[:1].isdigit() else label


def _equation(fit: UnroundedFit, names: list[str]) -> list[str]:
    """Return the parts of a text like "y = 4 + 0.5*x - 2*x^2".

    Six digits are too few if terms cancel, or if y is large beside its spread. Take as many as
    bring the predictions near the fit's, as a root mean square over the data: within 1 in 50,000
    of their size, and within 1 in 1,000 of y's spread, which costs at most 1e-6 of R².
    """
    # Moving the predictions by d adds Σd² to the squared error, and Σŷ² is Σy² less that error.
    moments, error = fit.equations.moments, fit.squared_error
    allowed = (moments.total(Y, Y) - error) / 50_000**2
    if variation := moments.around_means(Y, Y):
        allowed = min(allowed, variation / 1000**2)
    quotients = [(Decimal(b.numerator), Decimal(b.denominator)) for b in fit.estimates]
    for digits in count(6):
        context = Context(prec=digits, traps=[])
        printed = [context.divide(*quotient).normalize(context) for quotient in quotients]
        if _error_of(printed, moments) - error <= allowed:
            break
    first, *others = (
        _like_a_float(printed[j], digits) + (f"*{names[j]}" if j else "")
        for j in fit.equations.fitted
    )
    signed = [f"- {part[1:]}" if part.startswith("-") else f"+ {part}" for part in others]
    return [f"y = {first}", *signed]


def _error_of(coefficients: Sequence[Decimal], moments: Moments) -> Fraction:
    """Return Σ w·(ŷ - y)² for a model with any coefficients."""
    b = [*map(Fraction, coefficients), Fraction(-1)]
    rows = (b[i] * (2 * sum(map(mul, b[:i], row)) + b[i] * row[i]) for i, row in enumerate(moments))
    return sum(rows, Fraction())


def _like_a_float(value: Decimal, digits: int) -> str:
    if -4 <= value.adjusted() < digits:
        return f"{value:f}"
    mantissa, exponent = f"{value:e}".split("e")
    return f"{mantissa}e{int(exponent):+03}"
