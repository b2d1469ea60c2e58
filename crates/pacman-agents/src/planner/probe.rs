//! Finds out which ghost Pac-Man faces, early and at little cost.
//!
//! `wary` moves as `perfect` does until he has power, and `chaser` does until a capture can be
//! forced. A planner that only watches may never learn which it faces, and must then play as
//! carefully against `chaser` as against `perfect`. But the pill makes it safe to offer a capture,
//! and to see whether the ghost goes for it.
//!
//! A beam search looks for a short route on which the kinds part ways. It values a route by the sum
//! of what it leaves to be won against `perfect` and against `wary`, so it suits whichever is true.

use std::collections::VecDeque;

use pacman_engine::GhostKind::{Chaser, Perfect, Wary};
use pacman_engine::{Position, Square, SquareSet, State};
use search::{Beam, Maximize};

use super::forecast::{FOR_EVER, Forecast};
use super::weights::VISITED_SQUARE;
use crate::suspects::{Suspects, play_turn};

/// The most turns in a probe. A pill that is further off than this is not worth the walk.
const MAX_TURNS: u16 = 64;
/// How many times the planner's width the search has. Few routes end in a move that gives the ghost
/// away, and the rank cannot foresee which, so a narrow beam would lose them.
const WIDTH_FACTOR: usize = 4;
/// The squares that knowing `chaser` is worth, besides those that `perfect` would deny him. Without
/// them he would not probe where every square is in reach, but takes longer to reach with care.
const SQUARES_FOR_HASTE: usize = 16;
/// Rank units for each turn. Without it, a probe might use up turns that he needs later.
const TURN: i64 = VISITED_SQUARE / 4;
/// Rank units for each move to the pill. Without it, nothing leads the search there.
const PILL_MOVE: i64 = 2 * VISITED_SQUARE;

/// The moves left of the one probe in a game, once it has been planned.
#[derive(Clone, Debug, Default)]
pub(super) struct Probe(Option<VecDeque<Square>>);

impl Probe {
    /// The next move, unless there is nothing left to find out or no good way to do so.
    pub(super) fn next(
        &mut self,
        forecast: &Forecast<'_>,
        suspects: &Suspects,
        state: &State,
        width: usize,
    ) -> Option<Square> {
        let kinds = suspects.kinds();
        if kinds.len() < 2 || !kinds.contains(&Perfect) {
            return None;
        }
        let plan = || plan(forecast, kinds.contains(&Chaser), state, width).unwrap_or_default();
        self.0.get_or_insert_with(plan).pop_front()
    }
}

fn plan(
    forecast: &Forecast<'_>,
    may_be_chaser: bool,
    state: &State,
    width: usize,
) -> Option<VecDeque<Square>> {
    let turns = forecast.turns_left(state);
    // Without the tables, a route's worth is a guess, and offering a capture would not be safe.
    let perfect =
        state.has_pill().then(|| forecast.against(Perfect)).filter(Forecast::has_outlook)?;
    let wary = Some(forecast.against(Wary)).filter(Forecast::has_outlook)?;
    let is_lost = perfect.is_lost(state.position(), turns);
    if !is_lost && !may_be_chaser {
        return None;
    }
    let problem = ProbeProblem { perfect, wary, visited: state.visited(), turns, is_lost };
    let start = Node {
        position: state.position(),
        depth: 0,
        meal: false,
        against_wary: None,
        like_chaser: !is_lost,
    };
    let denied = forecast.floor.count_outside(perfect.estimate(start.position).haven);
    let least = problem.worth(&start) - VISITED_SQUARE * (denied + SQUARES_FOR_HASTE) as i64;
    let width = if is_lost { width } else { width.saturating_mul(WIDTH_FACTOR) };
    let mut beam = Beam::new(width.max(1)).depth(turns.min(MAX_TURNS).into()).revisit(is_lost);
    let best = beam.solve(&problem, start).ok()?.best?;
    (is_lost || best.score >= least).then(|| best.actions.into())
}

struct ProbeProblem<'a> {
    perfect: Forecast<'a>,
    wary: Forecast<'a>,
    /// The squares visited, and the turns left, at the start.
    visited: &'a SquareSet,
    turns: u16,
    /// Whether `perfect` can force a capture. `chaser` then gives itself away unprompted.
    is_lost: bool,
}

/// The end of a route on which the ghost has moved as `perfect` does.
#[derive(Clone, Copy)]
struct Node {
    position: Position,
    depth: u16,
    /// Whether the route eats the ghost.
    meal: bool,
    /// The route's worth against `wary`, once that ghost would have moved otherwise.
    against_wary: Option<i64>,
    /// Whether it remains to be seen that the ghost is not `chaser`.
    like_chaser: bool,
}

impl Node {
    fn is_finished(&self) -> bool {
        self.against_wary.is_some() && !self.like_chaser
    }
}

impl ProbeProblem<'_> {
    /// The rank units that a route is expected to lead to against one ghost.
    fn worth_against(&self, forecast: &Forecast<'_>, node: &Node) -> i64 {
        let estimate = forecast.estimate(node.position);
        let depth = i64::from(node.depth);
        let for_squares = match estimate.moves_left {
            // Nearly every move before the capture can be to a new square.
            moves if self.is_lost => VISITED_SQUARE * (depth + i64::from(moves.min(self.turns))),
            FOR_EVER => {
                let squares = estimate.haven.count_outside(self.visited);
                VISITED_SQUARE * squares.min(self.turns.into()) as i64 - TURN * depth
            }
            _ => return 0,
        };
        for_squares + forecast.meal_worth(node.meal || estimate.meal)
    }

    fn worth(&self, node: &Node) -> i64 {
        let against_wary =
            node.against_wary.unwrap_or_else(|| self.worth_against(&self.wary, node));
        self.worth_against(&self.perfect, node) + against_wary
    }
}

impl Maximize for ProbeProblem<'_> {
    type State = Node;
    type Action = Square;
    type Key = (Position, bool, bool);
    type Score = i64;

    fn successors(&self, node: &Node, mut emit: impl FnMut(Square, Node)) {
        let game = self.perfect.game;
        let from = node.position;
        if node.is_finished() || !from.pill && from.power == 0 {
            return;
        }
        for &(_, to) in game.exits(from.pacman) {
            let (position, meal) = self.perfect.turn(from, to);
            let moves_left = self.perfect.estimate(position).moves_left;
            if moves_left == 0 || moves_left != FOR_EVER && !self.is_lost {
                continue;
            }
            let mut next = Node { position, depth: node.depth + 1, meal, ..*node };
            if next.against_wary.is_none() && !position.pill {
                let (theirs, meal) = self.wary.turn(from, to);
                let fled = Node { position: theirs, meal, ..next };
                next.against_wary =
                    (theirs != position).then(|| self.worth_against(&self.wary, &fled));
            }
            next.like_chaser &= play_turn(game, from, to, Some(Chaser)).0 == position;
            emit(to, next);
        }
    }

    fn score(&self, node: &Node) -> Option<i64> {
        node.is_finished().then(|| self.worth(node))
    }

    fn rank(&self, node: &Node) -> i64 {
        if self.is_lost {
            return self.worth(node);
        }
        let game = self.perfect.game;
        let Position { pacman, pill, .. } = node.position;
        let pill = game.map().pill().filter(|_| pill);
        let to_pill = pill.and_then(|pill| game.distances().between(pill, pacman));
        let against_wary =
            node.against_wary.unwrap_or_else(|| self.worth_against(&self.wary, node));
        against_wary - PILL_MOVE * i64::from(to_pill.unwrap_or(0))
    }

    fn key(&self, node: &Node) -> Self::Key {
        (node.position, node.like_chaser, node.against_wary.is_some())
    }
}
