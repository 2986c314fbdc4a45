"""Times a transcript against a recording, and writes subtitles.

The text need not be exact. Lines that were not spoken are left out and listed, and so is speech
that had no text. Plain text is cut into cues. A subtitle file keeps its cues, and gets new times.
"""

import argparse
import io
import json
import math
import sys
from pathlib import Path

from .._core import Error
from .._extras import needing
from .files import check_paths, replace_whole

MODEL = "facebook/wav2vec2-base-960h"


def main() -> None:
    arguments = _parser().parse_args()
    if isinstance(sys.stdout, io.TextIOWrapper):  # The terminal may lack the transcript's letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        _run(arguments)
    except (Error, ImportError, OSError) as error:
        print(f"gridwalk-subtitles: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)


def _parser() -> argparse.ArgumentParser:
    def cost(word: str) -> float:
        if math.isnan(number := float(word)) or number < 0:
            raise argparse.ArgumentTypeError(f"it must be 0 or more, not {word}")
        return number

    parser = argparse.ArgumentParser(prog="gridwalk-subtitles", description=__doc__)
    add = parser.add_argument
    add("recording", metavar="RECORDING", type=Path, help="WAV, FLAC, MP3 or Ogg")
    add("text", metavar="TEXT", type=Path, help="plain text, SRT, WebVTT or ASS")
    add("output", metavar="OUTPUT", type=Path, help="the .srt, .vtt or .ass file to write")
    add("--words", metavar="FILE", type=Path, help="also write each word's times and score as JSON")
    add(
        "--model",
        default=MODEL,
        help="a CTC model with a vocabulary of characters, by its name on the Hugging Face Hub "
        "or by a folder (default: %(default)s)",
    )
    add("--language", default="en", help="the language to spell numbers in (default: %(default)s)")
    add(
        "--gap-cost",
        metavar="G",
        type=cost,
        default=2.0,
        help="the cost of each frame of speech that has no text (default: %(default)s)",
    )
    add(
        "--cut-cost",
        metavar="C",
        type=cost,
        default=30.0,
        help="the cost of finding only a part of a line (default: %(default)s)",
    )
    add(
        "--emissions",
        metavar="FILE",
        type=Path,
        help="keep the model's output in this file, or take it from there if it exists",
    )
    return parser


def _run(arguments: argparse.Namespace) -> None:
    with needing("subtitles", "this command"):
        from . import cues, formats, hearing, spelling, timing

    check_paths(
        [arguments.recording, arguments.text],
        [arguments.output, arguments.words, arguments.emissions],
    )
    output_format = formats.format_of(arguments.output)
    spelling.check_language(arguments.language)
    transcript = formats.read(arguments.text)
    listener = hearing.Listener(arguments.recording, arguments.model, arguments.emissions)
    lines = transcript.cues
    for line in lines:
        line.words = spelling.words_of(line.fresh_text, arguments.language, listener.vocabulary)
    if not any(word.tokens for line in lines for word in line.words):
        raise Error(f"{arguments.text} has no word that the model can spell")

    heard = listener.listen()
    timing.align(lines, heard, arguments.gap_cost, arguments.cut_cost)
    if transcript.is_plain:
        lines = [cue for line in lines for cue in (cues.split(line) if line.is_shown else [line])]
    shown = formats.without_unspoken(lines)
    if not any(word.is_found for line in shown for word in line.words):
        raise Error(f"none of {arguments.text} was heard in {arguments.recording}")
    timing.set_times(shown, heard.duration)
    if transcript.is_plain:
        cues.lengthen(shown, heard.duration)

    replace_whole(arguments.output, formats.write(transcript, shown, output_format).encode())
    if arguments.words:
        words = [
            {
                "word": word.text,
                "start": round(word.start, 3),
                "end": round(word.end, 3),
                "score": word.score,
            }
            for line in shown
            for word in line.words
        ]
        replace_whole(
            arguments.words, (json.dumps(words, ensure_ascii=False, indent=1) + "\n").encode()
        )
    for line in lines:
        if not line.is_shown:
            print(
                "not spoken:", "".join(filter(str.isprintable, " ".join(line.fresh_text.split())))
            )
    for start, end in timing.speech_without_text(shown, heard):
        print(f"no text: {formats.clock(start)} --> {formats.clock(end)}")
