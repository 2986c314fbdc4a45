"""solve_batch agrees with solve, however the grids are packed."""

import gridwalk
import numpy as np
import pytest

SHAPES = [(20, 40), (1, 1), (7, 33), (20, 21), (3, 40)]
GRIDS = [np.random.default_rng(shape).random(shape) for shape in SHAPES]


def padded(filler):
    stack = np.full((len(GRIDS), 20, 40), filler)
    for item, grid in zip(stack, GRIDS, strict=True):
        item[: grid.shape[0], : grid.shape[1]] = grid
    return stack


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("rules", ["dtw", "monotonic", "terrain"])
def test_lists_iterators_and_padded_stacks_agree_with_solve(rules, threads):
    expected = [gridwalk.solve(grid, rules) for grid in GRIDS]
    assert gridwalk.solve_batch(GRIDS, rules, threads=threads) == expected
    assert gridwalk.solve_batch(iter(GRIDS), rules, threads=threads) == expected
    for filler in (np.nan, np.inf, -np.inf):
        stack = padded(filler)
        assert gridwalk.solve_batch(stack, rules, shapes=SHAPES, threads=threads) == expected


def test_a_grid_with_no_route_gives_none():
    walls = np.array([[[0, 1]], [[0, 0]]], bool)
    stack = np.ones(walls.shape)
    expected = [None, gridwalk.Result(2.0)]
    assert gridwalk.solve_batch(stack, "dtw", walls=walls, route=False) == expected
    assert gridwalk.solve_batch(np.ma.array(stack, mask=walls), "dtw", route=False) == expected


def test_walls_are_cropped_with_their_grid():
    results = gridwalk.solve_batch([[[1, 2, 3]]], "dtw", walls=[[[0, 0, 1]]], shapes=[(1, 2)])
    assert results[0].score == 3


def test_an_empty_batch_has_no_results():
    assert gridwalk.solve_batch([], "dtw", shapes=[]) == []
    assert gridwalk.solve_batch(np.ones((0, 2, 2)), "dtw") == []


def test_loaded_grids_keep_their_rules_and_exits():
    boards = [gridwalk.parse("264\n3LL"), gridwalk.parse("12\n34")]
    assert [best.score for best in gridwalk.solve_batch(boards)] == [15, 8]
    with pytest.raises(gridwalk.Error, match="share their rules"):
        gridwalk.solve_batch([*boards, gridwalk.parse("5 6\n3 4")])


def test_a_board_with_exits_cannot_be_cropped():
    with pytest.raises(gridwalk.Error, match=r"item 0: .*board"):
        gridwalk.solve_batch([gridwalk.parse("264\n3LL")], shapes=[(2, 2)])


@pytest.mark.parametrize(
    ("grids", "keywords", "reason"),
    [
        (np.ones((2, 2)), {}, "three dimensions"),
        ([[[1]], [1]], {}, "item 1: .*two dimensions"),
        (padded(np.nan), {}, "item 1: .*0,1"),
        (GRIDS, {"shapes": SHAPES[1:]}, "shapes must be"),
        (GRIDS, {"shapes": np.array(SHAPES, float)}, "shapes must be integers"),
        (GRIDS[:2], {"shapes": [(1, 1), (1, 2)]}, "item 1: the shape"),
        (GRIDS[:1], {"shapes": [(0, 1)]}, "item 0: the shape"),
        (GRIDS, {"walls": [None]}, "one mask for each"),
        (GRIDS[:2], {"walls": [None, [[0, 0]]]}, "item 1: walls"),
    ],
)
def test_a_bad_batch_is_explained(grids, keywords, reason):
    with pytest.raises(gridwalk.Error, match=reason):
        gridwalk.solve_batch(grids, "dtw", **keywords)
