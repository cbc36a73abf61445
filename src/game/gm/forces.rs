//! Overrides that change forces, in a battle or out of one.

use bevy_ecs::prelude::*;

use super::Override;
use crate::{
    game::{
        armies,
        campaign::{self, ForceId, March, Modifiers, Presence},
        heroes,
    },
    map::Hex,
    rules::Modifier,
};

pub(super) fn overrule(world: &mut World, ruling: &Override) {
    match *ruling {
        Override::Restat { army, ref stats } => armies::restat(world, army, stats),
        Override::Points { host, points } => heroes::set_points(world, host, points),
        Override::AddArmy { side, at, ref stats } => {
            let army = armies::enlist(world, (side, at), stats);
            put(world, army, at);
        }
        Override::AddHost { side, at, ref name, points } => {
            let host = heroes::enlist(world, (side, at), name, points);
            put(world, host, at);
        }
        Override::Move { force, to } => {
            take_out_of_battle(world, force);
            put(world, force, to);
        }
        Override::HandOver { force, to } => {
            take_out_of_battle(world, force);
            campaign::force_mut(world, force).side = to;
            armies::change_sides(world);
            let hex = campaign::force_mut(world, force).hex;
            put(world, force, hex);
        }
        Override::Remove(force) => {
            take_out_of_battle(world, force);
            campaign::force_mut(world, force).presence = Presence::Gone;
            armies::count_the_lost(world);
        }
        Override::Modify { force, ref modifier } => modifiers(world, force).push(modifier.clone()),
        Override::Switch { force, modifier, to: Some(switch) } => modifiers(world, force)[modifier].switch = switch,
        Override::Switch { force, modifier, to: None } => _ = modifiers(world, force).remove(modifier),
        Override::Contact { army, cut } => armies::cut_off(world, army, cut),
        Override::Rout(force) if campaign::is_on_the_field(world, force) => {
            armies::rout(world, force);
            heroes::rout(world, force);
        }
        Override::Rout(force) => campaign::force_mut(world, force).may_attack = false,
        Override::Rally(force) => {
            campaign::force_mut(world, force).may_attack = true;
            heroes::reform_now(world, force);
        }
        Override::EndBattle => {
            armies::call_it_a_day(world);
            campaign::end_battle(world, None);
        }
        _ => {}
    }
    campaign::carry_on(world);
}

fn modifiers(world: &mut World, force: ForceId) -> &mut Vec<Modifier> {
    &mut campaign::part_mut::<Modifiers>(world, force).into_inner().0
}

fn take_out_of_battle(world: &mut World, force: ForceId) {
    if campaign::dismiss(world, force) {
        heroes::leave(world, force);
    }
}

fn put(world: &mut World, force: ForceId, hex: Hex) {
    let mut march = campaign::part_mut::<March>(world, force);
    march.route.clear();
    march.kept_for = None;
    if campaign::place(world, force, hex) {
        armies::join(world, force);
        heroes::join(world, force);
    }
}
