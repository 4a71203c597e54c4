"""Copies of the source, each run outside the checkout with no other package."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
NO_CACHES = shutil.ignore_patterns("__pycache__")
EXAMPLE = """
import pickle, {name} as rm
line = pickle.loads(pickle.dumps(rm.fit_line(range(1, 7), [5, 4, 6, 5, 6, 7])))
assert type(pickle.loads(pickle.dumps(rm.UndefinedError()))) is rm.UndefinedError
print(line.r_squared)
"""


def run(code, folder):
    return subprocess.check_output([sys.executable, "-SEc", code], cwd=folder)


def check_example(folder, name="regmetrics"):
    assert float(run(EXAMPLE.format(name=name), folder)) == 45 / 77
    package = folder.joinpath(*name.split("."))
    assert (package / "LICENSE").read_text() == (ROOT / "LICENSE").read_text()
    assert (package / "py.typed").exists()
    assert (package / "CHANGELOG.md").exists()


def test_copied_under_another_name(tmp_path):
    shutil.copytree(ROOT / "src/regmetrics", tmp_path / "app/scores", ignore=NO_CACHES)
    (tmp_path / "app/__init__.py").touch()
    check_example(tmp_path, "app.scores")


def test_the_textbook_alone_under_another_name(tmp_path):
    shutil.copy(ROOT / "src/regmetrics/textbook.py", tmp_path / "scores.py")
    code = """
from scores import *
y, y_pred = [2.0, 4.0, 6.0] * 20, [3.0, 4.0, 5.0] * 20
print(mean(y), squared_error(y, y_pred), mse(y, y_pred, ddof=50), rmse(y, y_pred, ddof=50))
print(coefficient_of_determination(y, y_pred), *fit_line(y, y_pred))
"""
    # Σe² = 20 · 2, Σ(y - ȳ)² = 20 · 8, and y_pred is y/2 + 2.
    assert list(map(float, run(code, tmp_path).split())) == [4, 40, 4, 2, 0.75, 0.5, 2]


def test_the_package_without_the_textbook(tmp_path):
    shutil.copytree(ROOT / "src/regmetrics", tmp_path / "regmetrics", ignore=NO_CACHES)
    (tmp_path / "regmetrics/textbook.py").unlink()
    check_example(tmp_path)
