//! A table under a header, as a spreadsheet saves it: any delimiter, column order and letter case.

use nom::Offset;

use crate::text::{DELIMITERS, Fault, LINE_ENDS, content, is_name, is_separator, without_hash};

/// Calls `visit` with the cells of each row in the columns `names`, and with the row's first line.
///
/// `header` is a line of `text`. Empty rows, comments and other columns are passed over.
pub(crate) fn for_each_row<'a, const N: usize>(
    text: &'a str,
    header: &'a str,
    names: [&str; N],
    mut visit: impl for<'c> FnMut([&'c str; N], &'a str) -> Result<(), Fault<'c>>,
) -> Result<(), Fault<'a>> {
    let start = text[..text.offset(header)].rfind(LINE_ENDS).map_or(0, |end| end + 1);
    let mut rows = rows(&text[start..], delimiter(header));

    let (_, titles) = rows.next().unwrap_or_default();
    let mut places = [0; N];
    for (place, name) in places.iter_mut().zip(names) {
        let mut found: Vec<_> =
            (0..titles.len()).filter(|&at| is_name(without_hash(&titles[at]), name)).collect();
        // Beside `move`, a column `move #` numbers the rows.
        if found.len() > 1 {
            found.retain(|&at| !titles[at].contains('#'));
        }
        let [only] = found[..] else {
            return Err(Fault::new(header, format_args!("expected one column named {name}")));
        };
        *place = only;
    }
    let width = places.iter().max().map_or(0, |last| last + 1);
    rows.try_for_each(|(line, row)| {
        if row.iter().any(|cell| holds_a_row(cell, width)) {
            return Err(Fault::new(line, "a quote is not closed, and takes in the rows below"));
        }
        let cell = |place| row.get(place).unwrap_or_default().trim_matches(is_separator);
        if !content(line).is_empty() {
            return visit(places.map(cell), line).map_err(|fault| fault.moved_to(line));
        }
        // Such as a colour or a row's number, in a column that is not ours.
        if !places.contains(&0) && places.iter().all(|&place| !cell(place).is_empty()) {
            return Err(Fault::new(line, "this may be a row or a comment; remove it or its #"));
        }
        Ok(())
    })
}

/// Whether a later line of a cell has enough cells of its own to be a row.
fn holds_a_row(cell: &str, width: usize) -> bool {
    cell.split(LINE_ENDS).skip(1).any(|line| line.split(DELIMITERS).count() >= width)
}

/// The delimiter that the header has most of, since a column's title may contain another. If the
/// header has none, it is a space.
fn delimiter(header: &str) -> char {
    let present = DELIMITERS.into_iter().filter(|&delimiter| header.contains(delimiter));
    present.max_by_key(|&delimiter| header.matches(delimiter).count()).unwrap_or(' ')
}

fn rows(table: &str, delimiter: char) -> impl Iterator<Item = (&str, csv::StringRecord)> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(delimiter as u8).has_headers(false).flexible(true);
    // Reading cannot fail: the text is in memory, is UTF-8, and may have ragged rows.
    reader.from_reader(table.as_bytes()).into_records().flatten().filter_map(move |row| {
        let rest = table.get(row.position()?.byte() as usize..)?.trim_start_matches(LINE_ENDS);
        let line = rest.split(LINE_ENDS).next()?;
        // Spaces that line up the columns do not make empty cells.
        Some((line, row.iter().filter(|cell| delimiter != ' ' || !cell.is_empty()).collect()))
    })
}
