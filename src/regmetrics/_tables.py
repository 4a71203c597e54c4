# SPDX-License-Identifier: MIT
"""From whatever holds the user's data to plain columns, with nothing checked but the shape.

Arrays and frames are recognised by what they can do, not by their types. They are read a column
at a time, because converting a whole frame would turn its int columns into floats.
"""

from collections.abc import Mapping, Sequence, Set
from itertools import combinations
from operator import itemgetter
from typing import Any, NamedTuple

from ._exceptions import UndefinedError
from ._values import is_series


class Grid(NamedTuple):
    """A series, of shape (n,), or a table, of shape (n, width)."""

    shape: tuple[int, ...]
    columns: Sequence[Sequence[Any]]
    dtypes: Sequence[object] = (None,)  # of the columns, as far as they are known


def read(data: Any, name: str) -> Grid:
    """Return the columns of a series, nested rows, a 2-D array or a frame."""
    if type(data) is list and data and type(data[0]) is float:
        return Grid((len(data),), [data])
    grid = _read(data, name)
    if not grid.columns:
        raise UndefinedError(f"{name} has shape {grid.shape}, so there is no data; pass a column")
    return grid


def _read(data: Any, name: str) -> Grid:
    shape = tuple(getattr(data, "shape", ()))
    if len(shape) > 2:
        raise ValueError(f"{name} has shape {shape}; pass a series, or a table of rows and columns")
    if len(shape) == 2 and hasattr(type(data), "dtype"):  # NumPy
        return Grid(shape, _as_sequence(data.T, name), [data.dtype] * shape[1])
    if len(shape) == 2 and hasattr(data, "dtypes"):  # pandas or polars
        columns = [c for _, c in data.items()] if hasattr(data, "iloc") else data.get_columns()
        return Grid(shape, [_as_sequence(c, name) for c in columns], [c.dtype for c in columns])

    values = _as_sequence(data, name)
    if values and is_series(values[0]):
        return _read_rows(values, name)
    return Grid((len(values),), [values], [getattr(data, "dtype", None)])


def _as_sequence(data: Any, name: str) -> Sequence[Any]:
    if isinstance(data, list | tuple | range):
        return data
    if isinstance(data, Mapping):
        raise TypeError(f"{name} is a {type(data).__name__}; pass its .values(), or a list")
    if isinstance(data, Set):
        raise TypeError(f"{name} is a {type(data).__name__}, which has no order; pass a list")
    if not is_series(data):
        raise TypeError(f"{name} must be a series such as a list, not {type(data).__name__}")
    # tolist() would turn dates, alone or in records, into plain ints.
    if getattr(getattr(data, "dtype", None), "kind", None) in ("m", "M", "V"):
        raise TypeError(
            f"{name} holds {data.dtype} values, starting at {name}[0], not real numbers; "
            "convert them to numbers in a unit of your choice"
        )
    values: list[Any] = data.tolist() if hasattr(data, "tolist") else list(data)
    return values


def _read_rows(rows: Sequence[Any], name: str) -> Grid:
    first = rows[0]
    if not set(map(type, rows)) <= {list, tuple}:
        for i, row in enumerate(rows):
            if not is_series(row):
                raise ValueError(
                    f"{name} is ragged: {name}[0] is a row, but {name}[{i}] is {row!r}"
                )
            check_labels({f"{name}[0]": first, f"{name}[{i}]": row})
        rows = [_as_sequence(row, f"{name}[{i}]") for i, row in enumerate(rows)]
    width = len(rows[0])
    if set(map(len, rows)) != {width}:
        i = next(i for i, row in enumerate(rows) if len(row) != width)
        raise ValueError(
            f"{name} is ragged: {name}[0] has shape ({width},), "
            f"but {name}[{i}] has shape ({len(rows[i])},)"
        )
    columns = [list(map(itemgetter(j), rows)) for j in range(width)]
    dtypes = [getattr(first, "dtype", type(cell).__name__) for cell in rows[0]]
    return Grid((len(rows), width), columns, dtypes)


def column_labels(data: Any) -> tuple[Any, ...]:
    """Return the names of a frame's columns. Other data has none."""
    return tuple(getattr(data, "columns", ())) if len(getattr(data, "shape", ())) == 2 else ()


def are_shuffled(labels: Sequence[Any], others: Sequence[Any]) -> bool:
    """Tell whether these are the same column names in another order."""
    return labels != others and len(labels) == len(others) and set(labels) == set(others)


def check_labels(named: Mapping[str, Any]) -> None:
    """Refuse two objects that would pair one way by label and another way by position."""
    shaped = [item for item in named.items() if hasattr(item[1], "shape")]
    for (name, data), (other_name, other) in combinations(shaped, 2):
        if hasattr(data, "iloc") and hasattr(other, "iloc") and _rows_shuffled(data, other):
            what, by_label = "index labels", f"{other_name}.loc[{name}.index]"
        elif are_shuffled(column_labels(data), column_labels(other)):
            what, by_label = "columns", f"{other_name}[list({name}.columns)]"
        else:
            continue
        raise ValueError(
            f"{name} and {other_name} have the same {what} in a different order; to pair them by "
            f"label, pass {by_label}, or by position, pass {other_name}.to_numpy()"
        )


def _rows_shuffled(data: Any, other: Any) -> bool:
    n = len(data)
    if n != len(other) or data.index.equals(other.index):
        return False
    # Labels may repeat and need not be sortable, so compare their integer codes.
    codes, _ = data.index.append(other.index).factorize()
    ours, theirs = codes[:n], codes[n:]
    return bool((ours != theirs).any() and (ours[ours.argsort()] == theirs[theirs.argsort()]).all())
