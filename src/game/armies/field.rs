//! The armies in a battle as plain data, and what the steps of a phase share. A game's systems and a rehearsal both run
//! the steps on this.

use std::sync::Arc;

use itertools::Itertools;
use smallvec::SmallVec;

use super::{
    BattleNews, Happening, Plan, Upkeep,
    fighter::{Clock, Fighter, ThisPhase},
};
use crate::{
    game::{
        News, Purpose,
        campaign::{Battle, Force, ForceId, Presence},
        dice::Dice,
        report::Reports,
    },
    level::Level,
    rules::{
        Bearing, CheckKind, Commander, Fate, Held, Kit, Knacks, Modifier, Morale, Occasion, Phase, Posture, Roll,
        Scars, Script, Stance, Tally,
    },
};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Army {
    pub force: Force,
    pub kit: Arc<Kit>,
    pub hp: i32,
    pub morale: Morale,
    pub chief: Option<Arc<Chief>>,
    pub modifiers: Vec<Modifier>,
    pub fighter: Fighter,
    pub bearing: Bearing,
    pub scars: Scars,
    pub upkeep: Upkeep,
    pub repertoire: Knacks,
}

/// An army's commander.
#[derive(Debug, PartialEq)]
pub(super) struct Chief {
    pub profile: Arc<Commander>,
    pub boons: Vec<Held>,
    pub rides_with: ForceId,
    pub in_contact: bool,
}

/// Armies go by their place among the battle's parties, which is listed order.
pub(super) struct Field<'a> {
    pub battle: &'a mut Battle,
    pub clock: &'a mut Clock,
    pub level: &'a Level,
    pub armies: &'a mut [Army],
    pub dice: &'a mut Dice,
    /// A rehearsal keeps none.
    pub reports: Option<&'a mut Reports>,
}

pub(super) type Places = SmallVec<usize, 8>;

/// All that an army could come to do in a battle under this commander, its tactic aside.
pub(super) fn repertoire(level: &Level, kit: &Kit, chief: Option<&Chief>) -> Knacks {
    level.catalogue().repertoire(kit.held.iter().chain(chief.into_iter().flat_map(|chief| &chief.boons)))
}

impl Army {
    pub fn stance<'a>(&'a self, level: &'a Level, (battle, place): (&'a Battle, usize), clock: &Clock) -> Stance<'a> {
        let (now, chief) =
            (&self.fighter.this_phase, self.chief.as_ref().filter(|_| self.fighter.this_phase.in_contact));
        Stance {
            catalogue: level.catalogue(),
            number: self.force.id.0,
            kit: &self.kit,
            hp: self.hp,
            morale: self.morale,
            commander: chief.map(|chief| &*chief.profile),
            boons: chief.map_or(&[], |chief| &chief.boons),
            strategy: self.fighter.strategy.unwrap_or_default(),
            tactic: self.bearing.tactic,
            withdrawing: now.withdrawing,
            target: now.target.map(|target| target.0),
            using: &self.bearing.using,
            bearing: &self.bearing,
            scars: &self.scars,
            cover: battle.parties[place].cover,
            phase: clock.phase,
            ground: &battle.ground,
            modifiers: &self.modifiers,
        }
    }
}

impl Field<'_> {
    pub fn id(&self, army: usize) -> ForceId {
        self.battle.parties[army].force
    }

    pub fn army(&self, army: usize) -> &Army {
        &self.armies[army]
    }

    pub fn army_mut(&mut self, army: usize) -> &mut Army {
        &mut self.armies[army]
    }

    pub fn now(&self, army: usize) -> &ThisPhase {
        &self.armies[army].fighter.this_phase
    }

    pub fn now_mut(&mut self, army: usize) -> &mut ThisPhase {
        &mut self.armies[army].fighter.this_phase
    }

    pub fn bearing(&self, army: usize) -> &Bearing {
        &self.armies[army].bearing
    }

    pub fn bearing_mut(&mut self, army: usize) -> &mut Bearing {
        &mut self.armies[army].bearing
    }

    /// Its orders, or none if it is out of contact.
    pub fn plan(&self, army: usize) -> Option<&Plan> {
        self.now(army).in_contact.then_some(&self.army(army).fighter.plan)
    }

    /// Whether an army might have effects of these kinds. Most have none, and then need no posture.
    pub fn may(&self, army: usize, wanted: impl Into<Knacks> + Copy) -> bool {
        let tactic = self.bearing(army).tactic.and_then(|id| self.level.catalogue().get(id));
        self.army(army).repertoire.meets(wanted)
            || tactic.is_some_and(|tactic| tactic.knacks.meets(Knacks::SHIFT | wanted))
    }

    pub fn acr(&self, army: usize) -> i32 {
        self.army(army).kit.acr.whole()
    }

    pub fn everyone(&self) -> std::ops::Range<usize> {
        0..self.battle.parties.len()
    }

    pub fn place_of(&self, id: Option<ForceId>) -> Option<usize> {
        self.battle.parties.binary_search_by_key(&id?, |party| party.force).ok()
    }

    pub fn standing(&self) -> Places {
        self.standing_if(|_| true)
    }

    pub fn standing_if(&self, wanted: impl Fn(usize) -> bool) -> Places {
        let mut places = Places::new();
        for army in self.everyone() {
            if self.battle.parties[army].on_field && wanted(army) {
                places.push(army);
            }
        }
        places
    }

    pub fn are_enemies(&self, one: usize, other: usize) -> bool {
        self.battle.parties[one].team != self.battle.parties[other].team
    }

    pub fn standing_enemies(&self, army: usize) -> impl Iterator<Item = usize> {
        self.everyone().filter(move |&other| self.battle.parties[other].on_field && self.are_enemies(army, other))
    }

    /// The enemies on the field that target an army.
    pub fn hunters(&self, army: usize) -> Places {
        self.standing_enemies(army).filter(|&enemy| self.now(enemy).target == Some(self.id(army))).collect()
    }

    /// The one with the fewest hp left, the first listed on a tie.
    pub fn weakest(&self, among: impl Iterator<Item = usize>) -> Option<usize> {
        among.min_by_key(|&army| self.army(army).hp)
    }

    /// The enemy that an army attacks: `chosen` while that is on the field and in reach, or else the default.
    pub fn target(&self, army: usize, chosen: Option<ForceId>) -> Option<usize> {
        let in_reach =
            |&enemy: &usize| self.bearing(enemy).using.is_empty() || self.posture(army).can_reach(&self.posture(enemy));
        let chosen =
            self.place_of(chosen).filter(|&enemy| self.battle.parties[enemy].on_field && self.are_enemies(army, enemy));
        chosen.filter(in_reach).or_else(|| self.weakest(self.standing_enemies(army).filter(in_reach)))
    }

    pub fn posture(&self, army: usize) -> Posture<'_> {
        self.army(army).stance(self.level, (self.battle, army), self.clock).posture()
    }

    /// In the Ranged phase only ranged armies attack.
    pub fn can_attack(&self, army: usize) -> bool {
        self.clock.phase != Phase::Ranged || self.posture(army).can_attack()
    }

    /// The name of the entry that gives an army a script now.
    pub fn script(&self, army: usize, script: Script) -> Option<Arc<str>> {
        self.may(army, script).then(|| self.posture(army).with_script(script))?.map(|held| held.called.clone())
    }

    pub fn roll(&mut self, army: usize, purpose: Purpose, bonus: Tally) -> Roll {
        self.roll_die(army, purpose, 20, bonus)
    }

    pub fn roll_die(&mut self, army: usize, purpose: Purpose, faces: u8, bonus: Tally) -> Roll {
        self.dice.roll_die(&self.armies[army].force, purpose, faces, bonus)
    }

    pub fn morale_roll(&mut self, army: usize, (purpose, kind): (Purpose, CheckKind), occasion: Occasion) -> Roll {
        let hunters = self
            .hunters(army)
            .into_iter()
            .filter(|&enemy| self.may(enemy, Knacks::FOE))
            .map(|enemy| self.posture(enemy))
            .collect_vec();
        let bonus = self.posture(army).check(kind, &hunters.iter().collect_vec(), occasion);
        drop(hunters);
        self.roll(army, purpose, bonus)
    }

    /// A Morale check against a DC, with any free pass or second try. `news` makes the report of each roll.
    pub fn check(
        &mut self,
        army: usize,
        what: (Purpose, CheckKind),
        dc: i32,
        news: impl Fn(ForceId, Roll, bool) -> BattleNews,
    ) -> bool {
        let graced = self.may(army, Knacks::GRACE).then(|| self.posture(army));
        let (pass, rerolls) =
            graced.map_or((None, false), |posture| (posture.passes_by(what.1, None), posture.rerolls(what.1)));
        if let Some(cause) = pass {
            self.happen(army, cause, Happening::Passes(what.0));
            return true;
        }
        for _ in 0..=u8::from(rerolls) {
            let roll = self.morale_roll(army, what, Occasion::Usual);
            let passed = roll.total() >= dc;
            self.tell(news(self.id(army), roll, passed));
            if passed {
                return true;
            }
        }
        let afraid = self.bearing(army).afraid;
        self.now_mut(army).panicked |= afraid;
        false
    }

    /// A check that is reported under the name of its cause.
    pub fn named_check(&mut self, army: usize, cause: &Arc<str>, what: (Purpose, CheckKind), dc: i32) -> bool {
        self.check(army, what, dc, |army, roll, passed| BattleNews::Check {
            army,
            cause: cause.clone(),
            purpose: what.0,
            roll,
            dc,
            passed,
        })
    }

    pub fn wound(&mut self, army: usize, damage: i32) {
        let victim = self.army_mut(army);
        let lost = damage.min(victim.hp);
        victim.hp -= lost;
        victim.fighter.this_phase.hp_lost += lost;
    }

    /// An army making its last stand cannot be healed.
    pub fn heal(&mut self, army: usize, cause: Arc<str>, amount: i32) {
        let patient = self.army_mut(army);
        let healed = amount.min(patient.kit.max_hp - patient.hp);
        if healed > 0 && patient.bearing.last_stand.is_none() {
            patient.hp += healed;
            self.happen(army, cause, Happening::Heals(healed));
        }
    }

    /// Takes an army off the field with this fate, if it has somewhere to retreat to.
    pub fn retreat(&mut self, army: usize, fate: Fate) -> bool {
        let mut force = self.army(army).force;
        // One that is fighting on at 0 hp gets no further.
        let left = self.army(army).hp > 0 && self.battle.retreat(army, &mut force);
        if left {
            self.army_mut(army).force = force;
            self.seal_fate(army, fate);
        }
        left
    }

    /// With nowhere to retreat to, it is captured.
    pub fn rout(&mut self, army: usize) {
        if self.retreat(army, Fate::Routed) {
            self.now_mut(army).routed = true;
        } else {
            self.destroy(army, if self.army(army).hp == 0 { Fate::Defeated } else { Fate::Captured });
        }
    }

    /// Takes an army out of the game.
    pub fn destroy(&mut self, army: usize, fate: Fate) {
        self.battle.parties[army].on_field = false;
        self.army_mut(army).force.presence = Presence::Gone;
        self.seal_fate(army, fate);
    }

    fn seal_fate(&mut self, army: usize, fate: Fate) {
        self.army_mut(army).fighter.fate = Some(fate);
        self.tell(BattleNews::LeftField { army: self.id(army), fate });
    }

    pub fn happen(&mut self, army: usize, cause: Arc<str>, what: Happening) {
        self.tell(BattleNews::Effect { army: self.id(army), cause, what });
    }

    pub fn tell(&mut self, news: BattleNews) {
        if let Some(reports) = &mut self.reports {
            reports.tell(News::Battle(news));
        }
    }
}
