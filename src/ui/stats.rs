//! Where each of an army's figures comes from, in words, and the pieces that its cards share.

use egui::{Align2, Rect, Ui, pos2};

use super::theme::{explain, hp_bar, stat_tile, touch};
use crate::{
    game::{ForceView, View, armies::ArmyView, campaign::ForceId},
    look::{Pen, Type, Words, livery, palette::*},
    rules::{
        Catalogue, Cover, Light, Occasion, RALLY_DC, ROUT_DC, STRATEGY_DC, Scars, Source, Stance, StatBlock, Tag,
        Tally, Weather, count, list, signed,
    },
};

pub const DV_NOTE: &str = "An attack deals as much as its total exceeds this.";
pub const OM_NOTE: &str = "Added to the d20 of each Offense check.";

/// As in `200 human pikemen · Large · LN`.
pub fn description(stats: &StatBlock) -> String {
    let kind = if stats.kind.is_empty() { "troops" } else { &stats.kind };
    format!("{} {kind} · {} · {}", stats.size.units(), stats.size, stats.alignment)
}

/// As in `ACR 5 · DV 16 · OM +5`.
pub fn summary(catalogue: &Catalogue, stats: &StatBlock) -> String {
    let (kit, boons) = (catalogue.kit(&stats.clone().into()), catalogue.boons(stats.commander.as_ref()));
    let ranged = if kit.is(Tag::Ranged) { " · ranged" } else { "" };
    format!("ACR {} · DV {} · OM {}{ranged}", stats.acr(), kit.dv(&boons).total(), signed(kit.om(&boons).total()))
}

/// An army's DV if it were attacked where it stands, and its OM, as every card on the map gives them.
pub fn on_the_map(view: &View, force: &ForceView) -> Option<(Tally, Tally)> {
    let at_rest = view.at_rest(force.id)?;
    let here = Stance { cover: view.cover(force.side, false, force.hex), ..at_rest.stance }.posture();
    Some((here.dv(None, Occasion::Usual), at_rest.om(None, Occasion::Usual)))
}

/// As in `DV 16 · OM +5`.
pub fn figures_on_the_map(view: &View, force: &ForceView) -> String {
    on_the_map(view, force).map(|(dv, om)| format!("DV {} · OM {}", dv.total(), signed(om.total()))).unwrap_or_default()
}

/// What some ground adds to an army's DV in all, as in `DV +4: +2 Defense and +2 Advantageous terrain`.
pub fn cover_text(catalogue: &Catalogue, cover: Cover) -> Option<String> {
    let plain = catalogue.kit(&StatBlock::default().into());
    let dv = Stance { cover, ..Stance::at_rest(catalogue, &plain) }.posture().dv(None, Occasion::Usual);
    let parts = dv.parts().filter(|(source, amount)| *source != Source::Dv && *amount != 0);
    let named: Vec<_> = parts.map(|(source, amount)| format!("{} {source}", signed(amount))).collect();
    let total = dv.total() - plain.base_dv.total();
    (!named.is_empty()).then(|| format!("DV {}: {}", signed(total), list(named, "and")))
}

pub fn sky(weather: Weather, light: Light) -> String {
    if light == Light::Normal { weather.to_string() } else { format!("{weather} · {light}") }
}

/// Each lasting ailment, and whether an army has it.
pub fn ailments(scars: &Scars) -> [(bool, &'static str); 2] {
    [(scars.drained != (0, 0), "Drained"), (scars.disease.is_some(), "Diseased")]
}

pub fn hp_words(hp: i32, stats: &StatBlock) -> Words {
    Type::bold(15.0).of(hp.to_string()).then(Type::sans(15.0).tint(MUTED), format!(" / {} hp", stats.max_hp()))
}

/// The bar, with the rout line named under it if `captioned`.
pub fn hp_gauge(ui: &Ui, bar: Rect, (force, army): (&ForceView, &ArmyView), (hp, lost): (i32, i32), captioned: bool) {
    let (stats, acr) = (&army.stats, army.stats.acr());
    let pin = hp_bar(ui.painter(), bar, (hp, lost, stats.max_hp()), acr.whole(), livery(force.side).bright);
    let line = if acr.whole() > 0 { format!("Rout check at {acr} or less") } else { "Too small to rout".to_owned() };
    if captioned {
        ui.painter().write(
            pos2((pin + 9.0).min(bar.right() - 136.0), bar.bottom() + 3.0),
            Align2::LEFT_TOP,
            Type::SMALL.of(&line),
        );
    }
    let source = match stats.hp {
        Some(hp) => format!("Its stat block states {hp} hp."),
        None => format!(
            "ACR {acr} × {} for a {} hit die, rounded down, is {}.",
            stats.hit_die.average(),
            stats.hit_die,
            stats.max_hp()
        ),
    };
    let note = format!(
        "{source} {line}: DC {ROUT_DC}, after each phase in which it is hurt. A day's rest heals {}.",
        acr.whole().max(1)
    );
    explain(touch(ui, bar.expand(3.0), "hp", false), &format!("{hp} of {} hp", stats.max_hp()), None, &note);
}

pub fn acr_tile(ui: &Ui, rect: Rect, stats: &StatBlock) {
    let source = match (stats.acr, stats.unit_cr()) {
        (Some(_), _) => "Stated in its stat block.".to_owned(),
        (None, Some(cr)) => {
            format!("Units of CR {cr}, moved {} steps for a {} army.", signed(stats.size.acr_steps()), stats.size)
        }
        (None, None) => "The rating nearest to its stated hp.".to_owned(),
    };
    let note = format!("{source} It sets the army's hp, DV and OM, and its rout line.");
    explain(stat_tile(ui, rect, &stats.acr().to_string(), Type::SMALL.of("ACR")), "Army Challenge Rating", None, &note);
}

/// A DV or OM tile. Its caption shows how far the figure stands from `usual`.
pub fn tally_tile(ui: &Ui, rect: Rect, name: &str, (tally, usual): (&Tally, i32), note: &str) {
    let (total, is_dv) = (tally.total(), name == "DV");
    let change = if total == usual { String::new() } else { format!(" {}", signed(total - usual)) };
    let caption = Type::SMALL.of(name).then(Type::semibold(12.0).tint(of_amount(total - usual)), change);
    let tile = stat_tile(ui, rect, &if is_dv { total.to_string() } else { signed(total) }, caption);
    explain(tile, if is_dv { "Defense Value" } else { "Offense Modifier" }, Some(tally), note);
}

pub fn explain_morale(response: egui::Response, view: &View, id: ForceId) {
    let army = &view.armies[&id];
    let left = count(army.morale.get() + 5, "more rout", "more routs");
    let note = format!(
        "Added to a d20: DC {ROUT_DC} to hold, DC {RALLY_DC} to rally, DC {STRATEGY_DC} to move more than one step of strategy. \
         Soldier is +1 for each 5 ranks. A rout costs 1 Morale, so it disbands after {left}."
    );
    explain(response, "Morale checks", Some(&view.morale_check(id)), &note);
}
