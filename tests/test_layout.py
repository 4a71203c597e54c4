"""Data goes one way through the package, so it can be read from the bottom up."""

import ast
from pathlib import Path

import pytest

import regmetrics as rm

PACKAGE = Path(rm.__file__).parent
PRIVATE = sorted({*PACKAGE.glob("_[!_]*.py"), *PACKAGE.glob("_*/*.py")})


@pytest.mark.parametrize("path", PRIVATE, ids=lambda path: path.relative_to(PACKAGE).as_posix())
def test_a_private_module_imports_only_what_is_below_it(path):
    depth = len(path.relative_to(PACKAGE).parts)
    nodes = ast.walk(ast.parse(path.read_text("utf-8")))
    imports = [node for node in nodes if isinstance(node, ast.ImportFrom) and node.level == depth]
    others = {str(node.module).partition(".")[0] for node in imports}
    assert [name for name in others if not name.startswith("_")] == []
    if path.parent.name in ("_reading", "_sums"):
        assert others <= {"_base"}
