"""Monotonic alignment, as text-to-speech models call it."""

from __future__ import annotations

import sys
from typing import Any

import numpy as np

from ._arrays import Array, as_array, is_tensor, on_cpu
from ._core import Error
from ._progress import Progress
from ._results import NoRoute
from ._solve import solve_batch


def maximum_path(
    value: Any,
    mask: Any = None,
    implementation: str = "cython",
    *,
    threads: int = 0,
    progress: Progress = False,
) -> Any:
    """The best monotonic alignment of each [tokens, frames] item of `value`, as dense 0 and 1.

    Each item's `mask` is nonzero on a rectangle at its top-left, and the rest of the item is
    ignored. The result has the shape and type of `value * mask`: for a torch tensor, it is a
    tensor on the same device. An item with more tokens than frames raises `NoRoute`.

    `implementation` changes nothing. It is accepted so that calls written for the
    monotonic-alignment-search package work as they are.

    >>> import gridwalk, numpy
    >>> value = numpy.array([[[5, 4, 0, 0], [0, 1, 3, 9]]], dtype="float32")
    >>> gridwalk.maximum_path(value, numpy.ones_like(value)).tolist()
    [[[1.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 1.0]]]
    """
    if implementation not in ("cython", "numpy"):
        raise Error(f'implementation must be "cython" or "numpy", not {implementation!r}')
    scores, walls = as_array(on_cpu(value), "value")
    if scores.ndim != 3:
        raise Error(f"value must be [batch, tokens, frames], not of the shape {scores.shape}")
    if scores.size == 0:
        raise Error(f"value has an empty axis: its shape is {scores.shape}")
    kept, unknown = (None, None) if mask is None else as_array(on_cpu(mask), "mask")
    if kept is not None and unknown is not None:
        kept = np.where(unknown, kept.dtype.type(0), kept)
    shapes = [scores.shape[1:]] * len(scores) if kept is None else _shapes(kept, scores.shape)
    for item, (tokens, frames) in enumerate(shapes):
        if tokens > frames:
            raise NoRoute(f"item {item} has more tokens ({tokens}) than frames ({frames})")

    places = []
    results = solve_batch(
        scores, "monotonic", shapes=shapes, walls=walls, threads=threads, progress=progress
    )
    for item, best in enumerate(results):
        if best is None or best.route is None:
            raise NoRoute(f"item {item} has no alignment that avoids its walls")
        places.append(np.ravel_multi_index((item, *best.route.T), scores.shape))
    ones = np.concatenate(places)

    if is_tensor(value):
        torch = sys.modules["torch"]
        dtype = torch.promote_types(value.dtype, mask.dtype) if is_tensor(mask) else value.dtype
        path = torch.zeros(scores.shape, dtype=dtype, device=value.device)
        path.view(-1)[torch.from_numpy(ones).to(value.device)] = 1
    else:
        dtype = scores.dtype if kept is None else np.promote_types(scores.dtype, kept.dtype)
        path = np.zeros(scores.shape, dtype)
        path.reshape(-1)[ones] = 1
    return path


def _shapes(mask: Array, shape: tuple[int, ...]) -> list[tuple[int, ...]]:
    try:
        mask = np.broadcast_to(mask, shape)
    except ValueError:
        raise Error(f"mask has the shape {mask.shape}, but value has {shape}") from None
    shapes: list[tuple[int, ...]] = []
    for item, marks in enumerate(mask):
        kept = marks if marks.dtype == np.bool_ else marks != 0
        count = np.count_nonzero(kept)
        if count == 0:
            raise Error(f"item {item} has no tokens or no frames: its mask is all zero")
        tokens, frames = int(np.count_nonzero(kept[:, 0])), int(np.count_nonzero(kept[0]))
        if count != tokens * frames or not kept[:tokens, :frames].all():
            raise Error(f"the mask of item {item} is not a rectangle at its top-left")
        shapes.append((tokens, frames))
    return shapes
