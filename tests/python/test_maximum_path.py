"""maximum_path on NumPy arrays, beside a plain loop."""

import gridwalk
import numpy as np
import pytest


def plain_path(value):
    """Sums in float32. Walking back, a tie stays on the same token."""
    tokens, frames = value.shape
    totals = np.full((tokens + 1, frames + 1), -np.inf, np.float32)
    totals[0, 0] = 0
    for frame in range(frames):
        before = np.maximum(totals[1:, frame], totals[:-1, frame])
        totals[1:, frame + 1] = before + value[:, frame].astype(np.float32)
    path = np.zeros(value.shape)
    token = tokens - 1
    for frame in reversed(range(frames)):
        path[token, frame] = 1
        token -= totals[token, frame] > totals[token + 1, frame]
    return path


@pytest.mark.parametrize("ties", [False, True])
@pytest.mark.parametrize("dtype", ["f2", "f4", "f8"])
def test_padded_items_match_the_plain_loop(dtype, ties):
    random = np.random.default_rng(4)
    shapes = [(1, 1), (1, 90), (40, 40), (40, 90), (17, 64), (33, 35)]
    value = np.full((len(shapes), 40, 90), np.nan, dtype)
    expected = np.zeros(value.shape)
    for item, (tokens, frames) in enumerate(shapes):
        cells = random.normal(size=(tokens, frames)).astype(dtype)
        value[item, :tokens, :frames] = cells.round() if ties else cells
        expected[item, :tokens, :frames] = plain_path(value[item, :tokens, :frames])
    before = value.copy()
    path = gridwalk.maximum_path(value, ~np.isnan(value))
    assert path.dtype == dtype
    assert np.array_equal(path, expected)
    assert np.array_equal(value, before, equal_nan=True)


def test_the_type_is_that_of_value_times_mask():
    value = np.ones((1, 2, 3), np.float32)
    for mask in (value.astype(dtype) for dtype in ("?", "i8", "f2", "f8")):
        assert gridwalk.maximum_path(value, mask).dtype == (value * mask).dtype


def test_the_mask_may_be_broadcast_or_left_out():
    value = np.random.default_rng(5).normal(size=(2, 7, 3)).transpose(0, 2, 1)
    expected = [plain_path(item) for item in value]
    assert np.array_equal(gridwalk.maximum_path(value), expected)
    assert np.array_equal(gridwalk.maximum_path(value, np.ones((1, 1, 7)), "numpy"), expected)


ONES = np.ones((2, 2, 2))


@pytest.mark.parametrize(
    ("arguments", "kind", "reason"),
    [
        ((ONES, [ONES[0], [[0, 0], [0, 0]]]), gridwalk.Error, "item 1 has no tokens"),
        ((ONES, [ONES[0], [[1, 0], [1, 0]]]), gridwalk.NoRoute, "item 1 has more tokens"),
        ((ONES, [ONES[0], [[1, 1], [1, 0]]]), gridwalk.Error, "item 1 is not a rectangle"),
        ((ONES, [ONES[0], [[0, 0], [0, 1]]]), gridwalk.Error, "item 1 is not a rectangle"),
        (([ONES[0], -np.inf * ONES[0]],), gridwalk.NoRoute, "item 1 has no alignment"),
        (([ONES[0], np.nan * ONES[0]],), gridwalk.Error, "item 1: .*0,0"),
        ((ONES, np.ones((2, 2, 3))), gridwalk.Error, "mask has the shape"),
        ((ONES[0],), gridwalk.Error, "batch, tokens, frames"),
        ((ONES[:0],), gridwalk.Error, "empty axis"),
        ((ONES[:, :0],), gridwalk.Error, "empty axis"),
        ((ONES[:, :, :0],), gridwalk.Error, "empty axis"),
        ((ONES, ONES, "triton"), gridwalk.Error, "implementation"),
    ],
)
def test_bad_input_is_explained(arguments, kind, reason):
    with pytest.raises(kind, match=reason):
        gridwalk.maximum_path(*arguments)


def test_float64_is_summed_as_float64():
    value = np.array([[[-1e9, 1.5, 1, 0], [0, 0, 0, 0]]])
    assert gridwalk.maximum_path(value)[0, 0].tolist() == [1, 1, 1, 0]
    assert gridwalk.solve(value[0], "monotonic").score == -999_999_997.5
    assert gridwalk.solve(value[0].astype(np.float32), "monotonic").score == -1e9
