"""Times the playground beside the command, from a file to the route, and to its picture."""

import math
import re
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlencode

import numpy as np
from playwright.sync_api import Page, sync_playwright

ROOT = Path(__file__).resolve().parents[1]
COMMAND = ROOT / "build/release/bin/gridwalk"
ROUNDS = 7

# A title, the preset, and a grid's file or those of two sequences.
Job = tuple[str, str, list[Path]]


def jobs(folder: Path) -> Iterator[Job]:
    random = np.random.default_rng(1)

    def generated(game: str, side: int) -> list[Path]:
        text = subprocess.check_output([COMMAND, "generate", game, "--rows", str(side)])
        (folder / game).write_bytes(text)
        return [folder / game]

    def saved(name: str, *shape: int) -> Path:
        np.save(folder / name, random.random(shape))
        return folder / name

    yield "cards, 4000 x 4000", "cow-solitaire", generated("cow-solitaire", 4000)
    yield "marbles, 2000 x 2000", "marbles", generated("marbles", 2000)
    np.savetxt(folder / "table", random.random((2000, 2000)), delimiter=",", fmt="%.6f")
    yield "a CSV, 2000 x 2000", "lattice", [folder / "table"]
    yield "terrain, 2000 x 2000", "terrain", [saved("land.npy", 2000, 2000)]
    yield "two series of 5000", "dtw", [saved("x.npy", 5000), saved("y.npy", 5000)]
    yield "4000 frames of 13", "dtw", [saved("x.npy", 4000, 13), saved("y.npy", 4000, 13)]


def in_page(page: Page, files: list[Path]) -> list[float]:
    """The milliseconds that the page reports, without and with the picture."""
    for box, file in enumerate(files):
        page.set_input_files(f"#box-{box} input", file)
        page.wait_for_selector("body[aria-busy=false]")
    return [float(ms) for ms in re.findall(r"([\d.]+) ms", page.inner_text("#timing"))]


def in_command(*words: str | Path) -> float:
    began = time.perf_counter()
    subprocess.run([COMMAND, *words], check=True, capture_output=True)
    return 1e3 * (time.perf_counter() - began)


def race(page: Page, title: str, preset: str, files: list[Path]) -> None:
    kind, solve, draw = (
        ("grid", "solve", "explain") if len(files) == 1 else ("sequences", "dtw", "dtw")
    )
    link = urlencode({"text": "", "kind": kind, "--rules": preset})
    page.goto(f"{(ROOT / 'build/web/gridwalk.html').as_uri()}#{link}")
    page.reload()
    page.wait_for_selector("body[aria-busy=false]")
    words = ["--threads", "1", "--rules", preset, *map(str, files)]
    picture = files[0].with_name("picture.svg")
    web, native = [], []
    for _ in range(ROUNDS):
        web.append(in_page(page, files))
        time.sleep(0.5)  # Chromium is still drawing, and compiling the loops that ran.
        native.append(
            [in_command(solve, *words, "--route"), in_command(draw, *words, "-o", picture)]
        )
    score = subprocess.check_output([COMMAND, solve, *words])
    if not math.isclose(float(score), float(page.inner_text("#score")), rel_tol=1e-12):
        raise RuntimeError(f"{title}: the scores differ")
    medians = zip(np.median(web, axis=0), np.median(native, axis=0), strict=True)
    columns = [f"{ours:8.1f} {theirs:8.1f} {ours / theirs:5.1f} x" for ours, theirs in medians]
    print(f"{title:24}", *columns, flush=True)


def main() -> None:
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page()
        version = subprocess.check_output([COMMAND, "--version"], text=True).strip()
        print(f"Chromium {browser.version} beside {version}, in ms")
        print(f"{'':24} {'the route':^25} {'with the picture':^25}")
        print(f"{'':24}", *[f"{'page':>8} {'command':>8} {'':7}"] * 2)
        for job in jobs(Path(folder)):
            race(page, *job)


if __name__ == "__main__":
    main()
