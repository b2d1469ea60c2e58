//! The files that the crate writes.

use pacman_agents::{AgentKind, GhostChoice, TournamentError};
use pacman_engine::{
    Agent, Design, Game, GhostKind, Move, Record, Rules, Runner, Technique, from_fn,
};
use pacman_report::{Font, Notes, Remark, ReportError, Study, design_svg, paths_svg, player_html};

fn corridor(turns: u16) -> Game {
    Game::new("P.o.....\n########\n.......G".parse().unwrap(), Rules::default().turns(turns))
}

fn walk_east(name: &str, turns: u16) -> Record {
    Runner::new(&corridor(turns), from_fn(name, |_| Move::E), GhostKind::Random).finish().unwrap()
}

#[test]
fn a_report_has_the_same_bytes_on_any_number_of_threads() {
    let pdf = |jobs: usize| {
        let mut study = Study::new(&corridor(30));
        study.options.jobs = Some(jobs);
        study.report.author = Some("Zoë 李".into());
        study.run().unwrap().pdf().unwrap()
    };
    let one = pdf(1);
    assert!(one == pdf(3));
    assert_eq!(one.remarks, [Remark::MissingCharacters("李".into())]);
}

#[test]
fn a_ghost_of_your_own_plays_the_main_game() {
    let mut study = Study::new(&corridor(5));
    study.ghost = GhostChoice::own(|| from_fn("statue", |_| Move::Stay));
    study.options.seed = 9;
    let report = study.run().unwrap();
    assert_eq!((report.record().ghost.as_str(), report.record().seed), ("statue", 9));
}

#[test]
fn a_study_can_be_cancelled() {
    let study = Study::new(&corridor(5));
    let result = study.run_observed(|_, _| study.options.cancel.cancel());
    assert!(matches!(result, Err(ReportError::Games(TournamentError::Cancelled))));
}

#[test]
fn a_name_stays_text_in_an_svg() {
    let record = walk_east("<script>&\u{1b}李", 3);
    let svg = paths_svg(&record.replay().unwrap());
    assert!(svg.contains("&lt;script&gt;&amp;[U+001B]李 against random"), "{svg}");
    assert!(svg.contains("4 points, 4 of 16 squares, still free after turn 3"));
}

#[test]
fn a_design_is_drawn_if_it_is_a_graph() {
    let design = Agent::design(&AgentKind::Fsm.agent(true)).unwrap();
    let svg = design_svg(&design).unwrap();
    assert!(design.nodes.iter().all(|node| svg.contains(&format!("\n{}\n", node.id))));
    assert_eq!(design_svg(&Design::new(Technique::Other, "", [], [])), None);
}

/// The whole picture after each frame, as palette indices, and its width.
fn film(record: &Record) -> (Vec<Vec<u8>>, usize) {
    let bytes = pacman_report::gif(&record.replay().unwrap());
    let mut decoder = gif::Decoder::new(bytes.as_slice()).unwrap();
    let width = usize::from(decoder.width());
    let mut screen = vec![0; width * usize::from(decoder.height())];
    let mut film = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let pixels = screen[usize::from(frame.top) * width..].iter_mut().zip(&*frame.buffer);
        pixels.filter(|it| Some(*it.1) != frame.transparent).for_each(|(old, new)| *old = *new);
        film.push(screen.clone());
    }
    (film, width)
}

#[test]
fn an_animation_follows_pacman_turn_by_turn() {
    let (film, width) = film(&walk_east("east", 6));
    let cell = width / 10;
    let on_body = |column: usize| (cell + cell / 2) * width + column * cell + cell / 4;
    let yellow = film[0][on_body(1)];
    assert_eq!(film.len(), 7);
    for (turn, screen) in film.iter().enumerate() {
        let columns: Vec<_> = (0..10).filter(|&x| screen[on_body(x)] == yellow).collect();
        assert_eq!(columns, [turn + 1]);
    }
}

#[test]
fn a_long_game_is_sampled_up_to_its_last_turn() {
    assert_eq!(film(&walk_east("east", 1001)).0.len(), 502);
}

#[test]
fn a_font_of_your_own_sets_what_ours_cannot() {
    let mut study = Study::new(&corridor(5));
    study.report.rivals.clear();
    study.report.author = Some("سلام עולם 李".into());
    let remarks = |study: &Study<'_>| study.run().unwrap().pdf().unwrap().remarks;
    let before = remarks(&study);
    assert!(matches!(&before[..], [Remark::MissingCharacters(it)] if it.chars().count() == 9));
    study.report.fonts.push(Font::new(dejavu::sans::regular().to_vec()).unwrap());
    assert_eq!(remarks(&study), [Remark::MissingCharacters("李".into())]);
    assert!(Font::new(dejavu::sans::regular()[..100].to_vec()).is_err());
}

#[test]
fn a_report_divides_into_parts_figures_and_tables() {
    let mut study =
        Study::new(&corridor(9)).own_agent(|| from_fn("=cmd", |_| Move::E.because("@why")));
    study.report.rivals.clear();
    study.report.notes = Notes::plain("Thanks.");
    let report = study.run().unwrap();
    let parts = report.parts().unwrap();
    assert_eq!((parts.len(), &*parts[2].name, &*parts[8].name), (9, "2-design.pdf", "8-notes.pdf"));
    assert!(parts.iter().all(|part| part.bytes.starts_with(b"%PDF")));

    let files = report.figures();
    let text = |suffix| {
        let files = files.iter().filter(move |file| file.name.ends_with(suffix));
        files.map(|file| String::from_utf8(file.bytes.clone()).unwrap())
    };
    assert!(text(".svg").count() > 5 && text(".svg").all(|svg| svg.starts_with("<svg")));
    let tables: String = text(".csv").collect();
    assert!(tables.contains("\n'=cmd,8,") && tables.contains("\n'@why,undeclared,9,"), "{tables}");
}

#[test]
fn the_player_keeps_a_seed_exact_and_words_as_text() {
    let agent = from_fn("<b>{title}", |_| Move::E.because("</script><!--"));
    let record =
        Runner::new(&corridor(3), agent, GhostKind::Random).seed(u64::MAX).finish().unwrap();
    let html = player_html(&record.replay().unwrap());
    assert!(html.contains("Seed 18446744073709551615."));
    assert!(html.contains("<h1>&lt;b&gt;{title} against"));
    assert_eq!((html.matches("</script>").count(), html.matches("<!--").count()), (2, 0));
}
