//! Wins that a tree shows to be forced, with their lengths.
//!
//! Playouts cannot tell a move that wins from one that only keeps the win for later. These can. They
//! steer no playout, and are used only to pick the move.

use crate::game::Player;

/// One side can force the end of the game with this reward or a better one, in at most these moves.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct SureWin {
    /// From Max's side, so its sign says who wins. It is 0 where no win is known.
    pub(super) reward: f64,
    pub(super) moves: u32,
}

impl SureWin {
    pub(super) const NONE: Self = Self { reward: 0.0, moves: 0 };

    pub(super) fn is_for(self, player: Player) -> bool {
        sign(player) * self.reward > 0.0
    }

    /// Of wins for one side, the larger is the better, and then the quicker.
    pub(super) fn beats(self, other: Self) -> bool {
        (self.reward.abs(), other.moves) > (other.reward.abs(), self.moves)
    }

    /// The best of these that is a win for `winner`, and where it stands among them.
    pub(super) fn best(wins: impl Iterator<Item = Self>, winner: Player) -> Option<(usize, Self)> {
        let wins = wins.enumerate().filter(|(_, win)| win.is_for(winner));
        wins.reduce(|best, next| if next.1.beats(best.1) { next } else { best })
    }

    /// What `winner` is sure of at a node with these children. `mover` is `None` for chance.
    pub(super) fn before(
        mut children: impl Iterator<Item = Self>,
        mover: Option<Player>,
        winner: Player,
    ) -> Option<Self> {
        let after_move = if mover == Some(winner) {
            Self::best(children, winner)?.1
        } else {
            let first = children.next().filter(|win| win.is_for(winner))?;
            children.try_fold(first, |all, win| win.is_for(winner).then(|| all.or_worse(win)))?
        };
        Some(Self { moves: after_move.moves + 1, ..after_move })
    }

    /// What is sure whichever of two wins the other side allows.
    fn or_worse(self, other: Self) -> Self {
        let smaller = if other.reward.abs() < self.reward.abs() { other } else { self };
        Self { reward: smaller.reward, moves: self.moves.max(other.moves) }
    }
}

pub(super) fn sign(player: Player) -> f64 {
    if player == Player::Max { 1.0 } else { -1.0 }
}
