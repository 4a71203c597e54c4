# SPDX-License-Identifier: MIT
"""The printed form of a fit, in ASCII."""

from collections.abc import Callable, Mapping, Sequence

from .._figures import aligned, as_text, or_none
from .._sums.rounding import rounded
from .f_test import of_all_terms
from .printed_equation import SAFE_DIGITS, printed_equation
from .unrounded import UnroundedFit


def summary(
    fit: UnroundedFit, columns: Sequence[str], scores: Mapping[str, Callable[[], float]]
) -> str:
    """Return the equation, a row for each estimate, the scores, and the F test."""
    equations, variables = fit.equations, list(map(_variable, columns))
    names = ["intercept", *equations.term_names(variables)]
    rows = [["", "estimate", "std. error", "z" if equations.known_errors else "t", "p-value"]]
    for j in equations.fitted:
        figures = (as_text(read, j) for read in (fit.stderr, fit.t_value, fit.pvalue))
        rows.append([names[j], as_text(rounded, fit.estimates[j]), *figures])
    scored = [f"{name} = {as_text(read)}" for name, read in scores.items()]
    tests = [f"n = {equations.n}", f"degrees of freedom = {fit.degrees_of_freedom}"]
    tests.append(f"F = {as_text(lambda: of_all_terms(fit).statistic)}")
    if (pvalue := or_none(lambda: of_all_terms(fit).pvalue)) is not None:
        tests.append(f"p-value of F = {pvalue:.6g}")
    parts, digits = printed_equation(fit, variables)
    lines = [_wrapped(parts, ""), aligned(rows), _wrapped(scored, ","), _wrapped(tests, ",")]
    if equations.known_errors:
        lines.append(f"known errors, chi^2 = {as_text(rounded, fit.squared_error)}")
    if digits > SAFE_DIGITS:
        lines.append(f"the equation needs {digits} digits, and floats may lose them; use predict")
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
    """Return a column's label in a form that an equation cannot show as a number, or take apart."""
    if label.lstrip("+-.")[:1].isdigit():
        return f"x[{label}]"
    return f"({label})" if any(operator in label for operator in "+-*/^") else label
