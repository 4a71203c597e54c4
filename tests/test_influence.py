"""Odd points: by hand, and against refits that really leave a point out."""

import math
from fractions import Fraction
from functools import partial

import pytest
from hypothesis import given, reject
from hypothesis import strategies as st

import oracle
from regmetrics import fit_line, fit_multiple, fit_polynomial, load_fit, squared_error
from samples import columns, random_table


def influence(x, y, weights=None):
    return fit_line(x, y, weights=weights).influence(x, y, weights=weights)


def test_leverage_and_distance_by_hand():
    # Σw = 8, x̄ = 5/2, ȳ = 33/8, Sxx = 20, Sxy = 47/2 and Syy = 247/8, so Σ w·e² = 261/80.
    # The last point has h = 4·(1/8 + (3/2)²/20) = 19/20, and e = 6 - 33/8 - 47/40 · 3/2 = 9/80.
    # Its share of the squared error is d = 4·(9/80)² / (261/80) = 9/580.
    odd = influence([0, 1, 2, 4], [1, 3, 2, 6], [1, 2, 1, 4])
    assert odd.leverage[3] == 19 / 20
    assert odd.cooks_distance[3] == 171 / 29  # 2/2 · 9/580 · 19/20 · 20²
    assert odd.held_out_prediction[3] == 15 / 4  # 6 - 9/80 · 20


def test_a_studentized_residual_by_hand():
    # The other four have ȳ = 9/4 at x̄ = 2, and a squared error of 59/4 - 12²/10 = 7/20. So the
    # error of -21/4 has a variance of 7/40 · (1 + 1/4) = 7/32, and t² = 441/16 · 32/7.
    assert influence(range(5), [0, 1, -3, 3, 5]).studentized_residual[2] == -math.sqrt(126)


def test_a_point_on_the_line_has_no_sign():
    # The line passes through (x̄, ȳ) = (2, 2).
    assert repr(influence(range(5), [1, 0, 2, 4, 3]).studentized_residual[2]) == "0.0"


def test_cross_validation_by_hand():
    # e is (-1, 8, -13, 6) / 10, and 1 - h is (3, 7, 7, 3) / 10.
    y = [1, 3, 2, 5]
    held_out = influence(range(4), y).held_out_prediction
    assert held_out == [4 / 3, 13 / 7, 27 / 7, 3]
    assert squared_error(y, held_out) == pytest.approx(3910 / 441, rel=1e-15)  # 1/9 + 233/49 + 4


def test_entries_with_no_answer():
    assert [part[3] for part in influence([0.1] * 3 + [0.7], [1, 2, 4, 9])] == [1, None, None, None]
    assert influence([0, 1], [1, 3]) == ([1, 1], *[[None, None]] * 3)
    assert influence([0, 1, 2], [0, 5, 2]).studentized_residual == [None] * 3  # each is 0/0
    assert influence([0, 1, 2], [1, 3, 5])[1:] == ([None] * 3, [None] * 3, [1, 3, 5])


@pytest.mark.parametrize(("planted", "t"), [(80, math.inf), (-80, -math.inf)])
def test_an_outlier_beside_points_that_fit_perfectly(planted, t):
    odd = influence(range(1, 6), [2, 4, 6, planted, 10])
    assert [value for value in odd.studentized_residual if abs(value) > 3] == [t]
    assert odd.studentized_residual[3] == t
    assert all(map(math.isfinite, odd.cooks_distance))


@pytest.mark.parametrize(("y", "y_hat"), [([0, 1, 2, 99], 7), ([0, 4, 2, 99], 8)])
def test_a_point_of_weight_zero(y, y_hat):
    odd = influence([0, 1, 2, 7], y, [1, 1, 1, 0])
    assert [part[3] for part in odd] == [0, None, 0, y_hat]
    assert tuple(part[:3] for part in odd) == influence([0, 1, 2], y[:3])


def by_refitting(rows, y, w, through_origin, i):
    """Return the four figures of point i, each from its definition."""
    fit = partial(oracle.least_squares, rows, through_origin=through_origin)
    y, w = oracle.exact(y), oracle.exact(w)
    full, without = fit(y, w)["fitted"], fit(y, [*w[:i], 0, *w[i + 1 :]]) if len(y) > 1 else None
    leverage = fit([v + (j == i) for j, v in enumerate(y)], w)["fitted"][i] - full[i]
    if without is None:
        return leverage, None, None, None
    held_out, p = without["fitted"], len(rows[0]) + (not through_origin)

    def squares(a, b, skip=None):
        return sum(k * (u - v) ** 2 for j, (k, u, v) in enumerate(zip(w, a, b)) if j != skip)

    error, rest, miss = squares(y, full), squares(y, held_out, i), y[i] - held_out[i]
    distance = squares(full, held_out) / p / (error / (len(y) - p)) if error else None
    t = None
    if len(y) > p + 1 and (rest or miss):
        noise = rest / (len(y) - p - 1)
        t = oracle.root(w[i] * miss**2 * (1 - leverage) / noise) if noise else math.inf
        t *= -1 if miss < 0 else 1
    return leverage, t, distance, held_out[i]


def check(fit, x, rows, y, w, through_origin):
    odd = fit(x, y, weights=w, through_origin=through_origin).influence(x, y, weights=w)
    for i, figures in enumerate(zip(*odd, strict=True)):
        expected = by_refitting(rows, y, w, through_origin, i)
        assert figures == tuple(None if value is None else float(value) for value in expected)


@pytest.mark.parametrize("through_origin", [False, True])
@pytest.mark.parametrize(("offset", "unit"), [(0, 1), (1.7e18, 1e4), (0, 1e-90)])
def test_against_refits(offset, unit, through_origin):
    a, b, y, w = zip(*random_table(7, 4))
    x, w = [offset + unit * value for value in a], list(map(abs, w))
    check(fit_line, x, [[v] for v in x], y, w, through_origin)
    powers = [[Fraction(v) ** k for k in (1, 2, 3)] for v in x]
    check(partial(fit_polynomial, degree=3), x, powers, y, w, through_origin)
    rows = list(zip(map(Fraction, x), b))
    check(fit_multiple, rows, rows, y, w, through_origin)


few = st.integers(-2, 2) | st.fractions(-2, 2, max_denominator=3)


@given(columns(few, few, few, st.integers(1, 3)), st.booleans())
def test_against_refits_where_answers_often_vanish(data, through_origin):
    a, b, y, w = data
    rows = list(zip(a, b))
    if oracle.least_squares(rows, y, w, through_origin) is None:
        reject()
    check(fit_multiple, rows, rows, y, w, through_origin)


def test_the_mean_alone():
    odd = fit_polynomial([5, 6, 7], [0, 3, 6], 0).influence([5, 6, 7], [0, 3, 6])
    assert (odd.leverage, odd.held_out_prediction) == ([1 / 3] * 3, [4.5, 3, 1.5])


def test_the_same_data_in_another_order_or_form():
    a, b, y = [0, 1, 0, 1, 2], [0, 0, 1, 1, 3], [1, 4, 11, 13, 35]
    fit = load_fit(fit_multiple({"a": a, "b": b}, y).as_dict())
    backwards = fit.influence({"b": b[::-1], "a": map(float, a[::-1])}, reversed(y))
    assert tuple(part[::-1] for part in backwards) == fit.influence(zip(a, b), y)


@pytest.mark.parametrize(
    ("x", "y", "weights", "cause"),
    [
        ([0, 1, 2], [1, 3, 2], None, "was weighted, so pass the same weights="),
        ([0, 1, 2], [1, 3, 2], [2, 4, 2], "not the data"),
        ([0, 1, 2], [2, 3, 1], [1, 2, 1], "not the data"),
        ([0, 1, 2], [1, 3, 2 + 1e-15], [1, 2, 1], "not the data"),
        ([0, 1, 1, 2], [1, 3, 3, 2], [1, 1, 1, 1], "not the data"),  # the same sums, but not n
        ([], [], [], "not the data"),
        ([0, 1, 2], [1, 3, None], [1, 2, 1], r"y\[2\] is None"),
        ([0, 1, 2], [[1, 1]] * 3, [1, 2, 1], "y is a table"),
    ],
)
def test_other_data_is_refused(x, y, weights, cause):
    with pytest.raises(ValueError, match=cause):
        fit_line([0, 1, 2], [1, 3, 2], weights=[1, 2, 1]).influence(x, y, weights=weights)


def test_anscombes_quartet():
    # From F. J. Anscombe, "Graphs in Statistical Analysis", The American Statistician, 1973.
    x = [10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5]
    quartet = [
        (x, [8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68]),
        (x, [9.14, 8.14, 8.74, 8.77, 9.26, 8.10, 6.13, 3.10, 9.13, 7.26, 4.74]),
        (x, [7.46, 6.77, 12.74, 7.11, 7.81, 8.84, 6.08, 5.39, 8.15, 6.42, 5.73]),
        (
            [8] * 7 + [19] + [8] * 3,
            [6.58, 5.76, 7.71, 8.84, 8.47, 7.04, 5.25, 12.5, 5.56, 7.91, 6.89],
        ),
    ]
    for line in (fit_line(*data) for data in quartet):
        summary = line.intercept, line.slope, line.slope_stderr, line.r_squared
        assert [round(figure, 2) for figure in summary] == [3, 0.5, 0.12, 0.67]
    cloud, curve, outlier, lever = (influence(*data) for data in quartet)
    assert max(cloud.cooks_distance) < 0.5 < curve.cooks_distance[5]
    signs = "".join("+-"[t < 0] for _, t in sorted(zip(x, curve.studentized_residual)))
    assert signs == "--+++++++--"
    assert outlier.studentized_residual[2] > 1000
    assert (lever.leverage[7], lever.held_out_prediction[7]) == (1, None)
