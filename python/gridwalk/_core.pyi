import os
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

__version__: str

_Item: TypeAlias = tuple[NDArray[Any], NDArray[np.bool_] | None, Grid | None]
_Best: TypeAlias = tuple[int | float, NDArray[np.int64] | None] | None

class Error(ValueError): ...
class Rules: ...
class LoadOptions: ...

class Grid:
    @property
    def batch(self) -> bool: ...
    @property
    def warnings(self) -> list[str]: ...
    def arrays(self) -> list[tuple[NDArray[Any], NDArray[np.bool_] | None]]: ...

def make_rules(
    loaded: Grid | None,
    preset: str | None,
    goal: str | None,
    steps: str | None,
    start: str | None,
    end: str | None,
    band: int | None,
    geometric: bool | None,
    precision: str | None,
    /,
) -> Rules: ...
def solve(item: _Item, rules: Rules, route: bool, threads: int, /) -> _Best: ...
def solve_batch(items: list[_Item], rules: Rules, route: bool, threads: int, /) -> list[_Best]: ...
def picture(item: _Item, rules: Rules, score: float, threads: int, /) -> str | None: ...
def totals(item: _Item, rules: Rules, threads: int, /) -> NDArray[np.float64]: ...
def verify(
    item: _Item,
    rules: Rules,
    score: float | None,
    cells: NDArray[np.int32] | None,
    threads: int,
    /,
) -> tuple[bool, str]: ...
def make_load_options(
    format: str | None,
    header: bool | None,
    rules: str | None,
    tiles: list[str],
    portals: list[str],
    strict: bool,
    /,
) -> LoadOptions: ...
def load(path: str | os.PathLike[str], options: LoadOptions, /) -> Grid: ...
def parse(content: bytes, options: LoadOptions, /) -> Grid: ...
def board_from_rows(rows: list[str], /) -> Grid: ...
def cards_from_rows(rows: list[str], /) -> Grid: ...
