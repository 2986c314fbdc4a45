import enum
from collections.abc import Callable
from typing import Any, Literal, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

__version__: str

_T = TypeVar("_T")
_Item: TypeAlias = tuple[NDArray[Any] | Pair, NDArray[np.bool_] | None, Grid | None]
_Batch: TypeAlias = list[_Item] | _Item | Grid
_Place: TypeAlias = str | NDArray[np.int32]
_Keywords: TypeAlias = tuple[dict[str, Any], bool]
_Report: TypeAlias = Callable[[float], object] | Literal[False]
_Best: TypeAlias = tuple[int | float, NDArray[np.int64] | None] | None

class Error(ValueError): ...

class Rules:
    @property
    def cell_size(self) -> str | list[list[float]]: ...
    @property
    def wrap(self) -> bool: ...

class Task(enum.Enum):
    SOLVE = ...
    COUNT = ...
    MAP = ...
    RESTORE = ...

RULE_FORMS: dict[str, str]

class Pair:
    def __init__(self, x: _Item, y: _Item, metric: str, has_time_axis: bool, /) -> None: ...
    def sequences(self) -> tuple[NDArray[Any], NDArray[Any]]: ...
    @property
    def shape(self) -> tuple[int, int]: ...

class Map:
    def __init__(self, item: _Item, rules: Rules, /) -> None: ...
    def solve(
        self, start: _Place, end: _Place, route: bool, facing: str | None, progress: _Report, /
    ) -> _Best: ...
    def cost_matrix(
        self, starts: NDArray[np.int32], ends: NDArray[np.int32], threads: int, progress: _Report, /
    ) -> NDArray[np.float64]: ...
    def newest(self) -> Version: ...
    @property
    def wall(self) -> float: ...
    def set(self, cells: NDArray[np.int32], values: NDArray[np.float64], /) -> None: ...
    def prepare(self, progress: _Report, /) -> None: ...
    def solve_many(
        self,
        starts: NDArray[np.int32],
        ends: NDArray[np.int32],
        route: bool,
        threads: int,
        result: type[_T],
        progress: _Report,
        /,
    ) -> list[_T | None]: ...

class Version:
    def arrays(self) -> tuple[NDArray[Any], NDArray[np.bool_] | None]: ...
    def why_no_start(self, start: _Place, /) -> str: ...
    def why_no_route(self, start: _Place, end: _Place, /) -> str: ...
    def field(
        self, start: _Place, limit: float | None, threads: int, progress: _Report, /
    ) -> Field: ...

class Field:
    def totals(self) -> NDArray[np.float64]: ...
    def source(self) -> NDArray[np.int64]: ...
    def step(self) -> NDArray[np.int8]: ...
    def steps(self) -> NDArray[np.int64]: ...
    def route_to(self, row: int, col: int, /) -> _Best: ...

class LoadOptions: ...

class Grid:
    @property
    def batch(self) -> bool: ...
    @property
    def shape(self) -> tuple[int, int]: ...
    @property
    def is_mapped(self) -> bool: ...
    def description(self) -> dict[str, Any]: ...
    def check_file(self) -> None: ...
    def arrays(self) -> list[tuple[NDArray[Any], NDArray[np.bool_] | None]]: ...

def described_grid(cells: _Batch, description: dict[str, Any], /) -> Grid: ...
def resolve(
    task: Task,
    preset: str | None,
    keywords: dict[str, Any],
    loaded: list[Grid | None],
    batch: _Batch,
    is_georeferenced: bool = False,
    /,
) -> Rules: ...
def catchments(
    item: _Item, rules: Rules, limit: float | None, threads: int, progress: _Report, /
) -> tuple[NDArray[np.float64], NDArray[np.int32]]: ...
def is_triangular(preset: str, /) -> bool: ...
def solve(item: _Item, rules: Rules, route: bool, threads: int, progress: _Report, /) -> _Best: ...
def solve_batch(
    batch: _Batch, rules: Rules, route: bool, threads: int, result: type[_T], progress: _Report, /
) -> list[_T | None]: ...
def dtw_pairwise(
    xs: _Batch,
    ys: _Batch | None,
    metric: str,
    keywords: _Keywords,
    threads: int,
    progress: _Report,
    /,
) -> NDArray[np.float64]: ...
def dtw_nearest(
    queries: _Batch,
    series: _Batch | None,
    k: int,
    metric: str,
    keywords: _Keywords,
    threads: int,
    progress: _Report,
    /,
) -> tuple[NDArray[np.float64], NDArray[np.int64]]: ...
def dtw_average(
    xs: _Batch,
    initial: _Item | None,
    iterations: int,
    weights: list[float],
    keywords: _Keywords,
    threads: int,
    progress: _Report,
    /,
) -> NDArray[np.float64]: ...
def dtw_score(
    x: _Item, y: _Item, metric: str, keywords: _Keywords, threads: int, progress: _Report, /
) -> _Best: ...
def dtw_gradient(
    xs: _Batch,
    ys: _Batch,
    lengths: tuple[list[int], list[int]] | None,
    metric: str,
    keywords: _Keywords,
    wanted: tuple[bool, ...],
    threads: int,
    progress: _Report,
    /,
) -> tuple[NDArray[np.float64], NDArray[np.float64], NDArray[np.float64]]: ...
def marginals(
    item: _Item, rules: Rules, threads: int, progress: _Report, /
) -> NDArray[np.float64]: ...
def score_batch(
    batch: _Batch, rules: Rules, rows: int, cols: int, threads: int, /
) -> tuple[NDArray[np.float64], NDArray[np.float64]]: ...
def is_symmetric(metric: str, keywords: _Keywords, /) -> bool: ...
def check_set(sequences: _Batch, metric: str, name: str, /) -> None: ...
def check_time_axis(rows: int, cols: int, /) -> None: ...
def dtw_search(
    query: _Item,
    series: _Item,
    k: int | None,
    limit: float | None,
    metric: str,
    keywords: _Keywords,
    threads: int,
    normalize: bool,
    result: type[_T],
    progress: _Report,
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
    progress: _Report,
    /,
) -> int: ...
def align_words(
    item: _Item,
    segments: list[list[list[int]]],
    blank: int,
    gap_cost: float,
    cut_cost: float,
    threads: int,
    progress: _Report,
    /,
) -> tuple[float, list[list[list[tuple[int, int, int, float]] | None]]]: ...
def merge_tokens(
    labels: NDArray[np.int64], scores: NDArray[np.float64], blank: int, /
) -> list[tuple[int, int, int, float]]: ...
def count_routes(
    item: _Item, rules: Rules, best: bool, mod: int | None, progress: _Report, /
) -> int: ...
def why_no_route(item: _Item, rules: Rules, /) -> str: ...
def why_no_start(item: _Item, rules: Rules, /) -> str: ...
def sample(item: _Item, rows: list[int], cols: list[int], /) -> NDArray[np.float64]: ...
def picture(item: _Item, rules: Rules, score: float, threads: int, /) -> str | None: ...
def totals(
    item: _Item, rules: Rules, threads: int, progress: _Report, /
) -> NDArray[np.float64]: ...
def verify(
    item: _Item,
    rules: Rules,
    score: float | None,
    cells: NDArray[np.int32] | None,
    threads: int,
    progress: _Report,
    /,
) -> tuple[bool, str]: ...
def make_load_options(
    format: str | None,
    header: bool | None,
    rules: str | None,
    tiles: list[str],
    portals: list[str],
    strict: bool,
    nodata: float | None,
    labels: bool | None,
    columns: list[str],
    decimal: str | None,
    degrees: bool | None,
    /,
) -> LoadOptions: ...
def load(path: str, options: LoadOptions, /) -> Grid: ...
def parse(content: bytes, options: LoadOptions, /) -> Grid: ...
def board_from_rows(rows: list[str], /) -> Grid: ...
def cards_from_rows(rows: list[str], /) -> Grid: ...
