//! The built-in agents, by name.

mod behavior_tree;
mod common;
mod decision_tree;
mod fsm;
mod goap;
mod gob;
mod htn;

use pacman_engine::Agent;
use text_support::named;

use crate::{Mind, Pilot, Planner};

/// A built-in [`Agent`]. None uses the seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum AgentKind {
    /// A [decision tree](decisions::decision_tree).
    DecisionTree,
    /// A [finite state machine](decisions::fsm).
    Fsm,
    /// A [behaviour tree](decisions::behavior_tree).
    BehaviorTree,
    /// [Goal-oriented behaviour](decisions::gob).
    Gob,
    /// [Goal-oriented action planning](decisions::goap).
    Goap,
    /// A [hierarchical task network](decisions::htn).
    Htn,
    /// The [`Planner`], the strongest.
    Planner,
}

named!(AgentKind, "an agent", {
    DecisionTree = "decision-tree",
    Fsm = "fsm",
    BehaviorTree = "behavior-tree",
    Gob = "gob",
    Goap = "goap",
    Htn = "htn",
    Planner = "planner",
});

impl AgentKind {
    /// A new agent of this kind. Without its [`shield`](Pilot::shield) it has ` (no shield)` after its
    /// name. The planner has no shield, and is the same either way.
    pub fn agent(self, shield: bool) -> Box<dyn Agent + Send> {
        let name = format!("{self}{}", if shield { "" } else { " (no shield)" });
        macro_rules! pilot {
            ($design:ident) => {{
                let pilot = Pilot::new(name, Mind::new($design::decider()));
                Box::new(pilot.summary($design::SUMMARY).shield(shield))
            }};
        }
        match self {
            Self::DecisionTree => pilot!(decision_tree),
            Self::Fsm => pilot!(fsm),
            Self::BehaviorTree => pilot!(behavior_tree),
            Self::Gob => pilot!(gob),
            Self::Goap => pilot!(goap),
            Self::Htn => pilot!(htn),
            Self::Planner => Box::new(Planner::new()),
        }
    }
}
