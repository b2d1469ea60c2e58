//! Submissions as they arrive.

use std::io::{Cursor, Write};

use coursework::{Class, Error, Intake};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::{class_of, folder_of};

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(contents).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// A line for each student, with their id, whether they were late, and their files.
fn listing(class: &Class) -> Vec<String> {
    let line = |it: &coursework::Submission| {
        let files =
            it.files().unwrap().iter().map(|file| file.to_string_lossy().replace('\\', "/"));
        let late = if it.student.is_late { " late" } else { "" };
        format!(
            "{} {:?}{late}: {}",
            it.student.name,
            it.student.id,
            Vec::from_iter(files).join(" ")
        )
    };
    class.submissions.iter().map(line).collect()
}

#[test]
fn a_download_from_canvas_is_sorted_by_student() {
    let work = zip(&[("hw/agent.py", b""), ("__MACOSX/hw/._agent.py", b"")]);
    let download = zip(&[
        ("byronada_LATE_11_901_agent-2.py", b""),
        ("byronada_LATE_11_902_pacman_io.py", b""),
        ("byronada_12_903_Agent (1).java", b""),
        ("hoppergrace_13_904_my work.zip", &work),
        ("o_neil_14_text.html", b""),
        ("LATE_anon_x7Kp2_905_1_2_notes-1.txt", b""),
    ]);
    let folder = folder_of(&[("submissions.zip", download)]);
    let class = Class::read(&folder.path().join("submissions.zip"), &Intake::default()).unwrap();
    let expected = [
        r#"anon_x7Kp2 Some("x7Kp2") late: 1_2_notes-1.txt"#,
        r#"byronada Some("11") late: agent.py pacman_io.py"#,
        r#"byronada Some("12"): Agent.java"#,
        r#"hoppergrace Some("13"): my work/hw/agent.py"#,
        r#"o_neil Some("14"): text.html"#,
    ];
    assert_eq!(listing(&class), expected);
    assert_eq!(class.remarks[0], "byronada: agent-2.py is taken as agent.py");
}

#[test]
fn folders_are_students_and_all_else_is_mentioned() {
    let class = class_of(&[
        ("wrapper/ada/a.py", ""),
        ("wrapper/ada/old/a.py", ""),
        ("wrapper/Bob Lee_77_assignsubmission_file/b.py", ""),
        ("wrapper/cy.tar.gz", ""),
        ("wrapper/dee.zip", "no zip"),
        ("wrapper/stray.py", ""),
        ("wrapper/.hidden/a.py", ""),
        ("wrapper/eve_1_2_a-1.py", ""),
        ("wrapper/eve_1_3_a-2.py", ""),
    ]);
    assert_eq!(listing(&class)[..2], [r#"Bob Lee Some("77"): b.py"#, "ada None: a.py old/a.py"]);
    assert_eq!(class.submissions.len(), 5);
    for words in [
        ".hidden is left",
        "stray.py is left",
        "cy.tar.gz is not",
        "dee.zip is not",
        "eve: a-1.py is not",
        "eve: a-2.py is taken",
        "ada: a.py is in 2 folders",
    ] {
        assert!(class.remarks.iter().any(|it| it.contains(words)), "{words}: {:?}", class.remarks);
    }
}

#[test]
fn one_students_work_needs_no_folder_of_its_own() {
    assert_eq!(class_of(&[("a.py", ""), ("b.py", "")]).submissions.len(), 1);
    let folder = folder_of(&[("a.py", ""), ("lib/b.py", "")]);
    let intake = Intake { student: Some("Ada".into()), ..Intake::default() };
    assert_eq!(listing(&Class::read(folder.path(), &intake).unwrap()), ["Ada None: a.py lib/b.py"]);
    let empty = tempfile::tempdir().unwrap();
    assert!(matches!(Class::read(empty.path(), &intake), Err(Error::NoSubmissions(_))));
}

#[test]
fn a_zip_file_writes_nothing_outside_its_folder() {
    let class = class_of(&[("ada.zip", zip(&[("../../escape.py", b"")]))]);
    assert!(class.remarks[0].contains("leads outside"), "{:?}", class.remarks);
}

#[test]
fn a_submission_past_the_limit_spoils_no_other() {
    let folder = folder_of(&[("ada/big", ""), ("bob/a.py", "")]);
    std::fs::File::create(folder.path().join("ada/big")).unwrap().set_len(257 << 20).unwrap();
    let class = Class::read(folder.path(), &Intake::default()).unwrap();
    assert!(class.submissions[0].files().unwrap_err().to_string().contains("256 MiB"));
    assert!(class.submissions[1].files().is_ok());
}

#[test]
#[cfg(unix)]
fn a_link_in_a_submission_is_not_read() {
    let folder = folder_of(&[("ada/own.txt", ""), ("bob/answer.txt", "value: 8")]);
    let link = folder.path().join("ada/answer.txt");
    std::os::unix::fs::symlink(folder.path().join("bob/answer.txt"), link).unwrap();
    let class = Class::read(folder.path(), &Intake::default()).unwrap();
    assert_eq!(listing(&class)[0], "ada None: own.txt");
}
