//! The drawings. `minimax_a_b`'s tests keep the picture in the manual true.

use gametree_parser::{DrawError, Rules, Trace};

use crate::tree;

#[test]
fn names_stay_text() {
    let tree = tree(r#"['<script>', ('a"b\\', 1), ('&lt;', 2), ('\x1b\uffff', 3)]"#);
    let drawing = tree.trace(Rules::new()).drawing().unwrap();
    let svg = drawing.svg();
    let dot = drawing.dot();
    assert!(svg.contains("&lt;script&gt;") && svg.contains("&amp;lt;") && !svg.contains("<script"));
    assert!(dot.contains(r#"label="'a\"b\\\\'\n1""#) && dot.contains(r#"label="&amp;lt;\n2""#));
    for drawing in [svg, dot] {
        assert!(drawing.contains("x1b") && !drawing.contains(['\x1b', '\u{ffff}']));
    }
}

#[test]
fn the_limit_on_size_is_exact() {
    let most = Trace::MAX_DRAWN_NODES;
    let deepest = crate::random(most - 1, 1, 0).unwrap();
    let svg = deepest.trace(Rules::new()).drawing().unwrap().svg();
    assert_eq!(svg.matches("<polygon").count(), most - 1);
    let too_wide = crate::random(1, most, 0).unwrap();
    let error = too_wide.trace(Rules::new()).drawing().unwrap_err();
    assert_eq!(error, DrawError::TooLarge { nodes: most + 1 });
}

#[test]
fn a_sheet_refuses_a_tree_that_could_not_be_read_on_it() {
    for (depth, branching, fits) in
        [(3, 3, true), (5, 2, true), (7, 1, true), (3, 4, false), (8, 1, false)]
    {
        let tree = crate::random(depth, branching, 0).unwrap();
        let questions = [tree.trace(Rules::new())];
        let sheets = [
            gametree_parser::Sheet::questions(&questions),
            gametree_parser::Sheet::key(&questions),
        ];
        assert_eq!(sheets.map(|it| it.is_ok()), [fits; 2], "{depth},{branching}");
    }
}

#[test]
fn a_blank_drawing_gives_nothing_away() {
    let pictures = |text: &str| {
        let drawing = tree(text).trace(Rules::new()).blank_drawing().unwrap();
        [drawing.svg(), drawing.dot(), drawing.tikz().unwrap()]
    };
    // The second tree is pruned and the first is not, and they differ in no more than that one leaf.
    let whole = pictures("[[55, 60], [777, 9]]").map(|it| it.replace("777", "-77"));
    let pruned = pictures("[[55, 60], [-77, 9]]").map(|it| it.replace(r"{\symbol{45}}77", "-77"));
    assert_eq!(whole, pruned);
}

#[test]
fn names_stay_text_on_a_sheet() {
    let tree = tree(r"['a_b%', (r'\x', 1), ('</span>$', 2), ('日', 0)]");
    let key = gametree_parser::Sheet::key(&[tree.trace(Rules::new())]).unwrap();
    let tikz = key.tikz();
    let html = key.html();
    assert!(tikz.contains(r"{a{\symbol{95}}b{\symbol{37}}}"));
    assert!(tikz.contains(r"{\symbol{92}}u65e5"));
    assert!(!tikz.contains(r"\x") && !tikz.contains('%') && tikz.is_ascii());
    assert_eq!(html.matches("</span>").count(), html.matches("<span>").count());
}

#[test]
fn no_string_is_too_long_for_graphviz() {
    let rising = format!("[{}]", Vec::from_iter((0..4000).map(|n| n.to_string())).join(", "));
    let dot = tree(&rising).trace(Rules::new()).drawing().unwrap().dot();
    assert!(dot.contains("3998") && dot.split('"').all(|piece| piece.len() < 1000));
}
