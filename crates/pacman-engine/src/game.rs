//! The game's transition function on one map: the legal moves, and the effect of each turn.

use std::convert::Infallible;
use std::fmt;
use std::sync::{Arc, OnceLock};

use crate::{
    Collision, Distances, End, Events, GhostKind, Map, Move, Outlook, Position, Rules, Side,
    Square, SquareSet, State, Survival,
};

/// A map under a set of rules: what moves are legal, and what they lead to.
///
/// Its tables are built on first use. Clones share them, between threads too, so make one `Game`
/// and play it many times.
///
/// ```
/// use pacman_engine::{Game, Move, Rules};
///
/// let game = Game::new("Po.G".parse()?, Rules::default());
/// let mut state = game.start();
/// assert!(game.step(&mut state, Move::E, |_| Move::W).pill);
/// assert!(game.step(&mut state, Move::E, |_| Move::Stay).meal());
/// assert_eq!(state.score(), 103);
/// # Ok::<(), pacman_engine::ParseError>(())
/// ```
#[derive(Clone)]
pub struct Game(Arc<Shared>);

struct Shared {
    map: Map,
    rules: Rules,
    exits: Vec<Box<[(Move, Square)]>>,
    distances: OnceLock<Distances>,
    survival: OnceLock<Survival>,
    outlooks: [OnceLock<Option<Outlook>>; GhostKind::ALL.len()],
}

impl Game {
    /// Puts the rules in force on a map.
    pub fn new(map: Map, rules: Rules) -> Self {
        let exits_of = |from| {
            let (x, y) = map.coordinates(from);
            let at = |dx, dy| map.square_at(x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
            let exit = |step: Move| {
                let (dx, dy) = step.offset();
                let clear = rules.cut_corners || at(dx, 0).and(at(0, dy)).is_some();
                Some((step, at(dx, dy).filter(|_| clear)?))
            };
            Move::ALL.iter().copied().filter_map(exit).collect()
        };
        let exits = map.squares().map(exits_of).collect();
        let (distances, survival, outlooks) = Default::default();
        Self(Arc::new(Shared { map, rules, exits, distances, survival, outlooks }))
    }

    /// The map.
    #[inline]
    pub fn map(&self) -> &Map {
        &self.0.map
    }

    /// The rules.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.0.rules
    }

    /// The legal moves from a square and where each leads, in tie-break order: `Stay` is last.
    #[inline]
    pub fn exits(&self, from: Square) -> &[(Move, Square)] {
        &self.0.exits[from.index()]
    }

    /// Where a move leads, if it is legal.
    #[inline]
    pub fn target(&self, from: Square, step: Move) -> Option<Square> {
        self.exits(from).iter().find(|exit| exit.0 == step).map(|exit| exit.1)
    }

    /// The shortest paths between all squares.
    #[inline]
    pub fn distances(&self) -> &Distances {
        self.0.distances.get_or_init(|| Distances::new(self))
    }

    /// How long an evader lasts against a perfect pursuer, from every pair of squares.
    #[inline]
    pub fn survival(&self) -> &Survival {
        self.0.survival.get_or_init(|| Survival::new(self))
    }

    /// What Pac-Man can still achieve from every position against this kind of ghost.
    ///
    /// There is none for a ghost that uses chance, on a map of over 2,048 floor squares, or where
    /// more than about four million positions can arise.
    pub fn outlook(&self, ghost: GhostKind) -> Option<&Outlook> {
        self.0.outlooks[ghost as usize].get_or_init(|| Outlook::new(self, ghost)).as_ref()
    }

    /// The state before the first turn.
    pub fn start(&self) -> State {
        let map = self.map();
        let rules = self.rules();
        let pill = map.pill().is_some();
        State {
            position: Position { pacman: map.pacman(), ghost: map.ghost(), power: 0, pill },
            visited: SquareSet::from_iter([map.pacman()]),
            score: rules.square_points.into(),
            turn: 0,
            end: (rules.turns == 0).then_some(End::Turns),
        }
    }

    /// Plays one turn without allocating. `ghost` sees Pac-Man's move, and is not asked if that
    /// ended the game.
    ///
    /// A move into a wall is `Stay`. A game that is over does not change.
    pub fn step(
        &self,
        state: &mut State,
        pacman: Move,
        ghost: impl FnOnce(&State) -> Move,
    ) -> Events {
        let Ok(events) = self.try_step::<Infallible>(state, pacman, |state| Ok(ghost(state)));
        events
    }

    /// As [`step`](Self::step), but a ghost that fails leaves the turn half played.
    pub(crate) fn try_step<E>(
        &self,
        state: &mut State,
        pacman: Move,
        ghost: impl FnOnce(&State) -> Result<Move, E>,
    ) -> Result<Events, E> {
        let mut events = Events::default();
        if state.end.is_some() {
            return Ok(events);
        }
        self.move_pacman(state, pacman, &mut events);
        if state.end.is_none() {
            let step = ghost(state)?;
            self.move_ghost(state, step, &mut events);
        }
        Ok(events)
    }

    /// The state after one player's move, for looking ahead. Pac-Man's move and then the ghost's are one
    /// [`step`](Self::step).
    pub fn after(&self, state: &State, mover: Side, step: Move) -> State {
        let mut state = state.clone();
        match mover {
            _ if state.end.is_some() => {}
            Side::Pacman => self.move_pacman(&mut state, step, &mut Events::default()),
            Side::Ghost => self.move_ghost(&mut state, step, &mut Events::default()),
        }
        state
    }

    #[inline]
    fn move_pacman(&self, state: &mut State, step: Move, events: &mut Events) {
        let before = state.position;
        let to = self.target(before.pacman, step).unwrap_or(before.pacman);
        (state.position, events.after_pacman) = self.after_pacman(before, to);
        events.new_square = state.visited.insert(to);
        events.pill = before.pill && !state.position.pill;
        state.score += self.rules().points(events.new_square.into(), events.after_pacman.meal);
        if events.capture() {
            self.end_turn(state, events);
        }
    }

    #[inline]
    fn move_ghost(&self, state: &mut State, step: Move, events: &mut Events) {
        let to = self.target(state.ghost(), step).unwrap_or(state.ghost());
        (state.position, events.after_ghost) = self.after_ghost(state.position, to);
        state.score += self.rules().points(0, events.after_ghost.meal);
        self.end_turn(state, events);
    }

    #[inline]
    fn end_turn(&self, state: &mut State, events: &Events) {
        state.turn += 1;
        if events.capture() {
            state.end = Some(End::Caught);
        } else if state.turn == self.rules().turns {
            state.end = Some(End::Turns);
        }
    }

    /// The first half of a turn, for looking ahead: Pac-Man goes to one of his
    /// [exits](Self::exits).
    #[inline]
    pub fn after_pacman(&self, mut position: Position, to: Square) -> (Position, Collision) {
        position.pacman = to;
        if position.pill && self.map().pill() == Some(to) {
            position.pill = false;
            // No game is long enough to notice the saturation.
            position.power = self.rules().power_turns.saturating_add(1);
        }
        self.collide(position)
    }

    /// The second half of a turn: the ghost goes to one of its exits, and power runs down.
    #[inline]
    pub fn after_ghost(&self, position: Position, to: Square) -> (Position, Collision) {
        let (position, collision) = self.collide(Position { ghost: to, ..position });
        (Position { power: position.power.saturating_sub(1), ..position }, collision)
    }

    /// Where the ghost comes back after it is eaten on this square.
    pub fn respawn(&self, eaten_on: Square) -> Square {
        let spared = self.rules().spare_on_start && eaten_on == self.map().ghost();
        if spared { self.map().pacman() } else { self.map().ghost() }
    }

    #[inline]
    fn collide(&self, mut position: Position) -> (Position, Collision) {
        let meal = position.pacman == position.ghost && position.power > 0;
        if meal {
            position.ghost = self.respawn(position.pacman);
            position.power = 0;
        }
        (position, Collision { meal, capture: position.pacman == position.ghost })
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows: Vec<_> = self.map().rows().collect();
        f.debug_struct("Game").field("map", &rows).field("rules", &self.rules()).finish()
    }
}
