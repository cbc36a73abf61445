//! Bars, tracks and tiles for an army's figures, and the tooltips that explain them.

use egui::{Align2, Color32, Painter, Rect, Response, Shape, Stroke, StrokeKind, Ui, pos2, vec2};

use super::{CONTROL_RADIUS, paragraph, row, rule, touch};
use crate::{
    look::{Pen, Type, Words, palette::*},
    rules::{Condition, Morale, Source, Tally, signed},
};

/// Above this many hp a bar has no cells.
const MOST_CELLS: i32 = 40;

#[must_use]
pub fn colour_of(condition: Condition) -> Color32 {
    match condition {
        Condition::Fresh => GOOD,
        Condition::Worn => BRASS,
        Condition::Bloodied | Condition::Wavering => BAD,
    }
}

/// Darker cells up to the rout line, a pin at that line, and the last loss as empty outlines. Gives the pin's x.
pub fn hp_bar(painter: &Painter, rect: Rect, (hp, lost, max): (i32, i32, i32), rout_line: i32, colour: Color32) -> f32 {
    painter.rect(rect, 3.0, WELL, Stroke::new(1.0, RULE), StrokeKind::Inside);
    let track = rect.shrink(1.5);
    let x = |hp: i32| track.left() + track.width() * hp.clamp(0, max) as f32 / max as f32;
    let stretch = |from: i32, to: i32| {
        let step = if max <= MOST_CELLS { 1 } else { max };
        (from..to)
            .step_by(step as usize)
            .map(move |cell| track.with_min_x(x(cell) + 0.6).with_max_x(x((cell + step).min(to)) - 0.6))
    };
    for (from, to, fill) in [(0, hp.min(rout_line), colour.lerp_to_gamma(PANEL, 0.33)), (rout_line, hp, colour)] {
        stretch(from, to).for_each(|cell| _ = painter.rect_filled(cell, 1.0, fill));
    }
    for cell in stretch(hp, (hp + lost).min(max)) {
        painter.rect_stroke(cell, 1.0, Stroke::new(1.0, CREAM), StrokeKind::Inside);
    }
    let pin = pos2(x(rout_line), rect.bottom());
    if rout_line > 0 {
        painter.vline(pin.x, rect.top() - 2.0..=pin.y + 2.0, Stroke::new(2.0, CREAM));
        painter.add(Shape::convex_polygon(vec![pin, pin + vec2(4.0, 6.0), pin + vec2(-4.0, 6.0)], CREAM, Stroke::NONE));
    }
    pin.x
}

/// Nine diamonds from −4 to +4, lit from the middle to the army's Morale.
pub fn morale_track(painter: &Painter, rect: Rect, morale: i32) {
    for step in Morale::LOWEST..=Morale::HIGHEST {
        let at = rect.center() + vec2(step as f32 * rect.width() / 9.0, 0.0);
        let lit = (morale.min(0)..=morale.max(0)).contains(&step);
        let colour = [BAD, MUTED, BRASS][(step.signum() + 1) as usize];
        let (fill, edge) = if lit { (colour, colour) } else { (Color32::TRANSPARENT, CONTROL_EDGE) };
        painter.diamond(at, if step == morale { 7.0 } else { 5.0 }, fill, Stroke::new(1.2, edge));
    }
}

pub fn stat_tile(ui: &Ui, rect: Rect, value: &str, caption: Words) -> Response {
    let response = touch(ui, rect, &format!("{} {value}", caption.text()), false);
    let painter = ui.painter();
    painter.rect_filled(rect, CONTROL_RADIUS, if response.hovered() { RULE } else { RAISED });
    painter.write_within(
        rect.center() - vec2(0.0, 8.0),
        Align2::CENTER_CENTER,
        Type::semibold(21.0).of(value),
        rect.width() - 4.0,
    );
    painter.write_within(rect.center() + vec2(0.0, 14.0), Align2::CENTER_CENTER, caption, rect.width() - 4.0);
    response
}

/// A tooltip that adds a figure up, line by line, and then says what it is for.
pub fn explain(response: Response, title: &str, tally: Option<&Tally>, note: &str) {
    super::button::tooltip(response, |ui| {
        ui.set_width(270.0);
        paragraph(ui, Type::serif(18.0).of(title));
        let line = |ui: &mut Ui, name: &str, amount: String, style: Type| {
            let rect = row(ui, 17.0);
            ui.painter().write(rect.left_center(), Align2::LEFT_CENTER, style.of(name));
            ui.painter().write(rect.right_center(), Align2::RIGHT_CENTER, style.of(amount));
        };
        if let Some(tally) = tally {
            let is_a_target = matches!(tally.parts().next(), Some((Source::Base | Source::Dv, _)));
            let figure =
                |amount: i32, plain: bool| if plain { amount.to_string().replace('-', "−") } else { signed(amount) };
            for (index, (source, amount)) in tally.parts().enumerate() {
                let name = source.to_string();
                line(ui, &(crate::rules::capitalised(name)), figure(amount, is_a_target && index == 0), Type::BODY);
            }
            rule(ui);
            line(ui, "Total", figure(tally.total(), is_a_target), Type::STRONG);
        }
        paragraph(ui, Type::NOTE.of(note));
    });
}
