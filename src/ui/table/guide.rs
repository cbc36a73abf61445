//! The voice that teaches the guided levels. What it says follows from the state alone, so undoing, loading or straying
//! from the lesson never loses it.

use std::sync::LazyLock;

use egui::{Align2, Area, Frame, Id, LayerId, Memory, Order, Pos2, Rect, Ui, vec2};
use serde::Deserialize;

use crate::{
    game::{Awaiting, ForceView, View},
    level::SideId,
    look::{Type, palette::*},
    map::Hex,
    rules::Phase,
    ui::theme::{brackets, heading, paragraph},
};

const PUPIL: SideId = SideId(0);

#[derive(Deserialize)]
struct Guide {
    /// The level's title.
    level: String,
    /// The first that applies is shown.
    lessons: Vec<Lesson>,
}

#[derive(Deserialize)]
struct Lesson {
    when: Vec<Cue>,
    title: String,
    text: String,
}

#[derive(Deserialize)]
enum Cue {
    Not(Box<Cue>),
    Day(u32),
    /// It is the pupil's Movement phase.
    Marching,
    /// This force has had no order today.
    Idle(String),
    Routed(String),
    OnMap(String),
    BattleAt(Hex),
    Ranged,
    FirstMelee,
    Aftermath,
    /// A force of the pupil's has come against the enemy.
    Attacking,
    /// There is a stronghold to call or an ally to ask.
    Unmustered,
}

impl Cue {
    fn holds(&self, view: &View) -> bool {
        let named = |name: &str, test: &dyn Fn(&ForceView) -> bool| {
            view.on_map().any(|force| *force.name == *name && test(force))
        };
        let phase = view.field().map(|(_, field)| field.phase);
        match self {
            Self::Not(cue) => !cue.holds(view),
            Self::Day(day) => view.day == *day,
            Self::Marching => view.awaiting == Awaiting::Marches(PUPIL),
            Self::Idle(name) => view.without_orders().any(|force| *force.name == **name),
            Self::Routed(name) => named(name, &|force| !force.may_attack),
            Self::OnMap(name) => named(name, &|_| true),
            Self::BattleAt(hex) => view.battle.as_ref().is_some_and(|battle| battle.hex == *hex),
            Self::Ranged => phase == Some(Phase::Ranged),
            Self::FirstMelee => {
                phase == Some(Phase::Melee(1)) || view.clash().is_some_and(|(_, clash)| clash.rounds == 0)
            }
            Self::Aftermath => view.awaiting == Awaiting::Aftermath,
            Self::Attacking => {
                view.on_map().any(|force| force.side == PUPIL && view.enemy_hexes(PUPIL).contains(&force.hex))
            }
            Self::Unmustered => view.realm.as_ref().is_some_and(|realm| {
                realm.answers.contains(&None)
                    || realm.strongholds.iter().any(|&(called, waiting)| !called && waiting > 0)
            }),
        }
    }
}

fn id() -> Id {
    Id::new("guide")
}

/// Where the lesson is, if one is up.
pub(in crate::ui) fn place(ui: &Ui) -> Option<Rect> {
    let is_up = |memory: &Memory| memory.areas().visible_last_frame(&LayerId::new(Order::Middle, id()));
    ui.memory(|memory| memory.area_rect(id()).filter(|_| is_up(memory)))
}

/// Hangs the lesson that applies, if any does, from a point.
pub(super) fn show(ui: &Ui, view: &View, (at, anchor): (Pos2, Align2), width: f32) {
    static GUIDES: LazyLock<Vec<Guide>> =
        LazyLock::new(|| ron::from_str(include_str!("../../../assets/guides.ron")).expect("the guides are valid"));
    // A friend may have taken the other side, whose marches are no part of the lesson.
    let others_march = matches!(view.awaiting, Awaiting::Marches(side) if side != PUPIL);
    let guide = GUIDES.iter().find(|guide| guide.level == view.level.setup().title && !others_march);
    let Some(lesson) =
        guide.and_then(|guide| guide.lessons.iter().find(|lesson| lesson.when.iter().all(|cue| cue.holds(view))))
    else {
        return;
    };
    Area::new(id()).interactable(false).fade_in(false).pivot(anchor).fixed_pos(at).show(ui.ctx(), |ui| {
        let card = Frame::popup(ui.style()).inner_margin(vec2(18.0, 10.0)).show(ui, |ui| {
            ui.set_width(width);
            heading(ui, &lesson.title);
            paragraph(ui, Type::sans(15.0).of(&lesson.text));
        });
        brackets(ui.painter(), card.response.rect, BRASS);
    });
}
