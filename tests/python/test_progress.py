"""`progress` on every call that can be long."""

import inspect

import gridwalk
import numpy as np
import pytest

RANDOM = np.random.default_rng(4)
SET = RANDOM.normal(size=(120, 150)).cumsum(1)
LONG = RANDOM.normal(size=(2, 6000))
GRID = RANDOM.random((2500, 2500)) + 0.1
EMISSIONS = -RANDOM.random((12_000, 8))
TOKENS = RANDOM.integers(1, 8, 3000)
CELLS = RANDOM.integers(0, 600, (9, 2))
CALLS = {
    "solve": lambda **k: gridwalk.solve(GRID, "dtw", **k),
    "solve_batch": lambda **k: gridwalk.solve_batch(GRID.reshape(25, 500, 500), "dtw", **k),
    "totals": lambda **k: gridwalk.totals(GRID, "terrain", **k),
    "maximum_path": lambda **k: gridwalk.maximum_path(GRID.reshape(25, 250, 1000), **k),
    "dtw": lambda **k: gridwalk.dtw(*LONG, route=False, **k),
    "dtw_pairwise": lambda **k: gridwalk.dtw_pairwise(SET, **k),
    "dtw_nearest": lambda **k: gridwalk.dtw_nearest(SET, **k),
    "dtw_average": lambda **k: gridwalk.dtw_average(SET, **k),
    "dtw_gradient": lambda **k: gridwalk.dtw_gradient(SET, SET, **k),
    "marginals": lambda **k: gridwalk.marginals(GRID, "dtw", gamma=1, **k),
    "dtw_search": lambda **k: gridwalk.dtw_search(*LONG, **k),
    "forced_align": lambda **k: gridwalk.forced_align(EMISSIONS[None], TOKENS[None], **k),
    "align_transcript": lambda **k: gridwalk.align_transcript(EMISSIONS, [TOKENS], **k),
    "cost_matrix": lambda **k: gridwalk.Map(GRID[:600, :600], "terrain").cost_matrix(CELLS, **k),
}


@pytest.mark.parametrize("name", CALLS)
def test_a_function_is_told_rising_shares_up_to_1(name):
    shares = []
    CALLS[name](progress=shares.append, threads=1)
    assert shares == sorted(shares)
    assert 0 <= shares[0] < shares[-1] == 1


def test_every_call_with_threads_has_progress():
    public = [getattr(gridwalk, name) for name in gridwalk.__all__]
    for call in filter(inspect.isfunction, [*public, *vars(gridwalk.Map).values()]):
        names = inspect.signature(call).parameters
        assert "threads" not in names or "progress" in names, call


def test_true_shows_a_bar(capsys):
    gridwalk.dtw_pairwise(SET, progress=True)
    assert "100%" in capsys.readouterr().err


def test_an_exception_in_the_function_stops_the_call():
    with pytest.raises(ZeroDivisionError):
        gridwalk.dtw_pairwise(SET, progress=lambda _: 1 / 0)
    with pytest.raises(gridwalk.Error, match="progress must be"):
        gridwalk.dtw_pairwise(SET, progress="yes")
