//! egui's style in our colours, and the widgets that every screen shares.

mod action;
mod button;
mod fields;
mod file_field;
mod gauges;
mod panels;

use egui::{Context, CornerRadius, Shadow, Stroke, TextStyle, style::WidgetVisuals, vec2};

pub use action::{Action, keys_live, pressed, pressed_with};
pub use button::{Button, closing_button, list_row, touch};
pub use fields::{caption, captioned, choose, described_option, dropdown, number_field, option, popup, text_field};
pub use file_field::{FileField, drops_arrive, takes_dropped_files};
pub use gauges::{colour_of, explain, hp_bar, morale_track, stat_tile};
pub use panels::{
    brackets, card_head, cut, dialog, fitted_page, hanging_dialog, heading, inside, panel, paragraph, row, rule,
    scrolling, split, top_bar,
};

use crate::look::{SystemFonts, Type, fonts, palette::*};

pub const TOP_BAR: f32 = 56.0;
pub const PADDING: f32 = 16.0;
pub const GAP: f32 = 8.0;
/// The opacity of a control that cannot be used.
pub const DISABLED: f32 = 0.45;
pub const CONTROL_RADIUS: f32 = 6.0;

pub fn install(ctx: &Context) {
    ctx.set_fonts(fonts());
    ctx.add_plugin(SystemFonts::default());
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.set_theme(egui::Theme::Dark);
    ctx.all_styles_mut(|style| {
        for text_style in [TextStyle::Body, TextStyle::Button, TextStyle::Monospace] {
            style.text_styles.insert(text_style, Type::BODY.font());
        }
        style.animation_time = 0.08;
        style.spacing.item_spacing = vec2(GAP, 4.0);
        style.spacing.menu_margin = 10.into();
        style.spacing.tooltip_width = 340.0;
        style.spacing.scroll =
            egui::style::ScrollStyle { bar_width: 6.0, foreground_color: true, ..egui::style::ScrollStyle::solid() };
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.15;
        style.interaction.show_tooltips_only_when_still = false;

        let visuals = &mut style.visuals;
        let widget = |fill, edge| WidgetVisuals {
            bg_fill: fill,
            weak_bg_fill: fill,
            bg_stroke: Stroke::new(1.0, edge),
            corner_radius: CornerRadius::from(CONTROL_RADIUS),
            fg_stroke: Stroke::new(1.0, edge),
            expansion: 0.0,
        };
        visuals.widgets.noninteractive = widget(PANEL, RULE);
        visuals.widgets.inactive = widget(RAISED, CONTROL_EDGE);
        (visuals.widgets.hovered, visuals.widgets.active, visuals.widgets.open) =
            (widget(RULE, MUTED), widget(RULE, BRASS), widget(RULE, BRASS));
        (visuals.override_text_color, visuals.weak_text_color) = (Some(TEXT), Some(CONTROL_EDGE));
        (visuals.window_fill, visuals.panel_fill, visuals.extreme_bg_color) = (PANEL, PANEL, WELL);
        visuals.window_stroke = Stroke::new(1.0, BRASS_EDGE);
        (visuals.selection.bg_fill, visuals.selection.stroke) = (BRASS_EDGE, Stroke::new(1.5, CREAM));
        visuals.menu_corner_radius = 8.into();
        visuals.popup_shadow =
            Shadow { offset: [0, 4], blur: 10, spread: 1, color: egui::Color32::from_black_alpha(80) };
        // A blinking cursor would keep the app awake.
        (visuals.text_cursor.blink, visuals.text_cursor.stroke) = (false, Stroke::new(2.0, BRASS));
        visuals.text_options.color_transfer_function = egui::epaint::FontColorTransferFunction::Gamma(0.8);
    });
}

/// The interface is laid out for 1600 × 900. It shrinks to 0.9 and then folds, and shrinks further only below 1280 × 720.
/// A size that is asked for goes no larger than the folded layout has room for.
#[must_use]
pub fn scale_for(window: egui::Vec2, wanted_percent: Option<u32>) -> f32 {
    let fits = (window / vec2(1600.0, 900.0)).min_elem();
    let smallest = (window / vec2(1280.0, 720.0)).min_elem().min(1.0) * 0.9;
    let most = (window / vec2(1280.0, 720.0)).min_elem() * 0.9;
    let scale = wanted_percent.map_or(fits.max(smallest), |percent| most.min(percent as f32 / 100.0));
    ((scale * 20.0 + 0.01).floor() / 20.0).max(0.25)
}
