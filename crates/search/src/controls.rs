//! The methods that every single-agent search has, so that they all have them in one form.

/// For a type with the fields `limits` and `observer`, and the methods `start` and `run`. `$bound`
/// is the type of its lower bound.
macro_rules! controls {
    ($bound:ty) => {
        /// Sets the limits of each call.
        pub fn limits(self, limits: crate::Limits) -> Self {
            Self { limits, ..self }
        }

        /// The limits, to change between calls.
        pub fn limits_mut(&mut self) -> &mut crate::Limits {
            &mut self.limits
        }

        /// The observer, to read or change between calls.
        pub fn observer_mut(&mut self) -> &mut O {
            &mut self.observer
        }

        /// Searches from `start`, reusing the buffers of any earlier search.
        ///
        /// # Errors
        /// If the problem, a heuristic or an option breaks its contract: see
        /// [`Error`](crate::Error).
        pub fn solve(&mut self, problem: &P, start: P::State) -> crate::SearchResult<P, $bound> {
            self.start([start]);
            self.resume(problem)
        }

        /// Carries on, with the same problem, until there is an answer or a limit is reached. A
        /// node that ran out of memory may be expanded again. An answer or an error is final.
        ///
        /// # Errors
        /// If the search was never [started](Self::start), and as for [`solve`](Self::solve).
        pub fn resume(&mut self, problem: &P) -> crate::SearchResult<P, $bound> {
            self.run(problem, &self.limits.clone())
        }

        /// Like [`resume`](Self::resume), but stops after one node, with
        /// [`StopReason::Nodes`](crate::StopReason::Nodes).
        ///
        /// # Errors
        /// As for `resume`.
        pub fn step(&mut self, problem: &P) -> crate::SearchResult<P, $bound> {
            self.run(problem, &self.limits.clone().nodes(1))
        }
    };
}

pub(crate) use controls;
