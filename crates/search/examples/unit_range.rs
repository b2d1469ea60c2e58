//! A turn of a tactics game: where a unit can move, and which squares the enemy threatens.
//!
//! `cargo run -p search-kit --example unit_range`

use std::error::Error;
use std::io::{self, Write};

use search::{AStar, Zero};

/// `#` is a wall, and `^` is a hill.
const MAP: [&str; 7] = [
    "......#.........",
    "..^^..#....^^...",
    "..^^.......^^...",
    "......#.........",
    "......####..###.",
    "...^............",
    "...^^...........",
];

/// A column and a row.
type Square = (usize, usize);

/// The squares next to this one, each with the movement points that it takes to enter.
fn steps(&(x, y): &Square) -> impl Iterator<Item = (Square, u32)> + use<> {
    let points = |(x, y): Square| match MAP.get(y)?.as_bytes().get(x)? {
        b'#' => None,
        b'^' => Some(3),
        _ => Some(1),
    };
    let around = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
    around.into_iter().filter_map(move |to| Some((to, points(to)?)))
}

fn draw(mark: impl Fn(Square) -> Option<char>) -> String {
    let mut picture = String::new();
    for (y, row) in MAP.iter().enumerate() {
        picture.extend(row.char_indices().map(|(x, ground)| mark((x, y)).unwrap_or(ground)));
        picture.push('\n');
    }
    picture
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut out = io::stdout();
    // A range has no goal, and needs no heuristic.
    let map = search::from_pairs(steps, |_| false);
    let mut search = AStar::new(Zero);

    let knight = (4, 2);
    let points = 5;
    search.explore_within(&map, [knight], points)?;
    let cost = |square| char::from_digit(search.cost_to(&map, &square)?, 10);
    writeln!(out, "What each move costs the knight:\n{}", draw(cost))?;

    // The search still holds the way to every square in range, ready for the player's click.
    if let Some(way) = search.path_to(&map, &(8, 3))? {
        writeln!(out, "The way through the gate is {:?}.\n", way.states)?;
    }

    // With several starts, a square's cost is from the nearest. The buffers are used again.
    let enemies = [(14, 1), (12, 6)];
    search.explore_within(&map, enemies, 4)?;
    let threat =
        |square| search.cost_to(&map, &square).map(|cost| if cost == 0 { 'E' } else { '!' });
    write!(out, "The enemy can reach {} squares:\n{}", search.reached(&map).count(), draw(threat))?;
    Ok(())
}
