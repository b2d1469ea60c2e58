//! Pac-Man's players: built in, or written in Python.

use std::collections::BTreeSet;
use std::str::FromStr;
use std::sync::Arc;

use pacman_agents::{AgentChoice, GhostChoice, Player};
use pacman_engine::{
    Agent, Decision, Design, DesignJson, Game, Ghost, GhostKind, Move, PlayError, PlayerError,
    Square, State, UnknownName,
};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{from_json, value_error};

type Cell = (usize, usize);

/// What a player sees when it is to move. A square is `(column, row)`.
#[pyclass(frozen, module = "search_kit.pacman")]
pub(crate) struct View {
    game: Game,
    state: State,
    me: Square,
    /// The game's seed. A player that takes its chance from this can be replayed.
    #[pyo3(get)]
    seed: u64,
    /// The kind of ghost, if the game was played with `know_ghost`.
    #[pyo3(get)]
    known_ghost: Option<&'static str>,
}

#[pymethods]
impl View {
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

    /// The legal moves from a square, by default the player's own, and where each leads.
    #[pyo3(signature = (square = None))]
    fn exits<'py>(&self, py: Python<'py>, square: Option<Cell>) -> PyResult<Bound<'py, PyDict>> {
        let from = square.map_or(Ok(self.me), |it| self.square(it))?;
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
}

impl View {
    fn cell(&self, square: Square) -> Cell {
        self.game.map().coordinates(square)
    }

    fn square(&self, (x, y): Cell) -> PyResult<Square> {
        let square = self.game.map().square_at(x, y);
        square.ok_or_else(|| value_error(format_args!("({x}, {y}) is not floor")))
    }
}

/// A player that is a Python function.
#[derive(Clone)]
struct Function {
    function: Arc<Py<PyAny>>,
    name: String,
    design: Option<Design>,
}

impl Function {
    fn ask(&self, view: &pacman_engine::View<'_>, me: Square) -> Result<Decision, PlayerError> {
        let known_ghost = view.known_ghost().map(GhostKind::name);
        let view = View {
            game: view.game().clone(),
            state: view.state().clone(),
            me,
            seed: view.seed(),
            known_ghost,
        };
        let decision = Python::try_attach(|py| {
            let answer = self.function.bind(py).call1((view,))?;
            let pair = answer
                .extract::<(String, String)>()
                .or_else(|_| answer.extract().map(|step| (step, String::new())));
            let Ok((step, why)) = pair else {
                let expected = r#"expected a move such as "NE", or ("NE", "why")"#;
                return Err(PyTypeError::new_err(format!(
                    "{} returned {}; {expected}",
                    self.name,
                    answer.repr()?
                )));
            };
            Ok(step.parse::<Move>().map_err(value_error)?.because(why))
        });
        Ok(decision.ok_or("the interpreter is exiting")??)
    }
}

macro_rules! plays_as {
    ($role:ident, $square:ident) => {
        impl $role for Function {
            fn decide(&mut self, view: &pacman_engine::View<'_>) -> Result<Decision, PlayerError> {
                self.ask(view, view.state().$square())
            }

            fn name(&self) -> &str {
                &self.name
            }

            fn design(&self) -> Option<Design> {
                self.design.clone()
            }
        }
    };
}

plays_as!(Agent, pacman);
plays_as!(Ghost, ghost);

/// The agents and the ghosts of one call.
pub(crate) struct Players {
    pub(crate) agents: Vec<AgentChoice<'static>>,
    pub(crate) ghosts: Vec<GhostChoice<'static>>,
}

impl Players {
    pub(crate) fn has_own(&self) -> bool {
        self.agents.iter().any(|it| it.kind().is_none())
            || self.ghosts.iter().any(|it| it.kind().is_none())
    }
}

impl FromPyObject<'_, '_> for Players {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let (agents, ghosts): (Vec<_>, Vec<_>) = object.extract()?;
        let agent = |it| player(it, |function| AgentChoice::own(move || function.clone()));
        let ghost = |it| player(it, |function| GhostChoice::own(move || function.clone()));
        Ok(Self {
            agents: agents.into_iter().map(agent).collect::<PyResult<_>>()?,
            ghosts: ghosts.into_iter().map(ghost).collect::<PyResult<_>>()?,
        })
    }
}

/// Takes a built-in player's name, or a function with its name and its design as JSON.
fn player<Kind: FromStr<Err = UnknownName>, P: ?Sized>(
    object: Bound<'_, PyAny>,
    own: fn(Function) -> Player<'static, Kind, P>,
) -> PyResult<Player<'static, Kind, P>> {
    if let Ok(name) = object.extract::<&str>() {
        return name.parse().map(Player::BuiltIn).map_err(value_error);
    }
    let (function, name, design): (Py<PyAny>, _, String) = object.extract()?;
    let design = from_json::<Option<DesignJson>>(&design)?.map(|it| it.0);
    Ok(own(Function { function: Arc::new(function), name, design }))
}

/// The exception that a player raised, unchanged.
pub(crate) fn exception(error: PlayError) -> PyErr {
    error.cause.downcast::<PyErr>().map_or_else(value_error, |error| *error)
}
