"""Races CTC alignment beside torchaudio, on random emissions and on a model's."""

import pickle
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import gridwalk
import numpy as np
import soundfile
import torch
from gridwalk._subtitles.command import MODEL
from gridwalk._subtitles.hearing import Listener
from gridwalk._subtitles.spelling import words_of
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


def five_minutes(folder: Path) -> tuple[Any, list[list[list[int]]]]:
    """What wav2vec2 hears of random sentences from espeak-ng, with noise; and their words."""
    random = np.random.default_rng(1)
    lines: list[str] = []
    parts: list[Any] = []
    rate = 1
    while sum(map(len, parts)) < 297 * rate:
        lines.append(" ".join(random.choice(WORDS.split(), random.integers(6, 14))) + ".")
        subprocess.run(
            ["espeak-ng", "-v", "en-us", "-s", "160", "-w", folder / "one.wav", lines[-1]],
            check=True,
        )
        samples, rate = soundfile.read(folder / "one.wav")
        parts.append(samples)
    soundfile.write(folder / "all.wav", np.concatenate(parts), rate)
    heard = Listener(folder / "all.wav", MODEL).listen()
    torch.manual_seed(1)
    clean = torch.from_numpy(heard.log_probs)
    return (clean + torch.randn_like(clean)).log_softmax(-1), [
        [word.tokens for word in words_of(line, "en", heard.vocabulary)] for line in lines
    ]


def real_speech(log_probs: Any, segments: list[list[list[int]]]) -> Iterator[Race]:
    flat = [[token for word in words for token in word] for words in segments]
    targets = torch.tensor([[token for tokens in flat for token in tokens]])

    def rough(text: Any) -> None:
        assert all(gridwalk.align_transcript(log_probs, text, threads=1).segments)

    def theirs() -> Any:
        return forced_align(log_probs[None], targets)[1].sum().item()

    exact: dict[str, Contender] = {
        "gridwalk": lambda: (
            gridwalk.forced_align(log_probs[None], targets, threads=1)[1].sum().item()
        ),
        "torchaudio": theirs,
    }
    yield f"speech: {len(log_probs)} real frames, {targets.shape[1]} tokens", exact, 1e-4
    for name, text in ("sentences", flat), ("words", segments):
        yield (
            f"speech: the same in {name}",
            {"gridwalk": partial(rough, text), "torchaudio": theirs},
            0,
        )


def long_speech(file: Path) -> Iterator[Race]:
    for call in (
        "forced_align(log_probs[None], targets[None]",
        "align_transcript(log_probs, segments",
    ):
        for minutes in 6, 60:
            # The five minutes repeat. A sentence that the end cuts off has no text.
            setup = f"""
import pickle
log_probs, segments = pickle.loads(pathlib.Path({str(file)!r}).read_bytes())
frames = len(log_probs) * {minutes} // 5
rest = gridwalk.align_transcript(log_probs[: frames % len(log_probs)], segments).segments
whole = [words for words, found in zip(segments, rest) if found and all(found)]
segments = segments * ({minutes} // 5) + whole
targets = numpy.concatenate([word for words in segments for word in words])
log_probs = numpy.resize(log_probs, (frames, log_probs.shape[1]))
"""
            yield whole_process(
                f"speech: {minutes} minutes, {call.split('(')[0]}",
                setup,
                f"gridwalk.{call}, threads=1)",
            )


def races() -> Iterator[Race]:
    with tempfile.TemporaryDirectory() as folder:
        log_probs, segments = five_minutes(Path(folder))
        yield from real_speech(log_probs, segments)
        (file := Path(folder) / "heard").write_bytes(pickle.dumps((log_probs.numpy(), segments)))
        yield from long_speech(file)
    for sizes in (1, 15_000, 4500), (1, 2600, 870), (64, 500, 150), (1, 2600, 870, 50_000):
        yield utterances(*sizes)
    yield whole_process(
        "speech: a random hour, 180,000 frames and 54,000 tokens",
        "log_probs = -random.random((1, 180_000, 32), 'float32')\n"
        "targets = random.integers(1, 32, (1, 54_000))",
        "gridwalk.forced_align(log_probs, targets, threads=1)",
    )
