"""Narrows a photograph by removing, one at a time, the top-to-bottom seams with the least detail.

pip install pillow
python carve_seams.py photograph.jpg narrower.png --seams 150
"""

import argparse
from pathlib import Path

import gridwalk
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

Pixels = NDArray[np.uint8]


def energy(pixels: Pixels) -> NDArray[np.int32]:
    """How much each pixel's opposite neighbours differ, summed over both axes and the colours."""
    padded = np.pad(pixels.astype(np.int16), ((1, 1), (1, 1), (0, 0)), mode="edge")
    across = np.abs(padded[1:-1, 2:] - padded[1:-1, :-2])
    down = np.abs(padded[2:, 1:-1] - padded[:-2, 1:-1])
    return np.asarray((across + down).sum(axis=2, dtype=np.int32))


def remove_seam(pixels: Pixels) -> Pixels:
    seam = gridwalk.solve(energy(pixels), "seam").route
    assert seam is not None
    rows, cols, colours = pixels.shape
    kept = np.ones((rows, cols), dtype=np.bool_)
    kept[seam[:, 0], seam[:, 1]] = False
    return pixels[kept].reshape(rows, cols - 1, colours)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("photograph", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--seams", type=int, default=100, help="how many (default: 100)")
    args = parser.parse_args()

    with Image.open(args.photograph) as photograph:
        # Cameras store an upright picture on its side, with a tag that says so.
        pixels = np.asarray(ImageOps.exif_transpose(photograph).convert("RGB"))
    if not 0 <= args.seams < pixels.shape[1]:
        parser.error(f"--seams must be from 0 to {pixels.shape[1] - 1} for this photograph")
    for _ in range(args.seams):
        pixels = remove_seam(pixels)
    Image.fromarray(pixels).save(args.output)


if __name__ == "__main__":
    main()
