"""Sequences from Python: what is taken, what is refused, and the new rules' keywords."""

import pickle

import gridwalk
import matplotlib.figure
import numpy as np
import pytest
from scipy.spatial.distance import cdist

RANDOM = np.random.default_rng(1)
X, Y = RANDOM.normal(size=(70, 3)), RANDOM.normal(size=(55, 3))
COST = cdist(X, Y)


@pytest.mark.parametrize("metric", ["euclidean", "sqeuclidean", "cityblock", "cosine"])
def test_metrics_mean_what_scipy_means(metric):
    ours, expected = gridwalk.dtw(X, Y, metric), gridwalk.solve(cdist(X, Y, metric), "dtw")
    assert ours.score == pytest.approx(expected.score, rel=1e-13)
    assert np.array_equal(ours.route, expected.route)


def test_a_pair_goes_wherever_a_grid_goes():
    pair, walls = gridwalk.Pair(X, Y), RANDOM.random(COST.shape) < 0.03
    walls[0, 0] = walls[-1, -1] = False
    best = gridwalk.solve(pair, "dtw", walls=walls)
    assert np.array_equal(best.route, gridwalk.solve(COST, "dtw", walls=walls).route)
    assert gridwalk.verify(pair, best, "dtw", walls=walls)
    assert gridwalk.totals(pair, "dtw", walls=walls)[-1, -1] == best.score
    assert gridwalk.solve_batch([pair, COST], "dtw", walls=[walls, None])[0] == best
    assert gridwalk.solve(pickle.loads(pickle.dumps(pair)), "dtw") == gridwalk.dtw(X, Y)
    assert gridwalk.dtw(X, Y)._repr_svg_().startswith("<svg")


def test_a_pair_keeps_its_own_copy():
    x = X.copy()
    pair = gridwalk.Pair(x, Y)
    x[:] = np.nan
    assert gridwalk.solve(pair, "dtw") == gridwalk.dtw(X, Y)


@pytest.mark.parametrize("dtype", ["?", "u1", ">i2", "u8", "f2", "f4"])
def test_any_real_type_is_a_sequence(dtype):
    x, y = np.array([0, 1, 1, 0, 1], dtype)[::-1], np.array([1, 1, 0, 1], dtype)
    assert gridwalk.dtw(x, y) == gridwalk.dtw(x.astype(float), y.astype(float)[:, None])


def test_every_form_of_a_set_gives_the_scores_of_dtw():
    series = [RANDOM.normal(size=(length, 2)) for length in RANDOM.integers(1, 12, 40)]
    expected = [[gridwalk.dtw(x, y, time_axis=0, window=2).score for y in series] for x in series]
    padded = np.full((40, 11, 2), np.nan)
    for row, each in zip(padded, series, strict=True):
        row[: len(each)] = each
    objects = np.empty(40, object)
    objects[:] = series
    for xs in series, iter(series), padded, np.ma.masked_invalid(padded), objects:
        assert gridwalk.dtw_pairwise(xs, window=2).tolist() == expected
    assert gridwalk.dtw_pairwise(series[:3], padded, window=2).tolist() == expected[:3]
    assert gridwalk.dtw_pairwise([], padded).shape == (0, 40)
    assert gridwalk.dtw_pairwise([[1]], [[1, 2, 3]], steps="1:1,1:2,2:1").tolist() == [[np.inf]]


def test_a_search_stops_at_the_limit_or_the_end():
    series = [9, 1, 6, 1, 9, 9, 1, 5, 5, 1, 9]
    assert [match.score for match in gridwalk.dtw_search([1, 5, 1], series, 9, limit=1)] == [0, 1]
    assert len(gridwalk.dtw_search([1, 5, 1], series, 99)) == 6
    assert gridwalk.dtw_search([1, 5, 1], series, 0) == []


def test_starts_and_ends_are_lists_or_masks():
    starts, mask = [(0, 3), (4, 0)], np.zeros(COST.shape, bool)
    mask[-1, -5:] = True
    ends = np.argwhere(mask)
    best = min(gridwalk.solve(COST, "dtw", start=a, end=b).score for a in starts for b in ends)
    for start, end in (starts, mask), (set(starts), ends), ("0,3;4,0", ends.tolist()):
        assert gridwalk.solve(COST, "dtw", start=start, end=end).score == best


def test_a_tunnel_round_a_route_keeps_it():
    best = gridwalk.solve(COST, "dtw")
    columns = [best.route[best.route[:, 0] == row, 1] for row in range(70)]
    tunnel = [min(each) - 2 for each in columns], [max(each) + 2 for each in columns]
    assert gridwalk.solve(COST, "dtw", window=tunnel) == best
    assert np.isinf(gridwalk.totals(COST, "dtw", window=np.array(tunnel))).mean() > 0.8


def test_a_window_and_a_band_ignore_transposing():
    def scores(**rule):
        return {gridwalk.solve(cost, "dtw", **rule).score for cost in (COST[:20], COST[:20].T)}

    assert (len(scores(window=1)), len(scores(band=1))) == (1, 1)


def test_whole_penalties_keep_integers_exact():
    grid = [[2**60, 1], [1, 0]]
    assert gridwalk.solve(grid, "lattice", penalty=[1, 2]).score == 2**60 - 2
    assert isinstance(gridwalk.solve(grid, "lattice", penalty=0.5).score, float)


@pytest.mark.parametrize("rule", ["band", "window"])
def test_a_diagonal_between_edges_is_refused(rule):
    with pytest.raises(gridwalk.Error, match=f"a {rule} follows"):
        gridwalk.dtw(X, Y, start="top", end="bottom", **{rule: 3})


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: gridwalk.dtw(X.T, Y.T), r"3 x 70.*3 x 55.*transposing both"),
        (lambda: gridwalk.dtw(X, [[0, 1, np.inf]]), "frame 0 of y, in feature 2, is inf"),
        (lambda: gridwalk.dtw(X[None], Y), r"\(time, features\)"),
        (lambda: gridwalk.dtw([], Y), "x is empty"),
        (lambda: gridwalk.dtw(X, Y, "manhattan"), "not a metric.*cityblock"),
        (lambda: gridwalk.dtw(X, Y, window=1, band=1), "window and a band"),
        (lambda: gridwalk.dtw(X, Y, window=-1), "window must be a whole number"),
        (lambda: gridwalk.dtw(X, Y, window=([0], [1])), "1 first and 1 last.*70 rows"),
        (lambda: gridwalk.dtw([1, 2], [1, 2], window=([1, 0], [1, 1])), "first column decreases"),
        (lambda: gridwalk.dtw(X, Y, penalty=[1, 2]), "2 penalties for 3 steps"),
        (lambda: gridwalk.dtw(X, Y, penalty="1"), "penalty must be a number"),
        (lambda: gridwalk.dtw(X, Y, penalty=np.nan), "not a finite number"),
        (lambda: gridwalk.dtw(X, Y, penalty=1, steps="1:1,1:2"), "keep their row or their column"),
        (lambda: gridwalk.dtw(X, Y, penalty=-1, steps="four"), "penalties of 0 or more"),
        (lambda: gridwalk.dtw(X, Y, penalty=1, steps="four", goal="max"), "needs one-way moves"),
        (lambda: gridwalk.solve([[2**62, 0]], "dtw", penalty=2.0**62), "overflow int64"),
        (lambda: gridwalk.dtw(X, Y, start=[]), "start has no cells"),
        (lambda: gridwalk.dtw(X, Y, end=np.eye(3, dtype=bool)), r"\(3, 3\).*\(70, 55\)"),
        (lambda: gridwalk.dtw_pairwise([[1, 2]], end=np.eye(3, 1, dtype=bool)), "not a mask"),
        (lambda: gridwalk.dtw_pairwise([[1], [1, np.nan, 2]]), r"frame 1 of xs\[1\] is NaN"),
        (lambda: gridwalk.dtw_pairwise([X], [[1.0]]), r"xs\[0\] has.*ys\[0\] has"),
        (lambda: gridwalk.dtw_pairwise([[1, 2], [1]], end=(1, 1)), r"xs\[0\] against xs\[1\]"),
        (lambda: gridwalk.dtw_search(X, Y, limit=10**400), "limit is beyond"),
        (lambda: gridwalk.dtw_search(X, Y, window=3), "slope-limited"),
        (lambda: gridwalk.dtw_search(X, Y, start="top-left"), "no start or end"),
        (lambda: gridwalk.plot(COST[:9], gridwalk.dtw(X, Y)), "belongs to another"),
    ],
)
def test_bad_input_is_named(call, reason):
    with pytest.raises(gridwalk.Error, match=reason):
        call()


def test_an_unknown_keyword_is_a_type_error():
    with pytest.raises(TypeError, match="windw"):
        gridwalk.dtw(X, Y, windw=1)


def test_a_plot_shows_the_cells_the_route_and_both_sequences():
    best = gridwalk.dtw(X, Y)
    ax = gridwalk.plot(gridwalk.Pair(X, Y), best, matplotlib.figure.Figure().subplots())
    assert np.allclose(ax.images[0].get_array(), COST)
    assert np.array_equal(ax.lines[-1].get_xydata(), best.route[:, ::-1])
    left, top = ax.child_axes
    assert np.array_equal(left.lines[1].get_xdata(), X[:, 1])
    assert np.array_equal(top.lines[2].get_ydata(), Y[:, 2])


def test_a_plot_of_a_huge_grid_reads_no_more_cells_than_pixels():
    ax = matplotlib.figure.Figure(figsize=(3, 2), dpi=100).subplots()
    gridwalk.plot(gridwalk.Pair(np.ones((200_000, 6)), np.ones((300_000, 6))), ax=ax)
    assert 100 * 100 < ax.images[0].get_array().size <= 300 * 200
