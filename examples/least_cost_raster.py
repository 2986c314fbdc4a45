"""Finds the least-cost route between two points of a GeoTIFF of costs, and the surface around it.

pip install rasterio
python least_cost_raster.py cost.tif --start 500100 4099900 --end 502800 4097300 \\
    --surface surface.tif --route route.geojson --picture route.png

With --hike the GeoTIFF holds elevations in metres, and the results are hours of walking.
The picture needs Matplotlib.
"""

import argparse
import json
import sys
from pathlib import Path

import gridwalk
import numpy as np
import rasterio
import rasterio.warp


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("cost", type=Path, help="the cost of a unit of distance, in each cell")
    for point in "--start", "--end":
        parser.add_argument(point, type=float, nargs=2, metavar=("X", "Y"), required=True)
    parser.add_argument("--surface", type=Path, default=Path("surface.tif"))
    parser.add_argument("--route", type=Path, default=Path("route.geojson"))
    parser.add_argument("--picture", type=Path, help="also draw the surface and the route")
    parser.add_argument("--hike", action="store_true", help="the cells are elevations")
    args = parser.parse_args()

    with rasterio.open(args.cost) as raster:
        if not raster.crs or not raster.crs.is_projected:
            parser.error("the raster needs a projected coordinate system, for its cells' size")
        cost = raster.read(1, masked=True)  # NODATA cells are masked, which makes them walls.
        start, end = raster.index(*args.start), raster.index(*args.end)
        (width, height), crs, transform = raster.res, raster.crs, raster.transform

    try:
        if args.hike:  # A pace is in seconds a metre, and every cell is a factor on it.
            metres = crs.linear_units_factor[1]
            hours = np.full(cost.shape, 1 / 3600)
            land = gridwalk.Map(hours, heights=cost, cell_size=(height * metres, width * metres))
        else:
            land = gridwalk.Map(cost, "terrain", cell_size=(height, width))
        field = land.field(start)
        best = field.route_to(end)
    except (gridwalk.Error, gridwalk.NoRoute) as error:
        sys.exit(f"{args.cost}: {error}")

    rows, cols = cost.shape
    with rasterio.open(
        args.surface, "w", "GTiff", cols, rows, 1, crs, transform, "float64", nodata=-1
    ) as surface:
        surface.write(np.where(np.isinf(field.totals), -1, field.totals), 1)

    assert best.route is not None
    cells = best.route if len(best.route) > 1 else best.route[[0, 0]]  # A line has two ends.
    xs, ys = rasterio.transform.xy(transform, cells[:, 0], cells[:, 1])
    points = zip(*rasterio.warp.transform(crs, "EPSG:4326", xs, ys), strict=True)
    line = {"type": "LineString", "coordinates": list(points)}
    feature = {"type": "Feature", "geometry": line, "properties": {"cost": best.score}}
    args.route.write_text(json.dumps(feature))
    if args.picture:
        gridwalk.plot(field.totals, best).figure.savefig(args.picture)
    print(best.score)


if __name__ == "__main__":
    main()
