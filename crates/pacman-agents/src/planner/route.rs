//! The rest of a game as a problem for beam search.

use std::rc::Rc;

use pacman_engine::{Move, Position, Square, SquareSet, State};
use search::Maximize;

use super::belief::Model;
use super::forecast::{FOR_EVER, Forecast};

/// What a square in hand adds to the rank. The weights of a [`Style`] are on this scale.
const SQUARE: i64 = 100;

/// The most moves that a chase is expected to take, however long power lasts.
const LONG_CHASE: u16 = 20;

/// One way to weigh a route. No single style is best on every map.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    /// A square that can still be had.
    pub(super) promise: i64,
    /// The cost of each side that a visited square shares with an unvisited one. It makes a route
    /// sweep, and leave no stragglers.
    pub(super) side: i64,
    /// The same for each shared corner.
    pub(super) corner: i64,
    /// The cost of each move to the nearest square wanted.
    pub(super) distance: i64,
    /// The cost of each move to the pill, and then to the ghost.
    pub(super) lure: i64,
}

/// What makes a route the best.
#[derive(Clone, Copy, Debug)]
pub(super) enum Aim {
    /// The most points, and then the longest life. Unless `thorough`, routes to one position with
    /// equal scores count as one although their squares differ, which keeps the beam varied.
    Points { thorough: bool },
    /// The highest rank at the greatest depth. The first move must keep this
    /// [margin](Forecast::margin).
    Progress { margin: u16 },
}

pub(super) struct Route<'a> {
    forecast: Forecast<'a>,
    style: Style,
    aim: Aim,
    /// The turns left at the start.
    turns: u16,
    /// Whether the ghost can force a capture from the start.
    cornered: bool,
    /// What a meal adds to the rank.
    meal: i64,
}

/// A state of the search.
#[derive(Clone)]
pub(super) struct Stop<'a> {
    position: Position,
    depth: u16,
    /// The new squares on the way here, and whether there was a meal.
    squares: u16,
    meal: bool,
    /// A hash of those squares, in any order.
    fingerprint: u32,
    /// The squares visited before this one. Siblings share the set.
    earlier: Rc<SquareSet>,
    moves_left: u16,
    haven: &'a SquareSet,
    /// The unvisited squares of the haven.
    promised: u16,
    raggedness: i32,
    /// Where he is heading, while he crosses old ground.
    heading: Option<Square>,
    rank: i64,
}

impl<'a> Route<'a> {
    pub(super) fn new(forecast: Forecast<'a>, state: &State, style: Style, aim: Aim) -> Self {
        let (turns, rules) = (forecast.turns_left(state), forecast.game.rules());
        Self {
            forecast,
            style,
            aim,
            turns,
            cornered: forecast.is_doomed(state.position(), turns),
            meal: SQUARE * i64::from(rules.ghost_points) / i64::from(rules.square_points.max(1)),
        }
    }

    pub(super) fn start(&self, state: &State) -> Stop<'a> {
        let hope = self.forecast.hope(state.position());
        Stop {
            position: state.position(),
            depth: 0,
            squares: 0,
            meal: false,
            fingerprint: 0,
            earlier: Rc::new(state.visited().clone()),
            moves_left: hope.moves_left,
            haven: hope.haven,
            promised: hope.haven.count_outside(state.visited()) as u16,
            raggedness: 0,
            heading: None,
            rank: 0,
        }
    }

    /// More points are better and, of equal points, a longer life.
    pub(super) fn value(points: u32, turns_lived: u16) -> i64 {
        i64::from(points) << 16 | i64::from(turns_lived)
    }

    /// The nearest unvisited square of the haven or, failing that, of the floor.
    fn nearest_wanted(&self, stop: &Stop<'_>, visited: &SquareSet) -> Option<Square> {
        let (game, from) = (self.forecast.game, stop.position.pacman);
        let among = if stop.promised > 0 { stop.haven } else { self.forecast.floor };
        let wanted = |square: &Square| among.contains(*square) && !visited.contains(*square);
        let neighbour = game.exits(from).iter().map(|exit| exit.1).find(wanted);
        neighbour.or(stop.heading.filter(wanted)).or_else(|| {
            let distances = game.distances();
            among.without(visited).iter().min_by_key(|&square| distances.between(from, square))
        })
    }

    /// How visiting a new square changes the border between visited and unvisited ones.
    fn fraying(&self, square: Square, visited: &SquareSet) -> i32 {
        let exits = self.forecast.game.exits(square).iter().filter(|exit| exit.0 != Move::Stay);
        let change = |&(step, next): &(Move, Square)| {
            let straight = matches!(step, Move::N | Move::E | Move::S | Move::W);
            let weight = if straight { self.style.side } else { self.style.corner } as i32;
            if visited.contains(next) { -weight } else { weight }
        };
        exits.map(change).sum()
    }

    /// The rank of a stop.
    fn judge(&self, stop: &Stop<'_>, meal_ahead: bool) -> i64 {
        let Self { forecast: Forecast { game, .. }, style, .. } = self;
        let (rules, Position { pacman, ghost, pill, .. }) = (game.rules(), stop.position);
        let moves_to = |square| i64::from(game.distances().between(square, pacman).unwrap_or(0));
        let turns_left = self.turns - stop.depth;
        let safe = stop.moves_left > turns_left;
        // While he can live, a doomed route counts only for what it has in hand.
        let (squares_ahead, meal_ahead) = match stop.moves_left {
            FOR_EVER => (stop.promised.min(turns_left), meal_ahead),
            moves if safe || self.cornered => (moves.min(turns_left), meal_ahead),
            _ => (0, false),
        };
        let prey = game.map().pill().filter(|_| pill).unwrap_or(ghost);
        let for_meal = if stop.meal {
            self.meal
        } else if meal_ahead && moves_to(prey) <= turns_left.into() {
            let to_ghost = if pill { rules.power_turns.min(LONG_CHASE).into() } else { 0 };
            self.meal - style.lure * (moves_to(prey) + to_ghost)
        } else {
            0
        };
        SQUARE * i64::from(stop.squares) + style.promise * i64::from(squares_ahead) + for_meal
            - i64::from(stop.raggedness)
            - style.distance * stop.heading.map_or(0, moves_to)
    }
}

impl<'a> Maximize for Route<'a> {
    type State = Stop<'a>;
    type Action = Square;
    type Key = (Position, bool, u32);
    type Score = i64;

    fn successors(&self, stop: &Stop<'a>, mut emit: impl FnMut(Square, Stop<'a>)) {
        let (forecast, from) = (&self.forecast, stop.position);
        if from.pacman == from.ghost {
            return;
        }
        let mut visited = Rc::clone(&stop.earlier);
        if !visited.contains(from.pacman) {
            Rc::make_mut(&mut visited).insert(from.pacman);
        }
        let heading = self.nearest_wanted(stop, &visited);
        let margin = match self.aim {
            Aim::Progress { margin } if stop.depth == 0 => margin,
            _ => u16::from(forecast.model == Model::Wanderer),
        };
        for &(_, to) in forecast.game.exits(from.pacman) {
            if !forecast.floor.contains(to) || margin > 0 && forecast.margin(from, to) < margin {
                continue;
            }
            let (position, meal) = forecast.turn(from, to);
            let (hope, new) = (forecast.hope(position), !visited.contains(to));
            // Counting is slow, and most moves keep the haven or lose all of it.
            let promised = if std::ptr::eq(hope.haven, stop.haven) {
                stop.promised
            } else if hope.moves_left != FOR_EVER && forecast.has_outlook() {
                0
            } else {
                hope.haven.count_outside(&visited) as u16
            };
            let mut next = Stop {
                position,
                depth: stop.depth + 1,
                squares: stop.squares + u16::from(new),
                meal: stop.meal || meal,
                fingerprint: stop.fingerprint ^ if new { scramble(to) } else { 0 },
                earlier: Rc::clone(&visited),
                moves_left: hope.moves_left,
                haven: hope.haven,
                promised: promised - u16::from(new && hope.haven.contains(to)),
                raggedness: stop.raggedness + if new { self.fraying(to, &visited) } else { 0 },
                heading: heading.filter(|_| !new),
                rank: 0,
            };
            next.rank = self.judge(&next, hope.meal);
            emit(to, next);
        }
    }

    fn score(&self, stop: &Stop<'a>) -> Option<i64> {
        if let Aim::Progress { .. } = self.aim {
            return (stop.moves_left > 0).then(|| (i64::from(stop.depth) << 40) + stop.rank);
        }
        // He lives through every turn before the one on which he is caught.
        let lived = stop.depth.saturating_add(stop.moves_left).saturating_sub(1).min(self.turns);
        Some(Self::value(self.forecast.game.rules().points(stop.squares.into(), stop.meal), lived))
    }

    fn rank(&self, stop: &Stop<'a>) -> i64 {
        stop.rank
    }

    fn key(&self, stop: &Stop<'a>) -> Self::Key {
        let thorough = matches!(self.aim, Aim::Points { thorough: true });
        (stop.position, stop.meal, if thorough { stop.fingerprint } else { stop.squares.into() })
    }
}

/// Random-looking bits that are the same on every machine.
fn scramble(square: Square) -> u32 {
    let spread = (square.index() as u32 + 1).wrapping_mul(0x9e37_79b9);
    (spread ^ spread >> 15).wrapping_mul(0x85eb_ca6b)
}
