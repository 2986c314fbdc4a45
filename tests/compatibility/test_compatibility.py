"""Each folder here was made against the release that it is named for. Only a change that is in
the changelog may edit one."""

import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import gridwalk
import numpy as np
import pytest

from command import PATIENCE, compile_program, in_shell, turns_of

HERE = Path(__file__).parent
RELEASES = sorted(path.parent for path in HERE.glob("*/commands.txt"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def printed(*command, cwd):
    return subprocess.check_output(command, cwd=cwd, encoding="utf-8", timeout=PATIENCE)


@each_release
def test_the_cpp_program_prints_the_same(release, tmp_path):
    compile_program(release / "program.cpp", tmp_path / "program")
    output = printed(tmp_path / "program", "hand.txt", cwd=release)
    assert output == (release / "program.cpp.out").read_text()


@each_release
def test_the_python_program_prints_the_same(release):
    output = printed(sys.executable, "program.py", "hand.txt", cwd=release)
    assert output == (release / "program.py.out").read_text()


@each_release
def test_the_commands_print_the_same(release, tmp_path):
    shutil.copytree(release, tmp_path, dirs_exist_ok=True)
    for command, shown in turns_of((release / "commands.txt").read_text()):
        done = in_shell(command, tmp_path)
        assert f"{done.stdout}[exit {done.returncode}]\n" == shown, command


def test_the_pickled_estimators_load_and_work():
    classifier, clusters = pickle.loads((HERE / "0.3.0/estimators.pickle").read_bytes())
    series = [[1, 1, 2, 4], [8, 8, 8, 6]]
    assert classifier.predict(series).tolist() == ["a", "b"]
    assert clusters.predict(series).tolist() == clusters.labels_[::2].tolist()
    assert clusters.fit(series).inertia_ == 0


def test_the_pickled_results_load():
    with_route, without = pickle.loads((HERE / "0.1.0/results.pickle").read_bytes())
    assert with_route == gridwalk.Result(10, np.array([[0, 0], [1, 0], [1, 1]]))
    assert without == gridwalk.Result(2.5)
