//! Game searches over an instance of the Python class `Game`.

use pyo3::call::PyCallArgs;
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyString};
use search::game::{
    AlphaBeta, Cutoff, Deepening, Game, Keyed, MaxN, MonteCarlo, Multiplayer, Outcome, Player,
    Report, Solver,
};

use crate::callbacks::{Failure, Object, unwrap};
use crate::convert::{Counts, choose, counts, reason_word, value_error};
use crate::limits::Limits;

/// The value, the best line, the depth that they hold for, why the search stopped, and its statistics.
type Chosen<V> = (Option<V>, Vec<Py<PyAny>>, Option<usize>, Option<String>, Counts);

/// A first move, its playouts, and their mean.
type Tally = (Py<PyAny>, u64, f64);

type State<'a> = Bound<'a, PyAny>;

struct Rules<'a> {
    game: &'a Bound<'a, PyAny>,
    /// A number for each key that has been seen, as a table's keys must be plain data.
    numbers: Bound<'a, PyDict>,
    repetition_score: Option<f64>,
    failure: &'a Failure,
}

impl<'a> Rules<'a> {
    fn new(game: &'a Bound<'a, PyAny>, failure: &'a Failure) -> PyResult<Self> {
        let repetition_score = game.getattr("repetition_score")?.extract()?;
        Ok(Self { game, numbers: PyDict::new(game.py()), repetition_score, failure })
    }

    /// Calls a method and reads its answer. After an exception it gives `None`.
    fn ask<T>(
        &self,
        method: &Bound<'a, PyString>,
        arguments: impl PyCallArgs<'a>,
        read: impl FnOnce(Bound<'a, PyAny>) -> PyResult<T>,
    ) -> Option<T> {
        self.failure.attempt(|| read(self.game.call_method1(method, arguments)?))
    }

    fn evaluate<T: FromPyObjectOwned<'a> + Default>(&self, state: &State<'a>) -> T {
        self.ask(intern!(state.py(), "evaluate"), (state,), extract).unwrap_or_default()
    }

    fn result<T: FromPyObjectOwned<'a>>(&self, state: &State<'a>) -> Option<T> {
        let read = |score: Bound<'a, PyAny>| match score.is_instance_of::<PyBool>() {
            true => Err(PyTypeError::new_err(
                "outcome must return a score, or None if the game goes on, not a bool",
            )),
            false => extract(score),
        };
        self.ask(intern!(state.py(), "outcome"), (state,), read).flatten()
    }
}

fn extract<'a, T: FromPyObjectOwned<'a>>(object: Bound<'a, PyAny>) -> PyResult<T> {
    object.extract().map_err(Into::into)
}

/// By Python's convention, only an object that never changes has a hash of its own.
fn is_mutable(object: &Bound<'_, PyAny>) -> PyResult<bool> {
    let hash = object.get_type().getattr("__hash__")?;
    Ok(hash.is_none() || hash.is(object.py().get_type::<PyAny>().getattr("__hash__")?))
}

fn is_chance(mover: &Bound<'_, PyAny>) -> PyResult<bool> {
    mover.eq(intern!(mover.py(), "chance"))
}

impl<'a> Game for Rules<'a> {
    type State = State<'a>;
    type Move = Object<'a>;
    type Score = f64;

    fn to_move(&self, state: &State<'a>) -> Player {
        let named = [("max", Player::Max), ("min", Player::Min), ("chance", Player::Max)];
        let read = |mover: Bound<'a, PyAny>| choose(mover.str()?.to_str()?, &named);
        self.ask(intern!(state.py(), "to_move"), (state,), read).unwrap_or(Player::Max)
    }

    fn is_chance(&self, state: &State<'a>) -> bool {
        self.ask(intern!(state.py(), "to_move"), (state,), |it| is_chance(&it)) == Some(true)
    }

    fn moves(&self, state: &State<'a>, mut emit: impl FnMut(Object<'a>)) {
        self.ask(intern!(state.py(), "moves"), (state,), |moves| {
            for mv in moves.try_iter()? {
                emit(Object::unhashed(mv?, self.failure));
                if self.failure.has_happened() {
                    break;
                }
            }
            Ok(())
        });
    }

    fn play(&self, state: &State<'a>, mv: &Object<'a>) -> State<'a> {
        let read = |next: State<'a>| {
            if next.is_none() || (next.is(state) && is_mutable(state)?) {
                return Err(value_error(
                    "play must return a new state, and leave the old one as it was",
                ));
            }
            Ok(next)
        };
        self.ask(intern!(state.py(), "play"), (state, &mv.value), read)
            .unwrap_or_else(|| state.clone())
    }

    fn outcome(&self, state: &State<'a>) -> Option<f64> {
        self.result(state)
    }

    fn probability(&self, state: &State<'a>, mv: &Object<'a>) -> f64 {
        self.ask(intern!(state.py(), "probability"), (state, &mv.value), extract).unwrap_or(1.0)
    }

    fn has_failed(&self) -> bool {
        self.failure.has_happened()
    }
}

impl<'a> Keyed for Rules<'a> {
    type Key = usize;

    fn key(&self, state: &State<'a>) -> usize {
        let number = |key: Bound<'a, PyAny>| match self.numbers.get_item(&key)? {
            Some(number) => number.extract(),
            None => self.numbers.set_item(key, self.numbers.len()).map(|()| self.numbers.len() - 1),
        };
        self.ask(intern!(state.py(), "key"), (state,), number).unwrap_or(usize::MAX)
    }

    fn repetition_score(&self) -> Option<f64> {
        self.repetition_score
    }
}

/// The same methods, read as a game for any number of players.
struct Players<'a>(Rules<'a>);

impl<'a> Multiplayer for Players<'a> {
    type State = State<'a>;
    type Move = Object<'a>;
    type Payoffs = Vec<f64>;
    type Key = usize;

    fn to_move(&self, state: &State<'a>) -> usize {
        let read = |mover| if is_chance(&mover)? { Ok(0) } else { extract(mover) };
        self.0.ask(intern!(state.py(), "to_move"), (state,), read).unwrap_or(0)
    }

    fn is_chance(&self, state: &State<'a>) -> bool {
        self.0.is_chance(state)
    }

    fn moves(&self, state: &State<'a>, emit: impl FnMut(Object<'a>)) {
        self.0.moves(state, emit);
    }

    fn play(&self, state: &State<'a>, mv: &Object<'a>) -> State<'a> {
        self.0.play(state, mv)
    }

    fn outcome(&self, state: &State<'a>) -> Option<Vec<f64>> {
        self.0.result(state)
    }

    fn probability(&self, state: &State<'a>, mv: &Object<'a>) -> f64 {
        self.0.probability(state, mv)
    }

    fn key(&self, state: &State<'a>) -> usize {
        self.0.key(state)
    }

    fn has_failed(&self) -> bool {
        self.0.has_failed()
    }
}

/// `read` gives the value, the line and the depth of the best result that there is.
fn chosen<'a, T, V>(
    report: Report<T>,
    read: impl FnOnce(T) -> (Option<V>, Vec<Object<'a>>, Option<usize>),
) -> Chosen<V> {
    let (best, reason) = match report.outcome {
        Outcome::Solved(best) => (Some(best), None),
        Outcome::Stopped(stopped) => (stopped.best, Some(reason_word(stopped.reason))),
    };
    let (value, line, depth) = best.map(read).unwrap_or_default();
    (value, unwrap(line), depth, reason, counts(report.stats))
}

#[pyfunction]
pub(crate) fn search_game<'py>(
    algorithm: &str,
    game: Bound<'py, PyAny>,
    start: Bound<'py, PyAny>,
    depth: Option<usize>,
    limits: &Limits,
) -> PyResult<Chosen<f64>> {
    let failure = Failure::default();
    let limits = limits.native();
    let depth = depth.unwrap_or(usize::MAX);
    let rules = Rules::new(&game, &failure)?;
    let evaluate = |state: &_| rules.evaluate(state);
    let report = if algorithm == "deepen" {
        Deepening::new(evaluate).depth(depth).limits(limits).solve(&rules, start)
    } else {
        let cutoff = if algorithm == "minimax" { Cutoff::Never } else { Cutoff::OnTie };
        AlphaBeta::new().cutoff(cutoff).depth(depth, evaluate).limits(limits).solve(&rules, start)
    };
    Ok(chosen(failure.settle(game.py(), report)?, |it| (Some(it.value), it.line, it.horizon)))
}

#[pyfunction]
pub(crate) fn solve_game<'py>(
    game: Bound<'py, PyAny>,
    start: Bound<'py, PyAny>,
    limits: &Limits,
) -> PyResult<Chosen<f64>> {
    let failure = Failure::default();
    let report = Solver::new().limits(limits.native()).solve(&Rules::new(&game, &failure)?, start);
    Ok(chosen(failure.settle(game.py(), report)?, |it| {
        (it.value(), Vec::from_iter(it.best_move), None)
    }))
}

#[pyfunction]
pub(crate) fn monte_carlo<'py>(
    game: Bound<'py, PyAny>,
    start: Bound<'py, PyAny>,
    playouts: Option<u64>,
    seed: u64,
    limits: &Limits,
) -> PyResult<(Chosen<f64>, Vec<Tally>)> {
    let failure = Failure::default();
    let reward = |score: f64| {
        let fault = || value_error(format_args!("expected an outcome from -1 to 1, not {score}"));
        failure.attempt(|| if score.abs() <= 1.0 { Ok(score) } else { Err(fault()) }).unwrap_or(0.0)
    };
    let playouts = playouts.unwrap_or(u64::MAX);
    let mut search = MonteCarlo::new(reward).playouts(playouts).seed(seed).limits(limits.native());
    let report = search.solve(&Rules::new(&game, &failure)?, start);
    let mut tallies = Vec::new();
    let chosen = chosen(failure.settle(game.py(), report)?, |poll| {
        let all = poll.tallies.iter();
        tallies.extend(all.map(|it| (it.mv.value.clone().unbind(), it.playouts, it.mean)));
        (tallies.first().map(|it| it.2), Vec::from_iter(poll.best_move().cloned()), None)
    });
    Ok((chosen, tallies))
}

#[pyfunction]
pub(crate) fn max_n<'py>(
    game: Bound<'py, PyAny>,
    start: Bound<'py, PyAny>,
    depth: Option<usize>,
    limits: &Limits,
) -> PyResult<Chosen<Vec<f64>>> {
    let failure = Failure::default();
    let players = Players(Rules::new(&game, &failure)?);
    let search = MaxN::new().limits(limits.native());
    let report = match depth {
        Some(depth) => {
            search.depth(depth, |state: &_| players.0.evaluate(state)).solve(&players, start)
        }
        None => { search }.solve(&players, start),
    };
    Ok(chosen(failure.settle(game.py(), report)?, |it| (Some(it.value), it.line, it.horizon)))
}
