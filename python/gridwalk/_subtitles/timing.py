"""Gives words and cues their times."""

import itertools
import math
import statistics
from collections.abc import Iterator

import numpy as np

from .._speech import align_transcript
from .cues import Cue, Word
from .hearing import Heard

PAUSE = 1.0  # Seconds of silence that part two stretches of speech without text.


def align(cues: list[Cue], heard: Heard, gap_cost: float, cut_cost: float) -> None:
    """Times the spoken words. An aside is its own segment, so skipping it pays no `cut_cost`."""
    segments = [
        list(words)
        for cue in cues
        for _, words in itertools.groupby(
            (word for word in cue.words if word.tokens), lambda word: word.is_aside
        )
    ]
    tokens = [[word.tokens for word in words] for words in segments]
    vocabulary = heard.vocabulary
    found = align_transcript(heard.log_probs, tokens, vocabulary.blank, gap_cost, cut_cost=cut_cost)
    for words, results in zip(segments, found.segments, strict=True):
        for word, spans in zip(words, results or [], strict=False):
            if letters := [span for span in spans or [] if span.token != vocabulary.separator]:
                word.start = letters[0].start * heard.frame_seconds
                word.end = letters[-1].end * heard.frame_seconds
                word.score = round(statistics.fmean(math.exp(span.score) for span in letters), 3)


def set_times(cues: list[Cue], duration: float) -> None:
    """A cue lasts from its first found word to its last. The rest share the time between."""
    _fill_in([(word, word.is_found) for cue in cues for word in cue.words], duration)
    for cue in cues:
        if found := [word for word in cue.words if word.is_found]:
            cue.start, cue.end = found[0].start, found[-1].end
    _fill_in([(cue, any(word.is_found for word in cue.words)) for cue in cues], duration)


def _fill_in(items: list[tuple[Word | Cue, bool]], duration: float) -> None:
    """Spreads the items whose flag is False evenly between their timed neighbours."""
    start = 0.0
    waiting: list[Word | Cue] = []
    for item, is_timed in [*items, (Word("", [], start=duration), True)]:
        if not is_timed:
            waiting.append(item)
            continue
        bounds = np.linspace(start, max(start, item.start), len(waiting) + 1).tolist()
        for each, times in zip(waiting, itertools.pairwise(bounds), strict=True):
            each.start, each.end = times
        start, waiting = item.end, []


def speech_without_text(cues: list[Cue], heard: Heard) -> Iterator[tuple[float, float]]:
    vocabulary, seconds = heard.vocabulary, heard.frame_seconds
    letters = set(vocabulary.characters.values()) - {vocabulary.blank, vocabulary.separator}
    is_loose = np.isin(heard.log_probs.argmax(axis=1), list(letters))
    spoken = [word for cue in cues for word in cue.words if word.is_found]
    for word in spoken:
        is_loose[round(word.start / seconds) : round(word.end / seconds)] = False
    frames = np.flatnonzero(is_loose)
    words_before = np.searchsorted([word.start for word in spoken], frames * seconds)
    breaks = (np.diff(frames) * seconds > PAUSE) | (np.diff(words_before) > 0)
    for run in np.split(frames, np.flatnonzero(breaks) + 1):
        if len(run) > 4:  # Less is a noise, or a letter that the model heard otherwise.
            yield run[0] * seconds, (run[-1] + 1) * seconds
