//! A round, and the end of the battle (H2, H3).

use bevy_ecs::prelude::*;
use itertools::Itertools;

use super::{
    HostNews, Rank, Round, Word,
    clash::{Called, Clash},
};
use crate::{
    game::{
        News, Purpose,
        campaign::{Battle, Modifiers, Roster, Setting},
        dice::Dice,
        report::Reports,
    },
    level::TeamId,
    rules::{HERO_BONUS, Modifier, Source, Stat, Tally, round_loss, rout_line, share_loss},
};

pub(super) fn fight_a_round(
    field: Single<(&mut Battle, &mut Clash)>,
    (setting, roster, modifiers): (Res<Setting>, Res<Roster>, Query<&Modifiers>),
    mut called: ResMut<Called>,
    mut dice: ResMut<Dice>,
    mut reports: ResMut<Reports>,
) {
    let ((mut battle, mut clash), given) = (field.into_inner(), called.0.take());
    let extras = |rank: &Rank| {
        rank.hosts
            .iter()
            .filter_map(|host| modifiers.get(roster[host.0]).ok())
            .flat_map(|list| list.0.clone())
            .collect_vec()
    };
    let mut round = Round { number: clash.rounds + 1, ..Round::default() };
    if let Some(victors) = clash.heroes_won {
        for rank in clash.ranks.iter_mut().filter(|rank| rank.team != victors && !rank.routed) {
            rank.routed = true;
            round.routed.push(rank.team);
        }
    } else {
        match given.unwrap_or_else(|| clash.duel(&setting.0.setup().heroes, &mut dice, &mut round)) {
            Word::Bonus(team) => clash.army_checks(Some(team), &extras, &mut dice, &mut round),
            Word::Neither => clash.army_checks(None, &extras, &mut dice, &mut round),
            Word::HeroesWon(team) => {
                (clash.heroes_won, round.heroes_won) = (Some(team), Some(team));
                clash.army_checks(Some(team), &extras, &mut dice, &mut round);
            }
            Word::Enough => {}
        }
    }
    if given != Some(Word::Enough) || !round.routed.is_empty() {
        clash.rounds += 1;
        reports.tell(News::Host(HostNews::Round(round)));
    }

    let standing = clash.ranks.iter().filter(|rank| !rank.routed).map(|rank| rank.team).collect_vec();
    let heroes_fight_on = given.map_or(clash.has_a_duel(), |word| word != Word::Enough);
    // The heroes' result outranks the hosts'.
    (battle.over, battle.winner) = match clash.heroes_won {
        Some(victors) if standing.iter().all(|&team| team == victors) => (true, Some(victors)),
        None if standing.len() <= 1 && !heroes_fight_on => (true, standing.first().copied()),
        _ => (false, None),
    };
}

impl Clash {
    /// The single lowest total loses; a tie costs nothing. Once only one host stands, nothing is rolled.
    fn army_checks(
        &mut self,
        favoured: Option<TeamId>,
        extras: &dyn Fn(&Rank) -> Vec<Modifier>,
        dice: &mut Dice,
        round: &mut Round,
    ) {
        if self.ranks.iter().filter(|rank| !rank.routed).count() < 2 {
            return;
        }
        for rank in self.ranks.iter().filter(|rank| !rank.routed) {
            let bonus = Tally::of(Source::ArmyPoints, rank.left())
                .plus(Source::HeroBonus, if favoured == Some(rank.team) { HERO_BONUS } else { 0 })
                .modified(Stat::ArmyCheck, &extras(rank));
            round.checks.push((rank.team, dice.roll(rank.team.first_side(), Purpose::Army, bonus)));
        }
        let lowest = round
            .checks
            .iter()
            .min_set_by_key(|(_, roll)| roll.total())
            .into_iter()
            .exactly_one()
            .ok()
            .map(|check| check.0);
        let Some(rank) = self.ranks.iter_mut().find(|rank| Some(rank.team) == lowest) else { return };
        let (loss, mut left) =
            (round_loss(rank.start, self.swift).min(rank.left()), rank.hosts.iter().map(|host| host.1).collect_vec());
        share_loss(&mut left, loss);
        rank.hosts.iter_mut().zip(left).for_each(|(host, left)| host.1 = left);
        rank.routed = rank.left() <= rout_line(rank.start);
        round.loser = Some((rank.team, loss));
        round.routed.extend(rank.routed.then_some(rank.team));
    }
}
