//! Heuristics made of others.

use search::{
    AStar, ByRef, Context, DynHeuristic, Estimate, Heuristic, IdaStar, Max, Observer, Sum, Visit,
};

use crate::graph::{Graph, Table};

/// Updates the parent's estimate whenever it is given one, so it is right only if that is its own.
#[derive(Clone)]
struct Incremental(Vec<Option<u64>>);

impl Heuristic<Graph<u64>> for Incremental {
    fn estimate(
        &mut self,
        _: &Graph<u64>,
        &state: &usize,
        context: &Context<'_, Graph<u64>>,
    ) -> Estimate<u64> {
        let Some(own) = self.0[state] else { return Estimate::DeadEnd };
        let parent = context.parent();
        Estimate::AtLeast(parent.map_or(own, |it| it.estimate + own - self.0[*it.state].unwrap()))
    }
}

/// Holds each expanded state's estimate to a table.
struct Expects<'a>(&'a [Option<u64>]);

impl Observer<Graph<u64>> for Expects<'_> {
    fn expanding(&mut self, visit: &Visit<'_, Graph<u64>>) {
        assert_eq!(visit.estimate, self.0[*visit.state]);
    }
}

/// Checks the estimates that `heuristic` gives inside searches, and the costs that they find.
fn check(graph: &Graph<u64>, heuristic: &mut dyn DynHeuristic<Graph<u64>>, naive: &[Option<u64>]) {
    let least = graph.to_goal()[0];
    for cutoff in [u64::MAX, least.unwrap_or(0) + 1] {
        let search = AStar::new(&mut *heuristic).cutoff(cutoff);
        let best_first = search.observer(Expects(naive)).solve(graph, 0);
        let search = IdaStar::new(&mut *heuristic).cutoff(cutoff);
        let depth_first = search.observer(Expects(naive)).solve(graph, 0);
        for report in [best_first, depth_first] {
            assert_eq!(report.unwrap().solution().map(|path| path.cost), least, "{graph:?}");
        }
    }
}

#[test]
fn a_maximum_or_a_sum_of_incremental_parts_is_right() {
    for seed in 0..2000 {
        let graph = Graph::<u64>::random(seed, 10);
        let truth = graph.to_goal();
        let table = |estimate: &dyn Fn(usize) -> Option<u64>| {
            Incremental((0..truth.len()).map(estimate).collect())
        };
        let first = table(&|node| graph.estimates[node]);
        let second = table(&|node| Some(truth[node].unwrap_or(9) / (1 + node as u64 % 3)));
        let larger = table(&|node| Some(first.0[node]?.max(second.0[node]?)));
        check(&graph, &mut Max((first.clone(), second.clone())), &larger.0);
        check(&graph, &mut Max(vec![second.clone(), first.clone()]), &larger.0);

        let third = table(&|node| Some(larger.0[node]? / 3));
        let mut rest = table(&|node| Some(larger.0[node]? - 2 * third.0[node]?));
        check(&graph, &mut Sum([third.clone(), rest.clone(), third.clone()]), &larger.0);
        let boxed: Box<dyn DynHeuristic<_>> = Box::new(Sum((third.clone(), third)));
        let nested = Sum((boxed, ByRef(&mut rest)));
        check(&graph, &mut Max((first.clone(), nested, second)), &larger.0);
        check(&graph, &mut ByRef(&mut first.clone()), &first.0);
    }
}

/// `Table` lists successors and reads its context, so any loss on the way changes the counts.
#[test]
fn a_lent_or_boxed_heuristic_does_all_that_it_does_itself() {
    for seed in 0..500 {
        let graph = &Graph::<u64>::random(seed, 60);
        let direct = AStar::new(Table).solve(graph, 0);
        let boxed: Box<dyn DynHeuristic<_>> = Box::new(Table);
        assert_eq!(AStar::new(boxed).solve(graph, 0), direct);
        assert_eq!(AStar::new(ByRef(&mut Table)).solve(graph, 0), direct);
    }
}

#[test]
fn an_invalid_part_is_not_hidden_by_the_others() {
    let problem = search::from_pairs(|&n: &u8| [(n + 1, 1.0)], |&n| n == 3);
    let fine = |_: &u8| 1.0;
    let broken = |_: &u8| f64::NAN;
    let refused = Err(search::Error::InvalidEstimate);
    assert_eq!(AStar::new(Max((fine, broken))).solve(&problem, 0), refused);
    assert_eq!(AStar::new(Sum((fine, |_: &u8| -0.5))).solve(&problem, 0), refused);
}
