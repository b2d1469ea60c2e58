//! Max-n (Luckhardt and Irani, 1986), with a transposition table.
//!
//! A node's payoffs are those of the first child that is best for the player to move, or at a chance
//! node the average of its children's. Nothing is pruned and moves keep the game's order, as another
//! choice between a player's equal moves could change every other player's payoff.

use super::{MaxNDecision, MaxNObserver};
use crate::Error;
use crate::error::Halt;
use crate::game::checked::{keep_possible, push_moves, replay};
use crate::game::table::Table;
use crate::game::{Decision, Multiplayer, Paranoid};
use crate::run::{Meter, Reusable, Run};

/// The payoffs that a node returns.
#[derive(Clone)]
pub(super) struct NodeValue<P> {
    payoffs: P,
    /// Whether they rest on an estimate made at the horizon.
    estimated: bool,
}

/// A node between its entry and its return.
struct Frame<G: Multiplayer> {
    state: G::State,
    /// The best payoffs so far, or at a chance node their weighted sum.
    best: Option<NodeValue<G::Payoffs>>,
    /// Where its moves begin on the shared stack. While it is on top, they run to the end.
    first: usize,
    next: usize,
    best_move: usize,
    /// Of its moves, if it is a chance node.
    total_weight: Option<f64>,
    /// The nodes generated before its moves were.
    generated: u64,
}

pub(super) struct Engine<G: Multiplayer> {
    frames: Vec<Frame<G>>,
    moves: Vec<G::Move>,
    /// A position's payoffs, and how far ahead they were searched.
    pub(super) table: Table<G::Key, (NodeValue<G::Payoffs>, usize)>,
}

impl<G: Multiplayer> Default for Engine<G> {
    fn default() -> Self {
        Self { frames: Vec::new(), moves: Vec::new(), table: Table::default() }
    }
}

impl<G: Multiplayer> Reusable for Engine<G> {
    fn clear(&mut self, meter: &mut Meter) {
        self.frames.clear();
        self.moves.clear();
        self.table.clear(meter);
    }
}

impl<G: Multiplayer> Engine<G> {
    /// Searches to `depth`, going on from wherever the last call stopped.
    pub(super) fn pass<E: FnMut(&G::State) -> G::Payoffs>(
        &mut self,
        (game, root): (&G, &G::State),
        (depth, evaluate): (usize, &mut Option<E>),
        observer: &mut impl MaxNObserver<G>,
        run: &mut Run,
    ) -> Result<MaxNDecision<G>, Halt> {
        let decision = |root: NodeValue<_>, line| Decision {
            value: root.payoffs,
            line,
            horizon: root.estimated.then_some(depth),
        };
        if self.frames.is_empty() {
            run.meter.reserve(&mut self.frames, 1)?;
            if let Some(value) = self.enter(game, root.clone(), (depth, evaluate), observer)? {
                return Ok(decision(value, Vec::new()));
            }
        }
        loop {
            let draft = depth - self.frames.len();
            let top = self.frames.last_mut().ok_or(Error::NotStarted)?;
            if let Some(mv) = self.moves.get(top.next) {
                top.next += 1;
                let child = game.play(&top.state, mv);
                if let Some(value) = self.enter(game, child, (draft, evaluate), observer)? {
                    self.back_up(game, value)?;
                }
            } else if let Some(mut value) = top.best.take() {
                let total = top.total_weight;
                total.into_iter().for_each(|total| {
                    value.payoffs.as_mut().iter_mut().for_each(|sum| *sum /= total);
                });
                let best = Some(&self.moves[top.best_move]).filter(|_| total.is_none());
                observer.leave(&top.state, valid(&value.payoffs)?, best);
                let best = best.cloned();
                let work = run.stats.generated - top.generated;
                self.table.insert(game.key(&top.state), (value.clone(), draft + 1), work, run);
                self.moves.truncate(top.first);
                self.frames.pop();
                if self.frames.is_empty() {
                    return Ok(decision(value, Vec::from_iter(best)));
                }
                self.back_up(game, value)?;
            } else {
                run.check(game.has_failed())?;
                self.expand(game, run)?;
            }
        }
    }

    /// Gives the payoffs of a node if it needs no search, and otherwise pushes its frame.
    fn enter<E: FnMut(&G::State) -> G::Payoffs>(
        &mut self,
        game: &G,
        state: G::State,
        (draft, evaluate): (usize, &mut Option<E>),
        observer: &mut impl MaxNObserver<G>,
    ) -> Result<Option<NodeValue<G::Payoffs>>, Error> {
        observer.enter(&state);
        let known = match (game.outcome(&state), evaluate) {
            (Some(payoffs), _) => Some(NodeValue { payoffs, estimated: false }),
            (_, Some(evaluate)) if draft == 0 => {
                Some(NodeValue { payoffs: evaluate(&state), estimated: true })
            }
            _ if self.frames.is_empty() => None,
            (_, evaluate) => self.table.get(&game.key(&state)).and_then(|((value, seen), _)| {
                // A result that met no horizon holds at every greater depth too.
                let applies =
                    *seen == draft || (!value.estimated && (*seen < draft || evaluate.is_none()));
                applies.then(|| value.clone())
            }),
        };
        match &known {
            Some(value) => observer.leave(&state, valid(&value.payoffs)?, None),
            None => {
                let first = self.moves.len();
                let best = None;
                let total_weight = None;
                self.frames.push(Frame {
                    state,
                    best,
                    first,
                    next: first,
                    best_move: first,
                    total_weight,
                    generated: 0,
                });
            }
        }
        Ok(known)
    }

    /// Lists the top frame's moves, after making room for a child's frame.
    fn expand(&mut self, game: &G, run: &mut Run) -> Result<(), Halt> {
        run.meter.reserve(&mut self.frames, 1)?;
        // Any player's view has the same moves.
        let rules = &Paranoid::new(game, 0);
        let depth = self.frames.len() - 1;
        let top = &mut self.frames[depth];
        let count = push_moves(rules, &top.state, &mut self.moves, &mut run.meter)?;
        if game.is_chance(&top.state) {
            top.total_weight = Some(keep_possible(rules, &top.state, &mut self.moves, top.first)?);
        } else if depth == 0 {
            replay(rules, &top.state, &self.moves)?;
        }
        top.generated = run.stats.generated;
        run.stats.expanded += 1;
        run.stats.generated += count as u64;
        run.hold(self.frames.len());
        Ok(())
    }

    /// Gives the top frame the payoffs of the move that it has just tried.
    fn back_up(&mut self, game: &G, mut child: NodeValue<G::Payoffs>) -> Result<(), Error> {
        let top = self.frames.last_mut().ok_or(Error::NotStarted)?;
        let old = top.best.take();
        child.estimated |= old.as_ref().is_some_and(|old| old.estimated);
        if old
            .as_ref()
            .is_some_and(|old| old.payoffs.as_ref().len() != child.payoffs.as_ref().len())
        {
            return Err(Error::MissingPayoff);
        }
        if top.total_weight.is_some() {
            let weight = game.probability(&top.state, &self.moves[top.next - 1]);
            for (player, payoff) in child.payoffs.as_mut().iter_mut().enumerate() {
                *payoff =
                    old.as_ref().map_or(0.0, |old| old.payoffs.as_ref()[player]) + weight * *payoff;
            }
        } else {
            let player = game.to_move(&top.state);
            let payoff = *child.payoffs.as_ref().get(player).ok_or(Error::MissingPayoff)?;
            match old.filter(|old| old.payoffs.as_ref()[player] >= payoff) {
                Some(old) => child.payoffs = old.payoffs,
                None => top.best_move = top.next - 1,
            }
        }
        top.best = Some(child);
        Ok(())
    }
}

pub(super) fn valid<P: AsRef<[f64]>>(payoffs: &P) -> Result<&P, Error> {
    if payoffs.as_ref().iter().any(|payoff| payoff.is_nan()) {
        Err(Error::InvalidScore)
    } else {
        Ok(payoffs)
    }
}
