//! Marking a list of visited nodes that was made by hand.

use std::fmt;

use crate::name::Word;
use crate::{NodeId, Step, Trace};

/// Where a list of names first departs from alpha-beta's visits. `Display` says why it is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    index: usize,
    expected: Option<NodeId>,
    explanation: String,
}

impl Difference {
    /// How many names were right before this one.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The node that alpha-beta visits at this point, or `None` if it has finished.
    pub fn expected(&self) -> Option<NodeId> {
        self.expected
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.explanation)
    }
}

impl Trace<'_> {
    /// Compares `names` with the nodes that alpha-beta visits, and gives `None` if they agree.
    ///
    /// ```
    /// use gametree_parser::{Rules, Tree};
    ///
    /// let tree: Tree = "['A', ('B', 3), ['C', ('D', 2), ('E', 9)]]".parse()?;
    /// let trace = tree.trace(Rules::new());
    /// assert_eq!(trace.check(&["A", "B", "C", "D"]), None);
    /// let difference = trace.check(&["A", "B", "C", "D", "E"]).unwrap();
    /// assert!(difference.to_string().contains("E is pruned"));
    /// # Ok::<(), gametree_parser::ParseError>(())
    /// ```
    pub fn check(&self, names: &[impl AsRef<str>]) -> Option<Difference> {
        let tree = self.tree;
        let run = self.tree.run(self.rules);
        let visited = run.visited();
        let pairs = visited.iter().zip(names);
        let index = pairs.take_while(|&(&node, name)| tree.name(node) == name.as_ref()).count();
        let expected = visited.get(index).copied();
        let given = names.get(index).map(AsRef::as_ref);
        let search = self.algorithm();
        let found = match (expected.map(|node| tree.word(node)), given.map(Word)) {
            (None, None) => return None,
            (None, Some(given)) => format!("{search} has finished, but the list has {given}"),
            (Some(word), None) => format!("{search} visits {word}, but the list has ended"),
            (Some(word), Some(given)) => {
                format!("{search} visits {word}, but the list has {given}")
            }
        };
        let why = given.and_then(|name| self.why_not(name, &visited[..index], expected));
        let why = why.or_else(|| expected.map(|node| self.why_visited(node))).unwrap_or_default();
        let explanation = format!("At step {}, {found}. {why}.", index + 1);
        Some(Difference { index, expected, explanation })
    }

    /// Why `name` cannot follow `before`, unless it merely comes too soon.
    fn why_not(&self, name: &str, before: &[NodeId], next: Option<NodeId>) -> Option<String> {
        let tree = self.tree;
        let word = Word(name);
        let named = |node: &NodeId| tree.name(*node) == name;
        let reached = next.map_or(tree.nodes().len(), NodeId::index);
        let passed = tree.nodes().take(reached).rfind(named);
        let just_pruned = passed.as_ref() > before.last();
        if !just_pruned && tree.nodes().skip(reached).any(|node| named(&node)) {
            return None;
        }
        Some(match passed {
            None => format!("No node is named {word}"),
            Some(node) if before.contains(&node) => {
                format!("{word} was visited earlier, and a node is listed only when it is entered")
            }
            Some(node) => self.why_pruned(node),
        })
    }

    pub(crate) fn why_pruned(&self, node: NodeId) -> String {
        let word = self.tree.word(node);
        let sign = self.rules.cut_sign();
        let mut why = String::new();
        self.for_each(|at, _, step| match step {
            Step::Cut { alpha, beta, pruned } if pruned.contains(&node) => {
                let at = self.tree.word(at);
                why = format!("{word} is pruned: at {at}, alpha = {alpha} {sign} beta = {beta}");
            }
            _ => {}
        });
        why
    }

    pub(crate) fn why_visited(&self, node: NodeId) -> String {
        let word = self.tree.word(node);
        let sign = self.rules.cut_sign();
        let is_above = |&other: &NodeId| self.tree.subtree(other).contains(&node.0);
        let Some(parent) = self.tree.nodes().take(node.index()).rfind(is_above) else {
            return "The list begins with the root".into();
        };
        let at = self.tree.word(parent);
        if !self.prunes() || self.tree.is_chance(parent) {
            return format!("No child of {at} is ever pruned");
        }
        if node.index() == parent.index() + 1 {
            return format!("{word} is the first child of {at}, and a first child is never pruned");
        }
        // A chance node is entered with no window to show.
        let mut why = format!("{word} is not pruned, as there is no cut-off at {at} before it");
        self.for_each(|entered, _, step| match step {
            Step::Enter { alpha, beta, .. } if entered == node => {
                why = format!(
                    "{word} is not pruned: at {at}, alpha = {alpha} and beta = {beta}, \
                     and a cut-off needs alpha {sign} beta"
                );
            }
            _ => {}
        });
        why
    }
}
