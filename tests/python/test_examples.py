"""Runs the examples as their users do: as programs."""

import subprocess
import sys
from pathlib import Path

import gridwalk
import numpy as np
import pytest
import skimage.data
from distributed import LocalCluster
from PIL import ExifTags, Image

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(example, *arguments):
    command = [sys.executable, EXAMPLES / example, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)


@pytest.fixture
def matrices():
    random = np.random.default_rng(1)
    named = {f"take {k}.npy": random.random((20 + k, 90 - k)) for k in range(6)}
    Path("costs").mkdir()
    for name, matrix in named.items():
        np.save(Path("costs", name), matrix)
    return named


def assert_aligned(output, matrices, rules):
    scores = dict(line.split("\t") for line in output.splitlines())
    assert list(scores) == sorted(path.name for path in Path("routes").iterdir()) == list(matrices)
    for name, matrix in matrices.items():
        saved = gridwalk.Result(float(scores[name]), np.load(Path("routes", name)))
        assert saved == gridwalk.solve(matrix, rules)


def test_a_folder_is_aligned_by_local_workers(matrices):
    done = run("align_folder.py", "costs", "routes", "--workers", 2)
    assert done.returncode == 0, done.stderr
    assert_aligned(done.stdout, matrices, "dtw")


def test_a_running_cluster_names_the_failures_and_aligns_the_rest(matrices):
    np.save("costs/a tall one.npy", np.ones((3, 2)))
    Path("costs/cut short.npy").write_bytes(Path("costs/take 0.npy").read_bytes()[:200])
    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    ) as cluster:
        options = ["--rules", "monotonic", "--scheduler", cluster.scheduler_address]
        done = run("align_folder.py", "costs", "routes", *options)
        assert cluster.scheduler.n_tasks == len(matrices) + 2
    assert done.returncode == 1
    assert "a tall one.npy failed: no route" in done.stderr
    assert "cut short.npy failed: " in done.stderr
    assert_aligned(done.stdout, matrices, "monotonic")


@pytest.mark.usefixtures("matrices")
@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["costs", "costs/../costs"], "would replace the matrices"),
        (["absent", "routes"], "absent holds no .npy file"),
        (["costs", "routes", "--workers", 0], "at least 1"),
    ],
)
def test_aligning_refuses(arguments, reason):
    done = run("align_folder.py", *arguments)
    assert done.returncode == 2
    assert reason in done.stderr


def carve(pixels, seams, **saving):
    Image.fromarray(pixels).save("wide.png", **saving)
    done = run("carve_seams.py", "wide.png", "narrow.png", "--seams", seams)
    assert done.returncode == 0, done.stderr
    with Image.open("narrow.png") as narrow:
        return np.asarray(narrow)


def test_carving_keeps_more_of_a_photograph_than_cropping():
    def detail(pixels):
        return np.abs(np.diff(pixels.astype(int), axis=0)).sum()

    photograph = skimage.data.rocket()[::2, ::2]
    rows, cols, _ = photograph.shape
    carved = carve(photograph, 60)
    assert carved.shape == (rows, cols - 60, 3)
    for before, after in zip(photograph.tolist(), carved.tolist(), strict=True):
        remaining = iter(before)
        assert all(pixel in remaining for pixel in after)
    assert detail(carved) > max(detail(photograph[:, k : k + cols - 60]) for k in range(61))


def test_seams_follow_a_slanting_blank_stripe():
    noise = np.random.default_rng(2).integers(1, 256, (20, 30, 3), dtype=np.uint8)
    striped = np.stack([np.insert(row, [k + 5] * 10, 0, axis=0) for k, row in enumerate(noise)])
    carved = carve(striped, 5)
    assert carved.shape == (20, 35, 3)
    assert np.array_equal(carved[carved.any(axis=2)], noise.reshape(-1, 3))


def test_a_grey_photograph_stored_on_its_side_is_carved_upright():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    assert carve(np.zeros((10, 30), np.uint8), 9, exif=exif).shape == (30, 1, 3)


def test_carving_refuses_to_remove_every_column():
    Image.new("RGB", (4, 3)).save("wide.png")
    done = run("carve_seams.py", "wide.png", "narrow.png", "--seams", 4)
    assert done.returncode == 2
    assert "from 0 to 3" in done.stderr
