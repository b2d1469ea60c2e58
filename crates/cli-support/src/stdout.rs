//! Standard output, whose reader may leave before the program is done.

use std::fmt;
use std::io::{self, BufWriter, Write};

/// Buffered standard output, on which a closed pipe is no error.
///
/// What is written after that is dropped, so a command still arrives at its true exit status. A
/// command that could go on for long asks [`is_closed`](Self::is_closed).
#[derive(Debug)]
pub struct Stdout {
    buffer: BufWriter<io::Stdout>,
    is_closed: bool,
}

impl Stdout {
    pub(crate) fn new() -> Self {
        Self { buffer: BufWriter::with_capacity(1 << 16, io::stdout()), is_closed: false }
    }

    /// Whether a write has found that the reader is gone.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// Drops all that is written from now on, because an output file has taken its place.
    pub(crate) fn discard(&mut self) {
        self.is_closed = true;
    }

    /// Writes a value as JSON, on a line of its own.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn json(&mut self, value: &impl serde::Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut *self, value)?;
        writeln!(self)
    }

    #[inline]
    fn unless_closed(
        &mut self,
        write: impl FnOnce(&mut BufWriter<io::Stdout>) -> io::Result<()>,
    ) -> io::Result<()> {
        if self.is_closed {
            return Ok(());
        }
        write(&mut self.buffer).or_else(|error| {
            self.is_closed = is_closed_pipe(&error);
            if self.is_closed { Ok(()) } else { Err(error) }
        })
    }
}

/// Whether an error in writing says only that the reader has left, as `head` does.
pub(crate) fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

impl Write for Stdout {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.unless_closed(|buffer| buffer.write_all(bytes))
    }

    /// Unlike the provided method, it does not format the rest of a long text for nobody.
    fn write_fmt(&mut self, text: fmt::Arguments<'_>) -> io::Result<()> {
        self.unless_closed(|buffer| buffer.write_fmt(text))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.unless_closed(BufWriter::flush)
    }
}
