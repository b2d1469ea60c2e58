//! Every game search, against plain recursion on random games.

mod agreement;
mod faults;
mod limits;
mod random_game;
