//! Costs and estimates as exact decimals, so that 0.1 + 0.2 ties with 0.3, as it does by hand.

use std::fmt;
use std::str::FromStr;

const PLACES: u32 = 18;
const ONE: u128 = 10_u128.pow(PLACES);
/// Sums of very many of these still fit.
const LARGEST: u128 = 10_u128.pow(12) * ONE;

/// A cost or an estimate: a decimal from 0 to 10¹² with up to 18 places, or infinity.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Number(u128);

/// Why a text is no [`Number`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum BadNumber {
    #[error("expected a number such as 3 or 2.5")]
    NotOne,
    #[error("a cost or an estimate cannot be negative")]
    Negative,
    #[error("a cost or an estimate cannot be over 1,000,000,000,000")]
    TooLarge,
}

impl Number {
    /// Nothing.
    pub const ZERO: Self = Self(0);
    /// The estimate, or the true cost, where no goal can be reached.
    pub const INFINITY: Self = Self(u128::MAX);

    /// The nearest float.
    pub fn to_f64(self) -> f64 {
        self.to_string().parse().unwrap_or(f64::INFINITY)
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }

    pub(crate) fn whole(self) -> Option<u64> {
        (self.0 % ONE == 0).then(|| (self.0 / ONE).try_into().ok())?
    }
}

impl From<u32> for Number {
    fn from(whole: u32) -> Self {
        Self(u128::from(whole) * ONE)
    }
}

impl FromStr for Number {
    type Err = BadNumber;

    fn from_str(text: &str) -> Result<Self, BadNumber> {
        let text = text.trim().to_lowercase();
        let unsigned = text.strip_prefix(['+', '-', '−', '–']).unwrap_or(&text);
        let number = match unsigned {
            "inf" | "infinity" | "∞" => Self::INFINITY,
            _ => Self(decimal(unsigned)?),
        };
        let is_negative = unsigned.len() < text.len() && !text.starts_with('+') && number.0 > 0;
        if is_negative { Err(BadNumber::Negative) } else { Ok(number) }
    }
}

/// Places past the last are dropped.
fn decimal(text: &str) -> Result<u128, BadNumber> {
    let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let exponent: i16 = exponent.parse().map_err(|_| BadNumber::NotOne)?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = || whole.bytes().chain(fraction.bytes());
    if digits().next().is_none() || !digits().all(|digit| digit.is_ascii_digit()) {
        return Err(BadNumber::NotOne);
    }
    let kept = (whole.len() + PLACES as usize).saturating_add_signed(exponent.into());
    let mut digits = digits().chain(std::iter::repeat(b'0')).take(kept);
    let append = |sum: u128, digit: u8| {
        Some(sum * 10 + u128::from(digit - b'0')).filter(|&it| it <= LARGEST)
    };
    digits.try_fold(0, append).ok_or(BadNumber::TooLarge)
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::INFINITY {
            return f.pad("inf");
        }
        let text = format!("{}.{:018}", self.0 / ONE, self.0 % ONE);
        f.pad(text.trim_end_matches('0').trim_end_matches('.'))
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl search::CustomCost for Number {
    const FREE: Self = Self(0);

    fn checked_add(self, other: Self) -> Option<Self> {
        Some(self.plus(other)).filter(|&sum| sum != Self::INFINITY)
    }
}

/// JSON has no infinity, so that is the text `"inf"`.
#[cfg(feature = "serde")]
impl serde::Serialize for Number {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.whole() {
            _ if *self == Self::INFINITY => to.serialize_str("inf"),
            Some(whole) => to.serialize_u64(whole),
            None => to.serialize_f64(self.to_f64()),
        }
    }
}
