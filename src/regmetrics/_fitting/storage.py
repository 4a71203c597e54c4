# SPDX-License-Identifier: MIT
"""The stored form of a fit, which Fit.as_dict describes. Every later release must read it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from math import isclose
from typing import Any

from .._reading.labels import are_names
from .._reading.values import flag, is_missing, number, shown, whole_number
from .._sums.moments import Moments
from .cost import MAX_DEGREE, MAX_PREDICTORS
from .solve import DependentError, Equations
from .unrounded import UnroundedFit

VERSION = 2
_FLAGS = ("weighted", "through_origin", "known_errors")
_COEFFICIENTS = {  # how many each model may have
    "line": range(1, 2),
    "polynomial": range(MAX_DEGREE + 1),
    "multiple": range(1, MAX_PREDICTORS + 1),
}


def pack(model: str, figures: Mapping[str, Any], equations: Equations) -> dict[str, Any]:
    exact = {
        **{name: getattr(equations, name) for name in ("n", *_FLAGS)},
        "labels": list(map(str, equations.labels)),
        "named": are_names(equations.labels),
        # Hexadecimal, because Python refuses to convert very long decimal numbers.
        "sums": [[f"{s.numerator:x}/{s.denominator:x}" for s in row] for row in equations.moments],
    }
    return {"version": VERSION, "model": model, **figures, "exact": exact}


@contextmanager
def opened(saved: Any) -> Iterator[Mapping[str, Any]]:
    """Give a saved fit in the latest format. Whatever goes wrong in reading it is damage."""
    if not isinstance(saved, Mapping) or "version" not in saved:
        raise ValueError(f"{shown(saved)} is not a saved fit; pass the dict that as_dict() gave")
    if saved["version"] not in range(1, VERSION + 1):
        raise ValueError(
            f"the saved fit has version {shown(saved['version'])}, but this release reads only "
            f"versions up to {VERSION}; upgrade regmetrics"
        )
    try:
        yield _from_version_1(saved) if saved["version"] == 1 else saved
    except DependentError:
        raise ValueError("the saved fit is damaged: its equations have no solution") from None
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError) as error:
        cause = f"{error} is missing or unknown" if isinstance(error, KeyError) else error
        raise ValueError(f"the saved fit is damaged: {cause}") from None


def _from_version_1(saved: Mapping[str, Any]) -> dict[str, Any]:
    """Version 1 had no known errors, kept n only as a figure, and took only strings for names."""
    names = list(saved.get("names", ()))
    exact = {**saved["exact"], "n": saved["n"], "named": bool(names), "known_errors": False}
    return {**saved, "names": names or None, "exact": exact}


def unpack(model: str, exact: Mapping[str, Any]) -> Equations:
    """Return the equations of a saved fit, if some data could have given them."""
    rows, n = exact["sums"], whole_number(exact["n"], "n")
    if len(rows) - 2 not in _COEFFICIENTS[model]:
        raise ValueError("its number of coefficients is outside the limits")
    if [len(row) for row in rows] != list(range(1, len(rows) + 1)):
        raise ValueError("its sums are not a triangle")
    moments = Moments(tuple(map(_fraction, row)) for row in rows)
    texts = tuple(map(str, exact.get("labels", ())))  # some stores drop an empty list
    plain = tuple(range(len(texts)))
    labels = texts if exact["named"] or texts != tuple(map(str, plain)) else plain
    weighted, through_origin, known_errors = (flag(exact[name], name) for name in _FLAGS)
    equations = Equations(moments, n, weighted, through_origin, known_errors, labels)
    fit = UnroundedFit(equations, equations.solution.estimates)
    if not (0 < len(equations.fitted) <= n and (weighted or n == moments.weight)):
        raise ValueError(f"n is {n}, which its sums rule out")
    width = len(rows) - 2 if model == "multiple" else 1
    if fit.squared_error < 0 or len(labels) not in (0, width):
        raise ValueError("no data could have given its sums and labels")
    return equations


def check_figures(saved: Mapping[str, Any], figures: Mapping[str, Any]) -> None:
    for name, ours in figures.items():
        if not _agrees(saved.get(name), ours):
            raise ValueError(f"{name} is {shown(saved[name])}, but its sums give {shown(ours)}")


def _fraction(text: str) -> Fraction:
    top, bottom = str.split(text, "/")
    return Fraction(int(top, 16), int(bottom, 16))


def _agrees(saved: Any, ours: Any) -> bool:
    """Tell whether a figure is ours, allowing for a store that rounds, or drops nulls."""
    if is_missing(saved):
        return True
    if isinstance(ours, list):
        if len(saved) < len(ours):
            ours = [value for value in ours if value is not None]
        return len(saved) == len(ours) and all(map(_agrees, saved, ours))
    if isinstance(ours, float) and (value := number(saved)) is not None:
        return isclose(value, ours, rel_tol=5e-6, abs_tol=1e-6)
    return bool(saved == ours)
