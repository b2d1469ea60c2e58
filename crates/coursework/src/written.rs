//! Marking a class's written answers to a sheet, whatever its subject.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::Path;

use text_support::{Mark, Unmarkable, question_heading};

use crate::{Class, Item, Marks, Student, Submission};

/// A sheet that was set, and how to read an answer to it.
pub struct Written<'a> {
    /// The code that it carries.
    pub code: &'a str,
    /// What each question is worth.
    pub out_of: Vec<f64>,
    /// How many questions a student answers. Without it that is all of them, or one if most students
    /// answer only one and these differ.
    pub each: Option<usize>,
    /// Marks one file. It is also given the question that the file's name speaks of, if any.
    pub read: &'a dyn Fn(&str, Option<usize>) -> Script,
}

/// What one file says.
#[derive(Debug)]
pub struct Script {
    /// The name that it is signed with.
    pub name: Option<String>,
    /// The student's id.
    pub id: Option<String>,
    /// One for each question that it answers, or at least one reason why there is none.
    pub marks: Vec<Result<Mark, Unmarkable>>,
}

/// One student's points, and how they came about.
#[derive(Clone, Debug)]
pub struct Marked {
    /// For a gradebook.
    pub marks: Marks,
    /// One for each question in each file, and one for a file that could not be marked.
    pub rows: Vec<Row>,
}

/// The mark of one question.
#[derive(Clone, Debug)]
pub struct Row {
    /// The file that answers it, from the top of the submission. A program's answer has none.
    pub file: String,
    /// The name that the answer is signed with.
    pub name: Option<String>,
    /// The number of the question, if that is known.
    pub question: Option<usize>,
    /// The mark, or for the teacher why there is none.
    pub mark: Result<Mark, String>,
}

/// Most answers carry the code of another sheet, so the questions are not those that were set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the answers are to sheet {given}, and these questions and rules are sheet {expected}")]
pub struct WrongSheet {
    given: String,
    expected: String,
}

impl fmt::Debug for Written<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Written").field("code", &self.code).finish_non_exhaustive()
    }
}

impl Written<'_> {
    /// Marks every file of every student.
    ///
    /// # Errors
    /// If the answers are to another sheet.
    pub fn mark(&self, class: &Class) -> Result<Vec<Marked>, WrongSheet> {
        let papers = Vec::from_iter(class.submissions.iter().map(|it| Paper::mark(it, self)));
        let others = Vec::from_iter(papers.iter().filter_map(|paper| paper.other_sheet.as_ref()));
        let marked = papers.iter().filter(|paper| !paper.answered().is_empty()).count();
        if let Some(&given) = others.first().filter(|_| others.len() > marked) {
            return Err(WrongSheet { given: given.clone(), expected: self.code.into() });
        }
        let due = self.each.unwrap_or_else(|| self.evident_share(&papers)).min(self.out_of.len());
        Ok(papers.into_iter().map(|paper| self.total(paper, due)).collect())
    }

    fn evident_share(&self, papers: &[Paper]) -> usize {
        let answered =
            Vec::from_iter(papers.iter().map(Paper::answered).filter(|it| !it.is_empty()));
        let lone =
            Vec::from_iter(answered.iter().filter(|it| it.len() == 1).flat_map(BTreeMap::keys));
        let differ = BTreeSet::from_iter(&lone).len() > 1;
        if differ && 2 * lone.len() > answered.len() { 1 } else { self.out_of.len() }
    }

    fn total(&self, paper: Paper, due: usize) -> Marked {
        let answered = paper.answered();
        let mut marks =
            Marks { reveals_answers: true, ..Marks::new(paper.student.clone(), Vec::new()) };
        let unanswered = (1..=self.out_of.len()).filter(|it| !answered.contains_key(it));
        let mut counted = Vec::from_iter(answered.keys().copied().chain(unanswered).take(due));
        counted.sort_unstable();
        let unmarked =
            paper.rows.iter().filter_map(|row| Some((&row.file, row.mark.as_ref().err()?)));
        let unmarked = Vec::from_iter(unmarked.map(|(file, why)| format!("{file}: {why}")));
        let excuse = unmarked
            .first()
            .map_or("Not answered.".into(), |it| format!("No answer was read. {it}"));
        for question in counted {
            let all = answered.get(&question).map_or(&[][..], Vec::as_slice);
            // To take the best would reward a student who hands in several guesses.
            let mark = all.iter().min_by(|a, b| {
                a.missing.len().cmp(&b.missing.len()).then(a.points.total_cmp(&b.points))
            });
            if all.iter().any(|it| Some(it.points) != mark.map(|mark| mark.points)) {
                marks.notes.push(format!(
                    "Question {question} has answers that differ, and the lowest full one counts."
                ));
            }
            let is_known = mark.is_some() || due == self.out_of.len();
            marks.items.push(Item {
                name: if is_known { format!("Question {question}") } else { "Question".into() },
                points: mark.map_or(0.0, |mark| mark.points),
                out_of: self.out_of[question - 1],
                feedback: mark.map_or(excuse.clone(), |mark| mark.to_string()),
                note: match mark.map_or(&[][..], |mark| &mark.unread) {
                    [] => String::new(),
                    lines => format!("not understood: {}", lines[..lines.len().min(5)].join(" / ")),
                },
            });
        }
        if answered.len() > due {
            marks.notes.push(format!(
                "It answers {} questions, and the first {due} count.",
                answered.len()
            ));
        }
        marks.notes.extend(unmarked);
        Marked { marks, rows: paper.rows }
    }
}

/// All that one student wrote.
struct Paper {
    student: Student,
    rows: Vec<Row>,
    other_sheet: Option<String>,
}

impl Paper {
    fn mark(submission: &Submission, sheet: &Written<'_>) -> Self {
        let mut paper =
            Self { student: submission.student.clone(), rows: Vec::new(), other_sheet: None };
        match submission.files() {
            Ok(files) => {
                files.iter().for_each(|file| paper.add(file, submission.text(file), sheet));
            }
            Err(fault) => paper.push(Path::new(""), None, Err(fault.to_string())),
        }
        paper
    }

    fn add(&mut self, file: &Path, text: std::io::Result<String>, sheet: &Written<'_>) {
        let text = match text {
            Ok(text) => text,
            Err(error) => {
                return self.push(file, None, Err(format!("It cannot be read: {error}.")));
            }
        };
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let in_file_name =
            question_heading(&stem).map(|it| it.0).filter(|_| sheet.out_of.len() > 1);
        let Script { name, id, marks } = (sheet.read)(&text, in_file_name);
        self.student.id = self.student.id.take().or(id);
        let is_garbled = text.contains(char::REPLACEMENT_CHARACTER);
        for mark in marks {
            if let Err(Unmarkable::OtherSheet { given, .. }) = &mark {
                self.other_sheet = Some(given.clone());
            }
            let mark = match mark {
                // A lost minus sign or arrow could be the whole mistake.
                Ok(mark) if is_garbled && mark.result() != "right" => {
                    Err("It is not saved as UTF-8.".into())
                }
                mark => mark.map_err(|why| why.to_string()),
            };
            self.push(file, name.as_deref(), mark);
        }
    }

    fn push(&mut self, file: &Path, name: Option<&str>, mark: Result<Mark, String>) {
        let question = mark.as_ref().ok().map(|mark| mark.question);
        self.rows.push(Row {
            file: file.to_string_lossy().into(),
            name: name.map(String::from),
            question,
            mark,
        });
    }

    fn answered(&self) -> BTreeMap<usize, Vec<&Mark>> {
        let mut answered = BTreeMap::<_, Vec<_>>::new();
        for mark in self.rows.iter().flat_map(|row| &row.mark) {
            answered.entry(mark.question).or_default().push(mark);
        }
        answered
    }
}
