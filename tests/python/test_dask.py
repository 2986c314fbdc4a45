"""gridwalk.dask gives the bits of the plain calls, on any scheduler."""

import doctest
import os
import signal
import time

import dask
import dask.array as da
import gridwalk
import gridwalk.dask
import numpy as np
import pytest
from distributed import Client, LocalCluster

WALKS = np.random.default_rng(1).normal(size=(45, 30, 2)).cumsum(axis=1).round()
WALKS[::3, 20:] = np.nan
WALKS[40] = WALKS[7] = WALKS[22]


def test_the_examples_hold():
    failed, attempted = doctest.testmod(gridwalk.dask)
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize("form", [np.asarray, list, lambda xs: da.from_array(xs, (11, 7, 1))])
@pytest.mark.parametrize("chunks", [None, 20, (7, 19)])
@pytest.mark.parametrize("rules", [{}, {"metric": "twe", "window": 3}, {"steps": "asymmetric"}])
def test_blocks_give_the_same_bits(form, chunks, rules):
    for others in None, WALKS[5:30]:
        lazy = form(WALKS), None if others is None else form(others)
        matrix = gridwalk.dask.dtw_pairwise(*lazy, chunks=chunks, **rules)
        assert isinstance(matrix, da.Array)
        assert np.array_equal(matrix.compute(), gridwalk.dtw_pairwise(WALKS, others, **rules))
        found = dask.compute(*gridwalk.dask.dtw_nearest(*lazy, 9, chunks=chunks, **rules))
        assert np.array_equal(found, gridwalk.dtw_nearest(WALKS, others, 9, **rules))


@pytest.mark.parametrize(("steps", "blocks"), [("symmetric2", 6), ("asymmetric", 9)])
def test_a_symmetric_matrix_computes_each_block_once(monkeypatch, steps, blocks):
    calls = []

    def counted(*arguments, **keywords):
        calls.append(arguments)
        return gridwalk.dtw_pairwise(*arguments, **keywords)

    monkeypatch.setattr("gridwalk._sequences.dtw_pairwise", counted)
    gridwalk.dask.dtw_pairwise(WALKS, chunks=20, steps=steps).compute()
    assert len(calls) == blocks


def test_a_list_is_read_when_the_call_is_made():
    series = list(WALKS.copy())
    matrices = gridwalk.dask.dtw_pairwise(series), gridwalk.dask.dtw_pairwise(iter(series))
    series[0][:] = 0
    for matrix in matrices:
        assert np.array_equal(matrix.compute(), gridwalk.dtw_pairwise(WALKS))


def test_the_plain_calls_keep_the_mask_of_a_dask_array():
    cells = da.ma.masked_equal(da.from_array(np.array([[1, 99], [3, 4]]), 1), 99)
    assert gridwalk.solve(cells, "lattice").score == 8
    assert gridwalk.dtw_pairwise(cells)[0, 1] == 5


def test_bad_rules_are_refused_at_once_and_bad_frames_by_their_block():
    with pytest.raises(gridwalk.Error, match="window"):
        gridwalk.dask.dtw_pairwise(WALKS, window=-1)
    gap = WALKS.copy()
    gap[41, 3] = np.nan
    with pytest.raises(gridwalk.Error, match=r"at 40: frame 3 of .s\[1\]"):
        gridwalk.dask.dtw_pairwise(gap, chunks=20).compute()


def test_the_matrix_survives_a_killed_worker():
    def slowly(block):
        time.sleep(0.2)
        return block

    slow = da.from_array(WALKS, (3, 30, 2)).map_blocks(slowly, meta=WALKS)
    local = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **local) as cluster, Client(cluster) as client:
        address, pid = next(iter(client.run(os.getpid).items()))
        matrix = client.compute(gridwalk.dask.dtw_pairwise(slow))
        while not client.has_what().get(address):
            time.sleep(0.01)
        assert not matrix.done()
        os.kill(pid, signal.SIGKILL)
        assert np.array_equal(matrix.result(timeout=120), gridwalk.dtw_pairwise(WALKS))
        assert address not in client.nthreads()
