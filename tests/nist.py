"""Read NIST's Statistical Reference Datasets, which are kept outside the project."""

import math
import os
import re
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

import regmetrics as rm

FOLDER = Path(os.environ.get("NIST_STRD") or Path(__file__).resolve().parents[2] / "shared/nist")
LINEAR = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley"]
LINEAR += [f"Wampler{k}" for k in range(1, 6)]
UNIVARIATE = ["PiDigits", "Lottery", "Lew", "Mavro", "Michelso"]
UNIVARIATE += [f"NumAcc{k}" for k in range(1, 5)]


def read(path, number):
    """Return the 60 lines of header as text, and the rows of data."""
    lines = (FOLDER / path).read_text().splitlines()
    return "\n".join(lines[:60]), [
        [number(v) for v in row.split()] for row in lines[60:] if row.strip()
    ]


def certified(header, label):
    return Decimal(re.search(label + r"\s+(-?[\d.]+(?:E[-+]\d+)?)", header)[1])


def digits(value, truth):
    """Count correct digits, up to the 15 that are certified. Against 0, the error is absolute."""
    error = abs(Decimal(value) - truth) / (abs(truth) or 1)
    return min(15, max(0, -math.log10(error))) if error else 15


class Problem(NamedTuple):
    header: str
    x: list
    y: list
    estimates: list
    stderrs: list
    through_origin: bool

    @classmethod
    def named(cls, name, number):
        header, rows = read(f"linear/{name}.dat", number)
        names, *figures = zip(*re.findall(r"^\s+(B\d+)\s+(\S+)\s+(\S+)", header, re.MULTILINE))
        estimates, stderrs = (list(map(Decimal, column)) for column in figures)
        x, y = [row[1:] for row in rows], [row[0] for row in rows]
        return cls(header, x, y, estimates, stderrs, names[0] != "B0")

    @property
    def degree(self):
        return len(self.estimates) - (not self.through_origin) if len(self.x[0]) == 1 else 1

    def fit(self):
        """Return our fit, and its estimates and standard errors in NIST's order."""
        if self.degree > 1:
            fit = rm.fit_polynomial(self.x, self.y, self.degree)
        else:
            function = rm.fit_line if len(self.x[0]) == 1 else rm.fit_multiple
            fit = function(self.x, self.y, through_origin=self.through_origin)
        estimates = [fit.intercept, *fit.coefficients][self.through_origin :]
        return (
            fit,
            estimates,
            [fit.intercept_stderr, *fit.coefficient_stderrs][self.through_origin :],
        )
