//! The game tree page's module.

use std::collections::{BTreeMap, BTreeSet};

use gametree_parser::{
    Bound, Cutoff, Exam, Level, NodeId, Player, Reader, Reading, Rules, Step, Tree, Value,
};
use playground::{Fault, reply, seed, sentences, serve, with_setting};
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
    Generate { depth: u8, branching: u8, players: Option<usize>, seed: String },
}

#[derive(Deserialize)]
struct Question {
    text: String,
    search: Search,
    levels: Vec<Mover>,
    players: Option<usize>,
    branching: Option<usize>,
    depth: Option<usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Search {
    /// By the rule that the text asks for.
    AlphaBeta,
    Strict,
    Minimax,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Mover {
    Max,
    Min,
    Chance,
}

impl Question {
    fn read(&self) -> Result<Reading, Fault> {
        let level = |&mover| [Level::Max, Level::Min, Level::Chance][mover as usize];
        let (levels, root) = match self.levels[..] {
            [] => (None, None),
            // This is `--root min`, under which a chance node uses up no turn.
            [Mover::Min, Mover::Max] => (None, Some(Player::Min)),
            _ => (Some(Vec::from_iter(self.levels.iter().map(level))), None),
        };
        let reader = levels.into_iter().fold(Reader::new(), Reader::levels);
        let reader = self.players.into_iter().fold(reader, Reader::players);
        let reader = self.branching.into_iter().fold(reader, Reader::branching);
        let reading = self.depth.into_iter().fold(reader, Reader::depth).read(&self.text);
        let mut reading = reading.map_err(|error| {
            Fault::at("text", &self.text, error.span(), with_setting(&error, error.setting()))
        })?;
        check_size(reading.tree.nodes().len())?;
        reading.rules = match self.search {
            Search::AlphaBeta => reading.rules,
            Search::Strict => reading.rules.cutoff(Cutoff::Strict),
            Search::Minimax => reading.rules.cutoff(Cutoff::Never),
        };
        reading.rules = root.into_iter().fold(reading.rules, Rules::root);
        Ok(reading)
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
    let (trace, mut steps) = (tree.trace(rules), Vec::new());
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
            let Reading { tree, rules, notes, .. } = question.read()?;
            let solution = tree.solve(rules);
            json!({
                "nodes": nodes(&tree, rules),
                "steps": steps(&tree, rules),
                "prunes": tree.trace(rules).algorithm() == "alpha-beta",
                "line": Vec::from_iter(solution.minimax().line().iter().map(|it| it.index())),
                "summary": solution.to_string(),
                "guesses": sentences(&notes),
            })
        }
        Request::Mark { question, written, cuts } => {
            let Reading { tree, rules, .. } = question.read()?;
            let written = |node: NodeId| written.get(&node.index()).map_or("", String::as_str);
            let mistake =
                tree.trace(rules).mark_working(written, |node| cuts.contains(&node.index()));
            json!(mistake.map(|(node, why)| json!({ "node": node.index(), "why": why })))
        }
        Request::Generate { depth, branching, players, seed: text } => {
            check_size(usize::from(branching).saturating_pow(depth.into()))?;
            let exam =
                players.into_iter().fold(Exam::new(depth.into(), branching.into()), Exam::players);
            sentences(&exam.trees(1, seed(&text)?)?).concat().into()
        }
    })
}

#[wasm_bindgen]
pub fn call(request: &str) -> Result<JsValue, JsValue> {
    serve(request, answer)
}

fn main() {}
