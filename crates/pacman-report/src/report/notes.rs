//! The author's own words, sorted into the parts of the report.

use std::io;
use std::path::Path;

use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};

use super::{Part, Remark, images};
use crate::draw::document::Document;
use crate::draw::image::Images;
use crate::draw::markdown;
use crate::draw::text::typed_lines;

/// Notes in Markdown, for a [report](crate::ReportOptions::notes).
///
/// What follows a heading that names a part goes at the top of that part, up to the next heading of
/// the same or a higher level. The rest goes into a last part, "Author's notes".
///
/// ```
/// use pacman_report::{Notes, Remark};
///
/// let notes = Notes::from_markdown("# Design\nIt *flees* first.\n\n# Thanks\nTo my cat.");
/// assert_eq!(notes.remarks(), [Remark::OtherHeading("Thanks".into())]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Notes {
    events: [Vec<Event<'static>>; Part::ALL.len()],
    remarks: Vec<Remark>,
    names_last_part: bool,
    images: Images,
}

impl Notes {
    /// Notes with a heading for each part, and under it a comment that says what to write there.
    pub const TEMPLATE: &str = include_str!("notes.md");

    /// The notes in a file, given its text. If its name ends in `.md` they are Markdown, with images from
    /// its folder. Otherwise they are plain text.
    pub fn of_file(file: &Path, text: &str) -> Self {
        let ending = file.extension().unwrap_or_default();
        if ["md", "markdown"].iter().any(|it| ending.eq_ignore_ascii_case(it)) {
            let folder = file.parent().unwrap_or(Path::new(""));
            return Self::from_markdown(text).with_images(images::image_folder(folder));
        }
        let is_heading =
            |line: &str| line.starts_with('#') && line.trim_start_matches('#').starts_with(' ');
        let remarks = text.lines().any(is_heading).then_some(Remark::PlainText);
        Self { remarks: remarks.into_iter().collect(), ..Self::plain(text) }
    }

    /// Reads CommonMark with tables and footnotes. Any text is Markdown, so this cannot fail.
    ///
    /// No file is opened, so an image needs a `data:` address or [`with_images`](Self::with_images).
    pub fn from_markdown(text: &str) -> Self {
        let events = markdown::read(text);
        let mut notes = Self { images: images::find(&events), ..Self::default() };
        let mut events = events.into_iter();
        let mut open = None::<(Part, HeadingLevel)>;
        let mut depth = 0;
        while let Some(event) = events.next() {
            let mut block = vec![event];
            match block[0] {
                Event::Start(Tag::Heading { level, .. }) if depth == 0 => {
                    let end = Event::End(TagEnd::Heading(level));
                    block.extend(events.by_ref().take_while(|event| *event != end));
                    block.push(end);
                    // A lower heading belongs to the part that it is in, even if it names another.
                    if open.is_none_or(|(_, above)| level <= above) {
                        open = notes.open_part(&mut block).map(|part| (part, level));
                    }
                }
                Event::Start(_) => depth += 1,
                Event::End(_) => depth -= 1,
                _ => {}
            }
            notes.events[open.map_or(Part::Notes, |open| open.0) as usize].extend(block);
        }
        // The template's heading is not the author's, so it does not stand alone.
        let summary = &mut notes.events[Part::Summary as usize];
        if matches!(&summary[..], [_, Event::Text(text), _] if **text == *Part::Summary.title()) {
            summary.clear();
        }
        notes
    }

    /// The part that a heading names. The heading is cleared if it would only repeat the part's own.
    fn open_part(&mut self, heading: &mut Vec<Event<'static>>) -> Option<Part> {
        let title = words(heading);
        let Some(part) = Part::named(&title) else {
            self.remarks.push(Remark::OtherHeading(title));
            return None;
        };
        if part.heading_covers(&title) && !heading.iter().any(refers_elsewhere) {
            heading.clear();
        }
        self.names_last_part |= part == Part::Notes;
        Some(part)
    }

    /// Plain text for the last part, whose line breaks are kept.
    pub fn plain(text: &str) -> Self {
        let mut notes = Self::default();
        let lines: Vec<_> = typed_lines(text).map(str::trim_end).collect();
        for paragraph in lines.split(|line| line.is_empty()).filter(|it| !it.is_empty()) {
            let text = Event::Text(paragraph.join("\n").into());
            notes.events[Part::Notes as usize].extend([text, Event::End(TagEnd::Paragraph)]);
        }
        notes
    }

    /// Shows the images that are files, whose bytes `read` gives. It is asked only for relative paths
    /// with no `..` in them. [`image_folder`](crate::image_folder) reads them from a folder.
    ///
    /// ```
    /// use pacman_report::{Notes, image_folder};
    ///
    /// let notes = Notes::from_markdown("![My plan](plan.png)").with_images(image_folder("bot"));
    /// assert!(notes.remarks()[0].to_string().contains("plan.png"));
    /// ```
    #[must_use]
    pub fn with_images(mut self, read: impl FnMut(&Path) -> io::Result<Vec<u8>>) -> Self {
        images::read_files(&mut self.images, read);
        self
    }

    /// The headings that name no part and are under none, as a misspelled name does. Then the images
    /// that cannot be shown, for which a report has the description and the address.
    pub fn remarks(&self) -> Vec<Remark> {
        let missing = self.images.iter().filter_map(|(address, image)| {
            let cause = image.as_ref().err()?.to_string();
            Some(Remark::MissingImage { address: markdown::abridged(address).into(), cause })
        });
        self.remarks.iter().cloned().chain(missing).collect()
    }

    pub(super) fn need_last_part(&self) -> bool {
        self.names_last_part || !self.events[Part::Notes as usize].is_empty()
    }

    pub(super) fn write(&self, part: Part, document: &mut Document) {
        markdown::write(&self.events[part as usize], &self.images, document);
    }
}

fn words(events: &[Event<'_>]) -> String {
    let text = events.iter().filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) => Some(&**text),
        Event::SoftBreak | Event::HardBreak => Some(" "),
        _ => None,
    });
    text.collect()
}

fn refers_elsewhere(event: &Event<'_>) -> bool {
    matches!(event, Event::End(TagEnd::Link | TagEnd::Image) | Event::FootnoteReference(_))
}
