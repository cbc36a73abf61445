//! A quick estimate of what forces are worth, and of how a fight between them would go.

use std::{iter::Sum, ops::Add, sync::Arc};

use crate::{
    game::{View, campaign::ForceId},
    rules::{CheckKind, Cover, HERO_BONUS, Kit, Occasion, Posture, Script, Stance, StatBlock, Tag, portable, prowess},
};

/// A point of OM or DV changes an army's worth by about one part in this many.
const EVEN_EDGE: f32 = 10.5;
/// What a point of Prowess is worth in Army Points, and an Army Point in log odds.
const PROWESS: f32 = 0.7;
const ARMY_POINT: f32 = 0.46;

/// Of one force or of several: strengths add up.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Strength {
    /// For an army, the root of its hp × its mean damage. For a host, its points.
    pub worth: f32,
    squares: f32,
    hp: f32,
    armies: f32,
    om: f32,
    dv: f32,
    prowess: f32,
}

/// How an attack is likely to go. Losses are in worth.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Outlook {
    pub win: f32,
    pub attackers_loss: f32,
    pub defenders_loss: f32,
}

/// The hp that must be taken to drive an army from the field.
pub(super) fn staying_power(army: &Posture) -> f32 {
    let Stance { hp, kit, .. } = army.stance;
    let routs = army.passes_by(CheckKind::Rout, None).is_none();
    let healed = 6 * army.healing().iter().map(|heal| heal.1).sum::<i32>() + 3 * i32::from(army.has(Script::LastStand));
    (hp as f32 - if routs { 0.5 * kit.acr.whole() as f32 } else { 0.0 }).max(0.6 * hp as f32).max(1.0) + healed as f32
}

/// The mean of d20 + `edge`, where it is above 0. A natural 20 always wounds.
pub(super) fn mean_excess(edge: f32) -> f32 {
    if edge >= 0.0 { edge + 10.5 } else { ((20.0 + edge).max(1.0) * (21.0 + edge).max(2.0)) / 40.0 }
}

fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + portable::exp(-log_odds))
}

/// Weighs forces against a plain army, which stands in for whatever they meet.
pub(super) struct Yardstick<'a> {
    view: &'a View,
    plain: Kit,
}

impl<'a> Yardstick<'a> {
    pub fn new(view: &'a View) -> Self {
        Self { view, plain: view.level.catalogue().kit(&Arc::new(StatBlock::default())) }
    }

    pub fn weigh(&self, force: ForceId) -> Strength {
        if let Some(host) = self.view.hosts.get(&force) {
            return Strength {
                prowess: prowess(&host.heroes).unwrap_or(0) as f32,
                ..Strength::points(host.points() + host.casters() * self.view.level.setup().heroes.caster_points)
            };
        }
        let Some(army) = self.view.at_rest(force) else { return Strength::default() };
        let plain =
            Stance { number: usize::MAX, ..Stance::at_rest(self.view.level.catalogue(), &self.plain) }.posture();
        let (deals, takes) = (army.harm(&plain, Occasion::Usual), plain.harm(&army, Occasion::Usual));
        let extra = deals.blow(0).mean_damage - 10.5 + f32::from(army.is(Tag::Ranged));
        let om = army.om(Some(&plain), Occasion::Usual).total() as f32 + extra / 2.0;
        let dv = army.dv(Some(&plain), Occasion::Usual).total() as f32;
        let hp = staying_power(&army) * (10.5 / takes.blow(0).mean_damage).min(6.0);
        let worth = hp.sqrt() * portable::exp(((om + dv - 10.0) / EVEN_EDGE).clamp(-8.0, 20.0));
        Strength { worth, squares: worth * worth, hp, armies: 1.0, om, dv, prowess: 0.0 }
    }
}

impl Strength {
    pub fn points(points: i32) -> Self {
        Self { worth: points as f32, ..Self::default() }
    }

    /// As if only this share of it turned up.
    pub fn times(self, share: f32) -> Self {
        let [worth, squares, hp, armies, om, dv] =
            [self.worth, self.squares, self.hp, self.armies, self.om, self.dv].map(|part| part * share);
        Self { worth, squares, hp, armies, om, dv, prowess: if share > 0.0 { self.prowess } else { 0.0 } }
    }

    pub fn is_nothing(self) -> bool {
        self.worth < 1e-4
    }

    /// `cover` is the defenders'.
    pub fn against(self, defenders: Self, cover: Cover, nightfall: Option<u32>) -> Outlook {
        match () {
            () if self.is_nothing() => Outlook::default(),
            () if defenders.is_nothing() => Outlook { win: 1.0, ..Outlook::default() },
            () if self.armies == 0.0 => self.clash(defenders),
            () => self.battle(defenders, cover, nightfall),
        }
    }

    fn clash(self, defenders: Self) -> Outlook {
        let heroes = match (self.prowess > 0.0, defenders.prowess > 0.0) {
            (true, true) => PROWESS * (self.prowess - defenders.prowess),
            (ours, theirs) => HERO_BONUS as f32 * (f32::from(ours) - f32::from(theirs)),
        };
        let win = logistic(ARMY_POINT * (self.worth - defenders.worth + heroes));
        // A rout costs a fifth and a day, and even a victory a point.
        let loss = |host: Self, routs: f32| (host.worth * (0.05 + 0.65 * routs) + 0.4).min(host.worth);
        Outlook { win, attackers_loss: loss(self, 1.0 - win), defenders_loss: loss(defenders, win) }
    }

    fn battle(self, defenders: Self, cover: Cover, nightfall: Option<u32>) -> Outlook {
        let walls = (cover.site + 2 * i32::from(cover.terrain) + 4 * i32::from(cover.familiar)).min(8) as f32;
        // Armies fall one by one, so numbers count for a little less than their square.
        let might = |camp: Self| (camp.worth * camp.worth + camp.squares).max(1e-9).sqrt();
        let ratio = might(self) / might(defenders) * (EVEN_EDGE - walls) / EVEN_EDGE;
        let stronger = logistic((5.5 + (self.armies + defenders.armies).sqrt()) * portable::ln(ratio));
        let edge = self.om / self.armies - defenders.dv / defenders.armies.max(1e-3) - walls + 1.0;
        let phases = defenders.hp / (self.armies * mean_excess(edge));
        let in_time = nightfall.map_or(1.0, |dusk| logistic(4.0 * portable::ln(dusk as f32 / phases)));
        let (win, lose) = (stronger * in_time, (1.0 - stronger) * 0.9);
        let loss = |camp: Self, falls: f32, ratio: f32| {
            camp.worth * (0.85 * falls + (1.0 - falls) * (0.3 / (ratio * ratio)).min(0.45))
        };
        Outlook { win, attackers_loss: loss(self, lose, ratio), defenders_loss: loss(defenders, win, 1.0 / ratio) }
    }
}

impl Add for Strength {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            worth: self.worth + other.worth,
            squares: self.squares + other.squares,
            hp: self.hp + other.hp,
            armies: self.armies + other.armies,
            om: self.om + other.om,
            dv: self.dv + other.dv,
            prowess: self.prowess.max(other.prowess),
        }
    }
}

impl Sum for Strength {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Add::add)
    }
}
