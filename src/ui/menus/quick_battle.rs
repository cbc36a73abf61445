//! Sets up one battle with no map: two line-ups and the ground.

use std::sync::Arc;

use egui::{Align2, Key, Rect, ScrollArea, Ui, vec2};
use itertools::Itertools;

use super::balance::Balance;
use crate::{
    game::Settings,
    level::{Options, QuickBattle, SideId, free_name, ready_made},
    look::{Pen, Type, livery, palette::*},
    map::{Going, Terrain},
    play::{Offer, Request},
    rules::{Catalogue, Light, StatBlock, Weather, limits},
    ui::{
        Desk,
        armoury::{self, Armoury},
        theme::{Button, GAP, PADDING, card_head, choose, cut, inside, panel, row, split},
    },
};

const ROW: f32 = 48.0;
/// Ready-made armies that make a close fight.
const FIRST_LINE_UPS: [[&str; 3]; 2] =
    [["Guild Crossbows", "Free Company", "Tallgrass Centaurs"], ["Winter Pack", "Split-Tusk Raiders", "Quarry Ogres"]];

pub(in crate::ui) struct QuickBattleMenu {
    battle: QuickBattle,
    /// With the side that it is open for, and the army that it changes.
    armoury: Option<(Armoury, SideId, Option<usize>)>,
    balance: Balance,
}

impl Default for QuickBattleMenu {
    fn default() -> Self {
        let line_up =
            |names: [&str; 3]| ready_made().iter().filter(|army| names.contains(&&*army.name)).cloned().collect();
        let battle = QuickBattle {
            line_ups: FIRST_LINE_UPS.map(line_up),
            options: Options { nightfall: Some(12), hero_moments: true, ..Options::default() },
            ..QuickBattle::default()
        };
        Self { battle, armoury: None, balance: Balance::default() }
    }
}

impl QuickBattleMenu {
    pub fn show(&mut self, ui: &mut Ui, page: Rect, desk: &mut Desk) {
        ui.painter().rect_filled(page, 0.0, NIGHT);
        let mut page = page.shrink(PADDING);
        self.ground(ui, cut::bottom(&mut page, 84.0, PADDING), desk);
        self.balance.show(ui, cut::bottom(&mut page, 156.0, 12.0), &self.battle);
        let [attackers, defenders] = split(page).map(|column| column.shrink2(vec2(4.0, 0.0)));
        self.line_up(ui, attackers, SideId(0), ("Attackers", Key::A));
        self.line_up(ui, defenders, SideId(1), ("Defenders", Key::D));
        let pointed_at = SideId(ui.rect_contains_pointer(defenders).into());
        if self.armoury.is_none() {
            let pasted = armoury::pasted(ui).map(|text| Armoury::of_text(pointed_at, text));
            let dropped = || desk.dropped.is_some().then(|| Armoury::new(pointed_at));
            self.armoury = pasted.or_else(dropped).map(|armoury| (armoury, pointed_at, None));
        }
        self.choose_armies(ui, desk);
    }

    fn choose_armies(&mut self, ui: &Ui, desk: &mut Desk) {
        let Some((armoury, side, changed)) = &mut self.armoury else { return };
        let Some(armies) = armoury.show(ui.ctx(), Catalogue::standard(), desk) else { return };
        let line_ups = &mut self.battle.line_ups;
        if changed.is_none() && line_ups.iter().map(Vec::len).sum::<usize>() + armies.len() > limits::ARMIES_IN_BATTLE {
            return desk.complain(format!("A battle holds at most {} armies.", limits::ARMIES_IN_BATTLE));
        }
        for army in armies {
            let place =
                changed.inspect(|&place| drop(line_ups[side.0].remove(place))).unwrap_or(line_ups[side.0].len());
            let name = free_name(&army.name, line_ups.iter().flatten().map(|other| &other.name));
            line_ups[side.0].insert(place, StatBlock { name, ..army });
        }
        self.armoury = None;
    }

    fn line_up(&mut self, ui: &mut Ui, column: Rect, side: SideId, (title, key): (&str, Key)) {
        let armies = &mut self.battle.line_ups[side.0];
        panel(ui.painter(), column, RULE);
        card_head(ui.painter(), column.shrink(1.0).with_max_y(column.top() + 72.0), livery(side), 7);
        let mut body = column.shrink(PADDING);
        let mut head = cut::top(&mut body, 36.0, GAP);
        let add = Button::new("Add armies").key(Some(key)).tip("Paste stat blocks, pick an army or build one");
        if add.at(ui, cut::right(&mut head, 140.0, PADDING)) {
            self.armoury = Some((Armoury::new(side), side, None));
        }
        ui.painter().write(head.left_center(), Align2::LEFT_CENTER, Type::serif(25.0).of(title));
        let hp: i32 = armies.iter().map(StatBlock::starting_hp).sum();
        let total = if armies.is_empty() { "No armies yet".into() } else { format!("{hp} hp in all") };
        ui.painter().write(head.right_center(), Align2::RIGHT_CENTER, Type::NOTE.of(total));
        let mut removed = None;
        inside(ui, body, title, |ui| {
            ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, armies.len(), |ui, rows| {
                for (index, army) in rows.clone().zip(&armies[rows]) {
                    let mut line = row(ui, ROW);
                    let [remove, edit] = [(); 2].map(|()| cut::right(&mut line, 76.0, GAP).shrink2(vec2(0.0, 8.0)));
                    if Button::new("Edit").tip("Change it, copy it as text or keep it in your library").at(ui, edit) {
                        self.armoury = Some((Armoury::changing(side, army), side, Some(index)));
                    }
                    removed = Button::new("Remove")
                        .tip("Take it out of the battle")
                        .at(ui, remove)
                        .then_some(index)
                        .or(removed);
                    armoury::line(ui.painter(), line, side, army);
                }
            });
        });
        removed.map(|index| armies.remove(index));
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
