"""Translates between keywords and the command line's words, which the library uses."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex

import numpy as np

from ._core import Error

Pair = Sequence[SupportsIndex] | np.ndarray[Any, Any]
Place = str | Pair
Steps = str | Iterable[str | Pair]


def whole(number: Any, name: str) -> int:
    """A band or a thread count, for which anything beyond an int32 is as good as no limit."""
    try:
        count = operator.index(number)
    except TypeError:
        count = -1
    if count < 0 or isinstance(number, bool):
        raise Error(f"{name} must be a whole number of 0 or more, not {number!r}")
    return min(count, 2**31 - 1)


def word(text: object, name: str) -> str | None:
    if text is None or isinstance(text, str):
        return text
    raise Error(f"{name} must be a string, not {text!r}")


def flag(value: object, name: str) -> bool | None:
    if value is None:
        return None
    if isinstance(value, bool | np.bool_):
        return bool(value)
    raise Error(f"{name} must be True or False, not {value!r}")


def pair(value: Any, separator: str, name: str) -> str:
    """A word as it is, or a pair of integers as one."""
    if isinstance(value, str):
        return value
    try:
        first, second = map(operator.index, value)
    except (TypeError, ValueError):
        raise Error(f"{name} must be a word or a pair of integers, not {value!r}") from None
    return f"{first}{separator}{second}"


def listed(values: Any, name: str) -> list[Any]:
    """A list of them; a lone string is a list of one."""
    if isinstance(values, str):
        return [values]
    if not isinstance(values, Iterable):
        raise Error(f"{name} must be a list, not {values!r}")
    return list(values)


def place(value: Place, name: str) -> str:
    return pair(value, ",", name)


def steps(values: Steps, name: str) -> str:
    words = [pair(step, ":", "a step") for step in listed(values, name)]
    if not words:
        raise Error("steps is empty")
    return ",".join(words)


def portal(value: Any) -> str:
    if isinstance(value, str):
        return value
    return ":".join(pair(end, ",", "a portal's end") for end in listed(value, "a portal"))
