"""Many least-cost searches on one grid."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _core, _words
from ._arrays import as_array
from ._core import Error
from ._grid import check_version, described
from ._items import Item, shape_of
from ._lazy import lazy
from ._progress import Progress, tracked
from ._results import NoRoute, Result
from ._rules import RuleKeywords, check_masks, in_words, pose

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Map:
    """A grid and its rules, checked and copied once. A query then costs what it explores.

    It takes the grid, walls and rules of `solve`, except `start` and `end`, which a query gives.
    It needs a preset or `steps`. Unless it is a bottleneck, the goal is "min" and no cell
    may be negative.

    Assign to it as to an array: `land[2:5, 7] = numpy.inf` builds a wall. Any number of threads may
    query and edit one `Map`.

    >>> import gridwalk, numpy
    >>> ground = numpy.array([[1, 1, 1], [0, 0, 1], [1, 1, 1]], dtype=bool)
    >>> land = gridwalk.Map(ground, "octile")
    >>> land.solve((0, 0), (2, 0)).score
    6.0
    """

    def __init__(
        self,
        grid: object,
        rules: str | None = None,
        *,
        walls: object = None,
        **keywords: Unpack[RuleKeywords],
    ) -> None:
        words = in_words(keywords)
        item, resolved = pose(grid, walls, rules, keywords, _core.Task.MAP, words)
        if "heights" in words:  # They are kept for pickling, and the caller's may change.
            values, mask, _ = words["heights"]
            words["heights"] = values.copy(), None if mask is None else mask.copy(), None
            words["cell_size"] = resolved.cell_size
            words["wrap"] = "true" if resolved.wrap else "false"
        self._build(item, resolved, rules, words)

    def _build(
        self, item: Item, rules: _core.Rules, preset: str | None, words: dict[str, Any]
    ) -> None:
        self._shape = shape_of(item)
        self._map = _core.Map(item, rules)
        description = None if item[2] is None else item[2].description()
        self._recipe = {"description": description, "preset": preset, "rules": words}

    @property
    def shape(self) -> tuple[int, ...]:
        """(rows, columns)."""
        return self._shape

    def __getstate__(self) -> dict[str, Any]:
        return {"version": 1, "cells": self._map.newest().arrays(), **self._recipe}

    def __setstate__(self, state: dict[str, Any]) -> None:
        check_version(state, "Map")
        values, walls = state["cells"]
        description, preset, words = state["description"], state["preset"], state["rules"]
        loaded = None if description is None else described([(values, walls)], description)
        item = as_array(values, "the grid")[0], walls, loaded
        rules = _core.resolve(_core.Task.RESTORE, preset, words, [loaded], [item])
        self._build(item, rules, preset, words)

    def __setitem__(self, index: Any, value: Any) -> None:
        """Sets cells; inf or `numpy.ma.masked` is a wall. A refused edit changes nothing."""
        rows, cols = self._shape
        picked = [
            np.broadcast_to(axis, self._shape)[index]
            for axis in (self._counting[:rows, None], self._counting[:cols])
        ]
        values, mask = as_array(value, "the value")
        if (
            values.dtype.kind in "iu"
            and values.size
            and max(int(values.max()), -int(values.min())) > 2**53
        ):
            raise Error("a whole value must be at most 2**53, or it could be rounded")
        reals = np.where(False if mask is None else mask, self._map.wall, values.astype(np.float64))
        if reals.size != 1:
            try:
                reals = np.broadcast_to(reals, np.shape(picked[0]))
            except ValueError:
                raise Error(
                    f"the values have the shape {reals.shape}, but the cells {np.shape(picked[0])}"
                ) from None
        self._map.set(np.stack(picked, axis=-1).reshape(-1, 2), np.ravel(reals))

    @lazy
    def _counting(self) -> NDArray[np.int32]:
        return np.arange(max(self._shape), dtype=np.int32)

    def prepare(self, *, progress: Progress = False) -> None:
        """Makes queries quicker, where every open cell of an octile map costs the same.

        It takes about as long as 17 calls of `field`, and keeps 32 bytes a cell. On any other map
        it does nothing.
        """
        tracked(progress, self._map.prepare)

    def solve(
        self,
        start: _words.Place,
        end: _words.Place,
        route: bool = True,
        *,
        facing: str | _words.Cell | None = None,
        progress: Progress = False,
    ) -> Result:
        """A best route, or `NoRoute`. Where sums are float64, it is best up to rounding.

        Under a turn penalty, `facing` is the step before the first, in place of the map's own.
        """
        step = None if facing is None else _words.pair(facing, ":", "facing")
        places = self._place(start, "start"), self._place(end, "end")
        best = tracked(progress, self._map.solve, *places, bool(route), step)
        if best is None:
            raise NoRoute(self._map.newest().why_no_route(*places))
        return Result(*best)

    def solve_many(
        self,
        starts: object,
        ends: object,
        route: bool = True,
        threads: int = 0,
        *,
        progress: Progress = False,
    ) -> list[Result | None]:
        """Solves from each (row, col) of `starts` to that of `ends`. None means no route.

        >>> import gridwalk
        >>> land = gridwalk.Map([[1, 2, 3]], goal="min", steps="four")
        >>> [best.score for best in land.solve_many([(0, 0), (0, 2)], [(0, 1), (0, 0)])]
        [3, 6]
        """
        cells = _cells(starts, "starts"), _cells(ends, "ends")
        return tracked(
            progress,
            self._map.solve_many,
            *cells,
            bool(route),
            _words.whole(threads, "threads"),
            Result,
        )

    def cost_matrix(
        self, starts: object, ends: object = None, threads: int = 0, *, progress: Progress = False
    ) -> NDArray[np.float64]:
        """The least total from each (row, col) of `starts` to each of `ends`; inf for no route.

        Without `ends`, they are the starts.

        >>> import gridwalk
        >>> gridwalk.Map([[1, 1, 5]], "terrain").cost_matrix([(0, 0), (0, 2)]).tolist()
        [[0.0, 4.0], [4.0, 0.0]]
        """
        rows = _cells(starts, "starts")
        cols = rows if ends is None else _cells(ends, "ends")
        return tracked(
            progress, self._map.cost_matrix, rows, cols, _words.whole(threads, "threads")
        )

    def field(
        self,
        start: _words.Place,
        limit: float | None = None,
        *,
        threads: int = 0,
        progress: Progress = False,
    ) -> Field:
        """The best routes from the starts to every cell whose total is at most `limit`.

        If no start is open, it raises `NoRoute`.
        """
        bound = None if limit is None else _words.real(limit, "limit")
        place, threads = self._place(start, "start"), _words.whole(threads, "threads")
        return Field(self, place, bound, threads=threads, progress=progress)

    def _place(self, value: Any, name: str) -> str | NDArray[np.int32]:
        place = _words.place(value, name)
        if not isinstance(place, str):
            check_masks({name: value}, [self._shape])
        return place

    def __repr__(self) -> str:
        return f"<gridwalk.Map {' x '.join(map(str, self._shape))}>"


class Field:
    """What `Map.field` found. Its arrays are made when first read, and no later edit changes them.

    >>> import gridwalk
    >>> field = gridwalk.Map([[1, 1, 1, 1, 1, 1]], "terrain").field([(0, 5), (0, 0)], limit=1)
    >>> field.totals.tolist(), field.source.tolist()
    ([[0.0, 1.0, inf, inf, 1.0, 0.0]], [[1, 1, -1, -1, 0, 0]])
    >>> field.route_to((0, 4)).route.tolist()
    [[0, 5], [0, 4]]
    """

    def __init__(
        self,
        land: Map,
        start: str | NDArray[np.int32] = "",
        limit: float | None = None,
        *,
        threads: int = 0,
        progress: Progress = False,
    ) -> None:
        if not isinstance(land, Map):
            raise TypeError("a Field comes from Map.field")
        self._version = land._map.newest()
        self._recipe = land._recipe
        self._field = tracked(progress, self._version.field, start, limit, threads)
        if why := self._version.why_no_start(start):
            raise NoRoute(why)
        self._query = {
            "start": start if isinstance(start, str) else start.copy(),
            "limit": limit,
        }

    def __getstate__(self) -> dict[str, Any]:
        return {"version": 1, "cells": self._version.arrays(), **self._recipe, **self._query}

    def __setstate__(self, state: dict[str, Any]) -> None:
        check_version(state, "Field")
        start = state["start"]
        start = start if isinstance(start, str) else np.array(start, np.int32)
        land = Map.__new__(Map)
        land.__setstate__(state)
        Field.__init__(self, land, start, state["limit"])

    @lazy
    def totals(self) -> NDArray[np.float64]:
        """The least total from a start up to each cell; inf where it was not reached."""
        return self._field.totals()

    @lazy
    def source(self) -> NDArray[np.int64]:
        """Where each cell's route begins, or -1.

        That is a position in the list of starts, or in row-major order for a mask or a word.
        """
        return self._field.source()

    @lazy
    def step(self) -> NDArray[np.int8]:
        """The row of `steps` into each cell: -1 at a start or out of reach, -2 by a portal."""
        return self._field.step()

    @lazy
    def steps(self) -> NDArray[np.int64]:
        """A row (drow, dcol) for each step."""
        return self._field.steps()

    def route_to(self, cell: _words.Cell) -> Result:
        """The best route to one (row, col), or `NoRoute`."""
        ((row, col),) = _cells([cell], "the cell").tolist()
        best = self._field.route_to(row, col)
        if best is None:
            raise NoRoute(f"no route: {row},{col} is a wall, out of reach or past the limit")
        return Result(*best)


def _cells(pairs: Any, name: str) -> NDArray[np.int32]:
    wrong = Error(f"{name} must be given as (row, col), in integers")
    cells = _words.cells_or_mask(pairs, name)
    if cells is None:
        raise wrong
    if cells.shape[:1] == (0,):
        return np.empty((0, 2), np.int32)
    if cells.shape[1:] != (2,) or cells.dtype.kind not in "iu":
        raise wrong
    return _words.as_cells(cells, name)
