//! The manual's pages, and the examples in them.

use std::fs;

use crate::manual;

pub(crate) struct Page {
    /// The path from the root of the repository.
    pub(crate) name: String,
    text: String,
}

/// A command of a `console` block, and the output shown under it.
pub(crate) struct Example<'a> {
    pub(crate) line: usize,
    pub(crate) command: &'a str,
    shown: Vec<&'a str>,
}

impl Page {
    pub(crate) fn all() -> Vec<Self> {
        fs::read_dir(manual().join("docs"))
            .unwrap()
            .map(|entry| format!("docs/{}", entry.unwrap().file_name().display()))
            .filter(|name| name.ends_with(".md"))
            .chain(["README.md".to_owned()])
            .map(|name| Self { text: fs::read_to_string(manual().join(&name)).unwrap(), name })
            .collect()
    }

    pub(crate) fn has_rust(&self) -> bool {
        self.text.contains("```rust")
    }

    pub(crate) fn examples(&self) -> Vec<Example<'_>> {
        let mut examples = Vec::new();
        let mut lines = (1..).zip(self.text.lines());
        while let Some((_, fence)) = lines.find(|(_, text)| text.trim() == "```console") {
            let indent = &fence[..fence.len() - fence.trim_start().len()];
            let first = examples.len();
            for (line, text) in lines.by_ref().take_while(|(_, text)| text.trim() != "```") {
                let text = text.strip_prefix(indent).unwrap_or(text);
                if let Some(command) = text.strip_prefix("$ ") {
                    examples.push(Example { line, command, shown: Vec::new() });
                } else if let Some(example) = examples[first..].last_mut() {
                    example.shown.push(text);
                } else {
                    panic!("{}:{line}: a console block must start with `$ `", self.name);
                }
            }
        }
        examples
    }
}

impl Example<'_> {
    pub(crate) fn shows(&self, printed: &str) -> bool {
        fits(&self.shown, &printed.lines().collect::<Vec<_>>())
    }
}

fn fits(shown: &[&str], printed: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|skip| fits(rest, &printed[skip..])),
        [line, rest @ ..] => printed.first() == Some(line) && fits(rest, &printed[1..]),
    }
}

#[test]
fn output_must_match_except_at_dots() {
    let text = "```sh\n$ no\n```\n```console\n$ one\na\n...\nz\n$ two\n```\n".to_owned();
    let page = Page { name: "page.md".to_owned(), text };
    let [one, two] = &page.examples()[..] else { panic!("there are two commands") };
    assert_eq!((one.line, one.command), (5, "one"));
    assert!(one.shows("a\nz\n") && one.shows("a\nz\nb\nz\n") && two.shows(""));
    assert!(!one.shows("a\nb\n") && !one.shows("b\na\nz\n") && !two.shows("a\n"));
}
