//! Reads maps from text.

use super::{Grid, checked_layout};
use crate::{Error, Moves, Tile, fallible};

impl Grid {
    /// The map that has a line of `text` for each row, where `.` is open ground, `#` is a wall,
    /// and a digit from `1` to `9` is ground of that cost.
    ///
    /// Blank lines before and after the map, and white space before and after each row, are
    /// ignored. For symbols of your own, use [`Grid::from_rows`].
    ///
    /// # Errors
    ///
    /// If there is any other symbol, if rows differ in width, if the map is empty or too large, or
    /// if memory runs out.
    pub fn from_text(text: &str) -> Result<Self, Error> {
        let rows = lines(text).skip_while(|line| line.text.is_empty());
        let width = rows.clone().next().map_or(0, |row| row.text.chars().count());
        let legend = |symbol| match symbol {
            '.' => Ok(Tile::OPEN),
            '#' => Ok(Tile::WALL),
            '1'..='9' => Ok(Tile(symbol as u8 - b'0')),
            _ => Err("`.`, `#` or a cost from 1 to 9"),
        };
        read_rows(width as i64, rows.clone().count() as i64, rows, legend)
    }

    /// The map in the text of a `.map` file from the
    /// [Moving AI benchmarks](https://movingai.com/benchmarks/).
    ///
    /// Ground (`.`, `G`) and swamp (`S`) are open. Trees (`T`), water (`W`) and what is out of
    /// bounds (`@`, `O`) are walls.
    ///
    /// ```
    /// let grid = search_grid::Grid::from_moving_ai("type octile\nheight 1\nwidth 3\nmap\n.T.")?;
    /// assert!(!grid.is_open((1, 0)));
    /// # Ok::<(), search_grid::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the header is faulty, if the rows do not match it, if the map is empty or too large, or
    /// if memory runs out.
    pub fn from_moving_ai(text: &str) -> Result<Self, Error> {
        let end = Line { number: lines(text).count() + 1, indent: 0, text: "" };
        let mut lines = lines(text).filter(|line| !line.text.is_empty());
        let (mut width, mut height) = (None, None);
        let (width, height) = loop {
            let line = lines.next().unwrap_or(end);
            let mut words = line.text.split_whitespace();
            let words = std::array::from_fn(|_| words.next().unwrap_or(""));
            let number = |word: &str| {
                let offset = line.text.chars().count() - word.chars().count();
                word.parse::<i64>().map_err(|_| line.fault(offset, "a whole number"))
            };
            match (words, width, height) {
                (["type", "octile", ""], ..) => {}
                (["width", word, ""], None, _) if !word.is_empty() => width = Some(number(word)?),
                (["height", word, ""], _, None) if !word.is_empty() => height = Some(number(word)?),
                (["map", "", ""], Some(width), Some(height)) => break (width, height),
                _ => return Err(line.fault(0, "`type octile`, `height N`, `width N`, then `map`")),
            }
        };
        checked_layout(width, height)?;
        if lines.clone().count() < height as usize {
            return Err(end.fault(0, "as many rows as the header's height"));
        }
        if let Some(extra) = lines.clone().nth(height as usize) {
            return Err(extra.fault(0, "no more rows than the header's height"));
        }
        read_rows(width, height, lines, |symbol| match symbol {
            '.' | 'G' | 'S' => Ok(Tile::OPEN),
            '@' | 'O' | 'T' | 'W' => Ok(Tile::WALL),
            _ => Err("one of `.`, `G`, `S`, `@`, `O`, `T` and `W`"),
        })
    }
}

/// A line without the white space round it.
#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    indent: usize,
    text: &'a str,
}

impl Line<'_> {
    fn fault(&self, offset: usize, expected: &'static str) -> Error {
        Error::Syntax { line: self.number, column: self.indent + offset + 1, expected }
    }
}

/// The lines up to the last that is not blank.
fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let lines = text.trim_start_matches('\u{feff}').trim_end().lines();
    lines.flat_map(|line| line.split('\r')).zip(1..).map(|(text, number)| {
        let indent = text.chars().take_while(|it| it.is_whitespace()).count();
        Line { number, indent, text: text.trim() }
    })
}

/// Reads exactly `height` rows. The legend says what it expected of a symbol that it does not know.
fn read_rows<'a>(
    width: i64,
    height: i64,
    rows: impl Iterator<Item = Line<'a>>,
    legend: impl Fn(char) -> Result<Tile, &'static str>,
) -> Result<Grid, Error> {
    let layout = checked_layout(width, height)?;
    let mut costs = fallible::filled(layout.len(), 0)?;
    for (y, row) in (0..).zip(rows) {
        let cells = &mut costs[layout.index((0, y)) as usize..][..width as usize];
        for (x, (cost, symbol)) in cells.iter_mut().zip(row.text.chars()).enumerate() {
            *cost = legend(symbol).map_err(|expected| row.fault(x, expected))?.0;
        }
        let found = row.text.chars().count();
        if found != cells.len() {
            return Err(Error::Ragged { line: row.number, expected: cells.len(), found });
        }
    }
    Ok(Grid::build(layout, Moves::default(), costs)?)
}
