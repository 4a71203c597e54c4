# SPDX-License-Identifier: MIT
"""Helpers for data with gaps, and for tables with several outputs."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import compress
from typing import Any, TypeVar

from ._inputs import Data, Frame, check_widths, read_together
from ._values import missing_positions

Score = TypeVar("Score")


def drop_missing(*series: Iterable[Any] | Frame) -> tuple[list[Any], ...]:
    """Return one list for each series, without the positions at which any of them is missing.

    None, nan, pd.NA, a polars null and a masked value are missing; infinity is not. A table loses
    the whole row, and comes back as a list of rows. Pass weights as one more series.

    >>> drop_missing([1, None, 3], [2, 2, 5])
    ([1, 3], [2, 5])
    """
    if not series:
        raise TypeError("drop_missing needs at least one series")
    grids = list(read_together({f"series[{i}]": data for i, data in enumerate(series)}).values())
    keep = [True] * grids[0].shape[0]
    for grid in grids:
        for column in grid.columns:
            for position in missing_positions(column):
                keep[position] = False
    return tuple(
        list(compress(map(list, zip(*columns)) if len(shape) == 2 else columns[0], keep))
        for shape, columns, _ in grids
    )


def per_column(
    metric: Callable[..., Score], y_true: Data, y_pred: Data, **options: Any
) -> list[Score]:
    """Return a list with one score for each column of two tables.

    The options, such as ddof or weights, are passed on to the metric.

    >>> from regmetrics import mse
    >>> per_column(mse, [[1, 7], [1, 7]], [[0, 0], [0, 0]])
    [1.0, 49.0]
    """
    grids = read_together({"y_true": y_true, "y_pred": y_pred}, options.get("weights"))
    check_widths(grids)
    if "weights" in grids:
        options["weights"] = grids["weights"].columns[0]  # a generator can be read only once
    scores = []
    for j, (y, y_hat) in enumerate(zip(grids["y_true"].columns, grids["y_pred"].columns)):
        try:
            scores.append(metric(y, y_hat, **options))
        except (ValueError, TypeError, OverflowError) as error:
            error.args = (f"in column {j}: {error}",)
            raise
    return scores
