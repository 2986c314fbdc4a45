"""Reads grids from files and text."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from . import _core, _words
from ._arrays import Array, Mask, as_array
from ._core import Error
from ._lazy import lazy

Tiles = Iterable[str] | Mapping[str, str | float]
Columns = str | int | Iterable[str | int]
Portals = Iterable[str | Sequence[_words.Cell]]


class Grid:
    """A grid, or a batch of them, as `load` and `parse` return it: with its default rules."""

    def __init__(self, loaded: _core.Grid) -> None:
        if not isinstance(loaded, _core.Grid):
            raise TypeError("a Grid comes from load or parse; the solvers take arrays as they are")
        self._loaded = loaded

    @lazy
    def _views(self) -> list[tuple[Array, Mask | None]]:
        return self._loaded.arrays()

    @property
    def _arrays(self) -> list[tuple[Array, Mask | None]]:
        self._loaded.check_file()
        return self._views

    @property
    def shape(self) -> tuple[int, ...]:
        """(rows, columns), or (grids, rows, columns) for a batch."""
        shape: tuple[int, ...] = self._loaded.shape
        return (len(self._views), *shape) if self._loaded.batch else shape

    @property
    def values(self) -> Array:
        """The cells' numbers: read-only, or for a batch a new array."""
        values = [values for values, _ in self._arrays]
        if self._loaded.batch:
            return np.stack(values)
        return self._copied_values if self._loaded.is_mapped else values[0]

    @lazy
    def _copied_values(self) -> Array:
        """An array that pointed into the file would change with it, or end the process."""
        values = self._views[0][0].copy()
        self._loaded.check_file()
        values.flags.writeable = False
        return values

    @property
    def walls(self) -> Mask:
        """True on the cells that the input marks as walls."""
        walls = [
            np.broadcast_to(False, values.shape) if walls is None else walls
            for values, walls in self._arrays
        ]
        return np.stack(walls) if self._loaded.batch else walls[0]

    def __getstate__(self) -> dict[str, Any]:
        # A pickle may hold its buffers by reference, so they must not be a file's.
        mapped = self._loaded.is_mapped
        cells = [(values.copy() if mapped else values, walls) for values, walls in self._arrays]
        return {"version": 1, "cells": cells, "description": self._loaded.description()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        check_version(state, "Grid")
        self._loaded = described(state["cells"], state["description"])

    def __repr__(self) -> str:
        return f"<gridwalk.Grid {' x '.join(map(str, self.shape))}>"


def check_version(state: dict[str, Any], kind: str) -> None:
    if state["version"] != 1:
        raise Error(f"this {kind} was pickled by a later gridwalk; upgrade to load it")


def described(cells: list[tuple[Array, Mask | None]], description: dict[str, Any]) -> _core.Grid:
    items = [(as_array(values, "the grid")[0], walls, None) for values, walls in cells]
    return _core.described_grid(list(items), description)


def load(
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    header: bool | None = None,
    rules: str | None = None,
    tiles: Tiles = (),
    portals: Portals = (),
    strict: bool = False,
    nodata: float | None = None,
    labels: bool | None = None,
    columns: Columns | None = None,
    decimal: str | None = None,
    degrees: bool | None = None,
) -> Grid:
    """Reads cards, a board, a table, an npy array or a map. See `parse` for the keywords.

    A file is copied, unless it is an npy file of over 256 MiB. That is mapped, and using its grid
    after it has changed is an `Error`.

    >>> import gridwalk, pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "board.txt")
    ...     _ = path.write_text("264\\n3LL\\n")
    ...     gridwalk.solve(gridwalk.load(path)).score
    15
    """
    if not isinstance(path, str | os.PathLike) or "\0" in os.fsdecode(path):
        raise Error(f"{path!r} is not a path; parse takes a file's content")
    options = _options(
        format, header, rules, tiles, portals, strict, nodata, labels, columns, decimal, degrees
    )
    return Grid(_core.load(os.fsdecode(path), options))


def parse(
    content: str | bytes,
    *,
    format: str | None = None,
    header: bool | None = None,
    rules: str | None = None,
    tiles: Tiles = (),
    portals: Portals = (),
    strict: bool = False,
    nodata: float | None = None,
    labels: bool | None = None,
    columns: Columns | None = None,
    decimal: str | None = None,
    degrees: bool | None = None,
) -> Grid:
    """Reads a file's content. One that has two readings is an `Error`, which names the keyword.

    `format` ("cards", "board", "table", "npy", "asc", "map") and `header` override detection, and
    `rules` names a preset. `tiles` defines board characters, as ["$=10"] or {"$": 10}. A portal is
    ((row, col), (row, col)). `strict` accepts only what the contests allow. In a file of numbers,
    `nodata` is a wall. `labels` says whether a table's first column holds labels.
    `columns` keeps some: "ax,ay", "2-4", or a list of names and of numbers from 1. `decimal` is
    "point" or "comma". `degrees` says whether an ESRI grid's header is in degrees; `load` asks the
    .prj file beside it.

    >>> import gridwalk
    >>> board = gridwalk.parse("1$\\n#2", tiles={"$": 10}, portals=[((1, 1), (0, 0))])
    >>> board.values.tolist(), gridwalk.solve(board).score
    ([[1, 10], [0, 2]], 13)
    """
    if isinstance(content, str):
        content = content.encode(errors="surrogatepass")
    if not isinstance(content, bytes | bytearray | memoryview):
        raise Error(f"parse takes str or bytes, not {type(content).__name__}")
    options = _options(
        format, header, rules, tiles, portals, strict, nodata, labels, columns, decimal, degrees
    )
    return Grid(_core.parse(bytes(content), options))


def _options(
    format: str | None,
    header: bool | None,
    rules: str | None,
    tiles: Tiles,
    portals: Portals,
    strict: bool,
    nodata: float | None,
    labels: bool | None,
    columns: Columns | None,
    decimal: str | None,
    degrees: bool | None,
) -> _core.LoadOptions:
    if isinstance(tiles, Mapping):
        tiles = [f"{symbol}={meaning}" for symbol, meaning in tiles.items()]
    return _core.make_load_options(
        _words.word(format, "format"),
        _words.flag(header, "header"),
        _words.word(rules, "rules"),
        [str(tile) for tile in _words.listed(tiles, "tiles")],
        [_words.portal(portal) for portal in _words.listed(portals, "portals")],
        bool(strict),
        None if nodata is None else _words.real(nodata, "nodata"),
        _words.flag(labels, "labels"),
        [] if columns is None else _words.columns(columns),
        _words.word(decimal, "decimal"),
        _words.flag(degrees, "degrees"),
    )
