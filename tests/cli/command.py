"""Runs the built command, or the one that the environment variable GRIDWALK names."""

import math
import os
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
GRIDWALK = str(Path(os.environ.get("GRIDWALK", ROOT / "build/release/bin/gridwalk")).resolve())
HAND = str(ROOT / "examples/solitair.in")
BOARD = str(ROOT / "examples/marbles.txt")
PATIENCE = 300  # Seconds after which a command counts as hung.


class Run(NamedTuple):
    status: int
    out: str
    err: str


def gridwalk(*arguments, stdin="", stdout=subprocess.PIPE, env=None, ulimit=None):
    command = [GRIDWALK, *arguments]
    if ulimit:
        command = ["bash", "-c", f'ulimit {ulimit} && exec "$@"', "bash", *command]
    done = subprocess.run(
        command,
        input=stdin,
        stdout=stdout,
        stderr=subprocess.PIPE,
        env=os.environ | (env or {}),
        encoding="utf-8",
        timeout=PATIENCE,
    )
    return Run(done.returncode, done.stdout, done.stderr)


def turns_of(transcript):
    """Each command of a console session, with what is shown under it."""
    turns = re.split(r"^\$ ", transcript, flags=re.MULTILINE)[1:]
    assert turns
    return [turn.split("\n", 1) for turn in turns]


def in_shell(command, folder):
    """Runs a line of bash with gridwalk on the path. Errors go to `stdout` too."""
    path = f"{Path(GRIDWALK).parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(
        ["bash", "-c", command],
        cwd=folder,
        env=os.environ | {"PATH": path},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=PATIENCE,
    )


def compile_program(source, program):
    """Against the library that the command was built with."""
    library = Path(GRIDWALK).parents[1] / "src/libgridwalk.a"
    compiler = [os.environ.get("CXX", "c++"), "-std=c++20", "-pthread", f"-I{ROOT / 'include'}"]
    subprocess.run([*compiler, source, library, "-o", program], check=True)


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name


def write_npy(name, shape, dtype="|u1", patches=None):
    """A sparse file of zeros, but for `patches`: bytes by the index of their first cell."""
    header = repr({"descr": dtype, "fortran_order": False, "shape": shape}).ljust(117) + "\n"
    size = int(dtype[2:])
    with Path(name).open("wb") as file:
        file.write(b"\x93NUMPY\x01\x00" + len(header).to_bytes(2, "little") + header.encode())
        start = file.tell()
        file.truncate(start + math.prod(shape) * size)
        for index, data in (patches or {}).items():
            file.seek(start + index * size)
            file.write(data)
    return name
