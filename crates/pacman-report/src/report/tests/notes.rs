use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;
use crate::draw::document::Document;
use crate::report::Part;

#[test]
fn notes_go_into_the_parts_that_they_name_and_stay_text() {
    let notes = Notes::from_markdown(
        "Preface.\r\n\r\n## 2. DESIGN:\r\nIt **flees** <b>first</b>.<!-- hidden -->\n### Paths\nStill design.\n\n\
         ## Strengths & weaknesses\n1. One\n   - [link](a.html)\n2. Two\n\n| a | b |\n|-|-|\n| =1 | 2 |\n\n\
         <script>alert(1)</script>\n\n```\n# Comparison\n```\n## Desing\n![cat](cat.png)",
    );
    assert_eq!(notes.remarks()[0], Remark::OtherHeading("Desing".into()));
    let text = proofread(&short_report(5, notes));
    let words =
        |from, to| between(&text, from, to).split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(words("2. Design", "The agent:"), "It flees <b>first</b>. Paths Still design.");
    let findings = words("7. Strengths and weaknesses", "Strengths");
    for expected in [
        "One 1.",
        "link (a.html) •",
        "Two 2.",
        "a b =1 2",
        "<script>alert(1)</script>",
        "# Comparison",
    ] {
        assert_says(&findings, expected);
    }
    let last_part = words("8. Author's notes", "Pac-Man agent");
    assert_says(&last_part, "Preface. Desing [image: cat (cat.png)]");

    let template = Notes::from_markdown(Notes::TEMPLATE);
    assert!(template.remarks().is_empty());
    let without_notes = proofread(&short_report(5, Notes::default()));
    assert_eq!(proofread(&short_report(5, template)), without_notes);
}

#[test]
fn any_markdown_fits_the_page() {
    let long = "word ".repeat(60) + &"x".repeat(200);
    let wide =
        |columns| format!("{0}|\n{1}|\n{0}|", "| cell ".repeat(columns), "|-".repeat(columns));
    let blocks = [
        format!("{} {long}", ">".repeat(5000)),
        format!("{}*{long}* `{long}` ***é***", "- ".repeat(5000)),
        format!("# {long}\n\n999999999. a\n\n---\n\n    {long}\n\n[]() ![]()"),
        wide(16),
        wide(300),
    ];
    let text = proofread(&short_report(5, Notes::from_markdown(&blocks.join("\n\n"))));
    assert_eq!(text.matches("word").count(), 5 * 60);
}

/// The pages that the notes make on their own, without footers.
pub(super) fn pages(notes: &Notes) -> Vec<Scene> {
    let mut document = Document::default();
    Part::ALL.into_iter().for_each(|part| notes.write(part, &mut document));
    let mut pages = document.paginate("").scenes;
    pages.iter_mut().for_each(|page| drop(page.shapes.pop()));
    pages
}

pub(super) fn text(notes: &Notes) -> String {
    all_text(&pages(notes))
}

#[test]
fn no_kind_of_text_is_dropped() {
    for (markdown, expected) in [
        ("# Design 2\nA", "Design 2 A"),
        ("# 2. Design (v3)\nA", "2. Design (v3) A"),
        ("# Part 2: DESIGN\nA", "A"),
        ("# [Design](a.html)", "Design (a.html)"),
        ("# Analysis", "Analysis"),
        ("# Introduction\nA", "Introduction A"),
        ("|a|b|\n|-|-|\n|c|d|e|f|", "a b c d|e|f"),
        ("[a](b \"c\") ![d](e 'f')", "a (b – c) [image: d (e – f)]"),
        ("[data](a) <http://b>", "data (a) http://b"),
        ("[a]\n\n[a]: b\n[c]: d 'e'\n[a]: f", "a (b) [c]: d 'e' [a]: f"),
        ("- [a]: b\n\n> [c]: d", "[a]: b • [c]: d"),
        ("A[^1]\n\n[^1]: b\n\n[^c]: d", "A[1] [1] b [c] d"),
        ("1.\n2. - a\n3. ```\n   b\n   ```", "1. 2. a • 3. b"),
        ("10. a\n50. b", "a 10. b 50."),
        ("1. a\n1. b", "a 1. b 2."),
        ("```python a.py\nb\n```", "python a.py b"),
        ("<!--> a -->", "a -->"),
        ("<div title='<!--'>a --></div>", "<div title='<!--'>a --></div>"),
        ("<!-- a\n\nb\n\n# Paths\n<!-- c -->\nd", "d <!-- a b"),
        ("<!-- a\n\nb -->c\n\n[//]: # (d)", "c"),
        ("---\ntitle: a\nby: b\n---\nc", "title: a by: b c"),
    ] {
        assert_eq!(text(&Notes::from_markdown(markdown)), expected, "{markdown:?}");
    }
    assert!(Notes::from_markdown("# 2. Design (v3)").remarks().is_empty());
}

#[test]
fn anything_but_a_comment_opens_the_last_part() {
    for markdown in ["# Notes", "`<!-- a -->`", "[](a)", "![](a)", "[a]: b", "7."] {
        assert!(Notes::from_markdown(markdown).need_last_part(), "{markdown}");
    }
    assert!(Notes::plain("<!-- a -->").need_last_part());
    assert!(!Notes::from_markdown("<!-- a -->").need_last_part());
}

#[test]
fn a_table_keeps_long_titles_and_narrow_columns() {
    let long = |words| "zork ".repeat(words);
    let tables = [
        format!("|{}|a|\n|-|-|", long(100)),
        format!("|{}|a|\n|-|-|", long(900)),
        format!("|WW{}|\n{}|", format!("|{}", long(8)).repeat(15), "|-".repeat(16)),
    ];
    let text = proofread(&short_report(5, Notes::from_markdown(&tables.join("\n\n"))));
    assert_eq!(text.matches("zork").count(), 100 + 900 + 8 * 15);
}

/// Each `@` stands for a new word.
const BLOCKS: &[&str] = &[
    "@ *@* **@** `@`",
    "# Design (@)",
    "# Paths",
    "## @ [@](@)",
    "@\n===",
    "[@](@ \"@\") <http://@>",
    "![@](@ '@') ![@](@ @.png)",
    "<img src=\"@\" alt='@' title=@> @",
    "[@]: @ \"@\"",
    "[same]: @",
    "@ [same]",
    "@[^@]",
    "[^@]: @",
    "[^same]: @",
    "|@|@|\n|-|-|\n|@|@|@|@|\n@",
    "@ | @ | @",
    "```@ @\n@\n```",
    "    @",
    "- @\n-\n- - @",
    "3. @\n7. # @",
    "<div>@</div>",
    "<!--> @ -->",
    "@ `<!--` @ `-->`",
    "\n<!-- hidden --> @",
    "\n@ <!-- hidden --> @",
    "---",
    "---\n@: @\n---",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_word_outside_comments_is_shown(
        blocks in prop::collection::vec(
            (select(BLOCKS), select(&["", "", "> ", "- "][..]), select(&["\n", "\n\n", "\r\n\r\n"][..])),
            1..12,
        ),
    ) {
        let block = |(block, marker, gap): &(&str, &str, &str)| {
            let new_line = format!("\n{}", marker.replace('-', " "));
            format!("{marker}{}{gap}", block.replace('\n', &new_line))
        };
        let mut markdown = String::new();
        let mut words = Vec::new();
        for piece in String::from_iter(blocks.iter().map(block)).split_inclusive('@') {
            let word = format!("q{}z", words.len());
            markdown += &piece.replace('@', &word);
            words.extend(piece.ends_with('@').then_some(word));
        }
        let text = text(&Notes::from_markdown(&markdown)).replace(' ', "");
        for word in words {
            prop_assert!(text.contains(&word), "{word} of {markdown:?} is not in {text:?}");
        }
    }

    #[test]
    fn no_run_of_markup_panics(
        marks in prop::collection::vec(select(&[
            "\n", "\n", " ", "    ", "\t", "é", "a", "- ", "1. ", "> ", "# ", "|", "|-|\n", "[", "]",
            "![", "](", ")", "[a]: ", "[^a]", ":", "a b.png", "<", ">", "<!--", "-->", "<img src=",
            "\"", "`", "```", "*", "\\", "---", "=",
        ][..]), 0..40),
    ) {
        text(&Notes::from_markdown(&marks.concat()));
    }
}
