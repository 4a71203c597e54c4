# SPDX-License-Identifier: MIT
"""Rows pair by position. pandas and xarray would pair them by label, so the two ways must agree.

So two indexes must be equal. The one exception is the default 0, 1, 2, … of fresh predictions.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, takewhile
from operator import eq
from typing import Any

from .._base import Sources
from .values import number
from .wrappers import index_of, is_pandas, is_xarray, named_by_indexes


def check_rows(sources: Sources) -> None:
    """Refuse series and tables whose labels leave a doubt that their rows belong together."""
    grids = [(name, data.dims) for name, data in sources if is_xarray(data)]
    for (name, dims), (other, other_dims) in combinations(grids, 2):
        if _has_moved(dims, other_dims):
            raise _in_another_order(name, other, "dimensions", "transpose one", _bare(other))
    for (name, axes), (other, other_axes) in combinations(labelled(sources), 2):
        is_table = len(other_axes) == 2  # which must keep its columns' names
        for_rows = f"pass {other}.set_axis({name}.index)" if is_table else _bare(other)
        for axis, other_axis, advice in zip(axes, other_axes, (for_rows, _bare(other))):
            have_levels = all(getattr(each, "nlevels", 1) > 1 for each in (axis, other_axis))
            if have_levels and _has_moved(axis.names, other_axis.names):
                raise _in_another_order(name, other, "levels", "use reorder_levels on one", advice)
        if axes[0] is not None and other_axes[0] is not None:
            _check_labels(name, axes[0], other, other_axes[0], for_rows)


def labelled(sources: Sources) -> Iterator[tuple[str, list[Any]]]:
    """Yield how to write each as a pandas object, and an index or None for each dimension."""
    for name, data in sources:
        if is_pandas(data):
            yield name, data.axes
        elif is_xarray(data):
            name, grid = named_by_indexes(name, data)
            yield f"{name}.to_pandas()", [index_of(grid, dim) for dim in grid.dims]


def shown_label(index: Any, i: int) -> str:
    parts = [level[i : i + 1].tolist()[0] for level in _levels(index)]
    return f"{tuple(parts) if len(parts) > 1 else parts[0]!a:.100}"


def _check_labels(name: str, index: Any, other: str, other_index: Any, by_position: str) -> None:
    if len(index) == 0 or _is_fresh(index, other_index) or _is_fresh(other_index, index):
        return
    i = 0
    if index.nlevels == other_index.nlevels:
        i = min(map(_count_equal, _levels(index), _levels(other_index)))
    if i == len(index):
        return
    if _is_shuffle(index, other_index):
        way_out = (
            f"they are the same labels in another order, so pass {other}.reindex({name}.index)"
        )
        if _is_default(index) or _is_default(other_index):
            way_out += f"; but if the 0, 1, 2, ... was made fresh or reset, {by_position} instead"
    else:
        way_out = (
            "if the rows are already in one order, as with fresh predictions or a deliberate lag, "
            f"{by_position}; if not, put both in one frame and use drop_missing"
        )
    raise ValueError(
        f"{name} and {other} have index labels that differ, first in row {i}: "
        f"{shown_label(index, i)} and {shown_label(other_index, i)}; {way_out}"
    )


def _is_fresh(index: Any, other: Any) -> bool:
    """Tell whether an index is the default, and the other cannot be its own rows, moved."""
    if not _is_default(index):
        return False
    return _is_default(other) or not any(map(_are_moved_rows, _levels(other)))


def _is_default(index: Any) -> bool:
    if not (index.dtype.kind in "iu" and index.is_monotonic_increasing):
        return False
    return bool(index.is_unique and index[0] == 0 and index[-1] == len(index) - 1)


def _are_moved_rows(level: Any) -> bool:
    """Tell whether labels are 0, 1, 2, … shuffled, or as a shift or dropna() would leave them."""
    n, first = len(level), number(level[0])
    if first is None or first >= n:  # one label rules out dates, names and later rows
        return False
    try:
        labels = level.to_numpy().astype(float)
    except (TypeError, ValueError, OverflowError):
        return False
    has_same_range = labels.min() == 0 and labels.max() == n - 1
    ascend = (labels[:-1] <= labels[1:]).all()
    have_moved = (labels[-1] >= 0 and not has_same_range) if ascend else has_same_range
    return bool(have_moved and (labels.round() == labels).all() and level.is_unique)


def _count_equal(level: Any, other: Any) -> int:
    """Return how many labels come before the first that differs, both as a value and as text."""
    i = 0
    with suppress(Exception):  # each library has its own way to say that it cannot compare them
        i = _count_same(level, other)
        if i < len(level) and _begin_alike(level[i : i + 1], other[i : i + 1]):
            i = max(i, _count_same(*_texts(level, other)))
    return i


def _count_same(level: Any, other: Any) -> int:
    """Return that count for values alone. Listing labels is slow, so narrow it down by halves."""
    if getattr(level, "tz", None) and getattr(other, "tz", None):
        other = other.tz_convert(level.tz)
    if _kind(level) == _kind(other) and level.equals(other):
        return len(level)
    if (half := len(level) // 2) < 500:
        return len(list(takewhile(bool, map(eq, _values(level), _values(other)))))
    i = _count_same(level[:half], other[:half])
    return i if i < half else half + _count_same(level[half:], other[half:])


def _begin_alike(level: Any, other: Any) -> bool:
    """Text is slow to make, so try one label. Alone, a time lacks the zeros that finer ones add."""
    filler = r"0+\b|[:.]| \+?"  # a zone's "+" stays, and tells UTC from no zone
    ours, theirs = (re.sub(filler, "", str(text[0])) for text in _texts(level, other))
    return ours == theirs


def _texts(*levels: Any) -> list[Any]:
    if all(level.dtype.kind == "f" for level in levels):  # so that 0.1 stays 0.1, as in a CSV file
        levels = tuple(a.astype("Float32") if a.dtype == "float32" else a for a in levels)
    return [level.astype(str).where(level.notna()) for level in levels]


def _values(level: Any) -> list[Any]:
    return [None if is_gap else label for label, is_gap in zip(level.tolist(), level.isna())]


def _is_shuffle(index: Any, other: Any) -> bool:
    """Tell whether reindex would find each label, once."""
    with suppress(Exception):
        if list(map(_kind, _levels(index))) == list(map(_kind, _levels(other))):
            return bool(index.is_unique and other.get_indexer(index).min() >= 0)
    return False


def _kind(level: Any) -> str:
    """Return what a level holds. Between two kinds, pandas' own comparison is slow, and warns."""
    kind = getattr(level, "categories", level).inferred_type
    if kind in ("datetime", "datetime64"):
        return "time in a zone" if getattr(level[0], "tzinfo", None) else "time"
    return "number" if kind in ("integer", "floating") else str(kind)


def _levels(index: Any) -> list[Any]:
    return list(map(index.get_level_values, range(index.nlevels)))


def _has_moved(ours: Sequence[Any], theirs: Sequence[Any]) -> bool:
    """Tell whether a name that both have stands in different places. None is no name."""
    shared = set(ours).intersection(theirs) - {None}
    return any((a in shared or b in shared) and a != b for a, b in zip(ours, theirs))


def _bare(name: str) -> str:
    return f"pass {name}.to_numpy()"


def _in_another_order(
    name: str, other: str, what: str, way_out: str, by_position: str
) -> ValueError:
    return ValueError(
        f"{name} and {other} have {what} in a different order; {way_out} or, if the values are "
        f"already in one order, {by_position}"
    )
