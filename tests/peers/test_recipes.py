"""The README's scripts, and the types that users see."""

import doctest
import os
import re
import runpy
import subprocess
import sys

import dask.bag
import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV

import regmetrics as rm
from test_docs import README

TEXT = README.read_text("utf-8")
SCRIPTS = re.findall(r"```python\n(.*?)```", TEXT, re.DOTALL)


def script(word, folder):
    """Write out the README's one script that contains the word."""
    (code,) = [block for block in SCRIPTS if word in block]
    (folder / "recipe.py").write_text(code, "utf-8")
    return str(folder / "recipe.py")


def test_dask_across_worker_processes():
    # The errors are 1, -2, 0, 5, and Σ(y - ȳ)² is 9 + 1 + 1 + 25.
    bag = dask.bag.from_sequence([([2], [1]), ([4, 4, 10], [6, 4, 5])], npartitions=2)
    report, workers = dask.compute(
        bag.starmap(rm.evaluate).sum(), bag.map(lambda _: os.getpid()), scheduler="processes"
    )
    assert os.getpid() not in workers
    assert (report.n, report.r_squared) == (4, 1 / 6)


def test_the_scorer_recipe_passes_the_weights_on(tmp_path):
    rng = np.random.default_rng(0)
    x, y, weights = rng.normal(size=(60, 2)), rng.normal(size=60), rng.exponential(size=60) ** 3
    ours, theirs = (
        GridSearchCV(Ridge(), {"alpha": [0.1, 100]}, scoring=scoring)
        .fit(x, y, sample_weight=weights)
        .cv_results_["mean_test_score"]
        for scoring in (
            runpy.run_path(script("make_scorer", tmp_path))["scorer"],
            "neg_root_mean_squared_error",
        )
    )
    assert ours == pytest.approx(theirs, rel=1e-12)


def test_the_pairing_example():
    (code,) = [block for block in SCRIPTS if "pandas" in block]
    *setup, passes, refused = code.splitlines()
    exec("\n".join(setup), names := {})
    assert eval(passes, names) == float(re.search("# (.*):", passes)[1]) == 1  # (1 + 1 + 1) / 3
    with pytest.raises(ValueError, match=refused.partition("differ, ")[2]):
        eval(refused, names)


TYPED_SCRIPT = """
from decimal import Decimal
from typing_extensions import assert_type
import numpy as np, pandas as pd, polars as pl
import regmetrics as rm

array, series, frame = np.arange(3.0), pd.Series([1.0, 2.0, 4.0]), pd.DataFrame({"a": [1, 2, 3]})
assert_type(rm.mse([1, 2, 3], array, weights=series), float)
assert_type(rm.mae(frame, [[Decimal(1)]] * 3), float)
assert_type(rm.rmse(pl.Series([1]), pl.DataFrame({"a": [1]})), float)
assert_type(rm.mse(*rm.drop_missing([1, None, 3], series)), float)
assert_type(rm.residuals([1.5], [1]), list[float])
assert_type(rm.per_column(rm.mse, frame, frame, ddof=1), list[float])
line = rm.fit_line(range(3), series)
slope, intercept = line
assert_type(slope, float)
assert_type(line.predict(2), float)
assert_type(line.predict(np.float64(2)), float)
assert_type(line.predict(array), list[float])
assert_type(line.predict(series), list[float])
assert_type(rm.fit_multiple(frame, array).predict(frame), list[float])
total = sum([rm.evaluate(array, series)], rm.evaluate([], []))
assert_type(total.mse, float)
fit: rm.Fit = rm.load_fit(rm.fit_multiple({"a": [1, 2, 4]}, array).as_dict())
assert_type(fit.predict({"a": [3]}), list[float])
assert_type(fit.confidence_interval(frame), list[tuple[float, float]])
assert_type(line.prediction_interval(2, weights=1), tuple[float, float])
assert_type(line.inverse(2), float)
assert_type(line.inverse_interval(array), list[tuple[float, float]])
assert_type(fit.f_test(line).pvalue, float)
assert_type(rm.rmse(array, fit.influence(frame, array).held_out_prediction), float)
assert_type(rm.compare(array, series, [1, 2, 3], metric=rm.mae).interval, tuple[float, float])
rm.mse(["1"], [1])  # type: ignore[arg-type]
"""


def test_the_readme_and_a_users_script_pass_mypy(tmp_path):
    session = "".join(example.source for example in doctest.DocTestParser().get_examples(TEXT))
    files = {f"user_{i}.py": code for i, code in enumerate([TYPED_SCRIPT, session, *SCRIPTS])}
    for name, code in files.items():
        (tmp_path / name).write_text(code, "utf-8")
    (tmp_path / "mypy.ini").write_text("[mypy]\n[mypy-sklearn.*]\nignore_missing_imports = true\n")
    command = [sys.executable, "-m", "mypy", "--strict", *files]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
