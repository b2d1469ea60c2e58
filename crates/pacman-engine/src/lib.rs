#![doc = include_str!("../README.md")]

mod bound;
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

pub use decisions::{Design, Node, NodeKind, Technique};
pub use game::Game;
pub use ghost::GhostKind;
#[cfg(feature = "serde")]
pub use json::DesignJson;
pub use map::{Map, ParseError, Remark, Setting};
pub use moves::Move;
pub use outlook::{Outlook, Prospect};
pub use player::{Agent, Decision, FromFn, Ghost, PlayerError, View, from_fn};
pub use record::{Frame, Record, RecordError, Replay, Turn};
pub use rules::Rules;
pub use runner::{PlayError, Runner};
pub use square::{Square, SquareSet};
pub use state::{Collision, End, Events, Position, Side, State};
pub use tables::{Distances, Survival};
pub use text_support::{Place, UnknownName};
