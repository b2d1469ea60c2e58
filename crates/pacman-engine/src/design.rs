//! A player's design as data.

use std::collections::HashSet;

/// How a player decides: a graph that a report can draw and hold against the moves made.
///
/// The first node is the root, or the first state. A node's edges are in order of priority.
///
/// ```
/// use pacman_engine::{Design, NodeKind, Technique};
///
/// let design = Design::new(Technique::StateMachine, "Explores until the ghost comes near.")
///     .node("explore", NodeKind::State, "Go to the nearest new square.")
///     .node("flee", NodeKind::State, "Run from the ghost.")
///     .edge("explore", "flee", "ghost near")
///     .edge("flee", "explore", "ghost far");
/// design.check()?;
/// assert_eq!(design.node_for("flee: 2 squares away"), Some(&design.nodes[1]));
/// # Ok::<(), pacman_engine::DesignError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
#[must_use]
pub struct Design {
    /// What sort of graph this is.
    pub technique: Technique,
    /// The design in a few sentences.
    pub summary: String,
    /// The states, tests, goals, tasks or stages.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::json::nodes"))]
    pub nodes: Vec<Node>,
    /// The transitions, branches or dependencies.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::json::edges"))]
    pub edges: Vec<Edge>,
}

/// What sort of graph a [`Design`] is. In JSON: `state-machine`, `decision-tree` and so on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Technique {
    /// States, joined by transitions.
    StateMachine,
    /// Conditions, with an edge for each answer, down to actions.
    DecisionTree,
    /// Selectors, sequences and decorators, with an edge to each child.
    BehaviorTree,
    /// Goals, with an edge to each action that affects them.
    Goals,
    /// Goals and actions, joined by what each needs and brings about.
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
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Node {
    /// A short name, unique in the design, by which edges and reasons refer to it.
    pub id: String,
    /// What sort of part it is.
    #[cfg_attr(feature = "serde", serde(default))]
    pub kind: NodeKind,
    /// What it does, in a sentence.
    #[cfg_attr(feature = "serde", serde(default))]
    pub description: String,
}

/// What sort of part a [`Node`] is. In JSON, in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum NodeKind {
    /// A state of a machine.
    State,
    /// A test, or a fact about the world.
    Condition,
    /// A leaf, plan step or primitive task that makes moves.
    #[default]
    Action,
    /// Runs the first child that can run.
    Selector,
    /// Runs its children in order until one fails.
    Sequence,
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
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Edge {
    /// The id of the node that it leaves.
    pub from: String,
    /// The id of the node that it points at.
    pub to: String,
    /// A few words, or none.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "String::is_empty"))]
    pub label: String,
}

/// A [`Design`] that is not a graph, or is too large.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DesignError {
    /// Two nodes have this id.
    #[error("the design has two nodes called {0:?}")]
    DuplicateNode(String),
    /// An edge names this id, and no node has it.
    #[error("an edge of the design names {0:?}, which is not one of its nodes")]
    UnknownNode(String),
    /// It has over [`Design::MAX_NODES`] nodes or [`Design::MAX_EDGES`] edges.
    #[error(
        "the design is too large; expected at most {} nodes and {} edges",
        Design::MAX_NODES,
        Design::MAX_EDGES
    )]
    TooLarge,
}

impl Design {
    /// The most nodes in a design.
    pub const MAX_NODES: usize = 1000;

    /// The most edges in a design.
    pub const MAX_EDGES: usize = 5000;

    /// A design with no nodes yet.
    pub fn new(technique: Technique, summary: impl Into<String>) -> Self {
        Self { technique, summary: summary.into(), ..Self::default() }
    }

    /// Adds a node.
    pub fn node(
        mut self,
        id: impl Into<String>,
        kind: NodeKind,
        description: impl Into<String>,
    ) -> Self {
        self.nodes.push(Node { id: id.into(), kind, description: description.into() });
        self
    }

    /// Adds an edge.
    pub fn edge(
        mut self,
        from: impl Into<String>,
        to: impl Into<String>,
        label: impl Into<String>,
    ) -> Self {
        self.edges.push(Edge { from: from.into(), to: to.into(), label: label.into() });
        self
    }

    /// The node with this id.
    pub fn get(&self, id: &str) -> Option<&Node> {
        self.nodes.iter().find(|node| node.id == id)
    }

    /// The nodes that a move's `why` names, outermost first.
    ///
    /// A `why` is an id, or several joined by `" > "`, and then any detail after `": "`. So
    /// `eat ghost > take pill: step 1 of 3` names a goal and the action that serves it.
    pub fn nodes_for(&self, why: &str) -> impl Iterator<Item = &Node> {
        let ids = why.split_once(": ").map_or(why, |(ids, _detail)| ids);
        let whole = self.get(why);
        let parts = ids.split(" > ").filter(move |_| whole.is_none());
        whole.into_iter().chain(parts.filter_map(|id| self.get(id)))
    }

    /// The node that chose a move: the last that its `why` names.
    pub fn node_for(&self, why: &str) -> Option<&Node> {
        self.nodes_for(why).last()
    }

    /// Checks that ids are unique and that every edge joins two nodes.
    ///
    /// # Errors
    /// With the first id that is repeated or unknown, or if the design is over its limits.
    pub fn check(&self) -> Result<(), DesignError> {
        if self.nodes.len() > Self::MAX_NODES || self.edges.len() > Self::MAX_EDGES {
            return Err(DesignError::TooLarge);
        }
        let mut ids = HashSet::new();
        if let Some(node) = self.nodes.iter().find(|node| !ids.insert(&node.id)) {
            return Err(DesignError::DuplicateNode(node.id.clone()));
        }
        let mut ends = self.edges.iter().flat_map(|edge| [&edge.from, &edge.to]);
        ends.find(|id| !ids.contains(id))
            .map_or(Ok(()), |id| Err(DesignError::UnknownNode(id.clone())))
    }
}
