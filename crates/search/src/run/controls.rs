//! What every search can be told to do.

use crate::Limits;

/// A search of the problem or game `P` that can be limited, stepped and resumed. Every search value
/// of this crate is one, so this is the bound for code that takes any of them.
///
/// Each also has these methods as its own, so calling them needs no import.
#[expect(clippy::missing_errors_doc, reason = "each search's own method says when it fails")]
pub trait Search<P> {
    /// Where it starts.
    type State;
    /// What [`start`](Self::start) takes: a list of states for a path, and otherwise one.
    type Starts;
    /// What it found, or why it stopped, with its statistics.
    type Report;

    /// The limits, to change between calls.
    fn limits_mut(&mut self) -> &mut Limits;

    /// Sets up a search, for `resume` or `step` to run.
    fn start(&mut self, starts: Self::Starts);

    /// Searches from `start`, until there is an answer or a limit is reached.
    fn solve(&mut self, problem: &P, start: Self::State) -> Result<Self::Report, crate::Error>;

    /// Carries on after a limit.
    fn resume(&mut self, problem: &P) -> Result<Self::Report, crate::Error>;

    /// Carries on for one node.
    fn step(&mut self, problem: &P) -> Result<Self::Report, crate::Error>;
}

/// Makes a [`Search`] of a type with the fields `run` and `observer`, and the methods `start` and
/// `advance`. `$starts` turns one state into what `start` takes, of which `$Starts` is one type.
macro_rules! controls {
    ([$($bounds:tt)*] $search:ty, $P:ident -> $report:ty, $starts:expr => $Starts:ty) => {
        impl<$($bounds)*> $search {
            /// Sets the limits of each call.
            pub fn limits(mut self, limits: crate::Limits) -> Self {
                self.run.limits = limits;
                self
            }

            /// The limits, to change between calls.
            pub fn limits_mut(&mut self) -> &mut crate::Limits {
                &mut self.run.limits
            }

            /// The observer, to read or change between calls.
            pub fn observer_mut(&mut self) -> &mut O {
                &mut self.observer
            }

            /// Searches from `start`, reusing the buffers of any earlier search.
            ///
            /// # Errors
            /// If the problem, or anything else that the search was given, breaks its contract: see
            /// [`Error`](crate::Error).
            pub fn solve(&mut self, problem: &$P, start: $P::State) -> Result<$report, crate::Error> {
                self.start($starts(start));
                self.resume(problem)
            }

            /// Carries on, with the same problem, until there is an answer or a limit is reached. A
            /// node that ran out of memory may be expanded again. An answer or an error is final.
            ///
            /// # Errors
            /// If the search was never [started](Self::start), and as for [`solve`](Self::solve).
            pub fn resume(&mut self, problem: &$P) -> Result<$report, crate::Error> {
                self.advance(problem, crate::run::Pace::Resume)
            }

            /// Like [`resume`](Self::resume), but stops after one node, with
            /// [`StopReason::Nodes`](crate::StopReason::Nodes).
            ///
            /// # Errors
            /// As for `resume`.
            pub fn step(&mut self, problem: &$P) -> Result<$report, crate::Error> {
                self.advance(problem, crate::run::Pace::Step)
            }
        }

        impl<$($bounds)*> crate::Search<$P> for $search {
            type State = $P::State;
            type Starts = $Starts;
            type Report = $report;

            fn start(&mut self, starts: $Starts) {
                self.start(starts);
            }
            fn limits_mut(&mut self) -> &mut crate::Limits {
                self.limits_mut()
            }
            fn solve(&mut self, problem: &$P, start: $P::State) -> Result<$report, crate::Error> {
                self.solve(problem, start)
            }
            fn resume(&mut self, problem: &$P) -> Result<$report, crate::Error> {
                self.resume(problem)
            }
            fn step(&mut self, problem: &$P) -> Result<$report, crate::Error> {
                self.step(problem)
            }
        }
    };
}

pub(crate) use controls;
