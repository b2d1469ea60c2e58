//! The planner's forward model: the position that each move leads to under one model of the ghost,
//! and an estimate of what Pac-Man can achieve from there.
//!
//! The estimate comes from the engine's [`Outlook`] table where there is one. Otherwise it is
//! optimistic about squares and the meal, and takes the moves left from the survival table.

use std::ops::RangeInclusive;

use pacman_engine::{Game, GhostKind, Move, Outlook, Position, Square, SquareSet, State};

use super::belief::Model;
use super::weights::VISITED_SQUARE;
use crate::suspects::play_turn;

/// The count of moves left when Pac-Man need never be caught.
pub(super) const FOR_EVER: u16 = u16::MAX;

/// The distances, in moves, at which a ghost that follows Pac-Man usually is when he arrives on a
/// square.
const FOLLOWING: RangeInclusive<u16> = 2..=4;

#[derive(Clone, Copy)]
pub(super) struct Forecast<'a> {
    pub(super) game: &'a Game,
    pub(super) model: Model,
    /// The squares that he may visit.
    pub(super) floor: &'a SquareSet,
    /// For each square, how often the ghost [guards](guarded) it, in per cent.
    pub(super) guarded: &'a [u8],
    last_turn: u16,
    outlook: Option<&'a Outlook>,
}

/// The same facts as a [`pacman_engine::Prospect`], but approximate where there is no outlook.
#[derive(Clone, Copy)]
pub(super) struct Estimate<'a> {
    pub(super) moves_left: u16,
    pub(super) haven: &'a SquareSet,
    pub(super) meal: bool,
}

impl<'a> Forecast<'a> {
    pub(super) fn new(
        game: &'a Game,
        model: Model,
        floor: &'a SquareSet,
        guarded: &'a [u8],
    ) -> Self {
        let outlook = if let Model::Exact(kind) = model { game.outlook(kind) } else { None };
        Self { game, model, floor, guarded, last_turn: game.rules().turns, outlook }
    }

    /// The forecast against another kind of ghost.
    pub(super) fn against(&self, kind: GhostKind) -> Self {
        Self { model: Model::Exact(kind), outlook: self.game.outlook(kind), ..*self }
    }

    /// The same forecast, as if the game ended no later than this turn.
    pub(super) fn until(&self, turn: u16) -> Self {
        Self { last_turn: turn.min(self.last_turn), ..*self }
    }

    /// The kind that the ghost is taken to move like, or `None` if it is taken to stand still.
    #[inline]
    pub(super) fn kind(&self) -> Option<GhostKind> {
        match self.model {
            Model::Exact(kind) => Some(kind),
            Model::Hunter => Some(GhostKind::Chaser),
            Model::Wanderer => None,
        }
    }

    /// The state at the end of a route.
    pub(super) fn play(&self, state: &State, route: &[Square]) -> State {
        let reply = |state: &State| self.kind()?.predict(self.game, state.position());
        let mut state = state.clone();
        for &to in route {
            let step = step_to(self.game, &state, to);
            self.game.step(&mut state, step, |state| reply(state).map_or(Move::Stay, |it| it.0));
        }
        state
    }

    /// The position a turn after Pac-Man goes to `to`, and whether he eats the ghost on the way.
    #[inline]
    pub(super) fn turn(&self, position: Position, to: Square) -> (Position, bool) {
        play_turn(self.game, position, to, self.kind())
    }

    #[inline]
    pub(super) fn estimate(&self, position: Position) -> Estimate<'a> {
        if let Some(prospect) = self.outlook.and_then(|outlook| outlook.prospect(position)) {
            let moves_left = prospect.moves_left.unwrap_or(FOR_EVER);
            return Estimate { moves_left, haven: prospect.haven, meal: prospect.meal };
        }
        let Position { pacman, ghost, power, pill, .. } = position;
        let moves_left = if pacman == ghost {
            0
        } else if self.model == Model::Wanderer {
            FOR_EVER
        } else {
            let unpowered = self.game.survival().evader_to_move(pacman, ghost);
            unpowered.unwrap_or(FOR_EVER).saturating_add(power)
        };
        Estimate { moves_left, haven: self.floor, meal: pill || power > 0 }
    }

    /// The rank units for eating the ghost, or none without a `meal`.
    pub(super) fn meal_worth(&self, meal: bool) -> i64 {
        let rules = self.game.rules();
        VISITED_SQUARE * i64::from(rules.points(0, meal)) / i64::from(rules.square_points.max(1))
    }

    pub(super) fn has_outlook(&self) -> bool {
        self.outlook.is_some()
    }

    pub(super) fn turns_left(&self, state: &State) -> u16 {
        self.last_turn - state.turn()
    }

    /// Whether the ghost can force a capture within `turns`.
    pub(super) fn is_lost(&self, position: Position, turns: u16) -> bool {
        let moves = self.estimate(position).moves_left;
        moves != FOR_EVER && moves <= turns
    }

    /// The same forecast, in which he keeps to these squares.
    pub(super) fn within(&self, floor: &'a SquareSet) -> Self {
        Self { floor, ..*self }
    }

    /// The moves that Pac-Man can count on after going to `to`, whatever the ghost does.
    pub(super) fn margin(&self, position: Position, to: Square) -> u16 {
        let (Position { ghost, power, .. }, _) = self.game.after_pacman(position, to);
        let unpowered = self.game.survival().pursuer_to_move(to, ghost).unwrap_or(FOR_EVER);
        // An eaten ghost returns to its start, so power does not protect Pac-Man on that square.
        if to == self.game.map().ghost() { unpowered } else { unpowered.max(power) }
    }
}

/// Pac-Man's move to a square beside him.
pub(super) fn step_to(game: &Game, state: &State, to: Square) -> Move {
    let mut exits = game.exits(state.pacman()).iter();
    exits.find(|exit| exit.1 == to).map_or(Move::Stay, |exit| exit.0)
}

/// For each square, the per cent of the places close behind Pac-Man from which a ghost *guards* it:
/// if he steps there, it can force a capture.
pub(super) fn guarded(game: &Game) -> Vec<u8> {
    let share = |square| {
        let distance = |ghost| game.distances().between(square, ghost);
        let is_behind = |&ghost: &Square| distance(ghost).is_some_and(|it| FOLLOWING.contains(&it));
        let behind = game.map().squares().filter(is_behind);
        let (all, guards) = behind.fold((0_u32, 0), |(all, guards), ghost| {
            (all + 1, guards + u32::from(game.survival().pursuer_to_move(square, ghost).is_some()))
        });
        (100 * guards / all.max(1)) as u8
    };
    game.map().squares().map(share).collect()
}
