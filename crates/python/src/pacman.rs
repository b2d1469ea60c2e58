//! Pac-Man's games, tournaments, reports and records.

use std::path::PathBuf;

use pacman_agents::{Cancel, Tournament, TournamentError};
use pacman_engine::{End, Game, Map, Record, Replay, Rules, Runner};
use pacman_report::{Notes, Report, ReportError, Study, image_folder};
use pyo3::prelude::*;

use crate::callbacks::Failure;
use crate::convert::{parse_error, value_error};
use crate::players::{AgentChoice, GhostChoice, Player, exception};
use crate::signals::Signals;

/// The agent, the ghost and the map, the upper bound, and each game's score and whether he was caught.
type Matchup = (String, String, String, u32, Vec<(u32, bool)>);

/// A map with its rules, and what the agents are told and allowed.
#[pyclass(frozen, module = "search_kit._native")]
pub(crate) struct Arena {
    name: String,
    game: Game,
    know_ghost: bool,
    shield: bool,
    #[pyo3(get)]
    guesses: Vec<String>,
}

#[pymethods]
impl Arena {
    #[new]
    fn new(
        name: String,
        text: &str,
        rules: &str,
        fit: bool,
        know_ghost: bool,
        shield: bool,
    ) -> PyResult<Self> {
        let rules: Rules = serde_json::from_str(rules).map_err(|error| {
            let message = error.to_string().replace("u16", "a whole number from 0 to 65535");
            value_error(message.split(" at line ").next().unwrap_or_default())
        })?;
        let (map, adjustments) = match Map::builtin(text) {
            Some(map) => Ok((map, Vec::new())),
            None if fit => Map::fit(text),
            None => text.parse().map(|map| (map, Vec::new())),
        }
        .map_err(|error| parse_error(text, error.span().start, error))?;
        let guesses = adjustments.iter().map(ToString::to_string).collect();
        Ok(Self { name, game: Game::new(map, rules), know_ghost, shield, guesses })
    }

    #[staticmethod]
    fn built_in() -> &'static [&'static str] {
        Map::BUILTIN
    }

    fn play(
        &self,
        py: Python<'_>,
        agent: AgentChoice,
        ghost: GhostChoice,
        seed: u64,
    ) -> PyResult<NativeRecord> {
        let runner = Runner::new(&self.game, agent.make(self.shield), ghost.make());
        let mut runner = runner.seed(seed).know_ghost(self.know_ghost);
        while py.detach(|| runner.step()).map_err(exception)?.is_some() {
            py.check_signals()?;
        }
        py.detach(|| runner.into_record().replay_on(&self.game))
            .map(NativeRecord)
            .map_err(value_error)
    }

    fn tournament(
        &self,
        py: Python<'_>,
        agents: Vec<AgentChoice>,
        ghosts: Vec<GhostChoice>,
        seeds: Vec<u64>,
    ) -> PyResult<Vec<Matchup>> {
        let has_own = agents.iter().any(Player::is_own) || ghosts.iter().any(Player::is_own);
        let matchups = watched(py, |cancel, progress| {
            let all = Tournament::new()
                .map(&self.name, self.game.clone())
                .seeds(seeds)
                .know_ghost(self.know_ghost)
                .cancel(cancel);
            let all = agents.iter().fold(all, |all, agent| match agent {
                Player::BuiltIn(kind) => all.agents_with_shield([*kind], self.shield),
                Player::Own(function) => all.own_agent(move || function),
            });
            let all = ghosts.iter().fold(all, |all, ghost| all.own_ghost(|| ghost.make()));
            jobs(has_own)
                .into_iter()
                .fold(all, Tournament::jobs)
                .run_observed(progress)
                .map_err(tournament_exception)
        })?;
        let row = |it: pacman_agents::Matchup| {
            let games = it.games.iter().map(|game| (game.score, game.end == End::Caught)).collect();
            (it.agent, it.ghost, it.map, it.upper_bound, games)
        };
        Ok(matchups.into_iter().map(row).collect())
    }

    /// The PDF, the characters that its font lacks, and a warning for each image that it lacks. `words`
    /// are the title, the author and the notes, and `folder` has the notes' images.
    fn report(
        &self,
        py: Python<'_>,
        players: (AgentChoice, GhostChoice),
        seed: u64,
        seeds: u16,
        words: [Option<String>; 3],
        folder: Option<PathBuf>,
    ) -> PyResult<(Vec<u8>, String, Vec<String>)> {
        let ((agent, ghost), [title, author, notes]) = (players, words);
        let mut notes = Notes::from_markdown(&notes.unwrap_or_default());
        if let Some(folder) = folder {
            notes = notes.with_images(image_folder(folder));
        }
        let warnings: Vec<String> = notes
            .missing_images()
            .map(|(address, cause)| format!("the image {address:?} is not shown: {cause}"))
            .collect();
        let pdf = watched(py, |cancel, progress| {
            let study = Study::new(&self.game)
                .seed(seed)
                .seeds(seeds)
                .know_ghost(self.know_ghost)
                .shield(self.shield)
                .cancel(cancel);
            let study = match &agent {
                Player::BuiltIn(kind) => study.agent(*kind),
                Player::Own(function) => study.own_agent(move || function),
            };
            let study = match &ghost {
                Player::BuiltIn(kind) => study.ghost(*kind),
                Player::Own(function) => study.own_ghost(move || function),
            };
            let study = jobs(agent.is_own() || ghost.is_own()).into_iter().fold(study, Study::jobs);
            let pdf = study.run_observed(progress).and_then(|report| {
                let report = title.into_iter().fold(report.map_name(&self.name), Report::title);
                let report = author.into_iter().fold(report, Report::author);
                report.with_notes(notes).pdf()
            });
            pdf.map_err(|error| match error {
                ReportError::Games(error) => tournament_exception(error),
                _ => value_error(error),
            })
        })?;
        Ok((pdf.bytes, String::from_iter(pdf.missing_characters), warnings))
    }
}

/// A Python function may keep state between its turns, so it plays one game at a time, on the thread
/// that called.
fn jobs(has_own_player: bool) -> Option<usize> {
    has_own_player.then_some(1)
}

/// Runs games with the GIL released, and looks for Ctrl-C after each.
fn watched<T: Send>(
    py: Python<'_>,
    games: impl FnOnce(Cancel, &(dyn Fn() + Sync)) -> PyResult<T> + Send,
) -> PyResult<T> {
    let (failure, cancel) = (Failure::default(), Cancel::new());
    let signals = Signals::new(py)?;
    let progress = || failure.attempt(|| signals.check()).unwrap_or_else(|| cancel.cancel());
    let result = py.detach(|| games(cancel.clone(), &progress));
    failure.check(py).and(result)
}

fn tournament_exception(error: TournamentError) -> PyErr {
    match error {
        TournamentError::Play { error, .. } => exception(error),
        _ => value_error(error),
    }
}

/// A record that keeps to its rules.
#[pyclass(frozen, module = "search_kit._native")]
pub(crate) struct NativeRecord(Replay);

#[pymethods]
impl NativeRecord {
    #[new]
    fn new(py: Python<'_>, text: &str) -> PyResult<Self> {
        let record =
            text.parse::<Record>().map_err(|error| parse_error(text, error.span().start, error))?;
        py.detach(|| record.replay()).map(Self).map_err(value_error)
    }

    fn json(&self) -> String {
        self.0.record().to_string()
    }

    fn upper_bound(&self, py: Python<'_>) -> u32 {
        py.detach(|| self.0.game().upper_bound(self.0.record().ghost_kind()))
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
