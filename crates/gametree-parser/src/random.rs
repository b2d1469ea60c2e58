//! Practice trees.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::Rng;

use crate::{BuildError, Tree, Value, memory};

/// Few enough values to compare at a glance, and to tie now and then.
const LEAF_VALUES: u32 = 20;

pub(crate) fn leaf_value(rng: &mut ChaCha8Rng) -> Value {
    i64::from(rng.next_u32() % LEAF_VALUES).into()
}

pub(crate) fn random_tree(
    (depth, branching): (usize, usize),
    players: Option<usize>,
    rng: &mut ChaCha8Rng,
) -> Result<Tree, BuildError> {
    check_size(depth, branching, players.unwrap_or(0))?;
    let mut tree = Tree::empty();
    let mut values = vec![Value::from(0); players.unwrap_or(1)];
    tree.annotations.players = players;
    // Each open node, and how many children it still lacks.
    let mut open = Vec::new();
    loop {
        while open.len() < depth {
            open.push((tree.open("")?, branching - 1));
        }
        let leaf = tree.open("")?;
        values.fill_with(|| leaf_value(rng));
        tree.close_leaf(leaf, &values);
        while let Some(&(node, 0)) = open.last() {
            tree.close(node, None);
            open.pop();
        }
        let Some((_, lacking)) = open.last_mut() else { break };
        *lacking -= 1;
    }
    tree.letter();
    Ok(tree)
}

fn check_size(depth: usize, branching: usize, players: usize) -> Result<(), BuildError> {
    if branching == 0 && depth > 0 {
        return Err(BuildError::NoChildren);
    }
    let above = |below: usize, _| {
        Some(below.saturating_mul(branching).saturating_add(1)).filter(|&n| n <= Tree::MAX_NODES)
    };
    let nodes = (0..depth).try_fold(1, above).ok_or(BuildError::TooLarge)?;
    memory::GENERATING
        .fits(nodes.saturating_mul(1 + players), depth)
        .then_some(())
        .ok_or(BuildError::OutOfMemory)
}
