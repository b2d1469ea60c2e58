//! A table under a header, as a spreadsheet saves it: any delimiter, column order and letter case.

use nom::Offset;

use crate::text::{Fault, LINE_ENDS, content, is_separator};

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
    let delimiter = [b';', b',', b'\t'].into_iter().find(|byte| header.as_bytes().contains(byte));
    let mut rows = rows(&text[start..], delimiter.unwrap_or(b','));

    let (_, titles) = rows.next().unwrap_or_default();
    let mut places = [0; N];
    for (place, name) in places.iter_mut().zip(names) {
        let mut found = (0..titles.len()).filter(|&at| is_name(content(&titles[at]), name));
        let (Some(only), None) = (found.next(), found.next()) else {
            return Err(Fault::new(header, format_args!("expected one column named {name}")));
        };
        *place = only;
    }
    rows.try_for_each(|(line, row)| {
        let cell = |place| row.get(place).unwrap_or_default().trim_matches(is_separator);
        visit(places.map(cell), line).map_err(|fault| fault.moved_to(line))
    })
}

pub(crate) fn is_name(title: &str, name: &str) -> bool {
    title.eq_ignore_ascii_case(name) || (name == "col" && title.eq_ignore_ascii_case("column"))
}

fn rows(table: &str, delimiter: u8) -> impl Iterator<Item = (&str, csv::StringRecord)> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true);
    // Reading cannot fail: the text is in memory, is UTF-8, and may have ragged rows.
    reader.from_reader(table.as_bytes()).into_records().flatten().filter_map(move |row| {
        let rest = table.get(row.position()?.byte() as usize..)?.trim_start_matches(LINE_ENDS);
        let line = rest.split(LINE_ENDS).next()?;
        (!content(line).is_empty()).then_some((line, row))
    })
}
