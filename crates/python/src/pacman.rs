//! Pac-Man's games, tournaments, reports and records.

use std::path::PathBuf;

use pacman_agents::{Options, Played, Tournament, TournamentError};
use pacman_engine::{Game, Record, Replay};
use pacman_report::{Notes, ReportError, ReportOptions, Study};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

use crate::callbacks::Failure;
use crate::convert::{options, parse_error, value_error};
use crate::players::{Players, exception};
use crate::signals::Signals;

/// The fields of the Python class `Matchup`.
type Matchup = (String, String, String, u32, Vec<u32>, usize);

/// A game and its options, for one call.
#[pyclass(frozen, module = "search_kit._native")]
pub(crate) struct Arena {
    game: Game,
    options: Options,
    #[pyo3(get)]
    remarks: Vec<String>,
}

#[pymethods]
impl Arena {
    #[new]
    fn new(map: &str, json: &str) -> PyResult<Self> {
        let options: Options = options(json)?;
        let (game, remarks) = options.load(map).map_err(parse_error)?;
        Ok(Self { game, options, remarks: remarks.iter().map(ToString::to_string).collect() })
    }

    fn play(&self, py: Python<'_>, players: Players) -> PyResult<NativeRecord> {
        let agent = &players.agents[0];
        let ghost = &players.ghosts[0];
        self.watched(py, |check| {
            let Played { record, error, .. } =
                self.options.play(&self.game, agent, ghost, |_| check());
            error.map_or(Ok(()), |error| Err(exception(error)))?;
            record.replay_on(&self.game).map(NativeRecord).map_err(value_error)
        })
    }

    fn tournament(
        &self,
        py: Python<'_>,
        players: Players,
        map_name: Option<&str>,
        seeds: Vec<u64>,
    ) -> PyResult<Vec<Matchup>> {
        let name = map_name.or(self.game.map().builtin_name()).unwrap_or("map");
        let all = Tournament::with(self.options_for(&players)).map(name, self.game.clone());
        let all = players.agents.iter().fold(all.seeds(seeds), Tournament::agent);
        let all = players.ghosts.iter().fold(all, Tournament::ghost);
        let matchups = self.watched(py, |check| {
            all.run_with(|_, _| check(), |_, record| (&record).into()).map_err(tournament_exception)
        })?;
        let row = |it: pacman_agents::Matchup| {
            let scores = it.scores().collect();
            let captures = it.captures();
            (it.agent, it.ghost, it.map, it.upper_bound, scores, captures)
        };
        Ok(matchups.into_iter().map(row).collect())
    }

    /// The PDF, and the remarks on it. The notes may have come from a `file`.
    fn report(
        &self,
        py: Python<'_>,
        mut players: Players,
        report: &str,
        notes: &str,
        file: Option<PathBuf>,
    ) -> PyResult<(Vec<u8>, Vec<String>)> {
        let notes =
            file.map_or_else(|| Notes::from_markdown(notes), |file| Notes::of_file(&file, notes));
        let study = Study {
            game: self.game.clone(),
            options: self.options_for(&players),
            agent: players.agents.remove(0),
            ghost: players.ghosts.remove(0),
            report: ReportOptions { notes, ..options(report)? },
        };
        let pdf = self.watched(py, |check| {
            let pdf = study.run_observed(|_, _| check()).and_then(|report| report.pdf());
            pdf.map_err(|error| match error {
                ReportError::Games(error) => tournament_exception(error),
                _ => value_error(error),
            })
        })?;
        Ok((pdf.bytes, pdf.remarks.iter().map(ToString::to_string).collect()))
    }
}

impl Arena {
    /// A Python function may keep state between its turns, so it plays one game at a time, on the
    /// thread that called.
    fn options_for(&self, players: &Players) -> Options {
        Options {
            jobs: players.has_own().then_some(1).or(self.options.jobs),
            ..self.options.clone()
        }
    }

    /// Runs games with the GIL released. They are given a check for Ctrl-C, to call now and then.
    fn watched<T: Send>(
        &self,
        py: Python<'_>,
        games: impl FnOnce(&(dyn Fn() + Sync)) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        let failure = Failure::default();
        let signals = Signals::new(py)?;
        let check =
            || failure.attempt(|| signals.check()).unwrap_or_else(|| self.options.cancel.cancel());
        let result = py.detach(|| games(&check));
        failure.check(py).and(result)
    }
}

fn tournament_exception(error: TournamentError) -> PyErr {
    match error {
        TournamentError::Play { error, .. } => exception(error),
        _ => value_error(error),
    }
}

/// Checks, before any work, that a report can go there.
#[pyfunction]
pub(crate) fn check_pdf_name(path: PathBuf, inputs: Vec<PathBuf>) -> PyResult<()> {
    cli_support::check_ending(&path, &["pdf"]).map_err(value_error)?;
    cli_support::check_outputs(inputs, [path]).map_err(os_error)
}

/// Writes a file whole or not at all.
#[pyfunction]
pub(crate) fn write_file(path: PathBuf, contents: &[u8]) -> PyResult<()> {
    cli_support::write_file(&path, contents).map_err(os_error)
}

fn os_error(failure: cli_support::Failure) -> PyErr {
    PyOSError::new_err(failure.to_string())
}

/// A record that keeps to its rules.
#[pyclass(frozen, module = "search_kit._native")]
pub(crate) struct NativeRecord(Replay);

#[pymethods]
impl NativeRecord {
    #[new]
    fn new(py: Python<'_>, text: &str) -> PyResult<Self> {
        let record = text.parse::<Record>().map_err(parse_error)?;
        py.detach(|| record.replay()).map(Self).map_err(value_error)
    }

    fn json(&self) -> String {
        self.0.record().to_string()
    }

    fn upper_bound(&self, py: Python<'_>) -> u32 {
        py.detach(|| self.0.upper_bound())
    }

    fn svg(&self) -> String {
        pacman_report::paths_svg(&self.0)
    }

    fn html(&self) -> String {
        pacman_report::player_html(&self.0)
    }

    fn gif(&self, py: Python<'_>) -> Vec<u8> {
        py.detach(|| pacman_report::gif(&self.0))
    }
}
