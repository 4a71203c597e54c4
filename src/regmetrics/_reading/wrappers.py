# SPDX-License-Identifier: MIT
"""dask, xarray and pandas wrap an array. Their own conversions drop its mask and its units."""

import sys
from collections.abc import Mapping
from typing import Any


def contents(data: Any) -> Any:
    """Return the array inside a wrapper, so that it is checked as a bare one would be."""
    if not hasattr(data, "ndim"):
        return data
    if is_xarray(data):
        data = data.data
    elif is_pandas(data) and data.ndim == 1 and data.dtype.kind in "biuf":
        held = data.values
        data = held if has_units(held) or _hides_gaps(held) else data
    if is_lazy(data) and hasattr(type(data), "chunks"):  # one number, or what xarray held
        data = data.compute()
    if _hides_gaps(data) and not has_units(data):
        return sys.modules["numpy"].ma.array(data.unmasked, mask=data.mask)
    return data


def named_by_indexes(name: str, grid: Any) -> tuple[str, Any]:
    """Name each dimension of an xarray array as its index is. Return how to write that, and it."""
    for key in grid.xindexes:
        dims = grid.coords.variables[key].dims
        if len(dims) == 1 and dims[0] not in grid.xindexes:
            swap = {dims[0]: key}
            name, grid = f"{name}.swap_dims({swap})", grid.swap_dims(swap)
    return name, grid


def index_of(grid: Any, dim: Any) -> Any:
    """Return a dimension's index, or None. grid[dim] would go by position if dim is an int."""
    return grid.coords[dim].to_index() if dim in grid.xindexes else None


def is_pandas(data: Any) -> bool:
    return hasattr(type(data), "iloc") and hasattr(type(data), "axes")


def is_xarray(data: Any) -> bool:
    """Tell whether data is an xarray array. A Dataset is read as a dict of columns instead."""
    return hasattr(type(data), "xindexes") and not isinstance(data, Mapping)


def is_lazy(data: Any) -> bool:
    """Go by the module, since a method such as compute() means other things elsewhere."""
    return type(data).__module__.startswith(("dask", "ibis."))


def has_units(data: Any) -> bool:
    """Tell whether data is an array with units, which tolist() may drop."""
    if not hasattr(type(data), "__array_function__"):  # a frame may have a column called "units"
        return False
    return getattr(data, "unit", None) is not None or getattr(data, "units", None) is not None


def _hides_gaps(data: Any) -> bool:
    """Tell whether data is astropy's Masked, whose tolist() gives the values under the mask."""
    return hasattr(type(data), "unmasked")
