//! Telling which ghost is on the board from how it moves.

use std::fmt;

use pacman_engine::{Game, GhostKind, Position, State};

/// The ghosts whose moves can be predicted, the most dangerous first.
const PREDICTABLE: [GhostKind; 4] =
    [GhostKind::Wary, GhostKind::Perfect, GhostKind::Chaser, GhostKind::Greedy];

/// Menace rises by 2 when the ghost closes in, and falls by 3 when it does not.
const MAX_MENACE: u8 = 24;
const HUNTER_MENACE: u8 = 10;

/// A few moves rule most kinds out. While the ghost is far off, that is worth waiting for.
const OPENING_TURNS: u16 = 3;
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
    /// The kinds that would have made every move so far.
    suspects: Vec<GhostKind>,
    /// `None` for a ghost that is known to move at random.
    menace: Option<u8>,
}

impl Belief {
    pub(super) fn new(known: Option<GhostKind>) -> Self {
        let fits = |kind: &GhostKind| known.is_none_or(|known| known == *kind);
        Self {
            suspects: PREDICTABLE.into_iter().filter(fits).collect(),
            menace: (known != Some(GhostKind::Random)).then_some(HUNTER_MENACE),
        }
    }

    /// Learns from the ghost's move that turned `before` into `after`.
    pub(super) fn observe(&mut self, game: &Game, before: Position, after: Position) {
        self.suspects.retain(|kind| {
            kind.predict(game, before)
                .is_some_and(|(_, to)| game.after_ghost(before, to).0 == after)
        });
        if before.power == 0 {
            let gap = |position: Position| game.distances().between(before.pacman, position.ghost);
            let closer = gap(after) < gap(before);
            let update = |n: u8| if closer { MAX_MENACE.min(n + 2) } else { n.saturating_sub(3) };
            self.menace = self.menace.map(update);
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
        match self.suspects[..] {
            [_, _, ..] if state.turn() < OPENING_TURNS && can_wait() => Model::Hunter,
            // These two differ only under power. Unless even the wary one can be eaten, hope for
            // the other: if it runs after all, there is power enough to plan again.
            [Wary, Perfect, ..] if !(pill && can_eat_wary()) => Model::Exact(Perfect),
            [kind, ..] => Model::Exact(kind),
            [] if self.menace >= Some(HUNTER_MENACE) => Model::Hunter,
            [] => Model::Wanderer,
        }
    }
}
