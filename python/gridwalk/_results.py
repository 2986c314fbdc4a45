"""What the solvers return or raise."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ._picture import draw


class NoRoute(ValueError):  # noqa: N818
    """No route leads from a start to an end."""


@dataclass(frozen=True, eq=False)
class Result:
    """A best route and its score."""

    score: int | float
    """An int, unless the cells are floating, the rules geometric, or a K or penalty fractional."""
    route: NDArray[np.int64] | None = None
    """One (row, column) for each cell, start first; None if it was not asked for."""

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Result):
            return NotImplemented
        if self.route is None or other.route is None:
            return self.score == other.score and self.route is other.route
        return self.score == other.score and np.array_equal(self.route, other.route)

    def __hash__(self) -> int:
        return hash(self.score)

    def __reduce__(self) -> tuple[type[Result], tuple[object, ...]]:
        return type(self), (self.score, self.route)

    def _repr_svg_(self) -> str | None:
        """The picture that a notebook shows, while the grid that was solved is at hand."""
        source = self.__dict__.get("_source")
        return None if source is None else draw(source, self.score)


@dataclass(frozen=True)
class Verdict:
    """True if the answer is legal and best."""

    accepted: bool
    reason: str
    """The first illegal step or the shortfall; empty if accepted."""

    def __bool__(self) -> bool:
        return self.accepted
