//! Everything but the solver, whose tests are a program of their own.

mod convert;
#[cfg(feature = "draw")]
mod draw;
mod formats;
mod records;
mod rules;
mod samples;
mod solutions;
