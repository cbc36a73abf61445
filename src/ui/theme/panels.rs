//! Panels, headings and dialogs, and cutting a rectangle up.

use egui::{
    Align2, Color32, Context, CornerRadius, Frame, Id, Label, Modal, Painter, Rect, ScrollArea, Stroke, StrokeKind, Ui,
    UiBuilder, Vec2, vec2,
};

use super::{GAP, PADDING, TOP_BAR};
use crate::look::{Livery, Pen, Type, Words, palette::*};

const TALLEST_DIALOG: f32 = 710.0;

/// Each takes a strip off one side of a rectangle, and then a gap.
pub mod cut {
    use egui::Rect;

    pub fn top(rect: &mut Rect, height: f32, gap: f32) -> Rect {
        let strip = rect.with_max_y(rect.top() + height);
        rect.min.y += height + gap;
        strip
    }

    pub fn bottom(rect: &mut Rect, height: f32, gap: f32) -> Rect {
        let strip = rect.with_min_y(rect.bottom() - height);
        rect.max.y -= height + gap;
        strip
    }

    pub fn left(rect: &mut Rect, width: f32, gap: f32) -> Rect {
        let strip = rect.with_max_x(rect.left() + width);
        rect.min.x += width + gap;
        strip
    }

    pub fn right(rect: &mut Rect, width: f32, gap: f32) -> Rect {
        let strip = rect.with_min_x(rect.right() - width);
        rect.max.x -= width + gap;
        strip
    }
}

/// Equal columns with gaps between them.
#[must_use]
pub fn split<const N: usize>(mut rect: Rect) -> [Rect; N] {
    let width = (rect.width() + GAP) / N as f32 - GAP;
    std::array::from_fn(|_| cut::left(&mut rect, width, GAP))
}

/// The next strip of a column.
pub fn row(ui: &mut Ui, height: f32) -> Rect {
    ui.allocate_space(vec2(ui.available_width(), height)).1
}

/// Lays widgets out in a column within a rectangle.
pub fn inside<T>(ui: &mut Ui, rect: Rect, name: &str, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let mut child = ui.new_child(UiBuilder::new().max_rect(rect).id_salt(name));
    child.shrink_clip_rect(rect.expand(4.0));
    contents(&mut child)
}

pub fn paragraph(ui: &mut Ui, words: Words) -> egui::Response {
    ui.add(Label::new(words).wrap())
}

pub fn panel(painter: &Painter, rect: Rect, edge: Color32) {
    for spread in [2.0, 4.0, 6.0] {
        let shadow = Stroke::new(spread + 3.0, Color32::from_black_alpha(28));
        painter.rect_stroke(rect.shrink(3.0).translate(vec2(0.0, 2.0)), 6.0, shadow, StrokeKind::Outside);
    }
    painter.rect(rect, 8.0, PANEL, Stroke::new(1.0, edge), StrokeKind::Inside);
}

/// A card's head fades from its livery to the panel.
pub fn card_head(painter: &Painter, rect: Rect, livery: Livery, radius: u8) {
    let corners = CornerRadius { nw: radius, ne: radius, sw: 0, se: 0 };
    painter.fade(rect, corners, PANEL.lerp_to_gamma(livery.cloth, 0.35), PANEL);
}

/// Brass corners, for the card that matters now.
pub fn brackets(painter: &Painter, rect: Rect, colour: Color32) {
    let inner = rect.shrink(6.0);
    for corner in [inner.left_top(), inner.right_top(), inner.right_bottom(), inner.left_bottom()] {
        let inward = vec2((inner.center().x - corner.x).signum(), (inner.center().y - corner.y).signum());
        let points =
            [vec2(0.0, 10.0), vec2(0.0, 2.0), vec2(2.0, 0.0), vec2(10.0, 0.0)].map(|offset| corner + offset * inward);
        painter.line(points.into(), Stroke::new(1.6, colour));
    }
}

pub fn rule(ui: &mut Ui) {
    let rect = row(ui, 9.0);
    ui.painter().hline(rect.x_range(), rect.center().y, Stroke::new(1.0, RULE));
}

/// Brass capitals, with a rule after them.
pub fn heading(ui: &mut Ui, text: &str) {
    let rect = row(ui, 24.0);
    let words = Type::CAPITALS.of(text.to_uppercase());
    let written =
        ui.painter().write_within(rect.left_bottom() - vec2(0.0, 2.0), Align2::LEFT_BOTTOM, words, rect.width());
    ui.painter().hline(
        (written.right() + GAP).min(rect.right())..=rect.right(),
        written.center().y,
        Stroke::new(1.0, RULE),
    );
}

/// Takes the bar off the top of a screen and writes its title. Gives what is left of the bar.
pub fn top_bar(ui: &Ui, screen: &mut Rect, title: &str, note: &str) -> Rect {
    let (bar, painter) = (cut::top(screen, TOP_BAR, 0.0), ui.painter());
    painter.rect_filled(bar, 0.0, NIGHT);
    painter.hline(bar.x_range(), bar.bottom() - 0.5, Stroke::new(1.0, BRASS_EDGE));
    painter.art("app-icon", None, bar.left_center() + vec2(32.0, 0.0), 42.0, Color32::WHITE);
    let title = painter.write_within(
        bar.left_center() + vec2(62.0, 0.0),
        Align2::LEFT_CENTER,
        Type::serif(25.0).of(title),
        330.0,
    );
    let note =
        painter.write(title.right_center() + vec2(PADDING, 2.0), Align2::LEFT_CENTER, Type::BODY.tint(MUTED).of(note));
    bar.with_min_x(note.right()).shrink2(vec2(20.0, 12.0))
}

pub fn dialog<T>(ctx: &Context, title: &str, width: f32, contents: impl FnOnce(&mut Ui) -> T) -> T {
    anchored_dialog(ctx, title, width, (Align2::CENTER_CENTER, Vec2::ZERO), contents)
}

/// For one whose height changes while it is open. Its top stays put, so that its buttons do not move under the pointer.
pub fn hanging_dialog<T>(ctx: &Context, title: &str, width: f32, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let drop = (ctx.content_rect().height() - TALLEST_DIALOG) / 2.0;
    anchored_dialog(ctx, title, width, (Align2::CENTER_TOP, vec2(0.0, drop.max(0.0))), contents)
}

fn anchored_dialog<T>(
    ctx: &Context,
    title: &str,
    width: f32,
    (anchor, offset): (Align2, Vec2),
    contents: impl FnOnce(&mut Ui) -> T,
) -> T {
    let (id, frame) = (Id::new(("dialog", title)), Frame::popup(&ctx.global_style()).inner_margin(24));
    let modal = Modal::new(id).area(Modal::default_area(id).anchor(anchor, offset));
    let shown = modal.frame(frame).backdrop_color(WELL.gamma_multiply(0.6)).show(ctx, |ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        paragraph(ui, Type::serif(25.0).of(title));
        let result = contents(ui);
        brackets(ui.painter(), ui.min_rect().expand(24.0), BRASS);
        result
    });
    shown.inner
}

/// A strip no taller than `most`, or than the height that `contents` says it needs.
pub fn fitted_page(ui: &mut Ui, most: f32, contents: impl FnOnce(&mut Ui, Rect) -> f32) {
    let id = ui.id().with("page height");
    let height = ui.data(|data| data.get_temp(id)).unwrap_or(most);
    let page = row(ui, height);
    let needed = contents(ui, page).ceil().min(most);
    if needed != height {
        ui.data_mut(|data| data.insert_temp(id, needed));
        ui.ctx().request_discard("a page changed its height");
        ui.ctx().request_repaint();
    }
}

/// A column that scrolls within a rectangle, with `spacing` between its rows. Gives its whole height.
pub fn scrolling(ui: &mut Ui, rect: Rect, (name, spacing): (&str, f32), contents: impl FnOnce(&mut Ui)) -> f32 {
    inside(ui, rect, name, |ui| {
        ui.spacing_mut().item_spacing.y = spacing;
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, contents).content_size.y
    })
}
