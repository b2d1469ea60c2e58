use decisions::decision_tree::DecisionTree;
use decisions::{Decide, Design, Memory};

use crate::{act, over};

fn design(leaf: &'static str) -> Design {
    let tree = DecisionTree::ask(over(0), act(leaf), act("idle"));
    let mut memory = Memory::new();
    tree.decide(&mut memory, &1);
    tree.explain(&memory)
}

#[test]
fn both_languages_mark_the_path_and_nothing_else() {
    let dot = design("work").dot();
    let marked = dot.lines().filter(|line| line.contains("color"));
    let names = marked.map(|line| line.split(" [").next().unwrap().trim());
    assert!(names.eq(["n0", "n1", "n0 -> n1"]));
    let expected = "flowchart TD\n  n0([\"over 0?\"]):::path\n  n1[\"work\"]:::path\n  n2[\"idle\"]\n  \
                    n0 ==>|\"yes\"| n1\n  n0 -->|\"no\"| n2\n";
    assert!(design("work").mermaid().starts_with(expected));
}

#[test]
fn a_name_stays_text() {
    let design = design("\"]\n<b>&lt;\\N`");
    assert!(design.dot().contains(r#"label="\"] <b>&amp;lt;\\N`""#));
    assert!(design.mermaid().contains("[\"#34;#93; #60;b#62;#38;lt#59;#92;N#96;\"]"));
}
