"""`judge grid` and `generate grid`."""

import math
import sys
from pathlib import Path

import pytest

from command import GRIDWALK, gridwalk, write

READ = """
import sys
rows, cols, *words = sys.stdin.read().split()
rows, cols, inf = int(rows), int(cols), float("inf")
cell = {divmod(k, cols): inf if word == "x" else int(word) for k, word in enumerate(words)}
"""
ONE_PASS = """
best = {(0, -1): 0}
for r, c in cell:
    best[r, c] = cell[r, c] + min(best.get((r - 1, c), inf), best.get((r, c - 1), inf))
print("none" if best[r, c] == inf else best[r, c])
"""
GREEDY = """
at, total = (0, 0), cell[0, 0]
while at != (rows - 1, cols - 1):
    at = min((to for to in [(at[0] + 1, at[1]), (at[0], at[1] + 1)] if to in cell), key=cell.get)
    total += cell[at]
print(total)
"""
COUNT = """
ways = {(0, -1): 1}
for r, c in cell:
    ways[r, c] = 0 if cell[r, c] == inf else ways.get((r - 1, c), 0) + ways.get((r, c - 1), 0)
print(ways[r, c] % 5)
"""
TRIANGLE = """
for r in reversed(range(rows - 1)):
    for c in range(r + 1):
        cell[r, c] += max(cell[r + 1, c], cell[r + 1, c + 1])
print(cell[0, 0])
"""


def judge(code, flags):
    program = [sys.executable, "-IS", write("solution.py", READ + code)]
    return gridwalk("judge", "grid", *flags.split(), "--save", "small.in", "--", *program)


@pytest.mark.parametrize(
    ("code", "flags"),
    [
        (ONE_PASS, "--min --values -50..50 --walls 25"),
        (COUNT, "--count-routes all --mod 5 --walls 10"),
        (TRIANGLE, "--rules triangle"),
    ],
)
def test_right_solutions_pass(code, flags):
    status, out, err = judge(code, f"{flags} --count 30")
    assert (status, out.split(".")[0], err) == (0, "Passed 30 tests", "")


@pytest.mark.parametrize("flags", ["", "--walls 40"])
def test_inputs_grow_until_the_modulus_matters(flags):
    flags += " --count-routes all --mod 1000000007 --count 20"
    assert judge(COUNT.replace("% 5", "% 1000000007"), flags).status == 0
    assert judge(
        COUNT.replace("% 5", "").replace("print(", "print(min(2**62, ") + ")", flags
    ).out.startswith("Wrong answer")


def test_the_closing_line_says_what_was_tried():
    flags = "--count-routes all --mod 1000000007 --size 4 --values 2..3 --count 9"
    assert judge(COUNT.replace("% 5", ""), flags).out == (
        "Passed 9 tests. They had 4 rows, 4 columns, values 2..3 and no walls. "
        "No count reached the modulus.\n"
    )


@pytest.mark.parametrize("corner", ["0, 0", "rows - 1, cols - 1"])
def test_walls_sometimes_block_the_start_and_the_end(corner):
    careless = f"cell[{corner}] = 0\n{COUNT}"
    run = judge(careless, "--count-routes all --mod 5 --walls 5 --count 30")
    assert run.out.startswith("Wrong answer")
    assert Path("small.in").read_text().count("x") == 1


def test_shrinking_a_time_out_is_brief_and_says_that_it_is_at_work():
    slow = f"import time\nif rows * cols > 30: time.sleep(99)\n{ONE_PASS}"
    run = judge(slow, "--min --timeout 1")
    assert run.out.startswith("Time-out")
    assert "Shrinking for up to 20 s" in run.err


@pytest.mark.parametrize(
    ("code", "flags", "most_cells", "explained"),
    [
        (GREEDY, "--min", 6, "The lowest score is"),
        (ONE_PASS, "--min --steps four --values 1..9", 24, "Dijkstra"),
        (COUNT, "--count-routes all", 10, "how many routes arrive there"),
    ],
)
def test_wrong_solutions_are_shrunk_within_the_rules(code, flags, most_cells, explained):
    run = judge(code, flags)
    assert run.status == 1
    assert explained in run.out.replace("\n", " ")
    cells = Path("small.in").read_text().split()[2:]
    assert len(cells) <= most_cells
    assert "x" not in cells
    assert "1..9" not in flags or "0" not in cells
    rules = flags.replace("--values 1..9", "").split()
    assert (
        f"Expected: {gridwalk('--format', 'table', '--header', *rules, 'small.in').out}" in run.out
    )


def test_each_detour_defeats_a_single_pass():
    rules = ["--min", "--steps", "four"]
    gridwalk(
        "generate", "grid", *rules, "--size", "5..9", "--shape", "detour", "--count", "9", "-o", "."
    )
    for path in Path().glob("*.in"):
        assert int(gridwalk("--min", "--header", path).out) > int(
            path.with_suffix(".out").read_text()
        )


def test_inputs_keep_to_their_ranges_and_can_be_judged_again():
    flags = ["--rules", "seam", "--size", "2..4", "--values", "-3..-1"]
    assert gridwalk("generate", "grid", *flags, "--count", "40", "-o", "pairs") == (0, "", "")
    inputs = [path.read_text().split() for path in Path("pairs").glob("*.in")]
    assert {side for words in inputs for side in words[:2]} == {"2", "3", "4"}
    assert {cell for words in inputs for cell in words[2:]} == {"-3", "-2", "-1"}
    solver = [GRIDWALK, "--rules", "seam", "--header"]
    run = gridwalk("judge", "grid", *flags, "--tests", "pairs", "--", *solver)
    assert run == (
        0,
        "Passed 40 tests. They had 2..4 rows, 2..4 columns, values -3..-1 and no walls.\n",
        "",
    )


def test_rounded_floats_need_a_tolerance():
    script = f"{GRIDWALK} --rules terrain --header | awk '{{printf \"%.5f\", $1}}'"
    command = ["judge", "grid", "--rules", "terrain", "--count", "10"]
    assert "pass --tolerance" in gridwalk(*command, "--", "sh", "-c", script).out
    assert gridwalk(*command, "--tolerance", "1e-5", "--", "sh", "-c", script).status == 0


def test_a_wall_that_shrinking_takes_off_hides_one_of_the_values():
    Path("tests").mkdir()
    write("tests/1.in", "2 2\n5 x\n5 5\n")
    write("tests/1.out", "15\n")
    run = judge("print(5 * rows if cols == 1 else 0)", "--values 5 --walls 20 --tests tests")
    assert run.status == 1
    assert Path("small.in").read_text() == "1 2\n5 5\n"


def test_a_triangle_stays_square_as_it_shrinks():
    run = judge(
        "print(-1) if rows > 3 else 0" + TRIANGLE, "--rules triangle --size 2..12 --count 2"
    )
    assert run.status == 1
    assert Path("small.in").read_text() == "4 4\n" + "0 0 0 0\n" * 4
    run = gridwalk("generate", "grid", "--rules", "triangle", "--rows", "5", "--cols", "3")
    assert run[:2] == (2, "")
    assert "square" in run.err


@pytest.mark.parametrize(
    ("flags", "mention"),
    [
        ("--count-routes all --size 1..40", "--mod"),
        ("--count-routes best --size 1..40", "--mod"),
        (f"--values 0..{10**18}", "an input of"),
        (f"--values {10**15} --steps right*1000,down", "an input of"),
        (f"--penalty {10**18}", "an input of"),
    ],
)
def test_an_answer_that_overflows_is_refused_before_any_work(flags, mention):
    for command, *rest in [("generate", "-o", "made"), ("judge", "--", "touch", "made")]:
        run = gridwalk(command, "grid", *flags.split(), "--count", "50", *rest)
        assert run[:2] == (2, "")
        assert mention in run.err
        assert not Path("made").exists()


def test_the_largest_count_that_fits_is_generated():
    flags = ["--count-routes", "all", "--size", "34", "-o", "."]
    assert gridwalk("generate", "grid", *flags) == (0, "", "")
    assert Path("01.out").read_text() == f"{math.comb(66, 33)}\n"


def test_shrinking_passes_over_inputs_whose_count_overflows():
    Path("tests").mkdir()
    write("tests/1.in", "35 35\n" + ("0" + " x" * 34 + "\n") * 2 + ("0 " * 35 + "\n") * 33)
    write("tests/1.out", f"{math.comb(66, 32)}\n")
    flags = ["--count-routes", "all", "--size", "35", "--tests", "tests"]
    run = gridwalk("judge", "grid", *flags, "--", "echo", "0")
    assert (run.status, run.err) == (1, "")
