# SPDX-License-Identifier: MIT
"""Helpers for data with gaps, and for tables with several outputs."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain, compress, count
from typing import Any, TypeVar

from ._inputs import Data, Frame
from ._reading.arguments import read_pair, together
from ._reading.labels import Row
from ._reading.tables import read
from ._reading.values import is_missing
from ._speed.arrays import columns_for

Score = TypeVar("Score")


def drop_missing(*series: Iterable[Any] | Frame) -> tuple[list[Any], ...]:
    """Return one list for each series, without the positions at which any of them is missing.

    None, nan, NaT, pd.NA, a null and a masked value are missing; infinity is not. A table or a dict
    of columns loses the whole row, and comes back as a list of rows that keep the columns' names.
    Pass weights as one more series.

    >>> drop_missing([1, None, 3], [2, 2, 5])
    ([1, 3], [2, 5])
    """
    if not series:
        raise TypeError("drop_missing needs at least one series")
    tables, _ = together([read(data, f"series[{i}]", dicts=True) for i, data in enumerate(series)])
    keep, lists = [True] * tables[0].shape[0], [table.lists() for table in tables]
    for column in chain(*lists):
        for position in compress(count(), map(is_missing, column)):
            keep[position] = False
    kept = []
    for table, columns in zip(tables, lists):
        rows: Iterable[Any] = columns[0]
        if len(table.shape) == 2:
            rows = map(partial(Row, labels=table.labels) if table.labels else list, zip(*columns))
        kept.append(list(compress(rows, keep)))
    return tuple(kept)


def per_column(
    metric: Callable[..., Score], y_true: Data, y_pred: Data, **options: Any
) -> list[Score]:
    """Return a list with one score for each column of two tables, in the order of y_true.

    The options, such as ddof or weights, are passed on to the metric. history is refused, since
    mase must scale each column by its own.

    >>> from regmetrics import mse
    >>> per_column(mse, [[1, 7], [1, 7]], [[0, 0], [0, 0]])
    [1.0, 49.0]

    drop_missing on a table drops whole rows. To drop only each column's own gaps, do it inside:

    >>> y, y_hat = [[1, None], [3, 7]], [[0, 0], [0, 0]]
    >>> per_column(lambda a, b: mse(*drop_missing(a, b)), y, y_hat)  # (1 + 9) / 2, and 49 / 1
    [5.0, 49.0]
    """
    if "history" in options:
        raise ValueError(
            "one history cannot scale every column; call mase for each column, with its own history"
        )
    (true, predicted), weights = read_pair(y_true, y_pred, options.get("weights"))
    if weights is not None:
        options["weights"] = columns_for(metric, weights)[0]  # a generator can be read only once
    scores = []
    for j, (y, y_hat) in enumerate(zip(columns_for(metric, true), columns_for(metric, predicted))):
        try:
            scores.append(metric(y, y_hat, **options))
        except (ValueError, TypeError, OverflowError) as error:
            error.args = (f"in column {j}: {error}",)
            raise
    return scores
