//! The loop of beam search. Whatever stops it leaves it ready to go on.

use std::cmp::Ordering;
use std::hash::BuildHasher;
use std::iter;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::{BeamObserver, BeamReport, BeamResult, Maximize, Options, Plan};
use crate::budget::{Budget, Meter};
use crate::error::Halt;
use crate::{Error, Limits, Stats, StopReason};

/// The last action on the way to a state, and its parent's place in the trail. The start has none.
type Link<A> = Option<(usize, A)>;

pub(super) struct Layers<P: Maximize> {
    /// Why it cannot run. An error is final.
    fault: Option<Error>,
    /// The start, until it is stored.
    start: Option<P::State>,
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
    keys: HashTable<P::Key>,
    hasher: DefaultHashBuilder,
    best: Option<Best<P>>,
    narrowed: bool,
    meter: Meter,
    stats: Stats,
}

struct Best<P: Maximize> {
    score: P::Score,
    link: Link<P::Action>,
    state: P::State,
}

impl<P: Maximize> Layers<P> {
    pub(super) fn new() -> Self {
        Self {
            fault: Some(Error::NotStarted),
            start: None,
            layer: Vec::new(),
            expanded: 0,
            depth: 0,
            trail: Vec::new(),
            candidates: Vec::new(),
            ranks: Vec::new(),
            keys: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            best: None,
            narrowed: false,
            meter: Meter::new(&Limits::none()),
            stats: Stats::default(),
        }
    }

    pub(super) fn restart(&mut self, start: P::State, limits: &Limits) {
        if self.meter.is_cramped(limits) {
            *self = Self::new();
        }
        (self.fault, self.start, self.best, self.narrowed) = (None, Some(start), None, false);
        (self.expanded, self.depth, self.stats) = (0, 0, Stats::default());
        self.layer.clear();
        self.trail.clear();
        self.candidates.clear();
        self.ranks.clear();
        self.keys.clear();
        self.meter.reset_peak();
    }

    pub(super) fn run(
        &mut self,
        problem: &P,
        options: &Options<P::Score>,
        limits: &Limits,
        observer: &mut impl BeamObserver<P>,
    ) -> BeamResult<P> {
        let end = match self.fault {
            Some(error) => Err(error.into()),
            None => self.search(problem, options, limits, observer),
        };
        match end {
            Ok(()) => Ok(self.report(None)),
            Err(Halt::Stop(reason)) => Ok(self.report(Some(reason))),
            Err(Halt::Fail(error)) => Err(*self.fault.insert(error)),
        }
    }

    fn search(
        &mut self,
        problem: &P,
        options: &Options<P::Score>,
        limits: &Limits,
        observer: &mut impl BeamObserver<P>,
    ) -> Result<(), Halt> {
        options.target.map(number).transpose()?;
        let mut budget = Budget::start(limits, self.stats.expanded);
        self.meter.set_limit(limits);
        if let Some(start) = &self.start {
            self.meter.push(&mut self.candidates, (None, start.clone()))?;
            self.judge(problem, 0, observer)?;
            self.start = None;
        }
        loop {
            let best = self.best.as_ref().map(|best| best.score);
            if best.zip(options.target).is_some_and(|(best, target)| best >= target) {
                return Ok(());
            } else if self.expanded < self.layer.len() {
                budget.check(self.stats.expanded)?;
                self.expand(problem, observer)?;
            } else if self.candidates.is_empty() || self.depth >= options.depth {
                return Ok(());
            } else {
                self.select(problem, options)?;
            }
        }
    }

    fn expand(&mut self, problem: &P, observer: &mut impl BeamObserver<P>) -> Result<(), Halt> {
        let Self { layer, candidates, meter, .. } = self;
        let (state, first) = (&layer[self.expanded], candidates.len());
        let parent = self.trail.len() - layer.len() + self.expanded;
        observer.expanding(state, self.depth - 1);
        let mut room = Ok(());
        problem.successors(state, |action, next| {
            room = room.and_then(|()| meter.push(candidates, (Some((parent, action)), next)));
        });
        room.inspect_err(|_| candidates.truncate(first))?;
        self.judge(problem, first, observer)?;
        self.expanded += 1;
        self.stats.expanded += 1;
        self.stats.generated += (self.candidates.len() - first) as u64;
        Ok(())
    }

    /// Ranks and scores the candidates from `first` on or, without the room, drops them.
    fn judge(
        &mut self,
        problem: &P,
        first: usize,
        observer: &mut impl BeamObserver<P>,
    ) -> Result<(), Halt> {
        let room = self.meter.reserve(&mut self.ranks, self.candidates.len() - first);
        room.inspect_err(|_| self.candidates.truncate(first))?;
        for (place, (link, state)) in iter::zip(first.., &self.candidates[first..]) {
            self.ranks.push((number(problem.rank(state))?, place));
            let Some(score) = problem.score(state).map(number).transpose()? else { continue };
            if self.best.as_ref().is_none_or(|best| score > best.score) {
                observer.improved(state, score);
                self.best = Some(Best { score, link: link.clone(), state: state.clone() });
            }
        }
        let stored = self.trail.len() + self.candidates.len();
        self.stats.stored = self.stats.stored.max(stored as u64);
        Ok(())
    }

    /// Makes the next layer of the highest-ranked candidates with new keys.
    fn select(&mut self, problem: &P, options: &Options<P::Score>) -> Result<(), StopReason> {
        self.layer.clear();
        self.expanded = 0;
        if options.revisit {
            self.keys.clear();
        }
        let most = options.width.min(self.ranks.len());
        self.meter.reserve(&mut self.layer, most)?;
        self.meter.reserve(&mut self.trail, most)?;
        self.reserve_keys(most)?;

        // A stable sort would need memory of its own.
        self.ranks.sort_unstable_by(|a, b| {
            b.0.partial_cmp(&a.0).unwrap_or(Ordering::Equal).then(a.1.cmp(&b.1))
        });
        for (_, place) in self.ranks.drain(..) {
            let (link, state) = &self.candidates[place];
            let key = problem.key(state);
            let hash = self.hasher.hash_one(&key);
            if self.keys.find(hash, |kept| *kept == key).is_some() {
                continue;
            }
            if self.layer.len() == most {
                self.narrowed = true;
                break;
            }
            self.keys.insert_unique(hash, key, |kept| self.hasher.hash_one(kept));
            self.layer.push(state.clone());
            self.trail.push(link.clone());
        }
        self.candidates.clear();
        self.depth += 1;
        Ok(())
    }

    fn reserve_keys(&mut self, extra: usize) -> Result<(), StopReason> {
        let Self { keys, hasher, meter, .. } = self;
        if keys.capacity() - keys.len() >= extra {
            return Ok(());
        }
        // hashbrown fills seven eighths of a power of two of slots, each with a control byte.
        let slots = ((keys.len() + extra).max(16) * 8 / 7 + 1).next_power_of_two();
        if slots * (size_of::<P::Key>() + 1) + 32 > meter.room() {
            return Err(StopReason::Memory);
        }
        let old = keys.allocation_size();
        keys.try_reserve(extra, |key| hasher.hash_one(key)).map_err(|_| StopReason::Memory)?;
        meter.count(keys.allocation_size());
        meter.release(old);
        Ok(())
    }

    fn report(&self, stopped: Option<StopReason>) -> BeamReport<P::State, P::Action, P::Score> {
        let best = self.best.as_ref().map(|Best { score, link, state }| {
            let links = iter::successors(link.as_ref(), |(parent, _)| self.trail[*parent].as_ref());
            let mut actions: Vec<_> = links.map(|(_, action)| action.clone()).collect();
            actions.reverse();
            Plan { actions, state: state.clone(), score: *score }
        });
        let stats = Stats { memory: self.meter.peak(), ..self.stats };
        BeamReport { best, stopped, narrowed: self.narrowed, stats }
    }
}

/// A score or a rank, unless it is NaN.
fn number<V: PartialOrd>(value: V) -> Result<V, Error> {
    if value.partial_cmp(&value).is_some() { Ok(value) } else { Err(Error::InvalidScore) }
}
