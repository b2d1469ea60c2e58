//! One search, recorded step by step.

use std::iter;
use std::ops::ControlFlow;

use search::textbook::{self, Algorithm, Bound, Conventions, Fate, Textbook, Variant};
use search::{Context, Estimate, Heuristic, Outcome, Problem, StopReason};

use crate::name::alphabetical;
use crate::{Error, Graph, Number, Options};

const MAX_MEMORY: usize = 256 << 20;
/// A frontier is listed for only so many steps, and only up to this size.
const LISTED_STEPS: usize = 1000;
const LISTED_NODES: usize = 200;
/// No more of the search tree is kept than could be drawn.
pub(crate) const MAX_TREE: usize = 500;

/// One algorithm's search of a graph, as a student would write it down.
///
/// Its `Display` has the conventions, the table of steps and the result.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Working {
    /// Whose search it is.
    pub algorithm: Algorithm,
    /// The conventions that it followed.
    pub conventions: Conventions,
    /// How it ended.
    pub ending: Ending,
    /// The nodes from the start to a goal, if it found one.
    pub path: Option<Vec<String>>,
    /// The cost of that path.
    pub cost: Option<Number>,
    /// The nodes whose children were generated, in order. The goal is not among them.
    pub expanded: Vec<String>,
    /// The names of the path's edges, if they have names, as in a CS 188 test.
    pub actions: Option<Vec<String>>,
    /// The cost of a cheapest path, if one is known.
    pub cheapest: Option<Number>,
    /// The circle that a tree search that did not end was going round.
    pub cycle: Vec<String>,
    /// Each node that left the frontier, and a goal that was noticed as it was generated.
    pub steps: Vec<Step>,
    /// The last round's nodes, each with the index of its parent.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) tree: Vec<(Entry, Option<usize>)>,
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Ending {
    /// It found a path.
    Found,
    /// Its frontier ran out.
    NoPath,
    /// It found no path within its depth limit.
    CutOff,
    /// It would never end.
    Endless,
    /// It reached [`Working::MAX_STEPS`], or a path longer than any graph needs, or 256 MiB.
    Stopped,
}

/// A node of the search tree.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Entry {
    /// The name of its state.
    pub node: String,
    /// The cost of its path.
    pub g: Number,
    /// Its estimate, if the algorithm uses estimates.
    pub h: Option<Number>,
    /// The number that the algorithm goes by, if any: g, h, or their sum.
    pub f: Option<Number>,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) index: usize,
}

/// A node that left the frontier, and how things stood after that.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Step {
    /// The node.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub entry: Entry,
    /// What became of it.
    pub fate: Fate,
    /// The depth limit or the bound on f of this round, if the algorithm has one.
    pub bound: Option<Number>,
    /// The names on its path. It is listed for the first 1,000 steps.
    pub path: Option<Vec<String>>,
    /// The frontier, in the order in which it would leave. It is listed for the first 1,000 steps, if it
    /// has at most 200 nodes.
    pub frontier: Option<Vec<Entry>>,
    /// How many nodes the frontier has.
    pub frontier_size: usize,
}

/// A function's estimates, of which an infinite one marks a dead end.
struct Estimates<F>(F);

impl<P: Problem<Cost = Number>, F: FnMut(&P::State) -> Number> Heuristic<P> for Estimates<F> {
    fn estimate(&mut self, _: &P, state: &P::State, _: &Context<'_, P>) -> Estimate<Number> {
        match self.0(state) {
            Number::INFINITY => Estimate::DeadEnd,
            estimate => Estimate::AtLeast(estimate),
        }
    }
}

impl Working {
    /// The most steps that a search may take.
    pub const MAX_STEPS: usize = 20_000;

    /// Records the searches of any problem, whose states `name` names. Without algorithms in the
    /// options, that is A*.
    ///
    /// # Errors
    /// If depth-limited search has no depth, or the problem fails.
    pub fn of_problem<P: Problem<Cost = Number>>(
        problem: &P,
        start: &P::State,
        estimate: impl Fn(&P::State) -> Number,
        name: impl Fn(&P::State) -> String,
        options: &Options,
    ) -> Result<Vec<Self>, Error> {
        let searches = options.searches(None, &[Algorithm::AStar])?.into_iter();
        searches
            .map(|it| Ok(Self::record(it, problem, start, &estimate, &name, false)?.0))
            .collect()
    }

    /// The working, and the actions of its path. If no goal can be reached, the search `is_hopeless`.
    pub(crate) fn record<P: Problem<Cost = Number>>(
        mut search: Textbook,
        problem: &P,
        start: &P::State,
        estimate: &dyn Fn(&P::State) -> Number,
        name: &dyn Fn(&P::State) -> String,
        is_hopeless: bool,
    ) -> Result<(Self, Vec<P::Action>), Error> {
        search.limits = search.limits.memory(MAX_MEMORY);
        let Textbook { algorithm, conventions, .. } = search;
        let (path, cost, expanded, actions, cheapest, cycle, steps, tree) = Default::default();
        let ending = Ending::Stopped;
        let mut working = Self {
            algorithm,
            conventions,
            ending,
            path,
            cost,
            expanded,
            actions,
            cheapest,
            cycle,
            steps,
            tree,
        };
        let by_name = |a: &P::State, b: &P::State| alphabetical(&name(a), &name(b));
        let watch = |step: &textbook::Step<'_, P>| working.watch(step, name, is_hopeless);
        let report = search.solve(problem, start.clone(), Estimates(estimate), by_name, watch)?;
        let mut actions = Vec::new();
        match report.outcome {
            Outcome::Solved(solution) => {
                working.ending = Ending::Found;
                working.path = Some(solution.states.iter().map(name).collect());
                working.cost = Some(solution.cost);
                actions = solution.actions;
            }
            Outcome::Unsolvable => working.ending = Ending::NoPath,
            Outcome::Stopped(it) if it.reason == StopReason::Cutoff => {
                working.ending = Ending::CutOff;
            }
            Outcome::Stopped(_) => {}
        }
        if working.has_ended() {
            working.cycle.clear();
        }
        Ok((working, actions))
    }

    /// Whether it came to an end by itself.
    pub fn has_ended(&self) -> bool {
        !matches!(self.ending, Ending::Endless | Ending::Stopped)
    }

    /// Whether its path is a cheapest one, if it has a path and that is known.
    pub fn is_cheapest(&self) -> Option<bool> {
        Some(self.cost? == self.cheapest?)
    }

    fn watch<P: Problem<Cost = Number>>(
        &mut self,
        step: &textbook::Step<'_, P>,
        name: &dyn Fn(&P::State) -> String,
        is_hopeless: bool,
    ) -> ControlFlow<()> {
        let nodes = step.nodes();
        let algorithm = self.algorithm;
        let entry = |index: usize| {
            let node = &nodes[index];
            let h = algorithm.is_informed().then_some(node.h);
            Entry { node: name(&node.state), g: node.g, h, f: priority(algorithm, node), index }
        };
        if step.node == 0 {
            self.tree.clear();
        }
        let unseen = self.tree.len()..nodes.len().min(MAX_TREE + 1);
        self.tree.extend(unseen.map(|index| (entry(index), nodes[index].parent())));

        let is_listed = self.steps.len() < LISTED_STEPS;
        let lineage = || iter::successors(Some(step.node), |&at| nodes[at].parent());
        let names = |backwards: &[usize]| {
            Vec::from_iter(backwards.iter().rev().map(|&at| name(&nodes[at].state)))
        };
        let frontier = (is_listed && step.frontier_len() <= LISTED_NODES).then(|| step.frontier());
        let own = entry(step.node);
        self.expanded.extend((step.fate == Fate::Expanded).then(|| own.node.clone()));
        self.steps.push(Step {
            entry: own,
            fate: step.fate,
            bound: step.bound.map(|bound| match bound {
                Bound::Depth(depth) => depth.into(),
                Bound::Cost(cost) => cost,
            }),
            path: is_listed.then(|| names(&Vec::from_iter(lineage()))),
            frontier: frontier.as_ref().map(|it| it.iter().copied().map(entry).collect()),
            frontier_size: step.frontier_len(),
        });

        let is_repeat = |&at: &usize| nodes[at].state == nodes[step.node].state;
        let may_circle = self.conventions.search == Variant::Tree && step.fate == Fate::Expanded;
        if let Some(length) =
            lineage().skip(1).take_while(|_| may_circle).position(|at| is_repeat(&at))
        {
            let circle = Vec::from_iter(lineage().take(length + 2));
            self.cycle = names(&circle);
            if is_hopeless && algorithm != Algorithm::DepthLimited
                || self.is_trapped(nodes, &circle, frontier.as_deref())
            {
                self.ending = Ending::Endless;
                return ControlFlow::Break(());
            }
        }
        let is_too_long = self.steps.len() >= Self::MAX_STEPS
            || nodes[step.node].depth as usize > Graph::MAX_NODES;
        if is_too_long && step.fate != Fate::Goal {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// Whether a tree search that has been round a circle must go round it for ever. The circle is
    /// listed from its last node back.
    fn is_trapped<P: Problem<Cost = Number>>(
        &self,
        nodes: &[textbook::Node<P>],
        circle: &[usize],
        frontier: Option<&[usize]>,
    ) -> bool {
        let is_free = circle.iter().all(|&at| nodes[at].g == nodes[circle[0]].g);
        let priority = |&at: &usize| priority(self.algorithm, &nodes[at]);
        // The last lap left nothing behind that could come before the next, so every lap is the same.
        let is_alone = || {
            let highest = circle.iter().map(priority).max();
            let is_older = |at: &&usize| nodes[**at].parent() != Some(circle[0]);
            frontier
                .is_some_and(|it| it.iter().filter(is_older).all(|at| Some(priority(at)) > highest))
        };
        match self.algorithm {
            Algorithm::DepthFirst => true,
            Algorithm::IdaStar => is_free,
            Algorithm::Greedy => is_alone(),
            Algorithm::UniformCost | Algorithm::AStar => is_free && is_alone(),
            _ => false,
        }
    }
}

fn priority<P: Problem<Cost = Number>>(
    algorithm: Algorithm,
    node: &textbook::Node<P>,
) -> Option<Number> {
    match algorithm {
        Algorithm::Greedy => Some(node.h),
        Algorithm::UniformCost | Algorithm::AStar | Algorithm::IdaStar => Some(node.f()),
        _ => None,
    }
}
