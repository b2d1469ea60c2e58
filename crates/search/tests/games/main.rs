//! Every game search, against plain recursion on random games.

mod agreement;
mod exactness;
mod faults;
mod graph;
mod history;
mod limits;
mod random_game;
mod sampling;
