"""Nearest series, shape searches and averages, through the package."""

import gridwalk
import numpy as np
import pytest

RANDOM = np.random.default_rng(1)


@pytest.mark.parametrize("metric", ["euclidean", "sqeuclidean", "cityblock", "cosine"])
def test_nearest_is_a_stable_sort(metric):
    queries, series = (
        [RANDOM.integers(1, 4, (RANDOM.integers(5, 9), 2)) for _ in range(n)] for n in (9, 80)
    )
    table = gridwalk.dtw_pairwise(queries, series, metric, window=2)
    scores, indices = gridwalk.dtw_nearest(queries, series, 4, metric, window=2)
    assert np.array_equal(indices, table.argsort(kind="stable")[:, :4])
    assert np.array_equal(scores, np.sort(table)[:, :4])


def test_too_few_neighbours_and_empty_sets():
    scores, indices = gridwalk.dtw_nearest([[1, 2], [1, 4]], k=2)
    assert (scores.tolist(), indices.tolist()) == ([[2, np.inf]] * 2, [[1, -1], [0, -1]])
    assert gridwalk.dtw_nearest([[1, 2]], [])[1].tolist() == [[-1]]
    assert gridwalk.dtw_nearest([], [[1, 2]], 3)[0].shape == (0, 3)
    assert gridwalk.dtw_search([1, 2, 3], [1, 2], normalize=True) == []


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: gridwalk.dtw_nearest([[1, 2]], k=0), "k must be .* 1 or more"),
        (lambda: gridwalk.dtw_nearest([[1, 2]], goal="max"), "goal must be min"),
        (lambda: gridwalk.dtw_nearest([[1, 2]], np.ones((9, 3, 2))), r"features.*series\[0\]"),
        (
            lambda: gridwalk.dtw_nearest([[1e200]], np.ones((9, 3)), metric="sqeuclidean"),
            "overflows",
        ),
        (lambda: gridwalk.dtw_average([]), "no sequences"),
        (lambda: gridwalk.dtw_average([[1, 2]], np.ones((3, 2))), "features"),
        (lambda: gridwalk.dtw_average([[1, 2], [1]], steps="1:1"), r"xs\[1\]: there is no route"),
        (lambda: gridwalk.dtw_search([1, 2], [1, 2], normalize=True, end="any"), "no start or end"),
        (lambda: gridwalk.dtw_search([1, 2], [1, 2], metric="cosine", normalize=True), "cosine"),
        (lambda: gridwalk.dtw_search([1, np.nan], [1, 2]), "frame 1 of the query"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(gridwalk.Error, match=cause):
        call()


@pytest.mark.parametrize("normalize", [False, True])
@pytest.mark.parametrize("gap", [np.nan, np.ma.masked])
def test_no_match_crosses_a_gap(gap, normalize):
    series = np.ma.array([1.0, 5, 5, 1, 9, 1, 5, 2])
    series[2] = gap
    matches = gridwalk.dtw_search([1, 5, 1], series, 9, normalize=normalize, steps="1:1,1:2")
    assert matches
    assert all(match.route[0, 1] > 2 for match in matches)


def test_a_faint_shape_is_found_far_along_a_high_and_spiky_series():
    query = RANDOM.normal(size=64).cumsum()
    series = 1e6 + RANDOM.normal(size=3_000_000).cumsum()
    series[1000::100_000] = 1e15
    series[-100:-36] = 1e6 + 1e-3 * query
    (match,) = gridwalk.dtw_search(query, series, metric="sqeuclidean", normalize=True, window=3)
    assert match.route[0].tolist() == [0, len(series) - 100]
    assert match.score < 1e-12


def test_an_average_is_laid_out_like_its_sequences():
    xs = RANDOM.normal(size=(5, 12, 3))
    average = gridwalk.dtw_average(xs)
    assert average.shape == (12, 3)
    assert np.array_equal(gridwalk.dtw_average(xs.swapaxes(1, 2), time_axis=1), average.T)
    assert np.array_equal(gridwalk.dtw_average(iter(xs), average), average)
    assert gridwalk.dtw_average(xs[..., 0], np.zeros(7)).shape == (7,)


@pytest.mark.parametrize("spike", [1e300, -1e308, 1e-300, 1e160])
@pytest.mark.parametrize("features", [1, 2])
def test_an_extreme_value_spoils_no_other_stretch(spike, features):
    random = np.random.default_rng(5)
    series = random.normal(size=(300, features))
    query = 3 * series[100:120] + 1
    for at in 5, 99, 120, 130:
        spiked = series.copy()
        spiked[at, 0] = spike
        (match,) = gridwalk.dtw_search(query, spiked, normalize=True, window=2)
        assert (match.route[0, 1], match.score) == (100, pytest.approx(0, abs=1e-12))
