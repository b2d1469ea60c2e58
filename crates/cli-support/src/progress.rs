//! Progress on standard error. It shows only on a terminal, and clears itself when dropped.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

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
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}
