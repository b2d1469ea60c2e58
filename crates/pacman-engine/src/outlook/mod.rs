//! Solves the game against one deterministic ghost, by dynamic programming over the strongly
//! connected components of its state graph. For each position it gives how long Pac-Man can
//! survive, whether he can eat the ghost (the *meal*), and a set of squares that he can visit
//! without ever being caught (the *haven*).
//!
//! Invariant: components are handled in reverse topological order, so all successors of a component
//! are summarised before it is. Pac-Man can survive for ever exactly when he can reach a cycle.
//!
//! Survival is exact. The haven is greedy: each component extends the haven of its best successor,
//! so a larger one may exist. The turn limit is ignored.

mod bound;
mod graph;

use std::fmt;

use indexmap::IndexSet;

use self::graph::{Components, Graph, Index};
use crate::{Game, GhostKind, Position, Rules, Square, SquareSet};

/// What Pac-Man can still achieve from every position that can arise against one kind of ghost. See
/// [`Game::outlook`].
///
/// Being safe is not enough: Pac-Man can be safe for ever, yet shut into a part of the map.
pub struct Outlook {
    /// The component of each position.
    index: Index,
    summaries: Vec<Summary>,
    havens: Vec<SquareSet>,
    pub(crate) upper_bound: u32,
}

/// What Pac-Man can still achieve from one position, if there were no turn limit.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Prospect<'a> {
    /// The most moves that Pac-Man can still make, or `None` if he need never be caught.
    pub moves_left: Option<u16>,
    /// A large set of squares, all of which he can visit without ever being caught. It is empty if
    /// he cannot avoid capture.
    pub haven: &'a SquareSet,
    /// Whether he can eat the ghost too.
    pub meal: bool,
}

/// A [`Prospect`] as it is stored. All positions of a component share one.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Summary {
    haven: u32,
    moves_left: u16,
    meal: bool,
}

const FOR_EVER: u16 = u16::MAX;

impl Outlook {
    pub(crate) fn new(game: &Game, ghost: GhostKind) -> Option<Self> {
        let graph = Graph::new(game, ghost)?;
        let components = Components::new(&graph);
        let mut havens = Havens::new(game.rules());
        let mut summaries: Vec<Summary> = Vec::new();
        // The squares on which Pac-Man can stand again and again.
        let mut recurring = SquareSet::new();
        let mut squares = Vec::new();
        let mut successors = Vec::new();
        for members in components.iter() {
            let mut cyclic = false;
            successors.clear();
            for edge in members.clone().flat_map(|node| graph.edges(node)) {
                match summaries.get(components.of[edge.to()] as usize) {
                    Some(&next) => {
                        successors.push(Summary { meal: next.meal || edge.meal(), ..next });
                    }
                    None => cyclic = true,
                }
            }
            squares.clear();
            squares.extend(members.map(|node| graph.positions[node].pacman));
            squares.sort_unstable();
            squares.dedup();
            if cyclic {
                recurring.extend(squares.iter().copied());
                successors.push(Summary { moves_left: FOR_EVER, ..Summary::default() });
            }
            summaries.push(havens.summarize(&squares, &mut successors));
        }
        let by_path = bound::by_path(game.rules(), &graph, &components, &recurring);
        let upper_bound = by_path.min(bound::in_reach(game.rules(), &graph));
        let mut index = graph.index;
        index.renumber(&components.of);
        Some(Self { index, summaries, havens: havens.sets.into_iter().collect(), upper_bound })
    }

    /// The prospect with Pac-Man to move, or `None` if the position cannot arise.
    #[inline]
    pub fn prospect(&self, position: Position) -> Option<Prospect<'_>> {
        let Summary { haven, moves_left, meal } =
            self.summaries[self.index.get(position)? as usize];
        let moves_left = (moves_left != FOR_EVER).then_some(moves_left);
        Some(Prospect { moves_left, haven: &self.havens[haven as usize], meal })
    }
}

impl fmt::Debug for Outlook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let components = self.summaries.len();
        let havens = self.havens.len();
        write!(f, "Outlook({components} components, {havens} havens)")
    }
}

/// The distinct havens, the empty one first. Most components share theirs with a successor.
struct Havens {
    rules: Rules,
    sets: IndexSet<SquareSet>,
    sizes: Vec<usize>,
}

impl Havens {
    fn new(rules: Rules) -> Self {
        Self { rules, sets: IndexSet::from([SquareSet::new()]), sizes: vec![0] }
    }

    /// The summary of a component. Its haven is its own squares plus the haven of the safe
    /// successor that gives the most points.
    fn summarize(&mut self, squares: &[Square], successors: &mut Vec<Summary>) -> Summary {
        if successors.iter().all(|successor| successor.moves_left != FOR_EVER) {
            let moves_left = successors
                .iter()
                .map(|successor| (successor.moves_left + 1).min(FOR_EVER - 1))
                .max();
            let meal = successors.iter().any(|successor| successor.meal);
            return Summary { haven: 0, moves_left: moves_left.unwrap_or(0), meal };
        }
        successors.retain(|successor| successor.moves_left == FOR_EVER);
        successors.sort_unstable();
        successors.dedup();
        let size = |successor: &Summary| {
            let haven = &self.sets[successor.haven as usize];
            self.sizes[successor.haven as usize]
                + squares.iter().filter(|&&s| !haven.contains(s)).count()
        };
        let worth = |successor: &Summary| self.rules.points(size(successor), successor.meal);
        let mut best = successors.iter().copied().max_by_key(worth).unwrap_or_default();
        let size = size(&best);
        if size > self.sizes[best.haven as usize] {
            let mut haven = self.sets[best.haven as usize].clone();
            haven.extend(squares.iter().copied());
            best.haven = self.sets.insert_full(haven).0 as u32;
            self.sizes.resize(self.sets.len(), size);
        }
        best
    }
}
