# SPDX-License-Identifier: MIT
"""The printed form of reports and fits, in ASCII. A figure with no answer says why it is absent."""

from collections.abc import Callable, Sequence
from decimal import Context, Decimal
from fractions import Fraction
from itertools import count
from operator import mul

from ._exact import Number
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


def equation(
    estimates: Sequence[Fraction], terms: dict[int, str], sums: Sums, squared_error: Fraction
) -> str:
    """Return text like "y = 4 + 0.5*x - 2*x^2", for terms such as {0: "", 1: "*x", 2: "*x^2"}.

    Terms that cancel need more than six digits. They get as many as it takes to bring the
    predictions within 1 in 50,000 of the fit's, as a root mean square over the data.
    """
    # Moving the predictions by d adds Σd² to the squared error, and Σŷ² is Σy² less that error.
    allowed = squared_error + (sums[-1][-1] - squared_error) / 50_000**2
    quotients = [(Decimal(b.numerator), Decimal(b.denominator)) for b in estimates]
    for digits in count(6):
        context = Context(prec=digits, traps=[])
        printed = [context.divide(*quotient).normalize(context) for quotient in quotients]
        if _squared_error(printed, sums) <= allowed:
            break
    first, *others = (_like_a_float(printed[j], digits) + term for j, term in terms.items())
    signed = [f"- {part[1:]}" if part.startswith("-") else f"+ {part}" for part in others]
    return " ".join(["y =", first, *signed])


def _squared_error(coefficients: Sequence[Decimal], sums: Sums) -> Fraction:
    """Return Σ w·(ŷ - y)² for a model with any coefficients."""
    b = [*map(Fraction, coefficients), Fraction(-1)]
    rows = (b[i] * (2 * sum(map(mul, b[:i], row)) + b[i] * row[i]) for i, row in enumerate(sums))
    return sum(rows, Fraction())


def _like_a_float(value: Decimal, digits: int) -> str:
    if -4 <= value.adjusted() < digits:
        return f"{value:f}"
    mantissa, exponent = f"{value:e}".split("e")
    return f"{mantissa}e{int(exponent):+03}"
