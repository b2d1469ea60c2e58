//! Building a student's program, and running it afresh as often as is needed.

mod checks;
mod own_files;
mod start;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{env, fs, io};

use crate::confine::Cage;
use crate::confine::tools::installation_of;
use crate::folder::{Allowance, SUBMISSION, Scratch};
use crate::process::Launch;
use crate::shell::{COMPILERS, Word, find_on_path, rewrite, words};
use crate::{Confinement, End, Error, Fault, Process, Submission, shell_word};

/// A build has this long, whatever the limit on a run, since a compiler's speed is not the student's.
const BUILD_TIME: Duration = Duration::from_secs(120);

/// How a program is built and run. Each command is for the system's shell, in the program's folder.
#[derive(Clone, Debug, Default)]
pub struct Commands {
    /// It runs once for each program. Every run then starts from the folder that it leaves.
    pub build: Option<String>,
    /// Each `{}` in it stands for a file that holds the input. Compilers at its start, as in
    /// `make && ./solver {}`, are taken as the build.
    pub run: String,
    /// The name and the text of each file that is added to a submission that lacks it.
    pub supplied: &'static [(&'static str, &'static str)],
}

/// Commands whose tools are known to be there, and a confinement that is known to hold.
#[derive(Clone, Debug)]
pub struct Harness {
    commands: Commands,
    cage: Option<Arc<Cage>>,
    private: Vec<PathBuf>,
}

/// One program, built and ready to run.
#[derive(Debug)]
pub struct Prepared {
    command: String,
    cage: Option<Arc<Cage>>,
    /// The files that each run gets a copy of, and the folder among them in which it starts. Without
    /// them, it runs in the current folder.
    files: Option<(Arc<Scratch>, PathBuf)>,
    fault: Option<Fault>,
}

/// One run of a program, to its end.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run {
    /// What it printed, if it ended well.
    pub output: Result<String, Fault>,
    /// The wall time from its start to its end.
    pub time: Duration,
}

impl Harness {
    /// Checks that the commands can run here.
    ///
    /// # Errors
    /// If a tool is missing, or programs cannot be confined and `confinement` does not waive that.
    pub fn new(commands: Commands, confinement: &Confinement) -> Result<Self, Error> {
        let Commands { build, run, supplied } = commands;
        let (build, run) = separate_build(build, &run);
        let [build, run] = [build.as_deref().unwrap_or(""), &run].map(|it| rewrite(it, anchored));
        let tools = [checks::tools(&build)?, checks::tools(&run)?].concat();
        let cage = if confinement.unconfined {
            None
        } else {
            let named =
                [words(&build), words(&run)].into_iter().flatten().filter_map(outside_program);
            let cage = Arc::new(Cage::new(confinement, &Vec::from_iter(named))?);
            checks::try_out(&cage, &tools)?;
            Some(cage)
        };
        let commands = Commands { build: Some(build).filter(|it| !it.is_empty()), run, supplied };
        Ok(Self { commands, cage, private: confinement.private_paths() })
    }

    /// Builds a submission's program. Without a submission, the program is what the commands name from
    /// the current folder. If it cannot be built, each of its runs has that [`Fault`].
    ///
    /// # Errors
    /// If the system fails, or `gives_up` says so.
    pub fn prepare(
        &self,
        submission: Option<&Submission>,
        gives_up: &dyn Fn() -> bool,
    ) -> Result<Prepared, Error> {
        let Commands { mut build, mut run, supplied } = self.commands.clone();
        let files = match submission {
            // A build may make the script.
            Some(submission) => start::check_script(submission, build.as_ref().unwrap_or(&run))
                .and_then(|()| start::find(submission, build.iter().chain([&run])))
                .map(Some),
            None if self.cage.is_none() => Ok(None),
            None => Ok(Some(own_files::gather(build.iter_mut().chain([&mut run]), &self.private)?)),
        };
        let fault = files.as_ref().err().cloned();
        let mut prepared =
            Prepared { command: run, cage: self.cage.clone(), files: files.unwrap_or(None), fault };
        if prepared.fault.is_none() && (build.is_some() || !supplied.is_empty()) {
            prepared.build(build.as_deref(), supplied, gives_up)?;
        }
        Ok(prepared)
    }
}

impl Prepared {
    /// Why it cannot run.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    /// Starts it, for talking to it a line at a time. Its standard error is held back.
    ///
    /// # Errors
    /// If the system fails, or it has a [`fault`](Self::fault).
    pub fn start(&self) -> io::Result<Process> {
        self.fault.clone().map_or(Ok(()), |fault| Err(io::Error::other(fault)))?;
        self.launch(&self.command, self.fresh_copy()?)
    }

    /// Runs it on an input, which it gets both on standard input and as a file of this name.
    ///
    /// # Errors
    /// If the system fails, or `gives_up` says so.
    pub fn run(
        &self,
        file_name: &str,
        input: &str,
        time_limit: Duration,
        gives_up: &dyn Fn() -> bool,
    ) -> Result<Run, Error> {
        if let Some(fault) = self.fault.clone() {
            return Ok(Run { output: Err(fault), time: Duration::ZERO });
        }
        let home = self.fresh_copy()?;
        let file = home.path().join(file_name);
        fs::write(&file, input)?;
        let command = self.command.replace("{}", &shell_word(&file.to_string_lossy()));
        finish(self.launch(&command, home)?, input, time_limit, gives_up)
    }

    fn build(
        &mut self,
        command: Option<&str>,
        supplied: &[(&str, &str)],
        gives_up: &dyn Fn() -> bool,
    ) -> Result<(), Error> {
        let home = self.fresh_copy()?;
        for (name, text) in supplied {
            let path = self.folder_in(&home).map(|folder| folder.join(name));
            path.filter(|it| it.symlink_metadata().is_err())
                .map_or(Ok(()), |it| fs::write(it, text))?;
        }
        if let Some(command) = command {
            let built = finish(self.launch(command, Arc::clone(&home))?, "", BUILD_TIME, gives_up)?;
            self.fault = built.output.err().map(|fault| Fault::Build(fault.into()));
        }
        if let Some((files, start)) = self.files.as_mut().filter(|_| self.fault.is_none()) {
            // The build may have put a link to anything in the place of a folder.
            let is_moved = start
                .ancestors()
                .any(|it| home.work().join(it).components().as_path().is_symlink());
            let built = Scratch::new()?;
            let mut allowance = SUBMISSION;
            let copied = match is_moved || !home.work().join(&*start).is_dir() {
                true => Err(io::Error::other("its folder is gone")),
                false => allowance.copy(&home.work(), &built.work()),
            };
            self.fault =
                copied.err().map(|error| Fault::Unusable(format!("once it is built, {error}")));
            *files = Arc::new(built);
        }
        Ok(())
    }

    fn fresh_copy(&self) -> io::Result<Arc<Scratch>> {
        let home = Scratch::new()?;
        if let Some((files, _)) = &self.files {
            // The files were within the limits when they were first copied.
            Allowance::new(u32::MAX.into(), u64::MAX).copy(&files.work(), &home.work())?;
        }
        Ok(Arc::new(home))
    }

    fn folder_in(&self, home: &Scratch) -> Option<PathBuf> {
        self.files.as_ref().map(|(_, start)| home.work().join(start))
    }

    fn launch(&self, command: &str, home: Arc<Scratch>) -> io::Result<Process> {
        let folder = self.folder_in(&home);
        let cage = self.cage.as_deref().map(|cage| (cage, home.path()));
        Process::launch(
            &Launch { command, folder: folder.as_deref(), cage },
            Some(Arc::clone(&home)),
        )
    }
}

fn finish(
    mut process: Process,
    input: &str,
    time_limit: Duration,
    gives_up: &dyn Fn() -> bool,
) -> Result<Run, Error> {
    process.send(input.into());
    process.close_input();
    let mut output = Vec::new();
    let end = loop {
        match process.line(time_limit, |_| gives_up()) {
            Ok(line) => output.extend(line),
            Err(end) => break end,
        }
    };
    let time = process.time();
    let output = match end {
        End::Exited(status) if status.success() => Ok(encoding_rs::UTF_8.decode(&output).0.into()),
        End::Exited(status) => Err(Fault::Crash(status, process.kill())),
        End::Timeout => Err(Fault::Timeout(time_limit)),
        End::Flood => Err(Fault::Flood),
        End::Excess(excess) => Err(Fault::Excess(excess)),
        End::Cancelled => return Err(Error::Cancelled),
    };
    Ok(Run { output, time })
}

/// Moves the compilers at the start of a command to the build. A confined program cannot make a file
/// executable, so what they make can run only from the next copy.
fn separate_build(mut build: Option<String>, command: &str) -> (Option<String>, String) {
    let after_cd = command.strip_prefix("cd ").and_then(|it| it.split_once("&&"));
    let mut run = after_cd.map_or(command, |(_, rest)| rest);
    let cd = &command[..command.len() - run.len()];
    let is_compiling = |step: &str| {
        let first = step.split_whitespace().next().unwrap_or("");
        COMPILERS.contains(&first) && !step.contains("{}") && !step.contains(['\'', '"', ';'])
    };
    while let Some((step, rest)) = run.split_once("&&").filter(|(step, _)| is_compiling(step)) {
        let step = format!("({cd}{step})");
        build = Some(build.map_or(step.clone(), |earlier| format!("{earlier} && {step}")));
        run = rest;
    }
    (build, format!("{cd}{run}"))
}

/// A path that would mean something else in another folder or with another `HOME`, made absolute.
fn anchored(word: &Word) -> Option<String> {
    let in_home = ["~/", "$HOME/"].iter().find_map(|home| word.text.strip_prefix(home));
    let path = match in_home {
        Some(rest) => Path::new(&env::var_os("HOME")?).join(rest),
        None => {
            let path = std::path::absolute(&word.text).ok().filter(|it| it.is_file())?;
            installation_of(Path::new(&word.text))?;
            path
        }
    };
    path.to_str().filter(|_| path.exists()).map(shell_word)
}

/// The tool on the `PATH`, or the program at an absolute path, that a word names.
fn outside_program(word: Word) -> Option<PathBuf> {
    let path = PathBuf::from(&word.text);
    if path.is_absolute() {
        return (installation_of(&path).is_some() || own_files::is_program(&path)).then_some(path);
    }
    find_on_path(&word.text).filter(|_| word.starts_command && !word.text.contains('/'))
}
