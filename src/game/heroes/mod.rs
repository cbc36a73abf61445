//! The Heroes rule set: hosts of Army Points, and battles that the party's own fight decides (H1–H5).

mod clash;
mod duel;
mod hosts;
mod muster;
mod news;
mod overrides;
mod reform;
mod round;
mod state;
mod view;

use bevy_ecs::prelude::*;

pub use clash::{ClashOrder, Rank, Word};
pub(super) use clash::{call, prepare};
pub(super) use hosts::reorganise;
pub use hosts::{Host, HostOrder};
pub(super) use muster::muster;
pub use muster::{Answer, MusterOrder, Realm};
pub use news::{Duel, HostNews, Reforming, Round};
pub(super) use overrides::{enlist, join, leave, reform_now, rout, set_points};
pub(super) use state::HeroesState;
pub use view::ClashView;
pub(super) use view::fill_view;

use super::campaign::{Moment, Step};
use crate::{level::Level, rules::Emblem};

pub(super) fn install(world: &mut World, level: &Level) {
    world.insert_resource(Realm::of(level));
    world.init_resource::<clash::Called>();
    for setup in level.hosts() {
        let host = Host { lines: setup.muster(), scattered: 0, heroes: setup.heroes.clone() };
        let side = level.side_named(&setup.side).unwrap_or_default();
        hosts::raise(world, (side, setup.at), (&setup.name, setup.emblem.unwrap_or(Emblem::Infantry)), host);
    }
    muster::guard_strongholds(world);
    world
        .resource_mut::<Schedules>()
        .add_systems(
            Moment::TurnBegins,
            (reform::after_a_rest.before(Step::Campaign), muster::gather.after(Step::Campaign)),
        )
        .add_systems(Moment::Events, muster::sound_the_alarm.after(Step::Campaign))
        .add_systems(Moment::BattleBegins, clash::form_ranks)
        .add_systems(Moment::BattleRound, round::fight_a_round)
        .add_systems(Moment::Aftermath, reform::after_the_battle.before(Step::Campaign));
}
