//! The command line.

use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use gametree_parser::{Cutoff, Player, Rules};

const AFTER_HELP: &str = "\
A tree is a Python literal. An inner node is [name, child, ...] and a leaf is (name, value).

Examples:
  echo \"['A', ['B', ('D', 3), ('E', 5)], ['C', ('F', 2), ('G', 9)]]\" > tree.txt
  minimax_a_b tree.txt --trace --svg key.svg
  minimax_a_b tree.txt --check \"A B D E C F\"
  minimax_a_b --random 3,2 --seed 7

Exit status: 0 answered, 1 the checked list differs, 2 bad usage or input.";

/// Searches a game tree with minimax and with alpha-beta, and shows the working
#[derive(Debug, Parser)]
#[command(name = "minimax_a_b", version, after_help = AFTER_HELP)]
pub(crate) struct Arguments {
    /// Files that hold one tree each, or - for standard input
    #[arg(value_name = "FILE", required_unless_present = "random")]
    pub(crate) files: Vec<PathBuf>,

    /// Who moves at the root
    #[arg(long, value_name = "PLAYER", default_value = "max", ignore_case = true)]
    root: Root,

    /// Cut only when alpha > beta, and not when they are equal
    #[arg(long)]
    strict: bool,

    /// Also print every step of alpha-beta
    #[arg(long)]
    pub(crate) trace: bool,

    /// Print JSON: one object, on one line, for each file
    #[arg(long)]
    pub(crate) json: bool,

    /// Draw the worked solution as SVG; - prints it in place of the result
    #[arg(long, value_name = "OUT")]
    pub(crate) svg: Option<PathBuf>,

    /// Draw the worked solution for Graphviz; - prints it in place of the result
    #[arg(long, value_name = "OUT")]
    pub(crate) dot: Option<PathBuf>,

    /// Compare a list of visited nodes with alpha-beta's, and explain the first difference
    #[arg(long, value_name = "NAMES", allow_hyphen_values = true)]
    pub(crate) check: Option<String>,

    /// Print a practice tree, in place of reading one
    #[arg(
        long,
        value_name = "DEPTH,BRANCHING",
        value_parser = shape,
        conflicts_with_all = ["files", "root", "strict", "trace", "json", "svg", "dot", "check"],
    )]
    pub(crate) random: Option<(usize, usize)>,

    /// The same seed gives the same practice tree [default: a new one, shown on standard error]
    #[arg(long, value_name = "N", conflicts_with = "files")]
    pub(crate) seed: Option<u64>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Root {
    Max,
    Min,
}

impl Arguments {
    pub(crate) fn rules(&self) -> Rules {
        let root = match self.root {
            Root::Max => Player::Max,
            Root::Min => Player::Min,
        };
        Rules::new().root(root).cutoff(if self.strict { Cutoff::Strict } else { Cutoff::OnTie })
    }
}

fn shape(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers = text.split_once(',');
    numbers
        .and_then(|(depth, branching)| depth.trim().parse().ok().zip(branching.trim().parse().ok()))
        .ok_or("expected two whole numbers, such as 3,2")
}
