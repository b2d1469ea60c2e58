//! A definition as a graph.

use hashbrown::HashSet;

use crate::Memory;
use crate::depth::Depth;
use crate::outline::Outline;
use crate::parts::{Part, Parts};

/// A definition as a graph, to check, to draw, or to show in a tool of your own.
///
/// [`Decide::design`](crate::Decide::design) and [`Decide::explain`](crate::Decide::explain) make
/// one. [`Design::new`] describes anything else that decides. The first node is the root, or the first
/// state.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Design {
    /// What sort of graph this is.
    pub technique: Technique,
    /// The design in a few sentences, or none.
    pub summary: String,
    /// The nodes, in the order of their first mention. In a tree, several may have one id.
    pub nodes: Vec<Node>,
    /// The edges. Those that leave one node are in order of priority.
    pub edges: Vec<Edge>,
    /// The indices of the nodes that led to the last decision, outermost first. For GOAP, they are
    /// the goal and then its plan from the last step back.
    pub path: Vec<usize>,
    fault: Option<DesignError>,
}

/// What sort of graph a [`Design`] is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Technique {
    /// Conditions, with an edge for each answer, down to actions.
    DecisionTree,
    /// States, joined by transitions.
    StateMachine,
    /// Composites and decorators, with an edge to each child.
    BehaviorTree,
    /// Goals, with an edge to each action that affects them.
    Goals,
    /// Goals and actions, with an edge to each action that gives them a fact.
    Goap,
    /// Tasks, with an edge to each method, and from a method to each of its steps.
    TaskNetwork,
    /// Stages, each with an edge to what it feeds.
    Stages,
    /// Anything else.
    #[default]
    Other,
}

/// One part of a [`Design`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Node {
    /// Its name.
    pub id: String,
    /// What sort of part it is.
    pub kind: NodeKind,
    /// What it does, in a sentence.
    pub description: String,
}

/// What sort of part a [`Node`] is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum NodeKind {
    /// A question.
    Condition,
    /// A leaf, an operator or a primitive task.
    #[default]
    Action,
    /// A state of a machine.
    State,
    /// Runs the first child that can run.
    Selector,
    /// Runs its children in order until one fails.
    Sequence,
    /// Runs its children side by side.
    Parallel,
    /// Changes what its one child does.
    Decorator,
    /// Something to be achieved or kept up.
    Goal,
    /// A task that breaks down into others.
    Task,
    /// One way to break a task down.
    Method,
    /// A step of a computation.
    Stage,
    /// States that share transitions.
    Group,
    /// A name that is used but never defined, which is probably misspelled.
    #[cfg_attr(feature = "serde", serde(skip_deserializing))]
    Undefined,
}

impl NodeKind {
    /// Whether a reason names such a node whenever it is in charge, so that one never named never
    /// ran. True of states, actions and goals.
    pub fn takes_charge(self) -> bool {
        matches!(self, Self::State | Self::Action | Self::Goal)
    }
}

/// An arrow between two [`Node`]s.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edge {
    /// The index of the node that it leaves.
    pub from: usize,
    /// The index of the node that it points at.
    pub to: usize,
    /// A few words, or none.
    pub label: String,
    /// Whether the last decision went this way.
    pub taken: bool,
}

/// A mistake in a definition, which keeps it from being run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DesignError {
    /// A state, goal, task or fact has this name where it is used, but is defined nowhere.
    #[error("{0:?} is used, but nothing defines it")]
    Undefined(String),
    /// Two states, goals or tasks have this name.
    #[error("{0:?} is defined twice")]
    Repeated(String),
    /// Two of GOAP's facts differ only in letter case, in spacing or by a plural's s. Or one is mentioned
    /// once and never needed, and is the other with an inner letter dropped or two swapped.
    #[error("the facts {0:?} and {1:?} are so alike that one must be misspelled")]
    Alike(String, String),
    /// A state machine's group has no members, or a state or group is in two groups or in itself.
    #[error("{0:?} is in two groups or in itself, or is a group with no members")]
    Misgrouped(String),
    /// A tree, or a state machine's groups, have more than 1,024 levels. The design of such a tree
    /// shows only its root.
    #[error("it has more than {} levels", Depth::MAX)]
    TooDeep,
    /// It measures something in seconds, and was not told how much time had passed.
    #[error("it has a span of time, so call decide_after in place of decide")]
    NeedsTime,
}

impl Design {
    /// A design from each node's id, kind and description, and each edge's two ids and label.
    ///
    /// ```
    /// use decisions::{Design, NodeKind::State, Technique};
    ///
    /// let nodes = [("explore", State, "Go to a new square."), ("flee", State, "Run.")];
    /// let design = Design::new(Technique::StateMachine, "Timid.", nodes, [("explore", "flee", "near")]);
    /// design.check()?;
    /// assert_eq!(design.node_for("flee: 2 squares away"), Some(&design.nodes[1]));
    /// # Ok::<(), decisions::DesignError>(())
    /// ```
    pub fn new<'a>(
        technique: Technique,
        summary: &str,
        nodes: impl IntoIterator<Item = (&'a str, NodeKind, &'a str)>,
        edges: impl IntoIterator<Item = (&'a str, &'a str, &'a str)>,
    ) -> Self {
        let mut parts = Parts::<()>::new();
        for (id, kind, description) in nodes {
            parts.define(Part::new(id, kind, description));
        }
        let number = |(from, to, label): (_, _, &str)| {
            (parts.mention(from), parts.mention(to), label.into())
        };
        let edges = Vec::from_iter(edges.into_iter().map(number));
        let design = Self::of_parts(&parts.flat_outline(technique), &parts, edges, &Memory::new());
        Self { summary: summary.into(), ..design }
    }

    /// The graph in which an edge is taken if it joins two neighbours on the path. The memory must
    /// fit the outline.
    pub(crate) fn of_parts<A>(
        outline: &Outline,
        parts: &[Part<A>],
        edges: impl IntoIterator<Item = (usize, usize, String)>,
        memory: &Memory,
    ) -> Self {
        let node = |Part { id, kind, description, .. }: &Part<A>| Node {
            id: id.clone(),
            kind: *kind,
            description: description.clone(),
        };
        let path: Vec<_> = memory.path().iter().map(|step| step.index()).collect();
        let taken: HashSet<_> = path.windows(2).map(|pair| (pair[0], pair[1])).collect();
        let edge = |(from, to, label)| Edge { from, to, label, taken: taken.contains(&(from, to)) };
        Self {
            technique: outline.technique,
            summary: String::new(),
            nodes: parts.iter().map(node).collect(),
            edges: edges.into_iter().map(edge).collect(),
            path,
            fault: outline.fault.clone(),
        }
    }

    /// The same graph with no path, in which nodes that have one id are one node.
    pub fn merged(&self) -> Self {
        let nodes = self.nodes.iter().map(|node| (&*node.id, node.kind, &*node.description));
        let merged = Self::new(self.technique, &self.summary, nodes, self.links());
        Self { fault: self.fault.clone(), ..merged }
    }

    /// The two ids and the label of each edge.
    pub fn links(&self) -> impl Iterator<Item = (&str, &str, &str)> {
        let id = |node: usize| self.nodes[node].id.as_str();
        self.edges.iter().map(move |edge| (id(edge.from), id(edge.to), edge.label.as_str()))
    }

    /// The first node with this id.
    pub fn get(&self, id: &str) -> Option<&Node> {
        self.nodes.iter().find(|node| node.id == id)
    }

    /// The nodes that a reason names, outermost first.
    ///
    /// A reason is spelled as a [`Decision`](crate::Decision) is displayed: an id, or several joined by
    /// `" > "`, and then any detail after `": "`.
    pub fn nodes_for(&self, why: &str) -> impl Iterator<Item = &Node> {
        let ids = why.split_once(": ").map_or(why, |(ids, _detail)| ids);
        let whole = self.get(why);
        let parts = ids.split(" > ").filter(move |_| whole.is_none());
        whole.into_iter().chain(parts.filter_map(|id| self.get(id)))
    }

    /// The node that made a choice: the last that its reason names.
    pub fn node_for(&self, why: &str) -> Option<&Node> {
        self.nodes_for(why).last()
    }

    /// Says whether the definition can be run. Call it in a test or at start-up, to hear of a fault
    /// before an agent does.
    ///
    /// # Errors
    /// With the first fault, such as a misspelled or repeated name.
    pub fn check(&self) -> Result<(), DesignError> {
        self.fault.clone().map_or(Ok(()), Err)
    }
}
