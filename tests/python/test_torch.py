"""Torch tensors as input, and `maximum_path` beside the monotonic-alignment-search package."""

import gridwalk
import numpy as np
import pytest
from gridwalk import _core

torch = pytest.importorskip("torch")

FLOATS = [torch.float32, torch.float64, torch.float16, torch.bfloat16]
DEVICES = ["cpu", "cuda"] if torch.cuda.is_available() else ["cpu"]
LAYOUTS = {
    "transposed": lambda x: x.transpose(1, 2).contiguous().transpose(1, 2),
    "batch last": lambda x: x.permute(1, 2, 0).contiguous().permute(2, 0, 1),
    "every other frame": lambda x: x.repeat_interleave(2, dim=2)[:, :, 1::2],
}


@pytest.fixture
def peer():
    return pytest.importorskip("monotonic_alignment_search").maximum_path


def ragged(seed, dtype=torch.float32, ties=True):
    """Scores and a mask. Among the items are a full one, a square one and a single token."""
    random = np.random.default_rng(seed)
    tokens = int(random.integers(2, 70))
    frames = tokens + int(random.integers(0, 200))
    shape = (8, tokens, frames)
    value = random.integers(-1, 2, shape) if ties else random.normal(-50, 20, shape)
    sizes = [(tokens, frames), (tokens, tokens), (1, frames), (1, 1)]
    sizes += [(n, random.integers(n, frames + 1)) for n in random.integers(1, tokens + 1, 4)]
    mask = torch.zeros(shape, dtype=dtype)
    for item, (rows, cols) in enumerate(sizes):
        mask[item, :rows, :cols] = 1
    return torch.from_numpy(value).to(dtype), mask


def assert_same(ours, theirs):
    """Compares shape, dtype and device as well as values."""
    torch.testing.assert_close(ours, theirs, rtol=0, atol=0)


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("ties", [True, False])
@pytest.mark.parametrize("boolean", [True, False])
@pytest.mark.parametrize("dtype", FLOATS, ids=str)
def test_paths_equal_the_peers(peer, dtype, boolean, ties, device):
    for seed in range(25):
        value, mask = (x.to(device) for x in ragged(seed, dtype, ties))
        mask = mask.bool() if boolean else mask
        if dtype == torch.bfloat16:
            # The peer goes through NumPy, which has no bfloat16.
            theirs = peer(value.float(), mask.float()).to(dtype)
        else:
            theirs = peer(value, mask)
        assert_same(gridwalk.maximum_path(value, mask), theirs)


@pytest.mark.parametrize("implementation", ["cython", "numpy"])
def test_ties_break_as_in_both_implementations(peer, implementation):
    for seed in range(10):
        value, mask = ragged(seed)
        for scores in (value, torch.zeros_like(value)):
            ours = gridwalk.maximum_path(scores, mask, implementation=implementation)
            assert_same(ours, peer(scores, mask, implementation=implementation))


@pytest.mark.parametrize("mask_type", [*FLOATS[:3], torch.int64, torch.uint8, torch.bool], ids=str)
@pytest.mark.parametrize("value_type", [*FLOATS[:3], torch.int32], ids=str)
def test_mixed_types_are_promoted_as_by_the_peer(peer, value_type, mask_type):
    value, mask = ragged(1)
    value, mask = value.to(value_type), mask.to(mask_type)
    assert_same(gridwalk.maximum_path(value, mask), peer(value, mask))


def test_float64_keeps_the_digits_that_the_peer_rounds_away(peer):
    value, mask = ragged(2, torch.float64)
    value += 1e-10 * ragged(2, torch.float64, ties=False)[0]
    assert (gridwalk.maximum_path(value, mask) * value).sum() > (peer(value, mask) * value).sum()


@pytest.mark.parametrize("dtype", FLOATS, ids=str)
def test_tensors_that_require_grad_are_left_unchanged(peer, dtype):
    value, mask = (x.requires_grad_() for x in ragged(3, dtype))
    path = gridwalk.maximum_path(value, mask)
    assert not path.requires_grad
    assert_same(path, peer(value.float(), mask.float()).to(dtype))
    assert_same((value, mask), ragged(3, dtype))
    (value * path).sum().backward()
    assert_same(value.grad, path)


@pytest.mark.parametrize("dtype", FLOATS, ids=str)
@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_any_layout_gives_the_same_path(peer, layout, dtype):
    value, mask = ragged(4, dtype)
    assert not layout(value).is_contiguous()
    theirs = peer(value.float(), mask.float()).to(dtype)
    assert_same(gridwalk.maximum_path(layout(value), layout(mask)), theirs)


@pytest.mark.parametrize("padding", [float("nan"), float("inf"), -float("inf"), 1e30])
def test_padding_is_ignored(peer, padding):
    value, mask = ragged(5)
    padded = value.masked_fill(mask == 0, padding)
    assert_same(gridwalk.maximum_path(padded, mask), peer(value, mask))


def test_minus_infinity_is_avoided_as_by_the_peer(peer):
    value = torch.tensor([[[0, 9, -torch.inf, 9, 0], [0, 0, 0, 0, 0]]])
    mask = torch.ones_like(value)
    assert_same(gridwalk.maximum_path(value, mask), peer(value, mask))


def test_very_low_scores_keep_their_best_path():
    # The peer stands in -1e9 for "unreachable", which totals this low fall below.
    value, mask = ragged(6)
    low = (value - 2) * 2.0**32
    assert_same(gridwalk.maximum_path(low, mask), gridwalk.maximum_path(value, mask))


def test_a_float16_mask_may_be_longer_than_float16_counts():
    ones = torch.ones(1, 1, 2049, dtype=torch.float16)
    assert_same(gridwalk.maximum_path(ones, ones), ones)


@pytest.mark.parametrize(
    ("size", "error", "reason"),
    [
        ((0, 5), gridwalk.Error, "item 2 has no tokens"),
        ((4, 3), gridwalk.NoRoute, r"item 2 has more tokens \(4\) than frames \(3\)"),
    ],
)
def test_an_item_with_no_alignment_is_named(size, error, reason):
    mask = torch.ones(3, 4, 5)
    mask[2, size[0] :] = mask[2, :, size[1] :] = 0
    with pytest.raises(error, match=reason):
        gridwalk.maximum_path(torch.zeros(3, 4, 5), mask)


@pytest.mark.parametrize("shape", [(0, 2, 3), (1, 0, 3), (1, 2, 0)])
def test_an_empty_axis_is_an_error(shape):
    with pytest.raises(gridwalk.Error, match="empty axis"):
        gridwalk.maximum_path(torch.zeros(shape), torch.ones(shape))


@pytest.mark.parametrize("dtype", [torch.float32, torch.float64, torch.int32, torch.int64], ids=str)
@pytest.mark.parametrize("view", [lambda x: x, lambda x: x.T, lambda x: x[1::2, 3::3]])
def test_solve_hands_the_tensors_own_memory_to_the_library(monkeypatch, view, dtype):
    tensor = view(ragged(7, dtype, ties=False)[0][0].requires_grad_(dtype.is_floating_point))
    expected = gridwalk.solve(tensor.tolist(), "dtw")
    solve, addresses = _core.solve, []

    def recording(item, *arguments):
        addresses.append(item[0].ctypes.data)
        return solve(item, *arguments)

    monkeypatch.setattr(_core, "solve", recording)
    assert gridwalk.solve(tensor, "dtw") == expected
    assert addresses == [tensor.data_ptr()]


def test_solve_refuses_a_tensor_outside_main_memory():
    with pytest.raises(gridwalk.Error, match="device meta"):
        gridwalk.solve(torch.zeros(2, 2, device="meta"), "dtw")


def test_a_tie_misleads_whispers_dtw_but_not_ours():
    whisper = pytest.importorskip("transformers.models.whisper.generation_whisper")
    cost = np.array([[1, 0], [9, 1]])
    assert cost[whisper._dynamic_time_warping(cost)].sum() == 11
    assert gridwalk.solve(cost, "dtw").score == 2
