use pacman_engine::{End, Record};

use crate::records::short_record;

#[test]
fn a_record_survives_json_however_it_is_saved() {
    let record = short_record();
    let windows = format!("\u{feff}{record:#}\n").replace('\n', "\r\n");
    for text in [record.to_string(), windows] {
        assert_eq!(text.parse(), Ok(record.clone()));
    }
}

#[test]
fn only_the_moves_and_the_result_are_required_and_new_keys_are_ignored() {
    let text = r#"{"format": 1, "map": ["PG"], "agent": "a", "ghost": "chaser", "rules": {},
        "turns": [{"pacman": "E", "ghost": null, "mood": 3}], "score": 2, "end": "caught", "x": 0}"#;
    assert_eq!(text.parse::<Record>().unwrap().replay().unwrap().last().score(), 2);
}

#[test]
fn a_file_that_is_cut_short_names_the_turn() {
    let text = format!("{:#}", short_record());
    let (second_turn, _) = text.match_indices("\"pacman\"").nth(1).unwrap();
    let message = text[..second_turn + 4].parse::<Record>().unwrap_err().to_string();
    assert_eq!(message, "turn 2: the record is cut short inside a string");
    for end in 0..text.len() {
        let error = text[..end].parse::<Record>().unwrap_err();
        assert!(error.to_string().contains("cut short") && error.span().end <= end, "{error}");
    }
}

#[test]
fn a_bad_value_is_named() {
    let cases = [
        ("\"format\":1", "\"format\":2", "format 2; expected format 1"),
        ("\"ghost\":\"W\"", "\"ghost\":\"wést\"", "turn 1: \"wést\" is not a move"),
        ("#P ", "#Px", "row 2 of the map: unknown character 'x'"),
        ("#P ", "#P\\n", "row 2 of the map has a line break"),
        ("\"power_turns\"", "\"power\"", "unknown field `power`"),
    ];
    for (good, bad, words) in cases {
        let text = short_record().to_string().replacen(good, bad, 1);
        let error = text.parse::<Record>().unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
        assert!(text.get(error.span()).is_some());
    }
}

/// Never change the file: records like it are in users' hands.
#[test]
fn a_format_1_record_still_opens() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/pacman/format-1.json");
    let record: Record = std::fs::read_to_string(path).unwrap().parse().unwrap();
    let replay = record.replay().unwrap();
    assert_eq!((record.turns.len(), replay.last().score(), record.end), (52, 153, End::Caught));
    assert_eq!(replay.frames().iter().filter(|frame| frame.events.meal()).count(), 1);
    let design = record.agent_design.unwrap();
    assert!(record.turns.iter().all(|turn| design.node_for(&turn.why).is_some()));
}

#[test]
fn text_that_is_not_json_is_told_what_a_record_is() {
    for (text, at) in [("#PG#\n", 0), ("\u{feff}\n```json\n{}", 4), ("[1]", 0)] {
        let error = text.parse::<Record>().unwrap_err();
        assert!(error.to_string().starts_with("expected a game record"), "{error}");
        assert_eq!(error.span(), at..at + 1);
    }
}

/// Each text stops in the middle of its list, so only the limit can be what is reported.
#[test]
fn a_list_is_read_no_further_than_its_limit() {
    let cases = [
        (r#"{"turns": ["#, r#"{"pacman": "N"},"#, 65_535, "turn"),
        (r#"{"map": ["#, r#""","#, 66, "row"),
        (r#"{"agent_design": {"nodes": ["#, r#"{"id": "a"},"#, 1000, "node"),
        (r#"{"ghost_design": {"edges": ["#, r#"{"from": "a", "to": "a"},"#, 5000, "edge"),
    ];
    for (start, item, most, noun) in cases {
        let fault = |items| (start.to_owned() + &item.repeat(items)).parse::<Record>().unwrap_err();
        assert!(fault(most).to_string().contains("cut short"));
        let expected = format!("{noun} {}: expected at most {most} {noun}s", most + 1);
        assert_eq!(fault(most + 1).to_string(), expected);
    }
}

#[test]
fn a_message_stays_short() {
    let text = format!(r#"{{"rules": {{"{}": 1}}}}"#, "x".repeat(10_000));
    assert_eq!(text.parse::<Record>().unwrap_err().to_string().chars().count(), 201);
}
