# SPDX-License-Identifier: MIT
"""The figures of reports and fits, any of which may have no answer, as data and as ASCII text."""

from collections.abc import Callable, Sequence

from ._base import UndefinedError


def or_none(read: Callable[..., float], *arguments: object) -> float | None:
    """Return read(*arguments), or None if it is undefined or too large for a float."""
    try:
        return read(*arguments)
    except (UndefinedError, OverflowError):
        return None


def as_text(read: Callable[..., float], *arguments: object) -> str:
    """Return read(*arguments) to six significant digits, or why it is absent."""
    try:
        return f"{read(*arguments):.6g}"
    except UndefinedError:
        return "undefined"
    except OverflowError:
        return "too large"


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """Return a table of text: the first column to the left, and the others to the right."""
    first, *widths = (max(map(len, column)) for column in zip(*rows))
    return "\n".join(
        "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows
    )
