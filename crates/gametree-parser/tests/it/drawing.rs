//! The drawings. `minimax_a_b`'s tests keep the picture in the manual true.

use gametree_parser::{DrawError, Rules, Trace, Tree};

use crate::tree;

#[test]
fn names_stay_text() {
    let tree = tree(r#"['<script>', ('a"b\\', 1), ('&lt;', 2), ('\x1b\uffff', 3)]"#);
    let trace = tree.trace(Rules::new());
    let (svg, dot) = (trace.svg().unwrap(), trace.dot().unwrap());
    assert!(svg.contains("&lt;script&gt;") && svg.contains("&amp;lt;") && !svg.contains("<script"));
    assert!(dot.contains(r#"label="'a\"b\\\\'\n1""#) && dot.contains(r#"label="&amp;lt;\n2""#));
    for drawing in [svg, dot] {
        assert!(drawing.contains("x1b") && !drawing.contains(['\x1b', '\u{ffff}']));
    }
}

#[test]
fn the_limit_on_size_is_exact() {
    let most = Trace::MAX_DRAWN_NODES;
    let deepest = Tree::random(most - 1, 1, 0).unwrap();
    assert_eq!(deepest.trace(Rules::new()).svg().unwrap().matches("<polygon").count(), most - 1);
    let too_wide = Tree::random(1, most, 0).unwrap();
    assert_eq!(too_wide.trace(Rules::new()).dot(), Err(DrawError::TooLarge { nodes: most + 1 }));
}
