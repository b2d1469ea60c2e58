//! Reading trees and lists of names.
//!
//! `reader.rs` first tries `plain.rs`, which is quick and takes the usual spellings. Any other text
//! goes through `literal.rs` or `definitions.rs` and then `meaning.rs` or `objects.rs`, or through
//! `berkeley.rs`, to a draft that `expand.rs` makes a tree of. Errors come from that longer way.
//!
//! `nom` reads the tokens. Brackets are matched on a stack of our own, as a recursive grammar
//! would overflow the thread's on a deep tree.

mod berkeley;
mod blank;
mod definitions;
mod doubts;
mod draft;
mod error;
mod expand;
mod limits;
mod literal;
mod meaning;
mod names;
mod number;
mod objects;
mod plain;
mod reader;
mod string;
mod token;

pub(crate) use error::{Fault, Spot};
pub use error::{ParseError, Setting};
pub use names::parse_names;
pub(crate) use number::lone_number;
pub use reader::{Reader, Reading, Remark};
