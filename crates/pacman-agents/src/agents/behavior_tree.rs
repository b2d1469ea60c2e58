//! The `behavior-tree` agent.

use decisions::Condition;
use decisions::behavior_tree::{BehaviorTree as Tree, Status};

use super::common::{can_catch_ghost, can_lure_ghost, exposed, in_danger, meal_on_offer, stuck};
use crate::{Senses, Skill};

pub(crate) const SUMMARY: &str = "This Pac-Man hunts before all else. When he passes near the \
    pill he sets an ambush there, but gives only so many turns to waiting. On open ground he \
    lures the ghost to the pill if he can, and otherwise outruns it. Elsewhere he flees if he must, and explores if he can.";

/// How near the pill he must pass to set an ambush.
const NEARBY: u16 = 12;
/// The turns in a game that he gives to waiting for the ghost.
const PATIENCE: u32 = 30;

pub(crate) fn decider() -> Tree<Senses, Skill> {
    let hunt = [can_catch_ghost().into(), Skill::Chase.action("chase").into()];
    let escape = [in_danger().into(), Skill::Flee.action("flee").into()];
    let sweep = [Tree::invert("not", stuck()), Skill::Explore.action("explore").into()];
    let branches = [
        Tree::sequence("hunt", "Eat the ghost while power lasts.", hunt),
        ambush(),
        open_ground(),
        Tree::sequence("escape", "Get away from a ghost that is close.", escape),
        Tree::sequence("sweep", "Visit new squares.", sweep),
        Skill::Roam.action("roam").into(),
    ];
    Tree::selector("play", "Do the most pressing thing that can be done.", branches)
}

fn ambush() -> Tree<Senses, Skill> {
    let nearby = Condition::new(
        "pill nearby?",
        format!("Is a useful pill within {NEARBY} moves?"),
        |senses: &Senses| senses.pill_is_useful() && senses.pill_distance() <= NEARBY,
    );
    let lurk = Tree::action(Skill::Lurk.action("lurk"), |senses: &Senses| {
        let is_too_late = senses.ghost_to_pill() < senses.pill_distance();
        if is_too_late { Status::Failure } else { Status::Running }
    });
    let wait = [nearby.into(), Tree::limit("patience", PATIENCE, lurk)];
    let bait = [meal_on_offer().into(), Tree::sequence("wait", "Wait by the pill.", wait)];
    let steps = [
        Tree::selector("bait", "Have the ghost near the pill.", bait),
        Skill::TakePill.action("take pill").into(),
    ];
    Tree::sequence("ambush", "Take the pill when the ghost is near it.", steps)
}

fn open_ground() -> Tree<Senses, Skill> {
    let lure = [can_lure_ghost().into(), Skill::Lurk.action("lurk").into()];
    let ways = [
        Tree::sequence("lure", "Lead the ghost to the pill.", lure),
        Skill::Outrun.action("outrun").into(),
    ];
    let survive = Tree::selector("survive", "Use the pill if he can, and run if not.", ways);
    Tree::sequence("open ground", "No move is safe for ever.", [exposed().into(), survive])
}
