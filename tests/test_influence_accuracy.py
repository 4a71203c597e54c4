"""Long data keeps nine digits of the exact way, which test_influence.py holds to real refits."""

import math
from decimal import Decimal
from fractions import Fraction
from functools import partial

import pytest

from regmetrics import fit_line, fit_multiple, fit_polynomial
from regmetrics._speed import influence as shortcut
from samples import random_table

near = partial(pytest.approx, rel=2e-10, abs=0)
N = 120
X, Z, NOISE, W = map(list, zip(*random_table(N, 4)))
Y, W = [1 + 2 * x + e for x, e in zip(X, NOISE)], list(map(abs, W))
LINE = fit_line(X, Y)


def times(factor, values):
    return [factor * (Fraction(v) if type(factor) is Fraction else v) for v in values]


def with_last(x, y):
    return [*X, x], [*Y, y]


# Each has x, y and any weights.
HARD = {
    "ordinary": (X, Y, W),
    **{f"y near {c:g}": (X, [c + y for y in Y]) for c in (1e4, 1e5, 1e8, 1e13)},
    **{f"noise of {s:g}": (X, [1 + 2 * x + s * e for x, e in zip(X, NOISE)]) for s in (1e-4, 1e-9)},
    "a perfect fit": (range(N), range(N)),
    "a perfect fit but for one": (range(N), [*range(N - 1), 0]),
    "one wild y": with_last(0.5, 1e9),
    "a far point": with_last(1e6, -3.0),
    "a far point, with small error": with_last(1e5, LINE.predict(1e5) * 1.01),
    "a point that the fit needs": ([0.0] * N + [1.0], [*Y, 5.0]),
    "a point on the line": with_last(0.5, LINE.predict(0.5)),
    "a held-out prediction near 0": with_last(LINE.inverse(0), 3.0),
    # The last point pulls its own ŷ from c to about 0.03, so its held-out prediction cancels.
    **{f"a held-out {c:g}": with_last(LINE.inverse(c), 3.0) for c in (1e-10, 3e-10, 1e-9, 1e-8)},
    "a prediction of 0": ([0, *X, *times(-1, X)], [3, *Y, *times(-1, Y)]),
    "errors of rounding alone": (range(N), [0.2 * i for i in range(N)]),
    "timestamps": ([17 * 10**17 + round(1e4 * x) for x in X], Y),
    "large ints": (X, [round(1e17 * y) * 1000 + 1 for y in Y]),
    "Decimals": [[Decimal(f"{value:.3f}") for value in column] for column in (X, Y, W)],
    "zero weights": (X, Y, [0.0, 1.5] * (N // 2)),
    "some tiny weights": (X, Y, [1e-320, 1e-200, 1e-90, 1.0] * (N // 4)),
    "weights below any float": (X, Y, [Fraction(1, 10**400), 1] * (N // 2)),
    "weights with few bits": (X, times(1e140, Y), times(Fraction(1, 10**320), W)),
    "huge weights on tiny y": (X, times(Fraction(1, 10**160), Y), times(1e300, W)),
    "huge weights on tiny errors": (
        X,
        [Fraction(x) + Fraction(e) / 10**160 for x, e in zip(X, NOISE)],
        times(1e300, W),
    ),
    "a tiny x": with_last(Fraction(1, 10**158), 1e8),
    "an x of 0": with_last(0.0, 3.0),
    "a far point of weight 0": ([*times(1e-200, X), 1e120], times(1e-20, [*Y, 1]), [*W, 0]),
    "a y past any float": ([*X, 0], [*map(Fraction, Y), 10**400], [*W, 0]),
    **{f"x of {s:g}": (times(s, X), Y) for s in (1e-300, 1e300)},
    **{f"y of {s:g}": (X, times(s, Y)) for s in (1e-320, 1e-160, 1e-48, 1e48, 1e160, 1e305)},
}


def check(fit, x, y, weights=None):
    def figures():
        try:
            return fit.influence(x, y, weights=weights)
        except OverflowError as error:
            return [[str(error)]]

    found = figures()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shortcut, "FEW", math.inf)
        exact = figures()
    for ours, theirs in zip(found, exact, strict=True):
        assert list(map(type, ours)) == list(map(type, theirs))
        assert ours == [near(value) if type(value) is float else value for value in theirs]


@pytest.mark.parametrize("through_origin", [False, True])
@pytest.mark.parametrize("name", HARD)
def test_a_line(name, through_origin):
    x, y, weights = (*HARD[name], None)[:3]
    check(fit_line(x, y, weights=weights, through_origin=through_origin), x, y, weights)


@pytest.mark.parametrize("name", ["ordinary", "one wild y", "a perfect fit", "some tiny weights"])
def test_known_errors(name):
    x, y = HARD[name][:2]
    weights = (*HARD[name], [4] * len(y))[2]
    check(fit_line(x, y, weights=weights, known_errors=True), x, y, weights)


def test_a_leverage_with_few_bits_in_a_distance_with_all():
    x, y, weights = [*X, 1e-140], times(1e45, [*Y, 1]), [*W, 1e-37]
    check(fit_line(x, y, weights=weights, through_origin=True, known_errors=True), x, y, weights)


@pytest.mark.parametrize("through_origin", [False, True])
@pytest.mark.parametrize("offset", [0, 1e6])
def test_other_models(offset, through_origin):
    x = [offset + value for value in X]
    rows = [[a, a + 1e-3 * z, z * z] for a, z in zip(x, Z)]
    for fit, data in ((partial(fit_polynomial, degree=3), x), (fit_multiple, rows)):
        check(fit(data, Y, weights=W, through_origin=through_origin), data, Y, W)
    check(fit_polynomial(x, Y, 0), x, Y)


@pytest.mark.parametrize("name", ["ordinary", "y near 1e+13", "noise of 1e-09"])
def test_these_checks_compare_two_ways(name, monkeypatch):
    """If the shortcut always declined, the exact way would only be compared with itself."""
    x, y, weights = (*HARD[name], None)[:3]
    monkeypatch.delattr("regmetrics._fitting.influence._exact_point")
    assert len(fit_line(x, y, weights=weights).influence(x, y, weights=weights).leverage) == N


def test_points_typed_on_a_perfect_line():
    x, typed = [1, 2, 3, 4], ["0.2", "0.4", "0.6", "0.8"]
    floats, decimals = ([cls(text) for text in typed] for cls in (float, Decimal))
    assert None not in fit_line(x, floats).influence(x, floats).studentized_residual
    assert fit_line(x, decimals).influence(x, decimals).studentized_residual == [None] * 4


@pytest.mark.usefixtures("both_ways")
def test_many_rows_against_a_refit():
    x, y = zip(*random_table(5000, 2))
    odd = fit_line(x, y).influence(x, y)
    assert math.fsum(odd.leverage) == pytest.approx(2, rel=1e-14)  # the number of parameters
    refit = fit_line(x[:-1], y[:-1])
    assert odd.held_out_prediction[-1] == near(refit.predict(x[-1]))
