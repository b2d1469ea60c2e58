//! Stopping and resuming.

use std::cell::{Cell, RefCell};
use std::hash::{Hash, Hasher};
use std::time::Duration;

use search::{AStar, BreadthFirst, Cancel, Limits, Outcome, StopReason, Zero};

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
    let least = search.least(graph);
    let whole = search.solve(graph, Limits::none());
    search.start(graph, Limits::none());
    let mut expanded = 0;
    let mut bound = 0;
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
        expanded += 1;
        bound = stopped.lower_bound;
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
fn a_search_that_ran_out_of_memory_leaves_room_for_the_next() {
    let line = |nodes: usize, cost| {
        let edges = (1..=nodes).map(|next| vec![(next % nodes, cost)]).collect();
        Graph::<u64>::new(edges, vec![nodes - 1])
    };
    let long = line(5_000, 0);
    let short = line(20, 1_000);
    for mut search in searches::all(None) {
        let limits = Limits::none().memory(50_000);
        assert_eq!(reason(&search.solve(&long, limits.clone())), Some(StopReason::Memory));
        assert!(search.solve(&short, limits).solution().is_some(), "{}", search.name);
    }
}

/// Growing a large table hashes every state again, so a state that cancels when it is hashed that
/// late stops the search in the middle of it.
#[test]
fn a_cancel_does_not_wait_for_a_table_to_grow() {
    thread_local! {
        static HASHES_SINCE_LISTING: Cell<u32> = const { Cell::new(0) };
        static CANCEL: RefCell<Cancel> = RefCell::default();
    }

    #[derive(Clone, PartialEq, Eq)]
    struct Counted(u32);

    impl Hash for Counted {
        fn hash<H: Hasher>(&self, hasher: &mut H) {
            if HASHES_SINCE_LISTING.replace(HASHES_SINCE_LISTING.get() + 1) == 150_000 {
                CANCEL.with_borrow(Cancel::cancel);
            }
            self.0.hash(hasher);
        }
    }

    let onward = |&Counted(n): &Counted| {
        HASHES_SINCE_LISTING.set(0);
        [Counted(n + 1), Counted(n / 2)]
    };
    let problem = &search::from_states(onward, |&Counted(n)| n == 300_000);
    macro_rules! check {
        ($search:expr) => {
            CANCEL.take();
            let mut search =
                $search.limits(Limits::none().cancel(CANCEL.with_borrow(Clone::clone)));
            let report = search.solve(problem, Counted(0)).unwrap();
            assert!(matches!(report.outcome, Outcome::Stopped(_)) && report.stats.stored > 200_000);
            assert!(HASHES_SINCE_LISTING.get() < 170_000);
            for n in [5, 199_000] {
                assert_eq!(search.parent_of(problem, &Counted(n)).map(|it| it.0), Some(n - 1));
            }
            *search.limits_mut() = Limits::none();
            let report = search.resume(problem).unwrap();
            assert_eq!((report.stats.stored, report.solution().unwrap().cost), (300_001, 300_000));
        };
    }
    check!(BreadthFirst::new());
    check!(AStar::new(Zero));
}
