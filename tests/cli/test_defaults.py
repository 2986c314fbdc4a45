"""The obvious call gives the right answer, or a refusal that names the way out."""

import shlex
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest

from command import GRIDWALK, gridwalk, write, write_npy

DOTS = "...\n.#.\n...\n"
LAKE = "type octile\nheight 3\nwidth 4\nmap\nWW..\nWWW.\n....\n"


def test_routes_are_counted_to_the_far_corner_unless_something_else_is_said():
    count = ["--count-routes", "all"]
    assert gridwalk(*count, stdin=DOTS) == (0, "2\n", "")
    assert "routes is 2" in gridwalk("explain", *count, stdin=DOTS).out
    assert gridwalk("verify", *count, "-", write("answer", "2"), stdin=DOTS).status == 0
    for flags in ["--end", "any"], ["--rules", "marbles"]:
        assert gridwalk(*count, *flags, stdin=DOTS).out == "9\n"


@pytest.mark.parametrize("floor", [".", " ", "0"])
def test_a_maze_without_values_is_refused_with_flags_that_count_steps(floor):
    maze = "#####\n#A..#\n#.#.#\n#..B#\n#####\n".replace(".", floor)
    flags = ["--min", "--steps", "four", "--tile", "A=start"]
    defined = ["--tile", f"{floor}=0"] if floor == " " else []
    run = gridwalk(*flags, *defined, "--tile", "B=end", stdin=maze)
    assert (run.status, run.out) == (2, "")
    assert gridwalk(*flags, *shlex.split(run.err.split("pass ")[1]), stdin=maze) == (0, "4\n", "")


def test_zeros_that_are_meant_are_not_refused():
    assert gridwalk("--min", stdin="00\n0L\n") == (0, "0\n", "")
    assert gridwalk("--min", "--penalty", "1", stdin=DOTS) == (0, "4\n", "")


def test_a_surface_from_a_wall_is_no_route():
    run = gridwalk("totals", "--rules", "terrain", "-o", "reach.csv", stdin="x 1\n1 1\n")
    assert run == (1, "", "<stdin>: no route: the start 0,0 is a wall\n")
    assert not Path("reach.csv").exists()


@pytest.mark.parametrize("dtype", [bool, "u1", "i8", "f2", "f8"])
def test_zero_is_a_wall_under_octile(dtype):
    np.save("ground.npy", np.array([[1, 0], [1, 1]], dtype))
    assert gridwalk("ground.npy", "--rules", "octile") == (0, "2\n", "")


def test_false_is_never_free_ground():
    np.save("ground.npy", [[True, False], [True, True]])
    flags = ["ground.npy", "--min", "--steps", "four"]
    assert "--rules octile or --nodata 0" in gridwalk(*flags).err
    assert gridwalk(*flags, "--nodata", "0") == (0, "3\n", "")


def test_water_is_crossed_and_left_but_not_entered():
    queries = "0,0 1,1\n0,1 1,2\n2,0 1,1\n1,2 1,3\n2,2 1,3\n"
    run = gridwalk(write("lake.map", LAKE), "--queries", "-", stdin=queries)
    assert run == (1, f"{2**0.5}\n2\nnone\n1\n2\n", "")
    places = ["--start", "2,0", "--end", "1,0"]
    run = gridwalk("verify", "lake.map", *places, "-", stdin="1\n2 0\n1 0\n")
    assert "water cannot be entered from land" in run.err


def test_queries_need_a_preset_or_steps():
    flags = [write("grid.txt", "1 2\n3 4\n"), "--min", "--queries", write("q", "1,1 0,0\n")]
    assert "--steps four" in gridwalk(*flags).err
    assert gridwalk(*flags, "--steps", "four") == (0, "7\n", "")


@pytest.mark.parametrize("flag", ["--band", "--window"])
def test_a_route_between_edges_cannot_follow_the_diagonal(flag):
    run = gridwalk("--rules", "seam", flag, "1", stdin="1 2\n3 4\n")
    assert run.status == 2
    assert f"a {flag[2:]} follows the diagonal" in run.err


def test_arrays_with_more_features_than_frames_need_their_time_axis():
    x, y = np.random.default_rng(1).random((2, 3, 20))
    for name, array in {"x": x, "y": y, "tall_x": x.T, "tall_y": y.T}.items():
        np.save(name, array)
    assert "--time-axis" in gridwalk("dtw", "x.npy", "y.npy").err
    assert gridwalk("dtw", "x.npy", "y.npy", "--time-axis", "1") == gridwalk(
        "dtw", "tall_x.npy", "tall_y.npy"
    )


def test_integers_that_would_be_rounded_are_refused():
    times = write("times.csv", "1700000000000000001\n1700000000000000002\n")
    assert "float64 would round" in gridwalk("dtw", times, times).err


def test_generate_keeps_the_tests_that_a_folder_has():
    Path("tests/secret").mkdir(parents=True)
    old = ["mine.in", "mine.ans", "07.out", "secret/1.in", "secret/1.ans"]
    others = ["a.out", "notes.txt", "secret/Makefile.in"]
    for name in old + others:
        write(f"tests/{name}", "mine")

    def files():
        return {str(path.relative_to("tests")) for path in Path("tests").rglob("*.*")}

    run = gridwalk("generate", "marbles", "-o", "tests")
    assert (run.status, files()) == (2, {*old, *others})
    assert "--force deletes their 5 files" in run.err
    assert gridwalk("generate", "marbles", "-o", "tests", "--force").status == 0
    assert files() == {"01.in", "01.out", *others}


def stop_while_writing(arguments, number, is_writing):
    with subprocess.Popen(
        [GRIDWALK, *arguments], preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
    ) as process:
        while not is_writing([file.name for file in Path("out").iterdir()]):
            assert process.poll() is None
            time.sleep(0.001)
        process.send_signal(number)
    assert process.returncode == -number
    return sorted([file.name for file in Path("out").iterdir()])


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_leaves_no_draft_and_no_lone_input(number):
    Path("out").mkdir()
    grid = write_npy("grid.npy", (4000, 4000))
    assert stop_while_writing(["totals", grid, "-o", "out/totals.csv"], number, any) == []
    arguments = ["generate", "marbles", "--count", "100000", "-o", "out"]
    names = stop_while_writing(arguments, number, lambda names: len(names) > 20)
    assert names[0::2] == [name.replace(".out", ".in") for name in names[1::2]]


def test_cms_may_pass_more_and_gets_the_reason_as_an_admin_message():
    files = write("in", "1 2\n3 4\n"), write("ans", "8\n"), write("sortie-é", "7\n")
    assert gridwalk("verify", "--protocol", "cms", *files, "batch") == (
        0,
        "0.0\n",
        "translate:wrong\nADMIN_MESSAGE: sortie-?: the answer is 7, but the best is 8\n",
    )
