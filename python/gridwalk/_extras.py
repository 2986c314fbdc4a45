"""The error for a module whose extra is not installed."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needing(extra: str, feature: str) -> Iterator[None]:
    """Turns a failed import into an error that names the extra to install."""
    try:
        yield
    except ImportError as error:
        raise ImportError(
            f'{feature} needs {error.name or extra}: pip install "gridwalk[{extra}]"'
        ) from error
