"""Checks Python arguments, and turns them into the command-line strings that the library parses."""

from __future__ import annotations

import numbers
import operator
from collections.abc import Iterable, Iterator, Sequence, Set
from typing import Any, Protocol, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ._arrays import as_complete_array, on_host
from ._core import Error

Cell = Sequence[SupportsIndex] | np.ndarray[Any, Any]
Place = str | Cell | Iterable[Cell]


class StepPattern(Protocol):
    """One of dtw-python's patterns."""

    mx: Any


Steps = str | Iterable[str | Cell] | StepPattern


def whole(number: Any, name: str, least: int = 0) -> int:
    """Caps it at the largest int32, which for a band or a thread count is as good as no limit."""
    try:
        count = operator.index(number)
    except TypeError:
        count = -1
    if count < least or isinstance(number, bool):
        raise Error(f"{name} must be a whole number of {least} or more, not {number!r}")
    return min(count, 2**31 - 1)


def real(number: Any, name: str) -> float:
    if not isinstance(number, numbers.Real):
        raise Error(f"{name} must be a number, not {number!r}")
    try:
        return float(number)
    except OverflowError:
        raise Error(f"{name} is beyond any 64-bit number") from None


def cell_size(value: Any, name: str) -> str | list[list[float]]:
    """One size, or each row's height and width."""
    is_pair = isinstance(value, Iterable) and getattr(value, "ndim", 1) > 0
    sides = list(value) if is_pair else [value, value]
    if len(sides) != 2 or isinstance(value, str):
        raise Error(f"{name} must be (height, width), or one number for both, not {value!r}")
    if all(isinstance(side, numbers.Number | str | None) for side in sides):
        return ",".join(repr(real(side, name)) for side in sides)
    heights, widths = (as_complete_array(side, name).astype(np.float64) for side in sides)
    if heights.ndim == widths.ndim == 0:
        return f"{float(heights)!r},{float(widths)!r}"
    if heights.ndim > 1 or widths.ndim > 1 or not heights.size or not widths.size:
        raise Error(f"each side of {name} must be a number, or a list with one for each row")
    if heights.ndim == widths.ndim and len(heights) != len(widths):
        raise Error(f"{name} has heights for {len(heights)} rows, but widths for {len(widths)}")
    return [side.tolist() for side in np.broadcast_arrays(heights, widths)]


def word(text: object, name: str) -> str | None:
    return None if text is None else required_word(text, name)


def required_word(text: object, name: str) -> str:
    if isinstance(text, str):
        return text
    raise Error(f"{name} must be a string, not {text!r}")


def flag(value: object, name: str) -> bool | None:
    if value is None:
        return None
    if isinstance(value, bool | np.bool_):
        return bool(value)
    raise Error(f"{name} must be True or False, not {value!r}")


def pair(value: Any, separator: str, name: str) -> str:
    """Joins a pair of integers into a string. A string passes unchanged."""
    if isinstance(value, str):
        return value
    try:
        first, second = map(operator.index, value)
    except (TypeError, ValueError):
        raise Error(f"{name} must be a word or a pair of integers, not {value!r}") from None
    return f"{first}{separator}{second}"


def listed(values: Any, name: str) -> list[Any]:
    """The values as a list. A lone string is a list of one."""
    if isinstance(values, str):
        return [values]
    if not isinstance(values, Iterable):
        raise Error(f"{name} must be a list, not {values!r}")
    return list(values)


def place(value: Any, name: str) -> str | NDArray[np.int32]:
    """A word, or the cells of a list or a mask."""
    if isinstance(value, str):
        return value
    if type(value) is tuple and len(value) == 2 and type(value[0]) is type(value[1]) is int:
        return f"{value[0]},{value[1]}"  # A short query on a Map takes less time than the rest.
    cells = cells_or_mask(list(value) if isinstance(value, Set | Iterator) else value, name)
    if cells is None:
        raise _not_a_place(value, name)
    if is_mask(cells):
        cells = np.argwhere(cells)
    if cells.size == 0 and cells.ndim:
        raise Error(f"{name} has no cells")
    if cells.ndim < 2:
        return pair(cells.tolist() if cells.dtype.kind in "iu" else value, ",", name)
    if cells.shape[1:] != (2,) or cells.dtype.kind not in "iu":
        raise _not_a_place(value, name)
    return as_cells(cells, name)


def cells_or_mask(value: Any, name: str) -> NDArray[Any] | None:
    """The array, or None if it is ragged. A masked cell of a mask is not chosen."""
    refuse_index_arrays(value, name)
    if isinstance(value, list | tuple) and value and isinstance(value[0], np.ma.MaskedArray):
        value = np.ma.array(value)
    if np.ma.is_masked(value):
        if value.dtype != np.bool_:
            raise Error(f"{name} has masked entries; fill or remove them")
        value = value.filled(False)
    try:
        return on_host(value, name)
    except Error:
        raise
    except ValueError:
        return None


def refuse_index_arrays(value: object, name: str) -> None:
    """If `np.nonzero` finds two cells, its rows and columns look like two other cells."""
    if not isinstance(value, tuple) or len(value) != 2:
        return
    if all(getattr(part, "ndim", None) == 1 for part in value):
        raise Error(
            f"{name} is a tuple of two arrays, which could be rows and columns, as np.nonzero "
            "gives them, or two cells; pass np.argwhere(mask), or a list of cells"
        )


def _not_a_place(value: object, name: str) -> Error:
    return Error(
        f"{name} must be a word, a pair of integers, a list of pairs or a mask, not {value!r}"
    )


def is_mask(cells: NDArray[Any]) -> bool:
    return cells.ndim == 2 and cells.dtype == np.bool_


def as_cells(cells: NDArray[Any], name: str) -> NDArray[np.int32]:
    # Comparing arrays of two types would need a buffer, and NumPy crashes if that does not fit.
    if cells.dtype != np.int32 and not -(2**31) <= int(cells.min()) <= int(cells.max()) < 2**31:
        raise Error(f"{name} has a coordinate that no grid is large enough for")
    return np.ascontiguousarray(cells, dtype=np.int32)


def window(value: Any, name: str) -> str | list[list[int]]:
    """A radius, or each row's first and last column."""
    if isinstance(value, str) or not isinstance(value, Iterable) or getattr(value, "ndim", 1) == 0:
        return str(whole(value, name))
    parts = list(value)
    if any(map(np.ma.is_masked, parts)):
        raise Error(f"{name} has masked entries; fill them")
    edges = [on_host(edge, name) for edge in parts]
    if len(edges) != 2 or any(edge.ndim != 1 or edge.dtype.kind not in "iu" for edge in edges):
        raise Error(f"{name} must be a whole number, or (first, last): two arrays of integers")
    return [edge.astype(np.int64).tolist() for edge in edges]


def pace(value: Any, name: str) -> str:
    """A name, or (slopes, paces)."""
    if isinstance(value, str):
        return value
    parts = [listed(part, name) for part in listed(value, name)]
    if len(parts) != 2 or len(parts[0]) != len(parts[1]) or not parts[0]:
        raise Error(f"{name} must be a name, or (slopes, paces) of one length, not {value!r}")
    return ",".join(
        f"{real(s, 'a slope')!r}:{real(p, 'a pace')!r}" for s, p in zip(*parts, strict=True)
    )


def amounts(value: Any, name: str) -> str:
    each = np.atleast_1d(np.asarray(value, dtype=object)).tolist()
    if not each or not all(isinstance(amount, numbers.Real) for amount in each):
        raise Error(f"{name} must be a number, or one for each step, not {value!r}")
    if any(isinstance(amount, numbers.Integral) and abs(int(amount)) > 2**53 for amount in each):
        raise Error(f"a whole {name} must be at most 2**53, or it could be rounded")
    return ",".join(repr(float(amount)) for amount in each)


def chains(table: Any, name: str) -> str:
    """A pattern's `mx` table. Each row is a step's number, then how many rows and columns one of
    its cells lies before the step's end, and that cell's weight: -1 for the cell that it leaves."""
    rows = np.asarray(table)
    if rows.shape[1:] != (4,) or rows.dtype.kind not in "iuf" or not np.isfinite(rows).all():
        raise Error(f"{name}.mx must be a table of numbers with four columns")
    words = []
    for number in dict.fromkeys(rows[:, 0].tolist()):
        cells = rows[rows[:, 0] == number, 1:].astype(np.float64)
        back = cells[:, :2]
        if len(cells) < 2 or cells[0, 2] != -1 or back[-1].any() or (back % 1).any():
            raise Error(
                f"in {name}.mx, step {number:g} must lead by whole cells from a row with the "
                "weight -1 to a row with the offsets 0, 0"
            )
        parts = zip((back[:-1] - back[1:]).tolist(), cells[1:, 2].tolist(), strict=True)
        words.append("+".join(f"{int(row)}:{int(col)}*{times!r}" for (row, col), times in parts))
    return ",".join(words)


def steps(values: Steps, name: str) -> str:
    if hasattr(values, "mx"):
        values = chains(values.mx, name) or []
    words = [pair(step, ":", "a step") for step in listed(values, name)]
    if not words:
        raise Error("steps is empty")
    return ",".join(words)


def columns(value: Any) -> list[str]:
    """Names, numbers from 1 and ranges. A string is the command line's list of them."""
    if isinstance(value, str):
        return [choice.strip() for choice in value.split(",")]
    choices = list(value) if isinstance(value, Iterable) else [value]
    if not choices or not all(
        isinstance(choice, str) or whole(choice, "a column's number") > 0 for choice in choices
    ):
        raise Error(f"columns must be names, or numbers counted from 1, not {value!r}")
    return [str(choice) for choice in choices]


def portal(value: Any) -> str:
    if isinstance(value, str):
        return value
    return ":".join(pair(end, ",", "a portal's end") for end in listed(value, "a portal"))
