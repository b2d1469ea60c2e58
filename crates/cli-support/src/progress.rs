//! Progress on standard error. It shows only on a terminal, and clears itself when dropped.

use std::io;

use console::Term;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle, TermLike};

const REDRAWS_A_SECOND: u8 = 20;

/// For work of unknown length. It appears with its first message.
pub fn spinner() -> ProgressBar {
    styled(ProgressBar::new_spinner(), "{spinner} {elapsed} {wide_msg}")
}

/// For work of `steps` steps.
pub fn progress_bar(steps: u64) -> ProgressBar {
    styled(ProgressBar::new(steps), "{bar:24} {pos}/{len} {wide_msg}")
}

fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| bar.style());
    if !bar.is_hidden() {
        let terminal = Box::new(WithMargin(Term::buffered_stderr()));
        bar.set_draw_target(ProgressDrawTarget::term_like_with_hz(terminal, REDRAWS_A_SECOND));
    }
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}

/// A terminal less its last columns. `indicatif` pads a line to the full width, so an echoed `^C`
/// would wrap, and the wrong line would be cleared.
#[derive(Debug)]
struct WithMargin(Term);

impl TermLike for WithMargin {
    fn width(&self) -> u16 {
        self.0.width().saturating_sub("^C^C".len() as u16).max(1)
    }

    fn move_cursor_up(&self, lines: usize) -> io::Result<()> {
        self.0.move_cursor_up(lines)
    }

    fn move_cursor_down(&self, lines: usize) -> io::Result<()> {
        self.0.move_cursor_down(lines)
    }

    fn move_cursor_right(&self, columns: usize) -> io::Result<()> {
        self.0.move_cursor_right(columns)
    }

    fn move_cursor_left(&self, columns: usize) -> io::Result<()> {
        self.0.move_cursor_left(columns)
    }

    fn write_line(&self, line: &str) -> io::Result<()> {
        self.0.write_line(line)
    }

    fn write_str(&self, text: &str) -> io::Result<()> {
        self.0.write_str(text)
    }

    fn clear_line(&self) -> io::Result<()> {
        self.0.clear_line()
    }

    fn flush(&self) -> io::Result<()> {
        self.0.flush()
    }
}
