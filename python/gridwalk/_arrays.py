"""Takes whatever holds numbers as a NumPy array, with no copy where possible and no loss."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sized
from functools import reduce
from itertools import chain
from numbers import Integral
from operator import getitem
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._core import Error

Array = NDArray[Any]
Mask = NDArray[np.bool_]

_NODATA_KEYS = "_FillValue", "missing_value", "nodata"


def is_tensor(data: object) -> bool:
    """Whether it is a torch tensor. If torch has not been imported, it cannot be one."""
    torch = sys.modules.get("torch")
    return torch is not None and isinstance(data, torch.Tensor)


def is_data_array(data: object) -> bool:
    xarray = sys.modules.get("xarray")
    return xarray is not None and isinstance(data, xarray.DataArray)


def is_dask_array(data: object) -> bool:
    dask = sys.modules.get("dask.array")
    return dask is not None and isinstance(data, dask.Array)


def is_georeferenced(data: Any) -> bool:
    """Whether it is a `DataArray` with a coordinate system, in a place where rioxarray looks."""
    if not is_data_array(data):
        return False
    mapping = data.encoding.get("grid_mapping", data.attrs.get("grid_mapping", "spatial_ref"))
    facts = data.coords[mapping].attrs if mapping in data.coords else {}
    return "crs" in data.attrs or bool({"crs_wkt", "spatial_ref", "grid_mapping_name"} & set(facts))


def on_cpu(data: Any) -> Any:
    return data.detach().cpu() if is_tensor(data) else data


def as_array(data: Any, name: str) -> tuple[Array, Mask | None]:
    """The values, in a type that the library reads, and the mask if there is one."""
    mask = None
    if type(data) is not np.ndarray:
        if isinstance(data, list | tuple):
            data = _from_lists(data, name)
        elif is_tensor(data):
            data = _from_tensor(data, name)
        elif _is_from(data, "pandas"):
            data = _from_pandas(data, name)
        elif _is_from(data, "polars"):
            data = _from_polars(data, name)
        elif is_data_array(data):
            data = _from_xarray(data, name)
        elif is_dask_array(data):
            data = data.compute()  # np.asarray would drop its mask.
        elif hasattr(data, "toarray") and hasattr(data, "nnz"):
            raise Error(
                f"{name} is a SciPy sparse array; use .toarray(), in which absent cells are 0"
            )
        elif hasattr(data, "__dlpack__") and not isinstance(data, np.ndarray):
            data = _from_dlpack(data, name)
        if isinstance(data, np.ma.MaskedArray) and data.mask is not np.ma.nomask:
            mask = np.asarray(data.mask)
        data = on_host(data, name)
    dtype = data.dtype
    if dtype.isbuiltin == 2:  # JAX's own types, which ml_dtypes adds to NumPy.
        if dtype.name.startswith("float8"):
            raise Error(f"{name} holds 8-bit floats ({dtype}); convert it with .astype('float32')")
        if dtype.name == "bfloat16":
            return data.astype(np.float32), mask
    if dtype.kind not in "biuf":
        raise Error(f"{name} must hold real numbers of up to 64 bits, not {dtype}")
    if dtype.itemsize > 8:
        with np.errstate(over="ignore"):
            narrow = data.astype(np.float64)
        _refuse_loss((narrow != data) & (data == data), mask, name)
        data = narrow
    elif not dtype.isnative:
        data = data.astype(dtype.newbyteorder("="))
    return data, mask


def as_samples(data: Any, name: str) -> tuple[Array, Mask | None]:
    """`as_array` for sequences, in which pandas' NA and polars' null are NaN."""
    if type(data) is np.ndarray and data.dtype.kind != "O":
        return as_array(data, name)
    if _is_from(data, "pandas") and np.dtype(object) not in np.ravel(data.dtypes).tolist():
        return as_array(_from_pandas(data, name, allows_missing=True), name)
    missing = getattr(sys.modules.get("pandas"), "NA", None)
    is_of_objects = _is_from(data, "pandas") or type(data) is np.ndarray
    cells = np.asarray(data).tolist() if is_of_objects else data
    if missing is not None and isinstance(cells, list | tuple):
        try:
            return as_array(cells, name)
        except Error:
            objects = np.array(cells, dtype=object)
            cells = np.frompyfunc(lambda cell: np.nan if cell is missing else cell, 1, 1)(
                objects
            ).tolist()
    return as_array(cells, name)


def on_host(data: Any, name: str) -> Array:
    """`np.asarray`, with a clear error for an array on a GPU."""
    try:
        return np.asarray(data)
    except TypeError as error:
        raise _not_on_host(name, error) from error


def _not_on_host(name: str, error: Exception) -> Error:
    return Error(
        f"{name} cannot be read as an array in main memory; if it is on a device, copy it to the "
        f"host first, with CuPy's .get() or torch's .cpu() ({error})"
    )


def as_complete_array(data: Any, name: str) -> Array:
    """`as_array` for an argument that may have no masked entries."""
    values, mask = as_array(data, name)
    if mask is not None and mask.any():
        raise Error(f"{name} has masked entries; fill or remove them")
    return values


def as_triangle(rows: Any) -> tuple[Array, Mask] | None:
    """A list whose row i has i + 1 cells, as a square with walls past the diagonal."""
    if not isinstance(rows, list | tuple) or len(rows) < 2:
        return None
    if not all(isinstance(row, Sized) and len(row) == k + 1 for k, row in enumerate(rows)):
        return None
    padded = [[*row, *[row[0]] * (len(rows) - len(row))] for row in rows]
    return as_array(padded, "the grid")[0], ~np.tri(len(rows), dtype=np.bool_)


def as_walls(walls: object, shape: tuple[int, ...], mask: Mask | None) -> Mask | None:
    """One mask for the cells that `walls` marks and those that were masked."""
    if walls is None:
        return mask
    marked, unknown = as_array(walls, "walls")
    if marked.shape != shape:
        raise Error(f"walls has the shape {marked.shape}, but the grid has {shape}")
    marked = marked.astype(np.bool_, copy=False)
    if unknown is not None:
        marked = marked | unknown
    return marked if mask is None else marked | mask


def _from_tensor(tensor: Any, name: str) -> Array:
    if tensor.device.type != "cpu":
        raise Error(f"{name} is on the device {tensor.device}; move it with .cpu()")
    tensor = tensor.detach()
    # NumPy lacks bfloat16 and the 8-bit floats. Each fits float32 exactly.
    narrow = tensor.is_floating_point() and tensor.element_size() < 4
    if narrow and tensor.dtype != sys.modules["torch"].float16:
        tensor = tensor.float()
    return np.asarray(tensor.resolve_conj().resolve_neg().numpy())


def _from_dlpack(data: Any, name: str) -> Array:
    try:
        return np.from_dlpack(data)
    except (BufferError, RuntimeError, SystemError, TypeError) as error:
        if hasattr(data, "__array__"):
            return on_host(data, name)
        raise _not_on_host(name, error) from error


def _from_xarray(data: Any, name: str) -> Array:
    """Masks its nodata, and applies its scale and offset.

    Where xarray has done so already, it has moved those facts from `attrs` to `encoding`.
    """
    values = on_host(data, name)
    if values.dtype.kind not in "biuf":
        return values
    marks = [data.attrs.get(key) for key in _NODATA_KEYS]
    if any(data.encoding.get(key) is not None for key in _NODATA_KEYS):
        marks.append(np.nan)
    mask: Any = np.ma.nomask
    for mark in np.array([each for m in marks if m is not None for each in np.ravel(m)], object):
        with np.errstate(over="ignore"):
            stored = values.dtype.type(mark) if values.dtype.kind == "f" else mark
        found = np.isnan(values) if np.isnan(mark) else values == stored
        if found.any():
            mask = found if mask is np.ma.nomask else mask | found
    scale, offset = data.attrs.get("scale_factor", 1), data.attrs.get("add_offset", 0)
    if scale != 1 or offset != 0:
        values = values.astype(np.float64)
        values *= scale
        values += offset
    return np.ma.MaskedArray(values, mask)


def _is_from(data: object, library: str) -> bool:
    module = sys.modules.get(library)
    return module is not None and isinstance(data, module.DataFrame | module.Series)


def _from_pandas(data: Any, name: str, allows_missing: bool = False) -> Array:
    """pandas itself would give objects for nullable columns, and round integers beside floats."""
    frame = data.to_frame() if data.ndim == 1 else data
    types = set(frame.dtypes)
    if len(types) < 2 and all(isinstance(dtype, np.dtype) for dtype in types):
        return np.asarray(data)
    columns = []
    for col, (label, column) in enumerate(frame.items()):
        dtype = getattr(column.dtype, "numpy_dtype", column.dtype)
        if not isinstance(dtype, np.dtype) or dtype.kind not in "biuf":
            raise Error(f"{name} must hold real numbers, but its column {label!r} is {dtype}")
        if not isinstance(column.dtype, np.dtype) and column.hasnans:
            if not allows_missing:
                row = int(np.argmax(column.isna().to_numpy()))
                raise Error(f"cell {row},{col} of {name} is a missing value; use fillna or dropna")
            dtype = dtype if dtype.kind == "f" else np.dtype(np.float64)
            columns.append(column.to_numpy(dtype, na_value=np.nan))
        else:
            columns.append(column.to_numpy(dtype))
    return _joined(columns, lambda row, col: frame.iat[row, col], name).reshape(data.shape)


def _from_polars(data: Any, name: str) -> Array:
    """polars too would round integers beside floats, or beside its nulls."""
    frame = data if len(data.shape) == 2 else data.to_frame()
    columns = [column.to_numpy() for column in frame]
    if not columns or any(
        column.ndim != 1 or column.dtype.kind not in "biuf" for column in columns
    ):
        return np.asarray(data)
    return _joined(columns, frame.item, name).reshape(data.shape)


def _joined(columns: list[Array], original: Callable[[int, int], Any], name: str) -> Array:
    array = np.stack(columns).T
    if array.dtype.kind == "f":
        _refuse_rounding(array, original, name)
    return array


def _from_lists(data: list[Any] | tuple[Any, ...], name: str) -> Array:
    try:
        masked = any(issubclass(kind, np.ma.MaskedArray) for kind in set(map(type, data)))
        array: Array = np.ma.array(data) if masked else np.array(data)
    except ValueError as error:
        raise Error(f"{name} is ragged: its rows are not all of one length") from error
    except TypeError as error:
        raise _not_on_host(name, error) from error
    # NumPy makes floats of integers that stand among floats, or of signed among unsigned ones.
    if array.dtype.kind != "f" or array.size == 0:
        return array
    cells = _cells_in(data, array.ndim)
    if all(isinstance(cell, Integral) or cell is np.ma.masked for cell in cells):
        return _as_int64(np.array(data, dtype=object), array, name)
    _refuse_rounding(array, lambda *place: reduce(getitem, place, data), name)
    return array


def _cells_in(data: Any, ndim: int) -> Iterator[Any]:
    cells: Iterator[Any] = iter(data)
    for _ in range(ndim - 1):
        cells = chain.from_iterable(cells)
    return cells


def _refuse_rounding(array: Array, original: Callable[..., Any], name: str) -> None:
    """Only a finite cell of 2**53 or more can be an integer that float64 has rounded."""
    size = np.abs(np.asarray(array))
    lost = (size >= np.float64(2**53)) & (size < np.inf)
    for place in np.argwhere(lost).tolist() if lost.any() else ():
        cell = original(*place)
        lost[tuple(place)] = isinstance(cell, Integral) and int(cell) != float(cell)
    if lost.any():
        _refuse_loss(lost, np.ma.getmaskarray(array), name)


def _as_int64(cells: Array, like: Array, name: str) -> Array:
    exact = np.zeros_like(like, dtype=np.int64)  # Keeps the mask.
    try:
        np.asarray(exact).flat[:] = [int(cell) for cell in cells.flat]
    except OverflowError:
        raise Error(
            f"{name} has integers that no one 64-bit type holds; convert it yourself"
        ) from None
    return exact


def _refuse_loss(lost: Mask, mask: Mask | None, name: str) -> None:
    places = np.argwhere(lost if mask is None else lost & ~mask)
    if len(places):
        cell = ",".join(map(str, places[0]))
        raise Error(f"cell {cell} of {name} would be rounded as a float64; convert it yourself")
