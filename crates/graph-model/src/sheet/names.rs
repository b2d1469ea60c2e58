//! Finding a graph's names among a student's other words.

use crate::Graph;
use crate::name::composed;

/// Words that may stand in a list of names, and say nothing.
const FILLERS: &str = "and then to is are node nodes state states search first limit depth bound iteration round step of the for in";

fn is_filler(word: &str) -> bool {
    FILLERS.split(' ').any(|it| word.eq_ignore_ascii_case(it))
}

pub(crate) struct Names<'a> {
    /// Longest first, so that `New York` is found before `New`.
    names: Vec<&'a str>,
}

#[derive(Default)]
pub(crate) struct List {
    /// In the graph's own spelling. Something that looks like a name and is none is kept as it was typed.
    pub(crate) names: Vec<String>,
    /// How many ordinary words there were.
    pub(super) prose: usize,
}

/// Whether a text begins with a phrase, which must end where a word does.
pub(super) fn begins_with(text: &str, phrase: &str, is_exact: bool) -> bool {
    let Some((head, rest)) = text.split_at_checked(phrase.len()) else { return false };
    let is_same = head == phrase || !is_exact && head.to_lowercase() == phrase.to_lowercase();
    is_same && !(rest.starts_with(char::is_alphanumeric) && phrase.ends_with(char::is_alphanumeric))
}

impl<'a> Names<'a> {
    pub(crate) fn new(graph: &'a Graph) -> Self {
        let mut names = Vec::from_iter(graph.names());
        names.sort_by_key(|name| std::cmp::Reverse(name.len()));
        Self { names }
    }

    /// Letter case is ignored only where no name has its own, since `a` and `g` may be other words.
    pub(crate) fn list(&self, text: &str) -> List {
        let text = self.without_asides(&composed(text));
        let exact = self.scan(&text, true);
        let is_any_known = exact.names.iter().any(|name| self.names.contains(&name.as_str()));
        let is_one_word =
            text.trim_matches(|c: char| !c.is_alphabetic()).chars().all(char::is_alphabetic);
        let capitals = Some(self.scan(&text.to_uppercase(), true))
            .filter(|it| is_one_word && it.names.len() > 2);
        let mut list =
            if is_any_known { exact } else { capitals.unwrap_or_else(|| self.scan(&text, false)) };
        if text.contains("<-") || text.contains('←') {
            list.names.reverse();
        }
        list
    }

    fn scan(&self, text: &str, is_exact: bool) -> List {
        let mut list = List::default();
        let mut rest = text;
        while let Some(first) = rest.chars().next() {
            let find = |is_exact| self.names.iter().find(|name| begins_with(rest, name, is_exact));
            let long =
                || self.names.iter().find(|name| name.len() > 2 && begins_with(rest, name, false));
            let word = &rest[..rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len())];
            let length = match find(true).or_else(|| find(is_exact)).or_else(long) {
                Some(name) => {
                    list.names.push((*name).into());
                    name.len()
                }
                None if word.is_empty() => first.len_utf8(),
                None => {
                    self.other_word(word, &mut list);
                    word.len()
                }
            };
            rest = &rest[length..];
        }
        list
    }

    fn other_word(&self, word: &str, list: &mut List) {
        let letters = || word.split_inclusive(|_| true);
        let is_capital = word.starts_with(char::is_uppercase);
        let has_long_names =
            self.names.iter().any(|name| name.chars().filter(|c| c.is_alphabetic()).count() > 2);
        if word.chars().all(char::is_numeric) {
            // A cost or the number of a step says nothing here.
        } else if is_capital && letters().all(|letter| self.names.contains(&letter)) {
            list.names.extend(letters().map(String::from));
        } else if is_capital && !is_filler(word) && (has_long_names || word.chars().count() <= 2) {
            list.names.push(word.into());
        } else if word.chars().count() > 1 && !is_filler(word) {
            list.prose += 1;
        }
    }

    /// Leaves out brackets that follow a name, as in `A(3)` and `B (a tie with C)`.
    fn without_asides(&self, text: &str) -> String {
        if self.names.iter().any(|name| name.contains('(')) {
            return text.into();
        }
        let mut pieces = text.split('(');
        let mut kept = String::from(pieces.next().unwrap_or(text));
        for piece in pieces {
            let is_aside = kept.trim_end().ends_with(char::is_alphanumeric);
            let after = piece.split_once(')').map_or("", |it| it.1);
            kept.extend([" ", if is_aside { after } else { piece }]);
        }
        kept
    }
}
