# SPDX-License-Identifier: MIT
# From regmetrics. Copyright (c) 2027 The regmetrics maintainers, under the MIT License.
"""Five regression metrics and the best-fit line, as a first course writes them.

This file needs no other, so you can copy it into a project under any name. The regmetrics package
gives the same answers much more quickly, and takes weights and tables too. Its line can predict and
score itself, where this one is only a slope and an intercept.

In the formulas, y is a true value, ŷ ("y hat") is a prediction of it, ȳ ("y bar") is the mean of y,
n counts the values, and Σ adds up over all of them. Two series pair by position.

A float is rounded at every step, and those roundings can ruin an answer. So each function turns its
numbers into Fractions, works exactly, and rounds once, at the end.

The whole lesson: fit a line to six points, predict each y from its x, and score the predictions.

>>> x, y = [1, 2, 3, 4, 5, 6], [5, 4, 6, 5, 6, 7]
>>> slope, intercept = fit_line(x, y)
>>> predictions = [slope * x_i + intercept for x_i in x]
>>> [round(y_hat, 2) for y_hat in predictions]
[4.43, 4.86, 5.29, 5.71, 6.14, 6.57]
>>> round(coefficient_of_determination(y, predictions), 2)
0.58
"""

from collections.abc import Iterable, KeysView, Mapping
from collections.abc import Set as AbstractSet
from fractions import Fraction
from math import isqrt
from numbers import Integral
from operator import index
from typing import Any, NamedTuple, SupportsFloat, TypeAlias

Series: TypeAlias = Iterable[SupportsFloat]


def mean(values: Series) -> float:
    """Return the average: what each value would be if their total were shared out equally.

    >>> mean([5, 4, 6, 5, 6, 7])  # 33 / 6
    5.5
    """
    y = _fractions(values, "values")
    y_mean = sum(y) / len(y)
    return float(y_mean)


def squared_error(y_true: Series, y_pred: Series) -> float:
    """Return Σ(y - ŷ)², the sum of the squared errors.

    Squaring keeps misses above and below from cancelling, and makes large misses count the most.

    >>> squared_error([1, 2, 3], [1, 4, 6])  # 0² + 2² + 3²
    13.0
    """
    pairs = _pairs(y_true, y_pred)
    return float(sum((y - y_hat) ** 2 for y, y_hat in pairs))


def mse(y_true: Series, y_pred: Series, *, ddof: int = 0) -> float:
    """Return the mean squared error, Σ(y - ŷ)² / (n - ddof).

    A model bends towards the noise in the points that it was fitted to: a line passes through any
    two exactly. To estimate the variance of that noise, set ddof to how many numbers were fitted,
    which is 2 for a line. This is not the error to expect on new points, which is larger.

    >>> mse([1, 2, 3, 4], [1, 2, 4, 7])  # (1² + 3²) / 4
    2.5
    >>> mse([1, 2, 3, 4], [1, 2, 4, 7], ddof=2)  # (1² + 3²) / (4 - 2)
    5.0
    """
    pairs = _pairs(y_true, y_pred)
    n = len(pairs)
    return float(sum((y - y_hat) ** 2 for y, y_hat in pairs) / (n - _ddof(ddof, n)))


def rmse(y_true: Series, y_pred: Series, *, ddof: int = 0) -> float:
    """Return the square root of the MSE: the size of a typical error, in the units of y.

    >>> rmse([10, 20], [11, 27])  # √((1² + 7²) / 2)
    5.0
    """
    pairs = _pairs(y_true, y_pred)
    n = len(pairs)
    mean_square = sum((y - y_hat) ** 2 for y, y_hat in pairs) / (n - _ddof(ddof, n))
    return _square_root(mean_square)


def coefficient_of_determination(y_true: Series, y_pred: Series) -> float:
    """Return R² = 1 - Σ(y - ŷ)² / Σ(y - ȳ)², the share of y's variation that a model explains.

    With no model, your best guess for every y would be ȳ. R² compares the model with that guess:
    1 is perfect, 0 is no better, and below 0 is worse.

    >>> coefficient_of_determination([2, 4, 6], [3, 4, 5])  # 1 - 2/8
    0.75
    """
    pairs = _pairs(y_true, y_pred)
    y_mean = sum(y for y, _ in pairs) / len(pairs)
    error_of_model = sum((y - y_hat) ** 2 for y, y_hat in pairs)
    error_of_mean = sum((y - y_mean) ** 2 for y, _ in pairs)
    if error_of_mean == 0:
        raise ValueError("R^2 is undefined because y_true is constant; use rmse instead")
    return float(1 - error_of_model / error_of_mean)


class Line(NamedTuple):
    """The line ŷ = slope·x + intercept."""

    slope: float
    intercept: float


def fit_line(x: Series, y: Series) -> Line:
    """Return the line with the smallest squared error of all.

    Its slope is how much x and y vary together, over how much x varies. Its intercept makes it pass
    through the point of the means, (x̄, ȳ).

    >>> fit_line([0, 1, 2], [1, 2, 6])  # 5/2, and 3 - 5/2 · 1
    Line(slope=2.5, intercept=0.5)
    """
    points = _pairs(x, y, names=("x", "y"))
    x_mean = sum(x_i for x_i, _ in points) / len(points)
    y_mean = sum(y_i for _, y_i in points) / len(points)
    s_xy = sum((x_i - x_mean) * (y_i - y_mean) for x_i, y_i in points)
    s_xx = sum((x_i - x_mean) ** 2 for x_i, _ in points)
    if s_xx == 0:
        raise ValueError("the slope is undefined because x is constant; vary it")
    slope = s_xy / s_xx
    intercept = y_mean - slope * x_mean
    return Line(float(slope), float(intercept))


# The rest takes a root, checks the input and turns it into Fractions. Skip it on a first reading.


def _square_root(value: Fraction | float) -> float:
    """Return √(a/b) as √(a·b) / b, since a/b may be too large or too small for a float."""
    a, b = value.as_integer_ratio()
    scale = 10**30  # isqrt drops the decimals of a root, so move 30 of them in front of the point
    return isqrt(a * b * scale**2) / (b * scale)


def _ddof(ddof: int, n: int) -> int:
    if ddof not in range(n):
        raise ValueError(f"ddof must be a whole number from 0 to n - 1 = {n - 1}, not {ddof!r}")
    return int(ddof)


def _pairs(
    first: Series, second: Series, names: tuple[str, str] = ("y_true", "y_pred")
) -> list[tuple[Any, Any]]:
    """Return two series side by side, as Fractions."""
    a, b = _fractions(first, names[0]), _fractions(second, names[1])
    if len(a) != len(b):
        raise ValueError(f"{names[0]} and {names[1]} differ in length: {len(a)} and {len(b)}")
    return list(zip(a, b))


def _fractions(values: Series, name: str) -> list[Any]:
    # A loop over a dict or a data frame would give its labels, and a set has no order.
    is_series = isinstance(values, Iterable) and getattr(values, "ndim", 1) == 1
    is_set = isinstance(values, AbstractSet) and not isinstance(values, KeysView)
    if not is_series or is_set or isinstance(values, Mapping | bytes | bytearray):
        raise TypeError(f"{name} must be one series of numbers, such as a list")
    if type(values).__module__.startswith("dask"):  # its rows have no fixed order
        raise TypeError(f"{name} is lazy; compute() the whole frame once, and pass its columns")
    fractions = [_fraction(value, f"{name}[{i}]") for i, value in enumerate(values)]
    if not fractions:
        raise ValueError(f"{name} is empty, so there is no data; an iterator can be read only once")
    return fractions


def _fraction(value: Any, place: str) -> Fraction:
    """Return a number's exact value, made of Python's own ints, since NumPy's wrap around."""
    if getattr(value, "dtype", None) == "bool" and value.ndim == 0:
        value = bool(value)  # NumPy's True is not a number, but Python's is
    try:
        if isinstance(value, Integral) or not hasattr(value, "as_integer_ratio"):
            value = index(value)  # unlike int(), this refuses text and NumPy's durations
        top, bottom = value.as_integer_ratio()
    except TypeError:
        way_out = "use float() on text or a tensor's element"
        raise TypeError(f"{place} is {value!r:.40}, not a real number; {way_out}") from None
    except (ValueError, OverflowError):
        raise ValueError(f"{place} is {value}; every value must be finite") from None
    return Fraction(int(top), int(bottom))
