"""`judge grid` and `generate grid` in the form of a problem's own sample."""

import re
import sys
from pathlib import Path

import pytest

from command import GRIDWALK, ROOT, gridwalk, write

MAZE = ["--min", "--steps", "four", "--tile", ".=1", "--tile", "A=start", "--tile", "B=end,1"]
MAZE_SOURCE = (ROOT / "examples/maze.py").read_text()
CASES = """
import sys
words = iter(map(int, sys.stdin.read().split()))
best = {}
for case in range(next(words)):
    n = next(words)
    best = {}
    for r in range(n):
        for c in range(n):
            before = [best[at] for at in [(r - 1, c), (r, c - 1)] if at in best]
            best[r, c] = next(words) + min(before, default=0) + (best.get((r, c), 0) > 0)
    print(f"Case #{case + 1}:", best[n - 1, n - 1])
"""


def judge(source, *flags):
    return gridwalk("judge", "grid", *flags, "--", sys.executable, "-S", "-c", source)


def shown_input(run):
    lines = run.out.split("Input, shrunk:\n")[1].split("\n\nExpected")[0].splitlines()
    return [line[2:] for line in lines]


@pytest.mark.parametrize(
    ("sample", "flags", "pattern"),
    [
        ("2\n1 2\n3 4\n", "", r"3\n(\d \d \d\n){3}"),
        ("2 2\r\n1 2\r\n3 4\r\n", "", r"3 3\n(\d \d \d\n){3}"),
        ("\ufeff131,673,234\n201,96,342\n", "", r"(\d,\d,\d\n){3}"),
        ("1 3\n5 # 6\n", "--walls 100", r"3 3\n\d # #\n# # #\n# # \d\n"),
        ("3\n1\n5 2\n1 1 9\n", "--rules triangle", r"3\n\d\n\d \d\n\d \d \d\n"),
        ("2\n.*\n..\n", "--tile *=wall", r"3\n([.*]{3}\n){3}"),
        ("2 3\n. . #\n. . .\n", "", r"3 3\n([.#] [.#] [.#]\n){3}"),
        ("2 3\n121\n212\n", "", r"3 3\n([12]{3}\n){3}"),
        ("1\n2\n1 2\n3 4\n", "--cases", r"[234]\n(3\n(\d \d \d\n){3}){2,4}"),
        ("1 2\n3 4\n0 0\n", "--cases", r"(3 3\n(\d \d \d\n){3}){2,4}0 0\n"),
        ("1 1\n5\n1 2\n3 4\n", "--cases", r"(3 3\n(\d \d \d\n){3}){2,4}"),
    ],
)
def test_inputs_have_the_form_of_the_sample(sample, flags, pattern):
    run = gridwalk(
        "generate", "grid", "--like", write("s.in", sample), "--rows", "3", *flags.split()
    )
    assert re.fullmatch(pattern, run.out), run


@pytest.mark.parametrize(
    ("sample", "flags", "mention"),
    [
        ("[[1, 2], [3, 4]]", "", "cannot write inputs in this form"),
        ("Sample input\n1 2 3\n4 5 6\n", "", "cannot write inputs in this form"),
        ("1.5 2 3\n4 5 6\n", "", "whole numbers"),
        ("2\n2 2\n1 2\n3 4\n1 1\n5\n", "", "--cases"),
        ("3\n..*\n...\n...\n", "", "--tile"),
        ("2\n..\n..\n", "--walls 10", "--walls needs a tile"),
        ("2\n..\n..\n", "--values 1..5", "--values is for numbers"),
        ("2\n1 2\n3 4\n", "--rows 2 --cols 3", "square"),
        ("1 3\nA.B\n", "--min --tile A=start --tile B=end", "every cell is worth 0"),
    ],
)
def test_a_sample_that_cannot_be_imitated_is_refused(sample, flags, mention):
    run = gridwalk("generate", "grid", "--like", write("s.in", sample), *flags.split())
    assert run[:2] == (2, "")
    assert mention in run.err


def test_a_board_has_one_start_and_one_end_and_its_tests_are_read_back():
    flags = ["--like", ROOT / "examples/maze.in", *MAZE, "--none", "-1"]
    assert gridwalk("generate", "grid", *flags, "--count", "60", "-o", "t").status == 0
    boards = [path.read_text() for path in Path("t").glob("*.in")]
    assert {(board.count("A"), board.count("B")) for board in boards} == {(1, 1)}
    assert "-1\n" in [path.read_text() for path in Path("t").glob("*.out")]
    assert judge(MAZE_SOURCE, *flags, "--tests", "t").out.startswith("Passed 60 tests.")


def test_shrinking_keeps_the_board():
    never_up = MAZE_SOURCE.replace("(row - 1, col), ", "")
    run = judge(never_up, "--like", ROOT / "examples/maze.in", *MAZE, "--none", "-1")
    assert shown_input(run) == ["2 2", ".B", "A."]
    assert "Expected: 2\nReceived: -1\n" in run.out


def test_a_table_that_is_not_cleared_between_cases_is_caught():
    flags = ["--like", write("s.in", "1\n2\n1 2\n3 4\n"), "--cases", "--min", "--count", "30"]
    assert judge(CASES, *flags).status == 0
    run = judge(CASES.replace("    best = {}\n", ""), *flags)
    assert run.status == 1
    assert shown_input(run) == ["2", "1", "1", "1", "0"]
    assert "Expected: 1, 0\nReceived: 1, 1\n\nCase 2: " in run.out


def test_the_word_for_no_route_may_be_a_score_too():
    solver = f"{GRIDWALK} --format table --header | sed s/none/-1/"
    flags = ["--none", "-1", "--values", "-1..0", "--walls", "20", "--count", "60"]
    assert gridwalk("judge", "grid", *flags, "--", "sh", "-c", solver).status == 0


def test_another_word_for_no_route_is_pointed_to_its_flag():
    assert (
        "name it with --none" in judge(MAZE_SOURCE, "--like", ROOT / "examples/maze.in", *MAZE).out
    )


def test_the_reading_is_blamed_only_if_the_smallest_grids_fail_too():
    advice = "check how it reads"
    misread = judge(CASES, "--min")
    assert advice in " ".join(misread.out.split())
    assert "--like" in misread.out
    wrong_goal = gridwalk(
        "judge",
        "grid",
        "--size",
        "1..9",
        "--seed",
        "3",
        "--",
        GRIDWALK,
        "--format",
        "table",
        "--header",
        "--min",
    )
    assert "(test 1 of" in wrong_goal.out
    assert advice not in " ".join(wrong_goal.out.split())
