//! What a Pac-Man player in Python sees. The starters' `pacman_io.py` has the same class, in Python.

use std::collections::BTreeSet;

use pacman_engine::{Game, GhostKind, Side, Square, State};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::value_error;

type Cell = (usize, usize);

/// What a player sees when it is to move. A square is `(column, row)`.
#[pyclass(frozen, module = "search_kit.pacman")]
pub(crate) struct View {
    game: Game,
    state: State,
    mover: Side,
    /// The game's seed. A player that takes its chance from this can be replayed.
    #[pyo3(get)]
    seed: u64,
    /// The kind of ghost, if the game was played with `know_ghost`.
    #[pyo3(get)]
    known_ghost: Option<&'static str>,
}

#[pymethods]
impl View {
    /// Who is to move: "pacman" or "ghost".
    #[getter]
    fn mover(&self) -> &'static str {
        if self.mover == Side::Pacman { "pacman" } else { "ghost" }
    }

    /// The number of this turn, from 1.
    #[getter]
    fn turn(&self) -> u32 {
        u32::from(self.state.turn()) + 1
    }

    /// Pac-Man's square.
    #[getter]
    fn pacman(&self) -> Cell {
        self.cell(self.state.pacman())
    }

    /// The ghost's square.
    #[getter]
    fn ghost(&self) -> Cell {
        self.cell(self.state.ghost())
    }

    /// The pill's square, or None once it is gone.
    #[getter]
    fn pill(&self) -> Option<Cell> {
        self.game.map().pill().filter(|_| self.state.has_pill()).map(|it| self.cell(it))
    }

    /// The turns of power that are left, this one included.
    #[getter]
    fn power(&self) -> u16 {
        self.state.power()
    }

    /// The score so far.
    #[getter]
    fn score(&self) -> u32 {
        self.state.score()
    }

    /// "caught" or "turns", in a position from `after` where the game is over.
    #[getter]
    fn end(&self) -> Option<String> {
        self.state.end().map(|end| end.to_string())
    }

    /// The rules of this game, such as "turns" and "power_turns".
    #[getter]
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let json = serde_json::to_string(&self.game.rules()).map_err(value_error)?;
        py.import("json")?.call_method1("loads", (json,))
    }

    /// Every square that is no wall.
    #[getter]
    fn floor(&self) -> BTreeSet<Cell> {
        self.game.map().squares().map(|it| self.cell(it)).collect()
    }

    /// The squares on which Pac-Man has stood.
    #[getter]
    fn visited(&self) -> BTreeSet<Cell> {
        self.state.visited().iter().map(|it| self.cell(it)).collect()
    }

    /// The legal moves from a square, by default the mover's own, and where each leads.
    #[pyo3(signature = (square = None))]
    fn exits<'py>(&self, py: Python<'py>, square: Option<Cell>) -> PyResult<Bound<'py, PyDict>> {
        let own = if self.mover == Side::Pacman { self.state.pacman() } else { self.state.ghost() };
        let from = square.map_or(Ok(own), |it| self.square(it))?;
        let exits = PyDict::new(py);
        for &(step, to) in self.game.exits(from) {
            exits.set_item(step.name(), self.cell(to))?;
        }
        Ok(exits)
    }

    /// The fewest moves between two squares. It is infinite if there is no way.
    fn distance(&self, start: Cell, goal: Cell) -> PyResult<f64> {
        let moves = self.game.distances().between(self.square(start)?, self.square(goal)?);
        Ok(moves.map_or(f64::INFINITY, f64::from))
    }

    /// The position that a move leads to, with the other player to move. A wall means "stay".
    fn after(&self, r#move: &str) -> PyResult<Self> {
        let state = self.game.after(&self.state, self.mover, r#move.parse().map_err(value_error)?);
        let mover = match self.mover {
            _ if self.state.end().is_some() => self.mover,
            Side::Pacman => Side::Ghost,
            Side::Ghost => Side::Pacman,
        };
        Ok(Self { game: self.game.clone(), state, mover, ..*self })
    }
}

impl View {
    pub(crate) fn new(view: &pacman_engine::View<'_>, mover: Side) -> Self {
        let known_ghost = view.known_ghost().map(GhostKind::name);
        Self {
            game: view.game().clone(),
            state: view.state().clone(),
            mover,
            seed: view.seed(),
            known_ghost,
        }
    }

    fn cell(&self, square: Square) -> Cell {
        self.game.map().coordinates(square)
    }

    fn square(&self, (x, y): Cell) -> PyResult<Square> {
        let square = self.game.map().square_at(x, y);
        square.ok_or_else(|| value_error(format_args!("({x}, {y}) is not floor")))
    }
}
