"""Runs the tutorial's table of well-known problems, on inputs whose answers were worked by hand."""

import re

import pytest

from command import ROOT, in_shell

FILES = {
    "grid.txt": "1,9,1,1,1\n1,9,1,9,1\n1,1,1,9,1\n",
    "triangle.txt": "1\n5 2\n1 1 9\n",
    "walls.txt": "1 1 1\n1 x 1\n1 1 1\n",
    "maze.txt": "A#B\n.#.\n...\n",
}
ANSWERS = [15, 7, 11, 12, 3, 2, 4, 6]
COMMANDS = re.findall(r"\| `gridwalk (.*)` \|", (ROOT / "docs/tutorial.md").read_text())


@pytest.mark.parametrize(("command", "answer"), list(zip(COMMANDS, ANSWERS, strict=True)))
def test_a_problem_is_solved_explained_and_judged(command, answer, tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    assert in_shell(f"gridwalk {command}", tmp_path).stdout == f"{answer}\n"
    assert (
        f" is {answer}" in in_shell(f"gridwalk explain {command}", tmp_path).stdout.split("\n")[0]
    )
    rules = command.rsplit(" ", 1)[0]
    solver = f"gridwalk --format {'board' if '--tile' in rules else 'table'} --header {rules}"
    judged = in_shell(f"gridwalk judge grid {rules} --count 30 -- {solver}", tmp_path)
    assert judged.stdout.startswith("Passed 30 tests. They had ")
