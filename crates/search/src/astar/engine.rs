//! A* (Hart, Nilsson and Raphael, 1968). With another order of the open list it is also
//! uniform-cost search, greedy best-first search, weighted A* (Pohl, 1970) and anytime weighted A*
//! (Hansen and Zhou, 2007).
//!
//! Until a cheapest solution is found, some open node lies on one and has its least cost. So the
//! least cost plus estimate among the open nodes is a lower bound, and a goal that A* selects is
//! optimal. A node whose reopening is put off counts as open. Unlike the textbook's loop, this one
//! can ignore goals, to find every state's cost.

use crate::best_first::{BestFirst, Call, Forward, Order};
use crate::cost::Arithmetic;
use crate::error::Halt;
use crate::run::{Meter, Reusable, Run};
use crate::store::NodeId;
use crate::{Cost, Error, Heuristic, Observer, Problem, SolutionOf, StopReason, Storage, cost};

pub(crate) struct Engine<P: Problem, S: Storage<P>> {
    pub(crate) tree: BestFirst<P, S>,
    pub(crate) seeks_goal: bool,
    pub(crate) best: Option<SolutionOf<P>>,
    /// The best goal, or else the expanded node with the least estimate.
    pub(crate) closest: Option<(P::Cost, NodeId)>,
    lower_bound: P::Cost,
    /// When the open nodes may next be scanned for a lower bound, in expansions.
    next_scan: u64,
}

impl<P: Problem, S: Storage<P>> Default for Engine<P, S> {
    fn default() -> Self {
        let tree = BestFirst::default();
        let lower_bound = P::Cost::ZERO;
        Self { tree, seeks_goal: true, best: None, closest: None, lower_bound, next_scan: 0 }
    }
}

impl<P: Problem, S: Storage<P>> Reusable for Engine<P, S> {
    fn clear(&mut self, meter: &mut Meter) {
        self.tree.clear(meter);
        self.best = None;
        self.closest = None;
        self.lower_bound = P::Cost::ZERO;
        self.next_scan = 0;
    }
}

impl<P: Problem, S: Storage<P>> Engine<P, S> {
    pub(crate) fn advance<H: Heuristic<P>, O: Observer<P>>(
        &mut self,
        call: &mut Call<'_, P, H, O, Forward>,
        run: &mut Run,
    ) -> Result<(), Halt> {
        self.tree.prepare(call, run, |_, _, _| Ok(()))?;
        loop {
            self.tree.reopen_outdated(&mut run.meter)?;
            match self.next_goal(call, run)? {
                Some(_) if self.tree.doubts_bound() => self.tree.begin_proof(&mut run.meter)?,
                Some(goal) if self.record_solution(call, goal, run)? => break,
                Some(_) => self.tree.begin_improving(),
                None if self.may_have_missed_goal(call.problem) => {
                    self.tree.begin_proof(&mut run.meter)?;
                }
                None => break,
            }
        }
        self.conclude(call.problem)
    }

    /// Expands nodes until a goal is selected, or none is open.
    #[inline(always)]
    fn next_goal<H: Heuristic<P>, O: Observer<P>>(
        &mut self,
        call: &mut Call<'_, P, H, O, Forward>,
        run: &mut Run,
    ) -> Result<Option<NodeId>, Halt> {
        while let Some(id) = self.tree.select(call.problem, run)? {
            let node = &self.tree.store[id];
            let state = self.tree.store.state(call.problem, id);
            if self.tree.options.order == Order::Cheapest {
                self.lower_bound = cost::max(self.lower_bound, node.total());
            }
            if self.seeks_goal && call.problem.is_goal(&state) {
                return Ok(Some(id));
            }
            let estimate = node.estimate;
            self.tree.expand(call, (id, &state), run, |_, _, _| Ok(()))?;
            if self.closest.is_none_or(|(least, _)| estimate < least) {
                self.closest = Some((estimate, id));
            }
        }
        Ok(None)
    }

    /// A path that was dropped for its cost may be cheap enough by way of a node that was put off.
    fn may_have_missed_goal(&self, problem: &P) -> bool {
        self.tree.has_put_off_nodes() && (self.tree.was_cut || self.tree.has_overflowed(problem))
    }

    /// Keeps the solution that ends at `goal`, and says whether the search is over.
    #[cold]
    fn record_solution<H, O: Observer<P>>(
        &mut self,
        call: &mut Call<'_, P, H, O, Forward>,
        goal: NodeId,
        run: &Run,
    ) -> Result<bool, Error> {
        let solution = self.tree.path(call.problem, goal)?;
        self.tree.options.cutoff = Some(solution.cost);
        self.closest = Some((P::Cost::ZERO, goal));
        let mut is_final = true;
        if self.tree.options.anytime {
            let bound = self.lower_bound(run.stats.expanded);
            call.observer.improved(&solution, bound);
            is_final = !bound.beats(solution.cost);
        }
        self.best = Some(solution);
        self.tree.current = None;
        Ok(is_final)
    }

    /// Having no solution proves that there is none only if no path was dropped for its cost.
    fn conclude(&mut self, problem: &P) -> Result<(), Halt> {
        match self.tree.options.cutoff {
            _ if self.best.is_some() => Ok(()),
            Some(cutoff) if self.tree.was_cut => {
                self.lower_bound = cutoff;
                Err(StopReason::Cutoff.into())
            }
            _ if !self.tree.has_overflowed(problem) => Ok(()),
            _ if self.seeks_goal => Err(Error::Overflow.into()),
            _ => Err(StopReason::Cutoff.into()),
        }
    }

    /// Plain A* selects the least open total as it goes. Any other order has to look for it.
    pub(crate) fn lower_bound(&mut self, expanded: u64) -> P::Cost {
        if !self.seeks_goal || !self.tree.starts.is_empty() {
            return P::Cost::ZERO;
        }
        if self.tree.options.order != Order::Cheapest && expanded >= self.next_scan {
            // Spaced out, so that stepping a search does not take quadratic time.
            self.next_scan = expanded + self.tree.store.len() as u64 / 256;
            self.lower_bound = cost::max(self.lower_bound, self.tree.least_open_total());
        }
        self.lower_bound
    }
}
