//! Lines the grid up on a picture, from two points on it.

use egui::{
    Align2, Color32, ColorImage, Key, Painter, Pos2, Rect, Sense, Shape, Stroke, TextureHandle, TextureOptions, Ui,
    Vec2, emath::RectTransform, pos2, vec2,
};

use super::map_page::HEX_TOPS;
use crate::{
    look::{Pen, Type, palette::*},
    map::{Backdrop, GridFit, Orientation, Picture},
    ui::{
        Desk, form,
        theme::{Action, Button, GAP, PADDING, cut, heading, paragraph, row, split, top_bar},
    },
};

const LARGEST_TEXTURE: usize = 4096;
/// In points. A finer grid would only darken the picture.
const FINEST_GRID: f32 = 9.0;

pub(super) enum Verdict {
    Fits(GridFit),
    Cancelled,
}

pub(super) struct LineUp {
    pub picture: Picture,
    pub title: String,
    texture: Option<TextureHandle>,
    has_a_grid: bool,
    /// The x and y of each point, in pixels.
    points: [[Option<f32>; 2]; 2],
    next: usize,
    steps: u32,
    miles: f32,
    orientation: Orientation,
    /// Over that which fits the whole picture, and the pixel at the middle.
    zoom: f32,
    focus: Pos2,
}

impl LineUp {
    pub fn new(picture: Picture, title: String) -> Self {
        let focus = Pos2::from(picture.size().map(|side| side as f32 / 2.0));
        let (texture, points, orientation) = Default::default();
        Self {
            picture,
            title,
            texture,
            has_a_grid: true,
            points,
            next: 0,
            steps: 1,
            miles: 120.0,
            orientation,
            zoom: 1.0,
            focus,
        }
    }

    fn point(&self, index: usize) -> Option<[f32; 2]> {
        Some([self.points[index][0]?, self.points[index][1]?])
    }

    fn fit(&self) -> Result<GridFit, String> {
        let points = [self.point(0).ok_or("Click the first point.")?, self.point(1).ok_or("Click the second point.")?];
        if self.has_a_grid {
            GridFit::from_hex_centres(self.picture.size(), points, self.steps)
        } else {
            GridFit::from_distance(self.picture.size(), points, self.miles, self.orientation)
        }
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> Option<Verdict> {
        let was_typing = form::guard_escape(ui);
        desk.caption = "Line up the grid".into();
        let mut screen = ui.max_rect();
        let mut bar = top_bar(ui, &mut screen, "Line up the grid", &self.title);
        let panel = cut::right(&mut screen, 372.0, 0.0);
        self.picture(ui, screen);
        ui.painter().rect_filled(panel, 0.0, PANEL);
        ui.painter().vline(panel.left(), panel.y_range(), Stroke::new(1.0, BRASS_EDGE));
        let mut panel = panel.shrink(PADDING);
        let accept = cut::bottom(&mut panel, 40.0, GAP);
        form::column(ui, panel, "fit", |ui| self.lines(ui));
        // The grid should be seen before it is accepted.
        was_typing.then(|| form::swallow(ui, Key::Enter));
        if Button::of(Action::Back)
            .label("Cancel")
            .tip("Leave the picture out")
            .at(ui, cut::right(&mut bar, 104.0, 0.0))
        {
            return Some(Verdict::Cancelled);
        }
        let button = Button::main("Use this grid").tip("Go on to mark examples of its terrain").unless(self.fit());
        self.fit().ok().zip(button.at(ui, accept).then_some(())).map(|(fit, ())| Verdict::Fits(fit))
    }

    fn lines(&mut self, ui: &mut Ui) {
        let ways = [
            ("It has hexes", Key::H, "Line up on its printed hexes"),
            ("It has none", Key::N, "Line up by a distance in miles"),
        ];
        for (((label, key, tip), has_a_grid), rect) in
            ways.into_iter().zip([true, false]).zip(split::<2>(row(ui, 34.0)))
        {
            if Button::new(label).key(Some(key)).tip(tip).chosen(self.has_a_grid == has_a_grid).at(ui, rect) {
                self.has_a_grid = has_a_grid;
                ui.ctx().request_repaint();
            }
        }
        if self.has_a_grid {
            form::note(
                ui,
                "Click the centres of two hexes in one straight line of hexes. The further apart they are, the better the fit.",
            );
            form::value(ui, ("Hexes apart", "Steps from the first to the second: 1 for neighbours"), &mut self.steps);
        } else {
            form::note(ui, "Click two places, and give the miles between them. A hex is 12 miles across.");
            form::value(ui, ("Miles apart", "In a straight line"), &mut self.miles);
            form::word(ui, HEX_TOPS, &mut self.orientation, Orientation::ALL);
        }
        for (title, point) in ["First point", "Second point"].into_iter().zip(&mut self.points) {
            heading(ui, title);
            form::optional(ui, ("Across", "Pixels from the picture's left edge"), &mut point[0], "");
            form::optional(ui, ("Down", "Pixels from the picture's top edge"), &mut point[1], "");
        }
        ui.add_space(GAP);
        paragraph(
            ui,
            match self.fit() {
                Ok(GridFit { grid, .. }) => {
                    Type::STRONG.tint(GOOD).of(format!("The map will be {} × {} hexes.", grid.columns, grid.rows))
                }
                Err(cause) => Type::STRONG.tint(BRASS).of(cause),
            },
        );
        form::note(ui, "Drag to pan, and zoom with the wheel. Once both points are set, a click moves the nearer one.");
    }

    fn picture(&mut self, ui: &mut Ui, frame: Rect) {
        let whole = Rect::from_min_size(Pos2::ZERO, self.picture.size().map(|side| side as f32).into());
        let response = ui.interact(frame, ui.id().with("picture"), Sense::CLICK | Sense::DRAG);
        let fitting = (frame.shrink(PADDING).size() / whole.size()).min_elem();
        if let Some(pointer) = response.hover_pos() {
            let before = self.zoom;
            self.zoom = (before * ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 200.0).exp()))
                .clamp(1.0, 40.0);
            self.focus += (pointer - frame.center()) / fitting * (1.0 / before - 1.0 / self.zoom);
        }
        let scale = fitting * self.zoom;
        self.focus = whole.clamp(self.focus - response.drag_delta() / scale);
        let to_screen = RectTransform::from_to(Rect::from_center_size(self.focus, frame.size() / scale), frame);
        if let Some(pixel) =
            response.interact_pointer_pos().filter(|_| response.clicked()).map(|point| to_screen.inverse() * point)
        {
            if let [Some(first), Some(second)] = [0, 1].map(|index| self.point(index)) {
                self.next = usize::from(pixel.distance(second.into()) < pixel.distance(first.into()));
            }
            (self.points[self.next], self.next) =
                ([pixel.x, pixel.y].map(|along| Some((along * 10.0).round() / 10.0)), 1);
        }
        let painter = ui.painter().with_clip_rect(frame);
        painter.rect_filled(frame, 0.0, NIGHT);
        let side = ui.input(|input| input.max_texture_side).min(LARGEST_TEXTURE) as u32;
        if let Ok(pixels) = self.picture.shrunk_to(side) {
            let image = || ColorImage::from_rgb([pixels.width() as usize, pixels.height() as usize], pixels);
            let texture =
                self.texture.get_or_insert_with(|| ui.ctx().load_texture("line-up", image(), TextureOptions::LINEAR));
            painter.image(
                texture.id(),
                to_screen.transform_rect(whole),
                Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
                Color32::WHITE,
            );
        }
        if let Some(fit) = self.fit().ok().filter(|fit| fit.hex_width * scale >= FINEST_GRID) {
            draw_grid(&painter, fit, to_screen);
        }
        for (number, point) in (0..2).filter_map(|index| Some((index + 1, to_screen * Pos2::from(self.point(index)?))))
        {
            painter.circle(point, 5.0, SELECTED, Stroke::new(2.0, INK));
            painter.pill(point + vec2(8.0, -8.0), Align2::LEFT_BOTTOM, Type::bold(13.0).of(number.to_string()), NAVY);
        }
    }
}

fn draw_grid(painter: &Painter, GridFit { grid, origin, hex_width }: GridFit, to_screen: RectTransform) {
    let placement = Backdrop { origin, hex_width, opacity: 0, picture: () };
    let place = |point| to_screen * Pos2::from(placement.pixel_at(grid, point).to_array());
    let near = to_screen.to().expand2(Vec2::splat(hex_width) * to_screen.scale());
    for hex in grid.hexes().filter(|&hex| near.contains(place(grid.centre(hex)))) {
        // Its neighbours draw the other three sides.
        let corners = grid.corners(hex).into_iter().take(4).map(place).collect();
        painter.add(Shape::line(corners, Stroke::new(1.5, DAMAGE.gamma_multiply(0.8))));
    }
}
