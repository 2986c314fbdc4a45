"""solve, totals and verify: their keywords, results and errors."""

import pickle

import gridwalk
import numpy as np
import pytest

CELLS = [[1, 2, 3], [4, 5, 6], [7, 8, 9]]


@pytest.mark.parametrize(
    ("keywords", "score"),
    [
        ({"rules": "lattice"}, 29),
        ({"goal": "min"}, 21),
        ({"rules": "dtw", "goal": "max"}, 29),
        ({"goal": "max", "steps": [(1, 1)]}, 15),
        ({"goal": "max", "steps": np.array([[1, 1]])}, 15),
        ({"goal": "max", "steps": ["down-right*2"]}, 29),
        ({"goal": "max", "steps": "down-right*0.5"}, 8.0),
        ({"goal": "max", "steps": "four"}, 45),
        ({"goal": "max", "start": (1, 1)}, 22),
        ({"goal": "max", "end": np.array([0, 2])}, 6),
        ({"goal": "min", "start": "left", "end": "right"}, 6),
        ({"goal": "max", "band": 1}, 27),
        ({"goal": "max", "band": 10**30}, 29),
        ({"goal": "min", "geometric": True}, 16.0),
        ({"rules": "terrain", "geometric": False}, 15),
        ({"goal": "max", "walls": np.eye(3, k=-2)}, 27),
        ({"goal": "max", "threads": np.int64(2)}, 29),
    ],
)
def test_each_keyword_reaches_every_function(keywords, score):
    best = gridwalk.solve(CELLS, **keywords)
    assert (best.score, type(best.score)) == (score, type(score))
    assert gridwalk.solve_batch([CELLS], **keywords | batch_walls(keywords)) == [best]
    assert gridwalk.verify(CELLS, best, **keywords)
    assert not gridwalk.verify(CELLS, score + 1, **keywords)


def batch_walls(keywords):
    return {"walls": [keywords["walls"]]} if "walls" in keywords else {}


def test_a_route_is_an_int64_array_unless_declined():
    route = gridwalk.solve(CELLS, "dtw").route
    assert (route.dtype, route.tolist()) == (np.int64, [[0, 0], [1, 1], [2, 2]])
    assert gridwalk.solve(CELLS, "dtw", route=False) == gridwalk.Result(15, None)


def test_results_are_compared_by_score_and_route():
    best = gridwalk.solve(CELLS, "dtw")
    assert len({best, gridwalk.solve(CELLS, "dtw")}) == 1
    for other in (gridwalk.Result(15), gridwalk.Result(15, best.route[::-1]), 15):
        assert best != other


@pytest.mark.parametrize(
    "result",
    [
        gridwalk.solve(CELLS, "dtw"),
        gridwalk.solve(CELLS, "terrain", route=False),
        gridwalk.verify(CELLS, 0, "dtw"),
    ],
)
def test_results_can_be_pickled(result):
    assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.parametrize("kind", [gridwalk.Error, gridwalk.NoRoute])
def test_errors_are_value_errors_that_can_be_pickled(kind):
    error = pickle.loads(pickle.dumps(kind("why")))
    assert (type(error), str(error)) == (kind, "why")
    assert isinstance(error, ValueError)


@pytest.mark.parametrize(
    ("grid", "reason"),
    [
        ([1, 2], "two dimensions"),
        (None, "real numbers"),
        (np.ones((2, 2, 2)), "use solve_batch"),
        ("board.txt", "use load"),
        ([[1, 2], [3]], "ragged"),
        (np.ones((0, 3)), "empty|no cells"),
        ([[1, 2], [np.nan, 3]], "1,0"),
        ([[1, -np.inf]], "0,1"),
        ([[2**62, 2**62]], "64"),
        ([[1e308, 1e308]], "overflow"),
    ],
)
def test_a_bad_grid_is_explained(grid, reason):
    with pytest.raises(gridwalk.Error, match=reason):
        gridwalk.solve(grid, "dtw")


@pytest.mark.parametrize(
    ("keywords", "reason"),
    [
        ({"rules": None}, "needs a preset"),
        ({"rules": "warp"}, "warp"),
        ({"goal": min}, "goal must be a string"),
        ({"steps": []}, "steps is empty"),
        ({"steps": 4}, "steps must be a list"),
        ({"steps": [(0.9, 1)]}, "pair of integers"),
        ({"steps": [(0, 0)]}, "0:0"),
        ({"start": (3, 0)}, "3,0"),
        ({"start": (-1, 0)}, "-1,0"),
        ({"end": (1, 1, 1)}, "end must be"),
        ({"band": 0.9}, "band must be a whole number"),
        ({"band": -1}, "band must be a whole number"),
        ({"band": True}, "band must be a whole number"),
        ({"geometric": "no"}, "True or False"),
        ({"precision": "float16"}, "float16"),
        ({"walls": [[True]]}, r"walls has the shape \(1, 1\)"),
        ({"threads": -1}, "threads must be"),
    ],
)
def test_a_bad_keyword_is_explained(keywords, reason):
    with pytest.raises(gridwalk.Error, match=reason):
        gridwalk.solve(CELLS, **{"rules": "dtw"} | keywords)


def test_totals_are_the_scores_to_each_cell():
    cells = np.random.default_rng(3).random((5, 7))
    totals = gridwalk.totals(cells, "dtw")
    assert (totals.dtype, totals.shape) == (np.float64, cells.shape)
    for cell in np.ndindex(cells.shape):
        assert totals[cell] == gridwalk.solve(cells, "dtw", end=cell).score


def test_totals_hold_the_worst_infinity_where_no_route_arrives():
    walls = [[False, True, False]]
    assert gridwalk.totals([[1, 2, 3]], goal="min", walls=walls).tolist() == [[1, np.inf, np.inf]]
    assert gridwalk.totals([[1, 2]], goal="max", start=(0, 1)).tolist() == [[-np.inf, 2]]


def test_totals_of_a_maximum_need_one_way_moves():
    with pytest.raises(gridwalk.Error, match="one-way"):
        gridwalk.totals(CELLS, "lattice", steps="four")


@pytest.mark.parametrize(
    ("answer", "accepted"),
    [
        (3, True),
        (np.int8(3), True),
        ((3, None), True),
        ((3, [(0, 0), (0, 1), (1, 1)]), True),
        ((3, np.array([(0, 0), (1, 0), (1, 1)], np.uint8)), True),
        (3.9, False),
        (2**70, False),
        (None, False),
        ((3, [(0, 0), (1, 1)]), False),
        ((3, [(0, 0), (-1, 0)]), False),
    ],
)
def test_verify_accepts_any_best_answer_and_no_other(answer, accepted):
    verdict = gridwalk.verify([[1, 1], [1, 1]], answer, "lattice")
    assert bool(verdict) is verdict.accepted is accepted
    assert (verdict.reason == "") is accepted


def test_no_route_is_raised_by_solve_and_accepted_by_verify():
    with pytest.raises(gridwalk.NoRoute):
        gridwalk.solve([[1, np.inf, 1]], "dtw")
    assert gridwalk.verify([[1, np.inf, 1]], None, "dtw")


def test_verify_keeps_large_integers_exact():
    assert gridwalk.verify([[2**60, 1]], 2**60 + 1, "lattice")
    assert not gridwalk.verify([[2**60, 1]], 2**60, "lattice")


@pytest.mark.parametrize("answer", ["1", (1, []), (1, [(0.0, 0.0)]), (1, [0]), (1, [(2**32, 0)])])
def test_a_malformed_answer_is_an_error(answer):
    with pytest.raises(gridwalk.Error, match=r"an answer is|route"):
        gridwalk.verify([[1]], answer, "lattice")


def test_verify_says_why_a_large_float_is_no_integer():
    assert gridwalk.verify([[2**53 - 1, 0]], float(2**53 - 1), "lattice")
    assert "too large to stand for" in gridwalk.verify([[2**53, 0]], 2.0**53, "lattice").reason
    with pytest.raises(gridwalk.Error, match="beyond any 64-bit number"):
        gridwalk.verify([[1]], 10**400, "lattice")
