import re

import pytest

from command import HAND, ROOT, gridwalk, write

MANUAL = (ROOT / "docs/command.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("command", ["solve", "verify"])
@pytest.mark.parametrize(
    ("flags", "mention"),
    [
        ("--fast", '"--fast" is not a flag'),
        ("-x", '"-x" is not a flag'),
        ("--\x1b", r"\x1b"),
        ("--band", "--band needs a value"),
        ("--strict=no", "--strict: takes no value"),
        ("--max --min", "--min: cannot be used with --max"),
        ("--no-header --header", "--header: cannot be used with --no-header"),
        ("--rules chess", "cow-solitaire"),
        ("--steps right,sideways", '--steps: "sideways"'),
        ("--steps 0:0", "0:0"),
        ("--start middle", '--start: "middle"'),
        ("--end 1,2,3", '--end: "1,2,3"'),
        ("--band -1", '--band: "-1"'),
        ("--band 1.5", '--band: "1.5"'),
        ("--geometric --max", "--min"),
        ("--rules terrain --max", "geometric"),
        ("--precision float16", '--precision: "float16"'),
        ("--tile A=sideways", "sideways"),
        ("--tile AB=1", "AB"),
        ("--tile A=1 --format npy", "board"),
        ("--strict --tile A=1", "--strict"),
        ("--strict --format npy", "--strict"),
        ("--portal 1,1", '--portal: "1,1"'),
        ("--format xml", '--format: "xml"'),
        ("--threads many", '--threads: "many"'),
        ("--threads 4294967297", "--threads"),
    ],
)
def test_a_bad_flag_is_reported_once_before_any_file_is_read(command, flags, mention):
    run = gridwalk(command, "missing.txt", HAND, *flags.split())
    assert run[:2] == (2, "")
    assert re.fullmatch("gridwalk: .*\n", run.err)
    assert mention in run.err


@pytest.mark.parametrize("name", ["--min", "-x", "--", "--help", "verify", "[a,b]", "++"])
def test_any_file_name_may_follow_two_dashes(name):
    assert gridwalk("--", write(name, "[[1, 2], [5, 4]]")) == (0, "10\n", "")


@pytest.mark.parametrize("name", ["[a,b]", "++", "{}", "a=b", "solve"])
def test_odd_file_names_need_no_dashes(name):
    assert gridwalk("solve", write(name, "[[1, 2], [5, 4]]"), "--min") == (0, "7\n", "")


@pytest.mark.parametrize("arguments", [["--help"], ["-h"], ["verify", "--help"]])
def test_help_has_examples_and_the_manual_has_its_flags(arguments):
    run = gridwalk(*arguments)
    assert (run.status, run.err) == (0, "")
    assert "Examples:\n  gridwalk" in run.out
    assert max(map(len, run.out.splitlines())) <= 80
    flags = re.compile(r"--[a-z-]+")
    assert set(flags.findall(run.out)) <= set(flags.findall(MANUAL))


def test_version_names_the_instruction_set():
    pattern = r"gridwalk \d+\.\d+\.\d+ \((scalar|sse4|avx2|avx512|neon)\)\n"
    assert re.fullmatch(pattern, gridwalk("--version").out)
    assert gridwalk("--version", env={"GRIDWALK_TARGET": "scalar"}).out.endswith("(scalar)\n")


@pytest.mark.parametrize("arguments", [["--version"], [HAND, HAND]])
def test_an_unusable_instruction_set_is_reported_once(arguments):
    run = gridwalk(*arguments, env={"GRIDWALK_TARGET": "abacus"})
    assert run[:2] == (2, "")
    assert re.fullmatch("gridwalk: .*abacus.*\n", run.err)
