//! Every kind of cost, and paths that are too dear for theirs.

use std::time::Duration;

use search::{
    AStar, AllShortest, BidirectionalAStar, CustomCost, Duplicates, Error, IdaStar, KShortest,
    Limits, Outcome, SearchResult, Zero,
};

use crate::graph::{Graph, Table, Units};
use crate::paths::{check_all_shortest, check_k_shortest};

/// A user's own type, which can only be added and compared.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
struct Toll(u64);

impl CustomCost for Toll {
    const FREE: Self = Self(0);

    fn checked_add(self, other: Self) -> Option<Self> {
        self.0.checked_add(other.0).map(Self)
    }
}

macro_rules! units {
    ($($type:ty: $of:expr, $units:expr;)*) => {$(
        impl Units for $type {
            fn of(units: u64) -> Self {
                $of(units)
            }
            fn units(self) -> u64 {
                $units(self)
            }
        }
    )*};
}

units! {
    u8: |units| units as u8, u64::from;
    // Some of these fit in 64 bits and some do not.
    u128: |units| u128::from(units) << 56, |cost| (cost >> 56) as u64;
    f32: |units| units as f32 / 10.0, |cost: f32| (cost * 10.0).round() as u64;
    Duration: Duration::from_millis, |cost: Duration| cost.as_millis() as u64;
    Toll: Toll, |Toll(units)| units;
}

/// What each optimal search gives.
fn answers<C: Units>(graph: &Graph<C>) -> [SearchResult<Graph<C>>; 6] {
    fn solve<C: Units, S>(mut search: S, graph: &Graph<C>) -> Result<S::Report, Error>
    where
        S: search::Search<Graph<C>, Starts = Vec<usize>>,
    {
        search.start(graph.starts.clone());
        search.resume(graph)
    }
    let all = solve(AllShortest::new(Table), graph);
    [
        solve(AStar::new(Table), graph),
        solve(AStar::new(Table).duplicates(Duplicates::WhenExpanded), graph),
        solve(IdaStar::new(Table), graph),
        solve(BidirectionalAStar::new(Table, Zero), graph),
        solve(KShortest::new(Table), graph),
        all.map(|report| report.map(|paths| paths.iter().next().unwrap(), |bound| bound)),
    ]
}

/// A random graph whose steps and estimates are at most `dearest`.
fn graph<C: Units>(seed: u64, most_nodes: usize, dearest: u64) -> Graph<C> {
    let mut graph = Graph::random(seed, most_nodes);
    graph.edges.iter_mut().flatten().for_each(|(_, cost)| *cost %= dearest + 1);
    let estimate = |(old, truth): (&Option<u64>, Option<u64>)| {
        old.map(|old| old.min(truth.unwrap_or(old)).min(dearest))
    };
    graph.estimates = graph.estimates.iter().zip(graph.to_goal()).map(estimate).collect();
    graph
}

fn agree<C: Units>(dearest: u64) {
    for seed in 0..600 {
        let graph = graph::<C>(seed, 10, dearest);
        for answer in answers(&graph) {
            let path = answer.unwrap().solution();
            assert!(path.iter().all(|path| graph.goals.contains(&graph.replay(path))));
            let least = graph.nearest_goal(&graph.costs());
            assert_eq!(path.map(|path| path.cost.units()), least, "{graph:?}");
        }
        check_all_shortest(&graph);
        check_k_shortest(&graph, Limits::none());
    }
}

#[test]
fn every_kind_of_cost_gives_the_least() {
    agree::<Toll>(1 << 40);
    agree::<u128>(1 << 40);
    agree::<Duration>(1 << 40);
    agree::<f32>(500);
}

#[test]
fn a_tuple_counts_its_first_part_first() {
    for seed in 0..600 {
        let graph = graph::<u64>(seed, 30, 3);
        let onward = |&from: &usize| graph.edges[from].iter().map(|&(to, cost)| (to, (cost, 1_u8)));
        let found = search::find::dijkstra(&0, onward, |node| graph.goals.contains(node));
        // A step's cost outweighs any number of steps.
        let folded =
            graph.edges.iter().map(|edges| edges.iter().map(|&(to, it)| (to, it * 100 + 1)));
        let folded = Graph::<u64>::new(folded.map(Vec::from_iter).collect(), graph.goals.clone());
        let found = found.ok().map(|(_, (cost, steps))| cost * 100 + u64::from(steps));
        assert_eq!(found, folded.nearest_goal(&folded.costs()));
    }
}

#[test]
fn a_weight_needs_a_cost_that_is_a_number() {
    let graph = Graph::<Toll>::new(vec![vec![]], vec![0]);
    assert_eq!(AStar::new(Zero).weight(2.0).solve(&graph, 0), Err(Error::InvalidWeight));
}

#[test]
fn overflow_is_the_answer_only_where_nothing_fits_and_a_dear_path_might_lead_on() {
    let mut overflows = 0;
    for seed in 0..6000 {
        let graph = graph::<u8>(seed, 10, 255);
        let costs = graph.costs();
        let mut blind = AStar::new(Zero);
        let least = graph.nearest_goal(&costs);
        for answer in answers(&graph) {
            match (least, answer.map(|report| report.outcome)) {
                (Some(least @ ..=255), Ok(Outcome::Solved(path))) => {
                    assert!(graph.goals.contains(&graph.replay(&path)) && path.cost == least as u8);
                }
                (Some(256..), Err(Error::Overflow)) => overflows += 1,
                (None, Err(Error::Overflow) | Ok(Outcome::Unsolvable)) => {}
                (_, answer) => panic!("{least:?}, but {answer:?} on {graph:?}"),
            }
        }
        blind.start(graph.starts.clone());
        let has_dear_state = costs.iter().flatten().any(|&cost| cost > 255);
        let must_overflow = least.is_none_or(|least| least > 255) && has_dear_state;
        assert_eq!(blind.resume(&graph).is_err(), must_overflow, "{graph:?}");
    }
    assert!(overflows > 200, "{overflows}");
}

#[test]
fn a_closed_road_has_a_way_round() {
    fn way_round<C: search::Cost + From<u8>>(closed: C, estimate_at_x: C) -> Option<C> {
        let one = C::from(1);
        let two = C::from(2);
        let three = C::from(3);
        let roads = [('s', 't', closed), ('s', 'x', one), ('s', 'm', two), ('m', 't', three)];
        let from = |&at: &char| roads.iter().filter(move |it| it.0 == at).map(|it| (it.1, it.2));
        let estimate = |&at: &char| if at == 'x' { estimate_at_x } else { C::ZERO };
        search::find::astar(&'s', from, estimate, |&at| at == 't').ok().map(|(_, cost)| cost)
    }
    assert_eq!(way_round(f64::INFINITY, 0.0), Some(5.0));
    assert_eq!(way_round(u32::MAX, u32::MAX), Some(5));
}

/// Rounding that broke ties at random would have A* explore the field.
#[test]
fn f32_costs_take_about_as_many_expansions_as_f64() {
    fn expanded<C: search::Cost>(of: impl Fn(f64) -> C) -> u64 {
        let diagonal = std::f64::consts::SQRT_2;
        let steps = |&(x, y): &(u32, u32)| {
            [((x + 1, y), of(1.0)), ((x, y + 1), of(1.0)), ((x + 1, y + 1), of(diagonal))]
        };
        let octile = |&(x, y): &(u32, u32)| {
            let across = f64::from(x.abs_diff(900));
            let down = f64::from(y.abs_diff(400));
            of(across.max(down) + (diagonal - 1.0) * across.min(down))
        };
        let problem = search::from_pairs(steps, |&at| at == (900, 400));
        search::astar(&problem, (0, 0), octile).unwrap().stats.expanded
    }
    let single = expanded(|cost| cost as f32);
    let double = expanded(|cost| cost);
    assert!(single <= 2 * double, "{single} against {double}");
}

#[cfg(feature = "ordered-float")]
#[test]
fn an_ordered_float_is_a_cost() {
    use ordered_float::OrderedFloat;

    let steps = |&n: &u32| [(n + 1, OrderedFloat(0.75)), (n + 2, OrderedFloat(1.25_f32))];
    assert_eq!(search::find::dijkstra(&0, steps, |&n| n == 3).unwrap().1, OrderedFloat(2.0));
    let broken = |&n: &u32| [(n + 1, OrderedFloat(f64::NAN))];
    assert_eq!(search::find::dijkstra(&0, broken, |&n| n == 3), Err(Error::InvalidStep.into()));
}
