//! A whole question worked out: each search, and the verdict on the heuristic.

use search::textbook::Algorithm;

use crate::{Error, Graph, Number, Options, Verdict, Working};

/// The searches of one graph. Its `Display` has every step of a lone search, and compares several.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solution {
    /// One for each algorithm.
    pub workings: Vec<Working>,
    /// The verdict on the estimates, if the graph has any.
    pub verdict: Option<Verdict>,
    /// The graph in a sentence, with the direction that its edges were read to have.
    pub summary: String,
}

impl Graph {
    /// Runs the searches that the options ask for. Where the graph has no estimates, each is 0.
    ///
    /// # Errors
    /// If depth-limited search is asked for with no depth.
    pub fn solve(&self, options: &Options) -> Result<Solution, Error> {
        self.solve_or(options, Algorithm::ALL)
    }

    /// `usual` are the algorithms to run if nothing names any.
    pub(crate) fn solve_or(
        &self,
        options: &Options,
        usual: &[Algorithm],
    ) -> Result<Solution, Error> {
        let problem = self.problem();
        let cheapest = Some(self.true_costs()[self.start]).filter(|&cost| cost != Number::INFINITY);
        let estimate = |&node: &usize| self.nodes[node].estimate;
        let name = |&node: &usize| self.name(node).to_owned();
        let mut workings = Vec::new();
        for search in options.searches(self.tested, usual)? {
            let (working, edges) = Working::record(
                search,
                &problem,
                &self.start,
                &estimate,
                &name,
                cheapest.is_none(),
            )?;
            let actions =
                edges.iter().map(|&edge| self.edges[edge].action.clone()).collect::<Option<_>>();
            let actions = actions.filter(|_| working.path.is_some() && self.tested.is_some());
            workings.push(Working { actions, cheapest, ..working });
        }
        Ok(Solution { workings, verdict: self.verdict(), summary: self.summary() })
    }
}

/// A lone search's keys stand at the top, and several are the list `searches`.
#[cfg(feature = "serde")]
impl serde::Serialize for Solution {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Shape<'a> {
            #[serde(flatten)]
            lone: Option<&'a Working>,
            #[serde(skip_serializing_if = "Option::is_none")]
            searches: Option<&'a [Working]>,
            heuristic: Option<&'a Verdict>,
        }
        let (lone, searches) = match &self.workings[..] {
            [lone] => (Some(lone), None),
            several => (None, Some(several)),
        };
        Shape { lone, searches, heuristic: self.verdict.as_ref() }.serialize(to)
    }
}
