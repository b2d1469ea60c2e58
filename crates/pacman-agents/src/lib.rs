#![doc = include_str!("../README.md")]

mod agents;
#[cfg(feature = "external")]
pub mod external;
mod mind;
mod options;
mod pilot;
mod planner;
mod players;
mod senses;
mod shield;
mod skills;
mod suspects;
mod tournament;

pub use agents::AgentKind;
pub use decisions;
pub use mind::Mind;
pub use options::{Options, Played};
pub use pilot::Pilot;
pub use planner::Planner;
pub use players::{AgentChoice, GhostChoice, Player};
pub use search::Cancel;
pub use senses::Senses;
pub use skills::Skill;
pub use tournament::{Matchup, Outcome, Standing, Tournament, TournamentError};
