//! Null-window alpha-beta with a transposition table: Pearl's Test (1980), with memory as in MTD
//! (Plaat, Schaeffer, Pijls and de Bruin, 1996).
//!
//! It finds on which side of a target a position's value lies, and returns a true bound that shows
//! it. The window is a score and the side that wins a tie with it, so scores need no arithmetic. All
//! of a node's children are looked up before any is searched (enhanced transposition cut-offs).

use super::cycles::Cycles;
use crate::Error;
use crate::error::{Halt, fail};
use crate::game::checked::valid;
use crate::game::table::Table;
use crate::game::{Keyed, Player, Score};
use crate::run::{Meter, Reusable, Run};

/// A line of play is checked for a cycle that no rule ends only once it is this long.
const LONG_LINE: usize = 1024;

/// The test of whether `player` can get `target` or better.
#[derive(Clone, Copy)]
pub(super) struct NullWindow<S> {
    pub(super) player: Player,
    pub(super) target: S,
}

impl<S: Score> NullWindow<S> {
    /// The side that a game worth `score` would satisfy.
    #[inline]
    pub(super) fn winner(self, score: S) -> Player {
        let is_high =
            (score > self.target) | ((score == self.target) & (self.player == Player::Max));
        if is_high { Player::Max } else { Player::Min }
    }
}

/// What is known of a position's value.
#[derive(Clone, Copy)]
pub(super) struct Bounds<S> {
    lower: S,
    upper: S,
}

impl<S: Score> Bounds<S> {
    /// What the rules alone say.
    #[inline]
    fn of<G: Keyed<Score = S>>(game: &G, state: &G::State) -> Result<Self, Error> {
        let (lower, upper) =
            game.outcome(state).map_or_else(|| game.score_bounds(state), |s| (s, s));
        Ok(Self { lower: valid(lower)?, upper: valid(upper)? })
    }

    /// The bound that decides the test, if either does.
    #[inline]
    fn verdict(self, window: NullWindow<S>) -> Option<S> {
        if window.winner(self.lower) == Player::Max {
            Some(self.lower)
        } else {
            (window.winner(self.upper) == Player::Min).then_some(self.upper)
        }
    }
}

/// A position that may have to be searched.
struct Child<G: Keyed> {
    state: G::State,
    known: Bounds<G::Score>,
    /// Where its move came among its parent's.
    index: u32,
}

/// A position whose children are being searched.
struct Frame<G: Keyed> {
    key: G::Key,
    known: Bounds<G::Score>,
    player: Player,
    /// The best bound of its children so far, and the index of the child that gave it.
    best: G::Score,
    best_index: u32,
    /// Its own index.
    index: u32,
    /// Where its children begin on the shared stack.
    first: usize,
    /// The nodes expanded before it.
    expanded: u64,
}

impl<G: Keyed> Frame<G> {
    /// Takes in a child's bound.
    #[inline]
    fn back_up(&mut self, bound: G::Score, index: u32) {
        if self.player.prefers(bound, self.best) {
            (self.best, self.best_index) = (bound, index);
        }
    }

    #[inline]
    fn is_cut_off(&self, window: NullWindow<G::Score>) -> bool {
        window.winner(self.best) == self.player
    }
}

pub(super) struct NullWindowSearch<G: Keyed> {
    frames: Vec<Frame<G>>,
    /// The children that no frame has searched yet, the next one last.
    children: Vec<Child<G>>,
    /// Used only in a game that has a repetition score.
    cycles: Cycles<G::Key>,
    pub(super) table: Table<G::Key, Bounds<G::Score>>,
}

impl<G: Keyed> Default for NullWindowSearch<G> {
    fn default() -> Self {
        Self {
            frames: Vec::new(),
            children: Vec::new(),
            cycles: Cycles::default(),
            table: Table::default(),
        }
    }
}

impl<G: Keyed> Reusable for NullWindowSearch<G> {
    fn clear(&mut self, meter: &mut Meter) {
        self.frames.clear();
        self.children.clear();
        self.cycles.clear();
        self.table.clear(meter);
    }
}

impl<G: Keyed> NullWindowSearch<G> {
    /// A bound on an unfinished game that decides the test. If the side to move wins it, the
    /// number says which of its moves does so. After a stop, give it the same window again.
    pub(super) fn test(
        &mut self,
        game: &G,
        root: &G::State,
        window: NullWindow<G::Score>,
        run: &mut Run,
    ) -> Result<(G::Score, usize), Halt> {
        if self.children.is_empty() {
            let root = Child { state: root.clone(), known: Bounds::of(game, root)?, index: 0 };
            run.meter.push(&mut self.children, root)?;
        }
        loop {
            run.check(game.has_failed())?;
            let mut top = match self.skip_repetition(game)? {
                Some(parent) => parent,
                None => self.expand(game, window, run)?,
            };
            while top.is_cut_off(window) || self.children.len() == top.first {
                self.children.truncate(top.first);
                self.record(game, &top, window, run);
                let Some(mut parent) = self.frames.pop() else {
                    return Ok((top.best, top.best_index as usize));
                };
                parent.back_up(top.best, top.index);
                top = parent;
            }
            self.frames.push(top);
        }
    }

    /// If the last child repeats a position, gives its score to its parent, and pops them both.
    #[inline]
    fn skip_repetition(&mut self, game: &G) -> Result<Option<Frame<G>>, Error> {
        let Some(score) = game.repetition_score() else { return Ok(None) };
        if !self.children.last().is_some_and(|child| self.cycles.repeats(&game.key(&child.state))) {
            return Ok(None);
        }
        let Some((mut parent, child)) = self.frames.pop().zip(self.children.pop()) else {
            return Ok(None);
        };
        parent.back_up(valid(score)?, child.index);
        Ok(Some(parent))
    }

    /// Makes room for a frame. Doing so is rare, and is the time to look for an endless line.
    #[cold]
    fn deepen(&mut self, run: &mut Run) -> Result<(), Halt> {
        if let [earlier @ .., last] = &self.frames[..] {
            if earlier.len() >= LONG_LINE && earlier.iter().any(|frame| frame.key == last.key) {
                return Err(Error::Repetition.into());
            }
        }
        Ok(run.meter.reserve(&mut self.frames, 1)?)
    }

    /// Replaces the last child with those of its own children that need a search. When memory runs
    /// out, it changes nothing.
    #[inline]
    fn expand(
        &mut self,
        game: &G,
        window: NullWindow<G::Score>,
        run: &mut Run,
    ) -> Result<Frame<G>, Halt> {
        if self.frames.len() == self.frames.capacity() {
            self.deepen(run)?;
        }
        if game.repetition_score().is_some() {
            self.cycles.reserve(&mut run.meter)?;
        }
        let node = self.children.pop().ok_or(Error::NotStarted)?;
        let Child { ref state, known, index } = node;
        if game.is_chance(state) {
            return Err(Error::Chance.into());
        }
        let (key, player, expanded) = (game.key(state), game.to_move(state), run.stats.expanded);
        let best = if player == Player::Max { G::Score::MIN } else { G::Score::MAX };
        let first = self.children.len();
        let mut frame = Frame { key, known, player, best, best_index: 0, index, first, expanded };
        let (mut count, mut is_cut_off, mut result) = (0, false, Ok(()));
        // Any child that is known to win spares the search of those before it.
        game.moves(
            state,
            #[inline(always)]
            |mv| {
                count += 1;
                if is_cut_off {
                    return;
                }
                let (state, index) = (game.play(state, &mv), count - 1);
                let mut known = match Bounds::of(game, &state) {
                    Ok(known) => known,
                    Err(error) => return fail(&mut result, error),
                };
                let mut verdict = known.verdict(window);
                if verdict.is_none() {
                    if let Some(&stored) = self.table.get(&game.key(&state)) {
                        (known, verdict) = (stored, stored.verdict(window));
                    }
                }
                if let Some(bound) = verdict {
                    frame.back_up(bound, index);
                    is_cut_off = window.winner(bound) == player;
                } else if let Err(reason) =
                    run.meter.push(&mut self.children, Child { state, known, index })
                {
                    fail(&mut result, reason);
                }
            },
        );
        if let Err(halt) = if count == 0 { Err(Error::NoMoves.into()) } else { result } {
            self.children.truncate(first);
            self.children.push(node);
            return Err(halt);
        }
        if game.repetition_score().is_some() {
            self.cycles.enter(key);
        }
        if !is_cut_off {
            self.children[first..].reverse();
        }
        run.stats.expanded += 1;
        run.stats.generated += u64::from(count);
        run.hold(self.frames.len() + self.children.len() + 1);
        Ok(frame)
    }

    /// Puts a finished frame's bound in the table, unless it rests on a repetition.
    #[inline]
    fn record(&mut self, game: &G, frame: &Frame<G>, window: NullWindow<G::Score>, run: &mut Run) {
        let (winner, work) = (window.winner(frame.best), run.stats.expanded - frame.expanded);
        let mut insert = |key, known| {
            let range = match winner {
                Player::Max => Bounds { lower: frame.best, ..known },
                Player::Min => Bounds { upper: frame.best, ..known },
            };
            self.table.insert(key, range, work, run);
        };
        // The frame's bound is the weakest of all that rest on it, so it holds for each of them.
        let unknown = Bounds { lower: G::Score::MIN, upper: G::Score::MAX };
        let has_held = game.repetition_score().map(|score| window.winner(score) == winner);
        if has_held.is_none_or(|has_held| self.cycles.leave(has_held, |key| insert(key, unknown))) {
            insert(frame.key, frame.known);
        }
    }
}
