//! The single-agent searches, against naive oracles.

mod agreement;
mod checker;
mod closures;
mod connectivity;
mod costs;
mod faults;
mod graph;
mod heuristics;
mod limits;
mod paths;
mod patterns;
mod scale;
mod searches;
mod weighted;
