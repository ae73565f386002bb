"""Read, check, convert and generate Othello games.

A source is a path, several paths, the bytes of a file, or an array with a game's moves in each row. Keywords are the
options of the `flipbook` program, with `_` for `-`: `player="Ash"`, `year=range(2000, 2010)`, `keep_invalid=True`.
"""

import operator
from collections.abc import Iterable, Iterator
from typing import Any, Literal

import numpy
from numpy.typing import NDArray

from . import _native
from ._game import Finding, Game, Verdict, games_of
from ._notes import Error, Note
from ._request import Path, Source, options_of, path_of, request

__version__ = _native.VERSION
__all__ = ["Error", "Finding", "Game", "Note", "Verdict", "check", "convert", "generate", "positions", "read", "score"]

Columns = dict[str, NDArray[Any] | list[Any]]


def read(source: Source, **filters: object) -> Iterator[Game]:
    """Gives the games one by one, faulty ones too. A game stays valid as long as it is kept."""
    return games_of(_native.GameReader(request(source, filters)))


def score(source: Source, columns: str | Iterable[str] | None = None, **filters: object) -> Columns:
    """A row for each game, as `flipbook score` gives it.

    A column of numbers is a NumPy array, unless some are unknown. Any other column is a list, with None for unknown.
    """
    names = [] if columns is None else [columns] if isinstance(columns, str) else list(columns)
    if not all(isinstance(name, str) for name in names):
        raise TypeError(f"columns are given by their names, and not as {columns!r}")
    return _native.score(request(source, filters), [name.encode(errors="replace") for name in names])


def check(source: Source, **filters: object) -> Columns:
    """A row for each finding, as `flipbook check --format csv` gives it."""
    return _native.check(request(source, filters))


def positions(source: Source, **options: object) -> NDArray[numpy.void]:
    """The structured array that `flipbook positions` writes as .npy."""
    return _native.positions(request(source, options))


def generate(
    count: int,
    seed: int = 0,
    numbering: Literal["squares", "tokens"] = "squares",
    *,
    start: Source | None = None,
    **options: object,
) -> NDArray[numpy.int8]:
    """Random games, 60 moves to a row: `count` of them, or `count` from each game of `start`.

    Squares go from 0 to 63 and are padded with -1. OthelloGPT's tokens go from 1 to 60 and are padded with 0.
    """
    options = {**options, "seed": operator.index(seed)}
    given = _native.Request([], None, "", options_of(options)) if start is None else request(start, options)
    return _native.generate(given, str(operator.index(count)), str(numbering)).reshape(-1, 60)


def convert(source: Source, output: Path, **options: object) -> None:
    """Writes the games in the format of the output's extension, or of `to`. Whatever is lost gets a `Note`."""
    _native.convert(request(source, options), path_of(output))
