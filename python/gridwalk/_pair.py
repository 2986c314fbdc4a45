"""Two sequences as a grid."""

from __future__ import annotations

import os
from typing import Any

import numpy as np

from . import _core, _words
from ._arrays import Array, Mask, as_samples
from ._core import Error

# A sequence as the library takes it: a frame in each row, its mask, and no loaded grid.
Frames = tuple[Array, Mask | None, None]


def as_frames(sequence: object, name: str, time_axis: int | None) -> Frames:
    if isinstance(sequence, str | os.PathLike):
        raise Error(f"{name} is a string or a path, not an array")
    values, mask = as_samples(sequence, name)
    if values.ndim == 1:
        return values[:, None], None if mask is None else mask[:, None], None
    if values.ndim != 2:
        raise Error(f"{name} must be (time,) or (time, features), not of the shape {values.shape}")
    if time_axis == 1:
        return values.T, None if mask is None else mask.T, None
    return values, mask, None


def has_time_axis(time_axis: object) -> bool:
    """Whether the caller gave `time_axis`. If not, the library refuses ambiguous shapes."""
    if time_axis is not None and (isinstance(time_axis, bool) or time_axis not in (0, 1)):
        raise Error(f"time_axis must be 0 or 1, not {time_axis!r}")
    return time_axis is not None


class Pair:
    """A grid whose cell (i, j) is the distance from `x[i]` to `y[j]`. It is never stored.

    A sequence is (time,) or (time, features), or with `time_axis=1` (features, time), and is
    copied. `metric` is "euclidean", "sqeuclidean", "cityblock" or "cosine", as in SciPy, or the
    edit distance "msm" or "twe". A Pair goes wherever a grid goes.

    >>> import gridwalk
    >>> gridwalk.totals(gridwalk.Pair([1, 4], [1, 2, 4]), "dtw").tolist()
    [[0.0, 1.0, 4.0], [3.0, 2.0, 1.0]]
    """

    def __init__(
        self, x: object, y: object, metric: str = "euclidean", time_axis: int | None = None
    ) -> None:
        frames = as_frames(x, "x", time_axis), as_frames(y, "y", time_axis)
        named = has_time_axis(time_axis)
        self._cells = _core.Pair(*frames, _words.required_word(metric, "metric"), named)
        self._types = frames[0][0].dtype, frames[1][0].dtype
        self._metric = metric

    @property
    def shape(self) -> tuple[int, int]:
        """The lengths of `x` and `y`."""
        return self._cells.shape

    def __reduce__(self) -> tuple[type[Pair], tuple[Any, ...]]:
        # The precision "input" goes by the types that were given.
        x, y = map(np.asarray, self._cells.sequences(), self._types)
        return type(self), (x, y, self._metric, 0)

    def __repr__(self) -> str:
        return f"<gridwalk.Pair {self.shape[0]} x {self.shape[1]}, {self._metric}>"
