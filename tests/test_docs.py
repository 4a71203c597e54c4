"""The examples in the README and the docstrings, and the types that users see."""

import doctest
import inspect
import re
import runpy
import subprocess
import sys
from pathlib import Path

import matplotlib
import pytest

import regmetrics as rm

README = Path(__file__).parents[1] / "README.md"


def script(word, folder):
    """Write out the README's one script that contains the word."""
    blocks = re.findall(r"```python\n(.*?)```", README.read_text("utf-8"), re.DOTALL)
    (code,) = [block for block in blocks if word in block]
    (folder / "recipe.py").write_text(code, "utf-8")
    return str(folder / "recipe.py")


def test_readme_examples():
    result = doctest.testfile(str(README), module_relative=False, encoding="utf-8")
    assert result.attempted > 0
    assert result.failed == 0


@pytest.mark.parametrize("module", [rm, rm.core, rm.diagnostics, rm.data, rm.report, rm.fit])
def test_docstring_examples(module):
    result = doctest.testmod(module)
    assert result.attempted > 0
    assert result.failed == 0


@pytest.mark.parametrize("name", [n for n in rm.__all__ if inspect.isfunction(getattr(rm, n))])
def test_every_function_has_an_example_and_is_listed(name):
    assert ">>>" in getattr(rm, name).__doc__
    assert name in rm.__doc__
    assert "collections.abc" not in str(inspect.signature(getattr(rm, name)))  # as in help()
    assert f"`{name}" in README.read_text("utf-8")


def test_matplotlib_recipe(tmp_path, monkeypatch):
    matplotlib.use("Agg")
    monkeypatch.chdir(tmp_path)
    panels = runpy.run_path(script("matplotlib", tmp_path))["panels"]
    assert [panel.get_title() for panel in panels] == ["squared error 5.50", "squared error 2.29"]
    assert (tmp_path / "lesson.png").read_bytes().startswith(b"\x89PNG")


def test_dask_recipe(tmp_path):
    printed = subprocess.check_output([sys.executable, script("dask", tmp_path)], text=True)
    # The errors are -1, 0, 0, 3, and Σ(y - ȳ)² is 20.
    figures = dict(line.split() for line in printed.splitlines())
    assert (figures["n"], figures["mse"], figures["r_squared"]) == ("4", "2.5", "0.5")


TYPED_SCRIPT = """
from decimal import Decimal
from typing import assert_type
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
rm.mse(["1"], [1])  # type: ignore[arg-type]
"""


def test_a_users_script_passes_mypy(tmp_path):
    (tmp_path / "user.py").write_text(TYPED_SCRIPT)
    command = [sys.executable, "-m", "mypy", "--strict", "user.py"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
