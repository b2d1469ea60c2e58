//! Holds README.md and docs/*.md to what the product does.
//!
//! In a `console` block, a line `$ COMMAND` must succeed in `sh`, and the lines under it are its
//! exact standard output, where a line `...` stands for any lines. A page's commands run in order,
//! beside a scratch copy of `fixtures/`. A `rust` block is a doctest, through `src/manual.rs`.
//! An `sh` block is not run: it is for what is slow, interactive or needs other data.

mod page;
#[cfg(unix)]
mod shell;

use std::path::{Path, PathBuf};

use page::Page;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The checkout whose pages and fixtures are used. `MANUAL` may name one of an earlier release.
fn manual() -> PathBuf {
    std::env::var_os("MANUAL").map_or_else(|| root().into(), PathBuf::from)
}

#[test]
#[cfg(unix)]
#[expect(clippy::print_stderr, reason = "a skipped test must say so")]
fn commands_print_what_the_manual_shows() {
    let path = shell::path_with_programs();
    let mut ran = 0;
    let mut faults = Vec::new();
    for page in Page::all() {
        let scratch = shell::scratch_with_fixtures();
        for example in page.examples() {
            let output = shell::run(example.command, scratch.path(), &path);
            let printed = String::from_utf8_lossy(&output.stdout);
            let errors = String::from_utf8_lossy(&output.stderr);
            if errors.contains("cannot be confined here: it takes") {
                eprintln!("skipped the rest of {}: {errors}", page.name);
                break;
            }
            if !output.status.success() || !example.shows(&printed) {
                faults.push(format!(
                    "{}:{}: $ {}\n{printed}{errors}({})",
                    page.name, example.line, example.command, output.status
                ));
            }
            ran += 1;
        }
    }
    assert!(ran > 0, "no command was found");
    assert!(faults.is_empty(), "the manual shows something else:\n\n{}", faults.join("\n\n"));
}

#[test]
fn every_page_with_rust_is_a_doctest() {
    let listed = include_str!("../../src/manual.rs");
    for page in Page::all().iter().filter(|page| page.has_rust()) {
        let line = format!("#[doc = include_str!(\"../../{}\")]", page.name);
        assert!(listed.contains(&line), "benches/src/manual.rs needs a module with {line}");
    }
}
