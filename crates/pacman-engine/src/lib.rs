#![doc = include_str!("../README.md")]

mod bound;
mod design;
mod game;
mod ghost;
#[cfg(feature = "serde")]
mod json;
mod map;
mod moves;
mod outlook;
mod player;
mod record;
mod rules;
mod runner;
mod square;
mod state;
mod tables;

pub use design::{Design, DesignError, Edge, Node, NodeKind, Technique};
pub use game::Game;
pub use ghost::GhostKind;
pub use map::{Adjustment, Map, ParseError};
pub use moves::{Move, UnknownName};
pub use outlook::{Outlook, Prospect};
pub use player::{Agent, Decision, FromFn, Ghost, PlayerError, View, from_fn};
pub use record::{Frame, Record, RecordError, Replay, Turn};
pub use rules::Rules;
pub use runner::{PlayError, Runner, Side};
pub use square::{Square, SquareSet};
pub use state::{Collision, End, Events, Position, State};
pub use tables::{Distances, Survival};
