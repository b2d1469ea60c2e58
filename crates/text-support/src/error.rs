//! The one error of every reader.

use std::fmt::Display;
use std::ops::Range;

use crate::Place;

/// Why a text could not be read, and where. `S` lists the settings of its reader.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ParseError<S> {
    message: String,
    place: Box<Place>,
    setting: Option<S>,
}

impl<S: Copy> ParseError<S> {
    /// A fault at a place, which `setting` may put right.
    pub fn new(place: Place, message: impl Display, setting: Option<S>) -> Self {
        Self { message: message.to_string(), place: Box::new(place), setting }
    }

    /// The line, the column and the characters at fault.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// The bytes at fault. The range is empty at the end of the text.
    pub fn span(&self) -> Range<usize> {
        self.place.span.clone()
    }

    /// The setting that chooses, if the text can be read in more than one way. Its `Display` is the
    /// name of the option, for a front end to spell as a flag, an argument or a field.
    pub fn setting(&self) -> Option<S> {
        self.setting
    }
}
