# SPDX-License-Identifier: MIT
"""From whatever holds the user's data to plain columns, with nothing checked but the shape.

Arrays and frames are known by what they can do, not by their types. A frame is read a column at a
time, because converting it whole would turn its int columns into floats.
"""

from collections.abc import Iterator, Mapping, Sequence, Set
from typing import Any, NamedTuple

from .labels import Labels, check_columns, is_xarray, row_labels
from .values import Column, UndefinedError, as_numbers, holds_times, is_series, shown


class Table(NamedTuple):
    """One argument: a series, of shape (n,), or a table, of shape (n, width)."""

    name: str
    source: Any
    shape: tuple[int, ...]
    columns: Sequence[list[Any]]
    labels: Labels = ()

    def place(self, i: int, j: int) -> str:
        """Return how a message names row i of column j."""
        if len(self.shape) == 1:
            return f"{self.name}[{i}]"
        is_named = self.labels and isinstance(self.labels[j], str)
        return f"{self.name}[{i}][{j}]" + (f" (column {self.labels[j]!r})" if is_named else "")

    def numbers(self, if_missing: str) -> list[Column]:
        """Return the columns with their values checked."""
        return [
            as_numbers(values, lambda i: self.place(i, j), if_missing)  # noqa: B023
            for j, values in enumerate(self.columns)
        ]


def read(data: Any, name: str, *, dicts: bool = False) -> Table:
    """Read a series, rows, a 2-D array or a frame, and if `dicts` says so, a dict of columns."""
    shape = getattr(data, "shape", ())
    if len(shape) > 2:
        raise ValueError(f"{name} has shape {tuple(shape)}; pass a series, or rows and columns")
    if len(shape) == 2 and (hasattr(data, "T") or hasattr(data, "get_columns")):
        table = _read_array(data, name)
    elif dicts and isinstance(data, Mapping):
        columns = {f"{name}[{key!r}]": column for key, column in data.items()}
        lists = {where: _as_list(column, where) for where, column in columns.items()}
        _check_ragged(name, list(lists), list(lists.values()))
        table = _of_columns(name, data, list(lists.values()), tuple(data))
    else:
        values = _as_list(data, name)
        if not values or type(values[0]) in (float, int) or not is_series(values[0]):
            return Table(name, data, (len(values),), [values])
        table = _read_rows(values, name)._replace(source=data)
    if not table.columns:
        raise UndefinedError(f"{name} has no columns, so there is no data; pass at least one")
    return table


def _read_array(data: Any, name: str) -> Table:
    if is_xarray(data):
        return _read_array(data.to_pandas(), name)._replace(source=data)
    if hasattr(data, "iloc"):  # pandas
        columns = [column for _, column in data.items()]
    elif hasattr(data, "get_columns"):  # polars
        columns = data.get_columns()
    else:
        columns = _as_list(data.T, name)
    lists = [_as_list(column, name) for column in columns]
    return _of_columns(name, data, lists, tuple(getattr(data, "columns", ())))


def _of_columns(name: str, source: Any, columns: list[list[Any]], labels: Labels) -> Table:
    return Table(name, source, (len(columns[0]) if columns else 0, len(columns)), columns, labels)


def _read_rows(rows: list[Any], name: str) -> Table:
    lists, labels, first = rows, (), 0
    if not set(map(type, rows)) <= {list, tuple}:
        lists = []
        for i, row in enumerate(rows):
            if not is_series(row):
                raise ValueError(
                    f"{name} is ragged: {name}[0] is a row, but {name}[{i}] is {shown(row)}"
                )
            lists.append(_as_list(row, f"{name}[{i}]"))
            if not labels:
                labels, first = row_labels(row), i
            check_columns(f"{name}[{i}]", row, row_labels(row), f"{name}[{first}]", labels)
    _check_ragged(name, (f"{name}[{i}]" for i in range(len(rows))), lists)
    columns = [[row[j] for row in lists] for j in range(len(lists[0]))]
    return _of_columns(name, rows, columns, labels)


def _check_ragged(name: str, places: Any, parts: Sequence[Sequence[Any]]) -> None:
    if len(set(map(len, parts))) > 1:
        shapes = ((place, (len(part),)) for place, part in zip(places, parts))
        first, shape = next(shapes)
        other, other_shape = next(item for item in shapes if item[1] != shape)
        raise ValueError(
            f"{name} is ragged: {first} has shape {shape}, but {other} has shape {other_shape}"
        )


def _as_list(data: Any, name: str) -> list[Any]:
    if type(data) is list:
        return data
    kind = type(data).__name__
    if isinstance(data, Mapping) and not hasattr(data, "shape"):
        raise TypeError(f"{name} is a {kind}; pass a list, such as list({name}.values())")
    if isinstance(data, Set):
        raise TypeError(f"{name} is a {kind}, which has no order; pass a list")
    if not is_series(data):
        raise TypeError(f"{name} must be a series such as a list, not {kind}")
    if isinstance(data, Iterator):  # what a generator raises is the caller's own business
        return list(data)
    try:
        if holds_times(data):
            return list(data)
        for method in ("tolist", "to_list", "to_pylist"):
            if hasattr(data, method):
                return list(getattr(data, method)())
        if hasattr(data, "__array__"):
            return list(data.__array__().tolist())
        if getattr(data, "ndim", 1) == 1:
            return list(data)
        raise TypeError("it has rows, but no tolist()")
    except Exception as error:  # each library has its own way to refuse
        raise TypeError(
            f"{name} cannot be read as plain numbers; pass a list or a dense array, without units"
        ) from error
