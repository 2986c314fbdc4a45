"""Dynamic time warping from sequences, with no cost matrix."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _core, _words
from ._arrays import as_samples
from ._core import Error
from ._items import Batch, Item, shapes_in
from ._pair import Pair, as_frames, has_time_axis
from ._progress import Progress, tracked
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
    progress: Progress = False,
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
    if not route and walls is None and "start" not in keywords and "end" not in keywords:
        # For a short pair, the steps below would take longer than the warping.
        frames = as_frames(x, "x", time_axis), as_frames(y, "y", time_axis)
        words = (
            _words.required_word(metric, "metric"),
            (in_words(keywords) if keywords else {}, has_time_axis(time_axis)),
        )
        best = tracked(progress, _core.dtw_score, *frames, *words, _words.whole(threads, "threads"))
        if best is not None:
            return Result(*best)
    pair = Pair(x, y, metric, time_axis)
    return solve(
        pair, "dtw", walls=walls, route=route, threads=threads, progress=progress, **keywords
    )


def dtw_pairwise(
    xs: object,
    ys: object = None,
    metric: str = "euclidean",
    *,
    time_axis: int | None = None,
    threads: int = 0,
    progress: Progress = False,
    **keywords: Unpack[RuleKeywords],
) -> NDArray[np.float64]:
    """The `dtw` score of each of `xs` against each of `ys`, or of `xs`; inf without a route.

    A set is (series, time), (series, time, features), or a list of sequences of any lengths.
    Frames of NaN at the end of a series are padding.

    >>> import gridwalk
    >>> gridwalk.dtw_pairwise([[1, 2, 3, 3], [1, 3], [2, 2, 5]]).tolist()
    [[0.0, 1.0, 4.0], [1.0, 0.0, 4.0], [4.0, 4.0, 0.0]]
    """
    return tracked(
        progress,
        _core.dtw_pairwise,
        *as_sets({"xs": xs, "ys": ys}, time_axis),
        _words.required_word(metric, "metric"),
        rule_words(keywords, time_axis),
        _words.whole(threads, "threads"),
    )


def dtw_gradient(
    xs: Any,
    ys: Any,
    metric: str = "sqeuclidean",
    gamma: float = 1.0,
    *,
    time_axis: int | None = None,
    threads: int = 0,
    progress: Progress = False,
    **keywords: Any,
) -> tuple[NDArray[np.float64], Any, Any]:
    """The soft-DTW score of `xs[k]` against `ys[k]`, and its derivatives by both.

    The derivatives are shaped like the sets: an array for an array, and a list for a list. They are
    0 on padding, and for a pair with no route, whose score is infinite. With `gamma=0` the score is
    the best route's, and the derivatives follow that route.

    >>> import gridwalk
    >>> scores, dxs, dys = gridwalk.dtw_gradient([[1, 5]], [[1, 2, 4]], gamma=0)
    >>> scores.tolist(), dxs[0].tolist(), dys[0].tolist()
    ([2.0], [-2.0, 2.0], [0.0, 2.0, -2.0])
    """
    xs, ys = (list(each) if isinstance(each, Iterator) else each for each in (xs, ys))
    scores, dxs, dys = tracked(
        progress,
        _core.dtw_gradient,
        as_set(xs, "xs", time_axis),
        as_set(ys, "ys", time_axis),
        None,
        _words.required_word(metric, "metric"),
        rule_words({**keywords, "gamma": gamma}, time_axis),
        (True, True),
        _words.whole(threads, "threads"),
    )
    return scores, _shaped_like(xs, dxs, time_axis), _shaped_like(ys, dys, time_axis)


def _shaped_like(sequences: Any, values: NDArray[np.float64], time_axis: int | None) -> Any:
    """Gives flat `values`, which list each sequence frame by frame, the shapes of `sequences`."""

    def shaped(part: NDArray[np.float64], shape: tuple[int, ...], has_features: bool) -> Any:
        if has_features and time_axis == 1:
            return part.reshape(*shape[:-2], shape[-1], shape[-2]).swapaxes(-1, -2)
        return part.reshape(shape)

    if not is_listed(sequences):
        shape = tuple(np.shape(sequences))
        return shaped(values, shape, len(shape) == 3)
    shapes = [tuple(np.shape(each)) for each in sequences]
    parts = np.split(values, np.cumsum([math.prod(shape) for shape in shapes], dtype=int))
    return [
        shaped(part, shape, len(shape) == 2) for part, shape in zip(parts, shapes, strict=False)
    ]


def dtw_nearest(
    queries: object,
    series: object = None,
    k: int = 1,
    metric: str = "euclidean",
    *,
    time_axis: int | None = None,
    threads: int = 0,
    progress: Progress = False,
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
    return tracked(
        progress,
        _core.dtw_nearest,
        *as_sets({"queries": queries, "series": series}, time_axis),
        _words.whole(k, "k", least=1),
        _words.required_word(metric, "metric"),
        rule_words(keywords, time_axis),
        _words.whole(threads, "threads"),
    )


def dtw_average(
    xs: Any,
    initial: object = None,
    iterations: int = 30,
    *,
    time_axis: int | None = None,
    threads: int = 0,
    progress: Progress = False,
    **keywords: Unpack[RuleKeywords],
) -> NDArray[np.float64]:
    """The average of a set of sequences under warping (DBA), laid out like one of them.

    Each round warps the average onto every sequence under "sqeuclidean", and moves each frame to
    the mean of those that it met. It starts from `initial`, whose length it keeps, or else from the
    medoid. It stops after `iterations` rounds, or when nothing moves. Under a `gamma`, a frame
    moves to the mean of all frames, weighted by their marginals.

    >>> import gridwalk
    >>> gridwalk.dtw_average([[0, 4, 0, 0], [0, 0, 6, 0]]).tolist()
    [0.0, 5.0, 0.0, 0.0]
    """
    if isinstance(xs, Iterator) or holds_objects(xs):
        xs = list(xs)
    average = tracked(
        progress,
        _core.dtw_average,
        as_set(xs, "xs", time_axis),
        None if initial is None else as_frames(initial, "initial", time_axis),
        _words.whole(iterations, "iterations"),
        [],
        rule_words(keywords, time_axis),
        _words.whole(threads, "threads"),
    )
    first = (
        as_samples(xs[0], "xs")[0] if isinstance(xs, list | tuple) else as_samples(xs, "xs")[0][0]
    )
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
    progress: Progress = False,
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
    return tracked(
        progress,
        _core.dtw_search,
        *frames,
        None if k is None else _words.whole(k, "k"),
        None if limit is None else _words.real(limit, "limit"),
        _words.required_word(metric, "metric"),
        rule_words(keywords, time_axis),
        _words.whole(threads, "threads"),
        bool(_words.flag(normalize, "normalize")),
        Result,
    )


def rule_words(keywords: Mapping[str, Any], time_axis: int | None) -> tuple[dict[str, Any], bool]:
    check_masks(keywords, None)
    return in_words(keywords), has_time_axis(time_axis)


def as_sets(given: Mapping[str, Any], time_axis: int | None) -> list[Batch | None]:
    """Two sets by their names, of which the second may be None."""
    (name, first), (other_name, second) = given.items()
    if second is None:
        return [as_set(first, name, time_axis), None]
    sets = as_set(first, name, time_axis), as_set(second, other_name, time_axis)
    for (name, one), other in zip(given.items(), sets[::-1], strict=True):
        refuse_one_series(getattr(one, "shape", ()), name, other, time_axis)
    return list(sets)


def refuse_one_series(
    shape: tuple[int, ...], name: str, other: Batch, time_axis: int | None
) -> None:
    """Refuses an array that is given as a set, but is shaped like one series of `other`."""
    if len(shape) != 2 or not (shapes := shapes_in(other)):
        return
    longest, features = max(shapes)
    is_column = shape[1] == features == 1 and min(shape[0], longest) > 1
    if is_column or (features > 1 and shape[0 if time_axis == 1 else 1] == features):
        raise Error(
            f"{name} has the shape {shape}, which reads as {shape[0]} series of {shape[1]} "
            f"frame{'s' * (shape[1] > 1)}; if it is one series, wrap it in a list: [{name}]"
        )


def as_set(sequences: Any, name: str, time_axis: int | None) -> Batch:
    if is_listed(sequences) or isinstance(sequences, Iterator):
        items: list[Item] = [
            as_frames(each, f"{name}[{k}]", time_axis) for k, each in enumerate(sequences)
        ]
        return items
    values, mask = as_samples(sequences, name)
    if values.ndim == 2:
        return values[..., None], None if mask is None else mask[..., None], None
    if values.ndim != 3:
        raise Error(
            f"{name} must be (series, time) or (series, time, features), not of the shape "
            f"{values.shape}"
            + ("; if it is one series, wrap it in a list" if values.ndim == 1 else "")
        )
    if time_axis == 1:
        return values.swapaxes(1, 2), None if mask is None else mask.swapaxes(1, 2), None
    return values, mask, None


def is_listed(sequences: object) -> bool:
    """Whether a set holds each sequence as an object of its own, and so in any lengths."""
    return isinstance(sequences, list | tuple) or holds_objects(sequences)


def holds_objects(data: object) -> bool:
    """An array or a pandas column of sequences."""
    return getattr(data, "ndim", 0) == 1 and getattr(data, "dtype", None) == np.dtype(object)
