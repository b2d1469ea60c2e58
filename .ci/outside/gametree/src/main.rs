//! Makes an answer key, and marks a student's trace.

use std::error::Error;

use gametree_parser::{Player, Position, Rules, Tree, Value};

fn main() -> Result<(), Box<dyn Error>> {
    let tree: Tree = "['A', ['B', ('D', 3), ('E', 5)], ['C', ('F', 2), ('G', 9)]]".parse()?;
    let solution = tree.solve(Rules::new());
    assert_eq!(serde_json::to_value(&solution)?["alpha_beta"]["pruned"][0], "G");
    assert_eq!(tree.solve(Rules::new().root(Player::Min)).minimax().value(), Value::from(5));

    let trace = tree.trace(Rules::new());
    assert!(trace.svg()?.contains("<svg") && trace.dot()?.contains("digraph"));
    assert!(trace.check(&["A", "B", "D", "E", "C", "F"]).is_none());
    let difference = trace.check(&["A", "B", "D", "C"]).ok_or("the slip was missed")?;
    assert_eq!(difference.expected().map(|node| tree.name(node)), Some("E"));

    let start = Position { node: tree.root(), player: Player::Max };
    let proof = search::game::solve(&tree, start)?.solution();
    assert_eq!(proof.ok_or("no proof")?.value(), Some(Value::from(3)));

    let text = "['A', ('B', 2,5)]";
    assert!(text.get(text.parse::<Tree>().unwrap_err().span()).is_some());
    Ok(())
}
