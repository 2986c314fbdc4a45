"""The error for a module whose extra is not installed."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needing(extra: str, feature: str) -> Iterator[None]:
    """Around the imports of the packages that this extra installs."""
    try:
        yield
    except ImportError as error:
        raise ImportError(
            f'{feature} needs {error.name or extra}: pip install "gridwalk[{extra}]"'
        ) from error
