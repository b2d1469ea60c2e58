//! Markdown as events that hold all of its text, even what the parser passes over.

use std::collections::BTreeSet;
use std::ops::Range;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::repair::repaired;
use super::{abridged, html, parser};
use crate::draw::text::typed_lines;

/// HTML comes as text and images, without its comments.
pub(crate) fn read(text: &str) -> Vec<Event<'static>> {
    let lines: Vec<_> = typed_lines(text.trim_start_matches('\u{feff}')).collect();
    let source = repaired(lines.join("\n") + "\n");
    let mut reader = Reader { source: without_used_definitions(&source), ..Reader::default() };
    for (event, range) in parser(&source).into_offset_iter() {
        reader.reach(&event, range.clone());
        reader.add(event.into_static(), range.start);
    }
    reader.definitions_before(source.len());
    reader.events
}

/// The source, with spaces for each definition that a link or an image shows.
fn without_used_definitions(source: &str) -> String {
    let mut events = parser(source);
    let mut used = BTreeSet::new();
    while let Some(event) = events.next() {
        if let Event::Start(Tag::Link { id, .. } | Tag::Image { id, .. }) = event {
            let definition = events.reference_definitions().get(&id);
            used.extend(definition.map(|it| (it.span.start, it.span.end)));
        }
    }
    let mut source = source.to_owned();
    for (start, end) in used {
        source.replace_range(start..end, &" ".repeat(end - start));
    }
    source
}

#[derive(Default)]
struct Reader {
    source: String,
    /// The bytes of the source that are accounted for.
    done: usize,
    /// The first number of each open list.
    lists: Vec<Option<u64>>,
    /// The block of HTML so far.
    html: String,
    events: Vec<Event<'static>>,
}

impl Reader {
    /// Accounts for the source up to an event, and for as much as the event holds.
    fn reach(&mut self, event: &Event<'_>, Range { start, end }: Range<usize>) {
        let (start, end) = match event {
            Event::Start(Tag::BlockQuote(_) | Tag::List(_) | Tag::Item) => (start, start),
            Event::Start(Tag::FootnoteDefinition(_)) => {
                let label = self.source.get(start..end).and_then(|text| text.find("]:"));
                (start, start + label.unwrap_or(0))
            }
            Event::End(_) => (end, end),
            _ => (start, end),
        };
        self.definitions_before(start);
        self.done = self.done.max(end);
    }

    /// Between blocks lie only their markers, and the definitions of links.
    fn definitions_before(&mut self, end: usize) {
        let gap = self.source.get(self.done..end).unwrap_or("");
        let Some(start) = gap.find('[') else { return };
        let lines = gap[start..].lines().map(|line| line.trim_start_matches([' ', '\t', '>']));
        let lines = lines.filter(|line| !line.is_empty() && !is_comment(line));
        let text = Vec::from_iter(lines.map(abridged)).join("\n");
        if !text.is_empty() {
            self.block(vec![Event::Text(text.into())]);
        }
    }

    fn add(&mut self, event: Event<'static>, start: usize) {
        match event {
            Event::Start(Tag::HtmlBlock) => return self.html.clear(),
            Event::Html(line) => return self.html.push_str(&line),
            Event::End(TagEnd::HtmlBlock) => return self.block(html::block(&self.html)),
            Event::InlineHtml(tag) => return self.events.extend(html::inline(&tag)),
            Event::Start(Tag::List(first)) => self.lists.push(first),
            Event::End(TagEnd::List(_)) => drop(self.lists.pop()),
            Event::Start(Tag::Item) => self.keep_number(start),
            _ => {}
        }
        self.events.push(event);
    }

    fn block(&mut self, events: Vec<Event<'static>>) {
        if !events.is_empty() {
            self.events.push(Event::Start(Tag::HtmlBlock));
            self.events.extend(events);
            self.events.push(Event::End(TagEnd::HtmlBlock));
        }
    }

    /// Starts the list again at an item's own number. Only a repeat of the first is counted on.
    fn keep_number(&mut self, start: usize) {
        let Some(&Some(first)) = self.lists.last() else { return };
        let item = self.source.get(start..).unwrap_or("");
        let digits = item.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty());
        if let Some(number) = digits.and_then(|it| it.parse().ok()).filter(|&it| it != first) {
            self.events.push(Event::End(TagEnd::List(true)));
            self.events.push(Event::Start(Tag::List(Some(number))));
        }
    }
}

/// A definition that leads nowhere, as in `[//]: # (to do)`, is how Markdown spells a comment.
fn is_comment(definition: &str) -> bool {
    let address = definition.split_once("]:").and_then(|(_, rest)| rest.split_whitespace().next());
    matches!(address, Some("#" | "<>"))
}
