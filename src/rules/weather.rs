//! The weather. What each kind does in a battle is its entry in the catalogue.

use super::vocabulary;

vocabulary! {
    #[derive(Default)]
    #[strum(serialize_all = "title_case")]
    Weather is "a weather" { #[default] Clear, Fog, Sandstorm, Rain, Snow, StrongWind, SevereWind, Windstorm }
}
