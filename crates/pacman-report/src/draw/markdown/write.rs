//! Markdown's events as blocks of a [`Document`].

use pulldown_cmark::{CodeBlockKind, Event, Tag, TagEnd};

use super::abridged;
use crate::draw::document::{Document, WIDTH};
use crate::draw::image::{Image, Images};
use crate::draw::palette::{GREY, NAVY};
use crate::draw::scene::{Path, Scene};
use crate::draw::table::Table;
use crate::draw::text::{Align, BODY, Face, LABEL, Style, break_line};

/// The points by which each list or quotation is indented.
const INDENT: f32 = 18.0;
/// Deeper lists and quotations are indented no further, so that there is room left for their text.
const MAX_INDENTS: usize = 8;

pub(crate) fn write(events: &[Event<'_>], images: &Images, document: &mut Document) {
    let mut writer = Writer::default();
    events.iter().for_each(|event| writer.event(event, images, document));
    writer.paragraph(document);
}

/// What holds a paragraph.
enum Container {
    Quote,
    /// A list, with the number of its next item if it has numbers.
    List(Option<u64>),
}

/// A link or an image whose text is being written.
struct Link<'a> {
    /// The byte of the block at which its text starts.
    start: usize,
    address: &'a str,
    title: &'a str,
    /// The image, if it is to be shown.
    image: Option<&'a Image>,
}

#[derive(Default)]
struct Writer<'a> {
    /// The text of the block so far, and the face of each of its bytes.
    text: String,
    faces: Vec<Face>,
    /// How many spans of each kind are open.
    bold: usize,
    italic: usize,
    open_images: usize,
    links: Vec<Link<'a>>,
    containers: Vec<Container>,
    /// The bullet or number that the next paragraph begins with.
    marker: Option<String>,
    rows: Vec<Vec<String>>,
    /// In a heading or a table, the images that wait for its end, with their captions.
    waiting: Option<Vec<(&'a Image, String)>>,
}

impl<'a> Writer<'a> {
    fn event(&mut self, event: &'a Event<'_>, images: &'a Images, document: &mut Document) {
        match event {
            Event::Start(tag) => self.start(tag, images, document),
            Event::End(tag) => self.end(*tag, document),
            Event::Text(text) => self.add(text, self.face()),
            Event::Code(code) => self.add(code, Face::Mono),
            Event::FootnoteReference(label) => self.add(&format!("[{label}]"), self.face()),
            Event::SoftBreak if !self.text.is_empty() => self.add(" ", self.face()),
            Event::HardBreak => self.add("\n", self.face()),
            Event::Rule => {
                self.paragraph(document);
                let mut rule = Scene::new(WIDTH, 1.0);
                rule.fill(Path::rectangle((0.0, 0.0), WIDTH, 0.5), GREY);
                document.scene(rule, 9.0);
            }
            _ => {}
        }
    }

    fn start(&mut self, tag: &'a Tag<'_>, images: &'a Images, document: &mut Document) {
        match tag {
            Tag::Strong => self.bold += 1,
            Tag::Emphasis => self.italic += 1,
            Tag::Link { dest_url, title, .. } => self.start_link(dest_url, title, None),
            Tag::Image { dest_url, title, .. } => {
                // An image in the description of another is only more of that description.
                let image = images.get(&**dest_url).filter(|_| self.open_images == 0);
                let image = image.and_then(|image| image.as_ref().ok());
                if image.is_none() || self.waiting.is_some() {
                    self.add("[image: ", self.face());
                }
                self.open_images += 1;
                self.start_link(dest_url, title, image);
            }
            Tag::TableHead | Tag::TableRow => self.rows.push(Vec::new()),
            // These go on from an item's marker, and a paragraph from a footnote's label too.
            Tag::Paragraph => {}
            Tag::HtmlBlock if self.text.is_empty() => {}
            _ => {
                self.paragraph(document);
                self.start_block(tag, document);
            }
        }
    }

    fn start_link(&mut self, address: &'a str, title: &'a str, image: Option<&'a Image>) {
        self.links.push(Link { start: self.text.len(), address, title, image });
    }

    fn start_block(&mut self, tag: &Tag<'_>, document: &mut Document) {
        match tag {
            Tag::BlockQuote(_) => self.containers.push(Container::Quote),
            Tag::List(first) => self.containers.push(Container::List(*first)),
            Tag::Item => {
                self.marker = Some(match self.containers.last_mut() {
                    Some(Container::List(Some(next))) => {
                        format!("{}.", std::mem::replace(next, *next + 1))
                    }
                    _ => "•".to_owned(),
                });
            }
            Tag::CodeBlock(CodeBlockKind::Fenced(info)) => document.text(info, LABEL, 7.0),
            Tag::FootnoteDefinition(label) => self.add(&format!("[{label}] "), self.face()),
            Tag::Heading { .. } | Tag::Table(_) => self.waiting = Some(Vec::new()),
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd, document: &mut Document) {
        match tag {
            TagEnd::Strong => self.bold -= 1,
            TagEnd::Emphasis => self.italic -= 1,
            TagEnd::Link => self.links.pop().into_iter().for_each(|link| self.end_link(&link)),
            TagEnd::Image => {
                self.links.pop().into_iter().for_each(|link| self.end_image(&link, document));
            }
            TagEnd::Heading(_) => {
                document.text(&self.take(), BODY.size(11.0).bold().color(NAVY), 12.0);
                document.keep_with_next();
                self.waiting_images(document);
            }
            TagEnd::CodeBlock => document.code(self.take().trim_end()),
            TagEnd::TableCell => {
                let cell = self.take();
                self.rows.last_mut().into_iter().for_each(|row| row.push(cell.clone()));
            }
            TagEnd::Table => {
                table(&std::mem::take(&mut self.rows), document);
                self.waiting_images(document);
            }
            TagEnd::BlockQuote(_) | TagEnd::List(_) => drop(self.containers.pop()),
            _ => self.paragraph(document),
        }
    }

    fn end_link(&mut self, link: &Link<'_>) {
        // An address that is its own text is not written twice.
        let is_new = self.text.get(link.start..) != Some(link.address);
        let address = if is_new { abridged(link.address) } else { "" };
        let about = joined(address, link.title);
        if !about.is_empty() {
            self.add(&format!(" ({about})"), self.face());
        }
    }

    fn end_image(&mut self, link: &Link<'a>, document: &mut Document) {
        self.open_images -= 1;
        let Some(image) = link.image else {
            self.end_link(link);
            return self.add("]", self.face());
        };
        let caption = joined(self.text[link.start..].trim(), link.title);
        if let Some(waiting) = &mut self.waiting {
            waiting.push((image, caption));
            return self.add("]", self.face());
        }
        self.text.truncate(link.start);
        self.paragraph(document);
        document.image(image, &caption);
    }

    fn waiting_images(&mut self, document: &mut Document) {
        for (image, caption) in self.waiting.take().unwrap_or_default() {
            document.image(image, &caption);
        }
    }

    fn face(&self) -> Face {
        match (self.bold > 0, self.italic > 0) {
            (false, false) => Face::Regular,
            (true, false) => Face::Bold,
            (false, true) => Face::Italic,
            (true, true) => Face::BoldItalic,
        }
    }

    fn add(&mut self, text: &str, face: Face) {
        self.text += &text.replace('\t', "    ");
        self.faces.resize(self.text.len(), face);
    }

    fn take(&mut self) -> String {
        self.faces.clear();
        std::mem::take(&mut self.text)
    }

    /// Writes the text and the marker so far, if there are any.
    fn paragraph(&mut self, document: &mut Document) {
        if self.text.trim().is_empty() && self.marker.is_none() {
            return drop(self.take());
        }
        let containers = &self.containers[..self.containers.len().min(MAX_INDENTS)];
        let left = INDENT * containers.len() as f32;
        let mut lines = Vec::new();
        let mut start = 0;
        for typed in self.text.split('\n') {
            let faces = &self.faces[start..start + typed.len()];
            let advance = |at: usize, c| style(faces[at]).advance(c);
            let ranges = break_line(typed, WIDTH - left, advance).into_iter();
            lines.extend(ranges.map(|range| line(&typed[range.clone()], &faces[range], left)));
            start += typed.len() + 1;
        }
        let quotes = containers.iter().enumerate().filter(|it| matches!(it.1, Container::Quote));
        for (depth, _) in quotes {
            let bar = Path::rectangle((INDENT * depth as f32 + 4.0, 0.0), 2.0, BODY.line_height());
            lines.iter_mut().for_each(|line| line.fill(bar.clone(), GREY));
        }
        let space = if self.marker.is_some() { 3.0 } else { 7.0 };
        if let Some(marker) = self.marker.take() {
            // A long number is made smaller, to keep it out of the margin.
            let style = BODY.size(BODY.size * (INDENT / BODY.width(&marker)).min(1.0));
            let at = (left - 4.0, BODY.line_height() / 2.0);
            lines[0].text(at, marker, style.align(Align::Right));
        }
        document.lines(lines, space);
        self.take();
    }
}

/// Both texts, leaving out an empty or repeated one.
fn joined(first: &str, second: &str) -> String {
    match (first, second) {
        (only, "") | ("", only) => only.to_owned(),
        _ if first == second => first.to_owned(),
        _ => format!("{first} – {second}"),
    }
}

fn style(face: Face) -> Style {
    // The monospaced face looks larger than the others at the same size.
    Style { face, ..BODY.size(if face == Face::Mono { 0.9 * BODY.size } else { BODY.size }) }
}

/// One line, in which each run of one face follows the last.
fn line(text: &str, faces: &[Face], left: f32) -> Scene {
    let mut scene = Scene::new(WIDTH, BODY.line_height());
    let mut x = left;
    let mut start = 0;
    for run in faces.chunk_by(|a, b| a == b) {
        let words = &text[start..start + run.len()];
        let style = style(run[0]);
        scene.text((x, BODY.line_height() / 2.0 + 0.34 * (BODY.size - style.size)), words, style);
        x += style.width(words);
        start += run.len();
    }
    scene
}

/// A table that has no room for its text is set as a line for each row.
fn table(rows: &[Vec<String>], document: &mut Document) {
    let Some((titles, body)) = rows.split_first() else { return };
    let column = |table: Table, (at, title): (usize, &String)| {
        let longest = rows.iter().filter_map(|row| Some(row.get(at)?.chars().count())).max();
        table.words(title, longest.unwrap_or(0).clamp(10, 40) as f32)
    };
    let mut table = titles.iter().enumerate().fold(Table::new(WIDTH), column);
    body.iter().for_each(|row| table.row(row.iter().cloned()));
    match table.is_legible() {
        true => document.bare_table(&table, 9.0),
        false => rows.iter().for_each(|row| document.paragraph(&row.join(" | "))),
    }
}
