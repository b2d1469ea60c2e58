//! The conventions of `docs/compatibility.md`, as tests that each program takes in.

use crate::Shell;

/// Makes a test of each convention, for the program that `$subject` describes.
#[macro_export]
macro_rules! test_conventions {
    ($subject:expr) => {
        $crate::test_conventions!($subject =>
            a_file_that_the_shell_opened_is_added_to
            a_dangling_link_is_written_through
            one_file_under_two_names_is_refused
            outputs_may_share_a_device
            a_file_on_standard_input_is_not_overwritten
            a_hard_link_keeps_the_old_contents_and_the_mode_stays
            a_signal_leaves_the_old_file_and_no_other
            a_closed_pipe_costs_no_other_output
            help_that_cannot_be_written_is_a_failure
            an_input_too_large_for_memory_is_refused
        );
    };
    ($subject:expr => $($test:ident)*) => {
        $(#[test] fn $test() { $subject.$test() })*
    };
}

/// A program, with a command of it that reads one file and can write two.
#[derive(Debug)]
pub struct Subject {
    /// A path from `CARGO_BIN_EXE_*`.
    pub program: &'static str,
    /// The command, up to its input.
    pub command: &'static str,
    /// A good input.
    pub input: &'static str,
    /// The flag that it has beside `--svg` for writing a file.
    pub other_flag: &'static str,
    /// What it says of an input of 200 MB that there is no memory for.
    pub too_large: &'static str,
}

#[allow(missing_docs, reason = "each is a test, whose name says what it checks")]
impl Subject {
    /// A shell, and the command up to the name of its SVG file.
    fn start(&self) -> (Shell, String) {
        (Shell::new(self.program), format!("{} {} --svg", self.command, self.input))
    }

    pub fn a_file_that_the_shell_opened_is_added_to(&self) {
        let (shell, svg) = self.start();
        shell.run("ln -s /dev/stdout link").succeeds();
        for output in ["/dev/stdout >>", "/dev/stderr 2>>", "/dev/fd/3 3>>", "link >>", "log >>"] {
            shell.run(&format!("echo before > log; {svg} {output} log")).succeeds();
            let log = shell.read("log");
            assert!(log.starts_with("before\n") && log.contains("</svg>"), "{output}");
        }
    }

    pub fn a_dangling_link_is_written_through(&self) {
        let (shell, svg) = self.start();
        shell.run("mkdir d; ln -s d/second first; ln -s target d/second").succeeds();
        shell.run(&format!("{svg} first && test -L first -a -L d/second")).succeeds();
        assert!(shell.read("d/target").contains("</svg>"));
        shell.run(&format!("ln -s loop loop; {svg} loop")).ends(2, "form a loop");
        shell.run(&format!("ln -s nowhere/x lost; {svg} lost")).ends(2, "no such folder");
    }

    pub fn one_file_under_two_names_is_refused(&self) {
        let (shell, svg) = self.start();
        let other = self.other_flag;
        shell.run("mkdir d; ln -s . here; ln -s x link").succeeds();
        for (first, second) in
            [("x", "d/../x"), ("x", "here/x"), ("x", "link"), ("-", "/dev/stdout")]
        {
            shell.run(&format!("{svg} {first} {other} {second}")).ends(2, "cannot both go to");
        }
        shell.run("test ! -e x").succeeds();
    }

    pub fn outputs_may_share_a_device(&self) {
        let (shell, svg) = self.start();
        let other = self.other_flag;
        shell.run(&format!("{svg} /dev/null {other} /dev/null")).succeeds();
        shell.run(&format!("{svg} - {other} /dev/null > /dev/null")).succeeds();
    }

    pub fn a_file_on_standard_input_is_not_overwritten(&self) {
        let shell = Shell::new(self.program);
        let Self { command, input, .. } = self;
        let before = shell.read(input);
        shell.run(&format!("cp {input} x; {command} - --svg x < x")).ends(2, "is an input");
        assert_eq!(shell.read("x"), before);
    }

    pub fn a_hard_link_keeps_the_old_contents_and_the_mode_stays(&self) {
        let (shell, svg) = self.start();
        shell.run(&format!("echo old > x; chmod 640 x; ln x twin; {svg} x")).succeeds();
        assert!(shell.read("x").contains("</svg>") && shell.read("twin") == "old\n");
        assert_eq!(shell.run("find x -perm 640").succeeds(), "x\n");
    }

    /// A limit on the size of files sends its signal at a known moment: in the middle of the write.
    pub fn a_signal_leaves_the_old_file_and_no_other(&self) {
        let (shell, svg) = self.start();
        let run = shell.run(&format!("mkdir d; echo old > d/x; (ulimit -c 0 -f 1; {svg} d/x)"));
        assert_ne!(run.status, 0);
        assert_eq!(shell.run("ls -A d; cat d/x").succeeds(), "x\nold\n");
    }

    pub fn a_closed_pipe_costs_no_other_output(&self) {
        let (shell, svg) = self.start();
        let other = self.other_flag;
        for (outputs, file) in [(format!("- {other} a"), "a"), (format!("b {other} -"), "b")] {
            let run = shell.run_unread(&format!("{svg} {outputs}"));
            assert_eq!((run.status, run.err.as_str()), (0, ""));
            assert!(!shell.read(file).is_empty());
        }
    }

    pub fn help_that_cannot_be_written_is_a_failure(&self) {
        let shell = Shell::new(self.program);
        let name = self.command.split(' ').next().unwrap();
        for flag in ["--help", "--version", "--completions bash"] {
            shell.run_unread(&format!("{name} {flag}")).succeeds();
            // Other systems have no full device.
            if cfg!(target_os = "linux") {
                shell.run(&format!("{name} {flag} > /dev/full")).ends(2, "cannot write");
            }
        }
    }

    pub fn an_input_too_large_for_memory_is_refused(&self) {
        // Other systems do not enforce this limit.
        if cfg!(target_os = "linux") {
            let script = format!("truncate -s 200M big; ulimit -v 150000; {} big", self.command);
            Shell::new(self.program).run(&script).ends(2, self.too_large);
        }
    }
}
