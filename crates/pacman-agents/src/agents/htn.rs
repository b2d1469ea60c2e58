//! The `htn` agent.

use decisions::htn::{Method, Primitive, TaskNetwork};

use super::common::go_to_pill;
use crate::{Senses, Skill};

pub(crate) const SUMMARY: &str = "This Pac-Man imagines a whole ambush before he sets out: the \
    walk, each turn of waiting, the pill and the chase. If any step would fail he drops the idea \
    for this turn, and outruns the ghost on open ground, or escapes or explores elsewhere.";

/// The moves that he will spend on walking to the pill and waiting there.
const PATIENCE: u16 = 24;

/// The state that the HTN plans on, which each primitive's effect updates.
#[derive(Clone, Debug)]
pub(crate) struct WorldState {
    patience: u16,
    power: u16,
    power_of_pill: u16,
    ghost_distance: u16,
    pill_distance: u16,
    ghost_to_pill: u16,
    striking_distance: u16,
    pill_is_useful: bool,
    ghost_is_coming: bool,
    in_danger: bool,
    exposed: bool,
    stuck: bool,
}

impl WorldState {
    fn new(senses: &Senses) -> Self {
        Self {
            patience: PATIENCE.min(senses.turns_left()),
            power: senses.state().power(),
            power_of_pill: senses.game().rules().power_turns.saturating_add(1),
            ghost_distance: senses.ghost_distance(),
            pill_distance: senses.pill_distance(),
            ghost_to_pill: senses.ghost_to_pill(),
            striking_distance: senses.striking_distance(),
            pill_is_useful: senses.pill_is_useful(),
            ghost_is_coming: senses.ghost_is_coming(),
            in_danger: senses.in_danger(),
            exposed: senses.exposed(),
            stuck: senses.stuck(),
        }
    }

    fn pass(&mut self, turns: u16) {
        self.patience -= turns;
        if self.ghost_is_coming {
            self.ghost_to_pill = self.ghost_to_pill.saturating_sub(turns);
        }
    }
}

pub(crate) fn decider() -> TaskNetwork<Senses, WorldState, Skill> {
    let play = [
        Method::new("hunt", "Get power, then eat the ghost.", ["get power", "chase"]),
        Method::new("run", "Exposed: keep ahead of the ghost.", ["outrun"])
            .when(|it: &WorldState| it.exposed),
        Method::new("escape", "In danger: run.", ["flee"]).when(|it: &WorldState| it.in_danger),
        Method::new("break out", "Stuck: go somewhere else first.", ["roam", "explore"])
            .when(|it: &WorldState| it.stuck),
        Method::new("sweep", "Visit new squares.", ["explore"]),
    ];
    let ambush = "Go to the pill, and take it when the ghost is near.";
    let get_power = [
        Method::new("have power", "He has it already.", []).when(|it: &WorldState| it.power > 0),
        Method::new("ambush", ambush, ["lure", "take pill"])
            .when(|it: &WorldState| it.pill_is_useful),
    ];
    let lure = [
        Method::new("walk first", "He is not yet beside the pill.", ["go to pill", "lure"])
            .when(|it: &WorldState| it.pill_distance > 1),
        Method::new("ready", "He is beside the pill, and the ghost is near.", []).when(
            |it: &WorldState| it.pill_distance == 1 && it.ghost_to_pill <= it.striking_distance,
        ),
        Method::new("bide time", "The ghost is coming: wait a turn.", ["wait", "lure"])
            .when(|it: &WorldState| it.pill_distance == 1 && it.ghost_is_coming),
    ];
    let network = TaskNetwork::new(WorldState::new)
        .task("play", "Score as much as possible.", play)
        .task("get power", "Be powered, with the ghost near.", get_power)
        .task("lure", "Be beside the pill, with the ghost near it.", lure);
    primitives().into_iter().fold(network, TaskNetwork::primitive)
}

fn primitives() -> [Primitive<WorldState, Skill>; 8] {
    [
        Primitive::new(go_to_pill())
            .when(|it: &WorldState| it.pill_distance <= it.patience.min(it.ghost_to_pill))
            .effect(|it| {
                it.pass(it.pill_distance - 1);
                it.pill_distance = 1;
            }),
        Primitive::new(Skill::Lurk.action("wait"))
            .when(|it: &WorldState| it.patience > 1)
            .effect(|it| it.pass(1)),
        Primitive::new(Skill::TakePill.action("take pill")).effect(|it: &mut WorldState| {
            it.power = it.power_of_pill;
            it.ghost_distance = it.ghost_to_pill;
        }),
        Primitive::new(Skill::Chase.action("chase"))
            .when(|it: &WorldState| it.ghost_distance < u16::MAX && it.ghost_distance <= it.power),
        Primitive::new(Skill::Flee.action("flee")),
        Primitive::new(Skill::Outrun.action("outrun")),
        Primitive::new(Skill::Roam.action("roam")),
        Primitive::new(Skill::Explore.action("explore")),
    ]
}
