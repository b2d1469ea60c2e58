//! All that a problem answers, written down. The searches are then compiled for this one type, and
//! not again for each kind of graph.

use search::{Indexed, Problem, Reversible};

/// One way along an edge. Nodes go by their indices.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) id: usize,
    pub(crate) cost: u32,
}

#[derive(Default)]
pub(crate) struct Table {
    state_count: usize,
    is_goal: Vec<usize>,
    successors: Vec<Step>,
    goals: Vec<usize>,
    predecessors: Vec<[usize; 2]>,
    steps_into: Vec<Step>,
}

impl Table {
    pub(crate) fn forward<P: Indexed<Cost = u32>>(
        problem: &P,
        nodes: &[P::State],
        number: impl Fn(P::Action) -> usize,
    ) -> Self {
        let mut table = Self { state_count: problem.state_count(), ..Self::default() };
        for node in nodes {
            let from = problem.index(node);
            table.is_goal.extend(problem.is_goal(node).then_some(from));
            problem.successors(node, |id, next, cost| {
                let to = problem.index(&next);
                table.successors.push(Step { from, to, id: number(id), cost });
            });
        }
        table
    }

    pub(crate) fn both_ways<P: Indexed<Cost = u32> + Reversible>(
        problem: &P,
        nodes: &[P::State],
        number: impl Fn(P::Action) -> usize,
    ) -> Self {
        let mut table = Self::forward(problem, nodes, &number);
        problem.goals(|goal| table.goals.push(problem.index(&goal)));
        for node in nodes {
            let to = problem.index(node);
            problem.predecessors(node, |from| table.predecessors.push([problem.index(&from), to]));
            problem.steps_into(node, |id, from, cost| {
                let from = problem.index(&from);
                table.steps_into.push(Step { from, to, id: number(id), cost });
            });
        }
        table
    }
}

impl Problem for Table {
    type State = usize;
    type Action = usize;
    type Cost = u32;

    fn successors(&self, &node: &usize, mut emit: impl FnMut(usize, usize, u32)) {
        for step in self.successors.iter().filter(|step| step.from == node) {
            emit(step.id, step.to, step.cost);
        }
    }

    fn is_goal(&self, node: &usize) -> bool {
        self.is_goal.contains(node)
    }
}

impl Indexed for Table {
    fn state_count(&self) -> usize {
        self.state_count
    }

    fn index(&self, &node: &usize) -> usize {
        node
    }
}

impl Reversible for Table {
    fn goals(&self, emit: impl FnMut(usize)) {
        self.goals.iter().copied().for_each(emit);
    }

    fn predecessors(&self, &node: &usize, emit: impl FnMut(usize)) {
        let arcs = self.predecessors.iter().filter(|[_, to]| *to == node);
        arcs.map(|&[from, _]| from).for_each(emit);
    }

    fn steps_into(&self, &node: &usize, mut emit: impl FnMut(usize, usize, u32)) {
        for step in self.steps_into.iter().filter(|step| step.to == node) {
            emit(step.id, step.from, step.cost);
        }
    }
}
