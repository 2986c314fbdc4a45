"""gridwalk.raster, against a plain Dijkstra over pyproj's geodesics."""

import heapq
import itertools
import pickle
import re
from pathlib import Path

import geopandas
import gridwalk
import numpy as np
import pyproj
import pytest
import rasterio
import rioxarray
import shapely
from gridwalk import raster
from rasterio import Affine

SHAPE = 24, 30
# A coordinate system, a transform, and how far sizes that are measured by row may be off.
PLACES = {
    "degrees": ("EPSG:4326", Affine(0.5, 0, 5, 0, -0.6, 55), 1e-4),
    "south up": ("EPSG:4326", Affine(0.01, 0, 5, 0, 0.01, -41), 1e-6),
    "across the date line": ("EPSG:4326", Affine(0.1, 0, 178.5, 0, -0.1, -16), 1e-5),
    "Web Mercator": ("EPSG:3857", Affine(1000, 0, 1e6, 0, -1000, 8.4e6), 1e-6),
    "feet": ("EPSG:2263", Affine(100, 0, 1e6, 0, -50, 2e5), 1e-6),
    "rotated": (
        "EPSG:32633",
        Affine.translation(5e5, 5e6) @ Affine.rotation(30) @ Affine.scale(30, -20),
        1e-6,
    ),
}
UTM = PLACES["rotated"][0], Affine(10, 0, 5e5, 0, -10, 5e6)


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(name, values, crs, transform, nodata=None, scale=1, offset=0):
    bands = np.array(values, ndmin=3)
    count, rows, cols = bands.shape
    with rasterio.open(
        name, "w", "GTiff", cols, rows, count, crs, transform, bands.dtype, nodata
    ) as file:
        file.write(bands)
        file.scales, file.offsets = [scale] * count, [offset] * count
    return name


def centres(transform, cells):
    return [transform @ (col + 0.5, row + 0.5) for row, col in cells]


def plain_totals(cost, crs, transform, start, heights=None, wrap=False):
    to_degrees = pyproj.Transformer.from_crs(crs, pyproj.CRS(crs).geodetic_crs, always_xy=True)
    earth = pyproj.CRS(crs).get_geod()
    cells = list(np.ndindex(cost.shape))
    degrees = dict(zip(cells, to_degrees.itransform(centres(transform, cells)), strict=True))
    totals, waiting = np.full(cost.shape, np.nan), [(0.0, start)]
    while waiting:
        total, here = heapq.heappop(waiting)
        if not np.isnan(totals[here]):
            continue
        totals[here] = total
        for down, right in itertools.product((-1, 0, 1), repeat=2):
            there = here[0] + down, (here[1] + right) % cost.shape[1] if wrap else here[1] + right
            if there == here or there not in degrees or np.isnan(cost[there]):
                continue
            if np.isnan(cost[here[0], there[1]]) and np.isnan(cost[there[0], here[1]]):
                continue
            metres = earth.inv(*degrees[here], *degrees[there])[2]
            pace = 1
            if heights is not None:
                pace = 0.6 * np.exp(3.5 * abs((heights[there] - heights[here]) / metres + 0.05))
            heapq.heappush(waiting, (total + metres * pace * (cost[here] + cost[there]) / 2, there))
    return totals


@pytest.mark.parametrize(
    "form",
    [
        lambda pairs: zip(*np.transpose(pairs), strict=True),
        shapely.points,
        lambda pairs: map(shapely.Point, pairs),
        lambda pairs: geopandas.GeoSeries(shapely.points(pairs), crs=32633).to_crs(4326).values,
    ],
)
def test_points_may_come_in_any_container(form):
    transform = Affine(10, 0, 500_000, 0, -10, 4_100_000)
    path = save("cost.tif", np.ones(SHAPE), "EPSG:32633", transform)
    found = raster.cost_matrix(path, form(centres(transform, [(1, 2), (1, 7)])))
    np.testing.assert_allclose(found, [[0, 50], [50, 0]], rtol=1e-3)


@pytest.mark.parametrize("place", PLACES)
def test_every_call_measures_true_metres(place):
    crs, transform, tolerance = PLACES[place]
    random = np.random.default_rng(5)
    cost = np.where(random.random(SHAPE) < 0.15, np.nan, 1 + random.random(SHAPE))
    cells = [(1, 2), (20, 27), (12, 9)]
    cost[tuple(np.transpose(cells))] = 1
    path = save("cost.tif", np.nan_to_num(cost, nan=-9999), crs, transform, -9999)
    points = geopandas.GeoSeries(shapely.points(centres(transform, cells)), crs=crs).to_crs(
        "EPSG:3832"
    )
    each = np.array([plain_totals(cost, crs, transform, cell) for cell in cells])

    found = raster.cost_distance(path, points)
    np.testing.assert_allclose(found.total, each.min(axis=0), rtol=tolerance)
    assert np.array_equal(found.source, np.where(np.isnan(each[0]), -1, each.argmin(axis=0)))
    matrix = np.array([[one[cell] for cell in cells] for one in each])
    np.testing.assert_allclose(raster.cost_matrix(path, points), matrix, rtol=tolerance)
    routes = raster.least_cost_paths(path, points[:1], points.to_frame("geometry"))
    np.testing.assert_allclose(routes.total, matrix[0], rtol=tolerance)
    assert routes.crs == crs
    np.testing.assert_allclose(
        shapely.get_coordinates(routes.geometry[1])[[0, -1]], centres(transform, cells[:2])
    )

    for name, nodata in ("total", np.nan), ("source", -1):
        found[name].rio.to_raster("out.tif")
        with rasterio.open("out.tif") as saved:
            assert saved.crs == crs
            assert saved.transform.almost_equals(transform)
            np.testing.assert_equal(saved.nodata, nodata)
            np.testing.assert_array_equal(saved.read(1), found[name])


@pytest.mark.parametrize("place", ["degrees", "rotated"])
def test_a_slice_keeps_its_place(place):
    crs, transform, _ = PLACES[place]
    band = rioxarray.open_rasterio(save("cost.tif", np.ones(SHAPE), crs, transform))
    found = raster.cost_distance(band[0, 4::2, 3:], centres(transform, [(8, 5)]))
    assert np.argwhere(found.total.values == 0).tolist() == [[2, 2]]


def test_a_raster_that_spans_the_globe_wraps():
    crs, transform = "EPSG:4326", Affine(2, 0, -180, 0, -2, 30)
    cost = 1 + np.random.default_rng(6).random((12, 180))
    path = save("globe.tif", cost, crs, transform)
    found = raster.cost_distance(path, [(175, 21)])
    np.testing.assert_allclose(
        found.total, plain_totals(cost, crs, transform, (4, 177), wrap=True), rtol=1e-3
    )
    east, west = raster.least_cost_paths(path, (175, 21), (185, 21)).geometry[0].geoms
    assert (east.coords[-1][0], west.coords[0][0], west.coords[-1][0]) == (180, -180, -175)
    poles = save("poles.tif", np.ones((19, 36)), crs, Affine(10, 0, -5, 0, -10, 95))
    assert raster.cost_matrix(poles, (0, 90), (0, -90))[0, 0] == pytest.approx(20_003_931, rel=1e-3)


def test_a_globe_that_repeats_a_meridian_is_refused_until_it_is_settled():
    path = save("nodes.tif", np.ones((1, 37)), "EPSG:4326", Affine(10, 0, -185, 0, -10, 5))
    ends, degree = [(170, 0), (-170, 0)], 111_319.49
    with pytest.raises(gridwalk.Error, match="repeats the meridian"):
        raster.cost_matrix(path, ends)
    trimmed = rioxarray.open_rasterio(path).isel(x=slice(-1))
    assert raster.cost_matrix(trimmed, ends)[0, 1] == pytest.approx(20 * degree)
    assert raster.cost_matrix(path, ends, wrap=False)[0, 1] == pytest.approx(340 * degree)
    assert raster.fill_depressions(path, wrap=False).shape == (1, 37)


def test_dropped_columns_are_refused_but_rounded_coordinates_are_not():
    cost = np.ones((3, 5))
    cost[:, 2] = 0
    band = rioxarray.open_rasterio(save("river.tif", cost, *UTM))
    banks = centres(UTM[1], [(0, 0), (0, 4)])
    assert raster.cost_matrix(band.where(band > 0), banks)[0, 1] == np.inf
    with pytest.raises(gridwalk.Error, match="x coordinates of cost are not evenly spaced"):
        raster.cost_matrix(band.where(band > 0, drop=True), banks)
    rounded = band.assign_coords(y=np.float32(5e6 - 1.2 * np.arange(3)))
    assert raster.fill_depressions(rounded).shape == (3, 5)


def test_stored_heights_get_their_scale_and_offset():
    crs, transform = "EPSG:4326", Affine(0.001, 0, 7, 0, -0.001, 45)
    stored = np.random.default_rng(7).integers(0, 200, SHAPE).astype("uint16")
    stored[3, 3:9] = 65535
    path = save("dem.tif", stored, crs, transform, 65535, scale=0.1, offset=500)
    expected = plain_totals(
        np.where(stored == 65535, np.nan, 1), crs, transform, (0, 0), stored * 0.1
    )
    start = centres(transform, [(0, 0)])
    for heights in (
        path,
        rioxarray.open_rasterio(path),
        rioxarray.open_rasterio(path, mask_and_scale=True),
    ):
        np.testing.assert_allclose(
            raster.cost_distance(None, start, heights).total, expected, rtol=1e-5
        )
    feet = rioxarray.open_rasterio(path, mask_and_scale=True).astype(float) / 0.3048
    for units in "ft", "Feet", "US survey foot", "ftUS", "Foot_US", "us-ft":
        found = raster.cost_distance(None, start, feet.assign_attrs(units=units))
        np.testing.assert_allclose(found.total, expected, rtol=1e-5)


def test_a_river_one_cell_wide_holds_unless_the_rules_change():
    path = save("river.tif", np.where(np.eye(5), 0, 1).astype("uint8"), *UTM, nodata=0)
    banks = centres(UTM[1], [(0, 4), (4, 0)])
    assert raster.cost_matrix(path, banks)[0, 1] == np.inf
    assert raster.least_cost_paths(path, banks[0], banks[1]).geometry[0] is None
    assert raster.cost_matrix(path, banks, diagonals="always", cell_size=1)[0, 1] == pytest.approx(
        2 + 3 * 2**0.5
    )
    near = raster.cost_distance(path, banks[:1], limit=15)
    assert int((near.source == 0).sum()) == int(near.total.notnull().sum()) == 4


def test_a_mask_band_makes_walls():
    with rasterio.open(save("masked.tif", np.ones((1, 3), "uint8"), *UTM), "r+") as file:
        file.write_mask(np.array([[True, False, True]]))
    assert raster.cost_distance("masked.tif", centres(UTM[1], [(0, 0)])).source.values.tolist() == [
        [0, -1, -1]
    ]


def test_points_snap_or_are_all_listed():
    cost = np.ones((5, 5))
    cost[:3, :2] = np.nan
    path = save("coast.tif", cost, *UTM)
    points = centres(UTM[1], [(0, 0), (4, 4), (4, 6)])
    with pytest.raises(
        gridwalk.Error, match=r"starts\[0\] .* on nodata; starts\[2\] .* off the raster; .*snap"
    ):
        raster.cost_distance(path, points)
    with pytest.raises(gridwalk.Error, match="snap=15"):
        raster.cost_distance(path, points, snap=15)
    for snap in 25, np.inf:
        assert np.argwhere(
            raster.cost_distance(path, points, snap=snap).total.values == 0
        ).tolist() == [[0, 2], [4, 4]]


def test_depressions_fill_up_to_the_edges_and_to_nodata():
    heights = np.full((5, 9), 9, "int16")
    heights[2, 1:4], heights[2, 0], heights[2, 6], heights[1, 7] = 1, 4, 2, -1
    filled = raster.fill_depressions(save("dem.tif", heights, *UTM, nodata=-1))
    assert filled[2].values.tolist() == [4, 4, 4, 4, 9, 9, 2, 9, 9]
    assert np.isnan(filled[1, 7])
    assert (filled.rio.crs, filled.rio.transform()) == UTM


def test_bad_rasters_are_refused_with_the_cause():
    ones, point = np.ones((4, 4)), centres(UTM[1], [(0, 0)])
    good = save("good.tif", ones, *UTM)
    polar = "EPSG:3413", Affine(2e6, 0, -4e6, 0, -2e6, 4e6)
    for cause, cost, more in [
        ("3 bands", save("bands.tif", [ones] * 3, *UTM), {}),
        ("no coordinate system", save("bare.tif", ones, None, UTM[1]), {}),
        ("reproject", save("polar.tif", ones, *polar), {}),
        ("negative", save("negative.tif", -ones, *UTM), {}),
        ("every cell of cost is nodata", save("void.tif", ones, *UTM, nodata=1), {}),
        ("different grids", good, {"heights": "polar.tif"}),
        (
            "different grids",
            good,
            {"heights": save("moved.tif", ones, UTM[0], UTM[1] @ Affine.translation(1, 0))},
        ),
        ("not a number above 0", good, {"cell_size": (1, [1, 1, 0, 1])}),
        ("sizes for 3 rows", good, {"cell_size": (1, [1, 1, 1])}),
        ("cannot be read", "absent.tif", {}),
        ("path or a DataArray", ones, {}),
        ("costs, or of heights", None, {}),
    ]:
        with pytest.raises(gridwalk.Error, match=cause):
            raster.cost_distance(cost, point, **more)
    with pytest.raises(gridwalk.Error, match=r"starts\[0\] is not a point"):
        raster.cost_distance(good, geopandas.GeoSeries([shapely.box(0, 0, 1, 1)]))


def test_the_array_calls_know_a_data_array():
    path = save("sea.tif", np.array([[1, 0, 1]], "uint8"), *UTM, nodata=0)
    for band in rioxarray.open_rasterio(path), rioxarray.open_rasterio(path, masked=True):
        assert gridwalk.totals(band[0], "terrain", cell_size=10).tolist() == [[0, np.inf, np.inf]]
        for grid, more in (band, {}), (band[0], {}), (np.ones((1, 3)), {"heights": band[0]}):
            with pytest.raises(gridwalk.Error, match=r"gridwalk\.raster"):
                gridwalk.solve(grid, "terrain", **more)
        with pytest.raises(gridwalk.Error, match=r"gridwalk\.raster"):
            gridwalk.solve_batch(band, "terrain")


def test_an_esri_grid_in_degrees_keeps_its_measures_in_a_pickle():
    crs, transform = "EPSG:4326", Affine(3, 0, -180, 0, -3, 60)
    cost = 1 + np.random.default_rng(8).integers(0, 3, (4, 120))
    with rasterio.open("globe.asc", "w", "AAIGrid", 120, 4, 1, crs, transform, "int32") as file:
        file.write(cost, 1)
    grid = gridwalk.load("globe.asc")
    expected = plain_totals(cost, crs, transform, (0, 0), wrap=True)
    np.testing.assert_allclose(
        gridwalk.totals(pickle.loads(pickle.dumps(grid))), expected, rtol=1e-3
    )
    for land in gridwalk.Map(grid), gridwalk.Map(cost, heights=grid):
        twin = pickle.loads(pickle.dumps(land))
        assert np.array_equal(twin.field((0, 0)).totals, land.field((0, 0)).totals)
        assert len(twin.solve((0, 0), (0, 119)).route) == 2
    Path("globe.prj").unlink()
    with pytest.raises(gridwalk.Error, match="degrees=True"):
        gridwalk.totals(gridwalk.load("globe.asc"))
    assert gridwalk.totals(gridwalk.load("globe.asc", degrees=False)).max() > 400


def test_the_manuals_three_lines():
    page = (Path(__file__).resolve().parents[2] / "docs/maps.md").read_text()
    save(
        "friction.tif",
        np.ones((30, 40), "float32"),
        "EPSG:4326",
        Affine(0.01, 0, -84.42, 0, -0.01, 36.74),
    )
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1])
    with rasterio.open("minutes.tif") as minutes:
        assert np.count_nonzero(minutes.read(1) == 0) == 3
