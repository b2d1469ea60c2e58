//! How a format finds the end of a record.

/// Where a line puts the end of the record.
#[derive(Clone, Copy)]
pub(super) enum Cut {
    Later,
    After,
    /// The line belongs to the next record, and so do some lines above it.
    Before {
        titles: usize,
    },
}

/// What a format remembers of a record's lines while it looks for their end.
#[derive(Default)]
pub(super) struct Cutter {
    /// Cars, headers or rows so far.
    pub(super) body: usize,
    /// Lines since the last of those that could be the next puzzle's title.
    pub(super) titles: usize,
    /// Of the last row.
    pub(super) width: usize,
    /// The rows that a header has promised and that have not yet come.
    pub(super) rows_left: usize,
    /// Whether any two rows had no line between them.
    pub(super) is_tight: bool,
}

impl Cutter {
    pub(super) fn add_title(&mut self) -> Cut {
        self.titles += 1;
        Cut::Later
    }

    /// Keeps a line, and those above it, in this record.
    pub(super) fn keep(&mut self) -> Cut {
        self.titles = 0;
        Cut::Later
    }

    pub(super) fn add_to_body(&mut self) -> Cut {
        self.body += 1;
        self.keep()
    }

    pub(super) fn add_row(&mut self) -> Cut {
        self.is_tight |= self.body > 0 && self.titles == 0;
        self.add_to_body()
    }
}
