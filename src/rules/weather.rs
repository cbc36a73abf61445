//! The weather, which touches every army in a battle.

use super::vocabulary;

vocabulary! {
    #[derive(Default)]
    #[strum(serialize_all = "title_case")]
    Weather is "a weather" { #[default] Clear, Fog, Sandstorm, Rain, Snow, StrongWind, SevereWind, Windstorm }
}

impl Weather {
    #[must_use]
    pub fn ranged_om(self) -> i32 {
        match self {
            Self::StrongWind => -2,
            Self::Rain | Self::Snow | Self::SevereWind => -4,
            _ => 0,
        }
    }

    #[must_use]
    pub fn withdraw_bonus(self) -> i32 {
        if matches!(self, Self::Fog | Self::Sandstorm) { 2 } else { 0 }
    }

    #[must_use]
    pub fn halves_damage(self) -> bool {
        matches!(self, Self::Fog | Self::Sandstorm | Self::Snow)
    }

    #[must_use]
    pub fn allows_shooting(self) -> bool {
        self != Self::Windstorm
    }
}
