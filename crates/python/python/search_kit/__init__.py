"""Classical AI search, written in Rust.

This module has the searches for your own problems and games. The modules `grid`, `rushhour`,
`gametree` and `pacman` are imported by name: `from search_kit import rushhour`.
"""

from ._common import GuessWarning, Limits, ParseError, Result, Stats
from ._games import Decision, Game, alpha_beta, deepen, max_n, minimax, monte_carlo, solve
from ._native import VERSION
from ._paths import (
    astar,
    bfs,
    dfs,
    dijkstra,
    distances,
    greedy,
    ida_star,
    iterative_deepening,
    k_shortest,
)

__version__ = VERSION
__all__ = [
    "Decision",
    "Game",
    "GuessWarning",
    "Limits",
    "ParseError",
    "Result",
    "Stats",
    "alpha_beta",
    "astar",
    "bfs",
    "deepen",
    "dfs",
    "dijkstra",
    "distances",
    "greedy",
    "ida_star",
    "iterative_deepening",
    "k_shortest",
    "max_n",
    "minimax",
    "monte_carlo",
    "solve",
]

# A pickle names its class's module, so that must be the public one.
for _class in (Decision, GuessWarning, ParseError, Result, Stats):
    _class.__module__ = __name__
