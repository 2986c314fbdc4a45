"""Times each rule through the main calls, over the same call without it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import gridwalk
import numpy as np
from maps import SIDE, elevations, slopes
from race import Contender, Race

RANDOM = np.random.default_rng(1)
Keywords = dict[str, Any]

ONE_WAY: dict[str, Keywords] = {
    "max": {"goal": "max"},
    "a penalty": {"penalty": 0.5},
    "three penalties": {"penalty": [0.1, 0.2, 0.3]},
    "symmetric2": {"steps": "symmetric2"},
    "symmetricP1": {"steps": "symmetricP1"},
    "asymmetric": {"steps": "asymmetric"},
    "a weight of 0": {"steps": "asymmetricP0"},
    "a step of 1:3": {"steps": "right,down,1:3"},
    "from edge to edge": {"start": "top", "end": "bottom"},
    "an end anywhere": {"end": "any"},
    "an uncounted start": {"count_start": False},
    "geometric": {"geometric": True},
    "diagonals": {"diagonals": "both-open"},
    "bottleneck": {"bottleneck": True},
    "float32": {"precision": "float32"},
    "a turn penalty": {"turn_penalty": 0.5},
}


def unscored(call: Callable[..., object], *arguments: Any, **keywords: Any) -> Contender:
    def run() -> None:
        call(*arguments, **keywords)

    return run


def each_rule(title: str, call: Callable[..., object], rules: dict[str, Keywords]) -> Race:
    contenders = {name: unscored(call, **keywords) for name, keywords in rules.items()}
    return f"rules: {title}", {"plain": unscored(call)} | contenders, 0


def one_way() -> Iterator[Race]:
    def but(*names: str) -> dict[str, Keywords]:
        return {name: keywords for name, keywords in ONE_WAY.items() if name not in names}

    def walks(*shape: int) -> Any:
        return RANDOM.normal(size=shape).cumsum(-1)

    walls = {"walls": {"walls": RANDOM.random((2000, 2000)) < 0.01}}
    walls["walls"]["walls"][[0, -1]] = False
    solve = partial(gridwalk.solve, RANDOM.random((2000, 2000)), "dtw", threads=1)
    yield each_rule("solve, 2000 x 2000", solve, ONE_WAY | walls)
    pair = partial(gridwalk.dtw, walks(2000), walks(2000), "sqeuclidean", threads=1)
    yield each_rule("dtw, two of 2000", pair, ONE_WAY | walls)
    grids = RANDOM.random((4000, 16, 16))
    batch = partial(gridwalk.solve_batch, grids, "dtw", route=False, threads=1)
    yield each_rule("solve_batch, 4000 of 16 x 16", batch, ONE_WAY)
    pairs = partial(gridwalk.dtw_pairwise, walks(48, 150), metric="sqeuclidean", threads=1)
    yield each_rule("all pairs of 48 of 150", pairs, ONE_WAY)
    near = partial(gridwalk.dtw_nearest, walks(8, 100), walks(200, 100), threads=1)
    yield each_rule("nearest, 8 in 200 of 100", near, but("max"))
    mean = partial(gridwalk.dtw_average, walks(200, 60), walks(60), 1, threads=1)
    yield each_rule("a round of averaging 200 of 60", mean, but("max", "bottleneck"))
    search = partial(gridwalk.dtw_search, walks(80), walks(20_000), 5, threads=1)
    yield each_rule("5 matches of 80 in 20,000", search, but("an end anywhere"))


def on_maps() -> Iterator[Race]:
    (heights, size), cost, ground = elevations(), slopes(), np.ones((SIDE, SIDE))
    surface = partial(gridwalk.totals, rules="terrain", start=(SIDE // 3, SIDE // 2))
    walk = partial(surface, ground, heights=heights, cell_size=size)
    degrees = np.tan(np.radians(np.arange(-60, 61)))
    paces: dict[str, Contender] = {
        "Tobler's": unscored(walk),
        "a table of 5": unscored(walk, pace=([-2, -0.1, 0, 0.3, 2], [9, 0.6, 0.7, 2, 30])),
        "a table of 121": unscored(walk, pace=(degrees, 0.6 * np.exp(3.5 * abs(degrees + 0.05)))),
    }
    yield "rules: paces, a surface of 2000 x 2000", paces, 0
    flood: Keywords = {"geometric": False, "bottleneck": True}
    floods: dict[str, Contender] = {
        "terrain": unscored(surface, cost),
        "bottleneck": unscored(surface, heights, **flood),
        "bottleneck under max": unscored(surface, heights, goal="max", **flood),
    }
    yield "rules: floods, a surface of 2000 x 2000", floods, 0
    rules: dict[str, Keywords] = {
        "a penalty": {"penalty": 0.5},
        "sixteen": {"steps": "sixteen"},
        "a step of 1:3": {"steps": "eight,1:3"},
        "diagonals": {"diagonals": "one-open"},
        "bottleneck": flood,
        "heights": {"heights": heights[:1000, :1000], "cell_size": size},
        "float32": {"precision": "float32"},
        "a turn penalty": {"turn_penalty": 5},
    }
    route = partial(gridwalk.solve, cost[:1000, :1000].copy(), "terrain")
    yield each_rule("a route on terrain, 1000 x 1000", route, rules)


def races() -> Iterator[Race]:
    yield from one_way()
    yield from on_maps()
