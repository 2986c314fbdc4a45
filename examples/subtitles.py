"""Makes SRT subtitles, with the timing of each word, from English speech and its transcript.

    pip install torch transformers scipy
    python subtitles.py chapter.wav chapter.txt chapter.srt --words words.srt

The model, facebook/wav2vec2-base-960h, hears the recording in overlapping chunks, and the whole
transcript is then aligned once. A subtitle is a sentence, or part of a long one.

The model knows only A to Z and the apostrophe. Accents are dropped, and other marks part words.
A digit is spelt on its own, so "42" is aligned as "four two": write numbers out for exact times.
A word with nothing that the model knows gets the gap between its neighbours. The subtitles keep
the text as it is, and a warning lists the words that were guessed at.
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
FRAME = 400  # Samples that a frame hears.
CHUNK = 1000  # Frames that are kept from each chunk, and those of context on each side.
CONTEXT = 100
LONGEST_SUBTITLE = 84  # Characters.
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


def time_words(words: list[str], log_probs: Any, vocabulary: dict[str, int]) -> list[Cue]:
    spellings = [spelling(word) for word in words]
    targets = [vocabulary[character] for character in "|".join(filter(None, spellings))]
    blank = vocabulary["<pad>"]
    labels, scores = gridwalk.forced_align(log_probs[None], [targets], blank=blank)
    spans = gridwalk.merge_tokens(labels[0], scores[0], blank)

    cues: list[Cue] = []
    seconds = HOP / RATE
    done = 0  # Tokens before this word.
    for word, spelt in zip(words, spellings, strict=True):
        if spelt:
            cues.append(
                Cue(word, spans[done].start * seconds, spans[done + len(spelt) - 1].end * seconds)
            )
            done += len(spelt) + 1
        else:
            start = cues[-1].end if cues else 0
            cues.append(
                Cue(word, start, spans[done].start * seconds if done < len(spans) else start)
            )
    return cues


def sentences(words: list[Cue]) -> Iterator[Cue]:
    cue = None
    for word in words:
        if cue and len(cue.text) + 1 + len(word.text) > LONGEST_SUBTITLE:
            yield cue
            cue = None
        cue = Cue(f"{cue.text} {word.text}", cue.start, word.end) if cue else word
        if re.search(r"[.!?]\W*$", word.text):
            yield cue
            cue = None
    if cue:
        yield cue


def write_srt(path: Path, cues: list[Cue]) -> None:
    def clock(seconds: float) -> str:
        minutes, ms = divmod(round(seconds * 1000), 60_000)
        return f"{minutes // 60:02}:{minutes % 60:02}:{ms // 1000:02},{ms % 1000:03}"

    blocks = [
        f"{k}\n{clock(c.start)} --> {clock(c.end)}\n{c.text}\n\n" for k, c in enumerate(cues, 1)
    ]
    path.write_text("".join(blocks), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("wav", type=Path)
    parser.add_argument("transcript", type=Path, help="UTF-8 text")
    parser.add_argument("srt", type=Path, help="the subtitles to write")
    parser.add_argument("--words", type=Path, help="also write this SRT file, with a word a cue")
    args = parser.parse_args()
    try:
        words = args.transcript.read_text(encoding="utf-8-sig").split()
        samples = read_samples(args.wav)
    except (OSError, ValueError) as error:
        parser.error(str(error))
    if not any(map(spelling, words)):
        parser.error(f"{args.transcript} has no word that the model can spell")
    if len(samples) < FRAME:
        parser.error(f"{args.wav} is too short to hold a word")
    if guessed := sorted(set(filter(is_guessed, words))):
        print("warning: the model cannot spell", ", ".join(guessed), file=sys.stderr)

    log_probs = emissions(Wav2Vec2ForCTC.from_pretrained(MODEL).eval(), samples)
    vocabulary = AutoProcessor.from_pretrained(MODEL).tokenizer.get_vocab()
    try:
        timed = time_words(words, log_probs, vocabulary)
    except gridwalk.NoRoute as error:
        parser.error(f"the transcript is too long for the recording: {error}")
    write_srt(args.srt, list(sentences(timed)))
    if args.words:
        write_srt(args.words, timed)


if __name__ == "__main__":
    main()
