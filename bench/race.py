"""Times contenders in turn, in one run, and prints how they compare."""

import ctypes
import math
import re
import statistics
import time
from collections.abc import Callable
from pathlib import Path

# Returns the score, or None if it does another job than the first contender.
Contender = Callable[[], float | None]


def race(title: str, contenders: dict[str, Contender], tolerance: float = 0) -> dict[str, float]:
    """Prints each median time, its ratio to the first one and its peak memory; returns the ratios.

    Memory is that of this process, beyond the input. Raises if the scores differ.
    """
    scores = {name: run() for name, run in contenders.items()}  # Also the warm-up.
    ours = next(iter(scores.values()))
    for name, score in scores.items():
        if ours is None or score is None:
            continue
        if not math.isclose(score, ours, rel_tol=tolerance):
            raise RuntimeError(f"{title}: {name} scores {score}, not {ours}")
    peaks = {name: _peak_megabytes(run) for name, run in contenders.items()}

    times: dict[str, list[float]] = {name: [] for name in contenders}
    until = time.perf_counter() + 1.5
    rounds = 0
    while rounds < 3 or time.perf_counter() < until:
        for name, run in contenders.items():
            began = time.perf_counter()
            run()
            times[name].append(time.perf_counter() - began)
        rounds += 1

    medians = {name: statistics.median(spans) for name, spans in times.items()}
    first = next(iter(medians.values()))
    print(f"\n{title}", flush=True)
    for name, median in medians.items():
        print(f"  {name:36} {median * 1e3:9.3f} ms {median / first:7.2f} x {peaks[name]:8.1f} MB")
    return {name: median / first for name, median in medians.items()}


def _peak_megabytes(run: Contender) -> float:
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")  # Resets the high-water mark.
    before = _status("VmRSS")
    run()
    return max(_status("VmHWM") - before, 0) / 1e6


def _status(field: str) -> int:
    return int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) * 1024
