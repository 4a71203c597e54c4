"""Checks that the tests of builtin types share with those of other libraries' types."""

import itertools
import tracemalloc
from functools import partial

import pytest

import oracle
import regmetrics as rm

PAIRED = [
    *(rm.squared_error, rm.mse, rm.rmse, rm.coefficient_of_determination, rm.residuals),
    *(rm.mean_error, rm.mae, rm.median_absolute_error, rm.max_error, rm.mape, rm.evaluate),
    *(rm.explained_variance, rm.explained_sum_of_squares),
    partial(rm.adjusted_r_squared, predictors=1),
    *(rm.wape, rm.rmsle, partial(rm.mase, history=[1, 2]), partial(rm.pinball_loss, quantile=0.9)),
]
FITS = [rm.fit_line, rm.fit_multiple, partial(rm.fit_polynomial, degree=2)]
FITS += [rm.fit_orthogonal, rm.correlation]

LIKE_R_SQUARED = {"coefficient_of_determination", "explained_variance", "adjusted_r_squared"}
ALWAYS_NEAREST = {"mean", "mean_error"}
UNWEIGHTED = {"max_error", "median_absolute_error"}
OPTIONS = {"adjusted_r_squared": {"predictors": 1}, "pinball_loss": {"quantile": 0.1}}
OPTIONS["mase"] = {"history": [0, 1, 3, 7]}  # the naive MAE is 7/3
IN_REPORT = {name: name for name in ("mse", "rmse", "mae", "mean_error", "max_error")}
IN_REPORT["coefficient_of_determination"] = "r_squared"


def promise(y, y_pred, weights=None, *, nearest=False, truth=None):
    """Hold every metric to the accuracy promise. `truth` is the same data as builtin numbers."""
    truth = truth or (y, y_pred, weights)
    expected = oracle.scores(*truth) | {"mape": oracle.mape(*truth)}
    weighted = weights is not None
    cuts = [0, 1, len(y) // 2 + 1, len(y) + 1]
    chunks = [slice(*ends) for ends in itertools.pairwise(cuts)]
    reports = [
        rm.evaluate(y, y_pred, weights=weights),
        sum(rm.evaluate(y[c], y_pred[c], weights=weights[c] if weighted else None) for c in chunks),
    ]
    for name, value in expected.items():
        check = partial(
            oracle.check,
            nearest=nearest or name in ALWAYS_NEAREST,
            like_r_squared=name in LIKE_R_SQUARED,
        )
        data = [y] if name in ("mean", "total_sum_of_squares") else [y, y_pred]
        options = OPTIONS.get(name, {}) | ({"weights": weights} if weighted else {})
        if not (weighted and name in UNWEIGHTED):
            check(partial(getattr(rm, name), *data, **options), value)
        for report in reports if name in IN_REPORT else ():
            check(partial(getattr, report, IN_REPORT[name]), value)
    errors = [a - b for a, b in zip(*map(oracle.exact, truth[:2]))]
    if max(map(abs, errors)) <= oracle.LARGEST:
        assert rm.residuals(y, y_pred) == list(map(float, errors))


def reads_as_a_series(hold):
    y, y_pred, weights = [20, 40, 60], [30, 40, 50], [1, 2, 3]
    results = [
        (rm.mean(hold(y)), 40),
        (rm.mse(hold(y), hold(y_pred)), 200 / 3),
        (rm.mse(hold(y), hold(y_pred), weights=hold(weights)), 400 / 6),
        (rm.coefficient_of_determination(hold(y), hold(y_pred)), 0.75),  # 1 - 200/800
        (rm.evaluate(hold(y), hold(y_pred)).mae, 20 / 3),
        (rm.fit_line(hold(y), hold(y_pred)).predict(hold(y))[2], 50),
    ]
    for result, expected in results:
        assert type(result) is float
        assert result == expected


def reads_as_a_table(table):
    errors, zeros = [[1, 7], [1, 7]], [[0, 0], [0, 0]]

    def score(metric, **options):
        return metric(table(errors), table(zeros), **options)

    assert score(rm.squared_error) == 100  # 2 · (1 + 49)
    assert score(rm.rmse) == 5  # √(100 / 4)
    assert score(rm.mse, ddof=1) == 50  # 100 / (2 columns · (2 - 1))
    assert score(rm.mae) == score(rm.mean_error) == score(rm.median_absolute_error) == 4
    assert score(rm.max_error) == 7
    assert score(rm.mape) == 1
    assert score(rm.residuals) == errors
    with pytest.raises(rm.UndefinedError):
        score(rm.mse, ddof=2)

    # Weights go with rows.
    y, zeros = [[1, 2], [3, 4], [9, 9]], [[0, 0]] * 3
    assert rm.mse(table(y), table(zeros), weights=[3, 1, 0]) == 5  # (3·5 + 25) / (4 · 2)
    assert rm.mse(table(y), table(zeros), weights=[3, 1, 0], ddof=1) == 10  # 5 · 2/1
    scores = rm.per_column(rm.mse, table(y), table(zeros), weights=iter([3, 1, 0]))
    assert scores == [3, 7]  # (3 + 9) / 4 and (12 + 16) / 4

    # One column is a series.
    assert rm.mse(table([[1], [2], [3]]), [1, 2, 3]) == 0
    assert rm.coefficient_of_determination([1, 2, 3], table([[1], [2], [3]])) == 1
    assert rm.mean(table([[1], [2], [3]])) == 2

    # A gap takes its whole row, and infinity is no gap.
    rows = table([[1.0, float("nan")], [2.0, float("inf")], [3.0, 4.0]])
    assert rm.drop_missing(rows, [7, 8, None]) == ([[2, float("inf")]], [8])


def bad_value_is_named(value, error, way_out, cls):
    for n, position in [(4, 0), (4, 2), (30, 17), (4200, 4150)]:
        good = [cls(i + 1) for i in range(n)]
        bad = [*good[:position], value, *good[position + 1 :]]
        calls = [
            ("values", rm.mean, [bad]),
            ("y_true", rm.total_sum_of_squares, [bad]),
            ("weights", partial(rm.mse, weights=bad), [good, good]),
            ("x", rm.fit_line([0, 1], [0, 1]).predict, [bad]),
        ]
        for functions, first, second in ((PAIRED, "y_true", "y_pred"), (FITS, "x", "y")):
            for function in functions if n < 100 else functions[:1]:
                calls += [(first, function, [bad, good]), (second, function, [good, bad])]
        for name, function, arguments in calls:
            with pytest.raises(error, match=rf"^{name}\[{position}\] is .*{way_out}") as caught:
                function(*arguments)
            assert type(caught.value) is error
            assert str(caught.value).isascii()


def gap_is_named_and_dropped(gappy):
    """`gappy` holds 1, a gap and 3."""
    with pytest.raises(ValueError, match=r"y_true\[1\].*drop_missing"):
        rm.mse(gappy, [1, 2, 3])
    assert rm.drop_missing(gappy, (2, 2, 5)) == ([1, 3], [2, 5])
    assert rm.mse(*rm.drop_missing([2, 2, 5], gappy)) == 2.5  # (1 + 4) / 2


def message(call, *arguments, **options):
    with pytest.raises(ValueError, match="; ") as caught:
        call(*arguments, **options)
    return str(caught.value)


def peak_memory(call, *arguments):
    """Return the most bytes that a call holds at once."""
    tracemalloc.start()
    call(*arguments)
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return most
