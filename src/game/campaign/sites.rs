//! Who holds each site (M5).

use bevy_ecs::prelude::*;
use itertools::Itertools;

use super::{Force, Setting, Turn};
use crate::{
    game::{News, report::Reports},
    level::{Level, SideId},
};

#[derive(Component)]
pub(super) struct Holder(pub Option<SideId>);

/// Each site's entity, in the level's order.
#[derive(Resource)]
pub(super) struct Sites(pub Vec<Entity>);

pub(super) fn spawn(world: &mut World, level: &Level) {
    let holders =
        level.setup().sites.iter().map(|site| Holder(site.holder.as_ref().and_then(|name| level.side_named(name))));
    let sites = world.spawn_batch(holders).collect();
    world.insert_resource(Sites(sites));
}

pub(in crate::game) fn holders(world: &World) -> Vec<Option<SideId>> {
    world.resource::<Sites>().0.iter().map(|&site| world.get::<Holder>(site).and_then(|holder| holder.0)).collect()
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
        if claimed && !opposed && holder.0.is_none_or(|holder| level.are_enemies(holder, turn.side)) {
            holder.0 = Some(turn.side);
            reports.tell(News::SiteTaken { at: level.setup().sites[site].at, by: turn.side });
        }
    }
}
