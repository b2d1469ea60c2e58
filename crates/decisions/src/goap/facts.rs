//! Facts, and what goals and operators require of them and do to them.

use std::cell::OnceCell;
use std::ops::{Bound, RangeBounds};

/// The facts in a state that the planner imagines, for a [heuristic](super::GoalFor::heuristic).
#[derive(Clone, Copy, Debug)]
pub struct Facts<'a> {
    pub(super) names: &'a [String],
    pub(super) values: &'a [i32],
    /// The first name that was asked for in vain.
    pub(super) unknown: &'a OnceCell<String>,
}

impl Facts<'_> {
    /// The value of a fact. A name that is not a fact is a [fault](crate::DesignError::Undefined).
    ///
    /// The planner follows only the facts that the goal wants or that a useful operator needs. Any
    /// other keeps the value that was sensed.
    pub fn get(&self, fact: &str) -> i32 {
        let index = self.names.iter().position(|name| name == fact);
        if index.is_none() {
            self.unknown.get_or_init(|| fact.into());
        }
        index.map_or(0, |index| self.values[index])
    }
}

/// The values that a fact must be among. The ends are wide enough to hold an empty range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

    /// The least that `sign` times a value may be, unless the range is open on that side.
    pub(super) fn end(self, sign: i64) -> Option<i64> {
        match sign {
            1.. => (self.least > i32::MIN.into()).then_some(self.least),
            _ => (self.most < i32::MAX.into()).then_some(-self.most),
        }
    }

    /// What must be added to a value to bring it into the range.
    pub(super) fn gap(self, value: i32) -> i64 {
        let value = i64::from(value);
        if value < self.least { self.least - value } else { (self.most - value).min(0) }
    }
}

/// A fact's index, and the range that it must be in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Requirement(pub(super) usize, pub(super) Range);

impl Requirement {
    pub(super) fn gap(self, facts: &[i32]) -> i64 {
        self.1.gap(facts[self.0])
    }
}

pub(super) fn meet(facts: &[i32], requirements: &[Requirement]) -> bool {
    requirements.iter().all(|requirement| requirement.gap(facts) == 0)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
            Self::Add(amount) => amount != 0 && range.end(amount.into()).is_some(),
        }
    }

    /// Whether it can take a fact from inside the range to outside it.
    pub(super) fn leaves(self, range: Range) -> bool {
        match self {
            Self::Set(value) => range.gap(value) != 0,
            Self::Add(amount) => amount != 0 && range.end(-i64::from(amount)).is_some(),
        }
    }

    /// The one effect that does this several times.
    pub(super) fn times(self, times: u32) -> Self {
        match self {
            Self::Set(_) => self,
            Self::Add(amount) => {
                Self::Add(amount.saturating_mul(times.try_into().unwrap_or(i32::MAX)))
            }
        }
    }
}
