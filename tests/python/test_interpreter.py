"""A solve shares the interpreter: other threads run, and Ctrl-C stops it."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import gridwalk
import numpy as np
import pytest

# The grid would take hours. With so long a switch interval, the second thread runs only once the
# first gives up the GIL, so the signal cannot come before the library is at work.
INTERRUPTED = """
import signal, sys, threading
import gridwalk, numpy

grid = numpy.broadcast_to(numpy.float32(1), (2**26, 2**20))
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.setswitchinterval(1000)
ready = threading.Event()
threading.Thread(target=lambda: ready.wait() and signal.raise_signal(signal.SIGINT)).start()
try:
    ready.set()
    gridwalk.{call}
except KeyboardInterrupt:
    print("stopped, then", gridwalk.solve([[1, 2]], "dtw").score)
"""


def output_of(program):
    command = [sys.executable, "-c", program]
    return subprocess.check_output(command, text=True, timeout=120)


@pytest.mark.parametrize(
    "call",
    [
        "solve(grid, 'seam', route=False, threads=1)",
        "solve(grid, 'seam', route=False, threads=2)",
        "solve_batch([grid] * 4, 'seam', route=False, threads=2)",
        "verify(grid, 0, 'seam')",
        "dtw(grid[: 2**22, 0], grid[: 2**22, 0], route=False)",
        "dtw(grid[:20000, :2000], grid[:20000, :2000])",
        "dtw_pairwise(grid[:3000, :2000], threads=2)",
        "dtw_nearest(grid[:3000, :2000], threads=2)",
        "dtw_average(grid[:3000, :2000])",
        "dtw_search(grid[0, :20000], grid[: 2**22, 0], normalize=True)",
        "dtw_search(grid[0], grid[: 2**21, 0])",
        "align_transcript(grid[: 2**21, :2], numpy.ones((2**9, 2**10), int))",
        "forced_align(grid[None, : 2**21, :2], numpy.ones((1, 2**19), int))",
    ],
)
def test_another_thread_runs_during_a_solve_and_can_interrupt_it(call):
    assert output_of(INTERRUPTED.format(call=call)) == "stopped, then 3\n"


def test_threads_may_solve_at_once():
    grids = np.random.default_rng(6).random((32, 150, 150))
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(gridwalk.solve, grids, ["dtw"] * len(grids)))
    assert results == gridwalk.solve_batch(grids, "dtw")


def test_numpy_is_the_only_dependency():
    program = """
import sys, numpy
before = set(sys.modules)
import gridwalk
gridwalk.maximum_path([[[1.0]]])
print(*sorted({name.split(".")[0] for name in sys.modules.keys() - before}))
"""
    assert set(output_of(program).split()) - sys.stdlib_module_names - {"numpy"} == {"gridwalk"}


@pytest.mark.parametrize(
    "call",
    [
        "solve(numpy.broadcast_to(1.0, (2**26, 2**20)), 'seam', route=False)",
        "solve(numpy.ones((50, 50)), 'terrain')",
        "parse('1 2 3\\n' * 1000)",
        "merge_tokens(numpy.arange(1000), numpy.ones(1000))",
    ],
)
def test_python_exits_cleanly_while_daemon_threads_are_at_work(call):
    program = f"""
import gridwalk, numpy, threading, time

held = threading.Lock()
held.acquire()

class Slow:  # Keeps the exit going for long enough that the threads come back for the GIL.
    def __del__(self, wait=held.acquire):  # On Windows, time.sleep has ended by now.
        wait(timeout=0.2)

def work():
    while True:
        gridwalk.{call}

numpy.slow = Slow()
for _ in range(2):
    threading.Thread(target=work, daemon=True).start()
time.sleep(0.1)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="counts threads in /proc")
@pytest.mark.parametrize(("setting", "threads", "most"), [("1", 0, 0), ("1,4", 0, 0), ("1", 3, 2)])
def test_omp_num_threads_limits_the_default(setting, threads, most):
    program = f"""
import os
os.environ["OMP_NUM_THREADS"] = "{setting}"
import gridwalk, numpy, threading
grid = numpy.broadcast_to(numpy.float32(1), (20_000, 20_000))
solve = lambda: gridwalk.solve(grid, "dtw", route=False, threads={threads})
solver = threading.Thread(target=solve)
before, counts = len(os.listdir("/proc/self/task")) + 1, set()
solver.start()
while solver.is_alive():
    counts.add(len(os.listdir("/proc/self/task")))
print(max(counts) - before)
"""
    assert output_of(program) == f"{most}\n"
