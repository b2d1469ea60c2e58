//! Facts, and what goals and operators require of them and do to them.

use std::ops::{Bound, RangeBounds};

/// The facts in a state that the planner imagines, for a [heuristic](super::Goal::heuristic).
#[derive(Clone, Copy, Debug)]
pub struct Facts<'a> {
    pub(super) names: &'a [String],
    pub(super) values: &'a [i32],
}

impl Facts<'_> {
    /// The value of a fact, or 0 for a name that is not a fact.
    ///
    /// The planner follows only the facts that the goal wants or that a useful operator needs. Any
    /// other keeps the value that was sensed.
    pub fn get(&self, fact: &str) -> i32 {
        self.names.iter().position(|name| name == fact).map_or(0, |index| self.values[index])
    }
}

/// The values that a fact must be among. The ends are wide enough to hold an empty range.
#[derive(Clone, Copy, Debug)]
pub(super) struct Range {
    least: i64,
    most: i64,
}

impl Range {
    pub(super) fn new(range: &impl RangeBounds<i32>) -> Self {
        let end = |bound: Bound<&i32>, inwards, open: i32| match bound {
            Bound::Included(&value) => i64::from(value),
            Bound::Excluded(&value) => i64::from(value) + inwards,
            Bound::Unbounded => open.into(),
        };
        let least = end(range.start_bound(), 1, i32::MIN);
        Self { least, most: end(range.end_bound(), -1, i32::MAX) }
    }

    /// What must be added to a value to bring it into the range.
    pub(super) fn gap(self, value: i32) -> i64 {
        let value = i64::from(value);
        if value < self.least { self.least - value } else { (self.most - value).min(0) }
    }
}

/// A fact's index, and the range that it must be in.
#[derive(Clone, Copy, Debug)]
pub(super) struct Requirement(pub(super) usize, pub(super) Range);

impl Requirement {
    pub(super) fn gap(self, facts: &[i32]) -> i64 {
        self.1.gap(facts[self.0])
    }
}

pub(super) fn meet(facts: &[i32], requirements: &[Requirement]) -> bool {
    requirements.iter().all(|requirement| requirement.gap(facts) == 0)
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Effect {
    Set(i32),
    Add(i32),
}

impl Effect {
    pub(super) fn apply(self, value: i32) -> i32 {
        match self {
            Self::Set(value) => value,
            Self::Add(amount) => value.saturating_add(amount),
        }
    }

    /// The one effect that does this and then `next`.
    pub(super) fn then(self, next: Self) -> Self {
        match (self, next) {
            (Self::Add(amount), Self::Add(_)) => Self::Add(next.apply(amount)),
            (Self::Set(value) | Self::Add(value), _) => Self::Set(next.apply(value)),
        }
    }

    /// Whether it can take a fact from outside the range to inside it.
    pub(super) fn enters(self, range: Range) -> bool {
        match self {
            Self::Set(value) => range.gap(value) == 0,
            Self::Add(1..) => range.least > i32::MIN.into(),
            Self::Add(0) => false,
            Self::Add(_) => range.most < i32::MAX.into(),
        }
    }
}
