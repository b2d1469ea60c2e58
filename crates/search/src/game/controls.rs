//! What every game search has in common: limits, an observer, and ways to start and resume.

use std::fmt;

use super::Game;
use crate::{Error, Limits};

pub(super) struct Controls<G: Game, O> {
    /// The start of the search under way, or why there is none. An error is final.
    pub(super) root: Result<G::State, Error>,
    pub(super) limits: Limits,
    pub(super) observer: O,
}

impl<G: Game> Controls<G, ()> {
    pub(super) fn new() -> Self {
        Self { root: Err(Error::NotStarted), limits: Limits::none(), observer: () }
    }
}

impl<G: Game, O> Controls<G, O> {
    pub(super) fn observer<T>(self, observer: T) -> Controls<G, T> {
        Controls { root: self.root, limits: self.limits, observer }
    }

    pub(super) fn debug(&self, name: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct(name).field("limits", &self.limits).finish_non_exhaustive()
    }
}

/// The public methods of a search that has a field `controls` and the methods `reset` and `run`.
///
/// They are inherent, not a trait's, so that users need no import and find them on one page.
macro_rules! controls {
    ($answer:ty) => {
        /// Sets the limits of each call.
        pub fn limits(mut self, limits: Limits) -> Self {
            self.controls.limits = limits;
            self
        }

        /// The limits, to change between calls.
        pub fn limits_mut(&mut self) -> &mut Limits {
            &mut self.controls.limits
        }

        /// The observer, to read or change between calls.
        pub fn observer_mut(&mut self) -> &mut O {
            &mut self.controls.observer
        }

        /// Searches from `start`, reusing the buffers of any earlier search.
        ///
        /// # Errors
        /// If a score is NaN, or a position has neither an outcome nor a move.
        pub fn solve(&mut self, game: &G, start: G::State) -> GameResult<$answer> {
            self.start(start);
            self.resume(game)
        }

        /// Sets up a search for [`resume`](Self::resume) or [`step`](Self::step) to run.
        pub fn start(&mut self, start: G::State) {
            self.controls.root = Ok(start);
            self.reset();
        }

        /// Carries on, with the same game, until there is an answer or a limit is reached.
        ///
        /// # Errors
        /// If the search was never started, and as for [`solve`](Self::solve).
        pub fn resume(&mut self, game: &G) -> GameResult<$answer> {
            self.run_within(game, &self.controls.limits.clone())
        }

        /// Like [`resume`](Self::resume), but stops after one node, with
        /// [`StopReason::Nodes`](crate::StopReason::Nodes).
        ///
        /// # Errors
        /// As for `resume`.
        pub fn step(&mut self, game: &G) -> GameResult<$answer> {
            self.run_within(game, &self.controls.limits.clone().nodes(1))
        }

        fn run_within(&mut self, game: &G, limits: &Limits) -> GameResult<$answer> {
            let root = self.controls.root.clone()?;
            self.run(game, &root, limits).inspect_err(|&error| self.controls.root = Err(error))
        }
    };
}
pub(super) use controls;
