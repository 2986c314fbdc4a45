"""Cues and their words, and the cutting of plain text into cues."""

import html
import math
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

LINE_LENGTH = 42
LEAST_SECONDS = 1.0
LONG_PAUSE = 2.0  # Seconds. A cue does not stay on the screen through one.
ABBREVIATION = re.compile(r"\W*((?i:Mrs?|Ms|Dr|Prof|St|Jr|Sr|vs)|[A-HJ-Z]|(\w\.)+\w)\.")


@dataclass
class Word:
    text: str
    tokens: list[int]
    """Empty if it is not aligned, like a speaker's label."""
    is_aside: bool = False
    """It may be speech or a note, like a word in parentheses."""
    start: float = 0
    end: float = 0
    score: float | None = None
    """The mean probability of its tokens, if it was found."""

    @property
    def is_found(self) -> bool:
        return self.score is not None


@dataclass
class Cue:
    markup: str
    """Its text as in WebVTT, with no tags but <i>, <b> and <u>."""
    source: Any = None
    """What it was read from, in the object model of that format's library."""
    layers: list[Any] = field(default_factory=list)
    """In ASS, the events that show the same line on other layers."""
    repeated_lines: int = 0
    """In rolling captions, its first line repeats the cue before."""
    words: list[Word] = field(default_factory=list)
    start: float = 0
    end: float = 0

    @property
    def lines(self) -> list[str]:
        text = html.unescape(re.sub("</?[ibu]>", "", self.markup))
        return [line.strip() for line in text.splitlines() if line.strip()]

    @property
    def fresh_text(self) -> str:
        return "\n".join(self.lines[self.repeated_lines :])

    @property
    def is_shown(self) -> bool:
        """Whether some of it was spoken, or it holds only a note such as [music]."""
        is_note = all(word.is_aside or not word.tokens for word in self.words)
        return is_note or any(word.is_found for word in self.words)


def sentences(text: str) -> Iterator[Cue]:
    """A sentence also ends at an empty line, and before a line that begins with a capital."""
    words: list[str] = []
    for line in text.splitlines():
        for place, word in enumerate(line.split() or [""]):
            begins = not word or (place == 0 and word.lstrip("-[(\"'“")[:1].isupper())
            if words and (begins or _ends_sentence(words[-1])) and not _must_continue(words, word):
                yield Cue(html.escape(" ".join(words), quote=False))
                words = []
            words += [word] if word else []
    if words:
        yield Cue(html.escape(" ".join(words), quote=False))


def _ends_sentence(word: str) -> bool:
    is_closed = word.rstrip("\"')]*”»\u2019").endswith((".", "!", "?", "…", "。"))
    return is_closed and not ABBREVIATION.fullmatch(word[-20:])


def _must_continue(words: list[str], coming: str) -> bool:
    """Whether the sentence must go on: after a speaker's label, or inside square brackets."""
    last = " ".join(words[-30:])
    is_label = len(words) <= 4 and last.endswith(":")
    return is_label or (bool(coming) and last.rfind("[") > last.rfind("]"))


def split(sentence: Cue) -> Iterator[Cue]:
    """Cues of at most two lines, and of about equal length."""
    lengths = [len(word.text) + 1 for word in sentence.words]
    aim = sum(lengths) / math.ceil(len(_wrapped(sentence.words)) / 2)
    words: list[Word] = []
    for word, length in zip(sentence.words, lengths, strict=True):
        ends = [each.end for each in words if each.is_found]
        is_full = sum(len(each.text) + 1 for each in words) + length / 2 > aim
        has_paused = word.is_found and ends and word.start - ends[-1] > LONG_PAUSE
        if words and (is_full or has_paused or len(_wrapped([*words, word])) > 2):
            yield _cue_of(words)
            words = []
        words.append(word)
    yield _cue_of(words)


def _wrapped(words: list[Word], width: int = LINE_LENGTH) -> list[str]:
    return textwrap.wrap(
        " ".join(word.text for word in words), width, break_long_words=False, break_on_hyphens=False
    )


def _cue_of(words: list[Word]) -> Cue:
    """A cue of these words, in lines whose lengths are as even as they can be."""
    count = len(_wrapped(words))
    longest = min(max(len(word.text) for word in words), LINE_LENGTH)
    choices = (_wrapped(words, width) for width in range(longest, LINE_LENGTH + 1))
    lines = next(each for each in choices if len(each) == count)
    return Cue(html.escape("\n".join(lines), quote=False), words=words)


def lengthen(cues: list[Cue], duration: float) -> None:
    """A short cue stays longer, or else comes sooner, as far as its neighbours leave room."""
    for cue, limit in zip(cues, [*(each.start for each in cues[1:]), duration], strict=True):
        cue.end = max(cue.end, min(cue.start + LEAST_SECONDS, limit))
    for cue, limit in zip(cues, [0, *(each.end for each in cues[:-1])], strict=True):
        cue.start = min(cue.start, max(cue.end - LEAST_SECONDS, limit))
