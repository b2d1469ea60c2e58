//! A definition's parts by name, so that a memory can find its place in another version of it.

use hashbrown::HashMap;

use crate::{DesignError, Technique};

/// The role of every part that has an action.
pub(crate) const ACTION: &str = "action";

/// What tells one part from the others. It is stored, so the roles must never be respelled.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(crate) struct Name {
    /// The index of the node above it in a behaviour tree, which is lower than its own.
    pub(crate) parent: Option<usize>,
    pub(crate) role: String,
    pub(crate) id: String,
    /// How many earlier parts have the same parent, role and id.
    pub(crate) twins: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Outline {
    pub(crate) technique: Technique,
    pub(crate) names: Vec<Name>,
    indices: HashMap<Name, usize>,
    /// Why the definition cannot be run.
    pub(crate) fault: Option<DesignError>,
    /// Whether it measures anything in seconds.
    pub(crate) is_timed: bool,
}

impl Outline {
    /// The outline of parts with these parents, roles and ids.
    pub(crate) fn new<'a>(
        technique: Technique,
        parts: impl IntoIterator<Item = (Option<usize>, String, &'a str)>,
    ) -> Self {
        let mut outline = Self { technique, ..Self::default() };
        let mut seen = HashMap::<Name, u32>::new();
        for (parent, role, id) in parts {
            let first = Name { parent, role, id: id.into(), twins: 0 };
            let twins = seen.entry(first.clone()).or_default();
            let name = Name { twins: *twins, ..first };
            *twins += 1;
            outline.indices.insert(name.clone(), outline.names.len());
            outline.names.push(name);
        }
        outline
    }

    /// The outline of a save, which has only the names that it mentions.
    #[cfg(feature = "serde")]
    pub(crate) fn of_save(technique: Technique, names: Vec<Name>) -> Self {
        Self { technique, names, ..Self::default() }
    }

    /// The index here of each of another outline's parts, if it is still in the same place.
    pub(crate) fn places(&self, technique: Technique, names: &[Name]) -> Vec<Option<usize>> {
        let mut places: Vec<Option<usize>> = Vec::new();
        for name in names {
            let parent = name.parent.map_or(Some(None), |parent| places[parent].map(Some));
            let place =
                parent.and_then(|parent| self.indices.get(&Name { parent, ..name.clone() }));
            places.push(place.copied().filter(|_| technique == self.technique));
        }
        places
    }

    /// The index of a part that has moved, if only one has its role and id.
    pub(crate) fn moved(&self, technique: Technique, name: &Name) -> Option<usize> {
        let is_like =
            |&at: &usize| self.names[at].role == name.role && self.names[at].id == name.id;
        let mut like = (0..self.names.len()).filter(is_like);
        like.next().filter(|_| technique == self.technique && like.next().is_none())
    }
}
