//! Reading a map from text.

use std::ops::Range;

use text_support::named;

use super::Remark;
use crate::{Map, Square};

const WALLS: [char; 2] = ['#', '%'];

/// Text that is not a map, or not a record.
pub type ParseError = text_support::ParseError<Setting>;

/// What may make a map of a text that is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Setting {
    /// Adapting it to one ghost and one pill, as [`Map::read`] can.
    Fit,
}

named!(Setting, "a setting", {
    Fit = "fit",
});

/// The bytes at fault, and what is wrong with them.
pub(super) struct Fault(pub(super) Range<usize>, pub(super) String);

/// A line without its ending, and the byte at which it starts.
#[derive(Clone, Copy)]
struct Line<'a> {
    at: usize,
    text: &'a str,
}

impl Line<'_> {
    /// The length without trailing spaces.
    fn visible(&self) -> usize {
        self.text.trim_end().len()
    }

    fn is_wall(&self) -> bool {
        self.text.trim().trim_matches(WALLS).is_empty()
    }

    fn error(&self, columns: Range<usize>, message: impl Into<String>) -> Fault {
        Fault(self.at + columns.start..self.at + columns.end, message.into())
    }

    fn check_characters(&self) -> Result<(), Fault> {
        let mut characters = self.text.trim_end().char_indices();
        let unknown = characters.find(|&(_, c)| !"#% .PGo1234".contains(c));
        let Some((x, c)) = unknown else { return Ok(()) };
        let expected = "`#` or `%` (wall), a space or `.` (floor), `P`, `G` or `o` (pill)";
        let message = format!("unknown character {c:?}; expected {expected}");
        Err(self.error(x..x + c.len_utf8(), message))
    }

    /// Whether the last of `width` squares is wall, and so is all after it.
    fn ends_in_wall_from(&self, width: usize) -> bool {
        let rest = width.checked_sub(1).and_then(|last| self.text.get(last..self.visible()));
        rest.is_some_and(|rest| !rest.is_empty() && rest.trim_matches(WALLS).is_empty())
    }

    /// Cuts the line to `width` squares, of which trailing spaces may be some. In a `framed` map,
    /// it may go on past the outer wall with more wall.
    fn cut(&mut self, width: usize, framed: bool) -> Result<(), Fault> {
        let visible = self.visible();
        let padded = self.text.get(visible..width).is_some_and(|s| s.bytes().all(|b| b == b' '));
        if padded || (framed && self.ends_in_wall_from(width)) {
            self.text = &self.text[..width];
            return Ok(());
        }
        let mut message = format!("this row is {visible} wide; expected {width}, like the others");
        if visible < width && !self.text.trim_end().ends_with(WALLS) {
            message += " (write `.` for floor at the end of a row)";
        }
        Err(self.error(visible.min(width)..visible, message))
    }
}

impl Map {
    /// Given a list for them, it makes the changes that [`read`](Self::read) describes.
    pub(super) fn parse(text: &str, mut remarks: Option<&mut Vec<Remark>>) -> Result<Self, Fault> {
        let rows = rectangle(&lines(text))?;
        let first = rows[0];
        let last = rows[rows.len() - 1];
        let solid = |row: Line<'_>| row.text.trim_matches(WALLS).is_empty();
        let closed = |row: &Line<'_>| row.text.starts_with(WALLS) && row.text.ends_with(WALLS);
        let border = usize::from(!(solid(first) && solid(last) && rows.iter().all(closed)));
        let width = first.text.len() + 2 * border;
        let height = rows.len() + 2 * border;
        if width.max(height) > Self::MAX_SIDE + 2 {
            // A single row or column of wall has no inside.
            let [across, down] = [width, height].map(|side| side.saturating_sub(2));
            let limit = Self::MAX_SIDE;
            let message = format!(
                "the map is {across}x{down} inside its outer wall; expected at most {limit}x{limit}"
            );
            return Err(first.error(0..1, message));
        }

        let mut cells = vec![None; width * height];
        let mut coordinates = Vec::new();
        let mut pacman = None;
        let mut ghost = None;
        let mut pill = None;
        for (y, row) in rows.iter().enumerate() {
            for (x, letter) in row.text.char_indices().filter(|(_, c)| !WALLS.contains(c)) {
                let square = Square(coordinates.len() as u16);
                let column = x + border;
                let line = y + border;
                cells[line * width + column] = Some(square);
                coordinates.push((column as u8, line as u8));
                let (slot, name, dropped) = match letter {
                    'P' => (&mut pacman, "Pac-Man", None),
                    'G' | '1'..='4' => {
                        (&mut ghost, "ghost", Some(Remark::DroppedGhost(column, line)))
                    }
                    'o' => (&mut pill, "pill", Some(Remark::DroppedPill(column, line))),
                    _ => continue,
                };
                if *slot.get_or_insert(square) != square {
                    let error =
                        || row.error(x..x + 1, format!("a second {name}; expected only one"));
                    let (list, dropped) = remarks.as_deref_mut().zip(dropped).ok_or_else(error)?;
                    list.push(dropped);
                }
            }
        }
        let missing = |name, letter| {
            first.error(0..1, format!("the map has no {name}; expected a `{letter}` on one square"))
        };
        let pacman = pacman.ok_or_else(|| missing("Pac-Man", 'P'))?;
        let mut map =
            Self { width, cells, coordinates, pacman, ghost: ghost.unwrap_or(pacman), pill };
        if ghost.is_none() {
            let found = remarks.and_then(|list| Some((list, map.farthest_free_square()?)));
            let (list, square) = found.ok_or_else(|| missing("ghost", 'G'))?;
            let (x, y) = map.coordinates(square);
            list.push(Remark::AddedGhost(x, y));
            map.ghost = square;
        }
        Ok(map)
    }
}

fn lines(text: &str) -> Vec<Line<'_>> {
    let body = text.trim_start_matches('\u{feff}');
    let mut next = text.len() - body.len();
    let ending = if body.contains('\n') { '\n' } else { '\r' };
    let line = |piece| {
        let at = next;
        next += str::len(piece) + 1;
        Line { at, text: piece.trim_end_matches('\r') }
    };
    body.split(ending).map(line).collect()
}

/// The rows of the map: at least one, all of one width, with only known characters.
fn rectangle<'a>(lines: &[Line<'a>]) -> Result<Vec<Line<'a>>, Fault> {
    let shows = |line: &Line<'_>| line.visible() > 0;
    let (Some(top), Some(bottom)) = (lines.iter().position(shows), lines.iter().rposition(shows))
    else {
        return Err(Fault(0..0, "the map is empty; expected rows with a `P` and a `G`".into()));
    };
    let mut rows = lines[top..=bottom].to_vec();
    let framed = lines[top].is_wall() && lines[bottom].is_wall();
    let edges_show = framed || rows.iter().any(|row| row.text.contains('.'));
    if framed {
        unindent(&mut rows);
    }
    rows.iter().try_for_each(Line::check_characters)?;

    let typed = rows[0].text.len();
    // Trailing spaces must not become floor between the outer wall and any wall beyond it.
    let narrowest = rows.iter().map(Line::visible).min().unwrap_or(0);
    let width = if framed && rows.iter().all(|row| row.ends_in_wall_from(narrowest)) {
        narrowest
    } else if edges_show {
        usual_width(&rows)
    } else if rows.iter().all(|row| row.text.len() == typed && !row.text.ends_with('\t')) {
        let is_floor = |line: &&Line<'_>| line.text.len() == typed;
        let above = lines[..top].iter().rev().take_while(is_floor).count();
        let below = lines[bottom + 1..].iter().take_while(is_floor).count();
        rows = lines[top - above..=bottom + below].to_vec();
        typed
    } else {
        rows.iter().map(Line::visible).max().unwrap_or(typed)
    };
    rows.iter_mut().try_for_each(|row| row.cut(width, framed))?;
    Ok(rows)
}

/// Removes the first row's indent, if every row has it.
fn unindent(rows: &mut [Line<'_>]) {
    let first = rows[0].text;
    let indent = &first[..first.len() - first.trim_start().len()];
    if rows.iter().all(|row| row.text.starts_with(indent)) {
        for row in rows {
            *row = Line { at: row.at + indent.len(), text: &row.text[indent.len()..] };
        }
    }
}

/// The width that most rows can have, so that an error points at the odd one out.
fn usual_width(rows: &[Line<'_>]) -> usize {
    // Later rows are over the size limit anyway.
    let rows = &rows[..rows.len().min(Map::MAX_SIDE + 2)];
    let widths = rows.iter().map(Line::visible).filter(|&width| width > 0);
    let fitting = |&width: &usize| {
        rows.iter().filter(|row| (row.visible()..=row.text.len()).contains(&width)).count()
    };
    widths.rev().max_by_key(fitting).unwrap_or(1)
}
