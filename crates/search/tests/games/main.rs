//! Every game search, against plain recursion on random games.

mod agreement;
mod exactness;
mod faults;
mod graph;
mod limits;
mod random_game;
mod sampling;
