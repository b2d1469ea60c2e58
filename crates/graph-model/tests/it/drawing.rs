use graph_model::{Algorithm, Edit, EditError, Exam, Figure, Options, Sheet};

use crate::{EXAMPLE, graph, only, work};

#[test]
fn a_graph_with_no_places_is_laid_out_with_room_for_everything() {
    for nodes in [6, 12, 20] {
        for placed in
            (Exam { nodes, count: 3, ..Exam::default() }).graphs(&Options::default()).unwrap()
        {
            let text = placed.to_string();
            let picture = graph(&text[..text.find("at(").unwrap()]).picture(None).unwrap();
            let labels =
                picture.arrows.iter().filter(|it| it.ends.is_some()).map(|it| (it.label_at, 12.0));
            let things = Vec::from_iter(
                picture.figures.iter().map(|it| (it.at, Figure::HEIGHT)).chain(labels),
            );
            for (at, &([x, y], size)) in things.iter().enumerate() {
                let is_clear = |&([u, v], other): &([f64; 2], f64)| {
                    (x - u).hypot(y - v) > (size + other) / 2.0
                };
                assert!(things[..at].iter().all(is_clear), "{text}");
            }
        }
    }
}

#[test]
fn names_stay_text() {
    let graph = graph("start '<b>&$\\\\x{'\ngoal G\n'<b>&$\\\\x{' -> G 1");
    let working = work(&graph, &only(Algorithm::AStar));
    let sheet = Sheet::new(vec![graph.clone()], &Options::default()).unwrap();
    let pictures = [graph.picture(Some(&working)).unwrap(), working.tree_picture().unwrap()];
    for page in pictures.iter().map(|it| it.svg()).chain([sheet.html(true).unwrap()]) {
        assert!(page.contains("&lt;b&gt;&amp;$") && !page.contains("<b>&"));
    }
    for tex in pictures.iter().map(|it| it.tikz()).chain([sheet.tikz(true).unwrap()]) {
        assert!(
            tex.contains(r"{\symbol{36}}{\symbol{92}}x{\symbol{123}}") && !tex.contains(r"\x{")
        );
    }
}

#[test]
fn a_question_gives_no_answer_away() {
    let sheet = Sheet::new(vec![graph(EXAMPLE)], &Options::default()).unwrap();
    for write in [Sheet::html, Sheet::tikz] {
        assert!(
            write(&sheet, true).unwrap().contains("S A C G")
                && !write(&sheet, false).unwrap().contains("S A")
        );
    }
}

#[test]
fn what_is_too_large_is_not_drawn() {
    let star = graph(&format!(
        "start S\ngoal n1\n{}",
        String::from_iter((0..600).map(|at| format!("S -> n{at}\n")))
    ));
    assert!(star.picture(None).unwrap_err().to_string().contains("100 nodes"));
    assert!(work(&star, &only(Algorithm::UniformCost)).tree_picture().is_err());
}

#[test]
fn a_drawing_changes_the_graph_and_leaves_the_other_nodes_where_they_were() {
    let before = graph(EXAMPLE);
    let edits = [
        Edit::Add([2, 20]),
        Edit::Join([0, 5], "0.5".into(), false),
        Edit::Goal(5),
        Edit::Remove(1),
        Edit::Move(4, [9, 20]),
    ];
    let after = edits.iter().fold(before.clone(), |it, edit| it.edited(edit).unwrap());
    let after = graph(&after.to_string());
    assert_eq!(work(&after, &only(Algorithm::UniformCost)).result(), "S D, cost 0.5");
    let start = |graph: &graph_model::Graph| graph.picture(None).unwrap().figures[0].at;
    assert_eq!(start(&after), start(&before));
    let beside = start(&before).map(|it| (it / 40.0) as i32 + 1);
    for (edit, error) in [
        (Edit::Add(beside), EditError::NoRoom),
        (Edit::Remove(0), EditError::Needed),
        (Edit::Goal(4), EditError::Needed),
        (Edit::Start(9), EditError::NoNode),
    ] {
        assert_eq!(before.edited(&edit), Err(error));
    }
}
