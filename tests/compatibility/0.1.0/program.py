"""Uses every public name of release 0.1.0. It must print program.py.out, unedited."""

import sys
import warnings

import gridwalk
import numpy as np


def show(best):
    print(best and (best.score, None if best.route is None else best.route.tolist()))


def attempt(call, *arguments, **keywords):
    try:
        call(*arguments, **keywords)
    except (gridwalk.Error, gridwalk.NoRoute) as error:
        print(type(error).__name__, isinstance(error, ValueError), error)


whole = np.arange(35).reshape(5, 7) * 7919 % 5
real = whole / 10
for grid in whole, real, whole.tolist(), np.asfortranarray(real, dtype="float32"):
    for preset in "cow-solitaire", "marbles", "lattice", "triangle", "dtw", "monotonic", "seam":
        show(gridwalk.solve(grid, preset))
    show(gridwalk.solve(grid=grid, rules="terrain", route=False, threads=1))

rules = {
    "goal": "min",
    "steps": ["down-right*2", (0, 1), "down"],
    "start": (0, 1),
    "end": "bottom",
    "band": 2,
    "geometric": False,
    "precision": "float32",
    "threads": 2,
}
best = gridwalk.solve(real, walls=whole == 3, **rules)
show(best)
print(best.route.dtype, best == gridwalk.Result(best.score, best.route), best._repr_svg_()[:4])
print(gridwalk.totals(real, walls=whole == 3, **rules).tolist())
print(gridwalk.verify(real, best, walls=whole == 3, **rules))
print(gridwalk.verify(grid=whole, answer=(3, [(0, 0), (2, 2)]), rules="dtw"))
print(bool(gridwalk.Verdict(accepted=True, reason="")))

stack = np.stack([real, real[::-1], real + 1])
for keywords in {}, {"route": False}, {"shapes": [(5, 7), (3, 2), (1, 4)]}, {"walls": stack > 1.3}:
    for best in gridwalk.solve_batch(stack, "monotonic", **keywords):
        show(best)
print(
    gridwalk.solve_batch(grids=[whole, real], rules="seam", route=False), gridwalk.solve_batch([])
)
print(gridwalk.maximum_path(stack, np.ones_like(stack), "cython", threads=1).argmax(1).tolist())

hand = gridwalk.load(path=sys.argv[1], format="cards", header=True, rules=None, strict=True)
print(hand, isinstance(hand, gridwalk.Grid), hand.shape, hand.values.tolist(), hand.walls.any())
show(gridwalk.solve(hand))
board = gridwalk.parse(content="1#$\n2#3", tiles={"$": 10}, portals=[((1, 0), (0, 2))])
show(gridwalk.solve(board, route=False))
batch = gridwalk.parse("[[[1, 2], [3, 4]], [[5, 6], [7, 0]]]")
print(batch.shape, batch.values.tolist(), [best.score for best in gridwalk.solve_batch(batch)])
print(gridwalk.collect_marble(["264", "3LL"]), gridwalk.cow_solitaire(["8S AD", "8C 4H"]))

with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    gridwalk.parse("a,b\n1,2\n3,4\n")
    gridwalk.parse("2,2\n1,2\n3,4\n", header=False)
    gridwalk.parse("1 U\nL 2\n", format="board")
for warning in caught:
    print(warning.category.__name__, warning.message)
attempt(gridwalk.parse, "1\n2 3\n4 5 6\n")
attempt(gridwalk.parse, "12\n3", strict=True, header=False)
attempt(gridwalk.solve, [[1.0, np.nan]], "dtw")
attempt(gridwalk.solve, [[1], [2]], "monotonic")
attempt(gridwalk.solve_batch, [[[1.0]], [[np.nan]]], "dtw")
