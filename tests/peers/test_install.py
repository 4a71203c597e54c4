"""Two ways to install the library, each run outside the checkout with no other package."""

import shutil
import subprocess
import sys

import pytest

from test_vendoring import NO_CACHES, ROOT, check_example

PIP = [sys.executable, "-m", "pip", "-q"]
OFFLINE = ["--no-index", "--no-build-isolation"]


@pytest.fixture
def project(tmp_path):
    shutil.copytree(ROOT / "src", tmp_path / "project/src", ignore=NO_CACHES)
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, tmp_path / "project")
    return tmp_path / "project"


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
