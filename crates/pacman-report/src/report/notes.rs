//! The author's own words, sorted into the parts of the report.

use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};

use super::Part;
use crate::draw::document::Document;
use crate::draw::markdown;
use crate::draw::text::typed_lines;

/// Notes in Markdown, for a [report](crate::Report::with_notes).
///
/// What follows a heading that names a part goes at the top of that part, up to the next heading of
/// the same or a higher level. The rest goes into a last part, "Author's notes".
///
/// ```
/// use pacman_report::Notes;
///
/// let notes = Notes::from_markdown("# Design\nIt *flees* first.\n\n# Thanks\nTo my cat.");
/// assert_eq!(notes.other_headings(), ["Thanks"]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Notes {
    events: [Vec<Event<'static>>; Part::ALL.len()],
    other_headings: Vec<String>,
    images: usize,
}

impl Notes {
    /// Notes with a heading for each part, and under it a comment that says what to write there.
    pub const TEMPLATE: &str = include_str!("notes.md");

    /// Reads CommonMark with tables. Any text is Markdown, so this cannot fail.
    pub fn from_markdown(text: &str) -> Self {
        let text = typed_lines(text.trim_start_matches('\u{feff}')).collect::<Vec<_>>().join("\n");
        let mut events = markdown::parse(&text).map(Event::into_static);
        let (mut notes, mut open, mut depth) = (Self::default(), None::<(Part, HeadingLevel)>, 0);
        while let Some(event) = events.next() {
            let mut block = vec![event];
            match block[0] {
                Event::Start(Tag::Heading { level, .. }) if depth == 0 => {
                    block.extend(
                        events
                            .by_ref()
                            .take_while(|it| !matches!(it, Event::End(TagEnd::Heading(_)))),
                    );
                    block.push(Event::End(TagEnd::Heading(level)));
                    // A lower heading belongs to the part that it is in, even if it names another.
                    if open.is_none_or(|(_, above)| level <= above) {
                        let title = words(&block);
                        open = Part::named(&title).map(|part| (part, level));
                        match open {
                            Some(_) => block.clear(),
                            None => notes.other_headings.push(title),
                        }
                    }
                }
                Event::Start(_) => depth += 1,
                Event::End(_) => depth -= 1,
                _ => {}
            }
            notes.images +=
                block.iter().filter(|it| matches!(it, Event::End(TagEnd::Image))).count();
            notes.events[open.map_or(Part::Notes, |open| open.0) as usize].extend(block);
        }
        notes
    }

    /// Plain text for the last part, whose line breaks are kept.
    pub(super) fn plain(text: &str) -> Self {
        let mut notes = Self::default();
        let lines: Vec<_> = typed_lines(text).map(str::trim_end).collect();
        for paragraph in lines.split(|line| line.is_empty()).filter(|it| !it.is_empty()) {
            let text = Event::Text(paragraph.join("\n").into());
            notes.events[Part::Notes as usize].extend([text, Event::End(TagEnd::Paragraph)]);
        }
        notes
    }

    /// The headings that name no part and are under none. A misspelled name of a part is among them.
    pub fn other_headings(&self) -> &[String] {
        &self.other_headings
    }

    /// How many images there are. A report shows only their descriptions and addresses.
    pub fn images(&self) -> usize {
        self.images
    }

    /// Whether there is anything for a part besides comments.
    pub(super) fn has(&self, part: Part) -> bool {
        !markdown::without_comments(&words(&self.events[part as usize])).trim().is_empty()
    }

    pub(super) fn write(&self, part: Part, document: &mut Document) {
        markdown::write(&self.events[part as usize], document);
    }
}

fn words(events: &[Event<'_>]) -> String {
    let text = events.iter().filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) | Event::Html(text) | Event::InlineHtml(text) => {
            Some(&**text)
        }
        _ => None,
    });
    text.collect()
}
