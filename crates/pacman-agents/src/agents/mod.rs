//! The built-in agents, by name.

mod behavior_tree;
mod common;
mod decision_tree;
mod fsm;
mod goap;
mod gob;
mod htn;

use std::fmt;
use std::str::FromStr;

use pacman_engine::Agent;

use crate::{Mind, Pilot, Planner};

/// A built-in [`Agent`]. None uses the seed.
///
/// ```
/// use pacman_agents::AgentKind;
///
/// let agent = "decision-tree".parse::<AgentKind>()?.agent();
/// assert_eq!(agent.name(), "decision-tree");
/// # Ok::<(), pacman_agents::UnknownAgent>(())
/// ```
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

impl AgentKind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::DecisionTree,
        Self::Fsm,
        Self::BehaviorTree,
        Self::Gob,
        Self::Goap,
        Self::Htn,
        Self::Planner,
    ];

    /// The spelling in records and flags.
    pub fn name(self) -> &'static str {
        match self {
            Self::DecisionTree => "decision-tree",
            Self::Fsm => "fsm",
            Self::BehaviorTree => "behavior-tree",
            Self::Gob => "gob",
            Self::Goap => "goap",
            Self::Htn => "htn",
            Self::Planner => "planner",
        }
    }

    /// A new agent of this kind.
    pub fn agent(self) -> Box<dyn Agent + Send> {
        self.agent_with_shield(true)
    }

    /// As [`agent`](Self::agent), but `false` turns [the shield](Pilot::shield) off and adds
    /// ` (no shield)` to the name. The planner has no shield, and is the same either way.
    pub fn agent_with_shield(self, shield: bool) -> Box<dyn Agent + Send> {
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

impl fmt::Display for AgentKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a [name](AgentKind::name) in either case.
impl FromStr for AgentKind {
    type Err = UnknownAgent;

    fn from_str(text: &str) -> Result<Self, UnknownAgent> {
        let found = Self::ALL.iter().find(|kind| kind.name().eq_ignore_ascii_case(text.trim()));
        found.copied().ok_or_else(|| UnknownAgent(text.chars().take(40).collect()))
    }
}

/// A word that names no [`AgentKind`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{:?} is not an agent; expected one of {}", .0, names())]
pub struct UnknownAgent(String);

fn names() -> String {
    AgentKind::ALL.iter().map(|kind| kind.name()).collect::<Vec<_>>().join(", ")
}
