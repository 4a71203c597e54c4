"""evaluate, and reports that add. test_accuracy.py holds their accuracy to the oracle."""

import itertools
import json
import pickle
import random

import pytest

from regmetrics import UndefinedError, evaluate

# The errors are 1, -2, 0, 5, and Σ(y - ȳ)² is 9 + 1 + 1 + 25.
Y, Y_PRED = [2, 4, 4, 10], [1, 6, 4, 5]


def test_by_hand():
    assert json.loads(json.dumps(evaluate(Y, Y_PRED).as_dict())) == {
        "n": 4,
        "mse": 30 / 4,
        "rmse": 7.5**0.5,
        "mae": 8 / 4,
        "mean_error": 4 / 4,
        "max_error": 5,
        "r_squared": 1 / 6,  # 1 - 30/36
    }


def test_a_zero_weight_removes_its_point():
    report = evaluate(Y, Y_PRED, weights=[3, 1, 0, 0])
    assert (report.n, report.max_error, report.mse) == (2, 2, 7 / 4)  # (3·1 + 4) / 4


def test_a_figure_with_no_answer():
    report = evaluate([0.1] * 3, [0.1, 0.1, 0.2])
    assert report.as_dict()["r_squared"] is None
    assert str(report).splitlines()[-1].split() == ["r_squared", "undefined"]
    with pytest.raises(UndefinedError, match="constant"):
        _ = report.r_squared


def test_a_figure_too_large_spoils_no_other():
    report = evaluate([1e160], [0.0])
    assert report.rmse == 1e160
    assert repr(report).startswith("Report(n=1, mse=too large, rmse=1e+160, ")
    assert (report.as_dict()["mse"], report.as_dict()["rmse"]) == (None, 1e160)
    with pytest.raises(OverflowError):
        _ = report.mse


@pytest.mark.parametrize("empty", [evaluate([], []), evaluate([1], [2], weights=[0])])
def test_an_empty_report(empty):
    assert list(empty.as_dict().values()) == [0] + [None] * 6
    assert empty + evaluate(Y, Y_PRED) == evaluate(Y, Y_PRED)
    with pytest.raises(UndefinedError, match="no data"):
        _ = empty.max_error


def test_single_points_add_up_in_any_order():
    offset = 17 * 10**17
    points = [evaluate([offset + y], [offset + p]) for y, p in zip(Y, Y_PRED)]
    for order in itertools.permutations(points):
        assert sum(order).as_dict() == evaluate(Y, Y_PRED).as_dict()


def test_errors_that_cancel_between_chunks():
    report = evaluate([1e100, 1.0, 1e-100], [0.0] * 3) + evaluate([-1e100], [1.0])
    assert report.mean_error == 1e-100 / 4


def test_size_does_not_grow():
    rng = random.Random(0)

    def chunk():
        n = rng.randint(1, 9)
        y, y_pred, w = ([rng.random() for _ in range(n)] for _ in range(3))
        return evaluate(y, y_pred, weights=w)

    assert len(pickle.dumps(sum(chunk() for _ in range(2000)))) < 600


def test_immutable_and_pickles():
    report = evaluate(Y, Y_PRED)
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        assert {pickle.loads(pickle.dumps(report, protocol))} == {report}
    for name in ("mse", "n", "other"):
        with pytest.raises(AttributeError):
            setattr(report, name, 0)
    with pytest.raises(TypeError):
        _ = 1 + report


def test_nested_sums_with_an_empty_group():
    report = evaluate(Y, Y_PRED)
    assert sum(sum(group) for group in [[], [report], []]) == report
