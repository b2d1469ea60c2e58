//! Tables whose cells wrap.

use std::iter::zip;

use text_support::spreadsheet_text;

use super::palette::{Color, GREY, NAVY, PANEL};
use super::scene::{Path, Pen, Scene};
use super::text::{Align, SMALL, Style};

const PADDING: (f32, f32) = (5.0, 2.5);
/// A taller row is cut into strips, so that it can run over to the next page.
const STRIP_LINES: usize = 12;
/// Room for about three letters.
const NARROWEST_TEXT: f32 = 16.0;

struct Column {
    title: String,
    share: f32,
    align: Align,
}

struct Row {
    cells: Vec<String>,
    highlight: Option<Color>,
}

pub(crate) struct Table {
    width: f32,
    columns: Vec<Column>,
    rows: Vec<Row>,
}

impl Table {
    pub(crate) fn new(width: f32) -> Self {
        Self { width, columns: Vec::new(), rows: Vec::new() }
    }

    /// Adds a column of words. Columns divide the width in the ratio of their shares.
    pub(crate) fn words(self, title: &str, share: f32) -> Self {
        self.column(title, share, Align::Left)
    }

    pub(crate) fn numbers(self, title: &str, share: f32) -> Self {
        self.column(title, share, Align::Right)
    }

    fn column(mut self, title: &str, share: f32, align: Align) -> Self {
        self.columns.push(Column { title: title.to_owned(), share, align });
        self
    }

    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.rows.push(Row { cells: cells.into_iter().collect(), highlight: None });
    }

    /// Sets the last row in bold on a colour.
    pub(crate) fn highlight(&mut self, color: Color) {
        if let Some(row) = self.rows.last_mut() {
            row.highlight = Some(color);
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Whether every title is whole, and all text can be read within its column.
    pub(crate) fn is_legible(&self) -> bool {
        zip(&self.columns, self.text_widths()).enumerate().all(|(at, (column, width))| {
            let cells = self.rows.iter().filter_map(|row| row.cells.get(at));
            let mut characters = cells.chain([&column.title]).flat_map(|cell| cell.chars());
            width >= NARROWEST_TEXT
                && characters.all(|c| c == '\n' || SMALL.bold().advance(c) <= width)
                && SMALL.bold().wrap(&column.title, width).len() <= STRIP_LINES
        })
    }

    pub(crate) fn csv(&self) -> String {
        let title = |column: &Column| column.title.split_whitespace().collect::<Vec<_>>().join(" ");
        let titles = self.columns.iter().map(title).collect();
        csv([titles].into_iter().chain(self.rows.iter().map(|row| row.cells.clone())))
    }

    pub(crate) fn head(&self) -> Scene {
        let style = SMALL.bold().color(NAVY);
        let title = |(column, width): (&Column, _)| style.clamp(&column.title, width, STRIP_LINES);
        let cells: Vec<_> = zip(&self.columns, self.text_widths()).map(title).collect();
        self.strip(cells.iter().map(Vec::as_slice), style, Some(PANEL), Pen::new(NAVY, 0.8))
    }

    /// The strips of each row.
    pub(crate) fn rows(&self) -> Vec<Vec<Scene>> {
        let strips = |row: &Row| {
            let style = if row.highlight.is_some() { SMALL.bold() } else { SMALL };
            let wrap = |(cell, width): (&String, _)| style.wrap(cell, width);
            let cells: Vec<_> = zip(&row.cells, self.text_widths()).map(wrap).collect();
            let count = cells.iter().map(Vec::len).max().unwrap_or(0).div_ceil(STRIP_LINES);
            let strip = |at| {
                let part = cells.iter().map(|it| it.chunks(STRIP_LINES).nth(at).unwrap_or(&[]));
                self.strip(part, style, row.highlight, Pen::new(GREY, 0.4))
            };
            (0..count).map(strip).collect()
        };
        self.rows.iter().map(strips).collect()
    }

    /// The rows as one piece, without the head.
    pub(crate) fn body(&self) -> Scene {
        Scene::column(self.rows().into_iter().flatten(), 0.0)
    }

    fn text_widths(&self) -> impl Iterator<Item = f32> {
        let total: f32 = self.columns.iter().map(|column| column.share).sum();
        self.columns.iter().map(move |it| self.width * it.share / total - 2.0 * PADDING.0)
    }

    fn strip<'a>(
        &self,
        cells: impl Iterator<Item = &'a [String]>,
        style: Style,
        ground: Option<Color>,
        rule: Pen,
    ) -> Scene {
        let cells =
            zip(cells, zip(&self.columns, self.text_widths())).map(|(lines, (column, width))| {
                Scene::lines(lines, style.align(column.align), width).padded(PADDING.0, PADDING.1)
            });
        let cells = Scene::row(cells, 0.0);
        let mut strip = Scene::new(self.width, cells.height + rule.width);
        if let Some(color) = ground {
            strip.fill(Path::rectangle((0.0, 0.0), self.width, cells.height), color);
        }
        strip.fill(Path::rectangle((0.0, cells.height), self.width, rule.width), rule.color);
        strip.place(cells, (0.0, 0.0));
        strip
    }
}

/// Rows as CSV, in which no cell is one that a spreadsheet would take for a formula. Short rows are
/// filled out to the length of the first.
pub(crate) fn csv(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let mut columns = None;
    for mut row in rows {
        row.resize(*columns.get_or_insert(row.len()), String::new());
        // Writing rows of one length to memory cannot fail.
        let _ = writer.write_record(row.iter().map(|cell| spreadsheet_text(cell)));
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}
