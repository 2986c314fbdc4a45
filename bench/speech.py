"""Races CTC alignment beside torchaudio, on random emissions and on a model's."""

import runpy
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gridwalk
import numpy as np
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
        1e-4,
    )


WORDS = """the a old little girl dog mill hill door room book letter window summer morning sea story
moon roof teacher family name journey found opened followed read told saw ran smiled talked inside
across above by of in and was were her their happy broken long high whole last"""


def five_minutes(folder: Path) -> tuple[Any, list[list[int]]]:
    """What wav2vec2 hears of random sentences from espeak-ng, with noise; and their tokens."""
    example = runpy.run_path(str(Path(__file__).parents[1] / "examples/subtitles.py"))
    random = np.random.default_rng(1)
    lines: list[str] = []
    parts: list[Any] = []
    while sum(map(len, parts)) < 297 * example["RATE"]:
        lines.append(" ".join(random.choice(WORDS.split(), random.integers(6, 14))) + ".")
        subprocess.run(
            ["espeak-ng", "-v", "en-us", "-s", "160", "-w", folder / "one.wav", lines[-1]],
            check=True,
        )
        parts.append(example["read_samples"](folder / "one.wav"))
    model = example["Wav2Vec2ForCTC"].from_pretrained(example["MODEL"]).eval()
    vocabulary = example["AutoProcessor"].from_pretrained(example["MODEL"]).tokenizer.get_vocab()
    clean = example["emissions"](model, np.concatenate(parts))
    torch.manual_seed(1)
    return (clean + torch.randn_like(clean)).log_softmax(-1), [
        example["tokens_of"](line, vocabulary) for line in lines
    ]


def real_speech(folder: Path) -> Iterator[Race]:
    log_probs, segments = five_minutes(folder)
    space = 4  # The model's "|".
    targets = torch.tensor([[token for segment in segments for token in [*segment, space]]])

    def in_sentences() -> None:
        assert all(gridwalk.align_transcript(log_probs, segments, threads=1).segments)

    def theirs() -> Any:
        return forced_align(log_probs[None], targets)[1].sum().item()

    exact: dict[str, Contender] = {
        "gridwalk": lambda: (
            gridwalk.forced_align(log_probs[None], targets, threads=1)[1].sum().item()
        ),
        "torchaudio": theirs,
    }
    yield f"speech: {len(log_probs)} real frames, {targets.shape[1]} tokens", exact, 1e-4
    yield "speech: the same in sentences", {"gridwalk": in_sentences, "torchaudio": theirs}, 0

    np.savez(file := folder / "heard.npz", log_probs, targets[0], *segments)
    for call in (
        "forced_align(log_probs[None], targets[None]",
        "align_transcript(log_probs, segments",
    ):
        for minutes in 6, 60:
            # The five minutes repeat. A sentence that the end cuts off has no text.
            setup = f"""
log_probs, targets, *segments = numpy.load({str(file)!r}).values()
frames = len(log_probs) * {minutes} // 5
rest = gridwalk.align_transcript(log_probs[: frames % len(log_probs)], segments).segments
segments = segments * ({minutes} // 5) + [each for each, spans in zip(segments, rest) if spans]
targets = numpy.concatenate([[*each, {space}] for each in segments])
log_probs = numpy.resize(log_probs, (frames, log_probs.shape[1]))
"""
            yield whole_process(
                f"speech: {minutes} minutes, {call.split('(')[0]}",
                setup,
                f"gridwalk.{call}, threads=1)",
            )


def races() -> Iterator[Race]:
    with tempfile.TemporaryDirectory() as folder:
        yield from real_speech(Path(folder))
    for sizes in (1, 15_000, 4500), (1, 2600, 870), (64, 500, 150), (1, 2600, 870, 50_000):
        yield utterances(*sizes)
    yield whole_process(
        "speech: a random hour, 180,000 frames and 54,000 tokens",
        "log_probs = -random.random((1, 180_000, 32), 'float32')\n"
        "targets = random.integers(1, 32, (1, 54_000))",
        "gridwalk.forced_align(log_probs, targets, threads=1)",
    )
