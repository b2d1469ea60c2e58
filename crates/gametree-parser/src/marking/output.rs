//! What a student's program printed, in whatever words.
//!
//! Programs say less than people do and repeat it more, so this looks for lists that begin at the root
//! and for lone values, and uses the words around them only to leave things out.

use super::response::Given;
use super::wording::{self, Spellings};
use super::{Author, Mark, Part, Search, Unmarkable, label};
use crate::{Trace, Value};

/// No search is named in more words than this.
const LABEL_WORDS: usize = 6;

const TOPICS: [(&str, Topic); 3] = [
    ("visited visit visits visiting expanded expanding explored order traversal", Topic::Visited),
    ("value score utility result returned", Topic::Value),
    (
        "action best count cut cutoff cutoffs depth move number prune pruned skipped time total",
        Topic::Other,
    ),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Topic {
    Unsaid,
    Visited,
    Value,
    Other,
}

/// The text between one telling word and the next, within a line.
struct Passage {
    topic: Topic,
    /// The search that was last named before its first name or number.
    search: Option<Search>,
    text: String,
    /// Whether its line began by naming a node below the root, as a line of working does.
    is_working: bool,
}

/// Something that was printed, and the search that was last named before it.
type Printed<T> = (Option<Search>, T);

impl Trace<'_> {
    pub(super) fn mark_output(&self, question: usize, output: &str) -> Result<Mark, Unmarkable> {
        let spellings = Spellings::new(self.tree);
        let root = self.tree.name(self.tree.root());
        // An echo of the input has the nodes in minimax's order.
        let passages = passages(&output.replace(&self.tree.to_string(), ""), &spellings, root);
        let about = |topic| passages.iter().filter(move |it| it.topic == topic);
        let mut lists = lists(about(Topic::Visited), &spellings, root);
        if lists.is_empty() {
            let rest = passages.iter().filter(|it| it.topic != Topic::Other);
            lists = self::lists(rest, &spellings, root);
            lists.retain(|(_, names)| names.len() > 1 || self.tree.nodes().len() == 1);
        }
        let mut values = self.values(about(Topic::Value));
        if values.is_empty() {
            values = self.values(about(Topic::Unsaid));
        }
        // Alpha-beta's list is the shorter, whichever is printed first.
        let size = self.tree.nodes().len();
        if lists.first().is_some_and(|(_, first)| first.len() < size)
            && lists.last().is_some_and(|(_, last)| last.len() == size)
        {
            lists.reverse();
        }
        let is_lone_list_short = matches!(&lists[..], [(None, names)] if names.len() < size);
        let lone = if is_lone_list_short { Search::AlphaBeta } else { Search::Minimax };
        if let ([(_, value)], [_, _, ..]) = (&values[..], &lists[..]) {
            values = vec![(None, value.clone()); 2];
        }
        let given = |part, is_beside: bool| {
            let wanted = self.search(is_beside);
            let lone = if self.prunes() { lone } else { wanted };
            Vec::from_iter(match part {
                Part::Visited => of_search(&lists, wanted, lone).map(Given::Visited),
                Part::Value => of_search(&values, wanted, lone).map(Given::Value),
                Part::Pruned | Part::BestMove => None,
            })
        };
        Some(self.mark(question, &given, &[], Author::Program))
            .filter(|it| !it.checked.is_empty())
            .ok_or(Unmarkable::Blank { example: "value: 8 or visited: A B C" })
    }

    fn values<'a>(&self, passages: impl Iterator<Item = &'a Passage>) -> Vec<Printed<Vec<Value>>> {
        let players = self.tree.players();
        passages
            .filter(|it| !it.is_working && !it.text.to_lowercase().contains("nodes"))
            .map(|it| (it.search, wording::value(&it.text, players)))
            .filter(|(_, value)| value.len() == players.unwrap_or(1))
            .collect()
    }
}

/// Unless both searches are named, minimax comes first. `lone` is the search of a single unnamed one.
fn of_search<T: Clone>(printed: &[Printed<T>], wanted: Search, lone: Search) -> Option<T> {
    let last_of = |search| printed.iter().rfind(|it| it.0 == Some(search));
    let chosen = match (printed, last_of(Search::Minimax).and(last_of(Search::AlphaBeta))) {
        ([only], _) => Some(only).filter(|it| it.0.unwrap_or(lone) == wanted),
        (_, Some(_)) => last_of(wanted),
        _ if wanted == Search::Minimax => printed.first(),
        _ => printed.last(),
    };
    chosen.map(|(_, it)| it.clone())
}

/// The names in the passages. Each mention of the root begins another list.
fn lists<'a>(
    passages: impl Iterator<Item = &'a Passage>,
    spellings: &Spellings<'_>,
    root: &str,
) -> Vec<Printed<Vec<String>>> {
    let mut lists: Vec<Printed<Vec<String>>> = Vec::new();
    for passage in passages {
        let names = spellings.list(&passage.text).names.into_iter();
        // A program copies its names exactly, so the word "a" is no node.
        for name in names.filter(|it| spellings.exact(it).is_some() && passage.text.contains(it)) {
            match lists.last_mut() {
                Some((_, list)) if name != root => list.push(name),
                _ => lists.push((passage.search, vec![name])),
            }
        }
    }
    lists
}

fn passages(output: &str, spellings: &Spellings<'_>, root: &str) -> Vec<Passage> {
    let mut passages = Vec::new();
    let mut topic = Topic::Unsaid;
    let mut search = None;
    for line in output.lines() {
        let pieces = Vec::from_iter(line.split_inclusive(|c: char| !c.is_alphanumeric()));
        let word =
            |piece: &'_ str| piece.trim_end_matches(|c: char| !c.is_alphanumeric()).to_owned();
        let words = Vec::from_iter(pieces.iter().map(|piece| word(piece)));
        let first_name = words.iter().find_map(|it| spellings.exact(it));
        let is_prose =
            |it: &&String| it.starts_with(char::is_alphabetic) && spellings.exact(it).is_none();
        let first_prose = words.iter().find(is_prose);
        let is_pruning = first_prose.is_some_and(|it| it.eq_ignore_ascii_case("pruning"))
            && first_name.is_some();
        // A list or a value may stand below its label.
        let is_awaited = passages.last().is_some_and(|it: &Passage| {
            topic != Topic::Value && first_name.is_some_and(|name| name != root)
                || !it.text.contains(char::is_alphanumeric)
        });
        if first_prose.is_some() || !is_awaited {
            topic = if is_pruning { Topic::Other } else { Topic::Unsaid };
        }
        let mut passage = Passage { topic, search: None, text: String::new(), is_working: false };
        let mut subject = None;
        let mut label_words = Vec::new();
        for (piece, word) in pieces.iter().zip(&words) {
            let name = spellings.exact(word);
            if is_prose(&word) {
                label_words.push(word.to_lowercase());
                search =
                    label::search(&label_words[label_words.len().saturating_sub(LABEL_WORDS)..])
                        .or(search);
            } else if !word.is_empty() {
                passage.search = passage.search.or(search);
                label_words.clear();
            }
            let is_telling = |list: &str| list.split(' ').any(|it| it.eq_ignore_ascii_case(word));
            match TOPICS.iter().find(|(list, _)| name.is_none() && is_telling(list)) {
                Some(&(_, next)) => {
                    topic = next;
                    let is_working = passage.is_working;
                    let next = Passage { topic, search: None, text: String::new(), is_working };
                    passages.push(std::mem::replace(&mut passage, next));
                }
                None => passage.text.push_str(&piece.replace(['=', ':'], " ")),
            }
            let is_subject = topic != Topic::Other && word.starts_with(char::is_alphabetic);
            subject = subject.or(name.filter(|_| is_subject));
            passage.is_working = subject.is_some_and(|it| it != root);
        }
        passages.push(passage);
    }
    passages
}
