"""Makes SRT subtitles, with the timing of each word, from English speech and its transcript.

    pip install torch transformers scipy
    python subtitles.py chapter.wav chapter.txt chapter.srt --words words.srt

The text need not be exact. It is split into sentences, or if it is an SRT or WebVTT file, its
subtitles keep their lines and get new times. What was not spoken is left out and listed, and so is
speech that had no text. The model, facebook/wav2vec2-base-960h, hears the recording in overlapping
chunks.

The model knows only A to Z and the apostrophe. Accents are dropped, and other marks part words.
A digit is spelt on its own, so "42" is aligned as "four two": write numbers out for exact times.
A word with nothing that the model knows gets the gap between its neighbours. The subtitles keep
the text as it is, and the words that were guessed at are listed too.
"""

import argparse
import re
import sys
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import gridwalk
import numpy as np
import torch
from scipy.io import wavfile
from scipy.signal import resample_poly
from transformers import AutoProcessor, Wav2Vec2ForCTC

MODEL = "facebook/wav2vec2-base-960h"
RATE = 16_000
HOP = 320  # Samples from one of the model's frames to the next.
SECONDS = HOP / RATE
FRAME = 400  # Samples that a frame hears.
CHUNK = 1000  # Frames that are kept from each chunk, and those of context on each side.
CONTEXT = 100
PAUSE = 50  # Frames of silence that part two stretches of speech without text.
LONGEST_SUBTITLE = 84  # Characters.
ABBREVIATION = r"\W*(Mrs?|Ms|Dr|Prof|St|vs|[A-HJ-Z]|(\w\.)+\w)\."
DIGITS = ["ZERO", "ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE"]


@dataclass
class Cue:
    text: str
    start: float
    end: float


def read_samples(path: Path) -> Any:
    rate, samples = wavfile.read(path)
    mono = samples.reshape(len(samples), -1).mean(axis=1, dtype=np.float32)
    return resample_poly(mono - mono.mean(), RATE, rate)


def emissions(model: Any, samples: Any) -> Any:
    frames = (len(samples) - FRAME) // HOP + 1
    parts = []
    for first in range(0, frames, CHUNK):
        lead = min(first, CONTEXT)
        chunk = samples[(first - lead) * HOP : (first + CHUNK + CONTEXT) * HOP + FRAME]
        chunk = (chunk - chunk.mean()) / (chunk.std() + 1e-7)
        with torch.inference_mode():
            logits = model(torch.from_numpy(chunk)[None]).logits[0]
        parts.append(logits[lead : lead + CHUNK].log_softmax(-1))
        print(f"\rlistening: {min(first + CHUNK, frames) / frames:.0%}", end="", file=sys.stderr)
    print(file=sys.stderr)
    return torch.cat(parts)


def spelling(word: str) -> str:
    """In the model's characters, of which "|" is the space."""
    plain = unicodedata.normalize("NFKD", word.upper().replace("\u2019", "'"))
    plain = "".join(character for character in plain if not unicodedata.combining(character))
    plain = re.sub("[0-9]", lambda digit: f" {DIGITS[int(digit[0])]} ", plain)
    return "|".join(re.findall("[A-Z]+(?:'[A-Z]+)*", plain))


def is_guessed(word: str) -> bool:
    spoken = [
        c
        for c in unicodedata.normalize("NFKD", word)
        if unicodedata.category(c)[0] in "LNS" or c in "%&@#"
    ]
    return not all(character.isascii() and character.isalpha() for character in spoken)


def split_text(text: str) -> tuple[list[str], bool]:
    """The subtitles of a subtitle file, or else the sentences; and which of the two they are."""
    paragraphs = re.split(r"\n\s*\n", text)
    timed = [re.search(r"\d\s*-->\s*\d.*\n((?s:.*))", paragraph) for paragraph in paragraphs]
    if any(timed):
        return [match[1].strip() for match in timed if match and match[1].strip()], True
    sentences = []
    for paragraph in paragraphs:
        words: list[str] = []
        for word in paragraph.split():
            words.append(word)
            if re.search(r"[.!?]\W*$", word) and not re.fullmatch(ABBREVIATION, word):
                sentences.append(" ".join(words))
                words = []
        sentences += [" ".join(words)] if words else []
    return sentences, False


def words_of(line: str) -> list[str]:
    """Without a subtitle's tags, such as <i>."""
    return re.sub(r"</?[a-z][^<>]*>|\{\\[^{}]*\}", "", line).split()


def tokens_of(line: str, vocabulary: dict[str, int]) -> list[int]:
    return [vocabulary[character] for character in spelling(" ".join(words_of(line)))]


def time_words(line: str, spans: list[gridwalk.TokenSpan]) -> list[Cue]:
    cues: list[Cue] = []
    done = 0  # Tokens before this word.
    for word in words_of(line):
        following = spans[done].start if done < len(spans) else spans[-1].end
        if spelt := spelling(word):
            cues.append(Cue(word, following * SECONDS, spans[done + len(spelt) - 1].end * SECONDS))
            done += len(spelt) + 1
        else:
            cues.append(
                Cue(word, cues[-1].end if cues else following * SECONDS, following * SECONDS)
            )
    return cues


def wrap(words: list[Cue]) -> Iterator[Cue]:
    cue, *rest = words
    for word in rest:
        if len(cue.text) + 1 + len(word.text) > LONGEST_SUBTITLE:
            yield cue
            cue = word
        else:
            cue = Cue(f"{cue.text} {word.text}", cue.start, word.end)
    yield cue


def speech_without_text(
    log_probs: Any, found: gridwalk.TranscriptAlignment, vocabulary: dict[str, int]
) -> Iterator[tuple[float, float]]:
    loose = ~np.isin(log_probs.argmax(-1), [vocabulary["<pad>"], vocabulary["|"]])
    for spans in filter(None, found.segments):
        loose[spans[0].start : spans[-1].end] = False
    frames = np.flatnonzero(loose)
    for run in np.split(frames, np.flatnonzero(np.diff(frames) > PAUSE) + 1):
        if len(run) > 2:  # Less is a noise.
            yield run[0] * SECONDS, (run[-1] + 1) * SECONDS


def clock(seconds: float) -> str:
    minutes, ms = divmod(round(seconds * 1000), 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{ms // 1000:02},{ms % 1000:03}"


def write_srt(path: Path, cues: list[Cue]) -> None:
    blocks = [
        f"{k}\n{clock(c.start)} --> {clock(c.end)}\n{c.text}\n\n" for k, c in enumerate(cues, 1)
    ]
    path.write_text("".join(blocks), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("wav", type=Path)
    parser.add_argument("transcript", type=Path, help="UTF-8 text, SRT or WebVTT")
    parser.add_argument("srt", type=Path, help="the subtitles to write")
    parser.add_argument("--words", type=Path, help="also write this SRT file, with a word a cue")
    args = parser.parse_args()
    outputs = [path.resolve() for path in (args.srt, args.words) if path]
    if len({*outputs, args.wav.resolve(), args.transcript.resolve()}) < len(outputs) + 2:
        parser.error("an output would replace another of the files; give it a name of its own")
    try:
        lines, are_subtitles = split_text(args.transcript.read_text(encoding="utf-8-sig"))
        samples = read_samples(args.wav)
    except (OSError, ValueError) as error:
        parser.error(str(error))
    words = [word for line in lines for word in words_of(line)]
    if not any(map(spelling, words)):
        parser.error(f"{args.transcript} has no word that the model can spell")
    if len(samples) < FRAME:
        parser.error(f"{args.wav} is too short to hold a word")
    if guessed := sorted(set(filter(is_guessed, words))):
        print("the model cannot spell", ", ".join(guessed), file=sys.stderr)

    log_probs = emissions(Wav2Vec2ForCTC.from_pretrained(MODEL).eval(), samples)
    vocabulary = AutoProcessor.from_pretrained(MODEL).tokenizer.get_vocab()
    segments = {
        k: tokens for k, line in enumerate(lines) if (tokens := tokens_of(line, vocabulary))
    }
    found = gridwalk.align_transcript(log_probs, segments.values(), blank=vocabulary["<pad>"])
    spoken = dict(zip(segments, found.segments, strict=True))

    subtitles: list[Cue] = []
    timed: list[Cue] = []
    for k, line in enumerate(lines):
        if not (spans := spoken.get(k)):
            print("not spoken:", " ".join(line.split()))
            continue
        cues = time_words(line, spans)
        subtitles += [Cue(line, cues[0].start, cues[-1].end)] if are_subtitles else wrap(cues)
        timed += cues
    for start, end in speech_without_text(log_probs, found, vocabulary):
        print(f"no text: {clock(start)} --> {clock(end)}")
    write_srt(args.srt, subtitles)
    if args.words:
        write_srt(args.words, timed)


if __name__ == "__main__":
    main()
