//! Depth-first iterative deepening and IDA* (both Korf, 1985), which differ only in their
//! [`Measure`].
//!
//! Each pass searches depth first within a bound, and the next bound is the least total that was
//! above it. No solution is below the bound of the pass under way, so the first found is optimal.

use super::walk::{Call, Measure, Pass, Walk};
use crate::error::Halt;
use crate::run::{Meter, Pace, Reusable, Run};
use crate::{Cost, Error, Observer, Problem, SearchResult, SolutionOf, StopReason, cost};

pub(super) struct Engine<P: Problem, L: Cost> {
    /// Last first.
    starts: Vec<P::State>,
    pub(super) walk: Walk<P, L>,
    pub(super) pass: Pass<L>,
    /// Whether the starts of this pass have been put on the stack.
    pub(super) has_begun: bool,
    solution: Option<SolutionOf<P>>,
}

impl<P: Problem, L: Cost> Default for Engine<P, L> {
    fn default() -> Self {
        let walk = Walk::default();
        let pass = Pass::new(L::ZERO, None);
        Self { starts: Vec::new(), walk, pass, has_begun: false, solution: None }
    }
}

impl<P: Problem, L: Cost> Reusable for Engine<P, L> {
    fn clear(&mut self, meter: &mut Meter) {
        self.walk.clear(meter);
        self.starts.clear();
        self.has_begun = false;
        self.solution = None;
    }
}

impl<P: Problem, L: Cost> Engine<P, L> {
    /// Sets up a search in an engine that has been cleared.
    pub(super) fn start(&mut self, starts: impl IntoIterator<Item = P::State>, cutoff: Option<L>) {
        self.starts.extend(starts);
        self.starts.reverse();
        self.pass = Pass::new(L::ZERO, cutoff);
    }

    /// One call of a search on a single thread.
    pub(super) fn run_alone<M: Measure<P, Length = L>, O: Observer<P>>(
        &mut self,
        call: &mut Call<'_, P, M, O>,
        run: &mut Run,
        pace: Pace,
    ) -> SearchResult<P, L> {
        let problem = call.problem;
        let advance = |run: &mut Run| {
            self.advance(call, run, |engine, call, run| {
                engine.walk.advance(&mut engine.pass, call, run)
            })
        };
        let stopped = run.drive(pace, || problem.has_failed(), advance)?;
        self.report(stopped, run)
    }

    /// `finish_pass` goes on with the pass under way until it is over or has found a goal.
    pub(super) fn advance<'a, M: Measure<P, Length = L>, O>(
        &mut self,
        call: &mut Call<'a, P, M, O>,
        run: &mut Run,
        mut finish_pass: impl FnMut(
            &mut Self,
            &mut Call<'a, P, M, O>,
            &mut Run,
        ) -> Result<Option<SolutionOf<P>>, Halt>,
    ) -> Result<(), Halt> {
        let cutoff = self.pass.cutoff;
        cost::check_cutoff(cutoff)?;
        while cutoff.is_none_or(|cutoff| self.pass.bound.beats(cutoff)) {
            if !self.has_begun {
                self.begin_pass(call, &mut run.meter)?;
            }
            self.solution = finish_pass(self, call, run)?;
            let next_bound = match self.pass {
                _ if self.solution.is_some() => return Ok(()),
                Pass { excess: Some(excess), .. } => excess,
                Pass { has_overflowed: true, .. } => cutoff.ok_or(Error::Overflow)?,
                _ => return Ok(()),
            };
            self.pass = Pass::new(next_bound, cutoff);
            self.has_begun = false;
        }
        Err(StopReason::Cutoff.into())
    }

    fn begin_pass<M: Measure<P, Length = L>, O>(
        &mut self,
        call: &mut Call<'_, P, M, O>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        self.walk.clear(meter);
        for start in &self.starts {
            if let Some(estimate) =
                call.measure.estimate(call.problem, start, None, self.pass.cutoff)?
            {
                self.walk.push_start((start, estimate), &mut self.pass, meter)?;
            }
        }
        self.has_begun = true;
        Ok(())
    }

    pub(super) fn report(&self, stopped: Option<StopReason>, run: &Run) -> SearchResult<P, L> {
        Ok(run.report(stopped, self.solution.clone(), || self.pass.bound))
    }
}
