"""Races CTC forced alignment beside torchaudio."""

from collections.abc import Iterator
from typing import Any

import gridwalk
import torch
from race import Contender, Race, whole_process
from torchaudio.functional import forced_align


def utterances(batch: int, frames: int, tokens: int, classes: int = 32) -> Race:
    torch.manual_seed(1)
    log_probs = (3 * torch.randn(batch, frames, classes)).log_softmax(-1)
    targets = torch.randint(1, classes, (batch, tokens), dtype=torch.int32)

    def theirs() -> Any:  # It takes one utterance at a time.
        scores = [forced_align(log_probs[k : k + 1], targets[k : k + 1])[1] for k in range(batch)]
        return torch.cat(scores).sum().item()

    contenders: dict[str, Contender] = {
        "gridwalk": lambda: gridwalk.forced_align(log_probs, targets, threads=1)[1].sum().item(),
        "torchaudio": theirs,
    }
    return (
        f"speech: {batch} x {frames} frames, {tokens} tokens, {classes} classes",
        contenders,
        1e-6,
    )


def races() -> Iterator[Race]:
    for sizes in (1, 15_000, 4500), (1, 2600, 870), (64, 500, 150), (1, 2600, 870, 50_000):
        yield utterances(*sizes)
    yield whole_process(
        "speech: an hour, 180,000 frames and 54,000 tokens",
        "log_probs = -random.random((1, 180_000, 32), 'float32')\n"
        "targets = random.integers(1, 32, (1, 54_000))",
        "gridwalk.forced_align(log_probs, targets, threads=1)",
    )
