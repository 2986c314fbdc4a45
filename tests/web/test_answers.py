"""The playground gives the command's answers."""

import io
import json
import os
import re
from pathlib import Path

import numpy as np
import pytest

from command import ROOT, gridwalk
from playground import choose_file, error, follow, fragment, pairs_of, route, score

CASES = ROOT / os.environ.get("CASES", "../shared/cases")
OTHER_JOBS = {
    *("verify", "totals", "explain", "generate", "judge"),
    *("--queries", "--pairwise", "--nearest", "--search"),
}


def compare(page, words, files):
    """`words` are the command's. Returns its status, once the page has agreed with it."""
    for name, content in files.items():
        Path(name).write_bytes(content)
    run = gridwalk(*words)
    flags, operands = pairs_of([word for word in words if word not in ("--route", "solve")])
    kind = "grid"
    if operands[:1] == ["dtw"]:
        kind, operands = "sequences", operands[1:]
    boxes = dict(enumerate(operands))
    if heights := dict(flags).get("--heights"):
        kind, boxes[1] = "heights", heights
    plain = [word for flag in flags if flag[0] != "--heights" for word in flag if word]
    follow(page, fragment("", *plain, kind=kind))
    # The form has no place for a flag that is unknown, or for both of two that exclude each other.
    if run.status == 2 and re.search("is not a (flag|preset)|cannot be used with --", run.err):
        return None
    for box, name in boxes.items():
        choose_file(page, files[name], box)
    if run.status == 2:
        cause = run.err.splitlines()[0].split(": ")[-1]
        assert (error(page) or "").endswith(cause), words
        return run.status
    answer, *cells = run.out.splitlines()
    assert (error(page), score(page)) == (None, answer), words
    if cells and page.is_visible("#board"):
        assert set(route(page)) == {"cell-" + cell.replace(" ", "-") for cell in cells}, words
    return run.status


@pytest.mark.skipif(not CASES.is_dir(), reason="the outside cases are not here")
@pytest.mark.parametrize("lists", ["*.json", "0.3/*.json"])
def test_the_outside_cases(page, tmp_path, monkeypatch, lists):
    monkeypatch.chdir(tmp_path)
    statuses = []
    for path in sorted(CASES.glob(lists)):
        for case in json.loads(path.read_text(encoding="utf-8")):
            words = case.get("args", [])
            if OTHER_JOBS & set(words) or any("{cases}" in word for word in words):
                continue
            files = {name: text.encode() for name, text in case.get("files", {}).items()}
            if "file" in case or "stdin" in case:
                files["input"] = (
                    (path.parent / case["file"]).read_bytes()
                    if "file" in case
                    else case["stdin"].encode(case.get("encoding", "utf-8"))
                )
                words = [*(word for word in words if word != "-"), "input"]
            if files:
                statuses.append(compare(page, words, files))
    print(f"{len(statuses)} cases, of which {statuses.count(None)} do not fit the form")
    assert statuses.count(0) > 20


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


RULES = [
    "",
    "--rules dtw",
    "--rules dtw --steps symmetric2 --window 40",
    "--rules dtw --steps symmetricP1",
    "--rules dtw --bottleneck",
    "--rules monotonic",
    "--rules seam",
    "--rules terrain",
    "--rules octile",
    "--rules terrain --steps sixteen",
    "--rules terrain --turn-penalty 3",
    "--min --steps four",
    "--count-routes all --mod 1000000007",
]


@pytest.mark.parametrize("dtype", ["uint8", "int16", "int64", "float32", "float64"])
def test_the_vector_kernels_on_seeded_arrays(page, tmp_path, monkeypatch, dtype):
    monkeypatch.chdir(tmp_path)
    dice = np.random.default_rng(len(dtype))
    shapes = [(7, 9), (150, 260), (2, 3001), (333, 301), (3001, 3), (61, 67), (700, 900)]
    for rules in RULES:
        high = 2**40 if dtype == "int64" else 100
        cells = (dice.random(shapes[dice.integers(len(shapes))]) * high).astype(dtype)
        words = rules.split() if "--count-routes" in rules else [*rules.split(), "--route"]
        assert compare(page, [*words, "g"], {"g": npy(cells)}) in (0, 1)


@pytest.mark.parametrize("metric", ["euclidean", "cosine"])
def test_sequences_and_heights(page, tmp_path, monkeypatch, metric):
    monkeypatch.chdir(tmp_path)
    dice = np.random.default_rng(1)
    files = {"x": npy(dice.normal(size=(400, 13))), "y": npy(dice.normal(size=(500, 13)))}
    assert compare(page, ["dtw", "--metric", metric, "x", "y"], files) == 0
    assert compare(page, ["--heights", "x", "--cell-size", "30", "--pace", "langmuir"], files) == 0
