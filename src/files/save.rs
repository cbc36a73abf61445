//! Saves: a level, its catalogue, a state and a log in one file.

use std::{path::Path, sync::Arc};

use serde::Deserialize;

use super::{
    FileError, Source, autosaves, pictures, replace,
    ron_file::{self, encode},
};
use crate::{
    game::{Entry, Game, Order, Record, Reply, Settings, Snapshot},
    level::{Level, LevelSetup},
    map::{Backdrop, MapSetup},
    rules::{Catalogue, CatalogueEntry, Fault, Faults},
};

pub const SAVE_VERSION: u32 = 1;
/// A save holds its level inside itself, so it must allow deeper nesting than a level does.
const DEEPEST: usize = ron_file::DEEPEST + 32;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SaveFile {
    #[serde(rename = "save_version")]
    _version: u32,
    rules_revision: u32,
    settings: Arc<Settings>,
    /// In an autosave, the level's backdrop with the hash of its picture.
    #[serde(default)]
    backdrop: Option<Backdrop<String>>,
    level: LevelSetup,
    catalogue: Vec<Arc<CatalogueEntry>>,
    restart: Option<(usize, Arc<Snapshot>)>,
    state: Snapshot,
    pending: Option<(Order, Vec<Reply>)>,
    log: Vec<Arc<Entry>>,
}

pub(super) fn read(source: &Source, version: Option<u64>) -> Result<Game, FileError> {
    source.require_version("save", version, SAVE_VERSION)?;
    let SaveFile { rules_revision, settings, backdrop, mut level, catalogue, restart, state, pending, log, .. } =
        source.parse_to_depth(DEEPEST)?;
    if let Some(backdrop) = backdrop {
        let picture =
            pictures::shared(&backdrop.picture, source.path.as_deref().unwrap_or(Path::new(""))).map_err(|cause| {
                let cause = format!("the map's picture is lost ({cause}); delete this line to go on without it");
                source.locate("", vec![Fault { path: "/backdrop".into(), cause }])
            })?;
        level.map.backdrop = Some(backdrop.with(picture));
    }
    let (catalogue, mut faults) = (Arc::new(Catalogue::new(catalogue)), Faults::default());
    faults.each("catalogue", &catalogue.entries, |faults, entry| catalogue.check(entry, faults));
    faults.finish(()).map_err(|faults| source.locate("", faults))?;
    let level = Arc::new(Level::with_catalogue(level, catalogue).map_err(|faults| source.locate("/level", faults))?);
    Game::resume(Record { rules_revision, level, settings, restart, state, pending, log })
        .map_err(|faults| source.locate("", faults))
}

/// Whether a save is of a game that is over, told without opening it. One that was laid out by hand may be missed.
#[must_use]
pub fn is_plainly_finished(save: &Path) -> bool {
    // No name can look like this line, since a line break in a name is written as an escape.
    let says_so = |source: Source| source.text.lines().any(|line| line.trim_start().starts_with("stage: Over("));
    Source::read(save).is_ok_and(says_so)
}

/// Writes a game again and again, encoding its level and each entry of its log only once.
#[derive(Default)]
pub struct SaveWriter {
    /// The level, and its text with the picture embedded and with it named, each made when first needed.
    level: Option<(Arc<Level>, [Option<String>; 2])>,
    /// Each entry, and where its line ends in `log_text`.
    log: Vec<(Arc<Entry>, usize)>,
    log_text: String,
}

impl SaveWriter {
    pub fn text(&mut self, record: &Record) -> String {
        self.encode(record, false)
    }

    fn encode(&mut self, record: &Record, names_the_picture: bool) -> String {
        self.level.take_if(|(level, _)| !Arc::ptr_eq(level, &record.level));
        let (_, texts) = self.level.get_or_insert_with(|| (record.level.clone(), [None, None]));
        let level =
            texts[usize::from(names_the_picture)].get_or_insert_with(|| encode_level(&record.level, names_the_picture));
        let unchanged =
            self.log.iter().zip(&record.log).take_while(|((written, _), entry)| Arc::ptr_eq(written, entry)).count();
        self.log.truncate(unchanged);
        self.log_text.truncate(self.log.last().map_or(0, |(_, end)| *end));
        for entry in &record.log[unchanged..] {
            self.log_text += &format!("  {},\n", encode(entry, 0));
            self.log.push((entry.clone(), self.log_text.len()));
        }
        format!(
            "(\nsave_version: {SAVE_VERSION},\nrules_revision: {},\nsettings: {},\n{level},\nrestart: {},\nstate: {},\npending: {},\nlog: [\n{}],\n)\n",
            record.rules_revision,
            encode(&record.settings, 0),
            encode(&record.restart, 4),
            encode(&record.state, 3),
            encode(&record.pending, 0),
            self.log_text,
        )
    }

    pub fn write(&mut self, record: &Record, path: &Path) -> Result<(), FileError> {
        replace(path, self.text(record).as_bytes())
    }

    /// Keeps the level's picture in a file of its own, so that it is not written again after every order.
    pub fn write_autosave(&mut self, record: &Record, path: &Path) -> Result<(), FileError> {
        let backdrop = record.level.map().backdrop.as_ref();
        let _guard = backdrop.map(|backdrop| pictures::share(&backdrop.picture, path)).transpose()?;
        autosaves::keep_the_last(path);
        replace(path, self.encode(record, true).as_bytes())
    }
}

fn encode_level(level: &Level, names_the_picture: bool) -> String {
    let (setup, catalogue) = (level.setup(), encode(&level.catalogue().entries, 1));
    let Some(backdrop) = setup.map.backdrop.as_ref().filter(|_| names_the_picture) else {
        return format!("level: {},\ncatalogue: {catalogue}", encode(setup, 3));
    };
    let named = encode(&backdrop.with(backdrop.picture.hash().to_string()), 0);
    let bare = LevelSetup { map: MapSetup { backdrop: None, ..setup.map.clone() }, ..setup.clone() };
    format!("backdrop: {named},\nlevel: {},\ncatalogue: {catalogue}", encode(&bare, 3))
}
