//! The players' view of their enemies' numbers. What they are not to learn is replaced before the view leaves the game.

use std::sync::Arc;

use super::{
    Audience, Awaiting, News, Purpose, Question, Report, View,
    armies::{BattleNews, Happening},
    campaign::ForceId,
    gm::Disclosure,
    heroes::{Host, HostNews},
};
use crate::{
    level::SideId,
    rules::{Condition, Levy, MusterLine, Roll, Source, StatBlock, Tag, Tally, rout_line},
};

/// A host that is known only by a word is drawn with this many stands for each quarter.
const STANDS_A_QUARTER: i32 = 3;

impl View {
    /// How much this audience learns of a side's figures.
    #[must_use]
    pub fn disclosure(&self, side: SideId) -> Disclosure {
        if self.audience == Audience::Players && !self.is_friend(side) {
            self.table.disclosure
        } else {
            Disclosure::Everything
        }
    }

    fn disclosure_of(&self, force: ForceId) -> Disclosure {
        self.forces.get(&force).map_or(self.table.disclosure, |force| self.disclosure(force.side))
    }

    /// A report as this audience may have it, if at all.
    pub(super) fn retold(&self, report: &Arc<Report>) -> Option<Arc<Report>> {
        if self.audience != Audience::Players || self.table.disclosure == Disclosure::Everything {
            return Some(report.clone());
        }
        let veiled = |force: ForceId| self.disclosure_of(force) != Disclosure::Everything;
        let secret = |force: ForceId| self.disclosure_of(force) == Disclosure::Nothing;
        let mut report = Report::clone(report);
        match &mut report.news {
            News::Rested { army, .. } if veiled(*army) => return None,
            News::Battle(BattleNews::Attack { army, target, roll, dv, damage, bonus, scales, .. }) => {
                if secret(*army) || secret(*target) {
                    (*bonus, *scales) = Default::default();
                }
                if secret(*army) {
                    *roll = Roll::hidden();
                }
                if secret(*target) {
                    (*dv, *damage) = (Tally::default(), (*damage).min(1));
                }
            }
            News::Battle(BattleNews::Check { purpose: Purpose::Ambush | Purpose::Wrecking, .. })
                if self.table.disclosure == Disclosure::Nothing =>
            {
                return None;
            }
            News::Battle(BattleNews::Effect {
                army, what: Happening::Heals(_) | Happening::Suffers { .. }, ..
            }) if secret(*army) => return None,
            News::Battle(BattleNews::Aftermath { army, hp, .. }) if veiled(*army) => *hp = (0, 0),
            News::Host(HostNews::Round(round)) => {
                // An Army Check's arithmetic is the host's points.
                for (team, roll) in &mut round.checks {
                    match self.disclosure(team.first_side()) {
                        Disclosure::Everything => {}
                        Disclosure::Words => {
                            *roll = Roll { bonus: Tally::of(Source::Total, roll.total()), ..Roll::hidden() }
                        }
                        Disclosure::Nothing => *roll = Roll::hidden(),
                    }
                }
                round.loser = round
                    .loser
                    .map(|(team, points)| (team, if self.is_friend(team.first_side()) { points } else { 1 }));
            }
            News::Host(HostNews::Reforming(host)) if !self.is_friend(host.team.first_side()) => return None,
            News::Host(
                HostNews::Joined { host, .. }
                | HostNews::Split { host, .. }
                | HostNews::Reformed { host, .. }
                | HostNews::Fate { host, .. },
            ) if veiled(*host) => return None,
            _ => {}
        }
        Some(Arc::new(report))
    }

    /// Puts quarters in place of the enemy's hp and points, so that no picture gives away more than the word.
    pub(super) fn be_discreet(&mut self) {
        // What a die is added to may be an OM, or a host's points.
        if let Awaiting::Die(question) = self.awaiting
            && self.disclosure(question.roller.side) != Disclosure::Everything
        {
            self.awaiting = Awaiting::Die(Question { bonus: 0, ..question });
        }

        let veiled: Vec<_> = self
            .forces
            .keys()
            .map(|&id| (id, self.disclosure_of(id)))
            .filter(|(_, told)| *told != Disclosure::Everything)
            .collect();
        for &(id, told) in &veiled {
            let words = told == Disclosure::Words;
            if let Some(army) = self.armies.get_mut(&id) {
                let (full, kit) = (&army.stats, &army.kit);
                army.condition = army.condition.filter(|_| words);
                army.hp = if army.hp == 0 { 0 } else { army.condition.map_or(4, Condition::quarters) };
                let looks = StatBlock {
                    name: full.name.clone(),
                    size: full.size,
                    emblem: Some(full.emblem()),
                    hp: Some(4),
                    ranged: kit.is(Tag::Ranged),
                    ..StatBlock::default()
                };
                let figures = StatBlock {
                    acr: Some(full.acr()),
                    dv: Some(kit.dv(&[]).total()),
                    om: Some(kit.om(&[]).total()),
                    ..looks.clone()
                };
                army.stats = Arc::new(if words { figures } else { looks });
                (army.kit, army.upkeep) = (Arc::new(self.level.catalogue().kit(&army.stats)), Default::default());
            }
            if let Some(host) = self.hosts.get_mut(&id) {
                let lines =
                    vec![MusterLine { source: Levy::Troops, name: String::new(), points: 4 * STANDS_A_QUARTER }];
                *host = Host { lines, scattered: 0, heroes: std::mem::take(&mut host.heroes) };
            }
            self.forces.entry(id).and_modify(|force| force.modifiers.retain(|_| words));
            if let Some(fighter) = self.battle.as_mut().and_then(|battle| battle.field.as_mut()?.fighters.get_mut(&id))
            {
                (fighter.starting_hp, fighter.hp_lost) = (0, 0);
            }
        }
        for rank in self.battle.iter_mut().filter_map(|battle| battle.clash.as_mut()).flat_map(|clash| &mut clash.ranks)
        {
            let Some(&(leader, told)) = veiled.iter().find(|(id, _)| *id == rank.hosts[0].0) else { continue };
            let condition = Condition::of(rank.left(), rank.start, rout_line(rank.start) + 1);
            let quarters = if told == Disclosure::Words { condition.quarters() } else { 4 };
            (rank.hosts, rank.start, rank.casters) =
                (vec![(leader, quarters * STANDS_A_QUARTER)], 4 * STANDS_A_QUARTER, 0);
        }
    }
}
