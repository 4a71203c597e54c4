# SPDX-License-Identifier: MIT
"""Values pair by position. Where their labels would pair them another way, refuse to guess."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Any, TypeAlias

Labels: TypeAlias = tuple[Any, ...]  # of the columns; they are names if all of them are strings


class Row(list[Any]):
    """A list that knows its columns, as a named tuple does."""

    __slots__ = ("_fields",)

    def __init__(self, values: Any = (), labels: Labels = ()) -> None:
        super().__init__(values)
        self._fields = labels


def row_labels(row: Any) -> Labels:
    """Return the labels of a named tuple, a Row or a pandas Series. Other rows have none."""
    return tuple(row.index if hasattr(type(row), "iloc") else getattr(row, "_fields", ()))


def are_names(labels: Labels) -> bool:
    return bool(labels) and all(isinstance(label, str) for label in labels)


def check_columns(
    name: str, data: Any, labels: Labels, other: str, wanted: Labels, *, same_names: bool = True
) -> None:
    """Refuse the wanted labels in another order, and if `same_names` says so, any other names."""
    if labels == wanted:
        return
    ours, theirs = list(map(str, labels)), list(map(str, wanted))
    is_shuffled = ours != theirs and sorted(ours) == sorted(theirs)
    if not (is_shuffled or (same_names and are_names(labels) and are_names(wanted))):
        return
    order = [ours.index(label) for label in theirs if label in ours]
    keys = [labels[j] for j in order]
    it = f"{name}.to_pandas()" if is_xarray(data) else name
    if isinstance(data, Mapping):
        by_label, by_position = f"{{k: {it}[k] for k in {keys}}}", f"list(zip(*{it}.values()))"
    elif len(getattr(data, "shape", ())) == 2:
        by_label, by_position = f"{it}[{keys}]", f"{it}.to_numpy()"
    elif row_labels(data):
        by_label, by_position = f"[list({it})[j] for j in {order}]", f"list({it})"
    else:
        by_label = f"[[list(row)[j] for j in {order}] for row in {it}]"
        by_position = f"[list(row) for row in {it}]"
    to_match = f"pass {by_label}" if len(set(order)) == len(theirs) else "rename the columns"
    to_ignore = by_position if len(ours) == len(theirs) else f"{len(theirs)} columns without names"
    cause = "the same columns in a different order" if is_shuffled else "different columns"
    raise ValueError(
        f"{other} and {name} have {cause}, {theirs} and {ours}; "
        f"to pair them by label, {to_match}, or by position, pass {to_ignore}"
    )


def check_indexes(arguments: Mapping[str, Any]) -> None:
    """Refuse two series or frames whose rows have the same labels in a different order."""
    for (name, index), (other, other_index) in combinations(_indexes(arguments), 2):
        n = len(index)
        if n != len(other_index) or index.equals(other_index):
            continue
        # Labels may repeat and need not be sortable, so compare their integer codes.
        codes, _ = index.append(other_index).factorize()
        ours, theirs = codes[:n], codes[n:]
        if (ours != theirs).any() and (ours[ours.argsort()] == theirs[theirs.argsort()]).all():
            by_label = f"pass {other}.loc[{name}.index]" if index.is_unique else "make them unique"
            raise ValueError(
                f"{name} and {other} have the same index labels in a different order; "
                f"to pair them by label, {by_label}, or by position, pass {other}.to_numpy()"
            )


def _indexes(arguments: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, data in arguments.items():
        if type(data) is list:
            continue
        if isinstance(data, Mapping):
            yield from _indexes({f"{name}[{key!r}]": column for key, column in data.items()})
        elif is_xarray(data):
            yield f"{name}.to_pandas()", data.to_pandas().index
        elif hasattr(getattr(data, "index", None), "factorize"):
            yield name, data.index


def is_xarray(data: Any) -> bool:
    """Tell whether data is an xarray array, whose labels are reached through to_pandas()."""
    return hasattr(type(data), "get_index")
