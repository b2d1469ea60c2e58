//! Points and feedback in one shape for every assignment, and the files that they go out in.

use serde_json::{Value, json};
use text_support::{shortened, spreadsheet_text};

use crate::Student;

/// A spreadsheet's cell holds 32,767 characters.
const MAX_CELL: usize = 30_000;

/// One student's points.
#[derive(Clone, Debug, PartialEq)]
pub struct Marks {
    /// Whose they are.
    pub student: Student,
    /// Each question or test.
    pub items: Vec<Item>,
    /// Whether the feedback gives answers away, so that it must wait until marks are published.
    pub reveals_answers: bool,
    /// What else the teacher should know of this submission.
    pub notes: Vec<String>,
}

/// The points for one question or test.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Item {
    /// Such as `Puzzle 3`.
    pub name: String,
    /// What was earned.
    pub points: f64,
    /// What could be earned.
    pub out_of: f64,
    /// For the student.
    pub feedback: String,
    /// For the teacher alone, since it may quote the program or give the answer.
    pub note: String,
}

impl Marks {
    /// Marks whose feedback may be shown at once.
    pub fn new(student: Student, items: Vec<Item>) -> Self {
        Self { student, items, reveals_answers: false, notes: Vec::new() }
    }

    /// The total, to two decimal places.
    pub fn points(&self) -> f64 {
        rounded(self.items.iter().map(|item| item.points).sum())
    }

    /// The total that could be earned, to two decimal places.
    pub fn out_of(&self) -> f64 {
        rounded(self.items.iter().map(|item| item.out_of).sum())
    }

    /// Scales every item, so that the whole is worth this much.
    pub fn scale_to(&mut self, out_of: f64) {
        let whole: f64 = self.items.iter().map(|item| item.out_of).sum();
        for item in self.items.iter_mut().filter(|_| whole > 0.0) {
            item.points *= out_of / whole;
            item.out_of *= out_of / whole;
        }
    }

    /// The `results.json` of a Gradescope autograder. It has no note, and all its words are plain text.
    pub fn gradescope(&self) -> String {
        let test = |item: &Item| {
            json!({
                "name": item.name,
                "score": rounded(item.points),
                "max_score": rounded(item.out_of),
                "output": item.feedback,
            })
        };
        let results = json!({
            "score": self.points(),
            "output_format": "text",
            "test_name_format": "text",
            "test_output_format": "text",
            "visibility": if self.reveals_answers { "after_published" } else { "visible" },
            "stdout_visibility": "hidden",
            "tests": Value::from_iter(self.items.iter().map(test)),
        });
        format!("{results:#}\n")
    }

    /// What `words` gives for each item, after that item's name. Items in a row that say the same share it.
    fn summary(&self, words: fn(&Item) -> &String) -> Vec<String> {
        let runs = self.items.chunk_by(|a, b| words(a) == words(b));
        let sentence = |run: &[Item]| match run {
            [first, .., last] => format!("{} to {}: {}", first.name, last.name, words(first)),
            _ => format!("{}: {}", run[0].name, words(&run[0])),
        };
        runs.filter(|run| !words(&run[0]).is_empty()).map(sentence).collect()
    }
}

/// CSV as RFC 4180 has it, with a row for each student. No cell is one that a spreadsheet takes for a formula.
pub fn gradebook(class: &[Marks]) -> String {
    let titles = ["student", "id", "points", "out_of", "late", "feedback", "teacher_notes"];
    let row = |marks: &Marks| {
        let Student { name, id, is_late, remarks } = &marks.student;
        let notes =
            [remarks.clone(), marks.notes.clone(), marks.summary(|item| &item.note)].concat();
        [
            name.clone(),
            id.clone().unwrap_or_default(),
            marks.points().to_string(),
            marks.out_of().to_string(),
            if *is_late { "yes" } else { "" }.into(),
            marks.summary(|item| &item.feedback).join(" | "),
            notes.join(" | "),
        ]
    };
    let mut csv =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
    for cells in [titles.map(String::from)].into_iter().chain(class.iter().map(row)) {
        // Writing to memory cannot fail.
        let _ = csv.write_record(cells.map(|cell| spreadsheet_text(&shortened(&cell, MAX_CELL))));
    }
    String::from_utf8_lossy(&csv.into_inner().unwrap_or_default()).into()
}

/// Adding 0 turns the -0 of an empty sum into 0.
fn rounded(points: f64) -> f64 {
    (points * 100.0).round() / 100.0 + 0.0
}
