# SPDX-License-Identifier: MIT
"""Whether some data, or a smaller fit, belongs with a fit. Its exact sums can tell."""

from .._reading.arguments import Columns
from .._sums.moments import ONE, Y
from .._sums.sample import Sample
from .solve import Equations


def check_same_data(fit: Equations, columns: Columns) -> None:
    """Refuse any data but the fit's own. Its rows may be in any order, and have weight 0."""
    data, zeros = Sample(columns), (columns.weights or []).count(0)
    degree = (len(fit.moments) - 2) // data.predictors
    if (data.n - zeros, data.moments(degree)) != (fit.n, fit.moments):
        if fit.weighted and columns.weights is None:
            raise ValueError("the fit was weighted, so pass the same weights= here")
        raise ValueError("this is not the data that was fitted; pass the same x, y and weights")


def check_nested(smaller: Equations, larger: Equations) -> None:
    """Refuse two fits unless they are of the same data, and the smaller has only shared terms."""
    if _of_y(smaller) != _of_y(larger):
        raise ValueError("the two fits are of different data; fit both to the same y and weights")
    if _is_within(smaller, larger):
        return
    if _is_within(larger, smaller):
        raise ValueError("the two fits are swapped; call f_test on the one with more terms")
    raise ValueError("smaller has a term that this fit lacks; fit it to some of the same columns")


def _of_y(fit: Equations) -> tuple[object, ...]:
    return fit.n, fit.moments.weight, fit.moments.total(ONE, Y), fit.moments.total(Y, Y)


def _is_within(smaller: Equations, larger: Equations) -> bool:
    """Tell whether each term has a twin in the larger fit, with all the same sums."""
    ours, theirs = smaller.moments.total, larger.moments.total

    def can_match(twins: dict[int, list[int]]) -> bool:
        """Columns of 0s and 1s often look alike, so try each possible twin against the others."""
        if not twins:
            return True
        if len(set().union(*twins.values())) < len(twins):
            return False
        a = min(twins, key=lambda a: len(twins[a]))
        return any(
            can_match(
                {
                    b: [k for k in others if k != j and theirs(j, k) == ours(a, b)]
                    for b, others in twins.items()
                    if b != a
                }
            )
            for j in twins[a]
        )

    def look_alike(a: int, j: int) -> bool:
        return ours(a, a) == theirs(j, j) and all(ours(a, c) == theirs(j, c) for c in (ONE, Y))

    return can_match({a: [j for j in larger.fitted if look_alike(a, j)] for a in smaller.fitted})
