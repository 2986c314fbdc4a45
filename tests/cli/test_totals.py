"""`totals` and `--queries`."""

from pathlib import Path

import numpy as np
import pytest
import rasterio

from command import gridwalk, write

MAP = "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n"


def test_totals_are_printed_or_written_alike():
    table = write("cost.csv", "1,x,0.1\n2,x,4\n")
    flags = ["totals", table, "--rules", "terrain"]
    assert gridwalk(*flags) == (0, "0,inf,inf\n1.5,inf,inf\n", "")
    assert gridwalk(*flags, "-o", "out.csv") == gridwalk(*flags, "-o", "out.npy") == (0, "", "")
    assert Path("out.csv").read_text() == gridwalk(*flags).out
    assert np.array_equal(np.load("out.npy"), np.loadtxt("out.csv", delimiter=","))
    assert gridwalk("totals", stdin="1 2\nx 4").out == "1,3\n-inf,7\n"


@pytest.mark.parametrize(
    "placement",
    ["xllcorner 500000.25\nyllcorner -41e5\ncellsize 30", "xllcenter 7\nyllcenter 9\ndx 2\ndy 0.5"],
)
@pytest.mark.parametrize("flags", ["", "--rules lattice", "--rules lattice --penalty 1e299"])
def test_rasterio_finds_the_totals_in_the_same_place(placement, flags):
    cells = "0 0 -9999\n-1 2.5 16777217\n-1 -1 3\n".replace("-9999", "-9999" if flags else "1")
    grid = write("in.asc", f"ncols 3\nnrows 3\n{placement}\nNODATA_value -1\n{cells}")
    for name in "out.asc", "out.npy":
        assert gridwalk("totals", grid, *flags.split(), "-o", name) == (0, "", "")
    totals = np.load("out.npy")
    with rasterio.open("in.asc") as before, rasterio.open("out.asc") as after:
        assert after.transform == before.transform
        read = after.read(1, masked=True)
    assert np.array_equal(read.mask, np.isinf(totals))
    assert np.array_equal(read.compressed(), totals[np.isfinite(totals)])


def test_queries_print_as_solve_does():
    level, queries = write("a.map", MAP), write("q", "0,0 0,2\n0,0 0,1\n")
    assert gridwalk(level, "--queries", queries) == (1, "4\nnone\n", "")
    sheet = write("q.csv", "sep=;\nRound 2\n\nrow;col;to row;to col\n0;0;0;2\n")
    assert gridwalk(level, "--queries", sheet) == (0, "4\n", "")
    assert gridwalk(level, "--queries", write("words", "from here\nto there\n")).status == 2
    routed = gridwalk(level, "--queries", "-", "--route", stdin="0,0 1,1")
    assert routed == gridwalk(level, "--end", "1,1", "--route") == (0, "2\n0 0\n1 0\n1 1\n", "")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("a.map --queries q --start 0,0", "--start"),
        ("a.map a.map --queries q", "one GRID"),
        ("a.map --queries missing", "missing: cannot be read"),
        ("a.map --queries q --rules lattice", "needs the goal min"),
        ("a.map --nodata 0", "--nodata"),
        ("totals a.map -o out.tif", ".csv, .npy or .asc"),
        ("totals a.map --max --no-geometric", "one-way"),
        ("a.map --diagonals never", "one-open"),
        ("a.map --cell-size 1,2,3", "HEIGHT,WIDTH"),
    ],
)
def test_mistakes_are_named(arguments, cause):
    write("a.map", MAP)
    write("q", "0,0 0,2\n")
    status, out, err = gridwalk(*arguments.split())
    assert (status, out) == (2, "")
    assert cause in err


HILL = "ncols 2\nnrows 1\nxllcorner 5\nyllcorner 7\ncellsize 100\n0 30\n"


def test_heights_alone_mean_ground_of_one_in_every_command():
    write("hill.asc", HILL)
    flags = ["--heights", "hill.asc", "--pace", "0:2.5,1:2.5"]
    assert gridwalk("totals", *flags).out == "0,250\n"
    assert gridwalk("verify", *flags, "-", stdin="250\n0 0\n0 1\n").status == 0
    assert gridwalk(*flags, "--queries", "-", stdin="0,0 0,1\n").out == "250\n"
    assert (
        gridwalk(
            *flags,
            "-",
            stdin="2 2\n",
        ).out
        == "500\n"
    )
    assert "pace at its slope" in " ".join(gridwalk("explain", *flags).out.split())
    steep = gridwalk("verify", *flags[:3], "0:1,0.1:2", "-", stdin="1\n0 0\n0 1\n")
    assert "too steep" in steep.err
    write("ground.csv", "1,1\n")
    assert gridwalk("totals", *flags, "ground.csv", "-o", "hill.asc").status == 2


def test_turns_are_explained():
    write("level.txt", "1 1 x\n1 1 1\n1 1 1\n")
    flags = ["--rules", "octile", "--steps", "four", "--turn-penalty", "10", "level.txt"]
    text = gridwalk("explain", *flags).out
    assert "0 + 1 + 1 + 11 + 1 = 14" in text
    assert "Turns: 10 at 2,0." in text
    assert gridwalk("explain", *flags, "-o", "level.html").status == 0


def test_an_asc_output_keeps_the_position_of_the_heights():
    Path("dem.asc").write_text("ncols 2\nnrows 1\nxllcorner 700\nyllcorner 400\ncellsize 30\n0 3\n")
    gridwalk("totals", "-", "--heights", "dem.asc", "-o", "out.asc", stdin="1 2\n")
    with rasterio.open("out.asc") as after:
        assert after.bounds == (700, 400, 760, 430)


def test_nodata_marks_gaps_in_the_heights_unless_it_could_be_a_height():
    def status(height):
        heights = write("heights", f"5,{height},5\n")
        flags = "--heights", heights, "--cell-size", "1e5", "--nodata", str(height)
        return gridwalk("-", *flags, stdin="1,1,1\n").status

    assert [status(height) for height in (-9999, 0, 255)] == [1, 0, 0]


def test_degrees_need_an_esri_grid():
    assert "ESRI" in gridwalk("--rules", "terrain", "--degrees", stdin="1,1,1\n").err


def test_a_prj_file_may_hold_a_code_or_a_proj_string():
    land = write("land.asc", "ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 0.5\n1 1\n")
    for text in "EPSG:4326", "+proj=longlat +datum=WGS84":
        write("land.prj", text)
        assert round(float(gridwalk(land).out), -2) == 55_700
