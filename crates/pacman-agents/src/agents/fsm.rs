//! The `fsm` agent.

use decisions::fsm::StateMachine;

use crate::{Senses, Skill};

pub(crate) const SUMMARY: &str = "This Pac-Man goes to the pill first and waits there for the \
    ghost. After the hunt, or when his patience runs out, he explores. Once he has begun to flee he \
    keeps on until the ghost is well away. On open ground he outruns it.";

/// The turns that he gives to reaching the pill and waiting there.
const PATIENCE: u32 = 40;

pub(crate) fn decider() -> StateMachine<Senses, Skill> {
    StateMachine::new()
        .state(Skill::Lurk.action("lurk"))
        .state(Skill::TakePill.action("take pill"))
        .state(Skill::Chase.action("hunt"))
        .state(Skill::Explore.action("explore"))
        .state(Skill::Flee.action("flee"))
        .state(Skill::Roam.action("roam"))
        .state(Skill::Outrun.action("outrun"))
        .transition("lurk", "take pill", "meal on offer", Senses::meal_on_offer)
        .transition("lurk", "explore", "pill no use", |senses| !senses.pill_is_useful())
        .timeout("lurk", "explore", PATIENCE)
        .transition("take pill", "hunt", "powered", Senses::powered)
        .transition("take pill", "explore", "chance gone", |senses| !senses.meal_on_offer())
        .transition("hunt", "explore", "out of reach", |senses| !senses.can_catch_ghost())
        .transition("explore", "hunt", "ghost in reach", Senses::can_catch_ghost)
        .transition("explore", "take pill", "meal on offer", Senses::meal_on_offer)
        .transition("explore", "outrun", "exposed", Senses::exposed)
        .transition("explore", "flee", "in danger", Senses::in_danger)
        .transition("explore", "roam", "stuck", Senses::stuck)
        .transition("flee", "take pill", "meal on offer", Senses::meal_on_offer)
        .transition("flee", "explore", "safe again", |it| it.powered() || it.ghost_distance() > 3)
        .transition("roam", "flee", "in danger", Senses::in_danger)
        .transition("roam", "explore", "unstuck", |it| !it.stuck() || it.can_catch_ghost())
        .transition("outrun", "take pill", "meal on offer", Senses::meal_on_offer)
        .transition("outrun", "explore", "sheltered", |it| !it.exposed() || it.can_catch_ghost())
}
