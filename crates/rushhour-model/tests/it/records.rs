use std::io::{self, BufReader, Read};

use rushhour_model::Reader;

const GRID: &str = "ooooooooooooAAoooooooooooooooooooooo";

/// The name and size of each puzzle, or the line of its error. Input comes a byte at a time.
fn summary(text: &str) -> Vec<String> {
    let records = Reader::default().records(BufReader::with_capacity(1, text.as_bytes()));
    let describe = |record: rushhour_model::Record| match record.puzzle() {
        Ok(puzzle) => format!("{}:{}", record.name(), puzzle.width()),
        Err(error) => format!("line {}", error.place().line),
    };
    records.map(|record| describe(record.unwrap())).collect()
}

#[test]
fn every_format_may_hold_many_puzzles_and_a_bad_one_spoils_no_other() {
    let lines = format!("junk\r\n07 {GRID} first\r\n\r\n# note\r\nAAo\r\n{GRID}");
    assert_eq!(summary(&lines), ["line 1", "07 first:6", "line 5", ":6"]);
    let rows = "One\nAAo\nooo\nooo\n\nAAo\nooo\n\nNumber three\nAA\noo\n";
    assert_eq!(summary(rows), ["One:3", "line 7", "Number three:2"]);
    let jams = "1\n4\n0 0 h 2\n.\nbad\n4\n0 0 h 9\n.\nno dot\n5\n0 0 h 2\nlast\n6\n0 0 h 2";
    assert_eq!(summary(jams), ["1:4", "line 7", "no dot:5", "last:6"]);
    let course = "4\nh 2 0 0 1\n\nCard 2\n5\nh 2 0 0 1\n6\nh 2 0 0 1\nq 2 1 1 0\n7\nh 2 0 0 1\n";
    assert_eq!(summary(course), [":4", "Card 2:5", "line 9", ":7"]);
    let csv = "car,orientation,col,row,length,2x2\nX,H,1,1,2\n";
    assert_eq!(summary(&csv.repeat(2)), [":2", ":2"]);
}

#[test]
fn an_endless_line_is_one_bad_record() {
    let text = format!("{GRID}\n{}\n{GRID}\nAAo", "o".repeat(3 << 20));
    assert_eq!(summary(&text), [":6", "line 2", ":6", "line 4"]);
    let zeros: Vec<_> = Reader::default().records(BufReader::new(io::repeat(0))).collect();
    assert!(matches!(&zeros[..], [Ok(record)] if record.puzzle().is_err()));
}

#[test]
fn comments_of_any_length_hide_no_puzzle() {
    assert_eq!(summary(&format!("{}{GRID}", "# a note\n\n".repeat(110_000))), [":6"]);
}

#[test]
fn a_record_comes_without_reading_past_its_end() {
    struct Stalled;
    impl Read for Stalled {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::TimedOut.into())
        }
    }
    for text in [&format!("{GRID}\n"), &format!("{GRID}\r\n"), "J\n4\n0 0 h 2\n.\n", "AA\noo\n\n"] {
        let mut records = Reader::default().records(BufReader::new(text.as_bytes().chain(Stalled)));
        assert!(records.next().unwrap().unwrap().puzzle().is_ok());
        assert!(records.next().unwrap().is_err());
        assert!(records.next().is_none());
    }
}

#[test]
fn a_puzzle_is_picked_by_number_or_name() {
    let text = format!("moves grid name\n8 {GRID} Jam-1\n8 {GRID} Jam-10\n9 {GRID} hard one\n");
    let line = |wanted| Reader::default().pick(&text, wanted).map(|record| record.line());
    assert_eq!(line(Some("2")), Ok(3));
    assert_eq!(line(Some("jam-1")), Ok(2));
    assert_eq!(line(Some("9 hard one")), Ok(4));
    let refusal = |wanted| line(wanted).unwrap_err().to_string();
    assert_eq!(refusal(None), "expected one puzzle, found 3");
    for wanted in ["0", "4", "Jam"] {
        assert_eq!(refusal(Some(wanted)), format!("there is no puzzle {wanted} among the 3 found"));
    }
    let twins = Reader::default().pick(&text.repeat(2), Some("Jam-1"));
    assert_eq!(twins.unwrap_err().to_string(), "2 puzzles have that name");
}
