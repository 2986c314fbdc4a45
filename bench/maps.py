"""Races cost surfaces beside scikit-image, and queries on a map beside tcod and pyastar2d."""

import runpy
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import gridwalk
import numpy as np
import pyastar2d
import seam_carving
import tcod.path
from matplotlib.cbook import get_sample_data
from numpy.typing import NDArray
from PIL import Image
from race import Contender, Race, whole_process
from scipy import ndimage
from skimage.graph import MCP, MCP_Geometric

RANDOM = np.random.default_rng(1)
SIDE = 2000
Ground = NDArray[np.bool_]
Query = tuple[tuple[int, int], tuple[int, int]]


def elevations() -> tuple[Any, Any]:
    """The Jacksboro fault's, scaled up; and the size of a cell."""
    with get_sample_data("jacksboro_fault_dem.npz") as model:  # type: ignore[union-attr]
        heights = model["elevation"].astype(float)  # type: ignore[index]
    zoom = SIDE / np.array(heights.shape)
    return ndimage.zoom(heights, zoom), 90 / zoom


def slopes() -> Any:
    """1 plus the slope in degrees."""
    heights, size = elevations()
    gradient = np.gradient(heights, *size)
    return 1 + np.degrees(np.arctan(np.hypot(*gradient)))


def surface(name: str, cost: Any, terrain: bool) -> Race:
    start = (SIDE // 3, SIDE // 2)
    rules: dict[str, Any] = {} if terrain else {"steps": "four", "geometric": False}

    def theirs() -> float:
        search = (MCP_Geometric if terrain else MCP)(cost, fully_connected=terrain)
        return float(search.find_costs([start])[0][-1, -1])

    contenders: dict[str, Contender] = {
        "gridwalk": lambda: gridwalk.totals(cost, "terrain", start=start, **rules)[-1, -1],
        "scikit-image": theirs,
    }
    return f"maps: surface, {'terrain' if terrain else 'four-way'}, {name}", contenders, 1e-12


def walking() -> Race:
    (heights, size), ground, cost = elevations(), np.ones((SIDE, SIDE)), slopes()

    def run(cells: Any, **keywords: Any) -> None:
        gridwalk.totals(cells, "terrain", start=(SIDE // 3, SIDE // 2), cell_size=size, **keywords)

    contenders: dict[str, Contender] = {
        "terrain, on the slopes": partial(run, cost),
        "Tobler's pace": partial(run, ground, heights=heights),
        "r.walk's pace": partial(run, ground, heights=heights, pace="langmuir"),
    }
    return "maps: a walking surface", contenders, 0


def knights() -> Race:
    cost = slopes()[:1500, :1500].copy()

    def run(steps: str) -> None:
        gridwalk.totals(cost, "terrain", start=(500, 750), steps=steps)

    contenders: dict[str, Contender] = {name: partial(run, name) for name in ("eight", "sixteen")}
    return "maps: knight's moves, a surface of 1500 x 1500", contenders, 0


def maze(side: int) -> Ground:
    """Corridors one cell wide, with one way between any two cells."""
    ground = np.zeros((side, side), dtype=np.bool_)
    ground[0, 0] = True
    path = [(0, 0)]
    for draw in RANDOM.integers(0, 12, side * side).tolist():
        if not path:
            break
        row, col = path[-1]
        around = [(row - 2, col), (row + 2, col), (row, col - 2), (row, col + 2)]
        fresh = [to for to in around if min(to) >= 0 and max(to) < side and not ground[to]]
        if not fresh:
            path.pop()
            continue
        path.append(to := fresh[draw % len(fresh)])
        ground[to] = ground[(row + to[0]) // 2, (col + to[1]) // 2] = True
    return ground


def spiral(side: int) -> Ground:
    """One corridor from the top-left corner to the middle."""
    ground = np.zeros((side, side), dtype=np.bool_)
    for near in range(0, side // 2 + 1, 2):
        far = side - 1 - near
        ground[near, max(near - 2, 0) : far + 1] = ground[near : far + 1, far] = True
        ground[far, near : far + 1] = ground[near + 2 : far + 1, near] = True
    return ground


def worst_cases() -> Race:
    """The squares are no use on these, so the measure is the same search on open ground."""
    ones = np.ones((SIDE + 1, SIDE + 1))
    solve = partial(gridwalk.solve, goal="min", steps="four")

    def run(cost: Any, **keywords: Any) -> None:
        solve(cost, **keywords)

    contenders: dict[str, Contender] = {
        "open ground": partial(run, ones),
        "a maze": partial(run, ones, walls=~maze(SIDE + 1)),
        "a spiral": partial(run, ones, walls=~spiral(SIDE + 1), end=(SIDE // 2, SIDE // 2)),
        "a spiral of costs": partial(run, 1 + 1e9 * ~spiral(SIDE + 1), end=(SIDE // 2, SIDE // 2)),
        "a plateau of zeros": partial(run, 0 * ones),
    }
    return "maps: worst cases, four-way, with the route", contenders, 0


def game_map(folder: Path | None) -> tuple[str, Ground, list[Query], list[Query]]:
    """Its name, its ground, a sample of all its queries, and those under 20 long."""
    if folder:
        ground = ~gridwalk.load(folder / "AcrosstheCape.map").walls
        table = np.loadtxt(folder / "AcrosstheCape.map.scen", skiprows=1, usecols=(5, 4, 7, 6, 8))
        cells, short = table[:, :4].astype(int), table[:, 4] < 20
        name, sample, near = "AcrosstheCape", cells[::30], cells[short]
    else:
        parts, _ = ndimage.label(ndimage.gaussian_filter(RANDOM.normal(size=(768, 768)), 6) > -0.02)
        ground = parts == np.bincount(parts[parts > 0]).argmax()
        pairs = RANDOM.choice(np.argwhere(ground), (100, 2))
        ends = np.clip(pairs[:, 0] + RANDOM.integers(-6, 7, (100, 2)), 0, 767)
        name, sample = "random islands", pairs.reshape(-1, 4)
        near = np.hstack([pairs[:, 0], ends])[
            ground[tuple(ends.T)] & (ends != pairs[:, 0]).any(axis=1)
        ]
    every, close = ([((a, b), (c, d)) for a, b, c, d in some.tolist()] for some in (sample, near))
    return name, ground, every, close


def total(length: Callable[..., float], queries: list[Query], scored: bool = True) -> Contender:
    def run() -> float | None:
        lengths = sum(length(start, end) for start, end in queries)
        return lengths if scored else None

    return run


def queries(folder: Path | None) -> Iterator[Race]:
    name, ground, every, close = game_map(folder)
    four, octile = gridwalk.Map(ground, "octile", steps="four"), gridwalk.Map(ground, "octile")
    prepared = gridwalk.Map(ground, "octile")
    prepared.prepare()
    weights = np.where(ground, 1, np.inf).astype(np.float32)
    straight, eight = (tcod.path.AStar(ground.astype(np.int8), cost) for cost in (0, 2**0.5))
    for which, some in (f"{len(every)} of all", every), (f"{len(close)} under 20 long", close):
        contenders = {
            "gridwalk": total(lambda a, b: four.solve(a, b).score, some),
            "pyastar2d": total(lambda a, b: len(pyastar2d.astar_path(weights, a, b)) - 1, some),
            # Its routes are not always the shortest, and it cuts corners.
            "tcod": total(lambda a, b: len(straight.get_path(*a, *b)), some, scored=False),
        }
        yield f"maps: four-way on {name}, {which}", contenders, 0
        contenders = {
            "gridwalk": total(lambda a, b: octile.solve(a, b).score, some),
            "only after prepare()": total(lambda a, b: prepared.solve(a, b).score, some),
            "tcod": total(lambda a, b: len(eight.get_path(*a, *b)), some, scored=False),
        }
        yield f"maps: octile on {name}, {which}", contenders, 1e-12

    def edit() -> None:
        octile[every[0][0]] = False
        octile[every[0][0]] = True

    def edit_and_ask() -> None:
        edit()
        octile.solve(*every[len(every) // 2])

    turning = gridwalk.Map(ground, "octile", turn_penalty=3)
    contenders = {
        "one query": total(lambda a, b: octile.solve(a, b).score, [every[len(every) // 2]], False),
        "two edits": edit,
        "two edits, and the query": edit_and_ask,
        "the query with a turn penalty": total(
            lambda a, b: turning.solve(a, b).score, [every[len(every) // 2]], False
        ),
        "a new Map, and prepare()": lambda: gridwalk.Map(ground, "octile").prepare(),
    }
    yield f"maps: edits and turns on {name}", contenders, 0


def maze_queries() -> Race:
    ground = maze(511)
    some = [((a, b), (c, d)) for a, b, c, d in (2 * RANDOM.integers(0, 256, (20, 4))).tolist()]
    plain, prepared = gridwalk.Map(ground, "octile"), gridwalk.Map(ground, "octile")
    prepared.prepare()
    theirs = tcod.path.AStar(ground.astype(np.int8), 2**0.5)
    contenders = {
        "gridwalk": total(lambda a, b: plain.solve(a, b).score, some),
        "only after prepare()": total(lambda a, b: prepared.solve(a, b).score, some),
        "tcod": total(lambda a, b: len(theirs.get_path(*a, *b)), some, scored=False),
    }
    return "maps: 20 octile queries in a maze of 511 x 511", contenders, 0


def short_queries(rules: str) -> Race:
    contenders = {}
    for side in 100, 4000:
        cost = RANDOM.random((side, side))
        land = gridwalk.Map(cost > 0.02 if rules == "octile" else 1 + cost, rules)
        starts = RANDOM.integers(0, side - 10, (3000, 2)).tolist()
        some = [
            ((a, b), (a + 4, b + 10)) for a, b in starts if cost[a, b] > 0.02 < cost[a + 4, b + 10]
        ]
        length = partial(lambda land, a, b: land.solve(a, b).score, land)
        contenders[f"{side} x {side}"] = total(length, some[:2000], scored=False)
    return f"maps: 2000 ten-cell queries, each somewhere else, {rules}", contenders, 0


def seams() -> Race:
    carve = runpy.run_path(str(Path(__file__).parents[1] / "examples/carve_seams.py"))["carve"]
    with Image.open(str(get_sample_data("grace_hopper.jpg", asfileobj=False))) as photograph:
        pixels = np.asarray(photograph.resize((1024, 1200)))
    contenders: dict[str, Contender] = {
        "the example": lambda: carve(pixels, 100).shape[1],
        "seam-carving": lambda: seam_carving.resize(pixels, (924, 1200)).shape[1],
    }
    return "maps: 100 seams from a photograph of 1200 x 1024", contenders, 0


def races(folder: Path | None) -> Iterator[Race]:
    for name, cost in ("random", RANDOM.random((SIDE, SIDE))), ("slopes", slopes()):
        yield surface(name, cost, terrain=True)
        yield surface(name, cost, terrain=False)
    yield walking()
    yield knights()
    yield worst_cases()
    yield from queries(folder)
    yield maze_queries()
    yield short_queries("octile")
    yield short_queries("terrain")
    yield seams()
    yield whole_process(
        "maps: a plain ten-cell solve on 20,000 x 20,000",
        "cost = numpy.broadcast_to(1 + random.random(20_000, 'float32'), (20_000, 20_000))",
        "gridwalk.solve(cost, 'terrain', start=(9000, 9000), end=(9004, 9010))",
    )
