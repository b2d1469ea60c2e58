//! Marking a student's list.

use gametree_parser::{Rules, parse_names};

use crate::tree;

fn mark(list: &str) -> Option<String> {
    let tree = tree("[A, [B, (D, 3), (E, 5)], [C, (F, 2), (G, 9)], [H, (I, 1), (J, 0)]]");
    tree.trace(Rules::new()).check(&parse_names(list).unwrap()).map(|why| why.to_string())
}

#[test]
fn a_right_list_passes_however_it_is_typed() {
    for list in [
        "A B D E C F H I",
        "A,B,D,E,C,F,H,I",
        "{A --> B => D > E ⇒ C、F、H、I}",
        "A->B -> D→E C F H I",
        "['A', \"B\", D, E, C, F, H, I]",
    ] {
        assert_eq!(mark(list), None, "{list}");
    }
}

#[test]
fn each_kind_of_mistake_is_explained() {
    for (list, words) in [
        (
            "",
            "At step 1, alpha-beta visits A, but the list has ended. The list begins with the root.",
        ),
        (
            "A B D E C F G",
            "visits H, but the list has G. G is pruned: at C, alpha = 3 >= beta = 2.",
        ),
        ("A B D E C F H I J", "has finished, but the list has J. J is pruned: at H"),
        ("A B D C", "E is not pruned: at B, alpha = -inf and beta = 3"),
        ("A B D E C H", "F is the first child of C"),
        ("A B D B", "B was visited earlier"),
        ("A B D E C F H I A", "A was visited earlier"),
        ("A b", "No node is named b."),
    ] {
        let why = mark(list).unwrap();
        assert!(why.contains(words), "{list}: {why}");
    }
}
