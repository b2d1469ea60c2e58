use pacman_engine::Move::{E, N, Stay};
use pacman_engine::{
    Agent, Decision, Design, Ghost, GhostKind, NodeKind, PlayerError, Runner, Side, Technique,
    View, from_fn,
};

use crate::game;

/// A player that fails on its third turn.
struct Flaky(Option<Design>);

fn flaky(view: &View<'_>) -> Result<Decision, PlayerError> {
    if view.state().turn() == 2 { Err("it crashed".into()) } else { Ok(Stay.into()) }
}

impl Agent for Flaky {
    fn decide(&mut self, view: &View<'_>) -> Result<Decision, PlayerError> {
        flaky(view)
    }

    fn design(&self) -> Option<Design> {
        self.0.clone()
    }
}

impl Ghost for Flaky {
    fn decide(&mut self, view: &View<'_>) -> Result<Decision, PlayerError> {
        flaky(view)
    }
}

#[test]
fn a_failure_names_the_player_and_the_turn() {
    let game = game("P.....G");
    let error = Runner::new(&game, Flaky(None), GhostKind::Chaser).finish().unwrap_err();
    assert_eq!(error.to_string(), "the agent failed on turn 3: it crashed");

    let mut runner = Runner::new(&game, from_fn("east", |_| E), Flaky(None));
    let error = (0..3).find_map(|_| runner.step().err()).unwrap();
    assert_eq!((error.side, error.turn), (Side::Ghost, Some(3)));
    assert_eq!((runner.state().turn(), runner.state().score()), (2, 3));
}

/// A design of states with these ids.
fn states(ids: &[&str], edges: &[(&str, &str, &str)]) -> Design {
    let nodes = ids.iter().map(|&id| (id, NodeKind::State, ""));
    Design::new(Technique::Other, "", nodes, edges.iter().copied())
}

#[test]
fn a_design_is_refused_if_it_is_faulty_or_too_large() {
    let refusal = |design| {
        let runner = Runner::new(&game("P.....G"), Flaky(Some(design)), GhostKind::Chaser);
        runner.finish().unwrap_err().to_string()
    };
    let numbers = Vec::from_iter((0..=1000).map(|number| number.to_string()));
    let ids = Vec::from_iter(numbers.iter().map(String::as_str));
    let edges = vec![("0", "1", ""); 5001];
    assert!(refusal(states(&ids[..1000], &edges[..5000])).contains("on turn"));
    for (design, words) in [
        (states(&["a", "a"], &[]), "\"a\" is defined twice"),
        (states(&["a"], &[("a", "b", "")]), "\"b\" is used"),
        (states(&ids, &[]), "too large"),
        (states(&ids[..2], &edges), "too large"),
    ] {
        let message = refusal(design);
        assert!(message.starts_with("the agent failed to start") && message.contains(words));
    }
}

#[test]
fn a_why_names_nodes() {
    let design = states(&["eat", "take pill", "gap > 3"], &[]);
    let named = |why| design.nodes_for(why).map(|node| node.id.as_str()).collect::<Vec<_>>();
    assert_eq!(named("eat > take pill: step 1 > eat"), ["eat", "take pill"]);
    assert_eq!(named("gap > 3"), ["gap > 3"]);
    assert!(named("dance").is_empty());
}

#[test]
fn the_ghost_is_known_only_if_told() {
    for (tell, known) in [(false, None), (true, Some(GhostKind::Wary))] {
        let mut seen = None;
        let agent = from_fn("spy", |view| {
            seen = view.known_ghost();
            Stay
        });
        let ghost: Box<dyn Ghost> = Box::new(GhostKind::Wary);
        let record = Runner::new(&game("P.G"), agent, ghost).know_ghost(tell).finish().unwrap();
        assert_eq!((seen, record.know_ghost), (known, tell));
    }
}

#[test]
fn a_move_into_a_wall_is_recorded_as_stay() {
    let agent = from_fn("up", |_| N.because("why not"));
    let ghost = from_fn("down", |_| N);
    let record = Runner::new(&game("P.G"), agent, ghost).finish().unwrap();
    let first = &record.turns[0];
    assert_eq!((first.pacman, first.ghost, first.why.as_str()), (Stay, Some(Stay), "why not"));
    assert_eq!((record.agent.as_str(), record.ghost.as_str()), ("up", "down"));
}
