# SPDX-License-Identifier: MIT
"""A fit before any rounding: its estimates, its noise, and how sure the estimates are."""

from fractions import Fraction
from functools import cached_property
from operator import mul

from .._base import UndefinedError
from .._distributions import ENDLESS, critical_value, p_value
from .._reading.values import confidence_level
from .._sums.integers import integers
from .._sums.moments import Y
from .._sums.rounding import root
from .solve import Equations


class UnroundedFit:
    """The estimates are numbered j = 0, 1, 2, …, with the intercept first."""

    def __init__(self, equations: Equations, estimates: list[Fraction]) -> None:
        self.equations, self.estimates = equations, estimates
        self.parameters = len(equations.fitted)
        self.degrees_of_freedom = equations.n - self.parameters

    @cached_property
    def squared_error(self) -> Fraction:
        """Σ(y - ŷ)². The errors are uncorrelated with ŷ, so that is Σy² - Σŷ·y."""
        *with_y, sum_yy = self.equations.moments[Y]
        (b, b_scale), (sums, scale) = integers(self.estimates), integers(with_y)
        return sum_yy - Fraction(sum(map(mul, b, sums)), b_scale * scale)

    def residual_variance(self) -> Fraction:
        """Return Σ(y - ŷ)² / (n - p)."""
        return self.squared_error / self._points_to_spare()

    def noise(self) -> Fraction:
        """Return σ², the variance of a point of weight 1."""
        return Fraction(1) if self.equations.known_errors else self.residual_variance()

    def noise_freedom(self) -> int:
        """Return the degrees of freedom that σ² rests on."""
        return ENDLESS if self.equations.known_errors else self._points_to_spare()

    def variance(self, j: int) -> Fraction:
        """Return σ²·(XᵀX)⁻¹ⱼⱼ, the variance of an estimate. For a slope, it is σ² / Σ(x - x̄)²."""
        return self.noise() * self.equations.solution.inverse_diagonal[j]

    def stderr(self, j: int) -> float:
        return root(self.variance(j)) if j in self.equations.fitted else 0.0

    def t_value(self, j: int) -> float:
        """Return how many standard errors an estimate is from 0."""
        estimate, variance = self.estimates[j], self.variance(j)
        if variance == 0:
            raise UndefinedError("t is undefined in a perfect fit")
        size = root(estimate**2, variance)
        return -size if estimate < 0 else size

    def pvalue(self, j: int) -> float:
        if j not in self.equations.fitted:
            raise UndefinedError("the intercept's p-value is undefined because it is held at 0")
        estimate, variance = self.estimates[j], self.variance(j)
        if estimate == variance == 0:
            raise UndefinedError("the p-value of an estimate of 0 is undefined in a perfect fit")
        return p_value(estimate**2 / variance, self.noise_freedom()) if variance else 0.0

    def reach(self, level: float) -> Fraction:
        """Return how many standard errors an interval reaches to either side."""
        return critical_value(confidence_level(level), self.noise_freedom())

    def _points_to_spare(self) -> int:
        if self.degrees_of_freedom == 0:
            raise UndefinedError(
                f"the noise is undefined with as many parameters as points ({self.parameters}); "
                "pass more points"
            )
        return self.degrees_of_freedom
