//! The five built-in ghosts. One moves at random, and the others choose greedily by distance or by
//! the survival table.

use std::cmp::Reverse;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use text_support::named;

use crate::{
    Decision, Design, Game, Ghost, Move, NodeKind, PlayerError, Position, Square, Technique, View,
};

/// A built-in [`Ghost`]. Of equally good moves, each takes the first in [`Move::ALL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum GhostKind {
    /// Draws uniformly from its legal moves, `Stay` included.
    Random,
    /// Goes nearest to Pac-Man as the crow flies.
    Greedy,
    /// Goes nearest to him by shortest path.
    Chaser,
    /// Leaves him the fewest moves under best play, the pill ignored; then as `Chaser`.
    Perfect,
    /// As `Perfect`, but while he has power leaves itself the most moves; then goes farthest.
    Wary,
}

named!(GhostKind, "a ghost", {
    Random = "random",
    Greedy = "greedy",
    Chaser = "chaser",
    Perfect = "perfect",
    Wary = "wary",
});

impl GhostKind {
    /// The exit that this ghost takes once Pac-Man has moved, or `None` if chance decides.
    #[inline]
    pub fn predict(self, game: &Game, position: Position) -> Option<(Move, Square)> {
        let Position { pacman, ghost, power, .. } = position;
        let exits = game.exits(ghost).iter().copied();
        let or_never = |moves: Option<u16>| moves.unwrap_or(u16::MAX);
        let path = |to| or_never(game.distances().between(pacman, to));
        match self {
            Self::Random => None,
            Self::Greedy => exits.min_by_key(|&(_, to)| {
                let (x, y) = game.map().coordinates(to);
                let (px, py) = game.map().coordinates(pacman);
                x.abs_diff(px).pow(2) + y.abs_diff(py).pow(2)
            }),
            Self::Chaser => exits.min_by_key(|&(_, to)| path(to)),
            Self::Wary if power > 0 => exits.min_by_key(|&(_, to)| {
                Reverse((or_never(game.survival().pursuer_to_move(to, pacman)), path(to)))
            }),
            Self::Perfect | Self::Wary => exits.min_by_key(|&(_, to)| {
                (or_never(game.survival().evader_to_move(pacman, to)), path(to))
            }),
        }
    }

    /// The node of the design that sends the ghost to `to`.
    fn reason(self, game: &Game, position: Position, to: Square) -> &'static str {
        match self {
            Self::Random => "wander",
            Self::Greedy => "approach",
            Self::Wary if position.power > 0 => "flee",
            Self::Perfect | Self::Wary
                if game.survival().evader_to_move(position.pacman, to).is_some() =>
            {
                "trap"
            }
            Self::Chaser | Self::Perfect | Self::Wary => "chase",
        }
    }
}

/// A uniformly random legal move. Each turn uses its own stream of the generator, so the ghost
/// keeps no state.
fn random_exit(view: &View<'_>) -> (Move, Square) {
    let mut random = ChaCha8Rng::seed_from_u64(view.seed());
    random.set_stream(view.state().turn().into());
    let exits = view.game().exits(view.state().ghost());
    exits[(random.next_u64() % exits.len() as u64) as usize]
}

impl Ghost for GhostKind {
    fn decide(&mut self, view: &View<'_>) -> Result<Decision, PlayerError> {
        let game = view.game();
        let position = view.state().position();
        let (step, to) = self.predict(game, position).unwrap_or_else(|| random_exit(view));
        Ok(step.because(self.reason(game, position, to)))
    }

    fn name(&self) -> &str {
        Self::name(*self)
    }

    fn kind(&self) -> Option<GhostKind> {
        Some(*self)
    }

    fn design(&self) -> Option<Design> {
        use NodeKind::{Action, Condition};
        let wander = "Draw one of the legal moves, staying included, all equally likely.";
        let approach = "Take the move nearest to Pac-Man as the crow flies.";
        // Each of the cleverer ghosts puts a question in front of the design of the one before it.
        let nodes = [
            ("powered?", Condition, "Does Pac-Man have power?"),
            ("flee", Action, "Take the move that lasts longest, then the farthest."),
            ("can trap?", Condition, "Does some move force a capture, the pill ignored?"),
            ("trap", Action, "Take the move that leaves Pac-Man the fewest moves."),
            ("chase", Action, "Take the move nearest to Pac-Man by shortest path."),
        ];
        let edges = [
            ("can trap?", "trap", "yes"),
            ("can trap?", "chase", "no"),
            ("powered?", "flee", "yes"),
            ("powered?", "can trap?", "no"),
        ];
        let tree = |summary, nodes: &[_], edges: &[_]| {
            Some(Design::new(Technique::DecisionTree, summary, nodes.to_vec(), edges.to_vec()))
        };
        match self {
            Self::Random => tree(
                "The ghost ignores Pac-Man and wanders by chance.",
                &[("wander", Action, wander)],
                &[],
            ),
            Self::Greedy => tree(
                "The ghost heads straight for Pac-Man, so a wall can hold it up.",
                &[("approach", Action, approach)],
                &[],
            ),
            Self::Chaser => {
                tree("The ghost follows the shortest path to Pac-Man.", &nodes[4..], &[])
            }
            Self::Perfect => tree(
                "The ghost knows how long Pac-Man can last from every position, and catches him \
                 whenever a capture can be forced. It ignores the pill.",
                &nodes[2..],
                &edges[..2],
            ),
            Self::Wary => tree(
                "The ghost catches Pac-Man whenever a capture can be forced, but runs from \
                 him, just as skilfully, while he has power.",
                &nodes,
                &edges,
            ),
        }
    }
}
