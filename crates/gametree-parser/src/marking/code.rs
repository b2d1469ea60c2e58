//! The code that ties a sheet to its trees. Printed sheets rely on it, so it must never change.

use crate::Trace;

/// Crockford's base 32, which has no two characters that look alike.
const DIGITS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const LENGTH: usize = 6;

/// A code such as `K7Q-2MX`, which differs with the trees, their order and the rules of the search.
pub fn sheet_code(questions: &[Trace<'_>]) -> String {
    // This is FNV-1a.
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    let mut add = |bytes: &[u8]| {
        for &byte in bytes {
            hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    };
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
    // The middle bits depend on the most.
    let digit =
        |place: usize| char::from(DIGITS[((hash ^ hash >> 32) >> (5 * place)) as usize % 32]);
    hyphenated(&String::from_iter((0..LENGTH).map(digit)))
}

/// The code that a text begins with, however it was copied.
pub(super) fn typed(text: &str) -> Option<String> {
    let word = text.split([',', ';', '(']).next()?;
    let digit = |c: char| match c.to_ascii_uppercase() {
        'O' => '0',
        'I' | 'L' => '1',
        other => other,
    };
    let code = String::from_iter(word.chars().filter(char::is_ascii_alphanumeric).map(digit));
    (code.len() == LENGTH).then(|| hyphenated(&code))
}

fn hyphenated(code: &str) -> String {
    format!("{}-{}", &code[..LENGTH / 2], &code[LENGTH / 2..])
}
