#![doc = include_str!("../README.md")]

mod animation;
mod draw;
mod figures;
mod measures;
mod pictures;
mod report;
mod study;
mod words;

pub use animation::gif;
pub use pacman_agents::{AgentKind, Cancel, TournamentError};
pub use pictures::{design_svg, paths_svg};
pub use report::{Pdf, Report};
pub use study::{ReportError, Study};
