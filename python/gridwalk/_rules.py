"""The keywords that set single rules, which every function that takes rules shares."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, TypedDict

import numpy as np

from . import _core, _words
from ._arrays import as_array, is_georeferenced
from ._core import Error
from ._grid import Grid
from ._items import Item, one_item, shape_of


class RuleKeywords(TypedDict, total=False):
    goal: str | None
    steps: _words.Steps | None
    start: _words.Place | None
    end: _words.Place | None
    band: int | None
    window: int | tuple[Any, Any] | None
    penalty: float | Iterable[float] | None
    geometric: bool | None
    precision: str | None
    diagonals: str | None
    cell_size: float | Iterable[Any] | None
    count_start: bool | None
    bottleneck: bool | None
    heights: object
    pace: str | tuple[Any, Any] | None
    turn_penalty: float | None
    facing: str | _words.Cell | None
    wrap: bool | None
    stiffness: float | None
    gamma: float | None


def _heights(value: object, name: str) -> Item:
    if isinstance(value, Grid) and len(value.shape) == 2:
        return one_item(value, None)
    values, mask = as_array(value.values if isinstance(value, Grid) else value, name)
    if values.ndim != 2:
        hint = "; for a raster, use gridwalk.raster" if values.shape[:-2] == (1,) else ""
        raise Error(
            f"{name} must have the grid's two dimensions, not the shape {values.shape}{hint}"
        )
    return values, mask, None


# For each kind of value, the function that checks it and converts it for `_core.resolve`.
_FORMS: dict[str, Callable[[Any, str], object]] = {
    "word": _words.word,
    "boolean": lambda value, name: "true" if _words.flag(value, name) else "false",
    "whole": lambda value, name: str(_words.whole(value, name)),
    "number": lambda value, name: repr(_words.real(value, name)),
    "step": lambda value, name: _words.pair(value, ":", name),
    "pace": _words.pace,
    "heights": _heights,
    "numbers": _words.amounts,
    "size": _words.cell_size,
    "steps": _words.steps,
    "place": _words.place,
    "window": _words.window,
}
_READERS = {name: _FORMS[form] for name, form in _core.RULE_FORMS.items()}


def check_keywords(keywords: Mapping[str, object]) -> None:
    for name in keywords:
        if name not in _READERS:
            raise TypeError(f"unexpected keyword argument {name!r} (rules: {', '.join(_READERS)})")


def in_words(keywords: Mapping[str, object]) -> dict[str, Any]:
    """The keywords that are set, as `_core.resolve` takes them: mostly command-line strings."""
    check_keywords(keywords)
    return {
        name: _READERS[name](value, name) for name, value in keywords.items() if value is not None
    }


def pose(
    grid: object,
    walls: object,
    preset: str | None,
    keywords: Mapping[str, object],
    task: _core.Task = _core.Task.SOLVE,
    words: dict[str, Any] | None = None,
) -> tuple[Item, _core.Rules]:
    """One grid and its rules, as the library takes them. `words` is `in_words(keywords)`."""
    item = one_item(grid, walls, preset)
    words = in_words(keywords) if words is None else words
    has_crs = is_georeferenced(grid) or is_georeferenced(keywords.get("heights"))
    rules = _core.resolve(task, _words.word(preset, "rules"), words, [item[2]], [item], has_crs)
    if keywords:
        check_masks(keywords, [shape_of(item)])
    return item, rules


def check_masks(keywords: Mapping[str, Any], shapes: Collection[tuple[int, ...]] | None) -> None:
    """A mask of starts or ends must have the shape of each grid. None stands for unknown shapes."""
    for name in "start", "end":
        value = keywords.get(name)
        if value is None or isinstance(value, str) or not _words.is_mask(mask := np.asarray(value)):
            continue
        if shapes is None:
            raise Error(f"{name} must be a word or cells here, and not a mask")
        for shape in shapes:
            if mask.shape != shape:
                raise Error(f"{name} has the shape {mask.shape}, but the grid has {shape}")
