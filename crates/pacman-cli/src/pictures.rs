//! The flags that draw a game into a file.

use std::path::{Path, PathBuf};

use clap::Args;
use cli_support::{Failure, write_file};
use pacman_engine::Replay;

#[derive(Debug, Args)]
pub(crate) struct Pictures {
    /// Draw both paths in this file, or - for standard output
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,

    /// Animate the game in this file, or - for standard output
    #[arg(long, value_name = "OUT")]
    gif: Option<PathBuf>,
}

impl Pictures {
    /// Whether a picture takes the place of the usual output. `is_taken` says that another flag
    /// has asked for it.
    pub(crate) fn take_stdout(&self, is_taken: bool) -> Result<bool, Failure> {
        let files = [&self.svg, &self.gif].into_iter().flatten();
        let takers = files.filter(|file| *file == Path::new("-")).count();
        if takers + usize::from(is_taken) > 1 {
            return Err(Failure::new(
                "only one of --svg, --gif, --json and --watch can have standard output",
            ));
        }
        if self.svg.is_some() && self.svg == self.gif {
            return Err(Failure::new("--svg and --gif name the same file"));
        }
        Ok(takers > 0)
    }

    pub(crate) fn write(&self, replay: &Replay) -> Result<(), Failure> {
        if let Some(file) = &self.svg {
            write_file(file, pacman_report::paths_svg(replay))?;
        }
        self.gif.as_ref().map_or(Ok(()), |file| write_file(file, pacman_report::gif(replay)))
    }
}
