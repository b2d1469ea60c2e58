//! These read the pages as scenes, where every line of text has a place and a size.

mod findings;
mod images;
mod notes;

use pacman_agents::{AgentKind, Player};
use pacman_engine::{
    Agent, Decision, Design, End, Game, GhostKind, Map, Move, NodeKind, PlayerError, Record, Rules,
    Runner, Technique, View,
};

use super::{Notes, Report};
use crate::draw::scene::Scene;
use crate::{Remark, Study};

const YARD: &str = "########\n#P     #\n# ##   #\n# ## o #\n#     G#\n########";

fn game(map: &str, turns: u16) -> Game {
    Game::new(map.parse().unwrap(), Rules::default().turns(turns))
}

/// A study of a built-in agent, with one seed.
fn study<'a>(game: &Game, agent: AgentKind, rivals: &[AgentKind]) -> Study<'a> {
    let mut study = Study::new(game);
    study.agent = Player::BuiltIn(agent);
    study.report.rivals = rivals.into();
    study.report.seeds = 1;
    study
}

fn short_report(turns: u16, notes: Notes) -> Report {
    let mut study = study(&game(YARD, turns), AgentKind::BehaviorTree, &[]);
    study.report.notes = notes;
    study.run().unwrap()
}

/// Checks that no page is blank, that no text leaves its page or touches other text, and that the
/// seven parts are there. Gives all the text, with spaces between lines and cells.
#[track_caller]
fn proofread(report: &Report) -> String {
    let (pages, _) = report.pages();
    assert!(pages.bookmarks.len() >= 7);
    for page in &pages.scenes {
        let mut lines = Vec::<([f32; 4], &str)>::new();
        for ((x, y), text, style) in page.texts() {
            let left = x - style.width(text) * style.align.share();
            let right = left + style.width(text);
            let top = y - 0.75 * style.size;
            let bottom = y + 0.2 * style.size;
            assert!(left > 50.0 && right < page.width - 50.0, "{text:?} is in the margin");
            assert!(top > 50.0 && bottom < page.height - 30.0, "{text:?} is off the page");
            let touches =
                |it: &[f32; 4]| left < it[2] && it[0] < right && top < it[3] && it[1] < bottom;
            let touched = lines.iter().find(|line| touches(&line.0));
            assert!(touched.is_none(), "{text:?} overlaps {touched:?}");
            lines.push(([left, top, right, bottom], text));
        }
        assert!(lines.len() > 2, "a page has only its footer");
    }
    all_text(&pages.scenes).replace('\u{a0}', " ")
}

fn all_text(pages: &[Scene]) -> String {
    Vec::from_iter(pages.iter().flat_map(Scene::texts).map(|it| it.1)).join(" ")
}

#[track_caller]
fn assert_says(text: &str, expected: &str) {
    assert!(text.contains(expected), "expected {expected:?} in {text}");
}

#[test]
fn every_agent_has_a_clean_report_on_every_kind_of_map() {
    let square = |at: usize| match at {
        0 => 'P',
        70 => 'o',
        4095 => 'G',
        _ if at % 7 == 3 => '#',
        _ => '.',
    };
    let row = |y: usize| (0..64).map(move |x| square(64 * y + x)).chain(['\n']);
    let largest: String = (0..64).flat_map(row).collect();
    for map in [YARD, "P.#G", &largest].into_iter().chain(Map::BUILTIN.iter().copied()) {
        let game = game(map, 80);
        for (&agent, &ghost) in AgentKind::ALL.iter().zip(GhostKind::ALL.iter().cycle()) {
            let study =
                Study { ghost: Player::BuiltIn(ghost), ..study(&game, agent, &[AgentKind::Fsm]) };
            let text = proofread(&study.run().unwrap());
            for node in agent.agent(true).design().unwrap().nodes {
                assert_says(&text, &node.id);
            }
        }
    }
}

#[test]
fn the_shortest_games_have_a_report() {
    for turns in 0..3 {
        let report = short_report(turns, Notes::default());
        proofread(&report);
        assert!(report.pdf().unwrap().pages > 2);
    }
}

#[test]
fn the_figures_are_those_of_the_records() {
    let game = game("classic", 300);
    let play = |agent: AgentKind, ghost, seed| {
        Runner::new(&game, agent.agent(true), ghost).seed(seed).finish().unwrap()
    };
    let games = |agent| -> Vec<Record> {
        let against = |&ghost: &GhostKind| [7, 8].map(|seed| play(agent, ghost, seed));
        GhostKind::ALL.iter().flat_map(against).collect()
    };
    let mut study = study(&game, AgentKind::Fsm, &[AgentKind::Gob]);
    study.ghost = Player::BuiltIn(GhostKind::Random);
    study.options.seed = 7;
    study.report.seeds = 2;
    let report = study.run().unwrap();
    let text = proofread(&report);
    let own = games(AgentKind::Fsm);
    let main = &own[0];
    let bound = game.upper_bound(Some(GhostKind::Random));
    assert_eq!(report.record(), main);

    let replay = main.replay().unwrap();
    let squares = replay.last().visited().len();
    assert_says(&text, &format!("{} points, of at most {bound}", main.score));
    let missed = 380 - squares;
    assert_says(&text, &format!("visited {squares} of the 380 squares, and missed {missed}."));

    let mean = |games: &[Record]| {
        games.iter().map(|it| f64::from(it.score)).sum::<f64>() / games.len() as f64
    };
    for (agent, games) in [("fsm", &own), ("gob", &games(AgentKind::Gob))] {
        let cells: String = games.chunks(2).map(|pair| format!("{:.0} ", mean(pair))).collect();
        let captures = games.iter().filter(|game| game.end == End::Caught).count();
        let row = format!("{agent} {cells}{:.0} {captures} of 10", mean(games));
        assert_says(&text.replace("† ", ""), &row);
    }

    let explores = |why: &str| why.split(':').next() == Some("explore");
    let frames = replay.frames().iter().filter(|frame| explores(&frame.turn.why));
    let moves = frames.clone().count();
    let points: u32 =
        frames.map(|it| u32::from(it.events.new_square) + 100 * u32::from(it.events.meal())).sum();
    let in_all = own.iter().flat_map(|game| &game.turns).filter(|turn| explores(&turn.why)).count();
    let share = (moves as f64 / main.turns.len() as f64 * 100.0).round();
    assert_says(&text, &format!("explore state {moves} {share}% {points} {in_all} "));
}

/// Makes these moves in a circle.
#[derive(Clone)]
struct Scripted(Option<Design>, Vec<(Move, String)>);

impl Agent for Scripted {
    fn decide(&mut self, view: &View<'_>) -> Result<Decision, PlayerError> {
        let (step, why) = &self.1[usize::from(view.state().turn()) % self.1.len()];
        Ok(step.because(why.clone()))
    }

    fn design(&self) -> Option<Design> {
        self.0.clone()
    }
}

/// An agent with no design, which makes these moves in a circle and gives no reasons.
fn silent(steps: &[Move]) -> Scripted {
    Scripted(None, steps.iter().map(|&step| (step, String::new())).collect())
}

fn machine(states: &[&str], transitions: &[(&str, &str, &str)]) -> Design {
    let nodes = states.iter().map(|&id| (id, NodeKind::State, ""));
    Design::new(Technique::StateMachine, "", nodes, transitions.iter().copied())
}

fn report_on(agent: &Scripted, game: &Game) -> Report {
    study(game, AgentKind::Fsm, &[AgentKind::Fsm]).own_agent(|| agent.clone()).run().unwrap()
}

#[test]
fn faults_are_found_and_counted() {
    let design =
        machine(&["out", "back", "sleep"], &[("out", "back", "tired"), ("out", "sleep", "bored")]);
    let script = [(Move::E, "out"), (Move::W, "back: home"), (Move::E, "out"), (Move::E, "whim")];
    let agent = Scripted(Some(design), script.map(|(step, why)| (step, why.to_owned())).into());
    let text = proofread(&report_on(&agent, &game("P...o#G", 4)));
    for expected in [
        "Never in charge, in any game: “sleep”.",
        "5 of its 20 moves name no part of the design.",
        "out back tired 5",
        "no state of the design: “whim”.",
        "missing from the design: “back” to “out”.",
        "It went from “back” to “out” (5 times), but its design has no such transition.",
        "never seen between two moves: “out” to “sleep”.",
        "is 50% (0%) against each ghost",
        "From (1, 1) to (2, 1), mostly in the west, he found 1 new square.",
        "Departs from its design against every ghost",
        "Of the 5 squares that the walls and the turn limit allow, it visited on average 60%",
    ] {
        assert_says(&text, expected);
    }

    let text = proofread(&report_on(&silent(&[Move::Stay]), &game("P..G", 3)));
    assert_says(&text, "1 of 1 game against greedy, chaser, perfect and wary");
    assert_says(&text, "1 point, of at most");
    assert_says(&text, "He stayed at (1, 1), in the west.");
    assert_says(&text, "declares no states");
    assert!(!text.contains("Never in charge"));
}

#[test]
fn any_design_and_any_words_fit_the_page() {
    let long = "A <long> & winding 名前 ".repeat(12) + &"x".repeat(300);
    for (technique, nodes) in [
        (Technique::StateMachine, 9),
        (Technique::BehaviorTree, 60),
        (Technique::Other, 200),
        (Technique::Goap, 201),
    ] {
        let name = |at| format!("{at} {}", if at % 5 == 1 { &long } else { "" });
        let ids = Vec::from_iter((0..nodes).map(name));
        let id = |at: usize| ids[at % nodes].as_str();
        let essay = "word ".repeat(2000);
        let states =
            (0..nodes).map(|at| (id(at), NodeKind::State, if at == 2 { &essay } else { "a word" }));
        let edges = (0..nodes).flat_map(|at| {
            let label = if at % 3 == 0 { &long } else { "" };
            [(id(at), id(at * at + 1), label), (id(at / 2), id(at), "if so")]
        });
        let design = Design::new(technique, &long, states, edges);
        let agent = Scripted(Some(design), (0..40).map(|at| (Move::Stay, id(at).into())).collect());
        let mut report = report_on(&agent, &game("P#G", 50)).title(&long);
        report.options.author = Some(long.clone());
        report.options.map_name = Some(long.clone());
        report.options.commands = vec![(long.clone(), long.clone())];
        report.options.notes = Notes::plain(&format!("{}\r\n\r\nThe end.", long.repeat(40)));
        let text = proofread(&report);
        assert_says(&text, "The end.");
        assert!(text.matches("word").count() >= 2000);
        assert_says(&text, "written as their Unicode numbers: 前 and 名.");
        assert_eq!(text.contains("A diagram holds at most"), nodes > 200);
    }
}

/// The text from one heading up to another.
fn between<'a>(text: &'a str, from: &str, to: &str) -> &'a str {
    let rest = text.split_once(from).unwrap().1;
    rest.split_once(to).map_or(rest, |(part, _)| part)
}

#[test]
fn a_chain_of_transitions_that_the_reason_names_is_not_called_missing() {
    let design = machine(&["a", "b", "c"], &[("a", "b", "first"), ("b", "c", "second")]);
    let moves = vec![(Move::Stay, "a".to_owned()), (Move::Stay, "c: second".to_owned())];
    let text = proofread(&report_on(&Scripted(Some(design), moves), &game("P..#G", 2)));
    let expected = "The design accounts for every change of state. Made by several transitions";
    assert_says(&text, expected);
}

#[test]
fn walking_into_walls_is_a_weakness() {
    let north = silent(&[Move::N, Move::E]);
    assert_says(&proofread(&report_on(&north, &game("P..#G", 2))), "In 5 of its 10 moves it asked");
}
