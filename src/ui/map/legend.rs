//! The strip at the foot of the map: the terrain under the pointer, the scale, and the view's two switches.

use egui::{Align2, Rect, Sense, Shape, Stroke, Ui, Vec2, vec2};

use super::hover::{going, terrain_name};
use crate::{
    board::Camera,
    game::View,
    look::{Pen, Type, palette::*},
    map::{Hex, MILES_PER_HEX},
    ui::theme::{Action, Button, GAP, PADDING, cut, panel},
};

/// Gives whether it moved the camera.
pub(super) fn show(ui: &Ui, camera: &mut Camera, view: &View, hovered: Option<Hex>, hex_numbers: &mut bool) -> bool {
    let (map, painter) = (&*view.map, ui.painter());
    let hex_width = camera.radius() * 3.0_f32.sqrt();
    let hexes = [1, 2, 5].into_iter().find(|&hexes| hexes as f32 * hex_width >= 50.0).unwrap_or(10);
    let (length, miles) = (
        hexes as f32 * hex_width,
        painter.lay_out(Type::NOTE.tint(TEXT).of(format!("{} miles", hexes * MILES_PER_HEX))),
    );
    let terrain = hovered.map(|hex| {
        (
            hex,
            painter.lay_out(
                Type::semibold(13.0).of(terrain_name(map, hex)).then(Type::NOTE, format!("  {}", going(map, hex))),
            ),
        )
    });
    let width = length + miles.size().x + 36.0 + terrain.as_ref().map_or(0.0, |(_, words)| words.size().x + 58.0);
    let foot = camera.frame.shrink(PADDING).with_min_y(camera.frame.bottom() - PADDING - 36.0);

    let strip = foot.with_max_x(foot.left() + width);
    panel(painter, strip, RULE);
    let mut rest = strip.shrink2(vec2(14.0, 0.0));
    let bar = cut::left(&mut rest, length, GAP).shrink2(vec2(0.0, 15.0));
    painter.line(vec![bar.left_top(), bar.left_bottom(), bar.right_bottom(), bar.right_top()], Stroke::new(1.5, CREAM));
    let beside = |rect: Rect, size: Vec2| Align2::LEFT_CENTER.anchor_size(rect.left_center(), size).min;
    painter.galley(beside(cut::left(&mut rest, miles.size().x, 14.0), miles.size()), miles, TEXT);
    if let Some((hex, words)) = terrain {
        painter.vline(rest.left(), rest.y_range().shrink(8.0), Stroke::new(1.0, RULE));
        let swatch = cut::left(&mut rest, 44.0, 0.0).center() + vec2(2.0, 0.0);
        let corners =
            (0..6).map(|corner| swatch + Vec2::angled((corner as f32 + 0.5) * std::f32::consts::FRAC_PI_3) * 12.0);
        painter.add(Shape::convex_polygon(corners.collect(), of_terrain(map.terrain(hex)), Stroke::new(1.0, CREAM)));
        painter.galley(beside(rest, words.size()), words, TEXT);
    }

    let mut switches = foot;
    let (whole, numbers) = (cut::right(&mut switches, 150.0, GAP), cut::right(&mut switches, 112.0, 0.0));
    ui.interact(whole.union(numbers), ui.id().with("switches"), Sense::CLICK);

    *hex_numbers ^= Button::of(Action::HexNumbers).chosen(*hex_numbers).at(ui, numbers);
    Button::of(Action::WholeMap).at(ui, whole).then(|| camera.show_all()).is_some()
}
