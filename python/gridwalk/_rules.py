"""The keywords that set single rules, which every function that takes rules shares."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, TypedDict

import numpy as np

from . import _core, _words
from ._core import Error
from ._items import Item, is_boolean, one_item, shape_of, with_false_as_walls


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
    cell_size: float | Iterable[float] | None
    count_start: bool | None


# Each checks a keyword's value, and gives it the form that `_core.Rules.set` takes.
_READERS: dict[str, Callable[[Any, str], object]] = {
    "goal": _words.word,
    "steps": _words.steps,
    "start": _words.place,
    "end": _words.place,
    "band": _words.whole,
    "window": _words.window,
    "penalty": _words.penalty,
    "geometric": _words.flag,
    "precision": _words.word,
    "diagonals": _words.word,
    "cell_size": _words.cell_size,
    "count_start": _words.flag,
}


def check_keywords(keywords: Mapping[str, object]) -> None:
    for name in keywords:
        if name not in _READERS:
            raise TypeError(f"unexpected keyword argument {name!r} (rules: {', '.join(_READERS)})")


def resolve(
    loaded: _core.Grid | None, preset: str | None, keywords: Mapping[str, object]
) -> _core.Rules:
    """The preset, or else the loaded grid's own rules, with the keywords set on top."""
    check_keywords(keywords)
    if loaded is None and preset is None and keywords.get("goal") is None:
        raise Error('an array needs a preset, such as "dtw", or goal="min" or goal="max"')
    rules = _core.make_rules(loaded, _words.word(preset, "rules"))
    for name, value in keywords.items():
        if value is not None:
            rules.set(name, _READERS[name](value, name))
    if loaded is not None and keywords.get("cell_size") is None:
        rules.set("cell_size", loaded.cell_size if rules.geometric else (1.0, 1.0))
    if doubt := rules.doubt():
        warnings.warn(doubt, stacklevel=_callers_level())
    return rules


def pose(
    grid: object, walls: object, preset: str | None, keywords: Mapping[str, object]
) -> tuple[Item, _core.Rules]:
    """One grid and its rules, as the library takes them."""
    item = one_item(grid, walls, preset)
    rules = resolve(item[2], preset, keywords)
    if keywords:
        check_masks(keywords, [shape_of(item)])
    warn_of_zeros(item, preset, rules)
    return with_false_as_walls(item) if preset == "octile" else item, rules


def warn_of_zeros(item: Item, preset: str | None, rules: _core.Rules) -> None:
    octile, boolean = preset == "octile", is_boolean(item)
    if octile != boolean and (doubt := _core.doubt_about_zeros(item, boolean, rules, octile)):
        warnings.warn(doubt, stacklevel=_callers_level())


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


def _callers_level() -> int:
    """The `stacklevel` at which this function's caller warns outside the package."""
    level = 1
    while sys._getframe(level).f_globals.get("__package__") == __package__:
        level += 1
    return level
