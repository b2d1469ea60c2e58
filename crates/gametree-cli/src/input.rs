//! Reading a tree from a file.

use std::path::Path;

use cli_support::{Failure, Input, note, printable};
use gametree_parser::Reading;

use crate::arguments::Arguments;

const MAX_INPUT_MIB: u64 = 1024;

/// The file's name, and its tree. Any remark goes to standard error.
pub(crate) fn read(path: &Path, arguments: &Arguments) -> Result<(String, Reading), Failure> {
    let input = Input::read(path, MAX_INPUT_MIB)?;
    let reading = arguments.reader().read(&input.text).map_err(|error| input.blame(&error))?;
    for remark in &reading.remarks {
        note(format_args!("note: {}: {remark}", printable(&input.name)));
    }
    Ok((input.name, reading))
}
