//! The code that ties a sheet to its trees. Printed sheets rely on it, so it must never change.

use text_support::SheetCode;

use crate::Trace;

/// A code such as `K7Q-2MX`, which differs with the trees, their order and the rules of the search.
pub fn sheet_code(questions: &[Trace<'_>]) -> String {
    let mut code = SheetCode::default();
    let mut add = |bytes: &[u8]| code.add(bytes);
    for trace @ Trace { tree, rules } in questions {
        add(if trace.prunes() { rules.cut_sign() } else { "none" }.as_bytes());
        for (node, depth) in tree.nodes().zip(tree.depths()) {
            let player = tree.turn(node).map_or((depth % 2) as u8, |turn| turn.player);
            let mover = match tree.value(node) {
                Some(_) => 0,
                None if tree.is_chance(node) => 1,
                None if tree.side(*rules, player) == crate::Player::Max => 2,
                None => 3,
            };
            add(tree.name(node).as_bytes());
            add(&[mover]);
            add(&(depth as u64).to_le_bytes());
            let values =
                tree.value(node).into_iter().chain(tree.payoffs(node)).map(|it| it.to_f64());
            values.chain(tree.probability(node)).for_each(|it| add(&it.to_le_bytes()));
        }
    }
    code.to_string()
}
