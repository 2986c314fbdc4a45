"""Finds the least-cost route between two points of a GeoTIFF of costs, and the surface around it.

pip install "gridwalk[raster]"
python least_cost_raster.py cost.tif --start 500100 4099900 --end 502800 4097300

The points are in the raster's coordinate system. With --hike the GeoTIFF holds elevations in
metres, and the results are seconds of walking.
"""

import argparse
import sys

import gridwalk
from gridwalk import raster


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("cost", help="the cost of a metre, in each cell")
    for point in "--start", "--end":
        parser.add_argument(point, type=float, nargs=2, metavar=("X", "Y"), required=True)
    parser.add_argument("--surface", default="surface.tif")
    parser.add_argument("--route", default="route.geojson")
    parser.add_argument("--hike", action="store_true", help="the cells are elevations")
    args = parser.parse_args()

    cost, heights = (None, args.cost) if args.hike else (args.cost, None)
    try:
        found = raster.cost_distance(cost, [args.start], heights)
        routes = raster.least_cost_paths(cost, [args.start], [args.end], heights)
    except gridwalk.Error as error:
        sys.exit(f"{args.cost}: {error}")
    found.total.rio.to_raster(args.surface)
    routes.to_crs("EPSG:4326").to_file(args.route)
    print(routes.total[0])


if __name__ == "__main__":
    main()
