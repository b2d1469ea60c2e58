//! Writing a puzzle in any format, with as few new labels as that format allows.

use text_support::printable;

use super::Format;
use super::target::stated;
use crate::text::content;
use crate::{Direction, Puzzle};

/// A puzzle written in a [`Format`]. See [`Puzzle::convert`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Converted {
    /// The puzzle, ending with a newline.
    pub text: String,
    /// The old and the new label of each car whose label had to change.
    pub relabelled: Vec<(String, String)>,
}

impl Converted {
    /// A remark for the user, if any label had to change.
    pub fn remark(&self) -> Option<String> {
        let pairs =
            Vec::from_iter(self.relabelled.iter().map(|(old, new)| format!("{old} -> {new}")));
        (!pairs.is_empty()).then(|| format!("relabelled: {}", pairs.join(", ")))
    }
}

/// What a format cannot hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum ConvertError {
    #[error("the {0} format cannot hold walls")]
    Walls(Format),
    #[error("the {0} format cannot hold fuel limits; grid can")]
    Fuel(Format),
    #[error("the format cannot hold car {label}, whose one cell would not show its direction")]
    OneCellCar { label: String },
    #[error("the format has too few letters and digits to label {cars} cars")]
    TooManyCars { cars: usize },
    #[error(
        "the {format} format cannot hold a board of {width} columns and {height} rows; itb can"
    )]
    Shape { format: Format, width: usize, height: usize },
    #[error("the {format} format cannot hold an exit {}; itb can", exit.side())]
    Exit { format: Format, exit: Direction },
}

/// How a format is written, and which boards it holds.
#[derive(Debug)]
pub(super) struct Writer {
    /// Is given the puzzle and its name.
    pub(super) write: fn(&Puzzle, &str) -> Result<Written, ConvertError>,
    pub(super) holds_walls: bool,
    pub(super) holds_fuel: bool,
    pub(super) holds_rectangles: bool,
    pub(super) holds_any_exit: bool,
}

impl Writer {
    /// For square boards with no walls or fuel, whose exit is on the right or at the bottom.
    pub(super) const fn square(write: fn(&Puzzle, &str) -> Result<Written, ConvertError>) -> Self {
        Self {
            write,
            holds_walls: false,
            holds_fuel: false,
            holds_rectangles: false,
            holds_any_exit: false,
        }
    }
}

pub(super) struct Written {
    pub(super) text: String,
    /// The label that the text gives to each car.
    pub(super) labels: Vec<String>,
}

impl Puzzle {
    /// Writes the puzzle in a format, under `name` if the format has names. The text reads back as
    /// the same puzzle with no setting, as it states any size or target that would be in doubt.
    ///
    /// ```
    /// use rushhour_model::{Format, Puzzle};
    ///
    /// let puzzle: Puzzle = "3\nv 2 2 0 0\nh 2 0 1 1".parse()?;
    /// let grid = puzzle.convert(Format::Grid, "tiny")?;
    /// assert_eq!(grid.text, "ooBAABooo tiny\n");
    /// assert_eq!(grid.relabelled, [("A".into(), "B".into()), ("B".into(), "A".into())]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the format cannot hold the puzzle.
    pub fn convert(&self, format: Format, name: &str) -> Result<Converted, ConvertError> {
        let writer = format.writer();
        let width = self.width();
        let height = self.height();
        let exit = self.exit();
        if !writer.holds_walls && !self.walls().is_empty() {
            return Err(ConvertError::Walls(format));
        }
        if !writer.holds_fuel && self.has_fuel_limits() {
            return Err(ConvertError::Fuel(format));
        }
        if !writer.holds_rectangles && width != height {
            return Err(ConvertError::Shape { format, width, height });
        }
        if !writer.holds_any_exit && !exit.is_forward() {
            return Err(ConvertError::Exit { format, exit });
        }
        // A name that states a target may be wrong once the labels have changed.
        let name = if stated(name).is_some() { String::new() } else { printable(content(name)) };
        let Written { text, labels } = (writer.write)(self, &name)?;
        let relabelled = self.labels().iter().cloned().zip(labels).filter(|(old, new)| old != new);
        Ok(Converted { text, relabelled: relabelled.collect() })
    }
}

/// A label for each car: `target` for the target, its own where `fits` allows, and otherwise
/// the next spare one that is free. The list is short if the spare ones run out.
pub(super) fn relabel(
    puzzle: &Puzzle,
    target: Option<&str>,
    fits: impl Fn(&str) -> bool,
    spare: impl IntoIterator<Item = String>,
) -> Vec<String> {
    let may_keep = |label: &&str| fits(label) && Some(*label) != target;
    let own = puzzle.labels().iter().map(String::as_str);
    let mut kept = Vec::from_iter(own.map(|label| Some(label).filter(may_keep)));
    kept[puzzle.target()] = target.or(kept[puzzle.target()]);
    let mut spare = spare.into_iter().filter(|label| !kept.contains(&Some(label)));
    kept.iter().map_while(|label| label.map(String::from).or_else(|| spare.next())).collect()
}
