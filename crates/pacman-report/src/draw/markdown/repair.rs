//! Small changes to the source, where CommonMark would lose or misread what its author meant.

use std::collections::BTreeSet;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::{html, parser};

/// Each byte of the source before which to put a character.
type Insertions = BTreeSet<(usize, char)>;

/// The end of an image is looked for no further off, so that a long line takes no long time.
const LONGEST_IMAGE: usize = 1000;

pub(super) fn repaired(source: String) -> String {
    // Each repair may uncover work for the next.
    let repairs = [open_comments, surplus_cells, spaced_addresses];
    let source = fenced_front_matter(&source).unwrap_or(source);
    repairs.iter().fold(source, |source, repair| inserted(&source, repair(&source)))
}

fn inserted(source: &str, insertions: Insertions) -> String {
    let mut result = String::new();
    let mut done = 0;
    for (at, character) in insertions {
        result.push_str(&source[done..at]);
        result.push(character);
        done = at;
    }
    result + &source[done..]
}

/// Front matter is set as code. It would be taken for a rule and a heading.
fn fenced_front_matter(source: &str) -> Option<String> {
    let (matter, rest) = source.strip_prefix("---\n")?.split_once("\n---\n")?;
    let (key, _) = matter.split_once(':')?;
    let is_key = key.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
    (is_key && !matter.contains("\n\n")).then(|| format!("~~~~\n{matter}\n~~~~\n{rest}"))
}

/// A comment that lacks its end is escaped. It would run on over headings to the end of the next.
fn open_comments(source: &str) -> Insertions {
    let lines = parser(source).into_offset_iter().filter(|it| matches!(it.0, Event::Html(_)));
    let starts = lines.map(|(_, line)| line.end - source[line].trim_start().len());
    let is_open = |text: &str| text.starts_with("<!--") && html::comment_length(text).is_none();
    starts.filter(|&at| is_open(&source[at..])).map(|at| (at, '\\')).collect()
}

/// Cells beyond the header's are joined to the last, by escaping the bars. They would be dropped.
fn surplus_cells(source: &str) -> Insertions {
    let mut insertions = Insertions::new();
    let mut cells_end = 0;
    for (event, range) in parser(source).into_offset_iter() {
        match event {
            Event::End(TagEnd::TableCell) => cells_end = range.end,
            Event::End(TagEnd::TableRow) => {
                let surplus = source.get(cells_end..range.end).unwrap_or("").trim_end();
                let bars = surplus.strip_suffix('|').unwrap_or(surplus).match_indices('|');
                let bars = bars.map(|(at, _)| cells_end + at);
                let bars = bars.filter(|&at| !source[..at].ends_with('\\'));
                insertions.extend(bars.map(|at| (at, '\\')));
            }
            _ => {}
        }
    }
    insertions
}

/// An image's address that has spaces is put in angle brackets. It would be plain text.
fn spaced_addresses(source: &str) -> Insertions {
    let mut insertions = Insertions::new();
    let mut in_code = false;
    for (event, range) in parser(source).into_offset_iter() {
        match event {
            Event::Start(Tag::CodeBlock(_)) => in_code = true,
            Event::End(TagEnd::CodeBlock) => in_code = false,
            Event::Text(text) if !in_code && &*text == "![" => {
                if let Some((start, end)) = address(&source[range.start..]) {
                    insertions.extend([(range.start + start, '<'), (range.start + end, '>')]);
                }
            }
            _ => {}
        }
    }
    insertions
}

/// Where the address lies in text that starts like `![plan](my plan (2).png)`.
fn address(text: &str) -> Option<(usize, usize)> {
    let line = text[..text.floor_char_boundary(LONGEST_IMAGE)].lines().next()?.to_ascii_lowercase();
    let start = line.find("](")? + 2;
    let rest = line[start..].split(['<', '>', ']']).next()?;
    let endings = [".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg"];
    let ends = endings.iter().flat_map(|it| rest.match_indices(it).map(|(at, it)| at + it.len()));
    let end = ends.filter(|&end| rest[end..].trim_start().starts_with([')', '"', '\''])).min()?;
    Some((start, start + end))
}
