//! A definition as a graph.

use std::collections::HashSet;

use crate::Memory;
use crate::depth::Depth;
use crate::parts::Part;

/// A definition as a graph, to check, to draw, or to show in a tool of your own.
///
/// [`Decide::design`](crate::Decide::design) and [`Decide::explain`](crate::Decide::explain) make
/// one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Design {
    /// What sort of graph this is.
    pub technique: Technique,
    /// The nodes, in the order of their first mention. In a tree, several may have one id.
    pub nodes: Vec<Node>,
    /// The edges. Those that leave one node are in order of priority.
    pub edges: Vec<Edge>,
    /// The indices of the nodes that led to the last decision, outermost first. For GOAP, they are
    /// the goal and then its plan from the last step back.
    pub path: Vec<usize>,
    pub(crate) repeated: Option<String>,
    pub(crate) is_too_deep: bool,
}

/// The six techniques.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NodeKind {
    /// A question.
    Condition,
    /// A leaf, an operator or a primitive task.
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
    /// A name that is used but never defined, which is probably misspelled.
    Undefined,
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

/// A mistake in a definition.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DesignError {
    /// A state, goal, task or fact has this name where it is used, but is defined nowhere.
    #[error("{0:?} is used, but nothing defines it")]
    Undefined(String),
    /// Two states, goals or tasks have this name.
    #[error("{0:?} is defined twice")]
    Repeated(String),
    /// A behaviour tree or a decision tree has more than 1,024 levels. Its design shows only its
    /// root, and it [gives up](crate::Decision::gave_up) on every tick.
    #[error("the tree has more than {} levels", Depth::MAX)]
    TooDeep,
}

impl Design {
    /// The graph in which an edge is taken if it joins two neighbours on the path.
    pub(crate) fn new<A>(
        technique: Technique,
        parts: &[Part<A>],
        edges: impl IntoIterator<Item = (usize, usize, String)>,
        memory: &Memory,
    ) -> Self {
        let node = |Part { id, kind, description, .. }: &Part<A>| Node {
            id: id.clone(),
            kind: *kind,
            description: description.clone(),
        };
        let path = memory.path().iter().map(|step| step.index());
        let path: Vec<_> = path.filter(|&index| index < parts.len()).collect();
        let taken: HashSet<_> = path.windows(2).map(|pair| (pair[0], pair[1])).collect();
        let edge = |(from, to, label)| Edge { from, to, label, taken: taken.contains(&(from, to)) };
        let (nodes, edges) =
            (parts.iter().map(node).collect(), edges.into_iter().map(edge).collect());
        Self { technique, nodes, edges, path, repeated: None, is_too_deep: false }
    }

    /// Looks for misspelled and repeated names, and for a tree that is too deep. Call it once, in a
    /// test or at start-up.
    ///
    /// # Errors
    /// If the tree is too deep, or with the first name that is defined twice, or else the first
    /// that is never defined.
    pub fn check(&self) -> Result<(), DesignError> {
        if self.is_too_deep {
            return Err(DesignError::TooDeep);
        }
        let undefined = self.nodes.iter().find(|node| node.kind == NodeKind::Undefined);
        match (&self.repeated, undefined) {
            (Some(id), _) => Err(DesignError::Repeated(id.clone())),
            (_, Some(node)) => Err(DesignError::Undefined(node.id.clone())),
            _ => Ok(()),
        }
    }
}
