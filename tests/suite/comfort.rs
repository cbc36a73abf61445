//! Sound, size and scripts.

use egui::vec2;
use hexmarch::{
    look::{Pen, Type},
    sound::{RATE, Sound},
    ui::theme,
};
use strum::VariantArray;

#[test]
fn every_sound_is_short_and_heard_and_neither_clips_nor_clicks() {
    for sound in Sound::VARIANTS {
        let samples = sound.samples();
        let power = samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32;
        assert!(samples.len() < 2 * RATE as usize && power > 1e-3, "{sound:?}");
        assert!(samples.iter().all(|sample| sample.abs() < 1.0), "{sound:?}");
        assert!(samples[0].abs() + samples[samples.len() - 1].abs() < 0.01, "{sound:?}");
    }
}

#[test]
fn a_size_that_is_asked_for_is_given_as_far_as_the_window_has_room() {
    let sizes = |width: f32| {
        [None, Some(75), Some(200)].map(|wanted| theme::scale_for(vec2(width, width * 9.0 / 16.0), wanted))
    };
    assert_eq!([1280.0, 1920.0, 3840.0].map(sizes), [[0.9, 0.75, 0.9], [1.2, 0.75, 1.35], [2.4, 0.75, 2.0]]);
}

#[test]
fn every_face_has_greek_cyrillic_and_accented_latin() {
    let ctx = egui::Context::default();
    theme::install(&ctx);
    let mut output = ctx.run_ui(Default::default(), |ui| {
        for face in [Type::BODY, Type::STRONG, Type::bold(14.0), Type::serif(20.0), Type::italic(20.0)] {
            let picture = |letter: char| ui.painter().lay_out(face.of(letter.to_string())).rows[0].glyphs[0].uv_rect;
            for letter in "ΦάλαγξἈθηναίωνДружинаЂєŁódźÞórðurĐạiViệtŞő".chars() {
                assert_ne!(picture(letter), picture('\u{378}'), "{letter} is drawn as an unassigned character is");
            }
            assert_eq!(picture('\u{378}'), picture('\u{379}'));
        }
    });
    output.textures_delta.clear();
}

#[test]
fn a_long_name_is_written_whole_in_the_width_of_a_card() {
    const NAME: &str = "The Most Honourable Company of the Wardens of the Northern Marches";
    let ctx = egui::Context::default();
    theme::install(&ctx);
    let mut output = ctx.run_ui(Default::default(), |ui| {
        let place =
            ui.painter().write_within(egui::Pos2::ZERO, egui::Align2::LEFT_TOP, Type::serif(25.0).of(NAME), 220.0);
        assert!(place.width() <= 221.0 && place.height() <= 32.0, "{place}");
    });
    output.textures_delta.clear();
    let whole = |shape: &egui::Shape| matches!(shape, egui::Shape::Text(text) if text.galley.text() == NAME && !text.galley.elided);
    assert!(output.shapes.iter().any(|clipped| whole(&clipped.shape)));
}

/// `scripts/test` installs fonts for these scripts.
#[test]
fn letters_that_our_faces_lack_come_from_the_system_and_only_once_they_are_drawn() {
    let ctx = egui::Context::default();
    theme::install(&ctx);
    let write = |name: &str| {
        let mut missing = String::new();
        for _ in 0..2 {
            let mut output = ctx.run_ui(Default::default(), |ui| {
                ui.painter().write(egui::Pos2::ZERO, egui::Align2::LEFT_TOP, Type::serif(20.0).of(name));
                let picture = |letter: char| {
                    ui.painter().lay_out(Type::serif(20.0).of(letter.to_string())).rows[0].glyphs[0].uv_rect
                };
                missing = name
                    .chars()
                    .filter(|&letter| picture(letter) == picture('\u{378}') || picture(letter).is_nothing())
                    .collect();
            });
            output.textures_delta.clear();
        }
        (missing, ctx.fonts(|fonts| fonts.definitions().font_data.keys().any(|face| face.starts_with("system"))))
    };
    assert_eq!(write("Дружина·−🐉🏰"), (String::new(), false));
    assert_eq!(write("赤備え竜の森جيشיער"), (String::new(), true));
}

#[test]
fn the_words_of_an_arabic_or_hebrew_name_run_from_the_right() {
    assert_eq!(Type::BODY.of("Led by אלף בית גימל, of Dun").text(), "Led by גימל בית אלף, of Dun");
}

#[test]
fn the_binary_holds_only_the_fonts_that_its_notice_names() {
    let binary = std::fs::read(env!("CARGO_BIN_EXE_hexmarch")).unwrap();
    // A font's own names are in UTF-16.
    let holds = |name: &str| {
        let wide: String = name.chars().flat_map(|letter| ['\0', letter]).collect();
        regex::bytes::Regex::new(&wide).unwrap().is_match(&binary)
    };
    for name in ["Inter", "Libertinus Serif", "Noto Emoji"] {
        assert!(holds(name) && include_str!("../../LICENSE-FONTS").contains(name), "{name}");
    }
    assert_eq!(["NewComputerModern", "DejaVu Sans Mono", "Ubuntu Light", "Hack Regular"].map(holds), [false; 4]);
}
