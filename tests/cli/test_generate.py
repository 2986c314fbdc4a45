import hashlib
import os
import re
from pathlib import Path

import pytest

from command import ROOT, gridwalk, write

SHAPES = {
    "cow-solitaire": ["random", "greedy-trap", "ties", "aces", "border", "maximum"],
    "marbles": [
        "random",
        "greedy-trap",
        "ties",
        "revisits",
        "nested-loops",
        "snake",
        "walled-off",
        "maximum",
    ],
}
EVERY_SHAPE = [(game, shape) for game, shapes in SHAPES.items() for shape in shapes]
HASHES = {
    "cow-solitaire": "1b8f54aa1f98c7e5009148de7b86f2da714d670a2d06cba24b5d2434460d610b",
    "marbles": "ca7baa8aea271483417831aeb1d6be213f4021e72c1e59124a30f733074ce0f9",
}


def generate(*arguments):
    run = gridwalk("generate", *map(str, arguments))
    assert (run.status, run.err) == (0, "")
    return run.out


def series(*arguments):
    assert generate(*arguments, "-o", "made/here") == ""
    return sorted(Path("made/here").glob("*.in"))


@pytest.mark.parametrize("game", SHAPES)
def test_the_bytes_are_pinned(game):
    series(game, "--seed", 7, "--count", 200)
    content = b"".join(path.read_bytes() for path in sorted(Path("made/here").iterdir()))
    assert hashlib.sha256(content).hexdigest() == HASHES[game]


@pytest.mark.parametrize("game", SHAPES)
def test_the_seed_picks_the_input(game):
    assert generate(game) == generate(game, "--seed", 1) != generate(game, "--seed", 2)


@pytest.mark.parametrize(("game", "shape"), EVERY_SHAPE)
def test_default_sizes_are_valid_for_the_contest_and_the_answers_are_right(game, shape):
    inputs = series(game, "--shape", shape, "--count", 20)
    assert [path.name for path in inputs] == [f"{k:02}.in" for k in range(1, 21)]
    answers = "".join(path.with_suffix(".out").read_text() for path in inputs)
    assert gridwalk("--strict", *inputs) == (0, answers, "")
    if game == "cow-solitaire":
        hands = [path.read_text().split() for path in inputs]
        assert all(len(set(cards)) == int(size) ** 2 for size, *cards in hands)


@pytest.mark.parametrize(("game", "shape"), EVERY_SHAPE)
def test_every_shape_fits_any_size(game, shape):
    files = []
    for rows, cols in [(1, 1), (1, 4), (4, 1), (2, 2), (23, 30)]:
        text = generate(game, "--shape", shape, "--rows", rows, "--cols", cols)
        lines = text.splitlines()[1:]
        assert [len(line if game == "marbles" else line.split()) for line in lines] == [cols] * rows
        files.append(write(f"{rows}x{cols}.in", text))
    assert gridwalk(*files).status == 0


def test_a_series_grows_to_the_largest_size():
    sizes = [path.read_text().split()[:2] for path in series("marbles", "--count", 50)]
    sides = [max(map(int, size)) for size in sizes]
    assert sides == sorted(sides)
    assert (sides[0], sizes[-1]) == (3, ["20", "20"])


def test_one_side_makes_a_square():
    assert generate("marbles", "--cols", 3, "--shape", "maximum") == "3 3\n999\nU99\nULL\n"


@pytest.mark.parametrize(
    ("arguments", "mention"),
    [
        ("", "one game"),
        ("chess", '"chess" is not a game'),
        ("cow-solitaire --shape snake", "greedy-trap"),
        ("marbles --seed -1", "--seed"),
        ("marbles --rows 0", "--rows"),
        ("marbles --rows 100000", "at most"),
        ("marbles --count 0 -o out", "--count"),
        ("marbles --count 2", "-o DIR"),
        ("marbles -o file/out", "file/out"),
    ],
)
def test_bad_usage(arguments, mention):
    write("file", "")
    run = gridwalk("generate", *arguments.split())
    assert run[:2] == (2, "")
    assert mention in run.err


@pytest.mark.parametrize("command", ["generate"] if os.name == "nt" else ["generate", "judge"])
def test_help_has_examples_and_the_manual_has_its_flags(command):
    run = gridwalk(command, "--help")
    assert (run.status, run.err) == (0, "")
    assert f"Examples:\n  gridwalk {command}" in run.out
    assert max(map(len, run.out.splitlines())) <= 80
    manual = "".join((ROOT / f"docs/{page}.md").read_text("utf-8") for page in ("judge", "command"))
    flags = re.findall(r"^  (-[a-z-]+)", run.out, re.MULTILINE)
    assert flags
    assert [flag for flag in flags if not re.search(f"`{flag}[ `]", manual)] == []
