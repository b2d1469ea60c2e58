//! The 15-puzzles that A* and IDA* both solve.

use benches::tiles::{self, Board, Tiles};

use crate::contest::{Contest, Result};

const CHOSEN: [u8; 7] = [2, 5, 6, 12, 42, 55, 79];

pub(crate) struct Puzzles {
    pub(crate) tiles: Tiles,
    pub(crate) boards: Vec<Board>,
}

type Solver = fn(&Puzzles) -> Result<Vec<f64>>;

/// A contest on Korf's puzzles, or on seeded ones without them.
pub(crate) fn contest(ours: Solver, peer: Solver) -> Result<Contest> {
    let tiles = Tiles::new(4);
    let Some(text) = benches::public_data("search/public/korf100.txt") else {
        let boards = (0..7).map(|seed| tiles.scrambled(70, seed)).collect();
        return Ok(Contest::new(
            "7 seeded 15-puzzles",
            Puzzles { tiles, boards },
            None,
            ours,
            peer,
        ));
    };
    let numbers = |line: &str| line.split_whitespace().map(|word| word.parse().ok()).collect();
    let lines: Vec<Vec<u8>> = text.lines().filter_map(numbers).collect();
    let (mut boards, mut lengths) = (Vec::new(), Vec::new());
    for id in CHOSEN {
        let line = lines.iter().find(|line| line.len() == 18 && line[0] == id);
        let line = line.ok_or(format!("korf100.txt has no line `{id}, 16 tiles, length`"))?;
        boards.push(tiles::board(line[1..17].iter().copied()));
        lengths.push(line[17].into());
    }
    let input = format!("Korf {CHOSEN:?}");
    Ok(Contest::new(&input, Puzzles { tiles, boards }, Some(lengths), ours, peer))
}
