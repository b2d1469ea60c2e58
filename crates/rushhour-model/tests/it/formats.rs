use proptest::prelude::*;
use rushhour_model::{Car, Cell, Format, Puzzle, Reader};

use crate::samples::{
    COURSE, example, from_file, in_format, of_size, read, read_with, seeded, with_target,
};

const JAMS: &str = "First\n4\n0 1 h 2\n3 0 v 2\n.\n";
const CSV: &str = "car,orientation,col,row,length,4x4\nX,H,1,2,2\nAB,V,4,1,2\n";
const LINE: &str = "oooBAAoBoooooxoo\n";
const ROWS: &str = "...B\nAA.B\n....\n.x..\n";

#[track_caller]
fn assert_refused(text: &str, line: usize, spot: &str, message: &str) {
    let error = text.parse::<Puzzle>().unwrap_err();
    assert!(error.to_string().contains(message), "{error}");
    assert_eq!((error.place().line, &text[error.span()]), (line, spot), "{error}");
}

#[test]
fn each_format_is_recognised() {
    let cars = [Car::horizontal(2, 0, 1), Car::vertical(2, 3, 0)];
    let walled = Puzzle::rectangle(4, 4).cars(cars).walls([Cell::new(1, 3)]).build().unwrap();
    let labelled = Puzzle::rectangle(4, 4).labelled_car("X", cars[0]).labelled_car("AB", cars[1]);
    assert_eq!(read(COURSE), example());
    assert_eq!(read(JAMS), Puzzle::new(4, cars, 0).unwrap());
    assert_eq!(read(CSV), labelled.build().unwrap());
    assert_eq!(read(LINE), walled);
    assert_eq!(read(ROWS), walled);
    assert_eq!(read(". . . B\nA A . B\n. . . .\n. x . .\n"), walled);
}

#[test]
fn every_format_reads_the_same_as_people_save_it() {
    let ways: [fn(&str) -> String; 14] = [
        |text| text.replace('\n', "\r\n"),
        |text| text.replace('\n', "\r"),
        |text| text.replace('\n', "\r\r\n"),
        |text| text.replace('\n', "\n\n"),
        |text| text.replace('\n', "  \n \t"),
        |text| text.replace('\n', " # a note, 1 2\n# another\n"),
        |text| text.replace([' ', ','], "\t"),
        |text| text.replace([' ', ','], ";").replace('\n', ";;;\n;;;;\n"),
        |text| text.trim_end().into(),
        |text| format!("\u{feff}{text}"),
        |text| format!("Rush Hour, card 7\n\n{text}"),
        |text| format!("```text\n{text}```\n"),
        |text| format!("challenge\n{text}"),
        |text| format!("\n\n{text}\n\n\u{1a}"),
    ];
    for clean in [COURSE, JAMS, CSV, LINE, ROWS] {
        for way in ways {
            assert_eq!(read(&way(clean)), read(clean), "{:?}", way(clean));
        }
    }
}

#[test]
fn course_fields_may_be_spelled_in_other_ways() {
    let texts = [
        COURSE.to_uppercase(),
        COURSE.replace(' ', "\u{a0}"),
        COURSE.replace(' ', ", "),
        COURSE.replace(" 2", " 2.0"),
        COURSE.replace('h', "\"horizontal\""),
    ];
    for text in texts {
        assert_eq!(read(&text), example());
    }
}

#[test]
fn a_spreadsheet_may_rearrange_a_csv() {
    let texts = [
        "sep=;\n\"Car\";\"ORIENTATION\";\"Col\";\"Row\";\"Length\"\n\"X\";\"h\";1;2;2\n;;;;\nAB;v;4;1;2",
        "length,row,col,orientation,car\n2,2,1,H,X\n2,1,4,V,AB\n",
        "car  orientation  col  row  length\nX    H            1    2    2\n  AB V 4 1 2",
        "car,orientation,col,row,length,\"note; any\"\nX,H,1,2,2\n#C,V,1,3,2\nAB,V,4,1,2\n",
        "car\torientation\tcol\trow\tlength\tnote, any\nX\tH\t1\t2\t2\nAB\tV\t4\t1\t2\n",
        ",note,car, orientation,col,row,length\n,\"red,\nfast\",X, H,1,2,2\n,,AB,V,4.0,1,2\n",
    ];
    for text in texts {
        assert_eq!(read_with(of_size(4), text), Ok(read(CSV)));
    }
    assert_eq!(read(&CSV.to_lowercase()).labels(), ["x", "ab"]);
}

#[test]
fn a_csv_board_takes_its_size_from_the_option_or_the_name() {
    let size = |reader| read_with(reader, &CSV.replace(",4x4", "")).map(|puzzle| puzzle.width());
    assert_eq!(size(from_file("7x7/v2x3_Rushhour12x12_7.csv")), Ok(12));
    assert_eq!(size(Reader { size: Some(5), ..from_file("9x9.csv") }), Ok(5));
    assert!(size(from_file("7x7/board.csv")).is_err());
    assert!(size(of_size(3)).unwrap_err().to_string().contains("from 1 to 3, found `4`"));
    assert!(size(from_file("99x99.csv")).unwrap_err().to_string().contains("1 to 32, found 99"));
    assert!(size(of_size(0)).is_err());
    let error = read_with(of_size(5), COURSE).unwrap_err();
    assert_eq!(error.to_string(), "expected a board of size 5, found 6");
}

#[test]
fn a_grid_finds_its_target() {
    let target = |puzzle: Puzzle| puzzle.labels()[puzzle.target()].clone();
    assert_eq!(target(read("BBooooooXXoooooo")), "X");
    assert_eq!(target(read("AAooXXoooooooooo")), "X");
    assert_eq!(target(read("XXooAAoooooooooo")), "A");
    let unclear = "AAooooooXXoooooo";
    assert_refused(unclear, 1, unclear, "could be the target");
    assert_eq!(read_with(with_target("X"), unclear).map(target).unwrap(), "X");
    assert!(read_with(with_target("Q"), unclear).unwrap_err().to_string().contains("no car Q"));
}

#[test]
fn rows_that_could_each_be_a_grid_are_one_grid() {
    let rows = format!("AAooooooo\n{}", "ooooooooo\n".repeat(8));
    assert_eq!(read(&rows).width(), 9);
    let lines = "AAooooooo\n".repeat(9);
    let sizes: Vec<_> =
        Reader::default().split(&lines).map(|r| r.puzzle().unwrap().width()).collect();
    assert_eq!(sizes, [3; 9]);
}

#[test]
fn a_row_of_digits_is_not_a_size() {
    assert_eq!(read("AAo\n122\n1oo"), read("AAo1221oo"));
}

#[test]
fn a_caption_does_not_make_a_grid_a_csv() {
    for caption in ["v 2 2 0", "one car in each row and column"] {
        assert_eq!(read(&format!("{} {caption}", LINE.trim_end())), read(LINE));
    }
}

#[test]
fn a_named_format_is_not_second_guessed() {
    assert_eq!(read_with(in_format(Format::Grid), ROWS), Ok(read(ROWS)));
    assert!(read_with(in_format(Format::Jams), COURSE).is_err());
    let error = read_with(in_format(Format::Csv), COURSE).unwrap_err();
    assert!(error.to_string().contains("the header"));
}

#[test]
fn a_bad_course_file_is_refused_at_the_spot() {
    let second = |line: &str| format!("6\nh 2 0 2 1\n{line}\n");
    assert_refused(&second("v 2 1 1 0"), 3, "v 2 1 1 0", "car B overlaps car A");
    let off_board = "car B does not fit on the board of 6 columns and 6 rows";
    assert_refused(&second("v 3 4 4 0"), 3, "v 3 4 4 0", off_board);
    assert_refused(&second("v 2 4 4 1"), 3, "v 2 4 4 1", "cars A and B are both ice-cream cars");
    assert_refused(&second("v 2 4 4"), 3, "", "or 0 for another, found nothing");
    assert_refused(&second("v 2 4 4 0 9"), 3, "9", "expected the end of the line");
    assert_refused(&second("v 2 -1 4 0"), 3, "-1", "from 0 to 5");
    assert_refused(&second("v 2.5 1 4 0"), 3, "2.5", "the car's length");
    assert_refused(&second("v 99999999999999999999999 1 4 0"), 3, &"9".repeat(23), "from 1 to 6");
    assert_refused(&second("q 2 4 4 0"), 3, "q", "expected h or v");
    assert_refused(&second("v\u{1b} 2 4 4 0"), 3, "v\u{1b}", "found `v\\u{1b}`");
    assert_refused(&second("5"), 3, "5", "expected at least one car");
    assert_refused("6\nq 2 4 4 0\nh 2 0 2 1", 2, "q", "expected h or v");
    assert_refused("6\n1\nh 2 0 2 1", 2, "1", "expected h or v");
    assert_refused("6\r\nh 2 0 2 0", 2, "h 2 0 2 0", "there is no ice-cream car");
    assert_refused("h 2 0 2 1", 1, "h", "expected the board size");
    assert_refused("6 6\nh 2 0 2 1", 1, "6", "expected the end of the line");
    assert_refused("33\nh 2 0 2 1", 1, "33", "from 1 to 32");
    assert_refused("6\n", 1, "6", "expected at least one car");
    assert_refused(" \n# nothing\n", 1, "", "the input is empty");
    assert_refused("hello world\nand more", 1, "hello world", "the formats that are read");
    assert_refused(&second(&"v 1 0 0 0\n".repeat(300)), 257, "v 1 0 0 0", "more than 255 cars");
    assert_refused(&second(&"v 1 0 0 0\n".repeat(120_000)), 1, "", "1 MiB");
}

#[test]
fn a_bad_grid_or_csv_is_refused_by_name() {
    assert_refused("AAoo\noBBo\nooBo\noooo", 3, "B", "car B is bent or split");
    assert_refused("AAooBBoBoooooooo", 1, "B", "car B is bent or split");
    assert_refused("AAoBBooooooooooo", 1, "B", "car B is bent or split");
    assert_refused("AAoBoooooooooooo", 1, "B", "car B has only one cell");
    assert_refused("AA?ooooooooooooo", 1, "?", "expected a letter, a digit or `.`");
    assert_refused("7 AAooooooooooooo", 1, "AAooooooooooooo", "not square: expected 9 or 16 cells");
    assert_refused("AAoo\nooo\noooo\noooo", 2, "ooo", "not square: expected 4 cells");
    assert_refused("AAoo\noooo\noooo", 3, "oooo", "not square: expected 4 rows");
    assert_refused(&format!("{ROWS}...."), 5, "....", "not square: expected 4 rows");
    let huge = format!("AA{}", "o".repeat(33 * 33 - 2));
    assert_refused(&huge, 1, &huge, "from 1 to 32, found 33");
    assert_refused(&format!("{CSV}AB,H,1,4,2"), 4, "AB,H,1,4,2", "two cars have the label AB");
    assert_refused(&format!("{CSV}\r\nC,H,0,4,2"), 5, "C,H,0,4,2", "a col on the board, from 1");
    let header = "car,orientation,col,row";
    assert_refused(&format!("{header}\nX,H,1,1"), 1, header, "named length");
    assert_refused("X,H,1,1,2", 1, "X,H,1,1,2", "expected the header");
}

#[test]
fn no_car_or_cell_is_dropped_in_silence() {
    let header = "colour,car,orientation,col,row,length,note\nred,X,H,1,2,2";
    let row = "#00ff00,B,V,4,1,2";
    assert_refused(&format!("{header}\n{row}"), 3, row, "a row or a comment");
    for row in ["blue,B,V,4,1,2,\"big", "# the lorry,\"big"] {
        assert_refused(&format!("{header}\n{row}\ngrey,C,V,3,1,2"), 3, row, "quote is not closed");
    }
    // Its first sixteen cells make a grid too.
    assert_refused("AAoooooooooooooo#oooooooo", 1, "#", "a wall is `x`");
    assert_refused("AAoo\noooo\nooo#\noooo", 3, "#", "a wall is `x`");
    assert_refused("AA0\n000\n00.", 2, "0", "an empty cell is `o`");
    assert_eq!(read("Puzzle#3\noooBAAoBoooooxoo# a note"), read(LINE));
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn a_damaged_file_gives_a_puzzle_or_an_error_inside_it(
        clean in prop::sample::select(vec![COURSE, JAMS, CSV, LINE, ROWS]),
        edits in prop::collection::vec((0..99usize, 0..4usize, "[\n\r ,;\"#.0-9hvAXoxé\u{feff}-]{0,3}"), 1..6),
    ) {
        let mut chars: Vec<char> = clean.chars().collect();
        for (at, removed, added) in edits {
            let at = at % (chars.len() + 1);
            chars.splice(at..(at + removed).min(chars.len()), added.chars());
        }
        let text: String = chars.into_iter().collect();
        let formats = [Format::Course, Format::Grid, Format::Jams, Format::Csv];
        for reader in formats.map(in_format).into_iter().chain([Reader::default()]) {
            for record in reader.split(&text) {
                prop_assert!(!record.name().contains(char::is_control));
                if let Err(error) = record.puzzle() {
                    prop_assert!(text.get(error.span()).is_some());
                }
            }
        }
    }
}
