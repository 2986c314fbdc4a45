"""Short of memory, after a fork, or when its file changes, the package still answers."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")

PRELUDE = """
import os, pathlib, re, resource, threading, gridwalk, numpy as np
def status(field):
    text = pathlib.Path("/proc/self/status").read_text()
    return int(re.findall(field + r":\\s*(\\d+)", text)[0]) * 1024
"""
# A child for each limit, so that an abort ends only that one.
UNDER_LIMITS = """
{setup}
for room in {megabytes}:
    if (child := os.fork()) == 0:
        most = status("VmSize") + int(room * 2**20)
        resource.setrlimit(resource.RLIMIT_AS, (most, most))
        try:
            {call}
        except MemoryError as error:
            os._exit(11 if "bad_alloc" in str(error) else 10)
        os._exit(0)
    print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
"""
# The heap keeps no large block spare, so each large request fails in its turn.
WITHOUT_SPARE_HEAP = """
import ctypes
M_TOP_PAD = -2
ctypes.CDLL(None).mallopt(M_TOP_PAD, 0)
{setup}
{call}
before, ballast = status("VmSize"), []
while status("VmSize") == before:
    ballast.append(bytes(8000))
"""


def output_of(program, *arguments):
    command = [sys.executable, "-c", PRELUDE + program, *arguments]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    return subprocess.check_output(command, text=True, timeout=200, env=environment)


def statuses_under_limits(setup, call, megabytes):
    return set(output_of(UNDER_LIMITS.format(setup=setup, call=call, megabytes=megabytes)).split())


@pytest.mark.parametrize(
    ("setup", "call"),
    [
        ("g = np.ones((100_000, 8, 8), 'f4')", "gridwalk.solve_batch(g, 'dtw', threads=1)"),
        ("g = np.ones((100_000, 8, 8), 'f4')", "gridwalk.solve_batch(g, 'dtw', threads=2)"),
        (
            "m = gridwalk.Map(np.ones((300, 300)), 'terrain'); a = np.zeros((4000, 2), int)",
            "m.solve_many(a, a + 299, threads=2)",
        ),
        (
            "e = np.zeros((400, 1000, 3), 'f4'); t = np.ones((400, 50), int)",
            "gridwalk.forced_align(e, t, threads=2)",
        ),
        ("v = np.ones((2000, 20, 200), 'f4')", "gridwalk.maximum_path(v, threads=2)"),
    ],
)
def test_every_limit_on_memory_gives_the_answer_or_a_memory_error(setup, call):
    megabytes = [0, 0.1, 0.3, 1, 2, 3, 4.2, 4.5, 5, *range(6, 130, 7), 2000]
    assert statuses_under_limits(setup, call, megabytes) == {"0", "10"}


@pytest.mark.parametrize(
    ("setup", "call"),
    [
        ("a = np.zeros((20_000, 2), int)", "gridwalk.solve([[1]], 'terrain', start=a)"),
        (
            "g = np.ones((20_000, 1)); w = np.zeros(20_000, int)",
            "gridwalk.solve(g, 'dtw', window=(w, w), route=False)",
        ),
        (
            "g = np.ones((20_000, 1)); sizes = (g[:, 0], 2)",
            "gridwalk.solve(g, 'dtw', geometric=True, cell_size=sizes, route=False)",
        ),
    ],
)
def test_converting_an_argument_can_run_out_of_memory(setup, call):
    setup = WITHOUT_SPARE_HEAP.format(setup=setup, call=call)
    megabytes = [kilobytes / 1024 for kilobytes in [*range(0, 3000, 24), 2**20]]
    assert statuses_under_limits(setup, call, megabytes) == {"0", "10"}


@pytest.mark.parametrize(
    ("call", "answer"),
    [
        ("len(gridwalk.dtw_search(np.zeros(20), np.arange(100_000)[::-1], limit=1e18))", "100000"),
        ("gridwalk.dtw(*[np.arange(40_000)] * 2, window=10, turn_penalty=1).score", "0.0"),
        ("gridwalk.solve([[1]], heights=vast, cell_size=1)", "shape"),
        ("gridwalk.Map([[1]], heights=vast, cell_size=1)", "shape"),
        ("gridwalk.dtw_pairwise([[1]], heights=vast, geometric=True, cell_size=1)", "shape"),
    ],
)
def test_memory_follows_the_job(call, answer):
    program = f"""
vast = np.broadcast_to(0.0, (40_000, 40_000))
most = status("VmSize") + 200 * 2**20
resource.setrlimit(resource.RLIMIT_AS, (most, most))
try:
    print({call})
except gridwalk.Error as error:
    print(error)
"""
    assert answer in output_of(program).split()


def test_a_memory_error_says_what_did_not_fit():
    program = """
resource.setrlimit(resource.RLIMIT_AS, (status("VmSize") + 2**26,) * 2)
try:
    gridwalk.totals(np.broadcast_to(1, (10000, 10000)), "dtw")
except MemoryError as error:
    print(error)
"""
    assert (
        output_of(program) == "out of memory for the totals of 10000 x 10000 cells (about 800 MB)\n"
    )


def test_a_forked_child_can_use_what_a_thread_was_using():
    program = """
import signal
land = gridwalk.Map(np.ones((60, 60)), "terrain")
cells = np.zeros((20000, 2), int)
def work():
    while True:
        land.solve_many(cells, cells, route=False, threads=1)
        land.field((0, 0)).totals
threading.Thread(target=work, daemon=True).start()
for _ in range(150):
    if (child := os.fork()) == 0:
        signal.alarm(60)
        os._exit(int(land.solve((0, 0), (0, 5)).score + land.field((0, 0)).totals[0, 2]))
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 7
print("done")
"""
    assert output_of(program) == "done\n"


def test_the_values_of_a_mapped_file_outlive_it(tmp_path):
    program = """
import sys
path = sys.argv[1]
np.lib.format.open_memmap(path, "w+", "u1", (17000, 17000))[-1, -1] = 7
values = gridwalk.load(path).values
np.save(path, values[-2:])
print(values[-1, -1], np.load(path)[-1, -1])
"""
    assert output_of(program, tmp_path / "large.npy") == "7 7\n"


def test_a_pair_keeps_one_copy():
    program = """
x = np.ones((100_000, 128), "f4")
before = status("VmHWM")
pair = gridwalk.Pair(x, x)
print((status("VmHWM") - before) / (2 * x.nbytes))
"""
    assert 0.9 < float(output_of(program)) < 1.2
