"""Uses every public name that release 0.2.0 added. It must print program.py.out, unedited."""

import gridwalk
import matplotlib.figure
import numpy as np

x, y = [1, 2, 3, 3, 5], [1, 3, 5]
pair = gridwalk.Pair(x=x, y=y, metric="sqeuclidean")
for best in (
    gridwalk.solve(pair, "dtw", window=1),
    gridwalk.dtw(x, y, "cityblock", penalty=0.5, threads=1),
    gridwalk.dtw(x, y, window=([0, 0, 1, 1, 2], [0, 1, 1, 2, 2]), count_start=False),
    *gridwalk.dtw_search(query=y[:2], series=x + x, k=2, limit=9, metric="euclidean"),
):
    print(best.score, best.route.tolist())
print(gridwalk.dtw_pairwise([x, y]).tolist(), gridwalk.dtw_pairwise(xs=[x], ys=[y, x]).tolist())
axes = matplotlib.figure.Figure().subplots()
print(gridwalk.plot(grid=pair, result=gridwalk.solve(pair, "dtw"), ax=axes) is axes)

labels, scores = gridwalk.forced_align(
    log_probs=-(np.arange(18.0).reshape(1, 6, 3) * 7 % 5),
    targets=[[1, 2, 1]],
    input_lengths=[5],
    target_lengths=[2],
    blank=0,
    threads=1,
)
print(labels.tolist(), scores.tolist())
for span in gridwalk.merge_tokens(tokens=labels[0], scores=scores[0], blank=0):
    print(isinstance(span, gridwalk.TokenSpan), span.token, span.start, span.end, span.score)

land = gridwalk.load("land.asc", format="asc", nodata=8)
print(gridwalk.totals(land, start=[(0, 0), (3, 4)], steps="four", cell_size=(2, 3)).tolist())
level = gridwalk.Map(np.array([[1, 1, 1], [0, 0, 1], [1, 1, 1]], bool), "octile")
print(level.solve((0, 0), (2, 0), False).score)
print([best and best.score for best in level.solve_many([(0, 0)] * 2, [(2, 2), (1, 0)], True, 1)])
field = level.field(start=[(0, 0), (2, 0)], limit=2)
print(isinstance(field, gridwalk.Field), field.totals.tolist(), field.source.tolist())
print(field.route_to(cell=(0, 2)).route.tolist())
print(gridwalk.solve([[1, np.inf], [1, 1]], "terrain", diagonals="both-open").score)

table = gridwalk.parse("7,1,2\n8,2,4\n", labels=True)
print(gridwalk.count_routes(table), gridwalk.count_routes(table, "lattice", best=True, mod=7))
