# SPDX-License-Identifier: MIT
"""Where the folders meet: every public function starts here, to turn its arguments into a sample.

_reading checks them and _sums adds them up, unless _speed has a quicker kind of sample.
"""

from collections.abc import Iterable, Mapping
from typing import Any, Protocol, SupportsFloat, TypeAlias

from ._base import Column, Columns, Labels
from ._reading.arguments import Arguments, pooled, read_pair, require_series, side_by_side, together
from ._reading.tables import read
from ._reading.time_order import check_time_order
from ._speed import arrays, lists
from ._sums.sample import Sample, sample_of


class Frame(Protocol):
    """A pandas or polars DataFrame."""

    @property
    def columns(self) -> Any: ...


class Scalar(Protocol):
    """One number. An array converts to float too, but cannot be hashed."""

    def __float__(self) -> float: ...
    def __hash__(self) -> int: ...


Series: TypeAlias = Iterable[SupportsFloat]
Rows: TypeAlias = Iterable[Series | Mapping[str, SupportsFloat]] | Frame
Data: TypeAlias = Series | Rows
Predictors: TypeAlias = Data | Mapping[str, Series]


def paired(y_true: Any, y_pred: Any, weights: Any = None) -> Sample:
    """Return the sample of y and ŷ. The cells of tables are pooled."""
    if quick := lists.of_arguments(y_true, y_pred, weights):
        return quick
    return _pooled(read_pair(y_true, y_pred, weights))


def paired_series(
    y_true: Any, y_pred: Any, weights: Any, *, way_out: str = "", may_be_empty: bool = False
) -> Sample:
    """Return the sample of y and ŷ, for a metric that cannot pool a table."""
    if quick := lists.of_arguments(y_true, y_pred, weights):
        return quick
    given = read_pair(y_true, y_pred, weights)
    if way_out:
        require_series(given.tables[0], way_out)
    advice = "score each column with per_column(metric, y_true, y_pred)"
    require_series(given.tables[0], advice, given.tables)
    return _pooled(given, may_be_empty=may_be_empty)


def single(values: Any, weights: Any, name: str) -> Sample:
    """Return the sample of one series, as y."""
    given = together([read(values, name)], weights)
    require_series(given.tables[0], "pass one column at a time", given.tables)
    return _pooled(given)


def past_values(history: Any, season: int) -> Column:
    """Return the checked column of mase's history."""
    table = read(history, "history")
    require_series(table, "pass one column at a time")
    if_missing = "to skip only the incomplete pairs, follow the example in help(mase)"
    past = pooled(together([table]), if_missing).y
    check_time_order(table.sources, season)
    return past


def three_series(y_true: Any, y_pred: Any, baseline: Any, *, in_time_order: bool) -> list[Column]:
    """Return the checked columns of y and of two models' predictions, in that order."""
    given = together([read(y_true, "y_true"), read(y_pred, "y_pred"), read(baseline, "baseline")])
    for table in given.tables:
        require_series(table, "pass one column at a time", given.tables)
        if in_time_order:
            check_time_order(table.sources)
    return side_by_side(given).values


def _pooled(given: Arguments, *, may_be_empty: bool = False) -> Sample:
    def check() -> Columns:
        return pooled(given, may_be_empty=may_be_empty)

    if quick := arrays.of_metric(given, check):
        return quick
    columns = check()
    return lists.of_columns(columns) or sample_of(columns)


def observations(x: Any, y: Any, weights: Any, *, several: bool = False) -> tuple[Sample, Labels]:
    """Return the sample of one predictor, or several, and y; and the labels of x's columns."""
    x, y = read(x, "x", dicts=several), read(y, "y")
    given = together([x, y], weights)
    if not several:
        require_series(x, "pass one column at a time, or fit several with fit_multiple", [x, y])
    require_series(y, "fit one column at a time", [x, y])
    quick = arrays.of_fit(given, lambda: side_by_side(given))
    return quick or sample_of(side_by_side(given)), x.labels
