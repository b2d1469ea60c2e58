//! Walls, floor, and where everything starts.

mod parse;
mod read;
mod remark;

use std::fmt;

pub use parse::{ParseError, Setting};
pub use remark::Remark;

use crate::Square;

/// A grid of walls and floor with one Pac-Man, one ghost and at most one pill.
///
/// In text, `#` or `%` is a wall, a space or `.` is floor, `P` is Pac-Man, `G` or a digit
/// from 1 to 4 the ghost, and `o` the pill. A map without an outer wall gets one, and wall outside
/// the outer wall changes nothing. Blank lines and spaces round a map are ignored,
/// unless they complete the rectangle of a map that has no outer wall and no `.`.
///
/// ```
/// let map: pacman_engine::Map = "P.o\n.%G".parse()?;
/// assert_eq!(map.to_string(), "#####\n#P o#\n# #G#\n#####\n");
/// assert_eq!(map.coordinates(map.ghost()), (3, 2));
/// # Ok::<(), pacman_engine::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    width: usize,
    cells: Vec<Option<Square>>,
    coordinates: Vec<(u8, u8)>,
    pacman: Square,
    ghost: Square,
    pill: Option<Square>,
}

impl Map {
    /// The most rows, and the most columns, inside the outer wall.
    pub const MAX_SIDE: usize = 64;

    /// The names that [`builtin`](Self::builtin) knows.
    pub const BUILTIN: &[&str] = &["open", "classic", "rooms", "pillars"];

    /// The built-in map of this name.
    pub fn builtin(name: &str) -> Option<Self> {
        let text = match name {
            "open" => include_str!("../../maps/open.txt"),
            "classic" => include_str!("../../maps/classic.txt"),
            "rooms" => include_str!("../../maps/rooms.txt"),
            "pillars" => include_str!("../../maps/pillars.txt"),
            _ => return None,
        };
        text.parse().ok()
    }

    /// Its name, if it is one of the built-in maps.
    pub fn builtin_name(&self) -> Option<&'static str> {
        Self::BUILTIN.iter().copied().find(|name| Self::builtin(name).as_ref() == Some(self))
    }

    /// The number of columns, outer wall included.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows, outer wall included.
    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    /// The number of floor squares, walled-off ones included.
    pub fn square_count(&self) -> usize {
        self.coordinates.len()
    }

    /// The floor squares in reading order.
    pub fn squares(&self) -> impl ExactSizeIterator<Item = Square> + Clone + use<> {
        (0..self.square_count() as u16).map(Square)
    }

    /// The floor square in column `x` and row `y`, where `(0, 0)` is the outer wall's top left.
    pub fn square_at(&self, x: usize, y: usize) -> Option<Square> {
        if x < self.width && y < self.height() { self.cells[y * self.width + x] } else { None }
    }

    /// The column and row of a square.
    #[inline]
    pub fn coordinates(&self, square: Square) -> (usize, usize) {
        let (x, y) = self.coordinates[square.index()];
        (x.into(), y.into())
    }

    /// Where Pac-Man starts.
    pub fn pacman(&self) -> Square {
        self.pacman
    }

    /// Where the ghost starts, and where it goes back to when eaten.
    pub fn ghost(&self) -> Square {
        self.ghost
    }

    /// Where the pill lies, if there is one.
    pub fn pill(&self) -> Option<Square> {
        self.pill
    }

    /// The rows in the `#` spelling, outer wall included.
    pub fn rows(&self) -> impl Iterator<Item = String> {
        let letter = |cell: &Option<Square>| match *cell {
            None => '#',
            Some(square) if square == self.pacman => 'P',
            Some(square) if square == self.ghost => 'G',
            square if square == self.pill => 'o',
            Some(_) => ' ',
        };
        self.cells.chunks(self.width).map(move |row| row.iter().map(letter).collect())
    }
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows().try_for_each(|row| writeln!(f, "{row}"))
    }
}
