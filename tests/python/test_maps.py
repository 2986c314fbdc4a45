"""Surfaces, Map and Field."""

import gc
import warnings
from concurrent.futures import ThreadPoolExecutor

import gridwalk
import numpy as np
import pytest
from skimage.graph import MCP, MCP_Geometric

GROUND = np.array([[True, False, True], [True, True, True]])


@pytest.fixture
def cost():
    random = np.random.default_rng(1)
    return np.where(random.random((130, 90)) < 0.2, np.inf, random.random((130, 90)))


@pytest.mark.parametrize("steps", ["four", "eight"])
def test_surfaces_agree_with_scikit_image(cost, steps):
    starts = np.argwhere(np.isfinite(cost))[[5, 4000, 9000]]
    theirs, _ = MCP_Geometric(cost, None, steps == "eight", (3, 0.5)).find_costs(starts)
    ours = gridwalk.totals(cost, "terrain", steps=steps, start=starts, cell_size=(3, 0.5))
    np.testing.assert_allclose(ours, theirs, rtol=1e-13)
    theirs, _ = MCP(cost, None, steps == "eight").find_costs(starts)
    assert np.array_equal(gridwalk.totals(cost, goal="min", steps=steps, start=starts), theirs)


def test_a_field_outlives_its_map_and_its_array(cost):
    starts = np.isfinite(cost) & (cost < 0.002)
    expected = gridwalk.totals(cost, "terrain", start=starts)
    field = gridwalk.Map(cost, "terrain").field(starts, limit=4)
    cost[:] = np.nan
    gc.collect()
    assert np.array_equal(field.totals, np.where(expected <= 4, expected, np.inf))
    for cell in np.argwhere(expected <= 4)[::50]:
        best = field.route_to(cell)
        assert best.score == expected[tuple(cell)]
        assert np.array_equal(best.route[0], np.argwhere(starts)[field.source[tuple(cell)]])
    with pytest.raises(gridwalk.NoRoute, match="limit"):
        field.route_to(np.argwhere(expected > 4)[0])


def test_threads_share_a_map(cost):
    land = gridwalk.Map(cost, "terrain")
    starts, ends = np.random.default_rng(2).choice(np.argwhere(np.isfinite(cost)), (2, 60))
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(land.solve, starts, ends))
    assert results == land.solve_many(starts, ends)
    for start, end, best in zip(starts, ends, results, strict=True):
        assert gridwalk.verify(cost, best, "terrain", start=start, end=end)
    assert land.solve_many([], []) == []


def test_octile_makes_walls_of_false_in_every_function(tmp_path):
    np.save(tmp_path / "one.npy", GROUND)
    np.save(tmp_path / "two.npy", [GROUND, GROUND])
    one, two = gridwalk.load(tmp_path / "one.npy"), gridwalk.load(tmp_path / "two.npy")
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        for grid in GROUND, GROUND.tolist(), one:
            assert gridwalk.solve(grid, "octile", end=(0, 2)).score == 4
        for batch in [GROUND, GROUND], np.stack([GROUND, GROUND]), two:
            assert [b.score for b in gridwalk.solve_batch(batch, "octile", end=(0, 2))] == [4, 4]
        assert gridwalk.totals(GROUND, "octile")[0].tolist() == [0, np.inf, 4]
        assert gridwalk.verify(GROUND, 4, "octile", end=(0, 2))
        assert (
            gridwalk.solve(gridwalk.load(tmp_path / "one.npy", rules="octile"), end=(0, 2)).score
            == 4
        )
        gridwalk.solve(GROUND, "terrain", walls=~GROUND)
        gridwalk.solve(GROUND, "dtw")


def test_no_route_names_a_start_or_end_on_a_wall():
    with pytest.raises(gridwalk.NoRoute, match="the start 0,1 is a wall"):
        gridwalk.solve(GROUND, "octile", start=(0, 1))
    with pytest.raises(gridwalk.NoRoute, match="every end is a wall"):
        gridwalk.Map([[1, np.inf, np.inf]], "terrain").solve((0, 0), [(0, 1), (0, 2)])
    with pytest.raises(gridwalk.NoRoute, match="no route leads"):
        gridwalk.solve([[1, np.inf, 1]], "terrain")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda land: gridwalk.Map(GROUND, "octile", end=(0, 0)), "no start or end"),
        (lambda land: gridwalk.Map(GROUND, "octile", cell_size="big"), "height, width"),
        (lambda land: land.solve((0, 0), (-1, 0)), "off the 2 x 3 grid"),
        (lambda land: land.solve((0, 0), (0.5, 0)), "pair of integers"),
        (lambda land: land.solve(np.ones((3, 3), bool), (0, 0)), "shape"),
        (lambda land: land.solve_many([(0, 0)], [(0, 0, 0)]), "ends"),
        (lambda land: land.field((0, 0), "far"), "limit"),
        (lambda land: land.field((0, 0)).route_to("top"), "row, col"),
    ],
)
def test_mistakes_are_named(call, cause):
    with pytest.raises(gridwalk.Error, match=cause):
        call(gridwalk.Map(GROUND, "octile"))


def test_nodata_is_compared_in_the_cells_own_type(tmp_path):
    np.save(tmp_path / "a.npy", np.float32([[0.1, np.nan, 2]]))
    assert gridwalk.load(tmp_path / "a.npy", nodata=0.1).walls.tolist() == [[True, False, False]]
    assert gridwalk.load(tmp_path / "a.npy", nodata=np.nan).walls.tolist() == [[False, True, False]]


@pytest.mark.parametrize(
    ("row", "dtype", "is_too_large"),
    [
        (2**31 - 1, "i8", False),
        (-(2**31), "i8", False),
        (2**31, "i8", True),
        (-(2**31) - 1, "i8", True),
        (2**31, "u4", True),
        (2**64 - 1, "u8", True),
    ],
)
def test_a_coordinate_is_never_cut_to_32_bits(row, dtype, is_too_large):
    cells = np.array([[0, 0], [row, 0]], dtype)
    with pytest.raises(gridwalk.Error, match="no grid is large" if is_too_large else f"{row},0"):
        gridwalk.Map([[1]], "terrain").solve_many(cells, cells)
