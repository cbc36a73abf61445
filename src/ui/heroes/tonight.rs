//! Tonight's battle: two numbers, or two musters, and no level.

use std::sync::Arc;

use egui::{Align2, Rect, ScrollArea, Ui, vec2};
use itertools::Itertools;

use super::sheet;
use crate::{
    files::{Source, write_muster},
    game::Settings,
    level::{AskedAlly, Muster, SideId},
    look::{Pen, Type, livery, palette::*},
    play::{Offer, Request},
    rules::{Building, Cause, Faults, Hero, HeroFigures, Levy, MusterLine, points_of, signed},
    ui::{
        Desk,
        theme::{
            Button, GAP, PADDING, captioned, card_head, choose, cut, heading, inside, number_field, option, panel,
            paragraph, popup, row, split, text_field,
        },
    },
};

pub(in crate::ui) struct Tonight {
    musters: [Muster; 2],
    swift: bool,
    no_gm: bool,
    focused: bool,
    /// Each muster as it was last saved or loaded.
    kept: [Option<Muster>; 2],
}

impl Default for Tonight {
    fn default() -> Self {
        let musters = ["Our host", "Their host"].map(|name| Muster { name: name.into(), ..Muster::default() });
        Self { musters, swift: false, no_gm: false, focused: false, kept: [None, None] }
    }
}

impl Tonight {
    pub fn show(&mut self, ui: &mut Ui, page: Rect, desk: &mut Desk) {
        ui.painter().rect_filled(page, 0.0, NIGHT);
        let mut page = page.shrink(PADDING);
        let footer = cut::bottom(&mut page, 42.0, PADDING);
        let mut bodies = split::<2>(page).map(|column| column.shrink2(vec2(4.0, 0.0)));
        // Both numbers come first, so that Tab goes from one to the other.
        for (side, (body, muster)) in bodies.iter_mut().zip(&mut self.musters).enumerate() {
            panel(ui.painter(), *body, RULE);
            card_head(ui.painter(), body.shrink(1.0).with_max_y(body.top() + 110.0), livery(SideId(side)), 7);
            *body = body.shrink(PADDING);
            let field =
                number_field(ui, Rect::from_min_size(body.min + vec2(0.0, 52.0), vec2(90.0, 38.0)), &mut muster.points);
            if !std::mem::replace(&mut self.focused, true) {
                field.request_focus();
            }
        }
        for (side, mut body) in bodies.into_iter().enumerate() {
            self.head(ui, cut::top(&mut body, 96.0, 4.0), side, desk);
            let (foot, muster) = (cut::bottom(&mut body, 48.0, GAP), &mut self.musters[side]);
            inside(ui, body, &format!("muster {side}"), |ui| {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| form(ui, muster))
            });
            inside(ui, foot, &format!("total {side}"), |ui| total(ui, muster));
        }
        self.footer(ui, footer, desk);
    }

    fn head(&mut self, ui: &mut Ui, mut head: Rect, side: usize, desk: &mut Desk) {
        let (muster, shelf) = (&mut self.musters[side], desk.shelf.musters());
        let mut line = cut::top(&mut head, 38.0, 14.0);
        livery(SideId(side)).counter(ui.painter(), cut::left(&mut line, 38.0, GAP).center(), 38.0, None);
        let (load, save, cause) =
            (cut::right(&mut line, 64.0, GAP), cut::right(&mut line, 84.0, GAP), cut::right(&mut line, 170.0, GAP));
        text_field(ui, line, &mut muster.name, "The host's name");
        choose(ui, cause, "Cause", &mut muster.cause, Cause::ALL, |cause| cause.to_string());
        let prompt =
            Type::STRONG.of("Army Points").then(Type::NOTE, "   Type a number, add up a muster below, or both.");
        ui.painter().write_within(
            head.left_top() + vec2(102.0, 19.0),
            Align2::LEFT_CENTER,
            prompt,
            head.width() - 102.0,
        );

        let (path, unchanged) = (shelf.named(&muster.name), self.kept[side].as_ref() == Some(muster));
        let label = if unchanged {
            "Saved"
        } else if path.exists() {
            "Replace"
        } else {
            "Save"
        };
        let sound = if muster.name.trim().is_empty() {
            Err("Give the host a name.".to_owned())
        } else {
            fault(muster).map_or(Ok(()), Err)
        };
        if Button::new(label).tip("Keep this muster under its name, to use again").unless(sound).at(ui, save) {
            match write_muster(muster, &path) {
                Ok(()) => self.kept[side] = Some(muster.clone()),
                Err(trouble) => desk.complain(trouble),
            }
        }
        popup(&Button::new("Load").tip("Use a muster that was saved").respond(ui, load), |ui| {
            ui.set_width(260.0);
            let saved = shelf.list();
            saved.is_empty().then(|| paragraph(ui, Type::NOTE.of("No muster has been saved yet.")));

            for file in saved.iter().filter(|file| option(ui, &file.name, "", false)).collect_vec() {
                match Source::read(&file.path).and_then(|source| source.muster()) {
                    Ok(read) => (*muster, self.kept[side]) = (read.clone(), Some(read)),
                    Err(trouble) => desk.complain(trouble),
                }
            }
        });
    }

    fn footer(&mut self, ui: &Ui, mut footer: Rect, desk: &mut Desk) {
        let swift = Button::new("Swift battle")
            .chosen(self.swift)
            .tip("A lost Army Check costs a sixth of the starting points");
        self.swift ^= swift.at(ui, cut::left(&mut footer, 150.0, GAP));
        let no_gm = Button::new("No GM")
            .chosen(self.no_gm)
            .tip("The game plays the heroes' fight, with a secret choice each round");
        self.no_gm ^= no_gm.at(ui, cut::left(&mut footer, 150.0, GAP));
        let level = Muster::battle(&self.musters, self.swift)
            .map_err(|faults| faults.into_iter().map(|fault| fault.cause).unique().join("\n"));
        if Button::main("Fight").unless(level.as_ref()).at(ui, cut::right(&mut footer, 280.0, 0.0))
            && let Ok(level) = level
        {
            desk.ask(Request::Play(
                Offer::of_level(Arc::new(level)),
                Settings { seed: rand::random(), gm: !self.no_gm, ..Settings::default() },
            ));
        }
    }
}

fn fault(muster: &Muster) -> Option<String> {
    let mut faults = Faults::default();
    muster.check(&mut faults);
    Some(faults.finish(()).err()?.swap_remove(0).cause)
}

fn total(ui: &mut Ui, muster: &Muster) {
    let casters = muster.heroes.iter().filter(|hero| hero.with_host).count() as i32;
    let parts = muster.lines().iter().map(|line| (line.points, line.source.to_string().to_lowercase())).collect_vec();
    let parts = parts
        .into_iter()
        .chain([(points_of(&muster.partners), "partners".into()), (casters, "casters".into())])
        .filter(|part| part.0 != 0)
        .collect_vec();
    let sum = parts.iter().map(|(points, source)| format!("{points} {source}")).join(" + ");
    sheet::total(ui, parts.iter().fold(0, |sum, part| part.0.saturating_add(sum)), &fault(muster).unwrap_or(sum));
}

fn form(ui: &mut Ui, muster: &mut Muster) {
    let (figures, cause) = (HeroFigures::default(), muster.cause);
    heading(ui, "Stronghold");
    for buildings in Building::ALL.chunks(4) {
        for (&building, rect) in buildings.iter().zip(split::<4>(row(ui, 30.0))) {
            let built = muster.buildings.contains(&building);
            if Button::new(format!("{building} {}", figures.defence_points(building))).chosen(built).at(ui, rect) {
                muster.buildings = Building::ALL
                    .iter()
                    .copied()
                    .filter(|other| muster.buildings.contains(other) != (*other == building))
                    .collect();
            }
        }
    }

    let new_ally = AskedAlly { name: String::new(), points: 2, dc: 15, die: None, word: None };
    list(ui, "Allies", &mut muster.allies, new_ally, |ui, mut line, ally| {
        let (answer, bonus) = (ally.answer(cause), figures.ally_bonus(cause));
        for (label, word) in [("No", false), ("Yes", true)] {
            if Button::new(label).chosen(answer == Some(word)).at(ui, cut::right(&mut line, 44.0, 4.0)) {
                ally.word = Some(word);
            }
        }
        let ask = Button::new(ally.die.map_or("Ask".into(), |die| format!("{die} {}", signed(bonus))))
            .tip(format!("Roll d20 {} for a {cause} cause", signed(bonus)));
        if ask
            .unless(ally.die.map_or(Ok(()), |_| Err("They can be asked only once.")))
            .at(ui, cut::right(&mut line, 60.0, GAP))
        {
            (ally.die, ally.word) = (Some(rand::random_range(1..=20)), None);
        }
        captioned(ui, &mut line, "DC", &mut ally.dc);
        captioned(ui, &mut line, "Points", &mut ally.points);
        text_field(ui, line, &mut ally.name, "Country, city or order");
    });

    heading(ui, "Mercenaries");
    let mut line = row(ui, 30.0);
    for (kind, points) in [(Levy::Sworn, &mut muster.sworn), (Levy::Rabble, &mut muster.rabble)] {
        captioned(ui, &mut line, &format!("{kind} at {} gp", figures.price(kind, cause)), points);
    }
    number_field(ui, cut::right(&mut line, 90.0, GAP), &mut muster.gold);
    ui.painter().write(line.right_center(), Align2::RIGHT_CENTER, Type::NOTE.of("Gold"));

    for (title, lines, source) in
        [("Partners", &mut muster.partners, Levy::Partners), ("Other lines", &mut muster.extras, Levy::Troops)]
    {
        list(ui, title, lines, MusterLine { source, name: String::new(), points: 1 }, |ui, mut line, entry| {
            captioned(ui, &mut line, "Points", &mut entry.points);
            text_field(ui, line, &mut entry.name, "Name");
        });
    }

    list(
        ui,
        "Heroes",
        &mut muster.heroes,
        Hero { name: String::new(), level: 5, caster: false, with_host: false },
        |ui, mut line, hero| {
            hero.with_host ^=
                sheet::placing(ui, cut::right(&mut line, 84.0, 4.0), hero, figures.may_join_the_host(hero));
            hero.caster ^= Button::new("Caster").chosen(hero.caster).at(ui, cut::right(&mut line, 68.0, GAP));
            hero.with_host &= figures.may_join_the_host(hero).is_ok();
            captioned(ui, &mut line, "Level", &mut hero.level);
            text_field(ui, line, &mut hero.name, "Name");
        },
    );
    for reason in
        muster.heroes.iter().filter(|hero| hero.caster).filter_map(|hero| figures.may_join_the_host(hero).err())
    {
        paragraph(ui, Type::NOTE.of(reason));
    }
}

/// A heading with an Add button, and a line for each item with a button that removes it.
fn list<T>(ui: &mut Ui, title: &str, items: &mut Vec<T>, new: T, mut edit: impl FnMut(&mut Ui, Rect, &mut T)) {
    let mut head = row(ui, 34.0);
    if Button::new("Add")
        .tip(format!("Add to {}", title.to_lowercase()))
        .at(ui, cut::right(&mut head, 54.0, GAP).with_min_y(head.top() + 8.0))
    {
        items.push(new);
    }
    inside(ui, head.with_min_y(head.top() + 6.0), title, |ui| heading(ui, title));
    items.retain_mut(|item| {
        let mut line = row(ui, 30.0);
        let removed = Button::new("×").tip("Remove this line").at(ui, cut::right(&mut line, 30.0, GAP));
        edit(ui, line, item);
        !removed
    });
}
