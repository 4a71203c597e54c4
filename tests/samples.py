"""Hypothesis strategies that aim at the places where floats fail."""

import os
import random
from decimal import Decimal

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from regmetrics._sums.integers import BLOCK

quick = settings(
    derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("quick", quick, max_examples=60)
# For a deep search with fresh examples: SEARCH=deep pytest
settings.register_profile("deep", quick, max_examples=1000, derandomize=False)
settings.load_profile(os.environ.get("SEARCH", "quick"))

any_float = st.floats(allow_nan=False, allow_infinity=False)
any_int = st.integers(-9, 9) | st.integers() | st.integers(2**53 - 3, 2**53 + 3)
any_exact = (
    any_int | st.fractions() | st.builds(Decimal.scaleb, any_int.map(Decimal), st.integers(-30, 30))
)
float_weight = st.floats(0, 10) | st.floats(0, 1e300) | st.sampled_from([0.0, 0.1, 1.0])
exact_weight = st.integers(0, 5) | st.fractions(0, 5) | st.integers(0, 10**30)

SHORT = st.integers(1, 12) | st.sampled_from([20, 21, 65])
LONG = st.sampled_from([BLOCK - 1, BLOCK, BLOCK + 1, 2 * BLOCK + 7])

# Around the limits of floats, of their squares, and of the range in which sums of floats are kept.
MAGNITUDES = [1.0] * 6 + [1e-320, 1e-300, 1e-280, 1e-170, 1e-141, 1e-139, 1e-100, 1e7, 1e8]
MAGNITUDES += [1e100, 1e139, 1e141, 1e160, 1e280, 1e290]
OFFSETS = [0, 0, 1, 5, 1e3, 1e4, 1e5, 3e6, 5e6, 1e9, 1e13, 1e15, 1e16]


@st.composite
def columns(draw, *elements):
    """Short series of one length, one from each strategy."""
    n = draw(st.integers(1, 8))
    return [draw(st.lists(element, min_size=n, max_size=n)) for element in elements]


@st.composite
def measurements(draw, sizes):
    """y, predictions and perhaps weights, at a chosen magnitude, offset, noise and bias."""
    n, rng = draw(sizes), random.Random(draw(st.integers(0, 999)))
    scale, offset = draw(st.sampled_from(MAGNITUDES)), draw(st.sampled_from(OFFSETS))
    noise = draw(st.sampled_from([0, 1e-15, 1e-7, 1e-3, 0.1, 1, 30]))
    bias = draw(st.sampled_from([0, 0, 0.5, 10, 1e6]))
    y = [scale * (offset + rng.gauss(0, 1)) for _ in range(n)]
    y_pred = [value + scale * rng.gauss(bias, noise) for value in y]
    if draw(st.integers(0, 3)) == 0:
        y[rng.randrange(n)] = draw(st.sampled_from([0.0, 1e-300, 1e150, -1e300]))
    unit = draw(st.sampled_from([None, None, None, 1.0, 1.0, 1e-300, 1e300]))
    weights = unit and [unit * rng.choice([0, 0.3, rng.random()]) for _ in range(n - 1)] + [unit]
    return y, y_pred, weights


@st.composite
def whole_numbers(draw, sizes):
    """Two series of ints, around the sizes at which floats stop holding them or their squares."""
    n, rng = draw(sizes), random.Random(draw(st.integers(0, 999)))
    offset = draw(st.sampled_from([0, 2**46, 2**52, 2**53, -(2**63), 10**400]))
    spread = draw(st.sampled_from([1, 200, 500, 2**20, 2**23, 2**24, 2**27]))
    return [[offset + rng.randint(-spread, spread) for _ in range(n)] for _ in range(2)]


def random_table(n, width, seed=0):
    rng = random.Random(seed)
    return [[rng.gauss(0, 1) for _ in range(width)] for _ in range(n)]
