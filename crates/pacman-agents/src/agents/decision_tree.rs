//! The `decision-tree` agent.

use super::questions::{can_catch_ghost, in_danger, meal_on_offer, stuck};
use crate::decision_tree::DecisionTree;
use crate::{Senses, Skill};

pub(crate) const SUMMARY: &str = "This Pac-Man is an opportunist. He explores, and turns aside \
    for the pill only when the ghost happens to be near it and he can be there first.";

pub(crate) fn decider() -> DecisionTree<Senses, Skill> {
    let at_ease =
        DecisionTree::ask(stuck(), Skill::Roam.named("roam"), Skill::Explore.named("explore"));
    let no_meal = DecisionTree::ask(in_danger(), Skill::Flee.named("flee"), at_ease);
    let no_prey = DecisionTree::ask(meal_on_offer(), Skill::TakePill.named("take pill"), no_meal);
    DecisionTree::ask(can_catch_ghost(), Skill::Chase.named("chase"), no_prey)
}
