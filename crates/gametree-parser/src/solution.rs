//! The results of minimax and alpha-beta on a tree: the value, the best line and the nodes visited.

use std::fmt;

use search::game::{Cutoff, Node, Observer};

use crate::name::{capital, tuple};
use crate::{NodeId, Rules, Step, Tree, Value};

/// What minimax and alpha-beta each make of a tree. `Display` writes both.
///
/// With chance nodes, minimax is expectiminimax. With [players](Tree::players), both are max-n.
#[derive(Clone, Debug)]
pub struct Solution<'a> {
    pub(crate) tree: &'a Tree,
    rules: Rules,
    minimax: Run,
    alpha_beta: Run,
}

/// One search of a tree.
#[derive(Clone, Debug)]
pub struct Run {
    value: Value,
    payoffs: Vec<Value>,
    line: Vec<NodeId>,
    visited: Vec<NodeId>,
}

impl Tree {
    /// Searches the tree from left to right, with minimax and with alpha-beta.
    pub fn solve(&self, rules: Rules) -> Solution<'_> {
        let minimax = self.run(rules.cutoff(Cutoff::Never));
        let alpha_beta = if rules.prunes(self) { self.run(rules) } else { minimax.clone() };
        Solution { tree: self, rules, minimax, alpha_beta }
    }

    /// Searches the tree once.
    pub fn run(&self, rules: Rules) -> Run {
        if self.players().is_some() {
            return self.run_max_n();
        }
        let mut visits = Visits(Vec::with_capacity(self.nodes().len()));
        let decision = self.search(rules, &mut visits);
        Run { value: decision.value, payoffs: Vec::new(), line: decision.line, visited: visits.0 }
    }

    fn run_max_n(&self) -> Run {
        // The root returns last.
        let mut choices = vec![None; self.nodes().len()];
        let mut last = Vec::new();
        self.trace_max_n(|node, _, step| {
            if let Step::Payoffs { payoffs, from } = step {
                choices[node.index()] = from;
                last = payoffs;
            }
        });
        let line =
            std::iter::successors(choices[0], |node: &NodeId| choices[node.index()]).collect();
        Run { value: last[0], payoffs: last, line, visited: self.nodes().collect() }
    }
}

struct Visits(Vec<NodeId>);

impl Observer<Tree> for Visits {
    fn enter(&mut self, node: &Node<'_, Tree>) {
        self.0.push(node.state.node);
    }
}

impl Run {
    /// The value of the root. Of payoffs, it is the first player's.
    pub fn value(&self) -> Value {
        self.value
    }

    /// The payoffs of the root, if the tree has [players](Tree::players).
    pub fn payoffs(&self) -> &[Value] {
        &self.payoffs
    }

    /// The value or the payoffs, as text.
    pub(crate) fn shown(&self) -> String {
        if self.payoffs.is_empty() { self.value.to_string() } else { tuple(&self.payoffs) }
    }

    /// The nodes that best play passes through, from a child of the root to a leaf or a chance node.
    pub fn line(&self) -> &[NodeId] {
        &self.line
    }

    /// The nodes entered, in order, inner nodes included.
    pub fn visited(&self) -> &[NodeId] {
        &self.visited
    }
}

impl Solution<'_> {
    /// The search that visits every node.
    pub fn minimax(&self) -> &Run {
        &self.minimax
    }

    /// The search that prunes.
    pub fn alpha_beta(&self) -> &Run {
        &self.alpha_beta
    }

    /// The leftmost child with the root's exact value, or `None` if the root is a leaf or a chance node.
    pub fn best_move(&self) -> Option<NodeId> {
        self.minimax.line.first().copied()
    }

    /// Which child of the root the best move is, counted from 1.
    pub fn best_child(&self) -> Option<usize> {
        self.best_move().map(|child| self.tree.child_number(child))
    }

    /// The nodes that alpha-beta never entered, in pre-order.
    pub fn pruned(&self) -> impl Iterator<Item = NodeId> {
        let mut visited = self.alpha_beta.visited.iter().peekable();
        self.tree.nodes().filter(move |node| visited.next_if_eq(&node).is_none())
    }

    fn write_run(&self, f: &mut fmt::Formatter<'_>, title: &str, run: &Run) -> fmt::Result {
        writeln!(f, "{title}\n  value: {}", run.shown())?;
        let tree = self.tree;
        match run.line.first() {
            Some(&node) => {
                writeln!(f, "  best move: {}{}", tree.word(node), tree.which_child(node))?;
            }
            None => writeln!(f, "  best move: (none)")?,
        }
        write!(f, "  visited ({}):", run.visited.len())?;
        tree.write_words(f, run.visited.iter().copied())?;
        writeln!(f)
    }
}

impl fmt::Display for Solution<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = capital(self.rules.cutoff(Cutoff::Never).algorithm(self.tree));
        self.write_run(f, &title, &self.minimax)?;
        if self.tree.players().is_some() {
            return Ok(());
        }
        self.write_run(f, "Alpha-beta", &self.alpha_beta)?;
        write!(f, "  pruned ({}):", self.tree.nodes().len() - self.alpha_beta.visited.len())?;
        self.tree.write_words(f, self.pruned())?;
        writeln!(f)
    }
}
