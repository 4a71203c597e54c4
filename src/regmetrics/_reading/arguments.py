# SPDX-License-Identifier: MIT
"""From a function's arguments to columns that belong together.

Shapes must match, since nothing is broadcast or cut short. An n × 1 table counts as a series.
"""

from collections.abc import Callable
from itertools import chain, combinations, compress
from typing import Any

from .indexes import check_rows
from .tables import Table, read
from .values import Column, UndefinedError, of_one_kind

_BARE = ("list", "tuple", "ndarray")  # the commonest series have no labels to check


class Columns:
    """Checked columns of equal length, with y last; and positive weights or none.

    A table is pooled: `width` of its columns, one after another, make one column here.
    `place(column, i)` is how the user would write a column's value i, such as "y_true[3]".
    """

    def __init__(
        self,
        values: list[Column],
        weights: Column | None = None,
        width: int = 1,
        place: Callable[[Column, int], str] = lambda _, i: f"[{i}]",
    ) -> None:
        self.values, self.weights, self.width, self.place = values, weights, width, place
        self.y, self.y_hat = values[-1], values[0]


def together(tables: list[Table], weights: Any = None) -> list[Table]:
    """Check that tables hold one row for each observation. Any weights join them, last."""
    if weights is not None:
        tables = [*tables, read(weights, "weights")]
    for one, other in combinations(tables, 2):
        if one.shape[0] != other.shape[0]:
            raise _mismatch(one, other, "the same length")
    if weights is not None:
        require_series(tables[-1], "pass one weight for each row")
    if labelled := {t.name: t.source for t in tables if type(t.source).__name__ not in _BARE}:
        check_rows(labelled)
    return tables


def read_pair(y_true: Any, y_pred: Any, weights: Any) -> list[Table]:
    """Return two tables of one shape, with their columns paired, and any weights."""
    tables = together([read(y_true, "y_true"), read(y_pred, "y_pred")], weights)
    if len(tables[0].columns) != len(tables[1].columns):
        raise _mismatch(tables[0], tables[1], "the same shape")
    if tables[1].labels:
        tables[1] = tables[1].lined_up("y_true", tables[0].labels, same_names=False)
    return tables


def require_series(table: Table, way_out: str) -> None:
    if len(table.columns) > 1:
        raise ValueError(
            f"{table.name} is a table of shape {table.shape} where one series belongs; {way_out}"
        )


def numbers(tables: list[Table], if_missing: str = "") -> tuple[list[Column], Column | None]:
    """Return the checked columns of all the tables in turn, and the weights, which may be 0."""
    has_weights = tables[-1].name == "weights"
    if not if_missing:
        names = ", ".join([table.name for table in tables])
        # Weights are a keyword, which * cannot fill.
        call = f"first run {names} = " if has_weights else "pass *"
        if_missing = f"to leave out incomplete observations, {call}drop_missing({names})"
    columns = [column for table in tables for column in table.numbers(if_missing)]
    weights = columns.pop() if has_weights else None
    if weights and (least := min(weights)) < 0:
        i = weights.index(least)
        raise ValueError(f"weights[{i}] is {tables[-1].lists()[0][i]}; no weight may be negative")
    return columns, weights


def side_by_side(tables: list[Table]) -> Columns:
    """Return the columns of x and then y, each with its own kind of number."""
    values, weights = numbers(tables)
    _require_data(tables[0], weights)
    return Columns(*_without_zero_weights(values, weights))


def pooled(tables: list[Table], if_missing: str = "", *, may_be_empty: bool = False) -> Columns:
    """Return ŷ, if it is given, and y: as one kind of number, with their columns end to end."""
    values, given_weights = numbers(tables, if_missing)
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

    return Columns(values[::-1], weights, width, place)


def _require_data(table: Table, weights: Column | None) -> None:
    if table.shape[0] == 0:
        raise UndefinedError(f"{table.name} is empty, so there is no data; pass a value")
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
