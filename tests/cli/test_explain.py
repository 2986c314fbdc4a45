"""gridwalk explain: its words, its pictures and the files that it writes."""

import base64
import io
import os
import re
import struct
import subprocess
import zlib
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from test_terminal import on_terminal

from command import BOARD, GRIDWALK, HAND, ROOT, gridwalk, write, write_npy

KINDS = ["txt", "svg", "png", "html"]


def words(*arguments, stdin="", status=0):
    run = gridwalk("explain", *arguments, stdin=stdin)
    assert run.status == status, run.err
    return " ".join(run.out.split())


def svg(*arguments):
    assert gridwalk("explain", *arguments, "-o", "out.svg")[:2] == (0, "")
    return ElementTree.parse("out.svg").getroot()


def labels(root):
    return [label.text for label in root.findall("{*}text")]


def png_size(data):
    """Checks the signature, each chunk's checksum and the amount of pixel data."""
    assert data[:8] == b"\x89PNG\r\n\x1a\n"
    chunks, at = {}, 8
    while at < len(data):
        end = at + 8 + int.from_bytes(data[at : at + 4], "big")
        assert zlib.crc32(data[at + 4 : end]).to_bytes(4, "big") == data[end : end + 4]
        chunks[data[at + 4 : at + 8]] = data[at + 8 : end]
        at = end + 4
    width, height = struct.unpack(">II", chunks[b"IHDR"][:8])
    assert len(zlib.decompress(chunks[b"IDAT"])) == height * (1 + 3 * width)
    return width, height


def test_the_manual_picture_is_current(monkeypatch, tmp_path):
    monkeypatch.chdir(ROOT)
    assert gridwalk("explain", "examples/solitair.in", "-o", str(tmp_path / "new.svg")).status == 0
    assert (tmp_path / "new.svg").read_text() == (ROOT / "docs/explain.svg").read_text()


@pytest.mark.parametrize(
    ("flags", "grid", "expected"),
    [
        ("--rules dtw --steps down-right*2,right,down", "1,2\n5,4", "1 + 4 (for *K) + 4 = 9"),
        ("--rules terrain", "1,9\n9,1", "down-right 1.41421 + 0 = 1.41421 <- best"),
        ("--min --steps four --end top-right", "1,9,1\n1,1,1", "Dijkstra"),
        ("--rules seam", "5,1\n1,5", "No other start does better"),
        ("--rules lattice", "1,-2\n-5,4", "Sum: 1 + (-2) + 4 = 3."),
        ("--steps 0:2", "1,9,2", "Moves: jump 0:2."),
        ("--format board --portal 0,0:0,2", "1#5", "Moves: portal to 0,2."),
        ("--format board", "1L#7\n2##9", "7 at 0,3; 9 at 1,3 (16 in all)"),
        ("--format board --end top-right", "1L2\n9##", "9 at 1,0 (9 in all)"),
        ("--format board", "7", "No move is needed"),
    ],
)
def test_each_kind_of_rule_is_put_in_words(flags, grid, expected):
    assert expected in words(*flags.split(), stdin=grid)


def test_wide_characters_keep_the_columns_in_line():
    run = gridwalk("explain", "--tile", "宝=10", stdin="1宝2\n3#4\n")
    assert "  0 [ 1]>[宝]>[ 2]\n" in run.out
    assert "  1   3    #  [ 4]\n" in run.out


def test_a_wide_grid_is_cut_to_fit_the_page():
    run = gridwalk("explain", stdin=",".join(["100"] * 300))
    assert "Moves: right x299." in run.out
    assert "(260 more)" in " ".join(run.out.split())
    assert max(map(len, run.out.splitlines())) <= 80


def test_a_large_grid_gets_a_summary():
    text = words(write_npy("large.npy", (300, 300)))
    assert "in 598 moves" in text
    assert len(text) < 1000


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal(monkeypatch, no_color, coloured):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", no_color)
    with on_terminal("explain", HAND) as terminal:
        status, screen = terminal.finish()
    assert (status, "\x1b[" in "".join(screen)) == (0, coloured)


@pytest.mark.parametrize("kind", KINDS)
def test_no_route_is_shown_too(kind):
    board = write("shut.txt", "1#\n#4\n")
    assert gridwalk("explain", "--end", "bottom-right", board, "-o", f"a.{kind}") == (1, "", "")
    assert Path(f"a.{kind}").stat().st_size > 100


def test_no_route_shows_both_sides():
    assert words("--end", "bottom-right", stdin="1#\n#4\n", status=1).endswith("0 s # 1 # e")


def test_a_marble_is_drawn_for_each_point():
    circles = [len(svg(write("b.txt", f"{count}L")).findall("{*}circle")) for count in (0, 1, 9)]
    assert circles[0] == 0 < circles[1] == circles[2] / 9


def test_a_value_that_only_rounds_to_its_digit_is_no_marble():
    assert not svg(write("b.txt", "1L"), "--tile", "1=0.9999999").findall("{*}circle")


def test_names_and_tiles_stay_text():
    board = write("<b>&\x1b.txt", "1<&\n")
    flags = [board, "--tile", "<=5", "--tile", "&=2"]
    assert {"<", "&", r"<b>&\x1b.txt: 1 row, 3 columns"} <= set(labels(svg(*flags)))
    assert words(*flags).startswith(r"<b>&\x1b.txt: ")


@pytest.mark.parametrize("grid", [HAND, BOARD])
def test_the_png_is_the_svg_at_twice_the_size(grid):
    root = svg(grid)
    assert gridwalk("explain", grid, "-o", "out.PNG") == (0, "", "")
    size = [2 * int(root.get(side)) for side in ("width", "height")]
    assert png_size(Path("out.PNG").read_bytes()) == pytest.approx(size, abs=1)


def heat_map(root):
    link = root.findall("{*}image")[-1].get("{http://www.w3.org/1999/xlink}href")
    return Image.open(io.BytesIO(base64.b64decode(link.split(",")[1])))


def test_a_maze_keeps_each_wall():
    walls = np.random.default_rng(1).random((401, 401)) < 0.4
    np.save("maze.npy", np.where(walls, -np.inf, 1))
    gridwalk("explain", "maze.npy", "-o", "out.svg")
    grey = np.asarray(heat_map(ElementTree.parse("out.svg").getroot()).convert("L")) < 128
    assert np.array_equal(grey, walls)
    assert "walls are grey" in Path("out.svg").read_text()


def test_a_wall_thinner_than_a_pixel_is_drawn():
    cost = np.ones((3600, 3600), np.float16)
    cost[1001, 500:] = cost[2000:, 1003] = -np.inf
    np.save("fence.npy", cost)
    gridwalk("explain", "fence.npy", "-o", "out.svg")
    grey = np.asarray(heat_map(ElementTree.parse("out.svg").getroot()).convert("L")) < 160
    assert np.array_equal(grey, np.isinf(cost).reshape(720, 5, 720, 5).any(axis=(1, 3)))


def test_a_heat_map_is_small():
    root = svg(write_npy("large.npy", (2000, 3000)))
    assert heat_map(root).size == (720, 480)
    assert "walls" not in Path("out.svg").read_text()
    assert root.findall("{*}polyline")
    assert Path("out.svg").stat().st_size < 50_000


def test_a_route_too_long_for_a_line_tints_the_map():
    root = svg(write("all.txt", ("1" * 100 + "\n") * 100), "--steps", "four")
    assert labels(root)[-1].endswith("tinted orange.")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["batch.npy"], "batch.npy: explain takes one grid, not a batch of 2"),
        ([HAND, BOARD], "explain takes one GRID"),
        ([HAND, "-o", "a.gif"], '"a.gif" does not end in .html, .svg, .png or .txt'),
        ([HAND, "-o", "absent/a.svg"], "absent/a.svg: cannot write: No such file"),
        (["grid.txt", "-o", "link.txt"], "link.txt: will not replace an input file"),
    ],
)
def test_refusals(arguments, message):
    write_npy("batch.npy", (2, 2, 2))
    Path("link.txt").symlink_to(write("grid.txt", "1,2\n"))
    run = gridwalk("explain", *arguments)
    assert run[:2] == (2, "")
    assert message in run.err
    assert Path("grid.txt").read_text() == "1,2\n"


def test_a_failed_write_leaves_the_old_file():
    run = gridwalk("explain", HAND, "-o", write("old.svg", "old"), ulimit="-f 1")
    assert run == (2, "", "old.svg: cannot write: File too large\n")
    assert [(file.name, file.read_text()) for file in Path().iterdir()] == [("old.svg", "old")]


def test_a_pipe_is_written_directly():
    os.mkfifo("pipe.txt")
    with subprocess.Popen([GRIDWALK, "explain", HAND, "-o", "pipe.txt"]):
        assert "The highest score is 69." in Path("pipe.txt").read_text()
    assert Path("pipe.txt").is_fifo()


def test_no_group_has_the_name_of_a_tile():
    out = gridwalk("explain", "--tile", "B=1", stdin=("1LB" * 6 + "\n") * 5).out
    names = set(re.findall(r"[A-Z]+", out.split("out of reach:")[1].split("No move")[0]))
    assert len(names) == 30
    assert not set("".join(names)) & set("ULB")


def test_the_same_cells_are_out_of_reach_in_each_table_and_panel():
    board = write("board.txt", "1L#7\n1##7\n")
    text = gridwalk("explain", board).out
    assert len(re.findall(r"^  [01] .* -$", text, re.MULTILINE)) == 4
    assert [label.text for label in svg(board).findall("{*}text")].count("-") == 2
    assert "7 at 0,3; 7 at 1,3" in text


def test_a_title_is_rounded_and_the_largest_board_fits_a_laptop():
    assert gridwalk("explain", stdin="0.1 0.2").out.startswith(
        "<stdin>: 1 row, 2 columns. The highest score is 0.3.\nIn full, it is 0.30000000000000004."
    )
    board = gridwalk("generate", "marbles", "--rows", "20", "--shape", "maximum").out
    root = svg(write("board.txt", board))
    assert int(root.get("width")) <= 1366
    assert int(root.get("height")) <= 768
    assert min(float(label.get("font-size")) for label in root.findall("{*}text")) >= 9.5


@pytest.mark.parametrize("flags", ["", "-o a.svg", "-o a.html --count-routes all"])
def test_an_exercise_is_a_page_with_a_route_to_find(flags):
    assert gridwalk("explain", HAND, "--exercise", *flags.split()).status == 2


def test_a_chain_and_a_bottleneck_are_explained():
    grid = "[[1, 9, 9], [9, 2, 3]]"
    chained = gridwalk("explain", "--rules", "dtw", "--steps", "symmetricP1", stdin=grid).out
    assert "Sum: 1 + 7 = 8." in chained
    assert re.search(r"down-right\+right .* = 8 +<- best", chained)
    lowest = gridwalk("explain", "--rules", "dtw", "--bottleneck", stdin=grid).out
    assert "Bottleneck: max(1, 2, 3) = 3." in lowest
