# SPDX-License-Identifier: MIT
"""From a function's arguments to columns that belong together.

Shapes must match, since nothing is broadcast or cut short. An n × 1 table counts as a series.
"""

from collections.abc import Sequence
from itertools import chain, combinations, compress
from typing import Any, NamedTuple

from .._base import Column, Columns, UndefinedError
from .indexes import check_rows
from .tables import READ_ONCE, Table, read
from .values import of_one_kind


class Arguments(NamedTuple):
    """The tables of one call, and any weights. Each has one row for each observation."""

    tables: list[Table]
    weights: Table | None


def together(tables: list[Table], weights: Any = None) -> Arguments:
    """Read any weights, and check that all the rows belong together."""
    every = tables
    if weights is not None:
        weights = read(weights, "weights")
        every = [*tables, weights]
    for one, other in combinations(every, 2):
        if one.shape[0] != other.shape[0]:
            raise _mismatch(one, other, "the same length" + _likely_cause(one, other))
    if weights is not None:
        require_series(weights, "pass one weight for each row")
    if len(sources := [source for table in every for source in table.sources]) > 1:
        check_rows(sources)
    return Arguments(tables, weights)


def read_pair(y_true: Any, y_pred: Any, weights: Any) -> Arguments:
    """Return two tables of one shape, with their columns paired, and any weights."""
    true, predicted = read(y_true, "y_true"), read(y_pred, "y_pred")
    given = together([true, predicted], weights)
    if len(true.columns) != len(predicted.columns):
        raise _mismatch(true, predicted, "the same shape")
    if predicted.labels:
        given.tables[1] = predicted.lined_up("y_true", true.labels, same_names=False)
    return given


def require_series(table: Table, way_out: str, data: Sequence[Table] = ()) -> None:
    """Refuse a table. If all of a call's data came as one row each, advise passing those rows."""
    if len(table.columns) > 1:
        if {each.shape for each in data} == {(1, len(table.columns))}:
            rows = ", ".join(f"{each.name}[0]" for each in data)
            way_out = f"if its one row is the series, pass {rows}; of a frame, take iloc[0]"
        raise ValueError(
            f"{table.name} is a table of shape {table.shape} where one series belongs; {way_out}"
        )


def numbers(given: Arguments, if_missing: str = "") -> tuple[list[Column], Column | None]:
    """Return the checked columns of all the tables in turn, and the weights, which may be 0."""
    if not if_missing:
        names = ", ".join([table.name for table in given.tables])
        call = f"pass *drop_missing({names})"
        if given.weights is not None:  # they are a keyword, which * cannot fill
            call = f"first run {names}, weights = drop_missing({names}, weights)"
        if_missing = f"to leave out incomplete observations, {call}"
    columns = [column for table in given.tables for column in table.numbers(if_missing)]
    if given.weights is None:
        return columns, None
    (weights,) = given.weights.numbers(if_missing)
    if (least := min(weights, default=0)) < 0:
        i = weights.index(least)
        raise ValueError(
            f"weights[{i}] is {given.weights.lists()[0][i]}; no weight may be negative"
        )
    return columns, weights


def side_by_side(given: Arguments) -> Columns:
    """Return the columns of x and y, each with its own kind of number."""
    values, weights = numbers(given)
    _require_data(given.tables[0], weights)
    (*x, y), weights = _without_zero_weights(values, weights)
    return Columns(y, x=x, weights=weights)


def pooled(given: Arguments, if_missing: str = "", *, may_be_empty: bool = False) -> Columns:
    """Return y and, if it is given, ŷ: as one kind of number, with their columns end to end."""
    tables = given.tables
    values, given_weights = numbers(given, if_missing)
    if not may_be_empty:
        _require_data(tables[0], given_weights)
    values, weights = _without_zero_weights(values, given_weights)
    n, width = len(values[0]), len(tables[0].columns)
    if weights:
        values += [weights] * width
    values = of_one_kind(values, {type(column[0]) for column in values if column})
    if width > 1:
        values = [list(chain(*values[j : j + width])) for j in range(0, len(values), width)]
    weights = values.pop() if weights else None

    def place(column: Column, index: int) -> str:
        j, i = divmod(index, n)
        if given_weights:
            i = [row for row, weight in enumerate(given_weights) if weight][i]
        return tables[0 if column is values[0] else 1].place(i, j)

    y_hat = values[1] if len(values) > 1 else None
    return Columns(values[0], y_hat=y_hat, weights=weights, width=width, place=place)


def _require_data(table: Table, weights: Column | None) -> None:
    if table.shape[0] == 0:
        way_out = f"pass a value, and note that {READ_ONCE}"
        raise UndefinedError(f"{table.name} is empty, so there is no data; {way_out}")
    if weights and not any(weights):
        raise UndefinedError("weights are all zero, so there is no data; make one positive")


def _without_zero_weights(
    values: list[Column], weights: Column | None
) -> tuple[list[Column], Column | None]:
    if not weights or all(weights):
        return values, weights
    return [list(compress(column, weights)) for column in values], list(filter(None, weights))


def _mismatch(one: Table, other: Table, need: str) -> ValueError:
    return ValueError(
        f"{one.name} has shape {one.shape}, but {other.name} has shape {other.shape}; "
        f"they must have {need}"
    )


def _likely_cause(one: Table, other: Table) -> str:
    """Return the end of a message about two lengths, or "" if they merely differ."""
    if 0 in (one.shape[0], other.shape[0]):
        return f"; {READ_ONCE}"
    for table, beside in ((one, other), (other, one)):
        is_frame_or_dict = table.labels and table.sources  # which says what its columns are
        is_on_its_side = len(table.columns) == beside.shape[0] > 1
        if is_on_its_side and not is_frame_or_dict and beside.name != "weights":
            return f"; a list of columns goes in as zip(*{table.name})"
    return ""
