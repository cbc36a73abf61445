//! The GM's desk: every override, in one dialog.

mod forces;
mod land;
pub(super) mod seating;

use egui::{Context, Rect, Ui};

use super::{
    Desk,
    theme::{Action, Button, cut, fitted_page, hanging_dialog, row, scrolling, split, text_field},
};
use crate::{
    game::{Audience, Order, View, campaign::ForceId, gm::Override},
    map::Hex,
    play::Session,
};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Forces,
    Land,
    Table,
}

#[derive(Default)]
pub(super) struct GmDesk {
    tab: Tab,
    /// The hex that overrides apply to, as typed.
    hex: String,
    forces: forces::Drafts,
    /// A note being written, and the hex that it is about.
    hex_note: Option<(Hex, String)>,
}

/// Where the desk's buttons send their orders.
struct Orders<'a, 'd> {
    view: &'a View,
    desk: &'a mut Desk<'d>,
}

impl Orders<'_, '_> {
    /// A button for an override, disabled with the reason if it cannot be made or would be refused.
    fn offer(&mut self, ui: &Ui, rect: Rect, button: Button, ruling: Result<Override, String>) -> bool {
        match ruling {
            Ok(ruling) => self.desk.offer(rect, ui, self.view, button, Order::Gm(ruling)),
            Err(reason) => button.unless::<()>(Err(reason)).at(ui, rect),
        }
    }
}

impl GmDesk {
    pub fn about(force: Option<ForceId>, hex: Option<Hex>) -> Self {
        Self {
            hex: hex.map(|hex| hex.to_string()).unwrap_or_default(),
            forces: forces::Drafts::about(force),
            ..Self::default()
        }
    }

    /// Gives whether it was closed.
    pub fn show(&mut self, ctx: &Context, session: &Session, desk: &mut Desk) -> bool {
        desk.caption += ": GM";
        let view = session.view_of(Audience::Gm);
        if self.forces.choose_armies(ctx, &mut Orders { view, desk }) {
            return false;
        }
        let closed = hanging_dialog(ctx, "The GM's desk", 900.0, |ui| {
            let [forces, land, table, mut place] = split(row(ui, 34.0));
            for (tab, rect, label) in [
                (Tab::Forces, forces, "Armies and hosts"),
                (Tab::Land, land, "Map and battle"),
                (Tab::Table, table, "The table"),
            ] {
                if Button::new(label).chosen(self.tab == tab).at(ui, rect) {
                    self.tab = tab;
                }
            }
            text_field(ui, cut::right(&mut place, 90.0, 8.0), &mut self.hex, "3.12")
                .on_hover_text("The hex that you were pointing at");
            super::theme::caption(ui, place, "At hex");
            let hex = self.hex.parse::<Hex>().map_err(|_| "Type a hex at the top right, such as 3.12.".to_owned());
            let orders = &mut Orders { view, desk };
            fitted_page(ui, 520.0, |ui, page| {
                scrolling(ui, page, ("page", 6.0), |ui| match self.tab {
                    Tab::Forces => self.forces.show(ui, (&hex, session.revision), orders),
                    Tab::Land => land::show(ui, &hex, &mut self.hex_note, orders),
                    Tab::Table => seating::for_the_gm(ui, session, orders),
                })
            });
            let done = cut::right(&mut row(ui, 40.0), 170.0, 0.0);
            Button::of(Action::Back).label("Done").brass(true).at(ui, done)
        });
        // A file that opened the chooser is gone by the next frame.
        if desk.dropped.is_some() {
            self.forces.choose_armies(ctx, &mut Orders { view, desk });
        }
        closed
    }
}
