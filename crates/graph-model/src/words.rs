//! Searches, their conventions and verdicts, in words and tables.

use std::fmt;

use search::textbook::{Algorithm, Conventions, Fate, GoalTest, Repeats, Ties, Variant};
use unicode_width::UnicodeWidthStr;

use crate::name::Spelled;
use crate::{
    Ending, Entry, Graph, Inconsistency, Number, Solution, Step, TrueCost, Verdict, Working,
};

/// An algorithm's name in a heading.
pub(crate) fn title(algorithm: Algorithm) -> &'static str {
    match algorithm {
        Algorithm::BreadthFirst => "Breadth-first",
        Algorithm::DepthFirst => "Depth-first",
        Algorithm::DepthLimited => "Depth-limited",
        Algorithm::IterativeDeepening => "Iterative deepening",
        Algorithm::UniformCost => "Uniform cost",
        Algorithm::Greedy => "Greedy",
        Algorithm::AStar => "A*",
        Algorithm::IdaStar => "IDA*",
    }
}

/// Names with spaces between, or with commas if a name has a space.
pub(crate) fn list(names: &[impl AsRef<str>]) -> String {
    let names = Vec::from_iter(names.iter().map(AsRef::as_ref));
    match names.iter().any(|name| name.contains(' ')) {
        _ if names.is_empty() => "none".into(),
        true => names.join(", "),
        false => names.join(" "),
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl Graph {
    pub(crate) fn summary(&self) -> String {
        let goals = Vec::from_iter(self.goals().map(|goal| self.name(goal))).join(" or ");
        let edges = counted(self.edges.len(), &format!("{} edge", self.direction()));
        let estimates =
            if self.has_estimates { "" } else { " It has no estimates, so each h is 0." };
        format!(
            "From {} to {goals}, in a graph of {} and {edges}.{estimates}",
            self.name(self.start),
            counted(self.nodes.len(), "node")
        )
    }
}

impl Working {
    /// The algorithm's name, with any depth limit.
    pub fn title(&self) -> String {
        match self.steps.first().and_then(|step| step.bound) {
            Some(limit) if self.algorithm == Algorithm::DepthLimited => {
                format!("Depth-limited to {limit}")
            }
            _ => title(self.algorithm).into(),
        }
    }

    /// The conventions that bear on this algorithm, as a sentence.
    pub fn rules(&self) -> String {
        let Conventions { search, goal_test, repeats, reopen, .. } = self.conventions;
        let has_better_paths =
            !matches!(self.algorithm, Algorithm::BreadthFirst | Algorithm::DepthFirst);
        let mut rules = vec![match search {
            Variant::Tree => "Tree search",
            Variant::Path => "Tree search that never repeats a node of its own path",
            Variant::Graph => "Graph search",
        }];
        rules.push(match goal_test {
            GoalTest::Generation => "goal test on generation",
            GoalTest::Removal => "goal test on removal",
        });
        rules.push(self.tie_rule());
        if search == Variant::Graph {
            rules.push(match repeats {
                Repeats::Keep => "a node may be in the frontier twice",
                Repeats::Replace if has_better_paths => {
                    "a better path replaces one in the frontier"
                }
                Repeats::Replace => "a node enters the frontier only once",
            });
            rules.extend(has_better_paths.then_some(if reopen {
                "with reopening"
            } else {
                "no reopening"
            }));
        }
        rules.join("; ") + "."
    }

    pub(crate) fn tie_rule(&self) -> &'static str {
        match (self.conventions.ties, self.algorithm.is_best_first()) {
            (Ties::Oldest, true) => "ties go to the oldest node",
            (Ties::Newest, true) => "ties go to the newest node",
            (Ties::Name, true) => "ties go by name",
            (Ties::Path, true) => "ties go by the names on the whole path",
            (Ties::Oldest, false) => "the first child goes first",
            (Ties::Newest, false) => "the last child goes first",
            (Ties::Name | Ties::Path, false) => "children go in order of name",
        }
    }

    /// The path and its cost, or why there is none.
    pub fn result(&self) -> String {
        let circle = self.cycle.join(" -> ");
        match (self.ending, &self.path, self.cost) {
            (_, Some(path), Some(cost)) => {
                format!("{}, cost {cost}{}", list(path), self.shortfall())
            }
            (Ending::Endless, ..) => {
                format!("none: this tree search never ends, as it goes round {circle} for ever")
            }
            (Ending::Stopped, ..) => {
                let going =
                    if circle.is_empty() { circle } else { format!(", going round {circle}") };
                format!(
                    "none yet: the search was stopped after {}{going}",
                    counted(self.steps.len(), "step")
                )
            }
            (Ending::CutOff, ..) => "none within the depth limit".into(),
            _ if self.cheapest.is_some() => "none found, although there is one".into(),
            _ => "none".into(),
        }
    }

    fn shortfall(&self) -> String {
        match (self.is_cheapest(), self.cheapest) {
            (Some(false), Some(cheapest)) => format!(" (not the cheapest, which costs {cheapest})"),
            _ => String::new(),
        }
    }

    /// A node as the frontier lists it, such as `A(2+3=5)`.
    pub fn label(&self, Entry { node, g, h, f, .. }: &Entry) -> String {
        match (h, f) {
            (Some(h), _) if self.algorithm == Algorithm::Greedy => format!("{node}(g={g} h={h})"),
            (Some(h), Some(f)) => format!("{node}({g}+{h}={f})"),
            _ => format!("{node}({g})"),
        }
    }

    /// The titles of the table of steps, and then a row for each step.
    pub fn table(&self) -> Vec<Vec<String>> {
        let is_informed = self.algorithm.is_informed();
        let bound = if is_informed { "bound" } else { "limit" };
        let key = match self.algorithm {
            Algorithm::Greedy => "",
            _ if is_informed => ", with g+h=f",
            _ => ", with g",
        };
        let titles = ["step", bound, "node", "g", "h", "f", &format!("frontier after it{key}")]
            .map(String::from);
        let number = |number: Option<Number>| number.map(|it| it.to_string()).unwrap_or_default();
        let row = |(step, at): (&Step, usize)| {
            let Entry { node, g, h, f, .. } = &step.entry;
            [
                at.to_string(),
                number(step.bound),
                node.clone(),
                g.to_string(),
                number(*h),
                number(*f),
                self.aftermath(step),
            ]
        };
        let has_bound = self.steps.first().is_some_and(|step| step.bound.is_some());
        let is_shown = [true, has_bound, true, true, is_informed, is_informed, true];
        let shown = |row: [String; 7]| {
            row.into_iter().zip(is_shown).filter(|it| it.1).map(|it| it.0).collect()
        };
        [titles].into_iter().chain(self.steps.iter().zip(1..).map(row)).map(shown).collect()
    }

    fn aftermath(&self, step: &Step) -> String {
        let frontier = match &step.frontier {
            _ if step.frontier_size == 0 => "empty".into(),
            Some(entries) => list(&Vec::from_iter(entries.iter().map(|it| self.label(it)))),
            None => counted(step.frontier_size, "node"),
        };
        match step.fate {
            Fate::Expanded => frontier,
            Fate::Skipped => format!("(skipped) {frontier}"),
            Fate::CutOff => format!("(cut off) {frontier}"),
            Fate::Goal => "(goal)".into(),
        }
    }

    /// One step as a sentence.
    pub fn describe(&self, step: &Step) -> String {
        let node = self.label(&step.entry);
        let bound = step.bound.unwrap_or_default();
        match step.fate {
            Fate::Expanded => format!("Expand {node}."),
            Fate::Skipped => format!("Skip {node}, which has been expanded."),
            Fate::CutOff if self.algorithm.is_informed() => {
                format!("Cut off {node}, which is over the bound of {bound}.")
            }
            Fate::CutOff => format!("Cut off {node}, which is at the depth limit of {bound}."),
            Fate::Goal => format!("{node} is a goal."),
        }
    }
}

/// Rows in columns. The last column is not padded.
fn columns(f: &mut fmt::Formatter<'_>, rows: &[Vec<String>]) -> fmt::Result {
    let widest = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths = Vec::from_iter((0..rows[0].len()).map(widest));
    rows.iter().try_for_each(|row| {
        let last = row.len() - 1;
        for (cell, width) in row[..last].iter().zip(&widths) {
            write!(f, "{cell}{}", " ".repeat(width + 2 - cell.width()))?;
        }
        writeln!(f, "{}", row[last])
    })
}

impl fmt::Display for Working {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A search that was stopped is shown only far enough to see how it goes.
        let rows = self.table();
        let shown = if self.ending == Ending::Stopped { rows.len().min(51) } else { rows.len() };
        writeln!(f, "{}: {}\n", self.title(), self.rules())?;
        columns(f, &rows[..shown])?;
        writeln!(f, "{}", if shown < rows.len() { "...\n" } else { "" })?;
        writeln!(f, "expanded: {}\npath: {}", self.expansions(), self.result())
    }
}

impl Working {
    fn expansions(&self) -> String {
        match self.expanded.get(..20) {
            Some(first) if !self.has_ended() => format!("{} ...", list(first)),
            _ => list(&self.expanded),
        }
    }
}

impl Verdict {
    /// `yes`, or `no` and the first node that breaks it.
    pub fn admissibility(&self) -> String {
        let others = others(self.overestimates().count());
        self.overestimates().next().map_or("yes".into(), |TrueCost { node, h, true_cost }| {
            format!("no: h({}) = {h}, but the true cost is {true_cost}{others}", Spelled(node))
        })
    }

    /// `yes`, or `no` and the first edge that breaks it.
    pub fn consistency(&self) -> String {
        match self.inconsistencies.first() {
            Some(Inconsistency { from, to, cost, estimates: [before, after] }) => format!(
                "no: on the edge from {from} to {to}, h = {before} is more than the cost {cost} plus h = {after}{}",
                others(self.inconsistencies.len())
            ),
            None if self.is_consistent => "yes".into(),
            None => "no: the estimate at a goal is not 0".into(),
        }
    }
}

fn others(all: usize) -> String {
    if all > 1 { format!(" (and {} more)", all - 1) } else { String::new() }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "admissible: {}\nconsistent: {}\n", self.admissibility(), self.consistency())?;
        let row = |TrueCost { node, h, true_cost }: &TrueCost| {
            let remark = if h > true_cost { "  h is too high" } else { "" };
            vec![node.clone(), h.to_string(), format!("{true_cost}{remark}")]
        };
        let titles = ["node", "h", "true cost"].map(String::from).into();
        columns(f, &Vec::from_iter([titles].into_iter().chain(self.nodes.iter().map(row))))
    }
}

impl Solution {
    /// Why A* missed the cheapest path, if it did.
    pub fn lesson(&self) -> Option<&'static str> {
        let missed = self
            .workings
            .iter()
            .find(|it| it.algorithm == Algorithm::AStar && it.is_cheapest() == Some(false))?;
        Some(match missed.conventions.goal_test {
            _ if self.verdict.as_ref().is_some_and(|it| !it.is_admissible) => {
                "A* can miss the cheapest path when the heuristic is not admissible."
            }
            GoalTest::Generation => {
                "A* can miss the cheapest path when it tests goals as they are generated."
            }
            GoalTest::Removal => {
                "A* graph search without reopening can miss the cheapest path when the heuristic is not consistent."
            }
        })
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.summary)?;
        if let [lone] = &self.workings[..] {
            write!(f, "{lone}")?;
        } else {
            for (at, it) in self.workings.iter().enumerate() {
                let gap = if at > 0 { "\n" } else { "" };
                writeln!(
                    f,
                    "{gap}{}: {}\n  expanded: {}\n  path: {}",
                    it.title(),
                    it.rules(),
                    it.expansions(),
                    it.result()
                )?;
            }
        }
        self.lesson().map_or(Ok(()), |lesson| writeln!(f, "\n{lesson}"))?;
        self.verdict.as_ref().map_or(Ok(()), |verdict| write!(f, "\n{verdict}"))
    }
}
