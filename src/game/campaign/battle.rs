//! Where battles are fought, the ground that each copies in, and retreat (M4, M5).

use std::collections::{BTreeMap, HashSet};

use bevy_ecs::{prelude::*, system::RunSystemOnce};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{
    Force, ForceId, March, Moment, Roster, Setting, Teams, Turn,
    events::Trodden,
    force::{Occupancy, forces},
    guards, holders,
    sight::watchers,
    sites::Holder,
};
use crate::{
    game::{ForceView, News, View, gm::Arrangements, report::Reports},
    level::{Level, Options, SideId, TeamId},
    map::{Hex, Landscape, Map, Terrain},
    rules::{Cover, Gait, Ground, Light, Weather},
};

/// A battle holds all that its rounds need to know of the map, so they never read it.
#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::game) struct Battle {
    pub hex: Hex,
    pub ground: Ground,
    pub parties: Vec<Party>,
    /// The sides that have hidden their picks for this round.
    pub sealed: Vec<SideId>,
    /// The sides that have nothing to pick.
    #[serde(default)]
    pub excused: Vec<SideId>,
    pub witnesses: Teams,
    pub over: bool,
    pub winner: Option<TeamId>,
}

/// One force's part in a battle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Party {
    pub force: ForceId,
    pub side: SideId,
    pub team: TeamId,
    pub attacker: bool,
    pub cover: Cover,
    pub on_field: bool,
    pub exits: Exits,
    pub retreated_to: Option<Hex>,
}

/// Where a force can retreat to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exits {
    /// A battle with no map can always be left.
    Anywhere,
    /// The best first.
    Hexes(Vec<Hex>),
}

impl Party {
    #[must_use]
    pub fn can_retreat(&self) -> bool {
        !matches!(&self.exits, Exits::Hexes(hexes) if hexes.is_empty())
    }
}

/// The entity of the battle being fought.
#[derive(Resource, Default)]
pub(in crate::game) struct BattleSlot(pub Option<Entity>);

impl Battle {
    pub fn between(parties: Vec<Party>, hex: Hex, ground: Ground) -> Self {
        Self {
            hex,
            ground,
            parties,
            sealed: Vec::new(),
            excused: Vec::new(),
            witnesses: Teams::default(),
            over: false,
            winner: None,
        }
    }

    pub fn standing(&self) -> impl Iterator<Item = &Party> {
        self.parties.iter().filter(|party| party.on_field)
    }

    /// The attackers pick first.
    pub fn still_to_pick(&self) -> Vec<SideId> {
        let sides = self.standing().sorted_by_key(|party| (!party.attacker, party.side)).map(|party| party.side);
        sides.unique().filter(|side| !self.sealed.contains(side) && !self.excused.contains(side)).collect()
    }

    /// Takes a party off the field to its best hex, which is then closed to its enemies. Fails if it has none.
    pub fn retreat(&mut self, index: usize, force: &mut Force) -> bool {
        let party = &mut self.parties[index];
        if !party.can_retreat() {
            return false;
        }
        party.on_field = false;
        if let Exits::Hexes(hexes) = &party.exits {
            let (refuge, team) = (hexes[0], party.team);
            (party.retreated_to, force.hex) = (Some(refuge), refuge);
            for enemy in self.parties.iter_mut().filter(|other| other.team != team) {
                if let Exits::Hexes(hexes) = &mut enemy.exits {
                    hexes.retain(|&hex| hex != refuge);
                }
            }
        }
        true
    }
}

pub(in crate::game) fn battle(world: &World) -> Option<&Battle> {
    world.get(world.resource::<BattleSlot>().0?)
}

/// The computer takes no turn at picking: it picks as the dice are rolled.
pub(in crate::game) fn people_to_pick(world: &World) -> Vec<SideId> {
    let mut sides = battle(world).map(Battle::still_to_pick).unwrap_or_default();
    sides.retain(|side| !world.resource::<Arrangements>().computers.contains_key(side));
    sides
}

pub(super) fn battle_mut(world: &mut World) -> Option<Mut<'_, Battle>> {
    world.get_mut(world.resource::<BattleSlot>().0?)
}

pub(in crate::game) fn is_on_the_field(world: &World, force: ForceId) -> bool {
    battle(world).is_some_and(|battle| !battle.over && battle.standing().any(|party| party.force == force))
}

/// Strikes a force from the battle, as if it had never come. Gives whether it was in it.
pub(in crate::game) fn dismiss(world: &mut World, force: ForceId) -> bool {
    let fought = is_on_the_field(world, force);
    if let Some(mut battle) = battle_mut(world) {
        battle.parties.retain(|party| party.force != force);
    }
    fought
}

/// Puts a force in a hex with no march. Gives whether it joins the battle being fought there.
pub(in crate::game) fn place(world: &mut World, id: ForceId, hex: Hex) -> bool {
    let enter =
        move |setting: Res<Setting>, roster: Res<Roster>, mut forces: Query<&mut Force>, sites: Query<&Holder>| {
            Occupancy::survey(&setting.0, &roster, &forces, &sites).enter(roster[id], hex, &mut forces);
        };
    world.run_system_once(enter).ok();
    let party = parties_at(world, hex).into_iter().find(|party| party.force == id);
    let party = party.map(|party| Party { cover: Cover { ambush: false, ..party.cover }, ..party });
    let Some((mut battle, party)) = battle_mut(world).filter(|battle| battle.hex == hex && !battle.over).zip(party)
    else {
        return false;
    };
    battle.witnesses = battle.witnesses.with(party.team);
    battle.parties.push(party);
    battle.parties.sort_by_key(|party| party.force);
    true
}

pub(super) fn close_battle(world: &mut World) {
    if let Some(entity) = world.resource_mut::<BattleSlot>().0.take() {
        world.despawn(entity);
    }
}

/// The hexes that hold enemies and have not had their battle this turn.
pub(in crate::game) fn battles_to_fight(world: &World) -> Vec<Hex> {
    let (level, turn) = (&world.resource::<Setting>().0, world.resource::<Turn>());
    let mut first_team = BTreeMap::new();
    let meets_enemy =
        |force: &&Force| *first_team.entry(force.hex).or_insert(level.team(force.side)) != level.team(force.side);
    let contested = forces(world).filter(|force| force.on_map()).filter(meets_enemy).map(|force| force.hex);
    contested.filter(|hex| !turn.fought.contains(hex)).sorted().dedup().collect()
}

/// The parties that the forces in a hex would be.
fn parties_at(world: &World, hex: Hex) -> Vec<Party> {
    let level = world.resource::<Setting>().0.clone();
    let (holders, guards) = (holders(world), guards(world));
    let present = forces(world).filter(|force| force.on_map()).copied().collect_vec();
    let party = |force: &Force| {
        let held = |site: usize| holders[site].is_some_and(|holder| !level.are_enemies(holder, force.side));
        let site = level.site_index(hex).filter(|&site| held(site));
        let havens = level.setup().sites.iter().enumerate().filter(|(site, _)| held(*site)).map(|(_, site)| site.at);
        Party {
            force: force.id,
            side: force.side,
            team: level.team(force.side),
            attacker: force.attacker,
            cover: Cover {
                ambush: force.hidden == Some(true)
                    || present.iter().all(|other| {
                        other.hex != hex
                            || !level.are_enemies(force.side, other.side)
                            || force.unseen_by.has(level.team(other.side))
                    }),
                ..cover(&level, level.map(), (force.side, force.attacker), (hex, site))
            },
            on_field: true,
            exits: exits(
                &level,
                (
                    force,
                    world.get::<March>(world.resource::<Roster>()[force.id]).map_or(Gait::Walks, |march| march.gait),
                ),
                (&present, &guards),
                &havens.collect_vec(),
            ),
            retreated_to: None,
        }
    };
    present.iter().filter(|force| force.hex == hex).map(party).collect()
}

/// What the ground gives a side's force. `site` is the one there, if its team holds it.
fn cover(level: &Level, map: &Map, (side, attacker): (SideId, bool), (hex, site): (Hex, Option<usize>)) -> Cover {
    let home_ground = &level.setup().sides[side.0].home_ground;
    Cover {
        site: site.filter(|_| !attacker).map_or(0, |site| level.setup().sites[site].defense()),
        terrain: !attacker && map.favours_defender(hex),
        familiar: home_ground.iter().any(|name| name.eq_ignore_ascii_case(&map.terrain(hex).name)),
        ambush: false,
    }
}

fn ground(level: &Level, terrain: &Terrain, weather: Weather, light: Light) -> Ground {
    let Options { nightfall, strategy_damage, .. } = level.setup().options;
    Ground {
        weather,
        light,
        terrain: terrain.name.clone(),
        water: terrain.look == Landscape::Water,
        nightfall,
        strategy_damage,
    }
}

impl View {
    pub(in crate::game) fn ground_at(&self, hex: Hex) -> Ground {
        ground(&self.level, self.map.terrain(hex), self.weather, self.light)
    }

    /// What the ground would give a side's force in a hex, as far as is known.
    pub fn cover(&self, side: SideId, attacker: bool, hex: Hex) -> Cover {
        let held = self.holder(hex).is_some_and(|holder| !self.level.are_enemies(holder, side));
        cover(&self.level, &self.map, (side, attacker), (hex, self.level.site_index(hex).filter(|_| held)))
    }

    /// The parties if these forces came from `from` against all who are known to stand in a hex.
    pub(in crate::game) fn parties_to_an_attack(
        &self,
        attackers: &[ForceId],
        from: Hex,
        hex: Hex,
    ) -> Option<Vec<Party>> {
        let ours = self.forces.get(attackers.first()?)?.side;
        let barred = self.level.sides().map(|side| self.enemy_hexes(side)).collect_vec();
        let party = |force: &ForceView| {
            let (attacker, enemies) = (!self.level.are_enemies(force.side, ours), &barred[force.side.0]);
            let is_open = |&next: &Hex| {
                (attacker && next == from)
                    || (next != from && !enemies.contains(&next) && self.map.cost(hex, next, force.gait).is_some())
            };
            Party {
                force: force.id,
                side: force.side,
                team: self.level.team(force.side),
                attacker,
                cover: self.cover(force.side, attacker, hex),
                on_field: true,
                exits: Exits::Hexes(self.map.grid.neighbours(hex).filter(is_open).collect()),
                retreated_to: None,
            }
        };
        Some(self.on_map().filter(|force| force.hex == hex || attackers.contains(&force.id)).map(party).collect())
    }
}

pub(in crate::game) fn open_battle(world: &mut World, hex: Hex) {
    super::witness(world);
    let (level, parties) = (world.resource::<Setting>().0.clone(), parties_at(world, hex));
    let watching = level.teams().filter(|&team| parties.iter().all(|party| watchers(world, party.force).has(team)));
    let witnesses = watching.chain(parties.iter().map(|party| party.team)).collect();
    let forces = parties.iter().map(|party| party.force).collect();
    world.resource_mut::<Reports>().tell(News::BattleBegan { at: hex, forces });
    let mut turn = world.resource_mut::<Turn>();
    turn.fought.push(hex);
    let ground = ground(&level, level.map().terrain(hex), turn.weather, turn.light);
    let entity = world.spawn(Battle { witnesses, ..Battle::between(parties, hex, ground) }).id();
    world.resource_mut::<BattleSlot>().0 = Some(entity);
    world.run_schedule(Moment::BattleBegins);
}

/// M4: passable, holding no enemy and not entered from by one; the way back first, then nearest a site of its team.
fn exits(
    level: &Level,
    (force, gait): (&Force, Gait),
    (present, guards): (&[Force], &[(Hex, SideId)]),
    havens: &[Hex],
) -> Exits {
    if level.setup().single_battle {
        return Exits::Anywhere;
    }
    let (map, here) = (level.map(), force.hex);
    let enemies = present.iter().filter(|other| level.are_enemies(force.side, other.side));
    let closed: HashSet<Hex> = enemies
        .filter_map(|enemy| if enemy.hex == here { enemy.came_from } else { Some(enemy.hex) })
        .chain(guards.iter().filter(|guard| level.are_enemies(force.side, guard.1)).map(|guard| guard.0))
        .filter(|&hex| map.grid.distance(here, hex) == 1)
        .collect();
    let open = map.grid.neighbours(here).filter(|&hex| map.cost(here, hex, gait).is_some() && !closed.contains(&hex));
    let way_back = force.came_from.filter(|_| force.attacker);
    let to_haven = |hex: Hex| havens.iter().map(|&haven| map.grid.distance(hex, haven)).min();
    Exits::Hexes(open.sorted_by_cached_key(|&hex| (Some(hex) != way_back, to_haven(hex), hex)).collect())
}

/// Gives a team's armies Battlefield advantage, or takes it away.
pub(in crate::game) fn favour(world: &mut World, team: TeamId, on: bool) {
    let parties = battle_mut(world).into_iter().flat_map(|battle| &mut battle.into_inner().parties);
    parties.filter(|party| party.team == team).for_each(|party| party.cover.familiar = on);
}

pub(in crate::game) fn seal(world: &mut World, side: SideId) {
    if let Some(mut battle) = battle_mut(world) {
        battle.sealed.push(side);
    }
}

pub(in crate::game) fn excuse_from_picking(world: &mut World, sides: Vec<SideId>) {
    if let Some(mut battle) = battle_mut(world) {
        battle.excused = sides;
    }
}

/// Fighting spoils a day's rest, and retreating ends a march.
pub(super) fn release_forces(
    battle: Single<&Battle>,
    roster: Res<Roster>,
    mut forces: Query<(&mut Force, &mut March)>,
    mut trodden: ResMut<Trodden>,
    mut reports: ResMut<Reports>,
) {
    for party in &battle.parties {
        let Ok((mut force, mut march)) = forces.get_mut(roster[party.force]) else { continue };
        // Whoever has fought is no longer hidden.
        (force.came_from, force.unseen_by, march.undisturbed) = (None, Teams::default(), false);
        force.hidden.take_if(|hidden| *hidden);
        if !party.on_field {
            (march.kept_for, march.resting) = (None, false);
            march.route.clear();
            trodden.0.extend(force.on_map().then_some((force.hex, force.side)));
        }
    }
    reports.tell(News::BattleEnded { at: battle.hex, winner: battle.winner });
}
