//! The rest of a game as a single-agent maximisation problem for beam search. A *route* is a
//! sequence of Pac-Man's moves, each followed by the modelled ghost's reply. Routes are ranked by a
//! linear evaluation function with the given [`Weights`].
//!
//! Invariant: a node's counts and shape cost, which are updated move by move, describe the route
//! that leads to it.
//!
//! Unlike in plain beam search, routes are usually merged when they reach the same position with
//! the same score, even if they visited different squares. That may lose the best route, but keeps
//! the beam from filling with near copies.

use std::cell::RefCell;
use std::rc::Rc;

use hashbrown::HashMap;
use pacman_engine::{Move, Position, Square, SquareSet, State};
use search::Maximize;

use super::belief::Model;
use super::forecast::{Estimate, FOR_EVER, Forecast};
use super::weights::{SPARE_TURN, VISITED_SQUARE, Weights};

/// The most moves that a chase is expected to take. Without this cap, long-lasting power would
/// make the meal look too distant to be worth going for.
const LONG_CHASE: u16 = 20;

/// The low bits of a whole-game score, which hold the turns lived. They fit any `u16`, so a longer
/// life never outweighs a point.
const LIFE_BITS: u32 = u16::BITS;

/// The low bits of a short plan's score, which hold its rank. With too few, a high rank would
/// outweigh surviving another turn.
const RANK_BITS: u32 = 40;

/// What makes a route the best.
#[derive(Clone, Copy, Debug)]
pub(super) enum Objective {
    /// The most points, and then the longest life. With `exact_keys`, routes are merged only if the
    /// hashes of their visited squares match.
    Points { exact_keys: bool },
    /// The highest rank at the greatest depth. The first move must keep this
    /// [margin](Forecast::margin).
    Progress { margin: u16 },
    /// The most [profit](RouteProblem::profit) on a safe way to `end`, which eats the ghost if
    /// `meal` says so.
    Rejoin { end: Position, meal: bool, moves: u16 },
}

pub(super) struct RouteProblem<'a> {
    forecast: Forecast<'a>,
    weights: Weights,
    objective: Objective,
    /// The turns left at the start.
    turns: u16,
    /// Whether the ghost can force a capture from the start.
    starts_lost: bool,
    /// What eating the ghost adds to the rank.
    meal: i64,
    /// The turns from each position met so far. The ghost stays close behind Pac-Man, so the same
    /// few positions recur, and predicting them afresh would take most of the time.
    turns_from: RefCell<HashMap<Position, Box<[Turn<'a>]>>>,
}

/// A move of Pac-Man with the ghost's reply.
struct Turn<'a> {
    position: Position,
    /// Whether he eats the ghost.
    meal: bool,
    estimate: Estimate<'a>,
}

/// A state of the search: the end of one route.
#[derive(Clone)]
pub(super) struct Node<'a> {
    position: Position,
    depth: u16,
    /// The number of new squares on the route.
    squares: u16,
    /// Whether the route eats the ghost.
    meal: bool,
    /// The Zobrist hash of the route's new squares.
    visited_hash: u32,
    /// The squares visited before this one. Siblings share the set.
    earlier: Rc<SquareSet>,
    moves_left: u16,
    haven: &'a SquareSet,
    /// The number of unvisited squares in the haven.
    haven_unvisited: u16,
    /// The weighted change, since the start, in the border between visited and unvisited squares,
    /// less the rewards for guarded squares.
    shape_cost: i32,
    /// The unvisited square that Pac-Man is making for, while he crosses visited ones.
    destination: Option<Square>,
    rank: i64,
}

impl<'a> RouteProblem<'a> {
    pub(super) fn new(
        forecast: Forecast<'a>,
        state: &State,
        weights: Weights,
        objective: Objective,
    ) -> Self {
        let turns = forecast.turns_left(state);
        Self {
            forecast,
            weights,
            objective,
            turns,
            starts_lost: forecast.is_lost(state.position(), turns),
            meal: forecast.meal_worth(true),
            turns_from: RefCell::default(),
        }
    }

    pub(super) fn start(&self, state: &State) -> Node<'a> {
        self.start_at(state.position(), state.visited().clone())
    }

    pub(super) fn start_at(&self, position: Position, visited: SquareSet) -> Node<'a> {
        let estimate = self.forecast.estimate(position);
        Node {
            position,
            depth: 0,
            squares: 0,
            meal: false,
            visited_hash: 0,
            moves_left: estimate.moves_left,
            haven: estimate.haven,
            haven_unvisited: estimate.haven.count_outside(&visited) as u16,
            earlier: Rc::new(visited),
            shape_cost: 0,
            destination: None,
            rank: 0,
        }
    }

    /// More points are better and, of equal points, a longer life.
    pub(super) fn value(points: u32, turns_lived: u16) -> i64 {
        i64::from(points) << LIFE_BITS | i64::from(turns_lived)
    }

    /// Makes the aim a way to `end`, and gives the most moves that it may take.
    pub(super) fn rejoin(&mut self, end: Position, meal: bool, moves: u16) -> u16 {
        let moves = moves.min(self.turns);
        self.objective = Objective::Rejoin { end, meal, moves };
        moves
    }

    /// What a stretch's new squares are worth, less what its moves would win elsewhere.
    pub(super) fn profit(squares: u16, moves: u16) -> i64 {
        VISITED_SQUARE * i64::from(squares) - SPARE_TURN * i64::from(moves)
    }

    /// The least moves still needed after `turn`, which follows `node`, or `None` if the objective
    /// rules that turn out.
    fn moves_to_end(&self, node: &Node<'_>, turn: &Turn<'_>) -> Option<u16> {
        let Objective::Rejoin { end, moves, .. } = self.objective else { return Some(0) };
        let needed = self.forecast.game.distances().between(turn.position.pacman, end.pacman)?;
        (turn.estimate.moves_left == FOR_EVER && node.depth + needed < moves).then_some(needed)
    }

    fn turns(&self, from: Position) -> Box<[Turn<'a>]> {
        let turn = |&(_, to): &(Move, Square)| {
            let (position, meal) = self.forecast.turn(from, to);
            Turn { position, meal, estimate: self.forecast.estimate(position) }
        };
        self.forecast.game.exits(from.pacman).iter().map(turn).collect()
    }

    /// The nearest unvisited square of the haven or, failing that, of the floor.
    fn nearest_wanted(&self, node: &Node<'_>, visited: &SquareSet) -> Option<Square> {
        let game = self.forecast.game;
        let from = node.position.pacman;
        let among = if node.haven_unvisited > 0 { node.haven } else { self.forecast.floor };
        let wanted = |square: &Square| among.contains(*square) && !visited.contains(*square);
        let neighbour = game.exits(from).iter().map(|exit| exit.1).find(wanted);
        neighbour.or(node.destination.filter(wanted)).or_else(|| {
            let distances = game.distances();
            among.without(visited).iter().min_by_key(|&square| distances.between(from, square))
        })
    }

    /// How visiting a new square changes the shape cost.
    fn shape_change(&self, square: Square, visited: &SquareSet) -> i32 {
        let exits = self.forecast.game.exits(square).iter().filter(|exit| exit.0 != Move::Stay);
        let change = |&(step, next): &(Move, Square)| {
            let straight = matches!(step, Move::N | Move::E | Move::S | Move::W);
            let weight =
                if straight { self.weights.border_side } else { self.weights.border_corner } as i32;
            if visited.contains(next) { -weight } else { weight }
        };
        let guarded = i32::from(self.forecast.guarded[square.index()]);
        exits.map(change).sum::<i32>() - self.weights.guarded_square as i32 * guarded / 100
    }

    /// The evaluation function. `meal_ahead` says whether the ghost can still be eaten.
    fn compute_rank(&self, node: &Node<'_>, meal_ahead: bool) -> i64 {
        let Self { forecast: Forecast { game, .. }, weights, .. } = self;
        let rules = game.rules();
        let Position { pacman, ghost, pill, .. } = node.position;
        let moves_to = |square| i64::from(game.distances().between(square, pacman).unwrap_or(0));
        let turns_left = self.turns - node.depth;
        let safe = node.moves_left > turns_left;
        // A route that ends in a capture gets no credit for future points, unless every route does.
        let (squares_ahead, meal_ahead) = match node.moves_left {
            FOR_EVER => (node.haven_unvisited.min(turns_left), meal_ahead),
            moves if safe || self.starts_lost => (moves.min(turns_left), meal_ahead),
            _ => (0, false),
        };
        let meal_target = game.map().pill().filter(|_| pill).unwrap_or(ghost);
        let for_meal = if node.meal {
            self.meal
        } else if meal_ahead && moves_to(meal_target) <= turns_left.into() {
            let to_ghost = if pill { rules.power_turns.min(LONG_CHASE).into() } else { 0 };
            self.meal - weights.meal_move * (moves_to(meal_target) + to_ghost)
        } else {
            0
        };
        VISITED_SQUARE * i64::from(node.squares)
            + weights.future_square * i64::from(squares_ahead)
            + for_meal
            - i64::from(node.shape_cost)
            - weights.travel_move * node.destination.map_or(0, moves_to)
    }
}

impl<'a> Maximize for RouteProblem<'a> {
    type State = Node<'a>;
    type Action = Square;
    type Key = (Position, bool, u32);
    type Score = i64;

    fn successors(&self, node: &Node<'a>, mut emit: impl FnMut(Square, Node<'a>)) {
        let forecast = &self.forecast;
        let from = node.position;
        if from.pacman == from.ghost {
            return;
        }
        let mut visited = Rc::clone(&node.earlier);
        if !visited.contains(from.pacman) {
            Rc::make_mut(&mut visited).insert(from.pacman);
        }
        let destination = self.nearest_wanted(node, &visited);
        let margin = match self.objective {
            Objective::Progress { margin } if node.depth == 0 => margin,
            _ => u16::from(forecast.model == Model::Wanderer),
        };
        let mut turns_from = self.turns_from.borrow_mut();
        let turns = turns_from.entry(from).or_insert_with(|| self.turns(from));
        for turn @ &Turn { position, meal, estimate } in &**turns {
            let to = position.pacman;
            if !forecast.floor.contains(to) || margin > 0 && forecast.margin(from, to) < margin {
                continue;
            }
            let Some(moves_to_end) = self.moves_to_end(node, turn) else { continue };
            let new = !visited.contains(to);
            // Counting is slow, and most moves keep the haven or lose all of it.
            let haven_unvisited = if std::ptr::eq(estimate.haven, node.haven) {
                node.haven_unvisited
            } else if estimate.moves_left != FOR_EVER && forecast.has_outlook() {
                0
            } else {
                estimate.haven.count_outside(&visited) as u16
            };
            let mut next = Node {
                position,
                depth: node.depth + 1,
                squares: node.squares + u16::from(new),
                meal: node.meal || meal,
                visited_hash: node.visited_hash ^ if new { zobrist_key(to) } else { 0 },
                earlier: Rc::clone(&visited),
                moves_left: estimate.moves_left,
                haven: estimate.haven,
                haven_unvisited: haven_unvisited - u16::from(new && estimate.haven.contains(to)),
                shape_cost: node.shape_cost + if new { self.shape_change(to, &visited) } else { 0 },
                destination: destination.filter(|_| !new),
                rank: 0,
            };
            next.rank = self.compute_rank(&next, estimate.meal) + Self::profit(0, moves_to_end);
            emit(to, next);
        }
    }

    fn score(&self, node: &Node<'a>) -> Option<i64> {
        match self.objective {
            Objective::Points { .. } => {
                // He lives through every turn before the one on which he is caught.
                let lived = node.depth.saturating_add(node.moves_left).saturating_sub(1);
                let points = self.forecast.game.rules().points(node.squares.into(), node.meal);
                Some(Self::value(points, lived.min(self.turns)))
            }
            Objective::Progress { .. } => {
                (node.moves_left > 0).then(|| (i64::from(node.depth) << RANK_BITS) + node.rank)
            }
            Objective::Rejoin { end, meal, .. } => (node.position == end && node.meal == meal)
                .then(|| Self::profit(node.squares, node.depth)),
        }
    }

    fn rank(&self, node: &Node<'a>) -> i64 {
        node.rank
    }

    fn key(&self, node: &Node<'a>) -> Self::Key {
        let exact_keys = matches!(self.objective, Objective::Points { exact_keys: true });
        (node.position, node.meal, if exact_keys { node.visited_hash } else { node.squares.into() })
    }
}

/// A square's pseudo-random key for Zobrist hashing, which is the same on every machine.
fn zobrist_key(square: Square) -> u32 {
    let spread = (square.index() as u32 + 1).wrapping_mul(0x9e37_79b9);
    (spread ^ spread >> 15).wrapping_mul(0x85eb_ca6b)
}
