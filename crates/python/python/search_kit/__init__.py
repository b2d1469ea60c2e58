"""Classical AI search, written in Rust.

This module has the searches for your own problems and games. The modules `grid`, `rushhour`,
`gametree`, `graphsearch` and `pacman` are imported by name: `from search_kit import rushhour`.
"""

from ._common import GuessWarning, Limits, ParseError, Result, Stats
from ._games import Decision, Game, Tally, alpha_beta, deepen, max_n, minimax, monte_carlo, solve
from ._graph import Graph
from ._heuristics import Findings, Inconsistency, Overestimate, check_heuristic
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
from ._space import States, Steps

__version__ = VERSION
__all__ = [
    "Decision",
    "Findings",
    "Game",
    "Graph",
    "GuessWarning",
    "Inconsistency",
    "Limits",
    "Overestimate",
    "ParseError",
    "Result",
    "States",
    "Stats",
    "Steps",
    "Tally",
    "alpha_beta",
    "astar",
    "bfs",
    "check_heuristic",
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
for _name in __all__:
    if isinstance(_class := globals()[_name], type):
        _class.__module__ = __name__
