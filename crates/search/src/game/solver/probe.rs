//! Answers one yes-or-no question about a position: a null-window search with a table.
//!
//! The window is a score and the side that wins a tie with it, so scores need no arithmetic.

use crate::budget::{Budget, Meter};
use crate::error::Halt;
use crate::game::checked::{push_moves, valid};
use crate::game::table::Table;
use crate::game::{Keyed, Player, Score};
use crate::{Error, Limits, Stats};

/// Can `hopeful` get `target` or better?
#[derive(Clone, Copy)]
pub(super) struct Question<S> {
    pub(super) hopeful: Player,
    pub(super) target: S,
}

impl<S: Score> Question<S> {
    /// The side that a game worth `score` would satisfy.
    #[inline]
    pub(super) fn winner(self, score: S) -> Player {
        let is_high =
            (score > self.target) | ((score == self.target) & (self.hopeful == Player::Max));
        if is_high { Player::Max } else { Player::Min }
    }
}

/// What is known of a position's value.
#[derive(Clone, Copy)]
pub(super) struct Range<S> {
    lower: S,
    upper: S,
}

impl<S: Score> Range<S> {
    /// What the rules alone say.
    #[inline]
    fn of<G: Keyed<Score = S>>(game: &G, state: &G::State) -> Result<Self, Error> {
        let (lower, upper) =
            game.outcome(state).map_or_else(|| game.score_bounds(state), |s| (s, s));
        Ok(Self { lower: valid(lower)?, upper: valid(upper)? })
    }

    /// The bound that answers the question, if either does.
    #[inline]
    fn answer(self, question: Question<S>) -> Option<S> {
        if question.winner(self.lower) == Player::Max {
            Some(self.lower)
        } else {
            (question.winner(self.upper) == Player::Min).then_some(self.upper)
        }
    }
}

/// A position that the question may have to be asked of.
struct Child<G: Keyed> {
    state: G::State,
    known: Range<G::Score>,
    /// Where its move came among its parent's.
    rank: u32,
}

/// A position whose children are being searched.
struct Frame<G: Keyed> {
    key: G::Key,
    known: Range<G::Score>,
    player: Player,
    /// The best bound of its children so far, and the rank of the child that gave it.
    best: G::Score,
    best_rank: u32,
    /// Its own rank.
    rank: u32,
    /// Where its children begin on the shared stack.
    first: usize,
    /// The nodes expanded before it.
    expanded: u64,
}

impl<G: Keyed> Frame<G> {
    /// Takes in a child's bound.
    #[inline]
    fn offer(&mut self, bound: G::Score, rank: u32) {
        if self.player.prefers(bound, self.best) {
            (self.best, self.best_rank) = (bound, rank);
        }
    }

    #[inline]
    fn is_won(&self, question: Question<G::Score>) -> bool {
        question.winner(self.best) == self.player
    }
}

pub(super) struct Prober<G: Keyed> {
    frames: Vec<Frame<G>>,
    /// The children that no frame has searched yet, the next one last.
    children: Vec<Child<G>>,
    /// The moves of one position at a time.
    moves: Vec<G::Move>,
    pub(super) table: Table<G::Key, Range<G::Score>>,
    meter: Meter,
    stats: Stats,
}

impl<G: Keyed> Prober<G> {
    pub(super) fn new() -> Self {
        let (table, meter, stats) = (Table::new(), Meter::new(&Limits::none()), Stats::default());
        Self { frames: Vec::new(), children: Vec::new(), moves: Vec::new(), table, meter, stats }
    }

    pub(super) fn reset(&mut self, limits: &Limits) {
        if self.meter.exceeds(limits) {
            (self.frames, self.children, self.moves) = Default::default();
            self.table.free();
            self.meter = Meter::new(limits);
        }
        self.frames.clear();
        self.children.clear();
        self.table.reset();
        self.meter.reset_peak();
        self.stats = Stats::default();
    }

    pub(super) fn stats(&self) -> Stats {
        Stats { memory: self.meter.peak(), ..self.stats }
    }

    /// Starts the clock for one call.
    pub(super) fn budget(&mut self, limits: &Limits) -> Budget {
        self.meter.set_limit(limits);
        Budget::start(limits, self.stats.expanded)
    }

    /// A bound on an unfinished game that answers the question. If the side to move wins it, the
    /// number says which of its moves does so. After a stop, ask the same question again.
    pub(super) fn ask(
        &mut self,
        game: &G,
        root: &G::State,
        question: Question<G::Score>,
        budget: &mut Budget,
    ) -> Result<(G::Score, usize), Halt> {
        if self.children.is_empty() {
            let root = Child { state: root.clone(), known: Range::of(game, root)?, rank: 0 };
            self.meter.push(&mut self.children, root)?;
        }
        loop {
            budget.check(self.stats.expanded)?;
            let mut top = self.expand(game, question)?;
            while top.is_won(question) || self.children.len() == top.first {
                self.children.truncate(top.first);
                self.record(&top, question);
                let Some(mut parent) = self.frames.pop() else {
                    return Ok((top.best, top.best_rank as usize));
                };
                parent.offer(top.best, top.rank);
                top = parent;
            }
            self.frames.push(top);
        }
    }

    /// Replaces the last child with those of its own children that need a search. When memory runs
    /// out, it changes nothing.
    #[inline]
    fn expand(&mut self, game: &G, question: Question<G::Score>) -> Result<Frame<G>, Halt> {
        let first = self.children.len() - 1;
        self.moves.clear();
        let count =
            push_moves(game, &self.children[first].state, &mut self.moves, &mut self.meter)?;
        self.meter.reserve(&mut self.children, count)?;
        self.meter.reserve(&mut self.frames, 1)?;

        let Child { state, known, rank } = self.children.swap_remove(first);
        let (key, player, expanded) = (game.key(&state), game.to_move(&state), self.stats.expanded);
        let best = if player == Player::Max { G::Score::MIN } else { G::Score::MAX };
        let mut frame = Frame { key, known, player, best, best_rank: 0, rank, first, expanded };
        // Any child that is known to win spares the search of those before it.
        for (mv, rank) in self.moves.iter().zip(0..) {
            let state = game.play(&state, mv);
            let mut known = Range::of(game, &state)?;
            if known.answer(question).is_none() {
                known = self.table.get(&game.key(&state)).copied().unwrap_or(known);
            }
            let Some(bound) = known.answer(question) else {
                self.children.push(Child { state, known, rank });
                continue;
            };
            frame.offer(bound, rank);
            if frame.is_won(question) {
                break;
            }
        }
        self.children[first..].reverse();
        self.stats.expanded += 1;
        self.stats.generated += count as u64;
        self.stats.stored =
            self.stats.stored.max((self.frames.len() + self.children.len()) as u64 + 1);
        Ok(frame)
    }

    /// Puts a finished frame's bound in the table.
    #[inline]
    fn record(&mut self, frame: &Frame<G>, question: Question<G::Score>) {
        let range = match question.winner(frame.best) {
            Player::Max => Range { lower: frame.best, ..frame.known },
            Player::Min => Range { upper: frame.best, ..frame.known },
        };
        let work = self.stats.expanded - frame.expanded;
        self.table.insert(frame.key, range, work, &mut self.meter);
    }
}
