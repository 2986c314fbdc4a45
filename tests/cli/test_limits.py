"""The command when its output or its memory runs out."""

import os
import signal
import struct
import subprocess
from pathlib import Path

import pytest

from command import GRIDWALK, HAND, PATIENCE, gridwalk, write, write_npy


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("arguments", [["--help"], [HAND], ["--threads", "4", *[HAND] * 500]])
def test_a_full_disk_is_reported_once(arguments):
    with Path("/dev/full").open("w") as full:
        run = gridwalk(*arguments, stdout=full)
    assert run.status == 2
    assert run.err == "gridwalk: cannot write to standard output: No space left on device\n"


def test_a_file_size_limit_is_a_failed_write():
    with Path("out.txt").open("w") as out:
        run = gridwalk("--route", write_npy("row.npy", (1, 5000)), stdout=out, ulimit="-f 1")
    assert run.status == 2
    assert "cannot write" in run.err


@pytest.mark.parametrize("inherited", [signal.SIG_DFL, signal.SIG_IGN])
def test_a_closed_pipe_ends_quietly(inherited):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [GRIDWALK, HAND],
        stdout=writer,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGPIPE, inherited),
        timeout=PATIENCE,
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (-signal.SIGPIPE, b"")


@pytest.mark.memory_limit
def test_a_solver_out_of_memory_stops_no_later_file():
    large = write_npy("large.npy", (20_000, 20_000))
    run = gridwalk("--steps", "four", large, "-", stdin="1 2", ulimit="-d 100000")
    assert run == (
        2,
        "3\n",
        "large.npy: out of memory for solving 20000 x 20000 cells (about 2400 MB)\n",
    )


@pytest.mark.memory_limit
@pytest.mark.parametrize("flags", ["--start 9000,9000 --end 9004,9010", "--band 20"])
@pytest.mark.parametrize("steps", ["eight", "eight,1:2"])
def test_a_least_cost_search_takes_memory_only_where_it_goes(flags, steps):
    large = write_npy("large.npy", (20_000, 20_000))
    rules = ["--rules", "terrain", "--penalty", ",".join("1" * (8 if steps == "eight" else 9))]
    run = gridwalk(large, *rules, "--steps", steps, *flags.split(), ulimit="-d 100000")
    assert (run.status, run.err) == (0, "")


@pytest.mark.memory_limit
def test_a_reader_out_of_memory_stops_no_later_file():
    large = write("large.txt", ("0.5 " * 2500 + "\n") * 2000)
    run = gridwalk(large, HAND, ulimit="-d 20000")
    assert run == (2, "69\n", "large.txt: out of memory for the input (about 43 MB)\n")


@pytest.mark.memory_limit
@pytest.mark.parametrize(
    ("flags", "text", "cause"),
    [
        ([], "2000000000 2000000000\n1 2 3\n4 5 6", "the size line says"),
        ([], "2000000000\nAS 2S\n3S 4S", "the size line says"),
        ([], "2000000000 AS 2S 3S 4S", "the size line says"),
        ([], "999999999999999999999 5\n12UL#", "the size line says"),
        ([], "[" * 1_000_000, "nested too deep"),
        (["--steps", "eight," * 10_000 + "up"], "1 2", "too many steps"),
        (["--steps", "1:999999999"], "1 2", "too long"),
    ],
    ids=["table", "cards", "cards-on-a-line", "board", "brackets", "steps", "offset"],
)
def test_what_is_only_declared_takes_no_memory(flags, text, cause):
    run = gridwalk(*flags, write("grid.txt", text), ulimit="-v 200000")
    assert (run.status, run.out) == (2, "")
    assert cause in run.err


@pytest.mark.memory_limit
def test_an_npy_header_that_lies_takes_no_memory():
    os.truncate(write_npy("lie.npy", (40_000, 40_000)), 1000)
    run = gridwalk("lie.npy", ulimit="-v 200000")
    assert (run.status, run.out) == (2, "")
    assert "takes 1600000000 bytes, but there are 872" in run.err


@pytest.mark.memory_limit
def test_a_batch_does_not_keep_its_files():
    table = write("table.txt", ("0.5 " * 1000 + "\n") * 500)
    assert gridwalk("--threads", "2", *[table] * 40, ulimit="-d 100000") == (0, "749.5\n" * 40, "")


@pytest.mark.memory_limit
def test_the_route_through_400_million_cells_fits_in_100_megabytes():
    side = 20_000
    prizes = [(3, 7_000), (12_345, 7_001), (19_000, 19_999)]
    patches = {row * side + col: struct.pack("<h", 1000) for row, col in prizes}
    grid = write_npy("large.npy", (side, side), "<i2", patches)
    run = gridwalk("--route", grid, ulimit="-d 100000")
    assert (run.status, run.err) == (0, "")
    score, *route = run.out.splitlines()
    assert (score, len(route)) == ("3000", 2 * side - 1)
    assert {f"{row} {col}" for row, col in prizes} <= set(route)


@pytest.mark.memory_limit
def test_long_steps_on_a_narrow_grid_take_little_memory():
    grid = write_npy("ones.npy", (10_000, 100), patches={0: b"\1" * 1_000_000})
    run = gridwalk("--route", "--steps", "right,down,1:-64,64:0", grid, ulimit="-d 50000")
    # Each of the 9999 rows after the first adds its 64 steps right and the one into it.
    assert (run.status, run.out.split()[0]) == (0, str(100 + 9999 * 65))


@pytest.mark.memory_limit
def test_a_million_small_grids_fit_in_250_megabytes():
    run = gridwalk(write_npy("many.npy", (1_000_000, 3, 3), "<f8"), ulimit="-d 250000")
    assert run == (0, "0\n" * 1_000_000, "")


@pytest.mark.memory_limit
def test_the_route_through_two_billion_cells_fits_in_25_megabytes():
    x, y = write_npy("x.npy", (50_000,)), write_npy("y.npy", (40_000,))
    run = gridwalk("dtw", "--route", "--threads", "1", x, y, ulimit="-d 25000")
    assert (run.status, run.out.count("\n")) == (0, 1 + 50_000)


def test_a_file_cut_short_while_in_use_is_an_error():
    large = write_npy("large.npy", (200_000, 200_000))
    solving = subprocess.Popen([GRIDWALK, large], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    while large not in Path(f"/proc/{solving.pid}/maps").read_text():
        assert solving.poll() is None
    os.truncate(large, 4096)
    out, err = solving.communicate(timeout=PATIENCE)
    assert (solving.returncode, out) == (2, b"")
    # Which one depends on whether the solver had begun to read.
    assert err.decode() in (
        "gridwalk: an input file was cut short while it was in use\n",
        "large.npy: the file has changed since it was loaded; load it again\n",
    )


@pytest.mark.memory_limit
def test_memory_follows_the_columns_that_are_kept():
    wide = write("wide.csv", ("1,2," * 499 + "1,2\n") * 20_000)  # 160 MB as int64
    assert gridwalk(wide, "--columns", "2,1", ulimit="-d 40000") == (0, "40001\n", "")
    assert gridwalk(wide, ulimit="-d 40000").status == 2
