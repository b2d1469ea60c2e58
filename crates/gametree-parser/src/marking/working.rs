//! Marking the working that is written on a tree.

use super::mistakes::show;
use super::wording::value as value_in;
use crate::{Bound, NodeId, Step, Trace, Value};

impl Trace<'_> {
    /// Marks the working written on a tree, and gives its first mistake in the order of the search,
    /// with the node at fault.
    ///
    /// `written` gives the text at an inner node, which should be the value that it returns, with or
    /// without a sign such as `≤`. A pruned node must have none.
    /// `is_cut` says whether the edge into a node is crossed out.
    ///
    /// ```
    /// use gametree_parser::{NodeId, Rules, Tree};
    ///
    /// let tree: Tree = "['A', ('B', 3), ['C', ('D', 2), ('E', 9)]]".parse()?;
    /// let written = |node: NodeId| ["3", "", "≤ 2", "", ""][node.index()];
    /// let trace = tree.trace(Rules::new());
    /// assert_eq!(trace.mark_working(written, |node| tree.name(node) == "E"), None);
    /// let (node, why) = trace.mark_working(written, |_| false).unwrap();
    /// assert_eq!((tree.name(node), &*why), ("E", "E is pruned: at C, alpha = 3 >= beta = 2."));
    /// # Ok::<(), gametree_parser::ParseError>(())
    /// ```
    pub fn mark_working<'t>(
        &self,
        written: impl Fn(NodeId) -> &'t str,
        is_cut: impl Fn(NodeId) -> bool,
    ) -> Option<(NodeId, String)> {
        let returned = |node, value: &[Value]| {
            let given =
                Some(value_in(written(node), self.tree.players())).filter(|it| !it.is_empty());
            let word = self.tree.word(node);
            match given {
                _ if self.tree.children(node).next().is_none() => None,
                None if self.tree.players().is_some() => {
                    Some(format!("{word} needs the payoffs that it returns"))
                }
                None => Some(format!("{word} needs the number that it returns")),
                Some(given) if self.is_close(&given, value) => None,
                Some(given) => {
                    Some(format!("{word} returns {}, not {}", show(value), show(&given)))
                }
            }
        };
        let marked = self.try_for_each(|node, _, step| {
            let mistake = match step {
                _ if is_cut(node) => Some((node, self.why_visited(node))),
                Step::Cut { pruned, .. } => {
                    let mut tops =
                        self.tree.children(node).filter(|it| pruned.binary_search(it).is_ok());
                    let uncut =
                        tops.find(|&top| !is_cut(top)).map(|top| (top, self.why_pruned(top)));
                    let valued = pruned.iter().find(|&&it| !written(it).trim().is_empty());
                    uncut
                        .or(valued.map(|&it| (it, self.why_pruned(it) + ", so it returns nothing")))
                }
                Step::Return { value, bound } => {
                    let (signs, meaning) = match bound {
                        Bound::AtMost => (&['≥', '>'][..], "at most"),
                        Bound::AtLeast => (&['≤', '<'][..], "at least"),
                        Bound::Exact => (&[][..], ""),
                    };
                    let reversed =
                        || format!("{} is worth {meaning} {value}", self.tree.word(node));
                    let why =
                        returned(node, &[value]).or(written(node).contains(signs).then(reversed));
                    why.map(|why| (node, why))
                }
                Step::Payoffs { payoffs, .. } => returned(node, &payoffs).map(|why| (node, why)),
                _ => None,
            };
            mistake.map_or(Ok(()), Err)
        });
        marked.err().map(|(node, why)| (node, why + "."))
    }
}
