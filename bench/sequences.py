"""Races from sequences to the answer, beside dtaidistance, aeon, librosa and dtw-python."""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any

import gridwalk
import librosa
import numpy as np
from aeon.distances import dtw_distance, dtw_pairwise_distance
from dtaidistance import dtw, dtw_ndim
from dtaidistance.subsequence.dtw import subsequence_alignment
from dtw import dtw as dtw_python
from race import Contender, Race, whole_process

RANDOM = np.random.default_rng(1)


def walks(*shape: int, axis: int = -1) -> Any:
    return RANDOM.normal(size=shape).cumsum(axis)


def all_pairs(xs: Any, threads: int = 1, **keywords: Any) -> Contender:
    return lambda: gridwalk.dtw_pairwise(
        xs, metric="sqeuclidean", threads=threads, **keywords
    ).sum()


def each_pair(pairs: Any, score: Callable[[Any, Any], float]) -> Contender:
    """Pruning saves much on some pairs and nothing on others, so one pair would mislead."""
    return lambda: sum(score(x, y) for x, y in pairs)


def one_pair() -> Iterator[Race]:
    each = partial(each_pair, walks(10, 2, 4000))
    ours = partial(gridwalk.dtw, metric="sqeuclidean", threads=1)

    def by_path(x: Any, y: Any) -> float:
        i, j = np.transpose(dtw.warping_path_fast(x, y))
        return float(((x[i] - y[j]) ** 2).sum())

    yield (
        "sequences: ten pairs of 4000, route",
        {"gridwalk": each(lambda x, y: ours(x, y).score), "dtaidistance": each(by_path)},
        1e-9,
    )
    scores: dict[str, Contender] = {
        "gridwalk": each(lambda x, y: ours(x, y, route=False).score),
        "dtaidistance": each(lambda x, y: dtw.distance_fast(x, y, use_pruning=False) ** 2),
        "aeon": each(dtw_distance),
    }
    yield "sequences: ten pairs of 4000, score", scores, 1e-9
    a, b = walks(2, 4000, 13, axis=1)
    frames: dict[str, Contender] = {
        "gridwalk": lambda: gridwalk.dtw(a, b, threads=1).score,
        "librosa": lambda: librosa.sequence.dtw(a.T, b.T)[0][-1, -1],
    }
    yield "sequences: 4000 frames of 13 features, route", frames, 1e-9


def patterns() -> Iterator[Race]:
    each = partial(each_pair, walks(10, 2, 3000))
    chains: dict[str, Contender] = {
        "gridwalk": each(lambda x, y: gridwalk.dtw(x, y, steps="symmetricP1", threads=1).score),
        "dtw-python": each(lambda x, y: dtw_python(x, y, step_pattern="symmetricP1").distance),
    }
    yield "sequences: symmetricP1 on ten pairs of 3000, route", chains, 1e-9
    x, y = walks(2, 3000)

    def run(bottleneck: bool) -> None:
        gridwalk.dtw(x, y, bottleneck=bottleneck, threads=1)

    forms: dict[str, Contender] = {"bottleneck": partial(run, True), "sum": partial(run, False)}
    yield "sequences: a bottleneck on two of 3000, route", forms, 0


def matrices() -> Iterator[Race]:
    def peers(xs: Any, radius: int | None) -> dict[str, Contender]:
        window = {"window": radius + 1} if radius else {}
        share = radius / xs.shape[1] if radius else None
        return {
            "dtaidistance": lambda: (
                dtw.distance_matrix_fast(xs, parallel=False, use_pruning=False, **window) ** 2
            ).sum(),
            "aeon": lambda: dtw_pairwise_distance(xs, window=share, n_jobs=1).sum(),
        }

    for count, length, radius in (300, 150, None), (300, 150, 15), (1000, 24, None):
        xs = walks(count, length)
        title = f"sequences: all pairs of {count} of {length}" + (
            f", window {radius}" if radius else ""
        )
        yield title, {"gridwalk": all_pairs(xs, window=radius)} | peers(xs, radius), 1e-9
    ragged = [walks(length, 12, axis=0) for length in RANDOM.integers(7, 30, 300)]
    contenders: dict[str, Contender] = {
        "gridwalk": all_pairs(ragged),
        "dtaidistance": lambda: (dtw_ndim.distance_matrix_fast(ragged, parallel=False) ** 2).sum(),
    }
    yield "sequences: all pairs of 300 of 7 to 29, 12 features", contenders, 1e-9


def searches() -> Iterator[Race]:
    query, series = RANDOM.normal(size=80), RANDOM.normal(size=80_000)

    def ours(k: int) -> Contender:
        return lambda: (
            gridwalk.dtw_search(query, series, k, metric="sqeuclidean", threads=1)[0].score
        )

    def theirs() -> float:
        best, *_ = subsequence_alignment(query, series, penalty=0, use_c=True).kbest_matches(20)
        return math.pow(best.distance, 2)

    contenders = {"gridwalk": ours(20), "only the best one": ours(1), "dtaidistance": theirs}
    yield "sequences: 20 matches of 80 in 80,000", contenders, 1e-9


def _job(long: bool, threads: int) -> float | None:
    random = np.random.default_rng(2)
    if long:
        x, y = random.normal(size=(2, 30_000))
        return gridwalk.dtw(x, y, "sqeuclidean", threads=threads).score
    return all_pairs(random.normal(size=(400, 150)), threads=threads)()


def two_threads() -> Iterator[Race]:
    with ProcessPoolExecutor(2) as pool:
        for long, title in (True, "two of 30,000, route"), (False, "all pairs of 400 of 150"):
            alone = partial(_job, long, 1)

            def side_by_side(job: Contender = alone) -> float | None:
                return [future.result() for future in [pool.submit(job), pool.submit(job)]][-1]

            contenders: dict[str, Contender] = {
                "two threads": partial(_job, long, 2),
                "one thread": alone,
                "two processes, a whole job each": side_by_side,
            }
            yield f"sequences, threads: {title}", contenders, 0


def memory() -> Iterator[Race]:
    yield whole_process(
        "sequences: 84,000 x 67,000 frames of 13 features, route",
        "x, y = (random.normal(size=(n, 13)) for n in (84_000, 67_000))",
        "gridwalk.dtw(x, y, threads=1)",
    )


def races() -> Iterator[Race]:
    for part in one_pair, patterns, matrices, searches, two_threads, memory:
        yield from part()
