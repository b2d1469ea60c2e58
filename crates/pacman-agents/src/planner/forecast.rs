//! What a move leads to, and what can be had from there, under one model of the ghost.

use pacman_engine::{Game, GhostKind, Outlook, Position, Square, SquareSet, State};

use super::belief::Model;

/// More moves than any game has.
pub(super) const FOR_EVER: u16 = u16::MAX;

#[derive(Clone, Copy)]
pub(super) struct Forecast<'a> {
    pub(super) game: &'a Game,
    pub(super) model: Model,
    /// The squares that he may visit.
    pub(super) floor: &'a SquareSet,
    outlook: Option<&'a Outlook>,
}

/// As [`pacman_engine::Prospect`], but guessed where there is no outlook.
#[derive(Clone, Copy)]
pub(super) struct Hope<'a> {
    pub(super) moves_left: u16,
    pub(super) haven: &'a SquareSet,
    pub(super) meal: bool,
}

impl<'a> Forecast<'a> {
    pub(super) fn new(game: &'a Game, model: Model, floor: &'a SquareSet) -> Self {
        let outlook = if let Model::Exact(kind) = model { game.outlook(kind) } else { None };
        Self { game, model, floor, outlook }
    }

    /// The position a turn after Pac-Man goes to `to`, and whether he eats the ghost on the way.
    #[inline]
    pub(super) fn turn(&self, position: Position, to: Square) -> (Position, bool) {
        let (halfway, first) = self.game.after_pacman(position, to);
        if first.capture {
            return (halfway, first.meal);
        }
        let reply = match self.model {
            Model::Exact(kind) => kind.predict(self.game, halfway),
            Model::Hunter => GhostKind::Chaser.predict(self.game, halfway),
            Model::Wanderer => None,
        };
        let (after, second) = self.game.after_ghost(halfway, reply.map_or(halfway.ghost, |r| r.1));
        (after, first.meal || second.meal)
    }

    #[inline]
    pub(super) fn hope(&self, position: Position) -> Hope<'a> {
        if let Some(prospect) = self.outlook.and_then(|outlook| outlook.prospect(position)) {
            let moves_left = prospect.moves_left.unwrap_or(FOR_EVER);
            return Hope { moves_left, haven: prospect.haven, meal: prospect.meal };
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
        Hope { moves_left, haven: self.floor, meal: pill || power > 0 }
    }

    pub(super) fn has_outlook(&self) -> bool {
        self.outlook.is_some()
    }

    pub(super) fn turns_left(&self, state: &State) -> u16 {
        self.game.rules().turns - state.turn()
    }

    /// Whether the ghost can catch him within so many turns.
    pub(super) fn is_doomed(&self, position: Position, turns: u16) -> bool {
        let moves = self.hope(position).moves_left;
        moves != FOR_EVER && moves <= turns
    }

    /// The same forecast, in which he keeps to these squares.
    pub(super) fn within<'b>(&self, floor: &'b SquareSet) -> Forecast<'b>
    where
        'a: 'b,
    {
        Forecast { floor, ..*self }
    }

    /// The moves that Pac-Man can count on after going to `to`, whatever the ghost does.
    pub(super) fn margin(&self, position: Position, to: Square) -> u16 {
        let (Position { ghost, power, .. }, _) = self.game.after_pacman(position, to);
        let unpowered = self.game.survival().pursuer_to_move(to, ghost).unwrap_or(FOR_EVER);
        // Power is no shelter on the square where an eaten ghost comes back.
        if to == self.game.map().ghost() { unpowered } else { unpowered.max(power) }
    }
}
