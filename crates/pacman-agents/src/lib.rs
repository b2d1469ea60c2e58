//! Agents for `pacman-engine`.

mod planner;
