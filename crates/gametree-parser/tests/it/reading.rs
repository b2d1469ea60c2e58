//! From text to a tree and back.

use gametree_parser::{Rules, Tree, Value, parse_names};
use proptest::prelude::*;

use crate::tree;
use crate::trees::{seeded, tied_trees, wild_trees};

const PIECES: &[&str] = &[
    "[", "]", "(", ")", ",", "'", "\"", "'''", "\\", "\\u", "\\ud83d", "\\N{", "#", "\n", "\r",
    "-", "+", "−", "0", "0x", "_", ".", "e", "1e", "inf", "float(", "r", "=", ";", "‘", "，", "é",
    "\0",
];

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn printing_then_parsing_changes_nothing(original in wild_trees()) {
        let text = original.to_string();
        prop_assert!(!text.contains(char::is_control));
        prop_assert_eq!(&tree(&text), &original);
        prop_assert_eq!(tree(&text).to_string(), text);
    }

    #[test]
    fn the_usual_spelling_reads_as_a_roomy_one_does(original in tied_trees()) {
        let usual = original.to_string();
        let roomy = usual.replace('(', "( ").replace(')', " )").replace('\'', "'''");
        prop_assert_eq!([tree(&usual).to_string(), tree(&roomy).to_string()], [usual.as_str(); 2]);
    }

    #[test]
    fn the_printed_visits_read_back_as_the_same_names(tree in wild_trees()) {
        let text = tree.solve(Rules::new()).to_string();
        let (_, list) = text.lines().nth(3).unwrap().split_once("):").unwrap();
        let names: Vec<_> = tree.nodes().map(|node| tree.name(node)).collect();
        prop_assert_eq!(parse_names(list).unwrap(), names);
    }

    #[test]
    fn mutated_text_is_read_or_refused_at_a_real_spot(
        original in wild_trees(),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..3_usize, prop::sample::select(PIECES)), 1..6),
    ) {
        let mut chars: Vec<char> = original.to_string().chars().collect();
        for (at, removed, piece) in edits {
            let at = at.index(chars.len() + 1);
            chars.splice(at..chars.len().min(at + removed), piece.chars());
            let text = String::from_iter(&chars);
            match text.parse::<Tree>() {
                Ok(read) => prop_assert_eq!(tree(&read.to_string()), read),
                Err(error) => prop_assert!(text.get(error.span()).is_some()),
            }
        }
    }
}

#[test]
fn other_spellings_mean_the_same() {
    for (spelling, plain) in [
        ("const tree = [A, [B, 5]]; // done", "['A', ('B', 5)]"),
        (r#"["\ud83d\ude00", ["B", -Infinity]]"#, "['😀', ('B', -inf)]"),
        (
            "[A, (B, -np.inf), (C, +∞), (D, -float('-inf'))]",
            "['A', ('B', -inf), ('C', inf), ('D', inf)]",
        ),
        ("('A', -9223372036854775808)", "('A', -9223372036854775808)"),
        ("('A', 1e−0_2)", "('A', 0.01)"),
        ("('A', 0xe)", "('A', 14)"),
        ("('''a\r\nb''', -0.0)", "('a\\nb', -0.0)"),
        (
            "[info, (nancy, 1), (R, 2), (floats, 3)]",
            "['info', ('nancy', 1), ('R', 2), ('floats', 3)]",
        ),
        ("[-1, (0x10, 5)]", "['-1', ('16', 5)]"),
        ("[3, [5, (2)]]", "['3', ('5', 2)]"),
        ("[3, [5, -inf],]", "['A', ('B', 3), ['C', ('D', 5), ('E', -inf)]]"),
        ("[[[1]], 2]", "['A', ['B', ['D', ('E', 1)]], ('C', 2)]"),
    ] {
        assert_eq!(tree(spelling).to_string(), plain);
    }
}

#[test]
fn errors_point_at_the_cause() {
    for (text, spot, words) in [
        ("('A', 9223372036854775808)", "9223372036854775808", "64 bits"),
        ("('A', 1__0)", "1__0", "such as"),
        ("('A', 1.2.3)", "1.2.3", "such as"),
        ("('A', 1e)", "1e", "such as"),
        ("('A', 0x)", "0x", "such as"),
        ("('A', float('nan'))", "float('nan')", "NaN"),
        ("('\\ud83d', 1)", "\\ud83d", "character"),
        ("['A', ('B, 5), ('C', 1)]", "'B, 5), ('", "closing quote"),
        ("['A', ('B', 5), (\"C, 1)]", "\"", "closing quote"),
        ("['A', ('B', 5), 7]", "7", "a child"),
        ("[1.5, ('B', 5)]", "1.5", "a name"),
        ("[[3, 12], [2, x]]", "x", "root has no name"),
        ("[(3, 12), (2, 4)]", "(", "a name or a probability first"),
        ("['A', {'B': 5}]", "{", "a bracket"),
    ] {
        crate::assert_refused(text, spot, words);
    }
}

#[test]
fn floats_print_as_in_python() {
    let floats = [25.0, 0.0001, 0.00001, 1e15, 1e16, 1.5e300, 0.1 + 0.2];
    let python = "25.0 0.0001 1e-05 1000000000000000.0 1e+16 1.5e+300 0.30000000000000004";
    assert_eq!(floats.map(|x| Value::from_f64(x).unwrap().to_string()).join(" "), python);
}

#[test]
fn integers_and_floats_compare_exactly() {
    let float = |x| Value::from_f64(x).unwrap();
    assert!(Value::from(i64::MAX) < float(i64::MAX as f64));
    assert!(float(i64::MIN as f64) == Value::from(i64::MIN));
    assert!(float(i64::MIN as f64) < Value::from(i64::MIN + 1));
    assert!(float(-0.0) == Value::from(0) && float(-0.0) == float(0.0));
    assert_eq!(Value::from_f64(f64::NAN), None);
}

#[test]
fn depth_overflows_no_stack() {
    const DEPTH: usize = 100_000;
    let work = || {
        let text = format!("{}('x', 1){}", "['n', ".repeat(DEPTH), "]".repeat(DEPTH));
        let chain = tree(&text);
        assert_eq!(chain.to_string(), text);
        assert_eq!(chain.solve(Rules::new()).alpha_beta().line().len(), DEPTH);
        assert!(chain.trace(Rules::new()).to_string().len() < 400 * DEPTH);
        assert_eq!(chain.trace(Rules::new()).check(&["n"]).unwrap().index(), 1);

        let open = "(".repeat(DEPTH);
        let close = ")".repeat(DEPTH);
        assert_eq!(tree(&format!("{open}'A', -{open}1{close}{close}")).to_string(), "('A', -1)");
        assert!("[".repeat(DEPTH).parse::<Tree>().is_err());
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap();
}
