# SPDX-License-Identifier: MIT
"""What the quick samples share. They put off the check of each value, which costs more than an MSE.

Each overrides the sums that it can take itself. The other sums ask for the checked columns.
"""

import sys
from contextlib import nullcontext
from math import sqrt
from typing import Any


def is_near_mean(miss: float, variance: float) -> bool:
    """Tell whether squares around a centre that misses ȳ by so much are as good as around ȳ."""
    return miss < 5e-9 * sqrt(variance)  # they are larger by Σw·miss², a third of a rounding


def quiet() -> Any:
    """Keep NumPy, if the caller uses it, from warning or raising about values not yet checked."""
    errstate = getattr(sys.modules.get("numpy"), "errstate", None)  # it may be half imported
    return errstate(all="ignore") if errstate else nullcontext()
