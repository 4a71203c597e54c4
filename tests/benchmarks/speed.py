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

import numpy as np
import pandas as pd
import scipy
import sklearn
from scipy import stats
from sklearn import metrics as sk

import regmetrics as rm

SIZES = [10, 100, 1_000, 100_000, 1_000_000]
ROUNDS = 9
MODULES = {"rm": rm, "np": np, "sk": sk, "stats": stats, "statistics": statistics}

# A row is a call, a peer, and the statement of each. a and b are the data, and w the weights.
ERRORS = "(np.array(a) - np.array(b))"
FIVE = (
    "sk.mean_squared_error(a, b), sk.root_mean_squared_error(a, b), "
    "sk.mean_absolute_error(a, b), sk.max_error(a, b), sk.r2_score(a, b)"
)
MSE = "`mse`", "NumPy", "rm.mse(a, b)", f"np.mean({ERRORS} ** 2)"
R2 = "y = np.array(a); 1 - np.sum((y - np.array(b)) ** 2) / np.sum((y - y.mean()) ** 2)"
EVALUATE = "`evaluate`", "scikit-learn", "rm.evaluate(a, b).as_dict()", FIVE
IN_SKLEARN = {
    "mse": "mean_squared_error",
    "r_squared": "r2_score",
    "mae": "mean_absolute_error",
    "mape": "mean_absolute_percentage_error",
    "max_error": "max_error",
    "rmsle": "root_mean_squared_log_error",
}


def plain(name):
    return f"`{name}`", "scikit-learn", f"rm.{name}(a, b)", f"sk.{IN_SKLEARN[name]}(a, b)"


def weighted(name):
    theirs = f"sk.{IN_SKLEARN[name]}(a, b, sample_weight=w)"
    return f"weighted `{name}`", "scikit-learn", f"rm.{name}(a, b, weights=w)", theirs


ON_LISTS = [
    MSE,
    ("`r_squared`", "NumPy", "rm.r_squared(a, b)", R2),
    ("`mean`", "`fmean`", "rm.mean(a)", "statistics.fmean(a)"),
    *(plain("mae"), weighted("mse"), EVALUATE),
    ("`fit_line` with R²", "SciPy", "rm.fit_line(a, b).r_squared", "stats.linregress(a, b)"),
    ("a cubic", "NumPy", "rm.fit_polynomial(a, b, 3)", "np.polyfit(a, b, 3)"),
]
ON_ARRAYS = [*map(plain, IN_SKLEARN), weighted("mse"), weighted("r_squared"), EVALUATE]
ON_ARRAYS.append(("`mse`", "NumPy", "rm.mse(a, b)", "np.mean((a - b) ** 2)"))
FORMS = {
    "lists": (list, ON_LISTS),
    "lists of ints": (lambda values: list(map(round, values)), [MSE, plain("mape")]),
    "arrays": (np.array, ON_ARRAYS),
    "Series": (pd.Series, [plain("mse")]),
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
    return {**MODULES, "a": convert(a), "b": convert(b), "w": convert(w)}


if __name__ == "__main__":
    versions = (f"{module.__name__} {module.__version__}" for module in (np, scipy, sklearn, pd))
    print(f"Python {platform.python_version()}, {', '.join(versions)}\n")
    print("| data | call | peer |", " | ".join(f"{n:,}" for n in SIZES), "|")
    print("| --- " * 3 + "| ---: " * len(SIZES) + "|")
    for form, (convert, rows) in FORMS.items():
        inputs = [data(n, convert) for n in SIZES]
        for call, peer, *statements in rows:
            cells = [form, call, peer, *(ratio(statements, names) for names in inputs)]
            print("|", " | ".join(cells), "|", flush=True)

    with tempfile.TemporaryDirectory() as cache:  # both run from compiled files, as when installed
        env = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
        names = {"run": subprocess.check_output, "python": sys.executable, "env": env}
        runs = [f"run([python, '-c', {script!r}], env=env)" for script in SCRIPTS]
        print(f"\nA whole script that imports and scores once, against NumPy: {ratio(runs, names)}")
