#![doc = include_str!("../README.md")]

mod agents;
pub mod behavior_tree;
mod decider;
pub mod decision_tree;
#[cfg(feature = "external")]
pub mod external;
pub mod fsm;
pub mod goap;
pub mod gob;
pub mod htn;
mod pilot;
mod planner;
mod senses;
mod shield;
mod skills;
mod tournament;

pub use agents::{AgentKind, UnknownAgent};
pub use decider::{Action, Choice, Condition, Decider};
pub use pilot::Pilot;
pub use planner::Planner;
pub use search::Cancel;
pub use senses::Senses;
pub use skills::Skill;
pub use tournament::{Matchup, Outcome, Tournament, TournamentError};
