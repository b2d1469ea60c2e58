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

#[test]
fn a_faulty_design_is_refused() {
    let one = Design::new(Technique::Other, "").node("a", NodeKind::State, "");
    let twice = one.clone().node("a", NodeKind::State, "");
    for (design, words) in [(twice, "two nodes called \"a\""), (one.edge("a", "b", ""), "\"b\"")] {
        let runner = Runner::new(&game("P.G"), Flaky(Some(design)), GhostKind::Chaser);
        let message = runner.finish().unwrap_err().to_string();
        assert!(message.starts_with("the agent failed to start") && message.contains(words));
    }
}

#[test]
fn a_design_has_at_most_1000_nodes_and_5000_edges() {
    let nodes =
        (0..1000).fold(Design::default(), |all, n| all.node(n.to_string(), NodeKind::State, ""));
    let largest = (0..5000).fold(nodes, |all, _| all.edge("0", "1", ""));
    assert_eq!(largest.check(), Ok(()));
    for design in [largest.clone().node("more", NodeKind::State, ""), largest.edge("0", "1", "")] {
        assert_eq!(design.check(), Err(pacman_engine::DesignError::TooLarge));
    }
}

#[test]
fn a_why_names_nodes() {
    let ids = ["eat", "take pill", "gap > 3"];
    let design = ids.iter().fold(Design::default(), |all, id| all.node(*id, NodeKind::Goal, ""));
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
    let (agent, ghost) = (from_fn("up", |_| N.because("why not")), from_fn("down", |_| N));
    let record = Runner::new(&game("P.G"), agent, ghost).finish().unwrap();
    let first = &record.turns[0];
    assert_eq!((first.pacman, first.ghost, first.why.as_str()), (Stay, Some(Stay), "why not"));
    assert_eq!((record.agent.as_str(), record.ghost.as_str()), ("up", "down"));
}
