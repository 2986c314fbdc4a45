"""Heights, turns and edits, through the package."""

import os
import pickle
from pathlib import Path

import gridwalk
import numpy as np
import pytest

HILL = np.array([[0.0, 30]])
ONES = np.ones((1, 2))
MOVING_AI = Path(os.environ.get("CASES", "absent"), "public/moving-ai")


def test_uphill_is_slower_than_downhill():
    def seconds(heights, **keywords):
        return gridwalk.solve(ONES, heights=heights, cell_size=100, **keywords).score

    assert seconds(HILL) == pytest.approx(60 * np.exp(3.5 * 0.35), rel=1e-14)
    assert seconds(-HILL) == pytest.approx(60 * np.exp(3.5 * 0.25), rel=1e-14)
    assert seconds(HILL, pace="langmuir") == pytest.approx(72 + 180)
    assert seconds(HILL, pace=([0, 0.6], np.array([1, 3]))) == pytest.approx(200)
    for heights, pace in (HILL, ([0, 0.2], [1, 3])), (np.ma.masked_equal(HILL, 30), "tobler"):
        with pytest.raises(gridwalk.NoRoute):
            seconds(heights, pace=pace)


def esri(size, row):
    return gridwalk.parse(f"ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize {size}\n{row}\n")


def test_files_must_agree_on_the_cell_size():
    with pytest.raises(gridwalk.Error, match="lie in different places"):
        gridwalk.solve(esri(30, "1 1"), heights=esri(100, "0 30"))


def test_a_batch_of_files_takes_heights():
    files = [esri(100, "1 1"), esri(100, "2 4")]
    alone = [gridwalk.solve(each, heights=HILL) for each in files]
    assert gridwalk.solve_batch(files, heights=HILL) == alone


def test_a_pickled_map_keeps_the_cell_size_of_its_heights():
    land = pickle.loads(pickle.dumps(gridwalk.Map(ONES, heights=esri(100, "0 30"))))
    assert land.solve((0, 0), (0, 1)) == gridwalk.solve(ONES, heights=HILL, cell_size=100)


def test_a_table_of_paces_is_interpolated_at_any_spacing():
    random = np.random.default_rng(1)
    heights = random.normal(size=(1, 400)).cumsum(1) * 0.1
    even, uneven = np.linspace(-1, 1, 41), np.r_[-1e9, np.sort(random.normal(size=50)) * 0.1, 1e9]
    for slopes in even, uneven:
        paces = 1 + random.random(len(slopes))
        rules = {"heights": heights, "cell_size": 1, "pace": (slopes, paces)}
        seconds = gridwalk.solve(np.ones_like(heights), **rules).score
        assert seconds == pytest.approx(np.interp(np.diff(heights), slopes, paces).sum(), rel=1e-12)


def test_a_file_of_heights_brings_its_cell_size():
    file = gridwalk.parse("ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 100\n0 30\n")
    assert gridwalk.solve(ONES, heights=file) == gridwalk.solve(ONES, heights=HILL, cell_size=100)


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"heights": HILL}, "cell_size="),
        ({"heights": HILL.T, "cell_size": 1}, "shape 2 x 1, but the grid has 1 x 2"),
        ({"heights": HILL, "cell_size": 1, "pace": ([0, 1], [1, 0])}, "positive"),
        ({"heights": HILL, "cell_size": 1, "pace": ([1, 0], [1, 1])}, "must rise"),
        ({"heights": HILL, "geometric": False}, "geometric"),
        ({"pace": "tobler"}, "pace= needs heights="),
        ({"facing": "up"}, "turn_penalty="),
        ({"turn_penalty": -1}, "0 or more"),
        ({"turn_penalty": 1, "facing": "four"}, "one step"),
    ],
)
def test_bad_rules_are_named(keywords, cause):
    with pytest.raises(gridwalk.Error, match=cause):
        gridwalk.solve(ONES, "terrain", **keywords)


@pytest.mark.parametrize("dtype", ["f2", "f4", "f8"])
@pytest.mark.parametrize(
    ("index", "value"),
    [
        ((1, -2), 0.1),
        (np.s_[1:4, ::2], np.inf),
        (2, np.arange(6) / 3e5),
        (np.eye(5, 6, 1, dtype=bool), [7, 8, 9, 1, 2049]),
        (([0, 3], [4, 4]), np.ma.masked),
        (..., 3),
        (np.s_[2:2], 1),
    ],
)
def test_a_map_is_edited_as_an_array_is(index, value, dtype):
    cells = np.ma.ones((5, 6), dtype)
    land = gridwalk.Map(cells, "terrain")
    before = land.field((0, 0))
    expected = gridwalk.totals(cells, "terrain")
    land[index] = cells[index] = value
    assert np.array_equal(land.field((0, 0)).totals, gridwalk.totals(cells, "terrain"))
    assert pickle.loads(pickle.dumps(land)).solve((0, 0), (4, 5)) == land.solve((0, 0), (4, 5))
    assert np.array_equal(pickle.loads(pickle.dumps(before)).totals, expected)
    assert np.array_equal(before.totals, expected)


def test_doors_open_and_close_on_a_boolean_map():
    land = gridwalk.Map(np.ones((4, 5), bool), "octile")
    land.prepare()
    for shut in False, np.inf:
        land[:, 2] = shut
        with pytest.raises(gridwalk.NoRoute):
            land.solve((0, 0), (0, 4))
        land[0, 2] = True
        assert land.solve((0, 0), (0, 4)).score == 4
    for index, bad in (
        ((0, 1), -1),
        ((0, 1), np.nan),
        ((0, 1), "x"),
        (0, [0, 0]),
        (0, [0, 0, 0, 0, 0.5]),
    ):
        with pytest.raises(gridwalk.Error):
            land[index] = bad
    with pytest.raises(IndexError):
        land[4, 0] = 0
    assert land.solve((0, 0), (0, 4)).score == 4


def test_a_pickled_map_keeps_its_heights_and_its_steps_lead_home():
    heights = np.random.default_rng(1).random((6, 7))
    land = gridwalk.Map(np.ones((6, 7)), heights=heights, cell_size=2)
    field = land.field((2, 3))
    heights[:] = 0
    assert np.array_equal(pickle.loads(pickle.dumps(land)).field((2, 3)).totals, field.totals)
    route = field.route_to((5, 6)).route
    assert (field.step.dtype, field.step[2, 3]) == (np.int8, -1)
    assert np.array_equal(field.steps[field.step[tuple(route[1:].T)]], np.diff(route, axis=0))


@pytest.mark.parametrize("file", sorted(MOVING_AI.glob("*.map")), ids=lambda file: file.stem)
def test_every_published_length(file):
    table = np.loadtxt(f"{file}.scen", skiprows=1, usecols=(5, 4, 7, 6, 8))
    land = gridwalk.Map(gridwalk.load(file))
    for _ in "before", "after":
        found = land.solve_many(table[:, :2].astype(int), table[:, 2:4].astype(int), route=False)
        assert [best.score for best in found] == pytest.approx(table[:, 4], rel=1e-5)
        land.prepare()
