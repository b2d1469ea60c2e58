//! Records of games, and checking them.

use crate::{Design, End, Events, Game, GhostKind, Map, Move, Rules, State};

/// The largest design that a record holds.
pub(crate) const MAX_NODES: usize = 1000;
pub(crate) const MAX_EDGES: usize = 5000;

/// A game that is over, or was stopped. With the `serde` feature, `FromStr` and `Display` read and write it as JSON.
///
/// Reading does not check it against the rules: [`replay`](Self::replay) does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Record {
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::json::known_format"))]
    pub(crate) format: u32,
    /// The map.
    pub map: Map,
    /// The name of Pac-Man's agent.
    pub agent: String,
    /// The name of the ghost.
    pub ghost: String,
    /// The seed.
    #[cfg_attr(feature = "serde", serde(default))]
    pub seed: u64,
    /// Whether the agent was told the kind of ghost.
    #[cfg_attr(feature = "serde", serde(default))]
    pub know_ghost: bool,
    /// The rules.
    #[cfg_attr(feature = "serde", serde(default))]
    pub rules: Rules,
    /// The agent's design, if it gave one.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "serde", serde(with = "crate::json::design"))]
    pub agent_design: Option<Design>,
    /// The ghost's design, if it gave one.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "serde", serde(with = "crate::json::design"))]
    pub ghost_design: Option<Design>,
    /// The moves.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::json::turns"))]
    pub turns: Vec<Turn>,
    /// The final score.
    pub score: u32,
    /// How the game ended.
    pub end: End,
    /// What stopped it, if it was [stopped](End::Stopped).
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub failure: Option<String>,
}

/// The moves of one turn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Turn {
    /// Pac-Man's move.
    pub pacman: Move,
    /// The ghost's move, unless the game ended before it.
    pub ghost: Option<Move>,
    /// What chose Pac-Man's move.
    #[cfg_attr(feature = "serde", serde(default))]
    pub why: String,
    /// What chose the ghost's move.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "String::is_empty"))]
    pub ghost_why: String,
    /// The move that Pac-Man asked for, if a wall was in the way and he stayed.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub blocked: Option<Move>,
    /// The same for the ghost.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub ghost_blocked: Option<Move>,
}

/// A turn and what came of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    /// The moves.
    pub turn: Turn,
    /// What they brought about.
    pub events: Events,
    /// The state afterwards.
    pub state: State,
}

/// A record that has been checked, turn by turn.
#[derive(Clone, Debug)]
pub struct Replay {
    record: Record,
    game: Game,
    start: State,
    frames: Vec<Frame>,
}

impl Replay {
    /// The record that was checked.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The map and rules.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// One frame for each turn.
    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// The state at the start, and then after each turn.
    pub fn states(&self) -> impl DoubleEndedIterator<Item = &State> + Clone {
        [&self.start].into_iter().chain(self.frames.iter().map(|frame| &frame.state))
    }

    /// The state at the end.
    pub fn last(&self) -> &State {
        self.frames.last().map_or(&self.start, |frame| &frame.state)
    }

    /// The turn on which Pac-Man took the pill, if he did.
    pub fn pill_turn(&self) -> Option<u16> {
        self.frames.iter().find(|frame| frame.events.pill).map(|frame| frame.state.turn())
    }

    /// The [upper bound](Game::upper_bound) against this game's ghost.
    pub fn upper_bound(&self) -> u32 {
        self.game().upper_bound(self.record().ghost_kind())
    }

    /// The turn on which he ate the ghost, if he did.
    pub fn meal_turn(&self) -> Option<u16> {
        self.frames.iter().find(|frame| frame.events.meal()).map(|frame| frame.state.turn())
    }
}

/// A record that breaks the rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("turn {turn}: {fault}")]
pub struct RecordError {
    turn: usize,
    fault: String,
}

impl RecordError {
    /// The turn at fault, counting from 1.
    pub fn turn(&self) -> usize {
        self.turn
    }
}

impl Record {
    /// The version of the JSON format.
    pub const FORMAT: u32 = 1;

    /// The built-in ghost that the record names, if it names one.
    pub fn ghost_kind(&self) -> Option<GhostKind> {
        GhostKind::ALL.iter().copied().find(|kind| kind.name() == self.ghost)
    }

    /// Checks the record against its rules, and gives the state after every turn.
    ///
    /// # Errors
    /// If a move is illegal, a built-in ghost other than `random` breaks its policy, there are too
    /// few or too many turns, or the score or the ending is wrong.
    pub fn replay(&self) -> Result<Replay, RecordError> {
        self.check(Game::new(self.map.clone(), self.rules))
    }

    /// As [`replay`](Self::replay), but reuses the tables of `game` if it has the same map and
    /// rules.
    ///
    /// # Errors
    /// As `replay`.
    pub fn replay_on(&self, game: &Game) -> Result<Replay, RecordError> {
        let same = *game.map() == self.map && game.rules() == self.rules;
        if same { self.check(game.clone()) } else { self.replay() }
    }

    fn check(&self, game: Game) -> Result<Replay, RecordError> {
        let kind = self.ghost_kind();
        let mut state = game.start();
        let mut frames = Vec::new();
        for turn in &self.turns {
            let events = check_turn(&game, kind, &mut state, turn)
                .map_err(|fault| RecordError { turn: frames.len() + 1, fault })?;
            frames.push(Frame { turn: turn.clone(), events, state: state.clone() });
        }
        let turn = frames.len();
        let score = state.score();
        let end = state.end().unwrap_or(End::Stopped);
        if end == End::Stopped && self.end != End::Stopped {
            let fault = "the game is not over, but the record stops".to_owned();
            return Err(RecordError { turn: turn + 1, fault });
        }
        if end != self.end {
            let fault = format!("the game ends as `{end}`, but the record says `{}`", self.end);
            return Err(RecordError { turn, fault });
        }
        if score != self.score {
            let fault = format!("the final score is {score}, but the record says {}", self.score);
            return Err(RecordError { turn, fault });
        }
        Ok(Replay { record: self.clone(), start: game.start(), game, frames })
    }
}

fn check_turn(
    game: &Game,
    kind: Option<GhostKind>,
    state: &mut State,
    turn: &Turn,
) -> Result<Events, String> {
    let legal = |who, from, step| {
        let (x, y) = game.map().coordinates(from);
        let blocked = || format!("{who} moves {step} from ({x}, {y}), but a wall is in the way");
        game.target(from, step).map(|_| step).ok_or_else(blocked)
    };
    if state.end().is_some() {
        return Err("the game is over, but the record goes on".into());
    }
    let pacman = legal("Pac-Man", state.pacman(), turn.pacman)?;
    let events = game.try_step(state, pacman, |state| {
        let step = turn.ghost.ok_or("the ghost's move is missing")?;
        match kind.and_then(|kind| Some((kind, kind.predict(game, state.position())?.0))) {
            Some((kind, due)) if due != step => {
                Err(format!("the {kind} ghost moves {due} here, but the record says {step}"))
            }
            _ => legal("the ghost", state.ghost(), step),
        }
    })?;
    if events.after_pacman.capture && turn.ghost.is_some() {
        return Err("the ghost moves after the game has ended".into());
    }
    Ok(events)
}
