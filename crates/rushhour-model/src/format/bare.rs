//! A puzzle's own text, without the words round it.

use nom::Offset;

use super::target::{STATEMENT, is_statement};
use super::{Format, Record};
use crate::Puzzle;
use crate::text::{content, fields};

impl Record {
    /// The text of `puzzle`, which is this record's, with no title, caption or comment.
    ///
    /// A student's program may rely on how the file is laid out, so words are taken away, and the puzzle is
    /// not written anew.
    pub(crate) fn bare_text(&self, puzzle: &Puzzle) -> String {
        let mut bare = self.clone();
        let is_same = |text: &str| {
            Self { text: text.into(), ..self.clone() }.puzzle().is_ok_and(|it| it == *puzzle)
        };
        let contents = self.text.split(['\n', '\r']).filter(|line| !content(line).is_empty());
        let lines = contents.map(|line| &line[..line.offset(content(line)) + content(line).len()]);
        let uncommented = String::from_iter(lines.flat_map(|line| [line, "\n"]));
        if is_same(&uncommented) {
            bare.text = uncommented;
        }
        // Each title that goes may uncover another. A word that the puzzle needs, such as its size, stays.
        while let Some(shorter) = bare.without_caption().into_iter().find(|it| is_same(it)) {
            bare.text = shorter;
        }
        // Programs that read these expect a name.
        if self.format() == Some(Format::Jams) {
            format!("Puzzle\n{}", bare.text)
        } else {
            bare.text
        }
    }

    /// The text without its whole caption, without all of it but a statement of the target, and without
    /// each single word.
    fn without_caption(&self) -> Vec<String> {
        let pieces = self.syntax.map_or(Vec::new(), |syntax| (syntax.name)(&self.text));
        let words = Vec::from_iter(pieces.iter().flat_map(|piece| fields(piece)));
        let unstated = Vec::from_iter(words.iter().copied().filter(|word| !is_statement(word)));
        let needs_target = self.text.contains(STATEMENT);
        let whole = if needs_target { unstated.clone() } else { pieces };
        let singles = unstated.iter().take(MAX_SINGLE_WORDS).map(|&word| vec![word]);
        [whole]
            .into_iter()
            .chain(singles)
            .filter(|it| !it.is_empty())
            .map(|it| self.without(&it))
            .collect()
    }

    /// `pieces` are slices of the text, in order.
    fn without(&self, pieces: &[&str]) -> String {
        let mut text = self.text.clone();
        for piece in pieces.iter().rev() {
            let start = self.text.offset(piece);
            text.replace_range(start..start + piece.len(), "");
        }
        let is_one_line = self.syntax.is_some_and(|syntax| syntax.is_one_line);
        let is_gap = |c: char| c.is_whitespace() || (is_one_line && ",;/".contains(c));
        let lines = text.lines().filter(|line| !content(line).is_empty());
        let lines =
            lines.map(|line| if is_one_line { line.trim_matches(is_gap) } else { line.trim_end() });
        lines.flat_map(|line| [line, "\n"]).collect()
    }
}

/// A caption may be of any length, and each try costs a reading of the puzzle.
const MAX_SINGLE_WORDS: usize = 8;
