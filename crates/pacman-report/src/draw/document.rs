//! Headings, paragraphs, figures and tables, flowed on to A4 pages.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::image::Image;
use super::palette::{GREY, MUTED, NAVY, PANEL};
use super::scene::{Path, Pen, Scene, Shape};
use super::table::Table;
use super::text::{Align, BODY, LABEL, SMALL, Style};

const PAGE: (f32, f32) = (595.0, 842.0);
const MARGIN: f32 = 56.0;
/// The room for content on a page.
pub(crate) const WIDTH: f32 = PAGE.0 - 2.0 * MARGIN;
const HEIGHT: f32 = PAGE.1 - 2.0 * MARGIN - 6.0;
/// In points. PDF viewers refuse pages of over 200 inches.
const LARGEST_SHEET: f32 = 14_000.0;
/// A taller image would leave much of the page before it blank.
const IMAGE_HEIGHT: f32 = 0.6 * HEIGHT;
/// A table with more rows may run over to the next page.
const SHORT_TABLE: usize = 10;

/// A strip of the page that is never split.
#[derive(Clone, Default)]
struct Block {
    scene: Scene,
    space_before: f32,
    stays_with_next: bool,
    bookmark: Option<String>,
    /// The number of its part, or 0 before the first.
    part: usize,
    /// A header that is repeated above the block if the block starts a page.
    table_head: Option<Rc<Scene>>,
}

#[derive(Default)]
pub(crate) struct Document {
    blocks: Vec<Block>,
    /// Each with the number of its part.
    sheets: Vec<(usize, Scene)>,
    parts: usize,
    /// Each figure with its caption, and each table as CSV.
    pub(crate) figures: Vec<(Scene, String)>,
    pub(crate) tables: Vec<String>,
}

pub(crate) struct Pages {
    pub(crate) scenes: Vec<Scene>,
    /// A heading, its page, and how far down that it is.
    pub(crate) bookmarks: Vec<(String, usize, f32)>,
}

impl Document {
    pub(crate) fn scene(&mut self, scene: Scene, space_before: f32) {
        self.push(scene, space_before, false);
    }

    fn push(&mut self, scene: Scene, space_before: f32, stays_with_next: bool) -> &mut Block {
        let at = self.blocks.len();
        let part = self.parts;
        self.blocks.push(Block { scene, space_before, stays_with_next, part, ..Block::default() });
        &mut self.blocks[at]
    }

    /// Starts the next numbered part.
    pub(crate) fn part(&mut self, title: &str) {
        self.parts += 1;
        let title = format!("{}. {title}", self.parts);
        let mut scene = Scene::new(WIDTH, 23.0);
        scene.text((0.0, 9.0), &title, BODY.size(15.0).bold().color(NAVY));
        scene.stroke(Path::line([(0.0, 22.0), (WIDTH, 22.0)]), Pen::new(GREY, 0.8));
        self.push(scene, 22.0, true).bookmark = Some(title);
    }

    pub(crate) fn heading(&mut self, title: &str) {
        let style = BODY.size(11.0).bold().color(NAVY);
        self.push(Scene::lines(&style.clamp(title, WIDTH, 2), style, WIDTH), 12.0, true);
    }

    pub(crate) fn paragraph(&mut self, text: &str) {
        self.text(text, BODY, 7.0);
    }

    pub(crate) fn text(&mut self, text: &str, style: Style, space_before: f32) {
        let lines = style.wrap(text, WIDTH);
        let scenes = lines.chunks(1).map(|line| Scene::lines(line, style, WIDTH));
        self.lines(scenes.collect(), space_before);
    }

    /// Neither the first line nor the last is left alone on a page.
    pub(crate) fn lines(&mut self, lines: Vec<Scene>, space_before: f32) {
        let count = lines.len();
        for (at, line) in lines.into_iter().enumerate() {
            let space = if at == 0 { space_before } else { 0.0 };
            self.push(line, space, at + 1 < count && (at == 0 || at + 2 == count));
        }
    }

    /// Keeps the last block on the same page as the next.
    pub(crate) fn keep_with_next(&mut self) {
        if let Some(last) = self.blocks.last_mut() {
            last.stays_with_next = true;
        }
    }

    pub(crate) fn code(&mut self, text: &str) {
        let style = BODY.size(8.0).mono();
        self.keep_with_next();
        for (at, lines) in style.wrap(text, WIDTH - 16.0).chunks(20).enumerate() {
            let lines = Scene::lines(lines, style, WIDTH - 16.0).padded(8.0, 6.0);
            let mut panel = Scene::new(WIDTH, lines.height);
            panel.fill(Path::rounded((0.0, 0.0), WIDTH, lines.height, 3.0), PANEL);
            panel.place(lines, (0.0, 0.0));
            self.scene(panel, if at == 0 { 5.0 } else { 0.0 });
        }
    }

    pub(crate) fn figure(&mut self, scene: Scene, caption: &str) {
        let figure = self.captioned(scene, caption);
        self.scene(figure, 12.0);
    }

    /// An image with no number, made smaller if it does not fit.
    pub(crate) fn image(&mut self, image: &Image, caption: &str) {
        let (width, height) = image.size();
        let scale = (WIDTH / width).min(IMAGE_HEIGHT / height).min(1.0);
        let size = (width * scale, height * scale);
        let mut scene = Scene::new(WIDTH, size.1);
        let at = ((WIDTH - size.0) / 2.0, 0.0);
        scene.shapes.push(Shape::Image { at, size, image: image.clone() });
        self.push(scene, 9.0, !caption.is_empty());
        self.text(caption, SMALL.color(MUTED).align(Align::Centre), 4.0);
    }

    /// Puts a figure at the end, on a page as large as it needs, and gives its number.
    pub(crate) fn sheet(&mut self, scene: Scene, caption: &str) -> usize {
        let scale = (LARGEST_SHEET / scene.width.max(scene.height)).min(1.0);
        let sheet = self.captioned(scene.scaled(scale), caption).padded(MARGIN, MARGIN);
        self.sheets.push((self.parts, sheet));
        self.figures.len()
    }

    fn captioned(&mut self, scene: Scene, caption: &str) -> Scene {
        self.figures.push((scene.clone(), caption.to_owned()));
        Scene::column([scene, caption_of("Figure", self.figures.len(), caption)], 6.0)
    }

    pub(crate) fn table(&mut self, table: &Table, caption: &str) {
        self.tables.push(table.csv());
        self.push(caption_of("Table", self.tables.len(), caption), 12.0, true);
        self.bare_table(table, 3.0);
    }

    /// A table with no number or caption.
    pub(crate) fn bare_table(&mut self, table: &Table, space_before: f32) {
        let head = Rc::new(table.head());
        self.push(Scene::clone(&head), space_before, true);
        let rows = table.rows();
        let count = rows.len();
        for (at, strips) in rows.into_iter().enumerate() {
            let stays = at + 1 < count && (count <= SHORT_TABLE || at == 0 || at + 2 == count);
            for strip in strips {
                self.push(strip, 0.0, stays).table_head = Some(head.clone());
            }
        }
        self.scene(Scene::default(), 3.0);
    }

    /// The characters that the font cannot set.
    pub(crate) fn missing_characters(&self) -> BTreeSet<char> {
        let blocks = self.blocks.iter().map(|block| &block.scene);
        let texts = blocks.chain(self.sheets.iter().map(|it| &it.1)).flat_map(Scene::texts);
        texts
            .flat_map(|(_, text, style)| text.chars().filter(move |&c| !style.face.can_set(c)))
            .collect()
    }

    /// Adds one part of another document, whose figures and tables keep their numbers.
    pub(crate) fn copy_part(&mut self, other: &Self, part: usize) {
        self.blocks.extend(other.blocks.iter().filter(|block| block.part == part).cloned());
        self.sheets.extend(other.sheets.iter().filter(|sheet| sheet.0 == part).cloned());
    }

    pub(crate) fn part_count(&self) -> usize {
        self.parts
    }

    pub(crate) fn paginate(self, footer: &str) -> Pages {
        let blank = || Scene::new(PAGE.0, PAGE.1);
        let mut scenes = Vec::new();
        let mut bookmarks = Vec::new();
        let mut page = blank();
        let mut y = 0.0;
        for group in self.blocks.split_inclusive(|block| !block.stays_with_next) {
            let together: f32 = group.iter().map(|it| it.space_before + it.scene.height).sum();
            for (at, block) in group.iter().enumerate().filter(|_| together > 0.0) {
                let alone = block.space_before + block.scene.height;
                let needed = if at == 0 && together <= HEIGHT { together } else { alone };
                // An empty block opens no page, so none is left blank.
                if y + needed > HEIGHT && (!block.scene.shapes.is_empty() || at + 1 < group.len()) {
                    scenes.push(std::mem::replace(&mut page, blank()));
                    y = 0.0;
                    if let Some(head) = &block.table_head {
                        page.place(Scene::clone(head), (MARGIN, MARGIN));
                        y = head.height;
                    }
                } else if y > 0.0 {
                    y += block.space_before;
                }
                bookmarks.extend(block.bookmark.clone().map(|it| (it, scenes.len(), MARGIN + y)));
                page.place(block.scene.clone(), (MARGIN, MARGIN + y));
                y += block.scene.height;
            }
        }
        scenes.push(page);
        scenes.extend(self.sheets.into_iter().map(|(_, sheet)| sheet));
        let count = scenes.len();
        for (at, page) in scenes.iter_mut().enumerate() {
            let y = page.height - 36.0;
            let right = page.width - MARGIN;
            page.text((MARGIN, y), LABEL.shorten(footer, WIDTH - 80.0), LABEL);
            page.text((right, y), format!("Page {} of {count}", at + 1), LABEL.align(Align::Right));
        }
        Pages { scenes, bookmarks }
    }
}

fn caption_of(kind: &str, number: usize, caption: &str) -> Scene {
    Scene::wrapped(&format!("{kind} {number}. {caption}"), SMALL.color(MUTED), WIDTH)
}
