//! What even a GM cannot do, because it would leave the game unplayable.

use super::{Override, Seating, Subject};
use crate::{
    game::{Awaiting, Refusal, View, campaign::ForceId, order::require},
    level::{LONGEST_NOTE, SideId},
    map::Hex,
    rules::{Faults, StatBlock, check_army_points, limits},
};

const MOST_MODIFIERS: usize = 50;

impl View {
    fn check_side(&self, side: SideId) -> Result<(), Refusal> {
        require(side.0 < self.level.sides().count(), || "There is no such side.")
    }

    fn check_present(&self, force: ForceId) -> Result<(), Refusal> {
        require(self.forces.get(&force).is_some_and(|force| force.on_map), || "It is not on the map.")
    }

    pub(in crate::game) fn check_seating(&self, seating: &Seating) -> Result<(), Refusal> {
        match *seating {
            Seating::TableDice { side, .. } | Seating::Computer { side, .. } => self.check_side(side),
            Seating::Player { force, .. } => self.check_present(force),
        }
    }

    pub(in crate::game) fn check_override(&self, ruling: &Override) -> Result<(), Refusal> {
        require(self.gm, || "Only a GM can do that.")?;
        let (map, hosts) = (self.level.map(), self.realm.is_some());
        let fighting = self.battle.as_ref().filter(|battle| battle.result.is_none());
        let in_battle = |force| self.battle.as_ref().and_then(|battle| battle.party(force));
        let room_at = |hex: Hex| {
            map.grid.require(hex)?;
            require(map.is_passable(hex), || format!("Nothing can stand in {}.", map.terrain(hex).name))?;
            require(
                self.on_map().filter(|force| force.hex == hex).count() < limits::ARMIES_IN_BATTLE,
                || "That hex is full.",
            )
        };
        let room_for = |side, hex| {
            self.check_side(side)
                .and(room_at(hex))
                .and(require(self.forces.len() < limits::ARMIES_IN_LEVEL, || "The game is full."))
        };
        let army = |id| self.check_present(id).and(require(!hosts, || "That is for armies, not hosts."));
        // Taking a force out of a battle that is over, or that it has fled, would rewrite what happened.
        let movable = |id| {
            self.check_present(id).and(require(
                in_battle(id).is_none_or(|party| party.on_field && fighting.is_some()),
                || "Leave this battle first.",
            ))
        };
        // Nothing may stand on the map at 0 hp, and a last stand would not end outside its battle.
        let alive = |id| {
            require(self.armies.get(&id).is_none_or(|army| army.hp > 0), || "It is at 0 hp, and making its last stand.")
        };
        match *ruling {
            Override::Restat { army: id, ref stats } => army(id).and(sound(stats)),
            Override::Points { host, points } => {
                self.check_present(host).and(require(hosts, || "That is for hosts, not armies."))?;
                Ok(check_army_points(points).map(drop)?)
            }
            Override::AddArmy { side, at, ref stats } => {
                require(!hosts, || "This game has hosts, not armies.").and(room_for(side, at)).and(sound(stats))
            }
            Override::AddHost { side, at, ref name, points } => {
                require(hosts, || "This game has armies, not hosts.").and(room_for(side, at))?;
                require(!name.trim().is_empty(), || "The host needs a name.")?;
                Ok(check_army_points(points).map(drop)?)
            }
            Override::Move { force, to } => movable(force)
                .and(alive(force))
                .and(room_at(to))
                .and_then(|()| require(self.forces[&force].hex != to, || "It is already there.")),
            Override::HandOver { force, to } => movable(force)
                .and(alive(force))
                .and(self.check_side(to))
                .and_then(|()| require(self.forces[&force].side != to, || "It is theirs already.")),
            Override::Remove(force) => movable(force),
            Override::Modify { force, ref modifier } => {
                self.check_present(force)?;
                require(
                    self.forces[&force].modifiers.len() < MOST_MODIFIERS,
                    || "It has too many modifiers. Remove one.",
                )?;
                require(
                    !modifier.name.trim().is_empty() && modifier.amount != 0,
                    || "A modifier needs a name, and an amount other than 0.",
                )?;
                require(limits::MODIFIER.contains(&modifier.amount.into()), || "A modifier is from −1000 to +1000.")
            }
            Override::Switch { force, modifier, .. } => self.check_present(force).and_then(|()| {
                require(modifier < self.forces[&force].modifiers.len(), || "There is no such modifier.")
            }),
            Override::Contact { army: id, .. } => army(id).and_then(|()| {
                require(self.armies[&id].commander.is_some(), || "Its own officers are always in contact.")
            }),
            Override::Rout(force) => {
                movable(force)?;
                let routed = self.clash().is_some_and(|(_, clash)| {
                    clash.standing().count() < 2
                        || in_battle(force).is_some_and(|party| clash.rank(party.team).is_some_and(|rank| rank.routed))
                });
                require(
                    if in_battle(force).is_some() { !routed } else { self.forces[&force].may_attack },
                    || "It has routed, or its enemy has.",
                )
            }
            Override::Rally(force) => self
                .check_present(force)
                .and_then(|()| require(!self.forces[&force].may_attack, || "It has not routed.")),
            Override::EndBattle => require(fighting.is_some(), || "No battle is being fought."),
            Override::HeroMoment { team, .. } => {
                require(
                    self.level.setup().options.hero_moments && !hosts,
                    || "This level does not have Hero moments.",
                )?;
                require(
                    fighting
                        .is_some_and(|battle| battle.parties.iter().any(|party| party.on_field && party.team == team)),
                    || "That team is not on the field.",
                )
            }
            Override::PassDays => {
                require(matches!(self.awaiting, Awaiting::Marches(_)), || "The battles must be fought first.")
            }
            Override::PartyMarker(hex) => Ok(hex.map_or(Ok(()), |hex| map.grid.require(hex))?),
            Override::Unveil(force) => self.check_present(force),
            Override::Reveal { what, .. } => self.check_subject(what),
            Override::Note { about, ref text } => {
                self.check_subject(about).and(require(text.len() <= LONGEST_NOTE, || "That note is too long."))
            }
            Override::Players(ref sides) => sides.iter().try_for_each(|&side| self.check_side(side)),
            Override::Advantage { team, .. } => require(
                fighting.is_some_and(|battle| battle.parties.iter().any(|party| party.team == team)),
                || "That team is not in a battle.",
            ),
            Override::Supplies { side, .. } => {
                require(self.stores.stock.get(side.0).is_some_and(Option::is_some), || "That side is not under Supply.")
            }
            Override::Weather(_) | Override::Light(_) | Override::Disclose(_) | Override::Odds(_) => Ok(()),
        }
    }

    fn check_subject(&self, subject: Subject) -> Result<(), Refusal> {
        match subject {
            Subject::Hex(hex) | Subject::Around(hex, _) => Ok(self.level.map().grid.require(hex)?),
            Subject::Force(force) => self.check_present(force),
            Subject::Site(hex) => require(self.level.site_at(hex).is_some(), || "There is no site in that hex."),
        }
    }
}

fn sound(stats: &StatBlock) -> Result<(), Refusal> {
    let mut faults = Faults::default();
    stats.check(&mut faults);
    faults.finish(()).map_err(|mut faults| Refusal(faults.swap_remove(0).cause))
}
