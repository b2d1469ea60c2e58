#![doc = include_str!("../README.md")]

mod agents;
mod decider;
#[cfg(feature = "external")]
pub mod external;
mod mind;
mod pilot;
mod planner;
mod senses;
mod shield;
mod single_agent;
mod skills;
mod suspects;
mod tournament;

pub use agents::{AgentKind, UnknownAgent};
pub use decider::{Choice, Decider};
pub use decisions;
pub use mind::Mind;
pub use pilot::Pilot;
pub use planner::Planner;
pub use search::Cancel;
pub use senses::Senses;
pub use single_agent::{Action, Condition, behavior_tree, decision_tree, fsm, goap, gob, htn};
pub use skills::Skill;
pub use tournament::{Matchup, Outcome, Standing, Tournament, TournamentError};
