# SPDX-License-Identifier: MIT
"""Sums of products, as precise as this version of Python can make them.

From 3.12 on, math.sumprod adds products of floats with about 150 bits and rounds only its result.
Asking again, with that result subtracted, recovers the next 53 bits. Python 3.11 has nothing of
the sort, so there the callers turn to integers sooner.
"""

import sys
from collections.abc import Callable, Iterable, Sequence
from math import fsum
from operator import mul
from typing import Any

from ._columns import Block

IS_WIDE = sys.version_info >= (3, 12)

# How far two_part_dot(a, b) may be off for a block, as a share of ‖a‖·‖b‖.
DOT_ERROR = 2.0**-102 if IS_WIDE else 2.0**-52

if sys.version_info >= (3, 12):
    from math import sumprod

    dot: Callable[..., Any] = sumprod
    float_dot = sumprod
else:

    def dot(a: Iterable[Any], b: Iterable[Any]) -> Any:
        """Return Σ a·b: exact for ints, and rough for floats."""
        return sum(map(mul, a, b))

    def float_dot(a: Iterable[float], b: Iterable[float]) -> float:
        """Return Σ a·b with at most one rounding for each product, and one for the total."""
        return fsum(map(mul, a, b))


def two_part_dot(a: Sequence[float], b: Sequence[float]) -> tuple[float, float]:
    """Return two floats that add up to Σ a·b, within DOT_ERROR."""
    high = float_dot(a, b)
    return high, float_dot([*a, -high], [*b, 1.0]) if IS_WIDE else 0.0


def dot_operands(block: Block) -> Sequence[float]:
    """Return values fit for float_dot: sumprod gives up its extra bits at a pair of ints."""
    if not IS_WIDE:
        return block.operands()
    values = block.values
    if block.kind is float and list(map(type, values)).count(float) == len(values):
        return values
    return list(map(float, values))
