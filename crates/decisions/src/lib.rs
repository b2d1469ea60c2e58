#![doc = include_str!("../README.md")]

pub mod behavior_tree;
pub mod data;
mod decide;
mod decision;
pub mod decision_tree;
mod depth;
mod design;
mod dice;
mod draw;
pub mod fsm;
pub mod goap;
pub mod gob;
pub mod htn;
mod memory;
mod outline;
mod parts;
mod span;
mod spelling;
mod world;

pub use decide::{Decide, GaveUp};
pub use decision::{Decision, Event};
pub use design::{Design, DesignError, Edge, Node, NodeKind, Technique};
pub use memory::Memory;
pub use parts::{Action, Condition, ConditionFor};
pub use search::{Cancel, Limits, StopReason};
pub use span::Span;
pub use world::{Owned, World};
