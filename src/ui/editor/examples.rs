//! Terrain by example: the hexes that have been marked, and the painting of the rest to match.

use std::{
    collections::BTreeMap,
    hash::{DefaultHasher, Hash, Hasher},
};

use egui::{Align2, Painter, Stroke, Ui, vec2};
use itertools::Itertools;

use super::draft::Draft;
use crate::{
    board::{self, Camera},
    look::{Pen, Type, palette::*},
    map::{Backdrop, Grid, Guess, Hex, Likeness, MOST_EXAMPLES},
    play::Task,
    rules::count,
    ui::{form, theme::paragraph},
};

/// As a radius in points.
const LEAST_DOTTED_HEX: f32 = 12.0;

type Marks = BTreeMap<Hex, char>;

#[derive(Default)]
pub(super) struct Examples {
    marks: Marks,
    /// The picture and the grid that are being studied, or have been.
    subject: Option<(Backdrop, Grid)>,
    studying: Option<Task<Result<Likeness, String>>>,
    likeness: Option<Result<Likeness, String>>,
    /// The marks that the map was last painted from, and what they gave. A hex that differs was painted by hand.
    taught: (Marks, Vec<Guess>),
    /// The marks at each state of the terrain that they have made, so that they follow undo and redo.
    history: Vec<(u64, Marks)>,
}

fn state_of(draft: &Draft) -> u64 {
    let mut hasher = DefaultHasher::new();
    draft.setup.map.terrain.hash(&mut hasher);
    hasher.finish()
}

impl Examples {
    /// Marking a hex again as what it is takes the mark off.
    pub fn mark(&mut self, hex: Hex, letter: char) {
        if self.marks.remove(&hex) != Some(letter) && self.marks.len() < MOST_EXAMPLES {
            self.marks.insert(hex, letter);
        }
    }

    /// Studies the picture if it is new, and paints the map if the marks have changed.
    pub fn teach(&mut self, draft: &mut Draft) {
        let Some(backdrop) = &draft.setup.map.backdrop else { return };
        let (backdrop, grid) = (Backdrop { opacity: 0, ..backdrop.clone() }, draft.map.grid);
        if self.subject.as_ref().is_none_or(|(known, known_grid)| (known, *known_grid) != (&backdrop, grid)) {
            if self.subject.as_ref().is_some_and(|(_, known_grid)| *known_grid != grid) {
                *self = Self::default();
            }
            (self.subject, self.likeness) = (Some((backdrop.clone(), grid)), None);
            self.studying = Some(Task::spawn(move || Likeness::of(&backdrop, grid)));
        }
        if let Some(studied) = Task::finished(&mut self.studying) {
            self.likeness = Some(studied.map_err(|crash| crash.to_string()).flatten());
        }
        let Some(Ok(likeness)) = self.likeness.as_mut().filter(|_| self.marks != self.taught.0) else { return };
        let guesses = likeness.guesses(&self.marks);
        let is_free = |hex: Hex| {
            let guessed = self.taught.1.get(grid.index(hex)).map_or('.', |guess| guess.letter);
            draft.map.terrain(hex).letter == guessed || self.marks.get(&hex) != self.taught.0.get(&hex)
        };
        let repainted =
            grid.hexes().filter(|&hex| is_free(hex)).into_group_map_by(|&hex| guesses[grid.index(hex)].letter);
        self.history.push((state_of(draft), self.taught.0.clone()));
        repainted.into_iter().for_each(|(letter, hexes)| draft.paint(&hexes, letter));
        self.history.push((state_of(draft), self.marks.clone()));
        self.taught = (self.marks.clone(), guesses);
    }

    /// Call it after an undo or a redo.
    pub fn follow(&mut self, draft: &Draft) {
        let state = state_of(draft);
        let marks = self.history.iter().rfind(|(known, _)| *known == state).map(|(_, marks)| marks.clone());
        if let (Some(marks), Some(Ok(likeness))) = (marks, &mut self.likeness) {
            self.taught = (marks.clone(), likeness.guesses(&marks));
            self.marks = marks;
        }
    }

    /// One that has since been painted by hand is settled.
    fn is_doubtful(&self, hex: Hex, draft: &Draft) -> bool {
        let guess = self.taught.1.get(draft.map.grid.index(hex));
        guess.is_some_and(|guess| guess.is_doubtful && draft.map.terrain(hex).letter == guess.letter)
    }

    pub fn show(&mut self, ui: &mut Ui, draft: &mut Draft) {
        let state = match &self.likeness {
            None => "Studying the picture…".into(),
            Some(Err(cause)) => cause.clone(),
            Some(Ok(_)) if self.marks.len() == MOST_EXAMPLES => "That is all the examples that it takes.".into(),
            Some(Ok(_)) => {
                let doubtful = draft.map.grid.hexes().filter(|&hex| self.is_doubtful(hex, draft)).count();
                format!("{}, {doubtful} doubtful", count(self.marks.len(), "example", "examples"))
            }
        };
        paragraph(ui, Type::STRONG.tint(BRASS).of(state));
        if form::button(ui, ("Start again", "Forget the examples, and make every hex plains")) {
            self.history.push((state_of(draft), std::mem::take(&mut self.marks)));
            draft.paint(&draft.map.grid.hexes().collect_vec(), '.');
            self.history.push((state_of(draft), Marks::new()));
            self.taught = Default::default();
        }
    }

    pub fn draw(&self, painter: &Painter, camera: &Camera, draft: &Draft) {
        // The picture shows through the terrain, so a dot says plainly what each hex has been taken for.
        if !self.marks.is_empty() && camera.radius() >= LEAST_DOTTED_HEX {
            for hex in camera.hexes_seen() {
                let below_its_middle = camera.centre_of(hex) + vec2(0.0, 0.55 * camera.radius());
                painter.circle(
                    below_its_middle,
                    0.2 * camera.radius(),
                    of_terrain(draft.map.terrain(hex)),
                    Stroke::new(1.0, INK),
                );
            }
        }
        for hex in camera.hexes_seen().filter(|&hex| self.is_doubtful(hex, draft)) {
            board::draw_ring(painter, camera, hex, TARGETED);
        }
        for (&hex, &letter) in self.marks.iter().filter(|(hex, _)| camera.is_near(**hex)) {
            let Some(kind) = draft.map.kinds.iter().rfind(|kind| kind.letter == letter) else { continue };
            painter.pill(
                camera.centre_of(hex),
                Align2::CENTER_CENTER,
                Type::bold(12.0).tint(INK).of(&kind.name),
                of_terrain(kind),
            );
        }
    }
}
