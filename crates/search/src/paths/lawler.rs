//! The k shortest loopless paths, by Yen's algorithm (1971) with Lawler's partition (1972).
//!
//! The paths not yet given are split into disjoint sets, each with a fixed end and some edges ruled
//! out before it. The sets wait in a heap by a lower bound, so a set that is on top with its best
//! path known holds the next path. It departs from Yen in three ways.
//!
//! - A set's best path (Yen's spur search) is sought only when the set comes to the top.
//! - Spur searches run backwards, over the edges that one forward A* has recorded. That search's costs
//!   are then an almost perfect heuristic, and the problem is asked for each state's successors once.
//! - The forward search goes only as far as it must, so the graph may be endless. A path is taken to
//!   be the best of its set only if no open node could lead to a cheaper one.

use std::cmp::Reverse;

use super::explorer::{Edges, Explorer, SINK, SOURCE, Vertex, node};
use crate::astar;
use crate::best_first::{Call, Forward, Options, Unpruned};
use crate::cost::{self, Arithmetic, PathCost};
use crate::error::Halt;
use crate::queue::{Heap, Ordered};
use crate::run::{Meter, Reusable, Run};
use crate::{
    Cost, Dense, Error, Heuristic, Indexed, Observer, Problem, Solution, SolutionOf, Storage,
};

/// The end of a path, from one vertex to the sink. Paths share their common ends, as a tree.
struct Suffix<C: Cost> {
    vertex: Vertex,
    /// The suffix from the next vertex, and the edge that leads there. The sink has none.
    next: Option<(u32, u32)>,
    cost: PathCost<C>,
    /// The last suffix made by putting a vertex before this one, and the one made before this with
    /// the same `next`. The set of this suffix is the paths that end with it but with none of those.
    newest_child: Option<u32>,
    older_sibling: Option<u32>,
}

/// A set of paths in the heap. Sets whose best path is known go first among equals.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate<Bound> {
    bound: Bound,
    status: Status,
    suffix: Reverse<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    /// Its best path is the one that begins with this suffix, and the bound is that path's cost.
    Solved(u32),
    Unsolved,
    /// The recorded graph did not settle it when the forward search had gone on this many times.
    Tried(u32),
}

/// The recorded graph with its edges reversed, less what the set being searched rules out. Its
/// actions are the positions of edges.
struct Reversed<P: Problem> {
    edges: Edges<P>,
    /// For each vertex, the number of the last spur search in which it was ruled out altogether,
    /// and in which it was ruled out as the first step.
    marks: Vec<[u64; 2]>,
    search: u64,
    start: Vertex,
}

impl<P: Problem> Problem for Reversed<P> {
    type State = Vertex;
    type Action = u32;
    type Cost = P::Cost;

    #[inline]
    fn successors(&self, &to: &Vertex, mut emit: impl FnMut(u32, Vertex, P::Cost)) {
        for (position, edge) in self.edges.to(to as usize) {
            let [on_suffix, taken] = self.marks[edge.from as usize].map(|mark| mark == self.search);
            if !(on_suffix || (taken && to == self.start)) {
                emit(position, edge.from, edge.step);
            }
        }
    }

    fn is_goal(&self, &vertex: &Vertex) -> bool {
        vertex == SOURCE
    }
}

impl<P: Problem> Indexed for Reversed<P> {
    fn state_count(&self) -> usize {
        self.marks.len()
    }

    fn index(&self, &vertex: &Vertex) -> usize {
        vertex as usize
    }
}

pub(super) struct Engine<P: Problem, S: Storage<P>> {
    pub(super) explorer: Explorer<P, S>,
    graph: Reversed<P>,
    spur: astar::Engine<Reversed<P>, Dense>,
    suffixes: Vec<Suffix<P::Cost>>,
    candidates: Heap<Candidate<Ordered<P::Cost>>>,
    task: Task,
    /// How many times the forward search has gone on.
    round: u32,
    /// The last path given.
    pub(super) path: Option<SolutionOf<P>>,
    pub(super) lower_bound: P::Cost,
}

/// The work that a stopped search goes on with.
#[derive(Clone, Copy)]
enum Task {
    Choose,
    /// The forward search, until this many nodes have been expanded in all.
    Explore(u64),
    /// The spur search of the set on top.
    Spur,
}

impl<P: Problem, S: Storage<P>> Default for Engine<P, S> {
    fn default() -> Self {
        Self {
            explorer: Explorer::default(),
            graph: Reversed {
                edges: Edges::<P>::default(),
                marks: Vec::new(),
                search: 0,
                start: SINK,
            },
            spur: astar::Engine::default(),
            suffixes: Vec::new(),
            candidates: Heap::default(),
            task: Task::Choose,
            round: 0,
            path: None,
            lower_bound: P::Cost::ZERO,
        }
    }
}

impl<P: Problem, S: Storage<P>> Reusable for Engine<P, S> {
    fn clear(&mut self, meter: &mut Meter) {
        self.explorer.clear(meter);
        self.graph.edges.clear(meter);
        self.suffixes.clear();
        self.candidates.clear();
        self.task = Task::Explore(u64::MAX);
        self.round = 0;
        self.path = None;
        self.lower_bound = P::Cost::ZERO;
    }
}

impl<P: Problem, S: Storage<P>> Engine<P, S> {
    /// Finds the next path, if there is one.
    pub(super) fn advance<H: Heuristic<P>, O: Observer<P>>(
        &mut self,
        call: &mut Call<'_, P, H, O, Unpruned>,
        run: &mut Run,
    ) -> Result<(), Halt> {
        self.path = None;
        loop {
            match (self.task, self.candidates.peek().copied()) {
                (Task::Explore(until), _) => self.explore(until, call, run)?,
                (_, None) => return Ok(()),
                (Task::Spur, Some(top)) => self.search_spur(top, run)?,
                (Task::Choose, Some(top)) => {
                    self.lower_bound = cost::max(self.lower_bound, top.bound.0);
                    if let Status::Solved(first) = top.status {
                        return self.give(top, first, call.problem, &mut run.meter);
                    }
                    run.idle()?;
                    self.choose(top, run)?;
                }
            }
        }
    }

    /// Takes the forward search to its first goal, or on by some more nodes.
    fn explore<H: Heuristic<P>, O: Observer<P>>(
        &mut self,
        until: u64,
        call: &mut Call<'_, P, H, O, Unpruned>,
        run: &mut Run,
    ) -> Result<(), Halt> {
        let is_first = self.round == 0;
        let explored = self.explorer.advance(&mut self.graph.edges, call, run, |explorer, run| {
            run.stats.expanded >= until || (is_first && explorer.least_cost.is_some())
        });
        if is_first {
            self.lower_bound =
                self.explorer.least_cost.or(self.explorer.bound).unwrap_or(self.lower_bound);
        }
        explored?;
        run.meter.lengthen(&mut self.graph.marks, self.explorer.tree.store.len() + 2, || [0; 2])?;
        if is_first {
            if self.explorer.least_cost.is_none() && self.explorer.tree.has_overflowed(call.problem)
            {
                return Err(Error::Overflow.into());
            }
            let cost = P::Cost::ZERO.widen();
            let none = None;
            let sink =
                Suffix { vertex: SINK, next: None, cost, newest_child: none, older_sibling: none };
            self.candidates.reserve(1, &mut run.meter)?;
            run.meter.push(&mut self.suffixes, sink)?;
            self.queue(0, self.lower_bound, Status::Unsolved, &mut run.meter)?;
        }
        self.task = Task::Choose;
        self.round += 1;
        Ok(())
    }

    fn queue(
        &mut self,
        suffix: u32,
        bound: P::Cost,
        status: Status,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let candidate = Candidate { bound: Ordered(bound), status, suffix: Reverse(suffix) };
        Ok(self.candidates.push(candidate, meter)?)
    }

    /// The vertices that the set of this suffix may not have just before it.
    fn taken(&self, suffix: u32) -> impl Iterator<Item = Vertex> {
        let get = |index: Option<u32>| index.map(|index| &self.suffixes[index as usize]);
        let newest = get(self.suffixes[suffix as usize].newest_child);
        std::iter::successors(newest, move |child| get(child.older_sibling))
            .map(|child| child.vertex)
    }

    /// The suffix, and each shorter one down to the sink's.
    fn ends(&self, suffix: u32) -> impl Iterator<Item = (u32, &Suffix<P::Cost>)> {
        let next = |&index: &u32| self.suffixes[index as usize].next.map(|(next, _)| next);
        std::iter::successors(Some(suffix), next)
            .map(|index| (index, &self.suffixes[index as usize]))
    }

    /// A lower bound on the recorded paths of a set, from their last free edge alone.
    fn recorded_bound(&mut self, suffix: u32) -> Option<P::Cost> {
        self.mark(suffix, 2);
        let mut least = None;
        let cost = self.suffixes[suffix as usize].cost;
        self.graph.successors(&self.graph.start, |_, from, step| {
            let total = P::Cost::accumulate(cost, step)
                .and_then(|it| cost::total(it, self.explorer.cost(from)));
            least = least.into_iter().chain(total).reduce(cost::min);
        });
        least
    }

    /// Rules out of the reversed graph what a set does, but only the first `most` of its suffix.
    fn mark(&mut self, suffix: u32, most: usize) {
        let mut marks = std::mem::take(&mut self.graph.marks);
        let search = self.graph.search + 1;
        self.ends(suffix).take(most).for_each(|(_, end)| marks[end.vertex as usize][0] = search);
        self.taken(suffix).for_each(|vertex| marks[vertex as usize][1] = search);
        let start = self.suffixes[suffix as usize].vertex;
        self.graph.marks = marks;
        self.graph.search = search;
        self.graph.start = start;
    }

    /// Does the least that could settle the set on top: raises its bound, explores, or searches it.
    fn choose(&mut self, top: Candidate<Ordered<P::Cost>>, run: &mut Run) -> Result<(), Halt> {
        let Reverse(suffix) = top.suffix;
        let unexplored = self.explorer.bound;
        let recorded = self.recorded_bound(suffix);
        let Some(bound) = recorded.into_iter().chain(unexplored).reduce(cost::min) else {
            self.candidates.pop();
            return Ok(());
        };
        if top.bound.0.beats(bound) {
            self.candidates.pop();
            self.queue(suffix, bound, top.status, &mut run.meter)?;
        } else if recorded != Some(bound) || top.status == Status::Tried(self.round) {
            // Growing by a share of the graph keeps the number of rounds logarithmic.
            let more = (self.explorer.tree.store.len() as u64 / 8).max(16);
            self.task = Task::Explore(run.stats.expanded + more);
        } else {
            self.mark(suffix, usize::MAX);
            self.spur.clear(&mut run.meter);
            self.spur.tree.start([self.graph.start], Options::default());
            self.task = Task::Spur;
        }
        Ok(())
    }

    fn search_spur(&mut self, top: Candidate<Ordered<P::Cost>>, run: &mut Run) -> Result<(), Halt> {
        let Reverse(suffix) = top.suffix;
        if self.spur.best.is_none() {
            let heuristic = &mut |&vertex: &Vertex| self.explorer.cost(vertex);
            let mut call =
                Call { problem: &self.graph, heuristic, observer: &mut (), direction: Forward };
            match self.spur.advance(&mut call, run) {
                Err(Halt::Fail(Error::Overflow)) => {}
                other => other?,
            }
        }
        let so_far = self.suffixes[suffix as usize].cost;
        let cost = self.spur.best.as_ref().and_then(|spur| cost::total(so_far, spur.cost));
        let settled = match (cost, self.explorer.bound) {
            (Some(cost), bound) if bound.is_none_or(|bound| !bound.beats(cost)) => {
                Some((cost, Status::Solved(self.keep_spur(suffix, &mut run.meter)?)))
            }
            (_, bound) => {
                bound.map(|bound| (cost::max(bound, top.bound.0), Status::Tried(self.round)))
            }
        };
        self.candidates.pop();
        self.task = Task::Choose;
        settled.map_or(Ok(()), |(bound, status)| self.queue(suffix, bound, status, &mut run.meter))
    }

    /// Puts the path that the spur search found before a suffix, and gives the whole path's suffix.
    fn keep_spur(&mut self, mut next: u32, meter: &mut Meter) -> Result<u32, Halt> {
        let edges = self.spur.best.as_ref().map_or(&[][..], |spur| &spur.actions);
        u32::try_from(self.suffixes.len() + edges.len()).map_err(|_| crate::StopReason::Memory)?;
        meter.reserve(&mut self.suffixes, edges.len())?;
        for &position in edges {
            let edge = self.graph.edges.get(position);
            let index = self.suffixes.len() as u32;
            let after = &mut self.suffixes[next as usize];
            let cost = P::Cost::accumulate(after.cost, edge.step).unwrap_or(after.cost);
            let older_sibling = after.newest_child.replace(index);
            let link = Some((next, position));
            self.suffixes.push(Suffix {
                vertex: edge.from,
                next: link,
                cost,
                newest_child: None,
                older_sibling,
            });
            next = index;
        }
        Ok(next)
    }

    /// Gives the best path of the set on top, and splits the rest of the set: one part for each
    /// vertex at which a path can leave this one.
    fn give(
        &mut self,
        top: Candidate<Ordered<P::Cost>>,
        first: u32,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let Reverse(fixed) = top.suffix;
        let parts = Vec::from_iter(
            self.ends(first).skip(1).map(|(it, _)| it).take_while(|&it| it >= fixed),
        );
        self.candidates.reserve(parts.len(), meter)?;
        self.candidates.pop();
        for part in parts {
            self.queue(part, top.bound.0, Status::Unsolved, meter)?;
        }
        let edges = self.ends(first).filter_map(|(_, end)| end.next);
        self.path = Some(Solution::through(edges.filter_map(|(next, position)| {
            let id = node(self.suffixes[next as usize].vertex)?;
            let edge = self.graph.edges.get(position);
            Some((
                self.explorer.tree.store.state(problem, id),
                edge.action.clone().zip(Some(edge.step)),
            ))
        })));
        Ok(())
    }
}
