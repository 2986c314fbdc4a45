import re

import pytest

from command import BOARD, HAND, gridwalk, write

BATCH = "[[[1,2],[3,4]],[[1,x],[x,1]]]"


@pytest.mark.parametrize("style", [[], ["--route"], ["--json"], ["--json", "--route"]])
def test_accepts_what_solve_prints(style):
    for grid in HAND, BOARD, write("batch.txt", BATCH), write("float.csv", "0.1,0.2\n"):
        assert gridwalk("verify", grid, "-", stdin=gridwalk(*style, grid).out) == (0, "", "")


@pytest.mark.parametrize("corner", ["0 1", "1 0"])
def test_accepts_any_best_route(corner):
    answer = write("answer.txt", f"3\n0 0\n{corner}\n1 1\n")
    assert gridwalk("verify", "-", answer, stdin="1 1\n1 1\n") == (0, "", "")


def test_takes_the_flags_for_rules():
    files = write("grid.txt", "1 2\n5 4\n"), write("answer.txt", "7\n")
    assert gridwalk("verify", "--min", "--threads", "1", *files).status == 0
    assert gridwalk("verify", *files).status == 1


@pytest.mark.parametrize(
    ("answer", "mention"),
    [
        ("68", "69"),
        ("none", "69"),
        ("45\n3 0\n3 1\n3 2\n3 3\n2 3\n1 3\n0 3", "69"),
        ("69\n3 0\n3 1\n3 2\n3 3\n2 3\n1 3\n0 3", "45"),
        ("69\n3 0\n2 1\n2 2\n1 2\n1 3\n0 3", "2,1"),
    ],
)
def test_rejects_with_the_reason(answer, mention):
    run = gridwalk("verify", HAND, write("answer.txt", answer))
    assert run[:2] == (1, "")
    assert re.fullmatch(f"answer.txt: .*{mention}.*\n", run.err)


def test_names_the_wrong_item_of_a_batch():
    run = gridwalk("verify", write("batch.txt", BATCH), write("answer.txt", "8\n2\n"))
    assert run.status == 1
    assert re.fullmatch("answer.txt: item 1: .*\n", run.err)


@pytest.mark.parametrize(
    ("files", "culprit"),
    [
        ([], "gridwalk"),
        ([HAND], "gridwalk"),
        ([HAND, "one.txt", "one.txt"], "gridwalk"),
        (["-", "-"], "gridwalk"),
        (["missing.txt", "one.txt"], "missing.txt"),
        ([HAND, "missing.txt"], "missing.txt"),
        ([HAND, "words.txt"], "words.txt"),
        ([HAND, "two.txt"], "two.txt"),
        (["nan.txt", "one.txt"], "nan.txt"),
    ],
)
def test_bad_input_is_no_verdict(files, culprit):
    write("one.txt", "69\n")
    write("two.txt", "69\n69\n")
    write("words.txt", "sixty-nine\n")
    write("nan.txt", "1 nan\n")
    run = gridwalk("verify", *files)
    assert run[:2] == (2, "")
    assert run.err.startswith(culprit + ":")
