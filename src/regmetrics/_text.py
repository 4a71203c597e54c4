# SPDX-License-Identifier: MIT
"""The printed form of reports and fits, in ASCII. A figure with no answer says why it is absent."""

from collections.abc import Callable, Sequence
from decimal import Context, Decimal
from fractions import Fraction
from operator import mul

from ._exact import Number, integers
from ._sample import Sums
from ._values import UndefinedError


def figure(read: Callable[..., float], *arguments: object) -> str:
    """Return read(*arguments) to six significant digits."""
    try:
        return f"{read(*arguments):.6g}"
    except UndefinedError:
        return "undefined"
    except OverflowError:
        return "too large"


def score(text: str, squared_error: Number) -> str:
    """Keep an R² of 1 for a perfect fit."""
    return "0.999999" if text == "1" and squared_error else text


def table(rows: Sequence[Sequence[str]]) -> str:
    """Align rows of text: the first column to the left, and the others to the right."""
    first, *widths = (max(map(len, column)) for column in zip(*rows))
    return "\n".join(
        "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows
    )


def equation(estimates: Sequence[Fraction], terms: dict[int, str], sums: Sums) -> str:
    """Return text like "y = 4 + 0.5*x - 2*x^2", for terms such as {0: "", 1: "*x", 2: "*x^2"}.

    Terms that cancel need more than six digits. They get as many as it takes to bring the
    predictions within 1 in 50,000 of the fit's, as a root mean square over the data.
    """
    allowed = _squares_of_predictions(estimates, sums) / 50_000**2
    digits = 6
    while True:
        context = Context(prec=digits, traps=[])
        printed = [context.divide(b.numerator, b.denominator).normalize(context) for b in estimates]
        misses = [Fraction(p) - b for p, b in zip(printed, estimates)]
        if _squares_of_predictions(misses, sums) <= allowed:
            break
        digits += 1 + digits // 40
    first, *others = (_like_a_float(printed[j], digits) + term for j, term in terms.items())
    signed = [f"- {part[1:]}" if part.startswith("-") else f"+ {part}" for part in others]
    return " ".join(["y =", first, *signed])


def _squares_of_predictions(coefficients: Sequence[Fraction], sums: Sums) -> Fraction:
    """Return Σ w·ŷ² for a model with these coefficients."""
    b, scale = integers(coefficients)
    total = Fraction()
    for i, row in enumerate(sums[:-1]):
        total += b[i] * (2 * sum(map(mul, b[:i], row)) + b[i] * row[i])
    return total / scale**2


def _like_a_float(value: Decimal, digits: int) -> str:
    if -4 <= value.adjusted() < digits:
        return f"{value:f}"
    mantissa, exponent = f"{value:e}".split("e")
    return f"{mantissa}e{int(exponent):+03}"
