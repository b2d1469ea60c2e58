//! A memory with names in place of indices. This is format 1 of a save.

use indexmap::IndexSet;

use super::{Memory, Step};
use crate::Technique;
use crate::goap::Case;
use crate::outline::Name;
use crate::span::Timer;

const FORMAT: u32 = 1;

#[derive(PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(expecting = "a saved memory", deny_unknown_fields))]
pub(super) struct Saved {
    /// It comes first, so that a later format is refused as such.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "loading::format"))]
    format: u32,
    pub(super) technique: Technique,
    /// The nodes that the rest mentions, and those above them.
    pub(super) nodes: Vec<Name>,
    pub(super) path: Vec<Step>,
    pub(super) timers: Vec<Timer>,
    /// In halves, since many formats lose the low bits of a large number.
    dice: [u32; 2],
    pub(super) goals: Vec<Case>,
}

impl Memory {
    pub(super) fn saved(&self) -> Saved {
        let names = self.outline.as_ref().map_or(&[][..], |outline| &outline.names);
        let mut mentioned = IndexSet::<usize, hashbrown::DefaultHashBuilder>::default();
        let mut mention = |node: usize| {
            let lineage = std::iter::successors(Some(node), |&node| names[node].parent);
            let new: Vec<_> = lineage.take_while(|node| !mentioned.contains(node)).collect();
            mentioned.extend(new.into_iter().rev());
            mentioned.insert_full(node).0
        };
        let path = self.path().iter().map(|it| Step::new(mention(it.index()), it.count)).collect();
        let timers = self.timers.iter().map(|it| it.of_node(mention(it.node))).collect();
        let goals = self.notes().cases.iter();
        let goals = goals.filter_map(|case| case.renumbered(|it| Some(mention(it)))).collect();
        let name = |&node: &usize| {
            let parent = names[node].parent.and_then(|parent| mentioned.get_index_of(&parent));
            Name { parent, ..names[node].clone() }
        };
        Saved {
            format: FORMAT,
            technique: self.outline.as_ref().map(|outline| outline.technique).unwrap_or_default(),
            nodes: mentioned.iter().map(name).collect(),
            path,
            timers,
            dice: [(self.dice.0 >> 32) as u32, self.dice.0 as u32],
            goals,
        }
    }
}

#[cfg(feature = "serde")]
mod loading {
    use std::sync::Arc;

    use hashbrown::HashSet;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{FORMAT, Memory, Saved};
    use crate::outline::{ACTION, Outline};

    pub(super) fn format<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
        match u32::deserialize(from)? {
            FORMAT => Ok(FORMAT),
            other => Err(Error::custom(format_args!(
                "the memory is saved in format {other}, and this release reads format {FORMAT}"
            ))),
        }
    }

    impl Saved {
        fn damage(&self) -> Option<&'static str> {
            let Self { nodes, path, timers, goals, .. } = self;
            let exists = |node| (node < nodes.len()).then_some(node);
            let running: HashSet<_> = path.iter().map(|step| step.index()).collect();
            let timed: HashSet<_> = timers.iter().map(|timer| timer.node).collect();
            let actions = path.iter().filter(|step| nodes[step.index()].role == ACTION);
            let is_orphan =
                |&node: &usize| nodes[node].parent.is_some_and(|it| !running.contains(&it));
            Some(if nodes.iter().enumerate().any(|(at, node)| node.parent >= Some(at)) {
                "a node comes before its parent"
            } else if running.union(&timed).any(|&node| exists(node).is_none())
                || goals.iter().any(|case| case.renumbered(exists).is_none())
            {
                "it mentions a node that it does not list"
            } else if running.len() < path.len()
                || timed.len() < timers.len()
                || HashSet::<_>::from_iter(nodes).len() < nodes.len()
            {
                "it has a node twice"
            } else if running.iter().any(is_orphan) {
                "a node runs without its parent"
            } else if actions.clone().any(|step| step.count == 0) {
                "an action runs but never started"
            } else if actions.count() > 1 && self.technique != crate::Technique::BehaviorTree {
                "several actions run at once"
            } else {
                return None;
            })
        }
    }

    impl Serialize for Memory {
        fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
            self.saved().serialize(to)
        }
    }

    impl<'de> Deserialize<'de> for Memory {
        fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
            let saved = Saved::deserialize(from)?;
            if let Some(damage) = saved.damage() {
                return Err(Error::custom(format_args!("the saved memory is damaged: {damage}")));
            }
            let [high, low] = saved.dice.map(u64::from);
            let mut memory = Self {
                outline: Some(Arc::new(Outline::of_save(saved.technique, saved.nodes))),
                steps: saved.path,
                timers: saved.timers,
                ..Self::seeded(high << 32 | low)
            };
            if !saved.goals.is_empty() {
                memory.notes_mut().cases = saved.goals;
            }
            Ok(memory)
        }
    }
}
