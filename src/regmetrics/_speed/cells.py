# SPDX-License-Identifier: MIT
"""The one way in for arrays of any shape: from a table to its cells, as blocks of float64."""

import sys
from collections.abc import Iterator
from itertools import repeat
from operator import countOf
from typing import Any

from .._reading.tables import Table

SHORT_ARRAY = 128  # up to this many cells, an array is quicker as a list
_LONG = 8192  # a column that repays a round of calls of its own


def arrays_of(tables: list[Table]) -> list[Any] | None:
    """Return the tables as NumPy arrays, if floats can hold them. They are only ever read.

    Each is a list of its columns, or if it was a 2-D array, its transpose.
    """
    numpy = sys.modules.get("numpy")  # if the caller uses it; it may be half imported
    n, width = tables[0].shape[0], len(tables[0].columns)
    if n * width <= SHORT_ARRAY or not hasattr(numpy, "ndarray"):
        return None
    if all(map(_has_only_lists, tables)):
        return None
    found = []
    for table in tables:
        columns = table.columns
        if type(columns) is list:
            if n <= SHORT_ARRAY or not all(map(_may_be_array, columns)):
                return None
            columns = list(map(_as_array, columns))
        if not all(map(_fits_floats, _parts(columns))):
            return None
        found.append(columns)
    return found


def _has_only_lists(table: Table) -> bool:
    columns = table.columns
    return type(columns) is list and countOf(map(type, columns), list) == len(columns)


def _may_be_array(column: Any) -> bool:
    """A list joins the arrays beside it if it holds only floats, as what predict returns does."""
    return type(column) is not list or countOf(map(type, column), float) == len(column)


def _as_array(column: Any) -> Any:
    numpy = sys.modules["numpy"]
    if type(column) is list:
        return numpy.fromiter(column, float, len(column))
    return column if type(column) is numpy.ndarray else column.to_numpy()


def holds_floats(columns: Any) -> bool:
    return any(part.dtype.kind == "f" for part in _parts(columns))


def _parts(columns: Any) -> list[Any]:
    return columns if type(columns) is list else [columns]


def _fits_floats(array: Any) -> bool:
    """Tell whether floats hold the values, and if they are ints, their differences too."""
    if array.dtype.kind in "iu" and array.itemsize > 4:
        return int(array.min()) > -(2**52) and int(array.max()) < 2**52
    return array.dtype.kind in "biuf" and array.dtype.char != "g"  # "g" is longdouble


def in_one_order(tables: list[Any], weights: Any) -> tuple[list[Any], Any]:
    """Return tables, and a weight for each cell, in forms that `cut` takes in the same order.

    2-D arrays go row by row, unless their columns are long and each lies together in memory.
    """
    width, n = len(tables[0]), len(tables[0][0])
    if list in map(type, tables) or (n > _LONG and tables[-1].flags.c_contiguous):
        return list(map(list, tables)), weights and weights * width
    return tables, weights and sys.modules["numpy"].broadcast_to(weights[0], (width, n))


def cut(table: Any, size: int) -> Iterator[Any]:
    """Yield the cells of a list of columns, or of a 2-D array; or repeat a constant."""
    if type(table) is float:
        yield from repeat(table)
    parts = table
    if type(table) is not list:
        rows, step = table.T, max(1, size // len(table))
        parts = (rows[i : i + step].ravel() for i in range(0, len(rows), step))
    for part in parts:
        for i in range(0, len(part), size):
            yield part[i : i + size].astype(float, copy=False)
