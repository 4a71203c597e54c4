"""The accuracy promise, for every metric, against the oracle."""

import random
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

import checks
import oracle
import regmetrics as rm
from samples import (
    LONG,
    SHORT,
    any_exact,
    any_float,
    any_int,
    columns,
    exact_weight,
    float_weight,
    measurements,
    whole_numbers,
)

both_ways = pytest.mark.usefixtures("both_ways")
fewer = settings(max_examples=settings().max_examples // 6)


def check_everything(y, y_pred, weights=None, *, nearest=False):
    if weights and not any(weights):
        reject()
    checks.promise(y, y_pred, weights, nearest=nearest)


@given(columns(any_float, any_float))
def test_any_floats(data):
    check_everything(*data)


@given(columns(any_float, any_float, float_weight))
def test_any_floats_with_weights(data):
    check_everything(*data)


@given(columns(any_exact, any_exact) | columns(any_exact, any_exact, exact_weight))
def test_exact_numbers_give_the_nearest_float(data):
    check_everything(*data, nearest=True)


@given(
    columns(any_int, any_float)
    | columns(any_float, any_exact, exact_weight)
    | columns(any_int, any_int, float_weight)
    | columns(any_float, any_float, exact_weight)
)
def test_exact_series_beside_float_series(data):
    check_everything(*data)


@both_ways
@settings(max_examples=settings().max_examples * 3)
@given(measurements(SHORT))
def test_short_measurements(data):
    check_everything(*data)


@pytest.mark.long
@both_ways
@fewer
@given(measurements(LONG))
def test_long_measurements(data):
    check_everything(*data)


@both_ways
@given(whole_numbers(SHORT))
def test_short_whole_numbers(data):
    check_everything(*data, nearest=True)


@pytest.mark.long
@both_ways
@fewer
@given(whole_numbers(LONG))
def test_long_whole_numbers(data):
    check_everything(*data, nearest=True)


@pytest.mark.parametrize("top", [1, 20, 120])
def test_weighted_terms_that_cancel(top):
    rng = random.Random(top)
    half = [rng.random() * 10 ** rng.uniform(0, top) for _ in range(30)]
    y, weights = [*half, 0.001, *(-v for v in half)], [rng.random() for _ in half]
    check_everything(y, [v / 3 for v in y], [*weights, 0.7, *weights])


def test_a_root_just_above_a_tie():
    # √(t² + 1) is a hair above t, which is halfway between two floats.
    tie = (2**53 + 1) * 2**100
    assert rm.rmse([tie, 1], [0, 0], ddof=1) == (2**53 + 2) * 2**100


def test_fractions_with_unrelated_denominators():
    y = [Fraction(1, k) for k in range(1, 300)]
    check_everything(y, y[::-1], nearest=True)


@both_ways
@given(
    st.lists(st.integers(-(10**5), 10**5), min_size=1, max_size=40), st.sampled_from([1, 8, 1000])
)
def test_round_floats_give_the_pencil_answer(numbers, repeats):
    y = [number / 4 for number in numbers] * repeats
    zeros, squares = [0.0] * len(y), sum(Fraction(number, 4) ** 2 for number in numbers)
    assert rm.mean(y) == float(Fraction(sum(numbers), 4 * len(numbers)))
    assert rm.squared_error(y, zeros) == squares * repeats
    assert rm.mse(y, zeros) == float(squares / len(numbers))
    assert rm.rmse(y, zeros) == float(oracle.root(squares / len(numbers)))


@both_ways
@pytest.mark.parametrize("error", range(1, 40))
def test_round_rmse_that_is_a_decimal(error):
    assert rm.rmse([float(error)] + [0.0] * 9999, [0.0] * 10_000) == error / 100


@given(any_float, SHORT | LONG, st.booleans())
def test_mean_of_a_constant_is_that_constant(value, n, weighted):
    weights = [random.Random(i).random() + 0.1 for i in range(min(n, 9))] * n if weighted else None
    assert rm.mean([value] * n, weights=weights and weights[:n]) == value


@pytest.mark.parametrize("value", [3, 7, 10**30, Fraction(1, 3), Decimal("0.7")])
def test_mean_of_an_exact_constant_with_float_weights(value):
    rng = random.Random(0)
    for _ in range(50):
        assert rm.mean([value] * 5, weights=[rng.random() for _ in range(5)]) == float(value)


@both_ways
@given(columns(any_float, any_float) | columns(any_int, any_float) | columns(any_float, any_exact))
def test_any_numbers_in_a_series_long_enough_for_the_shortcuts(data):
    check_everything(*(series * 21 for series in data))


@both_ways
def test_a_fraction_among_ints_counts_exactly_beside_floats():
    check_everything([0] * 30 + [Fraction(1, 3)], [0.0] * 30 + [1 / 3])


@both_ways
def test_mape_of_ints_with_thousands_of_denominators():
    y = list(range(10**6, 10**6 + 3000))
    y_pred = [value + value % 7 for value in y]
    assert rm.mape(y, y_pred) == float(oracle.mape(y, y_pred))


@both_ways
def test_mape_of_counts():
    y, y_pred = [2, -2, 3] * 10, [1, 1, 5] * 10
    assert rm.mape(y, y_pred) == 8 / 9  # (1/2 + 3/2 + 2/3) / 3
    assert rm.mape(y, y_pred, weights=[2, 1, 3] * 10) == 3 / 4  # (1 + 3/2 + 2) / 6
    with pytest.raises(rm.UndefinedError, match=r"y_true\[30\] is 0"):
        rm.mape([*y, 0], [*y_pred, 0])


@both_ways
@pytest.mark.parametrize("n", [3, 7, 100, 5000])
@pytest.mark.parametrize("seed", range(5))
def test_the_mean_line_scores_exactly_zero(n, seed):
    rng = random.Random(seed)
    floats, ints = [rng.gauss(9, 2) for _ in range(n)], rng.sample(range(10**4), n)
    for y, weights in ((floats, None), (ints, None), (floats, ints)):
        mean_line = [rm.mean(y, weights=weights)] * n
        assert rm.coefficient_of_determination(y, mean_line, weights=weights) == 0
        assert rm.evaluate(y, mean_line, weights=weights).r_squared == 0


@both_ways
def test_the_mean_line_around_zero_where_every_difference_is_rounded():
    for rng in map(random.Random, range(300)):
        y = [rng.gauss(0, 1) for _ in range(100)]
        assert rm.coefficient_of_determination(y, [rm.mean(y)] * 100) == 0
