//! The heroes' fight when there is no GM (H5).

use itertools::Itertools;

use super::{Duel, Round, Word, clash::Clash};
use crate::{
    game::{Purpose, dice::Dice},
    rules::{GAMBIT_BONUS, Gambit, HeroFigures, Source, Tally},
};

impl Clash {
    pub fn has_a_duel(&self) -> bool {
        self.ranks.iter().filter(|rank| rank.has_a_party()).count() > 1
    }

    /// Plays one round of the fight, and gives the word that a GM would have given.
    pub fn duel(&mut self, figures: &HeroFigures, dice: &mut Dice, round: &mut Round) -> Word {
        let parties = self.ranks.iter().positions(|rank| rank.has_a_party()).collect_vec();
        if !self.has_a_duel() {
            return parties.first().map_or(Word::Neither, |&unopposed| Word::Bonus(self.ranks[unopposed].team));
        }
        // A party that has made no pick takes one by lot, which no fixed choice can beat.
        let picks = parties
            .iter()
            .map(|&party| self.ranks[party].gambit.take().unwrap_or_else(|| dice.lot(Gambit::ALL)))
            .collect_vec();
        for (&party, &gambit) in parties.iter().zip(&picks) {
            let rank = &self.ranks[party];
            let bonus = Tally::of(Source::Prowess, rank.prowess.unwrap_or_default())
                .plus(Source::Gambit(gambit), if picks.contains(&gambit.beats()) { GAMBIT_BONUS } else { 0 })
                .plus(Source::Rampant, if rank.routed { -figures.rampant_penalty } else { 0 });
            round.duels.push(Duel {
                team: rank.team,
                gambit,
                roll: dice.roll(rank.team.first_side(), Purpose::Heroes, bonus),
            });
        }
        let alone = |duels: Vec<&Duel>| duels.into_iter().exactly_one().ok().map(|duel| duel.team);
        let best = alone(round.duels.iter().max_set_by_key(|duel| duel.roll.total()));
        round.tired = alone(round.duels.iter().min_set_by_key(|duel| duel.roll.total()));
        self.ranks.iter_mut().filter(|rank| Some(rank.team) == round.tired).for_each(|rank| rank.stamina -= 1);
        best.map_or(Word::Neither, if self.has_a_duel() { Word::Bonus } else { Word::HeroesWon })
    }
}
