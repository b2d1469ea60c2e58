//! The command line.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{ArgGroup, Parser};
use cli_support::{
    ConfinementFlags, Failure, Input, MarkFlags, note, output_file, printable, seconds,
};
use gametree_parser::{Cutoff, Reader, Reading};

const MAX_INPUT_MIB: u64 = 1024;

const AFTER_HELP: &str = "\
A tree is a Python literal. An inner node is [name, child, ...] and a leaf is (name, value).
Unnamed lists, dicts, s-expressions, JSON objects, lines such as a: [b, c], and the test files of
Berkeley's CS 188 are read too.

Examples:
  echo \"['A', ['B', ('D', 3), ('E', 5)], ['C', ('F', 2), ('G', 9)]]\" > tree.txt
  minimax_a_b tree.txt --trace --svg key.svg
  minimax_a_b tree.txt --check \"A B D E C F\"
  minimax_a_b --random 3,2 --seed 7
  echo \"[4, 6, 0, 14]\" | minimax_a_b - --branching 2 --levels max,chance --trace
  minimax_a_b --random 3,2 --count 30 --cutoffs 2 --seed 7 --sheet exam.html --key key.html
  minimax_a_b tree.txt --mark answers/ --gradebook marks.csv
  minimax_a_b tree*.txt --mark class.zip --command 'python3 minimax.py {}' --gradebook marks.csv

Exit status: 0 answered, 1 a checked list or a marked answer is not right, 2 bad usage or input.";

/// Searches a game tree with minimax and with alpha-beta, and shows the working
#[derive(Debug, Parser)]
#[command(name = "minimax_a_b", version, after_help = AFTER_HELP)]
#[command(group = ArgGroup::new("drawing").args(["svg", "dot", "tikz"]).multiple(true))]
#[command(group = ArgGroup::new("turns").args(["root", "levels", "players"]))]
#[command(group = ArgGroup::new("marking").args(["class", "command"]).multiple(true).conflicts_with_all(["trace", "check", "drawing", "sheet", "key"]))]
pub(crate) struct Arguments {
    /// Files that hold one tree each, or - for standard input
    #[arg(value_name = "FILE", required_unless_present = "random")]
    pub(crate) files: Vec<PathBuf>,

    #[command(flatten)]
    settings: Reader,

    /// Trace, draw, check and mark plain minimax, in place of alpha-beta
    #[arg(long, conflicts_with_all = ["strict", "players"])]
    minimax: bool,

    /// Cut only when alpha > beta, and not when they are equal
    #[arg(long, conflicts_with = "players")]
    strict: bool,

    /// Also print every step of the search
    #[arg(long)]
    pub(crate) trace: bool,

    /// Print JSON: one object, on one line, for each file
    #[arg(long)]
    pub(crate) json: bool,

    /// Draw the worked solution as SVG; - prints it in place of the result
    #[arg(long, value_name = "OUT", value_parser = output_file(&["svg", "xml"]))]
    pub(crate) svg: Option<PathBuf>,

    /// Draw the worked solution for Graphviz; - prints it in place of the result
    #[arg(long, value_name = "OUT", value_parser = output_file(&["dot", "gv", "txt"]))]
    pub(crate) dot: Option<PathBuf>,

    /// Draw the worked solution as a LaTeX document; - prints it in place of the result
    #[arg(long, value_name = "OUT", value_parser = output_file(&["tex", "tikz", "txt"]))]
    pub(crate) tikz: Option<PathBuf>,

    /// Draw the question without its answer, and print no result
    #[arg(long, requires = "drawing", conflicts_with_all = ["trace", "json", "check"])]
    pub(crate) blank: bool,

    /// Compare a list of visited nodes with alpha-beta's, and explain the first difference
    #[arg(long, value_name = "NAMES", allow_hyphen_values = true)]
    pub(crate) check: Option<String>,

    /// Mark the answers in a file, a folder or a zip file, and print a table
    #[arg(id = "class", long = "mark", value_name = "PATH")]
    pub(crate) mark: Option<PathBuf>,

    /// How many of the questions each student had to answer [default: all, or 1 if they plainly had one each]
    #[arg(long, value_name = "N", requires = "class", conflicts_with = "command", value_parser = clap::value_parser!(u32).range(1..))]
    pub(crate) each: Option<u32>,

    /// Mark a program, or with --mark each student's, by running this on each tree. {} stands for the tree's file
    #[arg(long, value_name = "COMMAND")]
    pub(crate) command: Option<String>,

    /// A shell command that compiles each program, once
    #[arg(long, value_name = "COMMAND", requires = "command")]
    pub(crate) build: Option<String>,

    /// End a program after this long on one tree
    #[arg(long, value_name = "SECONDS", default_value = "10", requires = "command", value_parser = seconds)]
    pub(crate) time_limit: Duration,

    /// Print the table of marks as CSV
    #[arg(long, requires = "marking", conflicts_with = "json")]
    pub(crate) csv: bool,

    /// Print a practice tree, in place of reading one
    #[arg(
        long,
        value_name = "DEPTH,BRANCHING",
        value_parser = shape,
        conflicts_with_all = ["files", "branching", "depth", "trace", "drawing", "check"],
    )]
    pub(crate) random: Option<(usize, usize)>,

    /// Make N different practice trees, and print one to a line
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with = "files", value_parser = clap::value_parser!(u32).range(1..))]
    pub(crate) count: u32,

    /// Make only practice trees in which alpha-beta prunes at N cut-offs
    #[arg(long, value_name = "N", conflicts_with_all = ["files", "minimax", "players"])]
    pub(crate) cutoffs: Option<usize>,

    /// Write the trees as questions, one to a page: as LaTeX if OUT ends in .tex, and else as HTML
    #[arg(long, value_name = "OUT", conflicts_with_all = ["trace", "json", "check", "drawing"], value_parser = output_file(&["html", "htm", "tex"]))]
    pub(crate) sheet: Option<PathBuf>,

    /// Write the answer key to those questions, in the same way
    #[arg(long, value_name = "OUT", conflicts_with_all = ["trace", "json", "check", "drawing"], value_parser = output_file(&["html", "htm", "tex"]))]
    pub(crate) key: Option<PathBuf>,

    /// The same seed gives the same practice tree [default: a new one, shown on standard error]
    #[arg(long, value_name = "N", conflicts_with = "files")]
    pub(crate) seed: Option<u64>,

    #[command(flatten)]
    pub(crate) marks: MarkFlags,

    #[command(flatten)]
    pub(crate) confinement: ConfinementFlags,
}

impl Arguments {
    pub(crate) fn reader(&self) -> Reader {
        let cutoff =
            self.minimax.then_some(Cutoff::Never).or(self.strict.then_some(Cutoff::Strict));
        Reader { cutoff, ..self.settings.clone() }
    }

    /// A file's name, and its tree. Any remark goes to standard error.
    pub(crate) fn read(&self, path: &Path) -> Result<(String, Reading), Failure> {
        let input = Input::read(path, MAX_INPUT_MIB)?;
        let reading = self.reader().read(&input.text).map_err(|error| input.blame(&error))?;
        for remark in &reading.remarks {
            note(format_args!("note: {}: {remark}", printable(&input.name)));
        }
        Ok((input.name, reading))
    }

    pub(crate) fn is_marking(&self) -> bool {
        self.mark.is_some() || self.command.is_some()
    }

    /// The drawings and sheets that are written.
    pub(crate) fn outputs(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.svg, &self.dot, &self.tikz, &self.sheet, &self.key].into_iter().flatten()
    }
}

fn shape(text: &str) -> Result<(usize, usize), &'static str> {
    let number = |word: &str| word.trim().parse().ok();
    let numbers = text.split_once(',').and_then(|(a, b)| number(a).zip(number(b)));
    numbers.ok_or("expected two whole numbers, such as 3,2")
}
