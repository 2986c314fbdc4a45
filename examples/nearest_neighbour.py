"""Classifies time series by their nearest neighbour under DTW, and prints the error rates.

    pip install aeon
    python nearest_neighbour.py

The data sets are from the UCR Time Series Classification Archive (Dau et al., 2018), and ship with
the aeon package. With no window, the archive publishes 0.0933 for GunPoint and 0.0496 for
ItalyPowerDemand.
"""

import argparse

import gridwalk
from aeon.datasets import load_gunpoint, load_italy_power_demand

SETS = {"GunPoint": load_gunpoint, "ItalyPowerDemand": load_italy_power_demand}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--window", type=int, help="the most frames by which to warp")
    window = parser.parse_args().window
    for name, load in SETS.items():
        (known, known_labels), (unknown, labels) = load(split="train"), load(split="test")
        # aeon has (series, features, time).
        _, nearest = gridwalk.dtw_nearest(
            unknown, known, 1, "sqeuclidean", window=window, time_axis=1
        )
        wrong = known_labels[nearest[:, 0]] != labels
        print(f"{name} {wrong.mean():.4f}")


if __name__ == "__main__":
    main()
