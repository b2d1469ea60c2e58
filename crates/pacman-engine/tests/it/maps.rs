use pacman_engine::Map;
use proptest::prelude::*;

const CLEAN: &str = "######\n#P  o#\n# ## #\n#   G#\n######\n";

fn read(text: &str) -> String {
    text.parse::<Map>().unwrap_or_else(|error| panic!("{text:?}: {error}")).to_string()
}

/// The line and column of the error, and its message.
fn refuse(text: &str) -> (usize, usize, String) {
    let error = text.parse::<Map>().unwrap_err();
    (error.place().line, error.place().column, error.to_string())
}

fn field(width: usize, height: usize) -> String {
    format!("{}\n", ".".repeat(width)).repeat(height).replacen("..", "PG", 1)
}

#[test]
fn every_spelling_reads_the_same() {
    let spellings = [
        CLEAN.trim_end().to_owned(),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace('\n', "  \n"),
        CLEAN.replace('\n', "\t\n"),
        CLEAN.replacen('\n', "   \n", 2),
        format!("\n      \n{CLEAN}      \n\n"),
        format!("    {}", CLEAN.replace('\n', "\n    ")),
        CLEAN.replace('#', "%").replace(' ', "."),
        CLEAN.replace('#', "%").replacen(' ', ".", 3),
        format!("\u{feff}\r\n{}\r\n", CLEAN.replace('#', "%").replace('\n', " \r\n")),
        CLEAN.replace('G', "2"),
        CLEAN.replacen('\n', "#\n", 1),
        CLEAN.replace("o#", "o#%#"),
        CLEAN.trim_end().to_owned() + "#",
        "P  o\n ## \n   G\n".to_owned(),
        "\nP..o  \r\n.##.  \r\n...G  \r\n".to_owned(),
    ];
    for text in spellings {
        assert_eq!(read(&text), CLEAN, "{text:?}");
    }
}

#[test]
fn a_built_in_map_reads_the_same_without_its_outer_wall() {
    for name in Map::BUILTIN {
        let map = Map::builtin(name).unwrap();
        assert_eq!((map.width(), map.height()), (32, 32));
        let inside: Vec<_> = map.rows().skip(1).take(30).map(|row| row[1..31].to_owned()).collect();
        assert_eq!(inside.join("\n").parse(), Ok(map), "{name}");
    }
}

#[test]
fn a_gap_in_the_outer_wall_brings_a_new_one() {
    assert_eq!(read("####\n PG \n####"), "######\n######\n# PG #\n######\n######\n");
}

#[test]
fn an_error_points_at_the_spot() {
    let cases = [
        ("######\n#P  o#\n# ###\n#   G#\n######", 3, 6, "this row is 5 wide; expected 6"),
        ("######\n#P   o#\n#   G#\n######", 2, 7, "this row is 7 wide; expected 6"),
        ("#####\n#P  o#\n#   G#\n######", 1, 6, "this row is 5 wide; expected 6"),
        ("####\n#PG#\n\n####", 3, 1, "this row is 0 wide"),
        ("P  o\n G\n", 2, 3, "write `.` for floor"),
        ("####\n#Px#\n# G#\n####", 2, 3, "unknown character 'x'"),
        ("P\tG", 1, 2, "unknown character '\\t'"),
        ("\u{feff}P.█G", 1, 4, "unknown character '█'"),
        ("\n#..G#", 2, 1, "no Pac-Man; expected a `P`"),
        ("#P.o#", 1, 1, "no ghost; expected a `G`"),
        ("PG.\n..G", 2, 3, "a second ghost"),
        ("PGoo", 1, 4, "a second pill"),
        ("PGP", 1, 3, "a second Pac-Man"),
        (" \n\n", 1, 1, "the map is empty"),
    ];
    for (text, line, column, words) in cases {
        let (at_line, at_column, message) = refuse(text);
        assert!(message.contains(words), "{text:?}: {message}");
        assert_eq!((at_line, at_column), (line, column), "{text:?}");
    }
}

#[test]
fn the_limit_is_64_squares_inside_the_wall() {
    let largest: Map = field(64, 64).parse().unwrap();
    assert_eq!(largest.square_count(), 4096);
    assert_eq!(largest.to_string().parse(), Ok(largest));
    for (width, height) in [(65, 2), (2, 65), (1000, 1000)] {
        let (_, _, message) = refuse(&field(width, height));
        assert!(message.contains(&format!("{width}x{height} inside")), "{message}");
    }
    assert!(refuse(&"#".repeat(70)).2.contains("68x0 inside"));
    assert!(refuse(&"#\n".repeat(70)).2.contains("0x68 inside"));
}

#[test]
fn fitting_keeps_the_first_ghost_and_pill_or_adds_the_farthest_ghost() {
    use pacman_engine::Remark::{AddedGhost, DroppedGhost, DroppedPill};
    let cases = [
        (
            "P.1o\noG.4",
            "P.Go\n....",
            vec![DroppedPill(1, 2), DroppedGhost(2, 2), DroppedGhost(4, 2)],
        ),
        ("P#.\n.#.\n...", "P#G\n.#.\n...", vec![AddedGhost(3, 1)]),
        ("P.o#.", "PGo#.", vec![AddedGhost(2, 1)]),
        ("P#.", "P#G", vec![AddedGhost(3, 1)]),
        ("PoG", "PoG", vec![]),
    ];
    for (text, fitted, remarks) in cases {
        assert_eq!(Map::read(text, true), Ok((fitted.parse().unwrap(), remarks)));
    }
    assert!(["Po", "PPG", "..G"].iter().all(|text| Map::read(text, true).is_err()));
}

proptest! {
    #![proptest_config(crate::seeded(5000))]

    #[test]
    fn any_text_is_a_map_or_an_error_within_it(
        text in "[ #\n]{0,6}P?[#% .\n\r\t\u{a0}\u{feff}é]{0,4}G?[#. \n\r\t\u{2003}]{0,8}"
    ) {
        match text.parse::<Map>() {
            Ok(map) => prop_assert_eq!(map.to_string().parse(), Ok(map)),
            Err(error) => prop_assert!(text.get(error.span()).is_some()),
        }
    }
}

#[test]
fn trailing_spaces_beside_spare_wall_are_not_floor() {
    let clean: Map = "####\n#PG#\n####".parse().unwrap();
    assert_eq!("#### \n#PG# \n##### ".parse(), Ok(clean));
}
