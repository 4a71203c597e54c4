# SPDX-License-Identifier: MIT
"""The limits of a fit. An exact solve needs integers that grow with the number of parameters."""

from math import lcm

from .._sums.integers import blocks
from .._sums.sample import Sample

MAX_DEGREE = 20
MAX_PREDICTORS = 50
_MAX_WORK = 5 * 10**13  # parameters³ × (bits of the determinant)², which is some seconds


def check_limit(name: str, size: int, limit: int) -> None:
    if size > limit:
        raise ValueError(
            f"{name} is {size}, but the limit is {limit}; for more, use numpy.linalg.lstsq"
        )


def estimate_cost(data: Sample, degree: int) -> None:
    """Refuse data whose integers would be too long, before the time goes into their products."""
    parameters = data.predictors * degree + 1
    # How often each column is a factor in the determinant: each of x, x², … and y is squared.
    repeats = [degree * (degree + 1)] * data.predictors + [2]
    if not data.weighted and not _is_too_costly(parameters, sum(repeats) * data.most_bits()):
        return
    values, weights = data.columns().values, data.columns().weights
    scales, largest = [1] * (len(values) + 1), [0] * (len(values) + 1)  # the weights come last
    for block in blocks([*values, weights] if weights else values):
        for j, (whole, scale) in enumerate(block):
            common = lcm(scales[j], scale)
            new = max(max(whole), -min(whole)) * (common // scale)
            scales[j], largest[j] = common, max(new, largest[j] * (common // scales[j]))
        bits = sum(times * top.bit_length() for times, top in zip(repeats, largest))
        check_cost(parameters, bits)
        check_cost(parameters, bits + parameters * largest[-1].bit_length(), "the weights")


def check_cost(parameters: int, bits: int, cause: str = "the data") -> None:
    if _is_too_costly(parameters, bits):
        raise ValueError(
            f"{cause} span too many digits for an exact fit of {parameters} parameters; round the "
            "tiniest of them to 0, rescale huge ones, or use numpy.linalg.lstsq"
        )


def _is_too_costly(parameters: int, bits: float) -> bool:
    return parameters**3 * bits**2 > _MAX_WORK
