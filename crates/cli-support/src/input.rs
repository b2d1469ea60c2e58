//! Reading a file, or standard input for `-`.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

use crate::Failure;
use crate::excerpt::Excerpt;

/// Whether a path is `-`, which stands for standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// Opens a file, or standard input for `-`, and gives the name by which messages call it.
///
/// # Errors
/// If the file cannot be opened, or is a directory.
pub fn open(path: &Path) -> Result<(String, Box<dyn Read + Send>), Failure> {
    if is_standard_stream(path) {
        return Ok(("<stdin>".into(), Box::new(io::stdin())));
    }
    let name = path.display().to_string();
    if path.is_dir() {
        return Err(Failure::new(format_args!("{name} is a directory; expected a file")));
    }
    let file = File::open(path).map_err(|error| unreadable(&name, &error))?;
    Ok((name, Box::new(file)))
}

fn unreadable(name: &str, error: &io::Error) -> Failure {
    Failure::new(format_args!("cannot read {name}: {error}"))
}

/// The whole text of an input, which errors can point into.
#[derive(Debug)]
pub struct Input {
    /// The name by which messages call it.
    pub name: String,
    /// The text, without a byte-order mark.
    pub text: String,
}

impl Input {
    /// Reads UTF-8, or UTF-16 with a byte-order mark, of at most `max_mib` mebibytes.
    ///
    /// # Errors
    /// If the input cannot be read, is too large, or is not text.
    pub fn read(path: &Path, max_mib: u64) -> Result<Self, Failure> {
        let (name, reader) = open(path)?;
        let limit = max_mib << 20;
        let too_large = || Failure::new(format_args!("{name} is over the limit of {max_mib} MiB"));
        let size = path.metadata().map_or(0, |metadata| metadata.len());
        if size > limit {
            return Err(too_large());
        }
        let mut bytes = Vec::with_capacity(size as usize);
        reader.take(limit + 1).read_to_end(&mut bytes).map_err(|e| unreadable(&name, &e))?;
        if bytes.len() as u64 > limit {
            return Err(too_large());
        }
        let (text, _, had_errors) = encoding_rs::UTF_8.decode(&bytes);
        let input = Self { name, text: text.into_owned() };
        if had_errors {
            let at = input.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            let failure = input.error_at(at..at + 1, "expected UTF-8 or UTF-16 text");
            return Err(failure.with_help("save the file again as UTF-8"));
        }
        Ok(input)
    }

    /// An error that names the file, line and column of a range of bytes, and shows the spot.
    pub fn error_at(&self, span: Range<usize>, message: impl Display) -> Failure {
        let excerpt = Excerpt::new(&self.name, &self.text, span);
        let Excerpt { line, column, .. } = excerpt;
        Failure::new(format_args!("{}:{line}:{column}: {message}", self.name)).with_excerpt(excerpt)
    }

    /// An error about the input as a whole.
    pub fn error(&self, message: impl Display) -> Failure {
        Failure::new(format_args!("{}: {message}", self.name))
    }
}
