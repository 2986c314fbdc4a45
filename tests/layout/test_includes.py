"""The folders of the library include each other one way only."""

import os
import re
import subprocess

import pytest

from command import ROOT

# Each may include only itself and those before it.
FOLDERS = ["base", "model", "cells", "solvers", "api", "formats", "explain", "front"]
SOURCES = sorted(path.relative_to(ROOT / "src") for path in (ROOT / "src").rglob("*.[ch]pp"))


def includes(source):
    text = (ROOT / "src" / source).read_text()
    return [name.split("/") for name in re.findall(r'#include "(.*\.hpp)"', text)]


def test_every_source_is_in_a_folder():
    assert {source.parts[0] for source in SOURCES} == set(FOLDERS)


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_folder_includes_only_those_before_it(folder):
    allowed = FOLDERS[: FOLDERS.index(folder) + 1]
    if folder in ("explain", "front"):
        allowed.remove("solvers")
    for source in SOURCES:
        if source.parts[0] == folder:
            assert [name for name in includes(source) if name[0] not in allowed] == [], source


def test_solvers_know_nothing_of_each_other():
    """But for those under many/, which run the others again and again."""
    for source in SOURCES:
        own = source.parts[1] if len(source.parts) > 2 else None
        if source.parts[0] == "solvers" and own != "many":
            others = {name[1] for name in includes(source) if name[0] == "solvers" and name[2:]}
            assert others <= {own}, source


def test_kernels_know_nothing_of_where_values_come_from():
    kernels = [source for source in SOURCES if "kernel" in source.name]
    assert kernels
    for source in kernels:
        used = {name[1] for name in includes(source) if name[0] == "cells"}
        assert used <= {"staging.hpp", "lanes.hpp"}, source


def test_only_base_calls_the_system_or_the_compiler():
    foreign = re.compile(r"__builtin|\basm\b|gnu::|#include <(sys/|unistd|pthread|sched|fcntl)")
    outside = [source for source in SOURCES if source.parts[0] != "base"]
    assert [each for each in outside if foreign.search((ROOT / "src" / each).read_text())] == []


@pytest.mark.parametrize("flag", ["-O2", "-ffast-math", "-Ofast", "-ffinite-math-only"])
def test_inexact_arithmetic_is_refused(flag):
    command = [
        os.environ.get("CXX", "c++"),
        flag,
        "-E",
        "-x",
        "c++",
        ROOT / "src/base/builtins.hpp",
    ]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert ("without -ffast-math" in done.stderr) == (done.returncode != 0) == (flag != "-O2")
