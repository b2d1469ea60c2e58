//! Upper bounds on the score, from the state graph of the game against a deterministic ghost.

use super::graph::{Components, Graph};
use crate::{Rules, SquareSet};

/// Counts the squares and the meal that some game reaches before the turn limit.
pub(super) fn in_reach(rules: Rules, graph: &Graph) -> u32 {
    // Nodes are numbered breadth-first, so those of one turn are a range.
    let mut turn = 0..1;
    let mut meal = false;
    for _ in 0..rules.turns {
        let edges = turn.clone().flat_map(|node| graph.edges(node));
        let end = edges.fold(turn.end, |end, edge| {
            meal |= edge.meal();
            end.max(edge.to() + 1)
        });
        turn = turn.end..end;
    }
    let squares: SquareSet = graph.positions[..turn.end].iter().map(|it| it.pacman).collect();
    rules.points(squares.len(), meal)
}

/// Counts every square that lies on a cycle. The others that a game visits lie on a single path through the
/// components, so it adds the highest-scoring such path. A square may count in two components of that
/// path, which only loosens the bound.
pub(super) fn by_path(
    rules: Rules,
    graph: &Graph,
    components: &Components,
    recurring: &SquareSet,
) -> u32 {
    let mut best_path: Vec<u32> = Vec::new();
    for members in components.iter() {
        let onward = members.clone().flat_map(|node| graph.edges(node)).filter_map(|edge| {
            let next = best_path.get(components.of[edge.to()] as usize)?;
            Some(next.saturating_add(rules.points(0, edge.meal())))
        });
        let onward = onward.max().unwrap_or(0);
        let extra = members.filter(|&node| !recurring.contains(graph.positions[node].pacman));
        best_path.push(onward.saturating_add(rules.points(extra.count(), false)));
    }
    best_path[components.of[0] as usize].saturating_add(rules.points(recurring.len(), false))
}
