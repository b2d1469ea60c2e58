#![doc = include_str!("../README.md")]

pub mod behavior_tree;
mod decide;
mod decision;
pub mod decision_tree;
mod depth;
mod design;
mod draw;
pub mod fsm;
pub mod goap;
pub mod gob;
pub mod htn;
mod memory;
mod parts;

pub use decide::{Decide, GaveUp};
pub use decision::{Decision, Event};
pub use design::{Design, DesignError, Edge, Node, NodeKind, Technique};
pub use memory::Memory;
pub use parts::{Action, Condition};
pub use search::{Cancel, Limits, StopReason};
