"""Races the pruned jobs on sequences beside `dtw_pairwise`, wildboar, dtaidistance and tslearn."""

import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gridwalk
import numpy as np
from aeon.datasets import load_gunpoint, load_osuleaf
from dtaidistance import dtw, dtw_barycenter
from gridwalk.sklearn import DTWKMeans
from numpy.lib.stride_tricks import sliding_window_view
from race import Contender, Race
from threadpoolctl import ThreadpoolController
from tslearn.clustering import TimeSeriesKMeans

RANDOM = np.random.default_rng(1)
ONE: dict[str, Any] = {"metric": "sqeuclidean", "threads": 1}

# wildboar needs an older scikit-learn, so it answers from a Python of its own.
WILDBOAR = Path(__file__).resolve().parents[1] / "build/wildboar/bin/python"
SERVER = """
import sys, numpy
from wildboar.distance import pairwise_subsequence_distance as search
queries, series = numpy.load(sys.argv[1]).values()
for _ in sys.stdin:
    params = {"r": 12.5 / queries.shape[1]}
    found = [search(q, series, metric="scaled_dtw", metric_params=params) for q in queries]
    print(sum(best**2 for best in found), flush=True)
"""


def walks(*shape: int) -> Any:
    return RANDOM.normal(size=shape).cumsum(-1)


def normalised(xs: Any) -> Any:
    return (xs - xs.mean(-1, keepdims=True)) / xs.std(-1, keepdims=True)


def nearest(name: str, queries: Any, series: Any, windowed: bool = True) -> Race:
    window = round(queries.shape[1] / 10) if windowed else None
    contenders: dict[str, Contender] = {
        "gridwalk": lambda: gridwalk.dtw_nearest(queries, series, window=window, **ONE)[0].sum(),
        "only dtw_pairwise": lambda: (
            gridwalk.dtw_pairwise(queries, series, window=window, **ONE).min(1).sum()
        ),
    }
    return f"nearest: {name}, window {window}", contenders, 0


def neighbours() -> Iterator[Race]:
    for name, load in ("GunPoint", load_gunpoint), ("OSULeaf", load_osuleaf):
        test, train = (load(split=split)[0][:, 0] for split in ("test", "train"))
        yield nearest(name, test, train)
    yield nearest(name, test, train, windowed=False)
    yield nearest(
        "200 in 1000 random walks of 256", normalised(walks(200, 256)), normalised(walks(1000, 256))
    )
    yield nearest(
        "white noise, 100 in 300 of 256",
        RANDOM.normal(size=(100, 256)),
        RANDOM.normal(size=(300, 256)),
    )


def shape_search() -> Iterator[Race]:
    """How much can be pruned depends on the query, so there are several."""
    queries, series = walks(5, 128), walks(200_000)

    def ours() -> float:
        found = (gridwalk.dtw_search(q, series, normalize=True, window=12, **ONE) for q in queries)
        return sum(best.score for (best,) in found)

    def unpruned() -> float:
        stretches = normalised(sliding_window_view(series, 128))
        return sum(
            gridwalk.dtw_pairwise([q], stretches, window=12, **ONE).min()
            for q in normalised(queries)
        )

    with tempfile.TemporaryDirectory() as folder:
        np.savez(file := Path(folder, "input.npz"), queries, series)
        with subprocess.Popen(
            [WILDBOAR, "-c", SERVER, file], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        ) as server:

            def wildboar() -> float:
                assert server.stdout
                print(file=server.stdin, flush=True)
                return float(server.stdout.readline())

            contenders: dict[str, Contender] = {
                "gridwalk": ours,
                "wildboar": wildboar,
                "only dtw_pairwise of the stretches": unpruned,
            }
            yield "normalised search: 5 queries of 128 in 200,000, window 12", contenders, 1e-6


def averages() -> Iterator[Race]:
    xs = walks(3000, 24)
    rounds: dict[str, Contender] = {
        "gridwalk": lambda: gridwalk.dtw_average(xs, xs[0], 1, threads=1).sum(),
        "dtaidistance": lambda: dtw_barycenter.dba_loop(
            xs, xs[0].copy(), max_it=1, thr=None, use_c=True
        ).sum(),
    }
    yield "average: one round over 3000 series of 24", rounds, 1e-9

    some = normalised(walks(200, 100))[..., None]
    # tslearn averages up to 30 times in a round, whatever it is told.
    both: dict[str, Any] = {"init": some[:4], "max_iter": 5, "max_iter_barycenter": 30, "tol": 0}

    def fit(model: Any) -> float:
        return float(model.fit(some).n_iter_)

    clusters: dict[str, Contender] = {
        "gridwalk": lambda: fit(DTWKMeans(4, n_jobs=1, **both)),
        "tslearn": lambda: fit(TimeSeriesKMeans(4, metric="dtw", **both)),
    }
    yield "k-means: five rounds over 200 series of 100", clusters, 0


def cliffs() -> Iterator[Race]:
    x, y = walks(2, 1_000_000)
    narrow: dict[str, Contender] = {
        "gridwalk": lambda: gridwalk.dtw(x, y, window=2, route=False, **ONE).score,
        "only with the route": lambda: gridwalk.dtw(x, y, window=2, **ONE).score,
        "dtaidistance": lambda: dtw.distance_fast(x, y, window=3, use_pruning=False) ** 2,
    }
    yield "narrow window: 2 on a million frames", narrow, 1e-9
    yield from map(embeddings, ("float64", "float32"))


def embeddings(dtype: str) -> Race:
    a, b = RANDOM.normal(size=(2, 1000, 768)).astype(dtype)
    pools = ThreadpoolController()

    def by_product() -> float:
        rows, cols = (each / np.linalg.norm(each, axis=1, keepdims=True) for each in (a, b))
        with pools.limit(limits=1):
            return gridwalk.solve(1 - rows @ cols.T, "dtw", threads=1).score

    wide: dict[str, Contender] = {
        "gridwalk": lambda: gridwalk.dtw(a, b, "cosine", threads=1).score,
        "only a matrix product, and solve": by_product,
    }
    return f"embeddings: cosine on 1000 x 1000 frames of 768, {dtype}", wide, 1e-6


def races() -> Iterator[Race]:
    for part in neighbours, shape_search, averages, cliffs:
        yield from part()
