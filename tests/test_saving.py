"""as_dict and load_fit. VERSION_1 is what users have stored: it must always load."""

import json
import pickle
import zlib
from fractions import Fraction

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


def signed(saved):
    """Give a dict the checksum that the docstring describes."""
    rest = {key: value for key, value in saved.items() if key != "checksum"}
    text = json.dumps(json.loads(json.dumps(rest), parse_int=float), sort_keys=True)
    return rest | {"checksum": zlib.crc32(text.encode())}


def test_version_1_loads():
    saved = json.loads(VERSION_1)
    line = load_fit(saved)
    assert line == fit_line(X, Y)
    assert (line.slope, line.intercept, line.r_squared) == (3 / 7, 4, 45 / 77)
    assert line.as_dict().keys() == saved.keys()
    assert line.as_dict()["exact"] == saved["exact"]


@pytest.mark.parametrize("case", FITS)
def test_a_loaded_fit_is_the_same_to_the_last_bit(case):
    fit, x = FITS[case]
    saved = fit.as_dict()
    loaded = load_fit(json.loads(json.dumps(saved, allow_nan=False)))
    assert {loaded} == {fit}
    assert (type(loaded), loaded.names, str(loaded)) == (type(fit), fit.names, str(fit))
    assert loaded.as_dict() == saved == signed(saved)
    assert loaded.predict(x) == fit.predict(x)
    if fit.degrees_of_freedom:
        assert loaded.prediction_interval(x, weights=2) == fit.prediction_interval(x, weights=2)


def test_the_readable_figures():
    fit = fit_line(X, Y)
    for name, value in fit.as_dict().items():
        if name not in ("version", "model", "exact", "checksum"):
            assert getattr(fit, name) == (tuple(value) if isinstance(value, list) else value)
    saved = fit_line([0, 1], [2, 2]).as_dict()
    assert [saved["r_squared"], saved["slope_pvalue"], *saved["coefficient_stderrs"]] == [None] * 3


def test_what_other_programs_do_to_json():
    saved = json.loads(VERSION_1.replace("4.0", "4"))
    assert load_fit(dict(reversed(saved.items()))) == fit_line(X, Y)


@pytest.mark.parametrize("key", json.loads(VERSION_1))
@pytest.mark.parametrize("junk", ["__import__('os')", 99, None, [[]], {1j: object()}])
def test_any_change_is_noticed(key, junk):
    saved = json.loads(VERSION_1)
    for damaged in (saved | {key: junk}, {k: v for k, v in saved.items() if k != key}):
        with pytest.raises(ValueError, match="saved fit"):
            load_fit(damaged)


@pytest.mark.parametrize("saved", [None, VERSION_1, [], {}])
def test_what_is_not_a_saved_fit(saved):
    with pytest.raises(ValueError, match="not a saved fit"):
        load_fit(saved)


def test_a_later_version():
    with pytest.raises(ValueError, match=r"version 2.*upgrade"):
        load_fit(signed(json.loads(VERSION_1) | {"version": 2}))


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
        ("line", diagonal(3, "1/0"), "damaged"),
        ("line", diagonal(3, 1), "damaged"),
        ("Fit", diagonal(3, "1/1"), "damaged"),
    ],
)
def test_a_right_checksum_is_not_enough(model, sums, cause):
    saved = json.loads(VERSION_1) | {"model": model, "n": 99}
    saved["exact"]["sums"] = sums
    with pytest.raises(ValueError, match=cause):
        load_fit(signed(saved))


@pytest.mark.parametrize("case", ["line", "timestamps", "names"])
def test_immutable_and_pickles(case):
    fit, _ = FITS[case]
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        assert pickle.loads(pickle.dumps(fit, protocol)) == fit
    for name in ("intercept", "slope", "other"):
        with pytest.raises(AttributeError):
            setattr(fit, name, 0)
