"""Races soft-DTW: scores and averages beside tslearn, and the loss beside pysdtw."""

from collections.abc import Iterator
from typing import Any

import gridwalk
from race import Race, whole_process
from scale import walks
from tslearn.barycenters import softdtw_barycenter
from tslearn.metrics import cdist_soft_dtw


def all_pairs() -> Race:
    xs, ys = walks(2, 30, 150)
    return (
        "soft: all pairs of 30 and 30 series of 150",
        {
            "gridwalk": lambda: gridwalk.dtw_pairwise(
                xs, ys, "sqeuclidean", gamma=1, threads=1
            ).sum(),
            "tslearn": lambda: cdist_soft_dtw(xs, ys, gamma=1.0).sum(),
        },
        1e-10,
    )


def average() -> Race:
    """Both start from the plain mean."""
    xs = walks(50, 150)

    def objective(found: Any) -> float:
        return float(gridwalk.dtw_pairwise([found], xs, "sqeuclidean", gamma=1, threads=1).sum())

    return (
        "soft: the average of 50 series of 150",
        {
            "gridwalk": lambda: objective(
                gridwalk.dtw_average(xs, xs.mean(0), 12, gamma=1, threads=1)
            ),
            "tslearn": lambda: objective(softdtw_barycenter(xs, gamma=1.0)),
        },
        0.01,
    )


def loss(batch: int, frames: int, features: int) -> Race:
    import numba
    import pysdtw
    import torch
    from gridwalk.torch import soft_dtw

    torch.set_num_threads(1)
    numba.set_num_threads(1)
    x, y = torch.tensor(walks(2, batch, features, frames)).mT.float().contiguous()
    theirs = pysdtw.SoftDTW(gamma=1.0, use_cuda=False)

    def both_ways(function: Any) -> float:
        score = function(x.detach().requires_grad_(), y).sum()
        score.backward()
        return float(score.detach())

    return (
        f"soft: a loss and its backward pass, {batch} pairs of {frames} x {features}",
        {"gridwalk": lambda: both_ways(soft_dtw), "pysdtw": lambda: both_ways(theirs)},
        1e-4,
    )


def races() -> Iterator[Race]:
    yield from (all_pairs(), average())
    yield whole_process(
        "soft: the gradient of one pair of 20,000",
        "x, y = random.normal(size=(2, 1, 20_000)).cumsum(-1)",
        "gridwalk.dtw_gradient(x, y, threads=1)",
    )


def torch_races() -> Iterator[Race]:
    yield from (loss(32, 200, 1), loss(64, 48, 1), loss(16, 400, 80))
