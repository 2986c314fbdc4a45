"""gridwalk-subtitles, on made-up output of a model. test_torch_speech.py runs a real one."""

import json
import sys
from pathlib import Path

import numpy as np
import pysubs2
import pytest
import soundfile
import webvtt
from gridwalk._subtitles import command, hearing, spelling

LETTERS = "_|'ABCDEFGHIJKLMNOPQRSTUVWXYZ"
VOCABULARY = spelling.Vocabulary({c: k for k, c in enumerate(LETTERS) if k}, 0, 1)
FIRST, SECOND = "the old mill stood on the hill", "salt and pepper cost twenty dollars"


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def say(*lines):
    """Each line begins on a multiple of 10 s, from 2 s on. A letter takes 40 ms."""
    labels = np.zeros(100 + 500 * len(lines), int)
    for k, line in enumerate(lines):
        tokens = [LETTERS.index(c) for c in line.upper().replace(" ", "|") + "|"]
        labels[100 + 500 * k :][: 2 * len(tokens) : 2] = tokens
    soundfile.write("talk.flac", np.zeros(8000), 8000)
    log_probs = np.where(np.eye(len(LETTERS))[labels], 0, -12).astype(np.float32)
    origin = {"recording": hearing._digest([Path("talk.flac")]), "model": command.MODEL}
    hearing._save(
        Path("heard"), hearing.Heard(log_probs, 0.02, len(labels) / 50, VOCABULARY), origin
    )


@pytest.fixture
def run(monkeypatch, capsys):
    def main(name, text, output, *flags, encoding="utf-8"):
        Path(name).write_bytes(text.encode(encoding))
        arguments = ["", "talk.flac", name, output, "--emissions", "heard", *flags]
        monkeypatch.setattr(sys, "argv", arguments)
        try:
            command.main()
        except SystemExit as stop:
            return stop.code, capsys.readouterr().err
        return Path(output).read_text(encoding="utf-8"), capsys.readouterr().out

    return main


@pytest.mark.parametrize(
    ("word", "language", "said"),
    [
        ("42,", "en", "forty-two ,"),
        ("1,250", "en", "one thousand, two hundred and fifty"),
        ("1984", "en", "nineteen eighty-four"),
        ("3.5%", "en", "three point five percent"),
        ("$20", "en", "twenty dollars"),
        ("£1.50", "en", "one pound fifty pence"),
        ("$0.50", "en", "fifty cents"),
        ("$1.5bn", "en", "one point five billion dollars"),
        ("10:00", "en", "ten o'clock"),
        ("2.0", "en", "two point zero"),
        ("1,5", "vi", "một năm"),
        ("21st", "en", "twenty-first"),
        ("007", "en", "zero zero seven"),
        ("1.2.3", "en", "one two three"),
        ("1.000", "de", "eintausend"),
        ("2,5%", "de", "zwei Komma fünf Prozent"),
    ],
)
def test_numbers_are_spelt(word, language, said):
    assert spelling.spelt(word, language) == said


@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r")]
)
def test_plain_text_gets_times_and_lists_what_is_missing(run, encoding, end):
    say(FIRST, "nobody wrote this down", SECOND, "yes")
    text = [
        "DR. LEE: The old mill [coughs] stood",
        "on the hill (laughs). We never say this line.",
        "",
        "Salt & pepper cost $20, or so they told me. Yes!",
    ]
    srt, listed = run("talk.txt", end.join(text), "out.srt", "--words", "w.json", encoding=encoding)
    assert [(cue.start, cue.end, cue.plaintext) for cue in pysubs2.SSAFile.from_string(srt)] == [
        (2000, 3180, "DR. LEE: The old mill [coughs]\nstood on the hill (laughs)."),
        (22000, 23380, "Salt & pepper cost $20,\nor so they told me."),
        (32000, 33000, "Yes!"),
    ]
    assert listed == "not spoken: We never say this line.\nno text: 00:00:12.000 --> 00:00:12.860\n"
    words = json.loads(Path("w.json").read_text())
    assert words[4:6] == [
        {"word": "mill", "start": 2.32, "end": 2.46, "score": 1.0},
        {"word": "[coughs]", "start": 2.46, "end": 2.52, "score": None},
    ]


def test_labels_stay_with_their_lines_and_what_may_be_a_note_is_found_if_spoken(run):
    say("remember it really cost five million dollars to build", FIRST)
    lines = ["Remember: it *really* cost $5 million to build.", f"Prof. Lee Jr.: {FIRST}"]
    srt, listed = run("talk.txt", f"{lines[0]}\nBOB:\nNot said here.\n\n{lines[1]}", "out.srt")
    cues = pysubs2.SSAFile.from_string(srt)
    assert [(cue.start, cue.end) for cue in cues] == [(2000, 4100), (12000, 13180)]
    assert [" ".join(cue.plaintext.split()) for cue in cues] == lines
    assert listed == "not spoken: BOB: Not said here.\n"


@pytest.mark.parametrize("number", ["7\n", ""])
def test_srt_keeps_numbers_and_backslashes_in_any_order_of_cues(run, number):
    say("in the year nineteen eighty four", f"{FIRST} two")
    texts = "in the year\n1984", f"{FIRST} [C:\\new\\home]\n2"
    cues = [f"{number}00:00:0{k},000 --> 00:00:09,000\n{text}" for k, text in enumerate(texts)]
    written, _ = run("talk.srt", "\n\n\ufeff".join(cues[::-1]), "out.srt")
    assert [block.split("\n", 2)[2] for block in written.strip().split("\n\n")] == list(texts)


def test_webvtt_keeps_the_notes_of_unspoken_cues_and_stray_brackets(run):
    say(FIRST, "yes")
    cues = FIRST, "never said at all", "<i.loud>yes</i> [a < b > c]"
    vtt = "WEBVTT" + "".join(
        f"\n\nNOTE {k}\n\n00:01.000 --> 00:02.000\n{t}" for k, t in enumerate(cues)
    )
    assert "NOTE 1\n\nNOTE 2" in run("talk.vtt", vtt, "out.vtt")[0]
    assert "<i>yes</i> [a < b > c]" in run("talk.vtt", vtt, "out.srt")[0]


def test_a_long_sentence_becomes_cues_of_two_short_lines(run):
    sentence = f"{FIRST} where {SECOND} and extraordinarily unremarkable people " * 2
    say(sentence.strip())
    cues = pysubs2.SSAFile.from_string(run("talk.txt", sentence, "out.ass")[0])
    lines = [cue.plaintext.splitlines() for cue in cues]
    assert max(map(len, lines)) == 2
    assert max(len(line) for each in lines for line in each) <= 42
    assert " ".join(cue.plaintext for cue in cues).split() == sentence.split()
    assert min(cue.duration for cue in cues) >= 1000


VTT = """WEBVTT
Kind: captions

STYLE
::cue { color: lime }

NOTE checked

first
00:00:00.000 --> 00:00:01.000 align:start position:0%
\x20
the<00:00:00.100><c> old mill</c><00:00:00.200><c> stood on the hill</c>

00:00:01.000 --> 00:00:01.010
the old mill stood on the hill
\x20

00:00:01.010 --> 00:00:02.000
the old mill stood on the hill
<i>salt</i><00:00:01.100><c> &amp; pepper cost $20</c>
"""


def test_rolling_webvtt_keeps_its_cues_and_styles(run):
    say(FIRST, SECOND)
    vtt, listed = run("talk.vtt", VTT, "out.vtt")
    assert listed == ""
    assert [(cue.start, cue.end) for cue in webvtt.from_string(vtt)] == [
        ("00:00:02.000", "00:00:03.180"),
        ("00:00:03.180", "00:00:12.000"),
        ("00:00:12.000", "00:00:13.380"),
    ]
    for kept in "Kind: captions", "color: lime", "NOTE checked", "first\n", "position:0%", "&amp;":
        assert kept in vtt
    assert "<00:" not in vtt
    assert "<i>salt</i> & pepper cost $20\n" in run("talk.vtt", VTT, "out.srt")[0]


def test_srt_and_ass_keep_their_styles(run):
    say(FIRST, SECOND)
    texts = f'{{\\an8}}<font color="red">{FIRST}</font>', "♪", "<b>Salt & pepper</b>\ncost $20"
    srt = "".join(f"{k}\n00:00:00,000 --> 00:00:01,000\n{t}\n\n" for k, t in enumerate(texts, 1))
    written, _ = run("talk.srt", srt, "out.srt")
    assert [block.split("\n", 2)[2] for block in written.strip().split("\n\n")] == list(texts)
    assert "<b>Salt &amp; pepper</b>\ncost $20" in run("talk.srt", srt, "out.vtt")[0]

    ass = pysubs2.SSAFile.from_string(run("talk.srt", srt, "out.ass")[0])
    assert ass[2].text == r"{\b1}Salt & pepper{\b0}\Ncost $20"
    ass.styles["Loud"] = pysubs2.SSAStyle(fontsize=55)
    ass[0].style = "Loud"
    ass.insert(0, pysubs2.SSAEvent(text="a remark", type="Comment"))
    ass.append(ass[-1].copy())
    ass[-1].layer = 1
    before = ass.to_string("ass")
    for event in ass[-2:]:
        event.shift(s=7)
    assert run("talk.ass", ass.to_string("ass"), "again.ass")[0] == before


ASS = pysubs2.SSAFile().to_string("ass")
EVENT = "Dialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,"


def test_the_layers_of_two_simultaneous_lines_stay_with_their_lines(run):
    say(FIRST, SECOND)
    layer = f"{EVENT}{FIRST}\n{EVENT}{SECOND}\n"
    ass = ASS.replace("Style, Name", "Style, Actor") + layer + layer.replace(": 0,", ": 1,")
    written, listed = run("talk.ass", ass, "out.ass")
    events = [(event.start, event.layer) for event in pysubs2.SSAFile.from_string(written)]
    assert (events, listed) == ([(2000, 0), (2000, 1), (12000, 0), (12000, 1)], "")


@pytest.mark.parametrize(
    ("ending", "shown"),
    [
        ("vtt", r"[&lt;i&gt; {x} C:\new]"),
        ("srt", "[<\u2060i> {x} C:\\\u2060new]"),
        ("ass", "[<i> \\{x\\} C:\\\u2060new]"),
    ],
)
def test_plain_text_stays_text(run, ending, shown):
    say("yes")
    assert shown in run("talk.txt", r"Yes [<i> {x} C:\new]", f"out.{ending}")[0]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["talk.srt", "1\n00:00:00,000 --> 00:00:01,000\nyes", "./talk.srt"], "would replace"),
        (["talk.txt", "yes", "old.srt", "--words", "talk.flac"], "would replace"),
        (["talk.txt", "yes", "out.doc"], "must end in"),
        (["talk.txt", "yes", "absent/out.srt"], "folder is missing"),
        (["talk.txt", " \n", "old.srt"], "has no text"),
        (["talk.txt", "你好 ♪", "old.srt"], "no word that the model can spell"),
        (["talk.txt", "something quite different", "old.srt"], "none of talk.txt was heard"),
        (["talk.vtt", VTT.replace("00:00:01.010 -->", "1 -->"), "old.srt"], "check its times"),
        (["talk.vtt", VTT + "\nmore text", "old.srt"], "'more text' is in no cue"),
        (["talk.vtt", "00:01.000 --> 00:02.000\nyes", "old.srt"], "first line is not WEBVTT"),
        (["talk.ass", f"{ASS}{EVENT}yes,\nand no", "old.srt"], "'and no' is in no event"),
        (["talk.ass", f"{ASS}{EVENT}yes\n{EVENT[:-1]}no", "old.srt"], "too few fields"),
        (["talk.ass", ASS.replace(" Effect,", "") + f"{EVENT[:-1]}no, yes", "old.srt"], "[events]"),
        (["talk.ass", ASS.replace("Bold, Italic", "Italic, Bold") + EVENT, "old.srt"], "styles]"),
        (["talk.txt", "yes", "old.srt", "--language", "xx"], "cannot be spelt"),
        (["talk.txt", "yes", "old.srt", "--cut-cost", "-1"], "0 or more"),
        (["talk.txt", "yes", "old.srt", "--model", "other/model"], "another model"),
        (["talk.txt", "yes", "out.srt", "--emissions", "old.srt"], "not a file that --emissions"),
    ],
)
def test_bad_input_is_named_and_replaces_nothing(run, arguments, cause):
    say("yes")
    Path("old.srt").write_text("old")
    status, message = run(*arguments)
    assert (status, Path("old.srt").read_text()) == (2, "old")
    assert cause in message


def test_another_recording_is_refused(run):
    say("yes")
    soundfile.write("talk.flac", np.ones(8000) / 2, 8000)
    assert "another recording" in run("talk.txt", "yes", "out.srt")[1]
    Path("talk.flac").write_text("no sound")
    assert "cannot be read as WAV" in run("talk.txt", "yes", "out.srt")[1]


@pytest.mark.parametrize("ending", ["wav", "flac", "mp3", "ogg"])
def test_each_kind_of_recording_is_mixed_and_resampled(ending):
    tone = np.sin(np.arange(44_100) * 2 * np.pi * 440 / 44_100) / 2
    soundfile.write(f"tone.{ending}", np.stack([tone, tone], 1), 44_100)
    samples = hearing._samples_of(Path(f"tone.{ending}"), 16_000)
    assert len(samples) == 16_000
    assert np.abs(np.fft.rfft(samples)).argmax() == 440
