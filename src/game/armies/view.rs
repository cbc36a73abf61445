//! What an audience knows of armies, commanders and the battle between them.

use std::{collections::BTreeMap, sync::Arc};

use bevy_ecs::prelude::*;

use super::{
    CommanderId, Hp, Morale, Plan, Stats, Stores, Upkeep,
    command::{Command, Leader, Staff},
    fighter::{Bearing, Clock, Fighter, Scars},
};
use crate::{
    game::{
        Audience, Refusal, View,
        campaign::{BattleSlot, Force, ForceId, Party, Roster},
        order::require,
    },
    level::SideId,
    map::Hex,
    rules::{
        self, CheckKind, Commander, Condition, Fate, Kit, Occasion, Phase, Posture, Stance, StatBlock, Strategy, Tally,
        limits,
    },
};

#[derive(Clone, Debug, PartialEq)]
pub struct ArmyView {
    pub stats: Arc<StatBlock>,
    pub kit: Arc<Kit>,
    pub scars: rules::Scars,
    pub upkeep: Upkeep,
    pub hp: i32,
    /// `None` if the audience is told nothing of its hp.
    pub condition: Option<Condition>,
    pub morale: rules::Morale,
    pub commander: Option<CommanderId>,
    pub contact: Contact,
}

impl ArmyView {
    /// Past the limit, its stat block could not be read back from a save.
    pub(super) fn room_for_an_entry(&self) -> Result<(), Refusal> {
        let most = limits::ENTRIES_AN_ARMY;
        require(self.stats.entries() < most, || format!("An army has at most {most} tactics, resources and abilities."))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contact {
    OwnOfficers,
    InContact,
    /// This many hexes from its commander.
    TooFar(u32),
    CutOff,
}

impl Contact {
    #[must_use]
    pub fn takes_orders(self) -> bool {
        matches!(self, Self::OwnOfficers | Self::InContact)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct CommanderView {
    pub id: CommanderId,
    pub profile: Arc<Commander>,
    pub boons: Vec<rules::Held>,
    pub rides_with: ForceId,
    pub settled: bool,
    pub lost: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FieldView {
    /// The phase to be fought next or, once the battle is over, the last one.
    pub phase: Phase,
    pub fighters: BTreeMap<ForceId, FighterView>,
    pub bearings: BTreeMap<ForceId, rules::Bearing>,
    /// Under Hero moments, the heroes have won, and no dice can change the result.
    pub is_decided: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FighterView {
    /// Known to its own team.
    pub plan: Option<Plan>,
    /// The one that it fought the last Melee phase with.
    pub strategy: Option<Strategy>,
    pub set_back: bool,
    pub starting_hp: i32,
    /// In the last phase.
    pub hp_lost: i32,
    pub fate: Option<Fate>,
}

pub(in crate::game) fn fill_view(world: &World, view: &mut View) {
    let Some(staff) = world.get_resource::<Staff>() else { return };
    let roster = world.resource::<Roster>();
    let leader = |id: CommanderId| {
        let leader = world.get::<Leader>(staff.0[id.0])?;
        Some((leader, world.get::<Force>(roster[leader.rides_with])?))
    };
    let in_view = |id: ForceId| view.is_in_view(id);
    let army = |id: ForceId| {
        let entity = world.entity(roster[id]);
        let (command, kit, hp) = (entity.get::<Command>()?, &entity.get::<Stats>()?.0, entity.get::<Hp>()?.0);
        let stats = &kit.stats;
        let contact = command.contact(entity.get()?, command.commander.and_then(leader), view.level.map().grid);
        // A commander who is out of sight is not given away by the armies that it leads.
        let unseen = command
            .commander
            .and_then(leader)
            .is_some_and(|(_, escort)| !in_view(escort.id) && !view.is_friend(escort.side));
        Some(ArmyView {
            stats: stats.clone(),
            kit: kit.clone(),
            scars: entity.get::<Scars>()?.0.clone(),
            upkeep: *entity.get::<Upkeep>()?,
            hp,
            condition: Some(Condition::of(hp, kit.max_hp, kit.acr.whole())),
            morale: entity.get::<Morale>()?.0,
            commander: command.commander.filter(|_| !unseen),
            contact: if unseen { Contact::OwnOfficers } else { contact },
        })
    };
    let armies = view.forces.keys().filter(|&&id| in_view(id)).filter_map(|&id| Some((id, army(id)?))).collect();
    let commander = |id| {
        let Leader { profile, rides_with, settled, lost } = leader(id)?.0.clone();
        (in_view(rides_with) || (lost && view.forces.get(&rides_with).is_some_and(|escort| escort.lost))).then(|| {
            CommanderView {
                id,
                boons: view.level.catalogue().boons(Some(&profile)),
                profile,
                rides_with,
                settled,
                lost,
            }
        })
    };
    view.commanders = (0..staff.0.len()).map(CommanderId).filter_map(commander).collect();
    view.armies = armies;
    if let Some(Stores { stock, sold }) = world.get_resource() {
        let is_known =
            |side: SideId| view.sight.is_none() && view.audience != Audience::Players || view.is_friend(side);
        let stock = view.level.sides().zip(stock).map(|(side, stock)| stock.filter(|_| is_known(side))).collect();
        view.stores = Stores {
            stock,
            sold: sold
                .iter()
                .copied()
                .filter(|&(site, _)| view.holders.get(site).copied().flatten().is_some_and(is_known))
                .collect(),
        };
    }

    let clock = world.resource::<BattleSlot>().0.and_then(|battle| world.get::<Clock>(battle));
    let Some(&Clock { phase, heroes_won, .. }) = clock else { return };
    let Some(mut battle) = view.battle.take() else { return };
    let fighter = |party: &Party| {
        let fighter = world.get::<Fighter>(roster[party.force])?;
        let seen = FighterView {
            plan: view.knows_orders_of(party.side).then_some(fighter.plan),
            strategy: fighter.strategy,
            set_back: fighter.is_set_back(phase),
            starting_hp: fighter.starting_hp,
            hp_lost: fighter.this_phase.hp_lost,
            fate: fighter.fate,
        };
        Some((party.force, seen))
    };
    let bearings = battle
        .parties
        .iter()
        .filter_map(|party| Some((party.force, world.get::<Bearing>(roster[party.force])?.0.clone())))
        .collect();
    battle.field = Some(FieldView {
        phase,
        bearings,
        is_decided: heroes_won.is_some(),
        fighters: battle.parties.iter().filter_map(fighter).collect(),
    });
    view.battle = Some(battle);
}

impl View {
    #[must_use]
    pub fn commander(&self, id: CommanderId) -> Option<&CommanderView> {
        Some(&self.commanders[self.commanders.binary_search_by_key(&id, |commander| commander.id).ok()?])
    }

    #[must_use]
    pub fn commander_of(&self, army: &ArmyView) -> Option<&CommanderView> {
        self.commander(army.commander?)
    }

    pub fn riders(&self, army: ForceId) -> impl Iterator<Item = &CommanderView> {
        self.commanders.iter().filter(move |commander| commander.rides_with == army && !commander.lost)
    }

    /// The armies that would lose contact if this one stood in a hex, and the others where their marches end.
    #[must_use]
    pub fn left_out_of_contact(&self, mover: ForceId, hex: Hex) -> Vec<ForceId> {
        let bound_for = |id: ForceId| {
            let force = &self.forces[&id];
            if id == mover {
                hex
            } else {
                force.march.as_ref().and_then(|march| march.route.last().copied()).unwrap_or(force.hex)
            }
        };
        let strays = |&(&id, army): &(&ForceId, &ArmyView)| {
            let commander = self
                .commander_of(army)
                .filter(|commander| commander.rides_with == mover && army.contact == Contact::InContact);
            commander.is_some_and(|commander| {
                self.forces[&id].on_map
                    && !commander.profile.reaches(self.level.map().grid.distance(bound_for(id), hex))
            })
        };
        self.armies.iter().filter(strays).map(|(&id, _)| id).collect()
    }

    /// What an army adds to a Morale check as things stand.
    #[must_use]
    pub fn morale_check(&self, id: ForceId) -> Tally {
        self.posture(id)
            .or_else(|| self.at_rest(id))
            .map(|army| army.check(CheckKind::All, &[], Occasion::Usual))
            .unwrap_or_default()
    }

    /// An army as it is out of battle.
    #[must_use]
    pub fn at_rest(&self, id: ForceId) -> Option<Posture<'_>> {
        Some(self.resting_stance(id)?.posture())
    }

    pub(super) fn resting_stance(&self, id: ForceId) -> Option<Stance<'_>> {
        let army = self.armies.get(&id)?;
        let commander = self.commander_of(army).filter(|_| army.contact.takes_orders());
        let modifiers = &self.forces[&id].modifiers;
        Some(Stance {
            number: id.0,
            hp: army.hp,
            morale: army.morale,
            commander: commander.map(|commander| &*commander.profile),
            boons: commander.map_or(&[], |commander| &commander.boons),
            scars: &army.scars,
            modifiers,
            ..Stance::at_rest(self.level.catalogue(), &army.kit)
        })
    }

    /// The boons that an army has the good of now.
    #[must_use]
    pub fn boons(&self, id: ForceId) -> Vec<rules::Held> {
        self.resting_stance(id).map(|stance| stance.boons.to_vec()).unwrap_or_default()
    }

    pub fn check_contact(&self, id: ForceId) -> Result<(), Refusal> {
        let Some(army) = self.armies.get(&id).filter(|army| !army.contact.takes_orders()) else { return Ok(()) };
        let (name, commander) =
            (self.name(id), self.commander_of(army).map_or("its commander", |commander| &commander.profile.name));
        Err(match army.contact {
            Contact::TooFar(hexes) => {
                format!("{name} takes no orders: {commander} is {hexes} hexes away, and must be within 1.")
            }
            _ => format!("{name} takes no orders: it is cut off from {commander}."),
        }
        .into())
    }
}
