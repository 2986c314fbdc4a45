"""Runs the examples as their users do: as programs."""

import json
import subprocess
import sys
from pathlib import Path

import dask.array as da
import gridwalk
import numpy as np
import pytest
import rasterio
import skimage.data
from PIL import ExifTags, Image

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
UTM_SCALE = 0.9996  # A metre on the ground, on the map along its central meridian.


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(example, *arguments):
    command = [sys.executable, EXAMPLES / example, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)


@pytest.fixture
def series():
    walks = np.random.default_rng(1).normal(size=(45, 30, 2)).cumsum(axis=1)
    walks[::3, 20:] = np.nan
    np.save("series.npy", walks)
    return walks


def test_local_workers_store_the_matrix_once(series):
    arguments = "all_pairs_on_dask.py", "series.npy", "scores", "--workers", 2, "--block", 20
    done = run(*arguments)
    assert done.returncode == 0, done.stderr
    assert np.array_equal(da.from_npy_stack("scores").compute(), gridwalk.dtw_pairwise(series))
    assert "scores exists already" in run(*arguments).stderr


def test_nearest_neighbours_make_the_published_errors():
    assert run("nearest_neighbour.py").stdout == "GunPoint 0.0933\nItalyPowerDemand 0.0496\n"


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


def test_a_geotiff_gives_a_surface_and_a_route_round_its_lake():
    cost = np.ones((40, 50), np.float32)
    cost[:30, 25] = -9999
    place = rasterio.Affine(20, 0, 500_000, 0, -10, 4_100_000)
    with rasterio.open(
        "cost.tif", "w", "GTiff", 50, 40, 1, "EPSG:32633", place, "float32", -9999
    ) as raster:
        raster.write(cost, 1)
    points = ["--start", 500_010, 4_099_995, "--end", 500_990, 4_099_995]
    done = run("least_cost_raster.py", "cost.tif", *points)
    assert done.returncode == 0, done.stderr
    assert float(done.stdout) == pytest.approx((49 * np.hypot(10, 20) + 11 * 10) / UTM_SCALE)
    with rasterio.open("surface.tif") as surface:
        assert surface.transform == place
        totals = surface.read(1, masked=True)
    assert np.array_equal(totals.mask, cost < 0)
    assert totals[0, 49] == pytest.approx(float(done.stdout), rel=1e-12)
    line = json.loads(Path("route.geojson").read_text())["features"][0]["geometry"]["coordinates"]
    assert line[0] == pytest.approx([15.0001, 37.0462], abs=1e-3)


def test_elevations_give_seconds_of_walking():
    place = rasterio.Affine(100, 0, 500_000, 0, -100, 4_100_000)
    with rasterio.open("dem.tif", "w", "GTiff", 51, 3, 1, "EPSG:32633", place, "int16") as dem:
        dem.write(np.tile(5 * np.arange(51, dtype="int16"), (3, 1)), 1)
    points = ["--start", 500_050, 4_099_850, "--end", 505_050, 4_099_850]
    done = run("least_cost_raster.py", "dem.tif", *points, "--hike")
    assert done.returncode == 0, done.stderr
    assert float(done.stdout) == pytest.approx(
        5000 / UTM_SCALE * 0.6 * np.exp(3.5 * (0.05 * UTM_SCALE + 0.05))
    )
