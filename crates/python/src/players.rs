//! Pac-Man's players: built in, or written in Python.

use std::str::FromStr;
use std::sync::Arc;

use pacman_agents::{AgentChoice, GhostChoice, Player};
use pacman_engine::{
    Agent, Decision, Design, DesignJson, Ghost, Move, PlayError, PlayerError, Side, UnknownName,
};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::convert::{from_json, value_error};
use crate::view::View;

/// A player that is a Python function.
#[derive(Clone)]
struct Function {
    function: Arc<Py<PyAny>>,
    name: String,
    design: Option<Design>,
}

impl Function {
    fn ask(&self, view: &pacman_engine::View<'_>, mover: Side) -> Result<Decision, PlayerError> {
        let view = View::new(view, mover);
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
    ($role:ident, $side:expr) => {
        impl $role for Function {
            fn decide(&mut self, view: &pacman_engine::View<'_>) -> Result<Decision, PlayerError> {
                self.ask(view, $side)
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

plays_as!(Agent, Side::Pacman);
plays_as!(Ghost, Side::Ghost);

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
