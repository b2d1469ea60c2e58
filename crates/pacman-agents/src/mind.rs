//! Joins the techniques of [`decisions`] to the agents and records of Pac-Man.

use decisions::{Decide, Memory};
use pacman_engine::{Design, NodeKind, Technique};

use crate::{Choice, Decider};

/// One agent's use of a technique from [`decisions`]: the definition, and the agent's memory.
///
/// To share one definition between agents, give each an `Arc` of it.
#[derive(Clone, Debug)]
pub struct Mind<D> {
    pub(crate) definition: D,
    memory: Memory,
}

impl<D> Mind<D> {
    /// A mind that has decided nothing yet.
    pub fn new(definition: D) -> Self {
        Self { definition, memory: Memory::new() }
    }

    /// The same memory, with a definition that has been added to.
    pub(crate) fn map(self, change: impl FnOnce(D) -> D) -> Self {
        Self { definition: change(self.definition), ..self }
    }
}

impl<W, D: Decide<W, Action: Clone>> Decider<W> for Mind<D> {
    type Action = D::Action;

    /// Of several actions under a parallel node, it takes the first.
    fn choose(&mut self, world: &W) -> Option<Choice<D::Action>> {
        let decision = self.definition.decide(&mut self.memory, world);
        Some(Choice::new(decision.action()?.clone(), decision.to_string()))
    }

    fn design(&self) -> Design {
        for_record(&self.definition.design())
    }

    fn reset(&mut self) {
        self.memory = Memory::new();
    }
}

/// A record names nodes by id, so nodes with one id become one. An undefined node is left out, so
/// that [`Design::check`] reports an edge to it.
fn for_record(design: &decisions::Design) -> Design {
    let (technique, summary) = describe(design.technique);
    let mut record = Design::new(technique, summary);
    for node in &design.nodes {
        if let (Some(kind), None) = (node_kind(node.kind), record.get(&node.id)) {
            record = record.node(&node.id, kind, &node.description);
        }
    }
    let id = |index: usize| &design.nodes[index].id;
    design.edges.iter().fold(record, |all, edge| all.edge(id(edge.from), id(edge.to), &edge.label))
}

fn node_kind(kind: decisions::NodeKind) -> Option<NodeKind> {
    use decisions::NodeKind as Theirs;
    Some(match kind {
        Theirs::Undefined => return None,
        Theirs::Condition => NodeKind::Condition,
        Theirs::State => NodeKind::State,
        Theirs::Selector => NodeKind::Selector,
        // Records have no kind for a parallel node. Like a sequence, it needs its children to succeed.
        Theirs::Sequence | Theirs::Parallel => NodeKind::Sequence,
        Theirs::Decorator => NodeKind::Decorator,
        Theirs::Goal => NodeKind::Goal,
        Theirs::Task => NodeKind::Task,
        Theirs::Method => NodeKind::Method,
        _ => NodeKind::Action,
    })
}

fn describe(technique: decisions::Technique) -> (Technique, &'static str) {
    use decisions::Technique as Theirs;
    match technique {
        Theirs::DecisionTree => (
            Technique::DecisionTree,
            "A decision tree: each turn it asks questions from the root down to an action, and \
             remembers nothing.",
        ),
        Theirs::StateMachine => (
            Technique::StateMachine,
            "A finite state machine: it does what its state says, and stays in that state until a \
             transition fires.",
        ),
        Theirs::BehaviorTree => (
            Technique::BehaviorTree,
            "A behaviour tree: each turn it is ticked from the root, so an earlier branch \
             interrupts a later one at once.",
        ),
        Theirs::Goals => (
            Technique::Goals,
            "Goal-oriented behaviour: each turn every goal has an insistence, and it takes the \
             action that leaves the least discontent, the sum of their squares.",
        ),
        Theirs::Goap => (
            Technique::Goap,
            "Goal-oriented action planning: each turn it takes the first goal that is relevant and \
             in reach, finds the cheapest plan for it by A*, and does the first step. An arrow \
             leads from a goal or action to what gives it a fact.",
        ),
        Theirs::TaskNetwork => (
            Technique::TaskNetwork,
            "A hierarchical task network: each turn it breaks the first task down by the best \
             methods that work, imagining the effect of each step and going back when one fails, \
             and does the first step.",
        ),
        _ => (Technique::Other, ""),
    }
}
