//! Writing names so that they can be read back and contain no terminal control characters.

use std::fmt::{self, Write};

use crate::{NodeId, Tree};

/// A name as a Python string literal.
pub(crate) struct Quoted<'a>(pub(crate) &'a str);

/// A name as it is if it is one plain word, and otherwise [`Quoted`].
#[derive(Clone, Copy)]
pub(crate) struct Word<'a>(pub(crate) &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quote = if self.0.contains('\'') && !self.0.contains('"') { '"' } else { '\'' };
        f.write_char(quote)?;
        for c in self.0.chars() {
            match (c, u32::from(c)) {
                ('\n', _) => f.write_str("\\n"),
                ('\r', _) => f.write_str("\\r"),
                ('\t', _) => f.write_str("\\t"),
                _ if c == quote || c == '\\' => write!(f, "\\{c}"),
                _ if is_printable(c) => f.write_char(c),
                (_, code @ ..=0xff) => write!(f, "\\x{code:02x}"),
                (_, code @ ..=0xffff) => write!(f, "\\u{code:04x}"),
                (_, code) => write!(f, "\\U{code:08x}"),
            }?;
        }
        f.write_char(quote)
    }
}

impl fmt::Display for Word<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if is_plain(self.0) { f.write_str(self.0) } else { Quoted(self.0).fmt(f) }
    }
}

/// The name of this rank, from 1, among A, B, ..., Z, AA, AB and so on.
pub(crate) fn letters(mut rank: u32) -> impl Iterator<Item = char> {
    let mut backwards = ['A'; 7];
    let mut len = 0;
    while rank > 0 {
        backwards[len] = char::from(b'A' + ((rank - 1) % 26) as u8);
        rank = (rank - 1) / 26;
        len += 1;
    }
    backwards.into_iter().take(len).rev()
}

/// A probability as people write it: a short decimal, or else a small fraction if there is one.
pub(crate) fn probability(probability: f64) -> String {
    let scaled = |times: u32| probability * f64::from(times);
    let is_whole = |times| (scaled(times) - scaled(times).round()).abs() < 1e-9;
    match (2..=1000).find(|&times| is_whole(times)).filter(|_| !is_whole(1000)) {
        Some(times) => format!("{}/{times}", scaled(times).round()),
        None => crate::Value::rounded(probability).to_string(),
    }
}

/// A word with its first letter in upper case.
pub(crate) fn capital(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}

/// Payoffs as a Python tuple.
pub(crate) fn tuple(payoffs: impl IntoIterator<Item = impl fmt::Display>) -> String {
    format!("({})", Vec::from_iter(payoffs.into_iter().map(|it| it.to_string())).join(", "))
}

#[inline]
fn is_plain(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-' | '.'))
}

fn is_printable(c: char) -> bool {
    // `escape_debug` knows which characters are printable. It leaves a combining mark unescaped
    // only when another character comes before it.
    matches!(c, ' '..='~') || String::from_iter(['a', c]).escape_debug().count() == 2
}

impl Tree {
    pub(crate) fn word(&self, node: NodeId) -> Word<'_> {
        Word(self.name(node))
    }

    /// Says which child of the root a node is, if its name does not.
    pub(crate) fn which_child(&self, child: NodeId) -> String {
        let namesakes = self.children(self.root()).filter(|&it| self.name(it) == self.name(child));
        if namesakes.count() > 1 {
            format!(" (child {})", self.child_number(child))
        } else {
            String::new()
        }
    }

    /// Where a child of the root stands, counted from 1.
    pub(crate) fn child_number(&self, child: NodeId) -> usize {
        self.children(self.root()).take_while(|&it| it <= child).count()
    }

    /// Writes a space and a [`Word`] for each node.
    pub(crate) fn write_words(
        &self,
        f: &mut impl fmt::Write,
        nodes: impl IntoIterator<Item = NodeId>,
    ) -> fmt::Result {
        // One call through a formatter costs more than a short name does, so they go in batches.
        let mut batch = String::new();
        for node in nodes {
            batch.push(' ');
            match self.name(node) {
                name if is_plain(name) => batch.push_str(name),
                name => write!(batch, "{}", Quoted(name))?,
            }
            if batch.len() >= 1 << 16 {
                f.write_str(&batch)?;
                batch.clear();
            }
        }
        f.write_str(&batch)
    }
}
