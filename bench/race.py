"""Times contenders in turn, in one run, and prints how they compare."""

import ctypes
import math
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

# Returns the score, or None if it does another job than the first contender.
Contender = Callable[[], float | None]
ONCE = "a contender that reports for itself"
# A title, the contenders with ours first, and the relative difference allowed in their scores.
Race = tuple[str, dict[str, Contender], float]


def whole_process(title: str, setup: str, call: str) -> Race:
    """A job that runs once, in a Python of its own, for its time and that process's peak memory."""
    program = f"""
import gridwalk, numpy, pathlib, re, time
random = numpy.random.default_rng(1)
{setup}
began = time.perf_counter()
{call}
spent = time.perf_counter() - began
peak = int(re.findall(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[0]) * 1024
print(f"  {{spent:.2f}} s, and {{peak / 1e6:.0f}} MB for the whole process")
"""

    def run() -> None:
        subprocess.run([sys.executable, "-c", program], check=True)

    return title, {ONCE: run}, 0


def race(title: str, contenders: dict[str, Contender], tolerance: float = 0) -> dict[str, float]:
    """Prints each median time, its ratio to the first one and its peak memory; returns the ratios.

    Memory is that of this process, beyond the input. Raises if the scores differ.
    """
    if ONCE in contenders:
        print(f"\n{title}", flush=True)
        contenders[ONCE]()
        return {ONCE: 1}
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
