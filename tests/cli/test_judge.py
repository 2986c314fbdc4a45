import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from command import BOARD, GRIDWALK, HAND, PATIENCE, gridwalk, write

BIN = Path(GRIDWALK).parent
WRONG = {"cow-solitaire": BIN / "wrong_cow_solitaire", "marbles": BIN / "wrong_marbles"}
BUGS = [
    ("cow-solitaire", "greedy"),
    ("cow-solitaire", "wrong-corner"),
    ("cow-solitaire", "ace-high"),
    ("marbles", "greedy"),
    ("marbles", "walls-ignored"),
    ("marbles", "u-ignored"),
    ("marbles", "l-ignored"),
    ("marbles", "counted-twice"),
    ("marbles", "no-revisits"),
    ("marbles", "far-corner"),
]
# Starts one child in the program's process group and one in a session of its own.
LEAVE_CHILDREN = """
sleep 600 & echo $! >> children
setsid sh -c 'echo $$ >> children; echo > ready; exec sleep 600' &
read line < ready
"""


def judge_script(script, *flags):
    """Judges a shell script on one board, with the answer 7, that leaves nothing to shrink."""
    Path("one").mkdir()
    write("one/1.in", '{"7"}\n')
    write("one/1.out", "7\n")
    return gridwalk("judge", "marbles", "--tests", "one", *flags, "--", "sh", "-c", script)


def assert_no_child_is_left():
    children = Path("children").read_text().split()
    assert len(children) == 2
    for child in children:
        with pytest.raises(ProcessLookupError):
            os.kill(int(child), 0)


@pytest.mark.parametrize(
    ("game", "program", "tests"),
    [
        ("cow-solitaire", [BIN / "cow_solitaire"], 201),
        ("marbles", [BIN / "marbles"], 205),
        # With no bug chosen these pass, so it is the bug that fails them below.
        ("cow-solitaire", [WRONG["cow-solitaire"], "none"], 201),
        ("marbles", [WRONG["marbles"], "none"], 205),
    ],
)
def test_right_solutions_pass(game, program, tests):
    assert gridwalk("judge", game, "--", *program) == (0, f"Passed {tests} tests.\n", "")


def test_a_topcoder_class_passes_in_its_wrapper():
    run = gridwalk("judge", "marbles", "--count", "5", "--seed", "9", "--", BIN / "topcoder_main")
    assert run == (0, "Passed 10 tests.\n", "")


@pytest.mark.parametrize(("game", "bug"), BUGS)
def test_wrong_solutions_are_caught_and_shrunk(game, bug):
    run = gridwalk("judge", game, "--save", "small.in", "--", WRONG[game], bug)
    assert (run.status, run.err) == (1, "")
    assert run.out.startswith("Wrong answer on ")
    text = Path("small.in").read_text()
    size, *rows = text.splitlines()
    assert max(map(int, size.split())) <= 3
    assert "".join(f"  {line}\n" for line in [size, *rows]) in run.out
    if game == "cow-solitaire":
        assert len(set(text.split()[1:])) == 9

    best = gridwalk("--strict", "small.in").out
    received = subprocess.check_output([WRONG[game], bug], input=text, text=True)
    assert received != best
    assert f"Expected: {best}Received: {received}" in run.out
    assert run.out.endswith(gridwalk("explain", "small.in").out.removeprefix("small.in"))


@pytest.mark.parametrize(
    ("game", "shape", "bug"),
    [
        ("cow-solitaire", "greedy-trap", "greedy"),
        ("marbles", "greedy-trap", "greedy"),
        ("marbles", "walled-off", "walls-ignored"),
        ("marbles", "walled-off", "far-corner"),
    ],
)
def test_a_shape_catches_its_bug_at_every_size(game, shape, bug):
    gridwalk("generate", game, "--shape", shape, "--count", "20", "-o", ".")
    for number in range(1, 21):
        text = Path(f"{number:02}.in").read_text()
        received = subprocess.check_output([WRONG[game], bug], input=text, text=True)
        assert received != Path(f"{number:02}.out").read_text(), text


@pytest.mark.parametrize(
    ("script", "fault", "detail"),
    [
        ("echo 8", "Wrong answer", "Received: 8\n"),
        ("echo 7; exit 3", "Crash", "exit status 3"),
        ("printf 'oops\\033' >&2; kill -TERM $$", "Crash", "ended with:\n  oops\\x1b\n"),
        ("kill -KILL $$", "Crash", "signal 9"),
        ("true", "Unreadable output", "nothing on standard output"),
        ("echo 7 7", "Unreadable output", '"7 7"'),
        ("printf '\\033[2J'", "Unreadable output", "\\x1b[2J"),
        ("yes", "Endless output", "more than 1 MiB"),
    ],
)
def test_faults_are_told_apart(script, fault, detail):
    run = judge_script(script, "--timeout", str(PATIENCE))
    assert (run.status, run.err) == (1, "")
    assert run.out.startswith(f"{fault} on one/1.in (test 1 of 1).\n")
    assert detail in run.out


@pytest.mark.parametrize("script", ["sleep 600", "exec >&- 2>&-; sleep 600", "yes >&2"])
def test_a_time_out(script):
    run = judge_script(script, "--timeout", "0.1")
    assert run.status == 1
    assert run.out.startswith("Time-out on ")
    assert "still running after 0.1 s" in run.out


@pytest.mark.parametrize("script", ["printf ' 7\\r\\n\\n'", "yes | head -c 3000000 >&2; echo 7"])
def test_spaces_and_chatter_on_standard_error_do_no_harm(script):
    assert judge_script(script, "--timeout", str(PATIENCE)) == (0, "Passed 1 test.\n", "")


def test_a_program_need_not_read_a_large_input():
    gridwalk("generate", "marbles", "--rows", "400", "-o", "big")
    assert gridwalk("judge", "marbles", "--tests", "big", "--", "cat", "big/01.out").status == 0


def test_arguments_reach_the_program_as_they_are():
    run = gridwalk("judge", "marbles", "--", "echo", "--help", "$HOME;", "*", "--")
    assert run.out.startswith("Unreadable output on published example 1 ")
    assert '"--help $HOME; * --"' in run.out


def test_shrinking_keeps_the_kind_of_fault():
    script = f'input=$(cat); case $input in *"#"*) exit 1;; esac; echo "$input" | {BIN}/marbles'
    run = gridwalk("judge", "marbles", "--save", "small.in", "--", "sh", "-c", script)
    assert run.out.startswith("Crash on published example 4 ")
    assert Path("small.in").read_text() in ("1 2\n0#\n", "2 1\n0\n#\n")


@pytest.mark.parametrize(("ending", "status"), [("echo 7", 0), ("yes", 1)])
def test_no_child_outlives_the_run(ending, status):
    os.mkfifo("ready")
    assert judge_script(LEAVE_CHILDREN + ending, "--timeout", str(PATIENCE)).status == status
    assert_no_child_is_left()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_no_child_outlives_an_interrupted_judge(number):
    os.mkfifo("ready")
    script = f"{LEAVE_CHILDREN} kill -{int(number)} $PPID; sleep 600"
    command = [GRIDWALK, "judge", "marbles", "--timeout", "600", "--", "sh", "-c", script]
    done = subprocess.run(
        command, timeout=PATIENCE, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
    )
    assert done.returncode == -number
    assert_no_child_is_left()


def test_a_child_that_the_judge_inherits_is_spared():
    script = 'sleep 600 >&- 2>&- & echo $! > older; exec "$0" judge marbles -- true'
    done = subprocess.run(["sh", "-c", script, GRIDWALK], capture_output=True, timeout=PATIENCE)
    older = int(Path("older").read_text())
    state = Path(f"/proc/{older}/stat").read_text().split()[2]
    os.kill(older, signal.SIGKILL)
    assert done.returncode == 1
    assert state != "Z"


def test_existing_pairs_are_run_and_never_replaced():
    gridwalk("generate", "cow-solitaire", "--shape", "greedy-trap", "--count", "6", "-o", "pairs")
    command = ["judge", "cow-solitaire", "--tests", "pairs"]
    assert gridwalk(*command, "--", BIN / "cow_solitaire") == (0, "Passed 6 tests.\n", "")
    before = Path("pairs/06.out").read_text()
    run = gridwalk(*command, "--save", "pairs/06.out", "--", WRONG["cow-solitaire"], "greedy")
    assert run.out.startswith("Wrong answer on pairs/01.in (test 1 of 6).\n\nInput, shrunk:")
    assert (run.status, Path("pairs/06.out").read_text()) == (2, before)


def test_a_wrong_answer_file_is_the_jurys_fault():
    write("hand.in", Path(HAND).read_text())
    write("hand.out", "70\n")
    run = gridwalk("judge", "cow-solitaire", "--tests", ".", "--", BIN / "cow_solitaire")
    assert (run.status, run.out) == (2, "")
    assert "hand.out: the answer is 70, but the best is 69" in run.err


def test_tests_come_in_the_layouts_of_kattis_and_polygon():
    for given, answer in [
        ("data/sample/1.in", "data/sample/1.ans"),
        ("data/secret/group1/1.in", "data/secret/group1/1.a"),
        ("data/01", "data/01.a"),
        ("data/OLD.IN", "data/OLD.OUT"),
        ("data/invalid_input/1.in", "data/invalid_input/1.desc"),
    ]:
        Path(given).parent.mkdir(parents=True, exist_ok=True)
        write(given, Path(HAND).read_text())
        write(answer, "69\n")
    run = gridwalk("judge", "cow-solitaire", "--tests", "data", "--", BIN / "cow_solitaire")
    assert run == (0, "Passed 4 tests.\n", "")


@pytest.mark.parametrize(
    "words",
    [
        ["{python}", "-c", "print(len(b'x' * (200 << 20)))"],
        ["{python}", "-c", "import time; held = b'x' * (200 << 20); time.sleep(100)"],
        [
            "sh",
            "-c",
            "{python} -c 'import time; held = b\"x\" * (200 << 20); time.sleep(100)' & wait",
        ],
    ],
)
@pytest.mark.memory_limit
def test_too_much_memory_has_its_own_verdict(words):
    program = [word.format(python=sys.executable) for word in words]
    run = gridwalk("judge", "marbles", "--memory", "64", "--timeout", "60", "--", *program)
    assert run.status == 1
    assert run.out.startswith("Memory limit exceeded on published example 1")
    assert "more than 64 MB" in run.out


def test_a_small_program_passes_under_a_memory_limit():
    run = gridwalk(
        "judge", "cow-solitaire", "--count", "9", "--memory", "64", "--", BIN / "cow_solitaire"
    )
    assert run == (0, "Passed 10 tests.\n", "")


@pytest.mark.parametrize(
    ("arguments", "mention"),
    [
        ("marbles", "then --"),
        ("marbles --", "then --"),
        ("marbles lone.in", "not a .c, .cpp, .java or .py file"),
        ("marbles missing.py", "missing.py: cannot be read"),
        ("marbles --files a -- true", "IN,OUT"),
        ("marbles --files ../a,b -- true", "no folder"),
        ("marbles --min -- true", "--min is for the game grid"),
        ("grid --size 5..2 -- true", "lower first"),
        ("grid --size 3 --end 5,5 -- true", "--size of 6"),
        ("grid --min --steps four --values -1..1 -- true", "negative"),
        ("grid --mod 7 -- true", "--count-routes"),
        ("-- true", "takes a game"),
        ("chess -- true", '"chess" is not a game'),
        ("marbles -- ./missing", "cannot run ./missing"),
        ("marbles -- ./lone.in", "cannot run ./lone.in"),
        ("marbles --timeout 0 -- true", "--timeout"),
        ("marbles --timeout nan -- true", "--timeout"),
        ("marbles --tests missing -- true", "missing"),
        ("marbles --tests empty -- true", "no .in file"),
        ("marbles --tests . -- true", "lone.out"),
        ("cow-solitaire --tests . -- true", "lone.in:1"),
        ("marbles --tests . --seed 1 -- true", "--tests cannot"),
    ],
)
def test_bad_usage(arguments, mention):
    Path("empty").mkdir()
    write("lone.in", Path(BOARD).read_text())
    run = gridwalk("judge", *arguments.split())
    assert run[:2] == (2, "")
    assert mention in run.err
