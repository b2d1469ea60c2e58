//! The single-agent searches, against naive oracles.

mod agreement;
mod checker;
mod faults;
mod graph;
mod limits;
mod scale;
mod searches;
