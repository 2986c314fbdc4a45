"""Takes whatever holds numbers as a NumPy array, with no copy where possible and no loss."""

from __future__ import annotations

import sys
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._core import Error

Array = NDArray[Any]
Mask = NDArray[np.bool_]


def is_tensor(data: object) -> bool:
    """Whether it is a torch tensor. If torch has not been imported, it cannot be one."""
    torch = sys.modules.get("torch")
    return torch is not None and isinstance(data, torch.Tensor)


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
        elif hasattr(data, "__dlpack__") and not isinstance(data, np.ndarray):
            data = _from_dlpack(data, name)
        if isinstance(data, np.ma.MaskedArray) and data.mask is not np.ma.nomask:
            mask = np.asarray(data.mask)
        data = np.asarray(data)
    if data.dtype.kind == "V" and data.dtype.name == "bfloat16":  # As ml_dtypes adds it to NumPy.
        data = data.astype(np.float32)
    dtype = data.dtype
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


def as_walls(walls: object, shape: tuple[int, ...], mask: Mask | None) -> Mask | None:
    """One mask for the cells that `walls` marks and those that were masked."""
    if walls is None:
        return mask
    marked, _ = as_array(walls, "walls")
    if marked.shape != shape:
        raise Error(f"walls has the shape {marked.shape}, but the grid has {shape}")
    marked = marked.astype(np.bool_, copy=False)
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
    except (BufferError, RuntimeError, TypeError) as error:
        if hasattr(data, "__array__"):
            return np.asarray(data)
        raise Error(f"{name} cannot be read as an array in main memory: {error}") from error


def _from_lists(data: list[Any] | tuple[Any, ...], name: str) -> Array:
    try:
        masked = any(isinstance(row, np.ma.MaskedArray) for row in data)
        array: Array = np.ma.array(data) if masked else np.array(data)
    except ValueError as error:
        raise Error(f"{name} is ragged: its rows are not all of one length") from error
    # NumPy makes floats of integers that stand among floats, or of signed among unsigned ones.
    if array.dtype.kind == "f" and _could_be_integers(array):
        cells = np.array(data, dtype=object)
        if all(isinstance(cell, Integral) for cell in cells.flat):
            return _as_int64(cells, array, name)
        lost = [isinstance(cell, Integral) and int(cell) != float(cell) for cell in cells.flat]
        _refuse_loss(np.reshape(lost, cells.shape), np.ma.getmaskarray(array), name)
    return array


def _could_be_integers(array: Array) -> bool:
    if (np.abs(array) >= np.float64(2**53)).any():
        return True
    return array.size > 0 and array.dtype == np.float64 and bool((array == np.trunc(array)).all())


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
