"""Seeded comparisons with librosa, dtw-python and scikit-image, and the manual's examples."""

import doctest
import re
from functools import partial
from pathlib import Path

import dtw
import gridwalk
import librosa
import numpy as np
import pytest
from aeon import distances
from skimage.graph import route_through_array
from skimage.morphology import reconstruction

ROOT = Path(__file__).resolve().parents[2]
SHAPES = [(1, 1), (1, 9), (9, 1), (2, 2), (16, 16), (17, 65), (130, 47), (200, 300)]
PATTERNS = {"symmetric1": "down-right,right,down", "symmetric2": "down-right*2,right,down"}


@pytest.fixture(params=["real", "ties", "tenths"])
def kind(request):
    return request.param


@pytest.fixture(params=SHAPES, ids=str)
def cost(request, kind):
    """Whole numbers tie exactly. Sums of tenths differ by a rounding, or tie because of one."""
    random = np.random.default_rng(request.param)
    if kind == "real":
        return random.random(request.param)
    return random.integers(1, 4, request.param) / (10 if kind == "tenths" else 1)


def assert_same_warp(cost, kind, score, route, **rules):
    best = gridwalk.solve(cost, "dtw", **rules)
    assert best.score == score
    assert gridwalk.verify(cost, (score, route), "dtw", **rules)
    # The peers compare totals after adding the cell, where rounding can make two of them equal.
    if kind != "tenths":
        assert np.array_equal(best.route, route)


def test_librosa(cost, kind):
    totals, path = librosa.sequence.dtw(C=cost)
    assert_same_warp(cost, kind, totals[-1, -1], path[::-1])
    assert np.array_equal(gridwalk.totals(cost, "dtw"), totals)


def test_librosa_with_a_weighted_diagonal(cost, kind):
    totals, path = librosa.sequence.dtw(C=cost, weights_mul=np.array([2, 1, 1]))
    assert_same_warp(cost, kind, totals[-1, -1], path[::-1], steps=PATTERNS["symmetric2"])


def test_librosa_on_a_subsequence():
    cost = np.random.default_rng(7).random((20, 90))
    totals, path = librosa.sequence.dtw(C=cost, subseq=True)
    assert_same_warp(cost, "real", totals[-1].min(), path[::-1], start="top", end="bottom")


def test_librosa_with_added_weights(cost, kind):
    totals, path = librosa.sequence.dtw(C=cost, weights_add=np.array([0, 0.5, 0.25]))
    assert_same_warp(cost, kind, totals[-1, -1], path[::-1], penalty=[0, 0.5, 0.25])


@pytest.mark.parametrize("pattern", PATTERNS)
def test_dtw_python(cost, kind, pattern):
    theirs = dtw.dtw(cost, step_pattern=pattern)
    route = np.column_stack([theirs.index1, theirs.index2])
    assert_same_warp(cost, kind, theirs.distance, route, steps=PATTERNS[pattern])


SHIPPED = {name: each for name, each in vars(dtw).items() if isinstance(each, dtw.StepPattern)}
SHIPPED |= {
    f"Rabiner-Juang {kind}{weights}{smoothed:d}": dtw.rabinerJuangStepPattern(
        kind, weights, smoothed
    )
    for kind in range(1, 8)
    for weights in "abcd"
    for smoothed in (False, True)
}


@pytest.mark.parametrize("name", SHIPPED)
def test_every_pattern_of_dtw_python(name):
    random = np.random.default_rng(9)
    forms = [SHIPPED[name], *([name] if "symmetric" in name else [])]
    found = 0
    for shape in (1, 1), (2, 3), (7, 7), (9, 4), (40, 53), (130, 101), (90, 90):
        cost = random.random(shape)
        try:
            theirs = dtw.dtw(cost, step_pattern=SHIPPED[name])
        except ValueError:
            assert gridwalk.solve_batch([cost], "dtw", steps=SHIPPED[name]) == [None]
            continue
        found += 1
        for steps in forms:
            best = gridwalk.solve(cost, "dtw", steps=steps)
            assert best.score == pytest.approx(theirs.distance, rel=1e-12)
            assert gridwalk.verify(cost, best, "dtw", steps=steps)
            route = np.column_stack([theirs.index1, theirs.index2])
            assert gridwalk.verify(cost, (theirs.distance, route), "dtw", steps=steps)
    assert found >= 3


def test_flood_levels_are_a_reconstruction_by_erosion():
    heights = np.random.default_rng(10).normal(size=(60, 70))
    seed = np.full_like(heights, heights.max())
    seed[0] = heights[0]
    levels = gridwalk.totals(heights, goal="min", steps="eight", start="top", bottleneck=True)
    assert np.array_equal(levels, reconstruction(seed, heights, "erosion"))


@pytest.mark.parametrize("band", [0, 1, 7])
def test_dtw_python_in_a_sakoe_chiba_band(band):
    cost = np.random.default_rng(band).random((60, 60))
    window = {"window_type": "sakoechiba", "window_args": {"window_size": band}}
    theirs = dtw.dtw(cost, step_pattern="symmetric1", **window)
    route = np.column_stack([theirs.index1, theirs.index2])
    assert_same_warp(cost, "real", theirs.distance, route, band=band)


@pytest.mark.parametrize("geometric", [False, True])
@pytest.mark.parametrize("steps", ["four", "eight"])
def test_scikit_image(cost, steps, geometric):
    start, end = np.random.default_rng(8).integers(cost.shape, size=(2, 2))
    _, theirs = route_through_array(cost, start, end, steps == "eight", geometric)
    best = gridwalk.solve(cost, "terrain", start=start, end=end, steps=steps, geometric=geometric)
    assert best.score == (pytest.approx(theirs, rel=1e-13) if geometric else theirs)


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/python.md",
        "docs/sequences.md",
        "docs/soft.md",
        "docs/speech.md",
        "docs/maps.md",
    ],
)
def test_the_examples_in_the_manual_hold(page):
    blocks = re.findall(r"```pycon\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page, None, None)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted > 0
    assert failed == 0


@pytest.mark.parametrize("seed", range(5))
def test_msm_and_twe_are_aeons(seed):
    random = np.random.default_rng(seed)
    xs = [random.normal(size=(1, random.integers(5, 40))) for _ in range(9)]
    ours = partial(gridwalk.dtw_pairwise, time_axis=1)
    assert np.allclose(ours(xs, metric="msm"), distances.msm_pairwise_distance(xs))
    assert np.allclose(ours(xs, metric="twe"), distances.twe_pairwise_distance(xs))
    assert np.allclose(
        ours(xs, metric="msm", penalty=0.1), distances.msm_pairwise_distance(xs, c=0.1)
    )
    wide = random.normal(size=(9, 3, 20))
    assert np.allclose(
        ours(wide, metric="twe", penalty=0.5, stiffness=0.2),
        distances.twe_pairwise_distance(wide, lmbda=0.5, nu=0.2),
    )
