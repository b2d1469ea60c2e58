//! Sheets of questions: printing them with a key, and marking the answers.

mod answer;
mod marking;
mod names;
mod print;

use search::textbook::Algorithm;
use text_support::SheetCode;

pub(crate) use self::names::Names;
use crate::{Error, Graph, Options, Solution};

/// What a question asks about, unless the options say.
pub(crate) const USUAL: &[Algorithm] = &[
    Algorithm::BreadthFirst,
    Algorithm::DepthFirst,
    Algorithm::UniformCost,
    Algorithm::Greedy,
    Algorithm::AStar,
];
/// The most expansions that an answer may have.
pub(crate) const MAX_ANSWER: usize = 60;
const MAX_QUESTIONS: usize = 1000;

/// Questions to print and to mark.
///
/// Each asks for the order of expansion and the path of each search, and whether any heuristic is
/// admissible and consistent. Each of those is worth a point.
///
/// ```
/// use graph_model::{Algorithm, Options, Sheet};
///
/// let graph = "start S \n goal G \n S -> A 1 \n A -> G 1 \n S -> G 3".parse()?;
/// let options = Options { algorithms: vec![Algorithm::UniformCost], ..Options::default() };
/// let sheet = Sheet::new(vec![graph], &options)?;
/// let mark = sheet.mark("Expanded: S, A. Path: S -> G").remove(0)?;
/// assert_eq!((mark.points, mark.out_of), (1.0, 2.0));
/// assert_eq!(mark.to_string(), "Uniform cost: The path is S A G, not S G.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sheet {
    questions: Vec<(Graph, Solution)>,
    code: String,
}

impl Sheet {
    /// Without algorithms in the options, it asks for breadth-first, depth-first, uniform cost, greedy and A*.
    ///
    /// # Errors
    /// If there are no graphs or over 1,000, or a search does not end within 60 expansions.
    pub fn new(graphs: Vec<Graph>, options: &Options) -> Result<Self, Error> {
        Self::check_count(graphs.len())?;
        let mut code = SheetCode::default();
        let mut questions = Vec::new();
        for (graph, question) in graphs.into_iter().zip(1..) {
            let solution = graph.solve_or(options, USUAL)?;
            if let Some(long) = solution
                .workings
                .iter()
                .find(|it| !it.has_ended() || it.expanded.len() > MAX_ANSWER)
            {
                return Err(Error::TooLong {
                    question,
                    algorithm: long.algorithm,
                    most: MAX_ANSWER,
                });
            }
            // Printed sheets rely on the code, so it is made only of what has no wording to change.
            for (from, to, edge) in graph.arcs() {
                code.add(
                    format!("{} {} {};", graph.name(from), graph.name(to), graph.edges[edge].cost)
                        .as_bytes(),
                );
            }
            for working in &solution.workings {
                let path = working.path.as_deref().unwrap_or_default();
                code.add(
                    format!(
                        "{} {};{};",
                        working.algorithm,
                        working.expanded.join(" "),
                        path.join(" ")
                    )
                    .as_bytes(),
                );
            }
            solution
                .verdict
                .iter()
                .for_each(|it| code.add(&[it.is_admissible.into(), it.is_consistent.into()]));
            questions.push((graph, solution));
        }
        Ok(Self { questions, code: code.to_string() })
    }

    pub(crate) fn check_count(count: usize) -> Result<(), Error> {
        if (1..=MAX_QUESTIONS).contains(&count) { Ok(()) } else { Err(Error::Count(MAX_QUESTIONS)) }
    }

    /// A code such as `K7Q-2MX`, which differs with the graphs, their order and their answers.
    pub fn code(&self) -> &str {
        &self.code
    }
}
