//! Reading a file, or standard input for `-`.

use std::convert::Infallible;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use text_support::{ParseError, Place};

use crate::Failure;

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

/// Reads UTF-8, or UTF-16 with a byte-order mark.
///
/// # Errors
/// If the bytes are neither, or there is no memory for the text.
pub fn decode(bytes: Vec<u8>) -> Result<String, ParseError<Infallible>> {
    let bytes = match String::from_utf8(bytes) {
        Ok(text) if !text.starts_with('\u{feff}') => return Ok(text),
        Ok(text) => text.into_bytes(),
        Err(error) => error.into_bytes(),
    };
    // `Encoding::decode` would abort the program where memory is short.
    let mut decoder = encoding_rs::UTF_8.new_decoder();
    let mut text = String::new();
    let room = decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(usize::MAX);
    if text.try_reserve_exact(room).is_err() {
        return Err(ParseError::new(Place::new("", 0..0), "out of memory", None));
    }
    let (_, _, had_errors) = decoder.decode_to_string(&bytes, &mut text, true);
    if let Some(at) = text.find(char::REPLACEMENT_CHARACTER).filter(|_| had_errors) {
        let message = "expected UTF-8 or UTF-16 text; save the file again as UTF-8";
        return Err(ParseError::new(Place::new(&text, at..at + 1), message, None));
    }
    text.shrink_to_fit();
    Ok(text)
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
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(size as usize).map_err(|e| unreadable(&name, &e.into()))?;
        reader.take(limit + 1).read_to_end(&mut bytes).map_err(|e| unreadable(&name, &e))?;
        if bytes.len() as u64 > limit {
            return Err(too_large());
        }
        let text = decode(bytes).map_err(|error| Failure::at(&name, error.place(), &error))?;
        Ok(Self { name, text })
    }

    /// The failure that an error in the text amounts to. It names the flag that may put it right.
    pub fn blame<S: Copy + Display>(&self, error: &ParseError<S>) -> Failure {
        let help = error.setting().map(|setting| format!("see --{setting}"));
        Failure::at(&self.name, error.place(), error).with_help(help.as_deref())
    }

    /// An error about the input as a whole.
    pub fn error(&self, message: impl Display) -> Failure {
        Failure::new(format_args!("{}: {message}", self.name))
    }
}
