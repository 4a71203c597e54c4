# SPDX-License-Identifier: MIT
"""From a function's arguments to a checked sample. Every public function starts here.

Shapes must match, since nothing is broadcast or cut short. An n × 1 table counts as a series.
"""

from collections.abc import Iterable, Mapping
from itertools import chain, combinations, compress
from typing import Any, Protocol, SupportsFloat, TypeAlias

from . import _shortcuts as shortcuts
from ._labels import Labels, check_columns, check_indexes
from ._sample import Sample
from ._tables import Table, read
from ._values import Column, UndefinedError, of_one_kind


class Frame(Protocol):
    """A pandas or polars DataFrame."""

    @property
    def columns(self) -> Any: ...


class Scalar(Protocol):
    """One number. An array converts to float too, but cannot be hashed."""

    def __float__(self) -> float: ...
    def __hash__(self) -> int: ...


Series: TypeAlias = Iterable[SupportsFloat]
Rows: TypeAlias = Iterable[Series] | Frame
Data: TypeAlias = Series | Rows
Predictors: TypeAlias = Data | Mapping[str, Series]

# Ways out, for a table where one series belongs.
ONE_COLUMN = "pass one column at a time"
PER_COLUMN = "score each column with per_column(metric, y_true, y_pred)"


def paired(
    y_true: Any, y_pred: Any, weights: Any = None, *, if_table: str = "", may_be_empty: bool = False
) -> Sample:
    """Return the columns y and y_hat. Tables are pooled, or refused with the advice `if_table`."""

    def check() -> Sample:
        tables = read_together({"y_true": y_true, "y_pred": y_pred}, weights)
        check_widths(tables[0], tables[1])
        if if_table:
            check_series(tables[0], if_table)
        return _pooled(tables, ["y", "y_hat"], missing_advice(tables), may_be_empty=may_be_empty)

    return shortcuts.put_off_check(y_true, y_pred, weights, check) or check()


def single(values: Any, weights: Any, name: str, *, if_missing: str = "") -> Sample:
    """Return one series as the column y."""

    def check() -> Sample:
        tables = read_together({name: values}, weights)
        check_series(tables[0], ONE_COLUMN)
        return _pooled(tables, ["y"], if_missing or missing_advice(tables), may_be_empty=False)

    return shortcuts.put_off_check(values, values, weights, check) or check()


def observations(x: Any, y: Any, weights: Any, *, several: bool = False) -> tuple[Sample, Labels]:
    """Return the columns x, or if `several` says so x0, x1, …, and y; and the labels of x."""
    tables = read_together({"x": x, "y": y}, weights, dicts=["x"] if several else [])
    if not several:
        check_series(tables[0], f"{ONE_COLUMN}, or fit several with fit_multiple")
    check_series(tables[1], "fit one column at a time")
    columns, w, _ = _checked(tables, missing_advice(tables), may_be_empty=False)
    names = [f"x{j}" for j in range(len(columns) - 1)] if several else ["x"]
    return Sample(dict(zip([*names, "y"], columns)), w), tables[0].labels


def read_together(
    arguments: dict[str, Any], weights: Any = None, *, dicts: Iterable[str] = ()
) -> list[Table]:
    """Read arguments that hold one row for each observation. Any weights come last."""
    if weights is not None:
        arguments = {**arguments, "weights": weights}
    tables = [read(data, name, dicts=name in dicts) for name, data in arguments.items()]
    for one, other in combinations(tables, 2):
        if one.shape[0] != other.shape[0]:
            raise _mismatch(one, other, "the same length")
        check_columns(
            other.name, other.source, other.labels, one.name, one.labels, same_names=False
        )
    if weights is not None:
        check_series(tables[-1], "pass one weight for each row")
    check_indexes(arguments)
    return tables


def check_widths(one: Table, other: Table) -> None:
    if len(one.columns) != len(other.columns):
        raise _mismatch(one, other, "the same shape")


def check_series(table: Table, way_out: str) -> None:
    if len(table.columns) > 1:
        raise ValueError(
            f"{table.name} is a table of shape {table.shape} where one series belongs; {way_out}"
        )


def missing_advice(tables: list[Table]) -> str:
    names = ", ".join([table.name for table in tables])
    if tables[-1].name == "weights":  # a keyword, which * cannot fill
        return f"to leave out incomplete observations, first run {names} = drop_missing({names})"
    return f"to leave out incomplete observations, pass *drop_missing({names})"


def _checked(
    tables: list[Table], if_missing: str, *, may_be_empty: bool
) -> tuple[list[Column], Column | None, Column | None]:
    """Return the columns and the weights, less the rows of weight 0; and the weights as given."""
    columns = [column for table in tables for column in table.numbers(if_missing)]
    given = weights = columns.pop() if tables[-1].name == "weights" else None
    if given and (least := min(given)) <= 0:
        if least < 0:
            i = given.index(least)
            value = tables[-1].columns[0][i]
            raise ValueError(f"weights[{i}] is {value}; no weight may be negative")
        weights, *columns = (list(compress(column, given)) for column in [given, *columns])
    if not (columns[0] or may_be_empty):
        if given:
            raise UndefinedError("weights are all zero, so there is no data; make one positive")
        raise UndefinedError(f"{tables[0].name} is empty, so there is no data; pass a value")
    return columns, weights, given


def _pooled(
    tables: list[Table], names: list[str], if_missing: str, *, may_be_empty: bool
) -> Sample:
    """Return a sample of one kind of number, with each table's columns laid end to end."""
    columns, weights, given_weights = _checked(tables, if_missing, may_be_empty=may_be_empty)
    n, width = len(columns[0]), len(tables[0].columns)
    if weights:
        columns += [weights] * width
    columns = of_one_kind(columns, {type(column[0]) for column in columns if column})
    if width > 1:
        columns = [list(chain(*columns[j : j + width])) for j in range(0, len(columns), width)]

    def place(name: str, index: int) -> str:
        j, i = divmod(index, n)
        if given_weights:
            i = [row for row, weight in enumerate(given_weights) if weight][i]
        return tables[names.index(name)].place(i, j)

    return Sample(dict(zip(names, columns)), columns[-1] if weights else None, width, place)


def _mismatch(one: Table, other: Table, need: str) -> ValueError:
    return ValueError(
        f"{one.name} has shape {one.shape}, but {other.name} has shape {other.shape}; "
        f"they must have {need}"
    )
