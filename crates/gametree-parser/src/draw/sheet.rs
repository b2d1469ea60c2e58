//! Printable questions, and their answer key.

use text_support::html_text;

use super::{DrawError, Drawing, tikz};
use crate::Trace;

const STYLE: &str = "\
@page { size: landscape; margin: 15mm }
body { font: 12pt/1.5 system-ui, sans-serif; color: #1f2933; background: #fff; margin: 0 auto; max-width: 265mm }
section { break-inside: avoid; break-after: page }
section:last-child { break-after: auto }
h1 { font-size: 16pt; margin: 0 }
svg { display: block; margin: auto; width: auto; height: auto; max-width: 100%; max-height: 112mm }
p { display: flex; gap: .5em; margin: .35em 0; white-space: pre }
p span { flex: 1; min-height: 1.5em; border-bottom: 1px solid #9aa5b1; white-space: normal }
@media screen { section { padding: 8mm } }";

/// An exam with one tree to a page, or its answer key.
///
/// ```
/// use gametree_parser::{Exam, Reader, Reading, Sheet};
///
/// let trees = Exam { count: 30, ..Exam::default() }.trees(&Reader::default())?;
/// let questions = Vec::from_iter(trees.iter().map(Reading::trace));
/// let (paper, key) = (Sheet::questions(&questions)?.html(), Sheet::key(&questions)?.tikz());
/// assert!(paper.contains("Question 30") && key.contains("Answer 30"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Sheet {
    title: &'static str,
    /// A drawing, and under it a label and a text for each line.
    pages: Vec<(Drawing, Vec<(&'static str, String)>)>,
}

impl Sheet {
    /// The most pages that a sheet may have.
    pub const MAX_PAGES: usize = 1000;

    /// Each tree without its answer, over lines to write on.
    ///
    /// # Errors
    /// If there are too many trees, or one has more than [`Drawing::MAX_PRINTED_NODES`] nodes.
    pub fn questions(questions: &[Trace<'_>]) -> Result<Self, DrawError> {
        Self::new("Question", questions, |trace| {
            let labels =
                ["Name"].into_iter().chain(answers(trace).into_iter().map(|(label, _)| label));
            Ok((trace.blank_drawing()?, labels.map(|label| (label, String::new())).collect()))
        })
    }

    /// Each tree's worked solution, over its answer.
    ///
    /// # Errors
    /// As [`questions`](Self::questions).
    pub fn key(questions: &[Trace<'_>]) -> Result<Self, DrawError> {
        Self::new("Answer", questions, |trace| Ok((trace.drawing()?, answers(trace))))
    }

    fn new(
        title: &'static str,
        questions: &[Trace<'_>],
        page: impl Fn(&Trace<'_>) -> Result<(Drawing, Vec<(&'static str, String)>), DrawError>,
    ) -> Result<Self, DrawError> {
        if questions.len() > Self::MAX_PAGES {
            return Err(DrawError::TooManyPages);
        }
        for trace in questions {
            Drawing::check_printable(trace.tree.nodes().len())?;
        }
        Ok(Self { title, pages: questions.iter().map(page).collect::<Result<_, _>>()? })
    }

    /// A web page that needs no other file. Print it from a browser.
    pub fn html(&self) -> String {
        let mut html = String::new();
        for ((drawing, lines), number) in self.pages.iter().zip(1..) {
            html += &format!("<section>\n<h1>{} {number}</h1>\n{}", self.title, drawing.svg());
            for (label, text) in lines {
                html += &format!("<p>{label}: <span>{}</span></p>\n", html_text(text));
            }
            html += "</section>\n";
        }
        text_support::page(&format!("Game trees: {}s", self.title.to_lowercase()), &[STYLE], &html)
    }

    /// A LaTeX document, with a TikZ picture on each page.
    pub fn tikz(&self) -> String {
        let mut tex = String::new();
        for ((drawing, lines), number) in self.pages.iter().zip(1..) {
            tex += &format!("\\section*{{{} {number}}}\n{}", self.title, tikz::draw(drawing));
            for (label, text) in lines {
                tex += &match tikz::escape(text).as_str() {
                    "" => format!("\n\\bigskip {label}: \\hrulefill\n"),
                    text => {
                        format!("\n\\smallskip {label}: {{\\ttfamily\\raggedright {text}\\par}}\n")
                    }
                };
            }
            tex += "\\newpage\n";
        }
        tikz::document(&tex)
    }
}

/// What a question asks for, in the form that an [`Answer`](crate::Answer) is read from.
fn answers(&Trace { tree, rules }: &Trace<'_>) -> Vec<(&'static str, String)> {
    let solution = tree.solve(rules);
    let words = |nodes: Vec<_>| {
        let words = Vec::from_iter(nodes.into_iter().map(|node| tree.word(node).to_string()));
        if words.is_empty() { "none".into() } else { words.join(" ") }
    };
    let mut answers = vec![
        ("Value", solution.minimax().shown()),
        ("Best move", words(Vec::from_iter(solution.best_move()))),
    ];
    if rules.prunes(tree) {
        answers.push(("Visited", words(solution.alpha_beta().visited().to_vec())));
        answers.push(("Pruned", words(solution.pruned().collect())));
    }
    answers
}
