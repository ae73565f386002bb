"""The games that `read` gives."""

import ast
import weakref
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy
from numpy.typing import NDArray

from . import _native

POSITION = numpy.dtype(ast.literal_eval(_native.POSITION_FIELDS))


class Finding(NamedTuple):
    severity: str
    code: str
    move: int | None
    message: str


class Verdict(NamedTuple):
    """What the rules found. For an illegal game, the counts are those before the faulty move."""

    status: str
    fault: str | None
    fault_move: int | None
    moves: int
    passes: int
    black_discs: int
    white_discs: int
    black_score: int | None
    white_score: int | None
    winner: str | None


class Game:
    """A game. Each column of `score` is an attribute, but `moves` is the moves: their number is `length`."""

    __module__ = "flipbook"
    __slots__ = ("_games", "_place")

    if TYPE_CHECKING:
        source: str
        game: int
        index: int
        black: str | None
        white: str | None
        event: str | None
        date: str | None
        status: str
        winner: str | None
        length: int
        board: str

    def __init__(self, games: _native.KeptGames, place: int) -> None:
        self._games = games
        self._place = place

    def __getattr__(self, column: str) -> Any:
        if column.startswith("_"):
            raise AttributeError(column)
        return self._games.value(self._place, column)

    def __repr__(self) -> str:
        return f"<Game {self.game} of {self.source}: {self.black or '?'} v {self.white or '?'}, {self.status}>"

    @property
    def fields(self) -> dict[str, str]:
        """What the record's header says, as it says it."""
        return self._games.fields(self._place)

    @property
    def moves(self) -> list[str]:
        """As written, without passes: ['f5', 'd6', ...]."""
        return self._games.moves(self._place)

    @property
    def verdict(self) -> Verdict:
        return Verdict(*(self._games.value(self._place, column) for column in Verdict._fields))

    @property
    def findings(self) -> list[Finding]:
        return [Finding(*finding) for finding in self._games.findings(self._place)]

    @property
    def positions(self) -> NDArray[numpy.void]:
        """The position before each legal move, with the fields of `flipbook.positions`."""
        return self._games.positions(self._place)


def games_of(reader: _native.GameReader) -> Iterator[Game]:
    def each() -> Iterator[Game]:
        while (games := reader.next()) is not None:
            for place in range(len(games)):
                yield Game(games, place)

    iterator = each()
    # Also before the interpreter ends, which the reader's threads must not outlive.
    weakref.finalize(iterator, reader.close)
    return iterator
