//! The map as a computer player weighs it: who stands where, what is at stake, and where it is dangerous to be.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{
    aims::Aims,
    bands::{self, Band},
};
use crate::{
    ai::strength::{Outlook, Strength, Yardstick},
    game::{ForceView, View, gm::Mind},
    level::SideId,
    map::Hex,
};

/// The enemy cannot strike everywhere that it threatens.
const THREAT_SHARE: f32 = 0.8;
/// But it will seldom pass an empty site by.
const TEMPTATION: f32 = 0.6;

pub(super) struct Foe<'a> {
    pub force: &'a ForceView,
    pub strength: Strength,
    /// How likely it is to be free to strike tomorrow.
    pub free: f32,
}

/// Every value is in the worth of forces.
pub(super) struct Situation<'a> {
    pub view: &'a View,
    pub side: SideId,
    pub mind: Mind,
    pub aims: Aims,
    /// Those that have not been given today's orders.
    pub bands: Vec<Band<'a>>,
    pub foes: Vec<Foe<'a>>,
    pub enemy_hexes: HashSet<Hex>,
    /// What must be beaten in each of those hexes, and the bounty on it.
    pub stacks: BTreeMap<Hex, (Strength, f32)>,
    /// The friends who will stand in each hex tonight, as far as that is settled.
    pub placed: HashMap<Hex, Strength>,
    /// The foes who can be in each hex by tomorrow night.
    threats: HashMap<Hex, Vec<usize>>,
    /// What one objective is worth.
    pub objective: f32,
    /// What the game itself is worth.
    pub everything: f32,
    /// From 1 down, as the days in which an army is of any use run out.
    pub care: f32,
    /// What a day's march is worth, for each unit of worth that makes it.
    pub pace: f32,
}

impl<'a> Situation<'a> {
    pub fn of(view: &'a View, side: SideId, mind: Mind) -> Self {
        let (level, yardstick, enemy_hexes) = (&view.level, Yardstick::new(view), view.enemy_hexes(side));
        let (aims, bands) = (Aims::of(view, level.team(side)), bands::muster(view, side, &yardstick, &enemy_hexes));
        let total: f32 =
            view.on_map().filter(|force| view.is_friend(force.side)).map(|force| yardstick.weigh(force.id).worth).sum();
        let objective = total / (aims.sites.len() + aims.unfound).max(3) as f32;
        let lateness = 1.0 / (aims.days_left + 1) as f32;
        let mut situation = Self {
            view,
            side,
            mind,
            objective: objective * (0.6 + lateness * 1.5),
            everything: 1.5 * total,
            care: ((aims.days_left as f32 + 0.5) / 4.0).min(1.0),
            // A stand-off must not last for ever.
            pace: 0.1 + 0.6 * lateness + if aims.ahead { 0.0 } else { 0.2 * lateness + view.day as f32 / 300.0 },
            aims,
            foes: Vec::new(),
            stacks: BTreeMap::new(),
            placed: HashMap::new(),
            threats: HashMap::new(),
            enemy_hexes,
            bands,
        };
        situation.survey(&yardstick);
        situation
    }

    fn survey(&mut self, yardstick: &Yardstick) {
        let (view, nowhere) = (self.view, HashSet::new());
        let moving: HashSet<_> = self.bands.iter().flat_map(|band| &band.forces).map(|force| force.id).collect();
        // On the last day, a side whose turn is over can do no more harm.
        let has_a_turn = |force: &ForceView| self.aims.days_left > 0 || force.side > self.side;
        for force in view.on_map().filter(|force| !moving.contains(&force.id)) {
            let strength = yardstick.weigh(force.id);
            if view.is_friend(force.side) {
                self.placed.entry(force.hex).and_modify(|there| *there = *there + strength).or_insert(strength);
                continue;
            }
            let is_near = |id| {
                view.forces
                    .get(id)
                    .is_some_and(|ward| view.is_friend(ward.side) && view.map.grid.distance(ward.hex, force.hex) <= 3)
            };
            let menace = 0.3 * f32::from(self.aims.marked.keys().any(is_near));
            let (stack, bounty) = self.stacks.entry(force.hex).or_default();
            (*stack, *bounty) =
                (*stack + strength, *bounty + self.objective * self.aims.marked.get(&force.id).unwrap_or(&menace));
            let free = f32::from(has_a_turn(force) && view.check_contact(force.id).is_ok())
                * if force.may_attack { 1.0 } else { 0.3 };
            if free > 0.0 && self.mind == Mind::Warlord {
                bands::reach(view, force, &nowhere)
                    .into_iter()
                    .for_each(|hex| self.threats.entry(hex).or_default().push(self.foes.len()));
            }
            self.foes.push(Foe { force, strength, free });
        }
        for &(hex, holder) in &view.guarded {
            let waiting = view
                .realm
                .as_ref()
                .zip(view.level.site_index(hex))
                .map_or(0, |(realm, site)| realm.strongholds[site].1);
            let there = if view.is_friend(holder) {
                self.placed.entry(hex).or_default()
            } else {
                &mut self.stacks.entry(hex).or_default().0
            };
            *there = *there + Strength::points(waiting);
        }
    }

    pub fn is_ours(&self, hex: Hex) -> bool {
        self.view.holder(hex).is_some_and(|holder| self.view.is_friend(holder))
    }

    /// What holding a hex is worth.
    pub fn stake(&self, hex: Hex) -> f32 {
        let minor = self
            .view
            .site_at(hex)
            .map_or(0.0, |site| if site.income > 0 || !site.offers.is_empty() { 0.25 } else { 0.02 });
        let named = self.aims.sites.get(&hex).copied().or(self.aims.barred.contains(&hex).then_some(1.0));
        if self.aims.is_vital(hex) { self.everything } else { self.objective * named.unwrap_or(minor * self.care) }
    }

    /// What the objectives add to a band's own worth.
    pub fn ransom(&self, band: &Band) -> f32 {
        self.objective * band.forces.iter().filter_map(|force| self.aims.marked.get(&force.id)).sum::<f32>()
    }

    pub fn placed_at(&self, hex: Hex) -> Strength {
        self.placed.get(&hex).copied().unwrap_or_default()
    }

    pub fn attack(&self, ours: Strength, theirs: Strength, hex: Hex) -> Outlook {
        let holder = self.view.holder(hex).filter(|&holder| !self.view.is_friend(holder));
        let defender = holder.or_else(|| self.foes.iter().find(|foe| foe.force.hex == hex).map(|foe| foe.force.side));
        let cover = defender.map(|side| self.view.cover(side, false, hex)).unwrap_or_default();
        ours.against(theirs, cover, self.view.level.setup().options.nightfall)
    }

    /// A site that it stands in tonight is its own by tomorrow.
    pub fn defence(&self, ours: Strength, theirs: Strength, hex: Hex) -> Outlook {
        let mut cover = self.view.cover(self.side, false, hex);
        cover.site = self.view.site_at(hex).map_or(0, |site| site.defense());
        theirs.against(ours, cover, self.view.level.setup().options.nightfall)
    }

    /// All who can attack a hex tomorrow, leaving out those who stand in `beaten`.
    fn within_reach(&self, hex: Hex, beaten: Hex) -> Strength {
        let foes = self.threats.get(&hex).into_iter().flatten().map(|&foe| &self.foes[foe]);
        foes.filter(|foe| foe.force.hex != beaten).map(|foe| foe.strength.times(foe.free)).sum()
    }

    /// The same, but a site whose loss would end the game is watched from two days off.
    pub fn threat(&self, hex: Hex, beaten: Hex) -> Strength {
        let vital = self.mind == Mind::Warlord && self.is_ours(hex) && self.aims.is_vital(hex);
        let near = |foe: &&Foe| {
            foe.force.hex != beaten && self.view.map.grid.distance(foe.force.hex, hex) as i32 <= 2 * foe.force.speed
        };
        if vital {
            self.foes.iter().filter(near).map(|foe| foe.strength.times(foe.free)).sum()
        } else {
            self.within_reach(hex, beaten)
        }
    }

    /// What it is worth for these forces to stand in a hex tonight: what they keep of its stake, less what an attack that
    /// is worth the enemy's while would cost.
    pub fn standing(&self, ours: Strength, ransom: f32, hex: Hex, threat: Strength) -> f32 {
        let stake = self.stake(hex);
        if self.aims.is_vital(hex) && self.is_ours(hex) {
            return stake * (1.0 - self.defence(ours, threat, hex).win);
        }
        if ours.is_nothing() {
            return if !self.is_ours(hex) {
                0.0
            } else if threat.is_nothing() {
                stake
            } else {
                stake * (1.0 - TEMPTATION)
            };
        }
        let Outlook { win, attackers_loss, defenders_loss } = self.defence(ours, threat, hex);
        stake - THREAT_SHARE * (self.care * (defenders_loss - attackers_loss) + win * (stake + ransom)).max(0.0)
    }

    pub fn place(&mut self, strength: Strength, hex: Hex) {
        self.placed.insert(hex, self.placed_at(hex) + strength);
    }
}
