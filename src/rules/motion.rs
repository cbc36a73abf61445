//! How quickly results are played out on screen. It changes no number.

use super::vocabulary;

vocabulary! {
    Motion is "a speed" { Normal, Fast, Off }
}

impl Motion {
    /// How far an animation has got after so many seconds. With none, it is over at once.
    pub fn progress(self, seconds: f32) -> f32 {
        match self {
            Self::Normal => seconds,
            Self::Fast => 2.0 * seconds,
            Self::Off => f32::INFINITY,
        }
    }
}
