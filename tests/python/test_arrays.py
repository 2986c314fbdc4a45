"""Arrays are taken as they are, with no copy and no loss."""

import tracemalloc

import gridwalk
import numpy as np
import pytest

CELLS = np.random.default_rng(1).integers(0, 100, (37, 53))
NATIVE = ["?", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f2", "f4", "f8"]


class Exporter:
    """Offers DLPack and nothing else."""

    def __init__(self, array):
        self.array = array

    def __dlpack__(self, **keywords):
        return self.array.__dlpack__(**keywords)

    def __dlpack_device__(self):
        return self.array.__dlpack_device__()


def read_only(array):
    return np.frombuffer(array.tobytes(), array.dtype).reshape(array.shape)


def field(array):
    """Neither its address nor its strides are multiples of the item size."""
    records = np.zeros(array.shape, [("padding", "u1"), ("value", array.dtype)])
    records["value"] = array
    return records["value"]


IN_PLACE = {
    "plain": np.array,
    "fortran": np.asfortranarray,
    "reversed": lambda array: array[::-1, ::-1].copy()[::-1, ::-1],
    "spaced": lambda array: array.repeat(2, 0).repeat(3, 1)[::2, ::3],
    "field": field,
    "read-only": read_only,
    "masked": lambda array: np.ma.array(array, mask=np.zeros(array.shape, bool)),
    "memoryview": memoryview,
    "dlpack": lambda array: Exporter(np.asfortranarray(array)),
}
COPIED = {
    "lists": np.ndarray.tolist,
    "rows": tuple,
    "swapped": lambda array: array.astype(array.dtype.newbyteorder()),
}


def plain_lattice(cells):
    above = [0] + [-np.inf] * (len(cells[0]) - 1)
    for row in cells:
        left = -np.inf
        above = [left := max(left, up) + cell for up, cell in zip(above, row, strict=True)]
    return above[-1]


def peak_bytes(grid):
    """NumPy reports its allocations to tracemalloc, and the library does not."""
    gridwalk.solve([[0]], "dtw")
    tracemalloc.start()
    try:
        gridwalk.solve(grid, "dtw", route=False)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("dtype", NATIVE)
def test_every_native_type_keeps_its_values(dtype):
    cells = (CELLS - (0 if dtype[0] == "u" else 50)).astype(dtype)
    score = gridwalk.solve(cells, "lattice").score
    assert score == plain_lattice(cells.tolist())
    assert type(score) is (float if dtype[0] == "f" else int)


def test_unsigned_cells_are_not_read_as_signed():
    for dtype in ("u1", "u2", "u4"):
        most = np.iinfo(dtype).max
        assert gridwalk.solve(np.full((1, 2), most, dtype), "lattice").score == 2 * most


@pytest.mark.parametrize("dtype", ["i2", "i8", "f4", "f8"])
@pytest.mark.parametrize("form", IN_PLACE | COPIED)
def test_the_form_does_not_change_the_result(form, dtype):
    cells = CELLS.astype(dtype)
    given = (IN_PLACE | COPIED)[form](cells)
    for rules in ("dtw", "seam", "terrain", "marbles"):
        assert gridwalk.solve(given, rules) == gridwalk.solve(cells, rules)
    assert np.array_equal(cells, CELLS)


def test_a_stride_may_be_zero():
    cells = np.broadcast_to(CELLS[0], CELLS.shape)
    assert gridwalk.solve(cells, "dtw") == gridwalk.solve(cells.copy(), "dtw")


@pytest.mark.parametrize("dtype", NATIVE)
def test_native_types_are_not_copied(dtype):
    cells = np.ones((500, 500), dtype)
    assert peak_bytes(cells) < cells.size / 4


@pytest.mark.parametrize("form", IN_PLACE)
def test_no_layout_is_copied(form):
    cells = np.ones((500, 500))
    assert peak_bytes(IN_PLACE[form](cells)) < cells.size / 4


def test_a_copy_would_be_seen():
    cells = np.ones((500, 500))
    assert peak_bytes(COPIED["swapped"](cells)) >= cells.nbytes


def test_a_mapped_file_is_read_in_place(tmp_path):
    cells = np.random.default_rng(2).random((500, 500))
    np.save(tmp_path / "cells.npy", cells)
    mapped = np.load(tmp_path / "cells.npy", mmap_mode="r")
    assert gridwalk.solve(mapped, "dtw") == gridwalk.solve(cells, "dtw")
    assert peak_bytes(mapped) < cells.size / 4


def test_masked_cells_are_walls_whatever_they_hold():
    cells = np.ma.masked_invalid([[1, np.nan], [2, 3]])
    for given in (cells, list(cells)):
        assert gridwalk.solve(given, "lattice").route.tolist() == [[0, 0], [1, 0], [1, 1]]


def test_walls_add_to_the_mask():
    cells = np.ma.masked_equal([[1, 9], [2, 3]], 9)
    with pytest.raises(gridwalk.NoRoute):
        gridwalk.solve(cells, "lattice", walls=[[0, 0], [1, 0]])
    assert cells.mask.tolist() == [[False, True], [False, False]]


@pytest.mark.parametrize("form", ["fortran", "reversed", "spaced", "read-only"])
def test_walls_may_have_any_layout(form):
    walls = CELLS > 90
    walls[0, 0] = walls[-1, -1] = False
    expected = gridwalk.solve(np.where(walls, np.inf, CELLS), "dtw")
    assert gridwalk.solve(CELLS, "dtw", walls=IN_PLACE[form](walls)) == expected


def test_fractions_and_large_integers_are_kept():
    assert gridwalk.solve([[0.9, 0]], "lattice").score == 0.9
    assert gridwalk.solve([[2**60, 1]], "lattice").score == 2**60 + 1
    assert gridwalk.solve([[2**60, 0.0]], "lattice").score == 2.0**60
    assert gridwalk.solve(np.array([[0.1]], np.longdouble), "lattice").score == 0.1


def test_only_precision_rounds():
    assert gridwalk.solve([[0.1]], "dtw", precision="float32").score == float(np.float32(0.1))
    assert gridwalk.solve([[0.1]], "monotonic", precision="float64").score == 0.1


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        ([[0.5, 2**53 + 1]], "cell 0,1 of the grid would be rounded"),
        ([[2**63, -1]], "no one 64-bit type"),
        ([[2**64]], "real numbers of up to 64 bits"),
        (np.array([[2**63]], np.uint64), "64"),
        ([[1j]], "not complex128"),
        ([["1"]], "real numbers"),
    ],
)
def test_a_lossy_conversion_is_refused(cells, reason):
    with pytest.raises(gridwalk.Error, match=reason):
        gridwalk.solve(cells, "lattice")


def test_signed_and_unsigned_integers_together_stay_exact():
    assert gridwalk.solve([[np.uint64(2**52 + 1), 2**52]], "lattice").score == 2**53 + 1
    rows = [np.ma.array([3, 9], np.uint64, mask=[0, 1]), np.array([-1, 4])]
    assert repr(gridwalk.solve(rows, "lattice").score) == "6"
    assert repr(gridwalk.solve([[3.0, -1]], "lattice").score) == "2.0"


@pytest.mark.skipif(np.finfo(np.longdouble).nmant <= 52, reason="long double is double here")
def test_a_long_double_is_not_rounded():
    with pytest.raises(gridwalk.Error, match="cell 0,1 of the grid would be rounded"):
        gridwalk.solve(np.array([[3, 1]], np.longdouble) / 3, "lattice")
