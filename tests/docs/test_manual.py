"""Runs the console and C++ examples of the README and the manual, and follows their links."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from command import GRIDWALK, PATIENCE, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    return [
        pytest.param(block, id=f"{page.name}-{number}")
        for page in PAGES
        for number, block in enumerate(
            re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)
        )
    ]


@pytest.mark.parametrize("block", blocks("console"))
def test_console_example_prints_what_it_shows(block, tmp_path):
    for folder in ("examples", "tests"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    path = f"{Path(GRIDWALK).parent}{os.pathsep}{os.environ['PATH']}"
    turns = re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]
    assert turns
    for turn in turns:
        command, _, shown = turn.partition("\n")
        done = subprocess.run(
            ["bash", "-c", command],
            cwd=tmp_path,
            env=os.environ | {"PATH": path},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=PATIENCE,
        )
        assert done.stdout == shown, command


@pytest.mark.parametrize(
    "block", [block for block in blocks("cpp") if "// prints" in block.values[0]]
)
def test_cpp_example_prints_what_it_says(block, tmp_path):
    library = Path(GRIDWALK).parents[1] / "src/libgridwalk.a"
    source, program = tmp_path / "example.cpp", tmp_path / "example"
    source.write_text(block)
    compiler = [os.environ.get("CXX", "c++"), "-std=c++20", "-pthread", f"-I{ROOT / 'include'}"]
    subprocess.run([*compiler, source, library, "-o", program], check=True)
    printed = subprocess.check_output([program], encoding="utf-8")
    assert printed.splitlines() == re.findall(r"// prints (.*)", block)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(), flags=re.DOTALL)
    links = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []
