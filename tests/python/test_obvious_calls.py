"""The obvious call gives the right answer, or a refusal that names the way out."""

import gridwalk
import numpy as np
import pytest
from gridwalk._rules import RuleKeywords

ROW = np.array([[5, 1, 9]])
GROUND = np.array([[True, False, True], [True, True, True]])


def test_the_typed_keywords_are_those_of_the_library():
    assert set(RuleKeywords.__annotations__) == set(gridwalk._core.RULE_FORMS)


def test_a_masked_cell_is_no_start_and_no_end():
    chosen = np.ma.masked_equal([[0, 255, 7]], 255) > 0
    assert gridwalk.solve(ROW, goal="min", steps="four", start=chosen, end="any").score == 9
    assert gridwalk.solve(ROW, goal="min", steps="four", start="any", end=chosen).score == 9
    assert gridwalk.Map(ROW, "terrain").field(chosen).totals.tolist() == [[8, 5, 0]]


def test_a_masked_cell_of_walls_is_a_wall():
    walls = np.ma.array([[False, False, False]], mask=[[False, True, False]])
    with pytest.raises(gridwalk.NoRoute):
        gridwalk.solve(ROW, "lattice", walls=walls)
    assert gridwalk.solve_batch([ROW], "lattice", walls=walls[None]) == [None]


def test_masked_coordinates_are_refused():
    cells = np.ma.masked_equal([[0, 0], [0, 2]], 2)
    for call in (
        lambda: gridwalk.solve(ROW, "lattice", start=cells),
        lambda: gridwalk.Map(ROW, "terrain").solve_many(cells, cells),
        lambda: gridwalk.verify(ROW, (14, cells), "lattice"),
        lambda: gridwalk.solve_batch([ROW], "lattice", shapes=np.ma.masked_equal([[1, 2]], 2)),
    ):
        with pytest.raises(gridwalk.Error, match="masked"):
            call()


@pytest.mark.parametrize("hits", [1, 2, 3])
def test_index_arrays_are_not_taken_for_cells(hits):
    grid = np.ones((3, 3))
    indices = np.nonzero(np.arange(9).reshape(3, 3) >= 9 - hits)
    land = gridwalk.Map(grid, "terrain")
    for call in (
        lambda: gridwalk.totals(grid, "terrain", start=indices),
        lambda: land.field(indices),
        lambda: land.solve_many(indices, indices),
    ):
        with pytest.raises(gridwalk.Error, match=r"np\.argwhere"):
            call()
    assert gridwalk.totals(grid, "terrain", start=list(np.transpose(indices)))[2, 2] == 0


def test_false_is_never_free_ground():
    open_ground = np.ones_like(GROUND)
    for call in (
        lambda: gridwalk.solve(GROUND, "terrain"),
        lambda: gridwalk.Map(GROUND, goal="min", steps="four"),
        lambda: gridwalk.solve_batch(np.stack([open_ground, GROUND]), "terrain"),
    ):
        with pytest.raises(gridwalk.Error, match=r"octile.*walls="):
            call()
    assert gridwalk.solve(GROUND.astype(int), "terrain", end=(0, 2)).score == 1


@pytest.mark.parametrize("dtype", ["u1", "i4", "f4"])
def test_zero_is_a_wall_under_octile(dtype):
    ground = GROUND.astype(dtype) * 3
    assert gridwalk.solve(ground, "octile", end=(0, 2)).score == 12
    assert gridwalk.Map(ground, "octile").solve((0, 0), (0, 2)).score == 12


def test_a_map_needs_a_preset_or_steps():
    for grid in ROW, gridwalk.parse("5 1 9"):
        with pytest.raises(gridwalk.Error, match="a preset or steps"):
            gridwalk.Map(grid, goal="min")
    assert gridwalk.Map(gridwalk.parse("5 1 9", rules="terrain")).solve((0, 2), (0, 0)).score == 8


def test_a_surface_from_a_wall_is_no_route():
    with pytest.raises(gridwalk.NoRoute, match="the start 0,1 is a wall"):
        gridwalk.totals(GROUND, "octile", start=(0, 1))
    with pytest.raises(gridwalk.NoRoute, match="the start 0,1 is a wall"):
        gridwalk.Map(GROUND, "octile").field((0, 1))


def test_boards_have_the_defaults_of_the_command():
    assert gridwalk.count_routes(gridwalk.parse("...\n.#.\n...")) == 2
    assert gridwalk.count_routes(gridwalk.parse("...\n.#.\n..."), "marbles") == 9
    maze = gridwalk.parse("A.\n.B", tiles=["A=start", "B=end"])
    with pytest.raises(gridwalk.Error, match=r'tiles=\[".=1", "B=end,1"\]'):
        gridwalk.solve(maze, goal="min", steps="four")


def test_sequences_with_more_features_than_frames_need_their_time_axis():
    x, y = both = np.random.default_rng(1).random((2, 13, 200))
    score = gridwalk.dtw(x.T, y.T).score
    for call in gridwalk.dtw, gridwalk.Pair, gridwalk.dtw_search:
        with pytest.raises(gridwalk.Error, match="time_axis"):
            call(x, y)
    assert gridwalk.dtw(x, y, time_axis=1).score == score
    assert gridwalk.Pair(x, y, time_axis=0).shape == (13, 13)
    assert gridwalk.dtw_search(x[:, 50:60], x, time_axis=1)[0].route[0].tolist() == [0, 50]
    for series in both, [x, y]:
        with pytest.raises(gridwalk.Error, match="time_axis"):
            gridwalk.dtw_pairwise(series)
        assert gridwalk.dtw_pairwise(series, time_axis=1)[0, 1] == score


def test_a_limit_alone_gives_every_match():
    series = [1, 5, 1, 9] * 4
    assert len(gridwalk.dtw_search([1, 5, 1], series, limit=0)) == 4
    assert len(gridwalk.dtw_search([1, 5, 1], series, k=2, limit=0)) == 2
    assert len(gridwalk.dtw_search([1, 5, 1], series)) == 1


def test_integers_are_exact_or_refused():
    times = np.arange(3) + 1_700_000_000_000_000_000
    with pytest.raises(gridwalk.Error, match=r"frame 1 of x .* float64 would round"):
        gridwalk.dtw(times, times + 1)
    assert gridwalk.dtw([2**60], [2**60 + 256]).score == 256
    with pytest.raises(gridwalk.Error, match="rounded as float32"):
        gridwalk.dtw([2**24 + 1], [2**24], precision="float32")


def test_float32_emissions_are_summed_in_float64():
    # The first frame leaves a float32 total no digits for the others.
    log_probs = np.array([[[-1e9, -1e9], [-1, -9], [-9, -1], [-1, -9]]], "f4")
    assert gridwalk.forced_align(log_probs, [[1]])[0].tolist() == [[0, 0, 1, 0]]


def test_an_array_on_a_device_is_an_error():
    class LikeCuPy:
        def __dlpack__(self, **_):
            raise BufferError("unsupported device")

        def __array__(self, *_, **__):
            raise TypeError("Implicit conversion to a NumPy array is not allowed.")

    for call in (
        lambda: gridwalk.solve(LikeCuPy(), "dtw"),
        lambda: gridwalk.solve([LikeCuPy()], "dtw"),
        lambda: gridwalk.solve(ROW, "dtw", start=LikeCuPy()),
    ):
        with pytest.raises(gridwalk.Error, match="copy it to the host"):
            call()
