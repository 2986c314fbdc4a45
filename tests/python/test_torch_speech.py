"""`forced_align` beside torchaudio's; rough transcripts and subtitles on synthetic speech."""

import itertools
import json
import shutil
import subprocess

import gridwalk
import numpy as np
import pytest
from scipy.io import wavfile

torch = pytest.importorskip("torch")
theirs = pytest.importorskip("torchaudio.functional")
pysubs2 = pytest.importorskip("pysubs2")
hearing = pytest.importorskip("gridwalk._subtitles.hearing")
spelling = pytest.importorskip("gridwalk._subtitles.spelling")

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
    "The mill had cost 250 dollars, which was 40% of their savings.",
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
    """A folder with speech.wav, and each sentence's first and last sound."""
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
    return folder, np.array(bounds)


# What a typist made of the sentences.
TYPED = {
    0: "NARRATOR: The old mill stood at the foot of the hill.",
    2: "One morning [coughs] a little girl followed her dog inside.",
    6: "All summer (and this was before the war) she read by the broken window.",
    10: "She ran home as fast as she could, and never once looked back at the mill.",
    13: "The mill had cost $250, which was 40% of their savings.",
}
LINES = [TYPED.get(k, sentence) for k, sentence in enumerate(SENTENCES)]


def subtitles(folder, name, text, *flags):
    """The cues that the installed script writes, and what it lists."""
    (folder / name).write_text(text, encoding="utf-8")
    script = shutil.which("gridwalk-subtitles")
    assert script, "make test-torch installs it"
    command = [script, "speech.wav", name, "out.srt", "--emissions", "heard.npz", *flags]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return pysubs2.load(folder / "out.srt"), done.stdout.splitlines()


def assert_timely(cues, bounds):
    errors = np.abs([[cue.start / 1000, cue.end / 1000] for cue in cues] - bounds).max(axis=1)
    print(f"{np.sum(errors <= 0.35)} of {len(errors)} within 0.35 s; worst {errors.max():.2f} s")
    assert np.mean(errors <= 0.35) >= 0.8


def test_a_rough_text_becomes_subtitles(recording):
    folder, bounds = recording
    text = "\n".join([*LINES[:4], UNSPOKEN[0], *LINES[4:]])
    cues, listed = subtitles(folder, "talk.txt", text, "--words", "words.json")
    assert [" ".join(cue.plaintext.split()) for cue in cues] == LINES
    assert listed == [f"not spoken: {UNSPOKEN[0]}"]
    assert_timely(cues, bounds)
    words = json.loads((folder / "words.json").read_text(encoding="utf-8"))
    assert [word["word"] for word in words] == " ".join(LINES).split()
    assert (np.diff([word[side] for word in words for side in ("start", "end")]) >= 0).all()
    lost = " ".join(word["word"] for word in words if word["score"] is None)
    assert lost == (
        "NARRATOR: [coughs] (and this was before the war) and never once looked back at the mill."
    )


def test_rolling_captions_get_new_times(recording):
    folder, bounds = recording
    lines = [*LINES[2:9], UNSPOKEN[1], *LINES[9:]]
    blocks = ["WEBVTT\nKind: captions\nLanguage: en"]
    for before, line in itertools.pairwise([" ", *(each.replace("&", "&amp;") for each in lines)]):
        first, *rest = line.split()
        timed = first + "".join(f"<00:00:00.500><c> {word}</c>" for word in rest)
        clock = f"00:{len(blocks):02}"
        blocks.append(
            f"{clock}:00.000 --> {clock}:01.000 align:start position:0%\n{before}\n{timed}"
        )
        blocks.append(f"{clock}:01.000 --> {clock}:01.010 align:start position:0%\n{line}\n ")
    cues, listed = subtitles(folder, "talk.vtt", "\n\n".join(blocks))
    assert [cue.plaintext.splitlines()[-1] for cue in cues[::2]] == LINES[2:]
    assert not any(UNSPOKEN[1] in cue.plaintext for cue in cues)
    assert_timely(cues[::2], bounds[2:])
    unspoken, stretch = listed
    assert unspoken == f"not spoken: {UNSPOKEN[1]}"
    seconds = [float(clock[6:]) for clock in stretch.split()[2::2]]
    assert seconds == pytest.approx([bounds[0, 0], bounds[1, 1]], abs=0.2)


@pytest.fixture(scope="module")
def heard(recording):
    """The recording's log-probabilities, and what turns a text into the tokens of its words."""
    folder = recording[0]
    model = "facebook/wav2vec2-base-960h"
    found = hearing.Listener(folder / "speech.wav", model, folder / "heard.npz").listen()
    assert found.frame_seconds == 0.02
    assert len(found.log_probs) == pytest.approx(50 * found.duration, abs=2)
    assert found.duration > 2 * hearing.CHUNK_SECONDS
    return torch.from_numpy(found.log_probs), lambda text: [
        word.tokens for word in spelling.words_of(text, "en", found.vocabulary)
    ]


def test_real_emissions_get_torchaudios_labels(heard):
    log_probs, targets = (
        heard[0][None].double(),
        torch.tensor([[*itertools.chain(*heard[1](" ".join(SENTENCES)))]]),
    )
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
        abs(
            np.array([spans[0][0].start, spans[-1][-2].end]) * 0.02
            - recording[1][SENTENCES.index(line)]
        )
        for line, spans in zip(lines, found, strict=True)
        if spans
    ]
    worst = np.max(errors, initial=0)
    print(f"{kind}: {len(errors)} of {len(lines)} found, at most {1000 * worst:.0f} ms off")
    assert worst <= 0.2
