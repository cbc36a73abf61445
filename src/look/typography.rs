//! The typefaces, and text in them.

use std::{
    borrow::Cow,
    sync::{Arc, LazyLock},
};

use egui::{
    Align, Color32, FontData, FontDefinitions, FontFamily, FontId, FontTweak, TextFormat, WidgetText,
    epaint::text::VariationCoords, text::LayoutJob,
};
use itertools::Itertools;
use regex::{Captures, Regex};

use super::palette::{BRASS, MUTED, TEXT};

const SERIF_BOLD: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/serif-bold.otf"));
const SERIF_ITALIC: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/serif-italic.otf"));

#[must_use]
pub fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::empty();
    let inter = |weight: f32| {
        let coords = VariationCoords::new([(b"wght", weight)]);
        FontData::from_static(ttf_inter::REGULAR).tweak(FontTweak { coords, ..FontTweak::default() })
    };
    let libertinus = [SERIF_BOLD, SERIF_ITALIC].map(FontData::from_static);
    let faces = [inter(400.0), inter(600.0), inter(700.0)].into_iter().chain(libertinus);
    for (name, face) in ["sans", "semibold", "bold", "serif", "italic"].into_iter().zip(faces) {
        fonts.font_data.insert(name.into(), Arc::new(face));
        let fallback = if matches!(name, "serif" | "italic") { "sans" } else { "serif" };
        fonts.families.insert(FontFamily::Name(name.into()), vec![name.into(), fallback.into(), "emoji".into()]);
    }
    // The systems' own emoji are mostly coloured pictures, and egui draws only outlines.
    fonts.font_data.insert("emoji".into(), Arc::new(FontData::from_static(epaint_default_fonts::NOTO_EMOJI_REGULAR)));
    for family in [FontFamily::Proportional, FontFamily::Monospace] {
        fonts.families.insert(family, vec!["sans".into(), "serif".into(), "emoji".into()]);
    }
    fonts
}

/// A face, a size and a colour.
#[derive(Clone, Copy, Debug)]
pub struct Type {
    face: &'static str,
    size: f32,
    colour: Color32,
    tracking: f32,
}

impl Type {
    pub const BODY: Self = Self::sans(14.0);
    pub const STRONG: Self = Self::semibold(14.0);
    pub const NOTE: Self = Self::sans(13.0).tint(MUTED);
    pub const SMALL: Self = Self::sans(12.0).tint(MUTED);
    pub const CAPITALS: Self = Self::semibold(12.0).tint(BRASS).tracked(1.0);

    const fn new(face: &'static str, size: f32) -> Self {
        Self { face, size, colour: TEXT, tracking: 0.0 }
    }

    #[must_use]
    pub const fn sans(size: f32) -> Self {
        Self::new("sans", size)
    }

    #[must_use]
    pub const fn semibold(size: f32) -> Self {
        Self::new("semibold", size)
    }

    #[must_use]
    pub const fn bold(size: f32) -> Self {
        Self::new("bold", size)
    }

    #[must_use]
    pub const fn serif(size: f32) -> Self {
        Self::new("serif", size)
    }

    #[must_use]
    pub const fn italic(size: f32) -> Self {
        Self::new("italic", size)
    }

    #[must_use]
    pub const fn tint(self, colour: Color32) -> Self {
        Self { colour, ..self }
    }

    #[must_use]
    pub const fn tracked(self, tracking: f32) -> Self {
        Self { tracking, ..self }
    }

    #[must_use]
    pub fn font(self) -> FontId {
        FontId::new(self.size, FontFamily::Name(self.face.into()))
    }

    #[must_use]
    pub fn of(self, text: impl AsRef<str>) -> Words {
        Words::default().then(self, text)
    }
}

/// A run of text in one type or several.
#[derive(Clone, Debug, Default)]
pub struct Words(pub(super) LayoutJob);

impl Words {
    #[must_use]
    pub fn then(mut self, style: Type, text: impl AsRef<str>) -> Self {
        let format = TextFormat {
            extra_letter_spacing: style.tracking,
            valign: Align::Center,
            ..TextFormat::simple(style.font(), style.colour)
        };
        self.0.append(&in_drawing_order(text.as_ref()), 0.0, format);
        self
    }

    #[must_use]
    pub fn text(&self) -> &str {
        &self.0.text
    }
}

/// egui draws each word of Arabic or Hebrew from right to left, but sets the words down from the left.
fn in_drawing_order(text: &str) -> Cow<'_, str> {
    static PHRASE: LazyLock<Regex> = LazyLock::new(|| {
        let word = r"[\p{Arabic}\p{Hebrew}][\p{Arabic}\p{Hebrew}\p{Mark}]*";
        Regex::new(&format!("{word}( {word})+")).expect("the pattern is valid")
    });
    if !text.contains(|letter| matches!(letter, '\u{590}'..='\u{8ff}')) {
        return text.into();
    }
    PHRASE.replace_all(text, |phrase: &Captures| phrase[0].rsplit(' ').join(" "))
}

impl From<Words> for LayoutJob {
    fn from(words: Words) -> Self {
        words.0
    }
}

impl From<Words> for WidgetText {
    fn from(words: Words) -> Self {
        words.0.into()
    }
}
