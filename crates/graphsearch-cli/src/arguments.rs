//! The command line.

use std::path::{Path, PathBuf};

use clap::{ArgGroup, Parser};
use cli_support::{Failure, Input, MarkFlags, output_file};
use graph_model::{Estimates, Graph, Options, Reader, Setting};

const AFTER_HELP: &str = "\
A graph has a line for each edge, such as S -> A 3 or S -- A 3, and lines such as start: S, goal: G
and h(A) = 2. Python's dicts, DOT and the test files of Berkeley's CS 188 are read too.

Examples:
  printf 'start S\\ngoal G\\nS -> A 1\\nS -> G 5\\nA -> G 2\\nh: S=3, A=2\\n' > graph.txt
  graphsearch graph.txt
  graphsearch graph.txt --algorithm astar --ties name --svg graph.svg --tree-svg tree.svg
  graphsearch graph.txt --algorithm ucs --check \"S A\"
  graphsearch --random 8 --count 30 --seed 7 --sheet exam.html --key key.html
  graphsearch --random 8 --count 30 --seed 7 --mark answers/ --gradebook marks.csv

Exit status: 0 answered, 1 a checked list or a marked answer is not right, 2 bad usage or input,
3 the one search that was asked for does not end.";

/// Works out the textbook's searches on a small weighted graph, step by step
#[derive(Debug, Parser)]
#[command(name = "graphsearch", version, after_help = AFTER_HELP)]
#[command(group = ArgGroup::new("drawing").args(["svg", "tikz", "tree_svg", "tree_tikz"]).multiple(true))]
#[command(group = ArgGroup::new("printing").args(["sheet", "key"]).multiple(true).conflicts_with_all(["json", "check", "drawing", "class"]))]
pub(crate) struct Arguments {
    /// A file that holds one graph, or - for standard input. A sheet may have several
    #[arg(value_name = "FILE", required_unless_present = "random")]
    pub(crate) files: Vec<PathBuf>,

    /// An edge with no arrow goes one way. With --random, every edge does
    #[arg(long)]
    pub(crate) directed: bool,

    /// An edge with no arrow goes both ways
    #[arg(long, conflicts_with = "directed")]
    undirected: bool,

    /// The start, in place of the file's
    #[arg(long, value_name = "NAME", conflicts_with = "random")]
    start: Option<String>,

    /// A goal, in place of the file's; may be repeated
    #[arg(long, value_name = "NAME", conflicts_with = "random")]
    goal: Vec<String>,

    /// Print JSON
    #[arg(long)]
    pub(crate) json: bool,

    /// Compare an order of expansion with the algorithm's, and explain the first mistake
    #[arg(long, value_name = "NAMES", allow_hyphen_values = true, conflicts_with = "class")]
    pub(crate) check: Option<String>,

    /// Draw the graph as SVG, with the path of a lone algorithm; - prints it in place of the result
    #[arg(long, value_name = "OUT", value_parser = output_file(&["svg", "xml"]))]
    pub(crate) svg: Option<PathBuf>,

    /// The same as a LaTeX document
    #[arg(long, value_name = "OUT", value_parser = output_file(&["tex", "tikz", "txt"]))]
    pub(crate) tikz: Option<PathBuf>,

    /// Draw the search tree of one algorithm as SVG
    #[arg(long, value_name = "OUT", value_parser = output_file(&["svg", "xml"]))]
    pub(crate) tree_svg: Option<PathBuf>,

    /// The same as a LaTeX document
    #[arg(long, value_name = "OUT", value_parser = output_file(&["tex", "tikz", "txt"]))]
    pub(crate) tree_tikz: Option<PathBuf>,

    /// Draw the graph without any answer, and print no result
    #[arg(long, requires = "drawing", conflicts_with_all = ["json", "check", "tree_svg", "tree_tikz"])]
    pub(crate) blank: bool,

    #[command(flatten)]
    pub(crate) options: Options,

    /// Make a question of this many nodes, in place of reading one. Alone, it prints the graph
    #[arg(long, value_name = "NODES", conflicts_with_all = ["files", "drawing", "check"], help_heading = "Sheets")]
    pub(crate) random: Option<usize>,

    /// Make this many different questions, for a sheet
    #[arg(
        long,
        value_name = "N",
        default_value_t = 1,
        conflicts_with = "files",
        help_heading = "Sheets"
    )]
    pub(crate) count: usize,

    /// Give every question this kind of heuristic [default: any of them]
    #[arg(long, value_name = "KIND", conflicts_with = "files", help_heading = "Sheets")]
    pub(crate) heuristic: Option<Estimates>,

    /// The same seed gives the same questions [default: a new one, shown on standard error]
    #[arg(long, value_name = "N", conflicts_with = "files", help_heading = "Sheets")]
    pub(crate) seed: Option<u64>,

    /// Write the questions, one to a page: as LaTeX if OUT ends in .tex, and else as HTML
    #[arg(long, value_name = "OUT", value_parser = output_file(&["html", "htm", "tex"]), help_heading = "Sheets")]
    pub(crate) sheet: Option<PathBuf>,

    /// Write the answer key to those questions, in the same way
    #[arg(long, value_name = "OUT", value_parser = output_file(&["html", "htm", "tex"]), help_heading = "Sheets")]
    pub(crate) key: Option<PathBuf>,

    /// Mark the answers in a file, a folder or a zip file, and print a table
    #[arg(
        id = "class",
        long = "mark",
        value_name = "PATH",
        conflicts_with = "drawing",
        help_heading = "Marks"
    )]
    pub(crate) mark: Option<PathBuf>,

    /// How many of the questions each student had to answer [default: all, or 1 if they plainly had one each]
    #[arg(long, value_name = "N", requires = "class", value_parser = clap::value_parser!(u32).range(1..), help_heading = "Marks")]
    pub(crate) each: Option<u32>,

    /// Print the table of marks as CSV
    #[arg(long, requires = "class", conflicts_with = "json", help_heading = "Marks")]
    pub(crate) csv: bool,

    #[command(flatten)]
    pub(crate) marks: MarkFlags,
}

impl Arguments {
    pub(crate) fn read(&self, path: &Path) -> Result<Graph, Failure> {
        let input = Input::read(path, (Reader::MAX_BYTES >> 20) as u64)?;
        let directed = (self.directed || self.undirected).then_some(self.directed);
        let reader = Reader { directed, start: self.start.clone(), goal: self.goal.clone() };
        reader.read(&input.text).map_err(|error| match error.setting() {
            Some(Setting::Directed) => {
                input.blame(&error).with_help("see --directed and --undirected")
            }
            _ => input.blame(&error),
        })
    }

    /// The drawings and sheets that are written.
    pub(crate) fn outputs(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.svg, &self.tikz, &self.tree_svg, &self.tree_tikz, &self.sheet, &self.key]
            .into_iter()
            .flatten()
    }
}
