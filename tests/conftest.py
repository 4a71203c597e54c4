import math

import pytest

from regmetrics import core, textbook
from regmetrics._speed import cells, influence, lists

pytest.register_assert_rewrite("oracle", "checks")


@pytest.fixture(scope="module", params=["with shortcuts", "all declining"])
def both_ways(request):
    """Run a test twice: the library must be complete and right without its shortcuts."""
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "all declining":
            patch.setattr(lists, "SHORT", math.inf)
            patch.setattr(cells, "SHORT_ARRAY", math.inf)
            patch.setattr(influence, "FEW", math.inf)
        yield


@pytest.fixture(params=[core, textbook], ids=["core", "textbook"])
def lib(request):
    """Run a test on the package's core metrics, and on their twins in textbook.py."""
    return request.param
