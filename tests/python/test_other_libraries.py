"""Grids from pandas, SciPy and ml_dtypes, lists, and files that change."""

import gridwalk
import ml_dtypes
import numpy as np
import pandas as pd
import polars as pl
import pytest
import scipy.sparse


def score(grid, rules="lattice"):
    return gridwalk.solve(grid, rules).score


def test_nullable_and_mixed_columns_are_taken_exactly():
    frame = pd.DataFrame({"a": [2**53 + 1, 0], "b": [True, False]})
    assert score(frame) == score(frame.convert_dtypes()) == 2**53 + 2
    assert score(pd.DataFrame([[1.5, 2], [3, 4]]).convert_dtypes()) == 8.5
    assert gridwalk.dtw(pd.Series([1, 2], dtype="Int8"), [1, 4]).score == 2


@pytest.mark.parametrize(
    ("grid", "cause"),
    [
        (
            pd.DataFrame({"a": [0.5, 1], "b": [1, 2**53 + 1]}),
            "cell 1,1 of the grid would be rounded",
        ),
        (pd.DataFrame({"a": [1, 2], "b": [3, None]}, dtype="Int64"), "cell 1,1 .* missing"),
        (pd.DataFrame({"a": [1], "town": ["Ur"]}), "'town'"),
        (scipy.sparse.eye_array(2), "sparse.*toarray"),
        (np.ones((2, 2), ml_dtypes.float8_e4m3fn), "8-bit"),
        (np.ones((2, 2), ml_dtypes.float8_e5m2), "8-bit"),
        ([[1], [2, 3]], "ragged"),
    ],
)
def test_what_is_refused_is_named(grid, cause):
    with pytest.raises(gridwalk.Error, match=cause):
        score(grid)


def test_bfloat16_is_taken_from_an_array_that_cannot_export_it():
    class Jax:
        def __dlpack__(self, **keywords):
            raise SystemError("as NumPy reports an unknown type")

        def __array__(self, dtype=None, copy=None):
            return np.array([[1.5, 2]], ml_dtypes.bfloat16)

    assert score(Jax()) == 3.5


def test_a_triangle_may_be_a_ragged_list():
    rows = [[1], [5, 2], [1, 1, 9]]
    assert score(rows, "triangle") == 12
    assert [best.score for best in gridwalk.solve_batch([rows, rows[:2]], "triangle")] == [12, 6]
    assert gridwalk.totals(rows, "triangle")[1].tolist() == [6, 3, -np.inf]


def test_a_loaded_file_may_be_overwritten(tmp_path):
    np.save(path := tmp_path / "cells.npy", np.ones((300, 300)))
    grid = gridwalk.load(path)
    np.save(path, np.zeros((2, 2)))
    assert gridwalk.solve(grid).score == 599


def test_a_huge_file_is_checked_for_change(tmp_path):
    np.lib.format.open_memmap(path := tmp_path / "cells.npy", "w+", np.uint8, (17_000, 17_000))
    grid = gridwalk.load(path)
    try:
        np.save(path, np.zeros((2, 2)))
    except OSError:
        pytest.skip("this system lets no one change a mapped file")
    for use in gridwalk.solve, gridwalk.solve_batch, lambda grid: grid.values:
        with pytest.raises(gridwalk.Error, match="has changed"):
            use(grid)


def test_labels_are_dropped_from_text_and_npy(tmp_path):
    np.save(tmp_path / "a.npy", [[7, 1], [9, 2]])
    assert gridwalk.load(tmp_path / "a.npy", labels=True).values.tolist() == [[1], [2]]
    with pytest.raises(gridwalk.Error, match="labels=True"):
        gridwalk.parse("n,a\n0,1\n1,2\n2,0")


def test_polars_keeps_large_integers_beside_floats():
    frame = pl.DataFrame({"whole": [2**53 + 1, 1], "real": [0.5, 1.5]})
    with pytest.raises(gridwalk.Error, match="rounded"):
        gridwalk.solve(frame, "dtw")
    assert gridwalk.solve(pl.DataFrame({"whole": [2, 1], "real": [0.5, 1.5]}), "dtw").score == 3.5


def test_pandas_na_is_padding_or_a_gap():
    table = pd.DataFrame([[1, 2, 3], [1, 3, pd.NA]], dtype="Int64")
    assert gridwalk.dtw_pairwise(table).tolist() == [[0, 1], [1, 0]]
    series = pd.Series([1, pd.NA, 5, 9, 1, 6], dtype="Float64")
    assert gridwalk.dtw_search([1, 5], series)[0].route[:, 1].tolist() == [4, 5]
