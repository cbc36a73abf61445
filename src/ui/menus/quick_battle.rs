//! Sets up one battle with no map: two line-ups and the ground.

use std::{path::Path, sync::Arc};

use egui::{Align2, Rect, ScrollArea, Ui, vec2};
use itertools::Itertools;

use super::balance::Balance;
use crate::{
    files::{SHIPPED, Source},
    game::Settings,
    level::{Options, QuickBattle, SideId},
    look::{Pen, Type, livery, palette::*},
    map::{Going, Terrain},
    play::{Offer, Request},
    rules::{Catalogue, Light, StatBlock, Weather, limits},
    ui::{
        Desk, stats,
        theme::{
            Button, FileField, GAP, PADDING, card_head, choose, cut, heading, inside, panel, paragraph, row, split,
        },
    },
};

const ROW: f32 = 48.0;

pub(in crate::ui) struct QuickBattleMenu {
    battle: QuickBattle,
    /// The armies of the shipped levels, after any read from files.
    library: Vec<StatBlock>,
    /// What reading the last file changed or passed over.
    notes: Vec<String>,
    file: FileField,
    balance: Balance,
}

impl Default for QuickBattleMenu {
    fn default() -> Self {
        let levels = SHIPPED.iter().map(|shipped| shipped.level()).collect_vec();
        let armies = levels.iter().flat_map(|level| level.placements()).map(|placed| StatBlock::clone(&placed.army));
        let library = armies.unique_by(|army| army.name.clone()).collect_vec();
        let battle = QuickBattle {
            line_ups: [library[..3].to_vec(), library[3..6].to_vec()],
            options: Options { nightfall: Some(12), hero_moments: true, ..Options::default() },
            ..QuickBattle::default()
        };
        Self { battle, library, notes: Vec::new(), file: FileField::default(), balance: Balance::default() }
    }
}

impl QuickBattleMenu {
    pub fn show(&mut self, ui: &mut Ui, page: Rect, desk: &mut Desk) {
        ui.painter().rect_filled(page, 0.0, NIGHT);
        let mut page = page.shrink(PADDING);
        self.ground(ui, cut::bottom(&mut page, 84.0, PADDING), desk);
        self.balance.show(ui, cut::bottom(&mut page, 156.0, 12.0), &self.battle);
        let [attackers, library, defenders] = split(page).map(|column| column.shrink2(vec2(4.0, 0.0)));
        self.line_up(ui, attackers, SideId(0), "Attackers");
        self.library(ui, library, desk);
        self.line_up(ui, defenders, SideId(1), "Defenders");
    }

    fn line_up(&mut self, ui: &mut Ui, column: Rect, side: SideId, title: &str) {
        let armies = &mut self.battle.line_ups[side.0];
        panel(ui.painter(), column, RULE);
        card_head(ui.painter(), column.shrink(1.0).with_max_y(column.top() + 72.0), livery(side), 7);
        let mut body = column.shrink(PADDING);
        let head = cut::top(&mut body, 36.0, GAP);
        ui.painter().write(head.left_center(), Align2::LEFT_CENTER, Type::serif(25.0).of(title));
        let hp: i32 = armies.iter().map(StatBlock::starting_hp).sum();
        let total =
            if armies.is_empty() { "Add armies from the middle list".into() } else { format!("{hp} hp in all") };
        ui.painter().write(head.right_center(), Align2::RIGHT_CENTER, Type::NOTE.of(total));
        let mut removed = None;
        army_list(ui, body, title, armies, Some(side), |ui, line, index| {
            if Button::new("Remove").at(ui, cut::right(line, 76.0, GAP).shrink2(vec2(0.0, 8.0))) {
                removed = Some(index);
            }
        });
        removed.map(|index| armies.remove(index));
    }

    fn library(&mut self, ui: &mut Ui, column: Rect, desk: &mut Desk) {
        panel(ui.painter(), column, RULE);
        let mut body = column.shrink(PADDING);
        inside(ui, cut::top(&mut body, 28.0, GAP), "heading", |ui| heading(ui, "Armies to choose from"));
        let typed = self.file.show(ui, cut::bottom(&mut body, 36.0, GAP), "Path of a file of stat blocks");
        if let Some(path) = typed.or(desk.dropped.take()) {
            self.read(&path, desk);
        }
        if !self.notes.is_empty() {
            inside(ui, cut::bottom(&mut body, 70.0, GAP), "notes", |ui| {
                ScrollArea::vertical()
                    .show(ui, |ui| paragraph(ui, Type::NOTE.tint(BRASS).of(self.notes.iter().take(50).join("\n"))))
            });
        }
        let line_ups = &mut self.battle.line_ups;
        let full = line_ups.iter().map(Vec::len).sum::<usize>() >= limits::ARMIES_IN_BATTLE;
        let room =
            || if full { Err(format!("A battle holds at most {} armies.", limits::ARMIES_IN_BATTLE)) } else { Ok(()) };
        army_list(ui, body, "library", &self.library, None, |ui, line, index| {
            for (side, label) in [(1, "Defend"), (0, "Attack")] {
                if Button::new(label).unless(room()).at(ui, cut::right(line, 64.0, 4.0).shrink2(vec2(0.0, 8.0))) {
                    let army = &self.library[index];
                    let is_free = |name: &String| line_ups.iter().flatten().all(|other| other.name != *name);
                    let name = [army.name.clone()]
                        .into_iter()
                        .chain((2..).map(|number| format!("{} {number}", army.name)))
                        .find(is_free);
                    line_ups[side].push(StatBlock { name: name.unwrap_or_default(), ..army.clone() });
                }
            }
        });
    }

    fn read(&mut self, path: &Path, desk: &mut Desk) {
        match Source::read(path).and_then(|source| source.armies()) {
            Ok(read) => {
                self.library.retain(|army| !read.armies.contains(army));
                self.library.splice(..0, read.armies);
                self.notes = read.notes;
            }
            Err(trouble) => desk.complain(trouble),
        }
    }

    fn ground(&mut self, ui: &Ui, mut footer: Rect, desk: &mut Desk) {
        let begin = cut::right(&mut footer, 240.0, PADDING);
        let ([terrain, defense, weather], [nightfall, lighting, damage]) =
            (split(cut::top(&mut footer, 38.0, GAP)), split(footer));
        let battle = &mut self.battle;
        choose(ui, lighting, "Light", &mut battle.light, Light::ALL, |light| light.to_string());
        let described = |on| if on { "Bold strategies hit harder" } else { "Off" }.to_owned();
        choose(ui, damage, "Strategy damage", &mut battle.options.strategy_damage, &[false, true], described);
        let kinds = Terrain::standard().iter().filter(|kind| kind.going != Going::Impassable).collect_vec();
        let mut kind = kinds.iter().copied().find(|kind| Some(kind.letter) == battle.terrain).unwrap_or(kinds[0]);
        choose(ui, terrain, "Ground", &mut kind, &kinds, |kind| {
            format!("{}{}", kind.name, if kind.high_ground { ": defenders' DV +2" } else { "" })
        });
        battle.terrain = Some(kind.letter);
        choose(ui, defense, "Site Defense", &mut battle.defense, &[0, 1, 2, 3, 4, 5, 6, 8], |dv| {
            if dv == 0 { "None".into() } else { format!("DV +{dv}") }
        });
        choose(ui, weather, "Weather", &mut battle.weather, Weather::ALL, |weather| weather.to_string());
        let dusk = |phases: Option<u32>| phases.map_or("Off".into(), |phases| format!("After {phases} phases"));
        choose(ui, nightfall, "Nightfall", &mut battle.options.nightfall, &[None, Some(6), Some(12), Some(20)], dusk);
        let ready =
            if battle.line_ups.iter().any(Vec::is_empty) { Err("Each side needs at least one army.") } else { Ok(()) };
        if Button::main("Fight").unless(ready).at(ui, begin) {
            match battle.level() {
                Ok(level) => desk.ask(Request::Play(
                    Offer::of_level(Arc::new(level)),
                    Settings { seed: rand::random(), ..Settings::default() },
                )),
                Err(faults) => desk.complain(faults.into_iter().map(|fault| fault.cause).join("\n")),
            }
        }
    }
}

/// `buttons` takes what it needs off each army's line.
fn army_list(
    ui: &mut Ui,
    area: Rect,
    name: &str,
    armies: &[StatBlock],
    side: Option<SideId>,
    mut buttons: impl FnMut(&Ui, &mut Rect, usize),
) {
    inside(ui, area, name, |ui| {
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, armies.len(), |ui, rows| {
            for (index, army) in rows.clone().zip(&armies[rows]) {
                let mut line = row(ui, ROW);
                buttons(ui, &mut line, index);
                let (badge, painter) = (cut::left(&mut line, 36.0, GAP).center(), ui.painter());
                match side {
                    Some(side) => livery(side).counter(painter, badge, 36.0, Some(army.emblem())),
                    None => painter.art(&format!("emblem-{}", army.emblem()), None, badge, 26.0, MUTED),
                }
                let text = line.shrink2(vec2(0.0, 4.0));
                painter.write_within(text.left_top(), Align2::LEFT_TOP, Type::serif(19.0).of(&army.name), text.width());
                let figures = Type::SMALL.of(format!(
                    "{} hp · {}",
                    army.starting_hp(),
                    stats::summary(Catalogue::standard(), army)
                ));
                painter.write_within(text.left_bottom(), Align2::LEFT_BOTTOM, figures, text.width());
            }
        });
    });
}
