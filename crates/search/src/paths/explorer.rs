//! The graph on which all shortest paths and the k shortest are found. It is made by A* that records
//! every edge that it meets, and goes on past its goals.
//!
//! With an admissible heuristic, every path to a goal that costs less than [`Explorer::bound`] lies
//! wholly in the recorded graph, and each of its nodes holds its least cost. Two vertices are added
//! to the graph: a source with a free edge to each start, and a sink with one from each goal.

use crate::best_first::{BestFirst, Call, Unpruned};
use crate::error::Halt;
use crate::incoming::Incoming;
use crate::run::{Meter, Reusable, Run};
use crate::store::NodeId;
use crate::{Cost, Heuristic, Observer, Problem, Storage, cost};

/// The sink, the source, or a node's id plus 2.
pub(super) type Vertex = u32;
pub(super) const SINK: Vertex = 0;
pub(super) const SOURCE: Vertex = 1;

fn vertex(NodeId(id): NodeId) -> Vertex {
    id + 2
}

pub(super) fn node(vertex: Vertex) -> Option<NodeId> {
    vertex.checked_sub(2).map(NodeId)
}

pub(super) struct InEdge<A, C> {
    pub(super) from: Vertex,
    /// The edges from the source and to the sink have none.
    pub(super) action: Option<A>,
    pub(super) step: C,
}

pub(super) type Edges<P> = Incoming<InEdge<<P as Problem>::Action, <P as Problem>::Cost>>;

pub(super) struct Explorer<P: Problem, S: Storage<P>> {
    pub(super) tree: BestFirst<P, S>,
    /// The cost of the first goal, which is the least.
    pub(super) least_cost: Option<P::Cost>,
    /// The most that the least open total has been, or `None` when no node is open.
    pub(super) bound: Option<P::Cost>,
}

impl<P: Problem, S: Storage<P>> Default for Explorer<P, S> {
    fn default() -> Self {
        Self { tree: BestFirst::default(), least_cost: None, bound: Some(P::Cost::ZERO) }
    }
}

impl<P: Problem, S: Storage<P>> Reusable for Explorer<P, S> {
    fn clear(&mut self, meter: &mut Meter) {
        self.tree.clear(meter);
        self.least_cost = None;
        self.bound = Some(P::Cost::ZERO);
    }
}

impl<P: Problem, S: Storage<P>> Explorer<P, S> {
    /// Expands nodes until none is open, or `has_enough` says so. That is asked before each one.
    pub(super) fn advance<H: Heuristic<P>, O: Observer<P>>(
        &mut self,
        edges: &mut Edges<P>,
        call: &mut Call<'_, P, H, O, Unpruned>,
        run: &mut Run,
        mut has_enough: impl FnMut(&Self, &Run) -> bool,
    ) -> Result<(), Halt> {
        let free = |from| InEdge { from, action: None, step: P::Cost::ZERO };
        self.tree.prepare(call, run, |_, start, meter| {
            Ok(edges.add(vertex(start) as usize, free(SOURCE), meter)?)
        })?;
        while let Some(id) = self.tree.select(call.problem, run)? {
            self.bound = self.bound.map(|bound| cost::max(bound, self.tree.store[id].total()));
            if has_enough(self, run) {
                return Ok(());
            }
            let from = vertex(id);
            let state = self.tree.store.state(call.problem, id);
            if call.problem.is_goal(&state) {
                edges.add(SINK as usize, free(from), &mut run.meter)?;
                self.least_cost.get_or_insert(self.tree.cost(id));
                self.tree.current = None;
                run.idle()?;
                continue;
            }
            self.tree.expand(call, (id, &state), run, |_, edge, meter| {
                let to = vertex(edge.to);
                let action = Some(edge.action);
                let step = edge.step;
                Ok(edges.add(to as usize, InEdge { from, action, step }, meter)?)
            })?;
        }
        self.bound = None;
        Ok(())
    }

    /// The cost of the best path found from the source.
    #[inline]
    pub(super) fn cost(&self, vertex: Vertex) -> P::Cost {
        node(vertex).map_or(P::Cost::ZERO, |id| self.tree.cost(id))
    }
}
