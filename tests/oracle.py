"""The textbook formulas in Fractions: slow, exact, and sharing no code with the library."""

import sys
from decimal import Context, Decimal
from fractions import Fraction

import pytest

from regmetrics import UndefinedError

LARGEST = Fraction(sys.float_info.max)
TOO_LARGE = 2**1024 - 2**970  # from halfway past the largest float, a number rounds to inf
SMALLEST = Fraction(5e-324)


def exact(values):
    return [Fraction(value) for value in values]


def root(value):
    """A square root: exact if it is rational with few digits, and otherwise to 80 digits."""
    context = Context(prec=80)
    quotient = context.divide(Decimal(value.numerator), Decimal(value.denominator))
    return Fraction(context.sqrt(quotient))


def scores(y_true, y_pred, weights=None):
    """Every metric by name. None stands for undefined."""
    w = exact(weights or [1] * len(y_true))
    kept = [(k, y, p) for k, y, p in zip(w, exact(y_true), exact(y_pred)) if k]
    w, y, p = zip(*kept)
    e = [a - b for a, b in zip(y, p)]
    n, weight = len(y), sum(w)

    def total(terms):
        return sum(k * term for k, term in zip(w, terms)) if weights else sum(terms)

    mean, bias = total(y) / weight, total(e) / weight
    sse, tss = total(v * v for v in e), total((v - mean) ** 2 for v in y)
    absolute, sizes, q = total(map(abs, e)), sorted(map(abs, e)), Fraction(0.1)
    return {
        "mean": mean,
        "squared_error": sse,
        "mse": sse / weight,
        "rmse": root(sse / weight),
        "mean_error": bias,
        "mae": absolute / weight,
        "wape": absolute / total(map(abs, y)) if any(y) else None,
        "mase": absolute / weight / Fraction(7, 3),
        "pinball_loss": total(max(q * v, (q - 1) * v) for v in e) / weight,
        "max_error": sizes[-1],
        "median_absolute_error": (sizes[(n - 1) // 2] + sizes[n // 2]) / 2,
        "total_sum_of_squares": tss,
        "explained_sum_of_squares": total((v - mean) ** 2 for v in p),
        "coefficient_of_determination": 1 - sse / tss if tss else None,
        "explained_variance": 1 - total((v - bias) ** 2 for v in e) / tss if tss else None,
        "adjusted_r_squared": 1 - sse / tss * (n - 1) / (n - 2) if tss and n > 2 else None,
    }


def mape(y_true, y_pred, weights=None):
    w = exact(weights or [1] * len(y_true))
    kept = [(k, y, p) for k, y, p in zip(w, exact(y_true), exact(y_pred)) if k]
    if not all(y for _, y, _ in kept):
        return None
    terms = [k * abs((y - p) / y) for k, y, p in kept]
    if len(terms) > 100:  # the exact sum has too many digits; keep 300 bits of the largest term
        unit = max(terms) / 2**300 or 1
        terms = [round(term / unit) * unit for term in terms]
    return sum(terms) / sum(w)


def least_squares(rows, y, weights=None, through_origin=False):
    """Gauss-Jordan elimination on the normal equations. None if they are singular."""
    w, y = exact(weights or [1] * len(y)), exact(y)
    rows = [[Fraction(1)] * (not through_origin) + exact(row) for row in rows]
    p, n = len(rows[0]), sum(k > 0 for k in w)
    m = [
        [sum(k * r[i] * r[j] for k, r in zip(w, rows)) for j in range(p)]
        + [sum(k * r[i] * v for k, r, v in zip(w, rows, y))]
        + [Fraction(i == j) for j in range(p)]
        for i in range(p)
    ]
    for i in range(p):
        if m[i][i] == 0:
            return None
        m[i] = [v / m[i][i] for v in m[i]]
        m = [r if r is m[i] else [a - r[i] * b for a, b in zip(r, m[i])] for r in m]
    estimates = [r[p] for r in m]
    fitted = [sum(b * v for b, v in zip(estimates, row)) for row in rows]
    sse = sum(k * (a - b) ** 2 for k, a, b in zip(w, y, fitted))
    mean = sum(k * v for k, v in zip(w, y)) / sum(w)
    tss = sum(k * (v - mean) ** 2 for k, v in zip(w, y))
    zero = [Fraction(0)] * through_origin

    def at(point):
        """The prediction at a new point, and its standard error."""
        x = [Fraction(1)] * (not through_origin) + exact(point)
        leverage = sum(x[i] * m[i][p + 1 + j] * x[j] for i in range(p) for j in range(p))
        return sum(b * v for b, v in zip(estimates, x)), root(sse / (n - p) * leverage)

    return {
        "estimates": zero + estimates,
        "fitted": fitted,
        "at": at,
        "r_squared": 1 - sse / tss if tss else None,
        "residual_stderr": root(sse / sum(w) * n / (n - p)) if n > p else None,
        "stderrs": zero + [root(sse / (n - p) * m[i][p + 1 + i]) for i in range(p)]
        if n > p
        else None,
    }


def check(compute, expected, *, nearest=False, like_r_squared=False):
    """Hold compute() to the accuracy promise."""
    if expected is None:
        with pytest.raises(UndefinedError):
            compute()
        return
    allowed = (
        max(1, 1 - expected) * Fraction(2, 10**15) if like_r_squared else abs(expected) / 10**15
    )
    try:
        result = compute()
    except OverflowError:
        assert abs(expected) + (0 if nearest else allowed) > LARGEST
        return
    assert type(result) is float
    if nearest:
        assert result == float(expected)
    else:
        assert abs(Fraction(result) - expected) <= allowed + SMALLEST / 2
