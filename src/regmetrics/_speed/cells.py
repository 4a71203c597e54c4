# SPDX-License-Identifier: MIT
"""The one way in for arrays of any shape: from a table to its cells, as blocks of float64."""

import sys
from collections.abc import Iterator
from itertools import repeat
from typing import Any

from .._reading.tables import Table

SHORT_ARRAY = 128  # up to this many cells, an array is quicker as a list


def arrays_of(tables: list[Table]) -> list[Any] | None:
    """Return each table's columns as NumPy arrays, if floats can hold them all.

    A 2-D array stays whole, as its transpose. They are the caller's memory, and are only read.
    """
    numpy = sys.modules.get("numpy")  # if the caller uses it
    if not numpy or tables[0].shape[0] * len(tables[0].columns) <= SHORT_ARRAY:
        return None
    found = []
    for table in tables:
        columns = table.columns
        if type(columns) is list:
            if list in map(type, columns):
                return None
            columns = [c if type(c) is numpy.ndarray else c.to_numpy() for c in columns]
        if not all(map(_fits_floats, _parts(columns))):
            return None
        found.append(columns)
    return found


def holds_floats(columns: Any) -> bool:
    return any(part.dtype.kind == "f" for part in _parts(columns))


def _parts(columns: Any) -> list[Any]:
    return columns if type(columns) is list else [columns]


def _fits_floats(array: Any) -> bool:
    """Tell whether floats hold the values, and if they are ints, their differences too."""
    if array.dtype.kind in "iu" and array.itemsize > 4:
        return int(array.min()) > -(2**52) and int(array.max()) < 2**52
    return array.dtype.kind in "biuf" and array.dtype.char != "g"  # "g" is longdouble


def cut(columns: Any, size: int) -> Iterator[Any]:
    """Yield the cells of some columns, row by row, or repeat a constant."""
    if type(columns) is float:
        yield from repeat(columns)
    step = max(1, size // len(columns))
    for i in range(0, len(columns[0]), step):
        if len(columns) == 1:
            cells = columns[0][i : i + step]
        elif type(columns) is list:
            cells = sys.modules["numpy"].stack([c[i : i + step] for c in columns], axis=1).ravel()
        else:
            cells = columns.T[i : i + step].ravel()
        for k in range(0, len(cells), size):  # one row may be longer than a block
            yield cells[k : k + size].astype(float, copy=False)
