//! One pass of IDA* on several threads, by sharing out subtrees (after Rao, Kumar and Ramesh, 1987).
//!
//! Every node of the pass that is still to be visited is on one thread's stack or in the pool, and
//! any goal within the bound is optimal, so the cost is the same as on one thread. Unlike the
//! paper's work stealing, a thread takes one subtree at a time and soon hands back what is left of
//! it. All threads then stay near the point that one thread would have reached, so that they find
//! the goal after about as many nodes.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::engine::Engine;
use super::walk::{Arrival, Call, Measure, Node, Pass, Walk};
use crate::error::Halt;
use crate::run::{Meter, Reusable, Run, footprint};
use crate::{Cost, Observer, Problem, SolutionOf, Stats, StopReason};

/// The nodes that a thread expands between two visits to the pool.
const SLICE: u64 = 1024;
/// The slices after which a thread hands back its subtree, even if no other thread is idle.
const SLICES_IN_A_ROW: u32 = 64;

/// What is left of a subtree that was handed back.
struct Job<P: Problem, L: Cost> {
    /// No other job has the same number.
    number: u64,
    path: Vec<(P::State, Arrival<P>)>,
    /// Each node is the root of a subtree, and its ancestors begin the path.
    stack: Vec<Node<P, L>>,
    /// What the states of both owned when it was made.
    owned: usize,
}

/// The jobs of a pass, next last. They outlast a call that is stopped.
pub(super) struct Jobs<P: Problem, L: Cost> {
    jobs: Vec<Job<P, L>>,
    made: u64,
}

impl<P: Problem, L: Cost> Default for Jobs<P, L> {
    fn default() -> Self {
        Self { jobs: Vec::new(), made: 0 }
    }
}

impl<P: Problem, L: Cost> Reusable for Jobs<P, L> {
    fn clear(&mut self, meter: &mut Meter) {
        self.jobs.drain(..).for_each(|job| job.free(meter));
    }
}

impl<P: Problem, L: Cost> Jobs<P, L> {
    /// Empties the stack of `walk` into a new job. The walk's own meter still counts those states.
    fn add(&mut self, walk: &mut Walk<P, L>, meter: &mut Meter) -> Result<(), StopReason> {
        if walk.stack.is_empty() {
            return Ok(());
        }
        self.made += 1;
        let mut job = Job { number: self.made, path: Vec::new(), stack: Vec::new(), owned: 0 };
        let owned = walk.path.footprint() + walk.stack_footprint();
        let room = meter
            .reserve(&mut self.jobs, 1)
            .and_then(|()| meter.grow_to(&mut job.path, walk.path.len()))
            .and_then(|()| meter.grow_to(&mut job.stack, walk.stack.len()))
            .and_then(|()| meter.claim_owned(owned));
        if room.is_err() {
            job.free(meter);
            return room;
        }
        job.owned = owned;
        job.path.extend(walk.path.cloned());
        job.stack.append(&mut walk.stack);
        self.jobs.push(job);
        Ok(())
    }

    /// Moves the next subtree to a thread, if there is one. `pool_meter` counts the jobs.
    fn give(&mut self, to: &mut Worker<P, L>, pool_meter: &mut Meter) -> Result<(), StopReason> {
        let Some(job) = self.jobs.last_mut() else { return Ok(()) };
        let (Worker { walk, run, job: last_job, .. }, depth) = (to, job.next_depth());
        // A job's subtrees come deepest first, so its path stays good for the rest of them.
        if last_job.take() != Some(job.number) {
            walk.path.truncate(0, &mut run.meter);
            for (state, arrival) in &job.path[..depth] {
                if let Some(chain) = walk.path.admit(state, &mut run.meter)? {
                    walk.path.push(run.meter.keep(state.clone())?, arrival.clone(), chain);
                }
            }
        }
        run.meter.reserve(&mut walk.stack, 1)?;
        run.meter.claim_owned(job.stack.last().map_or(0, |node| footprint(&node.state)))?;
        walk.stack.extend(job.stack.pop());
        *last_job = Some(job.number);
        if job.stack.is_empty() {
            self.jobs.pop().into_iter().for_each(|job| job.free(pool_meter));
        }
        Ok(())
    }
}

impl<P: Problem, L: Cost> Job<P, L> {
    fn next_depth(&self) -> usize {
        self.stack.last().map_or(0, |node| node.depth as usize)
    }

    fn free(mut self, meter: &mut Meter) {
        meter.free(&mut self.path);
        meter.free(&mut self.stack);
        meter.release_owned(self.owned);
    }
}

/// What one thread owns.
struct Worker<P: Problem, L: Cost> {
    walk: Walk<P, L>,
    run: Run,
    pass: Pass<L>,
    /// The job whose path it holds.
    job: Option<u64>,
    /// The slices that it has spent on its subtree.
    slices: u32,
}

/// What the threads share.
struct Pool<'a, P: Problem, L: Cost> {
    state: Mutex<PoolState<'a, P, L>>,
    changed: Condvar,
}

struct PoolState<'a, P: Problem, L: Cost> {
    jobs: &'a mut Jobs<P, L>,
    meter: &'a mut Meter,
    nodes_left: u64,
    /// The threads that have a subtree, and those that wait for one.
    busy: usize,
    idle: usize,
    solution: Option<SolutionOf<P>>,
    halt: Option<Halt>,
    /// Whether a subtree was dropped for lack of memory, so that the pass must begin again.
    has_lost_work: bool,
}

impl<P: Problem, L: Cost> PoolState<'_, P, L> {
    fn is_over(&self) -> bool {
        self.solution.is_some() || self.halt.is_some()
    }

    /// An error is final, so it outranks a limit.
    fn stop(&mut self, halt: Halt) {
        if !matches!(self.halt, Some(Halt::Fail(_))) {
            self.halt = Some(halt);
        }
    }
}

impl<'a, P: Problem, L: Cost> Pool<'a, P, L> {
    fn lock(&self) -> MutexGuard<'_, PoolState<'a, P, L>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives the worker a subtree if it has none, and says how many nodes it may expand. It gives
    /// `None` when the pass is over or stopped.
    fn next_slice(&self, worker: &mut Worker<P, L>) -> Option<u64> {
        let mut state = self.lock();
        while worker.walk.stack.is_empty() {
            let PoolState { jobs, meter, busy, solution, halt, .. } = &mut *state;
            if solution.is_some() || halt.is_some() || (jobs.jobs.is_empty() && *busy == 0) {
                self.changed.notify_all();
                return None;
            } else if let Err(reason) = jobs.give(worker, meter) {
                state.stop(reason.into());
            } else if worker.walk.stack.is_empty() {
                state.idle += 1;
                state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
                state.idle -= 1;
            } else {
                *busy += 1;
                worker.slices = 0;
            }
        }
        let nodes = state.nodes_left.min(SLICE);
        state.nodes_left -= nodes;
        Some(nodes)
    }

    /// Takes in how a slice of `nodes` ended, and takes back the worker's subtree if it is time.
    fn end_slice(
        &self,
        worker: &mut Worker<P, L>,
        nodes: u64,
        end: Result<Option<SolutionOf<P>>, Halt>,
    ) {
        let state = &mut *self.lock();
        state.nodes_left += worker.run.nodes_left();
        worker.slices += 1;
        match end {
            Ok(found) => state.solution = state.solution.take().or(found),
            Err(Halt::Stop(StopReason::Nodes)) if nodes > 0 => {}
            Err(halt) => state.stop(halt),
        }
        let is_wanted = state.idle > 0 || worker.slices >= SLICES_IN_A_ROW;
        if worker.walk.stack.is_empty() || is_wanted || state.is_over() {
            worker.run.meter.release_owned(worker.walk.stack_footprint());
            if let Err(reason) = state.jobs.add(&mut worker.walk, state.meter) {
                worker.walk.stack.clear();
                state.has_lost_work = true;
                state.stop(reason.into());
            }
            state.busy -= 1;
            if state.idle > 0 {
                self.changed.notify_all();
            }
        }
    }

    /// Works until the pass is over or stopped. `after_slice` is given the nodes expanded so far.
    fn work<M: Measure<P, Length = L>, O: Observer<P>>(
        &self,
        (run, pass): (Run, Pass<L>),
        call: &mut Call<'_, P, M, O>,
        mut after_slice: impl FnMut(u64),
    ) -> (Stats, Pass<L>) {
        let _guard = StopOnPanic(self);
        let before = run.stats.expanded;
        let mut worker = Worker { walk: Walk::default(), run, pass, job: None, slices: 0 };
        while let Some(nodes) = self.next_slice(&mut worker) {
            worker.run.allow(nodes);
            let end = worker.walk.advance(&mut worker.pass, call, &mut worker.run);
            self.end_slice(&mut worker, nodes, end);
            after_slice(worker.run.stats.expanded - before);
        }
        (worker.run.stats(), worker.pass)
    }
}

/// Keeps the other threads from waiting for ever for one in which the user's code has panicked.
struct StopOnPanic<'p, 'a, P: Problem, L: Cost>(&'p Pool<'a, P, L>);

impl<P: Problem, L: Cost> Drop for StopOnPanic<'_, '_, P, L> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.lock().stop(StopReason::Cancelled.into());
            self.0.changed.notify_all();
        }
    }
}

/// Goes on with the engine's pass, on the calling thread and on one more for each of `helpers`.
pub(super) fn finish_pass<P, M, O>(
    engine: &mut Engine<P, M::Length>,
    (jobs, helpers): (&mut Jobs<P, M::Length>, &mut [M]),
    call: &mut Call<'_, P, M, O>,
    run: &mut Run,
) -> Result<Option<SolutionOf<P>>, Halt>
where
    P: Problem<State: Send, Action: Send> + Sync,
    M: Measure<P> + Send,
    O: Observer<P>,
{
    let moved = engine.walk.stack_footprint();
    jobs.add(&mut engine.walk, &mut run.meter)?;
    run.meter.release_owned(moved);
    let mut runs = run.fork(helpers.len() + 1).into_iter();
    let Some(own) = runs.next() else { return Ok(None) };
    let nodes_left = run.nodes_left();
    let pass = engine.pass;
    let problem = call.problem;
    let meter = &mut run.meter;
    let solution = None;
    let halt = None;
    let state = PoolState {
        jobs: &mut *jobs,
        meter,
        nodes_left,
        busy: 0,
        idle: 0,
        solution,
        halt,
        has_lost_work: false,
    };
    let pool = Pool { state: Mutex::new(state), changed: Condvar::new() };

    let reports = thread::scope(|scope| {
        let pool = &pool;
        let mut helpers = runs.zip(helpers);
        let mut threads = Vec::new();
        // A pass of less than one slice is over before a thread could start. A thread that the
        // system refuses is done without.
        let own = pool.work((own, pass), call, |expanded| {
            for (run, measure) in
                helpers.by_ref().take(if expanded < SLICE { 0 } else { usize::MAX })
            {
                let work = move || {
                    let mut call = Call { problem, measure, observer: &mut () };
                    pool.work((run, pass), &mut call, |_| {})
                };
                threads.extend(thread::Builder::new().spawn_scoped(scope, work));
            }
        });
        let others = threads.into_iter().map(|thread| thread.join());
        let others =
            others.map(|report| report.unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        Vec::from_iter(others.chain([own]))
    });

    let PoolState { solution, halt, has_lost_work, .. } =
        pool.state.into_inner().unwrap_or_else(PoisonError::into_inner);
    run.join(reports.iter().map(|&(stats, _)| stats));
    reports.into_iter().for_each(|(_, pass)| engine.pass.merge(pass));
    if has_lost_work {
        jobs.clear(&mut run.meter);
        engine.has_begun = false;
    }
    match halt {
        Some(Halt::Fail(error)) => Err(error.into()),
        Some(halt) if solution.is_none() => Err(halt),
        _ => Ok(solution),
    }
}
