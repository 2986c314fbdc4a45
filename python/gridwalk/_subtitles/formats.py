"""Reads transcripts and writes subtitles: WebVTT by webvtt-py, and the others by pysubs2.

A file that is written in its own format keeps its styles and each cue's settings. Between formats,
a cue keeps its text, italics, bold and underlining.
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
from pysubs2.formats.substation import EVENT_FORMAT_LINE, STYLE_FORMAT_LINE, parse_tags
from pysubs2.formats.webvtt import WebVTTFormat

from .._core import Error
from .cues import Cue, sentences

FORMATS = "srt", "vtt", "ass", "ssa"
STYLE_TAG = re.compile(r"(</?[ibu]>)", re.IGNORECASE)
WORD_TIME = re.compile(r"<[\d:.]+>")
TIMING = re.compile(r"^[ \t]*\d[\d:.,]*[ \t]*-->", re.MULTILINE)
BACKSLASH = "\U000f0000"  # Stands for a backslash in SRT, which pysubs2 would read as an escape.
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
    return str(WebVTTFormat.ms_to_timestamp(round(1000 * seconds)))


def read(path: Path) -> Transcript:
    content = path.read_bytes()
    try:
        text = re.sub("\r\n?", "\n", content.decode(json.detect_encoding(content)))
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise Error(f"line {line} of {path} is not UTF-8; save the file as UTF-8") from None
    text = text.replace("\ufeff", "").strip()  # Joined files have byte-order marks inside.
    ending = path.suffix[1:].lower()
    try:
        if text.startswith("WEBVTT") or ending == "vtt":
            transcript = _from_vtt(text)
        elif text.startswith("[Script Info]") or ending in ("ass", "ssa"):
            transcript = _from_ass(text)
        elif TIMING.search(text) or ending == "srt":
            transcript = _from_srt(text)
        else:
            transcript = Transcript(list(sentences(text)))
    except (LookupError, ValueError, pysubs2.Pysubs2Error) as error:
        raise Error(f"{path} cannot be read as subtitles: {error}") from None
    timings = len(TIMING.findall(text))
    if transcript.format in ("srt", "vtt") and len(transcript.cues) != timings:
        raise Error(
            f"{path} has {timings} lines with -->, but {len(transcript.cues)} cues could be "
            "read; check its times"
        )
    if not any(cue.lines for cue in transcript.cues):
        raise Error(f"{path} has no {'text' if transcript.is_plain else 'cues with text'}")
    return transcript


def _from_vtt(text: str) -> Transcript:
    if not text.startswith("WEBVTT"):
        raise ValueError("its first line is not WEBVTT")
    for block in re.split("\n\n+", text)[1:]:
        if (
            "-->" not in block
            and block.strip()
            and not block.startswith(("NOTE", "STYLE", "REGION"))
        ):
            raise ValueError(f"{block[:40]!r} is in no cue; delete the empty line before it")
    document = webvtt.from_string(text)
    cues = []
    for caption in sorted(document.captions, key=lambda caption: caption.start_time.to_tuple()):
        classless = re.sub(r"<([ibu])\.[^<>]*>", r"<\1>", caption.raw_text)
        cues.append(Cue(_markup(re.sub(r"<(?!/?[ibu]>)/?\w[^<>]*>", "", classless)), caption))
    # YouTube's captions time each word, and each cue begins with the last line of the one before.
    for before, cue in itertools.pairwise(cues if WORD_TIME.search(text) else []):
        first = next((line for line in cue.source.lines if line.strip()), "")
        cue.repeated_lines = int(cue.lines[:1] == before.lines[-1:] and not WORD_TIME.search(first))
    return Transcript(cues, "vtt", document)


def _from_srt(text: str) -> Transcript:
    # pysubs2 takes a number on a cue's last line for that of the next cue, so there must be one.
    numbered = TIMING.sub(r"\n0\n\g<0>", text) if TIMING.match(text) else text
    document = pysubs2.SSAFile.from_string(
        numbered.replace("\\", BACKSLASH) + "\n\n0\n", "srt", keep_html_tags=True
    )
    cues = []
    for event in sorted(document, key=lambda event: event.start):
        lines = re.sub(r"\\N|(?i:<br ?/?>)", "\n", event.text).replace(BACKSLASH, "\\")
        bare = re.sub(r"(?i:</?(font|s)\b[^<>]*>)|\{\\[^{}]*\}|\\h\b", "", lines)
        cues.append(Cue(_markup(bare), event))
    return Transcript(cues, "srt", document)


def _markup(text: str) -> str:
    """Escapes all but the tags for italics, bold and underlining."""
    parts = STYLE_TAG.split(text)
    parts[::2] = [html.escape(html.unescape(part), quote=False) for part in parts[::2]]
    parts[1::2] = [part.lower() for part in parts[1::2]]
    return "".join(parts)


def _from_ass(text: str) -> Transcript:
    kind = "ssa" if "[v4 styles]" in text.lower() else "ass"
    _check_ass_lines(text, kind)
    document = pysubs2.SSAFile.from_string(text, kind)
    cues: list[Cue] = []
    by_start_and_text: dict[tuple[int, str], Cue] = {}
    for event in sorted(document.get_text_events(), key=lambda event: event.start):
        twin = by_start_and_text.get((event.start, event.plaintext))
        if twin and twin.source.layer != event.layer:
            twin.layers.append(event)
            continue
        markup = ""
        style = document.styles.get(event.style, pysubs2.SSAStyle.DEFAULT_STYLE)
        for part, look in parse_tags(event.text, style, document.styles):
            part = html.escape(pysubs2.SSAEvent(text=part).plaintext, quote=False)
            for tag, is_on in ("i", look.italic), ("b", look.bold), ("u", look.underline):
                part = f"<{tag}>{part}</{tag}>" if is_on and part else part
            markup += part
        cues.append(Cue(markup, event))
        by_start_and_text[event.start, event.plaintext] = cues[-1]
    return Transcript(cues, "ass", document)


def _check_ass_lines(text: str, kind: str) -> None:
    """pysubs2 assumes the usual fields whatever a Format line says, and skips unknown lines."""

    def fields(line: str) -> str:
        names = re.sub(r"\s", "", line.lower()).replace("colour", "color")
        return names.replace("actor", "name").replace("marked", "layer")

    section = ""
    for line in map(str.strip, text.split("\n")):
        if re.fullmatch(r"\[.*\]", line):
            section = line.lower()
        elif line.startswith("Format:") and section.endswith(("events]", "styles]")):
            usual = (EVENT_FORMAT_LINE if section == "[events]" else STYLE_FORMAT_LINE)[kind]
            if not fields(usual).startswith(fields(line)):
                raise ValueError(f"its {section} section must have the usual fields, {usual!r}")
        elif line.startswith("Dialogue:"):
            if line.count(",") < EVENT_FORMAT_LINE[kind].count(","):
                raise ValueError(f"{line[:60]!r} has too few fields")
        elif section == "[events]" and not re.match(
            "$|[;!]|(Comment|Picture|Sound|Movie|Command):", line
        ):
            raise ValueError(f"{line[:40]!r} is in no event; join it to its Dialogue line")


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
        if keeps_document:
            _keep_notes(transcript, cues)
        document.captions = [_as_caption(cue, keeps_document) for cue in cues]
        return str(document.content)
    events = []
    for cue in cues:
        new = [pysubs2.SSAEvent(text=_event_text(cue, ending))]
        for event in [cue.source, *cue.layers] if keeps_document else new:
            event.start, event.end = round(1000 * cue.start), round(1000 * cue.end)
            events.append(event)
    document = transcript.document if keeps_document else pysubs2.SSAFile()
    document.events = [event for event in document.events if not event.is_text] + events
    return str(document.to_string(ending, keep_ssa_tags=True)).replace(BACKSLASH, "\\")


def _keep_notes(transcript: Transcript, cues: list[Cue]) -> None:
    """WebVTT's notes before a cue that is left out go on to the next."""
    shown = {id(cue) for cue in cues}
    notes: list[str] = []
    for cue in transcript.cues:
        notes += cue.source.comments
        if id(cue) in shown:
            cue.source.comments, notes = notes, []
    transcript.document.footer_comments[:0] = notes


def _as_caption(cue: Cue, keeps_source: bool) -> Any:
    caption = (
        cue.source
        if keeps_source
        else webvtt.Caption(text=[line for line in cue.markup.splitlines() if line])
    )
    # The times inside a line are out of date, and an empty line would end the cue.
    caption.lines = [WORD_TIME.sub("", line) or " " for line in caption.lines]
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
