# SPDX-License-Identifier: MIT
"""The stored form of a fit, which Fit.as_dict describes. Every later release must read it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from .._figures import or_none
from .._reading.values import shown
from .._sums.moments import Moments
from .solve import DependentError, Equations

if TYPE_CHECKING:
    from ..results import Fit

VERSION = 1


def pack(fit: Fit) -> dict[str, Any]:
    equations = fit._equations
    # Hexadecimal, because Python refuses to convert very long decimal numbers.
    sums = [[f"{s.numerator:x}/{s.denominator:x}" for s in row] for row in equations.moments]
    exact = {
        "weighted": equations.weighted,
        "through_origin": equations.through_origin,
        "labels": list(equations.labels),
        "sums": sums,
    }
    saved = {"version": VERSION, "model": fit._model, **_figures(fit), "exact": exact}
    return {**saved, "checksum": _checksum(saved)}


def _figures(fit: Fit) -> dict[str, Any]:
    figures: dict[str, Any] = {"names": list(fit.names)}
    figures |= {name: or_none(getattr, fit, name) for name in fit._figure_names}
    others = range(1, len(fit._estimates))
    return figures | {
        "coefficients": list(fit.coefficients),
        "coefficient_stderrs": [or_none(fit._stderr, j) for j in others],
        "coefficient_pvalues": [or_none(fit._pvalue, j) for j in others],
    }


def unpack(saved: Any, kinds: Iterable[type[Fit]]) -> Fit:
    if not isinstance(saved, Mapping) or "version" not in saved:
        raise ValueError(f"{shown(saved)} is not a saved fit; pass the dict that as_dict() gave")
    if saved["version"] != VERSION:
        raise ValueError(
            f"the saved fit has version {shown(saved['version'])}, but this release reads only "
            f"version {VERSION}; upgrade regmetrics"
        )
    try:
        if saved.get("checksum") != _checksum({k: v for k, v in saved.items() if k != "checksum"}):
            raise ValueError("its checksum does not match")
        kind = {kind._model: kind for kind in kinds}[saved["model"]]
        equations = _equations(saved, kind._sizes)
        return kind(equations, equations.solution.estimates)
    except (ValueError, TypeError, LookupError, ArithmeticError, RecursionError) as error:
        raise ValueError(f"the saved fit is damaged: {error}") from None


def _equations(saved: Mapping[str, Any], sizes: range) -> Equations:
    n, exact = int(saved["n"]), saved["exact"]
    rows = exact["sums"]
    if len(rows) - 2 not in sizes:
        raise ValueError("its number of coefficients is outside the limits")
    if [len(row) for row in rows] != list(range(1, len(rows) + 1)):
        raise ValueError("its sums are not a triangle")
    sums = Moments(tuple(map(_fraction, row)) for row in rows)
    flags = bool(exact["weighted"]), bool(exact["through_origin"])
    equations = Equations(sums, n, *flags, tuple(map(str, exact["labels"])), bool(saved["names"]))
    try:
        if 0 < len(equations.fitted) <= n and equations.solution:
            return equations
    except DependentError:
        pass
    raise ValueError("its equations have no solution")


def _fraction(text: str) -> Fraction:
    top, bottom = str.split(text, "/")
    return Fraction(int(top, 16), int(bottom, 16))


def _checksum(saved: dict[str, Any]) -> int:
    import json  # here, because only saving needs these, and they would slow every import
    import zlib

    # Other programs may reorder the keys, or write 4.0 as 4.
    plain = json.loads(json.dumps(saved), parse_int=float)
    return zlib.crc32(json.dumps(plain, sort_keys=True).encode())
