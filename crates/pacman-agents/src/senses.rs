//! The percepts and memory that the six decision techniques share, including which moves are safe.

use pacman_engine::{Game, GhostKind, Move, Square, State, View};

use crate::shield::{self, FOR_EVER};
use crate::suspects::Suspects;

/// The margin that a move must keep against a ghost that wanders.
const MARGIN_IF_WANDERING: u16 = 3;
/// The margin that it must keep against a ghost that hunts, where no move is safe for ever.
const MARGIN_IF_HUNTED: u16 = 8;
/// Pac-Man is stuck once he has stood on one square this often without reaching a new one.
const STUCK_VISITS: u16 = 4;

/// What Pac-Man knows this turn: the world that the six techniques decide in.
///
/// Distances are in moves, and `u16::MAX` where there is no path or no pill.
#[derive(Clone, Debug)]
pub struct Senses {
    game: Game,
    state: State,
    /// How often he has stood on each square since he last reached a new one.
    recent_visits: Vec<u16>,
    /// How often the ghost has moved away from him when no pursuing ghost would have.
    ghost_retreats: u16,
    /// Whether the ghost's last move took it nearer to him.
    ghost_closed_in: bool,
    known_ghost: Option<GhostKind>,
    suspects: Suspects,
    shield: bool,
    /// Every legal move.
    exits: Vec<Exit>,
    /// The margin that the shield asks of a move.
    least_margin: u16,
    frontier: Option<Square>,
}

/// A legal move, where it leads, and how many more he is then sure to make.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exit {
    pub(crate) step: Move,
    pub(crate) to: Square,
    pub(crate) margin: u16,
}

impl Senses {
    /// Takes a first look, with nothing remembered.
    pub fn new(view: &View<'_>) -> Self {
        Self::with_shield(view, true)
    }

    pub(crate) fn with_shield(view: &View<'_>, shield: bool) -> Self {
        let mut senses = Self {
            game: view.game().clone(),
            state: view.state().clone(),
            recent_visits: vec![0; view.game().map().square_count()],
            ghost_retreats: 0,
            ghost_closed_in: false,
            known_ghost: view.known_ghost(),
            suspects: Suspects::new(view.known_ghost()),
            shield,
            exits: Vec::new(),
            least_margin: 0,
            frontier: None,
        };
        senses.look();
        senses
    }

    /// Looks again, a turn later in the same game.
    pub fn update(&mut self, view: &View<'_>) {
        let state = view.state();
        if state.visited() != self.state.visited() {
            self.recent_visits.fill(0);
        }
        let recent_visits = &mut self.recent_visits[state.pacman().index()];
        *recent_visits = recent_visits.saturating_add(1);
        let retreated = self.ghost_retreated(state);
        self.ghost_retreats = self.ghost_retreats.saturating_add(retreated.into());
        let path = |ghost| self.distance(state.pacman(), ghost);
        self.ghost_closed_in = path(state.ghost()) < path(self.state.ghost());
        let (mid_turn, _) = self.game.after_pacman(self.state.position(), state.pacman());
        self.suspects.observe(&self.game, mid_turn, state.position());
        self.state = state.clone();
        self.look();
    }

    /// The map, the rules and the tables.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The state now.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// The turns still to play, this one included.
    pub fn turns_left(&self) -> u16 {
        self.game.rules().turns.saturating_sub(self.state.turn())
    }

    /// From Pac-Man to the ghost.
    pub fn ghost_distance(&self) -> u16 {
        self.distance(self.state.pacman(), self.state.ghost())
    }

    /// From Pac-Man to the pill.
    pub fn pill_distance(&self) -> u16 {
        self.pill().map_or(u16::MAX, |pill| self.distance(pill, self.state.pacman()))
    }

    /// From the ghost to the pill.
    pub fn ghost_to_pill(&self) -> u16 {
        self.pill().map_or(u16::MAX, |pill| self.distance(pill, self.state.ghost()))
    }

    /// From Pac-Man to the new square that he would explore next.
    pub fn frontier_distance(&self) -> u16 {
        self.frontier.map_or(u16::MAX, |square| self.distance(self.state.pacman(), square))
    }

    /// Whether he has power.
    pub fn powered(&self) -> bool {
        self.state.power() > 0
    }

    /// Whether his power lasts long enough to walk to where the ghost is.
    pub fn can_catch_ghost(&self) -> bool {
        let distance = self.ghost_distance();
        self.powered() && distance < u16::MAX && distance <= self.state.power()
    }

    /// Whether he has no power and the ghost is within two moves.
    pub fn in_danger(&self) -> bool {
        !self.powered() && self.ghost_distance() <= 2
    }

    /// Whether no move is safe from a ghost that hunts perfectly, as on a map without walls, and
    /// this ghost does not wander.
    pub fn exposed(&self) -> bool {
        self.best_margin() < self.turns_left() && !self.ghost_wanders()
    }

    /// Whether there is a pill that he can reach, a ghost to use it on, and points for doing so.
    pub fn pill_is_useful(&self) -> bool {
        let in_time = self.pill_distance() < self.turns_left();
        in_time && self.ghost_to_pill() < u16::MAX && self.game.rules().ghost_points > 0
    }

    /// How near the pill the ghost must be for power to be likely to catch it.
    pub fn striking_distance(&self) -> u16 {
        self.game.rules().power_turns / 2 + 1
    }

    /// Whether the ghost is within striking distance of a useful pill.
    pub fn ghost_near_pill(&self) -> bool {
        self.pill_is_useful() && self.ghost_to_pill() <= self.striking_distance()
    }

    /// Whether he can be at a useful pill no later than the ghost.
    pub fn first_to_pill(&self) -> bool {
        self.pill_is_useful() && self.pill_distance() <= self.ghost_to_pill()
    }

    /// Whether the ghost is near the pill, and he can be there first.
    pub fn meal_on_offer(&self) -> bool {
        self.ghost_near_pill() && self.first_to_pill()
    }

    /// Whether he can be first to the pill, and the ghost is likely to follow him there: it is
    /// [coming](Self::ghost_is_coming), or has not yet moved.
    pub fn can_lure_ghost(&self) -> bool {
        self.first_to_pill() && (self.ghost_is_coming() || self.state.turn() == 0)
    }

    /// How often he has stood on this square since he last reached a new one.
    pub fn times_here(&self) -> u16 {
        self.recent_visits(self.state.pacman())
    }

    /// Whether he keeps coming back to this square without scoring, or has no square left to visit.
    pub fn stuck(&self) -> bool {
        self.frontier.is_none() || self.times_here() >= STUCK_VISITS
    }

    /// Whether the ghost is known to be `random`, or often backs away from him for no reason.
    pub fn ghost_wanders(&self) -> bool {
        let seen_to = self.ghost_retreats >= 3 && self.ghost_retreats >= self.state.turn() / 6;
        self.known_ghost.map_or(seen_to, |kind| kind == GhostKind::Random)
    }

    /// Whether the ghost has just come nearer, and not by chance: waiting should bring it to him.
    pub fn ghost_is_coming(&self) -> bool {
        self.ghost_closed_in && !self.ghost_wanders()
    }

    /// The moves that the [shield](crate::Pilot::shield) allows: never none.
    pub(crate) fn safe_exits(&self) -> impl Iterator<Item = &Exit> {
        self.exits.iter().filter(|exit| exit.margin >= self.least_margin)
    }

    pub(crate) fn exits(&self) -> impl Iterator<Item = &Exit> {
        self.exits.iter()
    }

    pub(crate) fn suspects(&self) -> &Suspects {
        &self.suspects
    }

    pub(crate) fn frontier(&self) -> Option<Square> {
        self.frontier
    }

    pub(crate) fn pill(&self) -> Option<Square> {
        self.game.map().pill().filter(|_| self.state.has_pill())
    }

    pub(crate) fn distance(&self, from: Square, to: Square) -> u16 {
        self.game.distances().between(from, to).unwrap_or(u16::MAX)
    }

    pub(crate) fn recent_visits(&self, square: Square) -> u16 {
        self.recent_visits[square.index()]
    }

    pub(crate) fn is_new(&self, square: Square) -> bool {
        !self.state.visited().contains(square)
    }

    fn look(&mut self) {
        let game = &self.game;
        let position = self.state.position();
        let rate = |&(step, to)| Exit { step, to, margin: shield::margin(game, position, to) };
        self.exits = game.exits(position.pacman).iter().map(rate).collect();
        self.least_margin = if self.shield { self.find_least_margin() } else { 0 };
        self.frontier = self.find_frontier();
    }

    fn ghost_retreated(&self, now: &State) -> bool {
        let mut before = self.state.position();
        before.pacman = now.pacman();
        let path = |ghost| self.distance(now.pacman(), ghost);
        let hunter_would = |kind: GhostKind| {
            kind.predict(&self.game, before).is_some_and(|(_, to)| to == now.ghost())
        };
        before.power == 0
            && now.power() == 0
            && path(now.ghost()) > path(before.ghost)
            && ![GhostKind::Greedy, GhostKind::Perfect].into_iter().any(hunter_would)
    }

    fn best_margin(&self) -> u16 {
        self.exits().map(|exit| exit.margin).max().unwrap_or(0)
    }

    fn find_least_margin(&self) -> u16 {
        let best = self.best_margin();
        let wanted = match best {
            _ if self.ghost_wanders() => MARGIN_IF_WANDERING,
            FOR_EVER => FOR_EVER,
            _ => MARGIN_IF_HUNTED,
        };
        wanted.min(best).min(self.turns_left())
    }

    /// The nearest new square, leaving until last the pill and whatever the ghost is nearer to.
    fn find_frontier(&self) -> Option<Square> {
        let pacman = self.state.pacman();
        let ghost = self.state.ghost();
        let pill = self.pill();
        let hunted = !self.ghost_wanders();
        let allowed = |square| self.safe_exits().any(|exit| exit.to == square);
        let rank = |square| {
            let distance = self.game.distances().between(pacman, square)?;
            let contested = match distance {
                1 => !allowed(square),
                _ => self.distance(ghost, square) <= if hunted { distance } else { 1 },
            };
            Some((pill == Some(square), contested, distance, square))
        };
        let new = self.game.map().squares().filter(|&square| self.is_new(square));
        new.filter_map(rank).min().map(|(.., square)| square)
    }
}
