//! Stamps each report with the teams that saw it.

use bevy_ecs::prelude::*;

use super::{
    Setting, Teams, Turn, battle,
    sight::{Knowledge, overlooking, watchers},
    survey::survey,
};
use crate::{
    game::{
        News,
        armies::{BattleNews, side_of_commander},
        heroes::HostNews,
        report::Reports,
    },
    level::Trigger,
};

/// Surveys, and stamps the reports made since the last time. It runs wherever what can be seen is about to change.
pub(in crate::game) fn witness(world: &mut World) {
    survey(world);
    let mut unstamped = world.resource_mut::<Reports>().take_unstamped();
    if world.contains_resource::<Knowledge>() {
        for report in unstamped.iter_mut().filter(|report| report.seen_by.is_none()) {
            report.seen_by = Some(onlookers(world, &report.news));
        }
    }
    world.resource_mut::<Reports>().file(unstamped);
}

fn onlookers(world: &World, news: &News) -> Teams {
    let (level, in_battle) =
        (&world.resource::<Setting>().0, battle(world).map_or(Teams::default(), |battle| battle.witnesses));

    match news {
        News::TurnBegan(_) | News::Weather(_) | News::GameEnded(_) => Teams::ALL,
        News::Event(index) => match level.setup().events[*index].when {
            Trigger::Day(_) => Teams::ALL,
            Trigger::Entered { hex, .. } => match battle(world) {
                Some(_) => overlooking(world, hex),
                None => overlooking(world, hex).with(level.team(world.resource::<Turn>().side)),
            },
        },
        News::Marched { force, .. }
        | News::Arrived { force, .. }
        | News::Rested { army: force, .. }
        | News::RallyCheck { army: force, .. }
        | News::Contact { army: force, .. }
        | News::Learnt { army: force, .. }
        | News::Camp(BattleNews::Check { army: force, .. } | BattleNews::Effect { army: force, .. })
        | News::Host(
            HostNews::Joined { host: force, .. }
            | HostNews::Merged { host: force, .. }
            | HostNews::Split { host: force, .. }
            | HostNews::Reformed { host: force, .. }
            | HostNews::HeroMoved { to: force, .. },
        ) => watchers(world, *force),
        News::Command(change) => watchers(world, change.parts().1),
        News::SiteTaken { at, by } => {
            let known = level.site_index(*at).and_then(|site| world.get_resource::<Knowledge>()?.sites.get(site));
            known.into_iter().flatten().filter(|(_, holder)| **holder == Some(*by)).map(|(team, _)| *team).collect()
        }
        News::Host(HostNews::CalledToArms { side, .. } | HostNews::AllyAsked { side, .. }) => level.team(*side).into(),
        News::CommanderLost(commander) => {
            side_of_commander(world, *commander).map_or(in_battle, |side| in_battle.with(level.team(side)))
        }
        News::BattleBegan { .. }
        | News::Battle(_)
        | News::BattleEnded { .. }
        | News::CommandersFate { .. }
        | News::Host(_) => in_battle,
        News::Halted { .. }
        | News::Camp(_)
        | News::Supply(_)
        | News::Sighted { .. }
        | News::Glimpsed { .. }
        | News::Override(_) => Teams::default(),
    }
}
