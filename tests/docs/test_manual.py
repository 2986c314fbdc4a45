"""Runs the console and C++ examples of the README and the manual, and follows their links."""

import re
import subprocess

import pytest

from command import ROOT, compile_program, in_shell, turns_of

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]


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
    for command, shown in turns_of(block):
        assert in_shell(command, tmp_path).stdout == shown, command


@pytest.mark.parametrize(
    "block", [block for block in blocks("cpp") if "// prints" in block.values[0]]
)
def test_cpp_example_prints_what_it_says(block, tmp_path):
    source, program = tmp_path / "example.cpp", tmp_path / "example"
    source.write_text(block)
    compile_program(source, program)
    printed = subprocess.check_output([program], encoding="utf-8")
    assert printed.splitlines() == re.findall(r"// prints (.*)", block)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(), flags=re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", prose):
        target = page.parent / (file or page.name)
        assert target.exists(), file
        headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
