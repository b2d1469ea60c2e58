//! Trees with known answers.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::{root, run};

const TREE: &str = "['A', ['B', ('D', 3), ('E', 5)], ['C', ('F', 2), ('G', 9)]]";
const ANSWER: &str = "\
Minimax
  value: 3
  best move: B
  visited (7): A B D E C F G
Alpha-beta
  value: 3
  best move: B
  visited (6): A B D E C F
  pruned (1): G
";

#[test]
fn the_answer_is_the_same_in_every_encoding_that_notepad_saves() {
    let marked = format!("\u{feff}{TREE}\r\n");
    let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [TREE.as_bytes(), marked.as_bytes(), &little, &big] {
        assert_eq!(run(&["-"], bytes).out, ANSWER);
    }
}

#[test]
fn every_spelling_behaves_as_listed() {
    let rows = fs::read_to_string(root().join("fixtures/gametree/spellings.jsonl")).unwrap();
    for line in rows.lines() {
        let row: Value = serde_json::from_str(line).unwrap();
        let name = &row["name"];
        let ran = run(&["-", "--json"], row["text"].as_str().unwrap());
        if ran.code != 0 {
            assert_ne!(row["expect"], "read", "{name}: {}", ran.err);
            assert_eq!((ran.code, ran.out.as_str()), (2, ""), "{name}");
            assert!(ran.err.contains("<stdin>:") && ran.err.contains("here"), "{name}");
            continue;
        }
        assert_ne!(row["expect"], "refuse", "{name}");
        let json = ran.json();
        assert_eq!(json["minimax"]["value"], row["value"], "{name}");
        assert_eq!(json["alpha_beta"]["value"], row["value"], "{name}");
        if row.get("visited").is_some() {
            assert_eq!(json["alpha_beta"]["visited"], row["visited"], "{name}");
            assert_eq!(json["best_move"], row["best_move"], "{name}");
        }
    }
}

#[test]
#[expect(clippy::print_stderr, reason = "a skipped test must say so")]
fn the_public_trees_give_their_published_answers() {
    let Some(folder) = std::env::var_os("PUBLIC_DATA") else {
        return eprintln!("skipped: PUBLIC_DATA is not set");
    };
    let folder = Path::new(&folder).join("gametree/public");
    let expected = fs::read_to_string(folder.join("expected.json")).unwrap();
    let expected: serde_json::Map<String, Value> = serde_json::from_str(&expected).unwrap();
    assert!(!expected.is_empty());
    for (file, answer) in expected {
        let json = run(&[folder.join(&file).to_str().unwrap(), "--json"], "").json();
        for key in ["minimax", "alpha_beta", "best_move"] {
            assert_eq!(json[key], answer[key], "{file}");
        }
    }
}

#[test]
fn the_manual_shows_the_true_transcript_and_picture() {
    let read = |file| fs::read_to_string(root().join(file)).unwrap();
    let example = "fixtures/gametree/example.txt";
    let manual = read("docs/gametree.md");
    assert!(manual.contains(&read(example)));
    assert!(manual.contains(&format!("--trace\n{}```", run(&[example, "--trace"], "").out)));
    assert_eq!(run(&[example, "--svg", "-"], "").out, read("docs/images/gametree.svg"));
}

#[test]
fn odd_names_are_quoted_in_text_and_whole_in_json() {
    let tree = r#"['a b', ('', 1), ('\x1b[2J', 2), ('a"b', 3), ("it's", 0), ('\u202e', 0)]"#;
    let quoted = r#"visited (6): 'a b' '' '\x1b[2J' 'a"b' "it's" '\u202e'"#;
    assert!(run(&["-"], tree).out.contains(quoted));
    let names = serde_json::json!(["a b", "", "\x1b[2J", "a\"b", "it's", "\u{202e}"]);
    assert_eq!(run(&["-", "--json"], tree).json()["minimax"]["visited"], names);
}
