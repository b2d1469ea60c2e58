//! How a program ends.

use std::{fmt, io};

use miette::{LabeledSpan, MietteDiagnostic, MietteError, Report, SourceSpan, SpanContents};
use text_support::{Place, printable};

/// The exit status of every program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// There is an answer, which may be that there is no solution.
    Answered = 0,
    /// A check that the user asked for failed.
    CheckFailed = 1,
    /// Bad usage or input, or output that cannot be written.
    BadInput = 2,
    /// A limit or Ctrl-C stopped the work.
    Stopped = 3,
}

/// What went wrong, and the exit status that goes with it.
#[derive(Debug)]
pub struct Failure(Box<Details>);

#[derive(Debug)]
struct Details {
    status: Status,
    message: String,
    help: Option<String>,
    excerpt: Option<Excerpt>,
}

impl Failure {
    /// Bad usage or input.
    pub fn new(message: impl fmt::Display) -> Self {
        let message = printable(&message.to_string());
        Self(Box::new(Details { status: Status::BadInput, message, help: None, excerpt: None }))
    }

    /// The same failure under another exit status.
    #[must_use]
    pub fn with_status(mut self, status: Status) -> Self {
        self.0.status = status;
        self
    }

    /// Adds a line on how to put it right.
    #[must_use]
    pub fn with_help<'a>(mut self, help: impl Into<Option<&'a str>>) -> Self {
        self.0.help = help.into().map(String::from);
        self
    }

    /// Bad input that names its file, line and column, and shows the spot.
    pub fn at(file: &str, place: &Place, message: impl fmt::Display) -> Self {
        let Place { line, column, .. } = *place;
        let mut failure = Self::new(format_args!("{file}:{line}:{column}: {message}"));
        let [before, spot, _] = &place.excerpt;
        let spot = (before.len(), spot.len()).into();
        // The space gives a spot at the end of the line something to stand on.
        let text = place.excerpt.concat() + " ";
        failure.0.excerpt = Some(Excerpt { file: printable(file), text, spot, line, column });
        failure
    }

    /// Prints the failure on standard error, and gives its exit status.
    pub fn report(self) -> Status {
        let Details { status, message, help, excerpt } = *self.0;
        let diagnostic = MietteDiagnostic { help, ..MietteDiagnostic::new(message) };
        let report = match excerpt {
            Some(excerpt) => {
                let label = LabeledSpan::new_primary_with_span(Some("here".into()), excerpt.spot);
                Report::new(diagnostic.with_label(label)).with_source_code(excerpt)
            }
            None => Report::new(diagnostic),
        };
        crate::note(format!("{report:?}").trim_end());
        status
    }
}

/// The few characters round a spot. `miette` panics on very long lines, so it never sees the input.
#[derive(Debug)]
struct Excerpt {
    file: String,
    text: String,
    spot: SourceSpan,
    line: usize,
    column: usize,
}

impl miette::SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let Self { file, text, line, column, .. } = self;
        let whole = (0..text.len()).into();
        let new = miette::MietteSpanContents::new_named;
        Ok(Box::new(new(file.clone(), text.as_bytes(), whole, line - 1, column - 1, 1)))
    }
}

/// The message alone.
impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

/// For errors in writing to standard output.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::new(format_args!("cannot write to standard output: {error}"))
    }
}
