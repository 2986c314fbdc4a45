"""Travel times, routes and cost matrices on GeoTIFFs and other rasters, in true metres.

A raster is a path, or an xarray `DataArray` of one band. Its scale and offset are applied, and its
nodata is a wall. Points are (x, y) pairs in its coordinate system, or a `GeoSeries` or
`GeoDataFrame` in any. The rules are "terrain" with `diagonals="one-open"`, and the keywords of
`gridwalk.solve` change them.
"""

from __future__ import annotations

import os
import re
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _core, _words
from ._arrays import Array, Mask, as_array
from ._core import Error
from ._extras import needing
from ._maps import Map
from ._progress import Progress, tracked
from ._rules import pose
from ._solve import totals

with needing("raster", "gridwalk.raster"):
    import geopandas
    import rasterio.errors
    import rioxarray
    import xarray
    from rasterio.enums import MaskFlags

    from ._ground import Ground

if TYPE_CHECKING:
    Raster = str | os.PathLike[str] | xarray.DataArray

__all__ = ["cost_distance", "cost_matrix", "fill_depressions", "least_cost_paths"]


def cost_distance(
    cost: Raster | None,
    starts: Any,
    heights: Raster | None = None,
    limit: float | None = None,
    snap: float = 0,
    *,
    threads: int = 0,
    progress: Progress = False,
    **keywords: Any,
) -> xarray.Dataset:
    """For each cell, the least `total` from any of the starts, and that start's position, `source`.

    `cost` is per metre. With `heights`, it is a factor on the walking pace, None means 1, and
    totals are seconds. A cell that no route reaches within `limit` has NaN and -1. A point that is
    off the raster or on nodata moves to the nearest open cell within `snap` metres, or is an
    `Error`.
    """
    land = _Land(cost, heights, snap, keywords)
    rules = {**land.rules, "start": land.cells_of(starts, "starts")}
    item, resolved = pose(land.values, land.walls, "terrain", rules)
    bound = None if limit is None else _words.real(limit, "limit")
    total, source = tracked(
        progress, _core.catchments, item, resolved, bound, _words.whole(threads, "threads")
    )
    total[source < 0] = np.nan
    return xarray.Dataset(
        {"total": land.band.like(total, np.nan), "source": land.band.like(source, -1)}
    )


def least_cost_paths(
    cost: Raster | None,
    starts: Any,
    ends: Any,
    heights: Raster | None = None,
    snap: float = 0,
    *,
    threads: int = 0,
    progress: Progress = False,
    **keywords: Any,
) -> geopandas.GeoDataFrame:
    """The best route from each start to its end, as a line with its `total`.

    A single start or end serves every pair. A pair with no route has no line, and the total inf.
    The other arguments mean what they do for `cost_distance`.
    """
    land = _Land(cost, heights, snap, keywords)
    firsts, lasts = land.cells_of(starts, "starts"), land.cells_of(ends, "ends")
    if min(len(firsts), len(lasts)) == 1:
        firsts, lasts = np.broadcast_arrays(firsts, lasts)
    found = land.map().solve_many(firsts, lasts, threads=threads, progress=progress)
    ground = land.band.ground
    lines = [
        None if best is None else ground.line_along(np.asarray(best.route), land.rules["wrap"])
        for best in found
    ]
    scores = [np.inf if best is None else float(best.score) for best in found]
    return geopandas.GeoDataFrame({"total": scores}, geometry=lines, crs=ground.crs)


def cost_matrix(
    cost: Raster | None,
    starts: Any,
    ends: Any = None,
    heights: Raster | None = None,
    snap: float = 0,
    *,
    threads: int = 0,
    progress: Progress = False,
    **keywords: Any,
) -> NDArray[np.float64]:
    """The least total from each start (a row) to each end (a column); inf where there is no route.

    Without `ends`, they are the starts. The other arguments mean what they do for `cost_distance`.
    """
    land = _Land(cost, heights, snap, keywords)
    firsts = land.cells_of(starts, "starts")
    lasts = None if ends is None else land.cells_of(ends, "ends")
    return land.map().cost_matrix(firsts, lasts, threads, progress=progress)


def fill_depressions(
    heights: Raster, *, threads: int = 0, progress: Progress = False, **keywords: Any
) -> xarray.DataArray:
    """Raises each cell to the lowest level from which water can run to an outlet.

    The outlets are the raster's edges, and the cells beside nodata.
    """
    band = _Band(heights, "heights")
    rules = {"goal": "min", "steps": "eight", "bottleneck": True, **_given(keywords)}
    if "wrap" not in rules:
        rules["wrap"] = band.ground.spans_the_globe()
    outlets = "edges" if band.walls is None else _outlets(band.walls, rules["wrap"])
    rules.setdefault("start", outlets)
    levels = totals(band.values, walls=band.walls, threads=threads, progress=progress, **rules)
    filled = levels.astype(np.result_type(band.values, np.float32), copy=False)
    if band.walls is not None or keywords:
        filled[np.isinf(filled)] = np.nan
    result = band.like(filled, np.nan).rename(band.name)
    return result.assign_attrs(units=band.units) if band.units else result


def _outlets(walls: Mask, wrap: bool) -> Mask:
    framed = np.pad(walls, ((1, 1), (0, 0)), constant_values=True)
    rows = framed[:-2] | framed[1:-1] | framed[2:]
    beside = rows | np.roll(rows, 1, axis=1) | np.roll(rows, -1, axis=1)
    if not wrap:
        beside[:, [0, -1]] = True
    return beside & ~walls


def _given(keywords: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in keywords.items() if value is not None}


class _Band:
    """One raster's values, its nodata and its place."""

    def __init__(self, raster: Any, name: str) -> None:
        data = _read(raster) if isinstance(raster, str | os.PathLike) else raster
        if not isinstance(data, xarray.DataArray):
            raise Error(
                f"{name} must be a path or a DataArray, not {type(data).__name__}; choose one "
                "variable of a Dataset, and give a plain array to gridwalk.totals or gridwalk.Map"
            )
        try:
            axes = data.rio.y_dim, data.rio.x_dim
        except rioxarray.exceptions.MissingSpatialDimensionError:
            raise Error(
                f"{name} has the dimensions {data.dims}; rename two of them to y and x"
            ) from None
        others = [axis for axis in data.dims if axis not in axes]
        if (bands := int(np.prod([data.sizes[axis] for axis in others]))) != 1:
            raise Error(f"{name} has {bands} bands; choose one, as with .isel({others[0]}=0)")
        data = data.squeeze(others, drop=True).transpose(*axes).rio.set_spatial_dims(*axes[::-1])
        self.ground = Ground(data, name)
        self.name, self.units = data.name, data.attrs.get("units")
        self._axes, self._coords = axes, data.coords.to_dataset().coords
        self._mapping = data.rio.grid_mapping
        self.values, walls = as_array(data, name)
        if self.values.dtype.kind == "f" and np.isnan(self.values.max()):
            walls = np.isnan(self.values) if walls is None else walls | np.isnan(self.values)
        if walls is not None and walls.all():
            raise Error(f"every cell of {name} is nodata")
        self.walls = walls

    def like(self, values: Array, nodata: float) -> xarray.DataArray:
        """New values on this raster's grid."""
        result = xarray.DataArray(values, self._coords, self._axes)
        result.rio.set_spatial_dims(*self._axes[::-1], inplace=True)
        if self.ground.crs is not None:
            result.rio.write_crs(self.ground.crs, self._mapping, inplace=True)
        result.rio.write_transform(self.ground.transform, self._mapping, inplace=True)
        result.rio.write_nodata(nodata, inplace=True)
        return result

    def in_metres(self) -> Array:
        """Heights are in metres, unless their coordinate system or their `units` say feet."""
        axes = [] if self.ground.crs is None else self.ground.crs.axis_info
        upward = [axis.unit_conversion_factor for axis in axes if axis.direction == "up"]
        factor = upward[0] if upward else _metres_in(str(self.units))
        values = self.values if factor == 1 else self.values * np.float64(factor)
        return np.ma.MaskedArray(values, np.ma.nomask if self.walls is None else self.walls)


def _metres_in(unit: str) -> float:
    """Takes the usual spellings of feet, such as "ft", "US survey foot", "ftUS" and "us-ft"."""
    letters = re.sub("[^a-z]", "", unit.lower())
    if not re.fullmatch("(international|us|ussurvey)?(ft|foot|feet)(us)?", letters):
        return 1
    return 1200 / 3937 if "us" in letters else 0.3048


def _read(path: str | os.PathLike[str]) -> Any:
    """Leaves the scale to `as_array`, as rioxarray would apply it in float32."""
    try:
        # rioxarray's masking copies the cells several times, so only a mask band gets it.
        with rasterio.open(path) as file:
            has_mask = any(MaskFlags.per_dataset in flags for flags in file.mask_flag_enums)
        opened = rioxarray.open_rasterio(path, masked=has_mask, cache=False)
    except rasterio.errors.RasterioIOError as error:
        raise Error(f"{os.fsdecode(path)} cannot be read as a raster: {error}") from error
    if isinstance(opened, xarray.Dataset) and len(opened.data_vars) == 1:
        (opened,) = opened.data_vars.values()
    if not isinstance(opened, xarray.DataArray):
        raise Error(f"{os.fsdecode(path)} holds several rasters; open it, and choose one")
    with opened:
        return opened.load() if opened.shape[:-2] in ((), (1,)) else opened


class _Land:
    """The cells and the rules of a search on rasters."""

    def __init__(self, cost: Any, heights: Any, snap: Any, keywords: dict[str, Any]) -> None:
        if cost is None and heights is None:
            raise Error("give a raster of costs, or of heights, or both")
        if places := {"start", "end"} & set(keywords):
            raise TypeError(f"unexpected keyword argument {places.pop()!r}; give points instead")
        self._snap = _words.real(snap, "snap")
        if not self._snap >= 0:
            raise Error(f"snap must be a number of metres, 0 or more, not {snap!r}")
        self.rules: dict[str, Any] = {"diagonals": "one-open", **_given(keywords)}
        relief = None if heights is None else _Band(heights, "heights")
        if cost is not None:
            self.band = _Band(cost, "cost")
            self.values, self.walls = self.band.values, self.band.walls
            self._wall_off_infinities()
            self._refuse_negative_costs()
        elif relief is not None:
            self.band = relief
            self.values, self.walls = np.broadcast_to(np.float32(1), relief.values.shape), None
        ground = self.band.ground
        if relief is not None:
            if not ground.coincides_with(relief.ground):
                raise Error(
                    f"the rasters are on different grids: cost has {ground}, but heights has "
                    f"{relief.ground}; align them with heights.rio.reproject_match(cost)"
                )
            self.rules["heights"] = relief.in_metres()
            self._add_walls(relief.walls)
        is_geometric = self.rules.get("geometric", True)
        self._size = self.rules.get("cell_size")
        if self._size is None and (is_geometric or self._snap):
            self._size = ground.cell_size()
        if is_geometric:
            self.rules["cell_size"] = self._size
            _words.cell_size(self._size, "cell_size")  # Snapping uses it before the rules do.
        if "wrap" not in self.rules:
            self.rules["wrap"] = ground.spans_the_globe()

    def _add_walls(self, walls: Mask | None) -> None:
        if walls is not None:
            self.walls = walls if self.walls is None else self.walls | walls

    def _wall_off_infinities(self) -> None:
        if self.values.dtype.kind == "f" and np.fmax.reduce(self.values, axis=None) == np.inf:
            self._add_walls(self.values == np.inf)

    def _refuse_negative_costs(self) -> None:
        is_open = True if self.walls is None else ~self.walls
        if (
            np.fmin.reduce(self.values, axis=None) < 0
            and (below := (self.values < 0) & is_open).any()
        ):
            row, col = np.unravel_index(below.argmax(), below.shape)
            x, y = self.band.ground.coordinates(row + 0.5, col + 0.5)
            raise Error(
                f"the cost at ({x:.10g}, {y:.10g}) is negative ({self.values[row, col]}); if that "
                "value marks missing data, declare it with .rio.write_nodata()"
            )

    def cells_of(self, points: Any, name: str) -> NDArray[np.int32]:
        ground = self.band.ground
        return ground.cells_of(points, name, self.walls, self._snap, self._size, self.rules["wrap"])

    def map(self) -> Map:
        return Map(self.values, "terrain", walls=self.walls, **self.rules)
