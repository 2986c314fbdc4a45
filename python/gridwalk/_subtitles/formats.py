"""Reads transcripts and writes subtitles: WebVTT by webvtt-py, and the others by pysubs2.

A file that is written in its own format keeps everything. Between formats, a cue keeps its text,
italics, bold and underlining.
"""

import html
import itertools
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pysubs2
import webvtt
from pysubs2.formats.substation import parse_tags

from .._core import Error
from .cues import Cue, sentences

FORMATS = "srt", "vtt", "ass", "ssa"
STYLE_TAG = re.compile(r"(</?[ibu]>)", re.IGNORECASE)
WORD_TIME = re.compile(r"<[\d:.]+>")
TIMING = re.compile(r"^\s*[\d:.,]+\s*-->", re.MULTILINE)
JOINER = "\u2060"  # It is invisible, and keeps text from being read as a tag.


@dataclass
class Transcript:
    cues: list[Cue]
    format: str | None = None
    document: Any = None

    @property
    def is_plain(self) -> bool:
        return self.format is None


def format_of(path: Path) -> str:
    if (ending := path.suffix[1:].lower()) not in FORMATS:
        raise Error(f"{path} must end in .srt, .vtt, .ass or .ssa")
    return ending


def clock(seconds: float) -> str:
    return str(pysubs2.formats.WebVTTFormat.ms_to_timestamp(round(1000 * seconds)))


def read(path: Path) -> Transcript:
    content = path.read_bytes()
    try:
        text = re.sub("\r\n?", "\n", content.decode(json.detect_encoding(content))).strip()
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise Error(f"line {line} of {path} is not UTF-8; save the file as UTF-8") from None
    try:
        if text.startswith("WEBVTT"):
            transcript = _from_vtt(text)
        elif re.search(r"^\[(Script Info|Events)\]", text, re.MULTILINE):
            transcript = _from_ass(text)
        elif TIMING.search(text) or path.suffix[1:].lower() in FORMATS:
            transcript = _from_srt(text)
        else:
            transcript = Transcript(list(sentences(text)))
    except (ValueError, pysubs2.Pysubs2Error, webvtt.errors.MalformedFileError) as error:
        raise Error(f"{path} cannot be read as subtitles: {error}") from None
    timings = len(TIMING.findall(text))
    if transcript.format in ("srt", "vtt") and len(transcript.cues) != timings:
        raise Error(
            f"{path} has {timings} lines with -->, but {len(transcript.cues)} cues could be read; check its times"
        )
    if not any(cue.lines for cue in transcript.cues):
        raise Error(f"{path} has no {'text' if transcript.is_plain else 'cues with text'}")
    return transcript


def _from_vtt(text: str) -> Transcript:
    document = webvtt.from_string(text)
    cues = [
        Cue(re.sub("<(?!/?[ibu]>)[^<>]*>", "", caption.raw_text), caption)
        for caption in document.captions
    ]
    # YouTube's captions time each word, and roll: a cue begins with the last line of the one before.
    for before, cue in itertools.pairwise(cues if WORD_TIME.search(text) else []):
        first = next((line for line in cue.source.lines if line.strip()), "")
        cue.repeated_lines = int(cue.lines[:1] == before.lines[-1:] and not WORD_TIME.search(first))
    return Transcript(cues, "vtt", document)


def _from_srt(text: str) -> Transcript:
    document = pysubs2.SSAFile.from_string(text, "srt", keep_html_tags=True)
    cues = []
    for event in document:
        bare = re.sub(r"</?(font|s)\b[^<>]*>|\{\\[^{}]*\}", "", event.text, flags=re.IGNORECASE)
        parts = STYLE_TAG.split(bare.replace(r"\N", "\n"))
        parts[::2] = [html.escape(html.unescape(part), quote=False) for part in parts[::2]]
        parts[1::2] = [part.lower() for part in parts[1::2]]
        cues.append(Cue("".join(parts), event))
    return Transcript(cues, "srt", document)


def _from_ass(text: str) -> Transcript:
    document = pysubs2.SSAFile.from_string(text, "ssa" if "[V4 Styles]" in text else "ass")
    cues = []
    for event in sorted(document.get_text_events(), key=lambda event: event.start):
        markup = ""
        style = document.styles.get(event.style, pysubs2.SSAStyle.DEFAULT_STYLE)
        for part, look in parse_tags(event.text, style, document.styles):
            part = html.escape(pysubs2.SSAEvent(text=part).plaintext, quote=False)
            for tag, is_on in ("i", look.italic), ("b", look.bold), ("u", look.underline):
                part = f"<{tag}>{part}</{tag}>" if is_on and part else part
            markup += part
        cues.append(Cue(markup, event))
    return Transcript(cues, "ass", document)


def without_unspoken(cues: list[Cue]) -> list[Cue]:
    """In rolling captions, the repeats of an unspoken line go with it."""
    shown = []
    is_lost = False
    for cue in cues:
        if is_lost and cue.repeated_lines:
            if not cue.words:
                continue
            cue.markup = cue.markup.strip().partition("\n")[2]
            cue.source.lines = cue.source.raw_text.strip().splitlines()[1:]
            cue.repeated_lines = 0
        is_lost = not cue.is_shown
        shown += [] if is_lost else [cue]
    return shown


def write(transcript: Transcript, cues: list[Cue], ending: str) -> str:
    keeps_document = transcript.format == ending.replace("ssa", "ass")
    if ending == "vtt":
        document = transcript.document if keeps_document else webvtt.WebVTT()
        document.captions = [_as_caption(cue, keeps_document) for cue in cues]
        return str(document.content)
    events = [
        cue.source if keeps_document else pysubs2.SSAEvent(text=_event_text(cue, ending))
        for cue in cues
    ]
    for event, cue in zip(events, cues, strict=True):
        event.start, event.end = round(1000 * cue.start), round(1000 * cue.end)
    document = transcript.document if keeps_document else pysubs2.SSAFile()
    document.events = [event for event in document.events if not event.is_text] + events
    return str(document.to_string(ending, keep_ssa_tags=True))


def _as_caption(cue: Cue, keeps_source: bool) -> Any:
    caption = (
        cue.source
        if keeps_source
        else webvtt.Caption(text=[line for line in cue.markup.splitlines() if line])
    )
    caption.lines = [
        WORD_TIME.sub("", line) or " " for line in caption.lines
    ]  # They are out of date.
    caption.start, caption.end = clock(cue.start), clock(cue.end)
    return caption


def _event_text(cue: Cue, ending: str) -> str:
    parts = STYLE_TAG.split("\n".join(line for line in cue.markup.splitlines() if line.strip()))
    for k, part in enumerate(parts):
        if k % 2 == 1:
            parts[k] = part if ending == "srt" else f"{{\\{part[-2]}{int(part[1] != '/')}}}"
            continue
        text = html.unescape(part).replace("\\", "\\" + JOINER)
        if ending == "srt":
            text = re.sub(r"(<(?=/?[A-Za-z])|\{(?=\\)|--(?=>))", rf"\1{JOINER}", text)
        else:
            text = re.sub("([{}])", r"\\\1", text)
        parts[k] = text.replace("\n", r"\N")
    return "".join(parts)
