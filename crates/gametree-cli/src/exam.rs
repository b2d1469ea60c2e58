//! Work on a set of trees: making practice trees, and writing sheets.

use std::io::Write;
use std::path::{Path, PathBuf};

use cli_support::{Failure, Status, Stdout, fresh_seed, is_latex, write_file};
use gametree_parser::{DrawError, Exam, Reading, Sheet};

use crate::arguments::Arguments;
use crate::marking;

pub(crate) fn run(arguments: &Arguments, out: &mut Stdout) -> Result<Status, Failure> {
    let trees = match arguments.random {
        Some((depth, branching)) => {
            let seed = arguments.seed.unwrap_or_else(fresh_seed);
            let count = arguments.count as usize;
            let exam = Exam { depth, branching, count, cutoffs: arguments.cutoffs, seed };
            exam.trees(&arguments.reader()).map_err(Failure::new)?
        }
        None => {
            let read = |path: &PathBuf| arguments.read(path).map(|(_, reading)| reading);
            arguments.files.iter().map(read).collect::<Result<_, _>>()?
        }
    };
    let questions = Vec::from_iter(trees.iter().map(Reading::trace));
    if arguments.is_marking() {
        return marking::run(&questions, arguments, out);
    }
    write_sheet(arguments.sheet.as_deref(), || Sheet::questions(&questions))?;
    write_sheet(arguments.key.as_deref(), || Sheet::key(&questions))?;
    if arguments.outputs().next().is_none() {
        trees.iter().try_for_each(|reading| writeln!(out, "{}", reading.tree))?;
    }
    Ok(Status::Answered)
}

fn write_sheet(
    path: Option<&Path>,
    sheet: impl FnOnce() -> Result<Sheet, DrawError>,
) -> Result<(), Failure> {
    let Some(path) = path else { return Ok(()) };
    let sheet = sheet().map_err(Failure::new)?;
    write_file(path, if is_latex(path) { sheet.tikz() } else { sheet.html() })
}
