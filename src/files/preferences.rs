//! What the game remembers about this machine's screens and speakers.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{FileError, Source, outline::Head, replace, ron_file::encode};
use crate::rules::{Faults, vocabulary};

const PREFERENCES_VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Preferences {
    pub version: u32,
    /// The projector's monitor. With none, it takes one that the main window is not on.
    pub monitor: Option<String>,
    pub full_screen: bool,
    pub text_percent: u32,
    /// Clockwise, for a TV laid flat.
    pub quarter_turns: u32,
    /// The true size of a hex on the projector, from edge to edge, in quarter inches.
    pub hex_quarter_inches: Option<u32>,
    pub diagonal_inches: i32,
    /// The size of the main window's interface. With none, it follows the window's.
    pub size_percent: Option<u32>,
    pub motion: Motion,
    pub volume_percent: u32,
}

vocabulary! {
    /// How quickly results are played out on screen.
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

impl Default for Preferences {
    fn default() -> Self {
        Self {
            version: PREFERENCES_VERSION,
            monitor: None,
            full_screen: true,
            text_percent: 100,
            quarter_turns: 0,
            hex_quarter_inches: None,
            diagonal_inches: 43,
            size_percent: None,
            motion: Motion::Normal,
            volume_percent: 60,
        }
    }
}

impl Preferences {
    #[must_use]
    pub fn path_of_this_user() -> PathBuf {
        directories::ProjectDirs::from("", "", "hexmarch")
            .map(|folders| folders.config_dir().to_owned())
            .unwrap_or_default()
            .join("settings.ron")
    }

    /// The usual ones, if there is no file.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        if !path.exists() {
            return Ok(Self::default());
        }
        let source = Source::read(path)?;
        if let Head::Versioned(version) = Head::of(&source.text) {
            source.require_version("file of settings", version, PREFERENCES_VERSION)?;
        }
        let (read, mut faults) = (source.parse::<Self>()?, Faults::default());
        faults.in_range("text_percent", read.text_percent, 50..=200);
        faults.in_range("size_percent", read.size_percent, 75..=200);
        faults.in_range("volume_percent", read.volume_percent, 0..=100);
        faults.in_range("quarter_turns", read.quarter_turns, 0..=3);
        faults.in_range("hex_quarter_inches", read.hex_quarter_inches, 1..=40);
        faults.in_range("diagonal_inches", read.diagonal_inches, 10..=300);
        faults.finish(read).map_err(|faults| source.locate("", faults))
    }

    pub fn write(&self, path: &Path) -> Result<(), FileError> {
        replace(path, encode(self, 1).as_bytes())
    }
}
