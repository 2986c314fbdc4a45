"""Computes the DTW scores of all pairs of series on a Dask cluster, a block of the matrix a task.

    pip install "dask[distributed]"
    python all_pairs_on_dask.py series.npy scores.npy --workers 4
    python all_pairs_on_dask.py series.npy scores.npy --scheduler tcp://scheduler:8786

The input is (series, time) or (series, time, features), and shorter series are padded with NaN.
The workers need gridwalk, but no shared folder. The matrix is symmetric, so only the blocks on and
above its diagonal are computed, and each is written to disk as it arrives.

With --nearest K there is no matrix, and most pairs are never warped. The output then has the fields
"score" and "index", for the K nearest others of each series.
"""

import argparse
from pathlib import Path
from typing import Any

import gridwalk
import numpy as np
from distributed import Client, as_completed

NEIGHBOUR = np.dtype([("score", np.float64), ("index", np.int64)])


def block_of_scores(xs: Any, ys: Any, metric: str, window: int | None) -> Any:
    # Dask already runs one task on each core.
    return gridwalk.dtw_pairwise(xs, ys, metric, window=window, threads=1)


def block_of_nearest(series: Any, first: int, args: argparse.Namespace) -> Any:
    queries = series[first : first + args.block]
    scores, indices = gridwalk.dtw_nearest(
        queries, series, args.nearest + 1, args.metric, window=args.window, threads=1
    )
    # Each series finds itself too, which goes to the back and is dropped.
    itself = indices == first + np.arange(len(queries))[:, None]
    order = itself.argsort(kind="stable")[:, :-1]
    return np.take_along_axis(np.rec.fromarrays([scores, indices], dtype=NEIGHBOUR), order, axis=1)


def fill_nearest(client: Client, series: Any, nearest: Any, args: argparse.Namespace) -> None:
    (sent,) = client.scatter([np.array(series)], hash=False)
    firsts = {
        client.submit(block_of_nearest, sent, first, args): first
        for first in range(0, len(series), args.block)
    }
    for task in as_completed(list(firsts)):
        first = firsts.pop(task)
        try:
            nearest[first : first + args.block] = task.result()
        except gridwalk.Error as error:
            raise SystemExit(f"in the block whose queries begin at {first}: {error}") from None
        task.release()


def connect(scheduler: str | None, workers: int | None) -> Client:
    if scheduler:
        return Client(scheduler)
    return Client(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    )


def fill(client: Client, series: Any, scores: Any, args: argparse.Namespace) -> None:
    parts = [slice(first, first + args.block) for first in range(0, len(series), args.block)]
    sent = client.scatter([np.array(series[part]) for part in parts], hash=False)
    places = {}
    for i, rows in enumerate(parts):
        for j, cols in enumerate(parts[i:], i):
            others = sent[j] if j > i else None
            task = client.submit(block_of_scores, sent[i], others, args.metric, args.window)
            places[task] = rows, cols
    for task in as_completed(list(places)):
        rows, cols = places.pop(task)
        try:
            block = task.result()
        except gridwalk.Error as error:
            raise SystemExit(
                f"in the block whose xs begin at {rows.start}, and ys at {cols.start}: {error}"
            ) from None
        scores[rows, cols], scores[cols, rows] = block, block.T
        task.release()


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("series", type=Path, help="the .npy file to read")
    parser.add_argument("scores", type=Path, help="the .npy file to write")
    parser.add_argument("--metric", default="euclidean")
    parser.add_argument("--window", type=int)
    parser.add_argument("--nearest", type=int, metavar="K", help="keep only so many a series")
    parser.add_argument("--block", type=int, default=1024, help="series along a block's side")
    cluster = parser.add_mutually_exclusive_group()
    cluster.add_argument("--scheduler", help="the address of a running scheduler")
    cluster.add_argument("--workers", type=int, help="local processes (default: one a core)")
    args = parser.parse_args()
    if not args.series.is_file():
        parser.error(f"{args.series} is not a file")
    if args.scores.resolve() == args.series.resolve():
        parser.error("the scores would replace the series; name another file")
    if any(count is not None and count < 1 for count in (args.block, args.nearest, args.workers)):
        parser.error("--block, --nearest and --workers must be at least 1")

    series = np.load(args.series, mmap_mode="r")
    # Only a whole matrix gets the name that was asked for.
    partial = args.scores.with_name(args.scores.name + ".partial")
    try:
        shape = len(series), args.nearest or len(series)
        scores = np.lib.format.open_memmap(
            partial, "w+", NEIGHBOUR if args.nearest else np.float64, shape
        )
        with connect(args.scheduler, args.workers) as client:
            (fill_nearest if args.nearest else fill)(client, series, scores, args)
        scores.flush()
        partial.replace(args.scores)
    finally:
        partial.unlink(missing_ok=True)


if __name__ == "__main__":
    main()
