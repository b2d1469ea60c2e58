//! The named conditions and actions that several agents share.

use decisions::{Action, Condition};

use crate::{Senses, Skill};

pub(super) fn can_catch_ghost() -> Condition<Senses> {
    let description = "Does his power last long enough to walk to the ghost?";
    Condition::new("ghost in reach?", description, Senses::can_catch_ghost)
}

pub(super) fn meal_on_offer() -> Condition<Senses> {
    let description = "Is the ghost near the pill, and can he be there first?";
    Condition::new("meal on offer?", description, Senses::meal_on_offer)
}

pub(super) fn in_danger() -> Condition<Senses> {
    let description = "Is the ghost within two moves while he has no power?";
    Condition::new("in danger?", description, Senses::in_danger)
}

pub(super) fn stuck() -> Condition<Senses> {
    let description = "Is he going in circles, or is there no square left to visit?";
    Condition::new("stuck?", description, Senses::stuck)
}

pub(super) fn exposed() -> Condition<Senses> {
    let description = "Could a perfect ghost catch him whatever he does, as on open ground?";
    Condition::new("exposed?", description, Senses::exposed)
}

pub(super) fn can_lure_ghost() -> Condition<Senses> {
    let description = "Can he be first to the pill, with the ghost coming after him?";
    Condition::new("can lure?", description, Senses::can_lure_ghost)
}

pub(super) fn go_to_pill() -> Action<Skill> {
    Action::new("go to pill", "Walk to a square beside the pill.", Skill::Lurk)
}
