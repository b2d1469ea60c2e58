//! The game tree page's module.

use std::collections::{BTreeMap, BTreeSet};

use gametree_parser::{Bound, Cutoff, Exam, NodeId, Reader, Reading, Rules, Step, Tree, Value};
use playground::{Fault, reply, seed, sentences, serve, whole};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

/// The page draws every node at every step.
const MOST_NODES: usize = 1500;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    Trace(Question),
    Mark { question: Question, written: BTreeMap<usize, String>, cuts: BTreeSet<usize> },
    Generate { exam: Exam, settings: Settings, seed: String },
}

#[derive(Deserialize)]
struct Question {
    text: String,
    settings: Settings,
}

/// A reader, with its numbers as they were typed.
#[derive(Deserialize)]
struct Settings {
    reader: Reader,
    players: String,
    branching: String,
    depth: String,
}

impl Settings {
    fn reader(&self) -> Result<Reader, Fault> {
        Ok(Reader {
            players: whole("rules", "The number of players", &self.players)?,
            branching: whole("rules", "The branching", &self.branching)?,
            depth: whole("rules", "The depth limit", &self.depth)?,
            ..self.reader.clone()
        })
    }
}

impl Question {
    fn read(&self) -> Result<Reading, Fault> {
        let reading = self.settings.reader()?.read(&self.text).map_err(Fault::in_field("text"))?;
        check_size(reading.tree.nodes().len()).map(|()| reading)
    }
}

fn check_size(nodes: usize) -> Result<(), Fault> {
    if nodes > MOST_NODES {
        Err(format!(
            "This page draws trees of up to {MOST_NODES} nodes. The minimax_a_b program takes larger ones."
        ))?;
    }
    Ok(())
}

/// Values go as text, since JavaScript would round a large integer.
fn show(values: &[Value]) -> String {
    sentences(values).join(", ")
}

fn nodes(tree: &Tree, rules: Rules) -> Vec<serde_json::Value> {
    let mut movers = vec![String::new(); tree.nodes().len()];
    tree.trace(rules.cutoff(Cutoff::Never)).for_each(|node, _, step| match step {
        Step::Enter { player, .. } => movers[node.index()] = player.to_string().to_lowercase(),
        Step::EnterChance => movers[node.index()] = "chance".into(),
        Step::EnterTurn { player, .. } => movers[node.index()] = format!("player {player}"),
        _ => {}
    });
    let describe = |(node, mover): (NodeId, String)| {
        let payoffs = Vec::from_iter(tree.payoffs(node));
        let value = tree
            .value(node)
            .map(|value| if payoffs.is_empty() { value.to_string() } else { show(&payoffs) });
        let children = Vec::from_iter(tree.children(node).map(NodeId::index));
        json!({ "name": tree.name(node), "mover": mover, "value": value, "probability": tree.probability(node), "children": children })
    };
    tree.nodes().zip(movers).map(describe).collect()
}

fn steps(tree: &Tree, rules: Rules) -> Vec<serde_json::Value> {
    let trace = tree.trace(rules);
    let mut steps = Vec::new();
    trace.for_each(|node, _, step| {
        let text = |value: Option<Value>| value.map(|it| it.to_string());
        let mut shown = match &step {
            Step::Return { .. } if tree.value(node).is_some() => return,
            &Step::Enter { alpha, beta, .. } => {
                json!({ "alpha": text(Some(alpha)), "beta": text(Some(beta)) })
            }
            &Step::Update { value, alpha, beta, .. } => {
                json!({ "value": value.to_string(), "alpha": text(alpha), "beta": text(beta) })
            }
            Step::Cut { pruned, .. } => {
                json!({ "pruned": Vec::from_iter(pruned.iter().map(|it| it.index())) })
            }
            Step::Return { value, bound: Bound::Exact, .. } => {
                json!({ "value": format!("= {value}") })
            }
            Step::Return { value, bound: Bound::AtLeast, .. } => {
                json!({ "value": format!("≥ {value}") })
            }
            Step::Return { value, bound: Bound::AtMost, .. } => {
                json!({ "value": format!("≤ {value}") })
            }
            Step::Payoffs { payoffs, .. } => json!({ "value": format!("= {}", show(payoffs)) }),
            _ => json!({}),
        };
        shown["node"] = node.index().into();
        shown["text"] = trace.describe(node, step).into();
        steps.push(shown);
    });
    steps
}

fn answer(request: Request) -> Result<JsValue, Fault> {
    reply(&match request {
        Request::Trace(question) => {
            let Reading { tree, rules, remarks, .. } = question.read()?;
            let solution = tree.solve(rules);
            json!({
                "nodes": nodes(&tree, rules),
                "steps": steps(&tree, rules),
                "prunes": tree.trace(rules).prunes(),
                "line": Vec::from_iter(solution.minimax().line().iter().map(|it| it.index())),
                "summary": solution.to_string(),
                "remarks": sentences(&remarks),
            })
        }
        Request::Mark { question, written, cuts } => {
            let Reading { tree, rules, .. } = question.read()?;
            let written = |node: NodeId| written.get(&node.index()).map_or("", String::as_str);
            let mistake =
                tree.trace(rules).mark_working(written, |node| cuts.contains(&node.index()));
            json!(mistake.map(|(node, why)| json!({ "node": node.index(), "why": why })))
        }
        Request::Generate { exam, settings, seed: text } => {
            check_size(exam.branching.saturating_pow(exam.depth as u32))?;
            let trees = Exam { seed: seed("text", &text)?, ..exam }.trees(&settings.reader()?)?;
            String::from_iter(trees.iter().map(|reading| reading.tree.to_string())).into()
        }
    })
}

#[wasm_bindgen]
pub fn call(request: &str) -> Result<JsValue, JsValue> {
    serve(request, answer)
}

fn main() {}
