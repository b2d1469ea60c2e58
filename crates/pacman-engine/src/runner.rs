//! Playing a game between two players.

use crate::record::{MAX_EDGES, MAX_NODES};
use crate::{
    Agent, Design, End, Frame, Game, Ghost, Move, PlayerError, Record, Side, State, Turn, View,
};

/// A player failed, so the game has no result.
#[derive(Debug, thiserror::Error)]
#[error("{side} failed {}: {cause}", turn.map_or("to start".into(), |n| format!("on turn {n}")))]
#[non_exhaustive]
pub struct PlayError {
    /// Who failed.
    pub side: Side,
    /// On which turn, counting from 1; `None` before the first.
    pub turn: Option<u16>,
    /// The player's own error.
    pub cause: PlayerError,
}

/// Plays one game, to the [finish](Self::finish) or [turn by turn](Self::step).
///
/// ```
/// use pacman_engine::{End, Game, GhostKind, Move, Rules, Runner, from_fn};
///
/// let game = Game::new("P..G".parse()?, Rules::default());
/// let mut runner = Runner::new(&game, from_fn("idle", |_| Move::Stay), GhostKind::Chaser).seed(7);
/// let first = runner.step()?.unwrap();
/// assert_eq!(first.turn.ghost, Some(Move::W));
/// let record = runner.finish()?;
/// assert_eq!((record.turns.len(), record.end), (3, End::Caught));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Runner<A, G> {
    game: Game,
    agent: A,
    ghost: G,
    seed: u64,
    know_ghost: bool,
    state: State,
    turns: Vec<Turn>,
    /// The designs of the agent and the ghost, once both have started.
    designs: Option<[Option<Design>; 2]>,
    failure: Option<String>,
}

impl<A: Agent, G: Ghost> Runner<A, G> {
    /// A game that has not begun, with seed 0. To keep a player, pass `&mut player`.
    pub fn new(game: &Game, agent: A, ghost: G) -> Self {
        Self {
            game: game.clone(),
            agent,
            ghost,
            seed: 0,
            know_ghost: false,
            state: game.start(),
            turns: Vec::new(),
            designs: None,
            failure: None,
        }
    }

    /// Seeds the players' chance.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Tells the agent which [kind](Ghost::kind) of ghost it faces.
    pub fn know_ghost(self, know_ghost: bool) -> Self {
        Self { know_ghost, ..self }
    }

    /// The map and rules.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The state after the turns played so far.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Plays the next turn, or gives `None` if the game is over.
    ///
    /// # Errors
    /// If a player fails, or gives a faulty design. The turn is then not played.
    pub fn step(&mut self) -> Result<Option<Frame>, PlayError> {
        let result = self.play_turn();
        self.failure = result.as_ref().err().map(PlayError::to_string);
        result
    }

    fn play_turn(&mut self) -> Result<Option<Frame>, PlayError> {
        let Self { game, agent, ghost, .. } = self;
        let known_ghost = ghost.kind().filter(|_| self.know_ghost);
        let view = View { game, state: &self.state, seed: self.seed, known_ghost };
        let blame = |side, turn| move |cause| PlayError { side, turn, cause };
        if self.designs.is_none() {
            let ours = agent.start(&view).and_then(|()| checked(agent.design()));
            let ours = ours.map_err(blame(Side::Pacman, None))?;
            let theirs = ghost.start(&view).and_then(|()| checked(ghost.design()));
            self.designs = Some([ours, theirs.map_err(blame(Side::Ghost, None))?]);
        }
        if self.state.end().is_some() {
            return Ok(None);
        }

        let number = Some(self.state.turn() + 1);
        let or_stay = |from, step| game.target(from, step).map_or(Move::Stay, |_| step);
        let decision = agent.decide(&view).map_err(blame(Side::Pacman, number))?;
        let pacman = or_stay(self.state.pacman(), decision.step);
        let blocked = (pacman != decision.step).then_some(decision.step);
        let why = decision.why.into();
        let ghost_why = String::new();
        let mut turn = Turn { pacman, ghost: None, why, ghost_why, blocked, ghost_blocked: None };
        let mut state = self.state.clone();
        let events = game.try_step(&mut state, pacman, |state| {
            let decision = ghost.decide(&View { state, ..view })?;
            let step = or_stay(state.ghost(), decision.step);
            turn.ghost = Some(step);
            turn.ghost_why = decision.why.into();
            turn.ghost_blocked = (step != decision.step).then_some(decision.step);
            Ok(step)
        });
        let events = events.map_err(blame(Side::Ghost, number))?;
        self.state = state.clone();
        self.turns.push(turn.clone());
        Ok(Some(Frame { turn, events, state }))
    }

    /// Plays the rest of the game.
    ///
    /// # Errors
    /// As [`step`](Self::step).
    pub fn finish(mut self) -> Result<Record, PlayError> {
        while self.step()?.is_some() {}
        Ok(self.into_record())
    }

    /// The record of the turns played so far. If the game is not over, the record ends as
    /// [stopped](End::Stopped), and holds the error if the last [`step`](Self::step) failed.
    pub fn into_record(self) -> Record {
        let [agent_design, ghost_design] = self.designs.unwrap_or_default();
        Record {
            format: Record::FORMAT,
            map: self.game.map().clone(),
            agent: self.agent.name().to_owned(),
            ghost: self.ghost.name().to_owned(),
            seed: self.seed,
            know_ghost: self.know_ghost && self.ghost.kind().is_some(),
            rules: self.game.rules(),
            agent_design,
            ghost_design,
            turns: self.turns,
            score: self.state.score(),
            end: self.state.end().unwrap_or(End::Stopped),
            failure: self.failure,
        }
    }
}

/// A record names nodes by id, so it holds the merged design.
fn checked(design: Option<Design>) -> Result<Option<Design>, PlayerError> {
    let Some(design) = design else { return Ok(None) };
    design.check().map_err(|error| format!("in its design, {error}"))?;
    let design = design.merged();
    if design.nodes.len() > MAX_NODES || design.edges.len() > MAX_EDGES {
        let limits = format!("{MAX_NODES} nodes and {MAX_EDGES} edges");
        return Err(format!("the design is too large; expected at most {limits}").into());
    }
    Ok(Some(design))
}
