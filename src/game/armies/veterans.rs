//! The level option Veterans: what victors learn.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Upkeep,
    command::{Command, leader_mut},
    field::Field,
    muster,
};
use crate::{
    game::{
        Awaiting, News, Purpose, Refusal, View,
        campaign::{self, ForceId, Setting},
        order::require,
        report::Reports,
    },
    rules::{CheckKind, EntryId, Fate, Held, Kind, Primitive, Script, limits},
};

const VETERANS_DC: i32 = 15;

/// A tactic or a boon that an army has earned the right to. A boon that teaches a tactic names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    pub army: ForceId,
    pub entry: EntryId,
    #[serde(default)]
    pub tactic: Option<EntryId>,
}

pub(super) fn earn_laurels(field: &mut Field) {
    let bled = |field: &Field, army| {
        field.everyone().any(|enemy| {
            field.are_enemies(army, enemy)
                && field.army(enemy).fighter.lowest_hp < field.army(enemy).fighter.starting_hp
        })
    };
    for army in field.standing() {
        if !field.level.setup().options.veterans
            || field.army(army).fighter.fate != Some(Fate::Victorious)
            || !bled(field, army)
        {
            continue;
        }
        let [tactic, boon] = ["A new tactic", "A new boon"]
            .map(|prize| field.named_check(army, &prize.into(), (Purpose::Veterans, CheckKind::All), VETERANS_DC));
        let victor = field.army_mut(army);
        victor.morale = (victor.morale.get() + i32::from(tactic)).into();
        victor.upkeep.tactics_earned = victor.upkeep.tactics_earned.saturating_add(tactic.into());
        victor.upkeep.boons_earned = victor.upkeep.boons_earned.saturating_add((boon && victor.chief.is_some()).into());
    }
}

fn teaches(boon: &Held) -> bool {
    boon.entry.effects.iter().any(|effect| effect.does == Primitive::Knows("?".into()))
}

impl View {
    /// Every lesson that an army has earned a choice among, whether or not its limits allow it.
    #[must_use]
    pub fn lessons(&self, army: ForceId) -> Vec<Lesson> {
        let (Some(earned), catalogue) = (self.armies.get(&army).map(|army| army.upkeep), self.level.catalogue()) else {
            return Vec::new();
        };
        let tactics = || {
            catalogue.of_kind(Kind::Tactic).filter(|tactic| !tactic.entry.has(Script::Withdraw)).map(|tactic| tactic.id)
        };
        let of_boon = |boon: Held| -> Vec<_> {
            let taught: Vec<_> = if teaches(&boon) { tactics().map(Some).collect() } else { vec![None] };
            taught.into_iter().map(|tactic| Lesson { army, entry: boon.id, tactic }).collect()
        };
        let boons = catalogue.of_kind(Kind::Boon).filter(|_| earned.boons_earned > 0).flat_map(of_boon);
        tactics()
            .filter(|_| earned.tactics_earned > 0)
            .map(|entry| Lesson { army, entry, tactic: None })
            .chain(boons)
            .collect()
    }

    pub(in crate::game) fn check_lesson(&self, lesson: Lesson) -> Result<(), Refusal> {
        let force = self.forces.get(&lesson.army).filter(|force| force.on_map).ok_or("That army is not on the map.")?;
        require(
            matches!(self.awaiting, Awaiting::Aftermath) || self.awaiting == Awaiting::Marches(force.side),
            || "It learns after a battle, or on its own turn.",
        )?;
        require(self.lessons(lesson.army).contains(&lesson), || "It has not earned that.")?;
        let (army, catalogue) = (&self.armies[&lesson.army], self.level.catalogue());
        let (Some(entry), Some(posture)) = (catalogue.get(lesson.entry), self.at_rest(lesson.army)) else {
            return Err("There is no such entry.".into());
        };
        if let Some(tactic) =
            lesson.tactic.or((entry.entry.kind == Kind::Tactic).then_some(entry.id)).and_then(|id| catalogue.get(id))
        {
            require(posture.tactics().iter().all(|known| known.id != tactic.id), || "It knows that tactic already.")?;
            require(
                posture.meets_the_needs_of(tactic) && !posture.has(Script::Mindless),
                || "It is not the kind of army that the tactic needs.",
            )?;
        }
        if entry.entry.kind == Kind::Tactic {
            army.room_for_an_entry()?;
            let most = army.stats.acr().whole() / 2;
            return require((army.kit.tactics.len() as i32) < most, || {
                format!("An army of its ACR knows at most {most} tactics.")
            });
        }
        let commander = posture.stance.commander.ok_or("It needs its commander to be in contact.")?;
        let known = catalogue.boons(Some(commander));
        let most = (1 + commander.ranks / 5).min(limits::ENTRIES_AN_ARMY as i32);
        require(
            teaches(entry) || known.iter().all(|boon| boon.id != entry.id),
            || "Its commander has that boon already.",
        )?;
        require((commander.boons.len() as i32) < most, || {
            format!("With {} ranks a commander has at most {most} boons.", commander.ranks)
        })?;
        require(posture.meets_the_needs_of(entry), || "Its commander's Leadership is too low for that.")
    }
}

pub(in crate::game) fn learn(world: &mut World, Lesson { army, entry, tactic }: Lesson) {
    let level = world.resource::<Setting>().0.clone();
    let Some(entry) = level.catalogue().get(entry) else { return };
    let name = tactic
        .and_then(|id| level.catalogue().get(id))
        .map_or(entry.called.to_string(), |tactic| format!("{} ({})", entry.called, tactic.called));
    if entry.entry.kind == Kind::Tactic {
        campaign::part_mut::<Upkeep>(world, army).tactics_earned -= 1;
        muster::grant(world, army, &name);
    } else {
        campaign::part_mut::<Upkeep>(world, army).boons_earned -= 1;
        if let Some(commander) = campaign::part_mut::<Command>(world, army).commander {
            Arc::make_mut(&mut leader_mut(world, commander).profile).boons.push(name.clone());
        }
    }
    world.resource_mut::<Reports>().tell(News::Learnt { army, what: name.into() });
}
