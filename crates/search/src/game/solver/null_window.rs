//! Null-window alpha-beta with a transposition table: Pearl's Test (1980), with memory as in MTD
//! (Plaat, Schaeffer, Pijls and de Bruin, 1996).
//!
//! It finds on which side of a target a position's value lies, and returns a true bound that shows
//! it. All of a node's children are looked up before any is searched (enhanced transposition
//! cut-offs). Its stacks take the place of recursion, so it can stop at any node and go on later.

use std::cmp::Reverse;

use super::bounds::{Bounds, NullWindow};
use super::cycles::Cycles;
use super::ordering::MoveOrder;
use crate::Error;
use crate::error::{Halt, fail};
use crate::game::checked::valid;
use crate::game::history::Slot;
use crate::game::table::{Origin, Table};
use crate::game::{Keyed, Player, Score};
use crate::run::{Meter, Reusable, Run};

/// A line of play is checked for a cycle that no rule ends only once it is this long.
const LONG_LINE: usize = 1024;

/// A position that neither the rules nor the table decide.
struct Node<G: Keyed> {
    /// It is dropped once the node is expanded.
    state: Option<G::State>,
    known: Bounds<G::Score>,
    /// The move that led to it.
    mv: Option<Slot>,
    /// Where the game listed that move.
    index: u32,
    merit: i64,
}

/// A node whose children are being searched.
struct Frame<G: Keyed> {
    key: G::Key,
    player: Player,
    /// The best bound of its children so far.
    best: G::Score,
    /// Where it stands among the nodes.
    place: usize,
    /// Where its children begin.
    first: usize,
    /// The nodes expanded before it.
    expanded: u64,
}

impl<G: Keyed> Frame<G> {
    /// Takes in a child's bound, and says whether that is a cut-off.
    #[inline]
    fn back_up(&mut self, bound: G::Score, window: NullWindow<G::Score>) -> bool {
        let is_cut_off = window.winner(bound) == self.player;
        if is_cut_off || self.player.prefers(bound, self.best) {
            self.best = bound;
        }
        is_cut_off
    }
}

pub(super) struct NullWindowSearch<G: Keyed> {
    frames: Vec<Frame<G>>,
    /// The root, and then each frame's children in the order in which they are searched.
    nodes: Vec<Node<G>>,
    /// The place of the node to search next.
    next: usize,
    /// The index of the move that caused the latest cut-off.
    cutting_move: u32,
    order: MoveOrder,
    /// Used only in a game that has a repetition score.
    cycles: Cycles<G::Key>,
    pub(super) table: Table<G::Key, Bounds<G::Score>>,
}

impl<G: Keyed> Default for NullWindowSearch<G> {
    fn default() -> Self {
        let (frames, nodes, order, cycles, table) = Default::default();
        Self { frames, nodes, next: 0, cutting_move: 0, order, cycles, table }
    }
}

impl<G: Keyed> Reusable for NullWindowSearch<G> {
    fn clear(&mut self, meter: &mut Meter) {
        self.frames.clear();
        self.nodes.clear();
        self.next = 0;
        self.order.clear();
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
        if self.nodes.is_empty() {
            let state = Some(root.clone());
            let known = Bounds::of(game, root)?;
            run.meter.push(&mut self.nodes, Node { state, known, mv: None, index: 0, merit: 0 })?;
        }
        let bound = match window.player {
            Player::Max => self.search::<true>(game, window.target, run),
            Player::Min => self.search::<false>(game, window.target, run),
        }?;
        self.nodes.clear();
        Ok((bound, self.cutting_move as usize))
    }

    /// It is compiled for each side that can ask, so that the choice of `>` or `>=` costs nothing.
    fn search<const MAX_ASKS: bool>(
        &mut self,
        game: &G,
        target: G::Score,
        run: &mut Run,
    ) -> Result<G::Score, Halt> {
        let window =
            NullWindow { player: if MAX_ASKS { Player::Max } else { Player::Min }, target };
        loop {
            run.check(game.has_failed())?;
            let mut expanded = run.stats.expanded;
            let mut bound = if let Some(score) = self.repetition(game) {
                valid(score)?
            } else {
                let frame = self.expand::<MAX_ASKS>(game, window, run)?;
                if self.nodes.len() > frame.first {
                    self.next = frame.first;
                    self.frames.push(frame);
                    continue;
                }
                self.record(game, &frame, window, run);
                frame.best
            };
            // The node at `next` is decided, by a search that began after `expanded` nodes.
            loop {
                let Some(parent) = self.frames.last_mut() else { return Ok(bound) };
                if parent.back_up(bound, window) {
                    self.cutting_move = self.nodes[self.next].index;
                    if self.next > parent.first {
                        let tried = self.nodes[parent.first..=self.next].iter().map(|it| it.mv);
                        let previous = self.nodes[parent.place].mv;
                        let wasted = expanded - parent.expanded;
                        self.order.learn(previous, tried, wasted, &mut run.meter);
                    }
                } else if self.next + 1 < self.nodes.len() {
                    self.next += 1;
                    break;
                }
                let Some(frame) = self.frames.pop() else { return Ok(bound) };
                self.nodes.truncate(frame.first);
                self.record(game, &frame, window, run);
                self.next = frame.place;
                bound = frame.best;
                expanded = frame.expanded;
            }
        }
    }

    /// The score of the next node, if it repeats a position.
    #[inline]
    fn repetition(&mut self, game: &G) -> Option<G::Score> {
        let score = game.repetition_score()?;
        self.cycles.repeats(&game.key(self.nodes[self.next].state.as_ref()?)).then_some(score)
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

    /// Adds those children of the next node that need a search. When memory runs out, it changes
    /// nothing.
    #[inline]
    fn expand<const MAX_ASKS: bool>(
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
        let place = self.next;
        let first = self.nodes.len();
        let node = &mut self.nodes[place];
        let state = node.state.take().ok_or(Error::NotStarted)?;
        let previous = node.mv;
        if game.is_chance(&state) {
            return Err(Error::Chance.into());
        }
        let key = game.key(&state);
        let player = game.to_move(&state);
        let expanded = run.stats.expanded;
        let best = if player == Player::Max { G::Score::MIN } else { G::Score::MAX };
        let mut frame = Frame { key, player, best, place, first, expanded };
        let mut count = 0;
        let mut is_cut_off = false;
        let mut result = Ok(());
        let mut is_sorted = true;
        let mut last_merit = i64::MAX;
        // Any child that is known to win spares the search of those before it.
        game.moves(
            &state,
            #[inline(always)]
            |mv| {
                count += 1;
                if is_cut_off {
                    return;
                }
                let state = game.play(&state, &mv);
                let index = count - 1;
                let mut known = match Bounds::of(game, &state) {
                    Ok(known) => known,
                    Err(error) => return fail(&mut result, error),
                };
                let mut verdict = known.verdict(window);
                if verdict.is_none() {
                    if let Some((&stored, origin)) = self.table.get(&game.key(&state)) {
                        known = match origin {
                            Origin::ThisSearch => stored,
                            Origin::EarlierSearch => stored.after_any_moves(game),
                        };
                        verdict = known.verdict(window);
                    }
                }
                if let Some(bound) = verdict {
                    is_cut_off = frame.back_up(bound, window);
                    self.cutting_move = index;
                    return;
                }
                let mv = Slot::of(game, player, &mv);
                let merit = self.order.merit(previous, mv, index);
                is_sorted &= merit <= last_merit;
                last_merit = merit;
                let child = Node { state: Some(state), known, mv, index, merit };
                if let Err(reason) = run.meter.push(&mut self.nodes, child) {
                    fail(&mut result, reason);
                }
            },
        );
        if let Err(halt) = if count == 0 { Err(Error::NoMoves.into()) } else { result } {
            self.nodes.truncate(first);
            self.nodes[place].state = Some(state);
            return Err(halt);
        }
        if game.repetition_score().is_some() {
            self.cycles.enter(key);
        }
        run.stats.expanded += 1;
        run.stats.generated += u64::from(count);
        run.hold(self.nodes.len());
        if is_cut_off {
            self.nodes.truncate(first);
        } else if !is_sorted {
            self.nodes[first..].sort_unstable_by_key(|child| Reverse(child.merit));
        }
        Ok(frame)
    }

    /// Puts a finished frame's bound in the table, unless it rests on a repetition.
    #[inline(always)]
    fn record(&mut self, game: &G, frame: &Frame<G>, window: NullWindow<G::Score>, run: &mut Run) {
        let winner = window.winner(frame.best);
        let work = run.stats.expanded - frame.expanded;
        let mut insert = |key, known: Bounds<_>| {
            self.table.insert(key, known.narrowed(winner, frame.best), work, run);
        };
        // The frame's bound is the weakest of all that rest on it, so it holds for each of them.
        let has_held = game.repetition_score().map(|score| window.winner(score) == winner);
        let settle = |key| insert(key, Bounds::UNKNOWN);
        if has_held.is_none_or(|has_held| self.cycles.leave(has_held, settle)) {
            insert(frame.key, self.nodes[frame.place].known);
        }
    }
}
