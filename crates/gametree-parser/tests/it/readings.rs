//! A tree is read as it was meant, or refused, and what is written is read back.

use gametree_parser::{Exam, Level, NodeId, Player, Reader, Rules, Setting, Tree};
use proptest::prelude::*;

use crate::tree;
use crate::trees::{seeded, tied_trees};

fn value_under(rules: Rules, tree: &Tree) -> f64 {
    tree.solve(rules).minimax().value().to_f64()
}

fn value(text: &str) -> f64 {
    value_under(Rules::new(), &tree(text))
}

#[test]
fn the_words_max_min_and_chance_say_what_a_node_is() {
    for (text, expected) in [
        ("(min (max 3 12) (max 2 4))", 4.0),
        ("(max (chance 3 12) (chance 5 6))", 7.5),
        ("['MIN', ['MAX1', 3, 12], ['MAX2', 2, 4]]", 4.0),
        ("['min', ['B', ('D', 3), ('E', 12)], ('C', 20)]", 12.0),
        ("('min', [('max', [3, 12]), ('max', [2, 4])])", 4.0),
        ("{min: [a, b], a: [3, 12], b: [2, 4]}", 4.0),
        ("(min (3 12) (2 4))", 4.0),
        ("(MinNode (max_a 3 12) ('B (max)' 2 4))", 4.0),
        ("(minimax (mina 3 12) (maxine 2 4))", 3.0),
        ("[[3, 12], [2, 4]] # levels: min max", 4.0),
        ("// Root = MIN\n[[3, 12], [2, 4]] # levels: 2", 4.0),
        ("['min', [3, 12], [2, 4]]", 4.0),
        ("(max 7 (min 2 9))", 7.0),
        ("(max (min 2 9) 7)", 7.0),
        ("(max (max 1 8) (min 2 9))", 8.0),
        ("(max (chance (0.25 4) (0.75 8)) 6)", 7.0),
        ("(A (chance (B 2 6) (C 4 8)) (D 1))", 3.0),
    ] {
        assert_eq!(value(text), expected, "{text}");
    }
}

#[test]
fn a_setting_outranks_the_words() {
    let text = "(min (max 3 12) (max 2 4))";
    assert_eq!(value_under(Rules::new().root(Player::Min), &tree(text)), 4.0);
    assert_eq!(value_under(Rules::new().root(Player::Max), &tree(text)), 3.0);
    let reading =
        Reader { levels: Some([Level::Max].into()), ..Reader::default() }.read(text).unwrap();
    assert_eq!(value_under(reading.rules, &reading.tree), 12.0);
}

#[test]
fn letters_that_happen_to_spell_a_word_are_only_names() {
    let lettered = crate::random(14, 2, 1).unwrap();
    assert!(lettered.to_string().contains("['MAX',"));
    assert_eq!(tree(&lettered.to_string()), lettered);
}

#[test]
fn a_text_with_two_readings_names_the_setting_that_chooses() {
    let leaves = "[3, 5, 6, 9, 1, 2, 0, -1]";
    for (text, setting) in [
        (leaves, Setting::Branching(8)),
        ("1 2 3 4 5 6 7 8 9", Setting::Branching(9)),
        (&format!("{:?}", [1; 25]), Setting::Branching(25)),
        ("[('a', 1), ('b', 2), ('c', 3), ('d', 4)]", Setting::Branching(4)),
        ("{\"leaves\": [3, 5, 6, 9]}", Setting::Branching(4)),
        ("3,12\n2,4\n5,1", Setting::Branching(6)),
        ("(A 7 (B 1 2))", Setting::Depth),
        ("[[[0.9, 0], [0.1, 10]], 0.7]", Setting::Levels),
    ] {
        assert_eq!(text.parse::<Tree>().unwrap_err().setting(), Some(setting), "{text}");
    }
    for (branching, expected) in [(2, 5.0), (8, 9.0)] {
        let reading =
            Reader { branching: Some(branching), ..Reader::default() }.read(leaves).unwrap();
        assert_eq!(value_under(reading.rules, &reading.tree), expected);
    }
    assert_eq!(["[1, 2, 3, 4, 5, 6]", "(A 1 2 3 4)", "(A 7 (B 1))"].map(value), [6.0, 4.0, 1.0]);
}

#[test]
fn a_list_after_a_name_holds_that_nodes_children() {
    for text in ["('A', [('B', [3, 5]), ('C', [9, 2])])", "['A', [['B', [3, 5]], ['C', [9, 2]]]]"] {
        assert_eq!(value(text), 3.0, "{text}");
    }
    assert_eq!(["('A', [7, 5])", "['A', [7, 5, 1]]"].map(value), [7.0, 7.0]);
}

#[test]
fn definitions_and_objects_are_read_as_people_write_them() {
    let expected = tree("[top, [m, (p, 2), (q, 8)], (n, 5)]");
    for text in [
        "top: [m, n]\nm: [p, q]\np=2\nq=8\nn=5\n",
        "```python\n[top, [m, (p, 2), (q, 8)], (n, 5)]\n```\n",
        "{top: [{m: [{p: 2}, {q: 8}]}, {n: 5}]}",
        "{tree: {top: {m: {p: 2, q: 8}, n: 5}}}",
        "{tree: [top, [m, [p, 2], [q, 8]], [n, 5]]}",
        "q = 8\nn: 5 # a leaf\nm -> p q\np=2; top = 'm', 'n'",
        r#"{"name":"top","children":[{"name":"m","children":[{"name":"p","value":2},{"name":"q","value":8}]},{"name":"n","value":5}]}"#,
        "{top: {children: [m, n]}, m: {children: [p, q]}, p: {value: 2}, q: {value: 8}, n: {value: 5}}",
        "tree = {root: {name: top, x: 1.5, value: null, children: [{label: m, children: [
            {name: p, id: 7, utility: 2, children: []}, {name: q, value: 8, type: leaf}]}, {name: n, value: 5}]}}",
    ] {
        assert_eq!(tree(text), expected, "{text}");
    }
    assert_eq!(value("{children: [1, 2, 3, 4], isMax: false}"), 1.0);
    assert_eq!(value("{children: [{value: 4, p: 0.25}, {value: 8, probability: 0.75}]}"), 7.0);
    for text in [
        "{children: [1, 2], min_node: true}",
        "{children: [1, 2], role: min}",
        "{children: [1, 2], type: ghost}",
        "{tree: {children: [1, 2]}, depth: 1}",
        "[{id: a, children: [b]}, {id: b, value: 1}]",
        "{children: [{value: 0, successors: [{value: 9}]}, 2]}",
        "{children: [1, 2], to_move: -1}",
        "[[3, 12], [2, 4]] # levels: min,mxa",
        "root: a\na: [1, 2]",
        "a: [b]\nb = 1\nand so on",
    ] {
        assert!(text.parse::<Tree>().is_err(), "{text}");
    }
}

/// The tree with each inner node's role, drawn from `roles`, as words, objects and definitions.
fn with_roles(tree: &Tree, node: NodeId, roles: &[&str]) -> (f64, [String; 3]) {
    let index = node.index();
    if let Some(value) = tree.value(node) {
        let value = value.to_f64().clamp(-9.0, 9.0);
        let texts =
            [value.to_string(), format!("{{value: {value}}}"), format!("n{index}={value}\n")];
        return (value, texts);
    }
    let role = roles[index % roles.len()];
    let children = Vec::from_iter(tree.children(node).map(|it| with_roles(tree, it, roles)));
    let values = children.iter().map(|child| child.0);
    let value = match role {
        "max" => values.fold(f64::MIN, f64::max),
        "min" => values.fold(f64::MAX, f64::min),
        _ => values.sum::<f64>() / children.len() as f64,
    };
    let join = |form: usize, gap| Vec::from_iter(children.iter().map(|it| &*it.1[form])).join(gap);
    let name = |node: NodeId| match tree.value(node) {
        Some(_) => format!("n{}", node.index()),
        None => format!("{}{}", roles[node.index() % roles.len()], node.index()),
    };
    let names = Vec::from_iter(tree.children(node).map(name)).join(", ");
    let texts = [
        format!("({role} {})", join(0, " ")),
        format!("{{\"type\": \"{role}\", \"children\": [{}]}}", join(1, ", ")),
        format!("{}{}: [{names}]\n", join(2, ""), name(node)),
    ];
    (value, texts)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn stated_roles_give_the_value_of_plain_recursion_and_are_written_back(
        shape in tied_trees(),
        roles in prop::collection::vec(prop::sample::select(&["max", "min", "chance"][..]), 1..6),
    ) {
        prop_assume!(shape.nodes().len() > 1);
        let (expected, texts) = with_roles(&shape, shape.root(), &roles);
        for text in texts {
            for text in [tree(&text).to_string(), text] {
                prop_assert!((value(&text) - expected).abs() < 1e-9, "{text}");
            }
        }
    }

    #[test]
    fn a_practice_tree_reads_back_with_its_levels_or_players(
        (depth, branching, seed) in (0..4_usize, 1..5_usize, any::<u64>()),
        levels in prop::collection::vec(prop::sample::select(&[Level::Max, Level::Min, Level::Chance][..]), 1..4),
        players in 2..5_usize,
    ) {
        let exam = Exam { depth, branching, seed, ..Exam::default() };
        for (levels, players) in [(None, None), (Some(levels), None), (None, Some(players))] {
            let written = exam.trees(&Reader { levels, players, ..Reader::default() }).unwrap().remove(0).tree;
            prop_assert_eq!(tree(&written.to_string()), written);
        }
    }
}
