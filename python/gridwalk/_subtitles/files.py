"""Keeps the inputs, and any earlier output, safe."""

import itertools
import os
import shutil
import tempfile
from pathlib import Path

from .._core import Error


def check_paths(inputs: list[Path], outputs: list[Path | None]) -> None:
    written = [path for path in outputs if path]
    for path in inputs:
        if not path.is_file():
            raise Error(f"{path} is not a file")
    for path in written:
        if path.exists() and not path.is_file():
            raise Error(f"{path} cannot be written, as it is not a regular file")
        if not os.access(path.resolve().parent, os.W_OK):
            raise Error(f"{path} cannot be written, as its folder is missing or read-only")
    for one, other in [*itertools.product(inputs, written), *itertools.combinations(written, 2)]:
        if one.resolve() == other.resolve() or (
            one.exists() and other.exists() and one.samefile(other)
        ):
            raise Error(f"writing {other} would replace {one}; give it a name of its own")


def replace_whole(path: Path, content: bytes) -> None:
    """A failed write leaves the old file as it was."""
    path = path.resolve()
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder) / path.name
        draft.write_bytes(content)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
