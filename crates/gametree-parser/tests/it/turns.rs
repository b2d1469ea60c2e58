//! Levels, chance and many players, against plain recursion.

use gametree_parser::{BuildError, Cutoff, Exam, Level, NodeId, Reader, Rules, Tree, Value};
use proptest::prelude::*;

use crate::tree;
use crate::trees::{conventions, seeded, tied_trees};

fn expectiminimax(tree: &Tree, node: NodeId, levels: &[Level], depth: usize) -> f64 {
    let values =
        Vec::from_iter(tree.children(node).map(|it| expectiminimax(tree, it, levels, depth + 1)));
    match (tree.value(node), levels[depth % levels.len()]) {
        (Some(value), _) => value.to_f64(),
        (_, Level::Max) => values.into_iter().fold(f64::NEG_INFINITY, f64::max),
        (_, Level::Min) => values.into_iter().fold(f64::INFINITY, f64::min),
        (_, Level::Chance) => values.iter().sum::<f64>() / values.len() as f64,
    }
}

fn max_n(tree: &Tree, node: NodeId, player: usize) -> Vec<Value> {
    let children =
        tree.children(node).map(|it| max_n(tree, it, (player + 1) % tree.players().unwrap()));
    let best = children.reduce(|best, next| if next[player] > best[player] { next } else { best });
    best.unwrap_or_else(|| tree.payoffs(node).collect())
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_levels_give_the_value_of_expectiminimax(
        plain in tied_trees(),
        levels in prop::collection::vec(prop::sample::select(&[Level::Max, Level::Min, Level::Chance][..]), 1..5),
        (_, cutoff, _) in conventions(),
    ) {
        let expected = expectiminimax(&plain, plain.root(), &levels, 0);
        let Ok(tree) = plain.clone().with_levels(&levels) else {
            prop_assert!(plain.to_string().contains(" inf") && plain.to_string().contains("-inf"));
            return Ok(());
        };
        let rules = Rules::new().cutoff(cutoff);
        let solution = tree.solve(rules);
        for value in [solution.minimax(), solution.alpha_beta()].map(|run| run.value().to_f64()) {
            prop_assert!(value == expected || (value - expected).abs() < 1e-9, "{} is not {}", value, expected);
        }
        prop_assert_eq!(solution.minimax().line(), solution.alpha_beta().line());
        let last = format!(" {}\n", solution.minimax().value());
        prop_assert!(tree.trace(rules).to_string().ends_with(&last));
    }

    #[test]
    fn max_n_is_the_plain_recursion(depth in 0..5_usize, branching in 1..4_usize, players in 2..5_usize, seed: u64) {
        let reader = Reader { players: Some(players), ..Reader::default() };
        let made = Exam { depth, branching, seed, ..Exam::default() }.trees(&reader).unwrap().remove(0).tree;
        let read = reader.read(&made.to_string()).unwrap().tree;
        prop_assert_eq!(&read, &made);
        let run = read.run(Rules::new());
        prop_assert_eq!(run.payoffs(), max_n(&read, read.root(), 0));
        prop_assert_eq!(Vec::from_iter(read.payoffs(*run.line().last().unwrap_or(&read.root()))), run.payoffs());
    }
}

#[test]
fn probabilities_make_a_chance_node_that_uses_up_no_turn() {
    let tree = tree("[A, [B, (1/3, [C, (D, 3), (E, 9)]), (2/3, (F, 6))], (G, 4)]");
    let expected = "A (MAX)\n  B (CHANCE)\n    C (MIN)\n      D = 3\n    C: v = 3 from D\n      E = 9\n    C returns 3\n    \
        F = 6\n  B: v = 1/3 * 3 + 2/3 * 6\n  B returns 5\nA: v = 5 from B\n  G = 4\nA returns 5\n";
    assert_eq!(tree.trace(Rules::new().cutoff(Cutoff::Never)).to_string(), expected);
    assert_eq!(crate::tree(&tree.to_string()), tree);
    let reader = Reader { levels: Some([Level::Max].into()), ..Reader::default() };
    let error = reader.read(&tree.to_string()).unwrap_err();
    assert!(error.to_string().contains("at depth 1, a node has probabilities"), "{error}");
    assert_eq!(tree.with_levels(&[Level::Max]), Err(BuildError::ProbabilitiesOfAPlayer(1)));
}

#[test]
fn averages_that_are_equal_on_paper_are_a_tie() {
    let tree =
        tree("[[(0.7, 3), (0.1, 3), (0.2, 3)], 3, [(0.1, 1), (0.2, 1), (0.3, 1), (0.4, 6)]]");
    let solution = tree.solve(Rules::new());
    assert_eq!(solution.minimax().value().to_string(), "3");
    assert_eq!(solution.best_child(), Some(1));
}

#[test]
fn chance_averages_every_payoff() {
    let reader = Reader { players: Some(2), ..Reader::default() };
    let reading = reader.read("[[(0.25, (4, 0)), (0.75, (0, 4))], (0, 9)]").unwrap();
    assert_eq!(reading.tree.run(reading.rules).payoffs(), [1, 3].map(Value::from));
}
