//! How the rules' names and numbers are read and written.

use std::fmt::Display;

use itertools::Itertools;

/// A name without its letter case, spaces, hyphens and apostrophes, for comparing.
#[must_use]
pub fn fold(name: &str) -> String {
    name.chars()
        .filter(|c| !c.is_whitespace() && !matches!(c, '-' | '_' | '\'' | '’' | '‐'..='―'))
        .flat_map(char::to_lowercase)
        .collect()
}

/// A modifier with its sign, and a true minus.
#[must_use]
pub fn signed(amount: i32) -> String {
    format!("{}{}", if amount < 0 { '−' } else { '+' }, amount.unsigned_abs())
}

/// A number with its noun.
///
/// ```
/// # use hexmarch::rules::count;
/// assert_eq!(count(1, "day", "days"), "1 day");
/// assert_eq!(count(3, "army", "armies"), "3 armies");
/// ```
#[must_use]
pub fn count<N: Display + PartialEq + From<u8>>(number: N, one: &str, many: &str) -> String {
    format!("{number} {}", if number == N::from(1) { one } else { many })
}

/// Items in a sentence, the last two joined by `conjunction`.
#[must_use]
pub fn list<T: Display>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let items = items.into_iter().collect_vec();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.iter().join(", ")),
        _ => items.iter().join(""),
    }
}

pub(crate) fn parse_word<T: Display + Copy>(choices: &[T], what: &str, text: &str) -> Result<T, String> {
    let wanted = fold(text);
    let found = choices.iter().find(|choice| fold(&choice.to_string()) == wanted);
    found.copied().ok_or_else(|| format!("\"{text}\" is not {what}: use {}", list(choices, "or")))
}

/// For `skip_serializing_if`.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Stores a type in files as the text of its `Display` and `FromStr`.
macro_rules! serde_as_text {
    ($name:ty) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <String as serde::Deserialize>::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

/// Declares an enum of names that people type, read in any letter case and with spaces or hyphens.
macro_rules! vocabulary {
    ($(#[$meta:meta])* $name:ident is $what:literal { $($body:tt)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::VariantArray)]
        $(#[$meta])*
        pub enum $name { $($body)* }

        impl $name {
            pub const ALL: &'static [Self] = <Self as strum::VariantArray>::VARIANTS;
        }

        impl std::str::FromStr for $name {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                $crate::rules::parse_word(Self::ALL, $what, text)
            }
        }

        $crate::rules::serde_as_text!($name);
    };
}

pub(crate) use serde_as_text;
pub(crate) use vocabulary;

#[must_use]
pub fn capitalised(word: impl Display) -> String {
    let word = word.to_string();
    word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
}
