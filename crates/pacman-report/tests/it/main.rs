//! The files that the crate writes.

use pacman_engine::{Agent, Design, Game, GhostKind, Move, Record, Rules, Runner, from_fn};
use pacman_report::{
    AgentKind, Cancel, ReportError, Study, TournamentError, design_svg, paths_svg,
};

fn corridor(turns: u16) -> Game {
    Game::new("P.o.....\n########\n.......G".parse().unwrap(), Rules::default().turns(turns))
}

fn walk_east(name: &str, turns: u16) -> Record {
    Runner::new(&corridor(turns), from_fn(name, |_| Move::E), GhostKind::Random).finish().unwrap()
}

#[test]
fn a_report_has_the_same_bytes_on_any_number_of_threads() {
    let pdf = |jobs: usize| {
        let study = Study::new(&corridor(30)).jobs(jobs);
        study.run().unwrap().author("Zoë 李").pdf().unwrap()
    };
    let one = pdf(1);
    assert!(one == pdf(3));
    assert_eq!(one.missing_characters, ['李']);
}

#[test]
fn a_ghost_of_your_own_plays_the_main_game() {
    let study = Study::new(&corridor(5)).own_ghost(|| from_fn("statue", |_| Move::Stay));
    let report = study.seed(9).run().unwrap();
    assert_eq!((report.record().ghost.as_str(), report.record().seed), ("statue", 9));
}

#[test]
fn a_study_can_be_cancelled() {
    let cancel = Cancel::new();
    let result = Study::new(&corridor(5)).cancel(cancel.clone()).run_observed(|| cancel.cancel());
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
    let design = Agent::design(&AgentKind::Fsm.agent()).unwrap();
    let svg = design_svg(&design).unwrap();
    assert!(design.nodes.iter().all(|node| svg.contains(&format!("\n{}\n", node.id))));
    assert_eq!(design_svg(&Design::default()), None);
    assert_eq!(design_svg(&design.edge("here", "nowhere", "")), None);
}

/// The whole picture after each frame, as palette indices, and its width.
fn film(record: &Record) -> (Vec<Vec<u8>>, usize) {
    let bytes = pacman_report::gif(&record.replay().unwrap());
    let mut decoder = gif::Decoder::new(bytes.as_slice()).unwrap();
    let width = usize::from(decoder.width());
    let (mut screen, mut film) = (vec![0; width * usize::from(decoder.height())], Vec::new());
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
