"""The errors that Noripan raises."""

import inspect
import warnings
from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """An argument or a file is wrong. The message names it, and says what would do."""

    __module__ = "noripan"


class LimitError(InputError):
    """A request is past a documented limit, or would not fit in memory."""

    __module__ = "noripan"


class NoRoomError(LimitError):
    """A buffer that we gave a kernel is too short. Whoever made it makes a longer one, so users never see this."""


class NoSolutionError(Exception):
    """A search found nothing.

    Parameters
    ----------
    message : str
        What was sought, and what might help.
    proved : bool, optional
        True when nothing exists, and False when the search gave up. It is kept as the attribute `proved`.
    """

    __module__ = "noripan"

    def __init__(self, message: str, proved: bool = False) -> None:
        super().__init__(message)
        self.proved = proved


def warn(doubt: str) -> None:
    """Name a doubt, at the user's own line of code."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("noripan."):
        frame, level = frame.f_back, level + 1
    warnings.warn(doubt, UserWarning, stacklevel=level)


@contextmanager
def naming(source: object) -> Iterator[None]:
    """Put a file's name before any complaint about its content."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{source}: {error}") from None
