"""What differs between systems: file names, line ends and the judge."""

import os
import subprocess
from pathlib import Path

import pytest

from command import GRIDWALK, gridwalk, write, write_npy

NAME = "łąka 地图 🐄"  # No single code page of Windows holds it.


def test_files_may_have_any_name():
    Path(NAME).mkdir()
    grid = write(f"{NAME}/{NAME}.csv", "1,2\n3,4\n")
    for _ in range(2):  # The second time replaces the file.
        assert gridwalk("totals", grid, "-o", f"{NAME}/é{NAME}.csv") == (0, "", "")
    assert Path(NAME, f"é{NAME}.csv").read_bytes() == b"1,3\n4,8\n"
    assert len(list(Path(NAME).iterdir())) == 2
    assert "will not replace an input" in gridwalk("totals", grid, "-o", grid).err
    assert gridwalk(NAME + "?").err.startswith(NAME + "?: cannot be read: ")
    assert gridwalk(NAME).err == f"{NAME}: cannot be read: Is a directory\n"


@pytest.mark.parametrize("rows", [1, 100_000])
def test_standard_streams_carry_bytes_unchanged(rows):
    # In text mode, Windows would drop the carriage return and stop at Ctrl-Z.
    grid = Path(write_npy("grid.npy", (rows, 4), patches={0: b"\r\n\x1a\x01"}))
    piped = subprocess.check_output([GRIDWALK], input=grid.read_bytes())
    with grid.open("rb") as file:
        redirected = subprocess.check_output([GRIDWALK], stdin=file)
    assert piped == redirected == b"50\n"


@pytest.mark.skipif(os.name != "nt", reason="other systems have the judge")
def test_judge_names_the_systems_that_have_it():
    done = gridwalk("judge", "marbles", "solution.py")
    assert done.status == 2
    assert "needs Linux, macOS or WSL" in done.err
