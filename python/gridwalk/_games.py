"""The two contest games, under their own rules and at any size."""

from __future__ import annotations

from collections.abc import Iterable

from . import _core
from ._core import Error
from ._grid import Grid
from ._solve import solve


def collect_marble(board: Iterable[str]) -> int:
    """The most marbles that the robot of MarbleCollectionGame can collect.

    >>> import gridwalk
    >>> gridwalk.collect_marble(["264", "3LL"])
    15
    """
    return int(solve(Grid(_core.board_from_rows(_rows(board))), route=False).score)


def cow_solitaire(rows: Iterable[str]) -> int:
    """The highest total in Cow Solitaire, for rows of cards from the top down.

    >>> import gridwalk
    >>> gridwalk.cow_solitaire(["8S AD 3C", "8C 4H QD", "5D 9H KC"])
    42
    """
    return int(solve(Grid(_core.cards_from_rows(_rows(rows))), route=False).score)


def _rows(rows: Iterable[str]) -> list[str]:
    if isinstance(rows, Iterable) and not isinstance(rows, str):
        listed = list(rows)
        if all(isinstance(row, str) for row in listed):
            return listed
    raise Error("expected one string for each row; parse takes a whole text")
