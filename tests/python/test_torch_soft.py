"""gridwalk.torch: its autograd functions, and the example that trains with them."""

import doctest
import importlib
import subprocess
import sys
from pathlib import Path

import gridwalk
import pytest

torch = pytest.importorskip("torch")
losses = importlib.import_module("gridwalk.torch")


def tensors(*shapes, dtype=torch.float64):
    torch.manual_seed(0)
    return [torch.randn(shape).to(dtype).requires_grad_() for shape in shapes]


def test_the_examples_hold():
    failed, attempted = doctest.testmod(losses)
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize("metric", ["sqeuclidean", "euclidean", "cityblock", "cosine"])
@pytest.mark.parametrize(
    "keywords",
    [
        {},
        {"x_lengths": [5, 2, 1], "y_lengths": torch.tensor([3, 6, 4]), "divergence": True},
        {"gamma": 0.1, "window": 1, "penalty": 0.3},
        {"gamma": 0},
    ],
)
def test_soft_dtw_passes_gradcheck(metric, keywords):
    inputs = tensors((3, 5, 2), (3, 6, 2))
    assert torch.autograd.gradcheck(
        lambda x, y: losses.soft_dtw(x, y, metric=metric, **keywords), inputs
    )


@pytest.mark.parametrize(
    ("rules", "keywords"),
    [
        ("monotonic", {"shapes": torch.tensor([[4, 6], [2, 5]])}),
        ("dtw", {"steps": "symmetricP1"}),
        ("seam", {"gamma": 0.3}),
    ],
)
def test_soft_score_passes_gradcheck(rules, keywords):
    assert torch.autograd.gradcheck(
        lambda cells: losses.soft_score(cells, rules, **keywords), tensors((2, 4, 6))
    )


def test_monotonic_is_the_forward_sum_by_ctc():
    cells = tensors((3, 5, 12))[0].log_softmax(1)
    with_blank = torch.nn.functional.pad(cells, (0, 0, 1, 0), value=-1e4).permute(2, 0, 1)
    targets = torch.arange(1, 6).repeat(3, 1)
    theirs = torch.nn.functional.ctc_loss(with_blank, targets, [12] * 3, [5] * 3, reduction="none")
    assert torch.allclose(losses.soft_score(cells, "monotonic"), -theirs)


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16, torch.float32])
def test_gradients_keep_the_type_and_padding_is_never_read(dtype):
    x, y = tensors((2, 7), (2, 5), dtype=dtype)
    x.data[1, 4:] = torch.nan
    scores = losses.soft_dtw(x, y, x_lengths=[7, 4])
    scores.sum().backward()
    assert (scores.dtype, x.grad.dtype) == (torch.float32, dtype)
    assert scores[1] == torch.tensor(gridwalk.dtw(x[1, :4], y[1], "sqeuclidean", gamma=1).score)
    assert x.grad[1].ne(0).tolist() == [True] * 4 + [False] * 3
    with pytest.raises(gridwalk.Error, match=r"frame 4 of x\[1\]"):
        losses.soft_dtw(x, y)


def test_a_score_may_exceed_the_largest_float16():
    x = torch.full((1, 100), 30, dtype=torch.float16)
    assert losses.soft_dtw(x, torch.zeros(1, 1, dtype=x.dtype)).tolist() == [90_000]
    assert losses.soft_score(30 * x[None], "monotonic").tolist() == [90_000]


def test_the_divergence_is_0_between_equals_and_infinite_without_a_route():
    x, y = tensors((2, 3), (2, 9))
    assert not losses.soft_dtw(x, x, divergence=True).any()
    scores = losses.soft_dtw(x, y, divergence=True, steps="symmetricP1")
    scores.sum().backward()
    assert scores.tolist() == [torch.inf] * 2
    assert not x.grad.any()


def test_no_grad_skips_the_backward_work(monkeypatch):
    solve, wishes = gridwalk._core.dtw_gradient, []
    monkeypatch.setattr(gridwalk._core, "dtw_gradient", lambda *a: wishes.append(a[5]) or solve(*a))
    x, y = tensors((2, 3), (2, 4))
    with torch.no_grad():
        plain = losses.soft_dtw(x, y)
    assert torch.equal(losses.soft_dtw(x, y.detach()), plain)
    assert wishes == [(False, False), (True, False)]


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"gamma": -1}, "gamma"),
        ({"gamma": float("nan")}, "gamma"),
        ({"y": torch.zeros(3, 4)}, "x has a batch of 2, but y has 3"),
        ({"x_lengths": [3, 4]}, r"x_lengths\[1\] is 4"),
        ({"y_lengths": [3]}, "y_lengths must be 2 integers"),
    ],
)
def test_bad_arguments_are_named(keywords, cause):
    with pytest.raises(gridwalk.Error, match=cause):
        losses.soft_dtw(**{"x": torch.zeros(2, 3), "y": torch.zeros(2, 4), **keywords})


def test_the_example_forecasts_sharper_peaks_than_with_squared_errors():
    example = Path(__file__).resolve().parents[2] / "examples" / "train_forecaster.py"
    lines = subprocess.check_output([sys.executable, example], text=True).splitlines()
    squared, soft = (float(line.split()[-1]) for line in lines)
    assert squared < 0.7 < soft
