"""Turns the grids that callers pass into the items that the library takes."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from . import _core
from ._arrays import Array, Mask, as_array, as_complete_array, as_triangle, as_walls
from ._core import Error
from ._grid import Grid
from ._pair import Pair

# Values or a Pair, walls, and the loaded grid that has their default rules and their exits.
Item = tuple[Array | _core.Pair, Mask | None, _core.Grid | None]
# A list of items, one item of three dimensions, or a loaded batch.
Batch = list[Item] | Item | _core.Grid


def shape_of(item: Item) -> tuple[int, ...]:
    return tuple(item[0].shape)


def shapes_in(batch: Batch) -> set[tuple[int, ...]]:
    if isinstance(batch, _core.Grid):
        return {batch.shape}
    return {shape_of(item) for item in batch} if isinstance(batch, list) else {shape_of(batch)[1:]}


def one_item(grid: object, walls: object, preset: str | None = None) -> Item:
    return _walled(_item(grid, preset), walls)


def as_batch(
    grids: Any, walls: Any, shapes: object, preset: str | None = None
) -> tuple[Batch, list[_core.Grid | None]]:
    """The batch, and each loaded grid that its items come from; None stands for arrays."""
    plain = walls is None and shapes is None
    if isinstance(grids, Grid):
        if plain:
            grids._loaded.check_file()
            return grids._loaded, [grids._loaded]
        items: list[Item] = [(values, mask, grids._loaded) for values, mask in grids._arrays]
    elif isinstance(grids, list | tuple | Iterator):
        items = _each(lambda grid: _item(grid, preset), grids)
    else:
        stack, masks = as_array(grids, "the batch")
        if stack.ndim != 3:
            raise Error(f"the batch must have three dimensions, not the shape {stack.shape}")
        if shapes is None and (plain or getattr(walls, "shape", None) == stack.shape):
            return (stack, as_walls(walls, stack.shape, masks), None), [None] if len(stack) else []
        items = [(each, None if masks is None else masks[k], None) for k, each in enumerate(stack)]
    if walls is not None:
        if not isinstance(walls, list | tuple):
            marked, unknown = as_array(walls, "walls")
            walls = marked if unknown is None else (marked != 0) | unknown
        if getattr(walls, "ndim", 3) != 3 or len(walls) != len(items):
            raise Error(f"walls must hold one mask for each of the {len(items)} grids")
        items = _each(_walled, items, walls)
    if shapes is not None:
        items = _each(_cropped, items, _sizes(shapes, len(items)))
    return items, list(dict.fromkeys(item[2] for item in items))


def _item(grid: object, preset: str | None) -> Item:
    if isinstance(preset, str) and (squared := as_triangle(grid)) and _core.is_triangular(preset):
        return *squared, None
    if isinstance(grid, Grid):
        if grid._loaded.batch:
            raise Error("this is a batch, not one grid; to solve it, use solve_batch")
        return (*grid._arrays[0], grid._loaded)
    if isinstance(grid, Pair):
        return grid._cells, None, None
    if isinstance(grid, str | os.PathLike):
        raise Error(
            "the grid is a string or a path; use load for a file, parse for text, "
            "or gridwalk.raster for a GeoTIFF"
        )
    values, mask = as_array(grid, "the grid")
    if values.ndim != 2:
        hint = "; use solve_batch" if values.ndim == 3 else ""
        if hint and len(values) == 1:
            hint = "; for a raster of one band, use gridwalk.raster, or take its band with [0]"
        raise Error(f"the grid must have two dimensions, not the shape {values.shape}{hint}")
    return values, mask, None


def _each(make: Callable[..., Item], *columns: Iterable[Any]) -> list[Item]:
    """As `map`, but an error names its item."""
    items = []
    for index, arguments in enumerate(zip(*columns, strict=True)):
        try:
            items.append(make(*arguments))
        except Error as error:
            raise Error(f"item {index}: {error}") from None
    return items


def _sizes(shapes: object, count: int) -> list[list[int]]:
    sizes = as_complete_array(shapes, "shapes")
    if count == 0 and sizes.size == 0:
        return []
    if sizes.shape != (count, 2) or sizes.dtype.kind not in "iu":
        raise Error(
            f"shapes must be integers of the shape {(count, 2)}, not {sizes.dtype} of {sizes.shape}"
        )
    listed: list[list[int]] = sizes.tolist()
    return listed


def _walled(item: Item, walls: object) -> Item:
    values, mask, loaded = item
    return values, as_walls(walls, shape_of(item), mask), loaded


def _cropped(item: Item, size: list[int]) -> Item:
    values, walls, loaded = item
    rows, cols = size
    if isinstance(values, _core.Pair):
        raise Error("shapes cannot crop a Pair; slice its sequences")
    if not (0 < rows <= values.shape[0] and 0 < cols <= values.shape[1]):
        raise Error(f"the shape {(rows, cols)} must be from (1, 1) to the grid's {values.shape}")
    return values[:rows, :cols], None if walls is None else walls[:rows, :cols], loaded
