//! The Armies rule set: stat blocks, commanders, and battles fought in phases (A1–A5).

mod aftermath;
mod command;
mod effects;
mod field;
mod fighter;
mod muster;
mod news;
mod orders;
mod overrides;
mod phase;
mod planning;
mod recovery;
mod rehearsal;
mod sequel;
mod state;
mod supply;
mod theatre;
mod veterans;
mod view;
mod withdraw;

use std::sync::Arc;

use bevy_ecs::prelude::*;

pub use command::{CommandChange, CommanderFate, CommanderId};
pub(super) use command::{change_command, side_of_commander};
pub(super) use fighter::set_plan;
pub use fighter::{Plan, Pursuit};
pub(super) use muster::{enlist, restat};
pub use news::{BattleNews, Happening};
pub(super) use overrides::{call_it_a_day, change_sides, count_the_lost, cut_off, hero_moment, join, rout};
pub use rehearsal::{Performance, Rehearsal};
pub(super) use state::ArmiesState;
pub(super) use supply::provide;
pub use supply::{Stores, SupplyNews, SupplyOrder};
pub(super) use theatre::battle_of_armies;
pub use veterans::Lesson;
pub(super) use veterans::learn;
pub(super) use view::fill_view;
pub use view::{ArmyView, CommanderView, Contact, FieldView, FighterView};

use super::campaign::{Moment, Step};
use crate::{
    level::Level,
    rules::{self, Kit},
};

#[derive(Component, Clone)]
struct Stats(Arc<Kit>);

/// An army's standing under the options Supply and Veterans.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Upkeep {
    /// What its Uses have cost since it last drew supplies.
    pub extra: i32,
    pub foraging: bool,
    pub won_this_week: bool,
    pub tactics_earned: u8,
    pub boons_earned: u8,
}

#[derive(Component, Clone, Copy)]
struct Hp(i32);

#[derive(Component, Clone, Copy)]
struct Morale(rules::Morale);

type BattleStep = fn(&mut field::Field);

/// The steps of a phase, in order. Between the runs of them, commanders are lost with their armies.
const STEPS: [&[BattleStep]; 4] = [
    &[
        orders::read_orders,
        orders::heed_the_heroes,
        orders::spring_ambushes,
        orders::trigger_uses,
        orders::change_tactics,
        orders::change_strategies,
        effects::bleed,
        phase::remove_the_defeated,
    ],
    &[
        effects::heal,
        effects::batter_the_walls,
        effects::taunt,
        withdraw::try_to_withdraw,
        phase::attack,
        phase::remove_the_defeated,
    ],
    &[
        withdraw::finish_withdrawals,
        effects::inflict_statuses,
        phase::check_for_routs,
        phase::take_parting_shots,
        phase::remove_the_defeated,
    ],
    &[withdraw::hit_and_run, phase::end_phase],
];

pub(super) fn install(world: &mut World, level: &Level) {
    muster::spawn(world, level);
    world.insert_resource(Stores::of(level));
    let [opening, offense, routs, close] = STEPS.map(theatre::system);
    let round =
        (opening, command::lose_commanders, offense, command::lose_commanders, routs, command::lose_commanders, close);
    world
        .resource_mut::<Schedules>()
        .add_systems(Moment::Events, (command::follow_events, supply::take_deliveries).chain().after(Step::Campaign))
        .add_systems(
            Moment::TurnBegins,
            (recovery::rest, recovery::rally, command::free_commanders).chain().before(Step::Campaign),
        )
        .add_systems(Moment::Marching, command::tire_commanders.after(Step::Campaign))
        .add_systems(Moment::BattleBegins, (theatre::take_the_field, theatre::system(&[orders::open_fire])).chain())
        .add_systems(Moment::DayEnds, (recovery::pass_the_night, supply::draw, command::lose_commanders).chain())
        .add_systems(Moment::BattleRound, round.chain())
        .add_systems(
            Moment::Aftermath,
            (theatre::system(&[aftermath::settle_fates, veterans::earn_laurels]), command::lose_commanders)
                .chain()
                .before(Step::Campaign),
        );
}
