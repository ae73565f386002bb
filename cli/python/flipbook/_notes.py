"""What a job has to say besides its result."""

import sys
import warnings


class Error(OSError, ValueError):
    """A file cannot be read or written. A faulty game is no error: it is data."""

    __module__ = "flipbook"


class Note(UserWarning):
    """What the program prints as a note, such as that games were left out."""

    __module__ = "flipbook"


def warn(text: str) -> None:
    """Warns at the first line outside this package."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(text, Note, stacklevel=level)
