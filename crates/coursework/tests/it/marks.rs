//! Gradebooks, and Gradescope's results.

use coursework::{Item, Marks, Student, gradebook};
use serde_json::{Value, json};

fn marks() -> Marks {
    let item = |name: &str, points, feedback: &str| Item {
        name: name.into(),
        points,
        out_of: 1.0,
        feedback: feedback.into(),
        note: if points == 0.0 { "secret" } else { "" }.into(),
    };
    let student = Student {
        name: "=1+1, \"Zoë\"\n".into(),
        id: Some("7".into()),
        is_late: true,
        remarks: Vec::new(),
    };
    Marks::new(student, vec![item("A", 1.0, ""), item("B", 0.0, "<b>no"), item("C", 0.0, "<b>no")])
}

#[test]
fn a_gradebook_keeps_names_as_text() {
    let expected = "student,id,points,out_of,late,feedback,teacher_notes\r\n\
                    \"'=1+1, \"\"Zoë\"\"\\n\",7,1,3,yes,B to C: <b>no,B to C: secret\r\n";
    assert_eq!(gradebook(&[marks()]), expected);
}

#[test]
fn gradescope_gets_scaled_points_and_no_note() {
    let mut marks = marks();
    marks.scale_to(10.0);
    let results: Value = marks.gradescope().parse().unwrap();
    assert_eq!((&results["score"], marks.out_of()), (&json!(3.33), 10.0));
    let second = json!({ "name": "B", "score": 0.0, "max_score": 3.33, "output": "<b>no" });
    assert_eq!((&results["tests"][1], &results["test_output_format"]), (&second, &json!("text")));
    assert!(!marks.gradescope().contains("secret"));
}
