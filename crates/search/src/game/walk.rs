//! Fail-soft alpha-beta (Knuth and Moore, 1975; Fishburn, 1981), which with no cut-offs is minimax.
//!
//! A node's value is exact if it is inside the window that the node inherits, and otherwise a bound.
//! A [`Policy`] may turn it into principal variation search (Marsland and Campbell, 1982): every move
//! but the first is tested with a null window, and searched in full only if it proves better.
//!
//! Unlike the textbook's recursion it keeps its own stack, so it can stop and resume, and depth
//! cannot overflow the thread's. It keeps MAX and MIN nodes apart, as turns need not alternate.
//! `frame.rs` has what a player's node does with a value, and `chance.rs` what a chance node does.

use super::chance::{Average, Progress};
use super::checked::{keep_possible, push_moves, valid};
use super::frame::{Basis, Effect, Frame, NodeValue};
use super::policy::{Entry, Policy, Visit};
use super::report::DecisionOf;
use super::window::Window;
use super::{Cutoff, Decision, Game, Observer};
use crate::Error;
use crate::error::Halt;
use crate::run::{Meter, Reusable, Run};

/// A child's value, the window in which it was searched, and whether it has a line.
type Returned<S> = (NodeValue<S>, Window<S>, bool);

pub(super) struct Walk<G: Game, M> {
    frames: Vec<Frame<G, M>>,
    /// The last is the top frame's.
    states: Vec<G::State>,
    moves: Vec<G::Move>,
    /// One for each frame that is a chance node.
    averages: Vec<Average>,
    /// The best line of each frame, last move first. A better line is swapped up, never copied.
    lines: Vec<Vec<G::Move>>,
    result: Option<NodeValue<G::Score>>,
}

impl<G: Game, M> Default for Walk<G, M> {
    fn default() -> Self {
        let (frames, states, moves, averages, lines) = Default::default();
        Self { frames, states, moves, averages, lines, result: None }
    }
}

impl<G: Game, M> Reusable for Walk<G, M> {
    fn clear(&mut self, _: &mut Meter) {
        self.rewind();
    }
}

impl<G: Game, M> Walk<G, M> {
    /// Goes back to the root, for another pass.
    pub(super) fn rewind(&mut self) {
        self.frames.clear();
        self.states.clear();
        self.moves.clear();
        self.averages.clear();
        self.lines.iter_mut().take(1).for_each(Vec::clear);
        self.result = None;
    }

    /// The decision, or else the best of the root's moves that are fully searched. `horizon` only
    /// labels it.
    pub(super) fn best_so_far(&self, horizon: usize) -> Option<DecisionOf<G>> {
        let root = self.result.or(self.frames.first().map(|root| root.best))?;
        let line: Vec<_> = self.lines.iter().take(1).flatten().rev().cloned().collect();
        let horizon = (root.basis == Basis::Estimate).then_some(horizon);
        (self.result.is_some() || !line.is_empty()).then_some(Decision {
            value: root.value,
            line,
            horizon,
        })
    }

    /// Goes on from wherever the last call stopped, until the root has its value.
    pub(super) fn advance<P: Policy<G, Memo = M>>(
        &mut self,
        (game, root, window): (&G, &G::State, Window<G::Score>),
        policy: &mut P,
        observer: &mut impl Observer<G>,
        run: &mut Run,
    ) -> Result<(), Halt> {
        if self.frames.is_empty() && self.result.is_none() {
            run.meter.reserve(&mut self.frames, 1)?;
            run.meter.reserve(&mut self.states, 1)?;
            let visit =
                Visit { state: root, player: game.to_move(root), depth: 0, window, reduction: 0 };
            match enter(game, &visit, &[], policy, observer)? {
                Entry::Value(value) => self.result = Some(value),
                Entry::Search(memo, floor) => {
                    let frame = Frame::new((visit.player, window), (memo, floor), 0, true, true);
                    self.frames.push(frame);
                    self.states.push(root.clone());
                }
            }
        }
        while let Some(top) = self.frames.last() {
            if top.next < self.moves.len() {
                self.try_moves(game, policy, observer, run)?;
            } else if top.is_expanded {
                self.leave(game, policy, observer, run)?;
            } else {
                run.check(game.has_failed())?;
                self.expand(game, policy, observer, run)?;
            }
        }
        Ok(())
    }

    /// Tries the top frame's moves, until one needs a frame of its own or none is left.
    #[inline]
    fn try_moves<P: Policy<G, Memo = M>>(
        &mut self,
        game: &G,
        policy: &mut P,
        observer: &mut impl Observer<G>,
        run: &mut Run,
    ) -> Result<(), Error> {
        let depth = self.frames.len() - 1;
        let last = self.states.len() - 1;
        let is_chance = game.is_chance(&self.states[last]);
        while self.frames[depth].next < self.moves.len() {
            let top = &mut self.frames[depth];
            let state = &mut self.states[last];
            let window = match self.averages.last_mut().filter(|_| is_chance) {
                Some(average) => {
                    average.next_window((game, state), top, &self.moves, policy.cutoff())
                }
                None if top.next == top.first || top.is_retry => top.window,
                None => {
                    if top.next == top.first + 1 && top.deferred == 0 {
                        let rest = &mut self.moves[top.next..];
                        policy.order_rest(game, state, (top, depth), rest)?;
                    }
                    top.reduction = policy.reduction(&top.memo, top.next - top.first);
                    let scouts = top.window.is_open() && policy.scouts(&top.memo);
                    if scouts { top.window.null(top.player) } else { top.window }
                }
            };
            let keeps_line =
                top.keeps_line && !is_chance && window.is_open() == top.window.is_open();
            let may_wait = top.next > top.first
                && !(top.is_retry || is_chance)
                && top.next + 1 + (top.deferred as usize) < self.moves.len();

            let mv = &self.moves[top.next];
            let mut copy = (!game.make(state, mv)).then(|| game.play(state, mv));
            let child = copy.as_mut().unwrap_or(state);
            let player = game.to_move(child);
            let reduction = top.reduction;
            let visit = Visit { state: child, player, depth: depth + 1, window, reduction };
            let mut value = None;
            if !(may_wait && policy.is_taken(game, &top.memo, child)) {
                top.next += 1;
                match enter(game, &visit, &self.frames, policy, observer)? {
                    Entry::Value(known) => value = Some(known),
                    Entry::Search(memo, floor) => {
                        let node = (player, depth + 1, window, &memo);
                        match (!keeps_line)
                            .then(|| policy.search_at_once(game, child, node, observer, run))
                        {
                            Some(Ok(found @ Some(_))) => value = found,
                            Some(Err(Halt::Fail(error))) => return Err(error),
                            // At a limit too, the node gets a frame, so that it can resume.
                            _ => {
                                let first = self.moves.len();
                                let is_copy = copy.is_some();
                                self.frames.push(Frame::new(
                                    (player, window),
                                    (memo, floor),
                                    first,
                                    is_copy,
                                    keeps_line,
                                ));
                                copy.into_iter().for_each(|state| self.states.push(state));
                                return Ok(());
                            }
                        }
                    }
                }
            }
            if copy.is_none() {
                game.unmake(state, mv);
            }
            if let Some(value) = value {
                self.back_up(game, (value, window, false), policy.cutoff(), observer)?;
            } else {
                let top = &mut self.frames[depth];
                self.moves[top.next..].rotate_left(1);
                top.deferred += 1;
            }
        }
        Ok(())
    }

    /// Lists the top frame's moves, after making room for all that entering a child needs.
    #[inline]
    fn expand<P: Policy<G, Memo = M>>(
        &mut self,
        game: &G,
        policy: &mut P,
        observer: &mut impl Observer<G>,
        run: &mut Run,
    ) -> Result<(), Halt> {
        let depth = self.frames.len() - 1;
        let last = self.states.len() - 1;
        let top = &mut self.frames[depth];
        let state = &mut self.states[last];
        if !top.keeps_line {
            let node = (top.player, depth, top.window, &top.memo);
            if let Some(value) = policy.search_at_once(game, state, node, observer, run)? {
                top.best = value;
                return Ok(self.pop(game, policy.cutoff(), observer)?);
            }
        }
        run.meter.reserve(&mut self.frames, 1)?;
        run.meter.reserve(&mut self.states, 1)?;
        let top = &mut self.frames[depth];
        let state = &mut self.states[last];
        if top.keeps_line {
            let line = run.meter.list_at(&mut self.lines, depth)?;
            line.clear();
            run.meter.reserve(line, 1)?;
        }
        let is_chance = game.is_chance(state);
        run.meter.reserve(&mut self.averages, is_chance.into())?;
        let count = push_moves(game, state, &mut self.moves, &mut run.meter)?;
        if is_chance {
            let total = keep_possible(game, state, &mut self.moves, top.first)?;
            self.averages.push(Average::new(total, game.score_bounds(state))?);
        } else if let Err(halt) =
            policy.order(game, state, (top, depth), (&mut self.moves, top.first), run)
        {
            self.moves.truncate(top.first);
            return Err(halt);
        }
        top.is_expanded = true;
        top.generated = run.stats.generated;
        run.stats.expanded += 1;
        run.stats.generated += count as u64;
        run.hold(self.frames.len());
        Ok(())
    }

    /// Ends a frame that has no move left to try.
    #[inline]
    fn leave<P: Policy<G, Memo = M>>(
        &mut self,
        game: &G,
        policy: &mut P,
        observer: &mut impl Observer<G>,
        run: &mut Run,
    ) -> Result<(), Halt> {
        let depth = self.frames.len() - 1;
        let top = &self.frames[depth];
        let state = &self.states[self.states.len() - 1];
        if top.keeps_line {
            // Room for the parent's move, claimed while stopping is still harmless.
            run.meter.reserve(&mut self.lines[depth], 1)?;
        }
        observer.leave(&top.node(state, depth), valid(top.best.value)?);
        if let Some(tried) = self.moves.get(top.first..=top.best_move) {
            // A helper thread's counts start afresh with each call.
            let work = run.stats.generated.saturating_sub(top.generated);
            policy.record(game, (top, depth), tried, work, run);
        }
        if game.is_chance(state) {
            self.averages.pop();
        }
        Ok(self.pop(game, policy.cutoff(), observer)?)
    }

    /// Pops the top frame, and gives its value to its parent.
    #[inline]
    fn pop(
        &mut self,
        game: &G,
        cutoff: Cutoff,
        observer: &mut impl Observer<G>,
    ) -> Result<(), Error> {
        let Some(top) = self.frames.pop() else { return Ok(()) };
        self.moves.truncate(top.first);
        let Some(parent) = self.frames.last() else {
            self.result = Some(top.best);
            return Ok(());
        };
        if top.is_copy {
            self.states.pop();
        } else if let Some(state) = self.states.last_mut() {
            game.unmake(state, &self.moves[parent.next - 1]);
        }
        self.back_up(game, (top.best, top.inherited, top.keeps_line), cutoff, observer)
    }

    /// Gives the top frame the value of the move that it has just tried.
    #[inline(always)]
    fn back_up(
        &mut self,
        game: &G,
        (child, searched_in, has_line): Returned<G::Score>,
        cutoff: Cutoff,
        observer: &mut impl Observer<G>,
    ) -> Result<(), Error> {
        let depth = self.frames.len() - 1;
        let top = &mut self.frames[depth];
        let state = &self.states[self.states.len() - 1];
        let was_retry = std::mem::take(&mut top.is_retry);
        if let Some(average) = self.averages.last_mut().filter(|_| game.is_chance(state)) {
            top.best.basis = top.best.basis.max(child.basis);
            match average.add(child.value, (!was_retry).then_some(searched_in), top.window)? {
                Progress::Partial(value) => top.best.value = value,
                Progress::SearchAgain => top.retry(),
                Progress::CutOff(bound) => {
                    top.best.value = bound;
                    observer.cut(&top.node(state, depth), &self.moves[top.next..]);
                    self.moves.truncate(top.next);
                }
            }
            return Ok(());
        }
        let effect = top.take(child, searched_in, cutoff);
        if matches!(effect, Effect::None) {
            return Ok(());
        }
        let mv = &self.moves[top.best_move];
        if top.keeps_line {
            if has_line {
                self.lines.swap(depth, depth + 1);
            } else {
                self.lines[depth].clear();
            }
            self.lines[depth].push(mv.clone());
        }
        observer.update(&top.node(state, depth), mv, child.value);
        if matches!(effect, Effect::CutOff) {
            observer.cut(&top.node(state, depth), &self.moves[top.next..]);
            self.moves.truncate(top.next);
        }
        Ok(())
    }
}

/// Finds the value of a node, if it needs no search.
#[inline(always)]
fn enter<G: Game, P: Policy<G>>(
    game: &G,
    visit: &Visit<'_, G>,
    path: &[Frame<G, P::Memo>],
    policy: &mut P,
    observer: &mut impl Observer<G>,
) -> Result<Entry<G::Score, P::Memo>, Error> {
    let node = visit.window.node(visit.state, visit.player, visit.depth);
    observer.enter(&node);
    let entry = match game.outcome(visit.state) {
        Some(value) => Entry::Value(NodeValue { value, basis: Basis::Outcome }),
        None => policy.enter(game, visit, path)?,
    };
    if let Entry::Value(leaf) = &entry {
        observer.leave(&node, valid(leaf.value)?);
    }
    Ok(entry)
}
