//! Beam search (Lowerre, 1976): breadth-first search that keeps only the highest-ranked states of
//! each depth.
//!
//! A layer never holds more states than the width, nor two with the same key. The textbook's version
//! looks for a goal. This one keeps the best-scoring state that it generates, in the beam or not.

use std::cmp::Ordering;
use std::iter;
use std::mem::{needs_drop, take};

use super::{BeamObserver, Maximize, Options, Plan};
use crate::error::Halt;
use crate::run::{Meter, Reusable, Run, footprint, guessed_footprint};
use crate::store::{Entry, Nodes};
use crate::{Error, StopReason};

/// The last action on the way to a state, and its parent's place in the trail. The start has none.
type Link<A> = Option<(usize, A)>;

pub(super) struct Layers<P: Maximize> {
    /// The start, until it is stored.
    pub(super) start: Option<P::State>,
    /// The states of this depth, highest ranked first. Their links end the trail.
    layer: Vec<P::State>,
    /// How many of them have been expanded.
    expanded: usize,
    /// The depth of the next layer.
    depth: usize,
    /// The link of every state ever kept.
    trail: Vec<Link<P::Action>>,
    /// The candidates for the next layer, and the rank and place of each.
    candidates: Vec<(Link<P::Action>, P::State)>,
    ranks: Vec<(P::Score, usize)>,
    keys: Nodes<P::Key, ()>,
    /// The bytes that the states of the layer own, and those of the candidates.
    layer_owns: usize,
    candidates_own: usize,
    /// Whether the candidates are being moved to the layer, in which case `ranks` is sorted.
    is_selecting: bool,
    best: Option<Best<P>>,
    pub(super) narrowed: bool,
}

struct Best<P: Maximize> {
    score: P::Score,
    link: Link<P::Action>,
    state: P::State,
}

impl<P: Maximize> Default for Layers<P> {
    fn default() -> Self {
        Self {
            start: None,
            layer: Vec::new(),
            expanded: 0,
            depth: 0,
            trail: Vec::new(),
            candidates: Vec::new(),
            ranks: Vec::new(),
            keys: Nodes::default(),
            layer_owns: 0,
            candidates_own: 0,
            is_selecting: false,
            best: None,
            narrowed: false,
        }
    }
}

impl<P: Maximize> Reusable for Layers<P> {
    fn clear(&mut self, meter: &mut Meter) {
        self.best = None;
        self.narrowed = false;
        self.is_selecting = false;
        self.expanded = 0;
        self.depth = 0;
        self.layer.clear();
        self.trail.clear();
        self.candidates.clear();
        self.ranks.clear();
        self.keys.clear(meter);
        meter.release_owned(take(&mut self.layer_owns) + take(&mut self.candidates_own));
    }
}

impl<P: Maximize> Layers<P> {
    pub(super) fn advance(
        &mut self,
        problem: &P,
        options: &Options<P::Score>,
        run: &mut Run,
        observer: &mut impl BeamObserver<P>,
    ) -> Result<(), Halt> {
        options.target.map(number).transpose()?;
        self.keys.prepare(None, run)?;
        if let Some(start) = &self.start {
            run.meter.push(&mut self.candidates, (None, start.clone()))?;
            self.evaluate(problem, 0, run, observer)?;
            self.start = None;
        }
        loop {
            let best = self.best.as_ref().map(|best| best.score);
            if best.zip(options.target).is_some_and(|(best, target)| best >= target) {
                return Ok(());
            } else if self.expanded < self.layer.len() && !self.is_selecting {
                run.check(problem.has_failed())?;
                self.expand(problem, run, observer)?;
            } else if self.candidates.is_empty() || self.depth >= options.depth {
                return Ok(());
            } else {
                self.select(problem, options, run)?;
            }
        }
    }

    fn expand(
        &mut self,
        problem: &P,
        run: &mut Run,
        observer: &mut impl BeamObserver<P>,
    ) -> Result<(), Halt> {
        let Self { layer, candidates, .. } = self;
        let state = &layer[self.expanded];
        let first = candidates.len();
        let parent = self.trail.len() - layer.len() + self.expanded;
        observer.expanding(state, self.depth - 1);
        let mut room = Ok(());
        let mut owned = 0;
        problem.successors(state, |action, next| {
            room = room.and_then(|()| {
                let bytes = state_footprint(problem, &next, &run.meter);
                run.meter.claim_owned(bytes)?;
                owned += bytes;
                let next = run.meter.trim(next);
                run.meter.push(candidates, (Some((parent, action)), next))
            });
        });
        room.inspect_err(|_| candidates.truncate(first))
            .map_err(Halt::Stop)
            .and_then(|()| self.evaluate(problem, first, run, observer))
            .inspect_err(|_| run.meter.release_owned(owned))?;
        self.candidates_own += owned;
        self.expanded += 1;
        run.stats.expanded += 1;
        run.stats.generated += (self.candidates.len() - first) as u64;
        Ok(())
    }

    /// Ranks and scores the candidates from `first` on or, without the room, drops them.
    fn evaluate(
        &mut self,
        problem: &P,
        first: usize,
        run: &mut Run,
        observer: &mut impl BeamObserver<P>,
    ) -> Result<(), Halt> {
        let room = run.meter.reserve(&mut self.ranks, self.candidates.len() - first);
        room.inspect_err(|_| self.candidates.truncate(first))?;
        for (place, (link, state)) in iter::zip(first.., &self.candidates[first..]) {
            self.ranks.push((number(problem.rank(state))?, place));
            let Some(score) = problem.score(state).map(number).transpose()? else { continue };
            if self.best.as_ref().is_none_or(|best| score > best.score) {
                observer.improved(state, score);
                self.best = Some(Best { score, link: link.clone(), state: state.clone() });
            }
        }
        run.hold(self.trail.len() + self.candidates.len());
        Ok(())
    }

    /// Makes the next layer of the highest-ranked candidates with new keys.
    fn select(
        &mut self,
        problem: &P,
        options: &Options<P::Score>,
        run: &mut Run,
    ) -> Result<(), StopReason> {
        if !self.is_selecting {
            self.layer.clear();
            run.meter.release_owned(take(&mut self.layer_owns));
            if options.revisit {
                self.keys.clear(&mut run.meter);
            }
            // Candidates tend to come best first, so that order is the quickest to sort into. A
            // stable sort would need memory of its own.
            self.ranks.sort_unstable_by(|a, b| {
                b.0.partial_cmp(&a.0).unwrap_or(Ordering::Equal).then(a.1.cmp(&b.1))
            });
            self.ranks.reverse();
            self.expanded = 0;
            self.is_selecting = true;
        }
        while let Some(&(_, place)) = self.ranks.last() {
            self.keys.make_room(run)?;
            let (link, state) = &self.candidates[place];
            let key = problem.key(state);
            if let Entry::Vacant(slot) = self.keys.hashed_entry(&key) {
                if self.layer.len() == options.width {
                    self.narrowed = true;
                    break;
                }
                self.keys.reserve(&key, Some(slot), &mut run.meter)?;
                run.meter.reserve(&mut self.trail, 1)?;
                run.meter.reserve(&mut self.layer, 1)?;
                let owned = state_footprint(problem, state, &run.meter);
                run.meter.claim_owned(owned)?;
                self.layer_owns += owned;
                self.layer.push(state.clone());
                self.trail.push(link.clone());
                self.keys.push(key, (), Some(slot));
            }
            self.ranks.pop();
        }
        self.ranks.clear();
        self.candidates.clear();
        run.meter.release_owned(take(&mut self.candidates_own));
        self.depth += 1;
        self.is_selecting = false;
        Ok(())
    }

    /// The way to the best state so far.
    pub(super) fn plan(&self) -> Option<Plan<P::State, P::Action, P::Score>> {
        self.best.as_ref().map(|Best { score, link, state }| {
            let links = iter::successors(link.as_ref(), |(parent, _)| self.trail[*parent].as_ref());
            let mut actions: Vec<_> = links.map(|(_, action)| action.clone()).collect();
            actions.reverse();
            Plan { actions, state: state.clone(), score: *score }
        })
    }
}

/// A beam's state has no `Hash`, so its key stands in for it. That is made only if a limit needs it.
#[inline]
fn state_footprint<P: Maximize>(problem: &P, state: &P::State, meter: &Meter) -> usize {
    let guess = guessed_footprint::<P::State>();
    let asks_key = needs_drop::<P::State>() && needs_drop::<P::Key>() && meter.is_limited;
    if asks_key { footprint(&problem.key(state)).max(guess) } else { guess }
}

/// A score or a rank, unless it is NaN.
fn number<V: PartialOrd>(value: V) -> Result<V, Error> {
    if value.partial_cmp(&value).is_some() { Ok(value) } else { Err(Error::InvalidScore) }
}
