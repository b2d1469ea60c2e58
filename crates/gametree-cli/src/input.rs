//! Reading a tree from a file.

use std::path::Path;

use cli_support::{Failure, Input, note, printable};
use gametree_parser::{Reading, Rules, Setting, Tree};

use crate::arguments::Arguments;

const MAX_INPUT_MIB: u64 = 1024;

/// The file's name, its tree, and the rules to search it by. Any guess is stated on standard error.
pub(crate) fn read(path: &Path, arguments: &Arguments) -> Result<(String, Tree, Rules), Failure> {
    let input = Input::read(path, MAX_INPUT_MIB)?;
    let Reading { tree, rules, notes, .. } =
        arguments.reader().read(&input.text).map_err(|error| {
            let help = error.setting().and_then(flag).map(|flag| format!("see {flag}"));
            help.into_iter().fold(input.error_at(error.span(), error), Failure::with_help)
        })?;
    for guess in notes {
        let help = guess.setting().and_then(flag).map(|flag| format!("; see {flag}"));
        note(format_args!("note: {}: {guess}{}", printable(&input.name), help.unwrap_or_default()));
    }
    Ok((input.name, tree, arguments.rules(rules)))
}

fn flag(setting: Setting) -> Option<&'static str> {
    match setting {
        Setting::Players => Some("--players"),
        Setting::Branching => Some("--branching"),
        Setting::Depth => Some("--depth"),
        _ => None,
    }
}
