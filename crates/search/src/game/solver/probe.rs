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

/// A position whose moves are being tried.
struct Frame<G: Keyed> {
    state: G::State,
    player: Player,
    known: Range<G::Score>,
    /// The best bound of the moves so far.
    best: G::Score,
    /// Where its moves begin on the shared stack. While it is on top, they run to the end.
    first: usize,
    next: usize,
    /// The nodes expanded before it.
    expanded: u64,
}

pub(super) struct Prober<G: Keyed> {
    frames: Vec<Frame<G>>,
    moves: Vec<G::Move>,
    /// The position at which the last call was stopped.
    waiting: Option<(G::State, Range<G::Score>)>,
    pub(super) table: Table<G::Key, Range<G::Score>>,
    meter: Meter,
    stats: Stats,
}

impl<G: Keyed> Prober<G> {
    pub(super) fn new() -> Self {
        let (table, meter, stats) = (Table::new(), Meter::new(&Limits::none()), Stats::default());
        Self { frames: Vec::new(), moves: Vec::new(), waiting: None, table, meter, stats }
    }

    pub(super) fn reset(&mut self) {
        self.frames.clear();
        self.moves.clear();
        self.table.reset();
        self.meter.reset_peak();
        (self.waiting, self.stats) = (None, Stats::default());
    }

    pub(super) fn stats(&self) -> Stats {
        Stats { memory: self.meter.peak(), ..self.stats }
    }

    /// Starts the clock for one call.
    pub(super) fn budget(&mut self, limits: &Limits) -> Budget {
        self.meter.set_limit(limits);
        Budget::start(limits, self.stats.expanded)
    }

    /// A bound on an unfinished game that answers the question, and the last move tried. If the
    /// side to move wins the question, that move is how. After a stop, ask the same again.
    pub(super) fn ask(
        &mut self,
        game: &G,
        root: &G::State,
        question: Question<G::Score>,
        budget: &mut Budget,
    ) -> Result<(G::Score, G::Move), Halt> {
        let (mut state, mut known) = match self.waiting.take() {
            Some(waiting) => waiting,
            None => (root.clone(), self.known(game, root, question)?),
        };
        loop {
            let mut top = match self.expand(game, &state, budget) {
                Ok(first) => self.scan(game, state, known, first, question)?,
                Err(halt) => {
                    self.waiting = Some((state, known));
                    return Err(halt);
                }
            };
            // Back up until some frame has a move that needs a search.
            (state, known) = loop {
                let bound =
                    if question.winner(top.best) != top.player && top.next < self.moves.len() {
                        let child = game.play(&top.state, &self.moves[top.next]);
                        top.next += 1;
                        let known = self.known(game, &child, question)?;
                        let Some(bound) = known.answer(question) else { break (child, known) };
                        bound
                    } else {
                        let bound = self.record(game, &top, question);
                        let Some(parent) = self.frames.pop() else {
                            let mv = self.moves.swap_remove(top.next.saturating_sub(1));
                            self.moves.clear();
                            return Ok((bound, mv));
                        };
                        self.moves.truncate(top.first);
                        top = parent;
                        bound
                    };
                if top.player.prefers(bound, top.best) {
                    top.best = bound;
                }
            };
            self.frames.push(top);
        }
    }

    /// What can be said of a position without trying its moves.
    #[inline]
    fn known(
        &self,
        game: &G,
        state: &G::State,
        question: Question<G::Score>,
    ) -> Result<Range<G::Score>, Error> {
        if let Some(score) = game.outcome(state) {
            return Ok(Range { lower: valid(score)?, upper: score });
        }
        let (lower, upper) = game.score_bounds(state);
        let range = Range { lower: valid(lower)?, upper: valid(upper)? };
        if range.answer(question).is_some() {
            return Ok(range);
        }
        Ok(self.table.get(&game.key(state)).copied().unwrap_or(range))
    }

    /// Lists a position's moves and says where they begin. On failure it changes nothing.
    #[inline]
    fn expand(&mut self, game: &G, state: &G::State, budget: &mut Budget) -> Result<usize, Halt> {
        budget.check(self.stats.expanded)?;
        self.meter.reserve(&mut self.frames, 1)?;
        let count = push_moves(game, state, &mut self.moves, &mut self.meter)?;
        self.stats.expanded += 1;
        self.stats.generated += count as u64;
        self.stats.stored = self.stats.stored.max(self.frames.len() as u64 + 1);
        Ok(self.moves.len() - count)
    }

    /// Makes a position's frame, looking first for any move that is already known to be enough.
    #[inline]
    fn scan(
        &self,
        game: &G,
        state: G::State,
        known: Range<G::Score>,
        first: usize,
        question: Question<G::Score>,
    ) -> Result<Frame<G>, Error> {
        let player = game.to_move(&state);
        let mut best = if player == Player::Max { G::Score::MIN } else { G::Score::MAX };
        let mut next = first;
        for (index, mv) in self.moves.iter().enumerate().skip(first) {
            let child = self.known(game, &game.play(&state, mv), question)?;
            let sure = if player == Player::Max { child.lower } else { child.upper };
            if question.winner(sure) == player {
                (best, next) = (sure, index + 1);
                break;
            }
        }
        Ok(Frame { state, player, known, best, first, next, expanded: self.stats.expanded })
    }

    /// Puts a finished frame's bound in the table, and gives it.
    #[inline]
    fn record(&mut self, game: &G, frame: &Frame<G>, question: Question<G::Score>) -> G::Score {
        let range = match question.winner(frame.best) {
            Player::Max => Range { lower: frame.best, ..frame.known },
            Player::Min => Range { upper: frame.best, ..frame.known },
        };
        let worth = (self.stats.expanded - frame.expanded + 1).ilog2() as u8;
        self.table.insert(game.key(&frame.state), range, worth, &mut self.meter);
        frame.best
    }
}
