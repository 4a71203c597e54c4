# SPDX-License-Identifier: MIT
"""Columns pair by name. Where their labels leave a doubt, refuse to guess.

Every new frame gets a plain 0, 1, 2, …, so that counts only against a shuffle of itself.
"""

import re
import reprlib
from collections.abc import Iterable
from typing import Any

from .._base import Labels

THE_FIT = "the fit"  # as a message calls it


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


def _spelling(label: str) -> str:
    """Return a name without what its dtype adds to a day or to a year."""
    label = label.removesuffix(" 00:00:00")
    return label.removesuffix(".0") if re.fullmatch(r"-?\d+\.0", label) else label


def column_order(
    name: str, labels: Labels, other: str, wanted: Labels, *, same_names: bool
) -> list[int]:
    """Return where each wanted name stands among the labels, or [] to pair them by position."""
    ours, theirs = list(map(str, labels)), list(map(str, wanted))
    if sorted(ours) != sorted(theirs):
        ours, theirs = list(map(_spelling, ours)), list(map(_spelling, theirs))
    if ours == theirs:
        return []
    places, is_shuffled = {label: j for j, label in enumerate(ours)}, sorted(ours) == sorted(theirs)
    if not (are_names(labels) and are_names(wanted)):
        is_in_doubt = is_shuffled
    elif is_shuffled and len(places) == len(ours):
        return [places[label] for label in theirs]
    else:
        is_in_doubt = same_names or not _may_be_renamed(ours, theirs)
    if not is_in_doubt:
        return []
    way_out = (
        "leave out any that do not belong, such as an id, and then give both the same names or, if "
        "they are already in one order, pass bare rows, as from a frame's to_numpy()"
    )
    if other == THE_FIT and set(theirs) < set(ours):
        way_out = f"pass just the fitted columns: of a frame, {name}[list(fit.names)]"
    j = next(j for j, (a, b) in enumerate(zip([*ours, None], [*theirs, None])) if a != b)
    raise ValueError(
        f"{other} and {name} have columns that do not match, {_around(wanted, j)} and "
        f"{_around(labels, j)}; {way_out}"
    )


def _may_be_renamed(ours: list[str], theirs: list[str]) -> bool:
    """A shared name may be an id. Numbers, dates and levels are coordinates, as a row's are."""
    has_coordinates = any(re.match(r"[-+]?\.?\d|\(", label) for label in ours + theirs)
    return len(ours) == 1 or (set(ours).isdisjoint(theirs) and not has_coordinates)


def _around(labels: Labels, j: int) -> str:
    """Return a few labels around the one in place j, as a message shows them."""
    start = max(0, j - 3)
    text = reprlib.repr(list(labels[start:]))
    return f"[..., {text[1:]}" if start else text
