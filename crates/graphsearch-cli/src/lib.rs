//! `graphsearch`: the textbook's searches on a graph in a file.

mod arguments;

use std::ffi::OsString;
use std::io::Write;

use cli_support::{
    Failure, Status, Stdout, check_outputs, fresh_seed, is_latex, is_standard_stream, note_sheet,
    write_file,
};
use graph_model::{Error, Exam, Graph, Picture, Sheet, Working};
use serde_json::json;

use arguments::Arguments;

/// Runs the program on a command line, and gives its exit status. It takes over the process's signals.
///
/// This serves the Python package, and makes no promise to other users.
pub fn main(words: Vec<OsString>) -> u8 {
    cli_support::run(words, |arguments: Arguments, out| {
        let is_sheet =
            arguments.sheet.is_some() || arguments.key.is_some() || arguments.mark.is_some();
        check_usage(&arguments, is_sheet)?;
        let graphs = graphs(&arguments)?;
        match &graphs[..] {
            [graph] if !is_sheet && arguments.random.is_some() => {
                Ok(write!(out, "{graph}").map(|()| Status::Answered)?)
            }
            [graph] if !is_sheet => solve(graph, &arguments, out),
            _ => set(graphs, &arguments, out),
        }
    })
}

fn failure(error: impl Into<Error>) -> Failure {
    let error = error.into();
    Failure::new(&error).with_help((error == Error::NoDepth).then_some("see --depth"))
}

fn graphs(arguments: &Arguments) -> Result<Vec<Graph>, Failure> {
    let Some(nodes) = arguments.random else {
        return arguments.files.iter().map(|path| arguments.read(path)).collect();
    };
    let Arguments { count, directed, heuristic, .. } = *arguments;
    let seed = arguments.seed.unwrap_or_else(fresh_seed);
    Exam { nodes, count, directed, heuristic, seed }.graphs(&arguments.options).map_err(failure)
}

fn solve(graph: &Graph, arguments: &Arguments, out: &mut Stdout) -> Result<Status, Failure> {
    let solution = graph.solve(&arguments.options).map_err(failure)?;
    let lone = solution.workings.first().filter(|_| solution.workings.len() == 1);
    let needs_one =
        || Failure::new("--check and a search tree are of one search").with_help("see --algorithm");
    let checked = arguments
        .check
        .as_ref()
        .map(|order| lone.ok_or_else(needs_one).map(|it| (it, order)))
        .transpose()?;
    draw(graph, lone, arguments, needs_one)?;
    let mut status = Status::Answered;
    if let Some((working, order)) = checked.filter(|it| it.0.has_ended()) {
        // A check leaves out the solution, so that the student can have another try.
        let mistake = graph.check(working, order);
        if arguments.json {
            out.json(
                &json!({ "check": { "correct": mistake.is_none(), "explanation": mistake } }),
            )?;
        } else {
            writeln!(
                out,
                "{}: {}\n{}",
                working.title(),
                working.rules(),
                mistake.as_deref().unwrap_or("Correct.")
            )?;
        }
        status = mistake.map_or(status, |_| Status::CheckFailed);
    } else if arguments.json {
        out.json(&solution)?;
    } else if !arguments.blank && !arguments.outputs().any(|path| is_standard_stream(path)) {
        write!(out, "{solution}")?;
    }
    match lone.filter(|it| !it.has_ended() && !arguments.blank) {
        Some(working) => {
            out.flush()?;
            let failure = Failure::new(format_args!("path: {}", working.result()))
                .with_status(Status::Stopped);
            Err(failure.with_help(
                (!working.cycle.is_empty()).then_some("--search graph or --search path would end"),
            ))
        }
        None => Ok(status),
    }
}

/// Every picture is made before any is written, so that a refusal leaves each file as it was.
fn draw(
    graph: &Graph,
    lone: Option<&Working>,
    arguments: &Arguments,
    needs_one: impl Fn() -> Failure,
) -> Result<(), Failure> {
    let of_graph = || graph.picture(lone.filter(|_| !arguments.blank)).map_err(failure);
    let of_tree = || lone.ok_or_else(&needs_one)?.tree_picture().map_err(failure);
    let kinds: [(_, &dyn Fn() -> Result<Picture, Failure>); 2] = [
        ([&arguments.svg, &arguments.tikz], &of_graph),
        ([&arguments.tree_svg, &arguments.tree_tikz], &of_tree),
    ];
    let mut files = Vec::new();
    for ([svg, tikz], picture) in
        kinds.into_iter().filter(|it| it.0.iter().any(|path| path.is_some()))
    {
        let picture = picture()?;
        files.extend(svg.as_ref().map(|path| (path, picture.svg())));
        files.extend(tikz.as_ref().map(|path| (path, picture.tikz())));
    }
    files.into_iter().try_for_each(|(path, text)| write_file(path, text))
}

/// Prints a sheet, or marks its answers.
fn set(graphs: Vec<Graph>, arguments: &Arguments, out: &mut Stdout) -> Result<Status, Failure> {
    let count = graphs.len();
    let sheet = Sheet::new(graphs, &arguments.options).map_err(failure)?;
    if let Some(path) = &arguments.mark {
        let class = sheet.mark_class(
            &arguments.marks.read(path, true, out)?,
            arguments.each.map(|it| it as usize),
        )?;
        note_sheet(sheet.code(), count, &class);
        return arguments.marks.report(&class, arguments.json, arguments.csv, out);
    }
    for (path, is_key) in [(&arguments.sheet, false), (&arguments.key, true)] {
        let Some(path) = path else { continue };
        write_file(
            path,
            if is_latex(path) { sheet.tikz(is_key) } else { sheet.html(is_key) }
                .map_err(failure)?,
        )?;
    }
    Ok(Status::Answered)
}

/// Refuses flags under which one output would spoil another, or the input.
fn check_usage(arguments: &Arguments, is_sheet: bool) -> Result<(), Failure> {
    let Arguments { files, json, check, random, count, mark, seed, .. } = arguments;
    let mistake = if !is_sheet && (files.len() > 1 || *count != 1) {
        "several graphs are for --sheet, --key or --mark"
    } else if (*json || check.is_some()) && arguments.outputs().any(|path| is_standard_stream(path))
    {
        "a drawing on standard output leaves no room for --json or --check"
    } else if random.is_some() && *json && !is_sheet {
        "a question is not printed as JSON; pipe it into graphsearch - --json to solve it"
    } else if random.is_some() && mark.is_some() && seed.is_none() {
        "--mark needs the --seed that the questions were made with"
    } else {
        return check_outputs(files, arguments.outputs().chain(arguments.marks.outputs()));
    };
    Err(Failure::new(mistake))
}
