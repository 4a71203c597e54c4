# SPDX-License-Identifier: MIT
"""A sample that puts off the check of each value, since that costs more than a whole MSE."""

import sys
from collections.abc import Callable
from contextlib import nullcontext
from math import sqrt
from typing import Any

from .._reading.arguments import Columns
from .._sums.sample import Sample


class Unchecked(Sample):
    """Each kind overrides the sums that it can take itself. The others ask for the columns."""

    def __init__(
        self, check: Callable[[], Columns], n: int, cells: int, predictors: int = 1
    ) -> None:
        self._check, self.n, self.total_weight, self.predictors = check, n, cells, predictors
        self.weighted = False
        self._checked: Columns | None = None

    def columns(self) -> Columns:
        if self._checked is None:
            self._checked = self._check()
        return self._checked


def is_near_mean(miss: float, variance: float) -> bool:
    """Tell whether squares around a centre that misses ȳ by so much are as good as around ȳ."""
    return miss < 5e-9 * sqrt(variance)  # they are larger by Σw·miss², a third of a rounding


def quiet() -> Any:
    """Keep NumPy, if the caller uses it, from warning or raising about values not yet checked."""
    errstate = getattr(sys.modules.get("numpy"), "errstate", None)  # it may be half imported
    return errstate(all="ignore") if errstate else nullcontext()
