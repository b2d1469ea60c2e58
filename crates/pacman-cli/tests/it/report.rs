//! `report`, and the pictures of `replay`.

use std::fs;

use crate::{YARD, assert_says, folder_of, run, run_in};

#[test]
fn the_same_options_and_words_give_the_same_report() {
    let folder = tempfile::tempdir().unwrap();
    let report = |flags: &str, notes: &str| {
        fs::write(folder.path().join("notes.txt"), notes).unwrap();
        let run =
            run_in(&folder, &format!("report --map - --notes notes.txt --out r.pdf {flags}"), YARD);
        assert_eq!((run.status, run.errors.as_str()), (0, ""));
        fs::read(folder.path().join("r.pdf")).unwrap()
    };
    let plain = report("--turns 40", "One.\n\nTwo.\n");
    assert!(plain.starts_with(b"%PDF"));
    let windows = "\u{feff}One. \r\n\r\nTwo.";
    assert!(plain == report("--jobs 1 --turns=40 --agent behavior-tree", windows));
    assert!(plain == report("--turns 40", "One.\r\rTwo.\r"));
    assert!(plain != report("--turns 40", "Other words."));
}

#[test]
fn a_character_that_the_font_lacks_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    let run = run_in(&folder, "report --map - --turns 5 --author 李 --out r.pdf", YARD);
    assert_eq!(run.status, 0);
    assert_says(&run.errors, "font lacks \"李\"");
}

#[test]
fn a_failed_report_leaves_the_old_one() {
    let folder = folder_of(&[("r.pdf", "old")]);
    run_in(&folder, "report --map - --agent-command exit --out r.pdf", YARD)
        .assert_fails(2, "the agent failed to start");
    run_in(&folder, "report --notes absent.txt --out r.pdf", "").assert_fails(2, "absent.txt");
    assert_eq!(fs::read_to_string(folder.path().join("r.pdf")).unwrap(), "old");
}

#[test]
fn an_input_is_never_overwritten() {
    let folder = folder_of(&[("a", YARD)]);
    for command in ["report --map a --out ./a", "report --notes a --out a", "replay a --gif a"] {
        run_in(&folder, command, "").assert_fails(2, "a is an input");
    }
}

#[test]
fn standard_input_serves_one_file() {
    run("report --map - --notes - --out -", YARD).assert_fails(2, "only one of --map, --notes");
}

#[test]
fn a_record_is_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let record = run("play --map - --turns 9 --json", YARD).out;
    assert!(run_in(&folder, "replay - --svg a.svg --gif a.gif", &record).out.contains("score"));
    assert!(fs::read(folder.path().join("a.gif")).unwrap().starts_with(b"GIF89a"));
    let svg = fs::read_to_string(folder.path().join("a.svg")).unwrap();
    assert_eq!(run("replay - --svg -", &record).out, svg);
    run("replay - --svg - --json", &record).assert_fails(2, "only one of");
    run_in(&folder, "replay - --svg a --gif a", &record).assert_fails(2, "cannot both go to a");
}

#[test]
fn watching_needs_a_terminal() {
    run("play --watch", "").assert_fails(2, "--watch needs a terminal");
    let record = run("play --map - --turns 9 --json", YARD).out;
    run("replay - --watch", record).assert_fails(2, "--watch needs a terminal");
}

#[test]
fn markdown_notes_parts_and_figures_are_written() {
    let folder = folder_of(&[("n.MD", "# Design\nMine.\n# Pahts\nLost?")]);
    let command =
        "report --map - --turns 9 --name Ann --notes n.MD --parts p --figures f --out r.pdf";
    let run = run_in(&folder, command, YARD);
    assert!(run.status == 0 && run.errors.contains("\"Pahts\" names no part"), "{}", run.errors);
    for file in ["r.pdf", "p/0-summary.pdf", "p/8-notes.pdf", "f/figure-1.svg", "f/table-1.csv"] {
        assert!(folder.path().join(file).is_file(), "{file}");
    }
    run_in(&folder, "report --font n.MD --out r.pdf", "")
        .assert_fails(2, "n.MD: this is not a font");
}

#[test]
fn images_come_only_from_the_folder_of_the_notes() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let record = run("play --map - --json", YARD).out;
    fs::create_dir_all(path("bot/sub")).unwrap();
    for file in ["bot/sub/own.gif", "other.gif"] {
        assert_eq!(run_in(&folder, &format!("replay - --gif {file}"), &record).status, 0);
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink("../other.gif", path("bot/link.gif")).unwrap();
    let report = |address: &str| {
        fs::write(path("bot/n.md"), format!("![A game]({address})")).unwrap();
        let run = run_in(&folder, "report --map - --turns 3 --notes bot/n.md --out r.pdf", YARD);
        assert_eq!(run.status, 0);
        (fs::read(path("r.pdf")).unwrap().windows(8).any(|it| it == b"/XObject"), run.errors)
    };
    assert_eq!(report("sub/own.gif"), (true, String::new()));
    for (address, cause) in [
        ("../other.gif", "only the notes' folder is read"),
        ("link.gif", if cfg!(unix) { "it leads out" } else { "" }),
        ("sub", "it is not an ordinary file"),
        ("n.md", "it is not a PNG"),
    ] {
        let (is_shown, errors) = report(address);
        let warning = format!("the image {address:?} is not shown: {cause}");
        assert!(!is_shown && errors.contains(&warning), "{errors}");
    }
}
