//! The check of a heuristic: breadth-first search records the edges, and then uniform-cost search
//! back from the goals gives each state's true cost.
//!
//! The graph may be only a part of the problem. A cost within it is that of a real path, so any
//! estimate above it is a real overestimate.

use super::{EXAMPLES, Findings, Inconsistency, Overestimate};
use crate::cost::Arithmetic;
use crate::error::Halt;
use crate::heuristic::evaluate;
use crate::incoming::Incoming;
use crate::run::{Meter, Run};
use crate::store::{Entry, NodeId, Record, Store};
use crate::{
    AStar, Context, Cost, Dense, Error, Hashed, Heuristic, Indexed, Limits, Observer, Parent,
    Problem, Stats, StopReason, Visit, Zero, cost,
};

pub(super) struct Graph<'a, P: Problem> {
    problem: &'a P,
    nodes: Store<P, Hashed, Node<P::Cost>>,
    /// Where each edge comes from, and its cost. Free edges lead from the goals to the finish.
    edges: Incoming<(NodeId, P::Cost)>,
    inconsistent: Vec<Inconsistency<P::State, P::Cost>>,
}

struct Node<C> {
    /// `None` for a dead end.
    estimate: Option<C>,
}

impl<C> Record for Node<C> {}

/// The number of a node, or 0 for the finish.
fn vertex(node: Option<NodeId>) -> usize {
    node.map_or(0, |NodeId(id)| id as usize + 1)
}

impl<'a, P: Problem> Graph<'a, P> {
    pub(super) fn new(problem: &'a P) -> Self {
        let (nodes, edges, inconsistent) = Default::default();
        Self { problem, nodes, edges, inconsistent }
    }

    pub(super) fn explore(
        &mut self,
        heuristic: &mut impl Heuristic<P>,
        starts: impl IntoIterator<Item = P::State>,
        run: &mut Run,
    ) -> Result<(), Halt> {
        let problem = self.problem;
        for start in starts {
            self.reach(heuristic, start, None, &mut run.meter)?;
        }
        while run.stats.expanded < self.nodes.len() as u64 {
            run.check(problem.has_failed())?;
            self.nodes.make_room(run)?;
            let from = NodeId(run.stats.expanded as u32);
            let state = self.nodes.state(problem, from);
            let estimate = self.nodes[from].estimate;
            run.stats.expanded += 1;
            let mut result = Ok(());
            problem.successors(&state, |action, next, step| {
                run.stats.generated += 1;
                result = result.and_then(|()| {
                    let action = &action;
                    let parent =
                        estimate.map(|estimate| Parent { state: &state, action, estimate });
                    let to = self.reach(heuristic, next, parent, &mut run.meter)?;
                    self.join(from, to, step, &mut run.meter)
                });
            });
            result?;
        }
        Ok(())
    }

    fn reach(
        &mut self,
        heuristic: &mut impl Heuristic<P>,
        state: P::State,
        parent: Option<Parent<'_, P>>,
        meter: &mut Meter,
    ) -> Result<NodeId, Halt> {
        let slot = match self.nodes.entry(self.problem, &state)? {
            Entry::Occupied(id) => return Ok(id),
            Entry::Vacant(slot) => Some(slot),
        };
        let id = self.nodes.next_id();
        let estimate =
            evaluate(heuristic, self.problem, &state, &Context { parent, cutoff: None })?;
        let is_goal = self.problem.is_goal(&state);
        let key = self.nodes.admit(self.problem, state, slot, meter)?;
        if is_goal {
            self.edges.add(vertex(None), (id, P::Cost::ZERO), meter)?;
        }
        self.nodes.push(key, Node { estimate }, slot);
        Ok(id)
    }

    fn join(
        &mut self,
        from: NodeId,
        to: NodeId,
        step: P::Cost,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        cost::check_step(step)?;
        if let [Some(before), Some(after)] = [from, to].map(|id| self.nodes[id].estimate) {
            let falls_too_far = step.plus(after).is_some_and(|sum| sum.clearly_beats(before));
            if falls_too_far && self.inconsistent.len() < EXAMPLES {
                let states = [from, to].map(|id| self.nodes.state(self.problem, id));
                self.inconsistent.push(Inconsistency { states, estimates: [before, after], step });
            }
        }
        Ok(self.edges.add(vertex(Some(to)), (from, step), meter)?)
    }

    /// Compares each estimate with the true cost, by uniform-cost search back from the finish.
    pub(super) fn into_findings(
        self,
        (stopped, stats): (Option<StopReason>, Stats),
        limits: Limits,
    ) -> Result<Findings<P::State, P::Cost>, Error> {
        let mut comparison = Comparison { graph: &self, inadmissible: Vec::new() };
        let search = AStar::new(Zero).storage(Dense).limits(limits);
        let report = search.observer(&mut comparison).explore(&self, [None])?;
        let stopped = stopped.or(report.stopped);
        let stored = self.nodes.len() as u64;
        let memory = stats.memory + report.stats.memory;
        let stats = Stats { stored, memory, ..stats };
        let inadmissible = comparison.inadmissible;
        Ok(Findings { inadmissible, inconsistent: self.inconsistent, stopped, stats })
    }
}

/// Its states are the nodes, and `None` for the finish.
impl<P: Problem> Problem for Graph<'_, P> {
    type State = Option<NodeId>;
    type Action = ();
    type Cost = P::Cost;

    fn successors(&self, to: &Self::State, mut emit: impl FnMut((), Self::State, P::Cost)) {
        self.edges.to(vertex(*to)).for_each(|(_, &(from, step))| emit((), Some(from), step));
    }

    fn is_goal(&self, _: &Self::State) -> bool {
        false
    }
}

impl<P: Problem> Indexed for Graph<'_, P> {
    fn state_count(&self) -> usize {
        self.nodes.len() + 1
    }

    fn index(&self, node: &Self::State) -> usize {
        vertex(*node)
    }
}

/// Sees each node with its true cost, nearest to a goal first.
struct Comparison<'a, P: Problem> {
    graph: &'a Graph<'a, P>,
    inadmissible: Vec<Overestimate<P::State, P::Cost>>,
}

impl<'a, P: Problem> Observer<Graph<'a, P>> for Comparison<'_, P> {
    fn expanding(&mut self, visit: &Visit<'_, Graph<'a, P>>) {
        let (&Some(id), Some(cost)) = (visit.state, visit.cost) else { return };
        let Graph { problem, nodes, .. } = self.graph;
        let estimate = nodes[id].estimate;
        let is_too_much = estimate.is_none_or(|estimate| cost.clearly_beats(estimate));
        if is_too_much && self.inadmissible.len() < EXAMPLES {
            self.inadmissible.push(Overestimate {
                state: nodes.state(problem, id),
                estimate,
                cost,
            });
        }
    }
}
