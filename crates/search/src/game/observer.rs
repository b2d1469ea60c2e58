//! Watching a game search.

use super::{DecisionOf, Game, Player, Proof};

/// A position as the search sees it at one moment.
#[derive(Debug)]
#[non_exhaustive]
pub struct Node<'a, G: Game> {
    /// The position.
    pub state: &'a G::State,
    /// Whose turn it is.
    pub player: Player,
    /// The number of moves from the start.
    pub depth: usize,
    /// The score that Max is already sure of, here or higher up.
    pub alpha: G::Score,
    /// The score that Min is already sure of, here or higher up.
    pub beta: G::Score,
}

/// Sees each step of a game search. Every method does nothing by default, and then costs nothing.
///
/// The first four methods follow alpha-beta, in [`AlphaBeta`](super::AlphaBeta) and in each pass
/// of [`Deepening`](super::Deepening). Pass `&mut observer` to keep your own.
///
/// ```
#[doc = include_str!("coins.doctest")]
/// use search::game::{AlphaBeta, Node, Observer};
///
/// struct Skipped(usize);
///
/// impl<G: Game> Observer<G> for Skipped {
///     fn cut(&mut self, _: &Node<'_, G>, skipped: &[G::Move]) {
///         self.0 += skipped.len();
///     }
/// }
///
/// let mut skipped = Skipped(0);
/// let _ = AlphaBeta::new().observer(&mut skipped).solve(&Coins, (7, Player::Max))?;
/// assert!(skipped.0 > 0);
/// # Ok::<(), search::Error>(())
/// ```
#[expect(unused_variables, reason = "the names document the arguments")]
pub trait Observer<G: Game> {
    /// Alpha-beta enters a node, leaves included, with the window that it inherits.
    fn enter(&mut self, node: &Node<'_, G>) {}

    /// The node has a new best value, through `mv`. Its window already reflects that.
    ///
    /// The first move always gives one; a later move only if it is strictly better.
    fn update(&mut self, node: &Node<'_, G>, mv: &G::Move, value: G::Score) {}

    /// The node's window has closed. `skipped` is empty if that happened on its last move.
    fn cut(&mut self, node: &Node<'_, G>, skipped: &[G::Move]) {}

    /// The node returns a value, which may be only a bound if it is outside the inherited window.
    fn leave(&mut self, node: &Node<'_, G>, value: G::Score) {}

    /// [`Deepening`](super::Deepening) has finished one more depth.
    fn deepened(&mut self, decision: &DecisionOf<G>) {}

    /// [`Solver`](super::Solver) has narrowed the range of the value.
    fn narrowed(&mut self, proof: &Proof<G::Move, G::Score>) {}

    /// [`MonteCarlo`](super::MonteCarlo) has played one more game, which ended in `end`.
    fn played_out(&mut self, end: &G::State, score: G::Score) {}
}

impl<G: Game> Observer<G> for () {}

impl<G: Game, O: Observer<G> + ?Sized> Observer<G> for &mut O {
    fn enter(&mut self, node: &Node<'_, G>) {
        (**self).enter(node);
    }

    fn update(&mut self, node: &Node<'_, G>, mv: &G::Move, value: G::Score) {
        (**self).update(node, mv, value);
    }

    fn cut(&mut self, node: &Node<'_, G>, skipped: &[G::Move]) {
        (**self).cut(node, skipped);
    }

    fn leave(&mut self, node: &Node<'_, G>, value: G::Score) {
        (**self).leave(node, value);
    }

    fn deepened(&mut self, decision: &DecisionOf<G>) {
        (**self).deepened(decision);
    }

    fn narrowed(&mut self, proof: &Proof<G::Move, G::Score>) {
        (**self).narrowed(proof);
    }

    fn played_out(&mut self, end: &G::State, score: G::Score) {
        (**self).played_out(end, score);
    }
}
