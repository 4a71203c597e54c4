# SPDX-License-Identifier: MIT
"""From the user's values to builtin numbers, or to a message that says what is wrong with them.

Other libraries' numbers wrap around or lose digits, so no arithmetic touches a value until it is a
float, an int or a Fraction. They are known by what they can do, so nothing has to be imported.
"""

import reprlib
from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction
from math import inf, isfinite
from numbers import Complex, Integral, Rational, Real
from operator import countOf
from typing import Any

from .._base import Column, Number
from .wrappers import contents, has_units

# Decimal("1E+999999999") is short to write, but takes hours to expand into an integer.
MAX_EXPONENT = 1000


def as_numbers(values: list[Any], place: Callable[[int], str], if_missing: str) -> Column:
    """Return a series as numbers of one kind. With a float among them, they are read as floats."""
    first = type(values[0]) if values else int
    are_alike = countOf(map(type, values), first) == len(values)
    if are_alike and (first is int or (first is float and isfinite(sum(values)))):
        return values
    numbers, kinds = values, set(map(type, values))
    if not all(kind is int or issubclass(kind, float) for kind in kinds):
        numbers = list(map(number, values))
        kinds = set(map(type, numbers))
    if any(issubclass(kind, float) for kind in kinds):
        try:
            if isfinite(sum(floats := list(map(float, numbers)))):
                return floats
        except (OverflowError, TypeError):  # an int too large for a float, or a bad value
            pass
        numbers = list(map(number, values))
    for i, value in enumerate(numbers):
        if value is None:
            raise _complaint(values[i], place(i), if_missing)
    return of_one_kind([numbers], {type(value) for value in numbers})[0]


def of_one_kind(columns: list[Column], kinds: set[type]) -> list[Column]:
    """Return the same numbers, changing none, as all floats, all ints or all Fractions."""
    if len(kinds) <= 1:
        return columns
    if kinds == {int, float}:
        try:
            floats = [list(map(float, column)) for column in columns]
            if floats == columns:
                return floats
        except OverflowError:
            pass
    return [list(map(Fraction, column)) for column in columns]


def number(value: Any) -> Number | None:
    """Return the exact value of a finite real number, and None for anything else."""
    if isinstance(value, float):
        return float(value) if isfinite(value) else None
    if isinstance(value, int):
        return int(value)
    if isinstance(value, Decimal):
        in_range = value.is_finite() and (abs(value.adjusted()) <= MAX_EXPONENT or not value)
        return Fraction(value) if in_range else None
    if type(inside := _unwrapped(value)) in (float, int, bool):
        return number(inside)
    if is_time(inside):  # NumPy registers its durations as integers
        return None
    if isinstance(inside, Integral):
        return int(inside)
    if isinstance(inside, Rational):
        return Fraction(int(inside.numerator), int(inside.denominator))
    if isinstance(inside, Real) and inside == inside and inside not in (inf, -inf):  # a longdouble
        exact = inside if hasattr(inside, "as_integer_ratio") else float(inside)
        return Fraction(*exact.as_integer_ratio())
    return None


def option(value: Any, name: str, need: str, is_valid: Callable[[Number], bool]) -> Number:
    """Check an argument that is a single number."""
    exact = number(value)
    if exact is None or not is_valid(exact):
        error = ValueError if exact is not None or isinstance(value, Real | Decimal) else TypeError
        raise error(f"{name} must be {need}, not {shown(value)}")
    return exact


def whole_number(value: Any, name: str, least: int = 0) -> int:
    """Check an argument that counts something."""
    need = f"a whole number, {least} or more"
    return int(option(value, name, need, lambda v: v >= least and v % 1 == 0))


def positive(value: Any, name: str) -> Number:
    """Check an argument that is a weight or a ratio."""
    return option(value, name, "positive and finite", lambda v: v > 0)


def flag(value: Any, name: str) -> bool:
    """Check an argument that is True or False. bool() alone would take "False" for True."""
    return bool(option(value, name, "True or False", lambda v: v in (0, 1)))


def confidence_level(value: Any) -> Fraction:
    """Check the level of an interval."""
    return Fraction(option(value, "level", "between 0 and 1, such as 0.95", lambda v: 0 < v < 1))


def is_missing(value: Any) -> bool:
    """Tell whether a value is None, nan, NaT, pd.NA or masked."""
    if isinstance(value, (float, int)):
        return value != value
    value = _unwrapped(value)
    if isinstance(value, Decimal):
        return value.is_nan()
    if isinstance(value, Real) or is_time(value):
        return bool(value != value)
    return value is None or type(value).__name__ == "NAType"


def is_series(value: Any) -> bool:
    """Tell whether a value holds other values. Text and zero-dimensional arrays do not."""
    is_text = isinstance(value, (str, bytes, bytearray))
    has_parts = isinstance(value, Iterable) or hasattr(value, "itercolumns")  # an Arrow table
    return has_parts and not is_text and getattr(value, "ndim", 1) != 0


def holds_times(data: Any) -> bool:
    """Tell whether an array holds dates or durations, which tolist() may turn to ints."""
    return getattr(getattr(data, "dtype", None), "kind", None) in ("m", "M")


def is_time(value: Any) -> bool:
    return holds_times(value) or hasattr(value, "isoformat") or hasattr(value, "total_seconds")


def shown(value: Any) -> str:
    """Return a value as a message shows it: short, and in ASCII."""
    return reprlib.repr(value).encode("ascii", "backslashreplace").decode()


def _unwrapped(value: Any) -> Any:
    """Return what a zero-dimensional array or tensor holds, and any other value as it is."""
    if getattr(value, "ndim", None) != 0:
        return value
    if type(value).__module__ != "numpy":  # the commonest scalars wrap nothing
        value = contents(value)
    if holds_times(value) or has_units(value):
        return value
    try:
        return (value if hasattr(value, "tolist") else value.__array__()).tolist()
    except Exception:  # whatever the reason, it then counts as not a number
        return value


def _complaint(value: Any, place: str, if_missing: str) -> Exception:
    found = f"{place} is {shown(value)}"
    if is_missing(value):
        return ValueError(f"{found}; {if_missing}")
    if is_series(value):
        return ValueError(f"{found} where one number belongs; rows must not be ragged or nested")
    value = _unwrapped(value)
    if isinstance(value, Decimal) and value.is_finite():
        limits = f"1E-{MAX_EXPONENT} to 1E+{MAX_EXPONENT}"
        return ValueError(f"{found}, outside the range {limits}; rescale the data")
    if is_time(value):
        way_out = "convert dates and durations to numbers in a unit of your choice"
    elif isinstance(value, Real | Decimal):
        return ValueError(f"{found}; every value must be finite")
    elif isinstance(value, str | bytes):
        way_out = _advice_on_text(value)
    elif isinstance(value, Complex):
        way_out = "for complex numbers, pass their real parts or their abs()"
    else:
        way_out = "pass ints, floats, Decimals or Fractions, without units"
    return TypeError(f"{found}, not a real number; {way_out}")


def _advice_on_text(text: str | bytes) -> str:
    try:
        float(text)
    except ValueError:
        return (
            "rewrite text as a number, or as None for a gap; for dates, parse them and pass the "
            "days since the first; for categories, pass one column of 0s and 1s for each but the "
            "first"
        )
    return "convert text with float() or Decimal()"
