//! Search as courses teach it, in exactly the order that a student works out by hand.
//!
//! The other searches of this crate break ties as suits their speed. Here every detail is a
//! [convention](Conventions) that you choose, and each step can be watched with its frontier.
//!
//! ```
//! use std::ops::ControlFlow;
//! use search::textbook::{Algorithm, Fate, Preset, Textbook};
//!
//! let problem = search::from_pairs(|&n: &u32| [(n + 2, 2), (n + 1, 1)], |&n| n == 3);
//! let mut expanded = Vec::new();
//! let report = Textbook::new(Algorithm::UniformCost, Preset::Cs188).solve(&problem, 0, search::Zero, Ord::cmp, |step| {
//!     expanded.extend((step.fate == Fate::Expanded).then_some(step.nodes()[step.node].state));
//!     ControlFlow::Continue(())
//! })?;
//! assert_eq!((expanded, report.solution().unwrap().states), (vec![0, 1, 2], vec![0, 1, 3]));
//! # Ok::<(), search::Error>(())
//! ```

mod conventions;
mod heap;
mod round;
mod tree;

use std::cmp::Ordering;
use std::fmt;
use std::ops::ControlFlow;

pub use self::conventions::{Algorithm, Conventions, GoalTest, Preset, Repeats, Ties, Variant};
use self::round::Search;
pub use self::tree::Node;
use self::tree::Tree;
use crate::{Heuristic, Limits, Problem, SearchResult};

/// An algorithm, with all that decides its steps.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Textbook {
    /// Which node leaves the frontier next.
    pub algorithm: Algorithm,
    /// The details.
    pub conventions: Conventions,
    /// For depth-limited search, the most actions that a path may have.
    pub depth_limit: u32,
    /// When to give up. Tree search may need them to end at all.
    pub limits: Limits,
}

/// What became of a node that left the frontier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
pub enum Fate {
    /// Its children were generated.
    Expanded,
    /// Its state had been expanded already.
    Skipped,
    /// It lay at the depth limit, or over the bound.
    CutOff,
    /// It ended the search. Under a goal test on generation, it never was in the frontier.
    Goal,
}

/// How far one round of a search may go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bound<C> {
    /// A node this many actions from the start is not expanded.
    Depth(u32),
    /// A node whose g + h is more than this is neither tested nor expanded.
    Cost(C),
}

/// One step of a search, as things stand after it.
pub struct Step<'a, P: Problem> {
    /// The index of its node. Each round begins again with the start, whose index is 0.
    pub node: usize,
    /// What became of that node.
    pub fate: Fate,
    /// The bound of this round, if the algorithm has one.
    pub bound: Option<Bound<P::Cost>>,
    tree: &'a Tree<'a, P>,
}

impl<P: Problem> Step<'_, P> {
    /// The search tree: every node that has entered the frontier in this round, oldest first.
    pub fn nodes(&self) -> &[Node<P>] {
        &self.tree.nodes
    }

    /// How many nodes the frontier has.
    pub fn frontier_len(&self) -> usize {
        self.tree.waiting
    }

    /// The indices of the frontier's nodes, in the order in which they would leave. This sorts them.
    pub fn frontier(&self) -> Vec<usize> {
        self.tree.frontier()
    }
}

impl<P: Problem> fmt::Debug for Step<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Step")
            .field("node", &self.node)
            .field("fate", &self.fate)
            .finish_non_exhaustive()
    }
}

impl Textbook {
    /// An algorithm as a book or a course has it, with no limits and a depth limit of 0.
    pub fn new(algorithm: Algorithm, preset: Preset) -> Self {
        let conventions = preset.conventions(algorithm);
        Self { algorithm, conventions, depth_limit: 0, limits: Limits::none() }
    }

    /// Searches from `start`, and shows each step to `watch`, which may cancel the search.
    ///
    /// Children are generated in the problem's order, or in that of `by_name` if ties go by name or
    /// by path. One that the heuristic calls a dead end is left out. A solution is whatever these
    /// rules find, and need not be the cheapest. A depth limit that hides every solution is
    /// [`StopReason::Cutoff`](crate::StopReason::Cutoff).
    ///
    /// # Errors
    /// If the problem or the heuristic breaks its contract: see [`Error`](crate::Error).
    pub fn solve<P: Problem>(
        &self,
        problem: &P,
        start: P::State,
        heuristic: impl Heuristic<P>,
        by_name: impl Fn(&P::State, &P::State) -> Ordering,
        mut watch: impl FnMut(&Step<'_, P>) -> ControlFlow<()>,
    ) -> SearchResult<P> {
        Search::new(self, problem, heuristic, &by_name, &mut watch).run(&start)
    }
}
