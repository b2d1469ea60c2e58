//! The quickest way to force a win, by depth-first iterative deepening (Korf, 1985) on the AND/OR
//! tree of a game.
//!
//! A search finds what a position is worth. Where all wins score alike, a move that keeps the win
//! need not bring it nearer, so a search that plays then runs this race. Each round asks whether the
//! racer can force a won end before a deadline, against every reply and every roll. A node returns a
//! number of moves. If that meets its deadline the win takes no more, and otherwise it takes no fewer.
//! The quickest win never repeats a position, so cycles need no rule here.

use std::hash::Hash;

use super::checked::{keep_possible, list_moves, push_moves, valid};
use super::goal::Goal;
use super::table::Table;
use super::{Game, Player};
use crate::Error;
use crate::error::Halt;
use crate::run::{Meter, Reusable, Run};

/// The length of a win that cannot be forced.
const NEVER: u32 = u32::MAX;
/// To prove a win the quickest can be far harder than to find it. So a race gives up after this many
/// nodes, and [`EFFORT`] more for each that its search expanded.
const LEAST_NODES: u64 = 1 << 16;
const EFFORT: u64 = 32;

/// What is known of the length of a position's quickest win.
#[derive(Clone, Copy)]
pub(super) struct Length {
    at_least: u32,
    at_most: u32,
}

const UNKNOWN: Length = Length { at_least: 1, at_most: NEVER };

/// A node whose moves are being tried.
struct Frame<G: Game, K> {
    state: G::State,
    key: Option<K>,
    known: Length,
    is_racers_turn: bool,
    /// The fewest moves so far at the racer's turn, and otherwise the most.
    length: u32,
    /// Where its moves begin on the shared stack. While it is on top, they run to the end.
    first: usize,
    next: usize,
    /// The nodes expanded before it.
    expanded: u64,
}

/// A race to one goal. It can stop at any node, and go on later with a later last deadline.
pub(super) struct Race<G: Game, K> {
    frames: Vec<Frame<G, K>>,
    moves: Vec<G::Move>,
    pub(super) table: Table<K, Length>,
    /// Of the round under way. No win is quicker.
    deadline: u32,
    expanded: u64,
    /// Where the game lists the root's move that wins most quickly, once that is known.
    pub(super) winner: Option<usize>,
}

impl<G: Game, K> Default for Race<G, K> {
    fn default() -> Self {
        let (frames, moves, table) = Default::default();
        Self { frames, moves, table, deadline: 1, expanded: 0, winner: None }
    }
}

impl<G: Game, K> Reusable for Race<G, K> {
    fn clear(&mut self, meter: &mut Meter) {
        self.frames.clear();
        self.moves.clear();
        self.table.clear(meter);
        self.deadline = 1;
        self.expanded = 0;
        self.winner = None;
    }
}

impl<G: Game, K: Copy + Eq + Hash> Race<G, K> {
    /// Goes on until there is a winner, or no more to try. It is the racer's turn at `root`.
    /// Positions are remembered if they have a `key`.
    pub(super) fn advance(
        &mut self,
        (game, root): (&G, &G::State),
        goal: Goal<impl Sized>,
        mut is_won: impl FnMut(G::Score) -> bool,
        key: impl Fn(&G::State) -> Option<K>,
        run: &mut Run,
    ) -> Result<(), Halt> {
        let last_deadline = goal.most_moves.min(NEVER as usize - 1) as u32;
        let searched = run.stats.expanded.saturating_sub(self.expanded);
        let most_nodes = LEAST_NODES.saturating_add(EFFORT.saturating_mul(searched));
        while self.winner.is_none() && self.deadline <= last_deadline && self.expanded < most_nodes
        {
            let Some(top) = self.frames.last() else {
                self.expand(game, (root.clone(), None, UNKNOWN), goal.racer, run)?;
                continue;
            };
            let Some(mv) = self.moves.get(top.next) else {
                self.leave(run);
                continue;
            };
            let child = game.play(&top.state, mv);
            if let Some(score) = game.outcome(&child) {
                self.back_up(if is_won(valid(score)?) { 0 } else { NEVER });
                continue;
            }
            let moves_left = self.deadline - self.frames.len() as u32;
            let key = (moves_left > 0).then(|| key(&child)).flatten();
            let known = key.and_then(|key| self.table.get(&key)).map_or(UNKNOWN, |(it, _)| *it);
            if known.at_most <= moves_left {
                self.back_up(known.at_most);
            } else if known.at_least > moves_left {
                self.back_up(known.at_least);
            } else {
                self.expand(game, (child, key, known), goal.racer, run)?;
            }
        }
        Ok(())
    }

    /// The move that wins most quickly, once that is known.
    pub(super) fn winning_move(&self, game: &G, root: &G::State) -> Result<Option<G::Move>, Error> {
        let Some(index) = self.winner else { return Ok(None) };
        Ok(list_moves(game, root)?.into_iter().nth(index))
    }

    /// Runs a whole race on what the search's last call left of its limits, and frees its buffers.
    pub(super) fn finish(
        mut self,
        (game, root): (&G, &G::State),
        goal: Goal<G::Score>,
        key: impl Fn(&G::State) -> Option<K>,
        run: &mut Run,
    ) -> Result<Option<G::Move>, Error> {
        let held = run.meter.held();
        let end = self.advance((game, root), goal, |score| goal.is_met_by(score), key, run);
        run.meter.release(run.meter.held() - held);
        match end {
            _ if game.has_failed() => Err(Error::Callback),
            Err(Halt::Fail(error)) => Err(error),
            _ => self.winning_move(game, root),
        }
    }

    /// Gives a node a frame and lists its moves. If a limit stops it, it has changed nothing.
    fn expand(
        &mut self,
        game: &G,
        (state, key, known): (G::State, Option<K>, Length),
        racer: Player,
        run: &mut Run,
    ) -> Result<(), Halt> {
        run.check(game.has_failed())?;
        run.meter.reserve(&mut self.frames, 1)?;
        let first = self.moves.len();
        let count = push_moves(game, &state, &mut self.moves, &mut run.meter)?;
        let is_chance = game.is_chance(&state);
        if is_chance {
            keep_possible(game, &state, &mut self.moves, first)?;
        }
        let is_racers_turn = !is_chance && game.to_move(&state) == racer;
        let length = if is_racers_turn { NEVER } else { 0 };
        let expanded = self.expanded;
        self.frames.push(Frame {
            state,
            key,
            known,
            is_racers_turn,
            length,
            first,
            next: first,
            expanded,
        });
        self.expanded += 1;
        run.stats.expanded += 1;
        run.stats.generated += count as u64;
        Ok(())
    }

    /// Gives the top frame the length after its next move, and drops the rest if that settles it.
    fn back_up(&mut self, after_move: u32) {
        let depth = self.frames.len() as u32;
        let Some(top) = self.frames.last_mut() else { return };
        let length = after_move.saturating_add(1);
        top.length =
            if top.is_racers_turn { top.length.min(length) } else { top.length.max(length) };
        top.next += 1;
        let is_in_time = after_move <= self.deadline - depth;
        if is_in_time == top.is_racers_turn {
            self.moves.truncate(top.next);
        }
    }

    /// Ends a frame that has no move left to try.
    fn leave(&mut self, run: &mut Run) {
        let Some(top) = self.frames.pop() else { return };
        self.moves.truncate(top.first);
        let is_in_time = top.length <= self.deadline - self.frames.len() as u32;
        if let Some(key) = top.key {
            let known = match is_in_time {
                true => Length { at_most: top.length, ..top.known },
                false => Length { at_least: top.length, ..top.known },
            };
            self.table.insert(key, known, self.expanded - top.expanded, run);
        }
        if !self.frames.is_empty() {
            self.back_up(top.length);
        } else if is_in_time {
            self.winner = Some(top.next - 1);
        } else {
            self.deadline = top.length;
        }
    }
}
