//! Finds the game that Continue opens.

use std::path::PathBuf;

use crate::{
    files::{SavedGame, is_plainly_finished},
    game::{View, campaign::Outcome},
    level::TeamId,
    play::Offer,
};

/// The newest game that can go on, and what is wrong with any newer save.
#[derive(Default)]
pub(super) struct Latest {
    pub game: Option<Offer>,
    pub damaged: Vec<(PathBuf, String)>,
    pub any_saves: bool,
}

impl Latest {
    /// `saves` has the newest first.
    pub fn among(saves: &[SavedGame]) -> Self {
        let mut latest = Self { any_saves: !saves.is_empty(), ..Self::default() };
        for (age, save) in saves.iter().enumerate() {
            let is_the_newest = age == 0;
            if !is_the_newest && is_plainly_finished(&save.path) {
                continue;
            }
            let offer = latest.open(save);
            latest.game = offer
                .filter(|offer| offer.view.outcome().is_none() || (is_the_newest && campaign_goes_on(&offer.view)));
            if latest.game.is_some() {
                break;
            }
        }
        latest
    }

    fn open(&mut self, save: &SavedGame) -> Option<Offer> {
        let fault = match Offer::open(&save.path) {
            Ok(offer) => return Some(offer),
            Err(fault) => fault,
        };
        let earlier = Offer::before(&save.path);
        let remedy = if earlier.is_some() {
            "Continue opens the autosave before it."
        } else {
            "It has been left as it is, and Load game can delete it."
        };
        self.damaged.push((save.path.clone(), format!("A saved game cannot be read. {remedy}\n{fault}")));
        earlier
    }
}

/// A campaign that was left at the end of a chapter goes on from there, unless that was its last victory.
fn campaign_goes_on(view: &View) -> bool {
    let is_lost = view.outcome() != Some(Outcome::Victory(TeamId(0)));
    view.sequel().is_some() || (view.level.setup().is_a_chapter() && is_lost)
}
