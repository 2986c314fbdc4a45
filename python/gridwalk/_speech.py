"""CTC alignment: of an exact transcript, called as torchaudio's is, and of a rough one."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core, _words
from ._arrays import Array, as_array, as_complete_array, is_tensor, on_cpu
from ._core import Error
from ._progress import Progress, tracked
from ._results import NoRoute


@dataclass
class TokenSpan:
    """A token, and the frames in which it is spoken. Its length is their number."""

    token: int
    start: int
    end: int
    """One past the last frame."""
    score: float
    """The mean over its frames."""

    def __len__(self) -> int:
        return self.end - self.start


@dataclass(frozen=True)
class TranscriptAlignment:
    """What `align_transcript` found."""

    score: float
    segments: list[list[Any] | None]
    """For each segment, None if none of it was spoken. Otherwise a flat segment has a `TokenSpan`
    for each token, and a segment of words has such a list, or None, for each word."""


def align_transcript(
    log_probs: Any,
    segments: Iterable[Any],
    blank: int = 0,
    gap_cost: float = 2.0,
    threads: int = 0,
    *,
    cut_cost: float = 30.0,
    progress: Progress = False,
) -> TranscriptAlignment:
    """Finds which parts of a text were spoken, and when. It is the best over every choice of them.

    `log_probs` is (frames, classes). A segment is a sentence or a line. It is a list of words,
    each a list of tokens. A flat list of tokens counts as one word. Any word may be left out. A run
    of spoken words pays `cut_cost` if it starts after its segment's first word, and again if it
    stops before the last. Silence between runs is free, and speech that the text lacks costs up to
    `gap_cost` a frame. A span's score is its mean log-probability.

    >>> import gridwalk, numpy
    >>> log_probs = 9 * numpy.eye(4)[[3, 0, 1, 1]] - 9
    >>> found = gridwalk.align_transcript(log_probs, [[2], [1]])
    >>> found.score, found.segments
    (-2.0, [None, [TokenSpan(token=1, start=2, end=4, score=0.0)]])
    """
    values = _as_log_probs(log_probs)
    if values.ndim != 2:
        hint = "; take one item with [0]" if values.ndim == 3 else ""
        raise Error(f"log_probs must be (frames, classes), not of the shape {values.shape}{hint}")
    if isinstance(segments, str) or not isinstance(segments, Iterable):
        raise Error(f"segments must be a list of lists of tokens, not {type(segments).__name__}")
    given = [_words_of(segment, f"segment {k}") for k, segment in enumerate(segments)]
    score, found = tracked(
        progress,
        _core.align_words,
        (values, None, None),
        [words for words, _ in given],
        _words.whole(blank, "blank"),
        _words.real(gap_cost, "gap_cost"),
        _words.real(cut_cost, "cut_cost"),
        _words.whole(threads, "threads"),
    )
    results: list[list[Any] | None] = []
    for words, (_, is_flat) in zip(found, given, strict=True):
        spans = [[TokenSpan(*span) for span in word] if word else None for word in words]
        results.append(None if not any(spans) else spans[0] if is_flat else spans)
    return TranscriptAlignment(score, results)


def _words_of(segment: Any, name: str) -> tuple[list[list[int]], bool]:
    """The tokens of each word, and whether the segment is a flat list of tokens."""

    def tokens_of(word: Any, name: str) -> list[int]:
        if type(word) is list and all(type(token) is int and abs(token) < 2**63 for token in word):
            return word
        if (tokens := _integers(word, name)).ndim != 1:
            raise Error(f"{name} must be a list of tokens, not of the shape {tokens.shape}")
        listed: list[int] = tokens.astype(np.int64).tolist()
        return listed

    if isinstance(segment, list | tuple):
        has_words = any(
            isinstance(each, list | tuple) or getattr(each, "ndim", 0) for each in segment[:1]
        )
    else:
        has_words = getattr(segment, "ndim", 0) == 2
    if not has_words:
        return [tokens_of(segment, name)], True
    return [tokens_of(word, f"word {k} of {name}") for k, word in enumerate(segment)], False


def forced_align(
    log_probs: Any,
    targets: Any,
    input_lengths: Any = None,
    target_lengths: Any = None,
    blank: int = 0,
    threads: int = 0,
    *,
    progress: Progress = False,
) -> tuple[Any, Any]:
    """The likeliest label of each frame that spells the targets, and its log-probability.

    `log_probs` is (batch, frames, classes) and `targets` is (batch, tokens). The lengths give each
    item's true size; frames past it get `blank` and 0. Both results are (batch, frames): tensors
    if `log_probs` is one, and else arrays. Too few frames raise `NoRoute`.

    >>> import gridwalk, numpy
    >>> log_probs = numpy.array([[[-5.0, -1.0], [-5.0, -1.0], [-5.0, -1.0]]])
    >>> labels, scores = gridwalk.forced_align(log_probs, [[1, 1]])
    >>> labels.tolist(), scores.tolist()
    ([[1, 0, 1]], [[-1.0, -5.0, -1.0]])
    """
    values = _as_log_probs(log_probs)
    if values.ndim != 3:
        hint = "; add an axis with [None]" if values.ndim == 2 else ""
        raise Error(
            f"log_probs must be (batch, frames, classes), not of the shape {values.shape}{hint}"
        )
    # A masked target is padding, which is never read, or else no class.
    if isinstance(targets, np.ma.MaskedArray) and targets.dtype.kind in "iu":
        targets = np.ma.filled(targets.astype(np.int64), -1)
    transcripts = _integers(targets, "targets")
    if transcripts.ndim != 2 or len(transcripts) != len(values):
        raise Error(
            f"targets must be (batch, tokens) with a batch of {len(values)}, "
            f"not of the shape {transcripts.shape}"
        )
    frames = _lengths(input_lengths, values.shape, "input_lengths")
    tokens = _lengths(target_lengths, transcripts.shape, "target_lengths")
    blank = _words.whole(blank, "blank")

    labels = np.full(values.shape[:2], blank, np.int64)
    scores = np.zeros(values.shape[:2])
    wide = np.ascontiguousarray(transcripts, np.int64)
    threads = _words.whole(threads, "threads")
    item = tracked(
        progress,
        _core.forced_align,
        (values, None, None),
        wide,
        frames,
        tokens,
        blank,
        threads,
        labels,
        scores,
    )
    if item >= 0:
        raise NoRoute(_why_no_route(item, int(frames[item]), wide[item, : tokens[item]]))

    # The labels have the targets' type, unless that is too narrow for the blank.
    label_type = transcripts.dtype if blank <= np.iinfo(transcripts.dtype).max else np.int64
    if not is_tensor(log_probs):
        return labels.astype(label_type), scores.astype(values.dtype)
    from_numpy = sys.modules["torch"].from_numpy
    return (
        from_numpy(labels.astype(label_type)).to(log_probs.device),
        from_numpy(scores).to(log_probs.dtype).to(log_probs.device),
    )


def merge_tokens(tokens: Any, scores: Any, blank: int = 0) -> list[TokenSpan]:
    """The runs of equal labels in one item of `forced_align`'s results, without the blanks.

    >>> import gridwalk
    >>> gridwalk.merge_tokens([0, 7, 7, 0, 7], [0.5, 0.25, 0.75, 1.0, 1.0])
    [TokenSpan(token=7, start=1, end=3, score=0.5), TokenSpan(token=7, start=4, end=5, score=1.0)]
    """
    labels = _integers(tokens, "tokens")
    values = as_complete_array(on_cpu(scores), "scores")
    if labels.ndim != 1 or values.ndim != 1:
        raise Error(
            f"tokens and scores must be one item each, of one dimension, not of the shapes "
            f"{labels.shape} and {values.shape}"
        )
    spans = _core.merge_tokens(
        np.ascontiguousarray(labels, np.int64),
        np.ascontiguousarray(values, np.float64),
        _words.whole(blank, "blank"),
    )
    return [TokenSpan(*span) for span in spans]


def _as_log_probs(log_probs: Any) -> Array:
    values, mask = as_array(on_cpu(log_probs), "log_probs")
    if values.dtype.kind != "f":
        values = values.astype(np.float64)
    return values if mask is None else np.where(mask, values.dtype.type(-np.inf), values)


def _integers(data: Any, name: str) -> Array:
    values = as_complete_array(on_cpu(data), name)
    if values.dtype.kind in "iu":
        # NumPy 1 on Windows makes int32 of a list.
        is_narrowed = isinstance(data, list | tuple) and values.dtype == np.int32
        return values.astype(np.int64) if is_narrowed else values
    if values.size:
        raise Error(f"{name} must hold integers, not {values.dtype}")
    return values.astype(np.int64)


def _lengths(given: Any, shape: tuple[int, ...], name: str) -> NDArray[np.int64]:
    batch, longest = shape[:2]
    if given is None:
        return np.full(batch, longest, np.int64)
    lengths = _integers(given, name)
    if lengths.shape != (batch,):
        raise Error(f"{name} must have the shape {(batch,)}, not {lengths.shape}")
    for item in np.flatnonzero((lengths < 0) | (lengths > longest)):
        raise Error(f"item {item}: {name} is {lengths[item]}, and must be from 0 to {longest}")
    return np.ascontiguousarray(lengths, np.int64)


def _why_no_route(item: int, frames: int, targets: Array) -> str:
    repeats = int(np.count_nonzero(targets[1:] == targets[:-1]))
    if frames >= len(targets) + repeats:
        return f"item {item} has no alignment that avoids -inf"
    blanks = f", with a blank inside each of {repeats} repeats" if repeats else ""
    return (
        f"item {item} has {frames} frames, but its {len(targets)} tokens need "
        f"{len(targets) + repeats}{blanks}"
    )
