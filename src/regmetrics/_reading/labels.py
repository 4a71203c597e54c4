# SPDX-License-Identifier: MIT
"""Columns pair by name. Where their labels leave a doubt, refuse to guess.

Every new frame gets a plain 0, 1, 2, …, so that counts only against a shuffle of itself.
"""

import re
import reprlib
from collections.abc import Iterable, Sequence
from typing import Any

from .._base import Labels


class Row(list[Any]):
    """A list that knows its columns, as a named tuple does, unless its length has changed."""

    __slots__ = ("_labels",)

    def __init__(self, values: Any = (), labels: Labels = ()) -> None:
        super().__init__(values)
        self._labels = labels

    @property
    def _fields(self) -> Labels:
        return self._labels if len(self._labels) == len(self) else ()


def labels_of(keys: Iterable[Any]) -> Labels:
    """Return 0, 1, 2, … as they are, and any other keys as names. 2020.0 is named as 2020 is."""
    keys = tuple(keys)
    if all(not isinstance(key, str) and str(key) == str(j) for j, key in enumerate(keys)):
        return tuple(range(len(keys)))
    return tuple(str(key) if isinstance(key, str) else str(key).removesuffix(".0") for key in keys)


def are_names(labels: Labels) -> bool:
    return bool(labels) and isinstance(labels[0], str)


def spelling(label: Any) -> str:
    """Return a label as text, without what its dtype adds to a day, a year or a float32's 0.1."""
    text = str(label).removesuffix(" 00:00:00")
    if re.fullmatch(r"-?\d+\.\d{9,}", text):
        text = f"{float(text):.7g}"
    return text.removesuffix(".0") if re.fullmatch(r"-?\d+\.0", text) else text


def has_moved(ours: Sequence[Any], theirs: Sequence[Any]) -> bool:
    """Tell whether a label that both have stands in different places. None is no label."""
    shared = set(ours).intersection(theirs) - {None}
    return any((a in shared or b in shared) and a != b for a, b in zip(ours, theirs))


def column_order(
    name: str, labels: Labels, other: str, wanted: Labels, *, same_names: bool
) -> list[int]:
    """Return where each wanted name stands among the labels, or [] to pair them by position."""
    ours, theirs = list(map(str, labels)), list(map(str, wanted))
    if sorted(ours) != sorted(theirs):
        ours, theirs = list(map(spelling, ours)), list(map(spelling, theirs))
    if ours == theirs:
        return []
    places, is_shuffled = {label: j for j, label in enumerate(ours)}, sorted(ours) == sorted(theirs)
    if not (are_names(labels) and are_names(wanted)):
        is_in_doubt = is_shuffled
    elif is_shuffled and len(places) == len(ours):
        return [places[label] for label in theirs]
    else:
        is_in_doubt = same_names or has_moved(ours, theirs)
    if is_in_doubt:
        j = next(j for j, (a, b) in enumerate(zip([*ours, None], [*theirs, None])) if a != b)
        raise ValueError(
            f"{other} and {name} have columns that do not match, {_around(wanted, j)} and "
            f"{_around(labels, j)}; give both the same names or, if they are already in one "
            "order, pass bare rows, as from a frame's to_numpy()"
        )
    return []


def _around(labels: Labels, j: int) -> str:
    """Return a few labels around the one in place j, as a message shows them."""
    start = max(0, j - 3)
    text = reprlib.repr(list(labels[start:]))
    return f"[..., {text[1:]}" if start else text
