"""Grids, maps and fields go to other processes."""

import pickle
import pickletools

import gridwalk
import numpy as np
import pytest

ESRI = "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 30\nNODATA_value -1\n1 -1\n3 4\n"
LAKE = "type octile\nheight 2\nwidth 3\nmap\n.W.\n...\n"
TILES = {"tiles": ["A=start,1", "B=end,1", ">=2,only,right*3"], "portals": [((1, 0), (0, 1))]}


def copied(thing):
    data = pickle.dumps(thing)
    assert not any(
        "_core" in str(value) and "gridwalk" in str(value)
        for _, value, _ in pickletools.genops(data)
    )
    return pickle.loads(data)


@pytest.mark.parametrize(
    ("text", "options", "rules"),
    [
        ("8S AD\n8C 4H", {}, {}),
        ("264\n3LL", {}, {}),
        ("9>B\nA9#", TILES, {"goal": "min"}),
        ("1 x\n3 4.5", {"rules": "dtw"}, {}),
        (ESRI, {}, {}),
        (LAKE, {}, {"end": (0, 2)}),
    ],
)
def test_a_grid_keeps_its_cells_and_its_rules(text, options, rules):
    grid = gridwalk.parse(text, **options)
    best, again = gridwalk.solve(grid, **rules), gridwalk.solve(copied(grid), **rules)
    assert again == best
    assert again._repr_svg_() == best._repr_svg_()


def test_a_batch_stays_one():
    batch = gridwalk.parse("[[[1, 2]], [[3, 4]]]")
    assert gridwalk.solve_batch(copied(batch)) == gridwalk.solve_batch(batch)


@pytest.mark.parametrize(
    "land",
    [
        gridwalk.Map(gridwalk.parse(ESRI)),
        gridwalk.Map(gridwalk.parse(LAKE)),
        gridwalk.Map(np.array([[1, 0, 1], [1, 1, 1]], bool), "octile", cell_size=(2, 0.1)),
        gridwalk.Map(np.ma.masked_equal([[1, 2], [3, 4]], 2), goal="min", steps="four", penalty=2),
        gridwalk.Map(gridwalk.Pair([1, 5], [2, 9]), "terrain", window=([0, 0], [1, 1])),
    ],
)
def test_a_map_and_its_fields_answer_as_before(land):
    assert copied(land).solve((0, 0), "bottom-right") == land.solve((0, 0), "bottom-right")
    field = land.field([(1, 1), (0, 0)], limit=100)
    again = copied(field)
    assert np.array_equal(again.totals, field.totals)
    assert np.array_equal(again.source, field.source)
    assert again.route_to((1, 0)) == field.route_to((1, 0))


def test_a_wide_pair_stays_as_it_was():
    pair = gridwalk.Pair(np.eye(2, 5), np.ones((2, 5), "f4"), "cosine", time_axis=0)
    assert gridwalk.solve(copied(pair), "dtw") == gridwalk.solve(pair, "dtw")


@pytest.mark.parametrize(
    ("dtype", "precision"),
    [("f2", "float32"), ("f4", "float32"), ("f8", "float64"), ("i2", "float64")],
)
def test_the_precision_input_goes_by_the_type_of_the_sequences(dtype, precision):
    x, y = (np.random.default_rng(1).random((2, 50)) * 30_000).astype(dtype)
    scores = {
        name: gridwalk.dtw(x, y, "sqeuclidean", precision=name).score
        for name in ("float32", "float64")
    }
    assert scores["float32"] != scores["float64"]
    pair = pickle.loads(pickle.dumps(gridwalk.Pair(x, y, "sqeuclidean")))
    assert gridwalk.solve(pair, "dtw", precision="input").score == scores[precision]
    assert (
        gridwalk.dtw_pairwise([x], [y] * 9, "sqeuclidean", precision="input")[0, 8]
        == scores[precision]
    )
