"""Races what GIS users do: floods beside topotoolbox, and each kind of search beside a surface."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import gridwalk
import numpy as np
import topotoolbox
import xarray
from gridwalk import raster
from maps import SIDE, elevations, slopes
from race import Contender, Race, whole_process

RANDOM = np.random.default_rng(2)
START = (SIDE // 3, SIDE // 2)


def surface(cost: Any, threads: int = 1, **rules: Any) -> None:
    gridwalk.totals(cost, "terrain", threads=threads, **{"start": START, **rules})


def flood() -> Race:
    heights = elevations()[0].astype(np.float32)
    model = topotoolbox.GridObject()
    model.z, model.cellsize = heights, 1.0
    band = xarray.DataArray(heights, dims=("y", "x"))
    contenders: dict[str, Contender] = {
        "gridwalk": lambda: float(raster.fill_depressions(band, threads=1).values[::7, ::7].sum()),
        "topotoolbox": lambda: float(model.fillsinks().z[::7, ::7].sum()),
    }
    return "rasters: filling depressions, 2000 x 2000", contenders, 1e-6


def globe() -> Race:
    cost, widths = slopes(), np.cos(np.radians(np.linspace(55, 40, SIDE)))
    contenders: dict[str, Contender] = {
        "plain": partial(surface, cost, cell_size=(1, widths.mean())),
        "sizes by row": partial(surface, cost, cell_size=(1, widths)),
        "wrap": partial(surface, cost, cell_size=(1, widths.mean()), wrap=True),
    }
    return "rasters: a surface on the globe", contenders, 0


def catchments(count: int) -> Race:
    cost, starts = slopes(), RANDOM.integers(0, SIDE, (count, 2))
    land = gridwalk.Map(cost, "terrain")

    def field() -> None:
        found = land.field(starts, threads=1)
        assert found.totals.shape == found.source.shape

    contenders: dict[str, Contender] = {
        "totals": partial(surface, cost, start=starts),
        "a field, with totals and source": field,
    }
    return f"rasters: catchments, from {count} of the cells", contenders, 0


def many_ends() -> Race:
    cost, ends = slopes(), RANDOM.integers(0, SIDE, (200, 2))
    land = gridwalk.Map(cost, "terrain")

    def routes() -> None:
        land.solve_many([START] * len(ends), ends, threads=1)

    def matrix() -> None:
        land.cost_matrix([START], ends, threads=1)

    contenders: dict[str, Contender] = {
        "totals": partial(surface, cost),
        "solve_many, with routes": routes,
        "cost_matrix": matrix,
    }
    return "rasters: from one start to 200 ends", contenders, 0


def two_threads() -> Race:
    cost = np.tile(slopes(), (3, 3))
    contenders: dict[str, Contender] = {
        "two threads": partial(surface, cost, 2),
        "one thread": partial(surface, cost, 1),
    }
    return "rasters: a surface of 6000 x 6000", contenders, 0


def races() -> Iterator[Race]:
    yield flood()
    yield globe()
    yield catchments(1)
    yield catchments(50)
    yield many_ends()
    yield two_threads()
    yield whole_process(
        "rasters: cost_distance from a GeoTIFF of 12,000 x 12,000, on every core",
        """
import rasterio, tempfile
from gridwalk import raster
folder = tempfile.TemporaryDirectory()
path, place = folder.name + "/cost.tif", rasterio.Affine(1e-3, 0, 10, 0, -1e-3, 52)
with rasterio.open(path, "w", "GTiff", 12_000, 12_000, 1, "EPSG:4326", place, "float32", -1) as f:
    cost = 1 + random.random((12_000, 12_000), "float32")
    cost[:900, :900] = -1
    f.write(cost, 1)
del cost
""",
        "raster.cost_distance(path, random.uniform((12, 41), (21, 50), (100, 2)))",
    )
