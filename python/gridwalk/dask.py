"""`dtw_pairwise` and `dtw_nearest` as lazy Dask arrays.

They take the arguments of the ordinary functions, except `progress`, which Dask shows itself. The
results are the same bit for bit, or under `gamma` up to rounding.

They need the extra: pip install "gridwalk[dask]". A set of series is a NumPy array, a Dask array or
a list. `chunks` is the number of series along a block's side, or a pair for its two sides. By
default a Dask array keeps its own chunks, and other input gets 1024. `threads` is the number for
each task. It defaults to 1, because Dask runs a task on each core.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import _core, _sequences, _words
from ._arrays import Array, as_samples
from ._core import Error
from ._extras import needing
from ._items import shapes_in
from ._sequences import as_set, holds_objects, is_listed, refuse_one_series, rule_words

with needing("dask", "gridwalk.dask"):
    import dask.array as da
    from dask.base import tokenize
    from dask.delayed import delayed
    from dask.highlevelgraph import HighLevelGraph

__all__ = ["dtw_nearest", "dtw_pairwise"]

Chunks = int | tuple[int, int] | None


def dtw_pairwise(
    xs: Any,
    ys: Any = None,
    metric: str = "euclidean",
    *,
    chunks: Chunks = None,
    time_axis: int | None = None,
    threads: int = 1,
    **keywords: Any,
) -> da.Array:
    """The matrix of scores. Where it is symmetric, each block is computed once.

    >>> import gridwalk.dask
    >>> gridwalk.dask.dtw_pairwise([[1, 2, 3, 3], [1, 3], [2, 2, 5]], chunks=2)[0].compute()
    array([0., 1., 4.])
    """
    rows, cols, job = _plan({"xs": xs, "ys": ys}, chunks, metric, time_axis, threads, keywords)
    is_itself = ys is None and rows.sizes == cols.sizes
    is_mirrored = is_itself and _core.is_symmetric(metric, rule_words(keywords, time_axis))
    name = "dtw-pairwise-" + tokenize(rows.array.name, cols.array.name, job, is_itself)
    tasks: dict[Any, Any] = {}
    for (i, one), (j, other) in itertools.product(rows.blocks(), cols.blocks()):
        if is_mirrored and j < i:
            tasks[name, i, j] = np.transpose, (name, j, i)
        else:
            firsts = rows.firsts[i], cols.firsts[j]
            tasks[name, i, j] = job.pairwise, one, None if is_itself and i == j else other, *firsts
    graph = HighLevelGraph.from_collections(name, tasks, [rows.array, cols.array])
    return da.Array(graph, name, (rows.sizes, cols.sizes), np.float64)


def dtw_nearest(
    queries: Any,
    series: Any = None,
    k: int = 1,
    metric: str = "euclidean",
    *,
    chunks: Chunks = None,
    time_axis: int | None = None,
    threads: int = 1,
    **keywords: Any,
) -> tuple[da.Array, da.Array]:
    """The scores and the indices of each query's `k` nearest series.

    Compute both in one call of `dask.compute`, so that they share their tasks.

    >>> import dask, gridwalk.dask
    >>> scores, indices = dask.compute(*gridwalk.dask.dtw_nearest([[1, 3], [9], [1, 2]], chunks=2))
    >>> scores.tolist(), indices.tolist()
    ([[1.0], [14.0], [1.0]], [[2], [0], [0]])
    """
    sets = {"queries": queries, "series": series}
    rows, cols, job = _plan(sets, chunks, metric, time_axis, threads, keywords)
    _sequences.dtw_nearest([], [], k, **job.arguments)  # It checks `k` and the goal.
    scores, indices = [], []
    others = cols.array.to_delayed().ravel()
    for i, block in enumerate(rows.array.to_delayed().ravel()):
        parts = [
            delayed(job.nearest, pure=True)(block, other, k, series is None, rows.firsts[i], first)
            for other, first in zip(others, cols.firsts, strict=True)
        ]
        best = delayed(_best_of, pure=True, nout=2)(parts, k)
        scores.append(da.from_delayed(best[0], (rows.sizes[i], k), np.float64))
        indices.append(da.from_delayed(best[1], (rows.sizes[i], k), np.int64))
    return da.concatenate(scores), da.concatenate(indices)


def _best_of(parts: list[tuple[Array, Array]], k: int) -> tuple[Array, Array]:
    scores, indices = (np.concatenate(each, axis=1) for each in zip(*parts, strict=True))
    order = np.argsort(scores, axis=1, kind="stable")[:, :k]
    return np.take_along_axis(scores, order, 1), np.take_along_axis(indices, order, 1)


@dataclass(frozen=True)
class _Job:
    """What each task does with its two blocks of series."""

    arguments: dict[str, Any]

    def pairwise(self, xs: Array, ys: Array | None, first_x: int, first_y: int) -> Array:
        try:
            return _sequences.dtw_pairwise(xs, ys, **self.arguments)
        except Error as error:
            raise Error(
                f"in the block whose xs begin at {first_x}, and ys at {first_y}: {error}"
            ) from None

    def nearest(
        self, queries: Array, series: Array, k: int, is_itself: bool, first_query: int, first: int
    ) -> tuple[Array, Array]:
        # A query that is among these series finds itself too, which takes one more place.
        overlaps = is_itself and first - len(queries) < first_query < first + len(series)
        try:
            scores, indices = _sequences.dtw_nearest(
                queries, series, k + overlaps, **self.arguments
            )
        except Error as error:
            raise Error(
                f"in the block whose queries begin at {first_query}, and series at {first}: {error}"
            ) from None
        indices[indices >= 0] += first
        if overlaps:
            itself = indices == first_query + np.arange(len(queries))[:, None]
            scores[itself], indices[itself] = np.inf, -1
        return scores, indices


class _Blocks:
    """A set of series, cut into blocks along its first axis alone."""

    def __init__(self, array: Any, size: int | None) -> None:
        if isinstance(array, da.Array):
            self.array = array.rechunk((size or array.chunks[0], *array.shape[1:]))
        else:
            self.array = da.from_array(array, (size or 1024, *array.shape[1:]), asarray=False)
        self.sizes: tuple[int, ...] = self.array.chunks[0]
        self.firsts = [0, *itertools.accumulate(self.sizes)][:-1]

    def blocks(self) -> list[tuple[int, tuple[Any, ...]]]:
        """Each block's position and key."""
        rest = (0,) * (self.array.ndim - 1)
        return [(k, (self.array.name, k, *rest)) for k in range(len(self.sizes))]


def _as_array(sequences: Any, name: str) -> Any:
    if isinstance(sequences, da.Array):
        if np.isnan(sequences.shape).any():
            raise Error(f"{name} has chunks of unknown size; call its compute_chunk_sizes()")
        return sequences
    if isinstance(sequences, Iterator):
        sequences = list(sequences)
    if is_listed(sequences):
        listed = np.empty(len(sequences), object)
        for k, each in enumerate(sequences):
            # Dask copies the array that it is given, but not the arrays inside it.
            listed[k] = _with_mask(each, f"{name}[{k}]").copy()
        return listed
    return _with_mask(sequences, name)


def _with_mask(data: Any, name: str) -> Array:
    values, mask = as_samples(data, name)
    return values if mask is None else np.ma.MaskedArray(values, mask)


def _sample_of(array: Any) -> Any:
    """A stand-in for a Dask array, so that its shape can be checked without computing it."""
    if not isinstance(array, da.Array):
        return array
    return [] if holds_objects(array) else np.broadcast_to(np.ones((), array.dtype), array.shape)


def _plan(
    sets: dict[str, Any],
    chunks: Chunks,
    metric: str,
    time_axis: int | None,
    threads: int,
    keywords: dict[str, Any],
) -> tuple[_Blocks, _Blocks, _Job]:
    """Cuts both sets into blocks. Bad arguments are refused here, before any task runs."""
    arrays = {
        name: _as_array(each, name)
        for k, (name, each) in enumerate(sets.items())
        if k == 0 or each is not None
    }
    samples = [as_set(_sample_of(array), name, time_axis) for name, array in arrays.items()]
    for (name, array), other in zip(arrays.items(), samples[::-1], strict=True):
        if len(arrays) == 2:
            refuse_one_series(array.shape, name, other, time_axis)
    _core.is_symmetric(_words.required_word(metric, "metric"), rule_words(keywords, time_axis))
    shapes = {shape for sample in samples for shape in shapes_in(sample)}
    if time_axis is None and len(shapes) == 1:
        _core.check_time_axis(*shapes.pop())
    if keywords.get("precision") == "input":  # It is settled for the whole call, not for a block.
        items: list[Any] = [
            item for each in samples for item in (each if isinstance(each, list) else [each])
        ]
        types = [item[0].dtype for item in items]
        is_narrow = bool(types) and all(
            dtype.kind == "f" and dtype.itemsize <= 4 for dtype in types
        )
        keywords = {**keywords, "precision": "float32" if is_narrow else "float64"}
    sizes = [
        None if size is None else _words.whole(size, "chunks", least=1)
        for size in (chunks if isinstance(chunks, tuple) else (chunks, chunks))
    ]
    if len(sizes) != 2:
        raise Error(f"chunks must be a number of series, or a pair of those, not {chunks!r}")
    first, *others = arrays.values()
    rows = _Blocks(first, sizes[0])
    cols = rows if not others and sizes[0] == sizes[1] else _Blocks([first, *others][-1], sizes[1])
    arguments = {
        "metric": metric,
        "time_axis": time_axis or 0,
        "threads": _words.whole(threads, "threads"),
    }
    return rows, cols, _Job({**arguments, **keywords})
