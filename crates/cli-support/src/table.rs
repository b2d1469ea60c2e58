//! Rows of results, as aligned text or as CSV.

use std::io::{self, Write};

use text_support::{printable, spreadsheet_text};
use unicode_width::UnicodeWidthStr;

/// Where a cell stands in its column.
#[derive(Clone, Copy, Debug)]
pub enum Column {
    /// At the left of this width.
    Left(usize),
    /// At the right of this width, after a gap.
    Right(usize),
    /// After a gap. It is for text of unknown length, and goes last.
    Free,
}

/// A table whose rows are written as they come.
#[derive(Debug)]
pub enum Table {
    /// Aligned for a terminal.
    Text(Vec<Column>),
    /// For a spreadsheet.
    Csv,
}

impl Table {
    /// Writes the titles.
    ///
    /// # Errors
    /// If `out` cannot be written.
    pub fn begin(
        columns: &[(&str, Column)],
        is_csv: bool,
        out: &mut impl Write,
    ) -> io::Result<Self> {
        let (titles, columns): (Vec<&str>, _) = columns.iter().copied().unzip();
        let table = if is_csv { Self::Csv } else { Self::Text(columns) };
        table.write(&titles, out).map(|()| table)
    }

    /// Writes one row, whose cells stay text.
    ///
    /// # Errors
    /// If `out` cannot be written.
    pub fn write(&self, cells: &[impl AsRef<str>], out: &mut impl Write) -> io::Result<()> {
        let cells = cells.iter().map(AsRef::as_ref);
        let Self::Text(columns) = self else {
            let mut csv = csv::Writer::from_writer(out);
            csv.write_record(cells.map(spreadsheet_text))?;
            return csv.flush();
        };
        let pad = |(cell, column): (String, &Column)| {
            let space = |width: usize| " ".repeat(width.saturating_sub(cell.width()));
            match *column {
                Column::Left(width) => format!("{cell}{}", space(width)),
                Column::Right(width) => format!(" {}{cell}", space(width)),
                Column::Free => format!("  {cell}"),
            }
        };
        let line: String = cells.map(printable).zip(columns).map(pad).collect();
        writeln!(out, "{}", line.trim_end())
    }
}

/// The width of the widest cell in a column.
pub fn widest(rows: &[impl AsRef<[String]>], column: usize) -> usize {
    let cells = rows.iter().filter_map(|row| row.as_ref().get(column));
    cells.map(|cell| printable(cell).width()).max().unwrap_or(0)
}

/// A value that may be missing, as a cell.
pub fn cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
