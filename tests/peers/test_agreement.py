"""Where the peers are right, the results agree. Where the README says otherwise, they do not."""

import inspect
import random
from functools import partial

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import optimize, stats
from sklearn import metrics
from sklearn.linear_model import LinearRegression

import regmetrics as rm
from samples import random_table
from test_docs import README


@pytest.mark.parametrize(
    ("ours", "theirs", "takes_weights", "pools_alike"),
    [
        (rm.mse, metrics.mean_squared_error, True, True),
        (rm.rmse, metrics.root_mean_squared_error, True, False),
        (rm.mae, metrics.mean_absolute_error, True, True),
        (rm.mape, metrics.mean_absolute_percentage_error, True, True),
        (rm.coefficient_of_determination, metrics.r2_score, True, False),
        (rm.explained_variance, metrics.explained_variance_score, True, False),
        (
            partial(rm.pinball_loss, quantile=0.9),
            partial(metrics.mean_pinball_loss, alpha=0.9),
            True,
            True,
        ),
        (rm.median_absolute_error, metrics.median_absolute_error, False, False),
        (rm.max_error, metrics.max_error, False, False),
    ],
)
@pytest.mark.parametrize("n", [7, 10_000])
def test_agrees_with_scikit_learn(ours, theirs, takes_weights, pools_alike, n):
    rng = random.Random(n)
    y = [[rng.gauss(50, 10), rng.gauss(5, 1)] for _ in range(n)]
    y_pred = [[value + rng.gauss(1, 3) for value in row] for row in y]
    a, b, w = [row[0] for row in y], [row[0] for row in y_pred], [rng.random() for _ in y]

    def same(value):
        return pytest.approx(value, rel=1e-12)

    assert ours(a, b) == same(theirs(a, b))
    if takes_weights:
        assert ours(a, b, weights=w) == same(theirs(a, b, sample_weight=w))
        raw = theirs(y, y_pred, sample_weight=w, multioutput="raw_values")
        assert rm.per_column(ours, y, y_pred, weights=w) == same(list(raw))
    if pools_alike:
        assert ours(y, y_pred, weights=w) == same(theirs(y, y_pred, sample_weight=w))


@pytest.mark.parametrize("through_origin", [False, True])
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("model", ["line", "cubic", "multiple"])
def test_agrees_with_statsmodels(model, weighted, through_origin):
    x, (y, w) = np.array(random_table(90, 3)), np.array(random_table(2, 90, seed=1))
    w = w**2 if weighted else np.ones(90)
    fit, x, design = {
        "line": (rm.fit_line, x[:, 0], x[:, :1]),
        "cubic": (partial(rm.fit_polynomial, degree=3), x[:, 0], x[:, :1] ** [1, 2, 3]),
        "multiple": (rm.fit_multiple, x, x),
    }[model]
    design = design if through_origin else sm.add_constant(design)
    ours = fit(x[:80], y[:80], weights=w[:80] if weighted else None, through_origin=through_origin)
    theirs = sm.WLS(y[:80], design[:80], weights=w[:80]).fit()

    def agree(figures, others):
        np.testing.assert_allclose(figures, others, rtol=1e-9)

    def agree_in_centre_and_width(intervals, others):
        agree(np.mean(intervals, axis=1), np.mean(others, axis=1))
        agree(np.diff(intervals), np.diff(others))

    agree([ours.intercept, *ours.coefficients][through_origin:], theirs.params)
    agree([ours.intercept_stderr, *ours.coefficient_stderrs][through_origin:], theirs.bse)
    agree(ours.coefficient_pvalues, theirs.pvalues[not through_origin :])
    assert (ours.n, ours.degrees_of_freedom) == (theirs.nobs, theirs.df_resid)
    for level in (0.95, 0.5):
        intervals = [ours.intercept_interval(level=level), *ours.coefficient_intervals(level=level)]
        agree_in_centre_and_width(intervals[through_origin:], theirs.conf_int(1 - level))
        new = theirs.get_prediction(design[80:], weights=w[80:])
        confident = ours.confidence_interval(x[80:], level=level)
        agree_in_centre_and_width(confident, new.conf_int(alpha=1 - level))
        predicted = ours.prediction_interval(x[80:], level=level, weights=w[80:])
        agree_in_centre_and_width(predicted, new.conf_int(obs=True, alpha=1 - level))

    agree(ours.f_test(), [theirs.fvalue, theirs.f_pvalue])
    root = np.sqrt(w[:80])  # their influence is for unweighted fits, so weight the rows instead
    odd = ours.influence(x[:80], y[:80], weights=w[:80])
    their_odd = sm.OLS(y[:80] * root, design[:80] * root[:, None]).fit().get_influence()
    agree(odd.leverage, their_odd.hat_matrix_diag)
    agree(odd.studentized_residual, their_odd.resid_studentized_external)
    agree(odd.cooks_distance, their_odd.cooks_distance[0])
    agree(odd.held_out_prediction, y[:80] - their_odd.resid_press / root)
    if model != "line":
        first = design[:80, : 2 - through_origin]
        column = x[:80] if model == "cubic" else x[:80, 0]
        smaller = rm.fit_line(column, y[:80], weights=w[:80], through_origin=through_origin)
        agree(ours.f_test(smaller), theirs.compare_f_test(sm.WLS(y[:80], first, w[:80]).fit())[:2])

    known = fit(x[:80], y[:80], weights=w[:80], through_origin=through_origin, known_errors=True)
    fixed = sm.WLS(y[:80], design[:80], weights=w[:80]).fit(cov_type="fixed scale", use_t=False)
    agree(known.coefficient_stderrs, fixed.bse[not through_origin :])
    agree(known.coefficient_pvalues, fixed.pvalues[not through_origin :])
    agree_in_centre_and_width(known.coefficient_intervals(), fixed.conf_int()[not through_origin :])
    agree(known.chi_squared, fixed.ssr)
    wald = fixed.wald_test(np.eye(design.shape[1])[not through_origin :], use_f=False, scalar=True)
    agree(known.f_test(), [wald.statistic / len(known.coefficients), wald.pvalue])
    with_known = known.influence(x[:80], y[:80], weights=w[:80])
    agree(with_known.studentized_residual, their_odd.get_resid_studentized_external(sigma=1))
    agree(with_known.cooks_distance, their_odd.cooks_distance[0] * theirs.scale)

    # The README's differences.
    agree(ours.residual_stderr**2 * w[:80].mean(), theirs.mse_resid)
    if through_origin:
        agree(theirs.rsquared, 1 - theirs.ssr / np.sum(w[:80] * y[:80] ** 2))
        agree(ours.r_squared, metrics.r2_score(y[:80], theirs.predict(), sample_weight=w[:80]))
        agree(theirs.rsquared_adj, 1 - (1 - theirs.rsquared) * 80 / theirs.df_resid)
        agree(ours.adjusted_r_squared, 1 - (1 - ours.r_squared) * 79 / theirs.df_resid)
    else:
        agree(ours.intercept_pvalue, theirs.pvalues[0])
        agree([ours.r_squared, ours.adjusted_r_squared], [theirs.rsquared, theirs.rsquared_adj])


@pytest.mark.filterwarnings("ignore")
def test_statsmodels_counts_a_zero_weight_in_n():
    x, y, w = [0, 1, 2, 3], [1, 3, 2, 5], [1, 1, 1, 0]
    assert (rm.fit_line(x, y, weights=w).n, sm.WLS(y, sm.add_constant(x), w).fit().nobs) == (3, 4)


def test_statsmodels_leaves_a_column_of_ones_out_of_f():
    x, y = sm.add_constant(range(5)), [3, 7, 11, 27, 46]
    ours, theirs = rm.fit_multiple(x, y, through_origin=True), sm.OLS(y, x).fit()
    assert ours.f_test().statistic == pytest.approx(theirs.f_test(np.eye(2)).fvalue, rel=1e-12)
    assert theirs.fvalue == pytest.approx(theirs.f_test([0, 1]).fvalue, rel=1e-12)
    assert ours.f_test().statistic != pytest.approx(theirs.fvalue, rel=0.1)


def test_the_curve_that_the_readme_shows():
    x, y = range(5), [3, 7, 11, 27, 46]
    b, ln_a = np.polyfit(x, np.log(y), 1)
    logs, text = ln_a + b * np.array(x), README.read_text("utf-8")
    assert f"({b:.6f}, {ln_a:.6f})" in text
    assert (
        f"({metrics.r2_score(np.log(y), logs):.4f}, {metrics.r2_score(y, np.exp(logs)):.4f})"
        in text
    )


def test_known_errors_and_the_inverse_agree_with_scipy():
    x, y, sigma = [1.0, 2, 3, 4, 5], [2.1, 3.9, 6.2, 7.8, 10.1], np.array([0.5, 0.2, 1, 0.4, 0.3])
    known = rm.fit_line(x, y, weights=sigma**-2, known_errors=True)
    _, covariance = optimize.curve_fit(
        lambda x, a, b: a * x + b, x, y, sigma=sigma, absolute_sigma=True
    )
    stderrs = [known.slope_stderr, known.intercept_stderr]
    assert stderrs == pytest.approx(np.sqrt(np.diag(covariance)), rel=1e-6)  # theirs are numerical

    theirs = sm.OLS(y, sm.add_constant(x)).fit()

    def gap(x, end):
        return theirs.get_prediction([[1, x]]).conf_int(obs=True)[0, end] - 9

    ends = [optimize.brentq(gap, 0, 9, args=(end,)) for end in (1, 0)]
    assert rm.fit_line(x, y).inverse_interval(9) == pytest.approx(ends, rel=1e-10)


@pytest.mark.parametrize(("metric", "loss"), [(rm.mse, np.square), (rm.mae, np.abs)])
@pytest.mark.parametrize("n", [2, 30, 5000])
def test_compare_is_scipys_paired_t_test(metric, loss, n):
    y, a, b = np.random.default_rng(n).normal(size=(3, n)) * [[3], [1], [1.1]]
    ours, theirs = (
        rm.compare(y, a, b, metric=metric, level=0.9),
        stats.ttest_rel(loss(y - a), loss(y - b)),
    )
    assert ours.difference == pytest.approx(metric(y, a) - metric(y, b), rel=1e-10)
    assert ours.interval == pytest.approx(tuple(theirs.confidence_interval(0.9)), rel=1e-9)
    assert ours.pvalue == pytest.approx(theirs.pvalue, rel=1e-10)


def test_rmsle_and_correlation_agree_with_the_peers():
    y, y_pred, w = np.random.default_rng(0).exponential(size=(3, 500))
    theirs = metrics.root_mean_squared_log_error(y, y_pred, sample_weight=w)
    assert rm.rmsle(y, y_pred, weights=w) == pytest.approx(theirs, rel=1e-12)
    assert rm.correlation(y, y_pred) == pytest.approx(stats.pearsonr(y, y_pred)[0], rel=1e-12)


@pytest.mark.filterwarnings("error")
def test_the_wrong_answers_that_the_readme_shows():
    y, y_pred = np.array([0, 40], np.uint8), np.array([32, 8], np.uint8)
    assert (np.mean((y - y_pred) ** 2), rm.mse(y, y_pred)) == (0, 1024)  # 32²

    assert metrics.r2_score([0.1] * 3, [0.1, 0.1, 0.2]) == pytest.approx(-1.7e31, rel=0.02)
    with pytest.raises(rm.UndefinedError):
        rm.coefficient_of_determination([0.1] * 3, [0.1, 0.1, 0.2])

    x = [17 * 10**17 + 100 * i for i in range(5)]
    (theirs,) = LinearRegression().fit([[value] for value in x], range(5)).coef_
    assert theirs == pytest.approx(0.0033, abs=5e-5)
    assert rm.fit_line(x, range(5)).slope == 0.01  # 1 in 100


def test_the_differences_from_scikit_learn_that_the_readme_lists():
    assert metrics.mean_absolute_percentage_error([0], [0]) == 0
    assert metrics.mean_absolute_percentage_error([0], [1]) > 1e15
    assert "sample_weight" not in inspect.signature(metrics.max_error).parameters
    assert "sample_weight" in inspect.signature(metrics.median_absolute_error).parameters
    with pytest.raises(ValueError, match="Multioutput"):
        metrics.max_error([[1, 2], [3, 4]], [[1, 2], [3, 4]])
