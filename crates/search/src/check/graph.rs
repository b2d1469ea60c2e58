//! The explored part of a problem, with its steps reversed.

use super::{EXAMPLES, Findings, Inconsistency, Overestimate};
use crate::budget::{Budget, Meter};
use crate::cost::sealed::Arithmetic;
use crate::error::Halt;
use crate::heuristic::evaluate;
use crate::store::{Entry, NodeId, Record, Store};
use crate::{
    AStar, Context, Cost, Dense, Error, Hashed, Heuristic, Indexed, Limits, Observer, Parent,
    Problem, Stats, StopReason, Visit, Zero, cost,
};

pub(super) struct Graph<'a, P: Problem> {
    problem: &'a P,
    nodes: Store<P, Hashed, Node<P::Cost>>,
    edges: Vec<Edge<P::Cost>>,
    /// The last of the free edges that lead from each goal to the finish, which is no node.
    finish: Option<usize>,
    inconsistent: Vec<Inconsistency<P::State, P::Cost>>,
    meter: Meter,
    stats: Stats,
}

struct Node<C> {
    parent: NodeId,
    estimate: Option<C>,
    /// The last of the edges that lead here.
    edge: Option<usize>,
}

impl<C> Record for Node<C> {
    fn parent(&self) -> NodeId {
        self.parent
    }
}

struct Edge<C> {
    from: NodeId,
    step: C,
    /// The edge before this one that leads to the same place.
    earlier: Option<usize>,
}

impl<'a, P: Problem> Graph<'a, P> {
    pub(super) fn new(problem: &'a P, limits: &Limits) -> Self {
        Self {
            problem,
            nodes: Store::new(),
            edges: Vec::new(),
            finish: None,
            inconsistent: Vec::new(),
            meter: Meter::new(limits),
            stats: Stats::default(),
        }
    }

    pub(super) fn explore(
        &mut self,
        heuristic: &mut impl Heuristic<P>,
        starts: impl IntoIterator<Item = P::State>,
        limits: &Limits,
    ) -> Result<(), Halt> {
        let (problem, mut budget) = (self.problem, Budget::start(limits, 0));
        for start in starts {
            self.reach(heuristic, start, self.nodes.next_id(), None)?;
        }
        while self.stats.expanded < self.nodes.len() as u64 {
            budget.check(self.stats.expanded)?;
            let from = NodeId(self.stats.expanded as u32);
            let (state, estimate) = (self.nodes.state(problem, from), self.nodes[from].estimate);
            self.stats.expanded += 1;
            let mut result = Ok(());
            problem.successors(&state, |action, next, step| {
                self.stats.generated += 1;
                result = result.and_then(|()| {
                    let action = &action;
                    let parent =
                        estimate.map(|estimate| Parent { state: &state, action, estimate });
                    let to = self.reach(heuristic, next, from, parent)?;
                    self.join(from, to, step)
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
        from: NodeId,
        parent: Option<Parent<'_, P>>,
    ) -> Result<NodeId, Halt> {
        let slot = match self.nodes.entry(self.problem, &state)? {
            Entry::Occupied(id) => return Ok(id),
            Entry::Vacant(slot) => Some(slot),
        };
        let id = self.nodes.next_id();
        self.nodes.reserve(slot, &mut self.meter)?;
        let estimate =
            evaluate(heuristic, self.problem, &state, &Context { parent, cutoff: None })?;
        if self.problem.is_goal(&state) {
            self.finish = self.add(Edge { from: id, step: P::Cost::ZERO, earlier: self.finish })?;
        }
        self.nodes.push(self.problem, state, Node { parent: from, estimate, edge: None }, slot);
        Ok(id)
    }

    fn join(&mut self, from: NodeId, to: NodeId, step: P::Cost) -> Result<(), Halt> {
        cost::check_step(step)?;
        if let [Some(before), Some(after)] = [from, to].map(|id| self.nodes[id].estimate) {
            let falls_too_far = step.plus(after).is_some_and(|sum| sum.clearly_beats(before));
            if falls_too_far && self.inconsistent.len() < EXAMPLES {
                let states = [from, to].map(|id| self.nodes.state(self.problem, id));
                self.inconsistent.push(Inconsistency { states, estimates: [before, after], step });
            }
        }
        self.nodes[to].edge = self.add(Edge { from, step, earlier: self.nodes[to].edge })?;
        Ok(())
    }

    fn add(&mut self, edge: Edge<P::Cost>) -> Result<Option<usize>, StopReason> {
        self.meter.push(&mut self.edges, edge)?;
        Ok(Some(self.edges.len() - 1))
    }

    /// Compares each estimate with the true cost, by uniform-cost search back from the finish.
    pub(super) fn into_findings(
        self,
        stopped: Option<StopReason>,
        limits: Limits,
    ) -> Result<Findings<P::State, P::Cost>, Error> {
        let mut judge = Judge { graph: &self, inadmissible: Vec::new() };
        let search = AStar::new(Zero).storage(Dense).limits(limits);
        let report = search.observer(&mut judge).explore(&self, [None])?;
        let stopped = stopped.or(report.stopped);
        let (stored, memory) = (self.nodes.len() as u64, self.meter.peak() + report.stats.memory);
        let stats = Stats { stored, memory, ..self.stats };
        let inadmissible = judge.inadmissible;
        Ok(Findings { inadmissible, inconsistent: self.inconsistent, stopped, stats })
    }
}

/// Its states are the nodes, and `None` for the finish.
impl<P: Problem> Problem for Graph<'_, P> {
    type State = Option<NodeId>;
    type Action = ();
    type Cost = P::Cost;

    fn successors(&self, to: &Self::State, mut emit: impl FnMut((), Self::State, P::Cost)) {
        let mut next = to.map_or(self.finish, |id| self.nodes[id].edge);
        while let Some(edge) = next.map(|index| &self.edges[index]) {
            emit((), Some(edge.from), edge.step);
            next = edge.earlier;
        }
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
        node.map_or(0, |NodeId(id)| id as usize + 1)
    }
}

/// Sees each node with its true cost, nearest to a goal first.
struct Judge<'a, P: Problem> {
    graph: &'a Graph<'a, P>,
    inadmissible: Vec<Overestimate<P::State, P::Cost>>,
}

impl<'a, P: Problem> Observer<Graph<'a, P>> for Judge<'_, P> {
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
