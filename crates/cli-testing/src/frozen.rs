//! Holds a program to what each release of it printed. `fixtures/frozen/README.md` has the format.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use serde_json::{Deserializer, Value};

use crate::shell::FIXTURES;
use crate::{Run, Shell};

/// Runs every frozen command of `program`, a path from `CARGO_BIN_EXE_*`.
///
/// With `FREEZE` set to a version, it writes that version's outputs down instead.
pub fn check(program: &str) {
    let name = Path::new(program).file_name().unwrap().to_str().unwrap();
    let file = format!("{name}.txt");
    let releases = Path::new(FIXTURES).join("frozen");
    if let Ok(version) = env::var("FREEZE") {
        let shell = Shell::new(program);
        let found = shell.run(&format!("{name} --version")).succeeds();
        assert_eq!(found.trim(), format!("{name} {version}"), "PROGRAMS must hold that release");
        return freeze(&shell, &releases.join(version).join(file));
    }

    let mut ran = 0;
    let mut faults = Vec::new();
    for release in releases.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if !release.is_dir() {
            continue;
        }
        let shell = Shell::new(program);
        let text = fs::read_to_string(release.join(&file)).unwrap();
        for case in cases(&text) {
            if let Err(fault) = case.compare(&shell.run(case.command)) {
                let version = release.file_name().unwrap().to_string_lossy();
                faults.push(format!("{version}: $ {}\n{fault}", case.command));
            }
            ran += 1;
        }
    }
    assert!(ran > 0, "no frozen command was found");
    assert!(faults.is_empty(), "a release's promise is broken:\n\n{}", faults.join("\n\n"));
}

fn freeze(shell: &Shell, path: &Path) {
    let old = fs::read_to_string(path).unwrap();
    let mut new = String::new();
    let mut cases = cases(&old).into_iter();
    for line in old.lines().filter(|line| !line.starts_with(['|', '='])) {
        writeln!(new, "{line}").unwrap();
        if line.starts_with('?') {
            let case = cases.next().unwrap();
            let Run { status, out, .. } = shell.run(case.command);
            for line in out.lines() {
                writeln!(new, "|{}{line}", if line.is_empty() { "" } else { " " }).unwrap();
            }
            writeln!(new, "= {status}").unwrap();
        }
    }
    fs::write(path, new).unwrap();
}

#[derive(Default)]
struct Case<'a> {
    command: &'a str,
    rule: &'a str,
    out: String,
    status: Option<i32>,
}

fn cases(text: &str) -> Vec<Case<'_>> {
    let mut cases = Vec::new();
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (mark, rest) = line.split_once(' ').unwrap_or((line, ""));
        match (mark, cases.last_mut()) {
            ("$", _) => cases.push(Case { command: rest, ..Case::default() }),
            ("?", Some(case)) => case.rule = rest,
            ("|", Some(case)) => writeln!(case.out, "{rest}").unwrap(),
            ("=", Some(case)) => case.status = Some(rest.parse().unwrap()),
            _ => panic!("{line:?} is no line of a frozen command"),
        }
    }
    cases
}

impl Case<'_> {
    fn compare(&self, run: &Run) -> Result<(), String> {
        let status = self.status.ok_or("it has not been frozen")?;
        if run.status != status {
            return Err(format!("the status was {status}, and is {}\n{}", run.status, run.err));
        }
        match self.rule.split(' ').collect::<Vec<_>>()[..] {
            ["text"] if run.out == self.out => Ok(()),
            ["text"] => Err(format!("it printed\n{}and prints\n{}", self.out, run.out)),
            ["lines"] => {
                let lost = self.out.lines().find(|&old| run.out.lines().all(|new| new != old));
                lost.map_or(Ok(()), |line| Err(format!("{line:?} is gone")))
            }
            ["json"] => compare_json(&self.out, &run.out, &[]),
            ["json", "except", ref free @ ..] => compare_json(&self.out, &run.out, free),
            _ => Err(format!("{:?} is no rule", self.rule)),
        }
    }
}

fn compare_json(old: &str, new: &str, free: &[&str]) -> Result<(), String> {
    let parse =
        |text| Deserializer::from_str(text).into_iter::<Value>().collect::<Result<Value, _>>();
    let old_values = parse(old).unwrap();
    let new_values = parse(new).map_err(|e| e.to_string())?;
    let is_a_line_each = |text: &str, values: &Value| {
        values.as_array().is_some_and(|values| values.len() == text.lines().count())
    };
    if is_a_line_each(old, &old_values) && !is_a_line_each(new, &new_values) {
        return Err("it no longer prints one value on each line".into());
    }
    keeps(&old_values, &new_values, free, false)
}

/// Whether `new` has all that `old` has. Under a `free` key only keys and types must stay.
fn keeps(old: &Value, new: &Value, free: &[&str], is_free: bool) -> Result<(), String> {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => old.iter().try_for_each(|(key, old)| {
            let new = new.get(key).ok_or_else(|| format!("the key {key:?} is gone"))?;
            let is_free = is_free || free.contains(&key.as_str());
            keeps(old, new, free, is_free).map_err(|fault| format!("{key}: {fault}"))
        }),
        (Value::Array(old), Value::Array(new))
            if old.len() == new.len() || (is_free && !new.is_empty()) =>
        {
            old.iter().zip(new).try_for_each(|(old, new)| keeps(old, new, free, is_free))
        }
        (Value::Number(_), Value::Number(_)) | (Value::String(_), Value::String(_)) if is_free => {
            Ok(())
        }
        _ if old == new => Ok(()),
        _ => Err(format!("{old} has become {new}")),
    }
}

#[test]
fn json_may_gain_keys_and_change_free_values_but_nothing_else() {
    let old = r#"{"count": 5, "stats": {"nodes": 9}, "moves": [{"car": "A"}]}"#;
    let allows = |from, to| compare_json(old, &old.replace(from, to), &["stats"]).is_ok();
    assert!(allows("5", r#"5, "added": 1"#) && allows("9", "8"));
    let breaks = [("5", "6"), ("9", r#""9""#), ("nodes", "n"), ("car", "c"), ("}]", "}, 1]")];
    for (from, to) in breaks.into_iter().chain([("5,", "5,\n")]) {
        assert!(!allows(from, to), "{from} -> {to}");
    }
}
