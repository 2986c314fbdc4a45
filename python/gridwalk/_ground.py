"""Where a raster lies on the Earth: the size of its cells in metres, and the cell of a point."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

import geopandas
import numpy as np
import pyproj
import rasterio
import shapely
from numpy.typing import NDArray

from ._arrays import Array, Mask, as_complete_array
from ._core import Error

MOST_DISTORTION = 0.05
MOST_UNEVENNESS = 0.1  # In cells. A dropped row or column moves some centre by 0.25 or more.
SAMPLES = 33  # The distortion is measured at this many places along each axis.


class Ground:
    """A raster's grid. Its positions are (row, column), with a cell's centre at the halves."""

    def __init__(self, band: Any, name: str) -> None:
        _check_spacing(band, name)
        self.rows, self.cols = band.shape
        self.crs = None if band.rio.crs is None else pyproj.CRS(band.rio.crs)
        self.transform = _transform_of(band)
        self._earth = None if self.crs is None else self.crs.get_geod()
        if self._earth is not None:
            angles = pyproj.crs.GeographicCRS(datum=self.crs.geodetic_crs.datum)  # type: ignore[union-attr]
            self._to_degrees = pyproj.Transformer.from_crs(self.crs, angles, always_xy=True)

    def coordinates(self, rows: Any, cols: Any) -> tuple[Any, Any]:
        a, b, c, d, e, f = self.transform[:6]
        return a * cols + b * rows + c, d * cols + e * rows + f

    def _positions(self, xs: Any, ys: Any) -> tuple[Any, Any]:
        a, b, c, d, e, f = (~self.transform)[:6]
        return d * xs + e * ys + f, a * xs + b * ys + c

    def coincides_with(self, other: Ground) -> bool:
        """Whether the corners agree to a hundredth of a cell."""
        rows, cols = np.array([0, 0, self.rows]), np.array([0, self.cols, 0])
        found = self._positions(*other.coordinates(rows, cols))
        if self.crs is None or other.crs is None:
            is_same_crs = self.crs is other.crs
        else:
            is_same_crs = self.crs.to_2d().equals(other.crs.to_2d(), ignore_axis_order=True)
        return (
            is_same_crs
            and (self.rows, self.cols) == (other.rows, other.cols)
            and np.allclose(found, (rows, cols), rtol=0, atol=0.01)
        )

    def __str__(self) -> str:
        x, y = self.coordinates(0, 0)
        system = "no coordinate system" if self.crs is None else self.crs.name
        size = f"{abs(self.transform.e):g} x {abs(self.transform.a):g}"
        return f"{self.rows} x {self.cols} cells of {size} from ({x:.10g}, {y:.10g}) in {system}"

    def _metres(self, rows: Any, cols: Any, down: float, right: float) -> NDArray[np.float64]:
        """The distance from each position to the one at an offset in cells; NaN off the Earth."""
        assert self._earth is not None
        rows, cols = np.broadcast_arrays(rows, cols)
        one = self._to_degrees.transform(*self.coordinates(rows, cols))
        other = self._to_degrees.transform(*self.coordinates(rows + down, cols + right))
        return np.asarray(self._earth.inv(*one, *other)[2])

    def _sizes(self, rows: Any, cols: Any) -> tuple[Array, Array]:
        up, down = self._metres(rows, cols, -0.5, 0), self._metres(rows, cols, 0.5, 0)
        # A row whose centre lies on a pole has only one half, and no width.
        heights = np.where(np.isnan(up), down, up) + np.where(np.isnan(down), up, down)
        return heights, np.maximum(self._metres(rows, cols - 0.5, 0, 1), 1e-9 * heights)

    def cell_size(self) -> tuple[Array, Array]:
        """Each row's height and width in metres, measured in its middle."""
        if self._earth is None:
            lack = "has no coordinate system" if self.crs is None else "is not tied to the Earth"
            raise Error(
                f"the raster {lack}, so its cells cannot be measured; give it one with "
                ".rio.write_crs(), or pass cell_size in metres"
            )
        heights, widths = self._sizes(np.arange(self.rows) + 0.5, self.cols / 2)
        rows = np.linspace(0, self.rows - 1, SAMPLES).round().astype(int)[:, None]
        cols = np.linspace(0.5, self.cols - 0.5, SAMPLES)
        local_heights, local_widths = self._sizes(rows + 0.5, cols)
        ratios = [local_heights / heights[rows], local_widths / widths[rows]]
        # Where rows and columns are not at right angles on the ground, the two diagonals differ.
        rising, falling = (self._metres(rows + 0.5 - k / 2, cols - 0.5, k, 1) for k in (-1, 1))
        ratios.append(np.nan_to_num(2 * rising / (rising + falling), nan=1))
        worst = float(np.max(np.abs(np.array(ratios) - 1)))
        if math.isnan(worst) or not np.isfinite(heights + widths).all():
            fault = "part of the raster lies off the Earth"
        elif worst > MOST_DISTORTION:
            fault = f"cells of one row differ in shape or size by {worst:.0%} on the ground"
        else:
            return heights, widths
        raise Error(
            f"in the raster's projection, {fault}; reproject it, for instance with "
            ".rio.reproject('EPSG:4326'), or pass cell_size in metres"
        )

    def spans_the_globe(self) -> bool:
        """Whether its left and right edges meet, to within half a cell."""
        if self._earth is None or self.cols < 2:
            return False
        row = self.rows // 2 + 0.5
        half_a_cell = self._metres(row, 0, 0, 0.5)
        if self._metres(row, 0.5, 0, self.cols - 1) < half_a_cell:
            raise Error(
                "the raster spans the globe, but its last column repeats the meridian of its "
                "first; drop that column, as with .isel(x=slice(-1)), or pass wrap=False"
            )
        return bool(self._metres(row, 0, 0, self.cols) <= half_a_cell)

    def cells_of(
        self, points: Any, name: str, walls: Mask | None, snap: float, size: Any, wrap: bool
    ) -> NDArray[np.int32]:
        """The open cell of each point, or the nearest within `snap` metres."""
        xs, ys = self._coordinates_of(points, name)
        east = xs
        if self.crs is not None and self.crs.is_geographic:
            middle = self.coordinates(self.rows / 2, self.cols / 2)[0]
            east = np.where(np.abs(xs - middle) > 180, (xs - middle + 180) % 360 + middle - 180, xs)
        with np.errstate(invalid="ignore"):
            rows, cols = self._positions(east, ys)
            cols = cols % self.cols if wrap else cols
        # A point on the far edge belongs to the last cell.
        cells = np.floor(np.stack([rows - (rows == self.rows), cols - (cols == self.cols)], axis=1))
        is_inside = ((cells >= 0) & (cells < (self.rows, self.cols))).all(axis=1)
        cells = np.where(is_inside[:, None], cells, 0).astype(np.int32)
        is_open = is_inside if walls is None else is_inside & ~walls[cells[:, 0], cells[:, 1]]
        faults = []
        for k in np.flatnonzero(~is_open):
            if nearest := self._nearest_open(rows[k], cols[k], walls, snap, size, wrap):
                cells[k] = nearest
            else:
                where = "on nodata" if is_inside[k] else "off the raster"
                faults.append(f"{name}[{k}] at ({xs[k]:.10g}, {ys[k]:.10g}) is {where}")
        if faults:
            advice = (
                f"no open cell lies within snap={snap:g} metres"
                if snap
                else "to move a point to the nearest open cell, pass snap in metres"
            )
            raise Error(f"{'; '.join(faults)}; {advice}")
        return np.ascontiguousarray(cells)

    def _coordinates_of(self, points: Any, name: str) -> tuple[Array, Array]:
        if isinstance(points, shapely.Geometry):
            points = [points]
        if isinstance(points, Iterator):
            points = list(points)
        if np.iterable(points) and isinstance(next(iter(points), None), shapely.Geometry):
            points = geopandas.GeoSeries(points)
        if isinstance(points, geopandas.GeoSeries | geopandas.GeoDataFrame):
            shapes = points.geometry
            if len(odd := np.flatnonzero((shapes.geom_type != "Point") | shapes.is_empty)):
                raise Error(
                    f"{name}[{odd[0]}] is not a point; take one from each shape with "
                    ".representative_point(), and drop the empty ones"
                )
            if shapes.crs is not None:
                if self.crs is None:
                    raise Error(f"the raster has no coordinate system to put {name} into")
                shapes = shapes.to_crs(self.crs)
            points = np.stack([shapes.x, shapes.y], axis=1)
        pairs = np.atleast_2d(as_complete_array(points, name)).astype(np.float64)
        if pairs.size == 0:
            raise Error(f"{name} has no points")
        if pairs.shape[1:] != (2,):
            raise Error(f"{name} must be (x, y) pairs, a GeoSeries or a GeoDataFrame")
        return pairs[:, 0], pairs[:, 1]

    def _nearest_open(
        self, row: float, col: float, walls: Mask | None, snap: float, size: Any, wrap: bool
    ) -> tuple[int, int] | None:
        if snap == 0 or not math.isfinite(row + col):
            return None
        sides = size if np.iterable(size) else (size, size)
        own_row = int(np.clip(row, 0, self.rows - 1))
        height, width = (float(np.broadcast_to(side, self.rows)[own_row]) for side in sides)
        whole = math.hypot((abs(row) + self.rows) * height, (abs(col) + self.cols) * width)
        for reach in _doubling(height, min(snap, whole)):
            rows = _within(row, reach / height, 0, self.rows)
            sides = (col - self.cols / 2, col + self.cols / 2) if wrap else (0, self.cols)
            cols = _within(col, reach / width, *sides)
            metres = np.hypot((rows[:, None] + 0.5 - row) * height, (cols + 0.5 - col) * width)
            if walls is not None:
                metres[walls[np.ix_(rows, cols % self.cols)]] = np.inf
            if metres.size and metres.min() <= reach:
                down, across = np.unravel_index(metres.argmin(), metres.shape)
                return int(rows[down]), int(cols[across] % self.cols)
        return None

    def line_along(self, route: Array, wrap: bool) -> Any:
        """A line through the route's cell centres, cut wherever it wraps round the globe."""
        centres = (route if len(route) > 1 else route[[0, 0]]) + 0.5  # A line has two ends.
        jumps = np.flatnonzero(wrap & (np.abs(np.diff(centres[:, 1])) > self.cols / 2))
        parts = np.split(centres, jumps + 1)
        for k, jump in enumerate(jumps):
            (row, col), (next_row, next_col) = centres[jump : jump + 2]
            edge = self.cols if col > next_col else 0
            share = abs(edge - col) / (self.cols - abs(next_col - col))
            crossing = row + share * (next_row - row)
            parts[k] = np.vstack([parts[k], (crossing, edge)])
            parts[k + 1] = np.vstack([(crossing, self.cols - edge), parts[k + 1]])
        lines = [shapely.linestrings(*self.coordinates(*part.T)) for part in parts]
        return lines[0] if len(lines) == 1 else shapely.MultiLineString(lines)


def _check_spacing(band: Any, name: str) -> None:
    """rioxarray reads only the first and last coordinates, and so would close up any gap."""
    for axis in band.dims:
        centres = band[axis].values
        if centres.dtype.kind not in "iuf" or len(centres) < 3:
            continue
        even, step = np.linspace(float(centres[0]), float(centres[-1]), len(centres), retstep=True)
        rounding = np.spacing(np.abs(centres).max()) if centres.dtype.kind == "f" else 0
        if np.abs(centres - even).max() > MOST_UNEVENNESS * abs(step) + rounding:
            raise Error(
                f"the {axis} coordinates of {name} are not evenly spaced; mask cells instead of "
                "dropping rows or columns, or resample the raster onto a regular grid"
            )


def _transform_of(band: Any) -> Any:
    """Derives the transform from the coordinates, as slicing leaves the stored one out of date."""
    stored = band.rio.transform()
    if stored.b == stored.d == 0:
        return band.rio.transform(recalc=True)
    if "xc" not in band.coords or min(band.shape) < 2:
        return stored
    terms = []
    for centres in band.xc.values, band.yc.values:
        right = (centres[0, -1] - centres[0, 0]) / (band.shape[1] - 1)
        down = (centres[-1, 0] - centres[0, 0]) / (band.shape[0] - 1)
        terms += [right, down, centres[0, 0] - (right + down) / 2]
    return rasterio.Affine(*terms)


def _doubling(first: float, last: float) -> Iterator[float]:
    while first < last:
        yield first
        first *= 2
    yield last


def _within(centre: float, reach: float, first: float, end: float) -> NDArray[np.int64]:
    low, high = np.clip((centre - reach, centre + reach), first, end)
    return np.arange(math.floor(low), math.ceil(high), dtype=np.int64)
