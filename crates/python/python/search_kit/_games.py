"""Searches for a move in a game."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, TypeVar

from . import _native
from ._common import Limits, Stats, limits_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

S = TypeVar("S")
M = TypeVar("M")
V = TypeVar("V")


class Game(ABC, Generic[S, M]):
    """The rules of a game. Subclass it, and write the first four methods.

    Every score is from Max's side. For `max_n`, a player is a number from 0, and a score is a
    sequence with a payoff for each player.
    """

    repetition_score: float | None = None
    """What it scores when a position comes round again. `solve` needs it in such a game."""

    @abstractmethod
    def to_move(self, state: S) -> str | int:
        """Who moves: "max", "min", or "chance" where dice are rolled."""

    @abstractmethod
    def moves(self, state: S) -> Iterable[M]:
        """The legal moves, or what chance can do. Searches are fastest with the best first."""

    @abstractmethod
    def play(self, state: S, move: M) -> S:
        """A new state, after the move. It must not change `state`, nor roll dice."""

    @abstractmethod
    def outcome(self, state: S) -> float | Sequence[float] | None:
        """The final score, or None if the game goes on."""

    def evaluate(self, state: S) -> float | Sequence[float]:
        """An estimate of the score, for a search that stops at a depth."""
        raise NotImplementedError(f"{type(self).__name__} needs `evaluate` to stop at a depth")

    def probability(self, state: S, move: M) -> float:
        """The weight of one of chance's moves. By default all are equally likely."""
        return 1

    def key(self, state: S) -> Hashable:
        """What `deepen`, `solve` and `max_n` remember a position by. By default it is the state."""
        return state


@dataclass(frozen=True)
class Tally(Generic[M]):
    """The playouts that began with a move, and their mean outcome."""

    move: M
    visits: int
    mean: float


@dataclass(frozen=True)
class Decision(Generic[M, V]):
    """What a search of a game found.

    `line` is the best play as far as it is known. `depth` is set if `value` rests on estimates at
    that depth. If a limit stopped the search, `reason` names it, and the rest is the best so far.
    Monte Carlo search gives `tallies` too, with the best move's first.
    """

    value: V | None
    line: list[M]
    depth: int | None
    reason: str | None
    stats: Stats
    tallies: tuple[Tally[M], ...] = ()

    @property
    def move(self) -> M | None:
        """The best move, or None if the game is over or none was found in time."""
        return self.line[0] if self.line else None


def _decision(chosen: _native._Chosen[V, M], tallies: Iterable[Tally[M]] = ()) -> Decision[M, V]:
    value, line, depth, reason, counts = chosen
    return Decision(value, line, depth, reason, Stats(*counts), tuple(tallies))


def _search(
    algorithm: str, game: Game[S, M], state: S, depth: int | None, limits: Limits
) -> Decision[M, float]:
    return _decision(
        _native.search_game(algorithm, game, state, depth, limits_of(algorithm, limits))
    )


def minimax(
    game: Game[S, M], state: S, *, depth: int | None = None, **limits: Unpack[Limits]
) -> Decision[M, float]:
    """Visit every position, to the end or to `depth` moves. With chance, this is expectiminimax."""
    return _search("minimax", game, state, depth, limits)


def alpha_beta(
    game: Game[S, M], state: S, *, depth: int | None = None, **limits: Unpack[Limits]
) -> Decision[M, float]:
    """Find what `minimax` finds, without the positions that cannot matter."""
    return _search("alpha_beta", game, state, depth, limits)


def deepen(
    game: Game[S, M], state: S, *, depth: int | None = None, **limits: Unpack[Limits]
) -> Decision[M, float]:
    """Search deeper and deeper, with a table. With a `time_limit`, it always gives a legal move."""
    return _search("deepen", game, state, depth, limits)


def solve(game: Game[S, M], state: S, **limits: Unpack[Limits]) -> Decision[M, float]:
    """Find the exact value and a best move of a game with no chance, with a table."""
    return _decision(_native.solve_game(game, state, limits_of("solve", limits)))


def monte_carlo(
    game: Game[S, M],
    state: S,
    *,
    playouts: int | None = None,
    seed: int = 0,
    **limits: Unpack[Limits],
) -> Decision[M, float]:
    """Choose a move by Monte Carlo tree search. Outcomes must be from -1 to 1.

    Without `playouts` it plays until its `time_limit`, or with no such limit 1,000 times. The value
    is the mean outcome of the playouts that began with the chosen move.
    """
    native = limits_of("monte_carlo", limits)
    if playouts is None and limits.get("time_limit") in (None, math.inf):
        playouts = 1000
    chosen, tallies = _native.monte_carlo(game, state, playouts, seed, native)
    return _decision(chosen, (Tally(*it) for it in tallies))


def max_n(
    game: Game[S, M], state: S, *, depth: int | None = None, **limits: Unpack[Limits]
) -> Decision[M, list[float]]:
    """Search a game in which each of several players makes their own payoff as high as they can."""
    return _decision(_native.max_n(game, state, depth, limits_of("max_n", limits)))
