//! The native half of the Python package. The half in `python/` gives it defaults, docstrings and
//! result classes.

mod callbacks;
mod convert;
mod crowd;
mod distances;
mod games;
mod gametree;
mod graph;
mod graphsearch;
mod grid;
mod limits;
mod pacman;
mod paths;
mod players;
mod rushhour;
mod signals;
mod space;
mod view;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        convert::decode,
        crowd::{NativeCrowd, draw_plan, plan_crowd},
        games::{max_n, monte_carlo, search_game, solve_game},
        gametree::NativeTree,
        graph::NativeGraph,
        graphsearch::{NativeQuestion, trace},
        grid::NativeGrid,
        limits::Limits,
        pacman::{Arena, NativeRecord, check_pdf_name, write_file},
        paths::{check_heuristic, distances, find_path, k_shortest},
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
    fn graphsearch_main(words: Vec<OsString>) -> u8 {
        graphsearch_cli::main(words)
    }

    #[pyfunction]
    fn pacman_main(words: Vec<OsString>) -> u8 {
        pacman_cli::main(words)
    }
}
