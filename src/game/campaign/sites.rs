//! Who holds each site (M5).

use bevy_ecs::prelude::*;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Force, Setting, Turn};
use crate::{
    game::{News, report::Reports},
    level::{Level, SideId, SiteSetup},
    map::Hex,
};

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Holder {
    pub at: Hex,
    pub side: Option<SideId>,
    /// Stops an enemy's march though no force stands there. The rule set then puts one in.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub guarded: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
}

impl Holder {
    pub fn of(site: &SiteSetup, level: &Level) -> Self {
        let side = site.holder.as_ref().and_then(|name| level.side_named(name));
        Self { at: site.at, side, guarded: false, hidden: site.hidden }
    }

    pub fn guard(&self) -> Option<(Hex, SideId)> {
        Some((self.at, self.side.filter(|_| self.guarded)?))
    }
}

/// Each site's entity, in the level's order.
#[derive(Resource)]
pub(super) struct Sites(pub Vec<Entity>);

pub(super) fn spawn(world: &mut World, level: &Level) {
    let holders = level.setup().sites.iter().map(|site| Holder::of(site, level));
    let sites = world.spawn_batch(holders).collect();
    world.insert_resource(Sites(sites));
}

pub(super) fn sites(world: &World) -> impl Iterator<Item = &Holder> {
    world.resource::<Sites>().0.iter().filter_map(|&site| world.get(site))
}

pub(in crate::game) fn holders(world: &World) -> Vec<Option<SideId>> {
    sites(world).map(|holder| holder.side).collect()
}

pub(in crate::game) fn guards(world: &World) -> Vec<(Hex, SideId)> {
    sites(world).filter_map(Holder::guard).collect()
}

fn holder_mut(world: &mut World, site: usize) -> Mut<'_, Holder> {
    world.get_mut(world.resource::<Sites>().0[site]).expect("each site has a holder")
}

pub(in crate::game) fn hide_site(world: &mut World, site: usize, hidden: bool) {
    holder_mut(world, site).hidden = hidden;
}

/// Says for each of the level's sites whether it is guarded.
pub(in crate::game) fn set_guards(world: &mut World, guarded: &[bool]) {
    for (site, &guarded) in guarded.iter().enumerate() {
        holder_mut(world, site).guarded = guarded;
    }
}

/// A site passes to a side that ends its turn there with a force fit to fight and no enemy present.
pub(super) fn change_hands(
    setting: Res<Setting>,
    turn: Res<Turn>,
    sites: Res<Sites>,
    forces: Query<&Force>,
    mut holders: Query<&mut Holder>,
    mut reports: ResMut<Reports>,
) {
    let level = &setting.0;
    let at_sites =
        forces.iter().filter(|force| force.on_map()).filter_map(|force| Some((level.site_index(force.hex)?, force)));
    for (site, there) in at_sites.into_group_map().into_iter().sorted_by_key(|(site, _)| *site) {
        let Ok(mut holder) = holders.get_mut(sites.0[site]) else { continue };
        let claimed = there.iter().any(|force| force.side == turn.side && force.may_attack);
        let opposed = there.iter().any(|force| level.are_enemies(force.side, turn.side));
        if claimed && !opposed && holder.side.is_none_or(|holder| level.are_enemies(holder, turn.side)) {
            holder.side = Some(turn.side);
            reports.tell(News::SiteTaken { at: level.setup().sites[site].at, by: turn.side });
        }
    }
}
