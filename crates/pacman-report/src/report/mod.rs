//! The report. Each part is written by a file of its own.

mod account;
mod behaviour;
mod comparison;
mod design;
mod findings;
mod game;
mod images;
mod notes;
mod opening;
mod part;
#[cfg(test)]
mod tests;

use pacman_engine::{Record, Replay};

pub use self::images::image_folder;
pub use self::notes::Notes;
use self::part::Part;
use crate::ReportError;
use crate::draw::document::{Document, Pages};
use crate::draw::font::{Font, with_fonts};
use crate::draw::palette::MUTED;
use crate::draw::text::SMALL;
use crate::draw::{pdf, svg};
use crate::measures::{Measures, Results, Series, Usage};
use crate::words::{list, ordinal};

/// The results of a [`Study`](crate::Study), ready to be written up with your own words.
#[derive(Clone, Debug)]
#[must_use]
pub struct Report {
    replay: Replay,
    /// The agent's results, and then its rivals'.
    results: Vec<Results>,
    /// Which of each agent's series is against the ghost of the main game.
    main_ghost: usize,
    /// Which nodes chose the moves, over all the agent's games.
    usage: Usage,
    title: String,
    author: Option<String>,
    notes: Notes,
    fonts: Vec<Font>,
    map_name: Option<String>,
    commands: Vec<(String, String)>,
}

/// A finished report.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pdf {
    /// The file.
    pub bytes: Vec<u8>,
    /// The number of pages.
    pub pages: usize,
    /// The characters that the font cannot set. Each is written as its code, like `[U+4E2D]`.
    pub missing_characters: Vec<char>,
}

/// One of the files that a report can be divided into.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct File {
    /// A name for it, such as `2-design.pdf` or `table-1.csv`.
    pub name: String,
    /// Its contents.
    pub bytes: Vec<u8>,
}

impl Report {
    pub(crate) fn new(replay: Replay, results: Vec<Results>, main_ghost: usize) -> Self {
        let usage = Usage::total(results[0].games());
        let title = "Pac-Man agent: design and test report".to_owned();
        let (author, notes, fonts, map_name, commands) = Default::default();
        Self { replay, results, main_ghost, usage, title, author, notes, fonts, map_name, commands }
    }

    /// Changes the title.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Names the author, under the title.
    pub fn author(self, author: impl Into<String>) -> Self {
        Self { author: Some(author.into()), ..self }
    }

    /// Adds a last part in your own words: plain text, whose line breaks are kept.
    pub fn notes(self, notes: impl Into<String>) -> Self {
        self.with_notes(Notes::plain(&notes.into()))
    }

    /// Puts your own words into the parts that they name, in place of any earlier notes.
    pub fn with_notes(self, notes: Notes) -> Self {
        Self { notes, ..self }
    }

    /// Adds a font for the characters that the report's own font, and those added before, lack.
    pub fn font(mut self, font: Font) -> Self {
        self.fonts.push(font);
        self
    }

    /// Says what the map is called.
    pub fn map_name(self, name: impl Into<String>) -> Self {
        Self { map_name: Some(name.into()), ..self }
    }

    /// Adds to the set-up a command for the reader to run, after a sentence that introduces it.
    pub fn command(mut self, sentence: impl Into<String>, command: impl Into<String>) -> Self {
        self.commands.push((sentence.into(), command.into()));
        self
    }

    /// The record of the main game.
    pub fn record(&self) -> &Record {
        self.replay.record()
    }

    /// The main game turn by turn, for [`paths_svg`](crate::paths_svg) and [`gif`](crate::gif()).
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// Writes the report. The same games and words give the same bytes.
    ///
    /// # Errors
    /// If the PDF writer fails.
    pub fn pdf(&self) -> Result<Pdf, ReportError> {
        with_fonts(&self.fonts, || {
            let (pages, missing_characters) = self.pages();
            Ok(Pdf { bytes: self.write(&pages)?, pages: pages.scenes.len(), missing_characters })
        })
    }

    /// Writes a PDF for each part, under the report's title. Parts, figures and tables keep their
    /// numbers.
    ///
    /// # Errors
    /// If the PDF writer fails.
    pub fn parts(&self) -> Result<Vec<File>, ReportError> {
        with_fonts(&self.fonts, || {
            let whole = self.document();
            let file = |&part: &Part| {
                let mut document = Document::default();
                if part != Part::Summary {
                    opening::title(self, &mut document);
                }
                document.copy_part(&whole, part as usize);
                Ok(File { name: part.file_name(), bytes: self.write(&self.finish(document).0)? })
            };
            Part::ALL[..=whole.part_count()].iter().map(file).collect()
        })
    }

    /// Each numbered figure as SVG, and each numbered table as CSV.
    pub fn figures(&self) -> Vec<File> {
        let Document { figures, tables, .. } = with_fonts(&self.fonts, || self.document());
        let figures = figures.into_iter().zip(1..).map(|((scene, caption), number)| {
            (format!("figure-{number}.svg"), svg::write(&scene.padded(8.0, 8.0), &caption))
        });
        let tables =
            tables.into_iter().zip(1..).map(|(csv, number)| (format!("table-{number}.csv"), csv));
        figures.chain(tables).map(|(name, text)| File { name, bytes: text.into_bytes() }).collect()
    }

    fn write(&self, pages: &Pages) -> Result<Vec<u8>, ReportError> {
        let bytes = pdf::write(pages, &self.title, self.author.as_deref(), &self.fonts);
        bytes.map_err(|error| ReportError::Pdf(format!("{error:?}")))
    }

    fn pages(&self) -> (Pages, Vec<char>) {
        self.finish(self.document())
    }

    fn document(&self) -> Document {
        let mut document = Document::default();
        opening::title(self, &mut document);
        opening::summary(self, &mut document);
        self.notes.write(Part::Summary, &mut document);
        let writers = [
            opening::set_up,
            design::write,
            game::paths,
            game::charts,
            behaviour::write,
            comparison::write,
            findings::write,
        ];
        for (&part, write) in Part::ALL[1..].iter().zip(writers) {
            document.part(part.title());
            self.notes.write(part, &mut document);
            write(self, &mut document);
        }
        if self.notes.need_last_part() {
            document.part(Part::Notes.title());
            self.notes.write(Part::Notes, &mut document);
        }
        document
    }

    /// The pages, and the characters that no font can set, which a last note explains.
    fn finish(&self, mut document: Document) -> (Pages, Vec<char>) {
        let missing = Vec::from_iter(document.missing_characters());
        if !missing.is_empty() {
            let codes = list(missing.iter().map(char::to_string));
            let note = format!(
                "Characters that this report's font cannot set are written as their Unicode numbers: {codes}."
            );
            document.text(&note, SMALL.color(MUTED), 16.0);
        }
        (document.paginate(&self.title), missing)
    }

    fn own(&self) -> &Results {
        &self.results[0]
    }

    fn rivals(&self) -> &[Results] {
        &self.results[1..]
    }

    fn main_series(&self) -> &Series {
        &self.own().series[self.main_ghost]
    }

    fn main_game(&self) -> &Measures {
        &self.main_series().games[0]
    }

    /// The agent's place by mean score, as in `joint 2nd of 8`.
    fn rank(&self) -> String {
        let (own, rivals) = (self.own().mean(), || self.rivals().iter().map(Results::mean));
        let place = ordinal(1 + rivals().filter(|&rival| rival > own).count());
        let joint = if rivals().any(|rival| rival == own) { "joint " } else { "" };
        format!("{joint}{place} of {}", self.results.len())
    }

    /// The squares that are not walled off from Pac-Man.
    fn reachable_squares(&self) -> usize {
        let (map, distances) = (self.replay.game().map(), self.replay.game().distances());
        map.squares().filter(|&square| distances.between(map.pacman(), square).is_some()).count()
    }
}
