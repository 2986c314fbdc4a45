"""Uses every public name that release 0.4.0 added. It must print program.py.out, unedited.

The names that need torch are pinned by tests/python/test_torch*.py.
"""

import gridwalk
import gridwalk.dask
import numpy as np
import rasterio
import xarray
from gridwalk import raster
from gridwalk.sklearn import DTWClassifier, DTWKMeans


def show(*values):
    print(*(np.round(np.asarray(each), 4).tolist() for each in values))


ground = np.array([[1.0, 2, 4], [3, 6, 5]])
globe = {"cell_size": (10, [20, 30]), "wrap": True}
show(gridwalk.totals(ground, "terrain", start="edges", precision="input", **globe))
land = gridwalk.Map(ground, "terrain", **globe)
show(land.shape, land.cost_matrix([(0, 0), (1, 2)], ends=[(0, 1)], threads=1))
show(land.field((0, 0), threads=1).totals)
show(gridwalk.Map(ground, "terrain", turn_penalty=9).solve((0, 0), (0, 2), facing="down").score)
show(round(gridwalk.solve(gridwalk.load("globe.asc", degrees=True)).score))

place = rasterio.Affine(10, 0, 500_000, 0, -10, 4_100_000)
cost = xarray.DataArray(ground, dims=("y", "x")).rio.write_crs(32633).rio.write_transform(place)
points = [(500_005, 4_099_995), (500_025, 4_099_985)]
found = raster.cost_distance(cost, points, heights=None, limit=None, snap=0)
show(found.total, found.source, raster.cost_matrix(cost, points, ends=None))
show(raster.least_cost_paths(cost, points[:1], points[1:]).total, raster.fill_depressions(cost))

x, y = [1, 2, 4, 3], [3, 6, 5]
shares = []
show(gridwalk.dtw(x, y, "msm", progress=shares.append).score, shares[-1])
show(gridwalk.dtw(x, y, "twe", stiffness=0.5).score, gridwalk.dtw(x, y, gamma=2).score)
show(gridwalk.marginals(ground, "dtw", gamma=2), gridwalk.dtw_average([x, y], x, 3, gamma=2))
show(*gridwalk.dtw_gradient(xs=[x], ys=[y], metric="sqeuclidean", gamma=2.0))
show(gridwalk.dask.dtw_pairwise([x, y], chunks=1), *gridwalk.dask.dtw_nearest([x, y], k=1))

series = np.array([[0, 1, 2, 3], [0, 1, 3, 3], [9, 8, 7, 6], [9, 9, 7, 6]])
classifier = DTWClassifier(metric="twe", penalty=0.5, stiffness=0.1, band=2, steps=None)
show(classifier.fit(series, [0, 0, 1, 1]).kneighbors([x])[0])
clusters = DTWKMeans(2, init=series[::2], gamma=1.0, penalty=0.5, steps="symmetric2", band=2)
show(clusters.fit(series, sample_weight=[1, 2, 1, 1]).labels_)

log_probs = np.where(np.eye(3)[[1, 0]], 0.0, -9.0)
heard = gridwalk.align_transcript(log_probs, [[[1], [2, 2]]], cut_cost=1)
print(heard.score, heard.segments)
