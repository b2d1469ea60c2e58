//! The current path of a depth-first search, which says in constant time whether a state is on it.

use std::hash::{BuildHasher, Hash};

use hashbrown::DefaultHashBuilder;

use crate::StopReason;
use crate::run::{Meter, footprint};

/// A chained hash table. States leave in the reverse of the order in which they came, so the one
/// that leaves is always first in its chain.
pub(super) struct Path<S, T> {
    steps: Vec<Step<S, T>>,
    /// The position of the last step in each chain. Their number is a power of two.
    chains: Vec<u32>,
    hasher: DefaultHashBuilder,
}

struct Step<S, T> {
    state: S,
    /// How the state was reached.
    arrival: T,
    chain: u32,
    /// The position of the step before this one in its chain.
    earlier: u32,
}

/// The position of no step.
const END: u32 = u32::MAX;
/// Chains for each step: so many that a look-up almost always finds an empty one.
const SPREAD: usize = 16;

/// Where a state that is not on the path would go.
#[derive(Clone, Copy)]
pub(super) struct Chain(u32);

impl<S: Clone + Eq + Hash, T: Clone> Path<S, T> {
    pub(super) fn new() -> Self {
        Self { steps: Vec::new(), chains: Vec::new(), hasher: DefaultHashBuilder::default() }
    }

    pub(super) fn len(&self) -> usize {
        self.steps.len()
    }

    pub(super) fn cloned(&self) -> impl Iterator<Item = (S, T)> {
        self.steps.iter().map(|step| (step.state.clone(), step.arrival.clone()))
    }

    /// The path must have been given room by [`admit`](Self::admit).
    #[cold]
    pub(super) fn holds(&self, state: S) -> bool {
        self.vacant_chain(&state).is_none()
    }

    /// The meter must have [kept](Meter::keep) each state that was pushed.
    #[inline]
    pub(super) fn truncate(&mut self, len: usize, meter: &mut Meter) {
        while self.steps.len() > len {
            if let Some(step) = self.steps.pop() {
                self.chains[step.chain as usize] = step.earlier;
                meter.forget(&step.state);
            }
        }
    }

    /// What its states own.
    pub(super) fn footprint(&self) -> usize {
        self.steps.iter().map(|step| footprint(&step.state)).sum()
    }

    /// Makes room for `state`, unless it is on the path already.
    #[inline]
    pub(super) fn admit(
        &mut self,
        state: &S,
        meter: &mut Meter,
    ) -> Result<Option<Chain>, StopReason> {
        if self.steps.len() * SPREAD >= self.chains.len() {
            self.grow(meter)?;
        }
        Ok(self.vacant_chain(state))
    }

    #[inline]
    fn vacant_chain(&self, state: &S) -> Option<Chain> {
        let chain = self.chain(state);
        let mut position = self.chains[chain as usize];
        while let Some(step) = self.steps.get(position as usize) {
            if step.state == *state {
                return None;
            }
            position = step.earlier;
        }
        Some(Chain(chain))
    }

    #[inline]
    pub(super) fn push(&mut self, state: S, arrival: T, Chain(chain): Chain) {
        let earlier = std::mem::replace(&mut self.chains[chain as usize], self.steps.len() as u32);
        self.steps.push(Step { state, arrival, chain, earlier });
    }

    #[inline]
    fn chain(&self, state: &S) -> u32 {
        self.hasher.hash_one(state) as u32 & (self.chains.len() - 1) as u32
    }

    #[cold]
    fn grow(&mut self, meter: &mut Meter) -> Result<(), StopReason> {
        let steps = (self.steps.len() * 2).max(16);
        let chains = u32::try_from(steps * SPREAD).map_err(|_| StopReason::Memory)? as usize;
        meter.grow_to(&mut self.steps, steps)?;
        meter.grow_to(&mut self.chains, chains)?;
        self.chains.clear();
        self.chains.resize(chains, END);
        for position in 0..self.steps.len() {
            let chain = self.chain(&self.steps[position].state);
            let earlier = std::mem::replace(&mut self.chains[chain as usize], position as u32);
            self.steps[position].chain = chain;
            self.steps[position].earlier = earlier;
        }
        Ok(())
    }
}
