//! The tools, and what each is loaded with.

use egui::{Align2, Color32, Key, Rect, Ui, vec2};

use super::{draft::Draft, examples::Examples};
use crate::{
    level::{SideId, SiteKind},
    look::{Pen, Type, livery, palette::of_terrain},
    rules::capitalised,
    ui::{
        form,
        theme::{Button, heading, list_row, pressed, row, split},
    },
};

const DIGITS: [Key; 10] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9, Key::Num0];
const WIDEST_BRUSH: u32 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tool {
    Select,
    Brush,
    Fill,
    Example,
    River,
    Road,
    Site,
    Force,
    Label,
    Secret,
    Erase,
}

impl Tool {
    pub fn lays_a_way(self) -> bool {
        matches!(self, Self::River | Self::Road)
    }

    fn has_a_width(self) -> bool {
        matches!(self, Self::Brush | Self::Secret | Self::Erase)
    }
}

const TOOLS: [(Tool, &str, Key, &str); 11] = [
    (Tool::Select, "Select", Key::V, "Click a hex to see what is in it. Drag a force, a site or a label to move it."),
    (Tool::Erase, "Erase", Key::X, "Drag to remove everything but the terrain."),
    (Tool::Brush, "Brush", Key::B, "Drag to paint terrain."),
    (Tool::Fill, "Fill", Key::F, "Click to repaint a whole stretch of one terrain."),
    (Tool::River, "River", Key::R, "Drag from the source to the mouth."),
    (Tool::Road, "Road", Key::D, "Drag from one end to the other. A road bridges water."),
    (Tool::Site, "Site", Key::T, "Click to found a site."),
    (Tool::Force, "Force", Key::A, "Click a hex to put forces of this side in it."),
    (Tool::Label, "Label", Key::L, "Click to name a region or a sea."),
    (
        Tool::Secret,
        "Secret",
        Key::U,
        "Drag over hexes to leave them uncharted for the players, or to chart them again.",
    ),
    (
        Tool::Example,
        "Examples",
        Key::K,
        "Click about three hexes of each terrain, and the rest follow. Then correct those in red.",
    ),
];

pub(super) struct Tools {
    pub tool: Tool,
    pub letter: char,
    pub radius: u32,
    pub site: SiteKind,
    pub side: SideId,
    /// New rivers, roads and labels are for the GM alone.
    pub gm_only: bool,
    pub numbers: bool,
    pub examples: Examples,
}

impl Default for Tools {
    fn default() -> Self {
        Self {
            tool: Tool::Select,
            letter: 'f',
            radius: 0,
            site: SiteKind::Village,
            side: SideId(0),
            gm_only: false,
            numbers: false,
            examples: Examples::default(),
        }
    }
}

impl Tools {
    pub fn reach(&self) -> u32 {
        if self.tool.has_a_width() { self.radius } else { 0 }
    }

    pub fn show(&mut self, ui: &mut Ui, draft: &mut Draft) {
        let before = self.tool;
        let has_a_picture = draft.setup.map.backdrop.is_some();
        if self.tool == Tool::Example && !has_a_picture {
            self.tool = Tool::Brush;
        }
        for pair in TOOLS.chunks(2).filter(|pair| has_a_picture || pair[0].0 != Tool::Example) {
            for (&(tool, label, key, tip), rect) in pair.iter().zip(split::<2>(row(ui, 30.0))) {
                let label =
                    if tool == Tool::Force { capitalised(draft.setup.rules.force_nouns().0) } else { label.into() };
                if Button::new(label).key(Some(key)).tip(tip).chosen(self.tool == tool).at(ui, rect) {
                    self.tool = tool;
                }
            }
        }
        if self.tool != before {
            ui.ctx().request_repaint();
        }
        TOOLS.iter().filter(|(tool, ..)| *tool == self.tool).for_each(|(.., about)| form::note(ui, about));
        match self.tool {
            Tool::Brush | Tool::Fill => self.terrain(ui, draft),
            Tool::Example => {
                self.terrain(ui, draft);
                self.examples.show(ui, draft);
            }
            Tool::Site => self.sites(ui),
            Tool::Force | Tool::Select => self.sides(ui, draft),
            Tool::River | Tool::Road | Tool::Label => {
                form::switch(ui, ("For the GM only", "The players are never shown what you add"), &mut self.gm_only);
            }
            Tool::Secret | Tool::Erase => {}
        }
        if self.tool.has_a_width() {
            heading(ui, &format!("Width: {}", crate::rules::count(2 * self.radius + 1, "hex", "hexes")));
            let [less, more] = split(row(ui, 30.0));
            let narrower = Button::new("Less").key(Some(Key::Q)).tip("A narrower brush").at(ui, less);
            let wider = Button::new("More").key(Some(Key::W)).tip("A wider brush").at(ui, more);
            self.radius = (self.radius + u32::from(wider)).saturating_sub(narrower.into()).min(WIDEST_BRUSH);
        }
        heading(ui, "View");
        self.numbers ^= Button::of(crate::ui::theme::Action::HexNumbers)
            .chosen(self.numbers)
            .show(ui, vec2(ui.available_width(), 30.0));
        form::note(
            ui,
            "Drag with the right button or press the arrows to pan. The wheel zooms, and Home zooms right out. F2 lists the keys.",
        );
    }

    fn terrain(&mut self, ui: &mut Ui, draft: &Draft) {
        heading(ui, "Terrain");
        let kinds = &draft.map.kinds;
        let in_use = kinds
            .iter()
            .enumerate()
            .filter(|(index, kind)| kinds[index + 1..].iter().all(|later| later.letter != kind.letter));
        for (index, (_, kind)) in in_use.enumerate() {
            let about = format!("{} going", capitalised(kind.going));
            let swatch = |ui: &Ui, rect: Rect| _ = ui.painter().circle_filled(rect.center(), 9.0, of_terrain(kind));
            if choice(ui, index, (&kind.name, &about), self.letter == kind.letter, swatch) {
                self.letter = kind.letter;
            }
        }
    }

    fn sites(&mut self, ui: &mut Ui) {
        heading(ui, "Kind");
        for (index, &kind) in SiteKind::ALL.iter().enumerate() {
            let art = |ui: &Ui, rect: Rect| {
                ui.painter().art(&format!("site-{kind}"), None, rect.center(), 26.0, Color32::WHITE)
            };
            if choice(
                ui,
                index,
                (&capitalised(kind), &format!("Defense {}", kind.usual_defense())),
                self.site == kind,
                art,
            ) {
                self.site = kind;
            }
        }
    }

    fn sides(&mut self, ui: &mut Ui, draft: &Draft) {
        heading(ui, "New forces are for");
        for (index, side) in draft.setup.sides.iter().enumerate() {
            let counter = |ui: &Ui, rect: Rect| livery(SideId(index)).counter(ui.painter(), rect.center(), 20.0, None);
            if choice(ui, index, (&side.name, "The side of what you add or paste"), self.side.0 == index, counter) {
                self.side = SideId(index);
            }
        }
    }
}

/// One line of a tool's list, which its digit picks too.
fn choice(ui: &mut Ui, index: usize, (name, tip): form::Words, chosen: bool, icon: impl FnOnce(&Ui, Rect)) -> bool {
    let (rect, key) = (row(ui, 25.0), DIGITS.get(index));
    let clicked = list_row(ui, rect, name, chosen).on_hover_text(Type::sans(13.0).of(tip)).clicked();
    icon(ui, rect.with_max_x(rect.left() + 36.0));
    ui.painter().write_within(
        rect.left_center() + vec2(36.0, 0.0),
        Align2::LEFT_CENTER,
        Type::BODY.of(name),
        rect.width() - 64.0,
    );
    ui.painter().write(
        rect.right_center() - vec2(10.0, 0.0),
        Align2::RIGHT_CENTER,
        Type::SMALL.of(key.map_or("", |key| key.name())),
    );
    let picked = clicked || key.is_some_and(|&key| pressed(ui, key));
    if picked {
        ui.ctx().request_repaint();
    }
    picked
}
