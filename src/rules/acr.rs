//! The ladder of challenge ratings, and the hp that a rating gives.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::limits;

/// The denominators of the steps below 1, from 1/2 downwards.
const FRACTIONS: [i32; 5] = [2, 3, 4, 6, 8];
const LOWEST_STEP: i32 = 1 - FRACTIONS.len() as i32;

/// A step on the ladder 1/8, 1/6, 1/4, 1/3, 1/2, 1, 2, 3 …: an army's ACR, or the CR of one unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Acr(i32);

impl Acr {
    pub const LOWEST: Self = Self(LOWEST_STEP);

    #[must_use]
    pub fn whole_number(rating: i32) -> Option<Self> {
        (1..=limits::ACR).contains(&rating).then_some(Self(rating))
    }

    /// What it adds to DV and OM. A fraction counts as 0 (A1).
    #[must_use]
    pub fn whole(self) -> i32 {
        self.0.max(0)
    }

    /// This rating moved along the ladder, unless that leaves it.
    ///
    /// ```
    /// # use hexmarch::rules::Acr;
    /// let third: Acr = "1/3".parse().unwrap();
    /// assert_eq!(third.moved(4).unwrap().to_string(), "3");
    /// assert_eq!(third.moved(-4), None);
    /// ```
    #[must_use]
    pub fn moved(self, steps: i32) -> Option<Self> {
        Some(Self(self.0 + steps)).filter(|acr| (LOWEST_STEP..=limits::ACR).contains(&acr.0))
    }

    /// The true fraction times the die's average, rounded down, at least 1 (A1).
    #[must_use]
    pub fn hp(self, die: HitDie) -> i32 {
        let (above, below) = self.fraction();
        (above * (i32::from(die.0) + 1) / (2 * below)).max(1)
    }

    /// The step whose d10 hp is nearest, for a stat block that prints no ACR.
    #[must_use]
    pub fn nearest_to_hp(hp: i32) -> Self {
        let ladder = (LOWEST_STEP..=limits::ACR).map(Self);
        ladder.min_by_key(|acr| acr.hp(HitDie::default()).abs_diff(hp)).unwrap_or(Self::LOWEST)
    }

    fn fraction(self) -> (i32, i32) {
        if self.0 >= 1 { (self.0, 1) } else { (1, FRACTIONS[self.0.unsigned_abs() as usize]) }
    }
}

impl fmt::Display for Acr {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.fraction() {
            (whole, 1) => write!(f, "{whole}"),
            (_, below) => write!(f, "1/{below}"),
        }
    }
}

impl FromStr for Acr {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let tight = text.replace(char::is_whitespace, "");
        let rating = match tight.strip_prefix("1/") {
            Some(below) => (0..).zip(FRACTIONS).find(|(_, d)| below.parse() == Ok(*d)).map(|(down, _)| Self(-down)),
            None => tight.parse().ok().and_then(Self::whole_number),
        };
        rating.ok_or_else(|| {
            format!(
                "\"{text}\" is not a rating: use 1/8, 1/6, 1/4, 1/3, 1/2 or a whole number from 1 to {}",
                limits::ACR
            )
        })
    }
}

impl Serialize for Acr {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Acr {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "expected a rating such as 3 or \"1/2\"")]
        enum Written {
            Number(i64),
            Text(String),
        }
        let text = match Written::deserialize(deserializer)? {
            Written::Number(number) => number.to_string(),
            Written::Text(text) => text,
        };
        text.parse().map_err(de::Error::custom)
    }
}

/// A unit's hit die: 6, 8, 10 or 12.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct HitDie(u8);

impl HitDie {
    #[must_use]
    pub fn average(self) -> f32 {
        f32::from(self.0 + 1) / 2.0
    }
}

impl Default for HitDie {
    fn default() -> Self {
        Self(10)
    }
}

impl From<HitDie> for u8 {
    fn from(die: HitDie) -> Self {
        die.0
    }
}

impl TryFrom<u8> for HitDie {
    type Error = String;

    fn try_from(faces: u8) -> Result<Self, String> {
        faces.to_string().parse()
    }
}

impl FromStr for HitDie {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim_start_matches(['d', 'D']).parse() {
            Ok(faces @ (6 | 8 | 10 | 12)) => Ok(Self(faces)),
            _ => Err(format!("\"{text}\" is not a hit die: use 6, 8, 10 or 12")),
        }
    }
}

impl fmt::Display for HitDie {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "d{}", self.0)
    }
}
