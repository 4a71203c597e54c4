# SPDX-License-Identifier: MIT
"""Accurate, fast regression metrics and least-squares fits in pure Python.

>>> x, y = [1, 2, 3, 4, 5, 6], [5, 4, 6, 5, 6, 7]
>>> line = fit_line(x, y)
>>> round(coefficient_of_determination(y, line.predict(x)), 2)
0.58

Score     mse, rmse, squared_error, coefficient_of_determination or r_squared, mean; evaluate
More      mae, median_absolute_error, max_error, mape, mean_error, residuals, explained_variance,
          adjusted_r_squared, total_sum_of_squares, explained_sum_of_squares
Forecast  wape, mase, pinball_loss, rmsle
Choose    compare
Fit       fit_line, fit_polynomial, fit_multiple, fit_orthogonal, correlation, load_fit
Prepare   drop_missing, per_column

Pass lists, tuples, generators, NumPy arrays, or pandas or polars objects: true values first, then
predictions. Scores are builtin floats, correct to about 15 digits. A question with no answer
raises UndefinedError, and a nan raises ValueError rather than being dropped.
"""

from ._base import UndefinedError
from ._fitting.f_test import FTest
from ._fitting.influence import Influence
from .comparing import Comparison, compare
from .core import coefficient_of_determination, mean, mse, rmse, squared_error
from .data import drop_missing, per_column
from .fit import OrthogonalLine, correlation, fit_line, fit_multiple, fit_orthogonal, fit_polynomial
from .forecast import mase, pinball_loss, rmsle, wape
from .metrics import (
    adjusted_r_squared,
    explained_sum_of_squares,
    explained_variance,
    mae,
    mape,
    max_error,
    mean_error,
    median_absolute_error,
    r_squared,
    residuals,
    total_sum_of_squares,
)
from .report import Report, evaluate
from .results import Fit, Line, MultipleFit, PolynomialFit, load_fit

__version__ = "0.7.0"

UndefinedError.__module__ = __name__  # tracebacks show the name that users import

__all__ = [
    "Comparison",
    "FTest",
    "Fit",
    "Influence",
    "Line",
    "MultipleFit",
    "OrthogonalLine",
    "PolynomialFit",
    "Report",
    "UndefinedError",
    "adjusted_r_squared",
    "coefficient_of_determination",
    "compare",
    "correlation",
    "drop_missing",
    "evaluate",
    "explained_sum_of_squares",
    "explained_variance",
    "fit_line",
    "fit_multiple",
    "fit_orthogonal",
    "fit_polynomial",
    "load_fit",
    "mae",
    "mape",
    "mase",
    "max_error",
    "mean",
    "mean_error",
    "median_absolute_error",
    "mse",
    "per_column",
    "pinball_loss",
    "r_squared",
    "residuals",
    "rmse",
    "rmsle",
    "squared_error",
    "total_sum_of_squares",
    "wape",
]
