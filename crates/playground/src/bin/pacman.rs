//! The Pac-Man page's module.

use std::cell::RefCell;

use pacman_agents::{AgentChoice, AgentKind, Options, Player};
use pacman_engine::{
    Agent, Decision, Design, DesignJson, End, Game, GhostKind, Map, Move, PlayerError, Record,
    Replay, Rules, State, View, from_fn,
};
use pacman_report::{Notes, ReportOptions, Study};
use playground::{Fault, progress, reply, seed, sentences, serve};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

thread_local! {
    /// A person's game is played again from its start at each key, and this keeps its tables.
    static LAST_GAME: RefCell<Option<Game>> = const { RefCell::new(None) };
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    Names,
    Board { map: String, fit: bool },
    Watch { setup: Setup, agent: AgentKind },
    Steer { setup: Setup, moves: Vec<Move> },
    Open(String),
    Decision { design: DesignJson, why: String },
    Report { setup: Setup, agent: AgentKind, report: Box<ReportOptions>, notes: String },
}

#[derive(Deserialize)]
struct Setup {
    map: String,
    ghost: GhostKind,
    seed: String,
    options: Options,
}

impl Setup {
    fn load(&self) -> Result<(Game, Options), Fault> {
        let options = Options { seed: seed("game", &self.seed)?, ..self.options.clone() };
        let (game, _) = options.load(&self.map).map_err(Fault::in_field("map"))?;
        let is_same = |last: &Game| last.map() == game.map() && last.rules() == game.rules();
        let game = LAST_GAME.take().filter(is_same).unwrap_or(game);
        LAST_GAME.set(Some(game.clone()));
        Ok((game, options))
    }

    fn play(&self, agent: &AgentChoice<'_>, most_turns: usize) -> Result<Value, Fault> {
        let (game, options) = self.load()?;
        let played = options.play(&game, agent, &Player::BuiltIn(self.ghost), |turn| {
            if usize::from(turn) == most_turns {
                options.cancel.cancel();
            }
        });
        played.error.map_or(Ok(()), Err)?;
        Ok(film(&played.record.replay_on(&game)?))
    }
}

/// An agent that tells the page its moves so far.
struct Reporting {
    agent: Box<dyn Agent>,
    moves: Vec<Move>,
}

impl Agent for Reporting {
    fn start(&mut self, view: &View<'_>) -> Result<(), PlayerError> {
        self.agent.start(view)
    }

    fn decide(&mut self, view: &View<'_>) -> Result<Decision, PlayerError> {
        progress(
            || json!({ "words": format!("{} turns played", self.moves.len()), "moves": self.moves }),
        );
        self.agent.decide(view).inspect(|decision| self.moves.push(decision.step))
    }

    fn name(&self) -> &str {
        self.agent.name()
    }

    fn design(&self) -> Option<Design> {
        self.agent.design()
    }
}

/// The page's fields, as they were for a record's game.
fn settings(record: &Record) -> Value {
    let mut built_in = AgentKind::ALL.iter().flat_map(|&kind| [(kind, true), (kind, false)]);
    let found = built_in.find(|(kind, shield)| kind.agent(*shield).name() == record.agent);
    let (agent, shield) =
        found.map_or((&*record.agent, true), |(kind, shield)| (kind.name(), shield));
    json!({
        "map": record.map.to_string(),
        "agent": agent,
        "shield": shield,
        "ghost": record.ghost,
        "told": record.know_ghost,
        "seed": record.seed.to_string(),
        "rules": record.rules,
    })
}

fn frame(map: &Map, state: &State, why: Option<&str>) -> Value {
    json!({
        "pacman": map.coordinates(state.pacman()),
        "ghost": map.coordinates(state.ghost()),
        "pill": map.pill().filter(|_| state.has_pill()).map(|it| map.coordinates(it)),
        "power": state.power(),
        "score": state.score(),
        "why": why,
    })
}

/// Everything that the page shows of a game. The record stays text, so that its seed stays exact.
fn film(replay: &Replay) -> Value {
    let record = replay.record();
    let map = replay.game().map();
    let whys = [None].into_iter().chain(record.turns.iter().map(|turn| Some(&*turn.why)));
    let is_over = record.end != End::Stopped;
    json!({
        "record": record.to_string(),
        "rows": map,
        "agent": record.agent,
        "ghost": record.ghost,
        "design": record.agent_design.clone().map(DesignJson),
        "frames": Vec::from_iter(replay.states().zip(whys).map(|(state, why)| frame(map, state, why))),
        "end": record.end,
        "bound": is_over.then(|| replay.upper_bound()),
        "rules": record.rules,
    })
}

fn answer(request: Request) -> Result<JsValue, Fault> {
    reply(&match request {
        Request::Names => {
            let map = |name: &&str| json!([name, Map::builtin(name).map(|it| it.to_string())]);
            let maps = Value::from_iter(Map::BUILTIN.iter().map(map));
            json!({ "agents": AgentKind::ALL, "ghosts": GhostKind::ALL, "maps": maps, "rules": Rules::default() })
        }
        Request::Board { map, fit } => {
            let (map, remarks) = Map::read(&map, fit).map_err(Fault::in_field("map"))?;
            let game = Game::new(map, Rules::default());
            json!({ "rows": game.map(), "start": frame(game.map(), &game.start(), None), "remarks": sentences(&remarks) })
        }
        Request::Watch { setup, agent } => {
            let reporting =
                || Reporting { agent: agent.agent(setup.options.shield), moves: Vec::new() };
            setup.play(&AgentChoice::own(reporting), usize::MAX)?
        }
        Request::Steer { setup, moves } => {
            let person = || from_fn("you", |view| moves[usize::from(view.state().turn())]);
            setup.play(&AgentChoice::own(person), moves.len())?
        }
        Request::Open(text) => {
            let record = text.parse::<Record>().map_err(Fault::in_field("game"))?;
            json!({ "film": film(&record.replay()?), "settings": settings(&record) })
        }
        Request::Decision { design, why } => pacman_report::decision_svg(&design.0, &why).into(),
        Request::Report { setup, agent, report, notes } => {
            let (game, options) = setup.load()?;
            let agent = Player::BuiltIn(agent);
            let ghost = Player::BuiltIn(setup.ghost);
            let report = ReportOptions { notes: Notes::from_markdown(&notes), ..*report };
            let study = Study { game, agent, ghost, options, report };
            let pdf = study
                .run_observed(|done, of| {
                    progress(|| json!({ "words": format!("game {done} of {of}") }))
                })?
                .pdf()?;
            return Ok(vec![JsValue::from(pdf.bytes), sentences(&pdf.remarks).into()].into());
        }
    })
}

#[wasm_bindgen]
pub fn call(request: &str) -> Result<JsValue, JsValue> {
    serve(request, answer)
}

fn main() {}
