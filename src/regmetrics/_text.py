# SPDX-License-Identifier: MIT
"""The printed form of reports and fits. Printing never raises: a figure says why it is absent."""

from collections.abc import Callable, Sequence

from ._exceptions import UndefinedError


def figure(read: Callable[..., float], *arguments: object) -> str:
    """Return read(*arguments) to six significant digits."""
    try:
        return f"{read(*arguments):.6g}"
    except UndefinedError:
        return "undefined"
    except OverflowError:
        return "too large"


def table(rows: Sequence[Sequence[str]]) -> str:
    """Align rows of text: the first column to the left, and the others to the right."""
    first, *widths = (max(map(len, column)) for column in zip(*rows))
    return "\n".join(
        "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows
    )


def equation(intercept: float | None, terms: Sequence[tuple[str, float]]) -> str:
    """Return text like "y = 4 + 0.5·x - 2·x^2"."""
    parts = [] if intercept is None else [f"{intercept:.6g}"]
    for name, coefficient in terms:
        sign = ("- " if coefficient < 0 else "+ ") if parts else "-" * (coefficient < 0)
        parts.append(f"{sign}{abs(coefficient):.6g}·{name}")
    return "y = " + " ".join(parts)
