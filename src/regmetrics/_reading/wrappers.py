# SPDX-License-Identifier: MIT
"""dask, xarray and pandas wrap an array. Their own conversions drop its mask and its units.

Where a function also returns a name, that is how the user would write what it returns.
"""

import sys
from collections.abc import Mapping
from typing import Any


def computed(name: str, data: Any) -> tuple[str, Any]:
    """Return what a dask collection stands for, and anything else as it is."""
    if type(data).__module__.startswith("dask") and hasattr(data, "compute"):
        return f"{name}.compute()", data.compute()
    return name, data


def contents(data: Any) -> Any:
    """Return the array inside a wrapper, so that it is checked as a bare one would be."""
    if not hasattr(data, "ndim"):
        return data
    if is_xarray(data):
        data = data.data
    elif is_pandas(data) and data.ndim == 1 and data.dtype.kind in "biuf":
        held = data.values
        data = held if has_units(held) or _hides_gaps(held) else data
    _, data = computed("", data)
    if _hides_gaps(data) and not has_units(data):
        return sys.modules["numpy"].ma.array(data.unmasked, mask=data.mask)
    return data


def named_by_indexes(name: str, grid: Any) -> tuple[str, Any]:
    """Return an xarray array with each dimension named as its index is, if it has one."""
    for key in grid.xindexes:
        dim, *others = grid.coords.variables[key].dims
        if not others and dim not in grid.xindexes:
            name, grid = f"{name}.swap_dims({{{dim!r}: {key!r}}})", grid.swap_dims({dim: key})
    return name, grid


def is_pandas(data: Any) -> bool:
    return hasattr(type(data), "iloc") and hasattr(type(data), "axes")


def is_xarray(data: Any) -> bool:
    """Tell whether data is an xarray array. A Dataset is read as a dict of columns instead."""
    return hasattr(type(data), "get_index") and not isinstance(data, Mapping)


def has_units(data: Any) -> bool:
    """Tell whether data is an array with units, which tolist() may drop."""
    if not hasattr(type(data), "__array_function__"):  # a frame may have a column called "units"
        return False
    return getattr(data, "unit", None) is not None or getattr(data, "units", None) is not None


def _hides_gaps(data: Any) -> bool:
    """Tell whether data is astropy's Masked, whose tolist() gives the values under the mask."""
    return hasattr(type(data), "unmasked")
