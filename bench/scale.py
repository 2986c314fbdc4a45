"""Races long pairs, the edit metrics, and the jobs that lie just beside the usual ones."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Any

import gridwalk
import numpy as np
from aeon.distances import msm_pairwise_distance, twe_pairwise_distance
from dtaidistance import dtw
from race import Contender, Race, whole_process

RANDOM = np.random.default_rng(3)
WARPED_COPY = """
x = random.normal(size=length).cumsum()
frames = numpy.arange(length)
speed = numpy.exp(0.3 * numpy.interp(frames, numpy.linspace(0, length, 50), random.normal(size=50)))
clock = speed.cumsum() - speed[0]
y = numpy.interp(clock * (length - 1) / clock[-1], frames, x) + random.normal(0, 0.05, length)
"""


def walks(*shape: int) -> Any:
    values = RANDOM.normal(size=shape).cumsum(-1)
    return (values - values.mean(-1, keepdims=True)) / values.std(-1, keepdims=True)


def timed(call: Any, *arguments: Any, **keywords: Any) -> Contender:
    def run() -> None:
        call(*arguments, threads=1, **keywords)

    return run


def long_pairs(length: int = 100_000, **rules: Any) -> Race:
    scope: dict[str, Any] = {"numpy": np, "random": RANDOM, "length": length}
    exec(WARPED_COPY, scope)
    x, y, unrelated = scope["x"], scope["y"], RANDOM.normal(size=length).cumsum()
    contenders = {
        "a warped copy": timed(gridwalk.dtw, x, y, **rules),
        "an unrelated walk": timed(gridwalk.dtw, x, unrelated, **rules),
    }
    return f"long pairs: two of {length}, route {rules or ''}", contenders, 0


def edit_metrics() -> Iterator[Race]:
    xs = walks(150, 150)

    def ours(metric: str) -> float:
        return float(gridwalk.dtw_pairwise(xs, metric=metric, threads=1).sum())

    for metric, peer in ("msm", msm_pairwise_distance), ("twe", twe_pairwise_distance):
        contenders: dict[str, Contender] = {
            "gridwalk": partial(ours, metric),
            "aeon": lambda peer=peer: peer(xs, n_jobs=1).sum(),  # type: ignore[misc]
            "only plain all pairs": timed(gridwalk.dtw_pairwise, xs, metric="sqeuclidean"),
            "only dtw_nearest": timed(gridwalk.dtw_nearest, xs, metric=metric),
        }
        yield f"edit metrics: all pairs of 150 of 150, {metric}", contenders, 1e-9


def nearest(window: int | None) -> Race:
    queries, series = walks(100, 128), walks(1000, 128)
    ragged = [
        [walks(length) for length in RANDOM.integers(120, 137, count)] for count in (100, 1000)
    ]
    spiked = series.copy()
    spiked[5, 7] = 1e9
    find = partial(timed, gridwalk.dtw_nearest, metric="sqeuclidean", window=window)
    contenders = {
        "lengths of 128": find(queries, series),
        "lengths of 120 to 136": find(*ragged),
        "symmetricP1": find(queries, series, steps="symmetricP1"),
        "one value of 1e9": find(queries, spiked),
    }
    return f"beside the usual: nearest, 100 in 1000, window {window}", contenders, 0


def short_pair() -> Race:
    x, y = walks(2, 24)

    def ours() -> float:
        return sum(gridwalk.dtw(x, y, "sqeuclidean", route=False).score for _ in range(1000))

    def theirs() -> float:
        return sum(math.pow(dtw.distance_fast(x, y, use_pruning=False), 2) for _ in range(1000))

    return (
        "sequences: one pair of 24, score, 1000 times",
        {"gridwalk": ours, "dtaidistance": theirs},
        1e-9,
    )


def windowed() -> Race:
    contenders = {
        f"{length} frames": timed(gridwalk.dtw_pairwise, walks(48, length), window=10)
        for length in (2048, 2049)
    }
    return "beside the usual: all pairs of 48, window 10", contenders, 0


def searches() -> Race:
    query, series = walks(128), walks(200_000)
    search = partial(
        timed, gridwalk.dtw_search, query, metric="sqeuclidean", normalize=True, window=12
    )
    contenders = {
        "the best match in a walk": search(series),
        "the best 100": search(series, 100),
        "the best in a flat signal": search(np.zeros_like(series)),
    }
    return "beside the usual: a normalised search of 200,000", contenders, 0


def races() -> Iterator[Race]:
    yield long_pairs()
    yield whole_process(
        "long pairs: a million samples and a warped copy, route",
        f"length = 1_000_000{WARPED_COPY}",
        "gridwalk.dtw(x, y, threads=1)",
    )
    yield from edit_metrics()
    yield from (nearest(12), nearest(None), short_pair(), windowed(), searches())
