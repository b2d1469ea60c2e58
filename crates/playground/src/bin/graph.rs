//! The graph search page's module.

use graph_model::{Edit, Exam, Graph, Options, Reader, Step};
use playground::{Fault, reply, seed, serve, whole};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

/// The page has a row of the table for each step.
const MOST_STEPS: usize = 1000;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    Solve(Question),
    Check { question: Question, order: String },
    Edit { question: Question, edit: Edit },
    Generate { exam: Exam, seed: String },
}

#[derive(Deserialize)]
struct Question {
    text: String,
    reader: Reader,
    options: Options,
    depth: String,
}

impl Question {
    fn read(&self) -> Result<Graph, Fault> {
        self.reader.read(&self.text).map_err(Fault::in_field("text"))
    }

    fn solve(&self, graph: &Graph) -> Result<graph_model::Solution, Fault> {
        let depth =
            whole("rules", "The depth", &self.depth)?.map(|it| it.try_into().unwrap_or(u32::MAX));
        graph
            .solve(&Options { depth, ..self.options.clone() })
            .map_err(|error| Fault::of("rules", error))
    }
}

fn solve(question: &Question) -> Result<serde_json::Value, Fault> {
    let graph = question.read()?;
    let picture = graph
        .picture(None)
        .map_err(|error| format!("{error}. The graphsearch program takes larger graphs."))?;
    let solution = question.solve(&graph)?;
    let working = solution.workings.first().ok_or("Choose an algorithm.")?;
    let index = |name: &String| graph.names().position(|own| own == name);
    let step = |step: &Step| {
        json!({
            "text": working.describe(step),
            "fate": step.fate,
            "path": Vec::from_iter(step.path.iter().flatten().map(index)),
            "frontier": Vec::from_iter(step.frontier.iter().flatten().map(|it| index(&it.node))),
        })
    };
    Ok(json!({
        "names": Vec::from_iter(graph.names()),
        "picture": picture,
        "tree": working.tree_picture().ok(),
        "steps": Vec::from_iter(working.steps.iter().take(MOST_STEPS).map(step)),
        "table": Vec::from_iter(working.table().into_iter().take(1 + MOST_STEPS)),
        "isWhole": working.steps.len() <= MOST_STEPS,
        "summary": solution.summary,
        "rules": working.rules(),
        "result": working.result(),
        "lesson": solution.lesson(),
        "verdict": solution.verdict.as_ref().map(ToString::to_string),
    }))
}

fn answer(request: Request) -> Result<JsValue, Fault> {
    reply(&match request {
        Request::Solve(question) => solve(&question)?,
        Request::Check { question, order } => {
            let graph = question.read()?;
            json!(question.solve(&graph)?.workings.first().and_then(|it| graph.check(it, &order)))
        }
        Request::Edit { question, edit } => question.read()?.edited(&edit)?.to_string().into(),
        Request::Generate { exam, seed: text } => {
            let graphs = Exam { seed: seed("text", &text)?, ..exam }.graphs(&Options::default())?;
            String::from_iter(graphs.iter().map(ToString::to_string)).into()
        }
    })
}

#[wasm_bindgen]
pub fn call(request: &str) -> Result<JsValue, JsValue> {
    serve(request, answer)
}

fn main() {}
