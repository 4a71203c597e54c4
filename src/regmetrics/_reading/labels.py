# SPDX-License-Identifier: MIT
"""Columns pair by name, and rows by position. Where labels leave a doubt, refuse to guess.

Every new frame gets a plain 0, 1, 2, …, so that counts only against a shuffle of itself.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations
from typing import Any, TypeAlias

Labels: TypeAlias = tuple[Any, ...]  # of the columns: names, as text; or 0, 1, 2, …; or none


class Row(list[Any]):
    """A list that knows its columns, as a named tuple does."""

    __slots__ = ("_fields",)

    def __init__(self, values: Any = (), labels: Labels = ()) -> None:
        super().__init__(values)
        self._fields = labels


def labels_of(keys: Iterable[Any]) -> Labels:
    """Return 0, 1, 2, … as they are, and any other keys as names."""
    keys = tuple(keys)
    is_plain = all(not isinstance(key, str) and str(key) == str(j) for j, key in enumerate(keys))
    return tuple(range(len(keys)) if is_plain else map(str, keys))


def are_names(labels: Labels) -> bool:
    return bool(labels) and isinstance(labels[0], str)


def column_order(
    name: str, labels: Labels, other: str, wanted: Labels, *, same_names: bool
) -> list[int]:
    """Return where each wanted name stands among the labels, or [] to pair them by position."""
    ours, theirs = list(map(str, labels)), list(map(str, wanted))
    if ours == theirs:
        return []
    places, is_shuffled = {label: j for j, label in enumerate(ours)}, sorted(ours) == sorted(theirs)
    if not (are_names(labels) and are_names(wanted)):
        is_in_doubt = is_shuffled
    elif is_shuffled and len(places) == len(ours):
        return [places[label] for label in theirs]
    else:
        shared = places.keys() & theirs
        is_in_doubt = same_names or any(a != b and {a, b} & shared for a, b in zip(ours, theirs))
    if is_in_doubt:
        raise ValueError(
            f"{other} and {name} have columns that do not match, {theirs} and {ours}; give both "
            "the same names or, to pair by position, pass bare rows, as from a frame's to_numpy()"
        )
    return []


def check_rows(arguments: Mapping[str, Any]) -> None:
    """Refuse series and tables that pandas or xarray would pair in another way than by position."""
    grids = [(name, data.dims) for name, data in arguments.items() if is_xarray(data)]
    for (name, dims), (other, other_dims) in combinations(grids, 2):
        if any(dim in dims and dims.index(dim) != j for j, dim in enumerate(other_dims)):
            raise ValueError(
                f"{name} and {other} have dimensions in a different order, {dims} and "
                f"{other_dims}; transpose one, or to pair by position, pass {other}.to_numpy()"
            )
    for (name, index), (other, other_index) in combinations(_indexes(arguments), 2):
        if _clash(index, other_index):
            are_unique = index.is_unique and other_index.is_unique
            by_label = f"pass {other}.reindex({name}.index)" if are_unique else "make them unique"
            raise ValueError(
                f"{name} and {other} have index labels in a different order, or shifted; if gaps "
                "were dropped from each alone, use drop_missing on the originals instead; "
                f"to pair them by label, {by_label}, or by position, pass {other}.to_numpy()"
            )


def _clash(index: Any, other: Any) -> bool:
    """Tell whether a label that both indexes have stands in different places."""
    if len(index) == 0 or index.equals(other):
        return False
    # Labels may repeat and need not be sortable, so compare their integer codes. A gap's is -1.
    codes, labels = index.append(other).factorize()
    ours, theirs = codes[: len(index)], codes[len(index) :]
    moved = ours != theirs
    if _is_plain(index) or _is_plain(other):
        is_shuffle = len(labels) == len(index) and min(ours.min(), theirs.min()) == 0
        return bool(is_shuffle and index.is_unique and other.is_unique and moved.any())
    shared = set(ours.tolist()).intersection(theirs.tolist()) - {-1}
    return not shared.isdisjoint(ours[moved].tolist() + theirs[moved].tolist())


def _is_plain(index: Any) -> bool:
    if not (index.inferred_type == "integer" and index.is_monotonic_increasing):
        return False
    return bool(index.is_unique and index[0] == 0 and index[-1] == len(index) - 1)


def _indexes(arguments: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, data in arguments.items():
        if hasattr(type(data), "iloc") and hasattr(data.index, "factorize"):
            yield name, data.index
        elif is_xarray(data):
            yield f"{name}.to_pandas()", data.to_pandas().index
        elif isinstance(data, Mapping):
            yield from _indexes({f"{name}[{key!r}]": column for key, column in data.items()})


def is_xarray(data: Any) -> bool:
    """Tell whether data is an xarray array, whose labels are reached through to_pandas()."""
    return hasattr(type(data), "get_index")
