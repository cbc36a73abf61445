//! RON for people to read and compare: defaults left out, and lines as full as they can be.

mod defaults;
mod layout;
mod tree;

use serde::Serialize;

use super::{FileError, Source, outline::Head};
use crate::level::{LEVEL_VERSION, LevelSetup};
use tree::Node;

/// A level as its file. Reading the text gives the same setup back, whether it is valid or not.
#[must_use]
pub fn level_as_text(setup: &LevelSetup) -> String {
    text_of(setup)
}

pub(super) fn text_of(value: &impl Serialize) -> String {
    let written = tree::with_type_names(value);
    let mut root = Node::parse(&written);
    defaults::leave_out(&mut root);
    // A file is known by its opening bracket.
    if let Node::Group(outermost) = &mut root {
        outermost.name = "";
    }
    layout::lay_out(&root)
}

impl Source {
    /// A level as it is written, with none of its faults looked for, so that an unfinished one can be edited.
    pub fn level_setup(&self) -> Result<LevelSetup, FileError> {
        let Head::Level(version) = Head::of(&self.text) else {
            return Err(self.fault_at(1, "this is not a level: one begins `(version: 1, title: \"…\",`"));
        };
        self.require_version("level", version, LEVEL_VERSION)?;
        self.parse()
    }
}
