"""Soft alignment scores as losses for PyTorch, with gradients.

They need the extra: pip install "gridwalk[torch]". They compute in float64 on the CPU, with as many
threads as torch has. A result has its input's type and device, but is at least float32.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from . import _core, _words
from ._arrays import Array, as_complete_array, on_cpu
from ._core import Error
from ._extras import needing
from ._items import as_batch, shapes_in
from ._rules import check_masks, in_words
from ._sequences import as_set, rule_words

with needing("torch", "gridwalk.torch"):
    import torch
    from torch.autograd.function import once_differentiable

__all__ = ["soft_dtw", "soft_score"]

# Given which inputs need derivatives, it returns the scores and then each input's derivatives.
Solver = Callable[[tuple[bool, ...]], tuple[Array, ...]]


def soft_dtw(
    x: torch.Tensor,
    y: torch.Tensor,
    gamma: float = 1.0,
    x_lengths: Any = None,
    y_lengths: Any = None,
    divergence: bool = False,
    metric: str = "sqeuclidean",
    **rules: Any,
) -> torch.Tensor:
    """The soft-DTW score of `x[k]` against `y[k]`, as a tensor of the shape (batch,).

    `x` and `y` are (batch, time) or (batch, time, features). Frames past an item's length are never
    read, and get a gradient of 0. `divergence=True` gives s(x, y) - (s(x, x) + s(y, y)) / 2, which
    is 0 where the two are equal. `rules` are keywords such as `window` and `penalty`.

    >>> import torch
    >>> from gridwalk.torch import soft_dtw
    >>> x = torch.tensor([[1.0, 5.0]], requires_grad=True)
    >>> soft_dtw(x, torch.tensor([[1.0, 2.0, 4.0]]), gamma=0.01).sum().backward()
    >>> x.grad.round().tolist()
    [[-2.0, 2.0]]
    """
    for name, tensor in ("x", x), ("y", y):
        _check_tensor(tensor, name, (2, 3), "(batch, time) or (batch, time, features)")
    if len(x) != len(y):
        raise Error(f"x has a batch of {len(x)}, but y has {len(y)}")
    words = _words.required_word(metric, "metric"), rule_words({**rules, "gamma": gamma}, 0)

    def score(*sides: tuple[torch.Tensor, list[int]]) -> torch.Tensor:
        (a, a_lengths), (b, b_lengths) = sides

        def solver(wanted: tuple[bool, ...]) -> tuple[Array, ...]:
            sets = as_set(a, "x", 0), as_set(b, "y", 0)
            threads = torch.get_num_threads()
            return _core.dtw_gradient(*sets, (a_lengths, b_lengths), *words, wanted, threads, False)

        return _scores(solver, a, b)

    first = x.cpu(), _lengths(x_lengths, x, "x")
    second = y.cpu(), _lengths(y_lengths, y, "y")
    scores = score(first, second)
    if _words.flag(divergence, "divergence"):
        try:
            own = (score(first, first) + score(second, second)) / 2
        except Error as error:
            raise Error(f"the divergence also compares x and y each with itself: {error}") from None
        has_routes = scores.isfinite() & own.isfinite()
        no_route = torch.where(scores.isfinite(), own, scores).detach()
        scores = torch.where(has_routes, scores - own, no_route)
    return _like(scores, torch.promote_types(x.dtype, y.dtype), x.device)


def soft_score(
    cells: torch.Tensor,
    rules: str | None,
    gamma: float = 1.0,
    shapes: Any = None,
    **keywords: Any,
) -> torch.Tensor:
    """The soft score of each grid of `cells`, which is (batch, rows, cols), under a preset.

    `shapes` has each grid's true (rows, columns), and the padding beyond is never read. `keywords`
    set single rules, as in `gridwalk.solve`. Under "monotonic" with `gamma=1`, on log-probabilities
    of (tokens, frames), the score is the forward sum of text-to-speech models.

    >>> import torch
    >>> from gridwalk.torch import soft_score
    >>> soft_score(torch.zeros(1, 2, 4), "monotonic").exp().round().tolist()  # three alignments
    [3.0]
    """
    _check_tensor(cells, "cells", (3,), "(batch, rows, cols)")
    on_host = cells.cpu()
    batch, loaded = as_batch(on_host, None, on_cpu(shapes), rules)
    words = in_words({**keywords, "gamma": gamma})
    resolved = _core.resolve(
        _core.Task.SOLVE, _words.word(rules, "rules"), words, loaded, batch, False
    )
    check_masks(keywords, shapes_in(batch))

    def solver(wanted: tuple[bool, ...]) -> tuple[Array, ...]:
        rows, cols = cells.shape[1:] if wanted[0] else (0, 0)
        return _core.score_batch(batch, resolved, rows, cols, torch.get_num_threads())

    return _like(_scores(solver, on_host), cells.dtype, cells.device)


class _Score(torch.autograd.Function):  # type: ignore[misc]
    """The forward pass also finds the derivatives, so the backward pass only scales them."""

    @staticmethod
    def forward(context: Any, solver: Solver, *inputs: torch.Tensor) -> torch.Tensor:
        wanted = context.needs_input_grad[1:]
        scores, *derivatives = solver(wanted)
        context.save_for_backward(
            *(
                torch.from_numpy(each.reshape(like.shape)) if is_wanted else None
                for each, like, is_wanted in zip(derivatives, inputs, wanted, strict=True)
            )
        )
        return torch.from_numpy(scores)

    @staticmethod
    @once_differentiable  # type: ignore[untyped-decorator]
    def backward(context: Any, slopes: torch.Tensor) -> tuple[torch.Tensor | None, ...]:
        return None, *(
            None if each is None else each * slopes.view(-1, *[1] * (each.ndim - 1))
            for each in context.saved_tensors
        )


def _scores(solver: Solver, *inputs: torch.Tensor) -> torch.Tensor:
    if torch.is_grad_enabled() and any(each.requires_grad for each in inputs):
        return _Score.apply(solver, *inputs)
    return torch.from_numpy(solver((False,) * len(inputs))[0])


def _like(scores: torch.Tensor, dtype: torch.dtype, device: torch.device) -> torch.Tensor:
    """A score is a long sum, which in float16 would overflow and so read as "no route"."""
    floating = dtype if dtype.is_floating_point else torch.get_default_dtype()
    return scores.to(torch.promote_types(floating, torch.float32)).to(device)


def _check_tensor(tensor: object, name: str, dimensions: tuple[int, ...], layout: str) -> None:
    if not isinstance(tensor, torch.Tensor):
        raise Error(f"{name} must be a tensor, not {type(tensor).__name__}")
    if tensor.ndim not in dimensions:
        raise Error(f"{name} must be {layout}, not of the shape {tuple(tensor.shape)}")


def _lengths(given: Any, tensor: torch.Tensor, name: str) -> list[int]:
    count, frames = tensor.shape[:2]
    if given is None:
        return [frames] * count
    lengths = as_complete_array(on_cpu(given), f"{name}_lengths")
    if lengths.shape != (count,) or (count and lengths.dtype.kind not in "iu"):
        raise Error(
            f"{name}_lengths must be {count} integers, not {lengths.dtype} of {lengths.shape}"
        )
    listed: list[int] = lengths.tolist()
    for item, length in enumerate(listed):
        if not 1 <= length <= frames:
            raise Error(f"{name}_lengths[{item}] is {length}, but must be from 1 to {frames}")
    return listed
