//! Chooses the model of the ghost to plan against: the most dangerous of the [`Suspects`].
//!
//! If no suspect is left, a saturating counter tells a ghost that pursues Pac-Man from one that
//! wanders.

use std::fmt;

use pacman_engine::{Game, GhostKind, Position, State};

use crate::suspects::Suspects;

/// Counts added to the pursuit counter when the ghost moves closer to Pac-Man. Without it, a ghost
/// that starts to hunt would still be taken for a wanderer.
const PURSUIT_RISE: u8 = 2;
/// Counts taken off when it does not. It exceeds the rise, or a random ghost that moves closer half
/// of the time could pass for a hunter.
const PURSUIT_FALL: u8 = 3;
/// The counter's ceiling. Without it, a ghost that stops hunting would take as long to be noticed
/// as it had hunted.
const MAX_PURSUIT: u8 = 24;
/// The count from which the ghost is a hunter. The counter starts here, so that Pac-Man takes no
/// risk with a ghost that he has not yet seen move.
const HUNTER_PURSUIT: u8 = 10;

/// The turns for which the planner only watches the ghost and plans a short way ahead. Without
/// them, it would plan a whole game against a kind that the first moves rule out.
const OPENING_TURNS: u16 = 3;
/// The least distance to the ghost, in moves, at which it does so. Nearer than that, the first
/// moves may decide the game.
const OPENING_GAP: u16 = 10;

/// How the ghost is expected to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Model {
    /// Exactly as this kind does.
    Exact(GhostKind),
    /// Mostly towards Pac-Man.
    Hunter,
    /// Nowhere in particular.
    Wanderer,
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(kind) => write!(f, "a {kind} ghost"),
            Self::Hunter => f.write_str("an unknown ghost"),
            Self::Wanderer => f.write_str("a ghost that wanders"),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Belief {
    pub(super) suspects: Suspects,
    /// The pursuit counter, or `None` for a ghost that is known to move at random.
    pursuit: Option<u8>,
}

impl Belief {
    pub(super) fn new(known: Option<GhostKind>) -> Self {
        Self {
            suspects: Suspects::new(known),
            pursuit: (known != Some(GhostKind::Random)).then_some(HUNTER_PURSUIT),
        }
    }

    /// Learns from the ghost's move that turned `before` into `after`.
    pub(super) fn observe(&mut self, game: &Game, before: Position, after: Position) {
        self.suspects.observe(game, before, after);
        if before.power == 0 {
            let gap = |position: Position| game.distances().between(before.pacman, position.ghost);
            let closer = gap(after) < gap(before);
            self.pursuit = match self.pursuit {
                Some(count) if closer => Some(MAX_PURSUIT.min(count + PURSUIT_RISE)),
                other => other.map(|count| count.saturating_sub(PURSUIT_FALL)),
            };
        }
    }

    /// The model to plan against.
    pub(super) fn model(&self, game: &Game, state: &State) -> Model {
        use GhostKind::{Perfect, Wary};
        let Position { pacman, ghost, pill, .. } = state.position();
        let can_wait = || {
            game.distances().between(pacman, ghost).is_none_or(|gap| gap >= OPENING_GAP)
                && game.survival().evader_to_move(pacman, ghost).is_none()
        };
        let can_eat_wary = || {
            let prospect = game.outlook(Wary).and_then(|all| all.prospect(state.position()));
            prospect.is_some_and(|prospect| prospect.meal)
        };
        match *self.suspects.kinds() {
            [_, _, ..] if state.turn() < OPENING_TURNS && can_wait() => Model::Hunter,
            // These two differ only while Pac-Man has power. Assume `Perfect`, which does not flee,
            // unless `Wary` can be eaten too. If the ghost does flee, Pac-Man still has power when
            // he plans again.
            [Wary, Perfect, ..] if !(pill && can_eat_wary()) => Model::Exact(Perfect),
            [kind, ..] => Model::Exact(kind),
            [] if self.pursuit >= Some(HUNTER_PURSUIT) => Model::Hunter,
            [] => Model::Wanderer,
        }
    }
}
