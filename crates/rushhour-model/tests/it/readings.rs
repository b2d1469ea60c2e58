//! Texts that could be read in two ways are refused, and those that cannot are read.

use rushhour_model::{Format, Puzzle, Reader, Setting};

use crate::samples::{fewest_slides, from_file, in_format, of_size, read, read_with, with_target};

const RED_CAR: &str = "AAB...\n..B..C\nrrB..C\n...DDC\n......\n......\n";
const SMALL_LETTERS: &str = "..a...\n..a...\nxxa..b\n.ccc.b\n......\n......\n";
const DASHES: &str = "---C--\n---C--\n-XXC-B\n---AAB\n------\n------\n";
const SPARSE: &str = "car,orientation,col,row,length\nX,H,1,3,2\nA,V,3,2,3\n";
const FULL: &str = "car,orientation,col,row,length\nX,H,1,3,2\nB,V,3,1,2\nC,V,4,1,3\nD,H,5,2,2\n\
                    E,V,5,3,2\nF,V,1,4,2\nG,V,2,4,3\nH,H,4,5,2\nI,V,6,5,2\nJ,H,3,6,2\n";

#[track_caller]
fn count(reader: Reader, text: &str) -> Option<usize> {
    fewest_slides(&read_with(reader, text).unwrap())
}

#[track_caller]
fn assert_refused(reader: Reader, text: &str, setting: Setting, words: &str) {
    let error = read_with(reader, text).unwrap_err();
    assert!(error.setting() == Some(setting) && error.to_string().contains(words), "{error}");
}

#[test]
fn a_car_that_may_be_the_target_is_named_beside_the_usual_one() {
    for label in ["r", "R", "z", "P", "K"] {
        let rows = RED_CAR.replace('r', label);
        for text in [rows.replace('\n', ""), rows] {
            assert_refused(Reader::default(), &text, Setting::Target, &format!("A or car {label}"));
            assert_eq!(count(with_target(label), &text), Some(3));
            assert_eq!(count(with_target("A"), &text), Some(2));
        }
    }
    assert_refused(Reader::default(), "....AArr........", Setting::Target, "A or car r");
    assert_refused(Reader::default(), "AA......rr......", Setting::Target, "A or car r");
    assert_refused(Reader::default(), "1 1 0\n2 2 0\n0 0 0", Setting::Target, "1 or car 2");
}

#[test]
fn a_target_with_no_rival_needs_no_setting() {
    for text in [
        "AA.B...B........",
        "A...A.BB........",
        "....AABB........",
        "RR..XX..........",
        "....AAxx........",
    ] {
        let puzzle = read(text);
        assert!(["A", "X"].contains(&&*puzzle.labels()[puzzle.target()]), "{text}");
    }
}

#[test]
fn with_no_usual_label_a_marked_car_alone_in_the_middle_row_is_the_target() {
    for text in ["...baa.b........", "...BRR.B........"] {
        assert_eq!(count(Reader::default(), text), Some(2));
    }
    assert_refused(Reader::default(), "...BKK.B........", Setting::Target, "it may be car K");
}

#[test]
fn a_file_may_name_its_own_target() {
    let line = RED_CAR.replace('\n', "");
    for text in [format!("{line} target=r card"), format!("card target=r\n{RED_CAR}")] {
        assert_eq!(count(Reader::default(), &text.replace("target=", "Target: ")), Some(3));
        assert_eq!(count(Reader::default(), &text), Some(3));
        assert_eq!(count(with_target("A"), &text), Some(2));
        assert_eq!(Reader::default().pick(&text, None).unwrap().name(), "card");
    }
}

#[test]
fn x_and_o_may_be_cars_among_small_letters() {
    assert_refused(Reader::default(), SMALL_LETTERS, Setting::Target, "car a or car x");
    assert_refused(Reader::default(), &RED_CAR.replace('r', "x"), Setting::Target, "A or car x");
    for truck in ["a", "o"] {
        assert_eq!(count(with_target("x"), &SMALL_LETTERS.replace('a', truck)), Some(4));
    }
    let beside = SMALL_LETTERS.replace('x', "r").replace('c', "x");
    assert_refused(with_target("r"), &beside, Setting::Format, "x may be a wall");
    let as_grid = Reader { format: Some(Format::Grid), ..with_target("r") };
    assert_eq!(count(as_grid, &beside), None);
    assert_eq!(read("AA.o.o..o"), read("AA......."));
}

#[test]
fn rows_may_have_dashes_and_stand_in_a_list() {
    let rows = Vec::from_iter(DASHES.lines());
    let cells = Vec::from_iter(rows.iter().map(|row| Vec::from_iter(row.chars())));
    let cell_rows = Vec::from_iter(cells.iter().map(|row| format!("{row:?}")));
    let puzzle = read(&DASHES.replace('-', "."));
    assert_eq!(count(Reader::default(), DASHES), Some(4));
    for text in [
        DASHES.replace('-', "_"),
        DASHES.replace('-', "0"),
        format!("('{}')", rows.join("', '")),
        rows.concat(),
        rows.join("/"),
        rows.join(" ") + " Beginner",
        format!("{rows:?}"),
        format!("{rows:#?}"),
        format!("board = {rows:?}").replace('"', "'").replace(", ", ",\n"),
        format!("{{\n\"board\": {rows:#?}\n}}"),
        format!("{cells:?}"),
        format!("[{}]", cell_rows.join(",\n")),
    ] {
        assert_eq!(read(&text), puzzle, "{text}");
    }
    for short in ["AA.. .... ....", "AA../..../....", "['AA..', '....', '...', '....']"] {
        assert!(short.parse::<Puzzle>().unwrap_err().to_string().contains("not square"), "{short}");
    }
}

#[test]
fn a_csv_board_needs_its_size_unless_its_cars_fill_it() {
    assert_refused(Reader::default(), SPARSE, Setting::Size, "4x4");
    assert_eq!(count(of_size(6), SPARSE), Some(2));
    assert_eq!(count(Reader::default(), &format!("Board 6x6\n{SPARSE}")), Some(2));
    assert_eq!(count(from_file("4x4.csv"), &SPARSE.replace("th", "th,6x6")), Some(2));
    assert_eq!(count(Reader::default(), FULL), Some(9));
    assert_eq!(count(Reader::default(), &format!("7 x 7\n{FULL}")), Some(8));
    for title in ["size: 7", "7x8"] {
        assert_refused(Reader::default(), &format!("{title}\n{FULL}"), Setting::Size, "6x6");
    }
    let off_centre = FULL.replace("X,", "Z,").replace("H,H", "X,H");
    assert_refused(Reader::default(), &off_centre, Setting::Size, "6x6");
}

#[test]
fn the_header_of_2019_is_refused_unless_only_our_reading_fits() {
    let old = "car,orientation,row,col,length\nX,H,1,4,2\nA,V,3,3,3\nB,H,5,6,2\n";
    for reader in [Reader::default(), of_size(7)] {
        assert_refused(reader, old, Setting::Format, "2019");
    }
    assert_eq!(count(Reader { format: Some(Format::Csv), ..of_size(7) }, old), Some(1));
    let swapped = "car,orientation,row,col,length\nX,H,3,1,2\nA,V,2,3,3\n";
    assert_eq!(count(of_size(6), swapped), Some(2));
}

#[test]
fn a_matrix_that_is_not_square_must_say_so() {
    let rows = "0 0 0 2\n1 1 0 2\n0 0 0 0\n";
    assert_refused(Reader::default(), rows, Setting::Format, "3 rows and 4 columns");
    assert_refused(Reader::default(), &format!("4 4\n{rows}"), Setting::Format, "3 rows");
    let whole = read_with(in_format(Format::Matrix), rows).unwrap();
    for title in ["3 4", "3x4"] {
        assert_eq!(read(&format!("{title}\n{rows}")), whole);
    }
}
