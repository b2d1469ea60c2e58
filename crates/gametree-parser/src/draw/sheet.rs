//! Printable questions, and their answer key.
//!
//! The working goes in a table under the tree. Beside the nodes there would be no room for handwriting.

use text_support::{SHEET_STYLE, html_text, latex_document, latex_text};

use super::diagram::Shape;
use super::geometry::{Plan, Point};
use super::{DrawError, Drawing, svg, tikz};
use crate::{Trace, sheet_code};

const STYLE: &str = include_str!("sheet.css");

/// The most room that a tree can have on a page of A4 or US Letter, in pixels.
const PAGE: Point = (940.0, 560.0);
/// The height that leaves room for a small tree's working on the same page.
const USUAL_HEIGHT: f64 = 380.0;
/// A tree is shrunk this far to keep to that height.
const COMFORTABLE_SCALE: f64 = 0.72;
/// At this scale, names are 6 points high.
const LEAST_SCALE: f64 = 0.6;
const POINTS_IN_A_PIXEL: f64 = 0.75;

/// The width of a line of the page, of the room for one number, and of a node's labels, in millimetres.
const LINE: usize = 246;
const NUMBER: usize = 8;
const LABELS: usize = 24;
/// How many names fit on a line in handwriting.
const NAMES_ON_A_LINE: usize = 24;

/// An exam with each tree on a new page, or its answer key.
///
/// ```
/// use gametree_parser::{Exam, Reader, Reading, Sheet, sheet_code};
///
/// let trees = Exam { count: 30, ..Exam::default() }.trees(&Reader::default())?;
/// let questions = Vec::from_iter(trees.iter().map(Reading::trace));
/// let (paper, key) = (Sheet::questions(&questions)?.html(), Sheet::key(&questions)?.tikz());
/// assert!(paper.contains(&sheet_code(&questions)) && key.contains("Answer 30"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Sheet {
    is_key: bool,
    code: String,
    pages: Vec<Page>,
}

/// A label, and the text that the key has after it.
type Field = (String, String);

#[derive(Debug)]
struct Page {
    drawing: Drawing,
    scale: f64,
    /// Each inner node's name, with alpha, beta and its value.
    working: Vec<(String, Vec<Field>)>,
    /// The room for each of alpha and beta, in millimetres.
    room: usize,
    /// Each line of the answer.
    answers: Vec<Vec<Field>>,
}

impl Sheet {
    /// The most trees that a sheet may have.
    pub const MAX_PAGES: usize = 1000;

    /// Each tree without its answer, over lines to write on.
    ///
    /// # Errors
    /// If there are too many trees, or one is too large to be read on a page.
    pub fn questions(questions: &[Trace<'_>]) -> Result<Self, DrawError> {
        Self::new(questions, false)
    }

    /// The same pages, filled in.
    ///
    /// # Errors
    /// As [`questions`](Self::questions).
    pub fn key(questions: &[Trace<'_>]) -> Result<Self, DrawError> {
        Self::new(questions, true)
    }

    fn new(questions: &[Trace<'_>], is_key: bool) -> Result<Self, DrawError> {
        if questions.len() > Self::MAX_PAGES {
            return Err(DrawError::TooManyPages);
        }
        let pages =
            questions.iter().map(|trace| Page::new(trace, is_key)).collect::<Result<_, _>>()?;
        Ok(Self { is_key, code: sheet_code(questions), pages })
    }

    fn title(&self) -> &'static str {
        if self.is_key { "Answer" } else { "Question" }
    }

    /// A web page that needs no other file. Print it from a browser.
    pub fn html(&self) -> String {
        let field = |(label, text): &Field| format!("{label} <span>{}</span>", html_text(text));
        let fields = |fields: &[Field]| Vec::from_iter(fields.iter().map(field)).join(" ");
        let name = if self.is_key { "" } else { " Name: <span></span>" };
        let mut html = String::new();
        for (page, number) in self.pages.iter().zip(1..) {
            let Self { code, .. } = self;
            html += &format!(
                "<section>\n<p><b>{} {number}</b> Sheet: {code} {name}</p>\n",
                self.title()
            );
            html += &svg::draw(&page.drawing, page.scale);
            html += &format!("<div style=\"--columns: {}\">\n", page.columns());
            for (node, own) in &page.working {
                html += &format!("<p><b>{}</b> {}</p>\n", html_text(node), fields(own));
            }
            html += "</div>\n";
            html.extend(page.answers.iter().map(|line| format!("<p>{}</p>\n", fields(line))));
            html += "</section>\n";
        }
        text_support::page(
            &format!("Game trees: {}s", self.title().to_lowercase()),
            &[SHEET_STYLE, STYLE],
            &html,
        )
    }

    /// A LaTeX document, with a TikZ picture on each page.
    pub fn tikz(&self) -> String {
        let field = |(label, text): &Field| match text.as_str() {
            "" if ["α", "β"].contains(&label.as_str()) => {
                format!("{} \\hrulefill\\hrulefill\\hrulefill", latex_text(label))
            }
            "" => format!("{} \\hrulefill", latex_text(label)),
            _ => format!(
                "{} {{\\ttfamily {}}}\\hfill\\mbox{{}}",
                latex_text(label),
                latex_text(text)
            ),
        };
        let fields = |fields: &[Field]| Vec::from_iter(fields.iter().map(field)).join("\\ ");
        let name = if self.is_key { "" } else { "\\qquad Name: \\hrulefill" };
        let mut tex = String::from("\\raggedbottom\n");
        for (page, number) in self.pages.iter().zip(1..) {
            tex += &format!(
                "\\textbf{{\\Large {} {number}}}\\qquad Sheet: {}{name}\n",
                self.title(),
                self.code
            );
            tex += &tikz::draw(&page.drawing, Some(page.scale * POINTS_IN_A_PIXEL));
            for row in page.working.chunks(page.columns()) {
                let width = 1.0 / page.columns() as f64;
                let cell = |(node, own): &(String, Vec<Field>)| {
                    let node = latex_text(node);
                    format!(
                        "\\makebox[{width:.3}\\linewidth][s]{{\\textbf{{{node}}}\\ {}\\quad}}",
                        fields(own)
                    )
                };
                tex += &format!(
                    "\n\\rule{{0pt}}{{7mm}}{}",
                    String::from_iter(row.iter().map(cell)) + "\n"
                );
            }
            for line in &page.answers {
                tex += &format!("\n\\rule{{0pt}}{{8mm}}{}\n", fields(line));
            }
            tex += "\\newpage\n";
        }
        latex_document(&tex)
    }
}

impl Page {
    fn new(trace: &Trace<'_>, is_key: bool) -> Result<Self, DrawError> {
        Drawing::check_printable(trace.tree.nodes().len())?;
        let mut drawing = if is_key { trace.drawing()? } else { trace.blank_drawing()? };
        let mut working = Vec::new();
        let mut most_children = 0;
        for figure in drawing.figures.iter_mut().filter(|it| it.value.is_none()) {
            let notes = std::mem::take(&mut figure.notes);
            let field = |label: &&str| {
                let note = notes.iter().find(|note| is_key && note.lead.starts_with(label));
                let text = note.map(|it| {
                    format!("{}{}", &it.lead[label.len()..], it.last).replace(" → ", "→")
                });
                (label.trim().to_owned(), text.unwrap_or_default())
            };
            let has_window = trace.prunes() && figure.shape != Shape::Chance;
            let labels: &[_] = if has_window { &["α ", "β ", "v "] } else { &["v "] };
            working.push((figure.depth, (figure.name.clone(), labels.iter().map(field).collect())));
            most_children = most_children.max(figure.children.len());
        }
        working.sort_by_key(|&(depth, _)| depth);
        drawing.key.clear();

        let (width, height) = Plan::new(&drawing, 0.0).size;
        let largest = (PAGE.0 / width).min(PAGE.1 / height);
        if largest < LEAST_SCALE {
            return Err(DrawError::Illegible { percent: (largest * 100.0) as u8 });
        }
        let scale = (USUAL_HEIGHT / height).clamp(COMFORTABLE_SCALE, 1.0).min(largest);
        // A bound has the value that it is entered with, and may change after each child.
        let room = if trace.prunes() { NUMBER * (1 + most_children) } else { NUMBER };
        let mut answers = answers(trace);
        answers.iter_mut().flatten().filter(|_| !is_key).for_each(|(_, text)| text.clear());
        if trace.prunes() && !is_key {
            let more_for_visited = (1..drawing.figures.len().div_ceil(NAMES_ON_A_LINE))
                .map(|_| vec![Field::default()]);
            answers.splice(2..2, more_for_visited);
        }
        Ok(Self {
            drawing,
            scale,
            working: working.into_iter().map(|(_, row)| row).collect(),
            room,
            answers,
        })
    }

    /// How many nodes' working fits on a line.
    fn columns(&self) -> usize {
        (LINE / (2 * self.room + NUMBER + LABELS)).max(1)
    }
}

/// What a question asks for, in the form that an [`Answer`](crate::Answer) is read from.
fn answers(trace @ &Trace { tree, rules }: &Trace<'_>) -> Vec<Vec<Field>> {
    let solution = tree.solve(rules);
    let words = |nodes: Vec<_>| {
        let words = Vec::from_iter(nodes.into_iter().map(|node| tree.word(node).to_string()));
        if words.is_empty() { "none".into() } else { words.join(" ") }
    };
    let mut first = vec![("Value:".into(), solution.minimax().shown())];
    first.extend(trace.has_move().then(|| ("Best move:".into(), trace.best_moves_in_words())));
    let mut lines = vec![first];
    if trace.prunes() {
        lines.push(vec![("Visited:".into(), words(solution.alpha_beta().visited().to_vec()))]);
        lines.push(vec![("Pruned:".into(), words(solution.pruned().collect()))]);
    }
    lines
}
