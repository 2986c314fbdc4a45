"""Turns the grids that callers pass into the items that the library takes."""

from __future__ import annotations

from typing import Any

from . import _core
from ._arrays import Array, Mask, as_array, as_walls
from ._core import Error
from ._grid import Grid

# Values, walls, and the loaded grid that has their default rules and their exits.
Item = tuple[Array, Mask | None, _core.Grid | None]


def one_item(grid: object, walls: object) -> Item:
    loaded = None
    if isinstance(grid, Grid):
        loaded = grid._loaded
        if loaded.batch:
            raise Error("the grid is a batch; use solve_batch")
        values, mask = grid._arrays[0]
    elif isinstance(grid, str):
        raise Error("the grid is a string; use load for a file or parse for text")
    else:
        values, mask = as_array(grid, "the grid")
        if values.ndim != 2:
            hint = "; use solve_batch" if values.ndim == 3 else ""
            raise Error(f"the grid must have two dimensions, not the shape {values.shape}{hint}")
    return values, as_walls(walls, values, mask), loaded


def batch_items(grids: Any, walls: Any, shapes: object) -> list[Item]:
    parts = _split(grids)
    if walls is not None and not isinstance(walls, list | tuple):
        walls, _ = as_array(walls, "walls")
    if walls is not None and (getattr(walls, "ndim", 3) != 3 or len(walls) != len(parts)):
        raise Error(f"walls must hold one mask for each of the {len(parts)} grids")
    sizes = None if shapes is None else _sizes(shapes, len(parts))
    items = []
    for index, part in enumerate(parts):
        marked = None if walls is None else walls[index]
        try:
            if isinstance(part, _Ready):
                item = part.values, as_walls(marked, part.values, part.mask), part.loaded
            else:
                item = one_item(part, marked)
            items.append(item if sizes is None else _cropped(item, *sizes[index]))
        except Error as error:
            raise Error(f"item {index}: {error}") from None
    return items


class _Ready:
    """A part of a batch that needs no conversion."""

    def __init__(self, values: Array, mask: Mask | None, loaded: _core.Grid | None) -> None:
        self.values, self.mask, self.loaded = values, mask, loaded


def _split(grids: Any) -> list[object]:
    if isinstance(grids, Grid):
        return [_Ready(values, mask, grids._loaded) for values, mask in grids._arrays]
    if isinstance(grids, list | tuple) or hasattr(grids, "__next__"):
        return list(grids)
    stack, masks = as_array(grids, "the batch")
    if stack.ndim != 3:
        raise Error(f"the batch must have three dimensions, not the shape {stack.shape}")
    return [_Ready(stack[k], None if masks is None else masks[k], None) for k in range(len(stack))]


def _sizes(shapes: object, count: int) -> list[list[int]]:
    sizes, _ = as_array(shapes, "shapes")
    if count == 0 and sizes.size == 0:
        return []
    if sizes.shape != (count, 2) or sizes.dtype.kind not in "iu":
        raise Error(
            f"shapes must be integers of the shape {(count, 2)}, not {sizes.dtype} of {sizes.shape}"
        )
    listed: list[list[int]] = sizes.tolist()
    return listed


def _cropped(item: Item, rows: int, cols: int) -> Item:
    values, walls, loaded = item
    if not (0 < rows <= values.shape[0] and 0 < cols <= values.shape[1]):
        raise Error(f"the shape {(rows, cols)} must be from (1, 1) to the grid's {values.shape}")
    return values[:rows, :cols], None if walls is None else walls[:rows, :cols], loaded
