//! The words of a command line, as far as they can be known without running it.

use std::env;
use std::ops::Range;
use std::path::{Path, PathBuf};

use text_support::shortened;

/// Tools that turn source into a program.
pub(crate) const COMPILERS: [&str; 11] =
    ["c++", "cc", "clang", "clang++", "cmake", "g++", "gcc", "ghc", "javac", "make", "rustc"];

/// Tools that run a program.
pub(crate) const INTERPRETERS: [&str; 9] =
    ["bash", "java", "node", "perl", "pypy3", "python", "python3", "ruby", "sh"];

pub(crate) struct Word {
    /// Without its quotes.
    pub(crate) text: String,
    pub(crate) span: Range<usize>,
    /// Whether it stands where the shell expects the name of a program.
    pub(crate) starts_command: bool,
}

/// Splits at spaces and operators. Nothing is expanded.
pub(crate) fn words(command: &str) -> Vec<Word> {
    let mut words = Vec::new();
    let mut current: Option<Word> = None;
    let mut starts_command = true;
    let mut quote = None;
    let mut characters = command.char_indices();
    while let Some((at, character)) = characters.next() {
        if quote.is_none() && (character.is_whitespace() || ";&|()<>".contains(character)) {
            if let Some(word) = current.take() {
                starts_command = word.starts_command && word.text.contains('=');
                words.push(word);
            }
            starts_command |= ";&|(\n".contains(character) && !command[..at].ends_with('>');
            continue;
        }
        let word = current.get_or_insert_with(|| Word {
            text: String::new(),
            span: at..at,
            starts_command,
        });
        match character {
            '\'' | '"' if quote.is_none() => quote = Some(character),
            _ if quote == Some(character) => quote = None,
            '\\' if cfg!(unix) && quote != Some('\'') => {
                word.text.extend(characters.next().map(|(_, escaped)| escaped));
            }
            _ => word.text.push(character),
        }
        word.span.end = characters.offset();
    }
    words.extend(current);
    words
}

/// The command, in which `replacement` may give new text for each word.
pub(crate) fn rewrite(
    command: &str,
    mut replacement: impl FnMut(&Word) -> Option<String>,
) -> String {
    let mut rewritten = command.to_owned();
    for word in words(command).iter().rev() {
        if let Some(text) = replacement(word) {
            rewritten.replace_range(word.span.clone(), &text);
        }
    }
    rewritten
}

/// Quotes text, if need be, so that the system's shell reads it as one word.
pub fn shell_word(text: &str) -> String {
    let is_plain =
        |c: char| c.is_alphanumeric() || "_-./:".contains(c) || std::path::is_separator(c);
    if !text.is_empty() && text.chars().all(is_plain) {
        text.to_owned()
    } else if cfg!(windows) {
        format!("\"{}\"", text.replace('"', "\\\""))
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

/// Where the shell finds a program.
pub(crate) fn find_on_path(name: &str) -> Option<PathBuf> {
    let file = format!("{name}{}", env::consts::EXE_SUFFIX);
    let path = env::var_os("PATH")?;
    env::split_paths(&path)
        .map(|folder| folder.join(&file))
        .find(|it| it.is_absolute() && it.is_file())
}

/// A name for the program that a command runs, which shows neither its arguments nor where it lies.
///
/// ```
/// assert_eq!(coursework::short_name("python3 /home/ada/bot/agent.py --key 7"), "bot");
/// assert_eq!(coursework::short_name("./greedy --depth 3"), "greedy");
/// ```
pub fn short_name(command: &str) -> String {
    let is_script = command.contains([';', '\n']);
    let is_runner = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        ["cd", "env", "exec"].contains(&&*name)
            || INTERPRETERS.contains(&&*name)
            || name.starts_with("python")
    };
    let words = words(command);
    let operands =
        words.iter().filter(|word| !word.text.starts_with('-') && !word.text.contains('='));
    let mut paths = operands.map(|word| Path::new(&word.text)).filter(|path| !is_runner(path));
    let program = paths.find(|path| !is_script || path.extension().is_some_and(|it| it == "py"));
    let name = program.and_then(|path| {
        let stem = path.file_stem()?;
        let is_generic = ["agent", "main"].iter().any(|it| stem.eq_ignore_ascii_case(it));
        Some(path.parent().and_then(Path::file_name).filter(|_| is_generic).unwrap_or(stem))
    });
    name.map_or("program".into(), |name| shortened(&name.to_string_lossy(), 40))
}

#[test]
#[cfg(unix)]
fn a_command_is_split_as_the_shell_splits_it() {
    let found = words(r#"A=1 make 2>&1&&'my dir'/run a\ b "c;d"|tee"#);
    let texts = Vec::from_iter(found.iter().map(|word| &*word.text));
    assert_eq!(texts, ["A=1", "make", "2", "1", "my dir/run", "a b", "c;d", "tee"]);
    let programs = found.iter().filter(|word| word.starts_command).map(|word| &*word.text);
    assert!(programs.eq(["A=1", "make", "my dir/run", "tee"]));
}
