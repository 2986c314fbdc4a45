"""Computes the DTW scores of all pairs of series on a Dask cluster, and stores them in blocks.

    pip install "gridwalk[dask]" distributed
    python all_pairs_on_dask.py series.npy scores --workers 4
    python all_pairs_on_dask.py series.npy scores --scheduler tcp://scheduler:8786

The input is (series, time) or (series, time, features), and shorter series are padded with NaN.
The workers write the folder `scores`, so they must all see it. Open it with
`dask.array.from_npy_stack`.
"""

import argparse
from pathlib import Path

import dask.array as da
import gridwalk.dask
import numpy as np
from distributed import Client


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("series", type=Path, help="the .npy file to read")
    parser.add_argument("scores", type=Path, help="the new folder to write")
    parser.add_argument("--metric", default="euclidean")
    parser.add_argument("--window", type=int)
    parser.add_argument("--block", type=int, default=1024, help="series along a block's side")
    cluster = parser.add_mutually_exclusive_group()
    cluster.add_argument("--scheduler", help="the address of a running scheduler")
    cluster.add_argument("--workers", type=int, help="local processes (default: one a core)")
    args = parser.parse_args()
    if args.scores.exists():
        parser.error(f"{args.scores} exists already")

    scores = gridwalk.dask.dtw_pairwise(
        np.load(args.series), metric=args.metric, window=args.window, chunks=args.block
    )
    local = {"n_workers": args.workers, "threads_per_worker": 1, "dashboard_address": "127.0.0.1:0"}
    with Client(args.scheduler) if args.scheduler else Client(**local):
        da.to_npy_stack(args.scores.resolve(), scores)


if __name__ == "__main__":
    main()
