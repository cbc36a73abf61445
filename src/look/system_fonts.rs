//! Falls back on the system's fonts for letters that ours lack. None is looked for until such a letter is drawn.

use std::{
    collections::HashSet,
    sync::{LazyLock, Mutex, PoisonError},
};

use egui::{
    Context, FontData, FullOutput, Shape,
    epaint::text::{FontInsert, FontPriority, InsertFontFamily},
};
use fontique::{Blob, Collection, CollectionOptions, FallbackKey, QueryFamily, QueryStatus, Script, SourceCache};
use itertools::Itertools;
use unicode_script::UnicodeScript;

use super::Type;

/// Symbols belong to no script, so no system names a font for them. These have outlines.
const SYMBOL_FONTS: [&str; 7] = [
    "Segoe UI Symbol",
    "Segoe UI Emoji",
    "Apple Symbols",
    "Noto Sans Symbols",
    "Noto Sans Symbols2",
    "Symbola",
    "DejaVu Sans",
];

/// Shared by the main window and the projector.
static CATALOGUE: LazyLock<Mutex<Catalogue>> = LazyLock::new(|| {
    let collection = Collection::new(CollectionOptions::default());
    Mutex::new(Catalogue { collection, files: SourceCache::default(), loaded: Vec::new() })
});

struct Catalogue {
    collection: Collection,
    files: SourceCache,
    /// Each is mapped into memory until the program ends, so only the pages that are drawn from are ever read.
    loaded: Vec<&'static Blob<u8>>,
}

/// Watches all the text that a context draws.
#[derive(Default)]
pub struct SystemFonts {
    seen: HashSet<char>,
}

impl egui::Plugin for SystemFonts {
    fn debug_name(&self) -> &'static str {
        "system fonts"
    }

    fn output_hook(&mut self, ctx: &Context, output: &mut FullOutput) {
        let mut new_letters = Vec::new();
        for clipped in &output.shapes {
            if let Shape::Text(text) = &clipped.shape
                && !text.galley.text().is_ascii()
            {
                new_letters.extend(
                    text.galley.text().chars().filter(|&letter| !letter.is_ascii() && self.seen.insert(letter)),
                );
            }
        }
        if new_letters.is_empty() {
            return;
        }
        let (missing, families) = ctx.fonts_mut(|fonts| {
            new_letters.retain(|&letter| !fonts.has_glyph(&Type::BODY.font(), letter));
            (new_letters, fonts.families())
        });
        let found = missing
            .into_iter()
            .filter_map(|letter| CATALOGUE.lock().unwrap_or_else(PoisonError::into_inner).font_for(letter));
        for (name, face) in found.unique_by(|(name, _)| name.clone()) {
            let last =
                |family: &egui::FontFamily| InsertFontFamily { family: family.clone(), priority: FontPriority::Lowest };
            ctx.add_font(FontInsert::new(&name, face, families.iter().map(last).collect()));
            ctx.request_repaint();
        }
    }
}

impl Catalogue {
    /// With a name that is that face's alone.
    fn font_for(&mut self, letter: char) -> Option<(String, FontData)> {
        let script = Script::from_bytes(letter.script().as_iso15924_tag().to_be_bytes());
        let for_the_script = self.collection.fallback_families(FallbackKey::new(script, None)).collect_vec();
        let mut query = self.collection.query(&mut self.files);
        query.set_families(for_the_script.into_iter().map(QueryFamily::Id).chain(SYMBOL_FONTS.map(QueryFamily::Named)));
        let mut found = None;
        query.matches_with(|font| {
            if font.charmap().and_then(|letters| letters.map(letter)).is_none_or(|glyph| glyph == 0) {
                return QueryStatus::Continue;
            }
            found = Some((font.blob.clone(), font.index));
            QueryStatus::Stop
        });
        drop(query);
        let (file, index) = found?;
        let place = self.loaded.iter().position(|loaded| loaded.id() == file.id()).unwrap_or_else(|| {
            self.loaded.push(Box::leak(Box::new(file)));
            self.loaded.len() - 1
        });
        Some((
            format!("system {place}.{index}"),
            FontData { index, ..FontData::from_static(self.loaded[place].data()) },
        ))
    }
}
