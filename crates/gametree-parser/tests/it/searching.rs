//! The searches and the trace, against the recursion in the textbook.

use gametree_parser::{
    Bound, Cutoff, NodeId, Player, Rules, Score, Step, Tree, TreeBuilder, Value,
};
use proptest::prelude::*;

use crate::trees::{conventions, seeded, tied_trees};
use crate::{names, tree};

/// The value of a node, and the leftmost line that achieves it.
fn minimax(tree: &Tree, node: NodeId, player: Player) -> (Value, Vec<NodeId>) {
    let lines = tree.children(node).map(|child| {
        let (value, line) = minimax(tree, child, player.opponent());
        (value, [vec![child], line].concat())
    });
    let best = lines.reduce(|best, next| if player.prefers(next.0, best.0) { next } else { best });
    best.unwrap_or_else(|| (tree.value(node).unwrap(), Vec::new()))
}

/// Logs every node's window on entry and after each change.
struct Textbook<'a> {
    tree: &'a Tree,
    cutoff: Cutoff,
    windows: Vec<(NodeId, Value, Value)>,
}

impl Textbook<'_> {
    fn search(&mut self, node: NodeId, player: Player, mut alpha: Value, mut beta: Value) -> Value {
        self.windows.push((node, alpha, beta));
        let mut best = if player == Player::Max { Value::MIN } else { Value::MAX };
        for child in self.tree.children(node) {
            let value = self.search(child, player.opponent(), alpha, beta);
            let before = (alpha, beta);
            match player {
                Player::Max => (best, alpha) = (best.max(value), alpha.max(value)),
                Player::Min => (best, beta) = (best.min(value), beta.min(value)),
            }
            if (alpha, beta) != before {
                self.windows.push((node, alpha, beta));
            }
            if alpha > beta || (alpha == beta && self.cutoff == Cutoff::OnTie) {
                break;
            }
        }
        self.tree.value(node).unwrap_or(best)
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn both_searches_find_the_value_and_the_leftmost_best_line(
        tree in tied_trees(), (root, _, rules) in conventions(),
    ) {
        let solution = tree.solve(rules);
        let (value, line) = minimax(&tree, tree.root(), root);
        for run in [solution.minimax(), solution.alpha_beta()] {
            prop_assert_eq!(run.value().to_string(), value.to_string());
            prop_assert_eq!(run.line(), &line);
        }
        prop_assert_eq!(solution.best_move(), line.first().copied());
    }

    #[test]
    fn the_solver_runs_on_a_tree_too(tree in tied_trees(), (player, ..) in conventions()) {
        let start = gametree_parser::Position { node: tree.root(), player };
        let proof = search::game::solve(&tree, start).unwrap().solution().unwrap();
        prop_assert_eq!(proof.value(), Some(minimax(&tree, tree.root(), player).0));
    }

    #[test]
    fn visited_and_pruned_partition_the_tree(tree in tied_trees(), (.., rules) in conventions()) {
        let solution = tree.solve(rules);
        let mut cut = Vec::new();
        tree.trace(rules).for_each(|_, _, step| {
            if let Step::Cut { pruned, .. } = step {
                cut.extend(pruned);
            }
        });
        prop_assert!(solution.pruned().eq(cut.iter().copied()));
        cut.extend(solution.alpha_beta().visited());
        cut.sort();
        prop_assert!(tree.nodes().eq(cut));
        prop_assert!(tree.nodes().eq(solution.minimax().visited().iter().copied()));
    }

    #[test]
    fn every_alpha_and_beta_is_the_textbooks(tree in tied_trees(), (root, cutoff, rules) in conventions()) {
        let mut textbook = Textbook { tree: &tree, cutoff, windows: Vec::new() };
        textbook.search(tree.root(), root, Value::MIN, Value::MAX);
        let mut windows: Vec<(NodeId, Value, Value)> = Vec::new();
        tree.trace(rules).for_each(|node, _, step| match step {
            Step::Enter { alpha, beta, .. } => windows.push((node, alpha, beta)),
            Step::Update { alpha, beta, .. } if alpha.or(beta).is_some() => {
                let old = *windows.iter().rfind(|window| window.0 == node).unwrap();
                windows.push((node, alpha.unwrap_or(old.1), beta.unwrap_or(old.2)));
            }
            _ => {}
        });
        prop_assert_eq!(windows, textbook.windows);
    }

    #[test]
    fn what_a_node_returns_is_true_of_it(tree in tied_trees(), (root, _, rules) in conventions()) {
        tree.trace(rules).for_each(|node, depth, step| {
            let Step::Return { value, bound, .. } = step else { return };
            let (truth, _) = minimax(&tree, node, if depth % 2 == 0 { root } else { root.opponent() });
            assert!(match bound {
                Bound::Exact => truth == value,
                Bound::AtLeast => truth >= value,
                Bound::AtMost => truth <= value,
            });
        });
    }
}

/// A uniform tree in which each child is strictly worse for the chooser than the one before.
fn ordered(builder: TreeBuilder, branching: i64, depth: u32, sign: i64, value: i64) -> TreeBuilder {
    if depth == 0 {
        return builder.leaf("leaf", value);
    }
    let loss = sign * branching.pow(depth);
    let child = |builder, n| ordered(builder, branching, depth - 1, -sign, value - n * loss);
    (0..branching).fold(builder.open("inner"), child).close()
}

#[test]
fn perfect_ordering_visits_the_fewest_leaves_possible() {
    for (branching, depth) in (1..=4).flat_map(|b| (0..=6).map(move |d| (b, d))) {
        let tree = ordered(TreeBuilder::new(), branching, depth, 1, 0).build().unwrap();
        for cutoff in [Cutoff::OnTie, Cutoff::Strict] {
            let run = tree.run(Rules::new().cutoff(cutoff));
            let leaves = run.visited().iter().filter_map(|&node| tree.value(node)).count() as i64;
            assert_eq!(leaves, branching.pow(depth.div_ceil(2)) + branching.pow(depth / 2) - 1);
        }
    }
}

#[test]
fn a_tie_cuts_unless_the_rule_is_strict_and_never_changes_the_move() {
    let tree = tree("[A, [B, (D, 3)], [C, (E, 3), (F, 0)]]");
    for (cutoff, pruned) in [(Cutoff::OnTie, "F"), (Cutoff::Strict, "")] {
        let solution = tree.solve(Rules::new().cutoff(cutoff));
        assert_eq!(names(&tree, solution.pruned()), pruned);
        assert_eq!(names(&tree, solution.alpha_beta().line().to_vec()), "B D");
    }
}

#[test]
fn the_trace_tells_a_bound_from_a_value_and_a_last_child_from_a_pruning() {
    let trace = tree("[A, (B, 3), [C, (E, 2), (F, 4)], [D, (G, 5), (H, 2)]]");
    let trace = trace.trace(Rules::new()).to_string();
    assert!(trace.contains("  C: cut-off, 3 >= 2, prunes F\n  C returns <= 2\n"));
    assert!(trace.contains("  D: 3 >= 2, but no child is left to prune\n  D returns 2\n"));
}
