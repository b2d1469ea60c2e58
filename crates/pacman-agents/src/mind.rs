//! One agent's use of a technique from [`decisions`].

use decisions::{Decide, Design, Memory, Technique};

use crate::{Senses, Skill};

/// A definition from [`decisions`], with one agent's memory.
///
/// To share one definition between agents, give each an `Arc` of it.
#[derive(Clone, Debug)]
pub struct Mind<D> {
    definition: D,
    memory: Memory,
}

impl<D: Decide<Senses, Action = Skill>> Mind<D> {
    /// A mind that has decided nothing yet.
    pub fn new(definition: D) -> Self {
        Self { definition, memory: Memory::new() }
    }

    /// A skill, and the nodes that chose it. Of several under a parallel node, it takes the first.
    pub(crate) fn choose(&mut self, senses: &Senses) -> Option<(Skill, String)> {
        let decision = self.definition.decide(&mut self.memory, senses);
        Some((*decision.action()?, decision.to_string()))
    }

    pub(crate) fn design(&self) -> Design {
        let mut design = self.definition.design().merged();
        design.summary = describe(design.technique).into();
        design
    }

    pub(crate) fn forget(&mut self) {
        self.memory = Memory::new();
    }
}

fn describe(technique: Technique) -> &'static str {
    match technique {
        Technique::DecisionTree => {
            "A decision tree: each turn it asks questions from the root down to an action, and \
             remembers nothing."
        }
        Technique::StateMachine => {
            "A finite state machine: it does what its state says, and stays in that state until a \
             transition fires."
        }
        Technique::BehaviorTree => {
            "A behaviour tree: each turn it is ticked from the root, so an earlier branch \
             interrupts a later one at once."
        }
        Technique::Goals => {
            "Goal-oriented behaviour: each turn every goal has an insistence, and it takes the \
             action that leaves the least discontent, the sum of their squares."
        }
        Technique::Goap => {
            "Goal-oriented action planning: each turn it takes the first goal that is relevant and \
             in reach, and does the first step of the cheapest plan for it. An arrow \
             leads from a goal or action to what gives it a fact."
        }
        Technique::TaskNetwork => {
            "A hierarchical task network: each turn it breaks the first task down by the best \
             methods that work, imagining the effect of each step and going back when one fails, \
             and does the first step."
        }
        _ => "",
    }
}
