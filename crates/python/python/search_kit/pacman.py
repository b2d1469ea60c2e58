"""Pac-Man: play, compare and report on agents.

An agent or a ghost is the name of a built-in one, or a function from a `View` to a move. That is
"N", "NE", "E", "SE", "S", "SW", "W", "NW" or "stay", alone or in a pair with the reason for it. A
function's attribute `design`, if it has one, is drawn in the report. As the ghost, its
`ghost_design` comes first.

A map is the name of a built-in one, its text, or a `pathlib.Path`.
"""

from __future__ import annotations

import json
import os
import re
import statistics
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypedDict

from . import _common, _native
from ._common import Source, check_keywords, read, warn
from ._native import View

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Matchup", "Options", "Record", "View", "play", "report", "tournament"]

# One word with an ending or a folder, or one line that ends as a file of text does.
_FILE_NAME = re.compile(r"[^\s(]*[./\\]\w+|.*\.(md|markdown|txt|docx?|pdf)", re.IGNORECASE)

Player = str | Callable[[View], str | tuple[str, str]]


class Options(TypedDict, total=False):
    """The keyword arguments that change a game. Each is a flag of the `pacman` program."""

    turns: int
    power_turns: int
    square_points: int
    ghost_points: int
    cut_corners: bool
    spare_on_start: bool
    know_ghost: bool
    shield: bool
    fit: bool
    jobs: int


class Record:
    """A game, checked against its rules. It is read from JSON text or a `pathlib.Path`.

    `str` gives the JSON that `pacman replay` reads.
    """

    def __init__(self, source: Source) -> None:
        self._native = _native.NativeRecord(read(source))

    @cached_property
    def _data(self) -> Any:  # noqa: ANN401
        return json.loads(str(self))

    @property
    def score(self) -> int:
        """Pac-Man's final score."""
        return int(self._data["score"])

    @property
    def end(self) -> str:
        """How it ended: "caught", or "turns" at the limit."""
        return str(self._data["end"])

    @property
    def turns(self) -> list[dict[str, str | None]]:
        """Each turn's moves as "pacman" and "ghost", with "why" where a reason was given."""
        return [dict(turn) for turn in self._data["turns"]]

    def upper_bound(self) -> int:
        """A score that no agent can beat on this map against this ghost."""
        return self._native.upper_bound()

    def svg(self) -> str:
        """Draw both paths."""
        return self._native.svg()

    def html(self) -> str:
        """A page that plays the game."""
        return self._native.html()

    def gif(self) -> bytes:
        """An animation of the game."""
        return self._native.gif()

    _repr_svg_ = svg

    def __str__(self) -> str:
        return self._native.json()

    def __repr__(self) -> str:
        return f"<Record {self._data['agent']} against {self._data['ghost']}, score {self.score}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))

    def __reduce__(self) -> tuple[type[Record], tuple[str]]:
        return Record, (str(self),)


@dataclass(frozen=True)
class Matchup:
    """The games of one agent against one ghost on one map, with a score for each seed."""

    agent: str
    ghost: str
    map: str
    upper_bound: int
    scores: list[int]
    captures: int

    @property
    def mean(self) -> float:
        """The mean score."""
        return statistics.fmean(self.scores)


def play(
    agent: Player = "planner",
    ghost: Player = "chaser",
    map: Source = "classic",
    *,
    seed: int = 0,
    **options: Unpack[Options],
) -> Record:
    """Play one game.

    >>> play(lambda view: "E", turns=3).score
    4
    """
    check_keywords("play", options, Options)
    record = Record.__new__(Record)
    record._native = _arena(map, options, seed).play(
        ([_player(agent)], [_player(ghost, is_ghost=True)])
    )
    return record


def tournament(
    agents: Player | Iterable[Player],
    ghosts: Player | Iterable[Player] = "chaser",
    map: Source = "classic",
    *,
    seed: int = 0,
    seeds: int | Iterable[int] = 10,
    **options: Unpack[Options],
) -> list[Matchup]:
    """Play each agent against each ghost, once for each of `seeds`.

    A number of them starts at `seed`.

    Built-in players use every core. With a function among them, games are played one at a time.
    """
    check_keywords("tournament", options, Options)
    each_seed = list(range(seed, seed + seeds) if isinstance(seeds, int) else seeds)
    if not each_seed:
        raise ValueError("expected at least one seed")
    players = _players(agents), _players(ghosts, is_ghost=True)
    name = None if isinstance(map, str) else os.fspath(map)
    return [Matchup(*row) for row in _arena(map, options).tournament(players, name, each_seed)]


def report(
    out: Source,
    agent: Player = "behavior-tree",
    ghost: Player = "chaser",
    map: Source = "classic",
    *,
    seed: int = 0,
    seeds: int = 5,
    title: str | None = None,
    name: str | None = None,
    notes: Source | None = None,
    **options: Unpack[Options],
) -> None:
    """Write the PDF of `pacman report`. It is written whole or not at all.

    `name` is the author's. `notes` are Markdown text, or a `pathlib.Path` as for `--notes`. What is
    not shown is a warning.
    """
    check_keywords("report", options, Options)
    if isinstance(notes, str) and (_FILE_NAME.fullmatch(notes) or os.path.exists(notes)):
        raise ValueError(f"a string is taken as the notes themselves; pass Path({notes!r})")
    inputs = [os.fspath(it) for it in (map, notes) if isinstance(it, os.PathLike)]
    _native.check_pdf_name(os.fspath(out), inputs)
    text = "" if notes is None else read(notes)
    file = None if notes is None or isinstance(notes, str) else os.fspath(notes)
    map_name = None if isinstance(map, str) else os.path.basename(map)
    wanted = _common.options(seeds=seeds, title=title, author=name, map_name=map_name)
    players = [_player(agent)], [_player(ghost, is_ghost=True)]
    pdf, remarks = _arena(map, options, seed).report(players, wanted, text, file)
    _native.write_file(os.fspath(out), pdf)
    warn(remarks)


def _arena(map: Source, options: Options, seed: int = 0) -> _native.Arena:
    if isinstance(map, str) and map.endswith(".txt"):
        raise ValueError(f"a string is taken as the map itself; pass Path({map!r})")
    arena = _native.Arena(read(map), _common.options(seed=seed, **options))
    warn(arena.remarks, callers=2)
    return arena


def _player(player: Player, *, is_ghost: bool = False) -> _native._Player:
    if isinstance(player, str):
        return player
    if not callable(player):
        raise TypeError(f"expected a built-in player's name or a function, not {player!r}")
    name = getattr(player, "__name__", type(player).__name__)
    design = getattr(player, "design", None)
    return player, name, json.dumps(getattr(player, "ghost_design", design) if is_ghost else design)


def _players(
    players: Player | Iterable[Player], *, is_ghost: bool = False
) -> list[_native._Player]:
    return [
        _player(it, is_ghost=is_ghost)
        for it in ([players] if isinstance(players, str) or callable(players) else players)
    ]
