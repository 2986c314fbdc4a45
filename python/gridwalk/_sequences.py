"""Dynamic time warping from sequences, with no cost matrix."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _core, _words
from ._arrays import as_array
from ._core import Error
from ._items import Batch, Item
from ._pair import Pair, as_frames, has_time_axis
from ._results import Result
from ._rules import RuleKeywords, check_masks, in_words
from ._solve import solve

if TYPE_CHECKING:
    from typing_extensions import Unpack


def dtw(
    x: object,
    y: object,
    metric: str = "euclidean",
    *,
    time_axis: int | None = None,
    walls: object = None,
    route: bool = True,
    threads: int = 0,
    **keywords: Unpack[RuleKeywords],
) -> Result:
    """Warps one sequence onto another: `solve(Pair(x, y, metric), "dtw", ...)`.

    The route has a row (i, j) for each time that `x[i]` meets `y[j]`, and the score is the sum of
    their distances. No root is taken of it. `time_axis=1` takes (features, time).

    >>> import gridwalk
    >>> best = gridwalk.dtw([1, 2, 3, 3], [1, 3], window=1)
    >>> best.score, best.route.tolist()
    (1.0, [[0, 0], [1, 0], [2, 1], [3, 1]])
    """
    return solve(
        Pair(x, y, metric, time_axis), "dtw", walls=walls, route=route, threads=threads, **keywords
    )


def dtw_pairwise(
    xs: object,
    ys: object = None,
    metric: str = "euclidean",
    *,
    time_axis: int | None = None,
    threads: int = 0,
    **keywords: Unpack[RuleKeywords],
) -> NDArray[np.float64]:
    """The `dtw` score of each of `xs` against each of `ys`, or of `xs`; inf without a route.

    A set is (series, time), (series, time, features), or a list of sequences of any lengths.
    Frames of NaN at the end of a series are padding.

    >>> import gridwalk
    >>> gridwalk.dtw_pairwise([[1, 2, 3, 3], [1, 3], [2, 2, 5]]).tolist()
    [[0.0, 1.0, 4.0], [1.0, 0.0, 4.0], [4.0, 4.0, 0.0]]
    """
    return _core.dtw_pairwise(
        _as_set(xs, "xs", time_axis),
        None if ys is None else _as_set(ys, "ys", time_axis),
        _words.required_word(metric, "metric"),
        _in_words(keywords, time_axis),
        _words.whole(threads, "threads"),
    )


def dtw_nearest(
    queries: object,
    series: object = None,
    k: int = 1,
    metric: str = "euclidean",
    *,
    time_axis: int | None = None,
    threads: int = 0,
    **keywords: Unpack[RuleKeywords],
) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """The scores and the indices of each query's `k` nearest series, both (queries, k).

    They are what a stable sort of each row of `dtw_pairwise` gives, but most pairs are never
    warped. Without `series`, each query is compared with the others. Where there are too few
    routes, the score is inf and the index -1.

    >>> import gridwalk
    >>> scores, indices = gridwalk.dtw_nearest([[1, 2, 3]], [[9, 9], [1, 3], [1, 1, 2, 3]], k=2)
    >>> scores.tolist(), indices.tolist()
    ([[0.0, 1.0]], [[2, 1]])
    """
    return _core.dtw_nearest(
        _as_set(queries, "queries", time_axis),
        None if series is None else _as_set(series, "series", time_axis),
        _words.whole(k, "k", least=1),
        _words.required_word(metric, "metric"),
        _in_words(keywords, time_axis),
        _words.whole(threads, "threads"),
    )


def dtw_average(
    xs: Any,
    initial: object = None,
    iterations: int = 30,
    *,
    time_axis: int | None = None,
    threads: int = 0,
    **keywords: Unpack[RuleKeywords],
) -> NDArray[np.float64]:
    """The average of a set of sequences under warping (DBA), laid out like one of them.

    Each round warps the average onto every sequence under "sqeuclidean", and moves each frame to
    the mean of those that it met. It starts from `initial`, whose length it keeps, or else from the
    medoid. It stops after `iterations` rounds, or when nothing moves.

    >>> import gridwalk
    >>> gridwalk.dtw_average([[0, 4, 0, 0], [0, 0, 6, 0]]).tolist()
    [0.0, 5.0, 0.0, 0.0]
    """
    if isinstance(xs, Iterator) or _holds_objects(xs):
        xs = list(xs)
    average = _core.dtw_average(
        _as_set(xs, "xs", time_axis),
        None if initial is None else as_frames(initial, "initial", time_axis),
        _words.whole(iterations, "iterations"),
        _in_words(keywords, time_axis),
        _words.whole(threads, "threads"),
    )
    first = as_array(xs[0], "xs")[0] if isinstance(xs, list | tuple) else as_array(xs, "xs")[0][0]
    return average[:, 0] if first.ndim == 1 else average.T if time_axis == 1 else average


def dtw_search(
    query: object,
    series: object,
    k: int | None = None,
    limit: float | None = None,
    metric: str = "euclidean",
    normalize: bool = False,
    *,
    time_axis: int | None = None,
    threads: int = 0,
    **keywords: Unpack[RuleKeywords],
) -> list[Result]:
    """Up to `k` matches of `query` in `series`, best first, none with a score above `limit`.

    A match spans the frames `route[0, 1]` to `route[-1, 1]` of the series, both included. Each is
    the best that overlaps no earlier one. Without `k` it gives all that are within the limit, or
    one if there is no limit. No match crosses a frame of the series that is masked or has a NaN.

    `normalize=True` finds the query's shape at any level and scale. A match is then a stretch as
    long as the query; both are z-normalised, and warped from corner to corner within any `window`.

    >>> import gridwalk
    >>> matches = gridwalk.dtw_search([1, 5, 1], [9, 1, 6, 1, 9, 9, 1, 5, 5, 1, 9], k=2)
    >>> [(match.score, match.route[[0, -1], 1].tolist()) for match in matches]
    [(0.0, [6, 9]), (1.0, [1, 3])]
    """
    frames = as_frames(query, "the query", time_axis), as_frames(series, "the series", time_axis)
    return _core.dtw_search(
        *frames,
        None if k is None else _words.whole(k, "k"),
        None if limit is None else _words.real(limit, "limit"),
        _words.required_word(metric, "metric"),
        _in_words(keywords, time_axis),
        _words.whole(threads, "threads"),
        bool(_words.flag(normalize, "normalize")),
        Result,
    )


def _in_words(keywords: Mapping[str, Any], time_axis: int | None) -> tuple[dict[str, Any], bool]:
    check_masks(keywords, None)
    return in_words(keywords), has_time_axis(time_axis)


def _as_set(sequences: Any, name: str, time_axis: int | None) -> Batch:
    if isinstance(sequences, list | tuple | Iterator) or _holds_objects(sequences):
        items: list[Item] = [
            as_frames(each, f"{name}[{k}]", time_axis) for k, each in enumerate(sequences)
        ]
        return items
    values, mask = as_array(sequences, name)
    if values.ndim == 2:
        return values[..., None], None if mask is None else mask[..., None], None
    if values.ndim != 3:
        raise Error(
            f"{name} must be (series, time) or (series, time, features), not of the shape "
            f"{values.shape}"
        )
    if time_axis == 1:
        return values.swapaxes(1, 2), None if mask is None else mask.swapaxes(1, 2), None
    return values, mask, None


def _holds_objects(data: object) -> bool:
    """An array or a pandas column of sequences."""
    return getattr(data, "ndim", 0) == 1 and getattr(data, "dtype", None) == np.dtype(object)
