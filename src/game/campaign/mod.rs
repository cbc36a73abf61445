//! Turns, marching, sites, retreat, events and objectives. It knows forces, but not what they are made of.

mod battle;
mod events;
mod flow;
mod force;
mod march;
mod objectives;
mod planning;
mod sight;
mod sites;
mod state;
mod survey;
mod teams;
mod witness;

use std::sync::Arc;

use bevy_ecs::{
    prelude::*,
    schedule::{ScheduleLabel, SingleThreadedExecutor},
};

pub(super) use battle::{
    Battle, BattleSlot, battle, battles_to_fight, dismiss, excuse_from_picking, favour, is_on_the_field, open_battle,
    people_to_pick, place, seal,
};
pub use battle::{Exits, Party};
pub(super) use events::Happened;
pub use flow::{Draw, Outcome};
pub(super) use flow::{
    Turn, awaiting, begin, carry_on, change_light, change_weather, end_battle, end_movement, end_sandbox, fight,
    leave_field,
};
pub use force::ForceId;
pub(super) use force::{Banner, Force, Modifiers, Presence, Recruit, Roster, enlist, force_mut, part_mut};
pub use march::Halt;
pub(super) use march::{March, give_route};
pub use objectives::Progress;
pub(super) use objectives::progress;
pub(super) use sight::{Knowledge, overlooking};
pub(super) use sites::{guards, hide_site, holders, set_guards};
pub(super) use state::CampaignState;
pub(super) use survey::keep_secrets;
pub(super) use teams::Layer;
pub use teams::Teams;
pub(super) use witness::witness;

use crate::level::Level;

#[derive(Resource)]
pub(super) struct Setting(pub Arc<Level>);

/// The schedules that a rule set adds its systems to.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash, strum::VariantArray)]
pub(super) enum Moment {
    /// Brings on the level's events that are due. A rule set reads [`Happened`] after [`Step::Campaign`].
    Events,
    /// Before [`Step::Campaign`], a force's `March` still tells of the day behind it.
    TurnBegins,
    Marching,
    MovementEnds,
    BattleBegins,
    BattleRound,
    Aftermath,
    TurnEnds,
    DayEnds,
}

/// The campaign's own systems in a [`Moment`], for a rule set to order its own around.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Step {
    Campaign,
}

pub(super) fn install(world: &mut World, level: &Arc<Level>) {
    for &moment in <Moment as strum::VariantArray>::VARIANTS {
        let mut schedule = Schedule::new(moment);
        schedule.set_executor(SingleThreadedExecutor::new());
        world.add_schedule(schedule);
    }
    world.insert_resource(Setting(level.clone()));
    world.insert_resource(Turn::first(level));
    world.init_resource::<Roster>();
    world.init_resource::<BattleSlot>();
    world.init_resource::<march::Marchers>();
    world.init_resource::<events::Trodden>();
    world.init_resource::<Happened>();
    world.init_resource::<survey::Scouted>();
    world.insert_resource(events::Fired(vec![false; level.setup().events.len()]));
    sites::spawn(world, level);
    world
        .resource_mut::<Schedules>()
        .add_systems(Moment::Events, events::bring_on.in_set(Step::Campaign))
        .add_systems(Moment::TurnBegins, march::start_the_day.in_set(Step::Campaign))
        .add_systems(Moment::Marching, march::advance.in_set(Step::Campaign))
        .add_systems(Moment::MovementEnds, march::keep_last_points.in_set(Step::Campaign))
        .add_systems(Moment::Aftermath, battle::release_forces.in_set(Step::Campaign))
        .add_systems(Moment::TurnEnds, sites::change_hands.in_set(Step::Campaign));
}
