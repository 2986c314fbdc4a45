import json
import os
import random
import re
from pathlib import Path

import pytest

from command import BOARD, HAND, gridwalk, write, write_npy

HAND_ROUTE = [[3, 0], [3, 1], [2, 1], [2, 2], [1, 2], [1, 3], [0, 3]]


@pytest.mark.parametrize("arguments", [[], ["-"], ["solve"], ["solve", "--strict", "-"]])
def test_a_judge_gets_the_score_and_nothing_else(arguments):
    assert gridwalk(*arguments, stdin=Path(HAND).read_text()) == (0, "69\n", "")


def test_route():
    cells = "".join(f"{row} {col}\n" for row, col in HAND_ROUTE)
    assert gridwalk("--route", HAND) == (0, "69\n" + cells, "")


def test_no_route():
    assert gridwalk("--route", stdin='{"#9"}') == (1, "none\n", "")


def test_json():
    files = HAND, write("float.csv", "1.5,2,3\n"), write("walled.txt", '{"#9"}')
    objects = [
        {"score": 69, "rows": 4, "cols": 4},
        {"score": 6.5, "rows": 1, "cols": 3},
        {"score": None, "rows": 1, "cols": 2},
    ]
    assert list(map(json.loads, gridwalk("--json", *files).out.splitlines())) == objects
    for item, route in zip(objects, [HAND_ROUTE, [[0, 0], [0, 1], [0, 2]], []], strict=True):
        item["route"] = route
    run = gridwalk("--json", "--route", *files)
    assert (run.status, list(map(json.loads, run.out.splitlines()))) == (1, objects)


def test_a_route_longer_than_the_output_buffer():
    row = write_npy("row.npy", (1, 50_000))
    cells = [[0, col] for col in range(50_000)]
    assert gridwalk("--route", row).out.splitlines() == ["0", *(f"0 {col}" for _, col in cells)]
    assert json.loads(gridwalk("--route", "--json", row).out)["route"] == cells


@pytest.mark.parametrize(
    ("flags", "grid", "score"),
    [
        ("", "1 2\n5 4", "10"),
        ("--min", "1 2\n5 4", "7"),
        ("--min --min", "1 2\n5 4", "7"),
        ("--rules dtw", "1 2\n5 4", "5"),
        ("--rules=dtw", "1 2\n5 4", "5"),
        ("--max --rules dtw", "1 2\n5 4", "10"),
        ("--rules dtw --steps down-right*2,right,down", "1 2\n5 4", "7"),
        ("--steps -1:0 --start bottom --end 0,1", "1 2\n5 4", "6"),
        ("--end top --end top-left", "1 2\n5 4", "1"),
        ("--rules dtw --band 0", "1 0 0\n0 9 0\n0 0 1", "11"),
        ("--min --geometric", "2 4 6", "8"),
        ("--rules terrain --no-geometric", "2 4 6", "12"),
        ("--precision float32", "16777216.0 1.0", "16777216"),
        ("--precision float64 --rules monotonic", "16777216.0 1.0", "16777217"),
        ("--tile >=only,right", "1>1\n.9.", "10"),
        ("--tile -=5 --tile [=1", "1-[", "7"),
        ("--min --steps four --tile .=1 --tile A=start --tile B=end,1", "A.#\n#.B", "3"),
        ("--tile A=start --start top-left", "5A1", "6"),
        ("--portal 1,1:0,0 --portal 0,0:1,1", "11\n1.", "3"),
        ("--format table", "12\n34", "46"),
        ("--format board", "12\n34", "8"),
        ("--header", "1\n7", "7"),
        ("--no-header", "1\n7", "8"),
        ("--threads 3", "1 2\n5 4", "10"),
    ],
)
def test_flags_before_and_after_the_file(flags, grid, score):
    file = write("grid.txt", grid)
    assert gridwalk(*flags.split(), file)[:2] == (0, score + "\n")
    assert gridwalk(file, *flags.split())[:2] == (0, score + "\n")


def test_strict_refuses_what_the_contest_would():
    small = write("small.in", "2\nAS 2S\n3S 4S\n")
    assert gridwalk(small) == (0, "9\n", "")
    assert gridwalk("--strict", small)[:2] == (2, "")


def test_what_is_passed_over_shows_only_in_explain():
    sheet = write("tolls.csv", "Tolls <b>\n\ntown;May;June\nAsh;1,5;2\nElm;4;0,25\n")
    assert gridwalk(sheet) == (0, "5.75\n", "")
    explained = gridwalk("explain", sheet)
    assert 'tolls.csv:1:1: skipped "Tolls <b>" as a title' in explained.out
    assert explained.err == ""


@pytest.mark.parametrize(
    ("flags", "text", "score"),
    [
        ("", "3 2\n1 5\n2 6\n3 7\n", 19),
        ("--format table", "3\n1\n2\n3\n", 6),
        ("--rules triangle", "3 3\n1 5 1\n2 6 1\n3 7 1\n", 14),
    ],
)
def test_a_size_line_is_no_header_over_a_rising_column(flags, text, score):
    assert gridwalk("--header", *flags.split(), stdin=text) == (0, f"{score}\n", "")


def test_a_bad_file_wins_the_status_and_stops_no_later_one():
    bad, walled = write("bad.txt", "AS 1X\n"), write("walled.txt", '{"#9"}')
    run = gridwalk(HAND, bad, "missing.txt", ".", walled, "-", BOARD, stdin="1 2\n")
    assert run[:2] == (2, "69\nnone\n3\n44\n")
    assert [line.split(":")[0] for line in run.err.splitlines()] == ["bad.txt", "missing.txt", "."]


def test_a_solver_error_names_the_file_as_a_reader_would():
    flags = "--steps", "right,left"
    assert re.match("row.txt: .*negative", gridwalk(*flags, write("row.txt", "5 -9")).err)
    assert re.match("<stdin>: .*negative", gridwalk(*flags, stdin="5 -9").err)
    assert gridwalk(stdin="AS 1X").err.startswith("<stdin>:1:4: ")


@pytest.mark.parametrize("text", [None] if os.name == "nt" else ["AS 1X", "1 nan", None])
def test_control_characters_in_a_file_name_are_escaped(text):
    name = "a\x1b[2J\nb"
    if text:
        write(name, text)
    run = gridwalk(name)
    assert run.status == 2
    assert run.err.startswith(r"a\x1b[2J\x0ab:")
    assert run.err[:-1].isprintable()


def test_a_three_dimensional_input_prints_a_score_for_each_grid():
    assert gridwalk(stdin="[[[1,2],[3,4]],[[1,x],[x,1]],[[0,5],[0,0]]]") == (1, "8\nnone\n5\n", "")


@pytest.mark.parametrize("threads", ["2", "7"])
def test_threads_change_nothing_in_the_output(threads):
    rng = random.Random(1)
    files = []
    for k in range(60):
        side = 400 if k % 7 == 0 else rng.randint(2, 30)
        array = write_npy(f"{k}.npy", (side, side), patches={0: rng.randbytes(side * side)})
        files += [array, write(f"{k}.txt", rng.choice(["1\n7\n", "AS 1X\n", '{"#"}']))]
    files.insert(80, "-")
    alone = gridwalk("--route", "--threads", "1", *files, stdin="1 2")
    assert alone.status == 2
    assert len(re.findall(r"(?m)^\d+$", alone.out)) > 60
    assert gridwalk("--route", "--threads", threads, *files, stdin="1 2") == alone
