//! Markdown as blocks of a [`Document`].
//!
//! Nothing in it is fetched or run. A link shows its address, an image its description, and HTML its
//! own source, except that comments are left out.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::document::{Document, WIDTH};
use super::palette::{GREY, NAVY};
use super::scene::{Path, Scene};
use super::table::Table;
use super::text::{Align, BODY, Face, Style, break_line};

/// The points by which each list or quotation is indented.
const INDENT: f32 = 18.0;
/// Deeper lists and quotations are indented no further, so that there is room left for their text.
const MAX_INDENTS: usize = 8;
/// A table with more columns would have no room for their text, and is set as a line for each row.
const MAX_COLUMNS: usize = 16;

pub(crate) fn parse(text: &str) -> Parser<'_> {
    Parser::new_ext(text, Options::ENABLE_TABLES)
}

pub(crate) fn write(events: &[Event<'_>], document: &mut Document) {
    let mut writer = Writer::default();
    events.iter().for_each(|event| writer.event(event, document));
    writer.paragraph(document);
}

/// What holds a paragraph.
enum Container {
    Quote,
    /// A list, with the number of its next item if it has numbers.
    List(Option<u64>),
}

#[derive(Default)]
struct Writer {
    /// The text of the block so far, and the face of each of its bytes.
    text: String,
    faces: Vec<Face>,
    /// How many spans of each kind are open.
    bold: usize,
    italic: usize,
    /// What to write when each open link or image ends.
    link_ends: Vec<String>,
    containers: Vec<Container>,
    /// The bullet or number that the next paragraph begins with.
    marker: Option<String>,
    rows: Vec<Vec<String>>,
}

impl Writer {
    fn event(&mut self, event: &Event<'_>, document: &mut Document) {
        match event {
            Event::Start(tag) => self.start(tag, document),
            Event::End(tag) => self.end(*tag, document),
            Event::InlineHtml(html) if html.starts_with("<!--") => {}
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                self.add(text, self.face());
            }
            Event::Code(code) => self.add(code, Face::Mono),
            Event::SoftBreak => self.add(" ", self.face()),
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

    fn start(&mut self, tag: &Tag<'_>, document: &mut Document) {
        match tag {
            Tag::Strong => self.bold += 1,
            Tag::Emphasis => self.italic += 1,
            Tag::Link { dest_url, .. } => self.link_ends.push(format!(" ({dest_url})")),
            Tag::Image { dest_url, .. } => {
                self.add("[image: ", self.face());
                self.link_ends.push(format!(" ({dest_url})]"));
            }
            Tag::TableHead | Tag::TableRow => self.rows.push(Vec::new()),
            _ => self.paragraph(document),
        }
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
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd, document: &mut Document) {
        match tag {
            TagEnd::Strong => self.bold -= 1,
            TagEnd::Emphasis => self.italic -= 1,
            TagEnd::Link | TagEnd::Image => {
                let end = self.link_ends.pop().unwrap_or_default();
                // An address that is its own text is not written twice.
                if tag == TagEnd::Image || !self.text.ends_with(&end[2..end.len() - 1]) {
                    self.add(&end, self.face());
                }
            }
            TagEnd::Heading(_) => {
                document.text(&self.take(), BODY.size(11.0).bold().color(NAVY), 12.0);
                document.keep_with_next();
            }
            TagEnd::CodeBlock => document.code(self.take().trim_end()),
            TagEnd::HtmlBlock => {
                let html = self.take();
                self.add(without_comments(&html).trim(), self.face());
                self.paragraph(document);
            }
            TagEnd::TableCell => {
                let cell = self.take();
                self.rows.last_mut().into_iter().for_each(|row| row.push(cell.clone()));
            }
            TagEnd::Table => table(std::mem::take(&mut self.rows), document),
            TagEnd::BlockQuote(_) | TagEnd::List(_) => drop(self.containers.pop()),
            _ => self.paragraph(document),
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

    /// Writes the text so far, if there is any.
    fn paragraph(&mut self, document: &mut Document) {
        if self.text.is_empty() {
            return;
        }
        let containers = &self.containers[..self.containers.len().min(MAX_INDENTS)];
        let left = INDENT * containers.len() as f32;
        let (mut lines, mut start) = (Vec::new(), 0);
        for typed in self.text.split('\n') {
            let faces = &self.faces[start..start + typed.len()];
            let advance = |at: usize, c| style(faces[at]).advance(c);
            let ranges = break_line(typed, WIDTH - left, advance).into_iter();
            lines.extend(ranges.map(|range| line(&typed[range.clone()], &faces[range], left)));
            start += typed.len() + 1;
        }
        for (depth, _) in
            containers.iter().enumerate().filter(|it| matches!(it.1, Container::Quote))
        {
            let bar = Path::rectangle((INDENT * depth as f32 + 4.0, 0.0), 2.0, BODY.line_height());
            lines.iter_mut().for_each(|line| line.fill(bar.clone(), GREY));
        }
        let space = if self.marker.is_some() { 3.0 } else { 7.0 };
        if let Some(marker) = self.marker.take() {
            // A long number is made smaller, to keep it out of the margin.
            let style = BODY.size(BODY.size * (INDENT / BODY.width(&marker)).min(1.0));
            lines[0].text(
                (left - 4.0, BODY.line_height() / 2.0),
                marker,
                style.align(Align::Right),
            );
        }
        document.lines(lines, space);
        self.take();
    }
}

fn style(face: Face) -> Style {
    // The monospaced face looks larger than the others at the same size.
    Style { face, ..BODY.size(if face == Face::Mono { 0.9 * BODY.size } else { BODY.size }) }
}

/// One line, in which each run of one face follows the last.
fn line(text: &str, faces: &[Face], left: f32) -> Scene {
    let (mut scene, mut x, mut start) = (Scene::new(WIDTH, BODY.line_height()), left, 0);
    for run in faces.chunk_by(|a, b| a == b) {
        let (words, style) = (&text[start..start + run.len()], style(run[0]));
        scene.text((x, BODY.line_height() / 2.0 + 0.34 * (BODY.size - style.size)), words, style);
        (x, start) = (x + style.width(words), start + run.len());
    }
    scene
}

fn table(rows: Vec<Vec<String>>, document: &mut Document) {
    let Some(titles) = rows.first().filter(|titles| titles.len() <= MAX_COLUMNS) else {
        return rows.iter().for_each(|row| document.paragraph(&row.join(" | ")));
    };
    let column = |table: Table, (at, title): (usize, &String)| {
        let longest = rows.iter().filter_map(|row| Some(row.get(at)?.chars().count())).max();
        table.words(title, longest.unwrap_or(0).clamp(10, 40) as f32)
    };
    let mut table = titles.iter().enumerate().fold(Table::new(WIDTH), column);
    rows.into_iter().skip(1).for_each(|row| table.row(row));
    document.bare_table(&table, 9.0);
}

pub(crate) fn without_comments(html: &str) -> String {
    let (mut kept, mut rest) = (String::new(), html);
    while let Some((before, after)) = rest.split_once("<!--") {
        let Some((_, after)) = after.split_once("-->") else { break };
        kept += before;
        rest = after;
    }
    kept + rest
}
