"""A fit knows its columns, with no library but this one."""

import copy
import json
import pickle
from collections import namedtuple

import pytest

import checks
import regmetrics as rm

X, Y = {"a": [0, 1, 0, 1, 2], "b": [0, 0, 1, 1, 3]}, [1, 3, 11, 13, 35]  # 1 + 2a + 10b
FIT = rm.fit_multiple(X, Y)
AB, BA = namedtuple("AB", "a b"), namedtuple("BA", "b a")


def test_names():
    assert (FIT.names, FIT.coefficients) == (("a", "b"), (2, 10))
    assert rm.fit_multiple(map(AB, *X.values()), Y) == FIT
    assert rm.fit_multiple(zip(*X.values()), Y).names == rm.fit_line(X["a"], Y).names == ()


@pytest.mark.parametrize("x", [{"a": [5], "b": [1]}, [AB(5, 1)], [[5, 1]]])
def test_the_same_names_or_none(x):
    assert FIT.predict(x) == rm.fit_multiple(zip(*X.values()), Y).predict(x) == [21]


@pytest.mark.parametrize("x", [{"b": [1], "a": [5]}, [BA(1, 5)]])
@pytest.mark.parametrize("method", [FIT.predict, FIT.confidence_interval, FIT.prediction_interval])
def test_another_order_is_refused_with_both_ways_out(x, method):
    text = checks.message(method, x)
    assert "['a', 'b'] and ['b', 'a']" in text
    assert list(map(FIT.predict, checks.both_pairings(text, x=x))) == [[21], [53]]


def test_other_names_are_refused():
    assert "['a', 'b'] and ['b', 'c']" in checks.message(FIT.predict, {"b": [1], "c": [5]})


def test_rows_that_disagree_with_each_other():
    x = [[0, 0], AB(5, 1), BA(1, 5)]
    text = checks.message(FIT.predict, x)
    assert text.startswith("x[1] and x[2] have")
    assert FIT.predict(checks.both_pairings(text, x=x)) == [21, 53]


def test_labelled_rows_in_a_metric():
    assert "different order" in checks.message(rm.mse, [AB(5, 1)], [BA(1, 5)])


def test_rows_of_another_width():
    assert checks.message(FIT.predict, [[1, 2, 3]]).endswith("pass just the fitted columns")
    assert checks.message(FIT.predict, [5, 1]).endswith("pass one row as [x]")


def test_drop_missing_keeps_the_names_in_each_row():
    rows, y = rm.drop_missing({"a": [None, *X["a"]], "b": [0, *X["b"]]}, [0, *Y])
    assert rows == json.loads(json.dumps(rows)) == [[0, 0], [1, 0], [0, 1], [1, 1], [2, 3]]
    for same in (rows, copy.deepcopy(rows), pickle.loads(pickle.dumps(rows))):
        assert rm.fit_multiple(same[::-1], y[::-1]) == FIT


def test_bad_dicts_of_columns():
    with pytest.raises(ValueError, match=r"x\['a'\] has shape \(1,\), but x\['b'\] has shape \(2,"):
        FIT.predict({"a": [1], "b": [1, 2]})
    with pytest.raises(TypeError, match=r"x\['a'\] must be a series"):
        FIT.predict({"a": 5, "b": 1})
    with pytest.raises(ValueError, match=r"x\[0\]\[1\] \(column 'b'\) is None"):
        FIT.predict({"a": [1], "b": [None]})
    with pytest.raises(rm.UndefinedError, match="no columns"):
        rm.fit_multiple({}, [])
