//! Best-first graph search, as the parts from which A*, bidirectional A* and the searches for many
//! paths make their loops: [`BestFirst::select`] takes the next node off the open list, and
//! [`BestFirst::expand`] opens its successors.

mod expand;
mod node;
mod options;
mod reopening;
mod search_tree;

pub(crate) use self::expand::{Backward, Call, Direction, Forward, Unpruned};
pub(crate) use self::node::Node;
pub use self::options::Duplicates;
pub(crate) use self::options::{Options, Order};
pub(crate) use self::search_tree::BestFirst;
