//! An answer as statements, grouped by question.

use std::convert::Infallible;
use std::path::Path;

use indexmap::IndexMap;
use text_support::{question_heading, typed_code};

use super::label::{self, Key, Label};
use super::response::Response;
use super::{Mark, Part, Search, Unmarkable, sheet_code};
use crate::Trace;

/// What a student says about one tree or several, in their own words or as `minimax_a_b` prints it.
///
/// ```
/// use gametree_parser::{Answer, Rules, Tree};
///
/// let answer: Answer = "The value is 3.\nBest move: A->B\npruned: D".parse()?;
/// let tree: Tree = "['A', ('B', 3), ['C', ('D', 2), ('E', 9)]]".parse()?;
/// let mark = answer.mark(&[tree.trace(Rules::new())]).remove(0)?;
/// assert_eq!((mark.points, mark.out_of), (2.0, 4.0));
/// assert_eq!(mark.to_string(), "D is listed as pruned, but it is visited. Missing: visited.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Answer {
    name: Option<String>,
    id: Option<String>,
    code: Option<String>,
    statements: Vec<Statement>,
    /// Each heading of a question, with the number of statements before it.
    headings: Vec<(usize, Heading)>,
}

#[derive(Clone, Debug)]
enum Heading {
    Number(usize),
    /// The name of a tree's file, as in a transcript.
    File(String),
}

/// A label and what follows it, or a line with no label.
#[derive(Clone, Debug, Default)]
pub(super) struct Statement {
    pub(super) part: Option<Part>,
    /// The search that its label names.
    pub(super) search: Option<Search>,
    /// The search that the last heading names.
    pub(super) section: Option<Search>,
    pub(super) about: Vec<String>,
    /// Whether it stands among other words, and so counts only if nothing plainer gives that part.
    pub(super) is_in_passing: bool,
    /// Whether it has no label and is numbered or lettered, as in `b) D`.
    pub(super) is_item: bool,
    pub(super) body: String,
}

/// Any text is an answer, if only a blank one.
impl std::str::FromStr for Answer {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        let mut answer = Self::default();
        let mut section = None;
        for line in text.split(['\n', '\r']).map(str::trim) {
            match line.strip_prefix("==>").and_then(|it| it.strip_suffix("<==")) {
                Some(file) => answer.begin(Heading::File(file.trim().into())),
                None => answer.read_line(&without_table(line), &mut section),
            }
        }
        Ok(answer)
    }
}

impl Answer {
    /// The student's name, if it says.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The student's id, if it says.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// Marks each question that it answers, in its own order. `questions` has the search of each tree
    /// on the sheet. The list is never empty.
    pub fn mark(&self, questions: &[Trace<'_>]) -> Vec<Result<Mark, Unmarkable>> {
        self.mark_sheet(&Against { questions, files: &[], code: &sheet_code(questions) }, None)
    }

    /// `unsaid` is the question that it is about where it does not say.
    pub(super) fn mark_sheet(
        &self,
        sheet: &Against<'_>,
        unsaid: Option<usize>,
    ) -> Vec<Result<Mark, Unmarkable>> {
        if let Some(given) = self.code.clone().filter(|given| given != sheet.code) {
            return vec![Err(Unmarkable::OtherSheet { given, expected: sheet.code.into() })];
        }
        let last = sheet.questions.len();
        let mut marks = Vec::new();
        for (number, statements) in
            self.by_question(sheet.files, unsaid.or((last == 1).then_some(1)))
        {
            let trace = number
                .and_then(|number| Some((number, sheet.questions.get(number.checked_sub(1)?)?)));
            let is_plain = |it: &&Statement| it.part.is_some() && !it.is_in_passing;
            // What stands above the first heading may be a title.
            let is_answer = || statements.iter().any(is_plain) || self.headings.is_empty();
            marks.extend(match (trace, number) {
                (Some((number, trace)), _) => {
                    let mark = Response::new(trace, &statements).mark(number);
                    (!mark.checked.is_empty()).then_some(Ok(mark))
                }
                (None, Some(number)) => Some(Err(Unmarkable::UnknownQuestion { number, last })),
                (None, None) => is_answer().then_some(Err(Unmarkable::NoQuestion)),
            });
        }
        if marks.is_empty() {
            vec![Err(Unmarkable::Blank { example: "value: 8 or visited: A B C" })]
        } else {
            marks
        }
    }

    /// A file that is not among the teacher's stands for the question at its own place in the transcript.
    fn by_question(
        &self,
        files: &[String],
        unsaid: Option<usize>,
    ) -> IndexMap<Option<usize>, Vec<&Statement>> {
        let number = |(place, (_, heading)): (usize, &(usize, Heading))| match heading {
            Heading::Number(number) => Some(*number),
            Heading::File(file) => {
                let is_same =
                    |own: &String| Path::new(own).file_name() == Path::new(file).file_name();
                let is_unique = files.iter().filter(|own| is_same(own)).count() == 1;
                Some(1 + files.iter().position(is_same).filter(|_| is_unique).unwrap_or(place))
            }
        };
        let numbers = Vec::from_iter(self.headings.iter().enumerate().map(number));
        // One question's number may stand anywhere, even at the end.
        let first =
            if let [only] = numbers[..] { only } else { unsaid.filter(|_| numbers.is_empty()) };
        let mut questions = IndexMap::<_, Vec<_>>::new();
        for (at, statement) in self.statements.iter().enumerate() {
            let heading = self.headings.partition_point(|&(start, _)| start <= at).checked_sub(1);
            questions.entry(heading.map_or(first, |it| numbers[it])).or_default().push(statement);
        }
        questions
    }

    fn begin(&mut self, heading: Heading) {
        self.headings.push((self.statements.len(), heading));
    }

    fn read_line(&mut self, line: &str, section: &mut Option<Search>) {
        let mut rest = line;
        let mut is_first = true;
        let mut follows_prose = false;
        while !rest.is_empty() {
            let text = rest
                .trim_start_matches(|c: char| c.is_whitespace() || "#*•·-–>{\":.,)".contains(c));
            if let Some((number, after)) = question_heading(text).filter(|_| is_first) {
                self.begin(Heading::Number(number));
                rest = after;
                continue;
            }
            let item = without_enumerator(text);
            let is_item = is_first && item.len() < text.len();
            if let Some(label) = label::trailing(item).filter(|_| is_first) {
                return self.add(label.clone(), label.rest, true, section);
            }
            let label = label::leading(item);
            let body = label.as_ref().map_or(if is_item { item } else { rest }, |label| label.rest);
            let (body, after) = body.split_at(label::next_start(body));
            match label {
                Some(label) => {
                    let is_in_passing = follows_prose || !(is_first || label.has_colon);
                    self.add(label, body, is_in_passing, section);
                }
                None if text.is_empty() => {}
                None => {
                    follows_prose = true;
                    self.statements.push(Statement {
                        body: body.into(),
                        section: *section,
                        is_item,
                        ..Statement::default()
                    });
                }
            }
            (rest, is_first) = (after, false);
        }
    }

    fn add(
        &mut self,
        label: Label<'_>,
        body: &str,
        is_in_passing: bool,
        section: &mut Option<Search>,
    ) {
        let words = body.trim_matches(|c: char| c.is_whitespace() || "*_\",;".contains(c));
        let filled = (!words.is_empty() && !is_in_passing).then(|| words.to_owned());
        if label.key == Key::Heading {
            *section = label.search;
        }
        let statement = |part, is_in_passing| Statement {
            part: Some(part),
            search: label.search,
            section: *section,
            about: label.about.clone(),
            is_in_passing,
            is_item: false,
            body: match body.trim_start().strip_prefix("- ") {
                _ if label.counts_none => "none".into(),
                Some(number) if part == Part::Value => format!("-{number}"),
                _ => body.into(),
            },
        };
        match label.key {
            Key::Name => self.name = self.name.take().or(filled),
            Key::Id => self.id = self.id.take().or(filled),
            Key::Code => self.code = self.code.take().or(filled.and_then(|it| typed_code(&it))),
            Key::File => filled.into_iter().for_each(|file| self.begin(Heading::File(file))),
            Key::Part(part) => self.statements.push(statement(part, is_in_passing)),
            // In `Minimax: 8` and `Minimax: A B C`, only what follows tells the part.
            Key::Heading if label.has_colon && filled.is_some() => {
                self.statements
                    .extend([Part::Value, Part::Visited].map(|part| statement(part, true)));
            }
            // It ends any list above it.
            Key::Heading | Key::Other => self.statements.push(Statement::default()),
        }
    }
}

/// The sheet that answers are marked against.
pub(super) struct Against<'a> {
    pub(super) questions: &'a [Trace<'a>],
    /// The file of each tree, if they came from files.
    pub(super) files: &'a [String],
    pub(super) code: &'a str,
}

/// Turns a row of a Markdown table, such as `| Value | 8 |`, into a label and what follows it.
fn without_table(line: &str) -> String {
    line.strip_prefix('|').map_or(line.into(), |row| row.replacen('|', ":", 1).replace('|', " "))
}

/// Leaves out a leading `1.`, `b)` or `(c)`.
fn without_enumerator(text: &str) -> &str {
    let Some((first, rest)) = text.split_once(char::is_whitespace) else { return text };
    let mark = first.trim_start_matches('(').strip_suffix(['.', ')']);
    let is_enumerator =
        mark.is_some_and(|it| it.len() <= 2 && it.chars().all(char::is_alphanumeric));
    if is_enumerator { rest.trim_start_matches([' ', '\t', '*']) } else { text }
}
