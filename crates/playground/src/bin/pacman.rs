//! The Pac-Man page's module.

use std::cell::RefCell;

use pacman_agents::{AgentChoice, AgentKind, Options, Player};
use pacman_engine::{
    DesignJson, End, Game, GhostKind, Map, Move, Record, Remark, Replay, State, from_fn,
};
use pacman_report::{Notes, ReportOptions, Study};
use playground::{Fault, progress, reply, seed, sentences, serve};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

const TURNS_BETWEEN_REPORTS: u16 = 20;

thread_local! {
    /// A person's game is played again from its start at each key, and this keeps its tables.
    static LAST_GAME: RefCell<Option<Game>> = const { RefCell::new(None) };
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    Names,
    Builtin(String),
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
    fn load(&self) -> Result<(Game, Vec<Remark>, Options), Fault> {
        let options = Options { seed: seed(&self.seed)?, ..self.options.clone() };
        let (game, remarks) = options.load(&self.map).map_err(Fault::in_field("map"))?;
        let is_same = |last: &Game| last.map() == game.map() && last.rules() == game.rules();
        let game = LAST_GAME.take().filter(is_same).unwrap_or(game);
        LAST_GAME.set(Some(game.clone()));
        Ok((game, remarks, options))
    }

    fn play(&self, agent: &AgentChoice<'_>, most_turns: usize) -> Result<Value, Fault> {
        let (game, remarks, options) = self.load()?;
        let played = options.play(&game, agent, &Player::BuiltIn(self.ghost), |turn| {
            if usize::from(turn) == most_turns {
                options.cancel.cancel();
            } else if turn % TURNS_BETWEEN_REPORTS == 0 {
                progress(json!({ "done": turn, "of": game.rules().turns }));
            }
        });
        played.error.map_or(Ok(()), Err)?;
        Ok(film(&played.record.replay_on(&game)?, &remarks))
    }
}

/// Everything that the page shows of a game. The record stays text, so that its seed stays exact.
fn film(replay: &Replay, remarks: &[Remark]) -> Value {
    let record = replay.record();
    let map = replay.game().map();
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
        "design": record.agent_design.clone().map(DesignJson),
        "frames": Vec::from_iter(replay.states().enumerate().map(frame)),
        "end": record.end,
        "bound": is_over.then(|| replay.upper_bound()),
        "remarks": sentences(remarks),
    })
}

fn answer(request: Request) -> Result<JsValue, Fault> {
    reply(&match request {
        Request::Names => {
            json!({ "agents": AgentKind::ALL, "ghosts": GhostKind::ALL, "maps": Map::BUILTIN })
        }
        Request::Builtin(name) => name.parse::<Map>()?.to_string().into(),
        Request::Watch { setup, agent } => setup.play(&Player::BuiltIn(agent), usize::MAX)?,
        Request::Steer { setup, moves } => {
            let person = || from_fn("you", |view| moves[usize::from(view.state().turn())]);
            setup.play(&AgentChoice::own(person), moves.len())?
        }
        Request::Open(text) => {
            film(&text.parse::<Record>().map_err(Fault::in_field("record"))?.replay()?, &[])
        }
        Request::Decision { design, why } => pacman_report::decision_svg(&design.0, &why).into(),
        Request::Report { setup, agent, report, notes } => {
            let (game, _, options) = setup.load()?;
            let agent = Player::BuiltIn(agent);
            let ghost = Player::BuiltIn(setup.ghost);
            let report = ReportOptions { notes: Notes::from_markdown(&notes), ..*report };
            let study = Study { game, agent, ghost, options, report };
            let pdf = study
                .run_observed(|done, of| progress(json!({ "done": done, "of": of })))?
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
