//! What ties an answer to its sheet and its question. Printed sheets rely on the code, so it must never
//! change.

use std::fmt;

/// Crockford's base 32, which has no two characters that look alike.
const DIGITS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const LENGTH: usize = 6;

/// A hash of a sheet's questions. Its `Display` is a code such as `K7Q-2MX`.
#[derive(Clone, Copy, Debug)]
pub struct SheetCode(u64);

impl Default for SheetCode {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl SheetCode {
    /// Takes in more of the questions, by FNV-1a.
    pub fn add(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }
}

impl fmt::Display for SheetCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The middle bits depend on the most.
        let hash = self.0 ^ self.0 >> 32;
        let digit = |place: usize| char::from(DIGITS[(hash >> (5 * place)) as usize % 32]);
        f.write_str(&hyphenated(&String::from_iter((0..LENGTH).map(digit))))
    }
}

/// The code that a text begins with, however it was copied.
pub fn typed_code(text: &str) -> Option<String> {
    let word = text.split([',', ';', '(']).next()?;
    let digit = |c: char| match c.to_ascii_uppercase() {
        'O' => '0',
        'I' | 'L' => '1',
        other => other,
    };
    let code = String::from_iter(word.chars().filter(char::is_ascii_alphanumeric).map(digit));
    (code.len() == LENGTH).then(|| hyphenated(&code))
}

fn hyphenated(code: &str) -> String {
    format!("{}-{}", &code[..LENGTH / 2], &code[LENGTH / 2..])
}

/// The number in `Question 3`, `Q3:` or a lone `3.`, and what follows it.
pub fn question_heading(text: &str) -> Option<(usize, &str)> {
    let (word, after) =
        text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()));
    let digits = match word.to_lowercase().as_str() {
        "question" | "problem" | "tree" | "graph" => {
            let is_gap = |c: char| c.is_whitespace() || ":：=#.-*".contains(c);
            let after = after.trim_start_matches(is_gap);
            ["number", "no"]
                .iter()
                .find_map(|it| after.strip_prefix(it))
                .unwrap_or(after)
                .trim_start_matches(is_gap)
        }
        "answer" | "exercise" | "task" => after.trim_start(),
        "q" => after,
        "" if text.trim_end().ends_with(['.', ')', ':']) => after,
        _ => return None,
    };
    let (number, rest) =
        digits.split_at(digits.find(|c: char| !c.is_ascii_digit()).unwrap_or(digits.len()));
    let is_whole = if word.is_empty() {
        rest.trim_end().len() == 1
    } else {
        // A remark may wrap so that a line is `question 1 above.`
        let is_remark = word.starts_with(char::is_lowercase)
            && rest.strip_suffix('.').is_some_and(|it| it.ends_with(char::is_lowercase));
        !rest.starts_with(char::is_alphabetic) && !is_remark
    };
    Some((number.parse().ok().filter(|_| is_whole)?, rest))
}
