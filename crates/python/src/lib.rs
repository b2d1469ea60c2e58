//! The native half of the Python package. The half in `python/` gives it defaults, docstrings and
//! result classes.

mod callbacks;
mod convert;
mod games;
mod gametree;
mod grid;
mod limits;
mod pacman;
mod paths;
mod players;
mod rushhour;
mod signals;
mod view;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        convert::decode,
        games::{max_n, monte_carlo, search_game, solve_game},
        gametree::NativeTree,
        grid::NativeGrid,
        limits::Limits,
        pacman::{Arena, NativeRecord, check_pdf_name},
        paths::{distances, find_path, k_shortest},
        rushhour::{NativePuzzle, solve_all},
        view::View,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn rushhour_main(words: Vec<OsString>) -> u8 {
        rushhour_cli::main(words)
    }

    #[pyfunction]
    fn gametree_main(words: Vec<OsString>) -> u8 {
        gametree_cli::main(words)
    }

    #[pyfunction]
    fn pacman_main(words: Vec<OsString>) -> u8 {
        pacman_cli::main(words)
    }
}
