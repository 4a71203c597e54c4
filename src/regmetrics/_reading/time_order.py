# SPDX-License-Identifier: MIT
"""mase and compare count rows as steps of time, so an index must not show that they are not."""

from typing import Any

from .._base import Sources
from .indexes import labelled, shown_label


def check_time_order(sources: Sources, season: int = 1) -> None:
    for name, (index, *_) in labelled(sources):
        if index is None:
            continue
        by_position = f"pass {name}.to_numpy()"
        if index.nlevels > 1:
            raise ValueError(
                f"{name} has an index of several levels, so it may hold several series; pass one "
                f"at a time or, if it is one series in time order, {by_position}"
            )
        is_in_order = index.is_monotonic_increasing or index.is_monotonic_decreasing
        if not (is_in_order and index.is_unique):
            raise ValueError(
                f"{name} has index labels that repeat or are out of order; pass one series at a "
                "time, sorted by time (text sorts alphabetically, so use pd.to_datetime first) "
                f"or, if it is one series in time order, {by_position}"
            )
        if season > 1 and (i := _first_gap(index)) is not None:
            raise ValueError(
                f"{name} has no row between {shown_label(index, i)} and "
                f"{shown_label(index, i + 1)}, which would shift the seasons; if its rows are "
                'all weekdays, one a day, use asfreq("B"); otherwise mark the gaps with asfreq '
                "(for periods, after to_timestamp) and follow the example in help(mase) or, if a "
                f"season is always {season} rows, {by_position}"
            )


def _first_gap(index: Any) -> int | None:
    """Return the row after which a date or a period is missing, if there is one."""
    has_calendar = index.dtype.kind == "M" and getattr(index, "freq", None)  # as business days do
    if has_calendar or len(index) < 2 or not hasattr(index[0], "year"):
        return None
    if hasattr(index.array, "asi8"):  # dates or periods, which pandas holds as integers
        times = index.array.asi8
    elif hasattr(index[0], "ordinal"):  # periods as objects, whose differences cannot be divided
        times = index.map(lambda period: period.ordinal).to_numpy()
    else:
        times = index.to_numpy()
    steps = abs(times[1:] - times[:-1])
    is_gap = steps / steps.min() > 1.5  # which allows for months, and for summer time
    return int(is_gap.argmax()) if is_gap.any() else None
