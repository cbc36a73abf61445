//! Builds an army from its unit, its gear and its commander.

use std::{path::PathBuf, sync::Arc};

use egui::{Rect, Ui};

use crate::{
    files::{Figure, FileError, LibraryContents, read_picture},
    play::Task,
    rules::{Alignment, Catalogue, Commander, Emblem, HitDie, Kind, Size, StatBlock},
    ui::{
        form,
        theme::{FileField, heading, row, split},
    },
};

const LARGEST_FIGURE: i32 = 1_000_000;

pub(super) struct Builder {
    pub army: StatBlock,
    file: FileField,
    picture: Option<Task<Result<Arc<str>, FileError>>>,
}

impl Default for Builder {
    fn default() -> Self {
        Self::of(StatBlock { name: "New army".into(), cr: "2".parse().ok(), ..StatBlock::default() })
    }
}

impl Builder {
    pub fn of(army: StatBlock) -> Self {
        Self { army, file: FileField::default(), picture: None }
    }

    pub fn read_picture(&mut self, path: PathBuf) {
        let read = move || read_picture(&path)?.for_a_counter().map_err(|cause| FileError::new(path.display(), cause));
        self.picture = Some(Task::spawn(read));
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        page: Rect,
        catalogue: &Catalogue,
        library: &LibraryContents,
    ) -> Result<(), FileError> {
        let [left, right] = split(page);
        form::column(ui, left.with_max_x(left.right() - 8.0), "unit", |ui| self.unit(ui));
        form::column(ui, right, "gear", |ui| {
            self.gear(ui, catalogue);
            self.commander(ui, catalogue, library);
        });
        self.keep_sums_in_range();
        if let Some(picture) = Task::outcome(&mut self.picture) {
            self.army.picture = Some(picture?);
        }
        Ok(())
    }

    /// A figure past its limit is a fault, but its card is still added up.
    fn keep_sums_in_range(&mut self) {
        let StatBlock { hp, dv, om, speed, consumption, commander, .. } = &mut self.army;
        let leader =
            commander.iter_mut().flat_map(|leader| [&mut leader.charisma, &mut leader.ranks, &mut leader.leadership]);
        for figure in [hp, dv, om, speed, consumption].into_iter().flatten().chain(leader) {
            *figure = (*figure).clamp(-LARGEST_FIGURE, LARGEST_FIGURE);
        }
    }

    fn unit(&mut self, ui: &mut Ui) {
        let army = &mut self.army;
        heading(ui, "The unit");
        form::text(ui, ("Name", "What the army is called"), &mut army.name);
        form::text(ui, ("Type", "What it is made of, such as human pikemen"), &mut army.kind);
        form::optional(ui, ("Unit CR", "The CR of one soldier, such as 1/3 or 4"), &mut army.cr, "");
        let dice = [6, 8, 10, 12].into_iter().flat_map(HitDie::try_from);
        form::pick(ui, ("Hit die", "With the ACR, it sets the hp"), &mut army.hit_die, dice, HitDie::to_string);
        let head_count = |size: &Size| format!("{size}: {}", size.units());
        form::pick(
            ui,
            ("Size", "Its head count, which moves the ACR"),
            &mut army.size,
            Size::ALL.iter().copied(),
            head_count,
        );
        form::word(ui, ("Alignment", "Its troops' alignment"), &mut army.alignment, Alignment::ALL);
        form::value(ui, ("Morale", "From −4 to +4"), &mut army.morale);
        heading(ui, "Stated figures");
        let formula = |figure: Figure, army: &StatBlock| figure.of(&figure.left_out_of(army));
        let about = "Leave it blank for the figure that the rules give";
        let [acr, hp, dv, om, speed, upkeep] = std::array::from_fn(|index| formula(Figure::ALL[index], army));
        form::optional(ui, ("Speed", "Points of march a day: a unit's feet divided by 15"), &mut army.speed, &speed);
        form::optional(ui, ("ACR", about), &mut army.acr, &acr);
        form::optional(ui, ("hp", about), &mut army.hp, &hp);
        form::optional(ui, ("hp left", "For an army that starts wounded"), &mut army.current_hp, "all");
        form::optional(ui, ("DV", about), &mut army.dv, &dv);
        form::optional(ui, ("OM", about), &mut army.om, &om);
        form::optional(ui, ("Consumption", about), &mut army.consumption, &upkeep);
    }

    fn gear(&mut self, ui: &mut Ui, catalogue: &Catalogue) {
        let army = &mut self.army;
        heading(ui, "Gear and training");
        form::entries(ui, ("Resources", "Its equipment"), &mut army.resources, (catalogue, Kind::Resource));
        form::entries(ui, ("Abilities", "What its units can do"), &mut army.special, (catalogue, Kind::Ability));
        form::entries(ui, ("Tactics", "What it has been taught"), &mut army.tactics, (catalogue, Kind::Tactic));
        form::switch(ui, ("Ranged", "It shoots before the melee, with or without a resource for it"), &mut army.ranged);
        form::maybe(
            ui,
            ("Emblem", "For its counter and its figures in battle"),
            &mut army.emblem,
            Emblem::ALL,
            "Guessed",
        );
        if army.picture.is_none() {
            let line = row(ui, form::LINE);
            self.file.show(ui, line, "Your own picture").into_iter().for_each(|path| self.read_picture(path));
        } else if form::button(ui, ("Remove the picture", "Show the emblem again")) {
            army.picture = None;
        }
    }

    fn commander(&mut self, ui: &mut Ui, catalogue: &Catalogue, library: &LibraryContents) {
        heading(ui, "Commander");
        let newcomer = Commander { name: "New commander".into(), ..Commander::default() };
        let known = library.commanders.iter().map(|kept| Some(kept.item.clone()));
        let name = |leader: &Option<Commander>| {
            leader.as_ref().map_or("Its own officers".into(), |leader| leader.name.clone())
        };
        let choices = [None, Some(newcomer)].into_iter().chain(known);
        form::pick(
            ui,
            ("Led by", "A new commander, or one from your library"),
            &mut self.army.commander,
            choices,
            name,
        );
        let Some(leader) = &mut self.army.commander else { return };
        commander_lines(ui, leader, catalogue);
    }
}

pub fn commander_lines(ui: &mut Ui, leader: &mut Commander, catalogue: &Catalogue) {
    form::text(ui, ("Called", "The commander's name"), &mut leader.name);
    form::value(ui, ("Charisma", "The modifier, not the score"), &mut leader.charisma);
    form::value(ui, ("Soldier ranks", "Ranks in Profession (soldier)"), &mut leader.ranks);
    form::value(ui, ("Leadership", "The commander's Leadership score"), &mut leader.leadership);
    form::entries(ui, ("Boons", "What the commander gives an army"), &mut leader.boons, (catalogue, Kind::Boon));
    form::switch(ui, ("Message magic", "In contact at any distance"), &mut leader.message_magic);
}
