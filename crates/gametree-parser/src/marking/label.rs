//! The words by which a student says what follows, such as `Nodes visited:` and `The best move is`.

use super::{Part, Search};

/// No label is longer.
const MAX_BYTES: usize = 80;

/// The words of a label that say nothing by themselves.
const FILLERS: &str = "a alpha and are at be best beta branch branches by final first for full game in is list \
    max my never node nodes not of off offs optimal out root s student subtree subtrees the tree was were with without α β";
const VERBS: [&str; 4] = ["is", "are", "was", "were"];
const MINIMAX: [&str; 5] = ["minimax", "minmax", "expectimax", "expectiminimax", "maxn"];

/// What a word says that a label is about. Of several, the first here decides.
const KEYWORDS: [(&str, Key); 9] = [
    ("id", Key::Id),
    ("count many number total", Key::Other),
    ("sheet code", Key::Code),
    ("name", Key::Name),
    ("file", Key::File),
    ("visited visit visits visiting expanded explored order traversal", Key::Part(Part::Visited)),
    ("pruned prune prunned cut cutoff cutoffs skipped crossed unvisited", Key::Part(Part::Pruned)),
    ("value score utility answer", Key::Part(Part::Value)),
    ("move action choice child line path should", Key::Part(Part::BestMove)),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Name,
    Id,
    Code,
    File,
    /// The name of a search, and no more.
    Heading,
    Part(Part),
    /// Something that is not marked, such as the number of nodes.
    Other,
}

#[derive(Clone)]
pub(super) struct Label<'a> {
    pub(super) key: Key,
    pub(super) search: Option<Search>,
    /// Its words that are not ours, such as the B of `value of B`.
    pub(super) about: Vec<String>,
    pub(super) has_colon: bool,
    /// Whether a colon or a verb ends it.
    is_closed: bool,
    /// Whether it counts no nodes, as `pruned (0):` does.
    pub(super) counts_none: bool,
    pub(super) rest: &'a str,
}

/// The label at the start of a line.
pub(super) fn leading(text: &str) -> Option<Label<'_>> {
    let text = ["I pruned", "I visited"]
        .iter()
        .find(|it| text.starts_with(*it))
        .map_or(text, |_| &text[2..]);
    match in_our_words(text) {
        Some(label) if label.has_colon => Some(label),
        open => before_colon(text)
            .or(open.filter(|it| matches!(it.key, Key::Part(_) | Key::Heading | Key::Code))),
    }
}

/// The label that ends a sentence such as `N and H are pruned.` Its `rest` is what comes before it.
pub(super) fn trailing(text: &str) -> Option<Label<'_>> {
    let verb = VERBS.iter().filter_map(|verb| text.find(&format!(" {verb} "))).min()?;
    let (subject, predicate) = text.split_at(verb);
    let label = in_our_words(predicate).filter(|it| matches!(it.key, Key::Part(_) | Key::Other))?;
    let rest = label.rest.trim_start_matches([' ', ',', '.', '!']);
    let is_last = rest.is_empty() || rest.starts_with("because") || rest.starts_with("since");
    let is_plain = leading(subject).is_none() && !subject.contains([':', '=']);
    (is_last && is_plain && !label.has_colon).then_some(Label { rest: subject, ..label })
}

/// Where the next label begins inside a line. There it needs a colon or a verb.
pub(super) fn next_start(text: &str) -> usize {
    let word_starts = text.char_indices().filter(|&(at, c)| {
        c.is_alphabetic()
            && text[..at].chars().next_back().is_some_and(|before| !before.is_alphanumeric())
    });
    // A lone A is likelier to be a node than to begin a label.
    let mut starts = word_starts.map(|(at, _)| at).filter(|&at| !text[at..].starts_with("A "));
    starts
        .find(|&at| in_our_words(&text[at..]).is_some_and(|it| it.is_closed))
        .unwrap_or(text.len())
}

/// The longest run of our own words, if it has a meaning.
fn in_our_words(text: &str) -> Option<Label<'_>> {
    let mut words = Vec::new();
    let mut rest = text;
    while text.len() - rest.len() < MAX_BYTES {
        let next = rest.trim_start_matches([' ', '-', '–', '_', '\'', '’', '\u{a0}']);
        let (word, after) =
            next.split_at(next.find(|c: char| !c.is_alphanumeric()).unwrap_or(next.len()));
        // One letter may be a node, unless it ends a word such as MAX's.
        let is_node = word.len() == 1 && !rest.starts_with(['\'', '’']);
        if is_node || !is_ours(&word.to_lowercase()) {
            break;
        }
        words.push(word.to_lowercase());
        rest = after;
    }
    let is_decoration = |c: char| c.is_whitespace() || "*\"'".contains(c);
    let tail = rest.trim_start_matches(is_decoration);
    let counted = tail
        .strip_prefix('(')
        .and_then(|it| it.split_at_checked(it.bytes().take(12).position(|c| c == b')')?));
    let counted = counted.filter(|(count, _)| count.parse::<u64>().is_ok());
    let body = after_colon(
        counted.map_or(tail, |(_, after)| after[1..].trim_start_matches(is_decoration)),
    );
    let (key, search) = meaning(&words)?;
    Some(Label {
        key,
        search,
        about: Vec::new(),
        has_colon: body.is_some(),
        is_closed: body.is_some() || words.last().is_some_and(|it| VERBS.contains(&it.as_str())),
        counts_none: counted.is_some_and(|(count, _)| count == "0"),
        rest: body.unwrap_or(rest),
    })
}

fn after_colon(text: &str) -> Option<&str> {
    ["=>", "->", "→", ":", "：", "=", "- ", "– ", "— "]
        .iter()
        .find_map(|colon| text.strip_prefix(colon))
}

/// A label with words of the student's own in it, as in `Best move for the first player:`.
fn before_colon(text: &str) -> Option<Label<'_>> {
    let (at, _) = text.char_indices().take(MAX_BYTES).find(|(_, c)| ":：=".contains(*c))?;
    let words = Vec::from_iter(
        text[..at].split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()),
    );
    let lower = Vec::from_iter(words.iter().map(|word| word.to_lowercase()));
    let (key @ (Key::Part(_) | Key::Other), search) = meaning(&lower)? else { return None };
    // With a number or a second part in it, this is an earlier statement and then a label.
    let parts =
        KEYWORDS.iter().filter(|(list, key)| matches!(key, Key::Part(_)) && has_any(&lower, list));
    if parts.count() > 1 || words.iter().any(|word| word.parse::<u64>().is_ok()) {
        return None;
    }
    let about = words.iter().filter(|word| word.len() == 1 || !is_ours(&word.to_lowercase()));
    let about = about.map(|word| word.to_string()).collect();
    let rest = after_colon(&text[at..])?;
    Some(Label { key, search, about, has_colon: true, is_closed: true, counts_none: false, rest })
}

fn is_ours(word: &str) -> bool {
    let mut lists = KEYWORDS.iter().map(|(list, _)| *list).chain([FILLERS, "alphabeta pruning"]);
    MINIMAX.contains(&word) || lists.any(|list| list.split(' ').any(|it| it == word))
}

fn has_any(words: &[String], list: &str) -> bool {
    list.split(' ').any(|it| words.iter().any(|word| word == it))
}

/// The search that some words in lower case name.
pub(super) fn search(words: &[String]) -> Option<Search> {
    let is_minimax = words.iter().any(|word| MINIMAX.contains(&word.as_str()));
    match has_any(words, "alpha α alphabeta ab pruning") {
        true if has_any(words, "without no") => Some(Search::Minimax),
        true => Some(Search::AlphaBeta),
        false => is_minimax.then_some(Search::Minimax),
    }
}

fn meaning(words: &[String]) -> Option<(Key, Option<Search>)> {
    let has = |list| has_any(words, list);
    // One bound alone is a statement about that bound.
    if words.is_empty() || has("alpha α") != has("beta β") {
        return None;
    }
    let search = search(words);
    let key = match KEYWORDS.iter().find(|(list, _)| has(list)) {
        _ if words == ["student", "number"] => Key::Id,
        Some((_, Key::Part(Part::Visited))) if has("not never") => Key::Part(Part::Pruned),
        Some((_, Key::Part(_))) if has("not never") => Key::Other,
        Some(&(_, key)) => key,
        None if words == ["student"] => Key::Name,
        None if words == ["pruning"] => Key::Part(Part::Pruned),
        None => search.and(Some(Key::Heading))?,
    };
    Some((key, search))
}
