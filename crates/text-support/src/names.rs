//! Enums whose values users name.

use crate::shortened;

/// A word that names no value of an enum.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{}\" is not {what}; expected one of {}", shortened(found, 40), expected.join(", "))]
pub struct UnknownName {
    /// What was asked for, as in `a ghost`.
    pub what: &'static str,
    /// The word.
    pub found: String,
    /// The names that there are.
    pub expected: &'static [&'static str],
}

/// Gives each value of an enum its name, and perhaps aliases, once for every front end.
///
/// The enum gets `ALL`, `name`, `Display` and `FromStr`. Under the calling crate's features `serde`
/// and `clap`, it gets their traits too.
#[macro_export]
macro_rules! named {
    ($type:ident, $what:literal, { $($value:ident = $name:literal $(| $alias:literal)*,)+ }) => {
        impl $type {
            /// Every value.
            pub const ALL: &[Self] = &[$(Self::$value),+];

            /// Its spelling in flags, arguments and JSON.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$value => $name,)+
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(Self::name(*self))
            }
        }

        /// Reads a name in either letter case.
        impl std::str::FromStr for $type {
            type Err = $crate::UnknownName;

            fn from_str(text: &str) -> Result<Self, $crate::UnknownName> {
                let is_said = |name: &str| name.eq_ignore_ascii_case(text.trim());
                $(if is_said($name) $(|| is_said($alias))* {
                    return Ok(Self::$value);
                })+
                Err($crate::UnknownName { what: $what, found: text.into(), expected: &[$($name),+] })
            }
        }

        #[cfg(feature = "serde")]
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.serialize_str(Self::name(*self))
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                String::deserialize(from)?.parse().map_err(serde::de::Error::custom)
            }
        }

        #[cfg(feature = "clap")]
        impl clap::ValueEnum for $type {
            fn value_variants<'a>() -> &'a [Self] {
                Self::ALL
            }

            fn to_possible_value(&self) -> Option<clap::builder::PossibleValue> {
                Some(match self {
                    $(Self::$value => clap::builder::PossibleValue::new($name)$(.alias($alias))*,)+
                })
            }
        }
    };
}
