"""Runs the examples at the end of each command's help."""

import shutil

import numpy as np
import pytest

from command import ROOT, gridwalk, in_shell

COMMANDS = ["solve", "dtw", "totals", "explain", "verify", "generate", "judge"]
EXAMPLES = [
    line.strip()
    for command in COMMANDS
    for line in gridwalk(command, "--help").out.split("Examples:\n")[1].splitlines()
]
HAND = (ROOT / "examples/solitair.in").read_text()
SERIES = "1\t0.5\t2.5\n2\t1.5\t0.5\n1\t2.5\t0.5\n"
MAZE = "gridwalk --format table --header --min --steps four | sed s/none/-1/"
SEVEN = "class MarbleCollectionGame { int collectMarble(String[] rows) { return 7; } }"
SOLUTION = (ROOT / "examples/cow_solitaire.cpp").read_text()
WITH_FILES = """#include <cstdio>
int main() { freopen("solitair.in", "r", stdin); freopen("solitair.out", "w", stdout);"""
TEXTS = {
    "solitair.out": "69\n",
    "01.in": HAND,
    "01.ans": "69\n",
    "output.txt": "69\n",
    "a.txt": "A.#\n#.B\n",
    "a.csv": "1\n5\n2\n",
    "b.csv": "1\n5\n5\n2\n",
    "beat.csv": "1\n5\n2\n",
    "recording.csv": "1\n5\n2\n" * 5,
    "train.tsv": SERIES,
    "test.tsv": SERIES,
    "cost.csv": "1,2\n5,4\n",
    "sample.in": "2 3\n1 1 x\n1 1 1\n",
    "tests/1.in": "1 1\n7\n",
    "tests/1.out": "7\n",
    "aligner": "#!/bin/sh\necho 5\n",
    "marbles": "#!/bin/sh\nexec gridwalk --header\n",
    "maze.py": f"import os\nos.system('{MAZE}')\n",
    "MarbleCollectionGame.java": SEVEN,
    "solitair.cpp": SOLUTION.replace("int main() {", WITH_FILES),
    "land.asc": "ncols 80\nnrows 310\nxllcorner 0\nyllcorner 0\ncellsize 10\n" + "1 " * 80 * 310,
}
# What some examples must print, and the exit statuses that are not 0.
PRINTED = {"a.txt": "3\n", "< solitair.in": "69\n", "recording.csv": "0 0 2\n"}
STATUSES = {"kattis": 42, "MarbleCollectionGame.java": 1}


@pytest.mark.parametrize("example", EXAMPLES)
def test_an_example_works(example, tmp_path):
    for folder in ["costs", "feedback", "tests"]:
        (tmp_path / folder).mkdir()
    for name, text in TEXTS.items():
        if "-o tests" not in example or not name.startswith("tests/"):
            (tmp_path / name).write_text(text)
            (tmp_path / name).chmod(0o755)
    for name in ["solitair.in", "marbles.txt"]:
        shutil.copy(ROOT / "examples" / name, tmp_path)
    for name in ["costs/a", "costs", "cost", "first", "second"]:
        np.save(tmp_path / name, np.arange(1.0, 13).reshape(4, 3))
    done = in_shell(example, tmp_path)
    statuses = [status for word, status in STATUSES.items() if word in example]
    assert [done.returncode] == (statuses or [0]), done.stdout
    for ending, printed in PRINTED.items():
        assert not example.endswith(ending) or done.stdout.startswith(printed)
