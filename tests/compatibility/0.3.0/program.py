"""Uses every public name that release 0.3.0 added. It must print program.py.out, unedited."""

import pickle
from pathlib import Path

import gridwalk
import numpy as np
from gridwalk.sklearn import DTWClassifier, DTWKMeans

print(gridwalk.load("log.csv", columns=["ay", "ax"], decimal="comma").values.tolist())
x, y = [1, 2, 3, 3, 5], [1, 3, 5, 4]
for best in (
    gridwalk.dtw(x, y, steps="symmetricP1"),
    gridwalk.dtw(x, y, steps="down-right*2+right,down-right*0+down,down-right"),
    gridwalk.dtw(x, y, bottleneck=True),
    gridwalk.dtw([x, x], [y, y], "cityblock", time_axis=1),
    *gridwalk.dtw_search([1, 3, 1], [5, 5, 10, 30, 10, np.nan], limit=1e-6, normalize=True),
):
    print(round(best.score, 6), best.route.tolist())
scores, indices = gridwalk.dtw_nearest(queries=[x], series=[y, x], k=2, metric="cityblock")
print(scores.tolist(), indices.tolist())
print(gridwalk.dtw_average(xs=[x, y], initial=y, iterations=5).round(6).tolist())

series = np.array([[0, 1, 2, 3], [0, 1, 3, 3], [9, 8, 7, 6], [9, 9, 7, 6]])
classifier = DTWClassifier(n_neighbors=1, window=1, metric="sqeuclidean")
print(classifier.fit(series, list("aabb")).predict([[1, 1, 2, 4], [8, 8, 8, 6]]).tolist())
labels = DTWKMeans(n_clusters=2, window=1, random_state=0).fit_predict(series)
print((labels == labels[0]).tolist())

log_probs = np.where(np.eye(4)[[0, 1, 1, 0, 3, 0]], 0.0, -9.0)
found = gridwalk.align_transcript(log_probs, [[1], [2], [3]], blank=0, gap_cost=2.0, threads=1)
print(isinstance(found, gridwalk.TranscriptAlignment), found.score)
print([spans and [(span.start, span.end) for span in spans] for spans in found.segments])

ground, hills = np.ones((2, 3)), [[0, 30, 60], [0, 10, 20]]
for pace in "tobler", "langmuir", ([-1, 1], [1, 3]):
    print(round(gridwalk.solve(ground, "terrain", heights=hills, cell_size=50, pace=pace).score, 6))
print(round(gridwalk.solve(ground, "terrain", steps="sixteen").score, 6))
print(gridwalk.solve(ground, "octile", steps="four", turn_penalty=10, facing="down").score)
land = gridwalk.Map(ground, "octile")
land.prepare()
land[0, 1:] = np.inf
field = land.field((0, 0))
print(land.solve((0, 0), (1, 2)).score, field.step.tolist(), len(field.steps))

grid, stored_land, stored_field = pickle.loads(Path("objects.pickle").read_bytes())
print(gridwalk.solve(grid).score, stored_land.solve((0, 0), (1, 2)).score)
print(stored_field.totals.tolist())
