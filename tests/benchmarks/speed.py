"""Time regmetrics beside its peers, and print the ratios as Markdown. See README.md here."""

import os

# These can pin NumPy to slow kernels, and must be gone before it is imported.
for variable in [name for name in os.environ if name.startswith("OPENBLAS_")]:
    del os.environ[variable]

import argparse
import platform
import random
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
import tracemalloc

import numpy as np
import pandas as pd
import scipy
import sklearn
from scipy import stats
from sklearn import metrics as sk

import regmetrics as rm

SIZES = [10, 100, 1_000, 100_000, 1_000_000]
ROUNDS = 7
MODULES = {"rm": rm, "np": np, "sk": sk, "stats": stats, "statistics": statistics}


def noisy(values, rng, sigma):
    return values, [value + rng.gauss(0, sigma) for value in values]


def floats(n, rng):
    return noisy([rng.gauss(50, 10) for _ in range(n)], rng, 3)


def counts(n, rng):
    return [int(rng.expovariate(0.05)) for _ in range(n)]


def ints(n, rng, spread=5):
    a = [rng.randrange(200 * spread) for _ in range(n)]
    return a, [value + rng.randint(-spread, spread) for value in a]


def many_zeros(n, rng):
    a = [rng.expovariate(1) if i == 0 or rng.random() < 0.1 else 0.0 for i in range(n)]
    return a, [value * rng.gauss(1, 0.2) for value in a]


def perfect(n, rng):
    a, _ = floats(n, rng)
    return a, [value + 0.0 for value in a]  # equal values in other objects


def cancelling(n, rng):
    a, x = floats(n, rng)
    return a, rm.fit_line(x, a).predict(x)


def with_odd(value):
    def make(n, rng):
        a, b = floats(n, rng)
        a[n // 2] = value
        return a, b

    return make


def held_in(container):
    return lambda n, rng: [container(series) for series in floats(n, rng)]


DATA = {
    "floats": floats,
    "ints": ints,
    "large ints": lambda n, rng: ints(n, rng, 10**6),
    "ints against floats": lambda n, rng: noisy(counts(n, rng), rng, 2),
    "tuples": held_in(tuple),
    "generators": floats,
    "NumPy arrays": held_in(np.array),
    "pandas Series": held_in(pd.Series),
    "prices": lambda n, rng: noisy([round(rng.lognormvariate(4, 1), 2) for _ in range(n)], rng, 5),
    "counts as floats": lambda n, rng: [list(map(float, counts(n, rng))) for _ in "ab"],
    "timestamps": lambda n, rng: noisy([1.7e9 + rng.uniform(0, 86400) for _ in range(n)], rng, 30),
    "many zeros": many_zeros,
    "perfect prediction": perfect,
    "residuals that cancel": cancelling,
    "one value of 1e150": with_odd(1e150),
    "one NumPy scalar": with_odd(np.float64(1.5)),
}

# Each call is ours, then its peers. a and b are the data, w weights, t and u tables of 3 columns.
ERRORS = "(np.array(a) - np.array(b))"
NUMPY_R2 = "y = np.array(a); 1 - np.sum((y - np.array(b)) ** 2) / np.sum((y - y.mean()) ** 2)"
FIVE = [
    "mean_squared_error",
    "root_mean_squared_error",
    "mean_absolute_error",
    "max_error",
    "r2_score",
]
LINREGRESS = "stats.linregress(a, b)"
STATISTICS = "statistics.linear_regression(a, b), statistics.correlation(a, b)"
LINE = "rm.fit_line(a, b).r_squared"
CORE = {
    "squared_error": ["rm.squared_error(a, b)", f"np.sum({ERRORS} ** 2)"],
    "mse": ["rm.mse(a, b)", f"np.mean({ERRORS} ** 2)", "sk.mean_squared_error(a, b)"],
    "rmse": [
        "rm.rmse(a, b)",
        f"np.sqrt(np.mean({ERRORS} ** 2))",
        "sk.root_mean_squared_error(a, b)",
    ],
    "R²": ["rm.coefficient_of_determination(a, b)", NUMPY_R2, "sk.r2_score(a, b)"],
    "mean / fmean": ["rm.mean(a)", "statistics.fmean(a)"],
    "mean / NumPy": ["rm.mean(a)", "np.mean(a)"],
}
IN_SKLEARN = {
    "mae": "mean_absolute_error",
    "median_absolute_error": "median_absolute_error",
    "max_error": "max_error",
    "mape": "mean_absolute_percentage_error",
    "explained_variance": "explained_variance_score",
}
WEIGHTED = {
    "mse": "mean_squared_error",
    "rmse": "root_mean_squared_error",
    "coefficient_of_determination": "r2_score",
    **{name: IN_SKLEARN[name] for name in ("mae", "mape", "explained_variance")},
}
METRICS = {
    **{name: [f"rm.{name}(a, b)", f"sk.{peer}(a, b)"] for name, peer in IN_SKLEARN.items()},
    "adjusted_r_squared": ["rm.adjusted_r_squared(a, b, predictors=1)", "sk.r2_score(a, b)"],
    "evaluate": ["rm.evaluate(a, b).as_dict()", ", ".join(f"sk.{f}(a, b)" for f in FIVE)],
    **{
        f"weighted {name}": [f"rm.{name}(a, b, weights=w)", f"sk.{peer}(a, b, sample_weight=w)"]
        for name, peer in WEIGHTED.items()
    },
    "weighted evaluate": [
        "rm.evaluate(a, b, weights=w).as_dict()",
        ", ".join(f"sk.{f}(a, b{', sample_weight=w' * (f != 'max_error')})" for f in FIVE),
    ],
    "mse of tables": ["rm.mse(t, u)", "sk.mean_squared_error(t, u)"],
    "per_column": [
        "rm.per_column(rm.mse, t, u)",
        "sk.mean_squared_error(t, u, multioutput='raw_values')",
    ],
}
NOT_IN_SKLEARN = {
    "residuals": ["rm.residuals(a, b)", f"{ERRORS}.tolist()"],
    "mean_error": ["rm.mean_error(a, b)", f"np.mean({ERRORS})"],
    "total_sum_of_squares": ["rm.total_sum_of_squares(a)", "np.var(a) * len(a)"],
    "explained_sum_of_squares": [
        "rm.explained_sum_of_squares(a, b)",
        "np.sum((np.array(b) - np.mean(a)) ** 2)",
    ],
    "weighted mean": ["rm.mean(a, weights=w)", "np.average(a, weights=w)"],
    "weighted mean_error": ["rm.mean_error(a, b, weights=w)", f"np.average({ERRORS}, weights=w)"],
    "drop_missing": [
        "rm.drop_missing(a, b)",
        "p = np.array([a, b]); p[:, ~np.isnan(p).any(axis=0)].tolist()",
    ],
}
FITS = {
    "fit_line / linregress": [LINE, LINREGRESS],
    "fit_line / statistics": [LINE, STATISTICS],
    "fit_line / polyfit": [LINE, "np.polyfit(a, b, 1)"],
    "weighted fit_line / polyfit": ["rm.fit_line(a, b, weights=w)", "np.polyfit(a, b, 1, w=w)"],
    "cubic / polyfit": ["rm.fit_polynomial(a, b, 3)", "np.polyfit(a, b, 3)"],
    "3 predictors / lstsq": [
        "rm.fit_multiple(t, b)",
        "np.linalg.lstsq(np.column_stack([np.ones(len(t)), t]), b)",
    ],
    "predict / polyval": ["line.predict(a)", "np.polyval([0.9, 0.1], a).tolist()"],
}


def best_times(statements, names):
    """Return the shortest time of each statement, with the statements taking turns."""
    timers = [
        timeit.Timer(statement, "import gc; gc.enable()", globals=names) for statement in statements
    ]
    loops = [max(1, int(0.005 / min(timer.repeat(2, 1)))) for timer in timers]
    rounds = [[t.timeit(n) / n for t, n in zip(timers, loops)] for _ in range(ROUNDS)]
    return [min(times) for times in zip(*rounds)]


def namespace(data, n, with_tables):
    rng = random.Random(f"{data} {n}")
    a, b = DATA[data](n, rng)
    w = [rng.uniform(0.5, 2) for _ in range(n)]
    names = {**MODULES, "a": a, "b": b, "w": w, "line": rm.fit_line(a[:99], b[:99])}
    for name in "tu" if with_tables else "":
        names[name] = [[rng.gauss(0, 1), rng.random(), rng.gauss(9, 2)] for _ in range(n)]
    return names


def table(header, rows):
    for row in [header, ["---"] + ["---:"] * (len(header) - 1), *rows]:
        print("| " + " | ".join(row) + " |")
    print(flush=True)


def ratios(calls, datasets, sizes):
    """Print the fastest peer's time over ours, for each call, data set and size."""
    rows = {}
    for data in datasets:
        for n in sizes:
            names = namespace(data, n, with_tables=calls in (METRICS, FITS))
            for call, (ours, *peers) in calls.items():
                if data == "generators":  # the peers need lists, and must make them
                    ours = ours.replace("(a, b)", "((v for v in a0), (v for v in b0))")
                    peers = [f"a = [*(v for v in a0)]; b = [*(v for v in b0)]; {p}" for p in peers]
                    names.update(a0=names["a"], b0=names["b"])
                mine, *theirs = best_times([ours, *peers], names)
                label = call if len(datasets) == 1 else f"{call}: {data}"
                rows.setdefault((list(calls).index(call), label), []).append(min(theirs) / mine)
    ordered = sorted(rows.items(), key=lambda item: item[0][0])
    table(
        ["call", *(f"{n:,}" for n in sizes)],
        [
            [label, *(f"{r:.2f}" if r < 10 else f"{r:.0f}" for r in row)]
            for (_, label), row in ordered
        ],
    )


def other_data(sizes):
    calls = {"mse": CORE["mse"], "R²": CORE["R²"], "evaluate": METRICS["evaluate"]}
    calls |= {"mae": METRICS["mae"], "fit_line / linregress": [LINE, LINREGRESS]}
    ratios(calls, [d for d in DATA if d not in ("floats", "NumPy arrays", "pandas Series")], sizes)


def arrays(sizes):
    calls = {f"{name} / scikit-learn": CORE[name][::2] for name in ("mse", "rmse", "R²")}
    calls["mse / NumPy"] = ["rm.mse(a, b)", "np.mean((a - b) ** 2)"]
    ratios(calls, ["NumPy arrays", "pandas Series"], sizes)


def script(_):
    scripts = [
        "from regmetrics import mse; print(mse([1.0, 2.0], [1.5, 2.5]))",
        "import numpy as np; print(np.mean((np.array([1.0, 2.0]) - np.array([1.5, 2.5])) ** 2))",
    ]
    with tempfile.TemporaryDirectory() as cache:  # both run from compiled files, as when installed
        env = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
        names = {"run": subprocess.check_output, "python": sys.executable, "env": env}
        ours, theirs = best_times([f"run([python, '-c', {s!r}], env=env)" for s in scripts], names)
    row = [
        "import and score once",
        f"{ours * 1e3:.0f}",
        f"{theirs * 1e3:.0f}",
        f"{theirs / ours:.2f}",
    ]
    table(["script", "regmetrics, ms", "NumPy, ms", "ratio"], [row])


def scaling(_):
    calls = ["mean(a)", "mse(a, b)", "coefficient_of_determination(a, b)", "evaluate(a, b)"]
    calls += ["median_absolute_error(a, b)", "fit_line(a, b)", "mse(i, j)"]
    rows = {call: [] for call in calls}
    for n in (1_000_000, 10_000_000):
        a, b = floats(n, random.Random(n))
        i, j = ints(n, random.Random(n), 10**18)
        names = {**vars(rm), "a": a, "b": b, "i": i, "j": j}
        for call in calls:
            seconds = min(timeit.repeat(call, globals=names, number=1, repeat=3))
            tracemalloc.start()
            eval(call, names)
            rows[call] += [
                f"{seconds * 1e3:.0f}",
                f"{tracemalloc.get_traced_memory()[1] / 1e6:.1f}",
            ]
            tracemalloc.stop()
    header = ["call", "1,000,000: ms", "extra MB", "10,000,000: ms", "extra MB"]
    table(header, [[call, *row] for call, row in rows.items()])


def limits(_):
    rng = random.Random(0)

    def column(n, orders):
        return [rng.uniform(1, 2) * 10 ** rng.uniform(-orders, 0) for _ in range(n)]

    def seconds(degree, predictors, n, orders):
        x, y = [column(n, orders) for _ in range(predictors)], column(n, 0)
        start = time.perf_counter()
        try:
            str(
                rm.fit_polynomial(*x, y, degree)
                if degree > 1
                else rm.fit_multiple(list(zip(*x)), y)
            )
        except ValueError:
            return f"refused in {time.perf_counter() - start:.2f}"
        return f"{time.perf_counter() - start:.2f}"

    models = {
        "degree 20": (20, 1),
        "50 predictors": (1, 50),
        "degree 5": (5, 1),
        "10 predictors": (1, 10),
    }
    cases = [(200, 1), (10_000, 1), (200, 20), (200, 35), (200, 300)]
    table(
        ["seconds", *(f"n = {n:,}, 1e-{orders} to 1" for n, orders in cases)],
        [[name, *(seconds(*model, *case) for case in cases)] for name, model in models.items()],
    )


SECTIONS = {
    "core": lambda sizes: ratios(CORE, ["floats"], sizes),
    "metrics": lambda sizes: ratios(METRICS, ["floats"], sizes),
    "extras": lambda sizes: ratios(NOT_IN_SKLEARN, ["floats"], sizes),
    "fits": lambda sizes: ratios(FITS, ["floats"], sizes),
    "data": other_data,
    "arrays": arrays,
    "script": script,
    "scaling": scaling,
    "limits": limits,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=SECTIONS)
    parser.add_argument("--sizes", nargs="+", type=int, default=SIZES)
    arguments = parser.parse_args()
    versions = (f"{module.__name__} {module.__version__}" for module in (np, scipy, sklearn, pd))
    print(f"Python {platform.python_version()}, {', '.join(versions)}\n")
    for section in arguments.only:
        print(f"## {section}\n")
        SECTIONS[section](arguments.sizes)
