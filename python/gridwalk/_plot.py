"""Draws a grid and its route with matplotlib."""

from __future__ import annotations

from typing import Any

import numpy as np

from . import _core
from ._arrays import Array
from ._core import Error
from ._extras import needing
from ._items import one_item, shape_of
from ._pair import Pair
from ._results import Result

_ROUTE = "#d9480f"
_SEQUENCE = "#283a8c"
_MARGIN = 0.16  # The share of the axes that each sequence of a Pair takes.
_MOST_LINES = 4  # More features are drawn as a strip of colour.


def plot(grid: object, result: Result | None = None, ax: Any = None) -> Any:
    """Draws the cells as colours, with the result's route over them, and returns the axes.

    A `Pair` gets its two sequences along the sides. No more cells are read than the axes have
    pixels, so any size of grid will do. This needs matplotlib: `pip install "gridwalk[plot]"`.

    >>> import gridwalk
    >>> pair = gridwalk.Pair([1, 2, 3, 3], [1, 3])
    >>> gridwalk.plot(pair, gridwalk.solve(pair, "dtw")).get_xlabel()
    'frame of y'
    """
    item = one_item(grid, None)
    rows, cols = shape_of(item)
    if result is not None and not isinstance(result, Result):
        raise Error(f"result must be a Result or None, not {type(result).__name__}")
    route = None if result is None or result.route is None else np.asarray(result.route)
    if route is not None and ((route < 0) | (route >= (rows, cols))).any():
        raise Error(f"the route leaves this {rows} x {cols} grid, so it belongs to another")
    if ax is None:
        ax = _new_axes()

    pixels = ax.get_window_extent()
    cells = _core.sample(item, _spread(rows, pixels.height), _spread(cols, pixels.width))
    shown = np.ma.masked_invalid(cells)
    # A few outliers must not flatten the rest, unless they are all that there is to see.
    low, high = np.percentile(shown.compressed(), [1, 99]) if shown.count() else (0, 0)
    limits = {"vmin": low, "vmax": high} if low < high else {}
    extent = (-0.5, cols - 0.5, rows - 0.5, -0.5)
    image = ax.imshow(
        shown, cmap="YlGnBu", extent=extent, aspect="auto", interpolation="nearest", **limits
    )
    image.set_cmap(image.get_cmap().with_extremes(bad="#3e4651"))
    is_pair = isinstance(grid, Pair)
    ax.figure.colorbar(image, ax=ax, label="distance" if is_pair else "cell")
    ax.locator_params(integer=True)
    ax.set(xlabel="frame of y" if is_pair else "column", ylabel="frame of x" if is_pair else "row")
    if route is not None:
        for colour, width in ("white", 3), (_ROUTE, 1.5):
            ax.plot(
                route[:, 1], route[:, 0], color=colour, linewidth=width, scalex=False, scaley=False
            )
    if isinstance(grid, Pair):
        _draw_sequences(ax, *grid._cells.sequences())
    if result is not None:
        ax.set_title(f"score {result.score:.6g}", y=1 + 1.2 * _MARGIN if is_pair else None)
    return ax


def _new_axes() -> Any:
    with needing("plot", "plot"):
        import matplotlib.pyplot as plt
    return plt.subplots(figsize=(7.5, 6.5), layout="constrained")[1]


def _spread(count: int, pixels: float) -> list[int]:
    """The middle one of each of as many equal parts as there are pixels."""
    parts = max(min(count, int(pixels)), 1)
    return [(2 * part + 1) * count // (2 * parts) for part in range(parts)]


def _draw_sequences(ax: Any, x: Array, y: Array) -> None:
    left = ax.inset_axes((-1.1 * _MARGIN, 0, _MARGIN, 1), sharey=ax)
    top = ax.inset_axes((0, 1 + 0.1 * _MARGIN, 1, _MARGIN), sharex=ax)
    if x.shape[1] <= _MOST_LINES:
        style = {"color": _SEQUENCE} if x.shape[1] == 1 else {}
        left.plot(x, np.arange(len(x)), linewidth=1, scaley=False, **style)
        top.plot(np.arange(len(y)), y, linewidth=1, scalex=False, **style)
    else:
        features = (-0.5, x.shape[1] - 0.5)
        left.imshow(x, extent=(*features, *ax.get_ylim()), aspect="auto", cmap="Greys")
        top.imshow(y.T, extent=(*ax.get_xlim(), *features[::-1]), aspect="auto", cmap="Greys")
    # The rows' ticks move out to the left sequence, which would otherwise cover them.
    left.set_ylabel(ax.get_ylabel())
    ax.set_ylabel("")
    ax.tick_params(labelleft=False, left=False)
    left.set_xticks([])
    top.set_yticks([])
    top.tick_params(labelbottom=False, bottom=False)
