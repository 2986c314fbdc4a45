"""gridwalk dtw, and the rules that came with it."""

import json
import re
import struct
from pathlib import Path

import pytest

from command import gridwalk, write, write_npy

MATRIX = "0,1,4\n1,0,4\n4,4,0\n"


@pytest.mark.parametrize(
    "text",
    [
        "1\n2\n3\n3\n",
        "1 2 3 3",
        "1;2;3;3,0\r\n",
        "[1, 2, 3, 3]",
        "x\r\n1\r\n2\r\n3\r\n3\r\n",
        ",0\n0,1.0\n1,2.0\n2,3.0\n3,3.0\n",
        "# metres\n1\n2\n3\n3\n",
    ],
)
def test_a_sequence_is_a_row_or_a_column(text):
    done = gridwalk("dtw", "-", write("y", "1\n3\n"), "--json", "--route", stdin=text)
    assert json.loads(done.out) == {
        "score": 1,
        "rows": 4,
        "cols": 2,
        "route": [[0, 0], [1, 0], [2, 1], [3, 1]],
    }


@pytest.mark.parametrize(
    ("flags", "text", "advice"),
    [
        ("", "0\n5.5\n6.5\n", "pass --header or --no-header"),
        ("", "Wert\n1,5\n2,5\n3,25\n", "pass --decimal comma or --decimal point"),
        ("", "t,ax\n0.1,5\n0.2,3\n0.3,4\n", "pass --labels to drop it or --no-labels"),
        ("--pairwise", "1,0.5,2.5\n2,1.5,0.5\n1,2.5,0.5\n", "classes"),
    ],
)
def test_a_file_with_two_readings_is_refused(flags, text, advice):
    file = write("x.csv", text)
    done = gridwalk("dtw", *flags.split(), file, file)
    assert done[:2] == (2, "")
    assert advice in done.err


def test_columns_are_chosen_by_name_or_number_and_the_others_never_read():
    log = write("log.csv", "Walk\ntime;speed;ax;ay\n0,1;;3;4\n0,2;n/a;0;0\n0,3;1,5;0;0\n")
    still = write("still.csv", "time;speed;ax;ay\n0,1;;0;0\n")
    assert gridwalk("dtw", log, log, "--columns", "ax,ay") == (0, "0\n", "")
    assert gridwalk("dtw", log, still, "--columns", "3") == (0, "3\n", "")
    assert 'no column "az"' in gridwalk("dtw", log, log, "--columns", "ax,az").err


def test_a_series_in_each_column():
    text = "day,a,b,c\n1 Jan,1,1,2\n2 Jan,2,3,2\n3 Jan,3,,5\n4 Jan,3,,\n"
    assert gridwalk("dtw", "--pairwise", "--by-column", "-", stdin=text) == (0, MATRIX, "")
    assert "needs --pairwise" in gridwalk("dtw", "--by-column", "x", "y").err


def test_arrays_of_one_to_three_dimensions():
    x = write_npy("x.npy", (3,), patches={0: b"\1\5\1"})
    assert gridwalk("dtw", x, write("y", "1 4"), "--metric", "sqeuclidean") == (0, "10\n", "")
    frames = write_npy("frames.npy", (2, 2), patches={2: b"\3\4"})
    assert gridwalk("dtw", frames, write_npy("zeros.npy", (3, 2))).out == "5\n"
    assert gridwalk("dtw", "--pairwise", frames).out == "0,7\n7,0\n"
    assert gridwalk("dtw", "--pairwise", frames, "--labels").out == "0,4\n4,0\n"
    stack = write_npy("stack.npy", (2, 1, 2), patches={2: b"\3\4"})
    assert "--time-axis 1" in gridwalk("dtw", "--pairwise", stack).err
    assert gridwalk("dtw", "--pairwise", stack, "--time-axis", "0").out == "0,5\n5,0\n"


@pytest.mark.parametrize(
    ("flags", "text"),
    [
        ("", "1 2 3 3\n1 3\n2 2 5\n"),
        ("", "1,2,3,3\r\n1,3,,\r\n2,2,5,\r\n"),
        ("", ",0,1,2,3\n0,1,2,3.0,3.0\n1,1,3,,\n2,2,2,5.0,\n"),
        ("", '"","V1","V2","V3","V4"\n"1",1,2,3,3\n"2",1,3,NA,NA\n"3",2,2,5,NA\n'),
        ("--no-header", "ann,1,2,3,3\nbob,1,3\ncy,2,2,5\n"),
        ("--labels", "1\t1\t2\t3\t3\n2\t1\t3\tNaN\tNaN\n1\t2\t2\t5\tNaN\n"),
    ],
)
def test_a_set_has_rows_of_any_length(flags, text):
    assert gridwalk("dtw", "--pairwise", *flags.split(), "-", stdin=text)[:2] == (0, MATRIX)


def test_a_short_first_series_is_no_size_line():
    assert gridwalk("dtw", "--pairwise", "-", stdin="2 3\n1 2 3\n2 2 3\n") == (
        0,
        "0,1,0\n1,0,1\n0,1,0\n",
        "",
    )


def test_two_sets_and_pairs_without_a_route():
    files = write("xs", "1 2\n1 2 3 4 5\n"), write("ys", "1 3\n")
    assert gridwalk("dtw", "--pairwise", *files, "--steps", "1:1,1:2,2:1") == (1, "1\ninf\n", "")


def test_a_search_prints_each_match():
    files = write("q", "1 5 1"), write("s", "9 1 6 1 9 9 1 5 5 1 9")
    assert gridwalk("dtw", "--search", "2", *files) == (0, "0 6 9\n1 1 3\n", "")
    assert gridwalk("dtw", "--search", "1", *files[::-1], "--steps", "1:1") == (1, "", "")


def test_a_picture_has_ticks_and_the_score_is_printed():
    x, y = write("x", "1\n" * 1200), write("y", "2\n" * 900)
    assert gridwalk("dtw", x, y, "-o", "warp.svg") == (0, "1200\n", "")
    assert {"0", "800", "1100"} <= set(re.findall(r">(\d+)</text>", Path("warp.svg").read_text()))
    assert gridwalk("dtw", x, y, "--window", "5", "-o", "warp.png").status == 0
    assert struct.unpack(">2I", Path("warp.png").read_bytes()[16:24]) > (540, 720)


@pytest.mark.parametrize(
    ("arguments", "text", "reason"),
    [
        ("- y", "1\nnan\n3", "frame 1 of <stdin> is NaN"),
        ("- y", "1 2 3\n4 5 6", "<stdin> has 2 frames of 3 features"),
        ("- y", "1,2\n3,\n5,6", "<stdin>:2:3: this cell is empty, and a sequence"),
        ("- y --labels", "1\n2\n", "nothing here but labels"),
        ("- y", "[[[1]]]", "three dimensions"),
        ("--pairwise -", "1 2 3\n1 nan 3", "frame 1 of series 1 of <stdin> is NaN"),
        ("y", "", "two files"),
        ("- -", "", "only one"),
        ("y y --format board", "", "table or npy"),
        ("y y --metric l2", "", '--metric: "l2" is not a metric'),
        ("y y --search 1 --band 2", "", "slope-limited"),
        ("y y --search 1 --start top-left", "", "no start or end"),
        ("y y --search 1 --pairwise", "", "cannot be used"),
        ("y --pairwise --route", "", "for one pair"),
        ("y y --penalty 1,x", "", '--penalty: "x" is not a number'),
        ("y y --start 0,0;top", "", '"top" is not a cell'),
    ],
)
def test_bad_input_is_named(arguments, text, reason):
    write("y", "1\n2\n4\n7\n")
    status, out, err = gridwalk("dtw", *arguments.split(), stdin=text)
    assert (status, out) == (2, "")
    assert reason in err


def test_the_rules_reach_verify_and_explain():
    grid, rules = write("g", "1 2 3\n4 1 2\n9 9 1\n"), ["--rules", "dtw", "--window", "0"]
    answer = write("a", "4\n0 0\n0 1\n1 2\n2 2\n")
    assert "0,1 is outside the window" in gridwalk("verify", *rules, grid, answer).err
    text = gridwalk("explain", "--rules", "dtw", "--penalty", "5", grid).out
    assert "includes its penalty" in " ".join(text.split())
    assert "1 + 5 (for the penalty) + " in text


def test_sequences_are_not_taken_for_cost_matrices():
    x, y, costs = write("x", "1\n5\n1\n"), write("y", "1 6 2 1\n"), write("c", "-1 -2\n3 -4\n")
    run = gridwalk("--rules", "dtw", x, y)
    assert (run.status, run.out) == (2, "")
    assert "gridwalk dtw X Y" in run.err
    assert gridwalk("--rules", "dtw", x, y, costs, x) == (0, "7\n10\n-7\n7\n", "")
    assert gridwalk("--rules", "dtw", x) == (0, "7\n", "")


@pytest.mark.parametrize("job", [["--route"], ["--pairwise"], ["--search", "3"]])
def test_threads_change_nothing(job):
    rows = [[(row * 31 + col * col) % 97 for col in range(20)] for row in range(150)]
    text = "".join(" ".join(map(str, row)) + "\n" for row in rows)
    file = write("x", text if job == ["--pairwise"] else text.replace(" ", "\n"))
    alone = gridwalk("dtw", *job, file, file, "--threads", "1")
    assert alone.status == 0
    assert gridwalk("dtw", *job, file, file, "--threads", "3") == alone


def test_nearest_series_and_too_few_of_them():
    assert gridwalk("dtw", "--nearest", "1", "-", stdin="4 0 0\n1 1 1\n4 0 1\n") == (
        0,
        "2 1\n2 4\n0 1\n",
        "",
    )
    assert gridwalk("dtw", "--nearest", "2", "-", stdin="4 0 0\n1 1\n") == (
        1,
        "1 5 -1 inf\n0 5 -1 inf\n",
        "",
    )


@pytest.mark.parametrize("gap", ["NaN", "NA", ""])
@pytest.mark.parametrize("flags", [[], ["--normalize"]])
def test_a_search_passes_over_gaps(gap, flags):
    write("query.csv", "t,level\na,1\nb,5\nc,1\n")
    write("series.csv", f"t,level\na,1\nb,5\nc,{gap}\nd,1\ne,5\nf,1\n")
    assert gridwalk("dtw", "--search", "1", *flags, "query.csv", "series.csv") == (0, "0 3 5\n", "")


def test_numpy_s_comments_match_columns_by_name():
    x, y = write("x", "# ax ay\n5 1\n2 9\n"), write("y", "# ay ax\n1 5\n9 2\n")
    assert float(gridwalk("dtw", x, y).out) == 0


def test_no_labels_keeps_a_clock_beside_dates():
    rows = "".join(f"2026-01-0{day},{day % 2},{day}\n" for day in range(1, 9))
    x, y = write("x", "date,ax,t\n" + rows), write("y", "ax,t\n1,1\n")
    assert "--no-labels" in gridwalk("dtw", x, y).err
    assert float(gridwalk("dtw", x, y, "--no-labels", "--metric", "cityblock").out) == 32
