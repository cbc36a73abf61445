//! Revealing and hiding by hand.

use std::sync::Arc;

use bevy_ecs::prelude::*;

use super::{Arrangements, Subject};
use crate::game::campaign::{self, Knowledge, Setting, Teams};

pub(super) fn reveal(world: &mut World, what: Subject, shown: bool) {
    campaign::keep_secrets(world);
    let level = world.resource::<Setting>().0.clone();
    let (grid, players) = (
        level.map().grid,
        world.resource::<Arrangements>().players.iter().map(|&side| level.team(side)).collect::<Teams>(),
    );
    let chart = |world: &mut World, centre, radius: u8| {
        let mut knowledge = world.resource_mut::<Knowledge>();
        let explored = Arc::make_mut(&mut knowledge.explored.0);
        for at in grid.within(centre, radius.into()).map(|hex| grid.index(hex)) {
            explored[at] = if shown { explored[at].with(players) } else { explored[at].without(players) };
        }
    };
    match what {
        Subject::Hex(hex) => chart(world, hex, 0),
        Subject::Around(hex, radius) => chart(world, hex, radius),
        Subject::Force(force) => {
            campaign::force_mut(world, force).hidden = Some(!shown);
            world.resource_mut::<Knowledge>().sightings.retain(|(seen, _), _| shown || *seen != force);
        }
        Subject::Site(hex) => {
            let Some(site) = level.site_index(hex) else { return };
            campaign::hide_site(world, site, !shown);
            world.resource_mut::<Knowledge>().sites[site].retain(|_, _| shown);
            if shown {
                chart(world, hex, 0);
            }
        }
    }
}
