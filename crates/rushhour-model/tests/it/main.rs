//! The crate as its users see it.

mod batch;
mod convert;
#[cfg(feature = "draw")]
mod draw;
mod enumerate;
mod formats;
mod fuel;
mod generate;
mod geometry;
mod readings;
mod records;
mod rules;
mod samples;
mod solutions;
mod solver;
mod study;
