"""`forced_align` beside torchaudio's; rough transcripts and subtitles on synthetic speech."""

import itertools
import re
import runpy
import subprocess
import sys
from pathlib import Path

import gridwalk
import numpy as np
import pytest
from scipy.io import wavfile

torch = pytest.importorskip("torch")
theirs = pytest.importorskip("torchaudio.functional")

EXAMPLE = Path(__file__).resolve().parents[2] / "examples/subtitles.py"
SENTENCES = [
    "The old mill stood at the foot of the hill.",
    "Nobody had opened its door for 7 years.",
    "One morning a little girl followed her dog inside.",
    "She found a room full of books & letters!",
    "Who had left them there?",
    "The café owner didn't know, and neither did the teacher.",
    "All summer she read by the broken window.",
    "The letters told of a long journey across the sea.",
    "Some were happy, and some were full of sorrow.",
    "In the last one she saw her own family name.",
    "She ran home as fast as she could.",
    "Her grandmother smiled and put the kettle on.",
    "It was time to tell the whole story.",
    "They talked until the moon was high above the roof.",
]
UNSPOKEN = [
    "The train to the coast leaves every hour.",
    "Please remember to water the plants.",
    "He bought a red coat for the winter.",
    "Thank you.",
]


@pytest.mark.parametrize("dtype", [torch.float32, torch.float64])
@pytest.mark.parametrize("seed", range(12))
def test_random_emissions_get_torchaudios_labels(seed, dtype):
    torch.manual_seed(seed)
    tokens, classes = (1, 7, 60, 400)[seed % 4], (30, 500, 50_000)[seed // 4]
    blank = (0, classes - 1)[seed % 2]
    log_probs = (3 * torch.randn(1, 2 * tokens + seed, classes, dtype=dtype)).log_softmax(-1)
    targets = torch.randint(1, (4, classes - 1)[seed % 3 > 0], (1, tokens), dtype=torch.int32)
    ours = gridwalk.forced_align(log_probs, targets, blank=blank)
    labels, scores = theirs.forced_align(log_probs.double(), targets, blank=blank)
    expected = labels, scores.to(dtype)
    torch.testing.assert_close(ours, expected, rtol=0, atol=0)

    spans = gridwalk.merge_tokens(ours[0][0], ours[1][0].exp(), blank)
    their_spans = theirs.merge_tokens(ours[0][0], ours[1][0].exp(), blank)
    for span, their in zip(spans, their_spans, strict=True):
        assert (span.token, span.start, span.end) == (their.token, their.start, their.end)
        assert (len(span), span.score) == (len(their), pytest.approx(their.score))


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
def test_narrow_tensors_are_aligned_as_wide_ones(dtype):
    torch.manual_seed(0)
    log_probs = (
        torch.randn(300, 2, 30, requires_grad=True).log_softmax(-1).to(dtype).transpose(0, 1)
    )
    targets = torch.randint(1, 30, (2, 70))
    labels, scores = gridwalk.forced_align(log_probs, targets, torch.tensor([300, 200]))
    wide = gridwalk.forced_align(log_probs.float(), targets, [300, 200])
    torch.testing.assert_close((labels, scores), (wide[0], wide[1].to(dtype)), rtol=0, atol=0)
    assert labels.dtype == torch.int64


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    """A folder with speech.wav and speech.txt, and each sentence's first and last sound."""
    folder = tmp_path_factory.mktemp("speech")
    pauses = itertools.cycle([0.3, 0.8, 0.15, 1.5])
    parts, bounds = [], []
    for sentence, pause in zip(SENTENCES, pauses, strict=False):
        speak = ["espeak-ng", "-v", "en-us", "-s", "150", "-w", folder / "one.wav", sentence]
        subprocess.run(speak, check=True)
        rate, samples = wavfile.read(folder / "one.wav")
        first, last = np.flatnonzero(np.abs(samples) > 100)[[0, -1]]
        parts.append(np.zeros(int(pause * rate), np.int16))
        start = sum(map(len, parts))
        parts.append(samples[first:last])
        bounds.append((start / rate, (start + last - first) / rate))
    wavfile.write(folder / "speech.wav", rate, np.concatenate([*parts, parts[0]]))
    (folder / "speech.txt").write_text("\n".join(SENTENCES), encoding="utf-8")
    return folder, np.array(bounds)


def read_srt(path):
    blocks = re.findall(r"(\d+)\n(.*) --> (.*)\n(.*)\n\n", path.read_text(encoding="utf-8"))
    assert [int(block[0]) for block in blocks] == list(range(1, len(blocks) + 1))
    clocks = [[list(map(int, re.split("[:,]", clock))) for clock in block[1:3]] for block in blocks]
    return [block[3] for block in blocks], np.array(clocks) @ [3600, 60, 1, 0.001]


def test_subtitles_find_the_sentences(recording):
    folder, bounds = recording
    command = [
        sys.executable,
        EXAMPLE,
        "speech.wav",
        "speech.txt",
        "out.srt",
        "--words",
        "words.srt",
    ]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert "cannot spell &, 7\n" in done.stderr
    texts, times = read_srt(folder / "out.srt")
    assert texts == SENTENCES
    errors = 1000 * np.abs(times - bounds)
    print(f"ms off at starts and ends: mean {errors.mean(0)}, worst {errors.max(0)}")
    assert errors.mean() < 100
    assert errors.max() < 300
    words, times = read_srt(folder / "words.srt")
    assert words == " ".join(SENTENCES).split()
    assert (np.diff(times.ravel()) >= 0).all()


def test_a_subtitle_file_keeps_its_lines_and_loses_what_was_not_spoken(recording):
    folder, bounds = recording
    lines = [f"<i>{SENTENCES[2]}</i>\n{SENTENCES[3]}", "♪", UNSPOKEN[0], *SENTENCES[4:]]
    blocks = [
        f"{k}\r\n00:00:00,000 --> 00:00:01,000\r\n{line}\r\n\r\n" for k, line in enumerate(lines, 1)
    ]
    (folder / "old.srt").write_bytes("".join(blocks).encode())
    command = [sys.executable, EXAMPLE, "speech.wav", "old.srt", "new.srt"]
    listed = subprocess.check_output(command, cwd=folder, text=True).splitlines()
    assert listed[:2] == ["not spoken: ♪", f"not spoken: {UNSPOKEN[0]}"]
    (stretch,) = listed[2:]
    seconds = [float(f"{whole}.{ms}") for whole, ms in re.findall(r"(\d\d),(\d+)", stretch)]
    assert seconds == pytest.approx([bounds[0, 0], bounds[1, 1]], abs=0.2)
    assert (folder / "new.srt").read_text(encoding="utf-8").split("\n")[2:4] == lines[0].split("\n")


@pytest.fixture(scope="module")
def heard(recording):
    """The recording's log-probabilities, and what turns a text into tokens."""
    example = runpy.run_path(str(EXAMPLE))
    model = example["Wav2Vec2ForCTC"].from_pretrained(example["MODEL"]).eval()
    vocabulary = example["AutoProcessor"].from_pretrained(example["MODEL"]).tokenizer.get_vocab()
    samples = example["read_samples"](recording[0] / "speech.wav")
    log_probs = example["emissions"](model, samples)
    assert len(log_probs) == (len(samples) - 400) // 320 + 1 > 2 * example["CHUNK"]
    return log_probs, lambda text: example["tokens_of"](text, vocabulary)


def test_real_emissions_get_torchaudios_labels(heard):
    log_probs, targets = heard[0][None].double(), torch.tensor([heard[1](" ".join(SENTENCES))])
    ours = gridwalk.forced_align(log_probs, targets)
    torch.testing.assert_close(ours, theirs.forced_align(log_probs, targets), rtol=0, atol=0)


TRANSCRIPTS = {
    "exact": SENTENCES,
    "no intro or outro": SENTENCES[2:-2],
    "an excerpt": SENTENCES[6:8],
    "omitted": SENTENCES[::2],
    "added": [UNSPOKEN[0], *SENTENCES[:5], *UNSPOKEN[1:3], *SENTENCES[5:], UNSPOKEN[3]],
    "replaced": [*SENTENCES[:3], UNSPOKEN[0], *SENTENCES[4:9], *UNSPOKEN[1:3], *SENTENCES[11:]],
    "unrelated": UNSPOKEN,
}


@pytest.mark.parametrize("kind", TRANSCRIPTS)
def test_a_rough_transcript_gets_every_spoken_sentence_and_no_other(kind, heard, recording):
    lines = TRANSCRIPTS[kind]
    found = gridwalk.align_transcript(heard[0], map(heard[1], lines)).segments
    assert [spans is not None for spans in found] == [line in SENTENCES for line in lines]
    errors = [
        abs(np.array([spans[0].start, spans[-1].end]) * 0.02 - recording[1][SENTENCES.index(line)])
        for line, spans in zip(lines, found, strict=True)
        if spans
    ]
    worst = np.max(errors, initial=0)
    print(f"{kind}: {len(errors)} of {len(lines)} found, at most {1000 * worst:.0f} ms off")
    assert worst <= 0.2
