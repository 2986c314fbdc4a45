"""Aligns every .npy matrix in a folder on a Dask cluster, and saves each route under its name.

    pip install "dask[distributed]"
    python align_folder.py costs routes --workers 4
    python align_folder.py costs routes --scheduler tcp://scheduler:8786

Only paths and scores travel over the network, so every worker needs gridwalk and must see both
folders at the same paths. A matrix that fails is named, the others go on, and the exit status is 1.
"""

import argparse
import sys
from pathlib import Path

import gridwalk
import numpy as np
from distributed import Client


def align(matrix: Path, routes: Path, rules: str) -> float:
    # Dask already runs one task on each core.
    best = gridwalk.solve(gridwalk.load(matrix), rules, threads=1)
    assert best.route is not None
    np.save(routes / matrix.name, best.route)
    return best.score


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


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("matrices", type=Path, help="the folder to read")
    parser.add_argument("routes", type=Path, help="the folder to write")
    parser.add_argument("--rules", default="dtw", help="a preset (default: dtw)")
    cluster = parser.add_mutually_exclusive_group()
    cluster.add_argument("--scheduler", help="the address of a running scheduler")
    cluster.add_argument("--workers", type=int, help="local processes (default: one a core)")
    args = parser.parse_args()

    # Workers have working directories of their own.
    folder, routes = args.matrices.resolve(), args.routes.resolve()
    matrices = sorted(folder.glob("*.npy"))
    if not matrices:
        parser.error(f"{args.matrices} holds no .npy file")
    if routes == folder:
        parser.error("the routes would replace the matrices; name another folder")
    if args.workers is not None and args.workers < 1:
        parser.error("--workers must be at least 1")
    routes.mkdir(parents=True, exist_ok=True)

    status = 0
    with connect(args.scheduler, args.workers) as client:
        # Not pure: a file may have changed since the cluster last saw its path.
        scores = client.map(align, matrices, routes=routes, rules=args.rules, pure=False)
        for matrix, score in zip(matrices, scores, strict=True):
            try:
                print(matrix.name, score.result(), sep="\t")
            except (gridwalk.Error, gridwalk.NoRoute, OSError) as error:
                print(f"{matrix.name} failed: {error}", file=sys.stderr)
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
