//! The graph-search tests of Berkeley's CS 188.

use search::textbook::Algorithm;
use text_support::TestFile;

use super::draft::Draft;
use super::token::{Arrow, Token};
use super::{Read, fail};

pub(super) fn read<'a>(text: &'a str, draft: &mut Draft<'a>) -> Read<'a, ()> {
    let file = TestFile::read(text).or_else(|(spot, message)| fail(spot, message))?;
    let value = |key| {
        file.get(key)
            .map_or_else(|| fail(&text[..0], format_args!("expected a line {key}: \"...\"")), Ok)
    };
    if let Some(class) = file.get("class").filter(|&class| class != "GraphSearchTest") {
        return fail(class, "expected GraphSearchTest, the one kind of test that holds a graph");
    }
    draft.tested = Some(match value("algorithm")? {
        "depthFirstSearch" => Algorithm::DepthFirst,
        "breadthFirstSearch" => Algorithm::BreadthFirst,
        "uniformCostSearch" => Algorithm::UniformCost,
        "aStarSearch" => Algorithm::AStar,
        other => {
            return fail(
                other,
                "expected depthFirstSearch, breadthFirstSearch, uniformCostSearch or aStarSearch",
            );
        }
    });
    for row in rows(value("graph")?) {
        match &row[..] {
            [key, names @ ..] if key.spot == "start_state:" => {
                draft.starts.extend_from_slice(names);
            }
            [key, names @ ..] if key.spot == "goal_states:" => draft.goals.extend_from_slice(names),
            [from, action, to, cost @ ..] if cost.len() <= 1 => {
                let one = Token { text: "1".into(), ..to.clone() };
                draft.edge([from, to], Arrow::Forward, cost.first().or(Some(&one)))?;
                draft.action(action.spot);
            }
            _ => return fail(row[0].spot, "expected a state, an action, a state and a cost"),
        }
    }
    // There a goal need not be on any edge.
    for name in [draft.starts.clone(), draft.goals.clone()].concat() {
        draft.node(&name)?;
    }
    for row in rows(file.get("heuristic").unwrap_or("")) {
        let [name, estimate] = &row[..] else {
            return fail(row[0].spot, "expected a state and its estimate");
        };
        draft.estimates.push((name.clone(), estimate.number()?));
    }
    Ok(())
}

fn rows(text: &str) -> impl Iterator<Item = Vec<Token<'_>>> {
    let rows = text
        .split(['\n', '\r'])
        .map(|line| Vec::from_iter(line.split_whitespace().map(Token::word)));
    rows.filter(|row| !row.is_empty())
}
