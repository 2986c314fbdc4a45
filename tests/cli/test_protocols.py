from pathlib import Path
from xml.etree import ElementTree

import pytest

from command import HAND, gridwalk, write

BEST_ROUTE = "69\n3 0\n3 1\n2 1\n2 2\n1 2\n1 3\n0 3\n"
WORSE_ROUTE = "45\n3 0\n3 1\n3 2\n3 3\n2 3\n1 3\n0 3\n"
# The contestant's output, testlib's status for it, and a part of the reason.
OUTPUTS = [
    ("69\n", 0, "legal and best"),
    (BEST_ROUTE, 0, "legal and best"),
    ("68\n", 1, "the best is 69"),
    ("none\n", 1, "69"),
    (WORSE_ROUTE, 1, "scores 45"),
    ("", 2, "empty"),
    ("sixty-nine\n", 2, "not a score"),
    ("69\n69\n", 2, "found 2"),
    ("\0\1\2", 2, ""),
]
JURY_FAULTS = [
    ("3\n1X\n", "69\n", "input:"),
    (Path(HAND).read_text(), "68\n", "jury: the answer is 68"),
    (Path(HAND).read_text(), "what\n", "jury:1:1"),
]


def as_testlib(grid, output, jury):
    return gridwalk(
        "verify", "--protocol", "testlib", grid, write("output", output), write("jury", jury)
    )


def as_kattis(grid, output, jury, folder="."):
    return gridwalk(
        "verify", "--protocol", "kattis", grid, write("jury", jury), folder, stdin=output
    )


def as_cms(grid, output, jury):
    return gridwalk("verify", "--protocol", "cms", grid, write("jury", jury), write("out", output))


@pytest.mark.parametrize(("output", "status", "reason"), OUTPUTS)
def test_cms_gets_an_outcome_and_a_first_line_that_gives_nothing_away(output, status, reason):
    run = as_cms(write("titled", "My hand\n" + Path(HAND).read_text()), output, "69\n")
    assert run[:2] == (0, "0.0\n" if status else "1.0\n")
    first, second = run.err.splitlines()
    assert first == ("translate:wrong" if status else "translate:success")
    assert reason in second


@pytest.mark.parametrize(
    ("output", "jury", "status", "outcome"),
    [
        ("69", "69", 0, "accepted"),
        ("68", "69", 1, "wrong-answer"),
        ("<é&>", "69", 2, "presentation-error"),
        ("69", "68", 3, "fail"),
    ],
)
def test_testlib_gets_its_report(output, jury, status, outcome):
    files = [HAND, write("output", output), write("jury", jury), "report"]
    host = ["verify", "--protocol", "testlib", "--testset", "tests", "--group", "2", *files]
    run = gridwalk(*host)
    assert (run.status, Path("report").read_text("utf-8")) == (status, run.err)
    assert gridwalk(*host, "-appes") == run
    report = ElementTree.parse("report").getroot()
    assert (report.tag, report.get("outcome"), report.text) == ("result", outcome, run.err.strip())


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("case_sensitive space_change_sensitive", 43),
        ("float_tolerance 1e-3", 42),
        ("float_relative_tolerance 1e-3", 42),
        ("float_absolute_tolerance 1e-3", 43),
        ("float_absolute_tolerance 0.1 float_relative_tolerance 0", 42),
    ],
)
def test_kattis_words_set_the_tolerance(words, status):
    files = [write("input", "100.5 200.25"), write("jury", "300.75"), "."]
    run = gridwalk("verify", "--protocol", "kattis", *files, *words.split(), stdin="300.8")
    assert run == (status, "", "")


def test_a_count_is_checked_like_a_score():
    check = ["verify", "--count-routes", "all", "--mod", "7", HAND, "-"]
    assert gridwalk(*check, stdin="6") == (0, "", "")
    assert gridwalk(*check, stdin="20") == (
        1,
        "",
        "<stdin>: the answer is 20, but the count is 6\n",
    )


def test_an_answer_for_another_shape_is_wrong():
    run = gridwalk("verify", HAND, "-", stdin='{"score": 69, "rows": 4, "cols": 5}')
    assert run.status == 1
    assert "4 x 5" in run.err


@pytest.mark.parametrize(("output", "status", "reason"), OUTPUTS)
def test_testlib_rules_on_the_output(output, status, reason):
    run = as_testlib(HAND, output, "69\n")
    assert run[:2] == (status, "")
    assert reason in run.err


@pytest.mark.parametrize(("output", "status", "reason"), OUTPUTS)
def test_kattis_rules_on_the_output(output, status, reason):
    Path("feedback").mkdir()
    assert as_kattis(HAND, output, "69\n", "feedback/") == (43 if status else 42, "", "")
    assert reason in Path("feedback/judgemessage.txt").read_text()


@pytest.mark.parametrize(("check", "status"), [(as_testlib, 3), (as_kattis, 2), (as_cms, 2)])
@pytest.mark.parametrize(("grid", "jury", "mention"), JURY_FAULTS)
def test_a_fault_of_the_jury_is_never_the_contestants(check, status, grid, jury, mention):
    run = check(write("input", grid), "garbage", jury)
    assert run[:2] == (status, "")
    assert mention in run.err


@pytest.mark.parametrize(
    ("arguments", "status", "mention"),
    [
        ("--protocol testlib a b", 3, "INPUT, OUTPUT and ANSWER"),
        ("--fast --protocol=testlib a b c", 3, "--fast"),
        ("--protocol testlib a b c", 3, "a: "),
        ("--protocol kattis a b", 2, "FEEDBACK_DIR"),
        ("--protocol kattis - b c", 2, "standard input"),
        ("--protocol domjudge a b c", 2, "testlib or kattis"),
        ("--protocol testlib a b c d e", 3, "REPORT"),
        ("--protocol kattis a b c float_tolerance", 2, "needs a number"),
        ("--protocol kattis a b c sloppy", 2, '"sloppy"'),
        ("--protocol cms a b", 2, "INPUT, ANSWER and OUTPUT"),
        ("--tolerance -1 a b", 2, "0 or more"),
    ],
)
def test_bad_usage(arguments, status, mention):
    run = gridwalk("verify", *arguments.split())
    assert run[:2] == (status, "")
    assert mention in run.err


def test_kattis_needs_its_feedback_folder():
    run = as_kattis(HAND, "69\n", "69\n", "missing")
    assert run.status == 2
    assert str(Path("missing/judgemessage.txt")) in run.err
