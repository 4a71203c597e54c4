"""as_dict and load_fit. Users have stored VERSION_1 and VERSION_2, so those must always load."""

import json
import pickle
from decimal import Decimal
from fractions import Fraction
from functools import partial

import pytest

from regmetrics import fit_line, fit_multiple, fit_polynomial, load_fit
from samples import random_table

X, Y = [1, 2, 3, 4, 5, 6], [5, 4, 6, 5, 6, 7]
# The sums are n = 6; Σx = 21, Σx² = 91; Σy = 33, Σxy = 123, Σy² = 187.
VERSION_1 = """
{"version": 1, "model": "line", "names": [], "n": 6, "degrees_of_freedom": 4,
"r_squared": 0.5844155844155844, "adjusted_r_squared": 0.4805194805194805,
"residual_stderr": 0.7559289460184545, "intercept": 4.0, "coefficients": [0.42857142857142855],
"slope": 0.42857142857142855, "intercept_stderr": 0.7037315505489968,
"coefficient_stderrs": [0.18070158058105024], "slope_stderr": 0.18070158058105024,
"intercept_pvalue": 0.004729824697859698, "coefficient_pvalues": [0.07667814018767842],
"slope_pvalue": 0.07667814018767842, "exact": {"weighted": false, "through_origin": false,
"labels": [], "sums": [["6/1"], ["15/1", "5b/1"], ["21/1", "7b/1", "bb/1"]]},
"checksum": 1728829725}
"""
VERSION_2 = """
{"version": 2, "model": "line", "names": [], "n": 6, "degrees_of_freedom": 4,
"r_squared": 0.5844155844155844, "adjusted_r_squared": 0.4805194805194805,
"residual_stderr": 0.7559289460184545, "intercept": 4.0, "intercept_stderr": 0.7037315505489968,
"intercept_pvalue": 0.004729824697859698, "chi_squared": null, "slope": 0.42857142857142855,
"slope_stderr": 0.18070158058105024, "slope_pvalue": 0.07667814018767842,
"coefficients": [0.42857142857142855], "coefficient_stderrs": [0.18070158058105024],
"coefficient_pvalues": [0.07667814018767842], "exact": {"n": 6, "weighted": false,
"through_origin": false, "known_errors": false, "labels": [], "named": false,
"sums": [["6/1"], ["15/1", "5b/1"], ["21/1", "7b/1", "bb/1"]]}}
"""
MINUTES, WIDE = [1.7e9 + 60 * i for i in range(6)], [1.1 * 10.0**-k for k in range(0, 300, 50)]
FITS = {
    "line": (fit_line(X, Y, weights=[0.1 * x for x in X]), X),
    "no point to spare": (fit_line([1], [2], through_origin=True), X),
    "flat": (fit_polynomial(X, [2] * 6, 0), X),
    "timestamps": (fit_polynomial(MINUTES, Y, 3), MINUTES),
    "names": (fit_multiple({"größe": X, "b": WIDE}, Y), [[1, 2]]),
    "thousands of digits": (fit_line([Fraction(x, 7**6000) + x % 2 for x in X], Y), X),
    "a standard error too large": (fit_line([-1e-200, 0, 1e-200], [1e200, 0, 1e200]), [0]),
    "degree 20": (fit_polynomial(range(25), [i * i % 7 for i in range(25)], 20), X),
    "50 predictors": (
        fit_multiple([[round(9 * v) for v in row] for row in random_table(55, 50)], range(55)),
        random_table(2, 50),
    ),
}


@pytest.mark.parametrize("text", [VERSION_1, VERSION_2])
def test_every_version_loads(text):
    line = load_fit(json.loads(text))
    assert line == fit_line(X, Y)
    assert (line.slope, line.intercept, line.r_squared) == (3 / 7, 4, 45 / 77)
    assert line.as_dict()["exact"] == json.loads(VERSION_2)["exact"]
    assert line.as_dict().keys() == json.loads(VERSION_2).keys()


@pytest.mark.parametrize(
    ("labels", "names", "now"),
    [
        (["a", "b"], ["a", "b"], ("a", "b")),
        (["0", "1"], ["0", "1"], ("0", "1")),
        (["age", "2"], [], ("age", "2")),
        (["0", "1"], [], ()),
    ],
)
def test_the_labels_of_version_1(labels, names, now):
    # y = 1 + 2a + 3b at the corners of a square, each of weight 2.
    sums = [["8/1"], ["4/1", "4/1"], ["4/1", "2/1", "4/1"], ["1c/1", "12/1", "14/1", "7c/1"]]
    exact = {"weighted": True, "through_origin": False, "labels": labels, "sums": sums}
    fit = load_fit({"version": 1, "model": "multiple", "names": names, "n": 4, "exact": exact})
    assert (fit.names, fit.intercept, fit.coefficients) == (now, 1, (2, 3))
    assert load_fit(fit.as_dict()) == fit


@pytest.mark.parametrize("case", FITS)
def test_a_loaded_fit_is_the_same_to_the_last_bit(case):
    fit, x = FITS[case]
    saved = fit.as_dict()
    loaded = load_fit(json.loads(json.dumps(saved, allow_nan=False)))
    assert {loaded} == {fit}
    assert (type(loaded), loaded.names, str(loaded)) == (type(fit), fit.names, str(fit))
    assert loaded.as_dict() == saved
    assert loaded.predict(x) == fit.predict(x)
    if fit.degrees_of_freedom:
        assert loaded.prediction_interval(x, weights=2) == fit.prediction_interval(x, weights=2)


def test_the_readable_figures():
    fit = fit_line(X, Y, weights=X, known_errors=True)
    for name, value in fit.as_dict().items():
        if name not in ("version", "model", "exact"):
            assert getattr(fit, name) == (tuple(value) if isinstance(value, list) else value)
    saved = fit_line([0, 1], [2, 2]).as_dict()
    assert [saved["r_squared"], saved["slope_pvalue"], *saved["coefficient_stderrs"]] == [None] * 3


def without_nulls(value):
    if isinstance(value, dict):
        return {k: without_nulls(v) for k, v in value.items() if v is not None and v != []}
    return [v for v in value if v is not None] if isinstance(value, list) else value


STORES = {
    "added keys": lambda text: json.loads(text) | {"note": "mine", "_id": object()},
    "reversed": lambda text: dict(reversed(json.loads(text).items())),
    "all floats": partial(json.loads, parse_int=float),
    "Decimals": partial(json.loads, parse_float=Decimal, parse_int=Decimal),
    "six places": partial(json.loads, parse_float=lambda text: round(float(text), 6)),
    "six digits": partial(json.loads, parse_float=lambda text: float(f"{float(text):.6g}")),
    "no nulls": lambda text: without_nulls(json.loads(text)),
    "nan for null": lambda text: json.loads(text.replace("null", "NaN")),
}


@pytest.mark.parametrize("store", STORES)
def test_what_stores_do_to_json(store):
    assert load_fit(STORES[store](VERSION_1)) == fit_line(X, Y)
    partly_undefined = fit_polynomial(X, [x * x for x in X], 2)
    for fit in [partly_undefined, *(fit for fit, _ in list(FITS.values())[:7])]:
        assert load_fit(STORES[store](json.dumps(fit.as_dict()))) == fit


@pytest.mark.parametrize("text", [VERSION_1, VERSION_2], ids=["1", "2"])
@pytest.mark.parametrize("junk", ["__import__('os')", 99, [[]], {1j: object()}])
def test_a_figure_that_disagrees_is_refused(text, junk):
    saved = json.loads(text)
    for key in saved.keys() - {"checksum"}:
        with pytest.raises(ValueError, match="saved fit"):
            load_fit(saved | {key: junk})


@pytest.mark.parametrize("text", [VERSION_1, VERSION_2], ids=["1", "2"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"slope": 0.42857', '"slope": 0.42858'),
        ('"n": 6', '"n": 7'),
        ('"through_origin": false', '"through_origin": true'),
        ('"labels": []', '"labels": ["a", "b"]'),
        *((f'"{total}/1"', f'"{total}/2"') for total in ("6", "15", "5b", "21", "7b", "bb")),
    ],
)
def test_an_edit_is_refused(text, old, new):
    with pytest.raises(ValueError, match="saved fit is damaged"):
        load_fit(json.loads(text.replace(old, new, 1)))


def test_an_edited_n_is_refused_however_large():
    saved = fit_line(X, Y, weights=[10**9] * 6).as_dict()
    exact = saved["exact"] | {"n": 10**9}
    with pytest.raises(ValueError, match="n is 1000000001, but its sums give 1000000000"):
        load_fit({"version": 2, "model": "line", "n": 10**9 + 1, "exact": exact})


@pytest.mark.parametrize("saved", [None, VERSION_1, [], {}])
def test_what_is_not_a_saved_fit(saved):
    with pytest.raises(ValueError, match="not a saved fit"):
        load_fit(saved)


def test_a_later_version():
    with pytest.raises(ValueError, match=r"version 3.*upgrade"):
        load_fit(json.loads(VERSION_2) | {"version": 3})


def diagonal(size, entry):
    return [["0/1"] * i + [entry] for i in range(size)]


@pytest.mark.parametrize(
    ("model", "sums", "cause"),
    [
        ("line", diagonal(4, "1/1"), "limits"),
        ("polynomial", diagonal(23, "1/1"), "limits"),
        ("multiple", diagonal(53, "1/1"), "limits"),
        ("multiple", diagonal(52, "f" * 1000 + "/1"), "too many digits"),
        ("line", [["1/1"]] * 3, "triangle"),
        ("line", diagonal(3, "0/1"), "no solution"),
        ("line", [*diagonal(2, "1/1"), ["0/1", "2/1", "1/1"]], "no data could"),
        ("line", diagonal(3, "1/0"), "damaged"),
        ("line", diagonal(3, 1), "damaged"),
        ("Fit", diagonal(3, "1/1"), "damaged"),
    ],
)
def test_sums_that_make_no_fit(model, sums, cause):
    exact = json.loads(VERSION_2)["exact"] | {"sums": sums, "n": 99, "weighted": True}
    saved = {"version": 2, "model": model, "exact": exact}
    with pytest.raises(ValueError, match=cause):
        load_fit(saved)


@pytest.mark.parametrize("case", ["line", "timestamps", "names"])
def test_immutable_and_pickles(case):
    fit, _ = FITS[case]
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        assert pickle.loads(pickle.dumps(fit, protocol)) == fit
    for name in ("intercept", "slope", "other"):
        with pytest.raises(AttributeError):
            setattr(fit, name, 0)
