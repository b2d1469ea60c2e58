//! A puzzle together with the text that a program is given for it.

use crate::{ConvertError, Format, ParseError, Puzzle, Record};

/// A puzzle as it is set for a program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exercise {
    /// With the labels that the program sees.
    pub(super) puzzle: Puzzle,
    pub(super) text: String,
    is_csv: bool,
}

impl Exercise {
    /// Sets a puzzle in the very words of its file.
    ///
    /// # Errors
    /// If the record is not a valid puzzle.
    pub fn new(record: &Record) -> Result<Self, ParseError> {
        let is_csv = record.format() == Some(Format::Csv);
        Ok(Self { puzzle: record.puzzle()?, text: record.text.clone(), is_csv })
    }

    /// Sets a puzzle in a format. The answer must use the labels that this format gives the cars.
    ///
    /// # Errors
    /// If the format cannot hold the puzzle.
    pub fn converted(puzzle: &Puzzle, format: Format) -> Result<Self, ConvertError> {
        let converted = puzzle.convert(format, "")?;
        let puzzle = puzzle.relabelled(&converted.relabelled);
        Ok(Self { puzzle, text: converted.text, is_csv: format == Format::Csv })
    }

    /// A CSV board's size is known only from a name of this form.
    pub(super) fn file_name(&self) -> String {
        let size = self.puzzle.size();
        if self.is_csv { format!("Rushhour{size}x{size}_1.csv") } else { "puzzle.txt".into() }
    }
}
