//! A puzzle together with the text that a program is given for it.

use std::sync::OnceLock;

use crate::{Answer, ConvertError, Format, Options, ParseError, Puzzle, Record, Verdict};

/// A puzzle as it is set for a program.
#[derive(Clone, Debug)]
pub struct Exercise {
    /// With the labels that the program sees.
    puzzle: Puzzle,
    pub(super) text: String,
    pub(super) file_name: String,
    /// Ours, once an answer has needed it.
    answer: OnceLock<Answer>,
}

impl Exercise {
    /// Sets a puzzle as its file writes it, without the title, caption and comments, which may give the
    /// answer.
    ///
    /// # Errors
    /// If the record is not a valid puzzle.
    pub fn new(record: &Record) -> Result<Self, ParseError> {
        let puzzle = record.puzzle()?;
        Ok(Self::with_text(record.bare_text(&puzzle), puzzle, record.format()))
    }

    /// Sets a puzzle in a format. The answer must use the labels that this format gives the cars.
    ///
    /// # Errors
    /// If the format cannot hold the puzzle.
    pub fn converted(puzzle: &Puzzle, format: Format) -> Result<Self, ConvertError> {
        let converted = puzzle.convert(format, "")?;
        Ok(Self::with_text(converted.text, puzzle.relabelled(&converted.relabelled), Some(format)))
    }

    fn with_text(text: String, puzzle: Puzzle, format: Option<Format>) -> Self {
        // A CSV board's size is known only from a name of this form.
        let size = puzzle.size();
        let is_csv = format == Some(Format::Csv);
        let file_name =
            if is_csv { format!("Rushhour{size}x{size}_1.csv") } else { "puzzle.txt".into() };
        Self { puzzle, text, file_name, answer: OnceLock::new() }
    }

    pub(super) fn judge(&self, solution: &str, options: &Options) -> Result<Verdict, ParseError> {
        let verdict = self.puzzle.replay(solution, options.metric)?;
        Ok(verdict
            .against(|| self.answer.get_or_init(|| self.puzzle.solve(options, |_| {})).clone()))
    }
}
