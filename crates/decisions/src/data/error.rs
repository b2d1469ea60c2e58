//! Why a designer's file was refused.

use text_support::{Place, shortened};

use crate::DesignError;

/// The most bytes that a file may have.
pub(super) const MAX_BYTES: usize = 4 << 20;

/// What is wrong with a file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {}, column {}: {fault}", place.line, place.column)]
#[non_exhaustive]
pub struct ReadError {
    /// The line, the column and the bytes at fault.
    pub place: Box<Place>,
    /// What is wrong there.
    pub fault: Fault,
}

/// A kind of [`ReadError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// A name or a keyword means nothing.
    #[error("{:?} is not {what}{}", shortened(name, 60), suggestion(like.as_deref()))]
    Unknown {
        /// What the file says.
        name: String,
        /// What it should name, as in `a registered action`.
        what: &'static str,
        /// A name that is spelled much the same.
        like: Option<String>,
    },
    /// Something else had to come here.
    #[error("expected {0}")]
    Expected(&'static str),
    /// The definition could not be run, or a name is registered twice.
    #[error("{0}")]
    Design(DesignError),
    /// The file has more than 4 MB.
    #[error("the file has more than {} MB", MAX_BYTES >> 20)]
    TooLarge,
}

fn suggestion(like: Option<&str>) -> String {
    like.map(|name| format!("; did you mean {name:?}?")).unwrap_or_default()
}
