//! The numbers that can measure a path.

use std::fmt::Debug;

use crate::Error;

/// The cost of a step or a path: any primitive integer of up to 64 bits, `f32` or `f64`.
///
/// A negative, infinite or NaN step, and a sum that overflows, end a search with an [`Error`]. Two
/// `f64` sums that differ only in their last few bits count as equal, so the result is optimal up
/// to rounding. `f32` sums are compared exactly, which makes A* much slower where many paths tie, as
/// on a map.
///
/// The trait is sealed, and the methods of its hidden supertrait may change in any release.
pub trait Cost: Copy + PartialOrd + Debug + Send + Sync + 'static + sealed::Arithmetic {
    /// The cost of an empty path.
    const ZERO: Self;
}

pub(crate) mod sealed {
    /// All methods but `is_valid` take costs that are valid.
    pub trait Arithmetic: Sized {
        /// Neither negative nor NaN.
        fn is_valid(&self) -> bool;
        fn is_unbounded(&self) -> bool;
        fn plus(self, other: Self) -> Option<Self>;
        /// The difference, or zero if `other` is larger.
        fn minus(self, other: Self) -> Self;
        /// Less, by more than rounding explains.
        fn beats(self, other: Self) -> bool;
        /// An integer in the same order as the costs.
        fn rank(self) -> u64;
        /// Like `rank`, but costs that are large or close together may tie.
        fn coarse_rank(self) -> u32;
        /// Less, by more than the rounding of a long sum explains.
        fn clearly_beats(self, other: Self) -> bool;
        fn approximate(self) -> f64;
    }
}

macro_rules! integer_costs {
    ($($integer:ty)*) => {$(
        impl Cost for $integer {
            const ZERO: Self = 0;
        }

        impl sealed::Arithmetic for $integer {
            #[inline]
            fn is_valid(&self) -> bool {
                *self >= <Self as Cost>::ZERO
            }
            #[inline]
            fn is_unbounded(&self) -> bool {
                false
            }
            #[inline]
            fn plus(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }
            #[inline]
            fn minus(self, other: Self) -> Self {
                self.max(other) - other
            }
            #[inline]
            fn beats(self, other: Self) -> bool {
                self < other
            }
            #[inline]
            fn rank(self) -> u64 {
                self as u64
            }
            #[inline]
            fn coarse_rank(self) -> u32 {
                if Self::BITS <= u32::BITS || self.rank() < 1 << 31 {
                    return self as u32;
                }
                // The bits of a positive float are in order, and below 2^31.
                (self as f32).to_bits() | (1 << 31)
            }
            fn clearly_beats(self, other: Self) -> bool {
                self < other
            }
            #[inline]
            fn approximate(self) -> f64 {
                self as f64
            }
        }
    )*};
}

macro_rules! float_costs {
    ($($float:ty: $rounding:expr),*) => {$(
        impl Cost for $float {
            const ZERO: Self = 0.0;
        }

        impl sealed::Arithmetic for $float {
            #[inline]
            fn is_valid(&self) -> bool {
                *self >= 0.0
            }
            #[inline]
            fn is_unbounded(&self) -> bool {
                *self == Self::INFINITY
            }
            #[inline]
            fn plus(self, other: Self) -> Option<Self> {
                Some(self + other).filter(|&sum| sum <= Self::MAX)
            }
            #[inline]
            fn minus(self, other: Self) -> Self {
                (self - other).max(0.0)
            }
            #[inline]
            fn beats(self, other: Self) -> bool {
                self < other * (1.0 - $rounding * Self::EPSILON)
            }
            #[inline]
            fn rank(self) -> u64 {
                // `abs` folds -0.0 into 0.0.
                // Rounding off the last bits makes sums tie whatever the order of their terms.
                (f64::from(self).abs().to_bits() + 0x80) >> 8
            }
            #[inline]
            fn coarse_rank(self) -> u32 {
                (self as f32).abs().to_bits()
            }
            fn clearly_beats(self, other: Self) -> bool {
                self < other * (1.0 - 1024.0 * Self::EPSILON)
            }
            #[inline]
            fn approximate(self) -> f64 {
                self.into()
            }
        }
    )*};
}

integer_costs!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);
// `f32` has too few bits to give many away: it holds whole numbers exactly only up to 2^24.
float_costs!(f32: 0.0, f64: 64.0);

/// The cost of a path that goes one step further.
#[inline]
pub(crate) fn extend<C: Cost>(path: C, step: C) -> Result<C, Error> {
    check_step(step)?;
    path.plus(step).ok_or(Error::Overflow)
}

/// Why a path cannot take this step.
pub(crate) fn fault<C: Cost>(step: C) -> Error {
    if step.is_valid() { Error::Overflow } else { Error::InvalidStep }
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
