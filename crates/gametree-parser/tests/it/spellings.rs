//! The spellings of other courses.

use gametree_parser::{NodeId, Reader, Remark, Rules, Setting, Tree};
use proptest::prelude::*;

use crate::tree;
use crate::trees::{conventions, seeded, tied_trees, wild_trees};

/// Writes a tree from its leaves up.
fn nested(
    tree: &Tree,
    node: NodeId,
    leaf: fn(usize, String) -> String,
    inner: fn(usize, Vec<String>) -> String,
) -> String {
    let parts = tree.children(node).map(|it| nested(tree, it, leaf, inner));
    match tree.value(node) {
        Some(value) => leaf(node.index(), value.to_string()),
        None => inner(node.index(), parts.collect()),
    }
}

fn spellings(tree: &Tree) -> Vec<String> {
    let write = |leaf, inner| nested(tree, tree.root(), leaf, inner);
    let lines = |line: &dyn Fn(NodeId) -> Option<String>, gap| {
        Vec::from_iter(tree.nodes().filter_map(line)).join(gap)
    };
    let children = |node: NodeId| {
        Vec::from_iter(tree.children(node).map(|it| format!("'n{}'", it.index()))).join(", ")
    };
    let inner = lines(
        &|it| tree.value(it).is_none().then(|| format!("'n{}': [{}]", it.index(), children(it))),
        ", ",
    );
    let leaves = lines(&|it| Some(format!("'n{}': {}", it.index(), tree.value(it)?)), ", ");
    let edge = |from: NodeId, to: NodeId| format!("n{} go n{}\n", from.index(), to.index());
    let edges = lines(&|it| Some(tree.children(it).map(|to| edge(it, to)).collect()), "");
    let values = lines(&|it| Some(format!("n{} {}", it.index(), tree.value(it)?)), "\n");
    let pair = |n: usize, v: String| format!("('n{n}', {v})");
    let dicts =
        write(|n, v| format!("n{n}: {v}"), |n, parts| format!("n{n}: {{{}}}", parts.join(", ")));
    vec![
        write(|_, v| v, |_, parts| format!("[{}]", parts.join(", "))),
        write(|_, v| v, |_, parts| format!("({})", parts.join(" "))),
        format!("(define tree '{})", write(|_, v| v, |_, parts| format!("({})", parts.join("\n")))),
        write(|n, v| format!("(n{n} {v})"), |n, parts| format!("(n{n} {})", parts.join(" "))),
        write(pair, |_, parts| format!("[{}]", parts.join(", "))),
        write(pair, |n, parts| format!("('n{n}', None, {})", parts.join(", "))),
        write(pair, |n, parts| format!("('n{n}', 99, {})", parts.join(", "))),
        write(pair, |n, parts| format!("('n{n}', [{}])", parts.join(", "))),
        format!("{{{dicts}}}"),
        format!("tree = {{{leaves}, {inner}}}"),
        format!("tree = {{{inner}}}\nvalues = {{{leaves}}}"),
        format!(
            "class: \"GraphGameTreeTest\"\nalg: \"MinimaxAgent\"\ndepth: \"99\"\nnum_agents: \"2\"\n\
             start_state: \"n0\"\nsuccessors: \"\"\"\n{edges}\"\"\"\nevaluation: \"\"\"\n{values}\n\"\"\"\n"
        ),
    ]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_spelling_gives_the_same_result(original in tied_trees(), (_, _, rules) in conventions()) {
        prop_assume!(original.nodes().len() > 1);
        // Four bare leaves could be a deeper tree, and need a branching.
        prop_assume!(original.children(original.root()).count() != 4 || original.nodes().len() > 5);
        let result = |tree: &Tree| {
            let solution = tree.solve(rules);
            (solution.minimax().value(), solution.minimax().line().to_vec(), solution.alpha_beta().visited().to_vec())
        };
        for text in spellings(&original) {
            prop_assert_eq!(result(&tree(&text)), result(&original), "{}", text);
        }
    }

    #[test]
    fn the_quick_reader_agrees_with_the_full_one(original in wild_trees()) {
        // Any setting sends a text to the full reader, and this one changes nothing.
        let full = |text: &str| Reader { depth: Some(99), ..Reader::default() }.read(text).unwrap().tree;
        let unnamed = nested(&original, original.root(), |_, v| v, |_, parts| format!("[{}]", parts.join(", ")));
        for text in [original.to_string(), original.to_string().replace('(', "((").replace(')', "))"), unnamed] {
            if let Ok(quick) = text.parse::<Tree>() {
                prop_assert_eq!(full(&text), quick);
            }
        }
    }

    #[test]
    fn a_damaged_spelling_is_read_or_refused_at_a_real_spot(original in tied_trees(), cut in any::<prop::sample::Index>(), piece in "[\\[\\](){},:;'\"/=0a \n]?") {
        for mut text in spellings(&original) {
            let at = cut.index(text.len());
            text.replace_range(at..=at, &piece);
            for reader in [Reader::default(), Reader { players: Some(2), ..Reader::default() }, Reader { branching: Some(2), depth: Some(1), ..Reader::default() }] {
                match reader.read(&text) {
                    Ok(reading) => prop_assert!(!reading.tree.solve(reading.rules).to_string().is_empty()),
                    Err(error) => prop_assert!(text.get(error.span()).is_some()),
                }
            }
        }
    }
}

#[test]
fn other_forms_mean_the_same() {
    let plain = Reader::default;
    for (text, reader, expected) in [
        ("3", plain(), "('A', 3)"),
        ("int scores[] = {3, 5};", plain(), "['A', ('B', 3), ('C', 5)]"),
        (
            "1\n2\n3\n4\n",
            Reader { branching: Some(2), ..plain() },
            "['A', ['B', ('D', 1), ('E', 2)], ['C', ('F', 3), ('G', 4)]]",
        ),
        ("; a tree\n\"((1) -2)\"", plain(), "['A', ['B', ('D', 1)], ('C', -2)]"),
        ("[[('A', 1)], ('C', 2)]", plain(), "['B', ['D', ('A', 1)], ('C', 2)]"),
        ("{1: [2, 3], 2: 5, 3: 2}", plain(), "['1', ('2', 5), ('3', 2)]"),
        ("{s: [x, x], x: [4]}", plain(), "['s', ['x', ('A', 4)], ['x', ('A', 4)]]"),
        ("{s: {left: x}, x: 4}", plain(), "['s', ('x', 4)]"),
        (
            "{s: {a: 1/4, b: 0.75}, a: 1, b: 2}",
            plain(),
            "['s', (0.25, ('a', 1)), (0.75, ('b', 2))]",
        ),
        ("[(0.5, 1), (1/2, 2)]", plain(), "['A', (0.5, ('B', 1)), (0.5, ('C', 2))]"),
        (
            "(s, 0, (a, 4, (x, 1)), (b, 2))",
            Reader { depth: Some(1), ..plain() },
            "['s', ('a', 4), ('b', 2)]",
        ),
        ("[s, (a, (1, 9))]", plain(), "['s', ['a', ('1', 9)]]"),
        (
            "[s, (a, (1, 9)), (b, 2, 0), [3, 4]]",
            Reader { players: Some(2), ..plain() },
            "['s', ('a', (1, 9)), ('b', (2, 0)), ('A', (3, 4))]  # payoffs: 2",
        ),
    ] {
        assert_eq!(reader.read(text).unwrap().tree.to_string(), expected, "{text}");
    }
}

#[test]
fn only_unused_static_values_get_a_remark() {
    for (text, remarks) in [
        ("[1, 2, 3]", &[][..]),
        ("[s, (a, 1), (b, 2), (c, 3), (d, 4)]", &[]),
        ("(s, 5, (a, 1))", &[Remark::StaticValuesUnused]),
        ("(s, [(a, 1), (b, 2)])", &[]),
    ] {
        assert_eq!(Reader::default().read(text).unwrap().remarks, remarks, "{text}");
    }
}

const TEST_FILE: &str = "# One round.\nclass: \"GraphGameTreeTest\"\nalg: \"AlphaBetaAgent\"\ndepth: \"1\"\n\
    diagram: \"\"\"\n  s: /\\\n\"\"\"\nnum_agents: \"3\"\nstart_state: \"s\"\nwin_states: \"w\"\n\
    successors: \"\"\"\ns go a\na go b\nb go c\nb go d\nc go w\nd go e\ne go w\n\"\"\"\n\
    evaluation: \"\"\"\na -9\nc 4\ne 3\nw 100\n\"\"\"\n";

#[test]
fn a_test_file_is_cut_off_at_its_depth_where_it_has_values() {
    let reading = Reader::default().read(TEST_FILE).unwrap();
    let expected = "['s', ['a', ['b', ('c', 4), ['d', ('e', 3)]]]]  # levels: max,min,min";
    assert_eq!(reading.tree.to_string(), expected);
    let spare = TEST_FILE.replace("e go w", "e go w\ny go z\ny go y\nx go s");
    assert_eq!(tree(&spare), reading.tree);
    assert_eq!(reading.tree.solve(reading.rules).minimax().value(), 3.into());
    assert_eq!(reading.rules, Rules::new().cutoff(gametree_parser::Cutoff::Strict));
}

#[test]
fn what_is_no_tree_is_refused_by_name() {
    let levels = String::from_iter((0..40).map(|n| format!("{n}: [{0}, {0}], ", n + 1)));
    let doubling = format!("{{{levels} 40: 1}}");
    for (text, spot, words) in [
        ("{a: [b], b: [c], c: [b]}", "b", "b lies below itself, as a child of c"),
        ("{a: [a]}", "a", "a lies below itself"),
        ("{a: [b], b: 1, c: [b]}", "c", "c is nobody's child, and nor is a"),
        ("{a: [b, x], b: 1}", "x", "x is not defined"),
        ("{a: [b], b: []}", "b", "b is not defined"),
        ("{a: [b], b: 1, b: 2}", "b", "b is given a value twice"),
        ("{a: [1], a: [2]}", "a", "a is given children twice"),
        ("{a: [1], b 2}", "2", "`:`"),
        (&doubling, "0", "at most 100000000 nodes"),
        ("[(0.33, 1), (0.33, 2), (0.33, 3)]", "[", "add up to 0.99"),
        ("[(0.5, 1), 2]", "2", "a sibling has one"),
        ("[(1.5, 1)]", "(", "at most 1"),
        ("[s, (a, 1/2)]", "1", "only be a probability"),
        (&TEST_FILE.replace("e go w", "e go a"), "a", "a lies below itself"),
        (&TEST_FILE.replace("e go w", "e go x"), "x", "x is not defined"),
        (&TEST_FILE.replace("e go w", "e w"), "e w", "an action"),
        (&TEST_FILE.replace("AlphaBeta", "Reflex"), "ReflexAgent", "MinimaxAgent"),
    ] {
        crate::assert_refused(text, spot, words);
    }
}

#[test]
fn an_error_says_which_setting_it_is_about() {
    for (text, reader, setting) in [
        ("[(1, 2, 3), (4, 5, 6)]", Reader::default(), Setting::Players),
        ("[1, 2, 3]", Reader { branching: Some(2), ..Reader::default() }, Setting::Branching(3)),
        ("[1, 2]", Reader { branching: Some(1), ..Reader::default() }, Setting::Branching(2)),
        ("[[1, 2], [3, 4]]", Reader { depth: Some(1), ..Reader::default() }, Setting::Depth),
    ] {
        assert_eq!(reader.read(text).unwrap_err().setting(), Some(setting), "{text}");
    }
}

#[test]
fn a_deep_dict_or_s_expression_overflows_no_stack() {
    const DEPTH: usize = 100_000;
    let work = || {
        let links = String::from_iter((0..DEPTH).map(|n| format!("{n}: [{}], ", n + 1)));
        let chain = format!("{{{links} {DEPTH}: 1}}");
        let nested =
            format!("{}1{}", "{a: ".repeat(DEPTH + 1), "}".repeat(DEPTH + 1)).replacen('a', "b", 1);
        for text in [chain, nested, format!("{}1{}", "(".repeat(DEPTH), ")".repeat(DEPTH))] {
            assert_eq!(tree(&text).solve(Rules::new()).minimax().line().len(), DEPTH);
        }
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap();
}

#[test]
fn a_named_s_expression_may_have_bare_leaves() {
    let tree = crate::tree("(root (left 3 12) (right 2 4))");
    assert_eq!(tree.solve(Rules::new()).best_move().map(|it| tree.name(it)), Some("left"));
    assert_eq!(tree.nodes().len(), 7);
}
