//! What a text may leave unsaid about its puzzles.

use std::path::PathBuf;

use super::Format;

/// Reads puzzles in any [`Format`], which it recognises from the text.
///
/// Its settings are needed only where the text leaves them in doubt, and the error then
/// [says which](crate::ParseError::setting). For one puzzle and no settings, `text.parse()` is enough.
///
/// ```
/// use rushhour_model::Reader;
///
/// let text = "AAoBoooBoooooooo easy\nAABCooBCoooooooo harder\n";
/// let puzzle = Reader::default().pick(text, Some("harder"))?.puzzle()?;
/// assert_eq!(puzzle.labels(), ["A", "B", "C"]);
///
/// let reader = Reader { target: Some("R".into()), ..Reader::default() };
/// assert_eq!(reader.pick("AAoRRoooo", None)?.puzzle()?.target(), 1);
/// # Ok::<(), rushhour_model::ParseError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(default, deny_unknown_fields))]
pub struct Reader {
    /// The format, whatever the text looks like. The text is then taken at its word.
    #[cfg_attr(feature = "clap", arg(long, ignore_case = true))]
    pub format: Option<Format>,
    /// The size of a CSV board, unless the text or its file's name has it, as in 9x9.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", value_parser = sizes()))]
    pub size: Option<usize>,
    /// The car that must reach the outlet, whatever the text says.
    #[cfg_attr(feature = "clap", arg(long, value_name = "LABEL"))]
    pub target: Option<String>,
    /// Where the text came from.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub file: Option<PathBuf>,
}

#[cfg(feature = "clap")]
fn sizes() -> clap::builder::RangedU64ValueParser<usize> {
    (1..=crate::Puzzle::MAX_SIZE as u64).into()
}
