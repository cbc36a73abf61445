//! Saves: a level, its catalogue, a state and a log in one file.

use std::{path::Path, sync::Arc};

use serde::Deserialize;

use super::{FileError, Source, ron_file::encode, shelf::replace};
use crate::{
    game::{Entry, Game, Order, Record, Reply, Settings, Snapshot},
    level::{Level, LevelSetup},
    rules::{Catalogue, CatalogueEntry, Faults},
};

pub const SAVE_VERSION: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SaveFile {
    #[serde(rename = "save_version")]
    _version: u32,
    rules_revision: u32,
    settings: Arc<Settings>,
    level: LevelSetup,
    catalogue: Vec<Arc<CatalogueEntry>>,
    restart: Option<(usize, Arc<Snapshot>)>,
    state: Snapshot,
    pending: Option<(Order, Vec<Reply>)>,
    log: Vec<Arc<Entry>>,
}

pub(super) fn read(source: &Source, version: Option<u64>) -> Result<Game, FileError> {
    source.require_version("save", version, SAVE_VERSION)?;
    let SaveFile { rules_revision, settings, level, catalogue, restart, state, pending, log, .. } = source.parse()?;
    let (catalogue, mut faults) = (Arc::new(Catalogue::new(catalogue)), Faults::default());
    faults.each("catalogue", &catalogue.entries, |faults, entry| catalogue.check(entry, faults));
    faults.finish(()).map_err(|faults| source.locate("", faults))?;
    let level = Arc::new(Level::with_catalogue(level, catalogue).map_err(|faults| source.locate("/level", faults))?);
    Game::resume(Record { rules_revision, level, settings, restart, state, pending, log })
        .map_err(|faults| source.locate("", faults))
}

/// Writes a game again and again, encoding its level and each entry of its log only once.
#[derive(Default)]
pub struct SaveWriter {
    level: Option<(Arc<Level>, String)>,
    /// Each entry, and where its line ends in `log_text`.
    log: Vec<(Arc<Entry>, usize)>,
    log_text: String,
}

impl SaveWriter {
    pub fn text(&mut self, record: &Record) -> String {
        self.level.take_if(|(level, _)| !Arc::ptr_eq(level, &record.level));
        let (_, level) = self.level.get_or_insert_with(|| {
            (
                record.level.clone(),
                format!(
                    "{},\ncatalogue: {}",
                    encode(record.level.setup(), 3),
                    encode(&record.level.catalogue().entries, 1)
                ),
            )
        });
        let unchanged =
            self.log.iter().zip(&record.log).take_while(|((written, _), entry)| Arc::ptr_eq(written, entry)).count();
        self.log.truncate(unchanged);
        self.log_text.truncate(self.log.last().map_or(0, |(_, end)| *end));
        for entry in &record.log[unchanged..] {
            self.log_text += &format!("  {},\n", encode(entry, 0));
            self.log.push((entry.clone(), self.log_text.len()));
        }
        format!(
            "(\nsave_version: {SAVE_VERSION},\nrules_revision: {},\nsettings: {},\nlevel: {level},\nrestart: {},\nstate: {},\npending: {},\nlog: [\n{}],\n)\n",
            record.rules_revision,
            encode(&record.settings, 0),
            encode(&record.restart, 4),
            encode(&record.state, 3),
            encode(&record.pending, 0),
            self.log_text,
        )
    }

    pub fn write(&mut self, record: &Record, path: &Path) -> Result<(), FileError> {
        let text = self.text(record);

        replace(path, text.as_bytes())
    }
}
