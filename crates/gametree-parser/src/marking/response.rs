//! What a student's statements say about one tree.

use super::answer::Statement;
use super::bounds::Bounds;
use super::wording::{self, List, Spellings};
use super::{Author, Mark, Part, Search};
use crate::{Trace, Value};

/// One part, as it was given.
#[derive(Clone)]
pub(super) enum Given {
    Visited(Vec<String>),
    /// With `names_edges`, a node may be named only to say which of its children is meant.
    Pruned {
        names: Vec<String>,
        names_edges: bool,
    },
    Value(Vec<Value>),
    /// `child` counts the root's children from 1.
    BestMove {
        names: Vec<String>,
        child: Option<usize>,
    },
}

pub(super) struct Response<'a> {
    trace: &'a Trace<'a>,
    /// Each statement that gives something.
    parts: Vec<(&'a Statement, Part, Given)>,
    bounds: Vec<Bounds>,
    unread: Vec<String>,
}

impl<'a> Response<'a> {
    pub(super) fn new(trace: &'a Trace<'a>, statements: &[&'a Statement]) -> Self {
        let spellings = Spellings::new(trace.tree);
        let root = trace.tree.name(trace.tree.root());
        let mut response =
            Self { trace, parts: Vec::new(), bounds: Vec::new(), unread: Vec::new() };
        let mut statements = statements.iter().copied().peekable();
        while let Some(statement) = statements.next() {
            let Some(part) = statement.part.or_else(|| evident_part(statement, trace, &spellings))
            else {
                let line = statement.body.trim();
                match Bounds::read(line, &spellings, root) {
                    Some(bounds) => response.bounds.push(bounds),
                    None if spellings.list(line).known > 0 || line.contains(char::is_numeric) => {
                        response.unread.push(line.into());
                    }
                    None => {}
                }
                continue;
            };
            let mut body = statement.body.clone();
            let goes_on = |line: &&Statement, body: &str| {
                let List { known, prose, .. } = spellings.list(&line.body);
                let is_list = matches!(part, Part::Visited | Part::Pruned) && known > prose;
                line.part.is_none()
                    && !(line.is_item && statement.is_item)
                    && !line.body.contains(':')
                    && Bounds::read(&line.body, &spellings, root).is_none()
                    && (is_list || (body.trim().is_empty() && !line.body.is_empty()))
            };
            while let Some(line) = statements.next_if(|line| goes_on(line, &body)) {
                body.extend([" ", &line.body]);
            }
            // Something such as the value of B is working, and no part of the answer.
            let mut subjects = statement.about.iter().filter_map(|word| spellings.exact(word));
            if subjects.all(|name| name == root) {
                let given = read(part, &body, trace, &spellings);
                response.parts.extend(given.map(|it| (statement, part, it)));
            }
        }
        response
    }

    pub(super) fn mark(self, question: usize) -> Mark {
        let given = |part, is_beside| self.given(part, is_beside);
        let mark = self.trace.mark(question, &given, &self.bounds, Author::Student);
        if mark.missing.is_empty() { mark } else { Mark { unread: self.unread, ..mark } }
    }

    /// `is_beside` asks for plain minimax's, in a question about alpha-beta.
    fn given(&self, part: Part, is_beside: bool) -> Vec<Given> {
        // Over one search alone, a heading is only a title.
        let has_sections =
            self.parts.iter().any(|(it, ..)| it.search.or(it.section) == Some(Search::AlphaBeta));
        let search_of = |it: &Statement| it.search.or(it.section.filter(|_| has_sections));
        let wanted = self.trace.search(is_beside);
        let under = |fits: &dyn Fn(Option<Search>) -> bool| {
            let all = self.parts.iter().filter(|(it, own, _)| *own == part && fits(search_of(it)));
            let (plain, others): (Vec<_>, Vec<_>) =
                all.partition(|(it, ..)| it.part.is_some() && !it.is_in_passing);
            let chosen = match &others[..] {
                _ if !plain.is_empty() => &plain[..],
                [.., last] if part != Part::Pruned => std::slice::from_ref(last),
                all => all,
            };
            Vec::from_iter(chosen.iter().map(|(.., given)| given.clone()))
        };
        let fitting = under(&|search| search.map_or(!is_beside, |it| it == wanted));
        match part {
            Part::Pruned => together(under(&|_| true)),
            Part::BestMove => under(&|_| true),
            Part::Value if fitting.is_empty() && !is_beside => under(&|_| true),
            _ => fitting,
        }
    }
}

/// Pruned nodes may be listed a cut at a time.
fn together(lists: Vec<Given>) -> Vec<Given> {
    let join = |mut all, next| {
        if let (
            Given::Pruned { names, names_edges },
            Given::Pruned { names: more, names_edges: more_edges },
        ) = (&mut all, next)
        {
            names.extend(more);
            *names_edges |= more_edges;
        }
        all
    };
    Vec::from_iter(lists.into_iter().reduce(join))
}

/// The part that a line with no label can only be.
fn evident_part(line: &Statement, trace: &Trace<'_>, spellings: &Spellings<'_>) -> Option<Part> {
    let tree = trace.tree;
    let root = tree.name(tree.root());
    let body = line.body.trim();
    let subject = body.split_once('=').map(|(left, _)| left.trim());
    if subject.is_some_and(|it| it == root || it.eq_ignore_ascii_case(&format!("v({root})"))) {
        return Some(Part::Value);
    }
    let List { names, known, prose } = spellings.list(body);
    let is_move = |name: &str| tree.children(tree.root()).any(|it| tree.name(it) == name);
    match &names[..] {
        _ if line.is_item && wording::says_none(body) && body != "0" => Some(Part::Pruned),
        _ if prose > 0 || body.contains(':') => None,
        [first, second]
            if line.is_item && first == root && is_move(second) && tree.nodes().len() > 2 =>
        {
            Some(Part::BestMove)
        }
        [first, ..] if first == root && (known > 1 || names.len() > 3 || body == root) => {
            Some(Part::Visited)
        }
        _ if !line.is_item || body.contains('=') => None,
        [] => Some(Part::Value),
        [only] if is_move(only) => Some(Part::BestMove),
        _ => Some(Part::Pruned),
    }
}

/// It is `None` for a part that is left blank.
fn read(part: Part, body: &str, trace: &Trace<'_>, spellings: &Spellings<'_>) -> Option<Given> {
    if part == Part::Value {
        let value = wording::value(body, trace.tree.players());
        let is_bound = body.trim_start().starts_with(['≥', '≤', '<', '>']);
        return (!value.is_empty() && !is_bound).then_some(Given::Value(value));
    }
    let says_none = wording::says_none(body) && spellings.exact(body.trim()).is_none();
    let List { names, prose, .. } = if says_none { List::default() } else { spellings.list(body) };
    let words = if part == Part::BestMove { wording::words(body) } else { Vec::new() };
    let child = words.windows(2).find(|it| it[0].eq_ignore_ascii_case("child"));
    let child = child.and_then(|it| wording::trimmed(&it[1]).parse().ok());
    let is_blank = names.is_empty() && child.is_none() && !says_none;
    (!is_blank).then(|| match part {
        Part::Pruned => Given::Pruned {
            names,
            names_edges: prose > 0 || body.contains(['-', '–', '>', '→']),
        },
        Part::BestMove => Given::BestMove { names, child },
        _ => Given::Visited(names),
    })
}
