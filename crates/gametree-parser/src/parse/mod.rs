//! Reading trees and lists of names.
//!
//! `nom` reads the tokens. Brackets are matched on a stack of our own, as a recursive grammar
//! would overflow the thread's on a deep tree.

mod blank;
mod error;
mod grammar;
mod names;
mod number;
mod string;
mod token;

pub use error::ParseError;
pub use names::parse_names;
