"""The `progress` argument of the calls that can be long."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from ._core import Error
from ._extras import needing

T = TypeVar("T")
Progress = bool | Callable[[float], object] | None


def tracked(progress: Progress, call: Callable[..., T], *arguments: Any) -> T:
    """Calls a function of `_core`, adding its last argument: a progress callback, or False."""
    if callable(progress):
        return _reporting(progress, call, arguments)
    if progress is not None and not isinstance(progress, (bool, np.bool_)):
        raise Error(f"progress must be True, False or a function, not {progress!r}")
    if not progress:
        return call(*arguments, False)
    with needing("progress", "progress=True"):
        from tqdm.auto import tqdm
    with tqdm(total=1.0, bar_format="{percentage:3.0f}%|{bar}| {elapsed}<{remaining}") as bar:
        return _reporting(lambda share: bar.update(share - bar.n), call, arguments)


def _reporting(report: Callable[[float], object], call: Callable[..., T], arguments: Any) -> T:
    done = 0.0

    def rising(share: float) -> None:
        nonlocal done
        done = max(done, share)
        report(done)

    result = call(*arguments, rising)
    report(1.0)
    return result
