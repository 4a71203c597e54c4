"""The accuracy promise, for every metric, against the oracle."""

import itertools
import random
from decimal import Decimal
from fractions import Fraction
from functools import partial

import numpy as np
import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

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

fewer = settings(max_examples=settings().max_examples // 4)
LIKE_R_SQUARED = {"coefficient_of_determination", "explained_variance", "adjusted_r_squared"}
UNWEIGHTED = {"max_error", "median_absolute_error"}
IN_REPORT = {name: name for name in ("mse", "rmse", "mae", "mean_error", "max_error")}
IN_REPORT["coefficient_of_determination"] = "r_squared"


def check_everything(y, y_pred, weights=None, *, nearest=False, truth=None):
    if weights and not any(weights):
        reject()
    truth = truth or (y, y_pred)
    expected = oracle.scores(*truth, weights) | {"mape": oracle.mape(*truth, weights)}
    cuts = [0, 1, len(y) // 2 + 1, len(y) + 1]
    chunks = [slice(*ends) for ends in itertools.pairwise(cuts)]
    reports = [
        rm.evaluate(y, y_pred, weights=weights),
        sum(rm.evaluate(y[c], y_pred[c], weights=weights and weights[c]) for c in chunks),
    ]
    for name, value in expected.items():
        check = partial(oracle.check, nearest=nearest, like_r_squared=name in LIKE_R_SQUARED)
        data = [y] if name in ("mean", "total_sum_of_squares") else [y, y_pred]
        options = {"predictors": 1} if name == "adjusted_r_squared" else {}
        if weights:
            options["weights"] = weights
        if not (weights and name in UNWEIGHTED):
            check(partial(getattr(rm, name), *data, **options), value)
        for report in reports if name in IN_REPORT else ():
            check(partial(getattr, report, IN_REPORT[name]), value)
    errors = [a - b for a, b in zip(*map(oracle.exact, truth))]
    if max(map(abs, errors)) <= oracle.LARGEST:
        assert rm.residuals(y, y_pred) == list(map(float, errors))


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


@settings(max_examples=settings().max_examples * 3)
@given(measurements(SHORT))
def test_short_measurements(data):
    check_everything(*data)


@fewer
@given(measurements(LONG))
def test_long_measurements(data):
    check_everything(*data)


@given(whole_numbers(SHORT))
def test_short_whole_numbers(data):
    check_everything(*data, nearest=True)


@fewer
@given(whole_numbers(LONG))
def test_long_whole_numbers(data):
    check_everything(*data, nearest=True)


TYPES = [float, int, bool, Fraction, np.float16, np.float32, np.float64, np.uint8, np.bool_]
mixed = st.builds(lambda cls, v: cls(v), st.sampled_from(TYPES), st.floats(0, 200))


@pytest.mark.filterwarnings("ignore:overflow encountered:RuntimeWarning")
@given(columns(mixed, mixed))
def test_mixed_types_are_read_as_floats(data):
    y, y_pred = ([0.1, *series] for series in data)
    check_everything(y, y_pred, truth=[list(map(float, series)) for series in (y, y_pred)])


@pytest.mark.parametrize("padding", [0, 5000])
def test_numpy_scalars_hidden_behind_a_fraction(padding):
    y = [1.0] * padding + [0.1, np.uint8(0), np.float32(0.1), Fraction(1, 2), 7.0]
    y_pred = [1.5] * padding + [0.3, np.uint8(32), 0.1, Fraction(1, 4), 7.1]
    check_everything(y, y_pred, truth=[list(map(float, series)) for series in (y, y_pred)])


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


@given(
    st.lists(st.integers(-(10**5), 10**5), min_size=1, max_size=40), st.sampled_from([1, 8, 1000])
)
def test_round_floats_give_the_pencil_answer(numbers, repeats):
    y = [number / 4 for number in numbers] * repeats
    zeros, squares = [0.0] * len(y), sum(Fraction(number, 4) ** 2 for number in numbers)
    assert rm.mean(y) == float(Fraction(sum(numbers), 4 * len(numbers)))
    assert rm.squared_error(y, zeros) == squares * repeats
    assert rm.mse(y, zeros) == float(squares / len(numbers))


@pytest.mark.parametrize("n", [2, 10_000])
@pytest.mark.parametrize("power", range(6, 21))
def test_large_round_floats_give_the_pencil_answer(power, n):
    y, zeros = [float(10**power), float(7 * 10**power)] * (n // 2), [0.0] * n
    for weights in (None, [0.5] * n):
        assert rm.mse(y, zeros, weights=weights) == float(25 * 100**power)  # (1 + 49) / 2
        assert rm.rmse(y, zeros, weights=weights) == float(5 * 10**power)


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


@pytest.mark.parametrize("period", [2, 37, 74])
def test_median_of_errors_that_fool_the_sample(period):
    errors = [float(i % 4096 % period) for i in range(20_000)]
    assert rm.median_absolute_error(errors, [0.0] * 20_000) == np.median(errors)


def test_mape_halfway_between_two_floats():
    # (1/3 + (3·2**53 + 8)/3) / 2 = 2**52 + 1.5, and a tie goes to the even float.
    assert rm.mape([3, 3], [4, 3 * 2**53 + 11]) == 2**52 + 2
