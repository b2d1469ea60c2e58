//! The memory limit with states that own memory, as an allocator sees it. The allocator counts the
//! whole process, so this is a program of its own with one test.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hash;

use peak_alloc::PeakAlloc;
use search::{
    AStar, Abstraction, AllShortest, Beam, Bidirectional, BidirectionalAStar, BreadthFirst,
    Compact, Connectivity, Dense, DepthFirst, Duplicates, Error, HeuristicCheck, IdaStar, Indexed,
    IterativeDeepening, KShortest, Limits, Maximize, Outcome, Packed, ParallelIdaStar,
    PatternDatabase, Problem, Report, Reversible, Search, SolutionOf, StopReason, Zero,
};

#[global_allocator]
static ALLOCATOR: PeakAlloc = PeakAlloc;

const LIMIT: usize = 1_000_000;

fn limits() -> Limits {
    Limits::none().memory(LIMIT)
}

/// A number, and some luggage.
type State = (u64, Vec<u8>);

/// Most of the vector's room is spare, which its `Hash` does not show.
fn state(n: u64) -> State {
    let mut luggage = Vec::with_capacity(2000);
    luggage.resize(500, 0);
    (n, luggage)
}

/// The numbers below `size` as a tree with the root 1, where each has `branching` children.
#[derive(Clone, Copy)]
struct Tree {
    branching: u64,
    size: u64,
    step: u8,
    goal: u64,
}

/// Neither has a goal that can be reached.
const BUSH: Tree = Tree { branching: 2, size: 50_000, step: 1, goal: 0 };
const LINE: Tree = Tree { branching: 1, step: 0, ..BUSH };

impl Problem for Tree {
    type State = State;
    type Action = ();
    type Cost = u8;

    fn successors(&self, &(n, _): &State, mut emit: impl FnMut((), State, u8)) {
        let first = n.saturating_sub(1) * self.branching + 2;
        (first..self.size.min(first + self.branching)).for_each(|n| emit((), state(n), self.step));
    }

    fn is_goal(&self, &(n, _): &State) -> bool {
        n == self.goal
    }
}

impl Indexed for Tree {
    fn state_count(&self) -> usize {
        self.size as usize
    }

    fn index(&self, &(n, _): &State) -> usize {
        n as usize
    }
}

impl Packed for Tree {
    type Key = State;

    fn pack(&self, &(n, _): &State) -> State {
        state(n)
    }

    fn unpack(&self, key: &State) -> State {
        key.clone()
    }
}

/// The way back from the goal is endless, and never meets the tree.
impl Reversible for Tree {
    fn goals(&self, mut emit: impl FnMut(State)) {
        emit(state(u64::MAX));
    }

    fn predecessors(&self, &(n, _): &State, mut emit: impl FnMut(State)) {
        emit(state(n - 1));
    }

    fn steps_into(&self, &(n, _): &State, mut emit: impl FnMut((), State, u8)) {
        emit((), state(n - 1), 0);
    }
}

impl Maximize for Tree {
    type State = State;
    type Action = ();
    type Key = State;
    type Score = u64;

    fn successors(&self, state: &State, mut emit: impl FnMut((), State)) {
        Problem::successors(self, state, |(), next, _| emit((), next));
    }

    fn score(&self, state: &State) -> Option<u64> {
        Some(state.0)
    }

    fn rank(&self, state: &State) -> u64 {
        u64::MAX - state.0
    }

    fn key(&self, state: &State) -> State {
        state.clone()
    }
}

impl Abstraction for Tree {
    type State = State;
    type Pattern = Vec<u64>;

    fn name(&self) -> String {
        "tree".into()
    }

    fn pattern(&self, &(n, _): &State) -> Vec<u64> {
        vec![n; 6]
    }

    fn pattern_count(&self) -> usize {
        self.size as usize
    }

    fn index(&self, pattern: &Vec<u64>) -> usize {
        pattern[0] as usize
    }

    fn goals(&self, mut emit: impl FnMut(Vec<u64>)) {
        emit(vec![1; 6]);
    }

    fn predecessors(&self, pattern: &Vec<u64>, mut emit: impl FnMut(Vec<u64>, u8)) {
        Problem::successors(self, &state(pattern[0]), |(), (n, _), step| emit(vec![n; 6], step));
    }
}

fn stop<T, B>(result: Result<Report<T, B>, Error>) -> Option<StopReason> {
    let Outcome::Stopped(stopped) = result.unwrap().outcome else { return None };
    Some(stopped.reason)
}

/// The most that the allocator held for a search that runs out of memory, as a share of the limit.
fn share(name: &str, search: impl FnOnce() -> Option<StopReason>) -> f64 {
    ALLOCATOR.reset_peak_usage();
    let before = ALLOCATOR.current_usage();
    assert_eq!(search(), Some(StopReason::Memory), "{name}");
    (ALLOCATOR.peak_usage() - before) as f64 / LIMIT as f64
}

fn every_search_stays_within_its_limit() {
    macro_rules! run {
        ($search:expr, $problem:expr) => {
            (stringify!($search), &|| stop($search.limits(limits()).solve(&$problem, state(1))))
        };
    }
    let wide = Tree { branching: 10_000, ..BUSH };
    let too_dear = Tree { branching: 200, step: 200, ..BUSH };
    let searches: [(&str, &dyn Fn() -> _); 20] = [
        run!(BreadthFirst::new(), BUSH),
        run!(BreadthFirst::new().storage(Dense), BUSH),
        run!(BreadthFirst::new().storage(Compact), BUSH),
        run!(DepthFirst::new(), LINE),
        run!(DepthFirst::new(), wide),
        run!(Bidirectional::new(), BUSH),
        run!(AStar::new(Zero), BUSH),
        run!(AStar::new(Zero), too_dear),
        run!(AStar::new(Zero).duplicates(Duplicates::WhenExpanded), BUSH),
        run!(BidirectionalAStar::new(Zero, Zero), BUSH),
        run!(AllShortest::new(Zero), BUSH),
        run!(KShortest::new(Zero), BUSH),
        run!(Connectivity::new(), BUSH),
        run!(IdaStar::new(Zero), LINE),
        run!(IdaStar::new(Zero), wide),
        run!(IterativeDeepening::new(), wide),
        run!(ParallelIdaStar::new(Zero, 1), LINE),
        ("beam", &|| Beam::new(9999).limits(limits()).solve(&BUSH, state(1)).unwrap().stopped),
        ("check", &|| {
            HeuristicCheck::new(Zero).limits(limits()).run(&BUSH, [state(1)]).unwrap().stopped
        }),
        ("patterns", &|| PatternDatabase::new(BUSH).resume(limits()).unwrap().stopped),
    ];
    for (name, search) in searches {
        let share = share(name, search);
        assert!((0.4..1.1).contains(&share), "{name} took {share} of its limit");
    }
}

fn every_shape_of_state_is_roughly_counted() {
    fn check<S: Clone + Eq + Hash>(luggage: S) {
        let name = std::any::type_name::<S>();
        let children = |(n, luggage): &(u32, S)| [2 * n, 2 * n + 1].map(|n| (n, luggage.clone()));
        let problem = search::from_states(children, |_| false);
        let mut search = BreadthFirst::new().limits(limits());
        let share = share(name, || stop(search.solve(&problem, (1, luggage))));
        assert!((0.3..1.5).contains(&share), "{name} took {share} of the limit");
    }
    check(vec![0_u8; 4]);
    check(vec![0_u64; 2000]);
    check("word".repeat(50));
    check(vec![(0_u8, 0_u64); 30]);
    check(vec![[0_u8; 2]; 100]);
    check(vec![vec![0_u8; 3]; 20]);
    check(vec![vec![false; 8]; 8]);
    check(vec![Some(0_u32); 30]);
    check(vec![String::from("word"); 20]);
    check(BTreeSet::from_iter(0..100_u64));
    check(BTreeMap::from_iter((0..20).map(|n| (n.to_string(), n))));
}

/// Each of these meets far more states than the limit would hold at once.
fn states_that_are_dropped_stop_counting() {
    let bush = Tree { size: 5000, ..BUSH };
    assert_eq!(stop(IdaStar::new(Zero).limits(limits()).solve(&bush, state(1))), None);
    assert_eq!(stop(ParallelIdaStar::new(Zero, 2).limits(limits()).solve(&bush, state(1))), None);
    let line = Tree { size: 5000, ..LINE };
    assert_eq!(Beam::new(3).limits(limits()).solve(&line, state(1)).unwrap().stopped, None);
    assert_eq!(PatternDatabase::new(LINE).resume(limits()).unwrap().stopped, None);
    // The stack and the visited states together would not fit.
    let fan = Tree { branching: 1200, size: 1200, ..BUSH };
    assert_eq!(stop(DepthFirst::new().limits(limits()).solve(&fan, state(1))), None);
}

/// Gives the search after it has been stopped for memory many times.
fn stays_level<S, B>(new: impl Fn() -> S, tree: &Tree) -> S
where
    S: Search<Tree, State = State, Starts = Vec<State>, Report = Report<SolutionOf<Tree>, B>>,
{
    let mut search = new();
    let needed = search.solve(tree, state(1)).unwrap().stats.memory;
    for _ in 0..20 {
        assert!(search.solve(tree, state(1)).unwrap().stats.memory <= needed + 2000);
    }
    let mut search = new();
    search.start(vec![state(1)]);
    for bytes in (0..=2 * needed).step_by(100) {
        *search.limits_mut() = Limits::none().memory(bytes);
        assert!(search.resume(tree).unwrap().stats.memory <= bytes);
    }
    let report = search.resume(tree).unwrap();
    // A stop makes the parallel search put its work aside, with a copy of the path.
    assert!(report.stats.memory <= needed + 5000, "{:?}, and not {needed}", report.stats);
    assert_eq!(report.solution().unwrap().cost, 8);
    search
}

fn nothing_stays_counted_after_a_stop_or_a_search() {
    let small = Tree { size: 300, goal: 299, ..BUSH };
    let _ = stays_level(DepthFirst::new, &small);
    let _ = stays_level(|| IdaStar::new(Zero), &small);
    let _ = stays_level(|| ParallelIdaStar::new(Zero, 1), &small);
    let buffers = stays_level(|| AStar::new(Zero), &small).into_buffers();
    let goal = state(small.goal);
    let report = AStar::new(Zero).buffers(buffers).solve(&small, goal).unwrap();
    assert!(report.stats.memory < 300 * 500, "the buffers hold no states");
}

#[test]
fn the_limit_covers_what_states_own() {
    every_search_stays_within_its_limit();
    every_shape_of_state_is_roughly_counted();
    states_that_are_dropped_stop_counting();
    nothing_stays_counted_after_a_stop_or_a_search();
}
