"""mase and compare count rows as steps of time, so they refuse an index that says otherwise."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
import xarray as xr

import checks
import regmetrics as rm
from test_indexes import DATE_FORMS, DAYS, PANEL, under_another_name

pytestmark = pytest.mark.filterwarnings("error")
WEEKS = pd.Series(np.arange(21) % 7 * 10 + np.arange(21) // 7, pd.date_range("2020", periods=21))
weekly = partial(rm.mase, [2], [0], season=7)  # each day of WEEKS is 1 above that of a week ago


@pytest.mark.parametrize(
    "index", [DAYS, *(form(DAYS) for form in DATE_FORMS), pd.Index([5, 6, 9]), pd.Index([*"abc"])]
)
@pytest.mark.parametrize("hold", [pd.Series, pd.DataFrame, xr.DataArray])
def test_a_history_must_be_in_time_order(index, hold):
    def score(*rows):
        return rm.mase([3], [0], history=hold(pd.Series([1, 2, 4], index[list(rows)])))

    assert score(0, 1, 2) == score(2, 1, 0) == 2  # 3 / ((1 + 2) / 2)
    for rows in ((0, 2, 1), (0, 0, 1)):
        assert "labels that repeat or are out of order" in checks.message(score, *rows)


@pytest.mark.parametrize("hold", [pd.Series, under_another_name])
def test_the_advice_for_labels_with_no_order_works_as_typed(hold):
    history = hold(pd.Series([1, 2, 4], ["Jan", "Feb", "Mar"]))
    code = checks.message(rm.mase, [3], [0], history=history).split("pass ")[-1]
    assert rm.mase([3], [0], history=eval(code)) == 2


def test_shuffled_years():
    history = pd.Series(range(10, 22, 2), range(2015, 2021)).iloc[[0, 5, 1, 4, 2, 3]]
    assert "sorted by time" in checks.message(rm.mase, [22], [24], history=history)
    assert rm.mase([22], [24], history=history.sort_index()) == 1


def test_dates_as_text_are_to_be_parsed_before_they_are_sorted():
    history = pd.Series(range(12), [f"{month}/1/2020" for month in range(1, 13)])
    text = checks.message(rm.mase, [12], [14], history=history)
    assert "text sorts alphabetically, so use pd.to_datetime first" in text
    history.index = pd.to_datetime(history.index)
    assert rm.mase([12], [14], history=history.sort_index()) == 2


def test_two_shops_in_one_history():
    history = pd.Series([1, 2, 101, 102], PANEL.index)
    assert "several levels" in checks.message(rm.mase, [3], [4], history=history)
    assert rm.mase([3], [4], history=history["a"]) == rm.mase([3], [4], history=history["b"]) == 1


@pytest.mark.parametrize(
    "form",
    [
        *(pd.Index, pd.CategoricalIndex, pd.DatetimeIndex.to_period),
        lambda days: days.tz_localize("Europe/Paris"),
        lambda days: days.astype("timestamp[s][pyarrow]"),
        lambda days: pd.Index(days.date),
        lambda days: days.to_period().astype(object),
        lambda days: pd.CategoricalIndex(days.to_period()),
    ],
)
@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("absent", [1, 9])
def test_a_missing_day_would_shift_the_seasons(form, step, absent):
    history = WEEKS.set_axis(form(WEEKS.index)).iloc[::step]
    assert weekly(history=history) == 2
    gappy = history.iloc[np.arange(21) != absent]
    before, after = history.index[absent - 1], history.index[absent + 1]
    assert f"no row between {before!r} and {after!r}" in checks.message(weekly, history=gappy)
    assert "no row between" in checks.message(weekly, history=gappy, season=2)
    assert weekly(history=gappy, season=1) == weekly(history=list(gappy), season=1)


def test_the_advice_for_a_missing_day_works():
    gappy = WEEKS.drop(WEEKS.index[9])
    text = checks.message(weekly, history=gappy.to_period("D"))
    assert "asfreq (for periods, after to_timestamp) and follow the example in help(mase)" in text
    for history in (gappy, gappy.to_period("D").to_timestamp()):
        past = list(history.asfreq("D"))
        assert rm.mae([2], [0]) / rm.mae(*rm.drop_missing(past[7:], past[:-7])) == 2


def test_business_days_need_their_freq():
    history = WEEKS.set_axis(pd.bdate_range("2020", periods=21))
    assert weekly(history=history) == 2
    history.index.freq = None
    text = checks.message(weekly, history=history)
    assert text.endswith("if a season is always 7 rows, pass history.to_numpy()")
    assert 'use asfreq("B")' in text
    assert weekly(history=history.to_numpy()) == weekly(history=history.asfreq("B")) == 2


@pytest.mark.parametrize(
    "index",
    [
        pd.DatetimeIndex(pd.date_range("2020", periods=21, freq="MS"), freq=None),
        pd.DatetimeIndex(pd.date_range("2020-03-20", periods=21, tz="Europe/Paris"), freq=None),
        pd.to_datetime(np.cumsum([2, 3] * 10 + [2]), unit="D"),  # 1.5 times the shortest
        pd.Index(np.arange(21) ** 2),
        xr.date_range("2000-02-20", periods=21, calendar="noleap"),
    ],
)
def test_uneven_steps_that_are_no_gaps(index):
    assert weekly(history=WEEKS.set_axis(index)) == 2


def test_a_step_just_over_the_limit():
    index = pd.to_datetime(np.cumsum([100] * 20 + [151]), unit="D")
    assert "no row between" in checks.message(weekly, history=WEEKS.set_axis(index))


def test_a_history_with_no_steps_or_no_index():
    with pytest.raises(rm.UndefinedError, match="needs at least 8"):
        weekly(history=pd.Series([1], pd.DatetimeIndex(["2020"])))
    assert weekly(history=xr.DataArray(WEEKS.to_numpy())) == 2


@pytest.mark.parametrize("name", ["y_true", "y_pred", "baseline"])
@pytest.mark.parametrize("index", [PANEL.index, pd.date_range("2020", periods=4)[[0, 2, 1, 3]]])
def test_a_comparison_with_a_horizon_needs_time_order(name, index):
    bare = {"y_true": [0] * 4, "y_pred": [3, 1, 3, 2], "baseline": [1] * 4}
    labelled = bare | {name: pd.Series(bare[name], index)}
    assert rm.compare(**labelled) == rm.compare(**bare)
    assert checks.message(rm.compare, **labelled, horizon=2).endswith(f"pass {name}.to_numpy()")
    labelled[name].index = pd.to_datetime([9, 3, 2, 1], unit="D")
    assert rm.compare(**labelled, horizon=2) == rm.compare(**bare, horizon=2)
