//! The level being edited: its undo history, its drawn map, its faults and its copy on the disk.

use std::sync::Arc;

use egui::Id;

use crate::{
    files::{DraftFile, FileError, Shelf},
    level::LevelSetup,
    map::{Hex, Map},
    play::{Drafter, Origin, Task, Workpiece},
    rules::{Catalogue, Fault, Faults, limits},
};

const UNDO_STEPS: usize = 200;

pub(super) struct Draft {
    /// Panels change this freely, and [`Draft::settle`] takes the changes in.
    pub setup: LevelSetup,
    pub map: Arc<Map>,
    pub origin: Origin,
    pub catalogue: Arc<Catalogue>,
    pub faults: Vec<Fault>,
    pub is_unsaved: bool,
    settled: Arc<LevelSetup>,
    saved: Option<Arc<LevelSetup>>,
    earlier: Vec<Arc<LevelSetup>>,
    undone: Vec<Arc<LevelSetup>>,
    /// The stroke or the field that made the last change. More from it is the same step of undo.
    gesture: Option<Id>,
    /// `map` already shows the change to `setup`.
    painted: bool,
    /// The faults, and the draft on the disk, are of an earlier setup.
    unchecked: bool,
    unwritten: bool,
    checking: Option<Task<Vec<Fault>>>,
    drafter: Drafter,
}

impl Draft {
    pub fn new(Workpiece { origin, saved, setup, draft }: Workpiece, map: Map, shelf: &Shelf) -> Self {
        let (settled, saved) = (Arc::new(setup.clone()), saved.map(Arc::new));
        let house_rules = &setup.catalogue[..setup.catalogue.len().min(limits::HOUSE_RULES)];
        let mut draft = Self {
            catalogue: origin
                .running()
                .map_or_else(|| Catalogue::standard().with(house_rules), |level| level.catalogue().clone()),
            drafter: Drafter::new(draft.unwrap_or_else(|| DraftFile(shelf.drafts().new_autosave(&setup.title)))),
            earlier: saved.iter().filter(|saved| **saved != settled).cloned().collect(),
            map: Arc::new(map),
            setup,
            origin,
            settled: settled.clone(),
            saved,
            faults: Vec::new(),
            undone: Vec::new(),
            gesture: None,
            checking: None,
            is_unsaved: false,
            painted: false,
            unchecked: true,
            unwritten: true,
        };
        draft.take_in(settled, true);
        draft
    }

    pub fn is_of(&self, origin: &Origin) -> bool {
        origin.path.is_some() && origin.path == self.origin.path
    }

    pub fn paint(&mut self, hexes: &[Hex], letter: char) {
        if hexes.iter().any(|&hex| self.map.terrain(hex).letter != letter) {
            self.painted = self.setup.map == self.settled.map;
            self.setup.map.paint(self.map.grid, hexes, letter);
            self.map = Arc::new(self.map.painted(hexes, letter));
        }
    }

    /// Ends a frame, and gives whether anything changed in it. Checking and writing wait for the end of a stroke.
    pub fn settle(&mut self, gesture: Option<Id>, mid_stroke: bool) -> bool {
        let (changed, painted) = (self.setup != *self.settled, std::mem::take(&mut self.painted));
        self.gesture.take_if(|last| Some(*last) != gesture);
        if changed {
            if std::mem::replace(&mut self.gesture, gesture).is_none() {
                self.earlier.push(self.settled.clone());
                self.earlier.drain(..self.earlier.len().saturating_sub(UNDO_STEPS));
            }
            self.undone.clear();
            let sites = |setup: &LevelSetup| setup.sites.iter().map(|site| site.at).collect::<Vec<_>>();
            let redraw = (!painted && self.setup.map != self.settled.map) || sites(&self.setup) != sites(&self.settled);
            self.take_in(Arc::new(self.setup.clone()), redraw);
        }
        let verdict = Task::finished(&mut self.checking);
        let checked = verdict.is_some();
        if let Some(verdict) = verdict {
            self.faults = verdict.unwrap_or_else(|crash| vec![Fault { path: String::new(), cause: crash.to_string() }]);
        }
        if !mid_stroke {
            self.write();
            if self.checking.is_none() && std::mem::take(&mut self.unchecked) {
                let (origin, setup) = (self.origin.clone(), self.settled.clone());
                self.checking = Some(Task::spawn(move || origin.faults(&setup)));
            }
        }
        changed || checked
    }

    fn write(&mut self) {
        if std::mem::take(&mut self.unwritten) {
            self.drafter.keep(self.is_unsaved.then(|| (self.settled.clone(), self.origin.path.clone())));
        }
    }

    fn take_in(&mut self, setup: Arc<LevelSetup>, redraw: bool) {
        if let Some(mut map) = redraw.then(|| Map::build(&setup.map, &mut Faults::default())).flatten() {
            map.sites = setup.sites.iter().map(|site| site.at).filter(|&at| map.grid.contains(at)).collect();
            self.map = Arc::new(map);
        }
        (self.is_unsaved, self.unchecked, self.unwritten) = (self.saved.as_ref() != Some(&setup), true, true);
        self.settled = setup;
    }

    pub fn can_step(&self, back: bool) -> Result<(), &'static str> {
        match back {
            true if self.earlier.is_empty() => Err("There is nothing to undo."),
            false if self.undone.is_empty() => Err("There is nothing to redo."),
            _ => Ok(()),
        }
    }

    /// Undoes or redoes.
    pub fn step(&mut self, back: bool) {
        let (from, to) =
            if back { (&mut self.earlier, &mut self.undone) } else { (&mut self.undone, &mut self.earlier) };
        if let Some(setup) = from.pop() {
            to.push(self.settled.clone());
            (self.setup, self.gesture) = (LevelSetup::clone(&setup), None);
            self.take_in(setup, true);
        }
    }

    pub fn save(&mut self, shelf: &Shelf) -> Result<(), FileError> {
        self.settle(None, true);
        let kept_its_title = self.saved.as_ref().is_some_and(|saved| saved.title == self.setup.title);
        self.origin.save(&self.setup, kept_its_title, shelf)?;
        (self.saved, self.is_unsaved, self.unwritten) = (Some(self.settled.clone()), false, true);
        Ok(())
    }

    /// Why unsaved work is not safe on the disk.
    pub fn danger(&self) -> Option<FileError> {
        self.drafter.failure()
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        self.settle(None, true);
        self.write();
    }
}
