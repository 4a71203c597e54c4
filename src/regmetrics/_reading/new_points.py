# SPDX-License-Identifier: MIT
"""The arguments of a fit's own methods: values of x, checked against the fit, and their weights."""

from typing import Any

from .._base import Column, Columns, Labels
from .arguments import numbers, require_series, together
from .labels import THE_FIT
from .tables import Table, read
from .values import as_numbers, is_series, positive


def read_series(data: Any, name: str, labels: Labels = ()) -> Table:
    """Read a series, or one number as a series of one. Any name must be the fit's label."""
    if not is_series(data):
        data = as_numbers([data], lambda _: name, "pass a number")
    table = read(data, name).lined_up(THE_FIT, labels, same_names=True)
    require_series(table, "pass one column at a time", [table])
    return table


def require_width(x: Table, width: int) -> None:
    if x.shape != (0,) and len(x.columns) != width:
        way_out = "pass just the fitted columns" if len(x.shape) == 2 else "pass one row as [x]"
        raise ValueError(
            f"x has shape {x.shape}, but the fit needs rows of {width} values; {way_out}"
        )


def with_weights(table: Table, weights: Any = None) -> tuple[list[Column], Column]:
    """Return a table's columns, and a positive weight for each row. One number serves all."""
    columns, each = numbers(together([table], weights if is_series(weights) else None))
    if each is None:
        weight = 1 if weights is None else positive(weights, "weights")
        each = [weight] * table.shape[0]
    elif 0 in each:
        raise ValueError(f"weights[{each.index(0)}] must be positive, not 0")
    return columns, each


def fitted_columns(x: Table, y: Any, weights: Any) -> Columns:
    """Return the columns of x and y, with every row, even those of weight 0."""
    given = together([x, read(y, "y")], weights)
    require_series(given.tables[1], "pass the column that was fitted")
    values, weights = numbers(given)
    return Columns(values[-1], x=values[:-1], weights=weights)
