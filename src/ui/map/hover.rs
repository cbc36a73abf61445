//! The card beside the hex under the pointer: who is there, what a click would do, and why the way is slow or barred.

use egui::{Align2, Area, Frame, Order, Rect, Ui, pos2, vec2};
use itertools::Itertools;

use crate::{
    board::Camera,
    chronicle::battle_title,
    game::{ForceView, Refusal, View, campaign::ForceId, gm::Subject},
    look::{Pen, Type, livery, palette::*},
    map::{Going, Hex, Map, Route, Step},
    rules::{Cover, count, list},
    ui::{
        odds, stats,
        table::guide,
        theme::{GAP, brackets, cut, paragraph, row, rule},
    },
};

const WIDTH: f32 = 290.0;
/// What the card keeps between itself and a step of the path.
const CLEARANCE: f32 = 26.0;
const MOST_LISTED: usize = 4;

/// What a click on the hex under the pointer would do.
pub(super) enum Intent {
    Look,
    /// The force here is the selected one. The right button lets go of it.
    Selected,
    /// With the right button, the selected force marches there instead.
    Select {
        force: ForceId,
        or_join: Option<(ForceId, Route)>,
    },
    March {
        force: ForceId,
        route: Route,
    },
    Barred(Refusal),
    OpenBattle(Hex),
}

/// `subject` is the part of the screen that the card is about, and must not cover.
pub(super) fn show(
    ui: &Ui,
    camera: &Camera,
    view: &View,
    (hex, subject): (Hex, Rect),
    pointed_at: Option<ForceId>,
    intent: &Intent,
) {
    let present =
        view.on_map().filter(|force| force.hex == hex && pointed_at.is_none_or(|id| id == force.id)).collect_vec();
    let site = view.site_at(hex);
    let about_here = present.iter().map(|force| Subject::Force(force.id)).chain([Subject::Hex(hex)]);
    let notes = about_here.filter_map(|subject| view.table.notes.get(&subject)).collect_vec();
    if matches!(intent, Intent::Look) && present.is_empty() && site.is_none() && notes.is_empty() {
        return;
    }
    let route = match intent {
        Intent::March { route, .. } | Intent::Select { or_join: Some((_, route)), .. } => Some(route),
        _ => None,
    };
    let path = route.iter().flat_map(|route| &route.path).map(|&hex| camera.centre_of(hex)).collect_vec();
    let id = ui.id().with("hover");
    let size = ui.memory(|memory| memory.area_rect(id)).map_or(vec2(WIDTH + 28.0, 120.0), |last| last.size());
    let place = beside(subject, size, &path, camera.frame.shrink(GAP), guide::place(ui));
    Area::new(id).order(Order::Tooltip).interactable(false).fade_in(false).fixed_pos(place.min).show(ui.ctx(), |ui| {
        let card = Frame::popup(ui.style()).inner_margin(14).show(ui, |ui| {
            ui.set_width(WIDTH);
            present.iter().take(MOST_LISTED).for_each(|force| occupant(ui, view, force));
            if present.len() > MOST_LISTED {
                paragraph(ui, Type::NOTE.of(format!("and {} more", present.len() - MOST_LISTED)));
            }
            ground(ui, view, hex);
            notes
                .iter()
                .take(MOST_LISTED)
                .for_each(|note| drop(paragraph(ui, Type::italic(17.0).tint(BRASS).of(note))));
            if let Intent::March { force, route } = intent {
                odds::of_an_attack(ui, view, *force, route);
            }
            if !matches!(intent, Intent::Look) {
                rule(ui);
                click(ui, view, hex, intent);
            }
        });
        brackets(ui.painter(), card.response.rect, BRASS);
    });
}

/// Of the places around the subject, the first that stays on the board, keeps off the guide and covers least of the path.
fn beside(subject: Rect, size: egui::Vec2, path: &[egui::Pos2], board: Rect, guide: Option<Rect>) -> Rect {
    let near = subject.expand(14.0);
    let last_steps = path.iter().rev().take(5).map(|&step| Rect::from_pos(step).expand(CLEARANCE + 2.0));
    let clear = last_steps.fold(near, Rect::union);
    let places = [
        Align2::LEFT_CENTER.anchor_size(near.right_center(), size),
        Align2::RIGHT_CENTER.anchor_size(near.left_center(), size),
        Align2::CENTER_BOTTOM.anchor_size(near.center_top(), size),
        Align2::CENTER_TOP.anchor_size(near.center_bottom(), size),
        Align2::LEFT_BOTTOM.anchor_size(near.right_center(), size),
        Align2::RIGHT_BOTTOM.anchor_size(near.left_center(), size),
        Align2::LEFT_CENTER.anchor_size(pos2(clear.right(), near.center().y), size),
        Align2::RIGHT_CENTER.anchor_size(pos2(clear.left(), near.center().y), size),
    ];
    let on_board = |place: Rect| Rect::from_min_size(place.min.min(board.max - size).max(board.min), size);
    let covered = |place: &Rect| {
        (
            place.intersects(subject),
            guide.is_some_and(|guide| guide.intersects(*place)),
            path.iter().filter(|&&point| place.expand(CLEARANCE).contains(point)).count(),
        )
    };
    places.map(on_board).into_iter().min_by_key(covered).unwrap_or(subject)
}

fn occupant(ui: &mut Ui, view: &View, force: &ForceView) {
    let mut line = row(ui, 42.0);
    let painter = ui.painter();
    livery(force.side).counter(painter, cut::left(&mut line, 36.0, GAP).center(), 38.0, Some(force.emblem));
    painter.write_within(line.left_top(), Align2::LEFT_TOP, Type::serif(21.0).of(&*force.name), line.width());
    let army = view.armies.get(&force.id).map(|army| {
        format!(
            "{}/{} hp · ACR {} · {}",
            army.hp,
            army.stats.max_hp(),
            army.stats.acr(),
            stats::figures_on_the_map(view, force)
        )
    });
    let host = view.hosts.get(&force.id).map(|host| {
        format!(
            "{} · {}",
            count(host.points(), "Army Point", "Army Points"),
            count(host.heroes.len(), "hero", "heroes")
        )
    });
    painter.write_within(
        pos2(line.left(), line.bottom()),
        Align2::LEFT_BOTTOM,
        Type::NOTE.of(army.or(host).unwrap_or_default()),
        line.width(),
    );
}

fn ground(ui: &mut Ui, view: &View, hex: Hex) {
    let map = &*view.map;
    paragraph(
        ui,
        Type::STRONG.of(terrain_name(map, hex)).then(Type::NOTE, format!("  hex {hex} · {}", going(map, hex))),
    );
    if let Some(site) = view.site_at(hex) {
        let holder = view.holder(hex).map_or("nobody", |side| view.level.side_name(side));
        let waiting =
            view.realm.as_ref().zip(view.level.site_index(hex)).map(|(realm, site)| realm.strongholds[site].1);
        let strength = match waiting {
            None | Some(0) => String::new(),
            Some(points) => format!("{points} Defence Points turn out if it is attacked."),
        };
        let about = format!("  {}, held by {holder}. {strength}", site.kind);
        paragraph(ui, Type::STRONG.of(&site.name).then(Type::NOTE, about));
    }
    if view.realm.is_none()
        && let Some(defence) = defence(view, hex)
    {
        paragraph(ui, Type::NOTE.of(defence));
    }
}

/// All that a hex adds to the DV of whoever holds it, with each part.
fn defence(view: &View, hex: Hex) -> Option<String> {
    let site = view.site_at(hex);
    let occupant = view.on_map().find(|force| force.hex == hex).map(|force| force.side);
    let defender = view.holder(hex).or(occupant);
    let cover = Cover {
        site: site.map_or(0, |site| site.defense()),
        terrain: view.map.favours_defender(hex),
        familiar: defender.is_some_and(|side| view.cover(side, false, hex).familiar),
        ambush: false,
    };
    let who = if cover.site > 0 { "Its holder" } else { "A defender" };
    stats::cover_text(view.level.catalogue(), cover).map(|text| format!("{who} has {text}."))
}

pub(super) fn terrain_name(map: &Map, hex: Hex) -> String {
    format!("{}{}", map.terrain(hex).name, if map.has_river(hex) { ", river" } else { "" })
}

pub(super) fn going(map: &Map, hex: Hex) -> String {
    match (map.off_road(hex).cost(), map.has_road(hex)) {
        _ if map.is_uncharted(hex) => "taken to cost 1".into(),
        (Some(1), _) => "clear, costs 1".into(),
        (Some(cost), true) => format!("costs {cost}, or 1 by road"),
        (Some(cost), false) => format!("difficult, costs {cost}"),
        (None, true) => "by the bridge only".into(),
        (None, false) => "impassable".into(),
    }
}

fn click(ui: &mut Ui, view: &View, hex: Hex, intent: &Intent) {
    let journey = |ui: &mut Ui, force: ForceId, route: &Route, button: &str| {
        let attacks = view.enemy_hexes(view.forces[&force].side).contains(&hex);
        let (deed, colour) = if attacks { ("attack", BAD) } else { ("march here", TEXT) };
        let length = format!("  {}, {} miles", count(route.total_days(), "day", "days"), route.miles());
        paragraph(ui, Type::STRONG.tint(colour).of(format!("{button} to {deed}")).then(Type::BODY.tint(MUTED), length));
        let map = &*view.map;
        let hindrance = |(&from, &to): (&Hex, &Hex)| match map.step(from, to) {
            Step::River => Some("river".to_owned()),
            Step::Terrain(Going::Difficult) => Some(map.terrain(to).name.to_lowercase()),
            _ => None,
        };
        let slow = route.path.iter().tuple_windows().filter_map(hindrance).collect_vec();
        if !slow.is_empty() {
            let hexes = count(slow.len(), "hex costs", "hexes cost");
            paragraph(ui, Type::NOTE.of(format!("Slowed by {}: {hexes} 2 points.", list(slow.iter().unique(), "and"))));
        }
        let stranded = view.left_out_of_contact(force, hex);
        if !stranded.is_empty() {
            let names = list(stranded.into_iter().take(MOST_LISTED).map(|army| view.name(army)), "and");
            paragraph(
                ui,
                Type::NOTE.tint(BAD).of(format!(
                    "{names} would be out of contact, and take no more orders. Move followers before their commander."
                )),
            );
        }
    };
    match intent {
        Intent::Look => {}
        Intent::Selected => {
            _ = paragraph(ui, Type::STRONG.of("Selected").then(Type::BODY.tint(MUTED), "  Right-click to let go"))
        }
        Intent::March { force, route } => journey(ui, *force, route, "Click"),
        Intent::Barred(refusal) => drop(paragraph(ui, Type::BODY.tint(BAD).of(&refusal.0))),
        Intent::OpenBattle(hex) => {
            drop(paragraph(ui, Type::STRONG.of(format!("Click to fight the {}", battle_title(view, *hex)))))
        }
        Intent::Select { or_join, .. } => {
            paragraph(ui, Type::STRONG.of("Click to select"));
            or_join.iter().for_each(|(force, route)| journey(ui, *force, route, "Right-click"));
        }
    }
}
