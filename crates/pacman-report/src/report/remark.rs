//! What an author should hear about the words that went into a report.

/// Something in the author's words that the report could not show as it was meant.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Remark {
    #[error("the heading {0:?} names no part of the report, so it goes into the last part")]
    OtherHeading(String),
    #[error("the notes are read as plain text; Markdown needs a name that ends in .md")]
    PlainText,
    #[error("the image {address:?} is not shown: {cause}")]
    MissingImage { address: String, cause: String },
    #[error("the report's font lacks {0:?}, so each is written as its Unicode number")]
    MissingCharacters(String),
}
