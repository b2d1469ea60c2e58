//! The worked solution: its steps, and how each is written.

use std::fmt;

use search::game::Player;

use crate::name::{probability, tuple};
use crate::tracer::Tracer;
use crate::{NodeId, Rules, Tree, Value};

/// Deeper lines state their depth, or the text would grow with the square of it.
const MAX_INDENT: usize = 32;

/// The worked solution of a tree. `Display` writes it, a step to a line.
///
/// It follows alpha-beta, or plain minimax under `Cutoff::Never`, or max-n in a tree with players.
/// It holds no steps: each use runs the search afresh, so a huge tree's trace takes no memory.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Trace<'a> {
    pub(crate) tree: &'a Tree,
    pub(crate) rules: Rules,
}

/// One thing that a search does at a node.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// It enters the node, which may be a leaf.
    #[non_exhaustive]
    Enter {
        /// Who chooses here.
        player: Player,
        /// The alpha that it inherits.
        alpha: Value,
        /// The beta that it inherits.
        beta: Value,
    },
    /// A child gives the node its first value, or a better one.
    #[non_exhaustive]
    Update {
        /// The child.
        from: NodeId,
        /// The node's value so far.
        value: Value,
        /// The new alpha, if it has changed.
        alpha: Option<Value>,
        /// The new beta, if it has changed.
        beta: Option<Value>,
    },
    /// The node's window closes.
    #[non_exhaustive]
    Cut {
        /// Alpha at that moment.
        alpha: Value,
        /// Beta at that moment.
        beta: Value,
        /// The skipped children and all below them. It is empty after a last child.
        pruned: Vec<NodeId>,
    },
    /// The node returns.
    #[non_exhaustive]
    Return {
        /// What it returns.
        value: Value,
        /// What that says of its true value.
        bound: Bound,
    },
    /// It enters a chance node, under which alpha and beta start afresh.
    EnterChance,
    /// A chance node has the values of all its children, and is about to return their average.
    #[non_exhaustive]
    Average {
        /// The probability and the value of each.
        terms: Vec<(Value, Value)>,
    },
    /// Max-n enters a player's node.
    #[non_exhaustive]
    EnterTurn {
        /// Who chooses here, counted from 1.
        player: usize,
    },
    /// In max-n, a node returns. It is a leaf's only step.
    #[non_exhaustive]
    Payoffs {
        /// One for each player.
        payoffs: Vec<Value>,
        /// The child that a player chose.
        from: Option<NodeId>,
    },
}

/// What the leaves visited prove about a node's minimax value, given the value that it returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
pub enum Bound {
    /// It is that value.
    Exact,
    /// It is no lower, and pruned nodes may make it higher.
    AtLeast,
    /// It is no higher, and pruned nodes may make it lower.
    AtMost,
}

impl Tree {
    /// The steps of a search of this tree.
    pub fn trace(&self, rules: Rules) -> Trace<'_> {
        Trace { tree: self, rules }
    }
}

impl Trace<'_> {
    /// Calls `visit` with the node, its depth and the step, for each step in order.
    pub fn for_each(&self, visit: impl FnMut(NodeId, usize, Step)) {
        if self.tree.players().is_some() {
            return self.tree.trace_max_n(visit);
        }
        self.tree.search(self.rules, Tracer::new(self.tree, visit));
    }

    /// The name of the search that it follows, in lower case, such as `alpha-beta`.
    pub fn algorithm(&self) -> &'static str {
        self.rules.algorithm(self.tree)
    }

    /// Whether that search can prune.
    pub fn prunes(&self) -> bool {
        self.rules.prunes(self.tree)
    }

    /// A step in words, as `Display` gives it on one line.
    pub fn describe(&self, node: NodeId, step: Step) -> String {
        let mut line = String::new();
        // Writing to a string cannot fail.
        let _ = self.write_step(&mut line, node, step);
        line
    }

    /// As [`for_each`](Self::for_each), but `visit` is not called again once it has failed.
    pub(crate) fn try_for_each<E>(
        &self,
        mut visit: impl FnMut(NodeId, usize, Step) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut result = Ok(());
        self.for_each(|node, depth, step| {
            if result.is_ok() {
                result = visit(node, depth, step);
            }
        });
        result
    }

    fn write_step(&self, f: &mut impl fmt::Write, node: NodeId, step: Step) -> fmt::Result {
        write!(f, "{}", self.tree.word(node))?;
        let prunes = self.prunes();
        let sign = self.rules.cut_sign();
        match step {
            Step::Enter { player, alpha, beta } => match self.tree.value(node) {
                Some(value) => write!(f, " = {value}"),
                None if !prunes => write!(f, " ({player})"),
                None => write!(f, " ({player}): alpha = {alpha}, beta = {beta}"),
            },
            Step::Update { from, value, alpha, beta } => {
                write!(f, ": v = {value} from {}", self.tree.word(from))?;
                alpha.filter(|_| prunes).map_or(Ok(()), |alpha| write!(f, ", alpha = {alpha}"))?;
                beta.filter(|_| prunes).map_or(Ok(()), |beta| write!(f, ", beta = {beta}"))
            }
            Step::Cut { alpha, beta, pruned } if pruned.is_empty() => {
                write!(f, ": {alpha} {sign} {beta}, but no child is left to prune")
            }
            Step::Cut { alpha, beta, pruned } => {
                write!(f, ": cut-off, {alpha} {sign} {beta}, prunes")?;
                self.tree.write_words(f, pruned)
            }
            Step::Return { value, bound: Bound::Exact } => write!(f, " returns {value}"),
            Step::Return { value, bound: Bound::AtLeast } => write!(f, " returns >= {value}"),
            Step::Return { value, bound: Bound::AtMost } => write!(f, " returns <= {value}"),
            Step::EnterChance => write!(f, " (CHANCE)"),
            Step::Average { terms } => {
                let term = |(chance, value): &(Value, _)| {
                    format!("{} * {value}", probability(chance.to_f64()))
                };
                write!(f, ": v = {}", Vec::from_iter(terms.iter().map(term)).join(" + "))
            }
            Step::EnterTurn { player } => write!(f, " (player {player})"),
            Step::Payoffs { payoffs, from } => match from {
                Some(from) => {
                    write!(f, " returns {} from {}", tuple(payoffs), self.tree.word(from))
                }
                None if self.tree.is_chance(node) => {
                    write!(f, " returns {}, the average", tuple(payoffs))
                }
                None => write!(f, " = {}", tuple(payoffs)),
            },
        }
    }
}

impl fmt::Display for Trace<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.try_for_each(|node, depth, step| {
            if matches!(step, Step::Return { .. }) && self.tree.value(node).is_some() {
                return Ok(());
            }
            write!(f, "{:1$}", "", 2 * depth.min(MAX_INDENT))?;
            if depth > MAX_INDENT {
                write!(f, "[{depth}] ")?;
            }
            self.write_step(f, node, step)?;
            writeln!(f)
        })
    }
}
