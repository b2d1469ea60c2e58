//! What can measure a path.

mod custom;
mod numbers;

use std::fmt::Debug;

pub use self::custom::CustomCost;
pub(crate) use self::sealed::Arithmetic;
use crate::Error;

/// The cost of a step or a path.
///
/// | Cost | Notes |
/// |---|---|
/// | Any primitive integer, or [`Duration`](std::time::Duration) | Exact |
/// | `f32`, `f64` | Optimal up to rounding: about 6 and 13 digits. Whole `f32` costs are exact |
/// | `OrderedFloat` | The same, with the feature `ordered-float` |
/// | A tuple of two or three costs | The first counts most, and later ones break ties |
/// | Your own type | Implement [`CustomCost`] |
///
/// No step may be negative or NaN. A search that meets one ends with an [`Error`], but it may finish
/// without meeting it, and its answer then need not be the cheapest. A path whose cost is infinite
/// or too large for its type is no path, so such a step can stand for a closed road.
pub trait Cost: Copy + PartialOrd + Debug + Send + Sync + 'static + sealed::Arithmetic {
    /// The cost of an empty path.
    const ZERO: Self;

    /// The sum, unless it is infinite or too large for the type.
    fn plus(self, other: Self) -> Option<Self>;
}

/// The cost of a path, in the form in which a search adds it up.
pub(crate) type PathCost<C> = <C as Arithmetic>::Accumulator;

pub(crate) mod sealed {
    /// What the searches need of a cost. All methods but `is_valid` take costs that are valid.
    #[diagnostic::on_unimplemented(
        message = "`{Self}` is not a cost",
        note = "to make a type of your own a cost, implement `search::CustomCost` for it"
    )]
    pub trait Arithmetic: Copy + PartialOrd {
        /// The type itself, except that `f32` steps are added up as `f64`. The same steps in
        /// another order then have the same sum, where rounding would reopen node after node.
        type Accumulator: Arithmetic + Send + Sync + 'static;

        fn widen(self) -> Self::Accumulator;
        fn narrow(sum: Self::Accumulator) -> Self;
        /// The sum, if it can be narrowed.
        fn accumulate(sum: Self::Accumulator, step: Self) -> Option<Self::Accumulator>;
        fn saturating_plus(self, other: Self) -> Self;
        /// Neither negative nor NaN.
        fn is_valid(&self) -> bool;
        /// As a number that a weight can multiply, if it is one.
        fn approximate(self) -> Option<f64>;

        #[inline]
        fn is_unbounded(&self) -> bool {
            false
        }
        /// The difference, or zero if `other` is larger, if the type can subtract.
        #[inline]
        fn minus(self, _other: Self) -> Option<Self> {
            None
        }
        /// Less, by more than rounding explains.
        #[inline]
        fn beats(self, other: Self) -> bool {
            self < other
        }
        /// Less, by more than the rounding of a long sum explains.
        fn clearly_beats(self, other: Self) -> bool {
            self < other
        }
        /// An integer in the same order as the costs. Costs without one are above those with one.
        #[inline]
        fn rank(self) -> Option<u64> {
            None
        }
        /// Like `rank`, but costs that are large or close together may tie.
        #[inline]
        fn coarse_rank(self) -> u32 {
            match self.rank() {
                Some(rank) if rank < 1 << 31 => rank as u32,
                // The bits of a positive float are in order, and below 2^31.
                Some(rank) => (rank as f32).to_bits() | (1 << 31),
                None => u32::MAX,
            }
        }
    }

    /// The items of [`Arithmetic`] for a cost that is added up in its own type.
    macro_rules! own_accumulator {
        () => {
            type Accumulator = Self;

            #[inline]
            fn widen(self) -> Self {
                self
            }
            #[inline]
            fn narrow(sum: Self) -> Self {
                sum
            }
            #[inline]
            fn accumulate(sum: Self, step: Self) -> Option<Self> {
                sum.plus(step)
            }
        };
    }
    pub(crate) use own_accumulator;
}

/// The cost of a path plus an estimate, unless that is too large for the type.
#[inline]
pub(crate) fn total<C: Cost>(path: PathCost<C>, estimate: C) -> Option<C> {
    C::accumulate(path, estimate).map(C::narrow)
}

#[inline]
pub(crate) fn check_step<C: Cost>(step: C) -> Result<(), Error> {
    if step.is_valid() { Ok(()) } else { Err(Error::InvalidStep) }
}

pub(crate) fn check_cutoff<C: Cost>(cutoff: Option<C>) -> Result<(), Error> {
    if cutoff.is_none_or(|cutoff| cutoff.is_valid()) { Ok(()) } else { Err(Error::InvalidCutoff) }
}

/// The larger of two valid costs.
#[inline]
pub(crate) fn max<C: Cost>(a: C, b: C) -> C {
    if b > a { b } else { a }
}

/// The smaller of two valid costs.
#[inline]
pub(crate) fn min<C: Cost>(a: C, b: C) -> C {
    if b < a { b } else { a }
}
