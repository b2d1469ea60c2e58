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
mod options;
mod part;
mod remark;
#[cfg(test)]
mod tests;

use pacman_engine::{Design, Record, Replay};

pub use self::images::image_folder;
pub use self::notes::Notes;
pub use self::options::ReportOptions;
use self::part::Part;
pub use self::remark::Remark;
use crate::ReportError;
use crate::draw::document::{Document, Pages};
use crate::draw::font::with_fonts;
use crate::draw::palette::MUTED;
use crate::draw::text::SMALL;
use crate::draw::{pdf, svg};
use crate::measures::{Measures, Results, Series, Usage};
use crate::words::{list, ordinal};

/// The results of a [`Study`](crate::Study), ready to be written up.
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
    options: ReportOptions,
}

/// A finished report.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pdf {
    /// The file.
    pub bytes: Vec<u8>,
    /// The number of pages.
    pub pages: usize,
    /// What it could not show as it was meant.
    pub remarks: Vec<Remark>,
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
    pub(crate) fn new(
        replay: Replay,
        results: Vec<Results>,
        main_ghost: usize,
        options: ReportOptions,
    ) -> Self {
        let usage = Usage::total(results[0].games());
        Self { replay, results, main_ghost, usage, options }
    }

    /// Changes the title.
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.options.title = Some(title.into());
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
        with_fonts(&self.options.fonts, || {
            let (pages, missing) = self.pages();
            let mut remarks = self.options.notes.remarks();
            if !missing.is_empty() {
                remarks.push(Remark::MissingCharacters(missing.iter().collect()));
            }
            Ok(Pdf { bytes: self.write(&pages)?, pages: pages.scenes.len(), remarks })
        })
    }

    /// Writes a PDF for each part, under the report's title. Parts, figures and tables keep their
    /// numbers.
    ///
    /// # Errors
    /// If the PDF writer fails.
    pub fn parts(&self) -> Result<Vec<File>, ReportError> {
        with_fonts(&self.options.fonts, || {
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
        let Document { figures, tables, .. } = with_fonts(&self.options.fonts, || self.document());
        let figures = figures.into_iter().zip(1..).map(|((scene, caption), number)| {
            (format!("figure-{number}.svg"), svg::write(&scene.padded(8.0, 8.0), &caption))
        });
        let tables =
            tables.into_iter().zip(1..).map(|(csv, number)| (format!("table-{number}.csv"), csv));
        figures.chain(tables).map(|(name, text)| File { name, bytes: text.into_bytes() }).collect()
    }

    fn write(&self, pages: &Pages) -> Result<Vec<u8>, ReportError> {
        let bytes =
            pdf::write(pages, self.options.title(), self.options.author(), &self.options.fonts);
        bytes.map_err(|error| ReportError::Pdf(format!("{error:?}")))
    }

    fn pages(&self) -> (Pages, Vec<char>) {
        self.finish(self.document())
    }

    fn document(&self) -> Document {
        let mut document = Document::default();
        opening::title(self, &mut document);
        opening::summary(self, &mut document);
        self.options.notes.write(Part::Summary, &mut document);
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
            self.options.notes.write(part, &mut document);
            write(self, &mut document);
        }
        if self.options.notes.need_last_part() {
            document.part(Part::Notes.title());
            self.options.notes.write(Part::Notes, &mut document);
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
        (document.paginate(self.options.title()), missing)
    }

    fn map_name(&self) -> Option<&str> {
        self.options.map_name.as_deref().or(self.record().map.builtin_name())
    }

    fn design(&self) -> Option<&Design> {
        self.record().agent_design.as_ref()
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
        let own = self.own().mean();
        let rivals = || self.rivals().iter().map(Results::mean);
        let place = ordinal(1 + rivals().filter(|&rival| rival > own).count());
        let joint = if rivals().any(|rival| rival == own) { "joint " } else { "" };
        format!("{joint}{place} of {}", self.results.len())
    }

    /// The squares that are not walled off from Pac-Man.
    fn reachable_squares(&self) -> usize {
        let map = self.replay.game().map();
        let distances = self.replay.game().distances();
        map.squares().filter(|&square| distances.between(map.pacman(), square).is_some()).count()
    }
}
