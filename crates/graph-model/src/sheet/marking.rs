//! What a student's statements say about one question, and what that is worth.

use indexmap::IndexMap;
use search::textbook::Algorithm;
use text_support::{Mark, Unmarkable};

use super::answer::{Answer, Part, Statement};
use super::{Names, Sheet};
use crate::{Graph, Solution, Working};

const EXAMPLE: &str = "BFS expanded: S A B, or A* path: S B G";
/// No more statements than this are read for one question.
const MAX_STATEMENTS: usize = 2000;

/// One list that a student gave.
struct Given {
    search: Option<Algorithm>,
    part: Part,
    is_plain: bool,
    says_none: bool,
    names: Vec<String>,
}

impl Sheet {
    /// Marks each question that a text answers, in its own order. The list is never empty.
    pub fn mark(&self, text: &str) -> Vec<Result<Mark, Unmarkable>> {
        self.marks(&Answer::read(text), None)
    }

    /// Marks every file of every student. `each` is how many of the questions a student had to answer.
    /// Without it that is all, or one if most answer only one and these differ.
    ///
    /// # Errors
    /// If the answers are to another sheet.
    #[cfg(feature = "grade")]
    pub fn mark_class(
        &self,
        class: &coursework::Class,
        each: Option<usize>,
    ) -> Result<Vec<coursework::Marked>, coursework::WrongSheet> {
        let read = |text: &str, unsaid| {
            let answer = Answer::read(text);
            coursework::Script {
                marks: self.marks(&answer, unsaid),
                name: answer.name,
                id: answer.id,
            }
        };
        let out_of = self
            .questions
            .iter()
            .map(|(graph, solution)| mark(graph, solution, &[]).out_of)
            .collect();
        coursework::Written { code: &self.code, out_of, each, read: &read }.mark(class)
    }

    /// `unsaid` is the question that it is about where it does not say.
    fn marks(&self, answer: &Answer, unsaid: Option<usize>) -> Vec<Result<Mark, Unmarkable>> {
        if let Some(given) = answer.code.clone().filter(|given| *given != self.code) {
            return vec![Err(Unmarkable::OtherSheet { given, expected: self.code.clone() })];
        }
        let last = self.questions.len();
        // One question's number may stand anywhere, even at the end.
        let first = match &answer.questions[..] {
            [_] => unsaid.or((last == 1).then_some(1)),
            [_, (only, _)] => *only,
            _ => None,
        };
        let mut questions = IndexMap::<_, Vec<_>>::new();
        for (number, statements) in &answer.questions {
            questions
                .entry(number.or(first))
                .or_default()
                .extend(statements.iter().take(MAX_STATEMENTS));
        }
        let marks = questions.into_iter().filter_map(|(number, statements)| {
            let Some(question) = number else {
                return statements
                    .iter()
                    .any(|it| it.is_plain)
                    .then_some(Err(Unmarkable::NoQuestion));
            };
            let Some((graph, solution)) =
                question.checked_sub(1).and_then(|at| self.questions.get(at))
            else {
                return Some(Err(Unmarkable::UnknownQuestion { number: question, last }));
            };
            Some(Mark { question, ..mark(graph, solution, &statements) })
                .filter(|it| !it.checked.is_empty())
                .map(Ok)
        });
        let marks = Vec::from_iter(marks);
        if marks.is_empty() { vec![Err(Unmarkable::Blank { example: EXAMPLE })] } else { marks }
    }
}

fn mark(graph: &Graph, solution: &Solution, statements: &[&Statement]) -> Mark {
    let mut mark = Mark::default();
    let lone =
        solution.workings.first().filter(|_| solution.workings.len() == 1).map(|it| it.algorithm);
    let (mut lists, unread) = lists(&Names::new(graph), statements, lone);
    solution.workings.iter().for_each(|working| split_off_path(graph, working, &mut lists));
    // Each is `None` if the part is missing, and otherwise has any mistake.
    let mut judge = |part: String, verdict: Option<Option<String>>| {
        mark.out_of += 1.0;
        mark.points += f64::from(verdict == Some(None));
        if verdict.is_some() { &mut mark.checked } else { &mut mark.missing }.push(part);
        mark.mistakes.extend(verdict.flatten());
    };
    for working in &solution.workings {
        for (part, word) in [(Part::Expanded, "order"), (Part::Path, "path")] {
            let own =
                lists.iter().filter(|it| it.search == Some(working.algorithm) && it.part == part);
            let own = Vec::from_iter(own.filter(|it| it.says_none || !it.names.is_empty()));
            // To take the best of several would reward a student who hands in guesses.
            let has_plain = own.iter().any(|it| it.is_plain);
            let mistake =
                own.iter().filter(|it| it.is_plain || !has_plain).find_map(|it| match part {
                    Part::Expanded => graph.mistake_in_order(working, &it.names),
                    _ => working.mistake_in_path(&it.names),
                });
            let title = working.title();
            judge(
                format!("{title} {word}"),
                (!own.is_empty()).then(|| mistake.map(|it| format!("{title}: {it}"))),
            );
        }
    }
    if let Some(verdict) = &solution.verdict {
        for (part, word, truth, why) in [
            (Part::Admissible, "admissible", verdict.is_admissible, verdict.admissibility()),
            (Part::Consistent, "consistent", verdict.is_consistent, verdict.consistency()),
        ] {
            let claims = claims(statements, part);
            let mistake = match why.strip_prefix("no") {
                Some(reason) => format!("The heuristic is not {word}{reason}."),
                None => format!("The heuristic is {word}."),
            };
            judge(
                word.into(),
                (!claims.is_empty()).then(|| claims.contains(&!truth).then_some(mistake)),
            );
        }
    }
    if mark.missing.is_empty() { mark } else { Mark { unread, ..mark } }
}

/// Where no list is labelled as the path, that may follow the order, from the start again.
fn split_off_path(graph: &Graph, working: &Working, lists: &mut Vec<Given>) {
    let search = Some(working.algorithm);
    let mut own = lists
        .iter_mut()
        .filter(|it| it.search == search && it.part != Part::Other && !it.names.is_empty());
    let (Some(order), None) = (own.next(), own.next()) else { return };
    let ends_in_goal =
        graph.goals().any(|goal| order.names.last().is_some_and(|it| it == graph.name(goal)));
    let again = order.names.iter().rposition(|it| it == graph.name(graph.start));
    let is_whole =
        order.part != Part::Expanded || graph.mistake_in_order(working, &order.names).is_none();
    if let Some(at) = again.filter(|&at| at > 0 && ends_in_goal && !is_whole) {
        let path = Given { part: Part::Path, names: order.names.split_off(at), ..*order };
        lists.push(path);
    }
}

/// The lists of names, and the lines with names that belong to none.
fn lists(
    names: &Names<'_>,
    statements: &[&Statement],
    lone: Option<Algorithm>,
) -> (Vec<Given>, Vec<String>) {
    let mut lists: Vec<Given> = Vec::new();
    let mut unread = Vec::new();
    let mut search = lone;
    // What a list is where only its algorithm is named, as under the heading `Paths`.
    let mut usual = Part::Expanded;
    // Whether a line that may be an unknown algorithm's heading has come since the last known one.
    let mut is_in_doubt = false;
    for statement in statements {
        let list = names.list(&statement.body);
        let is_list = list.names.len() > list.prose;
        let says_none = list.names.is_empty()
            && first_word(&statement.body)
                .is_some_and(|it| ["none", "no", "nothing"].contains(&&*it));
        let part = statement.part.unwrap_or(usual);
        let is_answered =
            |it: &Given| it.search == search && it.part == part && !it.names.is_empty();
        if is_in_doubt && statement.search.is_none() && is_list && lists.iter().any(is_answered) {
            unread.push(statement.body.trim().into());
            continue;
        }
        if lists.is_empty()
            && lone.is_some()
            && is_list
            && statement.search.is_none()
            && statement.part.is_none()
        {
            lists.push(Given { search, part, is_plain: false, says_none, names: Vec::new() });
        }
        let open = lists.last_mut();
        if statement.search.is_some() {
            is_in_doubt = false;
            search = statement.search;
            let heading = open.filter(|it| {
                it.names.is_empty()
                    && !it.says_none
                    && matches!(it.part, Part::Expanded | Part::Path)
            });
            usual = heading.map_or(usual, |it| it.part);
        } else if statement.part.is_none() {
            match open.filter(|it| is_list && matches!(it.part, Part::Expanded | Part::Path)) {
                Some(open) => open.names.extend(list.names),
                None if !list.names.is_empty() => unread.push(statement.body.trim().into()),
                None => is_in_doubt |= lone.is_none() && (1..4).contains(&list.prose),
            }
            continue;
        }
        let is_plain = statement.is_plain && (statement.part.is_some() || list.prose == 0);
        let names = if is_list || is_plain { list.names } else { Vec::new() };
        lists.push(Given {
            search,
            part: statement.part.unwrap_or(usual),
            is_plain,
            says_none: says_none && is_plain,
            names,
        });
    }
    (lists, unread)
}

fn first_word(text: &str) -> Option<String> {
    text.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty()).map(str::to_lowercase)
}

/// What a text says at its start, or after `so` at its end. `yes/no` and `not sure` say nothing.
fn yes_or_no(text: &str) -> Option<bool> {
    let text = text.to_lowercase();
    let words = text.split(|c: char| !c.is_alphanumeric());
    let words = Vec::from_iter(words.filter(|it| !it.is_empty() && *it != "or"));
    let value = |word: &str| match word {
        "yes" | "y" | "true" => Some(true),
        "no" | "n" | "false" | "not" => Some(false),
        _ => None,
    };
    match words[..] {
        [_, "sure" | "idea" | "clue" | "certain", ..] => None,
        [first, second] if value(first).zip(value(second)).is_some_and(|(a, b)| a != b) => None,
        [.., "so", last] => value(last).or(value(words[0])),
        _ => value(words.first()?),
    }
}

/// Each yes or no. A sentence such as `It is admissible` counts only if there is neither.
fn claims(statements: &[&Statement], part: Part) -> Vec<bool> {
    let mut plain = Vec::new();
    let mut in_passing = None;
    for (at, statement) in statements.iter().enumerate().filter(|it| it.1.part == Some(part)) {
        let next = statements.get(at + 1).filter(|it| it.part.is_none() && it.search.is_none());
        let body = next.filter(|_| first_word(&statement.body).is_none()).unwrap_or(statement);
        match yes_or_no(&body.body) {
            Some(claim) if !statement.is_denial => plain.push(claim),
            _ if !statement.is_plain || statement.is_denial => {
                in_passing = in_passing.or(Some(!statement.is_denial));
            }
            _ => {}
        }
    }
    if plain.is_empty() { Vec::from_iter(in_passing) } else { plain }
}
