//! Two agents of our own and an outside program, beside a built-in agent.

use std::error::Error;
use std::time::Duration;

use pacman_agents::behavior_tree::BehaviorTree;
use pacman_agents::external::Program;
use pacman_agents::{AgentKind, Condition, Pilot, Senses, Skill, Tournament};
use pacman_engine::{
    Agent, Decision, Game, GhostKind, Map, Move, PlayerError, Record, Rules, Runner, View,
};

struct Statue;

impl Agent for Statue {
    fn decide(&mut self, _: &View<'_>) -> Result<Decision, PlayerError> {
        Ok(Move::Stay.because("resting"))
    }
}

fn careful() -> impl Agent {
    let danger = Condition::new("danger?", "Is the ghost near?", Senses::in_danger);
    let flee = Skill::Flee.named("flee");
    let explore = Skill::Explore.named("explore");
    let escape = BehaviorTree::sequence("escape", "Run from danger", [danger.into(), flee.into()]);
    let tree = BehaviorTree::selector("play", "Safety first", [escape, explore.into()]);
    Pilot::new("careful", tree)
}

fn main() -> Result<(), Box<dyn Error>> {
    let game = Game::new(Map::builtin("classic").ok_or("no map")?, Rules::default().turns(100));
    let record = Runner::new(&game, careful(), GhostKind::Random).seed(7).finish()?;
    assert_eq!(record.turns[0].why, "play > explore");
    let stored: Record = record.to_string().parse()?;
    assert_eq!(stored.replay()?.last().score(), record.score);

    let idle = r#"read setup; echo {}; while read turn; do echo '{"move":"stay"}'; done"#;
    let matchups = Tournament::new()
        .own_agent(|| Statue)
        .own_agent(|| Program::new(idle).time_limit(Duration::from_secs(300)))
        .own_agent(careful)
        .agents([AgentKind::Goap])
        .ghosts([GhostKind::Chaser])
        .map("classic", game)
        .seeds(0..2)
        .jobs(2)
        .run()?;
    assert!(matchups.iter().map(|matchup| matchup.captures()).eq([2, 2, 0, 0]));
    Ok(())
}
