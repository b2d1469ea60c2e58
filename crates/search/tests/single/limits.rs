//! Stopping and resuming.

use std::time::Duration;

use search::{
    AStar, BreadthFirst, Cancel, DepthFirst, IdaStar, IterativeDeepening, Limits, Outcome, Report,
    StopReason, Zero,
};

use crate::graph::{Graph, Units};
use crate::searches::{self, Answer, Search};

fn reason<C: Units>(answer: &Answer<C>) -> Option<StopReason> {
    match &answer.outcome {
        Outcome::Stopped(stopped) => Some(stopped.reason),
        _ => None,
    }
}

fn cancelled() -> Limits {
    let cancel = Cancel::new();
    cancel.cancel();
    Limits::none().cancel(cancel)
}

/// Runs `test` on new searches of small and of larger graphs.
fn for_each_case<C: Units>(graphs: u64, test: impl Fn(&mut Search<C>, &Graph<C>)) {
    for seed in 0..graphs {
        for (searches, nodes) in [(searches::all(None), 9), (searches::remembering(None), 80)] {
            let graph = Graph::random(seed, nodes);
            searches.into_iter().for_each(|mut search| test(&mut search, &graph));
        }
    }
}

fn step_through<C: Units>(search: &mut Search<C>, graph: &Graph<C>) {
    let (least, whole) = (search.least(graph), search.solve(graph, Limits::none()));
    search.start(graph, Limits::none());
    let (mut expanded, mut bound) = (0, 0);
    let last = loop {
        for (limits, why) in [
            (Limits::none().nodes(0), StopReason::Nodes),
            (Limits::none().time(Duration::ZERO), StopReason::Time),
            (cancelled(), StopReason::Cancelled),
        ] {
            let answer = search.resume(graph, limits);
            assert_eq!(answer.stats.expanded, expanded, "{}", search.name);
            assert!(reason(&answer).is_none_or(|reason| reason == why));
            search.verify(graph, least, &answer);
        }
        let answer = search.step(graph);
        search.verify(graph, least, &answer);
        let Outcome::Stopped(stopped) = &answer.outcome else { break answer };
        assert_eq!((stopped.reason, answer.stats.expanded), (StopReason::Nodes, expanded + 1));
        assert!(stopped.lower_bound >= bound);
        (expanded, bound) = (expanded + 1, stopped.lower_bound);
    };
    assert_eq!(last.outcome, whole.outcome, "{}", search.name);
    // An anytime search works out its bound whenever it stops, which may let it finish sooner.
    assert!(
        last.stats.generated == whole.stats.generated || search.name.contains("anytime"),
        "{}",
        search.name
    );
    assert_eq!(search.step(graph), last, "an answer is final");
}

#[test]
fn a_search_stopped_at_every_node_has_true_bounds_and_the_same_answer() {
    for_each_case::<u64>(150, step_through);
    for_each_case::<f64>(50, step_through);
}

fn starve<C: Units>(search: &mut Search<C>, graph: &Graph<C>) {
    let least = search.least(graph);
    search.start(graph, Limits::none());
    let ends = |bytes| {
        let answer = search.resume(graph, Limits::none().memory(bytes));
        assert!(answer.stats.memory <= bytes, "{}", search.name);
        search.verify(graph, least, &answer);
        (reason(&answer) != Some(StopReason::Memory)).then_some(answer)
    };
    let last = (0..1 << 20).step_by(48).find_map(ends).expect("it makes progress");
    assert_eq!(last.outcome, search.solve(graph, Limits::none()).outcome, "{}", search.name);
}

#[test]
fn a_search_stopped_at_every_allocation_has_true_bounds_and_the_same_answer() {
    for_each_case::<u64>(80, starve);
    for_each_case::<f64>(30, starve);
}

#[test]
fn a_half_finished_search_resumes_on_another_thread() {
    let graph = &Graph::<u64>::new((1..=20).map(|next| vec![(next % 20, 1)]).collect(), vec![19]);
    for mut search in searches::all(None) {
        assert_eq!(reason(&search.solve(graph, Limits::none().nodes(5))), Some(StopReason::Nodes));
        let finish = move || search.resume(graph, Limits::none()).solution().unwrap();
        assert_eq!(std::thread::scope(|scope| scope.spawn(finish).join()).unwrap().cost, 19);
    }
}

#[test]
fn a_search_that_ran_out_of_memory_leaves_room_for_the_next() {
    let line = |nodes: usize, cost| {
        let edges = (1..=nodes).map(|next| vec![(next % nodes, cost)]).collect();
        Graph::<u64>::new(edges, vec![nodes - 1])
    };
    let (long, short) = (line(5_000, 0), line(20, 1_000));
    for mut search in searches::all(None) {
        let limits = Limits::none().memory(50_000);
        assert_eq!(reason(&search.solve(&long, limits.clone())), Some(StopReason::Memory));
        assert!(search.solve(&short, limits).solution().is_some(), "{}", search.name);
    }
}

#[test]
fn time_and_cancel_stop_an_endless_search() {
    let problem = search::from_fn(|&n: &u64| [((), n + 1, 1_u64), ((), n + 2, 3)], |_| false);
    let reasons = |limits: &dyn Fn() -> Limits| {
        let by_actions = [
            BreadthFirst::new().limits(limits()).solve(&problem, 0),
            DepthFirst::new().limits(limits()).solve(&problem, 0),
            IterativeDeepening::new().limits(limits()).solve(&problem, 0),
        ];
        let by_cost = [
            AStar::new(Zero).limits(limits()).solve(&problem, 0),
            IdaStar::new(Zero).limits(limits()).solve(&problem, 0),
        ];
        let by_cost = by_cost.map(|result| result.map(|report| report.map(|it| it, |_| 0)));
        let reason = |result: Result<Report<_, usize>, _>| match result.unwrap().outcome {
            Outcome::Stopped(stopped) => stopped.reason,
            outcome => panic!("{outcome:?}"),
        };
        by_actions.into_iter().chain(by_cost).map(reason).collect::<Vec<_>>()
    };
    let moment = Duration::from_millis(5);
    assert_eq!(reasons(&|| Limits::none().time(moment)), [StopReason::Time; 5]);
    let cancel_soon = || {
        let cancel = Cancel::new();
        let limits = Limits::none().cancel(cancel.clone());
        std::thread::spawn(move || {
            std::thread::sleep(moment);
            cancel.cancel();
        });
        limits
    };
    assert_eq!(reasons(&cancel_soon), [StopReason::Cancelled; 5]);
}
