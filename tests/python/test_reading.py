"""load, parse and the two games."""

import gc
from pathlib import Path

import gridwalk
import numpy as np
import pytest

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


def test_the_published_samples_score_the_same_by_every_way_in():
    hand = EXAMPLES / "solitair.in"
    for grid in (gridwalk.load(hand), gridwalk.load(str(hand)), gridwalk.parse(hand.read_bytes())):
        assert gridwalk.solve(grid).score == 69
    assert gridwalk.cow_solitaire(hand.read_text().splitlines()[1:]) == 69
    board = EXAMPLES / "marbles.txt"
    assert gridwalk.solve(gridwalk.load(board)).score == 44
    assert gridwalk.collect_marble(board.read_text().split('"')[1::2]) == 44


def test_a_grid_shows_its_cells_and_keeps_them_alive():
    grid = gridwalk.parse("12#\n345")
    assert (grid.shape, repr(grid)) == ((2, 3), "<gridwalk.Grid 2 x 3>")
    values, walls = grid.values, grid.walls
    del grid
    gc.collect()
    assert values[1].tolist() == [3, 4, 5]
    assert walls.tolist() == [[False, False, True], [False, False, False]]
    assert not values.flags.writeable


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("dtype", ["u1", "i8", "f2", "f4", ">f8"])
def test_npy_files_hold_grids_and_batches(tmp_path, dtype, order):
    stack = np.arange(24).reshape(2, 3, 4).astype(dtype, order=order)
    np.save(tmp_path / "stack.npy", stack)
    batch = gridwalk.load(tmp_path / "stack.npy", rules="dtw")
    assert batch.shape == batch.walls.shape == stack.shape
    assert np.array_equal(batch.values, stack)
    assert gridwalk.solve_batch(batch) == gridwalk.solve_batch(stack, "dtw")
    with pytest.raises(gridwalk.Error, match="use solve_batch"):
        gridwalk.solve(batch)


@pytest.mark.parametrize(
    ("text", "keywords", "score"),
    [
        ("12\n34", {}, 8),
        ("12\n34", {"format": "table", "header": False}, 46),
        ("1,2\n3,4", {"header": True}, 7),
        ("5 6\n3 4", {"rules": "dtw"}, 9),
        ("1$", {"tiles": ["$=10"]}, 11),
        ("1$", {"tiles": {"$": 0.5}}, 1.5),
        ("1#2", {"portals": ["0,0:0,2"]}, 3),
        ("1#2", {"portals": [((0, 0), (0, 2))]}, 3),
    ],
)
def test_each_keyword_reaches_the_reader(tmp_path, text, keywords, score):
    (tmp_path / "grid.txt").write_text(text)
    assert gridwalk.solve(gridwalk.parse(text, **keywords)).score == score
    assert gridwalk.solve(gridwalk.load(tmp_path / "grid.txt", **keywords)).score == score


def test_start_and_end_tiles_outlast_a_preset():
    board = gridwalk.parse("9A1B9", tiles={"A": "start", "B": "end"})
    assert gridwalk.solve(board, "dtw").route.tolist() == [[0, 1], [0, 2], [0, 3]]


@pytest.mark.filterwarnings("error")
def test_a_saved_table_is_read_in_silence():
    text = "Walk\n\ntime;note;ax;ay\n0,1;;1.500;4\n0,2;up;2,5;\n0,3;;1;6\n"
    assert gridwalk.parse(text, columns="ax").values.tolist() == [[1500], [2.5], [1]]
    assert gridwalk.parse(text, columns=[3, "time"]).values[0].tolist() == [1500, 0.1]
    assert gridwalk.parse("1.500;2.000", decimal="comma").values.tolist() == [[1500, 2000]]
    assert gridwalk.parse("1.500;2.000", decimal="point").values.tolist() == [[1.5, 2]]


def test_an_esri_grid_has_its_own_units():
    land = gridwalk.parse("ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ndx 4\ndy 3\n1 1\n1 1")
    assert gridwalk.totals(land).tolist() == [[0, 4], [3, 5]]
    assert (
        gridwalk.solve(land, "octile").score == gridwalk.Map(land).solve((0, 0), (1, 1)).score == 5
    )
    assert gridwalk.solve(land, cell_size=1).score == 2**0.5
    assert gridwalk.solve(land, geometric=False).score == 2


@pytest.mark.parametrize(
    ("function", "argument", "keywords", "reason"),
    [
        (gridwalk.parse, "2S 3D\nAC 1X", {}, '2:4: "1X" is not a card'),
        (gridwalk.parse, "2\n2S 3D\nAC 4H", {"strict": True}, "7"),
        (gridwalk.parse, 12, {}, "str or bytes"),
        (gridwalk.parse, "1\ud800", {}, "found no grid"),
        (gridwalk.parse, "12", {"format": "xml"}, "xml"),
        (gridwalk.load, "absent.txt", {}, "absent.txt"),
        (gridwalk.load, "a\0b", {}, "not a path"),
        (gridwalk.collect_marble, "264", {}, "one string for each row"),
        (gridwalk.collect_marble, ["26?"], {}, r"\?"),
        (gridwalk.cow_solitaire, [["AS"]], {}, "one string for each row"),
    ],
)
def test_bad_input_is_explained(function, argument, keywords, reason):
    with pytest.raises(gridwalk.Error, match=reason):
        function(argument, **keywords)


def test_advice_names_keywords_and_not_flags():
    with pytest.raises(gridwalk.Error, match="pass header=True or header=False"):
        gridwalk.parse("0,1,2\n4,5,6\n7,8,9")
    with pytest.raises(gridwalk.Error, match='pass decimal="comma" or decimal="point"'):
        gridwalk.parse("Wert\n1,5\n2,5")
    with pytest.raises(gridwalk.Error, match='pass rules="triangle"'):
        gridwalk.parse("1\n2 3\n4 5 6")


def test_a_robot_on_a_wall_is_bad_input():
    with pytest.raises(gridwalk.Error, match="1:1: the robot starts on a wall"):
        gridwalk.collect_marble(["#1"])
