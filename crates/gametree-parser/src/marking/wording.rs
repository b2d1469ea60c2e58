//! Finding a tree's names, and numbers, among a student's other words.

use hashbrown::HashMap;

use crate::parse::lone_number;
use crate::{Tree, Value, parse_names};

/// Words that are not taken for names in another letter case, or for a run of one-letter names.
const SMALL_WORDS: &str = "a all an and are as at be by in is it its node nodes of or the then to";
const NOTHING: [&str; 11] = ["-", "–", "—", "∅", "0", "[]", "{}", "n/a", "none", "nothing", "null"];
const DIGRESSIONS: [&str; 8] =
    ["because ", "since ", " not ", " but ", " instead of ", " rather than ", " # ", " // "];
const PUNCTUATION: &str = ".!?:*_`\"'“”‘’…";

/// A tree's names.
pub(super) struct Spellings<'a> {
    /// Each name as it is, and in lower case unless several names share that.
    known: HashMap<String, Option<&'a str>>,
}

/// The names in a text.
#[derive(Default)]
pub(super) struct List {
    /// In the tree's own spelling. Something that looks like a name and is none is kept as it was typed.
    pub(super) names: Vec<String>,
    /// How many of the text's words were names.
    pub(super) known: usize,
    /// How many were ordinary words.
    pub(super) prose: usize,
}

impl<'a> Spellings<'a> {
    pub(super) fn new(tree: &'a Tree) -> Self {
        let names = || tree.nodes().map(|node| tree.name(node));
        let mut known = HashMap::new();
        for name in names() {
            let spelling = known.entry(name.to_lowercase()).or_insert(Some(name));
            *spelling = spelling.filter(|&it| it == name);
        }
        known.extend(names().map(|name| (name.to_owned(), Some(name))));
        Self { known }
    }

    pub(super) fn exact(&self, word: &str) -> Option<&'a str> {
        self.known.get(word).copied().flatten().filter(|&name| name == word)
    }

    pub(super) fn in_any_case(&self, word: &str) -> Option<&'a str> {
        self.exact(word).or_else(|| *self.known.get(&word.to_lowercase())?)
    }

    pub(super) fn list(&self, text: &str) -> List {
        let (text, asides) = self.without_asides(text);
        let words = words(without_reason(&text));
        let keeps_case = words.iter().any(|word| self.exact(trimmed(word)).is_some());
        let mut list = List { prose: asides, ..List::default() };
        for word in &words {
            let bare = trimmed(word);
            let is_small = SMALL_WORDS.split(' ').any(|it| it.eq_ignore_ascii_case(bare));
            let names = match self.exact(word).or(self.exact(bare)) {
                Some(name) => Some(vec![name]),
                None if is_small && keeps_case => None,
                None => self
                    .in_any_case(bare)
                    .map(|it| vec![it])
                    .or_else(|| self.joined(bare, is_small)),
            };
            if let Some(names) = names {
                list.known += 1;
                list.names.extend(names.into_iter().map(String::from));
            } else if lone_number(bare).is_some() || !bare.contains(char::is_alphanumeric) {
                // A leaf's value, a count or a dash says nothing here.
            } else if is_small
                || (bare.chars().count() > 1
                    && bare.chars().all(|c| !c.is_numeric())
                    && bare != bare.to_uppercase())
            {
                list.prose += 1;
            } else {
                list.names.push(bare.into());
            }
        }
        list
    }

    /// Leaves out each remark in brackets, as in `H (since G is only 2)`, and counts them.
    fn without_asides(&self, text: &str) -> (String, usize) {
        let is_prose = |word: &str| {
            word.len() > 1
                && word.chars().all(char::is_lowercase)
                && self.in_any_case(word).is_none()
        };
        let mut pieces = text.trim_start().split(" (");
        let mut kept = String::from(pieces.next().unwrap_or(text));
        let mut count = 0;
        for piece in pieces {
            let aside = piece.split_once(')').filter(|(aside, _)| aside.split(' ').any(is_prose));
            kept.extend([" ", aside.map_or(piece, |(_, after)| after)]);
            count += usize::from(aside.is_some());
        }
        (kept, count)
    }

    /// The names in one word, such as `A-B-E`, `K=4` or `ABE`.
    fn joined(&self, word: &str, is_small: bool) -> Option<Vec<&'a str>> {
        let is_name = |piece: &&str| {
            !piece.is_empty() && (self.exact(piece).is_some() || lone_number(piece).is_none())
        };
        let pieces = word.split(['-', '–', '—', '/', '+', '&', '=', ':', '.']).filter(is_name);
        let parted: Option<Vec<_>> = pieces.map(|piece| self.in_any_case(piece)).collect();
        let letters = || word.split_inclusive(|_| true).map(|letter| self.exact(letter)).collect();
        let is_run = !is_small && word.chars().all(char::is_uppercase);
        parted.or_else(|| is_run.then(letters)?).filter(|names: &Vec<_>| !names.is_empty())
    }
}

/// A stray quote is read as a space.
pub(super) fn words(text: &str) -> Vec<String> {
    parse_names(text)
        .or_else(|_| parse_names(&text.replace(['\'', '"', '‘', '’', '“', '”'], " ")))
        .unwrap_or_default()
}

pub(super) fn trimmed(word: &str) -> &str {
    word.trim_matches(|c| PUNCTUATION.contains(c))
}

/// What comes before any reason, contrast or further sentence.
fn without_reason(text: &str) -> &str {
    let is_sentence = |&(at, stop): &(usize, &str)| {
        let mut next = text[at + stop.len()..].chars();
        next.next().is_some_and(char::is_uppercase) && next.next().is_some_and(char::is_lowercase)
    };
    let sentence = text.match_indices(". ").find(is_sentence).map(|(at, _)| at);
    let starts = DIGRESSIONS.into_iter().filter_map(|word| text.find(word)).chain(sentence);
    &text[..starts.min().unwrap_or(text.len())]
}

/// Whether a text is how people write an empty list.
pub(super) fn says_none(text: &str) -> bool {
    let text = text
        .trim_matches(|c: char| c.is_whitespace() || PUNCTUATION.contains(c) || "(),".contains(c));
    let first = text.split([' ', ',', '.']).next().unwrap_or(text).to_lowercase();
    let is_word = |it: &str| it.starts_with(char::is_alphabetic);
    let text = text.trim_end_matches(['}', ',']);
    NOTHING.iter().any(|&it| it == text || (it == first && is_word(it)))
        || first == "no"
        || text == "{"
}

/// The value that a text gives, which is a number for each player.
pub(super) fn value(text: &str, players: Option<usize>) -> Vec<Value> {
    // A sum may be worked out first, and a remark may follow in brackets.
    let text = without_reason(text);
    let numbers = |text: &str| {
        let result = text.rsplit('=').next().unwrap_or(text);
        let has_decimal_comma = players.is_none()
            && result.trim().trim_end_matches('.').replacen(',', ".", 1).parse::<f64>().is_ok();
        let result = if has_decimal_comma { result.replace(',', ".") } else { result.into() };
        Vec::from_iter(words(&result).iter().filter_map(|word| number(word)))
    };
    let before_remark =
        text.split_once(" (").filter(|_| players.is_none()).map(|(first, _)| numbers(first));
    before_remark.filter(|it| !it.is_empty()).unwrap_or_else(|| numbers(text))
}

/// A number or a fraction, with any punctuation round it.
pub(super) fn number(word: &str) -> Option<Value> {
    let word = word
        .trim_start_matches(['*', '`', '~', '≈', '≤', '≥', '<'])
        .trim_end_matches(|c| PUNCTUATION.contains(c));
    match word.split_once('/') {
        Some((top, bottom)) => {
            Value::from_f64(lone_number(top)?.to_f64() / lone_number(bottom)?.to_f64())
        }
        None => lone_number(word),
    }
}
