"""A fit knows its columns, with no library but this one."""

import copy
import itertools
import json
import pickle
import sqlite3
from collections import namedtuple
from contextlib import closing
from types import SimpleNamespace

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


def selected(columns):
    with closing(sqlite3.connect(":memory:")) as database:
        database.row_factory = sqlite3.Row
        return database.execute(f"select {columns}").fetchall()


class Keyed:
    """A row with nothing but keys() and []."""

    def __init__(self, **values):
        self.cells = values

    def keys(self):
        return self.cells.keys()

    def __getitem__(self, key):
        return self.cells[key]


in_another_order = pytest.mark.parametrize(
    "x", [[BA(1, 5)], [{"b": 1, "a": 5}], selected("1 b, 5 a"), [Keyed(b=1, a=5)]]
)


@pytest.mark.parametrize("method", [FIT.predict, FIT.confidence_interval, FIT.prediction_interval])
def test_a_dict_of_columns_in_another_order(method):
    assert method({"b": [1], "a": [5]}) == method([[5, 1]])


@in_another_order
def test_rows_pair_by_name(x):
    assert FIT.predict(x) == FIT.predict(*rm.drop_missing(x)) == [21]  # 1 + 2·5 + 10·1
    assert FIT.predict([AB(0, 1), *x]) == FIT.predict([[0, 1], AB(0, 1), *x])[1:] == [11, 21]
    assert rm.fit_multiple([*map(AB, *X.values()), *x], [*Y, 21]).coefficients == (2, 10)
    assert rm.residuals([AB(5, 3)], x) == [[0, 2]]
    assert rm.per_column(rm.mse, [AB(5, 3)], x) == [0, 4]


def test_three_columns_in_every_order():
    fit = rm.fit_multiple({**X, "c": [0, 0, 0, 0, 1]}, [*Y[:4], 135])  # and 100c
    for items in itertools.permutations({"a": 1, "b": 2, "c": 3}.items()):
        assert fit.predict([dict(items)]) == [323]


@pytest.mark.parametrize("x", [{"b": [1], "c": [5]}, [{"a": 1}], selected("1 a, 2 b, 3 c")])
def test_a_fit_refuses_other_names(x):
    assert "do not match, ['a', 'b'] and [" in checks.message(FIT.predict, x)


def test_rows_that_leave_a_doubt():
    assert checks.message(FIT.predict, [AB(5, 1), {"a": 5, "c": 1}]).startswith(
        "x[0] and x[1] have"
    )
    assert "rows without names" in checks.message(FIT.predict, [[5, 1], BA(1, 5)])
    assert "do not match" in checks.message(
        rm.mse, selected("1 a, 2 a, 3 b"), selected("3 b, 1 a, 2 a")
    )


def test_other_names_in_a_metric_pair_by_position_if_none_is_shared():
    assert rm.mse([AB(5, 1)], [{"c1": 5, "d2": 3}]) == 2
    for y_pred in ([{"b": 1, "c": 5}], [{"c": 1, "a": 5}], [{"a": 5, "c": 3}]):
        assert "do not match" in checks.message(rm.mse, [AB(5, 1)], y_pred)


@pytest.mark.parametrize("name", [2020, -0.5, "+1", ".5", "2020-01", "1/2/2020"])
def test_numbers_and_dates_as_names_must_match(name):
    for pair in itertools.permutations([[AB(5, 1)], [{"c": 5, name: 3}]]):
        assert "do not match" in checks.message(rm.mse, *pair)
    assert rm.mse([{"a": 5}], [{name: 3}]) == 4  # one column each


def test_only_a_fit_advises_its_own_names():
    assert "fit.names" not in checks.message(FIT.predict, [{"a": 5}])
    assert "fit.names" not in checks.message(FIT.predict, [{"a": 5, "c": 1, "d": 1}])
    assert "fit.names" not in checks.message(rm.drop_missing, [AB(5, 1), dict.fromkeys("abc", 1)])


def test_a_bad_value_is_named_where_the_user_has_it():
    with pytest.raises(ValueError, match=r"x\[0\]\[0\] \(column 'b'\) is None"):
        FIT.predict([BA(None, 5)])


def test_a_name_that_looks_like_a_number():
    fit = rm.fit_multiple({2020: X["a"], "2021": X["b"]}, Y)
    assert fit.names == ("2020", "2021")
    assert str(fit).startswith("y = 1 + 2*x[2020] + 10*x[2021]\n")


def test_rows_of_another_width():
    assert checks.message(FIT.predict, [[1, 2, 3]]).endswith("pass just the fitted columns")
    assert checks.message(FIT.predict, [5, 1]).endswith("pass one row as [x]")


def test_drop_missing_keeps_the_names_in_each_row():
    rows, y = rm.drop_missing({"a": [None, *X["a"]], "b": [0, *X["b"]]}, [0, *Y])
    assert rows == json.loads(json.dumps(rows)) == [[0, 0], [1, 0], [0, 1], [1, 1], [2, 3]]
    for same in (rows, copy.deepcopy(rows), pickle.loads(pickle.dumps(rows))):
        assert rm.fit_multiple(same[::-1], y[::-1]) == FIT


def test_a_row_whose_length_has_changed_has_no_names():
    rows, y = rm.drop_missing({"id": range(5), **X}, Y)
    for row in rows:
        row.pop(0)
    fit = rm.fit_multiple(rows, y)
    assert (fit.names, fit.coefficients) == ((), (2, 10))


def test_a_fit_that_was_saved_with_years_as_floats():
    saved = FIT.as_dict() | {"names": ["2020.0", "2021.0"]}
    saved["exact"]["labels"] = saved["names"]
    for cls in (int, float, lambda year: f"{year}.0"):
        assert rm.load_fit(saved).predict({cls(2021): [1], cls(2020): [5]}) == [21]


def test_names_that_other_libraries_use_for_other_things():
    row = namedtuple("Row", "unmasked units axes compute")
    assert rm.mse([row(1, 1, 1, 1)], [[0, 0, 0, 0]]) == rm.mean(row(1, 1, 1, 1)) == 1
    assert rm.fit_multiple({"0": X["a"], "1": X["b"]}, Y).names == ("0", "1")


class Frame:
    """Like vaex's frame, this yields its names, and its array has bare rows."""

    def __init__(self, **columns):
        self.cells, self.shape = columns, (len(columns["a"]), len(columns))

    def __iter__(self):
        return iter(self.cells)

    def __array__(self):
        return SimpleNamespace(tolist=lambda: list(zip(*self.cells.values())))


def test_a_frame_is_not_read_as_bare_rows():
    with pytest.raises(TypeError, match=r"^y_true"):
        rm.mse(Frame(a=[1, 2], b=[11, 12]), Frame(b=[11, 12], a=[1, 2]))
    with pytest.raises(TypeError, match=r"^series\[0\] cannot be read"):
        rm.drop_missing(Frame(a=[1, 2], b=[11, 12]))  # nor as the names that it yields


def test_a_frame_that_gives_rows_with_keys():
    class Dataset(Frame):  # like Hugging Face's, it shares the name of a method with xarray
        def get_index(self, name):
            raise KeyError(name)

        def to_list(self):
            return [dict(zip(self.cells, row)) for row in zip(*self.cells.values())]

    assert rm.mse(Dataset(a=[1, 2], b=[11, 12]), Dataset(b=[11, 14], a=[1, 2])) == 1  # 2² / 4


def test_text_that_looks_like_a_number_stays_text():
    line = rm.fit_line([{"v1": 0}, {"v1": 1}], [1, 3])
    assert "do not match" in checks.message(line.predict, [{"v1.0": 5}])
    fit = rm.fit_multiple({"1.0": X["a"], "1": X["b"]}, Y)
    assert (fit.names, fit.predict({"1": [1], "1.0": [5]})) == (("1.0", "1"), [21])


def test_a_message_shows_where_many_names_differ():
    y_true = dict.fromkeys([f"c{j}" for j in range(1000)], 0)
    y_pred = dict.fromkeys([f"c{j + (j >= 500)}" for j in range(1000)], 0)
    text = checks.message(rm.mse, [y_true], [y_pred])
    assert "[..., 'c497', 'c498', 'c499', 'c500'" in text
    assert "'c499', 'c501'" in text
    assert len(text) < 400


def test_bad_dicts_of_columns():
    with pytest.raises(ValueError, match=r"x\['a'\] has shape \(1,\), but x\['b'\] has shape \(2,"):
        FIT.predict({"a": [1], "b": [1, 2]})
    with pytest.raises(TypeError, match=r"series for each column; pass one row as \[x\]"):
        FIT.predict({"a": 5, "b": 1})
    with pytest.raises(ValueError, match=r"x\[0\]\[1\] \(column 'b'\) is None"):
        FIT.predict({"a": [1], "b": [None]})
    with pytest.raises(rm.UndefinedError, match="no columns"):
        rm.fit_multiple({}, [])
