# SPDX-License-Identifier: MIT
"""Which values are numbers, and what to tell the user about those that are not.

Every number is of one of three kinds: float, int, or Fraction for any other exact value, such as
a Decimal. NumPy's and pandas' types are recognised by name, so neither library is imported.
"""

import reprlib
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import compress, count
from numbers import Complex, Integral, Rational, Real
from typing import Any

# Decimal("1E+999999999") is short to write, but takes hours to expand into an integer.
MAX_DECIMAL_EXPONENT = 1000

FLOAT_BITS = {"float16": 11, "float32": 24}
_MISSING_TYPES = {"NoneType", "NAType", "MaskedConstant"}


def kind_of(cls: type) -> type | None:
    """Return float, int or Fraction for a type of real number, and None for any other type."""
    if issubclass(cls, float) or cls.__name__ in FLOAT_BITS:
        return float
    if cls.__name__ == "timedelta64":  # NumPy registers it as an integer
        return None
    if issubclass(cls, Integral) or cls.__name__ in ("bool", "bool_"):
        return int
    if issubclass(cls, Real | Decimal):
        return Fraction if issubclass(cls, Rational) or hasattr(cls, "as_integer_ratio") else float
    return None


def as_fraction(value: Any) -> Fraction:
    """Return the exact value of a number, with no NumPy integer left inside it to wrap around."""
    if type(value) is Fraction and type(value.numerator) is int is type(value.denominator):
        return value
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    return Fraction(
        *(value if hasattr(value, "as_integer_ratio") else float(value)).as_integer_ratio()
    )


def is_missing(value: Any) -> bool:
    """Tell whether a value is None, nan, pd.NA or masked."""
    if isinstance(value, Decimal):
        return value.is_nan()
    if isinstance(value, float | Real):
        return bool(value != value)
    return type(value).__name__ in _MISSING_TYPES


def missing_positions(values: Sequence[Any]) -> Iterator[int]:
    """Yield the positions of the missing values."""
    if set(map(type, values)) <= {float, int, bool, type(None)}:  # no need to call anything
        return (i for i, value in enumerate(values) if value is None or value != value)
    return compress(count(), map(is_missing, values))


def is_series(value: Any) -> bool:
    """Tell whether a value holds other values. Text and zero-dimensional arrays do not."""
    return (
        isinstance(value, Iterable)
        and not isinstance(value, str | bytes | bytearray)
        and getattr(value, "shape", None) != ()
    )


def complaint(value: Any, arguments: str) -> Exception | None:
    """Return the error for a value that is not a finite real number, less its position."""
    if isinstance(value, Decimal) and value.is_finite():
        if abs(value.adjusted()) <= MAX_DECIMAL_EXPONENT or not value:
            return None
        limits = f"1E-{MAX_DECIMAL_EXPONENT} to 1E+{MAX_DECIMAL_EXPONENT}"
        return ValueError(f"is {value:.3E}, outside the range {limits}; rescale the data")
    if is_missing(value):
        way_out = f"to leave out incomplete observations, use drop_missing({arguments})"
        return ValueError(f"is {value!r}; {way_out}")
    if kind_of(type(value)):
        infinite = value in (float("inf"), float("-inf"))
        return ValueError(f"is {value}; every value must be finite") if infinite else None

    shown = reprlib.repr(value)
    if is_series(value):
        return ValueError(f"is {shown} where one number belongs; rows must not be ragged or nested")
    if isinstance(value, str | bytes):
        way_out = "convert text with float() or Decimal()"
    elif "time" in type(value).__name__.lower() or hasattr(value, "isoformat"):
        way_out = "convert dates and durations to numbers in a unit of your choice"
    elif isinstance(value, Complex):
        way_out = "for complex numbers, pass their real parts or their abs()"
    else:
        way_out = "pass ints, floats, Decimals or Fractions"
    return TypeError(f"is {shown}, not a real number; {way_out}")
