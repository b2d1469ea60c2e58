//! What a student's statements say about one tree.

use super::answer::Statement;
use super::bounds::Bounds;
use super::wording::{self, List, Spellings};
use super::{Author, Part, Search};
use crate::{Trace, Value};

/// One part, as it was given.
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
    /// Each statement that gives something.
    parts: Vec<(&'a Statement, Given)>,
    pub(super) bounds: Vec<Bounds>,
    prunes: bool,
}

impl<'a> Response<'a> {
    pub(super) fn new(trace: &Trace<'_>, statements: &[&'a Statement]) -> Self {
        let spellings = Spellings::new(trace.tree);
        let root = trace.tree.name(trace.tree.root());
        let mut response = Self { parts: Vec::new(), bounds: Vec::new(), prunes: trace.prunes() };
        let mut statements = statements.iter().copied().peekable();
        while let Some(statement) = statements.next() {
            let is_bare_list = || {
                let List { names, known, prose } = spellings.list(&statement.body);
                let is_long = known > 1 || names.len() > 3 || statement.body.trim() == root;
                prose == 0
                    && is_long
                    && names.first().is_some_and(|it| it == root)
                    && !statement.body.contains(':')
            };
            let Some(part) = statement.part.or_else(|| is_bare_list().then_some(Part::Visited))
            else {
                response.bounds.extend(Bounds::read(&statement.body, &spellings, root));
                continue;
            };
            let mut body = statement.body.clone();
            let goes_on = |line: &&Statement, body: &str| {
                let List { known, prose, .. } = spellings.list(&line.body);
                let is_list = matches!(part, Part::Visited | Part::Pruned) && known > prose;
                line.part.is_none()
                    && !line.body.contains(':')
                    && (is_list || (body.trim().is_empty() && !line.body.is_empty()))
            };
            while let Some(line) = statements.next_if(|line| goes_on(line, &body)) {
                body.extend([" ", &line.body]);
            }
            // Something such as the value of B is working, and no part of the answer.
            if statement
                .about
                .iter()
                .filter_map(|word| spellings.exact(word))
                .all(|name| name == root)
            {
                response
                    .parts
                    .extend(read(part, &body, trace, &spellings).map(|it| (statement, it)));
            }
        }
        response
    }

    /// All that must be right for a part to count. `is_beside` asks for plain minimax's, in a question
    /// about alpha-beta.
    pub(super) fn given(&self, part: Part, is_beside: bool, author: Author) -> Vec<&Given> {
        // Over one search alone, a heading is only a title.
        let has_sections = author == Author::Program
            || self.parts.iter().any(|(it, _)| it.search.or(it.section) == Some(Search::AlphaBeta));
        let search_of = |it: &Statement| it.search.or(it.section.filter(|_| has_sections));
        let wanted = if self.prunes && !is_beside { Search::AlphaBeta } else { Search::Minimax };
        let under = |fits: &dyn Fn(Option<Search>) -> bool| {
            let all = self
                .parts
                .iter()
                .filter(|(it, _)| it.part.unwrap_or(Part::Visited) == part && fits(search_of(it)));
            let (plain, others): (Vec<_>, Vec<_>) =
                all.partition(|(it, _)| it.part.is_some() && !it.is_in_passing);
            let chosen = if plain.is_empty() {
                Vec::from_iter(others.into_iter().next_back())
            } else {
                plain
            };
            Vec::from_iter(chosen.into_iter().map(|(_, given)| given))
        };
        let named = under(&|search| search == Some(wanted));
        let unnamed = under(&|search| search.is_none());
        match (author, part) {
            (_, Part::Pruned | Part::BestMove) => under(&|_| true),
            (Author::Student, _) if is_beside => named,
            (Author::Student, Part::Value) if named.is_empty() && unnamed.is_empty() => {
                under(&|_| true)
            }
            (Author::Student, _) => under(&|search| search.is_none_or(|it| it == wanted)),
            _ if !named.is_empty() => named,
            // A program that does not name its searches prints minimax first.
            _ if wanted == Search::Minimax => unnamed.into_iter().take(1).collect(),
            _ => unnamed.into_iter().rev().take(1).collect(),
        }
    }
}

/// It is `None` for a part that is left blank.
fn read(part: Part, body: &str, trace: &Trace<'_>, spellings: &Spellings<'_>) -> Option<Given> {
    if part == Part::Value {
        let value = wording::value(body, trace.tree.players());
        return (!value.is_empty()).then_some(Given::Value(value));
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
