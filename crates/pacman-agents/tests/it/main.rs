//! The crate as its users see it.

#[cfg(all(feature = "external", unix))]
mod external;
mod planner;
mod six_agents;
mod tournament;
