"""The three ways to get the library, each run outside the checkout with no other package."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PIP = [sys.executable, "-m", "pip", "-q"]
OFFLINE = ["--no-index", "--no-build-isolation"]
NO_CACHES = shutil.ignore_patterns("__pycache__")
EXAMPLE = """
import pickle, {name} as rm
line = pickle.loads(pickle.dumps(rm.fit_line(range(1, 7), [5, 4, 6, 5, 6, 7])))
assert type(pickle.loads(pickle.dumps(rm.UndefinedError()))) is rm.UndefinedError
print(line.r_squared)
"""


@pytest.fixture
def project(tmp_path):
    shutil.copytree(ROOT / "src", tmp_path / "project/src", ignore=NO_CACHES)
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, tmp_path / "project")
    return tmp_path / "project"


def check_example(folder, name="regmetrics"):
    env = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    command = [sys.executable, "-S", "-c", EXAMPLE.format(name=name)]
    assert float(subprocess.check_output(command, cwd=folder, env=env)) == 45 / 77
    package = folder.joinpath(*name.split("."))
    assert (package / "LICENSE").read_text() == (ROOT / "LICENSE").read_text()
    assert (package / "py.typed").exists()


def test_from_a_wheel(project, tmp_path):
    subprocess.check_call([*PIP, "wheel", *OFFLINE, "-w", tmp_path, project])
    (wheel,) = tmp_path.glob("regmetrics-*-py3-none-any.whl")
    subprocess.check_call([*PIP, "install", *OFFLINE, "--target", tmp_path / "site", wheel])
    check_example(tmp_path / "site")


def test_from_a_git_url(project, tmp_path):
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-q", "--no-gpg-sign", "-m", "Test"]):
        subprocess.check_call([*git, *step], cwd=project)
    url = f"git+{project.as_uri()}"
    subprocess.check_call([*PIP, "install", *OFFLINE, "--target", tmp_path / "site", url])
    check_example(tmp_path / "site")


def test_copied_under_another_name(tmp_path):
    shutil.copytree(ROOT / "src/regmetrics", tmp_path / "app/scores", ignore=NO_CACHES)
    (tmp_path / "app/__init__.py").touch()
    check_example(tmp_path, "app.scores")
