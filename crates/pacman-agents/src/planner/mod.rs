//! The planner: beam search over the rest of the game, against a model of the ghost.

mod belief;
mod design;
mod forecast;
mod improvise;
mod route;
mod stall;
mod whole_game;

use pacman_engine::{
    Agent, Decision, Design, Move, PlayerError, Position, Square, SquareSet, View,
};

use self::belief::{Belief, Model};
use self::forecast::Forecast;
use self::improvise::Improviser;
use self::whole_game::Script;

/// The strongest agent. It works out which ghost it faces, and plans the rest of the game against
/// that ghost by beam search. Against one that it cannot predict, it plans a short way ahead.
///
/// It uses no chance, clock or floating point, so it plays alike on every machine.
///
/// ```
/// use pacman_agents::Planner;
/// use pacman_engine::{Game, GhostKind, Map, Rules, Runner};
///
/// let game = Game::new(Map::builtin("classic").unwrap(), Rules::default());
/// let record = Runner::new(&game, Planner::new(), GhostKind::Greedy).know_ghost(true).finish()?;
/// assert_eq!(record.score, game.upper_bound(Some(GhostKind::Greedy)));
/// # Ok::<(), pacman_engine::PlayError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Planner {
    width: usize,
    memory: Option<Memory>,
}

impl Planner {
    /// A planner of the usual width, 120.
    pub fn new() -> Self {
        Self { width: 120, memory: None }
    }

    /// Sets how many routes the widest search keeps at each turn. Time grows in proportion, and
    /// the score by little.
    pub fn width(self, width: usize) -> Self {
        Self { width, ..self }
    }
}

impl Default for Planner {
    fn default() -> Self {
        Self::new()
    }
}

impl Agent for Planner {
    fn decide(&mut self, view: &View<'_>) -> Result<Decision, PlayerError> {
        let memory = self.memory.get_or_insert_with(|| Memory::new(view));
        let (to, reason) = memory.choose(view, self.width);
        let mut exits = view.game().exits(view.state().pacman()).iter();
        let step = exits.find(|exit| exit.1 == to).map_or(Move::Stay, |exit| exit.0);
        Ok(step.because(reason))
    }

    fn start(&mut self, _view: &View<'_>) -> Result<(), PlayerError> {
        self.memory = None;
        Ok(())
    }

    fn name(&self) -> &str {
        "planner"
    }

    fn design(&self) -> Option<Design> {
        Some(design::design())
    }
}

/// What the planner carries from turn to turn of one game.
#[derive(Clone, Debug)]
struct Memory {
    belief: Belief,
    /// The squares that walls do not cut off.
    floor: SquareSet,
    /// The position just after his last move.
    halfway: Option<Position>,
    script: Script,
    improviser: Improviser,
}

impl Memory {
    fn new(view: &View<'_>) -> Self {
        let (game, pacman) = (view.game(), view.state().pacman());
        let connected = |&square: &Square| game.distances().between(pacman, square).is_some();
        Self {
            belief: Belief::new(view.known_ghost()),
            floor: game.map().squares().filter(connected).collect(),
            halfway: None,
            script: Script::default(),
            improviser: Improviser::default(),
        }
    }

    fn choose(&mut self, view: &View<'_>, width: usize) -> (Square, String) {
        let (game, state) = (view.game(), view.state());
        if let Some(halfway) = self.halfway {
            self.belief.observe(game, halfway, state.position());
        }
        let model = self.belief.model(game, state);
        let forecast = Forecast::new(game, model, &self.floor);
        let (to, reason) = match model {
            Model::Exact(kind) => {
                self.improviser = Improviser::default();
                self.script.next(&forecast, kind, state, width)
            }
            Model::Hunter | Model::Wanderer => self.improviser.next(&forecast, state, width),
        };
        self.halfway = Some(game.after_pacman(state.position(), to).0);
        (to, reason.why(model))
    }
}
