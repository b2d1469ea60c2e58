//! Marking a whole class: its written answers, or its programs.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

pub use coursework;
use coursework::{Class, Harness, Item, Marks, Student, Submission};
use hashbrown::HashSet;
use search::Cancel;

use super::answer::Against;
use super::{Answer, Author, Mark, Unmarkable, label, sheet_code};
use crate::Trace;

/// The trees that were set, and how many of them each student had to answer.
#[derive(Clone, Debug, Default)]
pub struct Marker<'a> {
    /// The search of each tree.
    pub questions: &'a [Trace<'a>],
    /// The file of each, by which a transcript may name it.
    pub files: Vec<String>,
    /// How many questions a student answers in writing. Without it that is all of them, or one if most
    /// students answer only one and these differ.
    pub each: Option<usize>,
}

/// One student's points, and how they came about.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Marked {
    /// For a gradebook.
    pub marks: Marks,
    /// One for each question in each file, and one for a file that could not be marked.
    pub rows: Vec<Row>,
}

/// The mark of one question.
#[derive(Clone, Debug)]
#[non_exhaustive]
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

/// Most answers carry the code of another sheet, so the trees are not those that were set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the answers are to sheet {given}, and these trees and rules are sheet {expected}")]
pub struct WrongSheet {
    given: String,
    expected: String,
}

impl Marker<'_> {
    /// Marks every file of every student.
    ///
    /// # Errors
    /// If the answers are to another sheet.
    pub fn answers(&self, class: &Class) -> Result<Vec<Marked>, WrongSheet> {
        let code = sheet_code(self.questions);
        let sheet = Against { questions: self.questions, files: &self.files, code: &code };
        let papers = Vec::from_iter(class.submissions.iter().map(|it| Paper::mark(it, &sheet)));
        let others = Vec::from_iter(papers.iter().filter_map(|paper| paper.other_sheet.as_ref()));
        let marked = papers.iter().filter(|paper| !paper.answered().is_empty()).count();
        if let Some(&given) = others.first().filter(|_| others.len() > marked) {
            return Err(WrongSheet { given: given.clone(), expected: code });
        }
        let due =
            self.each.unwrap_or_else(|| self.evident_share(&papers)).min(self.questions.len());
        Ok(papers.into_iter().map(|paper| self.total(paper, due)).collect())
    }

    /// Runs one student's program on each tree, or without a submission the program that the harness's
    /// command names. It must print the value and the nodes visited, for minimax and for alpha-beta.
    ///
    /// # Errors
    /// If the system fails, or on a cancel. Whatever the program does is a mark.
    pub fn program(
        &self,
        harness: &Harness,
        submission: Option<&Submission>,
        time_limit: Duration,
        cancel: &Cancel,
    ) -> Result<Marked, coursework::Error> {
        let gives_up = || cancel.is_cancelled();
        let program = harness.prepare(submission, &gives_up)?;
        let student = submission.map_or_else(|| Student::named("program"), |it| it.student.clone());
        let mut marked = Marked { marks: Marks::new(student, Vec::new()), rows: Vec::new() };
        for (trace, question) in self.questions.iter().zip(1..) {
            let run =
                program.run("tree.txt", &format!("{}\n", trace.tree), time_limit, &gives_up)?;
            let mark = run.output.as_ref().map_err(ToString::to_string).and_then(|output| {
                trace.mark_output(question, output).map_err(|why| why.to_string())
            });
            // The words of a mistake would give a hidden tree's answer away.
            let feedback = match (&run.output, &mark) {
                (Err(fault), _) => fault.feedback(),
                (_, Err(why)) => why.clone(),
                (_, Ok(mark)) => if mark.result() == "right" { "" } else { mark.result() }.into(),
            };
            marked.marks.items.push(Item {
                name: format!("Tree {question}"),
                points: mark.as_ref().map_or(0.0, |mark| mark.points),
                out_of: trace.out_of(Author::Program),
                feedback,
                note: mark.as_ref().map_or_else(String::clone, Mark::to_string),
            });
            marked.rows.push(Row {
                file: String::new(),
                name: None,
                question: Some(question),
                mark,
            });
        }
        Ok(marked)
    }

    fn evident_share(&self, papers: &[Paper]) -> usize {
        let answered =
            Vec::from_iter(papers.iter().map(Paper::answered).filter(|it| !it.is_empty()));
        let lone =
            Vec::from_iter(answered.iter().filter(|it| it.len() == 1).flat_map(BTreeMap::keys));
        let differ = HashSet::<_>::from_iter(&lone).len() > 1;
        if differ && 2 * lone.len() > answered.len() { 1 } else { self.questions.len() }
    }

    fn total(&self, paper: Paper, due: usize) -> Marked {
        let answered = paper.answered();
        let mut marks =
            Marks { reveals_answers: true, ..Marks::new(paper.student.clone(), Vec::new()) };
        let unanswered = (1..=self.questions.len()).filter(|it| !answered.contains_key(it));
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
            let is_known = mark.is_some() || due == self.questions.len();
            marks.items.push(Item {
                name: if is_known { format!("Question {question}") } else { "Question".into() },
                points: mark.map_or(0.0, |mark| mark.points),
                out_of: self.questions[question - 1].out_of(Author::Student),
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
    fn mark(submission: &Submission, sheet: &Against<'_>) -> Self {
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

    fn add(&mut self, file: &Path, text: std::io::Result<String>, sheet: &Against<'_>) {
        let text = match text {
            Ok(text) => text,
            Err(error) => {
                return self.push(file, None, Err(format!("It cannot be read: {error}.")));
            }
        };
        let Ok(answer) = text.parse::<Answer>();
        self.student.id = self.student.id.take().or(answer.id().map(String::from));
        let in_file_name =
            label::question(&file.file_stem().unwrap_or_default().to_string_lossy()).map(|it| it.0);
        let is_garbled = text.contains(char::REPLACEMENT_CHARACTER);
        for mark in answer.mark_sheet(sheet, in_file_name.filter(|_| sheet.questions.len() > 1)) {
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
            self.push(file, answer.name(), mark);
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
