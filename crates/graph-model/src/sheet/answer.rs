//! Cutting a student's text into statements, by the labels in it.

use search::textbook::Algorithm;
use text_support::{question_heading, typed_code};

use super::names::begins_with;

/// Longer lines are no answers, and would be slow to read.
const MAX_LINE: usize = 4000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Expanded,
    Path,
    Admissible,
    Consistent,
    /// Something that is not marked, such as a cost.
    Other,
}

#[derive(Clone, Copy)]
enum Label {
    Search(Algorithm),
    Part(Part),
    /// A word such as `inadmissible`.
    Denial(Part),
}

/// Phrases with commas between. A space stands for a hyphen too, and the first that fits is taken.
const LABELS: [(&str, Label); 15] = [
    ("iterative deepening a*,ida*,ida star,idastar", Label::Search(Algorithm::IdaStar)),
    (
        "iterative deepening depth first,iterative deepening dfs,iterative deepening,ids,iddfs",
        Label::Search(Algorithm::IterativeDeepening),
    ),
    ("breadth first,bfs", Label::Search(Algorithm::BreadthFirst)),
    ("depth first,dfs", Label::Search(Algorithm::DepthFirst)),
    ("depth limited,dls", Label::Search(Algorithm::DepthLimited)),
    ("uniform cost,ucs,dijkstra", Label::Search(Algorithm::UniformCost)),
    ("greedy best first,greedy bfs,greedy,gbfs,best first", Label::Search(Algorithm::Greedy)),
    ("a*,a star,astar", Label::Search(Algorithm::AStar)),
    (
        "order of expansion,expansion order,expanded,expansions,expansion,expands,order,visited,explored",
        Label::Part(Part::Expanded),
    ),
    (
        "path cost,cost,costs,total,frontier,fringe,queue,stack,closed,open,not expanded,never expanded,not visited,reopening,reopens,reopened",
        Label::Part(Part::Other),
    ),
    ("solution path,path,solution,route", Label::Part(Part::Path)),
    (
        "not admissible,non admissible,inadmissible,neither admissible,nor admissible,isn't admissible",
        Label::Denial(Part::Admissible),
    ),
    (
        "not consistent,non consistent,inconsistent,neither consistent,nor consistent,isn't consistent",
        Label::Denial(Part::Consistent),
    ),
    ("admissible,admissibility", Label::Part(Part::Admissible)),
    ("consistent,consistency,monotonic", Label::Part(Part::Consistent)),
];

/// A word that is one slip away from one of these is taken for it.
const LONG_WORDS: &str = "admissible inadmissible consistent inconsistent breadth uniform greedy dijkstra iterative deepening expanded";

/// A label and what follows it, or a line with no label.
#[derive(Debug, Default)]
pub(super) struct Statement {
    pub(super) search: Option<Algorithm>,
    pub(super) part: Option<Part>,
    /// Whether a colon or a question mark ends its label.
    pub(super) is_plain: bool,
    pub(super) is_denial: bool,
    pub(super) body: String,
}

#[derive(Default)]
pub(super) struct Answer {
    pub(super) name: Option<String>,
    pub(super) id: Option<String>,
    pub(super) code: Option<String>,
    /// What stands above any heading, and then under each.
    pub(super) questions: Vec<(Option<usize>, Vec<Statement>)>,
    /// The titles of a table's columns after the first.
    columns: Vec<String>,
    /// The titles of a table that has no column of algorithms.
    titles: Vec<String>,
}

impl Answer {
    pub(super) fn read(text: &str) -> Self {
        let columns = vec!["expanded".into(), "path".into()];
        let mut answer = Self { questions: vec![(None, Vec::new())], columns, ..Self::default() };
        for line in text.split(['\n', '\r']).filter(|line| line.len() <= MAX_LINE) {
            let line = answer.without_table(&plain(line));
            let mut rest =
                line.trim_start_matches(|c: char| c.is_whitespace() || "#*•->".contains(c));
            if let Some((number, after)) = question_heading(rest) {
                answer.questions.push((Some(number), Vec::new()));
                rest = after;
            }
            if !answer.is_signature(rest) {
                let reason = ["because", "since"].iter().filter_map(|word| rest.find(word)).min();
                let statements = statements(&rest[..reason.unwrap_or(rest.len())]);
                if let Some((_, own)) = answer.questions.last_mut() {
                    own.extend(statements);
                }
            }
        }
        answer
    }

    /// Turns a row such as `| BFS | S A | S G |` into labels and what follows them.
    fn without_table(&mut self, line: &str) -> String {
        let cells = Vec::from_iter(line.trim().trim_matches('|').split(['|', '\t']).map(str::trim));
        let [first, rest @ ..] = &cells[..] else { return line.into() };
        let is_title = |cell: &&str| matches!(&statements(cell)[..], [.., it] if it.part.is_some() && it.body.trim().len() < 12 && !it.is_plain);
        if self.titles.len() == cells.len() && !first.contains("--") {
            let titled = self.titles.drain(..).zip(&cells);
            return titled.map(|(title, cell)| format!("{title}: {cell}; ")).collect();
        }
        match label_at(first) {
            _ if rest.is_empty()
                || first.contains(':')
                || rest.iter().any(|it| it.contains(':')) =>
            {
                line.into()
            }
            Some((Label::Search(_), _)) => {
                let cells =
                    self.columns.iter().zip(rest).map(|(title, cell)| format!(" {title}: {cell};"));
                format!("{first}{}", String::from_iter(cells))
            }
            Some((Label::Part(_), _)) if cells.iter().all(is_title) => {
                self.titles = cells.iter().map(|&title| title.into()).collect();
                String::new()
            }
            None if rest.iter().all(is_title) => {
                self.columns = rest.iter().map(|&title| title.into()).collect();
                String::new()
            }
            _ => format!("{first}: {}", rest.join(" ")),
        }
    }

    /// Takes in a line that gives a name, an id or the sheet's code.
    fn is_signature(&mut self, line: &str) -> bool {
        let Some((key, value)) = line.split_once([':', '=']) else { return false };
        let (value, more) = value.split_at(value.find("Name:").unwrap_or(value.len()));
        let filled = Some(value.trim().trim_matches('_').to_owned()).filter(|it| !it.is_empty());
        match key.trim().to_lowercase().as_str() {
            "name" | "student" | "student name" => self.name = self.name.take().or(filled),
            "id" | "student id" | "student number" => self.id = self.id.take().or(filled),
            "sheet" | "code" | "sheet code" => self.code = self.code.take().or(typed_code(value)),
            _ => return false,
        }
        self.is_signature(more);
        true
    }
}

/// A line without its markup, and with each long label in its usual spelling.
fn plain(line: &str) -> String {
    let line = line.replace("**", "").replace(['\\', '`', '\u{feff}'], "").replace('’', "'");
    let line = line.replace(['∗', '⋆', '＊'], "*").replace(['✓', '✔', '✅'], " yes ");
    let line = line.replace(['✗', '✘', '❌'], " no ");
    let mend = |piece: &str| {
        let word = piece.trim_end_matches(|c: char| !c.is_alphabetic());
        let lower = word.to_lowercase();
        let is_near = |usual: &&str| {
            usual.len().abs_diff(lower.len()) <= 1 && strsim::osa_distance(usual, &lower) == 1
        };
        let usual = LONG_WORDS.split(' ').find(is_near).unwrap_or(word);
        format!("{usual}{}", &piece[word.len()..])
    };
    line.split_inclusive(|c: char| !c.is_alphabetic()).map(mend).collect()
}

fn label_at(text: &str) -> Option<(Label, usize)> {
    let head = String::from_iter(text.chars().take(40)).replace('-', " ");
    let fits = |phrase: &&str| begins_with(&head, phrase, false);
    LABELS.iter().find_map(|&(phrases, label)| Some((label, phrases.split(',').find(fits)?.len())))
}

fn statements(line: &str) -> Vec<Statement> {
    let mut statements = vec![Statement::default()];
    let mut rest = line;
    while let Some(first) = rest.chars().next() {
        let word =
            rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len()).max(first.len_utf8());
        // In `Greedy (like DFS here)` the second name is no label.
        let is_aside = |(label, _): &(Label, usize)| {
            let last =
                statements.last().filter(|_| statements.iter().any(|it| it.search.is_some()));
            matches!(label, Label::Search(_))
                && last.is_some_and(|it| it.body.rfind('(') > it.body.rfind(')'))
        };
        let Some((label, length)) = label_at(rest).filter(|it| !is_aside(it)) else {
            statements.last_mut().into_iter().for_each(|it| it.body.push_str(&rest[..word]));
            rest = &rest[word..];
            continue;
        };
        rest = &rest[length..];
        let gap = rest.trim_start_matches(|c: char| c.is_lowercase() || c == ' ' || c == ')');
        let statement =
            Statement { is_plain: gap.starts_with([':', '=', '?']), ..Statement::default() };
        statements.push(match label {
            Label::Search(search) => Statement { search: Some(search), ..statement },
            Label::Part(part) => Statement { part: Some(part), ..statement },
            Label::Denial(part) => Statement { part: Some(part), is_denial: true, ..statement },
        });
    }
    // What comes before a line's first label is such as `b)` or `The`.
    if statements.len() > 1 {
        statements.remove(0);
    }
    statements
}
