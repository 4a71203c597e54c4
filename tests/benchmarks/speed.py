"""Time regmetrics beside its peers, and print the ratios as Markdown. See README.md here."""

import os

# These can pin NumPy to slow kernels, and must be gone before it is imported.
for variable in [name for name in os.environ if name.startswith("OPENBLAS_")]:
    del os.environ[variable]

import platform
import random
import statistics
import subprocess
import sys
import tempfile
import timeit
from math import isqrt

import numpy as np
import pandas as pd
import scipy
import sklearn
import statsmodels.api as sm
from scipy import stats
from sklearn import metrics as sk
from sklearn.linear_model import LinearRegression

import regmetrics as rm
from regmetrics import textbook

SIZES = [10, 100, 1_000, 100_000, 1_000_000]
ROUNDS = 9
MODULES = {"rm": rm, "np": np, "sk": sk, "sm": sm, "stats": stats, "statistics": statistics}
MODULES["LinearRegression"] = LinearRegression

# A row is a call, a peer, and the statement of each. a, b and c are data, and w the weights.
ERRORS = "(np.array(a) - np.array(b))"
FIVE = (
    "sk.mean_squared_error(a, b), sk.root_mean_squared_error(a, b), "
    "sk.mean_absolute_error(a, b), sk.max_error(a, b), sk.r2_score(a, b)"
)
MSE = "`mse`", "NumPy", "rm.mse(a, b)", f"np.mean({ERRORS} ** 2)"
R2 = "y = np.array(a); 1 - np.sum((y - np.array(b)) ** 2) / np.sum((y - y.mean()) ** 2)"
PAIRED_T = "stats.ttest_rel((a - b) ** 2, (a - c) ** 2).confidence_interval()"
EVALUATE = "`evaluate`", "scikit-learn", "rm.evaluate(a, b).as_dict()", FIVE
IN_SKLEARN = {
    "mse": "mean_squared_error",
    "r_squared": "r2_score",
    "mae": "mean_absolute_error",
    "mape": "mean_absolute_percentage_error",
    "rmsle": "root_mean_squared_log_error",
}


def plain(name):
    return f"`{name}`", "scikit-learn", f"rm.{name}(a, b)", f"sk.{IN_SKLEARN[name]}(a, b)"


def weighted(name):
    theirs = f"sk.{IN_SKLEARN[name]}(a, b, sample_weight=w)"
    return f"weighted `{name}`", "scikit-learn", f"rm.{name}(a, b, weights=w)", theirs


TYPED_SSE = "sum((y - y_hat) ** 2 for y, y_hat in zip(a, b))"
TYPED_R2 = f"mean = sum(a) / len(a); 1 - {TYPED_SSE} / sum((y - mean) ** 2 for y in a)"
ON_LISTS = [
    ("`mse`", "typed formula", "rm.mse(a, b)", f"{TYPED_SSE} / len(a)"),
    ("`r_squared`", "typed formula", "rm.r_squared(a, b)", TYPED_R2),
    (
        "`fit_line`",
        "`statistics.linear_regression`",
        "rm.fit_line(a, b)",
        "statistics.linear_regression(a, b)",
    ),
    (
        "`correlation`",
        "`statistics.correlation`",
        "rm.correlation(a, b)",
        "statistics.correlation(a, b)",
    ),
    ("`mean`", "`statistics.fmean`", "rm.mean(a)", "statistics.fmean(a)"),
    MSE,
    ("`r_squared`", "NumPy", "rm.r_squared(a, b)", R2),
    *(plain("mae"), weighted("mse"), EVALUATE),
    ("`fit_line` with R²", "SciPy", "rm.fit_line(a, b).r_squared", "stats.linregress(a, b)"),
    ("a cubic", "NumPy", "rm.fit_polynomial(a, b, 3)", "np.polyfit(a, b, 3)"),
]
ON_ARRAYS = [
    *map(plain, ["mse", "r_squared", "mae", "rmsle"]),
    *(weighted("mse"), weighted("r_squared"), EVALUATE),
    ("`mse`", "NumPy", "rm.mse(a, b)", "np.mean((a - b) ** 2)"),
    ("`correlation`", "SciPy", "rm.correlation(a, b)", "stats.pearsonr(a, b)"),
    (
        "`fit_line`",
        "statsmodels",
        "rm.fit_line(a, b).coefficient_stderrs",
        "sm.OLS(b, a1).fit().bse",
    ),
    (
        "weighted `fit_line`",
        "statsmodels",
        "rm.fit_line(a, b, weights=w).coefficient_stderrs",
        "sm.WLS(b, a1, w).fit().bse",
    ),
    ("`predict`", "statsmodels", "line.predict(a)", "ols.predict(a1)"),
    ("`predict`", "scikit-learn", "line.predict(a)", "model.predict(a[:, None]).tolist()"),
    (
        "fit, predict, `rmse`",
        "scikit-learn",
        "rm.rmse(b, rm.fit_line(a, b).predict(a))",
        "x = a[:, None]; sk.root_mean_squared_error(b, LinearRegression().fit(x, b).predict(x))",
    ),
    ("`compare`", "SciPy", "rm.compare(a, b, c)", PAIRED_T),
    ("`residuals`", "NumPy", "rm.residuals(a, b)", "(a - b).tolist()"),
    (
        "the median",
        "scikit-learn",
        "rm.median_absolute_error(a, b)",
        "sk.median_absolute_error(a, b)",
    ),
]
ON_TABLES = [
    plain("mse"),
    (
        "`fit_multiple`",
        "statsmodels",
        "rm.fit_multiple(a, w).coefficient_stderrs",
        "sm.OLS(w, a1).fit().bse",
    ),
    ("`predict`", "scikit-learn", "plane.predict(a)", "model.predict(a).tolist()"),
]
INFLUENCE = (
    "`influence`",
    "statsmodels",
    "plane.influence(a, w)",
    "ols.get_influence().cooks_distance",
)


def series(convert):
    return lambda n: data(n, convert)


def arrays(n):
    names = data(n, np.array)
    a, b = names["a"], names["b"]
    a1 = sm.add_constant(a)  # the peer's column of ones is not timed
    fitted = {"line": rm.fit_line(a, b), "ols": sm.OLS(b, a1).fit()}
    return names | fitted | {"a1": a1, "model": LinearRegression().fit(a[:, None], b)}


def tables(n, convert=np.array):
    a, noise = np.random.default_rng(n).normal(size=(2, n, 5)) * [1, 30, 0.01, 5, 1e4] + 2
    w = a @ [1, 2, 3, 4, 0.01] + noise[:, 0]
    return {
        **MODULES,
        "a": convert(a),
        "b": convert(a + noise),
        "w": w,
        "a1": sm.add_constant(convert(a)),
        "plane": rm.fit_multiple(convert(a), w),
        "ols": sm.OLS(w, sm.add_constant(a)).fit(),
        "model": LinearRegression().fit(convert(a), w),
    }


def images(n):
    a, b = np.random.default_rng(n).integers(256, size=(2, isqrt(n), isqrt(n)), dtype=np.uint8)
    return {**MODULES, "a": a, "b": b}


FORMS = {
    "lists": (series(list), ON_LISTS),
    "lists of ints": (series(lambda values: list(map(round, values))), [MSE, plain("mape")]),
    "arrays": (arrays, ON_ARRAYS),
    "pandas Series": (series(pd.Series), [plain("mse")]),
    "5 columns": (tables, [*ON_TABLES, INFLUENCE]),
    "frame of 5": (lambda n: tables(n, pd.DataFrame), ON_TABLES[1:]),
    "`uint8` images": (images, [plain("mse")]),
}
# Calls that are timed alone, on lists unless they need an index.
ALONE = {
    "`influence`, a line": "line.influence(a, b)",
    "`influence`, a line with y far from 0": "far_line.influence(a, far)",
    "`influence`, 5 predictors": "plane.influence(rows, b)",
    "`f_test` of those against the line": "plane.f_test(line)",
    "`compare`, at a horizon of 24": "rm.compare(a, b, c, horizon=min(24, len(a) - 1))",
    "`inverse`": "line.inverse(b)",
    "`inverse_interval`": "line.inverse_interval(b)",
    "`prediction_interval`, a line": "line.prediction_interval(a)",
    "refusing naive dates against the same in UTC": "refuse(naive, in_utc)",
    "`textbook.mse`": "textbook.mse(a, b)",
    "`textbook.fit_line`": "textbook.fit_line(a, b)",
}
SCRIPTS = [
    "from regmetrics import mse; print(mse([1.0, 2.0], [1.5, 2.5]))",
    "import numpy as np; print(np.mean((np.array([1.0, 2.0]) - np.array([1.5, 2.5])) ** 2))",
]


def ratio(statements, names):
    """Return the peer's shortest time over ours, with the two taking turns."""
    timers = [timeit.Timer(text, "import gc; gc.enable()", globals=names) for text in statements]
    loops = [max(1, int(0.005 / min(timer.repeat(2, 1)))) for timer in timers]
    rounds = [[t.timeit(n) / n for t, n in zip(timers, loops)] for _ in range(ROUNDS)]
    ours, theirs = map(min, zip(*rounds))
    return f"{float(f'{theirs / ours:.2g}'):g}"


def data(n, convert):
    rng = random.Random(n)
    a = [20 + rng.lognormvariate(4, 0.5) for _ in range(n)]
    b, w = [value * rng.gauss(1, 0.05) for value in a], [rng.uniform(0.5, 2) for _ in a]
    c = [value * rng.gauss(1, 0.051) for value in a]
    return {**MODULES, "a": convert(a), "b": convert(b), "c": convert(c), "w": convert(w)}


def fits(n):
    names = data(n, list)
    a, b = names["a"], names["b"]
    rows = np.column_stack([a, tables(n)["a"][:, 1:]]).tolist()
    line, plane = rm.fit_line(a, b), rm.fit_multiple(rows, b)
    far = [1e9 + value for value in b]
    names |= {"far": far, "far_line": rm.fit_line(a, far)}
    naive = pd.Series(a, pd.date_range("2020", periods=n, freq="min"))
    names |= {"naive": naive, "in_utc": naive.tz_localize("UTC"), "refuse": refuse}
    return names | {"rows": rows, "line": line, "plane": plane, "textbook": textbook}


def refuse(y_true, y_pred):
    try:
        score = rm.mse(y_true, y_pred)
    except ValueError:
        return
    raise AssertionError(f"these should be refused, but score {score}")


def milliseconds(statement, names):
    least = min(
        timeit.repeat(statement, "import gc; gc.enable()", globals=names, number=1, repeat=3)
    )
    return f"{float(f'{1000 * least:.2g}'):,g}"


if __name__ == "__main__":
    versions = (f"{module.__name__} {module.__version__}" for module in (np, scipy, sklearn, pd))
    print(f"Python {platform.python_version()}, {', '.join(versions)}\n")
    print("| data | call | peer |", " | ".join(f"{n:,}" for n in SIZES), "|")
    print("| --- " * 3 + "| ---: " * len(SIZES) + "|")
    for form, (make, rows) in FORMS.items():
        inputs = [make(n) for n in SIZES]
        for call, peer, *statements in rows:
            cells = [form, call, peer, *(ratio(statements, names) for names in inputs)]
            print("|", " | ".join(cells), "|", flush=True)

    inputs = [fits(n) for n in SIZES[:-1]]
    print("\n| milliseconds |", " | ".join(f"{n:,}" for n in SIZES[:-1]), "|")
    print("| --- " + "| ---: " * len(inputs) + "|")
    for call, statement in ALONE.items():
        print("|", " | ".join([call, *(milliseconds(statement, names) for names in inputs)]), "|")

    with tempfile.TemporaryDirectory() as cache:  # both run from compiled files, as when installed
        env = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
        names = {"run": subprocess.check_output, "python": sys.executable, "env": env}
        runs = [f"run([python, '-c', {script!r}], env=env)" for script in SCRIPTS]
        print(f"\nA whole script that imports and scores once, against NumPy: {ratio(runs, names)}")
