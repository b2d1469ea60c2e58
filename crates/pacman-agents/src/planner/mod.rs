//! The strongest agent: it identifies the ghost from its moves, which turns the game into a
//! single-agent problem, and solves that by beam search.
//!
//! [`belief`] chooses the model of the ghost. Against a predictable ghost, [`whole_game`] plans to
//! the last turn. Against any other, [`receding_horizon`] plans a short way ahead. Both search the
//! problem in [`route`], and [`hindsight`] improves a whole game's route. While several kinds of
//! ghost fit, [`probe`] and [`gamble`] look for a way to tell them apart. `docs/pacman-planner.md`
//! gives the overview and defines the terms.

mod belief;
mod delay;
mod design;
mod forecast;
mod gamble;
mod hindsight;
mod probe;
mod receding_horizon;
mod route;
mod searches;
mod weights;
mod whole_game;

use pacman_engine::{Agent, Decision, Design, PlayerError, Position, Square, SquareSet, View};

use self::belief::{Belief, Model};
use self::design::Reason;
use self::forecast::{Forecast, guarded, step_to};
use self::probe::Probe;
use self::receding_horizon::ShortPlan;
use self::whole_game::GamePlan;

/// The beam width, in routes kept at each turn. A narrower beam more often drops the best route,
/// and a wider one takes longer in proportion.
const DEFAULT_WIDTH: usize = 120;

/// A narrow search divides the width by this. At full width, the many tries at a gamble and the
/// frequent short plans would take several times as long.
const NARROW_DIVISOR: usize = 4;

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
        Self { width: DEFAULT_WIDTH, memory: None }
    }

    /// Sets how many routes a usual search keeps at each turn. Time grows in proportion, and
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
        Ok(step_to(view.game(), view.state(), to).because(reason))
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
    guarded: Vec<u8>,
    /// The position after Pac-Man's last move and before the ghost's reply.
    mid_turn: Option<Position>,
    probe: Probe,
    game_plan: GamePlan,
    short_plan: ShortPlan,
}

impl Memory {
    fn new(view: &View<'_>) -> Self {
        let game = view.game();
        let pacman = view.state().pacman();
        let connected = |&square: &Square| game.distances().between(pacman, square).is_some();
        Self {
            belief: Belief::new(view.known_ghost()),
            floor: game.map().squares().filter(connected).collect(),
            guarded: guarded(game),
            mid_turn: None,
            probe: Probe::default(),
            game_plan: GamePlan::default(),
            short_plan: ShortPlan::default(),
        }
    }

    fn choose(&mut self, view: &View<'_>, width: usize) -> (Square, String) {
        let game = view.game();
        let state = view.state();
        if let Some(mid_turn) = self.mid_turn {
            self.belief.observe(game, mid_turn, state.position());
        }
        let model = self.belief.model(game, state);
        let forecast = Forecast::new(game, model, &self.floor, &self.guarded);
        let (to, reason) = match model {
            Model::Exact(_) => {
                self.short_plan = ShortPlan::default();
                match self.probe.next(&forecast, &self.belief.suspects, state, width) {
                    Some(to) => (to, Reason::Probe),
                    None => self.game_plan.next(&forecast, &self.belief.suspects, state, width),
                }
            }
            Model::Hunter | Model::Wanderer => self.short_plan.next(&forecast, state, width),
        };
        self.mid_turn = Some(game.after_pacman(state.position(), to).0);
        (to, reason.why(model))
    }
}
