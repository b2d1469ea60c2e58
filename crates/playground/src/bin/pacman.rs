//! The Pac-Man page's module.

use std::cell::RefCell;
use std::sync::atomic::{AtomicUsize, Ordering};

use pacman_agents::AgentKind;
use pacman_engine::{
    Agent, Design, End, Game, GhostKind, Map, Move, ParseError, Record, Replay, Rules, Runner,
    State, from_fn,
};
use pacman_report::{Notes, Study};
use playground::{Fault, progress, reply, seed, sentences, serve};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

const TURNS_BETWEEN_REPORTS: usize = 20;

thread_local! {
    /// A person's game is played again from its start at each key, and this keeps its tables.
    static LAST_GAME: RefCell<Option<Game>> = const { RefCell::new(None) };
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    Builtin(String),
    Watch { setup: Setup, agent: String },
    Steer { setup: Setup, moves: Vec<Move> },
    Open(String),
    Decision { design: Design, why: String },
    Report { setup: Setup, agent: String, name: String, notes: String },
}

#[derive(Deserialize)]
struct Setup {
    map: String,
    fit: bool,
    ghost: GhostKind,
    seed: String,
    told: bool,
    shield: bool,
}

impl Setup {
    /// Also gives what was changed to make the map fit.
    fn game(&self) -> Result<(Game, Vec<String>), Fault> {
        let map = if self.fit {
            Map::fit(&self.map)
        } else {
            self.map.parse().map(|map| (map, Vec::new()))
        };
        let (map, changes) =
            map.map_err(|error| Fault::at("map", &self.map, error.span(), error))?;
        let kept = LAST_GAME.take().filter(|game| *game.map() == map);
        let game = kept.unwrap_or_else(|| Game::new(map, Rules::default()));
        LAST_GAME.set(Some(game.clone()));
        Ok((game, sentences(&changes)))
    }

    fn play(&self, agent: impl Agent, most_turns: usize) -> Result<Value, Fault> {
        let (game, guesses) = self.game()?;
        let mut runner =
            Runner::new(&game, agent, self.ghost).seed(seed(&self.seed)?).know_ghost(self.told);
        for turn in 0..most_turns {
            if runner.step()?.is_none() {
                break;
            }
            if turn % TURNS_BETWEEN_REPORTS == 0 {
                progress(&json!({ "done": turn, "of": game.rules().turns }));
            }
        }
        Ok(film(&runner.into_record().replay_on(&game)?, &guesses))
    }
}

/// Everything that the page shows of a game. The record stays text, so that its seed stays exact.
fn film(replay: &Replay, guesses: &[String]) -> Value {
    let (record, map) = (replay.record(), replay.game().map());
    let frame = |(turn, state): (usize, &State)| {
        json!({
            "pacman": map.coordinates(state.pacman()),
            "ghost": map.coordinates(state.ghost()),
            "pill": map.pill().filter(|_| state.has_pill()).map(|it| map.coordinates(it)),
            "power": state.power(),
            "score": state.score(),
            "why": turn.checked_sub(1).map(|at| &record.turns[at].why),
        })
    };
    let is_over = record.end != End::Stopped;
    json!({
        "record": record.to_string(),
        "rows": map,
        "agent": record.agent,
        "ghost": record.ghost,
        "design": record.agent_design,
        "frames": Vec::from_iter(replay.states().enumerate().map(frame)),
        "end": record.end,
        "bound": is_over.then(|| replay.game().upper_bound(record.ghost_kind())),
        "guesses": guesses,
    })
}

/// The PDF's bytes, and the characters that its font lacks.
fn report(setup: &Setup, agent: AgentKind, name: &str, notes: &str) -> Result<Vec<JsValue>, Fault> {
    let (game, _) = setup.game()?;
    let study = Study::new(&game).agent(agent).ghost(setup.ghost).seed(seed(&setup.seed)?);
    let study = study.know_ghost(setup.told).shield(setup.shield).jobs(1);
    let (played, games) = (AtomicUsize::new(1), study.game_count());
    let report = study.run_observed(|| {
        progress(&json!({ "done": played.fetch_add(1, Ordering::Relaxed), "of": games }));
    })?;
    let builtin = Map::BUILTIN.iter().find(|name| Map::builtin(name).as_ref() == Some(game.map()));
    let report = builtin.into_iter().fold(report, |report, name| report.map_name(*name));
    let report = if name.trim().is_empty() { report } else { report.author(name) };
    let pdf = report.with_notes(Notes::from_markdown(notes)).pdf()?;
    Ok(vec![pdf.bytes.into(), String::from_iter(pdf.missing_characters).into()])
}

fn answer(request: Request) -> Result<JsValue, Fault> {
    reply(&match request {
        Request::Builtin(name) => {
            Map::builtin(&name).ok_or("No map has that name.")?.to_string().into()
        }
        Request::Watch { setup, agent } => {
            setup.play(agent.parse::<AgentKind>()?.agent_with_shield(setup.shield), usize::MAX)?
        }
        Request::Steer { setup, moves } => setup
            .play(from_fn("you", |view| moves[usize::from(view.state().turn())]), moves.len())?,
        Request::Open(text) => {
            let record: Record = text
                .parse()
                .map_err(|error: ParseError| Fault::at("record", &text, error.span(), error))?;
            film(&record.replay()?, &[])
        }
        Request::Decision { design, why } => pacman_report::decision_svg(&design, &why).into(),
        Request::Report { setup, agent, name, notes } => {
            return Ok(report(&setup, agent.parse()?, &name, &notes)?.into());
        }
    })
}

#[wasm_bindgen]
pub fn call(request: &str) -> Result<JsValue, JsValue> {
    serve(request, answer)
}

fn main() {}
