# SPDX-License-Identifier: MIT
"""The F test: are some of a fit's terms worth having?"""

from fractions import Fraction
from typing import NamedTuple

from .._base import UndefinedError
from .._distributions import p_value
from .._reading.labels import are_names
from .._sums.moments import ONE, Y
from .._sums.rounding import rounded
from .solve import Equations
from .unrounded import UnroundedFit


class FTest(NamedTuple):
    """The result of Fit.f_test."""

    statistic: float
    """What each extra term takes off the squared error, over what chance alone would: about 1."""
    pvalue: float
    """The chance of a statistic this large if the extra terms were of no use."""


def of_all_terms(fit: UnroundedFit) -> FTest:
    """Return the test against the mean line or, through the origin, against 0."""
    moments = fit.equations.moments
    error = moments.total(Y, Y) if fit.equations.through_origin else moments.around_means(Y, Y)
    return _f_test(fit, error, terms=len(fit.estimates) - 1)


def of_extra_terms(fit: UnroundedFit, smaller: UnroundedFit, *, nested: bool) -> FTest:
    """Return the test of the terms that a smaller fit of the same data lacks."""
    if _sums_of_y(smaller.equations) != _sums_of_y(fit.equations):
        raise ValueError("the two fits are of different data; fit both to the same y and weights")
    if smaller.parameters > fit.parameters:
        raise ValueError("the two fits are swapped; call f_test on the one with more terms")
    if smaller.squared_error < fit.squared_error:
        raise ValueError(
            "smaller has the smaller squared error, so it has a term that this fit lacks, and they "
            "are not nested; fit it to some of the same columns"
        )
    if not (nested or _seems_nested(smaller.equations, fit.equations)):
        raise ValueError(
            "smaller seems to have a term that this fit lacks; fit it to some of the same columns "
            "or, if its terms are combinations of this fit's, pass nested=True"
        )
    return _f_test(fit, smaller.squared_error, terms=fit.parameters - smaller.parameters)


def _f_test(fit: UnroundedFit, error_without: Fraction, terms: int) -> FTest:
    noise = fit.noise()
    if terms == 0:
        raise UndefinedError("F is undefined because the fit has no extra term to test; add one")
    if noise == 0:
        raise UndefinedError("F is undefined because a perfect fit leaves no noise to compare with")
    gain_per_term = (error_without - fit.squared_error) / terms
    f = gain_per_term / noise
    return FTest(rounded(f), p_value(f, fit.noise_freedom(), terms))


def _sums_of_y(fit: Equations) -> tuple[object, ...]:
    return fit.n, fit.moments.weight, fit.moments.total(ONE, Y), fit.moments.total(Y, Y)


def _seems_nested(smaller: Equations, larger: Equations) -> bool:
    """Tell whether each term of the smaller fit has a look-alike of its own in the larger.

    A fit keeps only sums, so this is no proof: other unnamed columns pass if their sums agree.
    """
    named = are_names(smaller.labels) and are_names(larger.labels)
    ours, theirs = _looks(smaller, named), _looks(larger, named)
    return all(ours.count(look) <= theirs.count(look) for look in ours)


def _looks(fit: Equations, named: bool) -> list[object]:
    """Return how each term looks: its sums with 1, with itself and with y, and its name."""
    looks: list[object] = []
    for j in fit.fitted:
        with_one, with_itself, with_y = (fit.moments.total(j, k) for k in (ONE, j, Y))
        is_all_ones = with_one == with_itself == fit.moments.weight  # an intercept, by any name
        name = fit.term_names(fit.labels)[j - 1] if named and not is_all_ones else None
        looks.append((with_one, with_itself, with_y, name))
    return looks
