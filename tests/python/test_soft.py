"""Soft scores and gradients, beside tslearn and finite differences."""

import subprocess
import sys

import gridwalk
import numpy as np
import pytest
from gridwalk.sklearn import DTWKMeans
from tslearn import barycenters, metrics

RANDOM = np.random.default_rng(5)
XS = RANDOM.normal(size=(9, 20, 2)).cumsum(1)
YS = RANDOM.normal(size=(9, 27, 2)).cumsum(1)


@pytest.mark.parametrize("gamma", [1e-3, 1, 100])
def test_scores_and_marginals_are_tslearns(gamma):
    ours = gridwalk.dtw_pairwise(XS, YS, "sqeuclidean", gamma=gamma)
    assert np.allclose(ours, metrics.cdist_soft_dtw(XS, YS, gamma=gamma), rtol=1e-12, atol=0)
    best = gridwalk.dtw(XS[0], YS[0], "sqeuclidean", gamma=gamma)
    assert (best.score, best.route) == (ours[0, 0], None)
    pair = gridwalk.Pair(XS[0], YS[0], "sqeuclidean")
    theirs = metrics.soft_dtw_alignment(XS[0], YS[0], gamma=gamma)[0]
    assert np.allclose(gridwalk.marginals(pair, "dtw", gamma=gamma), theirs, atol=1e-8)


@pytest.mark.parametrize("gamma", [0, 0.5])
@pytest.mark.parametrize("metric", ["sqeuclidean", "euclidean", "cityblock", "cosine"])
def test_gradients_agree_with_finite_differences(metric, gamma):
    def scores(xs, ys):
        return gridwalk.dtw_gradient(xs, ys, metric, gamma, steps="symmetric2", window=4)

    u, v = RANDOM.normal(size=XS.shape), RANDOM.normal(size=YS.shape)
    _, dxs, dys = scores(XS, YS)
    change = scores(XS + 1e-7 * u, YS + 1e-7 * v)[0] - scores(XS - 1e-7 * u, YS - 1e-7 * v)[0]
    assert np.allclose(change / 2e-7, (dxs * u).sum((1, 2)) + (dys * v).sum((1, 2)), atol=1e-4)


def test_gradients_have_the_shapes_of_their_inputs():
    padded = XS.copy()
    padded[1, 12:] = np.nan
    scores, dxs, dys = gridwalk.dtw_gradient(padded, YS)
    listed = gridwalk.dtw_gradient([XS[0].T, XS[1, :12].T], YS[:2].swapaxes(1, 2), time_axis=1)
    assert np.array_equal(listed[0], scores[:2])
    assert np.array_equal(listed[1][1], dxs[1, :12].T)
    assert np.array_equal(listed[2], dys[:2].swapaxes(1, 2))
    assert not dxs[1, 12:].any()
    assert gridwalk.dtw_gradient(XS[..., 0], YS[..., 0])[1].shape == (9, 20)
    with pytest.raises(gridwalk.Error, match="xs has 9 sequences and ys has 2"):
        gridwalk.dtw_gradient(XS, YS[:2])


def test_no_distance_and_no_route_give_a_gradient_of_0():
    assert not gridwalk.dtw_gradient(np.ones((1, 4, 2)), np.ones((1, 3, 2)), "euclidean")[1].any()
    scores, dxs, dys = gridwalk.dtw_gradient(XS[:, :5], YS, steps="symmetricP1")
    assert (scores.tolist(), dxs.any(), dys.any()) == ([np.inf] * 9, False, False)


def test_a_long_gradient_takes_little_memory():
    program = """
import gridwalk, numpy
x, y = numpy.random.default_rng(0).normal(size=(2, 1, 20_000))
_, dx, dy = gridwalk.dtw_gradient(x, y)
print(abs(dx.sum() + dy.sum()) < 1e-6 < abs(dx).sum())
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""
    is_balanced, kilobytes = subprocess.check_output([sys.executable, "-c", program]).split()
    assert is_balanced == b"True"
    assert int(kilobytes) < 290_000


def test_a_soft_average_is_as_good_as_tslearns():
    xs = np.sin(np.linspace(0, 6, 40) + np.random.default_rng(6).normal(0, 0.5, (12, 1)))

    def objective(average):
        return gridwalk.dtw_pairwise([average], xs, "sqeuclidean", gamma=1).sum()

    theirs = objective(barycenters.softdtw_barycenter(xs, gamma=1.0))
    assert objective(xs.mean(0)) > theirs + 0.005 * abs(theirs)
    assert objective(gridwalk.dtw_average(xs, gamma=1)) < theirs + 0.001 * abs(theirs)


def test_soft_k_means_takes_negative_scores():
    series = 0.1 * RANDOM.normal(size=(20, 15)) + np.arange(20)[:, None] % 2
    model = DTWKMeans(2, gamma=1.0, random_state=0).fit(series)
    assert (model.labels_ == model.labels_[0]).tolist() == [True, False] * 10
    scores = gridwalk.dtw_pairwise(series, model.cluster_centers_, "sqeuclidean", gamma=1)
    assert model.inertia_ == pytest.approx(scores.min(1).sum())
    assert model.inertia_ < 0
    assert model.n_iter_ < 10


def test_gridwalk_alone_imports_no_torch():
    program = "import gridwalk, sys; print('torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
