# SPDX-License-Identifier: MIT
"""The stored form of a fit, which Fit.as_dict describes. Every later release must read it."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from ._solve import MAX_DEGREE, MAX_PREDICTORS, DependentError, Equations
from ._values import shown

VERSION = 1
_MOST_COEFFICIENTS = {"line": 1, "polynomial": MAX_DEGREE, "multiple": MAX_PREDICTORS}


def pack(model: str, figures: dict[str, Any], equations: Equations) -> dict[str, Any]:
    # Hexadecimal, because Python refuses to convert very long decimal numbers.
    sums = [[f"{s.numerator:x}/{s.denominator:x}" for s in row] for row in equations.sums]
    exact = {
        "weighted": equations.weighted,
        "through_origin": equations.through_origin,
        "labels": list(equations.labels),
        "sums": sums,
    }
    saved = {"version": VERSION, "model": model, **figures, "exact": exact}
    return {**saved, "checksum": _checksum(saved)}


def unpack(saved: Any) -> tuple[str, Equations]:
    """Return the model and its solved equations."""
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
        return saved["model"], _equations(saved)
    except (ValueError, TypeError, LookupError, ArithmeticError, RecursionError) as error:
        raise ValueError(f"the saved fit is damaged: {error}") from None


def _equations(saved: Mapping[str, Any]) -> Equations:
    model, n, exact = saved["model"], int(saved["n"]), saved["exact"]
    rows = exact["sums"]
    if not (2 if model == "polynomial" else 3) <= len(rows) <= _MOST_COEFFICIENTS[model] + 2:
        raise ValueError("its number of coefficients is outside the limits")
    if [len(row) for row in rows] != list(range(1, len(rows) + 1)):
        raise ValueError("its sums are not a triangle")
    sums = tuple(tuple(map(_fraction, row)) for row in rows)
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
