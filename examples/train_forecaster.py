"""Trains a small forecaster twice: on the squared error, and on the soft-DTW divergence.

    pip install "gridwalk[torch]"
    python train_forecaster.py

Each series has a peak in its past, which comes again in its future after an uncertain delay. The
squared error teaches the model to smear that peak over every time at which it may come. Soft-DTW
forgives a small error in time, so the forecast keeps the peak's height.
"""

from collections.abc import Callable

import torch
from gridwalk.torch import soft_dtw

FRAMES = 40


def peaks(count: int) -> tuple[torch.Tensor, torch.Tensor]:
    """The pasts and the futures."""
    time = torch.arange(FRAMES)
    first = torch.randint(10, 30, (count, 1))
    second = first + torch.randint(-5, 6, (count, 1))
    return torch.exp(-((time - first) ** 2) / 4), torch.exp(-((time - second) ** 2) / 4)


def train(loss: Callable[[torch.Tensor, torch.Tensor], torch.Tensor]) -> torch.nn.Module:
    model = torch.nn.Sequential(
        torch.nn.Linear(FRAMES, 64), torch.nn.ReLU(), torch.nn.Linear(64, FRAMES)
    )
    optimiser = torch.optim.Adam(model.parameters(), lr=0.003)
    for _ in range(600):
        past, future = peaks(64)
        optimiser.zero_grad()
        loss(model(past), future).mean().backward()
        optimiser.step()
    return model


def main() -> None:
    torch.manual_seed(0)
    losses: dict[str, Callable[[torch.Tensor, torch.Tensor], torch.Tensor]] = {
        "the squared error": lambda forecast, future: (forecast - future) ** 2,
        "soft-DTW": lambda forecast, future: soft_dtw(forecast, future, 0.1, divergence=True),
    }
    for name, loss in losses.items():
        height = train(loss)(peaks(500)[0]).amax(dim=1).mean()
        print(f"Trained on {name}, a peak of height 1 is forecast as {height:.2f}")


if __name__ == "__main__":
    main()
