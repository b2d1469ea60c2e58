//! What every algorithm promises of limits, statistics, stepping and failure. Each joins the list
//! in [`algorithms`], whether it looks for a path, a high score or a move.

use std::fmt::Debug;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use search::game::{self, AlphaBeta, Deepening, Game, Keyed, MonteCarlo, Player, Solver};
use search::{
    AStar, AllShortest, Beam, BeamReport, Bidirectional, BidirectionalAStar, BreadthFirst, Cancel,
    Connectivity, DepthFirst, Error, IdaStar, IterativeDeepening, KShortest, Limits, Maximize,
    Outcome, ParallelIdaStar, Problem, Report, Reversible, Stats, StopReason, Zero,
};

/// A depth, and the last 64 choices on the way there.
type Node = (u32, u64);

/// A tree that serves as a problem, as something to maximize, and as a game.
struct Tree {
    height: u32,
    /// 1 or 2.
    width: u64,
    /// How often it has been asked for successors, predecessors or moves.
    listings: AtomicU64,
    /// It fails when it is asked more often than this.
    most_listings: u64,
}

impl Tree {
    fn new(height: u32, width: u64) -> Self {
        Self { height, width, listings: AtomicU64::new(0), most_listings: u64::MAX }
    }

    fn small() -> Self {
        Self::new(6, 2)
    }

    fn endless() -> Self {
        Self::new(u32::MAX, 2)
    }

    fn listings(&self) -> u64 {
        self.listings.load(Ordering::Relaxed)
    }

    fn choices(&self, &(depth, _): &Node) -> std::ops::Range<u64> {
        self.listings.fetch_add(1, Ordering::Relaxed);
        0..if depth < self.height { self.width } else { 0 }
    }

    fn goal(&self) -> Node {
        (self.height, if self.width == 2 { 41 } else { 0 })
    }

    fn points(&(_, choices): &Node) -> i32 {
        (choices.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 58) as i32
    }
}

impl Problem for Tree {
    type State = Node;
    type Action = u64;
    type Cost = u32;

    fn successors(&self, node: &Node, mut emit: impl FnMut(u64, Node, u32)) {
        self.choices(node).for_each(|choice| emit(choice, self.play(node, &choice), 1));
    }

    fn is_goal(&self, node: &Node) -> bool {
        *node == self.goal()
    }

    fn has_failed(&self) -> bool {
        self.listings() > self.most_listings
    }
}

impl Reversible for Tree {
    fn goals(&self, mut emit: impl FnMut(Node)) {
        emit(self.goal());
    }

    fn predecessors(&self, node: &Node, mut emit: impl FnMut(Node)) {
        self.steps_into(node, |_, before, _| emit(before));
    }

    fn steps_into(&self, &(depth, choices): &Node, mut emit: impl FnMut(u64, Node, u32)) {
        self.listings.fetch_add(1, Ordering::Relaxed);
        if depth > 0 {
            emit(choices % 2, (depth - 1, choices / 2), 1);
        }
    }
}

impl Maximize for Tree {
    type State = Node;
    type Action = u64;
    type Key = Node;
    type Score = i32;

    fn successors(&self, node: &Node, mut emit: impl FnMut(u64, Node)) {
        Problem::successors(self, node, |choice, next, _| emit(choice, next));
    }

    fn score(&self, node: &Node) -> Option<i32> {
        self.outcome(node)
    }

    fn rank(&self, node: &Node) -> i32 {
        Self::points(node)
    }

    fn key(&self, &node: &Node) -> Node {
        node
    }

    fn has_failed(&self) -> bool {
        Problem::has_failed(self)
    }
}

impl Game for Tree {
    type State = Node;
    type Move = u64;
    type Score = i32;

    fn to_move(&self, &(depth, _): &Node) -> Player {
        if depth % 2 == 0 { Player::Max } else { Player::Min }
    }

    fn moves(&self, node: &Node, emit: impl FnMut(u64)) {
        self.choices(node).for_each(emit);
    }

    fn play(&self, &(depth, choices): &Node, choice: &u64) -> Node {
        (depth + 1, (choices << 1) | choice)
    }

    fn outcome(&self, node: &Node) -> Option<i32> {
        (node.0 == self.height).then(|| Self::points(node))
    }

    fn has_failed(&self) -> bool {
        Problem::has_failed(self)
    }
}

impl Keyed for Tree {
    type Key = Node;

    fn key(&self, &node: &Node) -> Node {
        node
    }
}

impl game::Multiplayer for Tree {
    type State = Node;
    type Move = u64;
    type Payoffs = [f64; 1];
    type Key = Node;

    fn to_move(&self, _: &Node) -> usize {
        0
    }

    fn moves(&self, node: &Node, emit: impl FnMut(u64)) {
        Game::moves(self, node, emit);
    }

    fn play(&self, node: &Node, choice: &u64) -> Node {
        Game::play(self, node, choice)
    }

    fn outcome(&self, node: &Node) -> Option<[f64; 1]> {
        Game::outcome(self, node).map(|points| [points.into()])
    }

    fn key(&self, &node: &Node) -> Node {
        node
    }

    fn has_failed(&self) -> bool {
        Problem::has_failed(self)
    }
}

/// What the three kinds of report have in common.
#[derive(Debug, PartialEq)]
struct Answer {
    stopped: Option<StopReason>,
    stats: Stats,
    found: String,
}

impl<T: Debug, B: Debug> From<Report<T, B>> for Answer {
    fn from(Report { outcome, stats, .. }: Report<T, B>) -> Self {
        let stopped = if let Outcome::Stopped(it) = &outcome { Some(it.reason) } else { None };
        Self { stopped, stats, found: format!("{outcome:?}") }
    }
}

impl<T: Debug> From<game::Report<T>> for Answer {
    fn from(game::Report { outcome, stats, .. }: game::Report<T>) -> Self {
        let stopped =
            if let game::Outcome::Stopped(it) = &outcome { Some(it.reason) } else { None };
        Self { stopped, stats, found: format!("{outcome:?}") }
    }
}

impl From<BeamReport<Node, u64, i32>> for Answer {
    fn from(BeamReport { best, stopped, stats, .. }: BeamReport<Node, u64, i32>) -> Self {
        Self { stopped, stats, found: format!("{best:?}") }
    }
}

enum Call {
    Solve,
    Resume,
    Step,
}

/// That it is `Send` shows that a half-finished search is.
type Search = Box<dyn FnMut(Call, &Tree, Limits) -> Result<Answer, Error> + Send>;

fn erase<S>(mut search: S) -> (&'static str, Search)
where
    S: search::Search<Tree, State = Node, Report: Into<Answer>> + Send + 'static,
{
    let call = move |call, tree: &Tree, limits| {
        *search.limits_mut() = limits;
        let report = match call {
            Call::Solve => search.solve(tree, (0, 0)),
            Call::Resume => search.resume(tree),
            Call::Step => search.step(tree),
        };
        report.map(Into::into)
    };
    (std::any::type_name::<S>(), Box::new(call))
}

/// A new search of each kind, and its name.
fn algorithms() -> Vec<(&'static str, Search)> {
    vec![
        erase(AStar::new(Zero)),
        erase(AStar::new(Zero).greedy().anytime()),
        erase(AllShortest::new(Zero)),
        erase(Bidirectional::new()),
        erase(BidirectionalAStar::new(Zero, Zero)),
        erase(BreadthFirst::new()),
        erase(Connectivity::new()),
        erase(DepthFirst::new()),
        erase(IdaStar::new(Zero)),
        erase(IterativeDeepening::new()),
        erase(KShortest::new(Zero)),
        erase(ParallelIdaStar::new(Zero, 3)),
        erase(Beam::new(4)),
        erase(AlphaBeta::new()),
        erase(Deepening::new(Tree::points)),
        erase(Deepening::new(Tree::points).exact(false).stride(2).aspiration(1).futility(9)),
        erase(game::MaxN::new()),
        erase(MonteCarlo::new(f64::from).playouts(100)),
        erase(Solver::new()),
    ]
}

/// Those, and the ones in which a helper's work depends on when the calling thread stops it.
fn algorithms_and_teams() -> Vec<(&'static str, Search)> {
    let teams = [
        erase(Deepening::new(Tree::points).threads(3)),
        erase(MonteCarlo::new(f64::from).playouts(100).threads(3)),
    ];
    algorithms().into_iter().chain(teams).collect()
}

#[test]
fn a_search_needs_a_start() {
    for (name, mut search) in algorithms_and_teams() {
        for call in [Call::Resume, Call::Step] {
            assert_eq!(
                search(call, &Tree::small(), Limits::none()),
                Err(Error::NotStarted),
                "{name}"
            );
        }
    }
}

#[test]
fn the_node_limit_is_exact_and_counts_from_each_call() {
    for (name, mut search) in algorithms_and_teams() {
        let tree = &Tree::endless();
        let limits = Limits::none().nodes(5000);
        for (call, total) in [(Call::Solve, 5000), (Call::Resume, 10_000), (Call::Step, 10_001)] {
            let Answer { stopped, stats, .. } = search(call, tree, limits.clone()).unwrap();
            assert_eq!((stopped, stats.expanded), (Some(StopReason::Nodes), total), "{name}");
            assert_eq!(tree.listings(), total, "{name} lists once for each expansion");
        }
    }
}

#[test]
fn a_limit_that_is_already_reached_allows_no_expansion() {
    let cancel = Cancel::new();
    cancel.cancel();
    for (name, mut search) in algorithms_and_teams() {
        for (limits, reason) in [
            (Limits::none().memory(0), StopReason::Memory),
            (Limits::none().nodes(0), StopReason::Nodes),
            (Limits::none().time(Duration::ZERO), StopReason::Time),
            (Limits::none().cancel(cancel.clone()), StopReason::Cancelled),
        ] {
            let Answer { stopped, stats, .. } =
                search(Call::Solve, &Tree::small(), limits).unwrap();
            assert_eq!(stopped, Some(reason), "{name}");
            assert!(stats.expanded == 0 || reason == StopReason::Memory, "{name}");
        }
    }
}

#[test]
fn time_and_a_cancel_from_another_thread_stop_an_endless_search() {
    for (name, mut search) in algorithms_and_teams() {
        let tree = &Tree::endless();
        let cancel = Cancel::new();
        let answer = search(Call::Solve, tree, Limits::none().time(Duration::from_millis(3)));
        assert_eq!(answer.unwrap().stopped, Some(StopReason::Time), "{name}");

        let before = tree.listings();
        let limits = Limits::none().cancel(cancel.clone());
        let answer = std::thread::scope(|scope| {
            let running = scope.spawn(|| search(Call::Resume, tree, limits));
            while tree.listings() == before && !running.is_finished() {
                std::thread::yield_now();
            }
            cancel.cancel();
            running.join().unwrap()
        });
        assert_eq!(answer.unwrap().stopped, Some(StopReason::Cancelled), "{name}");
    }
}

#[test]
fn a_search_keeps_within_memory_also_after_a_larger_one_and_goes_on_with_more() {
    for (name, mut search) in algorithms_and_teams() {
        let line = &Tree::new(400, 1);
        let whole = search(Call::Solve, line, Limits::none()).unwrap();
        assert!(whole.stopped.is_none() && whole.stats.memory > 3000, "{name}");
        for bytes in [3000, 100] {
            let Answer { stopped, stats, .. } =
                search(Call::Solve, line, Limits::none().memory(bytes)).unwrap();
            assert!(stopped == Some(StopReason::Memory) && stats.memory <= bytes, "{name}");
        }
        assert_eq!(
            search(Call::Resume, line, Limits::none()).unwrap().found,
            whole.found,
            "{name}"
        );
    }
}

#[test]
fn stepping_gives_the_answer_and_the_counts_of_one_call_and_an_answer_is_final() {
    for (name, mut search) in algorithms() {
        let tree = &Tree::small();
        let whole = search(Call::Solve, tree, Limits::none()).unwrap();
        let Stats { expanded, generated, stored, memory, .. } = whole.stats;
        assert!(expanded > 0 && generated > 0 && stored > 0 && memory > 0, "{name}");

        let mut answer = search(Call::Solve, tree, Limits::none().nodes(0)).unwrap();
        while answer.stopped.is_some() {
            let before = answer.stats;
            answer = search(Call::Step, tree, Limits::none()).unwrap();
            assert_eq!(answer.stats.expanded, before.expanded + 1, "{name}");
            assert!(answer.stats.generated >= before.generated, "{name}");
        }
        let counts = |it: &Answer| (it.found.clone(), it.stats.expanded, it.stats.generated);
        assert_eq!(counts(&answer), counts(&whole), "{name}");
        assert_eq!(search(Call::Resume, tree, Limits::none()), Ok(answer), "{name}");
    }
}

#[test]
fn a_failure_at_any_node_ends_the_search_until_the_next_start() {
    for (name, mut search) in algorithms() {
        let sound = Tree::small();
        let whole = search(Call::Solve, &sound, Limits::none()).unwrap();
        for most_listings in 0..sound.listings() {
            let tree = Tree { most_listings, ..Tree::small() };
            assert_eq!(search(Call::Solve, &tree, Limits::none()), Err(Error::Callback), "{name}");
            assert_eq!(tree.listings(), most_listings + 1, "{name} went on after the failure");
            assert_eq!(search(Call::Resume, &Tree::small(), Limits::none()), Err(Error::Callback));
        }
        let again = search(Call::Solve, &Tree::small(), Limits::none()).unwrap();
        assert_eq!(again.found, whole.found, "{name}");
    }
}
