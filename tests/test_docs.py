"""The examples in the README and the docstrings."""

import doctest
import inspect
from pathlib import Path

import pytest

import regmetrics as rm

README = Path(__file__).parents[1] / "README.md"


def test_readme_examples():
    result = doctest.testfile(str(README), module_relative=False, encoding="utf-8")
    assert result.attempted > 0
    assert result.failed == 0


@pytest.mark.parametrize(
    "module", [rm, rm.core, rm.diagnostics, rm.data, rm.report, rm.fit, rm.results, rm.forecast]
)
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
