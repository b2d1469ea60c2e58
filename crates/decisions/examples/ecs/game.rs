//! The game: its components, what its miners can sense and do, and its systems.

use std::time::Duration;

use bevy_ecs::prelude::*;
use decisions::behavior_tree::BehaviorTreeFor;
use decisions::data::RegistryFor;
use decisions::{Action, ConditionFor, Decide, Event, Memory};
use serde::{Deserialize, Serialize};

const FRAME: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Deed {
    Dig,
    Haul,
    Stretch,
    Whistle,
}

#[derive(Clone, Component, Serialize, Deserialize)]
pub(crate) struct Miner {
    pub(crate) name: String,
    pub(crate) ore: u32,
}

/// All that `decisions` keeps for one agent.
#[derive(Clone, Component, Serialize, Deserialize)]
pub(crate) struct Mind(pub(crate) Memory);

#[derive(Resource)]
struct Rules {
    sack: u32,
}

/// What a miner sees. It borrows from the ECS, so nothing is copied.
pub(crate) struct Sight<'a> {
    miner: &'a Miner,
    rules: &'a Rules,
}

impl decisions::World for Sight<'_> {
    type View<'a> = Sight<'a>;
}

type Condition = ConditionFor<Sight<'static>>;

/// The one definition that all the miners share.
#[derive(Resource)]
pub(crate) struct Behaviour(pub(crate) BehaviorTreeFor<Sight<'static>, Deed>);

/// Where a real game would start and stop its animations.
#[derive(Default, Resource)]
pub(crate) struct Log(pub(crate) Vec<String>);

pub(crate) fn registry() -> RegistryFor<Sight<'static>, Deed> {
    RegistryFor::new()
        .condition(Condition::new("sack full", "", |it| it.miner.ore >= it.rules.sack))
        .action(Action::new("dig", "Fill the sack.", Deed::Dig))
        .action(Action::new("haul", "Carry the sack home.", Deed::Haul))
        .action(Action::new("stretch", "", Deed::Stretch))
        .action(Action::new("whistle", "", Deed::Whistle))
}

pub(crate) fn new_world(behaviour: Behaviour, miners: Vec<(Miner, Mind)>) -> World {
    let mut world = World::new();
    world.insert_resource(behaviour);
    world.insert_resource(Rules { sack: 5 });
    world.init_resource::<Log>();
    world.spawn_batch(miners);
    world
}

pub(crate) fn play(world: &mut World, frames: u32) {
    let mut schedule = Schedule::default();
    schedule.add_systems(work);
    (0..frames).for_each(|_| schedule.run(world));
}

fn work(
    behaviour: Res<Behaviour>,
    rules: Res<Rules>,
    mut log: ResMut<Log>,
    mut miners: Query<(&mut Miner, &mut Mind)>,
) {
    for (mut miner, mut mind) in &mut miners {
        let sight = Sight { miner: &miner, rules: &rules };
        let decision = behaviour.0.decide_after(FRAME, &mut mind.0, &sight);
        let name = &miner.name;
        log.0.extend(decision.finished().map(|deed| format!("{name}: Finish({deed:?})")));
        let changes = decision.events().filter(|event| !matches!(event, Event::Continue(_)));
        log.0.extend(changes.map(|event| format!("{name}: {event:?}")));
        match decision.action() {
            Some(Deed::Dig) => miner.ore += 1,
            Some(Deed::Haul) => miner.ore = 0,
            _ => {}
        }
    }
}
