//! Repeated positions in a null-window search, kept right together with the table.
//!
//! In any one test the score of a repetition satisfies one side, the defender. A result in its favour
//! may rest on a position that is still being searched, so it is only assumed, as in Liu and Smolka's
//! local fixed points (1998). Assumed results are found again like any other, which keeps the work
//! polynomial. They are dropped if the attacker wins a position above them, and go into the table once
//! all that they rest on has held, as a component is closed in Tarjan's algorithm. The attacker's wins
//! never rest on a repetition. So the table holds nothing that depends on the way to a position.

use std::hash::Hash;

use crate::StopReason;
use crate::game::table::hash;
use crate::run::Meter;

const NONE: usize = usize::MAX;

pub(super) struct Cycles<K> {
    /// The positions being searched and those assumed to hold, oldest first. Each has the place of
    /// the one before it in its chain.
    assumed: Vec<(K, usize)>,
    /// A hash table of the newest place in each chain. Its length is a power of two.
    chains: Vec<usize>,
    /// One for each position being searched.
    open: Vec<Open>,
}

struct Open {
    place: usize,
    /// The oldest place on which its result rests.
    rests_on: usize,
}

impl<K> Default for Cycles<K> {
    fn default() -> Self {
        Self { assumed: Vec::new(), chains: Vec::new(), open: Vec::new() }
    }
}

impl<K: Copy + Eq + Hash> Cycles<K> {
    pub(super) fn clear(&mut self) {
        self.assumed.clear();
        self.chains.clear();
        self.open.clear();
    }

    /// Whether a position is assumed to hold, in which case the one being searched now rests on it.
    pub(super) fn repeats(&mut self, key: &K) -> bool {
        let mut place = self.chains.get(self.chain(key)).copied().unwrap_or(NONE);
        while let Some((other, before)) = self.assumed.get(place) {
            if other == key {
                self.rest_on(place);
                return true;
            }
            place = *before;
        }
        false
    }

    /// Makes room to [`enter`](Self::enter) a position.
    pub(super) fn reserve(&mut self, meter: &mut Meter) -> Result<(), StopReason> {
        meter.reserve(&mut self.assumed, 1)?;
        meter.reserve(&mut self.open, 1)?;
        if self.assumed.len() == self.chains.len() {
            meter.lengthen(&mut self.chains, (2 * self.assumed.len()).max(8), || NONE)?;
            self.chains.fill(NONE);
            (0..self.assumed.len()).for_each(|place| self.link(place));
        }
        Ok(())
    }

    pub(super) fn enter(&mut self, key: K) {
        let place = self.assumed.len();
        self.assumed.push((key, NONE));
        self.link(place);
        self.open.push(Open { place, rests_on: place });
    }

    /// Ends the search of a position, and says whether its result is final. If it is the defender's,
    /// `settle` is given each assumed position that is final with it.
    pub(super) fn leave(&mut self, has_held: bool, mut settle: impl FnMut(K)) -> bool {
        let Some(Open { place, rests_on }) = self.open.pop() else { return true };
        if has_held && rests_on < place {
            self.rest_on(rests_on);
            return false;
        }
        for above in (place..self.assumed.len()).rev() {
            let (key, before) = self.assumed[above];
            let chain = self.chain(&key);
            self.chains[chain] = before;
            if has_held && above > place {
                settle(key);
            }
        }
        self.assumed.truncate(place);
        true
    }

    fn rest_on(&mut self, place: usize) {
        if let Some(top) = self.open.last_mut() {
            top.rests_on = top.rests_on.min(place);
        }
    }

    fn link(&mut self, place: usize) {
        let chain = self.chain(&self.assumed[place].0);
        self.assumed[place].1 = std::mem::replace(&mut self.chains[chain], place);
    }

    fn chain(&self, key: &K) -> usize {
        hash(key) as usize & self.chains.len().wrapping_sub(1)
    }
}
