"""The solvers. Each releases the GIL, and can be stopped with Ctrl-C."""

from __future__ import annotations

import numbers
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _core, _words
from ._arrays import as_complete_array, is_georeferenced
from ._core import Error
from ._items import as_batch, shapes_in
from ._picture import remember
from ._progress import Progress, tracked
from ._results import NoRoute, Result, Verdict
from ._rules import RuleKeywords, check_masks, in_words, pose

if TYPE_CHECKING:
    from typing_extensions import Unpack


def solve(
    grid: object,
    rules: str | None = None,
    *,
    walls: object = None,
    route: bool = True,
    threads: int = 0,
    progress: Progress = False,
    **keywords: Unpack[RuleKeywords],
) -> Result:
    """Finds the best route through a grid, or raises `NoRoute`. Bad input raises `Error`.

    `grid` is an array, nested lists, a CPU tensor, a `Pair`, or what `load` or `parse` returned.
    `rules` names a preset, and these keywords set single rules on top of it: `goal`, `steps`,
    `start`, `end`, `band`, `window`, `penalty`, `geometric`, `cell_size`, `diagonals`,
    `count_start`, `bottleneck`, `heights`, `pace`, `turn_penalty`, `facing`, `wrap`,
    `stiffness`, `gamma` and `precision`. An array needs a preset or a `goal`; with only a goal,
    the other rules are those of "lattice". Under "octile", a cell of 0 or False is a wall.

    `steps` lists words ("right", "down-right*2", "four") or (drow, dcol) pairs, in tie order.
    `start` and `end` are words ("top-left", "edges", "any"), (row, col), a list of those or a
    mask. `window` is a radius, or (first, last) for each row. `penalty` is a number, or one for
    each step. `walls` is True on walls, and masked cells are walls too. `threads` is the most to
    use; 0 means every core. `progress=True` shows a bar, and a function gets the share done.

    >>> import gridwalk
    >>> cost = [[1, 9, 1], [1, 9, 1], [1, 1, 1]]
    >>> best = gridwalk.solve(cost, goal="min", steps="four", end="top-right")
    >>> best.score, len(best.route)
    (7, 7)
    """
    item, resolved = pose(grid, walls, rules, keywords)
    threads = _words.whole(threads, "threads")
    best = tracked(progress, _core.solve, item, resolved, bool(route), threads)
    if best is None:
        raise NoRoute(_core.why_no_route(item, resolved))
    result = Result(*best)
    if result.route is not None:
        result.__dict__["_source"] = remember(grid, walls, item), resolved, threads
    return result


def solve_batch(
    grids: object,
    rules: str | None = None,
    *,
    shapes: object = None,
    walls: object = None,
    route: bool = True,
    threads: int = 0,
    progress: Progress = False,
    **keywords: Unpack[RuleKeywords],
) -> list[Result | None]:
    """Solves a three-dimensional array, a list of grids or a loaded batch, as `solve` would.

    A grid with no route gives None. `shapes` has each grid's true (rows, columns); the padding
    beyond is ignored, whatever it holds. `walls` has one mask for each grid.

    >>> import gridwalk, numpy
    >>> stack = numpy.ones((3, 2, 4))
    >>> results = gridwalk.solve_batch(stack, "monotonic", shapes=[(2, 4), (1, 3), (2, 1)])
    >>> [best and best.score for best in results]
    [4.0, 3.0, None]
    """
    batch, loaded = as_batch(grids, walls, shapes, rules)
    preset = _words.word(rules, "rules")
    has_crs = any(map(is_georeferenced, grids if isinstance(grids, list | tuple) else [grids]))
    resolved = _core.resolve(_core.Task.SOLVE, preset, in_words(keywords), loaded, batch, has_crs)
    check_masks(keywords, shapes_in(batch))
    threads = _words.whole(threads, "threads")
    return tracked(progress, _core.solve_batch, batch, resolved, bool(route), threads, Result)


def totals(
    grid: object,
    rules: str | None = None,
    *,
    walls: object = None,
    threads: int = 0,
    progress: Progress = False,
    **keywords: Unpack[RuleKeywords],
) -> NDArray[np.float64]:
    """The best total from a start up to every cell; the worst infinity where no route arrives.

    On a map, that is the accumulated-cost surface. A maximum needs one-way moves. If no start is
    open, it raises `NoRoute`. The arguments mean what they do for `solve`.

    >>> import gridwalk
    >>> gridwalk.totals([[1, 2], [3, 4]], "monotonic").tolist()
    [[1.0, 3.0], [-inf, 5.0]]
    """
    item, resolved = pose(grid, walls, rules, keywords)
    table = tracked(progress, _core.totals, item, resolved, _words.whole(threads, "threads"))
    if why := _core.why_no_start(item, resolved):
        raise NoRoute(why)
    return table


def marginals(
    grid: object,
    rules: str | None = None,
    *,
    walls: object = None,
    threads: int = 0,
    progress: Progress = False,
    **keywords: Unpack[RuleKeywords],
) -> NDArray[np.float64]:
    """The score's derivative by every cell, for one-way moves; all 0 if there is no route.

    Under plain steps and a `gamma`, that is how likely a route is to pass the cell. Without a
    `gamma`, it follows the best route. The arguments mean what they do for `solve`.

    >>> import gridwalk
    >>> gridwalk.marginals([[0, 0], [0, 0]], "dtw", gamma=1).round(2).tolist()
    [[1.0, 0.33], [0.33, 1.0]]
    """
    item, resolved = pose(grid, walls, rules, keywords)
    return tracked(progress, _core.marginals, item, resolved, _words.whole(threads, "threads"))


def count_routes(
    grid: object,
    rules: str | None = None,
    best: bool = False,
    mod: int | None = None,
    *,
    walls: object = None,
    progress: Progress = False,
    **keywords: Unpack[RuleKeywords],
) -> int:
    """The number of routes, or of the best ones, for one-way moves.

    Without `mod`, a number past 2**63 - 1 is an `Error`. So is `best` where sums are floating. The
    other arguments mean what they do for `solve`.

    >>> import gridwalk
    >>> cells = [[1, 1, 1], [1, 1, 0], [1, 1, 1]]
    >>> gridwalk.count_routes(cells, "lattice"), gridwalk.count_routes(cells, "lattice", best=True)
    (6, 3)
    """
    if mod is not None and not (isinstance(mod, numbers.Integral) and 1 <= int(mod) < 2**63):
        raise Error(f"mod must be a whole number from 1 to 2**63 - 1, not {mod!r}")
    item, resolved = pose(grid, walls, rules, keywords, _core.Task.COUNT)
    only_best = bool(_words.flag(best, "best"))
    return tracked(
        progress, _core.count_routes, item, resolved, only_best, None if mod is None else int(mod)
    )


def verify(
    grid: object,
    answer: Result | tuple[float, object] | float | None,
    rules: str | None = None,
    *,
    walls: object = None,
    threads: int = 0,
    progress: Progress = False,
    **keywords: Unpack[RuleKeywords],
) -> Verdict:
    """Accepts any best answer: a `Result`, (score, route), a score, or None for "no route".

    The other arguments mean what they do for `solve`.

    >>> import gridwalk
    >>> gridwalk.verify([[1, 2], [3, 4]], (7, [(0, 0), (0, 1), (1, 1)]), "lattice")
    Verdict(accepted=False, reason='the route is legal and scores 7, but the best is 8')
    """
    item, resolved = pose(grid, walls, rules, keywords)
    score, cells = (None, None) if answer is None else _claim(answer)
    return Verdict(
        *tracked(
            progress, _core.verify, item, resolved, score, cells, _words.whole(threads, "threads")
        )
    )


def _claim(answer: Any) -> tuple[float, NDArray[np.int32] | None]:
    score, route = answer, None
    if isinstance(answer, Result):
        score, route = answer.score, answer.route
    elif isinstance(answer, tuple) and len(answer) == 2:
        score, route = answer
    if not isinstance(score, numbers.Real):
        raise Error("an answer is a Result, (score, route), a score or None")
    if isinstance(score, numbers.Integral) and -(2**63) <= int(score) < 2**63:
        number: float = int(score)
    else:
        try:
            number = float(score)
        except OverflowError:
            raise Error("the answer's score is beyond any 64-bit number") from None
    if route is None:
        return number, None
    _words.refuse_index_arrays(route, "the route")
    cells = as_complete_array(route, "the route")
    if cells.shape[1:] != (2,) or not len(cells) or cells.dtype.kind not in "iu":
        raise Error("a route is one or more (row, column) pairs of integers")
    return number, _words.as_cells(cells, "the route")
