"""Lets a result draw its grid later, without keeping a large one alive."""

from __future__ import annotations

import weakref
from typing import Any, TypeAlias

from . import _core
from ._items import Item, one_item

_MOST_HELD = 65536
_MOST_COPIED = 2500

# The item itself, or weak references to the arguments that it was made from.
_Memory: TypeAlias = "Item | list[weakref.ref[Any]] | None"


def remember(grid: object, walls: object, item: Item) -> _Memory:
    values, mask, loaded = item
    if isinstance(values, _core.Pair):
        # A Pair is as small as its sequences, but its mask is not.
        return item if mask is None and sum(values.shape) <= _MOST_HELD else _weakly(grid, walls)
    # A small view would keep all of its base alive.
    view = loaded is None and values.base is not None
    if values.size <= (_MOST_COPIED if view else _MOST_HELD):
        if mask is not None and mask.base is not None:
            mask = mask.copy()
        return values.copy() if view else values, mask, loaded
    return _weakly(grid, walls)


def _weakly(grid: object, walls: object) -> _Memory:
    try:
        return [weakref.ref(argument) for argument in (grid, walls) if argument is not None]
    except TypeError:  # A list has no weak references.
        return None


def draw(source: tuple[_Memory, _core.Rules, int], score: float) -> str | None:
    memory, rules, threads = source
    try:
        if isinstance(memory, list):
            grid, *walls = arguments = [reference() for reference in memory]
            if any(argument is None for argument in arguments):
                return None
            memory = one_item(grid, walls[0] if walls else None)
        return None if memory is None else _core.picture(memory, rules, score, threads)
    except _core.Error:  # The cells have changed into something that cannot be solved.
        return None
