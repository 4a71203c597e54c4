"""The examples in the README and the docstrings."""

import doctest
import importlib
import inspect
import re
from pathlib import Path

import pytest

import lesson_picture
import regmetrics as rm

README = Path(__file__).parents[1] / "README.md"
PUBLIC_MODULES = [f".{path.stem}" for path in sorted(Path(rm.__file__).parent.glob("[!_]*.py"))]


def test_readme_examples():
    result = doctest.testfile(str(README), module_relative=False, encoding="utf-8")
    assert result.attempted > 0
    assert result.failed == 0


@pytest.mark.parametrize("name", ["", *PUBLIC_MODULES, "._fitting.influence"])
def test_docstring_examples(name):
    result = doctest.testmod(importlib.import_module(f"regmetrics{name}"))
    assert result.attempted > 0
    assert result.failed == 0


@pytest.mark.parametrize("name", [n for n in rm.__all__ if inspect.isfunction(getattr(rm, n))])
def test_every_function_has_an_example_and_is_listed(name):
    assert ">>>" in getattr(rm, name).__doc__
    assert name in re.findall(r"\w+", rm.__doc__)
    assert "collections.abc" not in str(inspect.signature(getattr(rm, name)))  # as in help()
    assert re.search(rf"`{name}[`(]", README.read_text("utf-8"))


def test_the_lesson_shows_the_picture_that_its_script_draws():
    assert "](.github/lesson.svg)" in README.read_text("utf-8")
    assert lesson_picture.PATH.read_text("utf-8") == lesson_picture.picture()
    assert re.findall(r"squared error ([\d.]+)", lesson_picture.picture()) == ["5.50", "2.29"]
