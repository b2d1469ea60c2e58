//! The pictures, each a scene.

pub(crate) mod board;
pub(crate) mod chart;
pub(crate) mod diagram;
pub(crate) mod marks;
