//! Refusing a text as soon as it is clear that its tree could never be searched.

use super::error::{Fault, Spot};
use super::token::Tokens;
use crate::memory::{Cost, SEARCHING};
use crate::{BuildError, Tree};

const TOO_LARGE: &str = "expected at most 100000000 nodes and 4 GiB of names";
const TOO_DEEP: &str = "expected at most 100000000 brackets inside one another";
const NO_MEMORY: &str = "there is not enough memory to search a tree this large or this deep";

/// Nesting up to this depth costs too little to be worth checking.
const SHALLOW: usize = 1 << 10;

/// How deep the brackets of a text have gone.
#[derive(Default)]
pub(super) struct Nesting {
    /// The most brackets that have been open at once.
    deepest: usize,
    /// Once the text has proved deep: the most brackets that can be open and all be closed.
    closable: Option<usize>,
}

impl Nesting {
    pub(super) fn deepest(&self) -> usize {
        self.deepest
    }

    /// Makes room for one more open bracket, in a tree that has this many nodes so far.
    #[inline(always)]
    pub(super) fn allow<T>(
        &mut self,
        open: &mut Vec<T>,
        rest: &Tokens<'_>,
        nodes: usize,
        spot: Spot,
    ) -> Result<(), Fault> {
        if open.len() < self.deepest { Ok(()) } else { self.deepen(open, rest, nodes, spot) }
    }

    #[cold]
    fn deepen<T>(
        &mut self,
        open: &mut Vec<T>,
        rest: &Tokens<'_>,
        nodes: usize,
        spot: Spot,
    ) -> Result<(), Fault> {
        self.deepest += 1;
        if self.deepest <= SHALLOW {
            return Ok(());
        }
        if self.deepest > Tree::MAX_NODES {
            return Err(spot.fault(TOO_DEEP));
        }
        if self.deepest > *self.closable.get_or_insert_with(|| rest.closers_left()) {
            return Err(spot.fault("expected fewer open brackets; the rest cannot close so many"));
        }
        if open.len() == open.capacity() {
            afford(&SEARCHING, (nodes, self.deepest), spot)?;
        }
        reserve(open, spot)
    }
}

/// Makes room for one more item.
pub(super) fn reserve<T>(items: &mut Vec<T>, spot: Spot) -> Result<(), Fault> {
    items.try_reserve(1).map_err(|_| spot.fault(NO_MEMORY))
}

/// Whether there is memory for this work on a tree of so many nodes and levels.
pub(super) fn afford(work: &Cost, (nodes, depth): (usize, usize), spot: Spot) -> Result<(), Fault> {
    work.fits(nodes, depth).then_some(()).ok_or(spot.fault(NO_MEMORY))
}

pub(super) fn too_large(error: BuildError, spot: Spot) -> Fault {
    spot.fault(if error == BuildError::OutOfMemory { NO_MEMORY } else { TOO_LARGE })
}
