"""Print the digits that each library keeps on NIST's regression problems. See README.md here."""

import sys
import warnings
from decimal import Decimal
from pathlib import Path

import numpy as np
import scipy.linalg
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression

sys.path.insert(0, str(Path(__file__).parents[1]))
import nist


def peers(problem):
    """Return each peer's estimates, with its default settings."""
    x, y, origin = np.array(problem.x), np.array(problem.y), problem.through_origin
    powers = x ** np.arange(1, problem.degree + 1) if problem.degree > 1 else x
    design = powers if origin else sm.add_constant(powers)
    model = LinearRegression(fit_intercept=not origin).fit(powers, y)
    by_polyfit = x.shape[1] == 1 and not origin
    return [
        np.polyfit(x[:, 0], y, problem.degree)[::-1]
        if by_polyfit
        else np.linalg.lstsq(design, y)[0],
        scipy.linalg.lstsq(design, y)[0],
        [model.intercept_, *model.coef_][origin:],
        sm.OLS(y, design).fit().params,
    ]


def fewest(values, truths):
    return f"{min(map(nist.digits, map(float, values), truths)):.1f}"


if __name__ == "__main__":
    warnings.simplefilter("ignore")  # the table shows what the peers' warnings are about
    print("| set | ours, Decimal | ours, float | NumPy | SciPy | scikit-learn | statsmodels |")
    print("| --- |" + " ---: |" * 6)
    for name in nist.LINEAR:
        row = [name]
        for number in (Decimal, float):
            problem = nist.Problem.named(name, number)
            _, estimates, stderrs = problem.fit()
            row.append(
                f"{fewest(estimates, problem.estimates)} ({fewest(stderrs, problem.stderrs)})"
            )
        row += [fewest(estimates, problem.estimates) for estimates in peers(problem)]
        print("| " + " | ".join(row) + " |")
