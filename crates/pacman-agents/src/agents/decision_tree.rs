//! The `decision-tree` agent.

use decisions::decision_tree::DecisionTree;

use super::common::{can_catch_ghost, can_lure_ghost, exposed, in_danger, meal_on_offer, stuck};
use crate::{Senses, Skill};

pub(crate) const SUMMARY: &str = "This Pac-Man is an opportunist. He explores, and turns aside \
    for the pill only when the ghost happens to be near it and he can be there first. On open \
    ground he lures the ghost there if he can, and otherwise outruns it.";

pub(crate) fn decider() -> DecisionTree<Senses, Skill> {
    let if_safe =
        DecisionTree::ask(stuck(), Skill::Roam.action("roam"), Skill::Explore.action("explore"));
    let if_sheltered = DecisionTree::ask(in_danger(), Skill::Flee.action("flee"), if_safe);
    let outrun = Skill::Outrun.action("outrun");
    let if_exposed = DecisionTree::ask(can_lure_ghost(), Skill::Lurk.action("lurk"), outrun);
    let if_no_meal = DecisionTree::ask(exposed(), if_exposed, if_sheltered);
    let if_out_of_reach =
        DecisionTree::ask(meal_on_offer(), Skill::TakePill.action("take pill"), if_no_meal);
    DecisionTree::ask(can_catch_ghost(), Skill::Chase.action("chase"), if_out_of_reach)
}
