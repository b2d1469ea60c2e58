//! The serialised forms. Nodes appear by name, and lists are streamed, never collected.

use serde::ser::{Serialize, SerializeMap, SerializeSeq, Serializer};

use crate::{Difference, NodeId, Solution, Step, Trace, Tree, Value};

/// A number, or the string `"inf"` or `"-inf"`, as JSON has no infinity.
impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (self.as_i64(), self.to_f64()) {
            (Some(integer), _) => serializer.serialize_i64(integer),
            (_, float) if float.is_finite() => serializer.serialize_f64(float),
            _ => serializer.collect_str(self),
        }
    }
}

/// The names of the nodes that a function lists.
struct Names<'a, F>(&'a Tree, F);

impl<F: Fn() -> I, I: Iterator<Item = NodeId>> Serialize for Names<'_, F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.1().map(|node| self.0.name(node)))
    }
}

fn names<'a>(tree: &'a Tree, nodes: &'a [NodeId]) -> impl Serialize + 'a {
    Names(tree, || nodes.iter().copied())
}

/// `{minimax: {value, visited}, alpha_beta: {value, visited, pruned}, best_move, best_line, best_child}`
///
/// With players, each `value` is a list.
impl Serialize for Solution<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        #[serde(untagged)]
        enum Worth<'a> {
            Value(Value),
            Payoffs(&'a [Value]),
        }
        #[derive(serde::Serialize)]
        struct Search<'a, V, P> {
            value: Worth<'a>,
            visited: V,
            #[serde(skip_serializing_if = "Option::is_none")]
            pruned: Option<P>,
        }
        let search = |run, pruned| Search {
            value: match crate::Run::payoffs(run) {
                [] => Worth::Value(run.value()),
                payoffs => Worth::Payoffs(payoffs),
            },
            visited: names(self.tree, run.visited()),
            pruned,
        };
        let pruned = Names(self.tree, || self.pruned());
        let mut map = serializer.serialize_map(Some(5))?;
        map.serialize_entry("minimax", &search(self.minimax(), None))?;
        map.serialize_entry("alpha_beta", &search(self.alpha_beta(), Some(pruned)))?;
        map.serialize_entry("best_move", &self.best_move().map(|node| self.tree.name(node)))?;
        map.serialize_entry("best_line", &names(self.tree, self.minimax().line()))?;
        map.serialize_entry("best_child", &self.best_child())?;
        map.end()
    }
}

/// A list of `{node, index, depth, step}`, each with the fields of its [`Step`].
impl Serialize for Trace<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let tree = self.tree;
        let mut steps = serializer.serialize_seq(None)?;
        self.try_for_each(|node, depth, step| {
            steps.serialize_element(&Row { tree, node, depth, step })
        })?;
        steps.end()
    }
}

struct Row<'a> {
    tree: &'a Tree,
    node: NodeId,
    depth: usize,
    step: Step,
}

impl Serialize for Row<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("node", self.tree.name(self.node))?;
        map.serialize_entry("index", &self.node.index())?;
        map.serialize_entry("depth", &self.depth)?;
        match &self.step {
            Step::Enter { player, alpha, beta } => {
                map.serialize_entry("step", "enter")?;
                map.serialize_entry("player", player)?;
                map.serialize_entry("alpha", alpha)?;
                map.serialize_entry("beta", beta)?;
            }
            Step::Update { from, value, alpha, beta } => {
                map.serialize_entry("step", "update")?;
                map.serialize_entry("from", self.tree.name(*from))?;
                map.serialize_entry("value", value)?;
                map.serialize_entry("alpha", alpha)?;
                map.serialize_entry("beta", beta)?;
            }
            Step::Cut { alpha, beta, pruned } => {
                map.serialize_entry("step", "cut")?;
                map.serialize_entry("alpha", alpha)?;
                map.serialize_entry("beta", beta)?;
                map.serialize_entry("pruned", &names(self.tree, pruned))?;
            }
            Step::Return { value, bound } => {
                map.serialize_entry("step", "return")?;
                map.serialize_entry("value", value)?;
                map.serialize_entry("bound", bound)?;
            }
            Step::EnterChance => map.serialize_entry("step", "enter_chance")?,
            Step::Average { terms } => {
                map.serialize_entry("step", "average")?;
                map.serialize_entry("terms", terms)?;
            }
            Step::EnterTurn { player } => {
                map.serialize_entry("step", "enter_turn")?;
                map.serialize_entry("player", player)?;
            }
            Step::Payoffs { payoffs, from } => {
                map.serialize_entry("step", "payoffs")?;
                map.serialize_entry("payoffs", payoffs)?;
                map.serialize_entry("from", &from.map(|from| self.tree.name(from)))?;
            }
        }
        map.end()
    }
}

/// `{index, explanation}`
impl Serialize for Difference {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(2))?;
        map.serialize_entry("index", &self.index())?;
        map.serialize_entry("explanation", &self.to_string())?;
        map.end()
    }
}
