//! The value of a leaf.

use std::cmp::Ordering;
use std::fmt;

use search::game::Score;

/// Every integer up to this is a float too.
const EXACT_INTEGERS: f64 = (1_u64 << 53) as f64;

/// An integer or a float, compared exactly and printed as Python prints it. It is never NaN.
///
/// ```
/// use gametree_parser::Value;
///
/// let float = Value::from_f64(9007199254740992.0).unwrap();
/// assert!(float == Value::from(9007199254740992) && float < Value::from(9007199254740993));
/// assert_eq!(Value::from_f64(0.00001).unwrap().to_string(), "1e-05");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Value(Number);

#[derive(Clone, Copy, Debug)]
enum Number {
    Integer(i64),
    Float(f64),
}

impl Value {
    /// A float, which may be infinite, or `None` for NaN.
    pub fn from_f64(float: f64) -> Option<Self> {
        (!float.is_nan()).then_some(Self(Number::Float(float)))
    }

    /// A computed number, to 14 digits and as an integer if it is whole. Averages that are equal on
    /// paper then compare as equal, and print as they would be written.
    pub(crate) fn rounded(float: f64) -> Self {
        let short = if float.fract() == 0.0 { None } else { format!("{float:.13e}").parse().ok() };
        Self::whole_or_float(short.unwrap_or(float))
    }

    pub(crate) fn whole_or_float(float: f64) -> Self {
        let is_whole = float.fract() == 0.0 && float.abs() <= EXACT_INTEGERS;
        Self(if is_whole { Number::Integer(float as i64) } else { Number::Float(float) })
    }

    /// The value if it is an integer. The float `5.0` is not.
    pub fn as_i64(self) -> Option<i64> {
        match self.0 {
            Number::Integer(integer) => Some(integer),
            Number::Float(_) => None,
        }
    }

    /// The nearest float.
    pub fn to_f64(self) -> f64 {
        match self.0 {
            Number::Integer(integer) => integer as f64,
            Number::Float(float) => float,
        }
    }
}

impl From<i64> for Value {
    fn from(integer: i64) -> Self {
        Self(Number::Integer(integer))
    }
}

impl Score for Value {
    const MIN: Self = Self(Number::Float(f64::NEG_INFINITY));
    const MAX: Self = Self(Number::Float(f64::INFINITY));

    fn as_float(self) -> Option<f64> {
        Some(self.to_f64())
    }

    fn from_float(float: f64) -> Option<Self> {
        (!float.is_nan()).then(|| Self::rounded(float))
    }
}

impl Ord for Value {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if let (Number::Integer(a), Number::Integer(b)) = (self.0, other.0) {
            return a.cmp(&b);
        }
        // Rounding never reverses an order, so only a tie needs a closer look.
        match (self.to_f64().partial_cmp(&other.to_f64()), self.0, other.0) {
            (Some(order @ (Ordering::Less | Ordering::Greater)), ..) => order,
            (_, Number::Integer(a), Number::Float(b)) => i128::from(a).cmp(&(b as i128)),
            (_, Number::Float(a), Number::Integer(b)) => (a as i128).cmp(&i128::from(b)),
            _ => Ordering::Equal,
        }
    }
}

impl PartialOrd for Value {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Value {}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match self.0 {
            Number::Integer(integer) => return integer.fmt(f),
            Number::Float(float) => format!("{float:?}"),
        };
        // Python differs from Rust only in giving an exponent its sign and two digits.
        match text.split_once('e').and_then(|(m, e)| Some((m, e.parse::<i32>().ok()?))) {
            Some((mantissa, exponent)) => f.pad(&format!("{mantissa}e{exponent:+03}")),
            None => f.pad(&text),
        }
    }
}
