//! The `goap` agent.

use decisions::goap::{Goal, Goap, Operator};

use super::common::go_to_pill;
use crate::{Senses, Skill};

pub(crate) const SUMMARY: &str = "This Pac-Man prices each action in moves. He goes for the ghost \
    whenever the whole plan, walk and wait included, is cheap enough, and otherwise sees to his \
    safety and then to new squares. On open ground no price is too high for a meal, and safety \
    means outrunning the ghost.";

/// The moves that a meal is worth setting out for.
const MEAL_BUDGET: u64 = 20;

pub(crate) fn decider() -> Goap<Senses, Skill> {
    let description = format!("Eat the ghost, if it takes {MEAL_BUDGET} moves or fewer.");
    let eat = Goal::new("eat ghost", description)
        .when(|senses: &Senses| senses.can_catch_ghost() || senses.pill_is_useful())
        .budget(|it| if it.powered() || it.exposed() { u64::MAX } else { MEAL_BUDGET });
    let goap = Goap::new()
        .fact("power", Senses::can_catch_ghost)
        .fact("at pill", |senses| senses.pill_distance() <= 1)
        .fact("first to pill", Senses::first_to_pill)
        .fact("ghost near", Senses::ghost_near_pill)
        .fact("ghost coming", Senses::ghost_is_coming)
        .fact("safe", |senses| !senses.in_danger() && !senses.exposed())
        .fact("exposed", Senses::exposed)
        .fact("unstuck", |senses| !senses.stuck())
        .goal(eat.wants("meal", 1..))
        .goal(Goal::new("stay safe", "Be out of danger.").wants("safe", 1..))
        .goal(Goal::new("cover ground", "Visit two more squares.").wants("new squares", 2..));
    operators().into_iter().fold(goap, Goap::operator)
}

fn operators() -> [Operator<Senses, Skill>; 8] {
    [
        Operator::new(Skill::Chase.action("chase"))
            .needs("power", 1..)
            .sets("meal", 1)
            .cost(|it: &Senses| it.ghost_distance().min(it.striking_distance()).into()),
        Operator::new(Skill::TakePill.action("take pill"))
            .needs("at pill", 1..)
            .needs("ghost near", 1..)
            .sets("power", 1)
            .sets("safe", 1),
        Operator::new(go_to_pill())
            .needs("first to pill", 1..)
            .sets("at pill", 1)
            .cost(|senses: &Senses| senses.pill_distance().saturating_sub(1).into()),
        Operator::new(Skill::Lurk.action("wait"))
            .needs("at pill", 1..)
            .needs("ghost coming", 1..)
            .sets("ghost near", 1)
            .cost(waiting),
        Operator::new(Skill::Flee.action("flee")).needs("exposed", ..1).sets("safe", 1).cost(|_| 2),
        Operator::new(Skill::Outrun.action("outrun")).needs("exposed", 1..).sets("safe", 1),
        Operator::new(Skill::Explore.action("explore"))
            .needs("unstuck", 1..)
            .adds("new squares", 1)
            .cost(|senses: &Senses| senses.frontier_distance().min(3).into()),
        Operator::new(Skill::Roam.action("roam")).sets("unstuck", 1),
    ]
}

/// The turns that he must wait at the pill. The ghost also approaches while he walks there, so the
/// walk is subtracted.
fn waiting(senses: &Senses) -> u32 {
    let to_come = senses.ghost_to_pill().saturating_sub(senses.striking_distance());
    to_come.saturating_sub(senses.pill_distance()).max(1).into()
}
