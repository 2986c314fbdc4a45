"""Times the Python package and the command beside their peers."""

import argparse
import importlib.util
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

import dijkstra3d
import gridwalk
import librosa
import maps
import numpy as np
import pruned
import rasters
import rules
import scale
import sequences
import soft
from chart import bar_chart
from race import Contender, Race, race, whole_process
from skimage.graph import route_through_array

ROOT = Path(__file__).resolve().parents[1]
BIN = ROOT / "build/release/bin"
RANDOM = np.random.default_rng(1)


def ours(grid: Any, rules: str | None = None, **keywords: Any) -> Contender:
    return lambda: gridwalk.solve(grid, rules, threads=1, **keywords).score


def process(*command: object, stdin: Path | None = None, scored: bool = True) -> float | None:
    with (stdin or Path("/dev/null")).open("rb") as source:
        out = subprocess.check_output([str(word) for word in command], stdin=source)
    return float(out) if scored else None


def warping(rows: int, cols: int, peers: list[str]) -> Race:
    cost = RANDOM.random((rows, cols))
    contenders: dict[str, Contender] = {
        "gridwalk": ours(cost, "dtw"),
        "librosa": lambda: librosa.sequence.dtw(C=cost)[0][-1, -1],
    }
    if "torchdtw" in peers:
        import torch
        import torchdtw

        tensor = torch.from_numpy(cost)
        contenders["torchdtw"] = lambda: cost[tuple(torchdtw.dtw_path(tensor).numpy().T)].sum()
    return f"dtw, {rows} x {cols}", contenders, 1e-12


def alignment() -> Iterator[Race]:
    import monotonic_alignment_search as peer
    import torch

    value = torch.from_numpy(-RANDOM.random((32, 200, 800), dtype=np.float32))
    mask = torch.ones_like(value)

    def by_batch() -> float | None:
        best = gridwalk.solve_batch(value, "monotonic", threads=1)[-1]
        return best.score if best else None

    def dense(function: Any) -> Contender:
        return lambda: float((function(value, mask)[-1] * value[-1]).sum())

    theirs = {"monotonic-alignment-search": dense(peer.maximum_path)}
    yield "solve_batch, 32 x 200 x 800", {"gridwalk": by_batch} | theirs, 1e-5
    drop_in = dense(partial(gridwalk.maximum_path, threads=1))
    yield "maximum_path, 32 x 200 x 800", {"gridwalk": drop_in} | theirs, 0


def arrays(peers: list[str]) -> Iterator[Race]:
    for shape in (4000, 4000), (1000, 1000), (200, 1500):
        yield warping(*shape, peers)
    if "torch" in peers:
        yield from alignment()

    cost = RANDOM.random((2000, 2000))
    narrow = np.asfortranarray(cost, dtype=np.float32)  # The type and order that dijkstra3d wants.
    ends = (0, 0), (1999, 1999)

    def scikit(plain: bool) -> Contender:
        flags = {"fully_connected": not plain, "geometric": not plain}
        return lambda: route_through_array(cost, *ends, **flags)[1]

    four_way: dict[str, Contender] = {
        "gridwalk": ours(cost, goal="min", steps="four"),
        "scikit-image": scikit(plain=True),
        "dijkstra3d": lambda: cost[
            tuple(dijkstra3d.dijkstra(narrow, *ends, connectivity=4).T)
        ].sum(),
    }
    yield "four-way minimum, 2000 x 2000", four_way, 1e-6
    terrain = {"gridwalk": ours(cost, "terrain"), "scikit-image": scikit(plain=False)}
    yield "terrain, 2000 x 2000", terrain, 1e-12

    small = RANDOM.random((7, 7))
    calls: dict[str, Contender] = {
        "array.sum()": partial(repeat, small.sum),
        "gridwalk": partial(repeat, partial(gridwalk.solve, small, "dtw")),
    }
    yield "1000 calls on a 7 x 7 array", calls, 0


def cliffs(folder: Path) -> Iterator[Race]:
    square, small = RANDOM.random((4000, 4000)), RANDOM.random((35_000, 16, 16))
    batches: dict[str, Contender] = {
        "dtw on 4000 x 4000, 1.8 x the cells": partial(repeat, ours(square, "dtw"), 1),
        "solve_batch": partial(
            repeat, partial(gridwalk.solve_batch, small, "dtw", route=False, threads=1), 1
        ),
    }
    yield "cliffs: 35,000 grids of 16 x 16, score", batches, 0
    yield whole_process(
        "cliffs: a million grids of 3 x 3, score",
        "grids = random.random((1_000_000, 3, 3))",
        "gridwalk.solve_batch(grids, 'dtw', route=False, threads=1)",
    )
    yield whole_process(
        "cliffs: right,down,1:-64,64:0 on 10000 x 100",
        "grid = numpy.ones((10000, 100), 'u1')",
        "gridwalk.solve(grid, 'lattice', steps='right,down,1:-64,64:0', threads=1)",
    )
    np.save(folder / "million.npy", RANDOM.random((1_000_000, 3, 3)))
    command = partial(process, BIN / "gridwalk", scored=False)
    commands: dict[str, Contender] = {
        "a million grids of 3 x 3": partial(
            command, "--threads", 1, "--rules", "dtw", folder / "million.npy"
        ),
        "explain with long steps, 50 x 50": partial(
            command,
            "explain",
            "--steps",
            "right,1:-49,49:49",
            "--end",
            "any",
            write_table(folder / "fifty", 50),
        ),
    }
    yield "cliffs: the command", commands, 0


def repeat(call: Any, times: int = 1000) -> None:
    for _ in range(times):
        call()


def write_cards(path: Path, side: int) -> Path:
    deck = np.array([f"{rank}{suit} " for rank in "A23456789TJQK" for suit in "CDHS"], dtype="S3")
    lines = RANDOM.choice(deck, (side, side)).view(np.uint8)
    lines[:, -1] = ord("\n")
    path.write_bytes(b"%d\n" % side + lines.tobytes())
    return path


def write_board(path: Path, side: int) -> Path:
    lines = RANDOM.choice(np.frombuffer(b"0123456789UL#", np.uint8), (side, side + 1))
    lines[:, -1] = ord("\n")
    path.write_bytes(lines.tobytes())
    return path


def write_table(path: Path, side: int) -> Path:
    np.savetxt(path, RANDOM.random((side, side)), delimiter=",", fmt="%.6f")
    return path


def files(folder: Path) -> Iterator[Race]:
    command = partial(process, BIN / "gridwalk", "--threads", 1)
    large = {}
    for name, write, side in (
        ("cards", write_cards, 4000),
        ("board", write_board, 3000),
        ("table", write_table, 2000),
    ):
        large[name] = write(folder / name, side)
        small = write(folder / f"small-{name}", round(side / 10**0.5))
        loads: dict[str, Contender] = {
            "ten of a tenth the cells": partial(repeat, partial(gridwalk.load, small), 10),
            f"one of {side} x {side}": partial(repeat, partial(gridwalk.load, large[name]), 1),
        }
        yield f"scale: reading {name}", loads, 0

    cards: dict[str, Contender] = {
        "gridwalk": partial(command, stdin=large["cards"]),
        "iostream": partial(process, BIN / "bench_plain_cards", stdin=large["cards"]),
    }
    yield "file of cards, 4000 x 4000", cards, 0
    table: dict[str, Contender] = {
        "gridwalk": partial(command, large["table"]),
        "numpy.loadtxt": partial(repeat, partial(np.loadtxt, large["table"], delimiter=","), 1),
    }
    yield "CSV file, 2000 x 2000", table, 0
    starts: dict[str, Contender] = {
        "an empty iostream program": partial(process, BIN / "bench_empty", scored=False),
        **{
            f"gridwalk < {name}": partial(process, BIN / "gridwalk", stdin=ROOT / "examples" / name)
            for name in ("solitair.in", "marbles.txt")
        },
    }
    yield "the published samples", starts, 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chart", type=Path, help="write the ratios to this SVG file")
    parser.add_argument("--torch", action="store_true", help="add the peers that need torch")
    parser.add_argument("--maps", type=Path, help="a folder that has Moving AI's AcrosstheCape")
    parser.add_argument("words", nargs="*", help="only the races whose title has one of these")
    flags = parser.parse_args()
    peers = ["numpy", "librosa", "scikit-image", "dijkstra3d", "dtaidistance", "aeon"]
    peers += ["dtw-python", "tslearn", "tcod", "pyastar2d", "seam-carving", "topotoolbox"]
    parts = [
        sequences.races(),
        pruned.races(),
        scale.races(),
        soft.races(),
        maps.races(flags.maps),
        rasters.races(),
        rules.races(),
    ]
    if flags.torch:
        import speech
        import torch

        parts += [speech.races(), soft.torch_races()]
        torch.set_num_threads(1)
        peers += ["torch", "torchaudio", "monotonic-alignment-search", "pysdtw"]
        if importlib.util.find_spec("torchdtw"):
            peers.append("torchdtw")
        else:
            print("torchdtw is left out: it needs Python 3.12 or later.")
    print(f"\n{subprocess.check_output([BIN / 'gridwalk', '--version'], text=True)}", end="")
    print(", ".join(f"{name} {version(name)}" for name in peers))

    bars: dict[str, float] = {}
    with tempfile.TemporaryDirectory() as folder:
        for races in arrays(peers), *parts, cliffs(Path(folder)), files(Path(folder)):
            for title, contenders, tolerance in races:
                if flags.words and not any(word in title for word in flags.words):
                    continue
                (first, _), *others = race(title, contenders, tolerance).items()
                if first == "gridwalk":
                    bars |= {
                        f"{title}: {name}": ratio
                        for name, ratio in others
                        if not name.startswith("only")
                    }
    if flags.chart:
        flags.chart.write_text(bar_chart(bars))


if __name__ == "__main__":
    main()
