//! The algorithms of a first course, and the details in which courses differ.

use text_support::named;

/// Which node leaves the frontier next. Here g is the cost so far, and h the estimate of the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Algorithm {
    /// The frontier is a queue.
    BreadthFirst,
    /// The frontier is a stack.
    DepthFirst,
    /// Depth first, but a node at the depth limit is only tested, and not expanded.
    DepthLimited,
    /// Depth-limited, with the limits 0, 1, 2 and so on.
    IterativeDeepening,
    /// The least g.
    UniformCost,
    /// The least h.
    Greedy,
    /// The least g + h.
    AStar,
    /// Depth first, cut off where g + h is over a bound. The next bound is the least that was over.
    IdaStar,
}

named!(Algorithm, "an algorithm", {
    BreadthFirst = "breadth-first" | "bfs",
    DepthFirst = "depth-first" | "dfs",
    DepthLimited = "depth-limited" | "dls",
    IterativeDeepening = "iterative-deepening" | "ids" | "iddfs",
    UniformCost = "uniform-cost" | "ucs" | "dijkstra",
    Greedy = "greedy" | "best-first" | "gbfs",
    AStar = "astar" | "a*" | "a-star",
    IdaStar = "idastar" | "ida*" | "ida-star",
});

impl Algorithm {
    /// Whether it uses the estimates.
    pub fn is_informed(self) -> bool {
        matches!(self, Self::Greedy | Self::AStar | Self::IdaStar)
    }

    /// Whether it orders the whole frontier by a number, and is no queue or stack.
    pub fn is_best_first(self) -> bool {
        matches!(self, Self::UniformCost | Self::Greedy | Self::AStar)
    }
}

/// What a search does about a state that it meets again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variant {
    /// Tree search: nothing.
    Tree,
    /// Tree search that leaves out a child whose state is already on its own path.
    Path,
    /// Graph search: it leaves out a node whose state has been expanded.
    Graph,
}

named!(Variant, "a kind of search", { Tree = "tree", Path = "path", Graph = "graph", });

/// When a node is tested for being a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GoalTest {
    /// As it is generated.
    Generation,
    /// As it leaves the frontier.
    Removal,
}

named!(GoalTest, "a time for the goal test", { Generation = "generation" | "early", Removal = "removal" | "late", });

/// Which of several equal nodes goes first. In a queue or a stack, those are one node's children.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ties {
    /// The one that was generated first.
    Oldest,
    /// The one that was generated last.
    Newest,
    /// The one whose name comes first, and then the oldest.
    Name,
    /// The one whose path from the start comes first, name by name, and then the oldest.
    Path,
}

named!(Ties, "a rule for ties", {
    Oldest = "oldest" | "fifo" | "age",
    Newest = "newest" | "lifo",
    Name = "name" | "alphabetical",
    Path = "path",
});

/// What graph search does with a child whose state is already in the frontier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Repeats {
    /// It takes the other's place if its path is better, and is otherwise left out.
    Replace,
    /// Both stay, and the second to leave is skipped.
    Keep,
}

named!(Repeats, "a rule for repeats", { Replace = "replace", Keep = "keep", });

/// Every detail that decides the order of a search.
///
/// A *better* path is a cheaper one, or under a depth limit a shorter one. Breadth-first and
/// depth-first search take no path for better than the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Conventions {
    /// Tree search or graph search.
    pub search: Variant,
    /// When goals are noticed.
    pub goal_test: GoalTest,
    /// Which of equal nodes goes first.
    pub ties: Ties,
    /// In graph search, whether a state may be in the frontier twice.
    pub repeats: Repeats,
    /// In graph search, whether a better path makes a state be expanded again.
    pub reopen: bool,
}

/// The conventions of a book or a course.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Preset {
    /// Russell and Norvig, *Artificial Intelligence: A Modern Approach*, fourth edition.
    #[default]
    RussellNorvig,
    /// The search project of Berkeley's CS 188.
    Cs188,
}

named!(Preset, "a preset", { RussellNorvig = "russell-norvig" | "aima", Cs188 = "cs188" | "berkeley", });

impl Preset {
    /// Its conventions for one algorithm. CS 188's project has no search with a bound, so those check
    /// only their own path here too: a list of expanded states could hide a solution from them.
    pub fn conventions(self, algorithm: Algorithm) -> Conventions {
        let is_book = self == Self::RussellNorvig;
        let is_queue = algorithm == Algorithm::BreadthFirst;
        let is_stack = !is_queue && !algorithm.is_best_first();
        let checks_path = is_stack && (is_book || algorithm != Algorithm::DepthFirst);
        Conventions {
            search: if checks_path { Variant::Path } else { Variant::Graph },
            goal_test: if is_book && is_queue { GoalTest::Generation } else { GoalTest::Removal },
            ties: if is_stack && !is_book { Ties::Newest } else { Ties::Oldest },
            repeats: if is_book { Repeats::Replace } else { Repeats::Keep },
            reopen: is_book,
        }
    }
}
