//! Reading a tree from a file.

use std::path::Path;

use cli_support::{Failure, Input, note, printable};
use gametree_parser::{Reading, Rules, Tree};

use crate::arguments::Arguments;

const MAX_INPUT_MIB: u64 = 1024;

/// The file's name, its tree, and the rules to search it by. Any remark goes to standard error.
pub(crate) fn read(path: &Path, arguments: &Arguments) -> Result<(String, Tree, Rules), Failure> {
    let input = Input::read(path, MAX_INPUT_MIB)?;
    let Reading { tree, rules, notes, .. } =
        arguments.reader().read(&input.text).map_err(|error| {
            let help = error.setting().map(|setting| format!("see --{setting}"));
            help.into_iter().fold(input.error_at(error.span(), error), Failure::with_help)
        })?;
    for remark in notes {
        note(format_args!("note: {}: {remark}", printable(&input.name)));
    }
    Ok((input.name, tree, arguments.rules(rules)))
}
