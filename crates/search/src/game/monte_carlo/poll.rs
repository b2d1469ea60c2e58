//! What a Monte Carlo search found, and which move that makes the best.

use super::sure_win::sign;
use crate::game::Player;

/// The mean of many equal rewards may be off by this share.
const ROUNDING: f64 = 1e-6;

/// How each first move fared.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Poll<M> {
    /// The moves that were tried, the most played first, except that a proven win comes before
    /// them and a proven loss after. First of all is the quickest forced win that the search found,
    /// unless the next move's mean is better. It is empty if the game is over.
    pub tallies: Vec<Tally<M>>,
}

/// How one first move fared.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tally<M> {
    /// The move.
    pub mv: M,
    /// The games that began with it.
    pub playouts: u64,
    /// Their mean reward, from Max's side.
    pub mean: f64,
    /// Whether `mean` is instead the exact reward under best play: see
    /// [`prove`](super::MonteCarlo::prove).
    pub is_proven: bool,
}

impl<M> Poll<M> {
    /// The move of the first tally.
    pub fn best_move(&self) -> Option<&M> {
        self.tallies.first().map(|tally| &tally.mv)
    }

    /// Ranks the tallies of all the start's moves. `win` is the place among them of the quickest
    /// forced win, and the reward that it is sure of.
    pub(super) fn rank(
        tallies: Vec<Tally<M>>,
        mover: Player,
        is_solved: bool,
        win: Option<(usize, f64)>,
    ) -> Self {
        let gain = |it: &Tally<M>| sign(mover) * it.mean;
        // A proof counts for more than any number of playouts.
        let proof = |it: &Tally<M>| match it.is_proven {
            true if is_solved || gain(it).abs() >= 1.0 => gain(it),
            _ if is_solved => f64::NEG_INFINITY,
            _ => 0.0,
        };
        let mut ranked = Vec::from_iter(tallies.into_iter().enumerate());
        ranked.sort_by(|(_, a), (_, b)| {
            let by_playouts = b.playouts.cmp(&a.playouts).then(gain(b).total_cmp(&gain(a)));
            proof(b).total_cmp(&proof(a)).then(by_playouts)
        });
        let is_enough = |&(_, reward): &(usize, f64)| {
            ranked.iter().take(1).all(|(_, best)| gain(best) <= reward.abs() * (1.0 + ROUNDING))
        };
        let win = win.filter(is_enough);
        let is_win = |index: usize| win.is_some_and(|(winner, _)| winner == index);
        ranked.retain(|(index, tally)| tally.playouts > 0 || is_win(*index));
        ranked.sort_by_key(|(index, _)| !is_win(*index));
        let mut tallies = Vec::from_iter(ranked.into_iter().map(|(_, tally)| tally));
        if let Some((first, (_, reward))) = tallies.first_mut().zip(win) {
            // The race may have found a move that no playout proved, or even tried.
            if is_solved || first.playouts == 0 {
                first.mean = reward;
                first.is_proven = is_solved;
            }
        }
        Self { tallies }
    }
}

impl<M> Tally<M> {
    /// Adds the same move's tally from another tree.
    pub(super) fn add(&mut self, other: &Self) {
        self.playouts += other.playouts;
        if other.is_proven {
            self.mean = other.mean;
            self.is_proven = true;
        } else if !self.is_proven && other.playouts > 0 {
            self.mean += (other.mean - self.mean) * other.playouts as f64 / self.playouts as f64;
        }
    }
}
