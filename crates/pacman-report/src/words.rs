//! Numbers, lists and names as they read in a sentence.

use pacman_engine::{NodeKind, Technique};

/// `1 turn`, `2 turns`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {}", plural(number, noun))
}

/// The noun as it follows the number.
pub(crate) fn plural(number: usize, noun: &str) -> String {
    format!("{noun}{}", if number == 1 { "" } else { "s" })
}

/// For places up to the twentieth.
pub(crate) fn ordinal(place: usize) -> String {
    format!("{place}{}", ["th", "st", "nd", "rd"].get(place).unwrap_or(&"th"))
}

/// A share in whole per cent, which is 0 only for none and 100 only for all.
pub(crate) fn percent(share: f64) -> String {
    match (share * 100.0).round() {
        0.0 if share > 0.0 => "<1%".to_owned(),
        100.0 if share < 1.0 => ">99%".to_owned(),
        whole => format!("{whole}%"),
    }
}

/// `a, b and c`. A long list ends in a count.
pub(crate) fn list(items: impl IntoIterator<Item = String>) -> String {
    const MOST: usize = 12;
    let mut items = Vec::from_iter(items);
    if items.len() > MOST {
        let more = format!("{} more", items.len() - (MOST - 1));
        items.splice(MOST - 1.., [more]);
    }
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// A user's name for something, on one line and short enough for a sentence.
pub(crate) fn name(text: &str) -> String {
    const MOST: usize = 60;
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let more = text.chars().nth(MOST).map(|_| '…');
    text.chars().take(MOST).chain(more).collect()
}

pub(crate) fn quoted(text: &str) -> String {
    format!("“{}”", name(text))
}

pub(crate) fn kind_name(kind: NodeKind) -> &'static str {
    match kind {
        NodeKind::State => "state",
        NodeKind::Condition => "condition",
        NodeKind::Action => "action",
        NodeKind::Selector => "selector",
        NodeKind::Sequence => "sequence",
        NodeKind::Parallel => "parallel",
        NodeKind::Decorator => "decorator",
        NodeKind::Goal => "goal",
        NodeKind::Task => "task",
        NodeKind::Method => "method",
        NodeKind::Stage => "stage",
        _ => "part",
    }
}

/// What a technique is called, and how to read its diagram.
pub(crate) fn technique(technique: Technique) -> (&'static str, &'static str) {
    match technique {
        Technique::StateMachine => {
            ("finite state machine", "An arrow is a transition, labelled with what sets it off.")
        }
        Technique::DecisionTree => {
            ("decision tree", "Each answer leads on, until an action is reached.")
        }
        Technique::BehaviorTree => (
            "behaviour tree",
            "Children are tried in the order drawn: by a selector until one does not fail, and by \
             a sequence until one does not succeed.",
        ),
        Technique::Goals => {
            ("goal-oriented behaviour", "An arrow leads from a goal to an action that affects it.")
        }
        Technique::Goap => (
            "goal-oriented action planning",
            "An arrow is labelled with a fact that its tail needs and its head brings about.",
        ),
        Technique::TaskNetwork => (
            "hierarchical task network",
            "A task leads to its methods, best first, and a method to its steps.",
        ),
        Technique::Stages => ("staged planner", "An arrow leads from a stage to what it feeds."),
        _ => ("own design", "The arrows are those that the player declares."),
    }
}
