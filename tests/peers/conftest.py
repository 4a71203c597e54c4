import numpy as np
import pytest


@pytest.fixture(scope="module")
def numpy_raises():
    with np.errstate(all="raise"):
        yield
