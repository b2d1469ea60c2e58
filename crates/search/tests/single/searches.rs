//! Every search under every option, behind one interface.

use std::convert::identity;

use search::{
    AStar, AllShortest, Bidirectional, BidirectionalAStar, BreadthFirst, Compact, Dense,
    DepthFirst, Duplicates, Error, Hashed, IdaStar, IterativeDeepening, KShortest, Limits, Outcome,
    ParallelIdaStar, Report, ShortestPaths, SolutionOf, Storage, Zero,
};

use crate::graph::{Graph, Table, Units};

/// A report whose bound is in units or actions.
pub(crate) type Answer<C> = Report<SolutionOf<Graph<C>>, u64>;

pub(crate) enum Order {
    Start,
    Resume,
    Step,
}

type Obey<C> = dyn FnMut(Order, &Graph<C>, Limits) -> Option<Result<Answer<C>, Error>> + Send;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Promise {
    /// At most this many times the least cost.
    Cost(f64),
    FewestActions,
    /// Some path. Its bound counts actions.
    Path,
}

pub(crate) struct Search<C: Units> {
    pub(crate) name: String,
    pub(crate) promise: Promise,
    /// That this is `Send` shows that a half-finished search is.
    obey: Box<Obey<C>>,
}

/// `bound` and `path` turn the search's own bound and solution into those of an [`Answer`].
fn erase<C: Units, T: 'static, B: 'static>(
    name: impl Into<String>,
    promise: Promise,
    mut search: impl search::Search<Graph<C>, Starts = Vec<usize>, Report = Report<T, B>>
    + Send
    + 'static,
    bound: fn(B) -> u64,
    path: fn(T) -> SolutionOf<Graph<C>>,
) -> Search<C> {
    let obey = move |order, graph: &Graph<C>, limits| {
        *search.limits_mut() = limits;
        let result = match order {
            Order::Start => {
                search.start(graph.starts.clone());
                return None;
            }
            Order::Resume => search.resume(graph),
            Order::Step => search.step(graph),
        };
        Some(result.map(|report| report.map(path, bound)))
    };
    Search { name: name.into(), promise, obey: Box::new(obey) }
}

impl<C: Units> Search<C> {
    pub(crate) fn start(&mut self, graph: &Graph<C>, limits: Limits) {
        (self.obey)(Order::Start, graph, limits);
    }

    pub(crate) fn try_resume(
        &mut self,
        graph: &Graph<C>,
        limits: Limits,
    ) -> Result<Answer<C>, Error> {
        (self.obey)(Order::Resume, graph, limits).unwrap()
    }

    pub(crate) fn resume(&mut self, graph: &Graph<C>, limits: Limits) -> Answer<C> {
        self.try_resume(graph, limits).unwrap()
    }

    pub(crate) fn step(&mut self, graph: &Graph<C>) -> Answer<C> {
        (self.obey)(Order::Step, graph, Limits::none()).unwrap().unwrap()
    }

    pub(crate) fn solve(&mut self, graph: &Graph<C>, limits: Limits) -> Answer<C> {
        self.start(graph, limits.clone());
        self.resume(graph, limits)
    }

    /// The oracle's answer, in what this search counts.
    pub(crate) fn least(&self, graph: &Graph<C>) -> Option<u64> {
        let by_cost = matches!(self.promise, Promise::Cost(_));
        graph.nearest_goal(&if by_cost { graph.costs() } else { graph.depths() })
    }

    /// Checks all that an answer claims, given the [`least`](Self::least).
    pub(crate) fn verify(&self, graph: &Graph<C>, least: Option<u64>, answer: &Answer<C>) {
        let ends_at_goal = |solution| graph.goals.contains(&graph.replay(solution));
        let is_true = match &answer.outcome {
            Outcome::Unsolvable => least.is_none(),
            Outcome::Stopped(stopped) => {
                least.is_none_or(|least| stopped.lower_bound <= least)
                    && stopped.best.iter().all(ends_at_goal)
            }
            Outcome::Solved(solution) => {
                let keeps_promise = |least| match self.promise {
                    Promise::Cost(f64::INFINITY) | Promise::Path => true,
                    Promise::Cost(weight) => solution.cost.units() as f64 <= weight * least as f64,
                    Promise::FewestActions => solution.actions.len() as u64 == least,
                };
                ends_at_goal(solution) && least.is_some_and(keeps_promise)
            }
        };
        assert!(is_true, "{}: least {least:?}, but {answer:?} on {graph:?}", self.name);
    }
}

/// The searches that remember states. Those that have a cut-off are given `cutoff`.
pub(crate) fn remembering<C: Units>(cutoff: Option<u64>) -> Vec<Search<C>> {
    let least = Promise::Cost(1.0);
    let first = |paths: ShortestPaths<_, _, C>| paths.iter().next().unwrap();
    let mut without_cutoff = vec![
        erase(
            "bidirectional astar",
            least,
            BidirectionalAStar::new(Table, Zero),
            C::units,
            identity,
        ),
        erase("k shortest", least, KShortest::new(Table), C::units, identity),
        erase("all shortest", least, AllShortest::new(Table), C::units, first),
    ];
    without_cutoff.retain(|_| cutoff.is_none());
    [stored(Hashed, cutoff), stored(Compact, cutoff), stored(Dense, cutoff), without_cutoff]
        .into_iter()
        .flatten()
        .collect()
}

/// Those, and the searches that take time for every path.
pub(crate) fn all<C: Units>(cutoff: Option<u64>) -> Vec<Search<C>> {
    let mut ida = IdaStar::new(Table);
    let mut iterative = IterativeDeepening::new();
    let mut parallel = ParallelIdaStar::new(Table, 2);
    if let Some(cutoff) = cutoff {
        parallel = parallel.cutoff(C::of(cutoff));
        ida = ida.cutoff(C::of(cutoff));
        iterative = iterative.cutoff(cutoff as usize);
    }
    let mut searches = remembering(cutoff);
    searches.push(erase("ida", Promise::Cost(1.0), ida, C::units, identity));
    searches.push(erase("parallel ida", Promise::Cost(1.0), parallel, C::units, identity));
    searches.push(erase("iterative", Promise::FewestActions, iterative, actions, identity));
    searches
}

fn actions(count: usize) -> u64 {
    count as u64
}

fn stored<C: Units, S>(storage: S, cutoff: Option<u64>) -> Vec<Search<C>>
where
    S: Storage<Graph<C>, Key: Send> + Copy + std::fmt::Debug + 'static,
{
    let name = |algorithm: &str| format!("{algorithm} {storage:?}");
    let fewest = Promise::FewestActions;
    let mut searches = vec![
        erase(name("bfs"), fewest, BreadthFirst::new().storage(storage), actions, identity),
        erase(
            name("bidirectional"),
            fewest,
            Bidirectional::new().storage(storage),
            actions,
            identity,
        ),
        erase(name("dfs"), Promise::Path, DepthFirst::new().storage(storage), actions, identity),
    ];
    for duplicates in [Duplicates::WhenGenerated, Duplicates::WhenExpanded] {
        let astar = || AStar::new(Table).storage(storage).duplicates(duplicates);
        for (order, weight, mut search) in [
            ("astar", 1.0, astar()),
            ("astar anytime", 1.0, astar().anytime()),
            ("weighted", 1.5, astar().weight(1.5)),
            ("weighted anytime", 1.0, astar().weight(4.0).anytime()),
            ("greedy", f64::INFINITY, astar().greedy()),
            ("greedy anytime", 1.0, astar().greedy().anytime()),
        ] {
            if let Some(cutoff) = cutoff {
                search = search.cutoff(C::of(cutoff));
            }
            let name = name(&format!("{order} {duplicates:?}"));
            searches.push(erase(name, Promise::Cost(weight), search, C::units, identity));
        }
    }
    searches
}
