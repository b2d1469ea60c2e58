//! A sheet and its key, as a web page or for LaTeX.

use indexmap::IndexMap;
use search::textbook::Ties;
use text_support::{SHEET_STYLE, html_text, latex_document, latex_text};

use super::Sheet;
use crate::name::alphabetical;
use crate::words::list;
use crate::{Error, Graph, Picture, Solution};

const STYLE: &str = "ul { margin: 1mm 0; padding: 0; list-style: none; font-size: 9pt }
p > b:first-child { min-width: 9.5em }
section > :first-child > b { min-width: 0 }
p span:first-of-type { flex: 2 }
p { min-height: 8mm }
";
/// The room for a picture on a page of A4 or US Letter, in pixels.
const ROOM: [f64; 2] = [940.0, 320.0];
/// At this scale, names are 6 points high. A tall picture takes more room sooner than be smaller.
const LEAST_SCALE: f64 = 0.6;
const TALLEST: f64 = 600.0;
const POINTS_IN_A_PIXEL: f64 = 0.75;
/// How many names fit on a line in handwriting.
const NAMES_ON_A_LINE: usize = 22;

/// A label, and the text that the key has after it.
type Field = (&'static str, String);

struct Page {
    picture: Picture,
    scale: f64,
    rules: Vec<String>,
    /// The heading and the fields of each line of the answer.
    lines: Vec<(String, Vec<Field>)>,
}

impl Sheet {
    /// A web page with each question on a printed page of its own, which as a key is filled in.
    ///
    /// # Errors
    /// If a graph is too large to be read on a page.
    pub fn html(&self, is_key: bool) -> Result<String, Error> {
        let field = |(label, text): &Field| format!(" {label} <span>{}</span>", html_text(text));
        let name = if is_key { "" } else { " Name: <span></span>" };
        let mut html = String::new();
        for (page, number) in self.pages(is_key)?.iter().zip(1..) {
            html += &format!(
                "<section>\n<p><b>{} {number}</b> Sheet: {}{name}</p>\n",
                title(is_key),
                self.code
            );
            html += &page.picture.scaled_svg(page.scale);
            let rules = page.rules.iter().map(|rule| format!("<li>{}</li>\n", html_text(rule)));
            html += &format!("<ul>\n{}</ul>\n", String::from_iter(rules));
            for (heading, fields) in &page.lines {
                html += &format!(
                    "<p><b>{heading}</b>{}</p>\n",
                    String::from_iter(fields.iter().map(field))
                );
            }
            html += "</section>\n";
        }
        Ok(text_support::page(
            &format!("Graph search: {}s", title(is_key).to_lowercase()),
            &[SHEET_STYLE, STYLE],
            &html,
        ))
    }

    /// The same as a LaTeX document, with a TikZ picture on each page.
    ///
    /// # Errors
    /// As [`html`](Self::html).
    pub fn tikz(&self, is_key: bool) -> Result<String, Error> {
        let prose = |text: &str| latex_text(text).replace("\\ ", " ");
        let field = |(label, text): &Field| match text.as_str() {
            "" if *label == "Expanded:" => format!(" {label} \\hrulefill\\hrulefill"),
            "" => format!(" {label} \\hrulefill"),
            _ => format!(" {label} {{\\ttfamily {}}}\\qquad", prose(text)),
        };
        let name = if is_key { "" } else { "\\qquad Name: \\hrulefill" };
        let mut tex = String::from("\\raggedbottom\n");
        for (page, number) in self.pages(is_key)?.iter().zip(1..) {
            tex += &format!(
                "\\textbf{{\\Large {} {number}}}\\qquad Sheet: {}{name}\n",
                title(is_key),
                self.code
            );
            tex += &page.picture.scaled_tikz(page.scale * POINTS_IN_A_PIXEL);
            tex.extend(page.rules.iter().map(|rule| format!("\n{{\\small {}}}\n", prose(rule))));
            for (heading, fields) in &page.lines {
                let fields = String::from_iter(fields.iter().map(field));
                tex += &format!(
                    "\n\\rule{{0pt}}{{7mm}}\\makebox[38mm][l]{{\\textbf{{{}}}}}{fields}\n",
                    latex_text(heading)
                );
            }
            tex += "\\newpage\n";
        }
        Ok(latex_document(&tex))
    }

    fn pages(&self, is_key: bool) -> Result<Vec<Page>, Error> {
        let page = |((graph, solution), number): (&(Graph, Solution), usize)| {
            let picture = Picture { caption: Vec::new(), ..graph.picture(None)? };
            let [.., width, height] = picture.frame;
            let largest = (ROOM[0] / width).min(TALLEST / height);
            if largest < LEAST_SCALE {
                return Err(Error::Illegible(number));
            }
            let scale = (ROOM[1] / height).clamp(LEAST_SCALE, 1.0).min(largest);
            Ok(Page {
                picture,
                scale,
                rules: rules(graph, solution),
                lines: lines(solution, is_key),
            })
        };
        self.questions.iter().zip(1..).map(page).collect()
    }
}

fn title(is_key: bool) -> &'static str {
    if is_key { "Answer" } else { "Question" }
}

/// All that a student must know to get the one right answer.
fn rules(graph: &Graph, solution: &Solution) -> Vec<String> {
    let goes_by_age = solution
        .workings
        .iter()
        .any(|it| matches!(it.conventions.ties, Ties::Oldest | Ties::Newest));
    let unsorted = graph.problem().exits.into_iter().enumerate().filter_map(|(node, exits)| {
        let children = Vec::from_iter(exits.iter().map(|exit| graph.name(exit.0)));
        let is_sorted = children.is_sorted_by(|a, b| alphabetical(a, b).is_le());
        (goes_by_age && !is_sorted).then(|| format!("{} has {}", graph.name(node), list(&children)))
    });
    let exceptions = match Vec::from_iter(unsorted).join("; ") {
        none if none.is_empty() => none,
        some => format!(", except that {some}"),
    };
    let has_rounds =
        solution.workings.iter().any(|it| it.steps.iter().any(|step| step.bound.is_some()));
    let rounds = if has_rounds {
        " List the nodes of every round. One that is cut off is not expanded."
    } else {
        ""
    };
    let mut rules = vec![format!(
        "{} For each search, list the nodes that it expands, in order, and the path that it finds.{rounds} \
         Children are generated in alphabetical order{exceptions}.",
        solution.summary
    )];
    let mut shared = IndexMap::<_, Vec<_>>::new();
    solution.workings.iter().for_each(|it| shared.entry(it.rules()).or_default().push(it.title()));
    rules.extend(shared.into_iter().map(|(rule, titles)| format!("{}: {rule}", titles.join(", "))));
    rules
}

fn lines(solution: &Solution, is_key: bool) -> Vec<(String, Vec<Field>)> {
    let field = |label, text: String| (label, if is_key { text } else { String::new() });
    let mut lines = Vec::new();
    for working in &solution.workings {
        let mut fields = vec![field("Expanded:", list(&working.expanded))];
        let mut heading = working.title();
        // The room must not give the length of the answer away, so it goes by the longest.
        let longest = solution
            .workings
            .iter()
            .map(|it| list(&it.expanded).chars().count().div_ceil(2))
            .max()
            .unwrap_or(0);
        for _ in (1..longest.div_ceil(NAMES_ON_A_LINE)).filter(|_| !is_key) {
            lines.push((
                std::mem::take(&mut heading),
                std::mem::replace(&mut fields, vec![("", String::new())]),
            ));
        }
        fields.push(field("Path:", working.result()));
        lines.push((heading, fields));
    }
    if let Some(verdict) = &solution.verdict {
        let fields = vec![
            field("Admissible?", verdict.admissibility()),
            field("Consistent?", verdict.consistency()),
        ];
        lines.push(("The heuristic".into(), fields));
        let costs = verdict.nodes.iter().map(|it| format!("{} {}", it.node, it.true_cost));
        lines.extend(
            is_key
                .then(|| (String::new(), vec![("True costs:", Vec::from_iter(costs).join(", "))])),
        );
    }
    lines
}
