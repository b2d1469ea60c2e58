//! The `gob` agent.

use decisions::gob::{Activity, Goals};

use crate::{Senses, Skill};

pub(crate) const SUMMARY: &str = "This Pac-Man has no fixed priorities. Fear grows as the ghost \
    nears, hunger as the game goes on, and boredom as he treads old ground, and each is weighed \
    against the pull of new squares. On open ground he is always afraid.";

const ALIVE: &str = "stay alive";
const COVER: &str = "cover ground";
const EAT: &str = "eat ghost";
const MOVE_ON: &str = "move on";

pub(crate) fn decider() -> Goals<Senses, Skill> {
    let activity = |skill: Skill, id| Activity::<Senses, _>::new(skill.action(id));
    let of_fear = "Fear: rises from 0 to 6 as the ghost comes within three moves; 8 if exposed.";
    Goals::new()
        .goal(ALIVE, of_fear, fear)
        .goal(COVER, "Curiosity: 4 while there is a square left to visit.", curiosity)
        .goal(EAT, "Hunger: grows from 4 to 7 over the game; 9 with the ghost in reach.", hunger)
        .goal(MOVE_ON, "Boredom: how often he has stood here since he last scored.", boredom)
        .activity(
            activity(Skill::Explore, "explore")
                .changes(COVER, |senses| -3.0 * nearness(senses.frontier_distance()))
                .changes(ALIVE, |senses| fear(senses) / 8.0),
        )
        .activity(activity(Skill::Flee, "flee").changes(ALIVE, |_| -3.0).changes(COVER, |_| -0.25))
        .activity(activity(Skill::Outrun, "outrun").when(Senses::exposed).changes(ALIVE, |_| -4.0))
        .activity(
            activity(Skill::Lurk, "lure")
                .when(|senses| senses.exposed() && senses.can_lure_ghost())
                .changes(ALIVE, |_| -4.0)
                .changes(EAT, |_| -2.0),
        )
        .activity(
            activity(Skill::Chase, "chase").when(Senses::can_catch_ghost).changes(EAT, |_| -9.0),
        )
        .activity(
            activity(Skill::TakePill, "take pill")
                .when(Senses::meal_on_offer)
                .changes(EAT, |_| -7.0)
                .changes(ALIVE, |_| -6.0)
                .changes(COVER, |_| -2.0),
        )
        .activity(
            activity(Skill::Lurk, "lurk")
                .when(Senses::pill_is_useful)
                .changes(EAT, |senses| {
                    -4.0 * nearness(senses.pill_distance()) * chance_ghost_comes(senses)
                })
                .changes(ALIVE, |senses| -2.5 * chance_ghost_comes(senses))
                .changes(MOVE_ON, |_| 0.5),
        )
        .activity(activity(Skill::Roam, "roam").changes(MOVE_ON, |senses| -boredom(senses)))
}

fn fear(senses: &Senses) -> f64 {
    if senses.powered() {
        0.0
    } else if senses.exposed() {
        8.0
    } else {
        2.0 * f64::from(4u16.saturating_sub(senses.ghost_distance()))
    }
}

fn curiosity(senses: &Senses) -> f64 {
    if senses.frontier_distance() < u16::MAX { 4.0 } else { 0.0 }
}

fn hunger(senses: &Senses) -> f64 {
    let played = f64::from(senses.state().turn()) / f64::from(senses.game().rules().turns.max(1));
    match (senses.can_catch_ghost(), senses.pill_is_useful()) {
        (true, _) => 9.0,
        (_, true) => 4.0 + 3.0 * played,
        _ => 0.0,
    }
}

fn boredom(senses: &Senses) -> f64 {
    senses.times_here().into()
}

/// How likely it is that waiting by the pill will bring the ghost there.
fn chance_ghost_comes(senses: &Senses) -> f64 {
    if senses.ghost_is_coming() { 1.0 } else { 0.1 }
}

/// A reward counts for half at 30 moves away.
fn nearness(distance: u16) -> f64 {
    30.0 / (30.0 + f64::from(distance))
}
