//! The typefaces, and text in them.

use std::sync::{Arc, LazyLock};

use egui::{
    Align, Color32, FontData, FontDefinitions, FontFamily, FontId, FontTweak, TextFormat, WidgetText,
    epaint::text::VariationCoords,
    text::{ByteIndex, LayoutJob, LayoutSection},
};
use itertools::Itertools;
use regex::Regex;
use unicode_bidi::{BidiInfo, Level};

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
        let text = text.as_ref();
        if !text.contains(|letter| matches!(letter, '\u{590}'..='\u{8ff}')) {
            self.0.append(text, 0.0, format);
            return self;
        }
        for piece in in_drawing_order(text) {
            // `append` would join the pieces again.
            let start = self.0.text.len();
            self.0.text += piece;
            let byte_range = ByteIndex(start)..ByteIndex(self.0.text.len());
            self.0.sections.push(LayoutSection { leading_space: 0.0, byte_range, format: format.clone() });
        }
        self
    }

    #[must_use]
    pub fn text(&self) -> &str {
        &self.0.text
    }
}

/// The words and marks of a text that has Arabic or Hebrew in it, from the left. egui draws one such word rightly, but
/// knows nothing of their order.
fn in_drawing_order(text: &str) -> Vec<&str> {
    static PIECE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?s)[\p{Letter}\p{Mark}]+|.").expect("the pattern is valid"));
    // A name within one of the game's own sentences does not turn the sentence round.
    let is_english = text.contains(|letter: char| letter.is_ascii_alphabetic());
    let bidi = BidiInfo::new(text, is_english.then(Level::ltr));
    let mut pieces = Vec::new();
    for paragraph in &bidi.paragraphs {
        let end = paragraph.range.start + text[paragraph.range.clone()].trim_end_matches('\n').len();
        let (levels, runs) = if end > paragraph.range.start {
            bidi.visual_runs(paragraph, paragraph.range.start..end)
        } else {
            Default::default()
        };
        for run in runs {
            let in_run = PIECE.find_iter(&text[run.clone()]).map(|piece| piece.as_str()).collect_vec();
            if levels[run.start].is_rtl() {
                pieces.extend(in_run.into_iter().rev().map(mirrored));
            } else {
                pieces.extend(in_run);
            }
        }
        pieces.extend(Some(&text[end..paragraph.range.end]).filter(|line_break| !line_break.is_empty()));
    }
    pieces
}

fn mirrored(mark: &str) -> &str {
    match mark {
        "(" => ")",
        ")" => "(",
        "[" => "]",
        "]" => "[",
        _ => mark,
    }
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
