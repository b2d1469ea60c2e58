//! Identifies the ghost by elimination, and predicts its moves.
//!
//! Invariant: every suspect would have made every move seen so far. There are no probabilities.

use pacman_engine::{Game, GhostKind, Position, Square};

/// The ghosts whose moves can be predicted, the most dangerous first.
const PREDICTABLE: [GhostKind; 4] =
    [GhostKind::Wary, GhostKind::Perfect, GhostKind::Chaser, GhostKind::Greedy];

/// The predictable kinds that the ghost may be.
#[derive(Clone, Debug)]
pub(crate) struct Suspects(Vec<GhostKind>);

impl Suspects {
    pub(crate) fn new(known: Option<GhostKind>) -> Self {
        let fits = |kind: &GhostKind| known.is_none_or(|known| known == *kind);
        Self(PREDICTABLE.into_iter().filter(fits).collect())
    }

    /// The most dangerous comes first.
    pub(crate) fn kinds(&self) -> &[GhostKind] {
        &self.0
    }

    /// Learns from the ghost's move that turned `before` into `after`.
    pub(crate) fn observe(&mut self, game: &Game, before: Position, after: Position) {
        self.0.retain(|kind| {
            kind.predict(game, before)
                .is_some_and(|(_, to)| game.after_ghost(before, to).0 == after)
        });
    }
}

/// The position a turn after Pac-Man goes to `to`, and whether he eats the ghost on the way. A ghost
/// of no predictable kind stands still.
#[inline]
pub(crate) fn play_turn(
    game: &Game,
    position: Position,
    to: Square,
    ghost: Option<GhostKind>,
) -> (Position, bool) {
    let (mid_turn, first) = game.after_pacman(position, to);
    if first.capture {
        return (mid_turn, first.meal);
    }
    let reply = ghost.and_then(|kind| kind.predict(game, mid_turn));
    let (after, second) = game.after_ghost(mid_turn, reply.map_or(mid_turn.ghost, |(_, to)| to));
    (after, first.meal || second.meal)
}
