# SPDX-License-Identifier: MIT
"""Rows pair by position. pandas and xarray would pair them by label, so the two ways must agree.

Labels can differ in endless ways, so this lists what is safe, and refuses the rest.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import combinations
from numbers import Real
from operator import eq
from typing import Any

from .labels import has_moved, spelling
from .values import is_time


def check_rows(arguments: Mapping[str, Any]) -> None:
    """Refuse series and tables whose labels leave a doubt that their rows belong together."""
    grids = [(name, data.dims) for name, data in arguments.items() if is_xarray(data)]
    for (name, dims), (other, other_dims) in combinations(grids, 2):
        if has_moved(dims, other_dims):
            raise _in_another_order(name, other, "dimensions", "transpose one")
    for (name, data), (other, other_data) in combinations(_labelled(arguments), 2):
        for axis, other_axis in zip(data.axes, other_data.axes):
            have_levels = axis.nlevels > 1 and other_axis.nlevels > 1
            if have_levels and has_moved(axis.names, other_axis.names):
                raise _in_another_order(name, other, "levels", "use reorder_levels on one")
        if not _are_safe(data.index, other_data.index):
            raise _unsafe(name, data.index, other, other_data.index)


def check_time_order(name: str, series: Any) -> None:
    """Refuse a series whose index shows that neighbouring rows are not neighbours in time."""
    for _, data in _labelled({name: series}):
        index = data.index
        if index.nlevels > 1:
            raise ValueError(
                f"{name} has an index of several levels, so it may hold several series; pass one "
                f"at a time or, if it is one series in time order, pass {name}.to_numpy()"
            )
        is_in_order = index.is_monotonic_increasing or index.is_monotonic_decreasing
        if not (is_in_order and index.is_unique) and _is_date(index[0]):
            raise ValueError(
                f"{name} has dates that repeat or are out of order; pass one series at a time, "
                f"sorted by date or, if it is one series in time order, pass {name}.to_numpy()"
            )


def is_xarray(data: Any) -> bool:
    """Tell whether data is an xarray array, whose labels are reached through to_pandas()."""
    return hasattr(type(data), "get_index")


def _are_safe(index: Any, other: Any) -> bool:
    """Tell whether one index is plain, or both have equal labels, or both ascend in step."""
    are_alike = index.nlevels == 1 and index.dtype == other.dtype
    if len(index) == 0 or (are_alike and index.equals(other)):
        return True
    ours, theirs = _levels(index), _levels(other)
    if _is_plain(index) or _is_plain(other):
        return not any(map(_is_shuffle_of_plain, ours + theirs))
    if len(ours) == len(theirs) and all(map(_are_equal, ours, theirs)):
        return True
    both_ascend = ours[0].is_monotonic_increasing and theirs[0].is_monotonic_increasing
    return len(ours) == len(theirs) == 1 and both_ascend and not _is_shifted(ours[0], theirs[0])


def _is_plain(index: Any) -> bool:
    """Tell whether an index is the 0, 1, 2, … that every new frame gets."""
    if not (index.inferred_type == "integer" and index.is_monotonic_increasing):
        return False
    return bool(index.is_unique and index[0] == 0 and index[-1] == len(index) - 1)


def _is_shuffle_of_plain(level: Any) -> bool:
    n = len(level)
    if _is_plain(level) or not level.is_unique:
        return False
    are_row_numbers = all(isinstance(i, Real) and 0 <= float(i) < n and i % 1 == 0 for i in level)
    return are_row_numbers and level.tolist() != list(range(n))


def _are_equal(level: Any, other: Any) -> bool:
    # Between types of label, pandas' own comparison is slow, and warns.
    if level.inferred_type == other.inferred_type and level.equals(other):
        return True
    return any(all(map(eq, ours, theirs)) for ours, theirs in _forms(level, other))


def _is_shifted(level: Any, other: Any) -> bool:
    """Tell whether a shared label has moved. Listing dates is slow, so first look for one."""
    if _kind(level) == _kind(other):
        may_share = level.isin(other).any()
    else:
        may_share = _is_date(level[0]) == _is_date(other[0])
    return may_share and any(has_moved(list(a), list(b)) for a, b in _forms(level, other))


def _forms(level: Any, other: Any) -> Iterator[tuple[Iterator[Any], Iterator[Any]]]:
    """Yield the labels of both as values and then, if their kinds differ, as text."""
    yield _values(level), _values(other)
    if _kind(level) != _kind(other):
        yield map(spelling, _values(level)), map(spelling, _values(other))


def _values(level: Any) -> Iterator[Any]:
    labels = level if level.dtype.kind == "M" else level.tolist()  # dates are slow to make
    return (None if is_gap else label for label, is_gap in zip(labels, level.isna()))


def _levels(index: Any) -> list[Any]:
    levels = map(index.get_level_values, range(index.nlevels))
    return [level.tz_convert("UTC") if getattr(level, "tz", None) else level for level in levels]


def _kind(level: Any) -> tuple[str, str]:
    """Return a level's dtype, and what it holds, since text and dates may both be objects."""
    return str(level.dtype), getattr(level, "categories", level).inferred_type


def _is_date(label: Any) -> bool:
    is_period = hasattr(label, "to_timestamp")
    return is_time(label) or is_period or bool(re.match(r"\d{4}-\d\d\b", str(label)))


def _labelled(arguments: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """Yield whatever has an index, as a pandas object, with how the user would write that."""
    for name, data in arguments.items():
        if hasattr(type(data), "iloc") and hasattr(data.index, "get_level_values"):
            yield name, data
        elif is_xarray(data):
            yield f"{name}.to_pandas()", data.to_pandas()
        elif isinstance(data, Mapping):
            yield from _labelled({f"{name}[{key!r}]": column for key, column in data.items()})


def _in_another_order(name: str, other: str, what: str, way_out: str) -> ValueError:
    return ValueError(
        f"{name} and {other} have {what} in a different order; {way_out} or, if the values are "
        f"already in one order, pass {other}.to_numpy()"
    )


def _unsafe(name: str, index: Any, other: str, other_index: Any) -> ValueError:
    ours, theirs = (list(map(_kind, _levels(each))) for each in (index, other_index))
    by_label = f"pass {other}.reindex({name}.index)"
    if not (ours == theirs and index.is_unique and other_index.is_unique):
        by_label = "give both the same index, in one order"
    return ValueError(
        f"{name} and {other} have index labels that differ, or are in a different order; if the "
        f"rows are already in one order, as fresh predictions are, pass {other}.to_numpy(); if "
        f"the labels say which rows belong together, {by_label}; if gaps were dropped from each "
        "alone, use drop_missing on the originals"
    )
