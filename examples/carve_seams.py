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


def grey(pixels: Pixels) -> NDArray[np.int16]:
    return np.asarray(Image.fromarray(pixels).convert("L"), dtype=np.int16)


def energy(light: NDArray[np.int16]) -> NDArray[np.int16]:
    """How much each pixel's opposite neighbours differ in brightness, summed over both axes."""
    padded = np.pad(light, 1, mode="edge")
    across = np.abs(padded[1:-1, 2:] - padded[1:-1, :-2])
    return np.asarray(across + np.abs(padded[2:, 1:-1] - padded[:-2, 1:-1]))


def carve(pixels: Pixels, seams: int) -> Pixels:
    """The colours move once, at the end: moving them for each seam would take most of the time."""
    rows, cols, _ = pixels.shape
    light = grey(pixels)
    columns = np.tile(np.arange(cols, dtype=np.int32), (rows, 1))  # Where each pixel came from.
    for _ in range(seams):
        seam = gridwalk.solve(energy(light), "seam").route
        assert seam is not None
        kept = np.ones(light.shape, dtype=np.bool_)
        kept[seam[:, 0], seam[:, 1]] = False
        light, columns = light[kept].reshape(rows, -1), columns[kept].reshape(rows, -1)
    return np.asarray(pixels[np.arange(rows)[:, None], columns])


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
    Image.fromarray(carve(pixels, args.seams)).save(args.output)


if __name__ == "__main__":
    main()
