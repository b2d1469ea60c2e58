//! Rows of results, as aligned text or as CSV.

use std::io::{self, Write};

/// A title and a width. Text of unknown length has the width 0, and goes last.
pub type Column = (&'static str, usize);

/// A table whose rows are written as they come.
#[derive(Debug)]
pub struct Table<const N: usize> {
    columns: [Column; N],
    is_csv: bool,
}

impl<const N: usize> Table<N> {
    /// Writes the titles.
    ///
    /// # Errors
    /// If `out` cannot be written.
    pub fn begin(columns: [Column; N], is_csv: bool, out: &mut impl Write) -> io::Result<Self> {
        let table = Self { columns, is_csv };
        table.write(columns.map(|(title, _)| title.into()), out).map(|()| table)
    }

    /// Writes one row. In CSV, text that a spreadsheet would take for a formula stays text.
    ///
    /// # Errors
    /// If `out` cannot be written.
    pub fn write(&self, cells: [String; N], out: &mut impl Write) -> io::Result<()> {
        let cells = cells.into_iter().zip(self.columns.map(|(_, width)| width));
        if self.is_csv {
            let mut csv = csv::Writer::from_writer(out);
            csv.write_record(cells.map(|(cell, width)| {
                if cell.parse::<f64>().is_ok() && width > 0 { cell } else { inert(cell) }
            }))?;
            return csv.flush();
        }
        let pad = |(index, (cell, width)): (usize, (String, usize))| match (index, width) {
            (0, _) => format!("{cell:width$}"),
            (_, 0) => format!("  {cell}"),
            _ => format!(" {cell:>width$}"),
        };
        writeln!(out, "{}", cells.enumerate().map(pad).collect::<String>().trim_end())
    }
}

/// Text that a spreadsheet will not take for a formula.
fn inert(text: String) -> String {
    if text.starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

/// A value that may be missing, as a cell.
pub fn cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
