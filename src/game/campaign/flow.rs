//! The order of days, turns and battles (M1).

use std::cmp::Reverse;

use bevy_ecs::{prelude::*, system::RunSystemOnce};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{
    Force, Modifiers, Moment, Roster, Setting,
    battle::{battle, battle_mut, battles_to_fight, close_battle, open_battle},
    force::{Occupancy, forces},
    march::march_on,
    objectives,
    sites::{Holder, guards},
};
use crate::{
    game::{Awaiting, News, Ruling, dice::Dice, gm::Arrangements, report::Reports},
    level::{Level, SideId, TeamId},
    map::Hex,
    rules::{Light, Span, Weather, limits},
};

#[derive(Resource, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::game) struct Turn {
    pub day: u32,
    /// Whether the last side has had its turn today.
    pub day_ended: bool,
    pub side: SideId,
    pub stage: Stage,
    pub weather: Weather,
    #[serde(default)]
    pub light: Light,
    /// The hexes that have had their battle this turn.
    pub fought: Vec<Hex>,
    /// The GM has had the game go on past its end.
    #[serde(default)]
    pub open_ended: bool,
}

impl Turn {
    pub(super) fn first(level: &Level) -> Self {
        let weather = level.setup().weather;
        Self {
            day: 1,
            day_ended: false,
            side: SideId(0),
            stage: Stage::Movement,
            weather,
            light: level.setup().light,
            fought: Vec::new(),
            open_ended: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::game) enum Stage {
    Movement,
    Battles,
    Over(Outcome),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Victory(TeamId),
    Drawn(Draw),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Draw {
    SeveralWon,
    AllOut,
    LastDay,
    /// The one battle of the game had no winner.
    NoVictor,
    CalledOff,
}

pub(in crate::game) fn awaiting(world: &World) -> Awaiting {
    let turn = world.resource::<Turn>();
    match (turn.stage, battle(world)) {
        (Stage::Over(outcome), _) => Awaiting::Nothing(outcome),
        (Stage::Movement, _) => Awaiting::Marches(turn.side),
        (Stage::Battles, None) => Awaiting::BattleChoice(turn.side),
        (Stage::Battles, Some(battle)) if battle.over => Awaiting::Aftermath,
        (Stage::Battles, Some(battle)) => {
            Awaiting::BattleOrders(battle.still_to_pick().first().copied().unwrap_or(turn.side))
        }
    }
}

pub(in crate::game) fn begin(world: &mut World) {
    world.run_system_once(deploy).expect("the campaign is installed");
    let level = world.resource::<Setting>().0.clone();
    world.resource_mut::<Arrangements>().take_notes(&level.setup().notes);
    if level.setup().options.fog
        || !level.setup().map.gm_only.is_empty()
        || level.setup().sites.iter().any(|site| site.hidden)
        || forces(world).any(|force| force.hidden.is_some())
    {
        super::keep_secrets(world);
    }
    if !begin_turn(world) {
        end_turn(world);
    } else if level.setup().single_battle {
        end_movement(world);
    }
}

/// Where enemies start in one hex, the site's holder defends; failing that, the side that moves later.
fn deploy(setting: Res<Setting>, roster: Res<Roster>, mut forces: Query<&mut Force>, sites: Query<&Holder>) {
    let level = &setting.0;
    let holds_its_hex = |force: &Force| {
        let holder = level.site_at(force.hex).and_then(|site| level.side_named(site.holder.as_ref()?));
        holder.is_some_and(|holder| !level.are_enemies(holder, force.side))
    };
    let starting =
        roster.iter().take(level.starting_forces()).filter_map(|entity| Some((entity, *forces.get(entity).ok()?)));
    let starting = starting.sorted_by_cached_key(|(_, force)| (!holds_its_hex(force), Reverse(force.side)));
    let mut occupancy = Occupancy::survey(level, &roster, &forces, &sites);
    for (entity, force) in starting {
        occupancy.enter(entity, force.hex, &mut forces);
    }
}

/// Gives whether the side has anything to play its turn with.
fn begin_turn(world: &mut World) -> bool {
    let turn = world.resource::<Turn>();
    let (day, side) = (turn.day, turn.side);
    world.resource_mut::<Reports>().day = day;
    world.run_schedule(Moment::Events);
    let plays = forces(world).any(|force| force.side == side && force.on_map())
        || guards(world).iter().any(|guard| guard.1 == side)
        || (world.resource::<Setting>().0.is_bare_map() && !forces(world).any(Force::on_map));
    if plays {
        world.resource_mut::<Reports>().tell(News::TurnBegan(side));
        world.run_schedule(Moment::TurnBegins);
    }
    super::witness(world);
    if world.contains_resource::<super::Knowledge>() {
        for id in forces(world).map(|force| force.id).collect_vec() {
            super::force_mut(world, id).unseen_by = super::Teams::ALL.without(super::sight::watchers(world, id));
        }
    }
    plays
}

pub(in crate::game) fn end_movement(world: &mut World) {
    let (side, roster) = (world.resource::<Turn>().side, world.resource::<Roster>());
    let marchers =
        forces(world).filter(|force| force.side == side && force.on_map()).map(|force| roster[force.id]).collect();
    march_on(world, marchers);
    world.run_schedule(Moment::MovementEnds);
    world.resource_mut::<Turn>().stage = Stage::Battles;
    next_battle(world);
}

/// With several battles to fight, the side picks their order.
fn next_battle(world: &mut World) {
    match battles_to_fight(world)[..] {
        [] => end_turn(world),
        [only] => open_battle(world, only),
        _ => {}
    }
}

pub(in crate::game) fn fight(world: &mut World) {
    world.run_schedule(Moment::BattleRound);
    expire(world, Span::Phase);
    let Some(mut battle) = battle_mut(world) else { return };
    battle.sealed.clear();
    if battle.over {
        let winner = battle.winner;
        end_battle(world, winner);
    }
}

pub(in crate::game) fn end_battle(world: &mut World, winner: Option<TeamId>) {
    if let Some(mut battle) = battle_mut(world) {
        (battle.over, battle.winner) = (true, winner);
    }
    world.run_schedule(Moment::Aftermath);
    expire(world, Span::Battle);
}

/// Removes the modifiers that last this long, or less, from the forces in the battle.
fn expire(world: &mut World, span: Span) {
    for id in battle(world).into_iter().flat_map(|battle| &battle.parties).map(|party| party.force).collect_vec() {
        super::part_mut::<Modifiers>(world, id).0.retain(|modifier| ![span, Span::Phase].contains(&modifier.span));
    }
}

/// After an override, which may have left a battle with one team, or no battle to choose.
pub(in crate::game) fn carry_on(world: &mut World) {
    let teams = battle(world)
        .filter(|battle| !battle.over)
        .map(|battle| battle.standing().map(|party| party.team).unique().collect_vec());
    match (awaiting(world), teams) {
        (_, Some(teams)) if teams.len() <= 1 => end_battle(world, teams.first().copied()),
        (Awaiting::BattleChoice(_), _) => next_battle(world),
        (Awaiting::Marches(_), _) => world.run_schedule(Moment::Events),
        _ => {}
    }
}

pub(in crate::game) fn change_light(world: &mut World, light: Light) {
    world.resource_mut::<Turn>().light = light;
    if let Some(mut battle) = battle_mut(world) {
        battle.ground.light = light;
    }
}

pub(in crate::game) fn change_weather(world: &mut World, weather: Weather) {
    world.resource_mut::<Turn>().weather = weather;
    if let Some(mut battle) = battle_mut(world) {
        battle.ground.weather = weather;
    }
    world.resource_mut::<Reports>().tell(News::Weather(weather));
}

pub(in crate::game) fn leave_field(world: &mut World) {
    let winner = battle(world).and_then(|battle| battle.winner);
    close_battle(world);
    if world.resource::<Setting>().0.setup().single_battle {
        return end_game(world, winner.map_or(Outcome::Drawn(Draw::NoVictor), Outcome::Victory));
    }
    world.run_schedule(Moment::Events);
    next_battle(world);
}

/// Passes on until a side has something to play with, or the game ends.
fn end_turn(world: &mut World) {
    let sides = world.resource::<Setting>().0.sides().count();
    loop {
        world.run_schedule(Moment::TurnEnds);
        let mut turn = world.resource_mut::<Turn>();
        turn.day_ended = turn.side.0 + 1 == sides;
        if turn.day_ended {
            world.run_schedule(Moment::DayEnds);
        }
        super::witness(world);
        if let Some(outcome) = objectives::judge(world) {
            let day = world.resource::<Turn>().day;
            if outcome == Outcome::Drawn(Draw::AllOut)
                || day >= *limits::DAYS.end()
                || world.resource_mut::<Dice>().allowed(Ruling::EndLevel(outcome))
            {
                return end_game(world, outcome);
            }
            world.resource_mut::<Turn>().open_ended = true;
        }
        let mut turn = world.resource_mut::<Turn>();
        turn.day += u32::from(turn.day_ended);
        (turn.side, turn.stage, turn.day_ended) = (SideId((turn.side.0 + 1) % sides), Stage::Movement, false);
        turn.fought.clear();
        if begin_turn(world) {
            return;
        }
    }
}

pub(in crate::game) fn end_sandbox(world: &mut World) {
    end_game(world, Outcome::Drawn(Draw::CalledOff));
}

fn end_game(world: &mut World, outcome: Outcome) {
    world.resource_mut::<Turn>().stage = Stage::Over(outcome);
    world.resource_mut::<Reports>().tell(News::GameEnded(outcome));
}
