//! Every game search, against plain recursion on random games.

mod agreement;
mod cases;
mod chess;
mod exactness;
mod faults;
mod graph;
mod history;
mod limits;
mod oracle;
mod random_game;
mod sampling;
