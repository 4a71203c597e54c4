# SPDX-License-Identifier: MIT
"""From whatever holds the user's data to its columns, with nothing checked but the shape.

Arrays and frames are known by what they can do, or by name, so nothing is imported. A frame is read
a column at a time, because converting it whole would turn its int columns into floats.
"""

from collections.abc import ItemsView, Iterable, Iterator, KeysView, Mapping, Sequence, Set
from typing import Any, NamedTuple

from .._base import Column, Labels, Sources, UndefinedError
from .labels import are_names, column_order, labels_of
from .values import as_numbers, holds_times, is_series, number, shown
from .wrappers import contents, has_units, index_of, is_lazy, is_pandas, is_xarray, named_by_indexes

_BARE = ("list", "tuple", "ndarray")  # the commonest series wrap nothing, and have no index
READ_ONCE = "an iterator can be read only once, so keep a map's or a cursor's values in a list"


class Table(NamedTuple):
    """One argument: a series, of shape (n,), or a table, of shape (n, width)."""

    name: str
    shape: tuple[int, ...]
    columns: Sequence[Any]  # lists, or arrays of plain numbers that have not become lists yet
    labels: Labels = ()  # in the user's order
    order: Sequence[int] = ()  # where each column stood in that order, if they have moved
    has_bare_rows: bool = False  # beside rows with keys
    sources: Sources = ()

    def lined_up(self, other: str, wanted: Labels, *, same_names: bool) -> "Table":
        """Return the table with its columns in the order of another's, if they have its names."""
        order = column_order(self.name, self.labels, other, wanted, same_names=same_names)
        if not order:
            return self
        if self.has_bare_rows:
            raise ValueError(
                f"{self.name} has rows without names beside rows in another order than {other}'s; "
                "give every row names, or none"
            )
        return self._replace(columns=[self.columns[j] for j in order], order=order)

    def place(self, i: int, j: int) -> str:
        """Return how a message names row i of column j."""
        if len(self.shape) == 1:
            return f"{self.name}[{i}]"
        j = self.order[j] if self.order else j
        name = f" (column {self.labels[j]!r})" if are_names(self.labels) else ""
        return f"{self.name}[{i}][{j}]{name}"

    def lists(self) -> list[list[Any]]:
        """Return the columns as lists."""
        return [_as_list(column, self.name) for column in _as_list(self.columns, self.name)]

    def numbers(self, if_missing: str) -> list[Column]:
        """Return the columns with their values checked."""
        return [
            as_numbers(values, lambda i: self.place(i, j), if_missing)  # noqa: B023
            for j, values in enumerate(self.lists())
        ]


def read(data: Any, name: str, *, dicts: bool = False) -> Table:
    """Read a series, rows, an array or a frame, and if `dicts` says so, a dict of columns."""
    _refuse_query(data, name)
    shape = getattr(data, "shape", ())
    if len(shape) > 2:
        flat = f"{name}.ravel()" if hasattr(data, "ravel") else f"numpy.ravel({name})"
        raise ValueError(
            f"{name} has shape {tuple(shape)}; pass a series, or rows and columns, or to count "
            f"every value alike, as for an image, pass {flat}"
        )
    if type(data).__name__ in _BARE:
        return _read_bare(data, name)
    if dicts and isinstance(data, Mapping):
        return _read_dict(data, name)
    table = _read_bare(contents(data), name)
    labels = labels_of(_last_index(data)) if is_xarray(data) and data.ndim == 2 else table.labels
    return table._replace(labels=labels, sources=[(name, data)])


def _refuse_query(data: Any, name: str) -> None:
    """Each column of a query is run on its own, so the rows of two need not belong together."""
    if is_lazy(data) and is_series(data):
        raise TypeError(
            f"{name} is lazy, and may give its rows in another order each time; call compute(), or "
            "in ibis execute(), once, on the whole frame, and take every column from that result"
        )


def _read_dict(data: Mapping[Any, Any], name: str) -> Table:
    if not all(map(is_series, data.values())):
        raise TypeError(f"{name} must hold a series for each column; pass one row as [{name}]")
    places = [f"{name}[{key!r}]" for key in data]
    sources = list(zip(places, data.values()))
    columns = [_column(column, place) for place, column in sources]
    _check_ragged(name, places, columns)
    return _of_columns(name, columns, data.keys())._replace(sources=sources)


def _read_bare(data: Any, name: str) -> Table:
    shape = getattr(data, "shape", ())
    if shape and _is_plain_array(data):
        return Table(name, shape, [data]) if len(shape) == 1 else _of_columns(name, data.T, ())
    if shape and (found := _columns_of(data, name)):
        return _of_columns(name, [_column(column, name) for column in found[0]], found[1])
    values = _as_list(data, name)
    if not values or type(values[0]) in (float, int) or not _is_row(values[0]):
        return Table(name, (len(values),), [values])
    return _read_rows(values, name)


def _columns_of(data: Any, name: str) -> tuple[Any, Any] | None:
    """Return the columns of an array or a frame, and their keys; or None for a series."""
    if fields := _fields_of(data):
        return [data[field] for field in fields], fields
    if len(data.shape) == 1:
        return None
    if is_pandas(data):
        return [column for _, column in data.items()], data.columns
    if hasattr(data, "get_columns"):  # polars
        return data.get_columns(), data.columns
    if hasattr(data, "itercolumns"):  # Arrow
        return data.columns, data.column_names
    return (_as_list(data.T, name), ()) if hasattr(data, "T") else None


def _of_columns(name: str, columns: Sequence[Any], keys: Iterable[Any]) -> Table:
    if len(columns) == 0:
        raise UndefinedError(f"{name} has no columns, so there is no data; pass at least one")
    return Table(name, (len(columns[0]), len(columns)), columns, labels_of(keys))


def _read_rows(rows: list[Any], name: str) -> Table:
    """Return rows as columns. The first row that has keys sets their order."""
    first_keys: Labels = ()
    lists, first, has_bare_rows = rows, "", False
    if not set(map(type, rows)) <= {list, tuple}:
        lists = []
        for i, row in enumerate(rows):
            place = f"{name}[{i}]"
            if not _is_row(row):
                raise ValueError(
                    f"{name} is ragged: {name}[0] is a row, but {place} is {shown(row)}"
                )
            keys, values = _read_row(row, place)
            if not keys:
                has_bare_rows = True
            elif not first_keys:
                first, first_keys = place, keys
            elif keys != first_keys:
                labels, wanted = tuple(map(str, keys)), tuple(map(str, first_keys))
                order = column_order(place, labels, first, wanted, same_names=True)
                values = [values[j] for j in order] or values
            lists.append(values)
    _check_ragged(name, (f"{name}[{i}]" for i in range(len(rows))), lists)
    columns = [[row[j] for row in lists] for j in range(len(lists[0]))]
    return _of_columns(name, columns, first_keys)._replace(has_bare_rows=has_bare_rows)


def _is_row(value: Any) -> bool:
    return is_series(value) or hasattr(value, "keys") or bool(_fields_of(value))


def _read_row(row: Any, place: str) -> tuple[Labels, list[Any]]:
    """Return a row's keys, if it has any, and its values."""
    _refuse_query(row, place)
    if is_xarray(row) and row.ndim == 1:
        return tuple(_last_index(row)), _as_list(contents(row), place)
    keys = _fields_of(row) or (tuple(row.keys()) if callable(getattr(row, "keys", None)) else ())
    if keys and not (isinstance(row, Sequence) or is_pandas(row)):  # those yield their values
        return keys, [row[key] for key in keys]
    return keys or getattr(row, "_fields", ()), _as_list(contents(row), place)


def _last_index(grid: Any) -> Any:
    """Return the labels of an xarray array's columns, or of one row."""
    _, grid = named_by_indexes("", grid)
    index = index_of(grid, grid.dims[-1])
    return range(grid.shape[-1]) if index is None else index


def _fields_of(data: Any) -> Labels:
    """Return the names in a record array, or in one of its rows."""
    return getattr(getattr(data, "dtype", None), "names", None) or ()


def _check_ragged(name: str, places: Any, parts: Sequence[Sequence[Any]]) -> None:
    if len(set(map(len, parts))) > 1:
        shapes = ((place, (len(part),)) for place, part in zip(places, parts))
        first, shape = next(shapes)
        other, other_shape = next(item for item in shapes if item[1] != shape)
        found = f"{name} is ragged: {first} has shape {shape}, but {other} has shape {other_shape}"
        raise ValueError(f"{found}; {READ_ONCE}" if (0,) in (shape, other_shape) else found)


def _column(data: Any, name: str) -> Any:
    _refuse_query(data, name)
    data = contents(data)
    return data if _is_plain_array(data) and len(data.shape) == 1 else _as_list(data, name)


def _is_plain_array(data: Any) -> bool:
    """Tell whether data is a NumPy array, or a pandas or polars Series, of ints or floats."""
    kind = type(data).__module__.partition(".")[0], type(data).__name__
    if kind == ("polars", "Series"):  # its wider ints and its decimals have no exact array
        plain = ("Boolean", "Int8", "Int16", "Int32", "Int64", "Float32", "Float64")
        return str(data.dtype).removeprefix("U") in plain
    return kind in (("numpy", "ndarray"), ("pandas", "Series")) and data.dtype.kind in "biuf"


def _as_list(data: Any, name: str) -> list[Any]:
    if type(data) is list:
        return data
    kind = type(data).__name__
    if isinstance(data, Mapping) and not hasattr(data, "shape"):
        raise TypeError(
            f"{name} is a {kind}; take keys = list({name}), and pass [{name}[k] for k in keys]; "
            "for two dicts, use the same list of keys for both"
        )
    if isinstance(data, Set) and not isinstance(data, KeysView):
        if isinstance(data, ItemsView):
            raise TypeError(f"{name} is a {kind}; pass the dict's keys() or its values()")
        raise TypeError(f"{name} is a {kind}, which has no order; pass a list")
    if has_units(data):
        raise TypeError(f"{name} has units; convert to one unit, and pass numbers without units")
    if not is_series(data):
        is_a_guess = name in ("y_pred", "baseline") and number(data) is not None
        way_out = (
            f"; to predict it for every row, pass [{name}] * len(y_true)" if is_a_guess else ""
        )
        raise TypeError(f"{name} must be a series such as a list, not {kind}{way_out}")
    if isinstance(data, Iterator):  # what a generator raises is the caller's own business
        return list(data)
    try:
        if holds_times(data):
            return list(data)
        for method in ("tolist", "to_list", "to_pylist"):
            if hasattr(data, method):
                return list(getattr(data, method)())
        if hasattr(data, "__array__"):
            if not hasattr(data, "dtype"):
                raise TypeError("it may be a frame, whose array has lost the columns' names")
            return list(data.__array__().tolist())
        if getattr(data, "ndim", 1) == 1:
            return list(data)
        raise TypeError("it has rows, but no tolist()")
    except Exception as error:  # each library has its own way to refuse
        raise TypeError(
            f"{name} cannot be read as plain numbers; pass a list, a pandas frame or a dense "
            "array, without units"
        ) from error
