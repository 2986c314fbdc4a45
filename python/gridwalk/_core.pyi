import os
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

__version__: str

_T = TypeVar("_T")
_Item: TypeAlias = tuple[NDArray[Any] | Pair, NDArray[np.bool_] | None, Grid | None]
_Batch: TypeAlias = list[_Item] | _Item | Grid
_Best: TypeAlias = tuple[int | float, NDArray[np.int64] | None] | None

class Error(ValueError): ...

class Rules:
    def set(self, name: str, value: object, /) -> None: ...
    def doubt(self) -> str: ...

class Pair:
    def __init__(self, x: _Item, y: _Item, metric: str, /) -> None: ...
    @property
    def shape(self) -> tuple[int, int]: ...

class LoadOptions: ...

class Grid:
    @property
    def batch(self) -> bool: ...
    @property
    def shape(self) -> tuple[int, int]: ...
    @property
    def warnings(self) -> list[str]: ...
    def arrays(self) -> list[tuple[NDArray[Any], NDArray[np.bool_] | None]]: ...

def make_rules(loaded: Grid | None, preset: str | None, /) -> Rules: ...
def solve(item: _Item, rules: Rules, route: bool, threads: int, /) -> _Best: ...
def solve_batch(
    batch: _Batch, rules: Rules, route: bool, threads: int, result: type[_T], /
) -> list[_T | None]: ...
def dtw_pairwise(
    xs: _Batch, ys: _Batch | None, metric: str, rules: Rules, threads: int, /
) -> NDArray[np.float64]: ...
def check_search_rules(rules: Rules, named_places: bool, /) -> None: ...
def dtw_search(
    query: _Item,
    series: _Item,
    k: int,
    limit: float | None,
    metric: str,
    rules: Rules,
    threads: int,
    result: type[_T],
    /,
) -> list[_T]: ...
def forced_align(
    log_probs: _Item,
    targets: NDArray[np.int64],
    frames: NDArray[np.int64],
    tokens: NDArray[np.int64],
    blank: int,
    threads: int,
    labels: NDArray[np.int64],
    scores: NDArray[np.float64],
    /,
) -> int: ...
def merge_tokens(
    labels: NDArray[np.int64], scores: NDArray[np.float64], blank: int, span: type[_T], /
) -> list[_T]: ...
def sample(item: _Item, rows: list[int], cols: list[int], /) -> NDArray[np.float64]: ...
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
