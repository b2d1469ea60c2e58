#![doc = include_str!("../README.md")]

mod builder;
mod check;
#[cfg(feature = "draw")]
mod draw;
mod exam;
mod game;
mod marking;
mod max_n;
mod memory;
mod name;
mod parse;
#[cfg(feature = "serde")]
mod serialize;
mod solution;
mod statement;
mod trace;
mod tracer;
mod tree;
mod turns;
mod value;

pub use builder::{BuildError, TreeBuilder};
pub use check::Difference;
#[cfg(feature = "draw")]
pub use draw::{DrawError, Drawing, Sheet};
pub use exam::Exam;
pub use game::{Position, Rules};
#[cfg(feature = "grade")]
pub use marking::class::{Marked, Marker, Row, WrongSheet, coursework};
pub use marking::{Answer, Mark, Unmarkable, sheet_code};
pub use parse::{ParseError, Reader, Reading, Remark, Setting, parse_names};
#[cfg(feature = "grade")]
pub use search::Cancel;
pub use search::game::{Cutoff, Game, Keyed, Player, Score};
pub use solution::{Run, Solution};
pub use text_support::Place;
pub use trace::{Bound, Step, Trace};
pub use tree::{NodeId, Tree};
pub use turns::Level;
pub use value::Value;
