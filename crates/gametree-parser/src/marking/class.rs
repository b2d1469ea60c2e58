//! Marking a whole class: its written answers, or its programs.

use std::time::Duration;

pub use coursework;
use coursework::{Class, Harness, Item, Marks, Script, Student, Submission, Written};
pub use coursework::{Marked, Row, WrongSheet};
use search::Cancel;

use super::answer::Against;
use super::{Answer, Author, Mark, sheet_code};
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

impl Marker<'_> {
    /// Marks every file of every student.
    ///
    /// # Errors
    /// If the answers are to another sheet.
    pub fn answers(&self, class: &Class) -> Result<Vec<Marked>, WrongSheet> {
        let code = sheet_code(self.questions);
        let sheet = Against { questions: self.questions, files: &self.files, code: &code };
        let out_of = self.questions.iter().map(|it| it.out_of(Author::Student)).collect();
        let read = |text: &str, unsaid| {
            let Ok(answer) = text.parse::<Answer>();
            let (name, id) = (answer.name().map(String::from), answer.id().map(String::from));
            Script { name, id, marks: answer.mark_sheet(&sheet, unsaid) }
        };
        Written { code: &code, out_of, each: self.each, read: &read }.mark(class)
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
}
