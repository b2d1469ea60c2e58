"""Checks a heuristic against the true costs."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from . import _native
from ._common import Limits, limits_of
from ._space import Goal, Heuristic, Space, Successors

if TYPE_CHECKING:
    from typing_extensions import Unpack

S = TypeVar("S", bound=Hashable)
_DEFAULT_LIMITS: Limits = {"max_nodes": 100_000}


class Overestimate(NamedTuple):
    """A state from which a goal can be reached for a `cost` below its estimate."""

    state: Any
    estimate: float
    cost: float


class Inconsistency(NamedTuple):
    """A step along which the estimate falls by more than the step costs."""

    before: Any
    after: Any
    cost: float
    estimates: tuple[float, float]


@dataclass(frozen=True)
class Findings:
    """The flaws of a heuristic. If a limit left states unchecked, `reason` names it."""

    overestimates: list[Overestimate]
    inconsistencies: list[Inconsistency]
    reason: str | None = None

    @property
    def admissible(self) -> bool | None:
        """Whether it never estimates too much, or None if a limit left that open."""
        return False if self.overestimates else None if self.reason else True

    @property
    def consistent(self) -> bool | None:
        """Whether it is admissible and no step is inconsistent, or None if that is open."""
        return False if self.inconsistencies else self.admissible

    def __str__(self) -> str:
        admissible = consistent = "as far as it was checked" if self.reason else "yes"
        for state, estimate, cost in self.overestimates[:1]:
            admissible = f"no: h({state}) = {estimate:.15g}, but a goal is {cost:.15g} away"
            consistent = "no, as it is not admissible"
        for before, after, cost, (high, low) in self.inconsistencies[:1]:
            fall = f"h falls from {high:.15g} to {low:.15g}"
            consistent = f"no: {fall} on the step from {before} to {after}, which costs {cost:.15g}"
        return f"admissible: {admissible}\nconsistent: {consistent}"


def check_heuristic(
    start: S,
    successors: Successors[S],
    heuristic: Heuristic[S],
    goal: Goal[S],
    **limits: Unpack[Limits],
) -> Findings:
    """Find up to 100 flaws of each kind, by default among the 100,000 states nearest to the start.

    >>> check_heuristic("S", {"S": {"G": 2}}, {"S": 3, "G": 0}, "G").admissible
    False
    """
    native = limits_of("check_heuristic", _DEFAULT_LIMITS | limits)
    space = Space(start, successors, goal, heuristic)
    goals = set()

    def is_goal(state: object) -> bool:
        if found := bool(space.is_goal(state)):
            goals.add(state)
        return found

    space.goal = is_goal
    high, steep, reason = _native.check_heuristic(space, native)
    if not goals and not reason:
        raise ValueError("no goal can be reached, so there is no true cost to compare with")
    return Findings(
        [Overestimate(*it) for it in high], [Inconsistency(*it) for it in steep], reason
    )
