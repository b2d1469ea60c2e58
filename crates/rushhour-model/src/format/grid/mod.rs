//! The grid format: a character for each cell of a square board.

pub(super) mod clues;
pub(super) mod layouts;
mod legend;
mod line;
