//! The naive answers for a list of steps, and every search beside them.

use search::{
    AStar, AllShortest, Bidirectional, BidirectionalAStar, BreadthFirst, Connectivity, Dense,
    DepthFirst, Duplicates, Hashed, IdaStar, IterativeDeepening, KShortest, ParallelIdaStar,
    SearchResult, SolutionOf, Storage, Zero,
};

use crate::table::{Step, Table};

pub(crate) struct Oracle {
    name: String,
    start: usize,
    goals: Vec<usize>,
    steps: Vec<Step>,
    /// The states and the cost of every path that has no state twice and ends at its first goal.
    paths: Vec<(Vec<usize>, u32)>,
}

impl Oracle {
    pub(crate) fn new(name: String, start: usize, goals: Vec<usize>, steps: Vec<Step>) -> Self {
        let mut oracle = Self { name, start, goals, steps, paths: Vec::new() };
        oracle.extend(vec![start], 0);
        oracle.paths.sort_by_key(|&(_, cost)| cost);
        oracle
    }

    fn extend(&mut self, path: Vec<usize>, cost: u32) {
        let last = path[path.len() - 1];
        if self.goals.contains(&last) {
            return self.paths.push((path, cost));
        }
        let mut onward = self.steps.clone();
        onward.retain(|step| step.from == last && !path.contains(&step.to));
        onward.sort_by_key(|step| (step.to, step.cost));
        onward.dedup_by_key(|step| step.to);
        for step in onward {
            self.extend([&path[..], &[step.to]].concat(), cost + step.cost);
        }
    }

    /// Checks that each action is an edge between its states, and that their costs add up.
    fn replay(&self, path: &SolutionOf<Table>) {
        let cost = |(ends, &id): (&[usize], &usize)| {
            let step = self.steps.iter().find(|it| [it.from, it.to] == ends && it.id == id);
            step.map(|step| step.cost)
        };
        let cost: Option<u32> = path.states.windows(2).zip(&path.actions).map(cost).sum();
        assert_eq!(cost, Some(path.cost), "{}: {path:?} in {:?}", self.name, self.steps);
        let is_known = self.paths.iter().any(|(states, _)| *states == path.states);
        assert!(is_known, "{}: {path:?} in {:?}", self.name, self.steps);
    }

    fn any<B>(&self, result: SearchResult<Table, B>) -> Option<SolutionOf<Table>> {
        let path = result.unwrap().solution();
        assert_eq!(path.is_some(), !self.paths.is_empty(), "{}", self.name);
        path.inspect(|path| self.replay(path))
    }

    fn within(&self, weight: u32, result: SearchResult<Table>) {
        let most = self.paths.first().map(|&(_, least)| weight * least);
        assert!(self.any(result).map(|path| path.cost) <= most, "{}", self.name);
    }

    fn shortest(&self, result: SearchResult<Table, usize>) {
        let fewest = self.paths.iter().map(|(states, _)| states.len()).min();
        assert_eq!(self.any(result).map(|path| path.states.len()), fewest, "{}", self.name);
    }

    pub(crate) fn check_forward(&self, problem: &Table) {
        let start = self.start;
        self.within(1, IdaStar::new(Zero).solve(problem, start));
        self.within(1, ParallelIdaStar::new(Zero, 2).solve(problem, start));
        self.shortest(IterativeDeepening::new().solve(problem, start));
        self.forward_in(problem, Hashed);
        self.forward_in(problem, Dense);
    }

    fn forward_in(&self, problem: &Table, storage: impl Storage<Table> + Copy) {
        let start = self.start;
        for duplicates in [Duplicates::WhenGenerated, Duplicates::WhenExpanded] {
            let astar = || AStar::new(Zero).storage(storage).duplicates(duplicates);
            self.within(1, astar().solve(problem, start));
            self.within(2, astar().weight(2.0).solve(problem, start));
            self.within(1, astar().greedy().anytime().solve(problem, start));
            self.any(astar().greedy().solve(problem, start));
        }
        self.shortest(BreadthFirst::new().storage(storage).solve(problem, start));
        self.any(DepthFirst::new().storage(storage).solve(problem, start));

        let mut in_order = KShortest::new(Zero).storage(storage);
        in_order.start([start]);
        for &(_, cost) in &self.paths {
            assert_eq!(self.any(in_order.next_path(problem)).unwrap().cost, cost, "{}", self.name);
        }
        assert!(in_order.next_path(problem).unwrap().solution().is_none(), "{}", self.name);

        let best =
            AllShortest::new(Zero).storage(storage).solve(problem, start).unwrap().solution();
        let best = best.iter().flat_map(|paths| paths.iter()).inspect(|path| self.replay(path));
        let cheapest = self.paths.iter().filter(|(_, cost)| *cost == self.paths[0].1);
        assert_eq!(best.count(), cheapest.count(), "{}", self.name);

        let graph = Connectivity::new().storage(storage).solve(problem, start).unwrap();
        assert_eq!(graph.stats.stored, self.reachable() as u64, "{}", self.name);
    }

    fn reachable(&self) -> usize {
        let mut reached = vec![self.start];
        while let Some(step) =
            self.steps.iter().find(|it| reached.contains(&it.from) && !reached.contains(&it.to))
        {
            reached.push(step.to);
        }
        reached.len()
    }

    pub(crate) fn check_backward(&self, problem: &Table) {
        let start = self.start;
        self.within(1, BidirectionalAStar::new(Zero, Zero).solve(problem, start));
        self.within(1, BidirectionalAStar::new(Zero, Zero).storage(Dense).solve(problem, start));
        self.shortest(Bidirectional::new().solve(problem, start));
        self.shortest(Bidirectional::new().storage(Dense).solve(problem, start));
    }
}
