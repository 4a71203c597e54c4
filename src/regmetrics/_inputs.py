# SPDX-License-Identifier: MIT
"""From a function's arguments to checked columns that belong together.

Every public function starts here. Shapes must match, since nothing is broadcast or cut short, and
an n × 1 table counts as a series.
"""

from collections.abc import Iterable, Mapping
from typing import Any, Protocol, SupportsFloat, TypeAlias

from ._columns import Cells, Column, Weights
from ._exceptions import UndefinedError
from ._tables import Grid, check_labels, read
from ._values import kind_of


class Frame(Protocol):
    """A pandas or polars DataFrame."""

    @property
    def columns(self) -> Any: ...


class Scalar(Protocol):
    """One number. An array converts to float too, but cannot be hashed."""

    def __float__(self) -> float: ...
    def __hash__(self) -> int: ...


Series: TypeAlias = Iterable[SupportsFloat]
Table: TypeAlias = Iterable[Series] | Frame
Data: TypeAlias = Series | Table
Pair: TypeAlias = tuple[Column, Column, Weights | None]

_LISTS = (list, tuple)
_PAIR = "y_true, y_pred"


def paired(y_true: Any, y_pred: Any, weights: Any = None, tables: bool = True) -> Pair:
    """Check true and predicted values. Tables are pooled into one long column, or refused."""
    if (
        weights is None
        and type(y_true) in _LISTS
        and type(y_pred) in _LISTS
        and len(y_true) == len(y_pred) > 0
        and type(y_true[0]) in (float, int)
        and type(y_pred[0]) in (float, int)
    ):  # the commonest call has no labels or shapes to look into
        y = Column(y_true, "y_true[{}]", _PAIR, not tables)
        return y, Column(y_pred, "y_pred[{}]", _PAIR), None
    y, y_hat, w = paired_or_empty(y_true, y_pred, weights, tables)
    _require_data(y, "y_true", w)
    return y, y_hat, w


def paired_or_empty(y_true: Any, y_pred: Any, weights: Any, tables: bool) -> Pair:
    """Check as paired does, but accept that there may be no observation."""
    grids = read_together({"y_true": y_true, "y_pred": y_pred}, weights)
    check_widths(grids)
    if not tables:
        check_series(grids, "y_true", f"score each column with per_column(metric, {_PAIR})")
    y, y_hat = checked(grids, "y_true", not tables), checked(grids, "y_pred")
    if len(y) == 1:
        return y[0], y_hat[0], _weights(grids)
    return Cells(y), Cells(y_hat), _weights(grids)


def single(values: Any, weights: Any, name: str) -> tuple[Column, Weights | None]:
    """Check one series."""
    if weights is None and type(values) in _LISTS and values and type(values[0]) is float:
        return Column(values, name + "[{}]", name), None
    grids = read_together({name: values}, weights)
    check_series(grids, name, "pass one column at a time")
    (column,), w = checked(grids, name), _weights(grids)
    _require_data(column, name, w)
    return column, w


def observations(
    x: Any, y: Any, weights: Any, several: bool = False
) -> tuple[Grid, list[Column], Column, Weights | None]:
    """Check the data of a fit. x may have several columns only if `several` says so."""
    grids = read_together({"x": x, "y": y}, weights)
    if not several:
        check_series(grids, "x", "for several predictors, use fit_multiple")
    check_series(grids, "y", "fit one column at a time")
    predictors, (response,), w = checked(grids, "x"), checked(grids, "y"), _weights(grids)
    _require_data(response, "y", w)
    return grids["x"], predictors, response, w


def whole_number(value: Any, name: str) -> int:
    """Check an option that counts something."""
    if type(value) is int and value >= 0:
        return value
    message = f"{name} must be a whole number, 0 or more, not {value!r}"
    if kind_of(type(value)) is None:
        raise TypeError(message)
    if not (float(value).is_integer() and value >= 0 and value == int(value)):
        raise ValueError(message)
    return int(value)


def read_together(named: Mapping[str, Any], weights: Any = None) -> dict[str, Grid]:
    """Read arguments that hold one row for each observation."""
    if weights is not None:
        named = {**named, "weights": weights}
    grids = {name: read(data, name) for name, data in named.items()}
    first = next(iter(grids))
    for name, grid in grids.items():
        if grid.shape[0] != grids[first].shape[0]:
            raise _mismatch(grids, first, name, "the same length")
    if weights is not None:
        check_series(grids, "weights", "pass one weight for each row")
    check_labels(named)
    return grids


def check_widths(grids: Mapping[str, Grid]) -> None:
    if len(grids["y_true"].columns) != len(grids["y_pred"].columns):
        raise _mismatch(grids, "y_true", "y_pred", "the same shape")


def check_series(grids: Mapping[str, Grid], name: str, way_out: str) -> None:
    if len(grids[name].columns) > 1:
        shape = grids[name].shape
        raise ValueError(f"{name} is a table of shape {shape} where one series belongs; {way_out}")


def checked(grids: Mapping[str, Grid], name: str, summed: bool = False) -> list[Column]:
    """Check the values of one argument, column by column."""
    grid, arguments = grids[name], ", ".join(grids)
    if len(grid.shape) == 1:
        return [Column(grid.columns[0], name + "[{}]", arguments, summed)]
    return [
        Column(values, f"{name}[{{}}][{j}]", arguments, summed)
        for j, values in enumerate(grid.columns)
    ]


def _weights(grids: Mapping[str, Grid]) -> Weights | None:
    if "weights" not in grids:
        return None
    return Weights(grids["weights"].columns[0], "weights[{}]", ", ".join(grids))


def _require_data(column: Column, name: str, weights: Weights | None) -> None:
    if column.size == 0:
        raise UndefinedError(f"{name} is empty, so there is no data; pass at least one observation")
    if weights and weights.count == 0:
        raise UndefinedError(
            "weights are all zero, so there is no data; make at least one positive"
        )


def _mismatch(grids: Mapping[str, Grid], one: str, other: str, need: str) -> ValueError:
    return ValueError(
        f"{one} has shape {grids[one].shape}, but {other} has shape {grids[other].shape}; "
        f"they must have {need}"
    )
