//! The flags that write a game into a file.

use std::path::PathBuf;

use clap::Args;
use cli_support::{Failure, is_standard_stream, output_file, write_file};
use pacman_agents::external::transcript;
use pacman_engine::Replay;

#[derive(Debug, Args)]
pub(crate) struct Pictures {
    /// Draw both paths in this file, or - for standard output
    #[arg(long, value_name = "OUT", value_parser = output_file(&["svg", "xml"]))]
    svg: Option<PathBuf>,

    /// Animate the game in this file, or - for standard output
    #[arg(long, value_name = "OUT", value_parser = output_file(&["gif"]))]
    gif: Option<PathBuf>,

    /// Write a web page that plays the game, or - for standard output
    #[arg(long, value_name = "OUT", value_parser = output_file(&["html", "htm"]))]
    html: Option<PathBuf>,

    /// Write the lines that the agent was sent, to feed it under a debugger
    #[arg(long, value_name = "OUT", value_parser = output_file(&["jsonl", "txt"]))]
    transcript: Option<PathBuf>,
}

impl Pictures {
    pub(crate) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.svg, &self.gif, &self.html, &self.transcript].into_iter().flatten()
    }

    /// Whether a picture takes the place of the usual output. `is_taken` says that another flag
    /// has asked for it.
    pub(crate) fn take_stdout(&self, is_taken: bool) -> Result<bool, Failure> {
        let takers = self.files().filter(|file| is_standard_stream(file)).count();
        if takers + usize::from(is_taken) > 1 {
            return Err(Failure::new(
                "only one of --svg, --gif, --html, --transcript, --json and --watch can have standard output",
            ));
        }
        Ok(takers > 0)
    }

    pub(crate) fn write(&self, replay: &Replay) -> Result<(), Failure> {
        if let Some(file) = &self.svg {
            write_file(file, pacman_report::paths_svg(replay))?;
        }
        if let Some(file) = &self.html {
            write_file(file, pacman_report::player_html(replay))?;
        }
        if let Some(file) = &self.transcript {
            write_file(file, transcript(replay))?;
        }
        self.gif.as_ref().map_or(Ok(()), |file| write_file(file, pacman_report::gif(replay)))
    }
}
